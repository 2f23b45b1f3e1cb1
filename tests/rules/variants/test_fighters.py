"""JG 26, bomber destroyers, Ju 88s, jets and formation integrity."""

import pytest

from bomber_campaign.rules.flight.briefing import Experience
from tests.rules.flying import ACE, fly, wave


def met(flown):
    """Each fighter that fired, in order."""
    return list(zip(flown.rollers("M-3", "fighter"), flown.rollers("M-3", "position"), strict=True))


def shells(flown):
    return len(flown.rolls("B-5"))


def test_jg26_is_rolled_for_only_on_its_waves_and_its_ground():
    assert not fly(out={3: wave(11)}, options=["jg26"]).rolls("J-1")
    assert not fly(out={3: wave(12)}, target="Brest", options=["jg26"]).rolls("J-1")
    assert not fly(out={3: f"{wave(12)}, J-1 4"}, options=["jg26"]).rolls("J-2")


def test_cover_is_poor_against_jg26():
    flown = fly("G-5 6", out={3: f"{wave(12)}, J-1 3, J-2 7 7"}, options=["jg26"])
    assert [e.roll.case for _, _, e in flown.entries if e.roll and e.roll.chart == "M-4"] == ["poor"]


def test_a_third_expert_is_an_ace_and_only_experts_come_again_after_a_miss():
    flown = fly(out={3: f"{wave(14)}, J-1 1, J-2 2 3 4 6"}, options=["jg26", "pilot_quality"], guns=[{}])
    assert flown.modifiers("M-3") == [1, 1, 1, 0, 1, 1, 1, 1] and not flown.rolls("M-6")


@pytest.mark.parametrize(("pilot", "count"), [(2, 2), (5, 1)])
def test_an_expert_adds_a_shell(pilot, count):
    rolls = f"{wave(12)}, J-1 1, J-2 {pilot} 7, M-3 6, B-4 7"
    assert (
        shells(fly("B-5 2, P-1 7, P-2 7, P-3 7, BL-1 6", out={3: rolls}, options=["jg26"], guns=[{}]))
        == count
    )


def smasher(kind, more="", dice="", **answers):
    """Wave 22 is two Me110s. Hamm's zone 7 has no cover."""
    rolls = f"B-2 3, B-3 22, S-1 3, S-2 {kind}, S-3 5, S-3.height 1, {more}"
    return fly(
        f"B-5 2, {dice}", out={7: rolls}, target="Hamm", options=["smashers"], **{"guns": [{}]} | answers
    )


@pytest.mark.parametrize(
    ("kind", "name", "count", "again"),
    [
        (1, "Me109F", 4, 0),
        (3, "Me109G", 5, 5),
        (4, "Me110G", 5, 5),
        (5, "Me410", 4, None),
        (6, "Ju88C", 4, 4),
    ],
)
def test_each_smasher(kind, name, count, again):
    """A 5 on B-4 is three shells from behind."""
    flown = smasher(kind, "M-3 6, B-4 5", f"S-4 {again}" if again else "")
    assert (met(flown)[0], shells(flown)) == ((name, "6 high"), count)
    assert len(met(flown)) == (2 if again is None else 3)
    if again:
        assert len(met(smasher(kind, "M-3 6, B-4 5", f"S-4 {again + 1}"))) == 2


def test_smashers_keep_away_from_france_and_from_good_cover():
    assert not fly(out={3: wave(22)}, options=["smashers"]).rolls("S-1")
    assert not fly("G-5 6", out={4: "B-2 3, B-3 22"}, target="Antwerp", options=["smashers"]).rolls("S-1")


def test_an_me410s_last_shell_may_burst_inside():
    flown = smasher(5, "M-3 6, B-4 12, B-5 2 2 2 2 2 2 2 7, S-5 2")
    assert (flown.flight.crew["tail"].fate, len(flown.rolls("G-7"))) == ("killed", 9)


