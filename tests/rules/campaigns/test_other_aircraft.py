"""The B-17C, B-17E and YB-40, and the radome. The figures are those of the published variants."""

import pytest

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.rules.moments.marks import marked
from tests.rules.flying import ACE, DOORS, GEAR, burst, everyone, fly, hit, kill, stop, wave

TYPES = ("B-17C", "B-17E", "B-17F", "B-17G", "YB-40", "B-24D", "B-24E", "B-24J", "B-24L")
EIGHTH = load_theatre("eighth")
TOP = "12 high level 6; 1:30,10:30 high 6; 3,9 high level 5/4; 6 high 4/3; dive 6"
BALL = "12,1:30,10:30 low 6; 3,9 level low 5/4; climb 3; 6 low "


def printed(arcs):
    """M-1 as the variants print it: "3,9 high level 5/4; dive 6". No height means any."""
    needs = {}
    for hours, *heights, figure in map(str.split, arcs.split(";")):
        places = [f"{h} {v}" for h in hours.split(",") for v in heights or ("high", "level", "low")]
        for place in [f"vertical {hours}"] if hours in ("dive", "climb") else places:
            needs[place] = {"Me109": int(figure[0]), "FW190": int(figure[0]), "Me110": int(figure[-1])}
    return needs


@pytest.mark.parametrize(
    ("aircraft", "gun", "bursts", "twin", "arcs"),
    [
        ("B-17C", "nose", 15, False, "12 6"),
        ("B-17C", "radio", 15, False, "6 high 6; dive 6"),
        ("B-17C", "ball", 18, True, "6 level low 4/3; climb 3"),
        ("B-17C", "port_waist", 15, False, "10:30 high 6; 9 6"),
        ("B-17C", "starboard_waist", 15, False, "1:30 high 6; 3 6"),
        ("YB-40", "nose", 30, True, "12 5; 1:30,10:30 level low 5"),
        ("YB-40", "port_cheek", 10, False, "10:30 6"),
        ("YB-40", "top", 32, True, TOP),
        ("YB-40", "mid_upper", 16, True, "12,1:30,10:30 high 6; 3,9 high level 5/4; 6 high 4/3; dive 6"),
        ("YB-40", "ball", 24, True, BALL + "4/3"),
        ("YB-40", "starboard_waist", 20, True, "1:30 high 5; 3 5"),
        ("YB-40", "tail", 25, True, "6 4/3"),
        ("B-24D", "nose", 15, False, "12 6"),
        ("B-24D", "top", 16, True, TOP),
        ("B-24D", "port_waist", 20, False, "10:30 low 6; 9 6"),
        ("B-24D", "ball", 20, False, "6 level low 5"),
        ("B-24E", "starboard_cheek", 10, False, "1:30 6"),
        ("B-24J", "nose", 15, True, "12,1:30,10:30 6"),
        ("B-24J", "ball", 20, True, BALL + "3/2"),
        ("B-24J", "tail", 23, True, "6 high 4/3; 6 level low 3/2"),
        ("B-24L", "ball", 20, True, "12,1:30,10:30 low 6; 3,9 low 6/5; 6 low 4/3; climb 4"),
        ("B-24L", "tail", 23, True, "3,9 low 6; 6 high 5/4; 6 level low 4/3"),
    ],
)
def test_guns(aircraft, gun, bursts, twin, arcs):
    kind = EIGHTH.kind(aircraft)
    fitted = kind.guns[gun]
    assert (fitted.bursts, fitted.ammunition == "twin", fitted.damage_modifier) == (bursts, twin, twin)
    needs = {at: {f: each[f] for f in ("Me109", "FW190", "Me110")} for at, each in kind.gunnery[gun].items()}
    assert needs == printed(arcs)


def test_crews_and_numbers_of_guns():
    kinds = [EIGHTH.kind(name) for name in TYPES]
    assert [len(kind.crew) for kind in kinds] == [8, 10, 10, 10, 12, 9, 9, 10, 10]
    assert [len(kind.guns) for kind in kinds] == [5, 7, 9, 9, 9, 6, 8, 6, 6]
    assert {(k.engines, k.engine_charges, len(k.tanks), k.extinguishers) for k in kinds} == {(4, 2, 2, 5)}


