"""What must hold of every mission, under random legal play."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random
from typing import get_args
from unittest.mock import patch

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from bomber_campaign.autopilot.policy import fly_quickly, respond
from bomber_campaign.autopilot.script import Script, ScriptReferee, fly_script
from bomber_campaign.charts.house.choosing import conflicts_of, options_for, with_needs
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.referee.questions import Choice, DiceWanted, Offer
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.referee.session import Session, Turn, seeded
from bomber_campaign.rules.combat import aiming
from bomber_campaign.rules.flight.briefing import Experience, new_flight
from bomber_campaign.rules.flight.turn import fly_mission
from bomber_campaign.rules.mission import Mission, rabbits_foot_rolls, where
from bomber_campaign.rules.state import Fate

from ..missions.scripted import by_chart
from .random_policy import RandomPolicy

THEATRES = ("eighth", "b17g", "foggia", "lancaster", "liberator", "benghazi")
RULE_SETS = int(os.environ.get("RULE_SETS", "6"))
"""To each campaign. Every set has its own tables to load, which takes longer than flying it."""
sorties = st.tuples(st.sampled_from(THEATRES), st.integers(0, 2**32))


@cache
def random_rules(theatre_id, number):
    random, theatre, options = Random(f"{theatre_id}/{number}"), load_theatre(theatre_id), []
    theatre = theatre.flying(random.choice(theatre.types) if number else "")
    for row in options_for(theatre):
        clash = set(conflicts_of(theatre.house, row.option)) & set(options)
        if not clash and random.random() < (0.15 if row.group == "Escorts" else 0.6):
            options += with_needs(theatre.house, [row.option])
    return theatre, tuple(dict.fromkeys(options))


def random_flight(theatre_id, seed):
    """Any mission of the tour, with any options, aircraft and experience."""
    (theatre, options), random = random_rules(theatre_id, seed % RULE_SETS), Random(seed)
    stations = theatre.kind().crew
    return new_flight(
        theatre,
        random.randint(1, theatre.campaign.tour_length),
        options=options,
        experience={role: Experience(random.randint(0, 24), random.randint(0, 6)) for role in stations},
        feet=random.randint(0, 2),
    )


def check_in_flight(flight):
    assert flight.seats == {man.station: role for role, man in flight.crew.items() if man.station}
    assert all(man.aboard for man in flight.crew.values() if man.station)
    assert all(0 <= flight.ammunition[name] <= gun.bursts for name, gun in flight.aircraft.guns.items())
    assert flight.extinguishers >= 0
    assert 1 <= flight.zone <= flight.target.zone


def check_at_the_end(flight):
    check_in_flight(flight)
    assert (flight.phase, bool(flight.ending)) == ("over", True)
    assert (flight.result == "defeat") == (flight.aircraft_fate != "serviceable")
    assert (flight.bomb_percent is not None) == (flight.bombs == "dropped")
    for man in flight.crew.values():
        assert man.fate in get_args(Fate)
        assert bool(man.returned) == (man.fate in ("fit", "tour_complete", "invalided", "died_of_wounds"))


@settings(max_examples=60)
@given(sorties)
def test_missions_end_and_every_man_has_a_fate(sortie):
    theatre, first = sortie
    for seed in range(first, first + 15):
        check_at_the_end(fly_quickly(random_flight(theatre, seed), RandomPolicy(seed), Random(seed)))


class Watcher(ScriptReferee):
    """Checks the flight at every entry of the log."""

    def __init__(self, flight, seed):
        super().__init__(flight, Script(), RandomPolicy(seed), Random(seed), self.hear)
        self.flight, self.entries, self.fates, self.thrown_at = flight, [], {}, None

    def throw(self, chart, index, modifiers):
        self.thrown_at = where(self.flight)
        return super().throw(chart, index, modifiers)

    def hear(self, entry):
        self.entries.append(entry)
        check_in_flight(self.flight)
        assert not entry.roll or where(self.flight) == self.thrown_at, "a roll is logged where it was made"
        for role, man in self.flight.crew.items():
            assert man.fate is None or self.fates.setdefault(role, man.fate) == man.fate, "one fate each"
        if entry.roll and entry.roll.chart in ("M-1", "M-5"):
            assert self.flight.crew[entry.facts["man"]].fit
        if entry.roll and entry.roll.chart == "M-3":
            assert not any(fighter.destroyed for fighter in self.flight.wave.fighters)


@settings(max_examples=120)
@given(sorties)
def test_a_mission_is_sound_at_every_step_and_its_rolls_fly_it_again(sortie):
    flight, again, entries = random_flight(*sortie), random_flight(*sortie), []
    watcher = Watcher(flight, sortie[1])
    fly_mission(flight, watcher)
    script = Script(by_chart(entry.roll for entry in watcher.entries if entry.roll))
    fly_script(again, script, RandomPolicy(sortie[1]), Random(0), entries.append)
    assert again == flight
    assert [(e.kind, e.facts) for e in entries] == [(e.kind, e.facts) for e in watcher.entries]


@settings(max_examples=40)
@given(sorties)
def test_the_short_cuts_change_nothing(sortie):
    """Those for a referee whom nobody watches, and for shots that are just as charted."""
    seed = sortie[1]
    quick = fly_quickly(random_flight(*sortie), RandomPolicy(seed), Random(seed))
    with patch.object(QuickReferee, "watched", True), patch.object(aiming, "_is_usual_sky", lambda *_: False):
        assert fly_quickly(random_flight(*sortie), RandomPolicy(seed), Random(seed)) == quick


def play(theatre, seed, stopping, turns=None, steps=-1):
    """Play through a Session, spending feet now and then. With `stopping`, save and reload at every step."""
    game, dice, log = Mission(load_theatre(theatre)), seeded(str(seed)), []
    session = Session(game, turns, dice) if turns else Session.begin(game, random_flight(theatre, seed), dice)
    while not session.over and steps:
        steps -= 1
        if stopping:
            session = Session(game, reloaded(session.turns), dice)
            assert not session.restarted
        if frame := session.reveal():
            log.append(frame)
        elif not session.over:
            act(session, Random(msgspec.json.encode([seed, len(session.turns), session.turns[-1].tape])))
    return session, log


def act(session, random):
    rolls = rabbits_foot_rolls(session)
    if rolls and random.random() < 0.1:
        session.reroll(random.choice(rolls))
    else:
        respond(RandomPolicy(random.random()), session)


def reloaded(turns):
    return msgspec.json.decode(msgspec.json.encode(turns), type=list[Turn])


@settings(max_examples=16)
@given(sorties)
def test_stopping_and_resuming_at_any_step_changes_nothing(sortie):
    straight, log = play(*sortie, stopping=False)
    stopped, stopped_log = play(*sortie, stopping=True)
    assert (stopped_log, stopped.state) == (log, straight.state)
    assert straight.state.feet >= 0
    check_at_the_end(straight.state)


def meddle(session, random):
    """Anything that a player can do at a stop, besides going on."""
    rolls, prompt, whim = rabbits_foot_rolls(session), session.prompt, random.random()
    if rolls and whim < (0.5 if isinstance(prompt, Offer) and prompt.moment == "last_chance" else 0.02):
        session.reroll(random.choice(rolls))
    elif whim < 0.05:
        turn = max(0, len(session.turns) - random.randint(1, 2))
        session.rewind(
            turn, random.randint(len(session.turns[turn].shown) // 2, len(session.turns[turn].shown))
        )
    elif whim < 0.1 and session.can_undo:
        session.undo()
    elif whim < 0.15:
        session.use_real_dice(random.random() < 0.3)
    elif whim < 0.25 and session.offered:
        question = random.choice(session.offered)
        session.take(Choice(question.name, RandomPolicy(random.random()).answer(session.state, question)))
    elif isinstance(prompt, DiceWanted):
        session.give_dice(random.choice(prompt.chart.dice.throws))
    else:
        respond(RandomPolicy(random.random()), session)


@settings(max_examples=30)
@given(sorties)
def test_undo_rewind_feet_and_real_dice_in_any_order_never_spoil_a_turn(sortie):
    game, dice, random = Mission(load_theatre(sortie[0])), seeded(str(sortie[1])), Random(sortie[1])
    session = Session.begin(game, random_flight(*sortie), dice)
    while not session.over:
        if not session.reveal() and not session.over:
            meddle(session, random)
            reopened = Session(game, reloaded(session.turns), dice, session.real_dice)
            assert not (session.restarted or reopened.restarted)
            assert reopened.state == session.state
            assert session.state.feet >= 0
    check_at_the_end(session.state)


def finish_saved_games():
    """Run in another process: saved games come in on stdin, and their logs go out."""
    saved = msgspec.json.decode(sys.stdin.buffer.read(), type=dict[str, list[Turn]])
    sys.stdout.buffer.write(msgspec.json.encode([play(name, 1, False, saved[name])[1] for name in saved]))


def test_a_game_resumes_the_same_under_another_hash_seed():
    saved = {theatre: play(theatre, 1, False, steps=25)[0].turns for theatre in THEATRES}
    other = subprocess.run(
        [sys.executable, "-c", f"import {__name__} as tests; tests.finish_saved_games()"],
        input=msgspec.json.encode(saved),
        env=os.environ | {"PYTHONHASHSEED": "4242"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        check=True,
    )
    assert other.stdout == msgspec.json.encode([play(name, 1, False, saved[name])[1] for name in saved])
