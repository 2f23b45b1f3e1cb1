"""A crew from a spreadsheet, saved or copied, in the columns of the exported roster."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.campaign.recruits import new_man
from bomber_campaign.campaign.roster import LONGEST_NAME, Airman, name_problem, one_line
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.problems import BadTables, Place, Problem, Problems, no_such, refusal
from bomber_campaign.charts.reading.cells import fold, tidy
from bomber_campaign.charts.reading.csv_grid import Grid, read_grid
from bomber_campaign.charts.reading.limits import MEGABYTE, MOST_FILE_BYTES
from bomber_campaign.charts.schema.table_rows import Station
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.english import counted, listed, lower_first
from bomber_campaign.files import cause_of, read_at_most

FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
"""An export puts an apostrophe before text that begins with one, lest a spreadsheet run it."""

MOST_EARLIER = 999
"""Missions, or kills."""
MOST_SPARES = 200
_AGES = 14, 99
_MOST_PROBLEMS = 20

NEEDED = ("name", "station")
_COLUMNS = (*NEEDED, "rank", "town", "age", "missions", "kills", "fate", "bomber")
_ALSO_CALLED = {"home_town": "town", "hometown": "town"}
_SIDES = {"left": "port", "right": "starboard", "stbd": "starboard"}


class Roster(Struct, frozen=True):
    men: tuple[Airman, ...]
    """A man's `crew_id` counts `bombers` from 1. A spare has none."""
    bombers: tuple[str, ...] = ()
    """Their names, if it gives them."""


def open_roster(path: Path, theatre: Theatre, random: Chance, most_bombers: int) -> Roster:
    try:
        data = read_at_most(path, MOST_FILE_BYTES + 1)
    except OSError as error:
        raise refusal(Place(str(path)), cause_of(error)) from error
    return read_roster(data, str(path), theatre, random, most_bombers)


def read_roster(data: bytes, source: str, theatre: Theatre, random: Chance, most_bombers: int) -> Roster:
    """What it leaves blank of a man is drawn. Raises BadTables, naming each mistake by row and column."""
    problems, men = Problems(), list[Airman]()
    rows = [(place, cells) for place, cells in _rows(data, source) if _is_wanted(cells)]
    bombers = _bombers(rows, most_bombers)
    posts: dict[tuple[int | None, str], Place] = {}
    for place, cells in rows:
        if len(problems.found) >= _MOST_PROBLEMS:
            break
        if not (man := _man(place, cells, theatre, random, problems)):
            continue
        crew = bombers[fold(cells["bomber"])][0] if cells["bomber"] else None if bombers else 1
        first = posts.setdefault((crew, man.role), place)
        if first != place and not bombers:
            problems.add(place, "station", f'"{man.job}" is taken already, by the man in row {first.row}')
        # A squadron's export lists a stand-in beside the man whose place he has taken.
        men.append(replace(man, crew_id=crew if first == place else None))
    problems.raise_any()
    if not men:
        raise refusal(Place(source), "it lists nobody whose fate is fit")
    if sum(man.crew_id is None for man in men) > MOST_SPARES:
        raise refusal(Place(source), f"a roster may have at most {MOST_SPARES} spares")
    return Roster(tuple(men), tuple(name for _, name in bombers.values()))


def read_block(
    copied: str, source: str, theatre: Theatre, men: Sequence[Airman], columns: Sequence[str]
) -> list[Airman]:
    """The men, with cells that have no headings laid over those columns. Raises BadTables."""
    rows = [line.split("\t") for line in copied.rstrip().splitlines()]
    if len(rows) > len(men) or max(map(len, rows)) > len(columns):
        room = f"{counted(len(men), 'row')} of {listed(columns)}"
        cause = f"from here there is room for {room}. To paste other columns, copy their headings too"
        raise refusal(Place(source), cause)
    problems, changed = Problems(), list(men)
    for at, row in enumerate(rows):
        cells = dict(zip(columns, map(_unguarded, row), strict=False))
        changed[at] = replace(men[at], **_fields(Place(source, at + 1), cells, theatre, problems))
    problems.raise_any()
    return changed


def has_headings(data: bytes) -> bool:
    """Whether some cells that were copied are a roster at all."""
    try:
        return set(NEEDED) <= set(read_grid(data, NEEDED).header)
    except ValueError:
        return True  # Reading it will say what is wrong.


def _count(cell: str, least: int = 0, most: int = MOST_EARLIER) -> int:
    """Raises ValueError with the cause."""
    found = re.fullmatch(r"'?\+?0*(\d{1,9})(?:[.,]0{1,2})?", cell, re.ASCII)
    if not found or not least <= int(found[1]) <= most:
        raise ValueError(f'"{cell[:LONGEST_NAME]}" is not a whole number from {least} to {most}')
    return int(found[1])


