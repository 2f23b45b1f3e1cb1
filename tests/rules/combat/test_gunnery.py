"""Rule 4's M-1, passing shot and M-2, and rule 11's spray fire and pilot quality."""

import pytest

from bomber_campaign.referee.questions import IllegalAnswer
from bomber_campaign.rules.flight.briefing import Experience
from tests.rules.flying import (
    ACE,
    ALL_OXYGEN,
    BALL_JAMMED,
    INTERCOM,
    TAIL_HEAT,
    disable,
    fly,
    graze,
    hit,
    kill,
    wave,
)

TAIL_ONLY = [{"tail": "6 high"}]
PASSING = [{"tail": "12 high"}, {}]
SPRAY = ("spray_fire",)
QUALITY = ("pilot_quality",)


def swap(one, other):
    return [{"moves": {one: other, other: one}}]


def test_each_assigned_gun_spends_a_burst_and_holding_fire_spends_none():
    assert fly(out={3: wave(11)}).spent() == {"top": 1, "radio": 1, "tail": 1}
    assert fly(out={3: wave(11)}, guns=[{}]).spent() == {}


@pytest.mark.parametrize(
    ("laid", "cause"),
    [
        ({"port_cheek": "10:30 high", "starboard_cheek": "1:30 high"}, "only one gun"),
        ({"radio": "12 high"}, '"radio" cannot fire'),
        ({"nose": "1:30 high"}, "nose cannot fire at"),
        ({"nose": "12 high#2"}, "nose cannot fire at"),
        ({"top": "spray 12 high"}, "top cannot fire at"),
        (["top"], "not a table"),
    ],
)
def test_guns_cannot_be_laid_against_the_rules(laid, cause):
    with pytest.raises(IllegalAnswer, match=cause):
        fly(out={3: wave(63)}, guns=[laid])


def test_the_second_fighter_at_a_position_is_number_2():
    flown = fly("G-4 2", out={3: f"{wave(13)}, M-1 6, M-2 6"}, guns=[{"nose": "12 high#2"}])
    assert flown.told("kill", "fighter") == ["Me109"]


@pytest.mark.parametrize("damage", ["P-6 4", disable("tail"), kill("tail")])
def test_a_gun_knocked_out_or_unmanned_cannot_fire(damage):
    assert list(fly(out={2: hit(damage), 3: wave(11)}).needs("3 out")[0]) == ["top", "radio"]


def test_an_empty_gun_cannot_fire_and_guns_is_asked_only_when_one_can():
    flown = fly(out={2: wave(31), 3: wave(31)}, ammunition={"ball": 1})
    assert (flown.asked("guns"), flown.flight.ammunition["ball"]) == ("2 out", 0)


def test_a_jammed_ball_turret_cannot_fire():
    assert not fly(out={2: hit(BALL_JAMMED), 3: wave(31)}).needs("3 out")


@pytest.mark.parametrize(("roll", "hits"), [(3, False), (4, True)])
def test_a_gun_hits_on_its_number_or_more(roll, hits):
    assert bool(fly("M-2 1", out={3: f"{wave(11)}, M-1 {roll}"}, guns=TAIL_ONLY).rolls("M-2")) == hits


@pytest.mark.parametrize(
    ("damage", "needs"),
    [
        ([graze("tail")], {"top": 4, "radio": 6, "tail": 4}),
        ([graze("tail")] * 2, {"top": 4, "radio": 6, "tail": 6}),
        ([TAIL_HEAT], {"top": 4, "radio": 6, "tail": 6}),
        ([INTERCOM], {"top": 6, "radio": 6, "tail": 5}),
        ([INTERCOM, TAIL_HEAT], {"top": 6, "radio": 6, "tail": 6}),
    ],
)
def test_who_needs_a_6(damage, needs):
    flown = fly("BL-5 1", out={2: hit(*damage), 4: wave(11)})
    assert (flown.needs("4 out"), flown.modifiers("M-1", "4 out")) == ([needs], [0, 0, 0])


def test_a_man_at_another_station_needs_a_6_but_top_and_ball_may_swap():
    assert fly(out={3: wave(11)}, lull=swap("engineer", "tail")).needs("3 out")[0] == {
        "top": 6,
        "radio": 6,
        "tail": 6,
    }
    assert fly(out={3: wave(11)}, lull=swap("engineer", "ball")).needs("3 out")[0]["top"] == 4