def test_any_day_campaign_offers_them_all_and_the_night_none():
    assert set(EIGHTH.types) == set(load_theatre("foggia").types) == set(TYPES)
    with pytest.raises(BadTables, match="B-24D"):
        load_theatre("lancaster", aircraft="B-24D")


def harm(flight):
    """All that shells have done, as words."""
    return {
        *flight.hits,
        *(f"wound {role}" for role, man in flight.crew.items() if man.wounds),
        *(f"heat {station}" for station in flight.cold),
        *(f"oxygen {station}" for station in flight.oxygen_hits),
    }


FOUR = ("pilot", "copilot", "engineer", "radio")


@pytest.mark.parametrize(
    ("aircraft", "rolls", "expected"),
    [
        ("B-17C", "P-1 4", "wound bombardier"),
        ("B-17C", "P-1 5", ""),
        ("B-17C", "P-1 3, P-1.gun 3", ""),
        ("B-17C", "P-1 10, P-1.equipment 3", ""),
        ("B-17C", "P-1 10, P-1.equipment 4", "bomb_controls"),
        ("B-17C", "P-1 11, P-1.heat 5", "heat bombardier"),
        ("B-17C", "P-1 12, P-1.oxygen 5", "oxygen bombardier"),
        ("B-17C", "P-2 8, P-2.turret 2", ""),
        ("B-17C", "P-2 8, P-2.turret 6", "wound engineer"),
        ("B-17C", "P-5 9, P-5.ball 6", "ball"),
        ("B-17C", "P-6 4", ""),
        ("B-17C", "P-6 11", ""),
        ("B-17C", "P-6 7", "rudder"),
        ("B-17E", "P-1 3, P-1.gun 2", "nose"),
        ("B-17E", "P-1 3, P-1.gun 3", ""),
        ("YB-40", "P-1 2", ""),
        ("YB-40", "P-1 4", "wound nose_gunner, wound navigator"),
        ("YB-40", "P-1 6", "wound nose_gunner"),
        ("YB-40", "P-1 10, P-1.equipment 4", ""),
        ("YB-40", "P-1 11, P-1.heat 5", "heat nose_gunner, heat navigator"),
        ("YB-40", "P-1 12, P-1.oxygen 1", "oxygen nose_gunner"),
        ("YB-40", "P-5 5, P-5.mid_upper 2", "wound mid_upper"),
        ("YB-40", "P-5 5, P-5.mid_upper 4", "mid_upper"),
        ("YB-40", "P-5 5, P-5.mid_upper 5", "heat mid_upper"),
        ("YB-40", "P-5 5, P-5.mid_upper 6", "oxygen mid_upper"),
        ("YB-40", "P-3 3", ""),
        ("B-24D", "P-1 2, P-1.sight 3", "bombsight"),
        ("B-24D", "P-1 2, P-1.sight 4", "nose_wheel"),
        ("B-24D", "P-1 3", "nose"),
        ("B-24E", "P-1 3, P-1.gun 5", "starboard_cheek"),
        ("B-24J", "P-1 3", "nose"),
        ("B-24D", "P-1 4", "wound bombardier"),
        ("B-24E", "P-1 6", ""),
        ("B-24L", "P-1 6", "wound nose_gunner"),
        ("B-24D", "P-1 11, P-1.heat 5", "heat bombardier, heat navigator"),
        ("B-24J", "P-1 11, P-1.heat 5", "heat nose_gunner"),
        ("B-24D", "P-1 12, P-1.oxygen 5", ""),
        ("B-24J", "P-1 12, P-1.oxygen 5", "oxygen nose_gunner"),
        ("B-24D", "P-2 2", ", ".join(f"heat {each}" for each in FOUR)),
        ("B-24D", "P-2 3", "intercom"),
        ("B-24D", "P-2 5", "radio_set"),
        ("B-24D", "P-2 6, P-2.crew 3", "wound copilot"),
        ("B-24D", "P-2 6, P-2.crew 4", "wound radio"),
        ("B-24D", "P-2 10, P-2.oxygen 4", "oxygen radio"),
        ("B-24D", "P-2 10, P-2.oxygen 5", ", ".join(f"oxygen {each}" for each in FOUR)),
        ("B-24D", "P-5 6", ""),
        ("B-24D", "P-5 10", "wound starboard_waist"),
        ("B-24D", "P-5 9, P-5.ball 6", ""),
        ("B-24J", "P-5 9, P-5.ball 6", "ball_mechanism"),
        ("B-24L", "P-5 9, P-5.ball 6", "ball"),
        ("B-24D", "P-6 3, P-6.gear 3", ""),
        ("B-24D", "P-6 7, P-6.rudder 4", "starboard_rudder"),
    ],
)
def test_damage(aircraft, rolls, expected):
    flown = fly("BL-4 1", out={2: hit(rolls)}, aircraft=aircraft)
    assert harm(flown.flight) == set(filter(None, expected.split(", ")))


