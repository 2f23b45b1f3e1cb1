import datetime
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.orders.field_order import Cover, Slot, Weather
from bomber_campaign.campaign.post import rules_edition
from bomber_campaign.campaign.post.mission_return import write_return
from bomber_campaign.campaign.post.return_reader import read_return
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.mods import Mod, read_mod
from bomber_campaign.records.group.collation import MOST_RETURNS
from bomber_campaign.rules.mission import rabbits_foot_rolls
from bomber_campaign.saves.kept_returns import missions_returned
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from tests.modding.files import FLAK, write_folder
from tests.post.mangling import mangled
from tests.post.pilots import RETURN_FILE, collation_of, fields_of, kestrel, last_returns, practised
from tests.records.play import act, fly_out
from tests.rules.random_policy import RandomPolicy

RELEASED = RETURN_FILE.read_bytes()
NEAR = {"target": "Abbeville", "cover": Cover()}


def verdict(sent, order=None, **more):
    [received] = collation_of(order or kestrel(), sent, **more).received
    assert bool(received.score) != bool(received.reason)
    return received.flaw or "verified", received.reason


def edited(change):
    change(fields := fields_of())
    return fields


def test_a_return_of_the_first_format_opens_and_verifies():
    """If a corrected rule makes it fly otherwise, raise EDITION, and expect it to be named for that."""
    sent = read_return(RELEASED)
    assert (sent.bomber.name, sent.pilot, len(sent.crew), len(sent.paragraphs)) == (
        "Iron Maiden",
        "Gwen",
        10,
        2,
    )
    assert verdict(RELEASED) == ("verified", "")
    assert read_return(write_return(sent)) == sent


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_however_an_editor_saved_it(encoding):
    text = RELEASED.decode().replace("Gwen", "Zoë").replace("\n", "\r\n")
    assert read_return(f"\r\n{text}".encode(encoding)) == replace(read_return(RELEASED), pilot="Zoë")


