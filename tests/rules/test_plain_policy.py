"""The plain policy's gunnery. Its other clauses are tested with the rules that ask them."""

from .flying import ACE, INTERCOM, fly, hit, wave


def targets(flown):
    return dict(zip(flown.rollers("M-1", "gun"), flown.rollers("M-1", "position"), strict=True))


def test_each_gun_takes_its_easiest_target_and_the_first_listed_on_a_tie():
    assert targets(fly(out={3: wave(25)})) == {
        "nose": "12 high",
        "starboard_cheek": "1:30 high",
        "top": "6 high",
        "radio": "6 high",
        "port_waist": "9 high",
        "starboard_waist": "1:30 high",
        "tail": "6 high",
    }


def test_a_hampered_gunner_finds_all_targets_alike():
    assert targets(fly(out={2: hit(INTERCOM), 3: wave(25)}))["top"] == "12 high"


def test_a_pilots_quality_counts_once_it_is_known():
    dice = {3: f"{wave(42)}, M-6 7 2, M-3 6 6, B-4 7 7, B-5 3 3, B-6 7 5"}
    flown = fly(out=dice, options=("pilot_quality",), guns=[{}])
    assert (targets(flown)["nose"], targets(flown)["tail"]) == ("12 level", "12 high")


def test_no_target_needs_more_than_a_6():
    dice = {3: f"{wave(42)}, M-6 12 7, M-3 6 6, B-4 7 7, B-5 3 3, B-6 7 5"}
    assert targets(fly(out=dice, options=("pilot_quality",), guns=[{}]))["nose"] == "12 high"
    assert (
        targets(fly(out=dice, options=("pilot_quality",), guns=[{}], crew={"bombardier": ACE}))["nose"]
        == "12 level"
    )


def test_the_navigator_prefers_the_port_cheek_gun_and_the_tail_the_first_passing_shot():
    laid = targets(fly(out={3: wave(14)}))
    assert (laid["port_cheek"], "starboard_cheek" in laid, laid["tail"]) == ("10:30 high", False, "12 high")


def test_it_never_sprays_moves_men_or_passes_ammunition():
    flown = fly("B-1 5", out={3: "B-3 11"}, options=("spray_fire",), ammunition={"top": 0})
    assert (flown.spent(), flown.when("man_moves")) == ({"top": 16, "radio": 1, "tail": 1}, "")
