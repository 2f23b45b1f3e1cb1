"""--order, --bomber, --roster and --from-mission."""

import csv
import re
from contextlib import closing
from pathlib import Path

import pytest

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.orders.field_order import FieldOrder, Weather
from bomber_campaign.campaign.reproduce import reproduction
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.tour_file import read_log
from tests.cli.test_commands import fly, run

ORDER = Path(__file__).parents[1] / "fixtures/orders/order-v1.toml"


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_fly_and_a_tour_have_the_same_dice_under_a_seeded_order(tmp_path):
    flown = fly("--order", ORDER, "--bomber", "Second Helping")
    roster = written(tmp_path / "crew.csv", "name,station,bomber\nAl Fry,tail,Second Helping")
    result = run("tour", tmp_path / "a.tour", "--order", ORDER, "--roster", roster)
    assert "Mission 1, 1943-03-04, Hamm" in result.output
    with closing(SavedTour.open(tmp_path / "a.tour")) as tour:
        rolls = [(line.roll.chart, line.roll.natural) for line in read_log(tour.file.db, 1) if line.roll]
        assert len(tour.raids) == 1 and tour.info.options == ("random_events",)
    assert rolls == [(roll["chart"], roll["natural"]) for roll in flown["rolls"]]
    assert fly("--order", ORDER, "--bomber", "Another")["rolls"][0]["chart"] == "G-4"


@pytest.mark.parametrize(
    ("theatre", "target", "more"),
    [
        ("lancaster", "Essen", ""),
        ("foggia", "Steyr", 'weather.alps = "good"\ncover.out.2 = "none"'),
        ("liberator", "Kiel", "date = 1943-01-02"),
        ("eighth", "Lille", 'options = ["route_weather", "base_weather"]'),
        ("eighth", "Lille", 'options = ["formation_integrity"]'),
    ],
)
def test_in_every_campaign_the_weather_that_is_set_is_not_rolled(tmp_path, theatre, target, more):
    text = f'theatre = "{theatre}"\ntarget = "{target}"\nweather.target = "poor"\nweather.base = "good"\n'
    order = written(tmp_path / "order.toml", text + more)
    log = run("fly", "--order", order, "--seed", 2).output.splitlines()
    ordered = [line for line in log if line.endswith("(by order).")]
    assert target in ordered[0] and len(ordered) >= 3
    rolled = [line for line in log if "[O-1 " in line or "[O-1.base" in line]
    assert len(rolled) == (theatre == "liberator"), "only a B-24's take-off has weather of its own"


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["--theatre", "foggia"], 1, "line 3: the order is for the campaign eighth"),
        (["--option", "spray_fire"], 1, "line 7: the order is flown with random_events"),
        (["--target", "Lille"], 2, "the order is for Hamm"),
        (["--mission", "3"], 2, "the order is for mission 12"),
        (["--bomber", " "], 2, "cannot be empty"),
    ],
)
def test_flags_cannot_contradict_an_order(words, status, message):
    result = run("fly", "--order", ORDER, *words)
    assert result.exit_code == status and message in result.output


def test_a_tour_refuses_what_it_cannot_take_and_is_left_as_it_was(tmp_path):
    save, roster = tmp_path / "a.tour", written(tmp_path / "crew.csv", "name,station\nAl,tale")
    assert "row 2, column station" in run("tour", save, "--roster", roster).output
    assert "this tour has 25 missions" in run("tour", save, "--from-mission", 26).output
    assert not save.exists()
    assert "11 of 25 missions" in run("tour", save, "--from-mission", 12, "--missions", 0).output
    before = save.read_bytes()
    assert "for a new tour" in run("tour", save, "--from-mission", 3).output
    assert "the options in use are: none" in run("tour", save, "--order", ORDER).output
    assert save.read_bytes() == before


@pytest.mark.parametrize("bombers", [1, 2])
def test_an_exported_roster_reads_back(tmp_path, bombers):
    def exported(name, roster, *more):
        assert not run(
            "tour", tmp_path / f"{name}.tour", "--roster", roster, "--missions", 0, *more
        ).exit_code
        run("export", tmp_path / f"{name}.tour", "--format", "csv", "--out", tmp_path / f"{name}.csv")
        with (tmp_path / f"{name}.csv").open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    typed = written(tmp_path / "crew.csv", 'name,station,missions,kills\n"=Al ""Doc"", Jr",tail,7,3')
    first = exported("a", typed, "--bombers", bombers)
    assert [first[0][column] for column in ("name", "missions", "kills")] == ['\'=Al "Doc", Jr', "7", "3"]
    assert exported("b", tmp_path / "a.csv") == first


def test_a_bug_report_flies_an_ordered_mission_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tour = SavedTour.create(None, TourPlan("eighth", 3))
    tour.give_orders(FieldOrder(theatre="eighth", mission=7, place="tail", weather=Weather("bad")))
    tour.brief_raid().fly_out(Plain(), lambda: None)
    report = reproduction(tour, tour.in_hand.session)
    order, command = re.findall(r"(?:^#   .*\n)+", report, re.MULTILINE)
    written(tmp_path / "order.toml", order.replace("#", ""))
    written(tmp_path / "mission.toml", report)
    again = [(roll["chart"], roll["natural"]) for roll in fly(*command.split()[3:])["rolls"]]
    target_roll, *rest = ((line.roll.chart, line.roll.natural) for line in tour.in_hand.log if line.roll)
    assert target_roll[0] == "G-2" and again == rest