@pytest.mark.parametrize(
    ("data", "flaw"),
    [
        (b"", "cut_short"),
        (RELEASED[:20], "cut_short"),
        (RELEASED[: len(RELEASED) // 2], "cut_short"),
        (RELEASED.rstrip()[:-1], "cut_short"),
        (RELEASED * 2, "doubled"),
        (RELEASED + b" " * 1_000_000, "oversized"),
        (b'{"a":' * 150_000, "too_deep"),
        (RELEASED.replace(b'"words"', b'"x": ' + b"[" * 40 + b"]" * 40 + b', "words"'), "too_deep"),
        (RELEASED.replace(b'"version": 1', b'"version": 2').replace(b'"rolls"', b'"dice"'), "newer_format"),
        (RELEASED.replace(b'"words":', b'"words"'), "damaged"),
        (b'theatre = "eighth"', "not_a_return"),
        (b'{"result": "victory"}', "not_a_return"),
        (b"\x89PNG\0\0", "not_a_return"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_spoiled_file_is_named_for_what_is_wrong_with_it(data, flaw):
    assert verdict(data)[0] == flaw


EDITS = {
    '"bomb_percent"': lambda fields: fields["outcome"].update(bomb_percent=99),
    '"crew"': lambda fields: fields["outcome"]["crew"]["tail"].update(kills=9),
    "its rolls stop": lambda fields: fields["rolls"].pop(),
    "there are more": lambda fields: fields["rolls"].append(["G-9", [1, 1]]),
    "can make": lambda fields: fields["rolls"][0].__setitem__(1, [7, 7]),
    "no rabbit's foot": lambda fields: fields["rolls"][0].__setitem__(2, 1),
    "no answer to": lambda fields: fields["answers"].pop(0),
    "never ask": lambda fields: fields["answers"].append(
        {"after_roll": 1, "question": "abort", "answer": True}
    ),
    "her crew": lambda fields: fields["crew"].pop(),
    "not one for the Lancaster": lambda fields: fields["bomber"].update(type="Lancaster"),
    "not among the options": lambda fields: fields["take_off"].update(airfield={"favours": ["escort"]}),
    "on her leader": lambda fields: fields["take_off"].update(
        squadron={"fellows": ["X"], "place": "tail", "experience": 0, "turns": [["tail", "on"]]}
    ),
}


@pytest.mark.parametrize("words", EDITS)
def test_an_edited_return_is_named_with_the_place(words):
    flaw, reason = verdict(edited(EDITS[words]))
    assert flaw == "edited" and words in reason


@pytest.mark.parametrize(("before", "after"), [(b"```json\n", b"```\n"), (b"[code]", b"[/code]")])
def test_it_may_have_been_pasted_into_a_post(before, after):
    assert read_return(before + RELEASED + after) == read_return(RELEASED)


def test_a_return_that_is_cut_short_still_says_whose_it_is():
    assert collation_of(kestrel(), RELEASED[:2000]).received[0].name == "Iron Maiden"


def test_a_crew_cannot_claim_more_than_the_limits():
    assert verdict(edited(lambda fields: fields["crew"][0].update(missions=1000)))[0] == "damaged"
    assert verdict(edited(lambda fields: fields["take_off"].update(rabbits_feet=26)))[0] == "damaged"
    order = kestrel(options=(), **NEAR)
    fields = fields_of(practised(order, "Lucky"))
    fields["take_off"]["rabbits_feet"] = 1
    assert "rabbit's foot" in verdict(fields, order)[1]


def test_the_take_off_is_the_orders_whatever_the_return_says():
    """She flew in the middle and in good weather, and then copied in the order's own lines."""
    order = kestrel(seed=None, **NEAR)
    easy = replace(
        order, weather=Weather("good", "good"), bomber=(Slot("Second Helping", "middle", "middle"),)
    )
    sent = practised(easy, "Second Helping")
    assert verdict(sent, order) == (
        "other_order",
        "It answers another order, which differs in its place, squadron and weather.",
    )
    assert verdict(replace(sent, order=practised(order, "Second Helping").order), order)[0] == "edited"


def test_only_what_bears_on_her_makes_it_another_order():
    assert verdict(RELEASED, kestrel(raid=8))[1] == "It answers another order: Kestrel Group, raid 7, Hamm."
    assert verdict(RELEASED, kestrel(date=datetime.date(1943, 3, 5)))[0] == "other_order"
    assert (
        verdict(RELEASED, kestrel(notes="Mind the balloons.", bomber=(Slot("New", "lead"),)))[0] == "verified"
    )


def test_a_legal_mission_with_other_dice_than_the_seeds_is_left_out():
    forced = {"O-6": [1], "O-7": [12], "B-1": [1]}
    assert verdict(practised(order := kestrel(**NEAR), "Sly", dice=forced), order)[0] == "other_dice"
    assert verdict(practised(order := replace(order, seed=None), "Sly", dice=forced), order)[0] == "verified"
    assert verdict(edited(lambda fields: fields["bomber"].update(name="Another")))[0] == "other_dice"
    assert verdict(edited(lambda fields: fields["bomber"].update(name="IRON  maiden")))[0] == "verified"


def test_other_rules_are_blamed_only_for_a_mission_that_flies_otherwise(monkeypatch):
    differing = edited(EDITS['"bomb_percent"'])
    differing["rules"]["tables"] = "another"
    assert "another release's tables" in verdict(differing)[1]
    monkeypatch.setattr(rules_edition, "EDITION", 2)
    assert verdict(RELEASED)[0] == "verified"
    assert verdict(differing) == (
        "other_rules",
        "It was flown under an older edition of the rules (1), and differs under this (2). "
        'Here it does not end as it says, but differs in "bomb_percent".',
    )


def test_mods_go_by_their_tables_and_not_by_their_names_or_line_endings(tmp_path):
    write_folder(tmp_path / "flak", {"base/O-2.csv": FLAK})
    mod, order = read_mod(tmp_path / "flak"), kestrel(**NEAR)
    sent = practised(order, "Modded", mods=[mod])
    assert verdict(sent, order) == (
        "other_mods",
        "It was flown under other mods: flak, where this raid has none.",
    )
    windows = Mod("copy", {path: b"\r\n".join(data.splitlines()) for path, data in mod.files.items()})
    assert verdict(sent, order, mods=[mod])[0] == "verified"
    assert rules_edition.rules_flown([windows]).mod_tables == sent.rules.mod_tables


def test_the_first_of_two_stands_and_no_bad_one_stops_the_rest():
    order = kestrel(seed=None, **NEAR)
    first, second = practised(order, "Iron Maiden"), practised(order, "iron maiden", seed=2)
    copied = replace(first, bomber=replace(first.bomber, name="Copycat"))
    collation = collation_of(order, b"{", first, second, copied, practised(order, "Guest", seed=3))
    assert [each.flaw for each in collation.received] == ["cut_short", None, "doubled", "doubled", None]
    assert collation.missing == collation.silent == ["Second Helping", "Late Again"]
    assert collation.totals.bombers == 2


def test_a_raid_takes_only_so_many():
    collation = collation_of(kestrel(), *[b"{"] * MOST_RETURNS, RELEASED)
    assert collation.received[-1].flaw == "oversized"


def test_no_mangling_crashes_it_or_changes_a_verified_score():
    random, fields, order = Random(7), fields_of(), kestrel()
    collation, flaws = collation_of(order, RELEASED), set()
    honest = collation.received[0].score
    for _ in range(60):
        collation.received.clear()
        received = collation.add("x.json", mangled(fields, random))
        assert received.score in (None, honest) and received.flaw != "unflyable"
        flaws.add(received.flaw)
    assert {None, "damaged", "edited", "cut_short"} <= flaws


def test_a_rabbits_foot_and_a_rewind_are_in_the_return_and_it_verifies():
    order = kestrel(**NEAR)
    with closing(SavedTour.for_practice(Practice.to_order(order, (), "Lucky"), 1)) as tour:
        tour.crews[1] = replace(tour.crews[1], feet=2)
        in_hand = tour.brief()
        act(in_hand, 3)
        in_hand.rewind(5)
        in_hand.catch_up()
        while not rabbits_foot_rolls(in_hand.session):
            act(in_hand, 1)
        for _ in range(2):
            in_hand.session.reroll(rabbits_foot_rolls(in_hand.session)[0])
            in_hand.catch_up()
        fly_out(in_hand)
        tour.dismiss_debriefing()
        [sent] = last_returns(tour)
    assert ([roll.again for roll in sent.rolls if roll.again], sent.rewinds) == ([2], 1)
    assert verdict(sent, order)[0] == "verified"


def test_typed_dice_are_owned_up_to():
    order = kestrel(seed=None, **NEAR)
    with closing(SavedTour.for_practice(Practice.to_order(order, (), "Typed"), 1)) as tour:
        in_hand = tour.brief()
        in_hand.session.use_real_dice(True)
        in_hand.catch_up()
        in_hand.session.give_dice((3, 4))
        in_hand.catch_up()
        in_hand.session.use_real_dice(False)
        fly_out(in_hand)
        tour.dismiss_debriefing()
        [sent] = last_returns(tour)
    assert sent.typed_dice and sent.rolls[0].faces == (3, 4) and verdict(sent, order)[0] == "verified"


def test_a_squadron_with_an_airfield_and_veterans_verifies_after_the_tour_is_opened_again(tmp_path):
    options = ("airfield", "random_events")
    order = kestrel(options=options, bomber=(), **NEAR)
    with closing(SavedTour.create(tmp_path / "a.tour", TourPlan("eighth", 3, options, bombers=2))) as tour:
        fly_next_mission(tour, Plain())
        tour.give_orders(order)
        fly_next_mission(tour, RandomPolicy(1))
    with closing(SavedTour.open(tmp_path / "a.tour")) as tour:
        assert missions_returned(tour.file.db) == [3, 4]
        lead, tail = last_returns(tour)
    assert any(man.missions for man in lead.crew + tail.crew) and tail.take_off.airfield
    assert len(collation_of(order, lead, tail).verified) == 2
    gifted = fields_of(tail)
    gifted["take_off"]["airfield"]["men"] = {"tail": {"gifts": ["a", "b"]}}
    assert "more gifts than" in verdict(gifted, order)[1]


def test_a_bomber_that_bombed_on_her_leader_verifies_alone():
    order = kestrel(options=("bomb_on_leader",), bomber=(), **NEAR)
    with closing(SavedTour.create(None, TourPlan("eighth", 3, order.options, bombers=2))) as tour:
        tour.give_orders(order)
        fly_next_mission(tour, Plain())
        tail = last_returns(tour)[1]
    assert "O-6" not in [roll.chart for roll in tail.rolls] and tail.outcome["bomb_percent"] is not None
    assert verdict(tail, order)[0] == "verified"


def test_a_mission_begun_under_other_rules_can_still_be_debriefed(monkeypatch):
    order = kestrel(**NEAR)
    with closing(SavedTour.for_practice(Practice.to_order(order, (), "Caught Out"), 1)) as tour:
        fly_out(in_hand := tour.brief())
        in_hand.session.turns[1].tape.answers[0].name = "an old question"
        tour.dismiss_debriefing()
        [sent] = last_returns(tour)
    monkeypatch.setattr(rules_edition, "EDITION", 2)
    assert verdict(sent, order)[0] == "other_rules"


def test_a_withdrawn_briefing_leaves_no_return():
    with closing(SavedTour.for_practice(Practice.to_order(kestrel(), (), "Shy"), 1)) as tour:
        tour.brief()
        tour.withdraw_briefing()
        assert missions_returned(tour.file.db) == []
