"""The archive: filtering a log, searching the logs, medals and notes, and a mission turn by turn."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.roster import Airman
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.records.history.between_raids import DiaryEntry
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.corrections import Table
from bomber_campaign.records.history.service import Remarks
from bomber_campaign.rules.events import traits
from bomber_campaign.saves.rows import select
from bomber_campaign.saves.snapshot import Snapshot

# What can be picked out of a log: a topic, or some sorts of deed.
EVENTS = {
    "Flight": {"flight"},
    "Combat": {"combat"},
    "Kills": {"kill", "ace"},
    "Damage": {"damage"},
    "Crew": {"crew"},
    "Wounds": {"light_wound", "serious_wound", "frostbite", "fate"},
    "Bombing": {"bombing"},
}

_PLAIN_MARKS = str.maketrans("‘’“”–—−", "''\"\"---")
_ACCENTS = re.compile("[\u0300-\u036f]")


class Filter(Struct, frozen=True):
    airman_id: int | None = None
    zone: int | None = None
    event: str = ""
    """One of EVENTS."""

    def passes(self, line: LogLine) -> bool:
        deed = traits(line.kind).deed
        # Of the fates, only a death by wounds has a cause.
        sorts = {line.topic, deed if deed != "fate" or "cause" in line.facts else ""}
        return (
            self.airman_id in (None, line.airman_id)
            and self.zone in (None, line.zone)
            and bool(sorts & EVENTS.get(self.event, sorts))
        )


class Found(Struct, frozen=True):
    mission_id: int
    line: LogLine


class Noted(Struct, frozen=True):
    """A medal, a line of the player's notes or an event on the ground, and the record that it is in."""

    table: Table | Literal["raids"]
    id: int
    text: str
    is_medal: bool = False


class ReplayTurn(Struct, frozen=True):
    """A turn's log, and the bomber at its end."""

    lines: list[LogLine]
    snapshot: Snapshot


def filtered(log: Sequence[LogLine], wanted: Filter) -> list[LogLine]:
    """The lines that pass, each run of them under its zone's heading."""
    kept: list[LogLine] = []
    heading = None
    for line in log:
        if line.tone == "heading" and wanted != Filter():
            heading = line
        elif wanted.passes(line):
            kept += [heading, line] if heading else [line]
            heading = None
    return kept


def search(db: Database, book: Book, words: str, wanted: Filter) -> list[Found]:
    """The lines of any mission in which every word begins a word, whatever its case and accents.

    No character is special. A tour's sentences are few enough to read through, so there is no index.
    """
    if not (patterns := _patterns(words)):
        return []
    men = {each.id: each.man for each in book.men}
    sentences = db.execute("SELECT id, mission_id, CAST(text AS TEXT), airman_id FROM entries ORDER BY id")
    hits = {
        entry: mission
        for entry, mission, text, airman in sentences
        if _matches(patterns, _folded(_in_full(text, men.get(airman))))
    }
    rest = "FROM entries WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
    lines = select(db, LogLine, rest, [str(list(hits))])
    return [
        Found(mission, line)
        for mission, line in zip(hits.values(), lines, strict=True)
        if wanted.passes(line) and not book.unseen.hides(mission, line)
    ]


def search_records(book: Book, words: str, wanted: Filter) -> list[Noted]:
    """As `search`, among honours, notes and events on the ground. They have no zone and no kind of event."""
    patterns = _patterns(words)
    if not patterns or wanted != Filter(wanted.airman_id):
        return []
    noted = []
    for man in (each for each in book.men if wanted.airman_id in (None, each.id)):
        for won in (honour for service in man.service for honour in service.honours):
            name = f"{won.name} ({won.short})" if won.kind == "medal" else won.name
            noted.append(Noted("airmen", man.id, f"{man.man.name}: {name}. {won.citation}", True))
        noted += _notes("airmen", man.man.name, man.remarks)
    for aircraft in book.aircraft if wanted.airman_id is None else ():
        noted += _notes("aircraft", aircraft.bomber.name, aircraft.remarks)
    for event in book.ground.happenings:
        if wanted.airman_id in (None, *event.men):
            noted.append(_on_the_ground(book, event, wanted.airman_id))
    return [each for each in noted if _matches(patterns, _folded(each.text))]


def _on_the_ground(book: Book, event: DiaryEntry, airman_id: int | None) -> Noted:
    text = f"{book.when(event)}: {event.text}"
    if event.men:
        return Noted("airmen", airman_id or event.men[0], text)
    if event.after_raid and not event.aircraft:
        return Noted("raids", event.after_raid, text)
    return Noted("aircraft", event.aircraft or book.aircraft[0].id, text)


def _notes(table: Table, name: str, remarks: Remarks) -> list[Noted]:
    return [
        Noted(table, remarks.id, f"{name}: {line}") for line in remarks.notes.splitlines() if line.strip()
    ]


def read_replay(db: Database, mission_id: int, log: Sequence[LogLine]) -> list[ReplayTurn]:
    """Those with anything in the log."""
    rows = db.execute(
        "SELECT turn, CAST(data AS BLOB) FROM snapshots WHERE mission_id = ? ORDER BY turn", [mission_id]
    )
    return [
        ReplayTurn(lines, msgspec.json.decode(data, type=Snapshot))
        for turn, data in rows
        if (lines := [line for line in log if line.turn == turn])
    ]


def _in_full(text: str, man: Airman | None) -> str:
    """The log calls a man by his surname, but he may be looked for by any of his names."""
    return f"{text} {man.name}" if man and man.surname in text else text


def _folded(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_PLAIN_MARKS))).casefold()


def _patterns(words: str) -> list[re.Pattern[str]]:
    return [
        re.compile(r"(?<![a-z0-9])" * word[0].isalnum() + re.escape(word)) for word in _folded(words).split()
    ]


def _matches(patterns: list[re.Pattern[str]], text: str) -> bool:
    return all(pattern.search(text) for pattern in patterns)
