"""The log's wording, read from resources/phrases."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from ..files import read_rows
from ..paths import RESOURCES


class Phrase(Struct, frozen=True):
    """`when` holds conditions such as count=1 or force=raf. The phrases that meet the most are used."""

    topic: str
    tone: str
    when: tuple[tuple[str, str], ...]
    text: str


@cache
def phrases() -> dict[str, list[Phrase]]:
    """Every phrase, by the kind of entry."""
    found: dict[str, list[Phrase]] = {}
    for row in read_rows(RESOURCES / "phrases" / "log.csv"):
        when = tuple(
            (name, value) for name, _, value in (each.partition("=") for each in row["when"].split())
        )
        found.setdefault(row["kind"], []).append(Phrase(row["topic"], row["tone"], when, row["text"]))
    return found


def fitting(kind: str, facts: Mapping[str, object]) -> list[Phrase]:
    fits = [
        each for each in phrases()[kind] if all(str(facts.get(name)) == value for name, value in each.when)
    ]
    most = max(len(each.when) for each in fits)
    return [each for each in fits if len(each.when) == most]


@cache
def _causes() -> dict[str, str]:
    return {row["cause"]: row["text"] for row in read_rows(RESOURCES / "phrases" / "causes.csv")}


def cause_in_words(cause: str) -> str:
    """A noun phrase for why a bomber fell behind, turned back or was lost."""
    return _causes().get(cause, cause.replace("_", " "))
