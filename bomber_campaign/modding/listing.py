"""One file as the workshop shows it: each row with its odds, and with how it differs from print."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.charts.dice import Dice, dice_named
from bomber_campaign.charts.mods import BASE, TABLETOP, Mod, folder_of, stock_tables
from bomber_campaign.charts.odds import of_span
from bomber_campaign.charts.reading.cells import fold, unguard
from bomber_campaign.charts.reading.chart_files import group_by
from bomber_campaign.charts.reading.roll_ranges import has_ranges, with_ends, with_range
from bomber_campaign.charts.reading.table_lines import ENDS, ROLL, Line
from bomber_campaign.charts.schema.columns import number, whole_number
from bomber_campaign.modding.shapes import NOTES, FileShape, file_lines, folders_under, grid_of, shape_of

RowStanding = Literal["same", "changed", "new", "dropped", "unused"]


class RowChange(Struct, frozen=True):
    """A row that is not as printed. With no `was` it is new; with no `now` it has been dropped."""

    now: Line | None
    was: Line | None
    columns: tuple[str, ...] = ()


class RowOdds(Struct, frozen=True):
    """A row's exact chance on an unmodified roll."""

    chart: str
    naturals: tuple[int, ...]
    chance: float
    throws: int

    @property
    def ways(self) -> int:
        return round(self.chance * self.throws)


class ListedRow(Struct, frozen=True):
    number: int | None
    """As a spreadsheet numbers it. None for a printed row that the mod has dropped."""
    cells: tuple[str, ...]
    standing: RowStanding = "same"
    was: dict[str, str] = {}
    """What was printed in each column that has changed."""
    odds: RowOdds | None = None
    odds_were: RowOdds | None = None


