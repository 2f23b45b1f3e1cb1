"""The quick referee that simulations use, and choosing several of a list."""

from collections import Counter
from types import SimpleNamespace

import pytest

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.questions import IllegalAnswer, Pick
from bomber_campaign.referee.referee import QuickReferee


def each_throw(chart, throws, **how):
    """The results when each equally likely throw comes up once."""
    dice = SimpleNamespace(random=iter((n + 0.5) / throws for n in range(throws)).__next__)
    referee = QuickReferee(load_theatre("eighth").charts, dice, answer=None)
    return Counter(referee.roll(chart, **how).word for _ in range(throws))


def test_two_dice_keep_their_odds():
    assert each_throw("O-1", 36) == {"bad": 2, "poor": 4, "good": 30}


@pytest.mark.parametrize(("modifier", "sure", "hits"), [(1, True, 3), (-3, True, 1), (-3, False, 0)])
def test_modifiers_count_but_a_sure_6_stands(modifier, sure, hits):
    assert each_throw("M-3", 6, modifiers=[Modifier(modifier, "")], case="front", sure=sure)["hit"] == hits


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("a", "not a list"),
        (["a"], "choose 2, not 1"),
        (["a", "a"], "twice"),
        (["a", "z"], "not one of a, b, c"),
    ],
)
def test_a_pick_refuses_all_but_the_right_number_of_different_choices(answer, cause):
    with pytest.raises(IllegalAnswer, match=cause):
        Pick("drive_off", ["a", "b", "c"], 2).check(answer)
