"""How the real window feels over a long tour: python benchmarks/window.py [--help]

It times the start, then flies a tour that is saved to disk, with the default settings, by pressing Space.
Most lines are skipped, but two missions are watched for their motion. It needs Linux, for /proc.
Set QT_SCALE_FACTOR=2 for a high-DPI screen. With --against, two checkouts fly the same tour, a mission each
in turn, and only their inputs are compared.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path

from checkouts import HERE, Runner, checkout
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import bomber_campaign.gui.kit  # noqa: F401 (first, as in the game, since it makes later imports cheaper)
from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.gui.debriefing.tour_end import TourEndScreen
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.map import MapView
from bomber_campaign.gui.mission import controller
from bomber_campaign.gui.mission.board.combat_board import CombatBoard
from bomber_campaign.gui.mission.screen import MissionScreen
from bomber_campaign.gui.odds.pool import pool
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.window import open_tour
from bomber_campaign.gui.window.main import MainWindow
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission

TOURS_ON_THE_SHELF, STARTS, AGE_SAMPLE = 200, 9, 15
STAGES = (range(1, 6), range(6, 11), range(11, 26))
READING_S, THINKING_S, WATCHING_S, IDLE_S = 0.25, 0.08, 15, 5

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

TAKING_TURNS = """
import argparse, json, os, sys, tempfile
sys.path.insert(0, "benchmarks")
import window

def in_turn(player, *sortie):
    sys.stdin.readline() or sys.exit()
    fly(player, *sortie)
    print(json.dumps(player.watch.taken), file=sys.__stdout__, flush=True)

fly, window.Player.fly_mission, sys.stdout = window.Player.fly_mission, in_turn, open(os.devnull, "w")
with tempfile.TemporaryDirectory() as home:
    window.main(argparse.Namespace(**json.loads(sys.argv[1])), home)