class Listing(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: tuple[ListedRow, ...]


def list_file(mod: Mod, path: str, theatre_id: str) -> Listing:
    """`mod` may be the stock tables."""
    grid = grid_of(path, mod.files[path])
    width = max((at + 1 for row in grid.rows for at, cell in enumerate(row) if cell.strip()), default=0)
    columns = tuple([*grid.header, *[""] * width][:width])
    lines = {line.place.row: line for line in file_lines(path, mod.files[path])}
    changed = [] if mod is stock_tables() or not folder_of(path) else _changes(mod, path)
    by_row = {change.now.place.row: change for change in changed if change.now}
    unused = {line.place.row for line in _replaced_lines(mod, path, folders_under(theatre_id, [mod]))}
    rows = []
    for at, row in enumerate(grid.rows[grid.header_at + 1 :], grid.header_at + 2):
        cells = tuple([*(unguard(cell.strip()) for cell in row), *[""] * width][:width])
        rows.append(_listed(at, cells, lines.get(at), by_row.get(at), at in unused))
    dropped = [change.was for change in changed if change.was and not change.now]
    gone = [ListedRow(None, tuple(map(was.get, columns)), "dropped") for was in dropped]
    return Listing(columns, (*rows, *gone))


def _listed(
    number: int, cells: tuple[str, ...], line: Line | None, change: RowChange | None, unused: bool
) -> ListedRow:
    odds = _odds_of(line) if line else None
    if unused or change is None:
        return ListedRow(number, cells, "unused" if unused else "same", odds=odds)
    if change.was is None:
        return ListedRow(number, cells, "new", odds=odds)
    was = {column: change.was.get(column) for column in change.columns}
    return ListedRow(number, cells, "changed", was, odds, _odds_of(change.was))


def _odds_of(line: Line) -> RowOdds | None:
    """None unless this is a sound row of a dice chart or of B-3."""
    try:
        if "roll" in line.cells and "position" in line.cells:
            return _odds("B-3", dice_named("d66"), [replace(line, cells=dict.fromkeys(ENDS, line.get(ROLL)))])
        return _odds(line.get("chart"), dice_named(line.get("dice").casefold()), with_ends(line))
    except ValueError:
        return None


def _odds(chart: str, dice: Dice, ranges: list[Line]) -> RowOdds | None:
    ends = [[whole_number(line.get(end), -99, 999) for end in ENDS] for line in ranges]
    if any(low > high for low, high in ends):
        return None
    naturals = tuple(each for each in dice.naturals if any(low <= each <= high for low, high in ends))
    return RowOdds(chart, naturals, sum(of_span(dice, each, each) for each in naturals), len(dice.outcomes))


def _replaced_lines(mod: Mod, path: str, layers: Sequence[str]) -> list[Line]:
    """The rows of a file that a campaign of these folders never uses, since one above has its own."""
    shape = shape_of(path)
    above = layers[layers.index(folder_of(path)) + 1 :] if folder_of(path) in layers else []
    keys = {
        key
        for each in (stock_tables(), mod)
        for other, data in each.files.items()
        if folder_of(other) in above and shape_of(other).kind == shape.kind
        for key in group_by(file_lines(other, data), *shape.key)
    }
    groups = group_by(file_lines(path, mod.files[path]), *shape.key) if keys else {}
    return [line for key, lines in groups.items() if key in keys for line in lines]


def printed_files(theatre_id: str, mods: Sequence[Mod]) -> list[str]:
    """The stock files that a campaign uses any row of, by name, and then the tabletop battles'."""
    stock, layers = stock_tables(), folders_under(theatre_id, mods)
    printed = folders_under(theatre_id, [stock])
    used = [
        path
        for path, data in stock.files.items()
        if folder_of(path) in layers
        and len(_replaced_lines(stock, path, printed)) < len(file_lines(path, data))
    ]
    battles = [path for path in stock.files if folder_of(path).startswith(TABLETOP)]
    return [*sorted(used, key=in_print_order), *battles]


def in_print_order(path: str) -> tuple[bool, list[str], bool]:
    name = path.rpartition("/")[2]
    return (
        name[0].islower(),
        [part.zfill(3) for part in name.replace("_", "-").split("-")],
        folder_of(path) == BASE,
    )


def _changes(mod: Mod, path: str) -> list[RowChange]:
    shape = shape_of(path)
    printed = _printed(shape, folders_under(folder_of(path), [mod]))
    own = group_by(file_lines(path, mod.files[path]), *shape.key)
    return [change for key, lines in own.items() for change in _compare(shape, lines, printed.get(key, []))]


def _printed(shape: FileShape, folders: Sequence[str]) -> dict[tuple[str, ...], list[Line]]:
    groups: dict[tuple[str, ...], list[Line]] = {}
    for folder in folders:
        for path, data in stock_tables().files.items():
            if folder_of(path) == folder and shape_of(path).kind == shape.kind:
                groups |= group_by(file_lines(path, data), *shape.key)
    return groups


def _compare(shape: FileShape, own: list[Line], printed: list[Line]) -> list[RowChange]:
    """Rows are paired most alike first, so that adding or moving one does not mark all the others."""
    printed = list(map(with_range, printed)) if has_ranges(own[0]) else printed
    pairs = [RowChange(now, was, _differing(shape, now, was)) for now in own for was in printed]
    found: list[RowChange] = []
    paired: set[int] = set()
    for pair in sorted(pairs, key=_unlikeness):
        if not paired & {id(pair.now), id(pair.was)}:
            paired |= {id(pair.now), id(pair.was)}
            found += [pair] if pair.columns else []
    added = [RowChange(now, None) for now in own if id(now) not in paired]
    return found + added + [RowChange(None, was) for was in printed if id(was) not in paired]


def _unlikeness(pair: RowChange) -> tuple[bool, bool, int]:
    """A row is known first by where it stands, and then by its effect more than by its rolls."""
    places = ("case", "zone") if pair.now and has_ranges(pair.now) else ("case", "zone", ROLL)
    elsewhere = not set(places).isdisjoint(pair.columns)
    return elsewhere, "effect" in pair.columns and len(pair.columns) > 2, len(pair.columns)


def _differing(shape: FileShape, now: Line, was: Line) -> tuple[str, ...]:
    columns = (column for column in dict.fromkeys((*was.cells, *shape.defaults)) if column not in NOTES)
    return tuple(column for column in columns if _value(shape, now, column) != _value(shape, was, column))


def _value(shape: FileShape, line: Line, column: str) -> str | float:
    text = line.get(column) or shape.defaults.get(column, "")
    with suppress(ValueError):
        return number(text, -1e6, 999) if text[-1:].isdigit() else fold(text)
    return fold(text)
