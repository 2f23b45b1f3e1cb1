"""The log's wording, read from resources/phrases."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from bomber_campaign.files import read_rows
from bomber_campaign.paths import RESOURCES

Conditions = tuple[tuple[str, str], ...]


class Phrase(Struct, frozen=True):
    """`when` and `only` hold conditions such as count=1 or force=raf, all of which must be met.

    Of the phrases that fit, those with the longest `when` are used. `only` gives no such precedence.
    """

    topic: str
    tone: str
    when: Conditions
    only: Conditions
    text: str


@cache
def phrases() -> dict[str, list[Phrase]]:
    """Every phrase, by the kind of entry."""
    found: dict[str, list[Phrase]] = {}
    for row in read_rows(RESOURCES / "phrases" / "log.csv"):
        phrase = Phrase(row["topic"], row["tone"], _read(row["when"]), _read(row["only"]), row["text"])
        found.setdefault(row["kind"], []).append(phrase)
    return found


def _read(cell: str) -> Conditions:
    return tuple((name, value) for name, _, value in (each.partition("=") for each in cell.split()))


def fitting(kind: str, facts: Mapping[str, object]) -> list[Phrase]:
    fits = [
        each
        for each in phrases()[kind]
        if all(str(facts.get(name)) == value for name, value in each.when + each.only)
    ]
    most = max(len(each.when) for each in fits)
    return [each for each in fits if len(each.when) == most]


@cache
def _causes() -> dict[str, str]:
    return {row["cause"]: row["text"] for row in read_rows(RESOURCES / "phrases" / "causes.csv")}


def cause_in_words(cause: str) -> str:
    """A noun phrase for why a bomber fell behind, turned back or was lost."""
    return _causes().get(cause, cause.replace("_", " "))