def _rows(data: bytes, source: str) -> Iterator[tuple[Place, dict[str, str]]]:
    grid = _grid(data, source)
    header, heading = (
        [_ALSO_CALLED.get(each, each) for each in grid.header],
        Place(source, grid.header_at + 1),
    )
    problems = Problems()
    for column in _COLUMNS:
        if header.count(column) > 1:
            problems.add(heading, column, "there are two columns of this name")
        elif column in NEEDED and column not in header:
            problems.add(heading, column, "this column is needed, and no heading names it")
    problems.raise_any()
    for number, row in enumerate(grid.rows[grid.header_at + 1 :], grid.header_at + 2):
        cells = dict.fromkeys(_COLUMNS, "") | dict(zip(header, map(_unguarded, row), strict=False))
        if any(map(tidy, row[len(header) :])):
            raise refusal(Place(source, number), "it has more cells than there are headings")
        yield Place(source, number), cells


def _grid(data: bytes, source: str) -> Grid:
    try:
        if len(data) > MOST_FILE_BYTES:
            raise ValueError(f"a roster may be at most {MOST_FILE_BYTES // MEGABYTE} MB")
        return read_grid(data, NEEDED)
    except ValueError as error:
        raise refusal(Place(source), str(error)) from error


def _unguarded(cell: str) -> str:
    """A dash by itself is a blank."""
    cell = one_line(tidy(cell))
    if cell in ("-", "–", "—"):
        return ""
    return cell[1:].lstrip() if cell.startswith("'") and cell[1:].lstrip().startswith(FORMULA_MARKS) else cell


def _is_wanted(cells: Mapping[str, str]) -> bool:
    """A station with nothing beside it is left for a new man. The headings may be repeated."""
    filled = any(cells[column] for column in ("name", "missions", "kills"))
    return filled and fold(cells["fate"]) in ("", "fit") and fold(cells["station"]) != "station"


def _bombers(rows: list[tuple[Place, dict[str, str]]], most: int) -> dict[str, tuple[int, str]]:
    """Each one's crew and name, by the form in which names are compared."""
    bombers: dict[str, tuple[int, str]] = {}
    for place, cells in (row for row in rows if row[1]["bomber"]):
        bombers.setdefault(fold(name := cells["bomber"]), (len(bombers) + 1, name))
        if problem := name_problem(name):
            raise BadTables([Problem(place, "bomber", lower_first(problem))])
        if len(bombers) > most:
            cause = f'"{name}" is one too many, since this tour has {counted(most, "bomber")}'
            raise BadTables([Problem(place, "bomber", cause)])
    return bombers


def _man(
    place: Place, cells: Mapping[str, str], theatre: Theatre, random: Chance, problems: Problems
) -> Airman | None:
    found, his = len(problems.found), _fields(place, cells, theatre, problems)
    for column in (each for each in NEEDED if not cells[each]):
        problems.add(place, column, f"every man needs a {column}")
    if len(problems.found) > found:
        return None
    return replace(new_man(theatre, theatre.kind().crew[str(his["role"])], random), **his)


def _fields(
    place: Place, cells: Mapping[str, str], theatre: Theatre, problems: Problems
) -> dict[str, object]:
    """Those of an `Airman` that the cells give."""
    readers: dict[str, tuple[str, Callable[[str], object]]] = {
        "station": ("role", lambda cell: _station(cell, theatre).station),
        "name": ("name", _words),
        "rank": ("rank", lambda cell: _rank(_words(cell), theatre)),
        "town": ("town", _words),
        "age": ("age", lambda cell: _count(cell, *_AGES)),
        "missions": ("earlier_missions", _count),
        "kills": ("earlier_kills", _count),
    }
    his: dict[str, object] = {}
    for column, (field, reader) in readers.items():
        try:
            his |= {field: reader(cells[column])} if cells.get(column) else {}
        except ValueError as error:
            problems.add(place, column, str(error))
    return his


def _words(cell: str) -> str:
    if len(cell) > LONGEST_NAME:
        raise ValueError(f"it can have at most {LONGEST_NAME} characters")
    return cell


def _letters(name: str) -> str:
    """So that Co-pilot is the copilot, and 1st Lt. a 1st Lt."""
    return re.sub(r"[\W_]+", "", fold(name))


def _station(cell: str, theatre: Theatre) -> Station:
    """By its id, its name or its gun's."""
    kind = theatre.kind()
    names = [
        *((gun.name, gun.station) for gun in kind.guns.values() if gun.station in kind.crew),
        *((each.name, each.station) for each in kind.crew.values()),
        *((station, station) for station in kind.crew),
    ]
    known = {_letters(name): station for name, station in names}
    in_our_words = " ".join(_SIDES.get(word, word) for word in re.split(r"[\W_]+", fold(cell)))
    if not (station := known.get(_letters(cell)) or known.get(_letters(in_our_words))):
        raise ValueError(no_such("station", cell[:LONGEST_NAME], (each.name for each in kind.crew.values())))
    return kind.crew[station]


def _rank(cell: str, theatre: Theatre) -> str:
    """As the air force writes it, so that he can be promoted. One that it does not know stands as typed."""
    ranks = theatre.air_force.ranks.values()
    return next(
        (each.rank for each in ranks if _letters(cell) in map(_letters, (each.rank, each.title))), cell
    )
