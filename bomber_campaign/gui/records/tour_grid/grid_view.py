"""What the grid holds: one crew's stations by mission, or a squadron's bombers by raid."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.english import counted
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.paint.icons import FATE_ICONS
from bomber_campaign.gui.kit.short_names import short_job
from bomber_campaign.gui.records.pages.subject import Subject
from bomber_campaign.narration.turns_of_phrase import aircraft_end, outcome, target_of
from bomber_campaign.records.history.book import LOSSES, Book, mean_bombing
from bomber_campaign.records.history.service import Service, ServiceRecord

NEWCOMER = ""
"""In a key, the place of the initials."""
_STATIONS_KEY = {
    "kill": "kill",
    "light_wound": "light wound",
    "serious_wound": "serious",
    "killed": "killed",
    NEWCOMER: "replacement",
    "prisoner": "prisoner",
    "missing": "lost at sea",
    "parachute": "bailed out",
    "frostbite": "frostbite",
    "home": "tour over",
}
_BOARD_KEY = {
    "tick": "victory",
    "level": "draw",
    "cross": "defeat",
    "light_wound": "men lost",
    "killed": "bomber lost",
    NEWCOMER: "another bomber",
    "warning": "written off",
    "undo": "not counted",
}
_ALWAYS_IN_KEY = 5
_RESULT_MARKS = {"victory": "tick", "draw": "level", "defeat": "cross"}
_END_MARKS = {"lost": "killed", "beyond_repair": "warning"}


@dataclass(frozen=True)
class Square:
    mission_id: int
    airman_id: int | None
    marks: list[str]
    harm: bool
    in_words: str
    generation: int
    """0 for the first who held the row, 1 for the next, and so on."""
    initials: str
    """Those of a newcomer to the row."""


@dataclass(frozen=True)
class GridColumn:
    number: int
    flown: MissionRow | RaidRow | None = None
    """None for one still to come."""
    percent: int | None = None
    squares: dict[str, Square] = field(default_factory=dict)
    """By the row's key."""


@dataclass(frozen=True)
class GridFrame:
    columns: range
    rows: range


@dataclass(frozen=True)
class GridView:
    title: str = ""
    rows: Mapping[str, str] = field(default_factory=dict)
    """Each one's label, by its key."""
    columns: Sequence[GridColumn] = ()
    frames: Sequence[GridFrame] = ()
    """Round the squares of whoever, or whatever, is being read about."""
    chosen_row: str | None = None
    mean: float | None = None
    key: Mapping[str, str] = field(default_factory=dict)
    """What each mark means. The rarer ones are listed only if the grid has them."""
    labels_width: int = 116


class _Succession:
    """Who has held each row, in turn."""

    def __init__(self) -> None:
        self._holders: dict[str, list[int]] = {}
        self._last: dict[str, int] = {}

    def take(self, row: str, holder: int, name: str) -> tuple[int, str]:
        """Returns a square's generation and initials."""
        holders, words = self._holders.setdefault(row, []), name.split()
        holders += [holder] * (holder not in holders)
        new, self._last[row] = self._last.get(row, holder) != holder, holder
        initials = "".join(word[0] for word in words[:1] + words[1:][-1:]).upper()
        return holders.index(holder), initials * new


def stations_view(book: Book, subject: Subject | None = None) -> GridView:
    """Of the crew that he, or she, is with or was last with."""
    crew, holders = subject.crew if subject else book.crews[0].id, _Succession()
    missions = [each for each in book.missions if each.crew_id == crew]
    jobs = {role: man.job for each in missions for role, man in book.posted_on(each).items()}
    jobs |= {each.man.role: each.man.job for each in book.crew_of(crew)}
    columns = [
        GridColumn(
            mission.number,
            mission,
            mission.bomb_percent,
            {his.role: _man_s_square(record, his, holders) for record, his in book.crew_on(mission)},
        )
        for mission in missions
    ]
    columns += _to_come(book)
    name = f"Crew {crew}, now in {book.aircraft_of(crew).bomber.name}"
    return GridView(
        _with_earlier(book, name if book.is_squadron else f"The tour of {book.info.name}"),
        {role: short_job(job) for role, job in jobs.items()},
        columns,
        list(_service_frames(subject, columns, list(jobs))) if subject else (),
        subject.role if subject else None,
        mean_bombing(missions),
        _key(_STATIONS_KEY, columns),
    )