def met(flown, at):
    return [
        (fighter.facts["fighter"], fighter.facts["position"])
        for zone, leg, fighter in flown.entries
        if fighter.kind == "fighter_misses" and f"{zone} {leg}" == at
    ]


# B-3's 32 is two FW190s.
def test_a_b17c_meets_no_fw190s_but_the_extra_me109_still_comes():
    assert {kind for kind, _ in met(fly(out={2: wave(32)}), "2 out")} == {"FW190"}
    assert met(fly(out={2: wave(32)}, aircraft="B-17C"), "2 out") == []
    assert met(fly("G-4 2", out={2: wave(32)}, aircraft="B-17C"), "2 out") == [("Me109", "12 high")]


@pytest.mark.parametrize(
    ("target", "zone", "come"), [("Kiel", 6, False), ("Kiel", 7, True), ("La Rochelle", 7, False)]
)
def test_with_their_option_fw190s_come_in_zones_7_and_8(target, zone, come):
    waves = "B-1 6, B-3 32"
    flown = fly(out={zone: waves}, target=target, aircraft="B-17C", options=["early_fw190s"])
    assert bool(met(flown, f"{zone} out")) == come


def test_a_b17c_of_the_eighth_has_no_cover_and_is_never_lost():
    assert not fly(aircraft="B-17C").rolls("G-5")
    assert not fly(out={2: wave(11)}, mission=1, aircraft="B-17C").rolls("M-4")
    alone = fly(out={2: hit(stop(1), "P-1 10, P-1.equipment 1")}, aircraft="B-17C", jettison=[False])
    assert not alone.flight.aborted and "no_navigation" not in alone.flight.faults


TANK = "port BL-1 10, BL-1.which_tank 1, BL-1.tank "


def test_a_b17cs_tank_fire_gets_three_tries_and_three_extinguishers():
    out = fly(out={2: hit(TANK + "3, BL-1.tank_fire 3 6 2")}, aircraft="B-17C").flight
    assert (out.extinguishers, out.result) == (2, "victory")
    burns = fly(out={2: hit(TANK + "1, BL-1.tank_fire 3 3 3, BL-1.fuel_fire 1")}, aircraft="B-17C").flight
    assert (burns.ending, burns.loss_cause) == ("bailed_out", "fuel_fire")
    assert fly(out={2: hit(TANK + "5, BL-1.fuel_leak 6")}, aircraft="B-17C").told("fuel_leak", "count") == [6]


def test_no_bonus_helps_a_b17es_nose_gun_and_it_does_less_damage():
    flown = fly(
        "G-4 2, M-1 6, M-2 1",
        out={2: wave(11)},
        aircraft="B-17E",
        crew={"bombardier": ACE},
        guns=[{"nose": "12 high"}],
    )
    assert (flown.modifiers("M-1"), flown.modifiers("M-2")) == ([0], [-1])


