"""Read the charts that a campaign rolls, each by its contract, and their follow-ups by the same."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.chart import Chart, Effect, Row, to_hit
from bomber_campaign.charts.dice import dice_named
from bomber_campaign.charts.house.house_rows import SwapRow
from bomber_campaign.charts.problems import Place
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.chart_files import ChartRow, read_cases
from bomber_campaign.charts.reading.table_lines import Line
from bomber_campaign.charts.schema import contracts
from bomber_campaign.charts.schema.columns import Names
from bomber_campaign.charts.schema.contracts import Contract
from bomber_campaign.charts.schema.effects import read_effects
from bomber_campaign.charts.schema.setting_rows import Campaign
from bomber_campaign.charts.schema.table_rows import FighterType, WaveRow

MOST_IN_A_WAVE = 12


class Call(NamedTuple):
    """A chart, the kind that it must be, and what asks for it."""

    chart: str
    contract: Contract
    by: str = ""
    place: Place | None = None


def effects_by(contract: Contract, names: Names, text: str) -> tuple[Effect, ...]:
    effects = read_effects(text, contract.verbs, names)
    if len(effects) > 1 and not contract.sequence:
        raise ValueError('a row of this chart has one effect, with no "then"')
    if len(effects) > 1 and any(effect.verb == "is" for effect in effects):
        raise ValueError('"is" stands alone in its row, with no "then"')
    return effects


def read_charts(
    reading: Reading, wanted: Mapping[str, Contract], house: Sequence[Call] = ()
) -> tuple[dict[str, dict[str, Chart]], dict[str, Contract]]:
    """The charts that the printed and `house` rules call for, with all they lead to; and their kinds."""
    lines = {key[0]: group for key, group in reading.merged.groups(ChartRow).items()}
    charts: dict[str, dict[str, Chart]] = {}
    bound: dict[str, Contract] = {}
    # An event may borrow a damage chart, so those are bound first.
    for last in (False, True):
        queue: list[Call] = [*(Call(chart_id, contract) for chart_id, contract in wanted.items()), *house]
        queue = [call for call in queue if (call.contract is contracts.EVENT) == last]
        for chart_id, contract, by, place in queue:
            if chart_id in bound:
                borrowed = contract is contracts.EVENT and bound[chart_id] is contracts.DAMAGE and place
                if bound[chart_id].verbs != contract.verbs and not borrowed:
                    cause = f"{chart_id} is not the same kind of chart as {by or contract.purpose}"
                    reading.problems.add(place, "effect", cause)
                continue
            bound[chart_id] = contract
            if fold(chart_id) not in lines:
                _report_missing(reading, chart_id, contract)
                continue
            effects = partial(effects_by, contract, reading.names)
            charts[chart_id] = read_cases(lines[fold(chart_id)], effects, reading.names, reading.problems)
            queue += _led_to(reading, chart_id, charts[chart_id], contract)
    if reading.problems.found:
        _read_cut_off(reading, lines, bound)
    return charts, bound


def _led_to(reading: Reading, chart_id: str, cases: Mapping[str, Chart], contract: Contract) -> list[Call]:
    """A follow-up, or a chart swapped for this one, is of its kind. Only an event's own roll can be `is`."""
    swaps = [row for row in reading.records(SwapRow) if row.chart == chart_id]
    return [
        *(
            Call(
                name,
                contract if row.instead or not contract.sequence else contracts.DAMAGE,
                chart_id,
                row.place,
            )
            for row, name in follow_ups(cases)
        ),
        *(Call(row.use, contract, chart_id, reading.place(row)) for row in swaps),
        *(call for chart in cases.values() for call in fires_fought(chart.rows, chart_id)),
    ]


def fires_fought(rows: Iterable[Row], by: str) -> list[Call]:
    fought = ((row, each) for row in rows for each in row.effects if each.verb == "fight_fire")
    return [Call(effect.words[0], contracts.FIRE, by, row.place) for row, effect in fought]


def _read_cut_off(reading: Reading, lines: Mapping[str, list[Line]], bound: Mapping[str, Contract]) -> None:
    """A mistake may hide the way to a follow-up, whose own mistakes should be heard of now too."""
    by_key = {fold(chart_id): contract for chart_id, contract in bound.items()}
    not_follow_ups = by_key.keys() | map(fold, contracts.ALL)
    for key, group in lines.items():
        if key not in not_follow_ups and (contract := by_key.get(key.partition(".")[0])):
            read_cases(group, partial(effects_by, contract, reading.names), reading.names, reading.problems)


def follow_ups(cases: Mapping[str, Chart]) -> list[tuple[Row, str]]:
    rows = [row for chart in cases.values() for row in chart.rows]
    return [(row, effect.words[0]) for row in rows for effect in row.effects if effect.verb == "roll"]


def _report_missing(reading: Reading, chart_id: str, contract: Contract) -> None:
    if not reading.names.in_doubt(chart_id):
        hint = "copy it from a campaign that has it, or set based_on"
        cause = f"this campaign needs the chart {chart_id} ({contract.purpose}); {hint}"
        reading.report_setting(Campaign, "procedure" if chart_id in contracts.BY_NIGHT else "name", cause)


def gunnery_cases() -> dict[str, Chart]:
    """M-1 is looked up by gun and position, and then rolled as one of these."""
    return {chart.case: chart for chart in (to_hit("M-1", needs) for needs in range(2, 7))}


def read_waves(reading: Reading) -> dict[str, Chart]:
    """B-3, which has a row for each fighter, as a chart with a row for each roll."""
    by_roll: dict[int, list[WaveRow]] = {}
    for row in reading.records(WaveRow):
        by_roll.setdefault(row.roll, []).append(row)
    rows = [_wave(reading, group) for group in by_roll.values()]
    if not reading.is_whole(WaveRow):
        return {}
    if not any(row.verb == "fighter" for row in rows):
        reading.problems.add(
            rows[0].place if rows else None, "fighter", "B-3 must bring fighters on some roll"
        )
        return {}
    if gaps := [roll for roll in dice_named("d66").naturals if roll not in by_roll]:
        near = min(rows, key=lambda row: abs(row.low - gaps[0]))
        reading.problems.add(near.place, "roll", f"gap: B-3 has no row for {', '.join(map(str, gaps))}")
    return {"": Chart("B-3", "", dice_named("d66"), rows)}


def _wave(reading: Reading, group: list[WaveRow]) -> Row:
    first = group[0]
    if first.roll not in dice_named("d66").naturals:
        reading.report(first, "roll", f"d66 cannot roll {first.roll}")
    if len(group) > MOST_IN_A_WAVE:
        reading.report(group[-1], "roll", f"a wave has at most {MOST_IN_A_WAVE} fighters")
    if len(group) == 1 and not first.fighter and first.special in ("no attackers", "random event"):
        effect = Effect("is", (fold(first.special),))
        return Row(first.roll, first.roll, first.special.capitalize(), [effect], reading.place(first))
    for row in group:
        if not row.fighter or not row.position or row.special in ("no attackers", "random event"):
            cause = 'give a fighter and a position, or one row of "no attackers" or "random event"'
            reading.report(row, "position" if row.fighter else "fighter", cause)
    names = {each.fighter: each.name for each in reading.records(FighterType)}
    result = ", ".join(f"{names.get(row.fighter)} at {row.position}" for row in group)
    effects = [Effect("fighter", (row.fighter, row.position, fold(row.special))) for row in group]
    return Row(first.roll, first.roll, result, effects, reading.place(first))
