"""Every row of every chart but the damage charts, against figures written out from the rules."""

from zlib import crc32

import pytest

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.rules.flight.briefing import find_target

from .bulk_charts import GUNNERY, ROUTES, TARGETS, WAVES
from .printed import printed

BASE = {
    "G-4": "2 lead; 3-11 middle; 12 tail",
    "G-4.squadron": "1-2 high; 3-4 middle; 5-6 low",
    "G-5": "1-2 poor; 3-4 fair; 5-6 good",
    "O-1": "2, 12 bad; 3, 11 poor; 4-10 good",
    "B-1": "1-2 0; 3-5 1; 6 2",
    "B-2": "1-3 1; 4-5 2; 6 3",
    "B-6": """2 6 high; 3 6 level; 4 9 level; 5 12 level; 6 10:30 level; 7 12 high; 8 1:30 level; 9 12 level;
        10 3 level; 11 9 high; 12 3 high""",
    "M-2": "1-2 presses_on; 3-4 breaks_off; 5-6 destroyed",
    "M-4/poor": "0-4 0 0; 5-6 1 0",
    "M-4/fair": "0-2 0 0; 3-4 1 0; 5-6 2 1",
    "M-4/good": "0 0 0; 1-2 1 0; 3-4 2 1; 5-6 3 2",
    "M-5": "1 jam; 2, 4 leaves; 3, 5 miss; 6 hit",
    "M-5.repair": "1-2 cleared; 3-5 jammed; 6 broken",
    "M-6": "2-3 green; 4-10 average; 11-12 ace",
    "B-5.wing": "1-3 port_wing; 4-6 starboard_wing",
    "O-2": "1 none; 2-3 light; 4-5 medium; 6 heavy",
    "O-3/light": "2, 12 hit; 3-11 miss",
    "O-3/medium": "2, 3, 7, 12 hit; 4-6, 8-11 miss",
    "O-3/heavy": "2, 3, 5, 7, 9, 11, 12 hit; 4, 6, 8, 10 miss",
    "O-4": "2 burst; 3, 7, 11 1; 6, 8 2; 5, 9 3; 4, 10, 12 4",
    "O-5": """2 bomb_bay; 3, 6 port_wing; 4 radio_room; 5, 7 tail; 8, 11 starboard_wing; 9 waist; 10 nose;
        12 pilot_compartment""",
    "O-6": "1-2 off; 3-6 on",
    "O-7/on": "2 75; 3 60; 4, 6, 8, 10 30; 5, 9 20; 7 40; 11 50; 12 88",
    "O-7/off": "2, 12 10; 3, 11 5; 4-10 0",
    "O-7.direct": "; ".join(f"{roll} {roll}" for roll in range(2, 13)),
    "BL-1.which_engine": "1-3 1; 4-6 2",
    "BL-1.which_tank": "1-3 outboard; 4-6 inboard",
    "BL-1.feather": "1-5 feathered; 6 windmilling",
    "BL-1.runaway": "1-5 feathered; 6 bail_out",
    "BL-1.engine_fire": "1-4 out; 5-6 burning",
    "BL-1.oil_leak": "1-2 1; 3-4 2; 5-6 3",
    "BL-1.fuel_leak": "1-2 4; 3-4 5; 5-6 6",
    "BL-3": "1-4 out; 5-6 burning",
    "BL-4": "1-3 1; 4-5 3; 6 4",
    "BL-4.recovery": "1 fit; 2-5 invalided; 6 died_of_wounds",
    "BL-5": "1-3 frostbite; 4-6 none",
    "BL-5.recovery": "1-3 invalided; 4-6 fit",
    "G-6": "1 G-6.accident; 2-6 safe",
    "G-6.accident": "1-5 safe; 6 killed",
    "G-7": "1-5 killed; 6 safe",
    "G-7.evade": "1-5 captured; 6 evades",
    "G-8": "1-4 lost; 5-6 rescued",
    "G-9": "-4, -3 all_killed; -2 1; -1 0; 0 beyond_repair; 1-13 safe",
    "G-9.belly": "1-3 repairable; 4-6 beyond_repair",
    "G-9.bombs": "1-5 safe; 6 explode",
    "G-10": "-1, 0 crashed; 1-3 lost; 4-13 rescued",
    "G-11.terrain": "1-3 1; 4-6 2",
    "B-7": """2 engine_failure; 3 new_place; 4 loose_formation; 5 keen_escorts; 6, 8 tight_formation;
        7 rabbits_foot; 9 radio_trouble; 10 extreme_cold; 11 ace_for_a_day; 12 near_collision""",
    "B-7.engine": "2, 3, 7 1; 4, 10-12 2; 5-6 3; 8-9 4",
    "B-7.position": "1-3 lead; 4-6 tail",
    "B-7.cold": "1-5 none; 6 jam",
    "B-7.ace": "1-2 engineer; 3-4 ball; 5-6 tail",
    "B-7.accident": "2-8 nothing; 9-10 shallow_dive; 11 steep_dive; 12 collision",
    "B-7.wing": "1-5 holds; 6 fails",
}
FOGGIA = {
    "G-5/zones 2 to 5": "1-2 poor; 3-4 fair; 5-6 good",
    "G-5/zone 6": "1-2 poor; 3-5 fair; 6 good",
    "G-5/zones 7 and 8": "1-3 poor; 4-6 fair",
    "A.passage": "2-9 safe; 10-12 crash",
    "A.waves": "1-5 0; 6 1",
    "A.survival": "1-5 killed; 6 captured",
}
LANCASTER = {
    "O-1": "2, 12 bad; 3-4, 10-11 poor; 5-9 good",
    "L.searchlight": "1-4 clear; 5-6 coned",
    "L.spotting": "1-2 seen; 3-6 unseen",
    "L.wild_boar": "1-5 none; 6 comes",
    "B-5.tame": """2 nose; 3, 12 bomb_bay; 4, 10 -; 5 port_wing; 6 tail; 7 B-5.wing; 8 waist;
        9 starboard_wing; 11 pilot_compartment""",
}
CHARTS = {"eighth": BASE, "foggia": FOGGIA, "lancaster": LANCASTER}

