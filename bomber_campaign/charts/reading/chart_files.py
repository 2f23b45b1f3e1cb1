"""Build charts from the rows of chart files, proving that each roll lands on exactly one row."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any

from msgspec import Struct

from bomber_campaign.charts.chart import Chart, Effect, Row
from bomber_campaign.charts.dice import Dice, dice_named
from bomber_campaign.charts.house.house_rows import LOG_TONE, SENTENCE, Tone
from bomber_campaign.charts.problems import Problems
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.roll_ranges import has_ranges, with_ends
from bomber_campaign.charts.reading.table_lines import ENDS, ROLL, Line
from bomber_campaign.charts.schema.columns import About, Names, read_cells


class ChartRow(Struct, frozen=True):
    """One row of a dice chart."""

    chart: Annotated[str, About("The chart's id. A dotted id is a follow-up roll.", defines="chart")]
    dice: Annotated[str, About("1d6, 2d6 or d66, the same on every row of the chart.")]
    min: Annotated[int, About("The lowest roll of this row. One column `roll` may stand for both.", -99, 999)]
    max: Annotated[int, About("The highest roll of this row.", -99, 999)]
    result: Annotated[str, About("What the player reads.")]
    effect: Annotated[str, About("What the row does.")]
    case: Annotated[str, About("Which of a printed chart's columns the row is in.", defines="case")] = ""
    sentence: Annotated[str, SENTENCE] = ""
    log_tone: Annotated[Tone, LOG_TONE] = "plain"
    natural_stands: Annotated[
        bool, About("Whether these rolls of the dice stand whatever the modifiers.")
    ] = False


ReadEffects = Callable[[str], Sequence[Effect]]


def group_by(lines: Iterable[Line], *columns: str) -> dict[tuple[str, ...], list[Line]]:
    groups: dict[tuple[str, ...], list[Line]] = {}
    for line in lines:
        groups.setdefault(tuple(fold(line.get(column)) for column in columns), []).append(line)
    return groups


def read_cases(lines: list[Line], effects: ReadEffects, names: Names, problems: Problems) -> dict[str, Chart]:
    """The sound cases of one chart."""
    cases = (_read_ranged(rows, effects, names, problems) for rows in group_by(lines, "case").values())
    sound = {chart.case: chart for chart in cases if chart}
    dice = [chart.dice.name for chart in sound.values()]
    for chart in (chart for chart in sound.values() if chart.dice.name != dice[0]):
        problems.add(chart.rows[0].place, "dice", f"{chart.id} is rolled with {dice[0]} in its other cases")
    return sound


def _read_ranged(lines: list[Line], effects: ReadEffects, names: Names, problems: Problems) -> Chart | None:
    """A `roll` is read as a row for each range in it, and answers for what is wrong with their ends."""
    if not has_ranges(lines[0]):
        return _read_case(lines, effects, names, problems)
    spread, found = [], Problems()
    for line in lines:
        try:
            spread += with_ends(line)
        except ValueError as error:
            problems.add(line.place, ROLL, str(error))
            spread.append(line)
    chart = _read_case(spread, effects, names, found)
    unread = {line.place for line in spread if has_ranges(line)}
    for problem in found.found:
        if problem.column not in ENDS or problem.place not in unread:
            problems.add(problem.place, ROLL if problem.column in ENDS else problem.column, problem.cause)
    return chart


def _read_case(lines: list[Line], effects: ReadEffects, names: Names, problems: Problems) -> Chart | None:
    """Gaps and overlaps are looked for whenever the rolls can be read, whatever else is wrong."""
    read = [(line, read_cells(ChartRow, line, names, problems)) for line in lines]
    rows = [row for line, cells in read if (row := _read_row(line, cells, effects, problems))]
    dice = _read_dice([(line, cells["dice"]) for line, cells in read if "dice" in cells], problems)
    first = read[0][1]
    if dice is None or len(rows) < len(lines) or "chart" not in first:
        return None
    chart_id, case = first["chart"], first.get("case", lines[0].get("case"))
    _check_coverage(f"{chart_id} ({case})" if case else chart_id, dice, rows, problems)
    spans = (range(cells["min"], cells["max"] + 1) for _, cells in read if cells.get("natural_stands"))
    return Chart(chart_id, case, dice, rows, {natural: natural for span in spans for natural in span})


def _read_row(line: Line, cells: dict[str, Any], effects: ReadEffects, problems: Problems) -> Row | None:
    try:
        read = effects(cells["effect"]) if "effect" in cells else ()
    except ValueError as error:
        problems.add(line.place, "effect", str(error))
        read = ()
    if "min" not in cells or "max" not in cells:
        return None
    if cells["min"] > cells["max"]:
        problems.add(line.place, "min", f"{cells['min']} is more than max, {cells['max']}")
        return None
    return Row(
        cells["min"],
        cells["max"],
        cells.get("result", ""),
        read,
        line.place,
        cells.get("sentence", ""),
        cells.get("log_tone", "plain"),
    )


def _read_dice(cells: list[tuple[Line, str]], problems: Problems) -> Dice | None:
    """The dice that most rows name."""
    named: dict[Dice, list[Line]] = {}
    for line, name in cells:
        try:
            named.setdefault(dice_named(name.casefold()), []).append(line)
        except ValueError as error:
            problems.add(line.place, "dice", str(error))
    most = max(named, key=lambda dice: len(named[dice]), default=None)
    for line in (line for dice, lines in named.items() if dice is not most for line in lines):
        problems.add(line.place, "dice", f"the chart's other rows are rolled with {most and most.name}")
    return most


def _check_coverage(title: str, dice: Dice, rows: list[Row], problems: Problems) -> None:
    """Report each overlap and gap."""
    covered: dict[int, Row] = {}
    for row in sorted(rows, key=lambda row: row.low):
        span = range(row.low, row.high + 1)
        if twice := covered.keys() & span:
            place = covered[min(twice)].place
            other = f"row {place.row}" if place else "another row"
            problems.add(row.place, "min", f"overlap: {other} of {title} already covers {_listed(twice)}")
        covered = dict.fromkeys(span, row) | covered
    between = range(min(covered), max(covered)) if covered and dice.name != "d66" else ()
    if gaps := {*dice.naturals, *between} - covered.keys():
        near = min(rows, key=lambda row: min(abs(row.high - min(gaps)), abs(row.low - min(gaps))))
        column = "max" if near.high < min(gaps) else "min"
        problems.add(near.place, column, f"gap: {title} has no row for {_listed(gaps)}")


def _listed(rolls: set[int]) -> str:
    return ", ".join(map(str, sorted(rolls)[:12])) + (" and more" if len(rolls) > 12 else "")
