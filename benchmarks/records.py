"""How long the records take to open, and how that grows: python benchmarks/records.py [PART ...]

The parts are `lone`, `squadron` and `scale`, and all are run if none is named. Tours are flown by `plain`
into a temporary folder. Each figure is the median of five, on the clock and in processor time.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from bomber_campaign import paths
from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.gui.debriefing.tour_end import TourEndScreen
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.records.hall_of_fame import HallOfFame
from bomber_campaign.gui.records.screen import RecordsScreen
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.start.screen import StartScreen
from bomber_campaign.records.history.archive import Filter, search
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.exporting import Export, export_bytes
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from bomber_campaign.saves.savefile import reading_a_copy
from bomber_campaign.saves.tour_schema import TOUR

TOURS, MISSIONS = 200, 250
SHORT_MISSIONS = 10
"""A tour's first missions are not like the rest, so they are left out of the comparison."""


def processor_time():
    """With that of any commands that have been run."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def timed(name, action, times=5):
    clock, processor = [], []
    for _ in range(times):
        started = time.perf_counter(), processor_time()
        action()
        clock.append(time.perf_counter() - started[0])
        processor.append(processor_time() - started[1])
    median = statistics.median
    print(f"{name:48}{median(clock) * 1000:7.0f} ms{median(processor) * 1000:7.0f} ms", flush=True)
    return median(processor)


def flown(path, plan, missions):
    tour = SavedTour.create(path, plan)
    while tour.standing.counted < missions:
        fly_next_mission(tour, Plain())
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
    for page in ("record", "story", "glance", "logs", "honour"):
        timed(f"turn to the {page} page, the first time", partial(turn_to, screen, page), times=1)
    timed("search every log", lambda: search(db, screen.browser.book, "Berlin flak", Filter()))
    for form in ("html", "pdf"):
        timed(
            f"the tour's report as {form}",
            lambda form=form: export_bytes(db, screen.browser.book, Export(form)),
        )
    screen.close()


def heading(tour):
    lines, men, missions = (tour.file.db[table].count for table in ("entries", "airmen", "missions"))
    print(f"\n{f'{missions} missions, {men} men, {lines:,} lines of log':48}{'clock':>10}{'processor':>10}")


def lone(folder):
    with closing(flown(folder / "lone.tour", TourPlan("lancaster", 1, ("second_tour",)), 60)) as tour:
        heading(tour)
        time_records(tour)


def squadron(folder):
    with closing(flown(folder / "six.tour", TourPlan("eighth", 1, ("airfield",), bombers=6), 25)) as tour:
        heading(tour)
        time_records(tour)
        timed("open the verdict", lambda: shut(shown(TourEndScreen(tour))))


def export(path, wanted):
    """As the command does."""
    with reading_a_copy(TOUR, path) as db:
        export_bytes(db, Book(db), wanted)


def run_tour(path, missions):
    """The command itself, from its start."""
    flags = (
        f"--policy plain --seed 1 --from-mission {SHORT_MISSIONS + 1} --missions {SHORT_MISSIONS + missions}"
    )
    command = [sys.executable, "-m", "bomber_campaign", "tour", path, *flags.split()]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def costs_of(folder, missions, tours):
    path, first = folder / f"{missions}.tour", folder / f"{MISSIONS // 10}.tour"
    print(f"\n{missions} missions, and {tours} tours of {MISSIONS // 10}")
    costs = {"tour": timed("tour", partial(run_tour, path, missions), 1)}
    with reading_a_copy(TOUR, path) as db:
        costs["(lines of log)"], costs["(men)"] = db["entries"].count, db["airmen"].count
    exports = {form: Export(form) for form in ("csv", "json", "html", "pdf")}
    for name, wanted in (exports | {"md --full": Export("md", full=True)}).items():
        costs[f"export {name}"] = timed(f"export {name}", partial(export, path, wanted), 3)
    paths.tours_folder().mkdir(parents=True, exist_ok=True)
    for number in range(tours):
        shutil.copy(first, paths.tours_folder() / f"tour-{number}.tour")
    costs["start screen"] = timed("the start screen", lambda: shut(shown(StartScreen(Settings()))))
    return costs | {"hall of fame": timed("the hall of fame", lambda: shut(shown(HallOfFame())))}


def scale(folder):
    few, many = costs_of(folder, MISSIONS // 10, TOURS // 10), costs_of(folder, MISSIONS, TOURS)
    print("\nTen times as many cost, in processor time:")
    for name in few:
        print(f"{name:48}{many[name] / few[name]:7.1f} times")


def main():
    parts = {part.__name__: part for part in (lone, squadron, scale)}
    if unknown := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"There is no part called {unknown.pop()}; the parts are {', '.join(parts)}.")
    theme.install(QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOMBER_CAMPAIGN_HOME"] = folder
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