FRONT, BEAM = ("12", "1:30", "10:30"), ("3", "9")
ATTACKS = {  # M-3's least roll, and B-4 from 2 to 12
    FRONT: (5, "32221112224"),
    BEAM: (4, "43332123335"),
    ("6",): (3, "65432223457"),
    ("vertical dive",): (5, "32211111224"),
    ("vertical climb",): (4, "44322122345"),
}
STRIKES = {  # B-5 from 2 to 12
    (FRONT, "high"): "- - - radio nose pilot either waist tail bay A",
    (FRONT, "level"): "port - - - port nose stbd pilot - - stbd",
    (FRONT, "low"): "- - - radio nose bay either waist tail pilot A",
    (BEAM, "high"): "B nose pilot bay port tail stbd radio waist - A",
    (BEAM, "level"): "bay near nose waist near - - tail radio pilot C",
    (BEAM, "low"): "B nose bay radio tail port stbd - waist pilot A",
    (("6",), "high"): "- - radio bay port tail stbd waist pilot A nose",
    (("6",), "level"): "- - tail tail port tail stbd tail tail waist -",
    (("6",), "low"): "nose - - bay port tail stbd waist radio A pilot",
    (("vertical",), "dive"): "- - bay radio port A stbd pilot tail waist nose",
    (("vertical",), "climb"): "- - bay tail port radio stbd A pilot waist nose",
}
SHORT_FOR = {
    "radio": "radio_room",
    "pilot": "pilot_compartment",
    "bay": "bomb_bay",
    "port": "port_wing",
    "stbd": "starboard_wing",
    "near": "near_wing",
    "either": "B-5.wing",
    "A": "nose pilot_compartment bomb_bay radio_room waist tail",
    "B": "port_wing port_wing starboard_wing starboard_wing",
    "C": "nose near_wing waist tail",
}


def says(row):
    (effect,) = row.effects
    return " ".join(map(str, [*effect.words, *effect.numbers])) or "-"


@pytest.mark.parametrize(
    ("theatre", "name"), [(theatre, name) for theatre in CHARTS for name in CHARTS[theatre]]
)
def test_each_row_of_a_simple_chart(theatre, name):
    chart_id, _, case = name.partition("/")
    chart, expected = load_theatre(theatre).charts[chart_id][case], printed(CHARTS[theatre][name])
    assert {roll: says(chart.row(roll)) for roll in {*expected, *chart.dice.naturals}} == expected


