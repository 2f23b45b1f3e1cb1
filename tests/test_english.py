import pytest

from bomber_campaign import english
from bomber_campaign.charts.loader import load_theatre


@pytest.mark.parametrize(
    ("number", "words"), [(1, "first"), (10, "tenth"), (11, "11th"), (22, "22nd"), (113, "113th")]
)
def test_ordinals(number, words):
    assert english.ordinal(number) == words


def test_the_netherlands_take_their_article_once():
    below = {
        zone.over for target in load_theatre("eighth").targets.values() for zone in target.zones.values()
    }
    assert "the Netherlands" in below and "Netherlands" not in below
    assert english.country("water and the Netherlands") == "water and the Netherlands"
