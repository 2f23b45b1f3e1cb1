"""A seed's draws are those of the first release, on any Python."""

import sys
from random import Random

import pytest

from bomber_campaign.charts.dice import Chance


def test_a_seed_draws_what_it_always_has():
    """The figures are from Python 3.11's own `choice` and `uniform`, which the first release used."""
    chance = Chance("5/names")
    drawn = [chance.choice(range(size)) for size in (6, 36, 1, 720, 10_000, 2, 100, 64)]
    assert drawn == [2, 27, 0, 118, 6404, 1, 65, 31]
    assert Chance("5/date").uniform(0.6, 1.4) == 1.1626485368478487


@pytest.mark.skipif(sys.version_info >= (3, 16), reason="a later Python may choose in another way")
def test_long_runs_of_draws_match_the_first_release():
    sizes = [*range(1, 70), 216, 720, 1024, 10_000, 2**26 - 1]
    for seed in (*range(20), *(f"{number}/ü/dice" for number in range(200))):
        ours, theirs = Chance(seed), Random(seed)
        assert [ours.choice(range(size)) for size in sizes] == [theirs.choice(range(size)) for size in sizes]


def test_choosing_among_nothing_is_an_error():
    with pytest.raises(IndexError):
        Chance(1).choice([])
