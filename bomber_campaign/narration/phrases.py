"""Phrases, for the campaign and the battles alike: rows of resources/phrases, each saying when it is true."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache

from msgspec import Struct

from bomber_campaign.charts.schema.asset_rows import PhraseRow
from bomber_campaign.charts.theatre import MOUNTAINS
from bomber_campaign.files import read_rows
from bomber_campaign.paths import RESOURCES


class Claim(Struct, frozen=True):
    """`count=1`, `stopped=2|3` or `failed!=flap`. Any member of a list will do; what is absent is ""."""

    name: str
    values: frozenset[str]
    wanted: bool

    def holds(self, circumstances: Mapping[str, object]) -> bool:
        found = circumstances.get(self.name, "")
        if isinstance(found, bool):
            found = "yes" if found else "no"
        members = found if isinstance(found, Collection) and not isinstance(found, str) else [str(found)]
        return self.values.isdisjoint(members) != self.wanted


class Phrase(Struct, frozen=True):
    """All of `when` and `only` must hold. Of the phrases that fit, those with the longest `when` are used.

    `topic` and `tone` are empty unless they differ from the kind's.
    """

    topic: str
    tone: str
    when: tuple[Claim, ...]
    only: tuple[Claim, ...]
    text: str
    brief: bool
    """Kept for when the others are worn out, and so short that it never is."""


class PhraseBook:
    """Phrases by the kind of entry."""

    def __init__(self, rows: Iterable[Mapping[str, str]]) -> None:
        self.kinds: dict[str, list[Phrase]] = {}
        for row in rows:
            when, only = (tuple(map(_condition, row.get(cell, "").split())) for cell in ("when", "only"))
            phrase = Phrase(
                row.get("topic", ""), row.get("tone", ""), when, only, row["text"], bool(row.get("brief"))
            )
            self.kinds.setdefault(row["kind"], []).append(phrase)

    def fitting(self, kind: str, circumstances: Mapping[str, object], brief: bool = False) -> list[Phrase]:
        fits = [
            phrase
            for phrase in self.kinds.get(kind, ())
            if phrase.brief == brief and all(each.holds(circumstances) for each in phrase.when + phrase.only)
        ]
        most = max((len(each.when) for each in fits), default=0)
        return [each for each in fits if len(each.when) == most]


def _condition(text: str) -> Claim:
    name, _, values = text.partition("=")
    return Claim(name.removesuffix("!"), frozenset(values.split("|")), not name.endswith("!"))


@cache
def phrase_book(name: str) -> PhraseBook:
    return PhraseBook(read_rows(RESOURCES / "phrases" / f"{name}.csv"))


@lru_cache(maxsize=8)
def own_book(rows: tuple[PhraseRow, ...]) -> PhraseBook:
    """A campaign's phrases.csv."""
    return PhraseBook({"kind": row.kind, "when": row.when, "text": row.text} for row in rows)


@cache
def _causes() -> dict[str, str]:
    return {row["cause"]: row["text"] for row in read_rows(RESOURCES / "phrases" / "causes.csv")}


def cause_in_words(cause: str, mountains: str = MOUNTAINS) -> str:
    """A noun phrase for why a bomber fell behind, turned back or was lost."""
    return _causes().get(cause, cause.replace("_", " ")).replace("{mountains}", mountains)
