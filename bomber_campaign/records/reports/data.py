"""The roster, the missions and the raids as CSV and JSON. These field names are public."""

import csv
import datetime
import io
from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from bomber_campaign.campaign.orders.field_order import in_words
from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.campaign.roster_file import FORMULA_MARKS
from bomber_campaign.records.history.between_raids import DiaryEntry
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.service import ServiceRecord


class RosterLine(Struct, frozen=True):
    id: int
    rank: str
    name: str
    station: str
    town: str
    age: int
    missions: int
    kills: int
    wounds: int
    evasions: int
    rating: str
    fate: str
    medals: list[str]
    notes: str


class MissionLine(Struct, frozen=True):
    number: int
    date: datetime.date
    target: str | None
    target_type: str | None
    aircraft: str
    result: str | None
    counts: bool | None
    bomb_percent: int | None
    kills: int | None
    men_lost: int | None
    aircraft_fate: str | None
    rewinds: int
    crew: list[str]


class RaidLine(Struct, frozen=True):
    id: int
    number: int
    date: datetime.date
    target: str | None
    target_type: str | None
    result: str | None
    counts: bool | None
    bombers: list[str]
    typed_dice: bool
    ordered: list[str]
    """What was set by order, and not rolled."""


class GroundLine(Struct, frozen=True):
    after_raid: int | None
    kind: str
    text: str
    men: list[int]
    aircraft: str | None


def roster_csv(book: Book, men: Sequence[ServiceRecord]) -> str:
    """The figures are for each man's whole service."""
    columns = [*RosterLine.__struct_fields__, *["bomber"] * _has_postings(book)]
    return as_csv(columns, (_roster_row(book, record) for record in men))


def missions_csv(book: Book, missions: Sequence[MissionRow]) -> str:
    columns = [*MissionLine.__struct_fields__, *["raid"] * book.is_squadron]
    return as_csv(columns, (_mission_row(book, each) for each in missions))


def as_json(
    book: Book, men: Sequence[ServiceRecord], missions: Sequence[MissionRow], ground: Sequence[DiaryEntry]
) -> str:
    info = book.info
    tour: dict[str, object] = {
        "name": info.name,
        "theatre": info.theatre,
        "campaign": info.campaign,
        "options": info.options,
        "length": info.length,
        "flown": book.standing.counted,
        "verdict": book.standing.verdict,
        "rewinds": sum(each.rewinds for each in book.missions),
    }
    if info.earlier:
        tour["earlier"] = info.earlier
    flown = {mission.raid_id for mission in missions}
    whole: dict[str, object] = {
        "tour": tour,
        "roster": _json_roster(book, men),
        "missions": [_mission_row(book, each) for each in missions],
        "raids": [_raid_line(book, raid) for raid in book.raids if raid.id in flown],
    }
    if book.ground.happenings:
        names = {each.id: each.bomber.name for each in book.aircraft}
        whole["ground"] = [
            GroundLine(each.after_raid, each.kind, each.text, each.men, names.get(each.aircraft or 0))
            for each in ground
        ]
    return msgspec.json.format(msgspec.json.encode(whole), indent=2).decode() + "\n"


def _has_postings(book: Book) -> bool:
    """Whether a man's station is no longer enough to say where he is."""
    return book.is_squadron or any(each.serving and not each.man.on_duty for each in book.men)


def _roster_row(book: Book, record: ServiceRecord) -> dict[str, object]:
    crew = record.man.crew_id if record.serving else None
    return asdict(_roster_line(record)) | {
        "bomber": book.aircraft_of(crew).bomber.name if crew else None,
        "earlier_missions": record.man.earlier_missions,
        "earlier_kills": record.man.earlier_kills,
    }


def _json_roster(book: Book, men: Sequence[ServiceRecord]) -> list[dict[str, object]]:
    """A key that means nothing in this tour is left out for every man alike."""
    keys = [*RosterLine.__struct_fields__, *["bomber"] * _has_postings(book)]
    if any(each.man.earlier_missions or each.man.earlier_kills for each in book.men):
        keys += ["earlier_missions", "earlier_kills"]
    rows = (_roster_row(book, record) for record in men)
    return [{key: row[key] for key in keys} for row in rows]


def _mission_row(book: Book, mission: MissionRow) -> dict[str, object]:
    return asdict(_mission_line(book, mission)) | {"raid": mission.raid_id}


def as_csv(columns: list[str], rows: Iterable[dict[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula; an apostrophe keeps it text."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = " | ".join(value)
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA_MARKS) else value


def _roster_line(record: ServiceRecord) -> RosterLine:
    man = record.man
    return RosterLine(
        record.id,
        man.rank,
        man.name,
        man.role,
        man.town,
        man.age,
        record.missions,
        record.kills,
        record.wounds,
        record.evasions,
        record.rating,
        man.fate,
        [medal.name for medal in record.medals],
        record.remarks.notes,
    )


def _raid_line(book: Book, raid: RaidRow) -> RaidLine:
    parts = book.parts_of(raid)
    names, typed = book.names_of(parts), any(each.typed_dice for each in parts)
    ordered = in_words(raid.orders, "" if book.is_squadron else names[0]) if raid.orders else []
    day = raid.number, raid.date, raid.target, raid.target_type, raid.result, raid.counts
    return RaidLine(raid.id, *day, names, typed, ordered)


def _mission_line(book: Book, mission: MissionRow) -> MissionLine:
    return MissionLine(
        mission.number,
        mission.date,
        mission.target,
        mission.target_type,
        book.aircraft_on(mission).bomber.name,
        mission.result,
        mission.counts,
        mission.bomb_percent,
        book.kills_on(mission) if mission.result else None,
        book.lost_on(mission) if mission.result else None,
        mission.aircraft_fate,
        mission.rewinds,
        [record.man.name for record in book.men_on(mission)],
    )