"""
"""Each checkout is played by its own copy of this script, which knows its modules."""


def time_the_start(home):
    """From launching the process to its first paint."""
    path = save_folder.free_path("tour")
    tour = SavedTour.create(path, TourPlan("eighth", 1))
    for _ in range(5):
        fly_next_mission(tour, Plain())
    tour.close()
    for number in range(1, TOURS_ON_THE_SHELF):
        shutil.copy(path, path.with_stem(f"copy-{number}"))
    # An installed game has its modules compiled already, so one start is made to compile them.
    compiled = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{home}/compiled"}
    starts = []
    for _ in range(1 + STARTS):
        launched = time.time()
        printed = subprocess.check_output([sys.executable, "-c", GAME], env=compiled, text=True)
        painted, processor = map(float, printed.split()[:2])
        starts.append((painted - launched, processor))
    clock, processor = map(statistics.median, zip(*starts[1:], strict=True))
    print(f"Start screen with {TOURS_ON_THE_SHELF} tours: {clock:.2f} s, {processor:.2f} s of processor")


def megabytes(process="self", field="VmRSS"):
    return int(Path(f"/proc/{process}/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def shared_out_megabytes(process):
    """Counting only its share of the libraries that other processes use too."""
    return int(Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024


def workers():
    return [worker.pid for worker in multiprocessing.active_children()]


def together():
    return sum(map(shared_out_megabytes, ["self", *workers()]))


def processor_ms():
    """Of every thread of the window and of its workers."""
    threads = (each for pid in ("self", *workers()) for each in Path(f"/proc/{pid}/task").iterdir())
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e6


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def idle(where):
    """Once any motion has stopped and the odds are worked out."""
    wait(3)
    while pool().busy:
        wait(0.5)
    before = processor_ms()
    wait(IDLE_S)
    print(f"Idle {where}: {processor_ms() - before:.0f} ms of processor in {IDLE_S} s")


class Stopwatch:
    """Keeps (mission, clock, processor) under each name, in milliseconds."""

    def __init__(self):
        self.mission, self.taken = 0, defaultdict(list)

    @contextmanager
    def timing(self, *names):
        mission, clock, processor = self.mission, time.perf_counter(), time.thread_time()
        yield
        taken = (mission, 1000 * (time.perf_counter() - clock), 1000 * (time.thread_time() - processor))
        for name in names:
            self.taken[name].append(taken)

    def time_frames(self, widget, name):
        paint = widget.paintEvent

        def timed(each, event):
            with self.timing(name):
                paint(each, event)

        widget.paintEvent = timed

    def report(self, missions):
        some = max(1, missions // 6)
        print(f"\n{'':32}{'':6}{'Clock, ms':>21}{'Processor, ms':>21}{'Processor, 95%':>22}")
        spread = f"{'median':>9}{'95%':>6}{'worst':>6}"
        print(f"{'':32}{'count':>6}{spread}{spread}{f'first {some}':>12}{f'last {some}':>10}")
        for name, taken in sorted(self.taken.items()):
            _, clock, processor = zip(*taken, strict=True)
            early = [ms for mission, _, ms in taken if mission <= some]
            late = [ms for mission, _, ms in taken if mission > missions - some]
            figures = "".join(
                f"{statistics.median(each):9.0f}{slow(each):6.0f}{max(each):6.0f}"
                for each in (clock, processor)
            )
            print(f"{name:32}{len(taken):6}{figures}{slow(early):12.0f}{slow(late):10.0f}")


def slow(times):
    """The 95th percentile."""
    return sorted(times)[int(0.95 * len(times))] if times else float("nan")


class Player:
    def __init__(self, window, watch):
        self.window, self.watch = window, watch
        self.inputs, self.memory, self.most_together = Counter(), {}, 0

    def fly_tour(self, plan, missions, watched):
        with self.watch.timing("Beginning the tour"):
            self.window.begin_tour(plan)
            QApplication.processEvents()
        tour = self.window.play.tour
        while tour.standing.counted < missions:
            self.watch.mission = tour.next_number
            if isinstance(self.window.stage.current, TourEndScreen):
                self.press("another screen", Qt.Key.Key_F)
            self.fly_mission((plan.seed, tour.next_number, len(tour.missions)), tour.next_number in watched)
            self.memory[self.watch.mission] = megabytes()

    def fly_mission(self, sortie, watched):
        """Skipping lines is optional, so it is timed but not counted."""
        screen, watching_until = self.window.stage.current, time.time() + WATCHING_S * watched
        while self.window.stage.current is screen:
            playing = screen.controller.state is controller.State.PLAYING
            briefing = screen.controller.flight.phase == "briefing"
            over = not playing and screen.controller.session.over
            # A question with odds is left up until the workers are hard at it.
            self.linger(READING_S if briefing or over else THINKING_S * pool().busy)
            if playing and not briefing and time.time() < watching_until:
                self.linger(READING_S)
            elif playing:
                self.skip(screen, "skipping the briefing" if briefing else "skipping ahead")
            else:
                self.inputs[sortie] += 1
                self.press("opening the debriefing" if over else "a decision")
        self.linger(READING_S)
        self.most_together = max(self.most_together, together())
        self.inputs[sortie] += 1
        self.press("opening the briefing")

    def skip(self, screen, kind):
        """A squadron's autopilot may just have finished, and the game would ignore a key so hurried."""
        self.press(kind, wanted=lambda: screen.controller.state is controller.State.PLAYING)

    def press(self, kind, key=Qt.Key.Key_Space, wanted=lambda: True):
        """Timed from the key until the tour is saved and the window painted."""
        window = QApplication.activeModalWidget() or self.window
        if not window.isActiveWindow():
            window.activateWindow()
        self.linger(0)
        if not wanted():
            return
        with self.watch.timing("Every input", f"Input: {kind}"):
            QTest.keyClick(window.focusWidget() or window, key)
            QApplication.sendPostedEvents()
            QApplication.sendPostedEvents(self.window, QEvent.Type.UpdateRequest)

    def linger(self, seconds):
        """Whatever the window does meanwhile would hold up a key, so each piece of work is timed."""
        until = time.time() + seconds
        while True:
            with self.watch.timing("Work between inputs"):
                QApplication.processEvents()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if self.watch.taken["Work between inputs"][-1][2] < 1:
                self.watch.taken["Work between inputs"].pop()
                time.sleep(0.004)
            if time.time() >= until:
                return

    def report(self):
        print()
        for stage in STAGES:
            if counts := [count for (_, number, _), count in self.inputs.items() if number in stage]:
                median = statistics.median(counts)
                print(
                    f"Missions {stage[0]} to {stage[-1]}: median {median:g} inputs over {len(counts)} flown"
                )
        after = (f"{n}: {mb:.0f}" for n, mb in self.memory.items() if n == 1 or n % 10 == 0)
        print(f"Resident MB after mission {', '.join(after)}; peak {megabytes(field='VmHWM'):.0f}")
        print("Resident MB of the odds' workers:", ", ".join(f"{megabytes(pid):.0f}" for pid in workers()))
        wait(3)  # The game tidies its memory a moment after a change of screen.
        print(f"Window and workers: {self.most_together:.0f} MB at most, {together():.0f} at the end")


