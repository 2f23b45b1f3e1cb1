"""What an order sets is not rolled, and a tour keeps its orders."""

import datetime
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.orders.field_order import BadOrder, Cover, FieldOrder, Slot, Weather
from bomber_campaign.campaign.orders.order_file import read_order
from bomber_campaign.campaign.orders.rolling import rolled_out
from bomber_campaign.campaign.roster import Bomber
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from bomber_campaign.saves.tour_file import read_log

HAMM = read_order((Path(__file__).parents[1] / "fixtures/orders/order-v1.toml").read_bytes())
HELPING = Bomber("Second Helping", "B-17F", "b17f")


def tour_for(order, seed=1, path=None, **plan):
    tour = SavedTour.create(path, TourPlan(order.theatre, seed, order.options, **plan))
    tour.give_orders(order)
    return tour


def flown(tour):
    return read_log(tour.file.db, fly_next_mission(tour, Plain()).id)


def dice(log):
    return [(line.roll.chart, line.roll.faces) for line in log if line.roll]


def dump(tour):
    return list(tour.file.db.conn.iterdump())


def test_what_is_set_is_not_rolled_and_the_log_says_so():
    tour = tour_for(HAMM, bomber=HELPING)
    flight = tour.brief().session.start
    log = flown(tour)
    assert flight.stage.from_mission == 11
    assert (tour.mission.target, tour.mission.date) == ("Hamm", datetime.date(1943, 3, 4))
    assert not {"G-1", "G-3", "G-4", "G-4.squadron", "O-1"} & {chart for chart, _ in dice(log)}
    ordered = [line for line in log if line.facts.get("given_by") == "order"]
    assert len(ordered) >= 6 and all(line.text.endswith("(by order).") and not line.roll for line in ordered)
    assert tour.raids[-1].orders == HAMM and tour.orders is None
    assert "G-1" in dict(dice(flown(tour)))


def test_with_a_seed_her_dice_follow_from_it_and_her_name_alone():
    practice = SavedTour.for_practice(Practice.to_order(HAMM, bomber="second  HELPING"), 99)
    hers = dice(flown(tour_for(HAMM, 5, bomber=HELPING)))
    assert dice(flown(practice)) == hers
    assert dice(flown(tour_for(replace(HAMM, bomber=(), place="lead", squadron="low"), 5))) != hers


@pytest.mark.parametrize("bombers", [1, 3])
def test_a_withdrawn_briefing_leaves_no_trace_and_has_the_same_dice(tmp_path, bombers):
    order = FieldOrder(theatre="eighth", weather=Weather(base="bad"))
    with closing(tour_for(order, path=tmp_path / "a.tour", bombers=bombers)) as tour:
        before = dump(tour)
        tour.brief().catch_up()
        tour.in_hand.save()
        first = list(tour.in_hand.log)
        tour.withdraw_briefing()
        assert dump(tour) == before and tour.orders == order
    with closing(sqlite3.connect(tmp_path / "a.tour")) as db:
        assert db.execute("SELECT COUNT(*) FROM raids").fetchone() == (0,)
    with closing(SavedTour.open(tmp_path / "a.tour")) as tour:
        tour.brief().catch_up()
        assert tour.in_hand.log == first and tour.raids[-1].orders == order
        tour.in_hand.session.take(None)
        tour.in_hand.catch_up()
        assert not tour.can_withdraw_briefing


def test_a_squadron_forms_up_as_ordered_for_that_raid_only():
    tour = SavedTour.create(None, TourPlan("eighth", 3, bombers=4))
    first, _, third, _ = (tour.bomber_of(crew).name for crew in tour.formation)
    slots = Slot(third, "lead", "high"), Slot(first, "tail")
    tour.give_orders(FieldOrder(theatre="eighth", target="lille", bomber=slots, cover=Cover({2: "none"})))
    in_hand = tour.brief_raid()
    for mission in in_hand.missions.values():
        mission.catch_up()
    places = {crew: (flight.place, flight.squadron) for crew, flight in in_hand.raid.flights.items()}
    assert list(places) == [3, 2, 4, 1] and tour.formation == [1, 2, 3, 4]
    assert list(places.values()) == [(place, "high") for place in ("lead", "middle", "middle", "tail")]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"theatre": "foggia"}, "for the campaign foggia, and this is eighth"),
        ({"options": ("spray_fire",)}, "flown with spray_fire, and the options in use are: none"),
        ({"mods": ("pacific",)}, "flown with pacific"),
        ({"aircraft": "B-17E"}, "for the B-17E, and this tour flies the B-17F"),
        ({"cover": Cover({9: "good"})}, "zone 9: the route to Hamm"),
        ({"cover": Cover(home={1: "good"})}, "zone 1"),
        ({"weather": Weather(alps="good")}, "no mountains"),
        ({"date": datetime.date(2043, 3, 4)}, "from 1939 to 1945"),
        ({"place": "lead"}, "one lead and one tail"),
    ],
)
def test_an_order_that_the_tour_cannot_fly_is_refused_with_the_reason(changes, reason):
    tour = SavedTour.create(None, TourPlan("eighth", 3, bombers=2))
    with pytest.raises(BadOrder, match=reason):
        tour.give_orders(replace(FieldOrder(theatre="eighth", target="Hamm"), **changes))
    assert tour.orders is None


def test_rolling_the_rest_keeps_what_is_set_and_follows_the_rules_of_that_mission():
    order = FieldOrder(theatre="eighth", target="Hamm", weather=Weather("bad"), cover=Cover({3: "none"}))
    rolled = rolled_out(order, load_theatre("eighth"), 1, Chance(1))
    assert rolled.weather.target == "bad" and rolled.weather.base and rolled.date and not rolled.place
    assert rolled.cover == Cover({2: "good", 3: "none", 4: "good"}, {4: "good", 3: "good", 2: "good"})
