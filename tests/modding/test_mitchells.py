"""Mitchells over New Guinea, which needs no Python."""

import re
from pathlib import Path

import pytest

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import read_mod
from bomber_campaign.paths import DOCS, TABLES
from bomber_campaign.rules.mission import Mission
from tests.charts.mutants import fly_at_random
from tests.rules.flying import fly, hit, stop, wave

EXAMPLE = TABLES / "examples" / "mitchells"
AS_WORKBOOKS = Path(__file__).parents[1] / "fixtures" / "mitchells_workbooks"
"""The same tables, a sheet each, opened and saved by LibreOffice Calc 7.4."""


def strike(dice="", **more):
    dice = f"NG.take_off 7, NG.weather 1, {dice}".replace("NG.take_off 7, ", "", "take_off" in dice)
    return fly(dice, theatre="new_guinea", mods=[read_mod(EXAMPLE)], **{"target": "Madang"} | more)


def test_six_men_meet_zeros_and_roll_the_weather_of_each_zone_but_the_mountains():
    flown = strike(out={4: "NG.weather 6, B-1 6, B-3 11"}, home={4: wave(11)})
    assert (len(flown.flight.crew), set(flown.rollers("M-3", "fighter"))) == (6, {"Zero"})
    assert flown.places("NG.weather") == "3 out, 4 out, 4 home, 3 home"
    assert flown.modifiers("B-1", "4 out")[0] == flown.modifiers("B-1", "4 home")[0] - 2


def test_the_take_off_roll():
    assert strike("NG.take_off 3").modifiers("G-9") == [-1]
    flight = strike("NG.take_off 2").flight
    assert (flight.engines.stopped, flight.bombs, flight.ending, flight.counts) == (
        [1],
        "jettisoned",
        "landed",
        True,
    )


def test_a_twin_has_no_third_engine():
    flown = strike(home={4: hit(stop(3))})
    assert (flown.flight.engines.stopped, flown.flight.formation) == ([2], "out")


def test_the_new_event_wounds_a_man():
    flown = strike("BL-4 1", out={4: f"{wave(66)}, B-7 9"}, options=["random_events"])
    assert flown.flight.crew["radio"].wounds == 1


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_it_plays_the_same_from_a_workbook(kind, tmp_path):
    (tmp_path / "new_guinea").mkdir()
    for source in (AS_WORKBOOKS / f"tables.{kind}", EXAMPLE / "new_guinea" / "b25.svg"):
        (tmp_path / "new_guinea" / source.name).write_bytes(source.read_bytes())
    theatres = [load_theatre("new_guinea", [read_mod(each)]) for each in (EXAMPLE, tmp_path)]
    for seed in range(40):
        from_csv, from_book = (encoded(fly_at_random(each, seed, optional=0), each) for each in theatres)
        assert from_csv == from_book


def encoded(flight, theatre):
    return Mission(theatre).encode(flight)


def test_the_guide_shows_the_examples_own_rows():
    blocks = re.findall(
        r"`(\w[\w-]*\.csv)`[^`]*?:\n\n```csv\n(.*?)```", (DOCS / "mitchells.md").read_text("utf-8"), re.S
    )
    assert len(blocks) > 10
    for name, text in blocks:
        assert set(text.splitlines()) <= set(
            (EXAMPLE / "new_guinea" / name).read_text("utf-8").splitlines()
        ), name
