"""What the records' lists hold."""

from dataclasses import dataclass

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.english import long_date
from bomber_campaign.gui.kit.paint.icons import FATE_ICONS
from bomber_campaign.gui.records.row_list import ListRow
from bomber_campaign.narration.turns_of_phrase import outcome, target_of
from bomber_campaign.records.history.aircraft import AircraftRecord
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.corrections import Table
from bomber_campaign.records.history.service import ServiceRecord

AIRCRAFT_ICONS = {"serviceable": "bomb", "beyond_repair": "warning", "lost": "cross"}


@dataclass(frozen=True)
class Who:
    """A man or an aircraft."""

    table: Table
    id: int


def roster_rows(book: Book) -> list[ListRow]:
    serving = [
        _man(book, record, f"{record.man.rank} · {record.man.job}", number)
        for number, record in enumerate(book.crew, 1)
    ]
    absent = [_man(book, record, record.fate, FATE_ICONS[record.man.fate]) for record in book.absent]
    *lost, flying = map(_aircraft, book.aircraft)
    return [
        ListRow("Roster", ("Flown", "Kills")),
        *serving,
        flying,
        *([ListRow("Absent friends"), *absent] if absent else []),
        *([ListRow("Earlier aircraft"), *lost] if lost else []),
    ]


def mission_rows(book: Book) -> list[ListRow]:
    return [ListRow(f"{book.word}s", ("Bombs", "Kills")), *(_mission(book, each) for each in book.missions)]


def roll_of_honour(book: Book) -> list[ListRow]:
    """The dead, then the prisoners, in the order in which they were lost."""
    rows: list[ListRow] = []
    for title, men in (
        ("They gave their lives", [each for each in book.absent if each.dead]),
        ("Prisoners of war", [each for each in book.absent if each.man.fate == "captured"]),
    ):
        rows += (
            [ListRow(f"{title} · {len(men)}", ("Flown",)), *(_remembered(book, each) for each in men)]
            if men
            else []
        )
    return rows


def _man(book: Book, record: ServiceRecord, detail: str, mark: str | int) -> ListRow:
    figures = (str(record.missions), str(record.kills or ""))
    return ListRow(
        record.man.name,
        figures,
        detail,
        mark,
        record.man.fate == "invalided",
        Who("airmen", record.id),
        book.portrait(record),
    )


def _aircraft(record: AircraftRecord) -> ListRow:
    bomber, figures = record.bomber, (str(record.missions), str(record.kills or ""))
    detail = f"{bomber.type} · {record.fate}" if record.serving else record.fate
    return ListRow(bomber.name, figures, detail, AIRCRAFT_ICONS[bomber.fate], key=Who("aircraft", record.id))


def _mission(book: Book, mission: MissionRow) -> ListRow:
    bombs = "" if mission.bomb_percent is None else f"{mission.bomb_percent}%"
    return ListRow(
        mission.target or "Not yet briefed",
        (bombs, str(book.kills_on(mission) or "")),
        f"{outcome(mission)} · {long_date(mission.date)}",
        mission.number,
        mission.result == "defeat",
        mission.id,
    )


def _remembered(book: Book, record: ServiceRecord) -> ListRow:
    man = record.man
    when = [f"{target_of(last.mission)}, {long_date(last.mission.date)}" for last in record.service[-1:]]
    return ListRow(
        f"{record.title}, {man.job.lower()}, aged {man.age}",
        (str(record.missions),),
        " · ".join([record.end, *when, *([f"of {man.town}"] if man.town else [])]),
        FATE_ICONS[man.fate],
        key=Who("airmen", record.id),
        portrait=book.portrait(record),
    )
