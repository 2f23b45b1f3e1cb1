"""The figures for the simulator, the best policy and the odds: python benchmarks/simulation.py [--help]

The parts are speed, cores, memory, policy, odds and calibration. With none named it runs them all, which
takes about ten minutes. `cores` and `odds` are timed by the clock, so they want a quiet machine.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from copy import deepcopy
from functools import partial
from itertools import chain

from checkouts import HERE, Runner, checkout

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.policy import choose, respond
from bomber_campaign.autopilot.study.hard_choices import ChoiceStudy
from bomber_campaign.autopilot.study.simulation import Trial, simulate
from bomber_campaign.autopilot.study.workers import cores as core_count
from bomber_campaign.autopilot.study.workers import share_out
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.referee.session import Session, seeded
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.mission import Mission

EIGHTH = Trial(theatre="eighth", seed=1)
TURNS, MISSIONS_A_TURN = 25, 200

FLIER = """
import sys, time
try:
    from bomber_campaign.autopilot.study.simulation import Trial, simulate
except ImportError:
    from bomber_campaign.autopilot.simulation import Trial, simulate

for line in sys.stdin:
    theatre, policy, seed, missions = line.split()
    start = time.process_time()
    simulate(Trial(theatre=theatre, policy=policy, seed=int(seed)), int(missions))
    print(time.process_time() - start, flush=True)
"""
"""It runs in older checkouts too, which kept the simulator elsewhere."""


def rates(roots, theatre, policy):
    """For each checkout, in a new process that has loaded the tables and nothing more."""
    with ExitStack() as stack:
        fliers = [stack.enter_context(Runner(root, "-c", FLIER)) for root in roots]
        for flier in fliers:
            flier.ask(theatre, policy, 0, 1)
        turns = [
            [float(flier.ask(theatre, policy, seed, MISSIONS_A_TURN)) for flier in fliers]
            for seed in range(1, TURNS + 1)
        ]
    return [TURNS * MISSIONS_A_TURN / sum(seconds) for seconds in zip(*turns, strict=True)]


def speed(campaigns=(), against=None):
    """Missions a second of processor time, on one core."""
    for theatre in campaigns or theatre_ids():
        roots = [HERE, against] if against and (against / "tables" / theatre).is_dir() else [HERE]
        for policy in ("plain", "best"):
            ours, *others = rates(roots, theatre, policy)
            compared = "".join(f" against {theirs:5,.0f}: {ours / theirs:.2f} times" for theirs in others)
            print(f"{theatre:<10} {policy:<5} {ours:5,.0f}{compared}", flush=True)


def rate(missions, jobs):
    start = time.perf_counter()
    simulate(EIGHTH, missions, jobs)
    return missions / (time.perf_counter() - start)


def cores():
    """Plain eighth missions a second by the clock, with the starting of workers."""
    one, two = (rate(40_000, jobs) for jobs in (1, 2))
    print(f"one core {one:,.0f}, two {two:,.0f}: {two / one:.2f} times")


def memory():
    """The largest process of a whole run of the command."""
    for missions in (10_000, 100_000):
        code = "from bomber_campaign.cli import main; main()"
        words = [sys.executable, "-c", code, "simulate", "--missions", str(missions), "--seed", "1"]
        with subprocess.Popen(words, stdout=subprocess.DEVNULL) as run:
            peak = os.wait4(run.pid, 0)[2].ru_maxrss
        print(f"{missions:,} missions: {peak / (1024 ** (2 if sys.platform == 'darwin' else 1)):.1f} MB")


def policy():
    """Plain, and then best, over 20,000 missions."""
    for theatre in theatre_ids():
        trials = (Trial(theatre=theatre, policy=name, seed=1) for name in ("plain", "best"))
        plain, best = (simulate(trial, 20_000, core_count()).measures for trial in trials)
        men = ", ".join(
            f"{each['crew_lost'].mean:.2f} ± {each['crew_lost'].error:.2f}" for each in (plain, best)
        )
        saved = 1 - best["crew_lost"].mean / plain["crew_lost"].mean
        print(
            f"{theatre:<10} men lost {men} ({saved:.1%} fewer); "
            f"victories {plain['victory'].mean:.1%}, {best['victory'].mean:.1%}; "
            f"defeats {plain['defeat'].mean:.1%}, {best['defeat'].mean:.1%}; "
            f"aborts that did not count {best['uncounted'].total}"
        )


def mission(serial):
    theatre = load_theatre(theatre_ids()[serial % 4])
    return Session.begin(Mission(theatre), new_flight(theatre, serial % 25 + 1), seeded(f"bench/{serial}"))


def prompts(session):
    """Let the best policy fly, stopping at each prompt and at the end."""
    while True:
        while session.reveal():
            pass
        yield session
        if session.over:
            return
        respond(Best(), session)


def odds():
    """The real card, through whole missions. The first prompt also waits for the workers to start."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from bomber_campaign.gui.kit.look import theme
    from bomber_campaign.gui.odds.odds_panel import OddsPanel

    app, times = QApplication([]), defaultdict(list)
    theme.install(app)
    panel = OddsPanel()
    for session in (session for serial in range(12, 16) for session in prompts(mission(serial))):
        start = time.perf_counter()
        panel.show_odds(session)
        times["asking"].append(time.perf_counter() - start)
        for name, done in (("first figures", lambda f: f.odds[0].home.count), ("sharp", lambda f: f.sharp)):
            while panel.study and not done(panel.study):
                turn = time.perf_counter()
                app.processEvents()
                times["window busy"].append(time.perf_counter() - turn)
                time.sleep(0.002)
            times[name] += [time.perf_counter() - start] if panel.study else []
    print(f"first figures from cold: {times['first figures'].pop(0):.2f} s")
    for name, each in times.items():
        print(f"{name}: median {statistics.median(each):.3f} s, longest {max(each):.3f} s, of {len(each):,}")


