"""A squadron's raid, without the window."""

import datetime
import re
from collections import Counter, defaultdict
from random import Random

import pytest

from bomber_campaign.autopilot.onward import situation_of
from bomber_campaign.autopilot.policy import POLICIES, respond
from bomber_campaign.autopilot.study.on_autopilot import AutopilotStudy, Retracer
from bomber_campaign.campaign.raid import MissionRow, RaidRow, summed_up
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.questions import Choice, Offer
from bomber_campaign.rules.flight.turn import play_turn
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.snapshot import take_snapshot
from tests.rules.random_policy import RandomPolicy
from tests.squadron.raids import flown, logs, squadron, steps, told, turning_back

SHARED = re.compile(r"G-[1235]a?\b|G-4.squadron|O-[12]\b")


def rolls(log):
    return {(line.turn, line.roll.chart, line.roll.index): line.roll.faces for line in log if line.roll}


@pytest.mark.parametrize(
    ("theatre", "options"),
    [
        ("eighth", ("route_weather", "contrails", "escort_range")),
        *((theatre, ()) for theatre in ("foggia", "lancaster", "liberator", "benghazi")),
    ],
)
def test_the_target_weather_cover_and_flak_are_rolled_once_and_all_else_by_each(theatre, options):
    in_hand, seen = flown(squadron(bombers=2, theatre=theatre, flown=11, options=options)), defaultdict(set)
    for log in logs(in_hand).values():
        for line in (each for each in log if each.roll):
            assert bool(line.roll.shared) == bool(SHARED.match(line.roll.chart)), line
            seen[line.roll.shared].add(line.roll.faces)
    assert len(seen) > 3 and all(len(faces) == 1 for key, faces in seen.items() if key)
    assert len({(each.target.id, each.date, each.squadron) for each in in_hand.raid.flights.values()}) == 1
    first, second = map(rolls, logs(in_hand).values())
    assert any(first[key] != second[key] for key in first.keys() & second.keys())


@pytest.mark.parametrize("seed", range(2))
def test_her_dice_do_not_change_with_anothers_choices(seed):
    """Turning back is left out, since it would move the others up and so change what they roll for."""
    best, wild = POLICIES["best"](), RandomPolicy(seed)

    def one_flies_wildly(crew, session):
        respond(wild if crew == 2 and not isinstance(session.prompt, Offer) else best, session)

    calm = logs(flown(squadron(seed, flown=11), lambda crew, session: respond(best, session)))
    other = logs(flown(squadron(seed, flown=11), one_flies_wildly))
    assert calm[2] != other[2]
    for crew in (1, 3):
        before, after = rolls(calm[crew]), rolls(other[crew])
        both = before.keys() & after.keys()
        assert len(both) > 20 and all(before[key] == after[key] for key in both)


def test_nothing_changes_with_who_flies_her_or_with_which_goes_first():
    best, random = POLICIES["best"](), Random(1)
    alone = squadron(flown=11, options=("bomb_on_leader", "random_events")).brief_raid()
    alone.fly_out(best, lambda: None)
    shared = squadron(flown=11, options=("bomb_on_leader", "random_events")).brief_raid()
    for _ in steps(shared, lambda crew, session: respond(best, session)):
        if random.random() < 0.1:
            shared.hand_over(random.randint(1, 3), by_hand=random.random() < 0.5)
    assert logs(shared) == logs(alone)


def test_every_bomber_flies_a_turn_before_any_flies_the_next():
    in_hand = squadron(flown=11).brief_raid()
    order = [in_hand.raid.sessions[crew].time for crew in steps(in_hand, turning_back(2))]
    assert order == sorted(order)
    debriefed = [told(in_hand, crew, "debriefing")[0].turn for crew in (1, 2, 3)]
    assert debriefed[1] < max(debriefed)


def test_the_next_takes_over_from_the_following_turn_and_one_left_alone_is_in_the_middle():
    in_hand = flown(squadron(bombers=4), turning_back(1, 4))
    first = [
        next(line.kind for line in log if line.kind.startswith("place_")) for log in logs(in_hand).values()
    ]
    assert first == ["place_lead", "place_middle", "place_middle", "place_tail"]
    left = told(in_hand, 1, "leaves_formation")[0].turn
    assert told(in_hand, 2, "takes_lead")[0].turn == told(in_hand, 3, "takes_tail")[0].turn == left + 1

    in_hand = flown(squadron(bombers=2), turning_back(1))
    assert told(in_hand, 2, "takes_middle") and in_hand.raid.flights[2].place == "middle"


def test_the_players_order_gives_the_places():
    tour = squadron(formation={3: "Able", 1: "Baker", 2: "Charlie"})
    in_hand = flown(tour)
    assert [tour.bomber_of(crew).name for crew in in_hand.missions] == ["Able", "Baker", "Charlie"]
    assert told(in_hand, 3, "place_lead") and told(in_hand, 2, "place_tail")
    assert not any(chart == "G-4" for log in logs(in_hand).values() for _, chart, _ in rolls(log))