def board_view(book: Book, chosen: RaidRow | None = None) -> GridView:
    """A row is a crew, under the name of the bomber that it has now."""
    holders, columns = _Succession(), []
    for raid in book.raids:
        parts = book.parts_of(raid) if raid.result else []
        squares = {str(each.crew_id): _bomber_s_square(book, each, holders) for each in parts}
        mean = mean_bombing(parts)
        columns.append(GridColumn(raid.number, raid, None if mean is None else round(mean), squares))
    columns += _to_come(book)
    rows = {str(crew.id): f"{crew.id}  {book.aircraft_of(crew.id).bomber.name}" for crew in book.crews}
    framed = (at for at, raid in enumerate(book.raids) if chosen and raid.id == chosen.id)
    return GridView(
        _with_earlier(book, "Bombers by raid"),
        rows,
        columns,
        [GridFrame(range(at, at + 1), range(len(rows))) for at in framed],
        mean=book.mean_bombing,
        key=_key(_BOARD_KEY, columns),
        labels_width=148,
    )


def _with_earlier(book: Book, title: str) -> str:
    return title + f" · {len(book.info.earlier)} flown before" * bool(book.info.earlier)


def _to_come(book: Book) -> list[GridColumn]:
    begun = book.standing.counted + len(book.raids) - len(book.raids_flown)
    return [GridColumn(number) for number in range(begun + 1, book.info.length + 1)]


def _key(meanings: Mapping[str, str], columns: Sequence[GridColumn]) -> dict[str, str]:
    used = {mark for column in columns for square in column.squares.values() for mark in square.marks}
    listed = enumerate(meanings.items())
    return {mark: words for at, (mark, words) in listed if at < _ALWAYS_IN_KEY or mark in used}


def _man_s_square(record: ServiceRecord, service: Service, holders: _Succession) -> Square:
    mission, harm = service.mission, _worst_of(service)
    home = "home" if service.fate == "tour_complete" else ""
    words = tips.lines(
        f"{mission.number}. {target_of(mission)}",
        f"{service.rank} {record.man.name}, {service.job.lower()}",
        *(f"{deed.sentence}." for deed in service.deeds),
    )
    marks = [mark for mark in ("kill" if service.kills else "", harm or home) if mark]
    return Square(
        mission.id,
        record.id,
        marks,
        bool(harm),
        words,
        *holders.take(service.role, record.id, record.man.name),
    )


def _worst_of(service: Service) -> str:
    """The icon of the worst that befell him, if anything did."""
    if service.fate in LOSSES:
        return FATE_ICONS[service.fate]
    sorts = {deed.sort for deed in service.deeds}
    return next(
        (sort for sort in ("serious_wound", "light_wound", "parachute", "frostbite") if sort in sorts), ""
    )


def _bomber_s_square(book: Book, mission: MissionRow, holders: _Succession) -> Square:
    name, lost = book.aircraft_on(mission).bomber.name, book.lost_on(mission)
    harm = _END_MARKS.get(mission.aircraft_fate or "") or "light_wound" * bool(lost)
    result = _RESULT_MARKS.get(mission.result or "", "") if mission.counts else "undo"
    bombs = "no drop" if mission.bomb_percent is None else f"{mission.bomb_percent}% on target"
    words = tips.lines(
        f"{mission.number}. {target_of(mission)}",
        f"{name}: {outcome(mission).lower()}, {bombs}.",
        f"{counted(book.kills_on(mission), 'kill')}, {counted(lost, 'man', 'men')} lost.",
        f"{aircraft_end(mission)}.",
    )
    marks, row = [mark for mark in (result, harm) if mark], str(mission.crew_id)
    return Square(
        mission.id,
        None,
        marks,
        mission.aircraft_fate in _END_MARKS,
        words,
        *holders.take(row, mission.aircraft_id, name),
    )


def _service_frames(subject: Subject, columns: Sequence[GridColumn], roles: list[str]) -> Iterator[GridFrame]:
    """One for each unbroken run in one station. An aircraft's takes in all the stations."""
    flown = {stop.mission.id: stop.role for stop in subject.stops}

    def rows_at(column: GridColumn) -> range:
        if column.flown and column.squares:
            there, role = column.flown.id in flown, flown.get(column.flown.id)
        else:
            there, role = subject.posted, subject.role
        if not there or (role and role not in roles):
            return range(0)
        return range(roles.index(role), roles.index(role) + 1) if role else range(len(roles))

    for rows, run in groupby(range(len(columns)), lambda at: rows_at(columns[at])):
        if rows:
            first, *rest = run
            yield GridFrame(range(first, first + 1 + len(rest)), rows)
