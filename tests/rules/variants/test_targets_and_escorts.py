"""Deep raids, the Memphis Belle, raids by night or alone, and the emulator's rules."""

from datetime import date

import pytest

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.rules.flight.day import promised_along
from tests.rules.flying import ELECTRICS, RADIO, disable, everyone, flak, fly, graze, hit, kill, stop, wave


def test_from_mission_11_a_6_sends_the_eighth_deep():
    assert (
        fly("G-3.list 5, G-3 11", target="", options=["deep_raids"])
        .order("1 out")
        .startswith("G-3.list G-3 ")
    )
    assert fly("G-3.list 6, G-3a 11, G-5.late 1", target="", options=["deep_raids"]).rolls("G-3a")
    assert not fly("G-2 1", mission=10, target="", options=["deep_raids"]).rolls("G-3.list")


@pytest.mark.parametrize(("squadron", "modifier"), [(1, 0), (3, 0), (5, 2)])
def test_a_deep_raid_has_better_cover_and_its_own_squadron_modifiers(squadron, modifier):
    flown = fly(f"G-4.squadron {squadron}, G-5.late 6", target="Berlin", options=["deep_raids"])
    assert (flown.modifiers("G-5"), flown.places("G-5.late")) == ([2] * 6, "5 out")
    assert flown.modifiers("B-1", "8 out") == [modifier]


@pytest.mark.parametrize("squadron", [1, 3, 5])
def test_germany_on_alert_is_plus_1_for_every_squadron(squadron):
    flown = fly(f"G-4.squadron {squadron}", theatre="b17g", options=["germany_alert"])
    assert flown.modifiers("B-1", "8 out") == [1]


@pytest.mark.parametrize(
    ("mission", "day", "target"),
    [
        (1, date(1942, 11, 7), "Brest"),
        (10, date(1943, 2, 14), "Hamm"),
        (25, date(1943, 5, 21), "Wilhelmshaven"),
    ],
)
def test_the_memphis_belle_flies_her_own_list(mission, day, target):
    flight = fly(mission=mission, target="", options=["memphis_belle"]).flight
    assert (flight.date, flight.target.name) == (day, target)


def test_her_groups_real_losses_add_up():
    calendar = load_theatre("eighth").under(["memphis_belle"]).calendar
    bremen = calendar[21][0].row
    assert (bremen.lost, bremen.flew, bremen.claims) == (6, 32, 24)
    assert sum(rows[0].row.lost for rows in calendar.values()) == 2 + 1 + 2 + 2 + 1 + 1 + 6 + 1 + 4


def test_by_night_only_me110s_come_and_the_run_and_a_damaged_landing_are_worse():
    flown = fly("G-4 2", out={3: wave(34), 5: f"B-2 3, B-3 12, {flak(RADIO)}"}, options=["night_raids"])
    assert (flown.rollers("M-3", "fighter"), flown.rolls("G-5"), flown.rolls("M-4")) == (["Me110"], [], [])
    assert (flown.modifiers("O-6"), flown.modifiers("G-9")) == ([-2], [-1])
    assert fly(options=["night_raids"]).modifiers("G-9") == [0]


def test_unescorted_has_cover_only_after_keen_escorts_and_without_their_bonus():
    assert not fly(out={3: wave(11)}, mission=1, options=["unescorted"]).rolls("M-4")
    flown = fly(out={3: f"{wave(66)}, B-7 5"}, home={3: wave(11)}, options=["unescorted", "random_events"])
    assert (flown.places("G-5").split(", ")[:2], flown.modifiers("M-4")) == (["3 out", "4 out"], [0])


@pytest.mark.parametrize(("roll", "rolled"), [(15, False), (16, True)])
def test_the_red_tails_give_good_cover_with_no_roll(roll, rolled):
    flown = fly(f"G-5.red_tails {roll}", out={2: "B-1 6, B-3 11"}, theatre="foggia", options=["red_tails"])
    cover = [e.roll.case for _, _, e in flown.entries if e.roll and e.roll.chart == "M-4"]
    assert (bool(flown.rolls("G-5")), cover) == (rolled, ["poor" if rolled else "good"])


@pytest.mark.parametrize(
    ("mission", "reach", "modifier"), [(6, 4, 0), (7, 5, 1), (27, 5, 1), (28, 7, 0), (36, 9, 2), (41, 11, 2)]
)
def test_the_escorts_range_goes_by_the_date(mission, reach, modifier):
    flown = fly(
        "G-5.late 1", theatre="liberator", mission=mission, target="Dresden", options=["escort_range"]
    )
    assert (max(roll.zone for roll in flown.rolls("G-5")), set(flown.modifiers("G-5"))) == (reach, {modifier})
    assert flown.places("G-5.late") == (f"{reach + 1} out" if reach < 11 else "")


@pytest.mark.parametrize(
    ("mission", "roll", "fate"), [(29, 10, "fit"), (29, 11, "captured"), (33, 90, "fit")]
)
def test_france_may_be_in_allied_hands(mission, roll, fate):
    flown = fly(
        f"G-11.held {roll}",
        out={5: flak(ELECTRICS)},
        theatre="liberator",
        aircraft="B-17G",
        mission=mission,
        target="Paris",
        options=["liberation"],
    )
    assert ({man.fate for man in flown.flight.crew.values()}, len(flown.rolls("G-11.held"))) == ({fate}, 1)


@pytest.mark.parametrize(
    ("rolls", "name", "zone", "flak"),
    [("11", "Aachen", 6, 0), ("61 36", "Munich", 11, 1), ("45", "Prague", 12, 0)],
)
def test_more_targets(rolls, name, zone, flak):
    flown = fly(f"G-3.more 4, G-3b {rolls}", theatre="b17g", target="", options=["more_targets"])
    assert (flown.flight.target.name, flown.flight.target.zone, flown.modifiers("O-2")) == (
        name,
        zone,
        [flak],
    )


def test_a_crippled_bomber_may_make_for_sweden():
    flown = fly(
        home={8: hit(stop(1), wave="B-2 3")}, target="Kiel", options=["neutral_landing"], neutral=[True]
    )
    assert (flown.modifiers("G-9"), flown.flight.aircraft_fate) == ([-3], "lost")
    assert flown.fates() == everyone("captured")
    assert not fly(target="Kiel", options=["neutral_landing"]).asked("neutral")


@pytest.mark.parametrize(
    ("shell", "dice", "site", "rolled"),
    [
        (graze("tail"), "", "hand", "3 out"),
        (kill("tail"), "", "chest", "3 out"),
        (disable("tail"), "BL-4.recovery 1", "hand", "1 home"),
        (disable("tail"), "BL-4.recovery 2", "chest", "1 home"),
    ],
)
def test_a_35_on_the_wound_locator(shell, dice, site, rolled):
    flown = fly(f"BL-4.site 35, {dice}", out={3: hit(shell)}, options=["wound_sites"])
    assert (flown.told("wound_site", "site"), flown.places("BL-4.site")) == ([site], rolled)


def test_the_escorts_range_brings_no_cover_to_the_first_raid():
    flown = fly(mission=1, aircraft="B-17E", options=["first_raid", "escort_range"])
    assert not flown.rolls("G-5") and set(promised_along(flown.flight)) == {"none"}