def test_a_b17e_of_the_eighth_begins_at_rouen_with_no_cover():
    first = fly(out={2: wave(11)}, mission=1, target="", aircraft="B-17E")
    assert (first.flight.target.name, first.rolls("M-4"), first.rolls("G-5")) == ("Rouen", [], [])
    assert fly("G-1 1", out={2: "B-2 3, B-3 11"}, mission=2, target="", aircraft="B-17E").rolls("M-4")


def test_a_yb40_wins_by_being_in_formation_after_the_flak():
    flown = fly(aircraft="YB-40")
    assert (flown.flight.result, flown.flight.bomb_percent) == ("victory", None)
    assert flown.rolls("O-2") and not flown.rolls("O-6") and not flown.rolls("O-7")
    assert fly(out={2: hit("P-1 7", stop(1))}, aircraft="YB-40").flight.result == "victory"
    straggler = fly(out={2: hit(stop(1).replace("feather 1", "feather 6"))}, aircraft="YB-40")
    assert straggler.flight.result == "draw"


def test_a_yb40s_doors_are_no_cause_to_abort():
    assert not fly(out={2: hit(DOORS)}, aircraft="YB-40", abort=[True]).flight.counts


def test_a_yb40s_bay_must_hold_fuel_from_zone_7_and_a_burst_in_it_kills_everyone():
    far = fly(out={7: burst("P-3")}, target="Hamm", aircraft="YB-40")
    assert (far.asked("take_boxes"), far.fates()) == ("", everyone("killed", far.flight.crew))
    near = fly("P-3.doors 6", out={5: burst("P-3")}, target="Paris", aircraft="YB-40", take_boxes=[False])
    assert (near.asked("take_boxes"), near.fates()) == ("1 out", {})


def test_a_yb40s_boxes_refill_empty_guns_in_a_lull():
    flight = fly(aircraft="YB-40", ammunition={"port_cheek": 0, "top": 0}, take_boxes=[True]).flight
    assert (
        flight.ammunition["port_cheek"],
        flight.ammunition["top"],
        marked(flight, "bay_boxes").number,
    ) == (
        10,
        32,
        140 - 10 - 64,
    )


def test_a_yb40s_load_may_explode_in_a_crash_unless_it_has_gone_overboard():
    crash = {"out": {2: hit(GEAR)}, "aircraft": "YB-40"}
    assert fly("G-9 3, G-9.bombs 6", take_boxes=[True], **crash).flight.ending == "destroyed"
    assert fly("G-9 3", take_boxes=[False], **crash).flight.ending == "landed"
    limping = fly(home={2: hit(stop(1), stop(2), stop(3))}, aircraft="YB-40", take_boxes=[True])
    assert not marked(limping.flight, "bay_boxes")


def test_a_yb40s_load_is_lost_in_a_steep_dive():
    dive = {2: "B-1 5, B-3 66, B-7 12, B-7.accident 11, B-7.wing 1 1"}
    flown = fly(out=dive, aircraft="YB-40", options=["random_events"], take_boxes=[True])
    assert not marked(flown.flight, "bay_boxes")


RADOME = {"options": ["radome"]}


@pytest.mark.parametrize("aircraft", ["B-17G", "B-24J"])
def test_a_radome_takes_the_ball_turrets_place_leads_and_needs_no_roll(aircraft):
    flown = fly(aircraft=aircraft, **RADOME)
    flight = flown.flight
    assert len(flight.crew) == 9 and "ball" not in flight.crew and "ball" not in flight.ammunition
    assert (flight.place, flight.on_target, flown.rolls("G-4"), flown.rolls("O-6")) == ("lead", True, [], [])


@pytest.mark.parametrize("damage", ["P-5 9", "P-3 2", "P-6 3, P-6.gear 4"])
def test_the_run_is_rolled_once_the_radome_or_what_it_needs_has_failed(damage):
    flown = fly("P-5.radome 1", out={2: hit(damage).replace("M-3 6", "M-3 6 1")}, **RADOME)
    assert flown.rolls("O-6")


def test_a_radome_is_no_use_without_the_bombardier():
    flown = fly(out={2: hit(kill("bombardier")).replace("M-3 6", "M-3 6 1")}, **RADOME)
    assert not flown.flight.on_target
