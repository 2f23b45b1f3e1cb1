"""Read the tables of options, moments, modifiers and swaps."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from bomber_campaign.charts.assembly.campaign_charts import Call, effects_by, fires_fought
from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.chart import Charts, Condition, Row
from bomber_campaign.charts.house import conditions
from bomber_campaign.charts.house.conditions import Topic, day_number, read_conditions
from bomber_campaign.charts.house.house_rows import (
    MarkRow,
    ModifierRow,
    MomentRow,
    OptionRow,
    QuestionRow,
    SwapRow,
)
from bomber_campaign.charts.house.house_rules import Happening, HouseRules, StandingModifier, Swap
from bomber_campaign.charts.house.procedures import procedure_of
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.schema import contracts
from bomber_campaign.charts.schema.setting_rows import Campaign
from bomber_campaign.charts.schema.table_rows import FighterType, RouteRow

_Conditions = tuple[Condition, ...]


def listed_in(cell: str) -> list[str]:
    return re.findall(r"[^\s,;|]+", cell)


def options_applying(
    reading: Reading, campaign: Campaign, ancestry: Iterable[str], flown: Iterable[str]
) -> tuple[str, ...]:
    known: dict[str, int | list[str]] = {
        "campaign": [*map(fold, ancestry)],
        "procedure": [campaign.procedure],
        "home": [fold(campaign.home)],
        "aircraft": [*map(fold, flown)],
        "begins": day_number(campaign.first_year, campaign.first_month),
        "ends": day_number(campaign.last_year, campaign.last_month),
        "furthest": max((row.zone for row in reading.records(RouteRow)), default=0),
        "trait": reading.merged.hangar.traits,
        "second_tour": ["yes" if campaign.second_tour_length else "no"],
    }
    applying = []
    for row in reading.records(OptionRow):
        _names_in(reading, row, "needs", "option")
        _names_in(reading, row, "conflicts", "option")
        if not re.fullmatch(r"\w+", row.option):
            reading.report(row, "option", "an option's id is one word, of letters, digits and _")
        offered = _conditions(reading, row, "offered", conditions.OF_A_CAMPAIGN)
        if all(each.met_by(known[each.topic]) for each in offered):
            applying.append(row.option)
    return tuple(applying)


def read_moments(reading: Reading, in_force: Sequence[str]) -> dict[str, tuple[Happening, ...]]:
    modules = filter(None, map(procedure_of, in_force))
    moments: dict[str, tuple[Happening, ...]] = {name: () for each in modules for name in each.moments}
    for each in reading.records(MomentRow):
        try:
            effects = effects_by(contracts.DAMAGE, reading.names, each.effect)
        except ValueError as error:
            reading.report(each, "effect", str(error))
            continue
        row = Row(0, 0, each.name, effects, reading.place(each), each.sentence, each.log_tone)
        happening = Happening(fold(each.rule), _conditions(reading, each, "when"), row, each.for_all)
        moments[each.moment] = (*moments.get(each.moment, ()), happening)
    return moments


def charts_rolled(moments: Mapping[str, Sequence[Happening]], in_force: Sequence[str]) -> list[Call]:
    rows = [happening.row for happenings in moments.values() for happening in happenings]
    modules = filter(None, map(procedure_of, in_force))
    return [
        *(Call(chart, contract) for each in modules for chart, contract in each.charts.items()),
        *(
            Call(e.words[0], contracts.DAMAGE, "a moment rolls", row.place)
            for row in rows
            for e in row.effects
            if e.verb == "roll"
        ),
        *fires_fought(rows, "a moment"),
    ]


def read_house_rules(
    reading: Reading,
    applying: tuple[str, ...],
    in_force: tuple[str, ...],
    moments: Mapping[str, tuple[Happening, ...]],
    charts: Charts,
) -> HouseRules:
    modifiers, swaps = _read_modifiers(reading), _read_swaps(reading, charts)
    rows = (row for cases in charts.values() for chart in cases.values() for row in chart.rows)
    modified = any(effect.verb == "modify" for row in rows for effect in row.effects)
    return HouseRules(
        options={row.option: row for row in reading.records(OptionRow)},
        applying=applying,
        in_force=in_force,
        moments=moments,
        modifiers=modifiers,
        swaps=swaps,
        marks={row.mark: row for row in reading.records(MarkRow)},
        questions={row.question: row for row in reading.records(QuestionRow)},
        advice={
            row.question: _conditions(reading, row, "best_says_yes")
            for row in reading.records(QuestionRow)
            if row.best_says_yes
        },
        appearances={
            row.fighter: _conditions(reading, row, "appears")
            for row in reading.records(FighterType)
            if row.appears
        },
        amends=bool(in_force or moments or modifiers or swaps or modified),
    )


def _read_modifiers(reading: Reading) -> dict[str, tuple[StandingModifier, ...]]:
    modifiers: dict[str, tuple[StandingModifier, ...]] = {}
    for row in reading.records(ModifierRow):
        standing = StandingModifier(
            fold(row.modifier), row.name, row.value, _conditions(reading, row, "when")
        )
        for chart in dict.fromkeys(_names_in(reading, row, "charts", contracts.ANY_CHART)):
            modifiers[chart] = (*modifiers.get(chart, ()), standing)
    return modifiers


def _read_swaps(reading: Reading, charts: Charts) -> dict[str, tuple[Swap, ...]]:
    """The last row comes first. A chart that this campaign never rolls needs no swapping."""
    swaps: dict[str, tuple[Swap, ...]] = {}
    for row in reading.records(SwapRow):
        swap = Swap(row.use, row.case, _conditions(reading, row, "when"))
        if row.chart in charts:
            swaps[row.chart] = (swap, *swaps.get(row.chart, ()))
    return swaps


def _conditions(
    reading: Reading, row: Struct, column: str, topics: Mapping[str, Topic] = conditions.OF_A_FLIGHT
) -> _Conditions:
    try:
        return read_conditions(getattr(row, column), topics, reading.names)
    except ValueError as error:
        reading.report(row, column, str(error))
        return ()


def _names_in(reading: Reading, row: Struct, column: str, kind: str) -> Collection[str]:
    try:
        return [reading.names.resolve(kind, name) for name in listed_in(getattr(row, column))]
    except ValueError as error:
        reading.report(row, column, str(error))
        return ()
