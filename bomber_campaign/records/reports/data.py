"""The roster and the missions as CSV and JSON. These field names are public."""

import csv
import datetime
import io
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.service import ServiceRecord

_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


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


def roster_lines(men: Sequence[ServiceRecord]) -> list[RosterLine]:
    """The figures are for each man's whole service."""
    return [_roster_line(record) for record in men]


def mission_lines(book: Book, missions: Sequence[MissionRow]) -> list[MissionLine]:
    return [_mission_line(book, each) for each in missions]


def as_csv(kind: type[Struct], lines: Sequence[Struct]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(kind.__struct_fields__)
    writer.writerows([_cell(value) for value in msgspec.structs.astuple(line)] for line in lines)
    return text.getvalue()


def as_json(book: Book, men: Sequence[ServiceRecord], missions: Sequence[MissionRow]) -> str:
    info = book.info
    tour = {
        "name": info.name,
        "theatre": info.theatre,
        "campaign": info.campaign,
        "options": info.options,
        "length": info.length,
        "flown": book.standing.counted,
        "verdict": book.standing.verdict,
        "rewinds": sum(each.rewinds for each in book.missions),
    }
    flown = {mission.raid_id for mission in missions}
    whole = {
        "tour": tour,
        "roster": roster_lines(men),
        "missions": [asdict(_mission_line(book, each)) | {"raid": each.raid_id} for each in missions],
        "raids": [_raid_line(book, raid) for raid in book.raids if raid.id in flown],
    }
    return msgspec.json.format(msgspec.json.encode(whole), indent=2).decode() + "\n"


def _cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula; an apostrophe keeps it text."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = " | ".join(value)
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA) else value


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
    bombers = [book.aircraft_on(each).bomber.name for each in book.missions if each.raid_id == raid.id]
    return RaidLine(
        raid.id, raid.number, raid.date, raid.target, raid.target_type, raid.result, raid.counts, bombers
    )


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