@pytest.mark.parametrize(
    ("damage", "bonus"), [([], 1), ([INTERCOM], 1), ([ALL_OXYGEN], 1), ([graze("tail")], 0), ([TAIL_HEAT], 0)]
)
def test_an_ace_adds_1_unless_wounded_or_frostbitten(damage, bonus):
    flown = fly("BL-5 1", out={2: hit("P-6 6", *damage), 4: wave(11)}, crew={"tail": ACE}, evade=[True])
    by_gun = zip(flown.rollers("M-1", "gun"), flown.rolls("M-1"), strict=True)
    assert next(roll.modifier for gun, roll in by_gun if gun == "tail" and roll.zone == 4) == bonus


@pytest.mark.parametrize(
    ("other", "gun", "bonus"), [("starboard_waist", "starboard_waist", 1), ("engineer", "top", 0)]
)
def test_an_ace_keeps_his_bonus_only_at_his_own_station_or_its_twin(other, gun, bonus):
    flown = fly(
        out={3: wave(13)}, crew={"port_waist": ACE}, lull=swap("port_waist", other), guns=[{gun: "3 high"}]
    )
    assert flown.modifiers("M-1") == [bonus]


def test_an_ace_who_needs_a_6_hits_on_a_5():
    assert fly(out={3: f"{wave(41)}, M-1 5, M-2 6"}, crew={"bombardier": ACE}).kills() == {"bombardier": 1}


def test_a_man_is_an_ace_from_the_moment_of_his_fifth_kill():
    dice = {3: f"{wave(12)}, M-1 6, M-2 6, M-3 6, B-4 7, B-5 2"}
    flown = fly(
        out=dice, crew={"engineer": Experience(kills=4)}, guns=[{"top": "9 level"}, {"top": "12 high"}]
    )
    assert flown.modifiers("M-1") == [0, 1]


@pytest.mark.parametrize(
    ("roll", "laid", "modifier"),
    [
        (41, {"nose": "12 high"}, 0),
        (41, {"top": "12 high"}, 1),
        (13, {"nose": "12 high"}, -1),
        (13, {"top": "12 high"}, 0),
    ],
)
def test_twin_guns_add_1_to_m2_and_an_fw190_takes_1_off(roll, laid, modifier):
    assert fly(out={3: f"{wave(roll)}, M-1 6, M-2 1"}, guns=[laid]).modifiers("M-2") == [modifier]


@pytest.mark.parametrize(
    ("damage", "killer"),
    [
        ("1 1 1", None),
        ("1 3", None),
        ("2 3", "radio"),
        ("1 1 2", "tail"),
        ("2 1 1", "tail"),
        ("4", "engineer"),
    ],
)
def test_damage_adds_up_and_the_kill_goes_to_the_hit_that_destroys(damage, killer):
    flown = fly(out={3: f"{wave(11)}, M-1{' 6' * len(damage.split())}, M-2 {damage}"})
    assert flown.kills() == ({killer: 1} if killer else {})
    assert bool(flown.rolls("M-3")) == (killer is None)


def test_a_hit_on_a_fighter_already_destroyed_is_not_rolled():
    assert fly(out={3: f"{wave(11)}, M-1 6 6 6, M-2 6"}).order("3 out").endswith("M-1 M-1 M-1 M-2")


def test_a_fighter_keeps_his_damage_and_breaks_off_at_the_second_light_hit():
    flown = fly(
        out={3: f"{wave(41)}, M-1 6 6, M-2 1 1, M-3 6 6, B-4 7 7, B-5 2 2"}, guns=[{"nose": "12 high"}] * 2
    )
    assert flown.modifiers("M-3") == [-1, -2]


def test_a_passing_shot_needs_a_6_and_its_target_need_not_have_hit():
    assert fly(out={3: f"{wave(41)}, M-1 5"}, guns=PASSING).order("3 out").endswith("M-3 M-1")
    flown = fly(out={3: f"{wave(41)}, M-1 5, M-2 4"}, guns=PASSING, crew={"tail": ACE})
    assert (flown.kills(), flown.spent()) == ({"tail": 1}, {"tail": 1})


@pytest.mark.parametrize("damage", ["10, P-6 4", f"10, {disable('tail')}", f"5, {INTERCOM}"])
def test_a_passing_shot_is_lost_with_the_guns_the_gunner_or_the_intercom(damage):
    flown = fly(out={3: f"{wave(41)}, M-3 6, B-4 7, B-5 {damage}"}, guns=PASSING)
    assert (flown.rolls("M-1"), flown.spent()) == ([], {})