def test_by_night_there_is_no_place_and_nobody_sees_a_neighbour():
    in_hand = flown(squadron(theatre="lancaster"))
    kinds = {line.kind for log in logs(in_hand).values() for line in log}
    assert not [kind for kind in kinds if kind.startswith(("place_", "takes_l", "takes_t", "neighbour"))]
    assert {(each.place, each.formation) for each in in_hand.raid.flights.values()} == {("", "none")}


@pytest.mark.parametrize("seed", range(3))
def test_the_leaders_run_stands_for_all_in_formation_and_each_rolls_her_own_accuracy(seed):
    in_hand = flown(squadron(seed, options=("bomb_on_leader",)))
    charts = {crew: Counter(chart for _, chart, _ in rolls(log)) for crew, log in logs(in_hand).items()}
    followers = [crew for crew in (2, 3) if not told(in_hand, crew, "leaves_formation")]
    assert followers and charts[1]["O-6"] == 1
    for crew in followers:
        assert (charts[crew]["O-6"], charts[crew]["O-7"]) == (0, 1)
        assert in_hand.raid.flights[crew].on_target == in_hand.raid.flights[1].on_target


def test_a_fall_is_seen_by_her_neighbours_and_her_survivors_are_spares():
    def answer(crew, session):
        if crew == 2 and "come_down" in [question.name for question in session.offered]:
            session.take(Choice("come_down", "bail_out"))
        else:
            respond(POLICIES["plain"](), session)

    tour = squadron(bombers=4)
    men, in_hand = tour.crew_of(2), flown(tour, answer)
    sightings = [told(in_hand, crew, "neighbour_falls") for crew in (1, 3, 4)]
    assert [len(each) for each in sightings] == [1, 1, 0]
    assert sightings[0][0].facts["count"] == len(told(in_hand, 2, "parachute_opens"))
    assert tour.bomber_of(2).name in sightings[0][0].text
    back = {men[role].id for role, man in in_hand.raid.flights[2].crew.items() if man.fate == "fit"}
    tour.dismiss_debriefing()
    posted = {man.id for crew in (1, 3, 4) for man in tour.crew_of(crew).values()}
    assert back and back <= posted | {man.id for man in tour.spares}
    assert not back & {man.id for man in tour.crew_of(2).values()}


@pytest.mark.parametrize(
    ("results", "counts", "expected"),
    [
        ("victory draw draw", "yyy", ("victory", True)),
        ("victory defeat draw", "yyy", ("draw", True)),
        ("victory defeat defeat", "yyy", ("defeat", True)),
        ("draw draw draw", "nny", ("draw", True)),
        ("draw draw draw", "nnn", ("draw", False)),
    ],
)
def test_the_raids_result(results, counts, expected):
    day = datetime.date(1943, 1, 1)
    pairs = enumerate(zip(results.split(), counts, strict=True), 1)
    raid = summed_up(
        RaidRow(1, 1, day), [MissionRow(n, 1, day, n, result=r, counts=c == "y") for n, (r, c) in pairs]
    )
    assert (raid.result, raid.counts) == expected


def test_a_squadron_volunteers_as_one():
    asked = []

    def answer(crew, session):
        if getattr(session.prompt, "name", "") == "volunteer":
            asked.append(crew)
            session.answer(True)
        else:
            respond(POLICIES["plain"](), session)

    in_hand = flown(squadron(theatre="lancaster", flown=29), answer)
    counted = [flight for flight in in_hand.raid.flights.values() if flight.counts]
    assert len(asked) == 1 and len(counted) > 1 and {flight.tour_length for flight in counted} == {60}


def test_a_raid_that_is_closed_at_random_moments_ends_as_an_unbroken_one(tmp_path):
    plan, random = {"bombers": 6, "flown": 6, "options": ("bomb_on_leader",)}, Random(2)
    tour = squadron(path=tmp_path / "broken.tour", **plan)
    while not tour.brief_raid().raid.over:
        saved_at, closed_at = sorted(random.sample(range(150), 2))
        for step, _ in zip(range(closed_at), steps(tour.raid_in_hand), strict=False):
            if step == saved_at or tour.raid_in_hand.raid.over:
                tour.raid_in_hand.save()
        tour.close()
        tour = SavedTour.open(tmp_path / "broken.tour")
    assert logs(tour.raid_in_hand) == logs(flown(squadron(**plan)))
    tour.close()


def test_her_odds_are_flown_from_any_line_and_keep_to_what_has_happened():
    in_hand, turns = squadron(bombers=2, flown=11).brief_raid(), 0
    for step, crew in enumerate(steps(in_hand)):
        session = in_hand.raid.sessions[crew]
        if session.between_turns:
            flight, turns = session.start, turns + 1
            play_turn(flight, Retracer(flight, situation_of(session), Chance(step)))
            assert take_snapshot(flight) == take_snapshot(session.state)
        elif step % 10 == 0 and not session.state.ending:
            batch = AutopilotStudy(session).next_batch()
            odds = batch.func(*batch.args[:-1], range(1))
            assert odds.men.total <= sum(man.fate is None for man in session.state.crew.values())
    assert turns > 5