def worth_watching(session, serial):
    """Every 21st mission's briefing; in the rest, the end of a turn that it flies on from in trouble."""
    flight, moment = session.state, getattr(session.prompt, "moment", "")
    if serial % 21 == 0:
        return moment == "take_off"
    troubled = flight.formation == "out" or flight.engines.stopped or flight.fuel.leaking
    return moment == "turns_end" and troubled and choose(Best(), flight, session.prompt) is None


def given_and_got(serial):
    """A chance near 60% is rare, so such a game is played on twenty times, each with other dice."""
    session = next((each for each in prompts(mission(serial)) if worth_watching(each, serial)), None)
    if session is None:
        return []
    study = ChoiceStudy(session)
    study.options, study.odds = study.options[:1], study.odds[:1]
    while study.odds[0].home.count < 200 and (batch := study.next_batch()):
        study.absorb(batch())
    chance = study.odds[0].home.mean
    seeds = [seeded(f"again/{serial}/{count}") for count in range(20 if 0.5 <= chance < 0.7 else 1)]
    ends = (list(prompts(Session(session.game, deepcopy(session.turns), dice)))[-1] for dice in seeds)
    return [(chance, end.state.aircraft_fate != "lost") for end in ends]


def calibration():
    """The chance given of getting home, against what the same missions then did with their own dice."""
    given, got = defaultdict(list), defaultdict(Measure)
    tasks = (partial(given_and_got, serial) for serial in range(2500))
    for chance, home in chain.from_iterable(share_out(tasks, core_count())):
        band = sum(chance >= edge for edge in (0.5, 0.7, 0.8, 0.9))
        given[band].append(chance)
        got[band].note(home)
    for band, chances in sorted(given.items()):
        outcome = f"{got[band].mean:.1%} ± {got[band].error:.1%}"
        print(f"given {statistics.mean(chances):.1%} on average: {outcome} of {len(chances)} got home")


PARTS = {part.__name__: part for part in (speed, cores, memory, policy, odds, calibration)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--against", type=checkout, metavar="PATH", help="another checkout, for `speed`")
    parser.add_argument("--campaign", action="append", choices=theatre_ids(), help="only this, for `speed`")
    asked = parser.parse_args()
    if unknown := [name for name in asked.parts if name not in PARTS]:
        parser.error(f"no part called {unknown[0]}; the parts are {', '.join(PARTS)}")
    for name in asked.parts or PARTS:
        print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
        speed(asked.campaign, asked.against) if name == "speed" else PARTS[name]()
