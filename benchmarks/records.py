"""How long the records take to open: python benchmarks/records.py

It flies a 60-mission Lancaster tour and a 25-mission B-17G tour into a temporary folder, and copies the
second 200 times. Each figure is the median of five, on the clock and in processor time.
"""

import os
import shutil
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from bomber_campaign import paths
from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.tour import TourPlan
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.records.screen import RecordsScreen
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.start.screen import StartScreen
from bomber_campaign.records.history.archive import Filter, search
from bomber_campaign.records.history.hall import read_hall
from bomber_campaign.records.reports.exporting import Export, export_bytes
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission

TOURS = 200


def timed(name, action, times=5):
    clock, processor = [], []
    for _ in range(times):
        started = time.perf_counter(), time.process_time()
        action()
        clock.append(time.perf_counter() - started[0])
        processor.append(time.process_time() - started[1])
    median = statistics.median
    print(f"{name:48}{median(clock) * 1000:7.0f} ms{median(processor) * 1000:7.0f} ms")


def flown(path, plan, missions):
    tour = SavedTour.create(None, plan)
    while tour.standing.counted < missions:
        fly_next_mission(tour, Plain())
    tour.file.save_as(path)
    return tour


def shown(screen):
    """To the first painted frame."""
    screen.resize(1440, 900)
    screen.show()
    QApplication.processEvents()
    return screen


def opened(tour):
    return shown(RecordsScreen(tour, Settings()))


def shut(screen):
    screen.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def turn_to(screen, page):
    screen.browser.turn_to(page)
    QApplication.processEvents()


def time_records(tour):
    timed("open the records, the first time", lambda: shut(opened(tour)), times=1)
    timed("open the records", lambda: shut(opened(tour)))
    screen, db = opened(tour), tour.file.db
    for page in ("story", "glance", "logs", "honour"):
        timed(f"turn to the {page} page, the first time", partial(turn_to, screen, page), times=1)
    timed("search every log", lambda: search(db, screen.browser.book, "Berlin flak", Filter()))
    for form in ("html", "pdf"):
        timed(
            f"the tour's report as {form}",
            lambda form=form: export_bytes(db, screen.browser.book, Export(form)),
        )
    screen.close()


def main():
    theme.install(QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOMBER_CAMPAIGN_HOME"] = folder
        long = flown(Path(folder) / "long.tour", TourPlan("lancaster", 1, ("second_tour",)), 60)
        lines, men = (long.file.db[table].count for table in ("entries", "airmen"))
        print(f"{f'60 missions, {men} men, {lines:,} lines of log':48}{'clock':>10}{'processor':>10}")
        time_records(long)
        long.close()
        first = paths.tours_folder() / "tour-0.tour"
        flown(first, TourPlan("b17g", 1), 25).close()
        for number in range(1, TOURS):
            shutil.copy(first, first.with_stem(f"tour-{number}"))
        timed(f"the start screen, with {TOURS} tours", lambda: shut(shown(StartScreen(Settings()))))
        timed(f"the hall of fame of {TOURS} tours", read_hall)


if __name__ == "__main__":
    main()
