"""How many inputs a mission takes through the real screen, and how soon each is answered.

    python benchmarks/inputs.py [TOURS]

It flies whole `eighth` tours, saved to disk, at the default pace, pressing Space at each prompt.
Waiting for lines is not an input, so they are skipped; the skips are timed but not counted.
"""

import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from bomber_campaign.gui.kit import theme
from bomber_campaign.gui.mission import controller
from bomber_campaign.gui.mission.screen import MissionScreen
from bomber_campaign.gui.odds.pool import pool
from bomber_campaign.gui.settings import Settings
from bomber_campaign.records.tour import Tour, TourPlan

STAGES = {"1-5": range(1, 6), "6-10": range(6, 11), "11-25": range(11, 26)}
DISMISSING_THE_DEBRIEFING = 1
READING_THE_BRIEFING_MS = 300

Timings = dict[str, list[float]]


def press_space(screen: MissionScreen, timings: Timings) -> None:
    """Time it from the key until the game is saved and the screen painted."""
    window = QApplication.activeModalWidget() or screen
    window.activateWindow()
    QApplication.processEvents()
    start, work = time.perf_counter(), time.thread_time()
    QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Space)
    QApplication.processEvents()
    timings["by the clock"].append(1000 * (time.perf_counter() - start))
    timings["in processor time"].append(1000 * (time.thread_time() - work))
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def fly(tour: Tour, settings: Settings, timings: dict[str, Timings]) -> int:
    screen, finished, inputs = MissionScreen(tour, settings), [], DISMISSING_THE_DEBRIEFING
    screen.finished.connect(lambda: finished.append(True))
    screen.resize(1440, 900)
    screen.show()
    screen.resume()
    while not finished:
        deciding = screen.controller.state is controller.State.WAITING
        inputs += deciding
        briefing = screen.controller.flight.phase == "briefing"
        if briefing:
            QTest.qWait(READING_THE_BRIEFING_MS)
        kind = "decisions" if deciding else "skips in a briefing" if briefing else "skips in flight"
        press_space(screen, timings[kind])
    screen.suspend()
    screen.deleteLater()
    tour.dismiss_debriefing()
    return inputs


def main(tours: int, home: str) -> None:
    os.environ["BOMBER_CAMPAIGN_HOME"] = home
    theme.install(QApplication([]))
    pool().close()
    controller.SETTLING_MS = 0
    inputs: dict[int, list[int]] = defaultdict(list)
    timings: dict[str, Timings] = defaultdict(lambda: defaultdict(list))
    for seed in range(tours):
        tour = Tour.create(Path(home) / f"{seed}.sqlite", TourPlan("eighth", seed))
        while tour.standing.verdict is None:
            inputs[tour.next_number].append(fly(tour, Settings(), timings))
        tour.close()
    for name, numbers in STAGES.items():
        counts = [count for number in numbers for count in inputs[number]]
        print(f"Missions {name}: median {statistics.median(counts):g} inputs over {len(counts)} missions")
    for name, clocks in timings.items():
        for clock, taken in clocks.items():
            median, slow = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
            print(f"{len(taken)} {name}, {clock}: median {median:.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 4, folder)
