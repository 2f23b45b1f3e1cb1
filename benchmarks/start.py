"""How long the start screen takes, from launching the process to its first paint, with 200 tours.

Run it as: python benchmarks/start.py
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

TOURS, RUNS = 200, 7

GAME = """
import time
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from bomber_campaign.cli import main
from bomber_campaign.gui.start.poster import Poster

def report():
    print(time.time(), time.process_time())
    QApplication.exit()

paint = Poster.paint
Poster.paint = lambda poster, painter: (paint(poster, painter), QTimer.singleShot(0, report))
main()
"""


def shelve_tours() -> None:
    from bomber_campaign.autopilot.policies import POLICIES
    from bomber_campaign.records import shelf
    from bomber_campaign.records.autoplay import fly_next_mission
    from bomber_campaign.records.tour import Tour, TourPlan

    path = shelf.free_path("tour")
    tour = Tour.create(path, TourPlan("eighth", 1))
    for _ in range(5):
        fly_next_mission(tour, POLICIES["plain"]())
    tour.close()
    for number in range(1, TOURS):
        shutil.copy(path, path.with_stem(f"copy-{number}"))


def start_once() -> tuple[float, float]:
    """Seconds on the clock, and of the processor."""
    launched = time.time()
    game = subprocess.run([sys.executable, "-c", GAME], capture_output=True, text=True, check=True)
    painted, processor = map(float, game.stdout.split()[:2])
    return painted - launched, processor


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["BOMBER_CAMPAIGN_HOME"] = home
        shelve_tours()
        # An installed game has its modules compiled already, so one start is made to compile them.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{home}/compiled"
        start_once()
        clock, processor = map(statistics.median, zip(*(start_once() for _ in range(RUNS)), strict=True))
    print(
        f"Start screen with {TOURS} tours, median of {RUNS}: {clock:.2f} s ({processor:.2f} s of processor)"
    )


if __name__ == "__main__":
    main()
