"""Rule 8: turning back."""

import pytest

from bomber_campaign.rules.flight.briefing import Experience

from .flying import (
    ALL_OXYGEN,
    CABLES,
    DOORS,
    GEAR,
    INTERCOM,
    NAVIGATION,
    RADIO,
    TAIL_HEAT,
    TAIL_OXYGEN,
    disable,
    fly,
    fuel_leak,
    graze,
    hit,
    kill,
    oil_leak,
    stop,
    windmill,
)


def test_abort_is_asked_after_each_outbound_turn_from_zone_2():
    assert fly().asked("abort") == "2 out, 3 out, 4 out, 5 out"
    assert fly(out={3: hit(windmill(1))}).asked("abort") == "2 out, 3 out, 4 out, 4 out, 5 out, 5 out"


def test_after_an_abort_the_next_turn_is_in_the_zone_nearer_home_and_out_of_formation():
    flown = fly(abort=[False, False, True])
    assert (flown.turns(), flown.flight.formation, flown.flight.bombs) == ([2, 3, 4, 3, 2], "out", "aboard")
    assert fly(abort=[True]).turns() == [2]
    assert fly(out={2: hit(windmill(1))}, abort=[False, True]).turns() == [2, 3, 2, 2]


def test_an_abort_in_the_target_zone_comes_after_the_waves_and_before_the_flak():
    flown = fly(abort=[False, False, False, True])
    assert (flown.order("5 out"), flown.turns()) == ("O-1 B-2 B-3", [2, 3, 4, 5, 4, 3, 2])


@pytest.mark.parametrize(
    ("damage", "counts"),
    [
        ([DOORS], True),
        (["P-1 2"], True),
        ([INTERCOM], True),
        ([TAIL_HEAT], True),
        ([TAIL_OXYGEN] * 2, True),
        ([disable("bombardier")], True),
        ([kill("bombardier")], True),
        ([stop(1)], True),
        ([fuel_leak(6)], True),
        ([TAIL_OXYGEN], False),
        ([TAIL_HEAT, kill("tail")], False),
        ([graze("bombardier")] * 2, False),
        ([kill("navigator"), kill("pilot"), kill("copilot")], False),
        ([RADIO, NAVIGATION, GEAR, CABLES, CABLES, oil_leak(1, 1)], False),
    ],
)
def test_an_abort_counts_only_with_a_cause(damage, counts):
    assert fly(out={2: hit(*damage)}, abort=[True]).flight.counts == counts


def test_being_out_of_formation_already_is_a_cause():
    flown = fly(out={2: hit(TAIL_OXYGEN, TAIL_OXYGEN), 3: hit(kill("tail"))}, abort=[False, True])
    assert (flown.flight.aborted, flown.flight.counts) == ("straggling", True)


@pytest.mark.parametrize(("turns", "counts"), [(5, True), (6, False)])
@pytest.mark.parametrize("abort", [[False, False, True], [False, False, False, True]])
def test_fuel_is_a_cause_only_when_too_little_for_the_round_trip(turns, counts, abort):
    assert fly(out={4: hit(fuel_leak(turns))}, abort=abort).flight.counts == counts


def test_an_abort_that_does_not_count_adds_to_nobodys_missions():
    crew = {"tail": Experience(missions=24)}
    assert fly(abort=[True], crew=crew).fates() == {}
    assert fly(out={2: hit(DOORS)}, abort=[True], crew=crew).fates() == {"tail": "tour_complete"}


@pytest.mark.parametrize("damage", [[disable("navigator")], [kill("pilot"), disable("copilot")]])
def test_a_straggler_must_abort_without_its_navigator_or_its_pilots(damage):
    assert not fly(out={2: hit(*damage)}).flight.aborted
    flown = fly(out={2: hit(ALL_OXYGEN, *damage)})
    assert (flown.turns(), flown.asked("abort"), flown.flight.counts) == ([2, 3, 2], "2 out", True)


def test_a_forced_abort_in_the_target_zone_spares_the_flak():
    assert not fly(out={5: hit(stop(1), stop(2), wave="B-2 1")}).rolls("O-2")