@pytest.mark.parametrize(
    ("roll", "positions"),
    [
        (11, "6 high"),
        (41, "6 high"),
        (22, "6 low,9 low"),
        (32, "3 level,9 high"),
        (51, "9 high"),
        (62, "3 level,3 low"),
    ],
)
def test_ju88s_come_where_there_is_no_cover_with_no_extra_me109(roll, positions):
    flown = fly("G-4 2", out={7: f"B-2 3, B-3 {roll}"}, target="Hamm", options=["ju88s"])
    assert met(flown) == [("Ju88", each) for each in positions.split(",")]
    assert "Ju88" not in dict(met(fly(out={3: wave(roll)}, options=["ju88s"])))


@pytest.mark.parametrize(
    ("gun", "crew", "kills"), [("radio", {}, 0), ("radio", {"radio": ACE}, 1), ("tail", {}, 1)]
)
def test_a_single_gun_hurts_a_ju88_less_unless_an_ace_fires_it(gun, crew, kills):
    rolls = "B-2 3, B-3 11, M-1 6, M-2 6"
    flown = fly(out={7: rolls}, target="Hamm", crew=crew, options=["ju88s"], guns=[{gun: "6 high"}])
    assert (sum(flown.kills().values()), flown.modifiers("M-1")) == (kills, [1 + len(crew)])


def jet(roll, more="", options=("jets",), **answers):
    """Wave 15 is four FW190s, and 25 begins with an Me109."""
    return fly(
        out={8: f"B-1 4, B-3 {roll}, T-1 6, {more}"}, dice="T-1 5", theatre="b17g", options=options, **answers
    )


def test_a_jet_is_followed_only_by_turrets_and_only_on_a_6():
    flown = jet(15, "T-2 5", guns=[{"top": "12 high"}])
    (question,) = flown.questions("guns")
    on_the_jet = {gun for gun, shots in question.shots.items() if any(1 in each.fighters for each in shots)}
    assert (on_the_jet, flown.spent(), flown.rolls("M-1")) == ({"nose", "top"}, {}, [])


def test_an_me262_is_minus_1_to_hit_plus_1_to_damage_and_doubles_its_shells():
    flown = jet(15, "T-2 6, M-1 6, M-2 1, M-3 6, B-4 7, B-5 2 2", guns=[{"top": "12 high"}, {}])
    assert (met(flown)[0][0], flown.modifiers("M-1"), flown.modifiers("M-2")) == ("Me262", [-1], [1])
    assert shells(flown) == 2


def test_there_are_no_jets_outside_germany():
    assert not fly(out={3: "B-2 3, B-3 15"}, theatre="b17g", target="Amiens", options=["jets"]).rolls("T-1")


@pytest.mark.parametrize(("roll", "rockets"), [(4, 0), (5, 2)])
def test_rockets_are_two_rolls_of_light_flak(roll, rockets):
    flown = jet(15, f"T-3 {roll}", ("jets", "jet_rockets"), guns=[{}])
    assert len(flown.rolls("O-3", "8 out")) == rockets


@pytest.mark.parametrize(("roll", "fighters"), [(19, 1), (20, 2), (80, 2), (81, 3)])
def test_a_lead_bomber_meets_fewer_fighters_the_tighter_the_formation(roll, fighters):
    flown = fly(
        f"G-4 2, G-4.integrity {roll}",
        out={3: wave(12)},
        crew={"pilot": Experience(4)},
        options=["formation_integrity"],
    )
    assert (len(met(flown)), flown.places("O-1")) == (fighters, "1 out, 1 out")


@pytest.mark.parametrize(
    ("dice", "missions", "modifier"),
    [
        ("O-1 11 12", 3, 10),
        ("O-1 11 7, G-4.weather 5", 3, 0),
        ("O-1 7 11, G-4.weather 6", 3, 10),
        ("O-1 12 7, G-4.weather 4", 3, 10),
        ("", 6, -10),
        ("", 2, 0),
        ("", 1, 10),
    ],
)
def test_weather_and_experience_tell_on_the_formation(dice, missions, modifier):
    flown = fly(
        f"G-4.integrity 50, {dice}", crew={"pilot": Experience(missions)}, options=["formation_integrity"]
    )
    assert flown.modifiers("G-4.integrity") == [modifier]
