"""What the records' lists hold."""

from dataclasses import dataclass

from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.english import counted, long_date
from bomber_campaign.gui.kit.paint.icons import FATE_ICONS
from bomber_campaign.gui.records.row_list import ListRow
from bomber_campaign.narration.turns_of_phrase import AIRCRAFT_FATES, outcome, target_of
from bomber_campaign.records.history.aircraft import AircraftRecord
from bomber_campaign.records.history.book import Book, mean_bombing
from bomber_campaign.records.history.corrections import Table
from bomber_campaign.records.history.service import ServiceRecord
from bomber_campaign.records.reports.telling.biography import post_of

AIRCRAFT_ICONS = {"serviceable": "bomb", "beyond_repair": "warning", "lost": "cross"}
_FIGURES, _SCORES = ("Flown", "Kills"), ("Bombs", "Kills")
_UNBRIEFED = "Not yet briefed"


@dataclass(frozen=True)
class Who:
    """A man or an aircraft."""

    table: Table
    id: int


def roster_rows(book: Book) -> list[ListRow]:
    """Crew by crew, and then those who are with none."""
    rows = []
    for crew in book.crews:
        rows += [
            ListRow(f"Crew {crew.id}" if book.is_squadron else "Roster", _FIGURES),
            *_crew(book, crew.id),
        ]
    spares = [_man(book, record, _job(record), "pause") for record in book.spares]
    spares += [_aircraft(each) for each in book.aircraft if each.serving and each.bomber.crew_id is None]
    others = {
        "Spares": spares,
        "Absent friends": [_man(book, each, each.fate, FATE_ICONS[each.man.fate]) for each in book.absent],
        "Earlier aircraft": [_aircraft(each) for each in book.aircraft if not each.serving],
    }
    return rows + [row for title, listed in others.items() if listed for row in (ListRow(title), *listed)]


def mission_rows(book: Book) -> list[ListRow]:
    """A squadron's are under the heading of their raid."""
    if not book.is_squadron:
        return [ListRow(f"{book.word}s", _SCORES), *(_mission(book, each) for each in book.missions)]
    rows = []
    for raid in book.raids:
        rows.append(ListRow(f"{raid.number} · {raid.target or _UNBRIEFED}", _SCORES))
        rows += [_part(book, each) for each in book.parts_of(raid)]
    return rows or [ListRow("Raids", _SCORES)]


def raid_rows(book: Book) -> list[ListRow]:
    return [ListRow("Raids", _SCORES), *(_raid(book, each) for each in book.raids)]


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


def _crew(book: Book, crew: int) -> list[ListRow]:
    men, aircraft = book.crew_of(crew), _aircraft(book.aircraft_of(crew))
    flying = enumerate((each for each in men if not each.man.away), 1)
    rows = [_man(book, record, _job(record), number) for number, record in flying]
    rows += [_man(book, record, _job(record), "pause") for record in men if record.man.away]
    return [aircraft, *rows] if book.is_squadron else [*rows, aircraft]


def _job(record: ServiceRecord) -> str:
    return f"{record.man.rank} · {record.man.job}" + " · away" * bool(record.man.away)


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
        record.man.surname,
    )


def _aircraft(record: AircraftRecord) -> ListRow:
    bomber, figures = record.bomber, (str(record.missions), str(record.kills or ""))
    detail = f"{bomber.type} · {record.fate}" if record.serving else record.fate
    return ListRow(bomber.name, figures, detail, AIRCRAFT_ICONS[bomber.fate], key=Who("aircraft", record.id))


def _scores(book: Book, missions: list[MissionRow]) -> tuple[str, str]:
    mean = mean_bombing(missions)
    return "" if mean is None else f"{mean:.0f}%", str(sum(map(book.kills_on, missions)) or "")


def _day(flown: MissionRow | RaidRow, scores: tuple[str, str], more: str = "") -> ListRow:
    detail = " · ".join(filter(None, [outcome(flown), long_date(flown.date), more]))
    return ListRow(
        flown.target or _UNBRIEFED, scores, detail, flown.number, flown.result == "defeat", flown.id
    )


def _mission(book: Book, mission: MissionRow) -> ListRow:
    return _day(mission, _scores(book, [mission]))


def _raid(book: Book, raid: RaidRow) -> ListRow:
    lost = sum(each.aircraft_fate not in (None, "serviceable") for each in book.parts_of(raid))
    return _day(raid, _scores(book, book.parts_of(raid)), f"{lost} lost" * bool(lost))


def _part(book: Book, mission: MissionRow) -> ListRow:
    """One bomber's, in a squadron's raid."""
    fate, lost = mission.aircraft_fate or "serviceable", book.lost_on(mission)
    detail = [outcome(mission), AIRCRAFT_FATES[fate] * (fate != "serviceable")]
    detail += [f"{counted(lost, 'man', 'men')} lost"] * bool(lost)
    return ListRow(
        book.aircraft_on(mission).bomber.name,
        _scores(book, [mission]),
        " · ".join(filter(None, detail)),
        mission.crew_id,
        mission.result == "defeat",
        mission.id,
    )


def _remembered(book: Book, record: ServiceRecord) -> ListRow:
    man = record.man
    when = [f"{target_of(last.mission)}, {long_date(last.mission.date)}" for last in record.service[-1:]]
    return ListRow(
        f"{record.title}, {post_of(book, record)}, aged {man.age}",
        (str(record.missions),),
        " · ".join([record.end, *when, *([f"of {man.town}"] if man.town else [])]),
        FATE_ICONS[man.fate],
        key=Who("airmen", record.id),
        portrait=book.portrait(record),
    )