def test_no_burst_is_spent_on_a_passing_shot_at_a_fighter_destroyed():
    assert fly(out={3: f"{wave(41)}, M-1 6, M-2 6"}).spent() == {"nose": 1, "top": 1}


def test_a_passing_shot_is_only_at_the_front_and_needs_the_intercom():
    (guns,) = fly(out={3: wave(64)}).questions("guns")
    assert [shot.answer for shot in guns.shots["tail"]] == ["12 level", "1:30 level"]
    assert "tail" not in fly(out={2: hit(INTERCOM), 3: wave(64)}).needs("3 out")[0]


def test_spray_fire_is_an_option_for_the_beam_the_rear_and_the_climb():
    def sprays(roll, **more):
        (guns,) = fly(out={3: wave(roll)}, **more).questions("guns")
        return {shot.answer for shots in guns.shots.values() for shot in shots if shot.kind == "spray"}

    assert sprays(25) == sprays(21, options=SPRAY) == set()
    assert sprays(25, options=SPRAY) == {"spray 3 high", "spray 6 high", "spray 9 high"}
    assert sprays(31, options=SPRAY, ammunition={"ball": 3}) == {"spray vertical climb"}
    assert sprays(31, options=SPRAY, ammunition={"ball": 2}) == set()


@pytest.mark.parametrize(
    ("rolls", "attacks", "kills"), [("2 4", 0, 0), ("3 5", 2, 0), ("6 3", 1, 1), ("1 2", 1, 0)]
)
def test_a_spray_costs_three_bursts_and_rolls_for_each_fighter_there(rolls, attacks, kills):
    dice = {3: f"{wave(11)}, M-5 {rolls}"}
    flown = fly("G-4 12, M-2 6", out=dice, options=SPRAY, crew={"tail": ACE}, guns=[{"tail": "spray 6 high"}])
    assert (flown.spent(), flown.modifiers("M-5"), flown.rolls("M-1")) == ({"tail": 3}, [0, 0], [])
    assert (len(flown.rolls("M-3")), flown.flight.crew["tail"].kills) == (attacks, kills)


def jammed(repairs="3", later="", **more):
    dice = {2: f"{wave(11)}, M-5 1", 4: wave(11), 5: later}
    return fly(f"M-5.repair {repairs}", out=dice, options=SPRAY, guns=[{"tail": "spray 6 high"}], **more)


@pytest.mark.parametrize(
    ("repairs", "tries", "fires"),
    [
        ("2", "3 out", True),
        ("5 1", "3 out, 4 out", True),
        ("6", "3 out", False),
        ("3 4 1", "3 out, 4 out, 5 out", False),
    ],
)
def test_a_jammed_gun_may_be_repaired_on_entering_each_zone(repairs, tries, fires):
    flown = jammed(repairs)
    assert (flown.places("M-5.repair"), "tail" in flown.needs("4 out")[0]) == (tries, fires)
    assert flown.order("3 out") == "M-5.repair G-5 B-1"


def test_a_repair_needs_the_players_word_and_a_fit_gunner():
    assert not jammed(repair=[False]).rolls("M-5.repair")
    assert jammed().asked("repair") == "3 out, 4 out, 5 out, 4 home, 3 home, 2 home"
    assert jammed(later=hit(disable("tail"), wave="B-2 1")).asked("repair") == "3 out, 4 out, 5 out"


@pytest.mark.parametrize(("roll", "skill"), [(3, -1), (4, 0), (10, 0), (11, 1)])
def test_pilot_quality_is_rolled_once_after_the_guns_are_laid(roll, skill):
    dice = {3: f"{wave(11)}, M-6 {roll}, M-5 {3 + skill}, M-3 6, B-4 7, B-5 2 2"}
    flown = fly(out=dice, options=SPRAY + QUALITY, guns=[{"tail": "spray 6 high"}, {"top": "12 high"}])
    assert flown.order("3 out").endswith("M-4 M-6 M-5 M-3 B-4 B-5 B-5 B-6 M-1 M-3")
    assert flown.modifiers("M-3") == [skill, skill]
    assert flown.modifiers("M-1") == flown.modifiers("M-5") == [-skill]


def test_a_natural_6_hits_an_ace_pilot():
    assert fly(out={3: f"{wave(41)}, M-6 12, M-1 6, M-2 6"}, options=QUALITY).kills() == {"bombardier": 1}