def show_at_the_usual_size(window):
    """Left to itself, it would fill the little screen that Qt pretends to have when it draws off screen."""
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1440, 900)
    window.show()


def main(asked, home):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if not asked.quick:
        os.environ["BOMBER_CAMPAIGN_HOME"] = f"{home}/many"
        time_the_start(home)
    os.environ["BOMBER_CAMPAIGN_HOME"] = f"{home}/one"
    # The guard against a hurried key would only make the benchmark wait.
    controller.SETTLING_MS = open_tour.SETTLING_MS = 0
    theme.install(QApplication([]))
    watch, window = Stopwatch(), MainWindow(Settings())
    watch.time_frames(MapView, "Frame of the map")
    watch.time_frames(CombatBoard, "Frame of the board")
    window.settings.odds, window.settings.pace = not asked.no_odds, asked.pace
    show_at_the_usual_size(window)
    if not asked.quick:
        idle("on the start screen")
    player = Player(window, watch)
    for seed in range(asked.tours):
        window.drop_tour()
        watched = () if asked.quick else (2, asked.missions - 1)
        player.fly_tour(TourPlan(asked.campaign, seed), asked.missions, watched)
    watch.report(asked.missions)
    player.report()
    if not asked.quick:
        if not isinstance(window.stage.current, MissionScreen):
            player.press("another screen", Qt.Key.Key_F)
        mission = window.stage.current.controller
        while mission.state is not controller.State.WAITING or mission.flight.phase == "briefing":
            player.press("skipping ahead")
        idle("at a prompt")
    window.close()


def compare(asked):
    endless = vars(asked) | {"against": None, "quick": True, "missions": 999, "tours": 1}
    watches = {root: Stopwatch() for root in (HERE, asked.against)}
    with ExitStack() as stack:
        runners = [
            stack.enter_context(Runner(root, "-c", TAKING_TURNS, json.dumps(endless))) for root in watches
        ]
        for _ in range(asked.missions):
            for watch, runner in zip(watches.values(), runners, strict=True):
                watch.taken = json.loads(runner.ask())
    for root, watch in watches.items():
        print(f"\n{root}", end="")
        watch.report(watch.taken["Every input"][-1][0])
    print()
    for place, name in ((1, "the clock"), (2, "processor time")):
        ours, theirs = (
            slow([each[place] for each in watch.taken["Every input"]]) for watch in watches.values()
        )
        print(f"95th percentile by {name}: {ours:.0f} ms against {theirs:.0f}, {ours / theirs:.2f} times")


def compare_ages(asked):
    """The next briefing of a new tour and of an old one, by turns, since the machine changes over an hour."""
    endless = json.dumps(vars(asked) | {"ages": False, "quick": True, "missions": 999, "tours": 1})
    with Runner(HERE, "-c", TAKING_TURNS, endless) as new, Runner(HERE, "-c", TAKING_TURNS, endless) as old:
        for _ in range(asked.missions - AGE_SAMPLE):
            old.ask()
        for _ in range(AGE_SAMPLE):
            taken = [json.loads(runner.ask())["Input: opening the briefing"] for runner in (new, old)]
    first, last = (statistics.median(ms for *_, ms in each[-AGE_SAMPLE:]) for each in taken)
    print(f"The next briefing, median of {AGE_SAMPLE}: {first:.0f} ms at first, and {last:.0f} ms at last")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaign", default="eighth")
    parser.add_argument("--missions", type=int, default=60, help="in each tour; the crew flies on if need be")
    parser.add_argument("--tours", type=int, default=1)
    parser.add_argument("--quick", action="store_true", help="leave out the start, idling and watching")
    parser.add_argument("--pace", default="what_matters", help="release 093a080 plays at `decisions`")
    parser.add_argument("--no-odds", action="store_true")
    parser.add_argument("--against", type=checkout, metavar="PATH", help="another checkout to compare with")
    parser.add_argument("--ages", action="store_true", help="compare a tour's first briefings with its last")
    asked = parser.parse_args()
    # A worker would import this script again, and Qt with it, which the game's own workers never do.
    del __file__
    if asked.against or asked.ages:
        (compare if asked.against else compare_ages)(asked)
    else:
        with tempfile.TemporaryDirectory() as folder:
            main(asked, folder)
