"""The rule book's worked mission, roll for roll."""

import tomllib
from pathlib import Path

from .scripted import by_chart, fly_text

TEXT = Path(__file__).with_name("sample_mission.toml").read_text(encoding="utf-8")


def test_each_of_its_95_rolls_is_used_exactly_once():
    _, rolls = fly_text(TEXT, mission=11)
    assert (len(rolls), by_chart(rolls)) == (95, tomllib.loads(TEXT)["dice"])
    assert [(roll.natural, roll.modifier) for roll in rolls if roll.chart == "G-9"] == [(7, -3)]


def test_it_ends_as_the_book_says():
    flight, _ = fly_text(TEXT, mission=11)
    crew = flight.crew.values()
    assert (flight.target.name, flight.result, flight.bomb_percent) == ("Paris", "victory", 20)
    assert (flight.aircraft_fate, {man.fate for man in crew}) == ("serviceable", {"fit"})
    assert (flight.hits["rudder"], sorted(flight.failed)) == (2, ["landing_gear", "rafts"])
    assert {man.role: man.kills for man in crew if man.kills} == {"tail": 1}
    assert {man.role: man.wounds for man in crew if man.wounds} == {"copilot": 1, "radio": 1, "bombardier": 3}
    assert flight.ammunition == {
        "nose": 12,
        "port_cheek": 9,
        "starboard_cheek": 9,
        "top": 11,
        "radio": 10,
        "ball": 18,
        "port_waist": 19,
        "starboard_waist": 20,
        "tail": 19,
    }