@pytest.mark.parametrize(("clocks", "height"), STRIKES)
def test_m3_b4_and_b5_from_each_position(clocks, height):
    theatre = load_theatre("eighth")
    needs, shells = ATTACKS.get(clocks) or ATTACKS[(f"vertical {height}",)]
    strikes = STRIKES[clocks, height].split()
    for clock in clocks:
        position = theatre.positions[f"{clock} {height}"]
        m3, b4 = (theatre.charts[chart][position.attack_case] for chart in ("M-3", "B-4"))
        b5 = [theatre.charts["B-5"][position.strike_case].row(roll) for roll in range(2, 13)]
        assert [roll for roll in range(1, 7) if m3.row(roll).word == "hit"] == list(range(needs, 7))
        assert "".join(says(b4.row(roll)) for roll in range(2, 13)) == shells
        assert [says(row) for row in b5] == [SHORT_FOR.get(word, word) for word in strikes]
        assert [row.verb == "walk" for row in b5] == [word in "ABC" for word in strikes]
        assert position.near_wing == {"3": "starboard_wing", "9": "port_wing"}.get(clock, "")
        assert position.passing_shot == (clock in FRONT)
        assert position.spray == (clock in ("3", "6", "9") or height == "climb")


def test_b3():
    def lists(row):
        if row.verb != "fighter":
            return row.word.replace("_", " ")
        fighters = (effect.words for effect in row.effects)
        return ", ".join(
            f"{kind} {position}{'*' * (note == 'no_gun_can_fire')}" for kind, position, note in fighters
        )

    chart = load_theatre("eighth").charts["B-3"][""]
    assert {roll: lists(chart.row(roll)) for roll in chart.dice.naturals} == WAVES


def arcs(theatre, aircraft):
    gunnery = load_theatre(theatre).aircraft[aircraft].gunnery
    return {
        gun: {position: "{Me109}{FW190}{Me110}".format(**needs) for position, needs in by_position.items()}
        for gun, by_position in gunnery.items()
    }


def test_m1_for_each_aircraft():
    b17f = {}
    for position, guns in GUNNERY.items():
        for gun, needs in map(str.split, guns.split(", ")):
            b17f.setdefault(gun, {})[position] = needs
    chin = ["12 high", "12 level", "12 low", "10:30 level", "10:30 low", "1:30 level", "1:30 low"]
    assert arcs("eighth", "B-17F") == b17f
    assert arcs("b17g", "B-17G") == b17f | {"nose": dict.fromkeys(chin, "555")}
    assert arcs("lancaster", "Lancaster") == {
        "nose": b17f["nose"],
        "mid_upper": b17f["top"],
        "tail": b17f["tail"],
    }


@pytest.mark.parametrize(("theatre_id", "chart_id"), TARGETS)
def test_each_target(theatre_id, chart_id):
    def gives(row):
        if row.verb == "roll":
            return row.word
        target = theatre.targets[row.word]
        modifiers = {"flak": target.flak_modifier, "run": target.bomb_run_modifier}
        assert target.deep_raid == (chart_id == "G-3a")
        return " ".join(
            [f"{target.name} ({target.type})", *(f"{on}{n:+}" for on, n in modifiers.items() if n)]
        )

    theatre, expected = load_theatre(theatre_id), printed(TARGETS[theatre_id, chart_id])
    chart = theatre.charts[chart_id][""]
    assert [gives(chart.row(roll)) for roll in chart.dice.naturals] == [
        expected[roll] for roll in chart.dice.naturals
    ]


@pytest.mark.parametrize(
    ("theatre", "name", "kind"), [("b17g", "Hannover", "industry"), ("foggia", "rome", "airfield")]
)
def test_a_target_named_is_the_first_row_of_that_name(theatre, name, kind):
    assert find_target(load_theatre(theatre), name).type == kind


@pytest.mark.parametrize("theatre", ROUTES)
def test_the_routes(theatre):
    rows = {
        (
            target.name,
            n,
            zone.wave_modifier,
            "/".join(t.terrain for t in zone.terrains),
            zone.latitude,
            zone.longitude,
        )
        for target in load_theatre(theatre).targets.values()
        for n, zone in target.zones.items()
        if n > 1 and target.deep_raid == (theatre == "b17g")
    }
    assert (len(rows), crc32(repr(sorted(rows)).encode())) == ROUTES[theatre]


@pytest.mark.parametrize(
    ("theatre", "base"),
    [
        ("eighth", (52.09, -0.06)),
        ("b17g", (52.09, -0.06)),
        ("foggia", (41.46, 15.55)),
        ("lancaster", (53.23, -0.54)),
    ],
)
def test_the_bases(theatre, base):
    campaign = load_theatre(theatre).campaign
    assert (campaign.base_latitude, campaign.base_longitude) == base
