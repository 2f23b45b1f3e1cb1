"""Prove that no house rule can keep a mission from ending, or ask for what the tables lack."""

import re
from collections.abc import Iterator, Mapping

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.chart import Row
from bomber_campaign.charts.checks.chains import GROUNDED, DamageCheck, final_rows
from bomber_campaign.charts.house.house_rows import MOMENTS, SLOTS, ModifierRow, QuestionRow, SwapRow
from bomber_campaign.charts.house.house_tables import listed_in
from bomber_campaign.charts.house.procedures import procedure_of
from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.schema.contracts import DAMAGE, EVENT, NO_SHELL, PRINTED_QUESTIONS, Contract
from bomber_campaign.charts.schema.table_rows import FighterType
from bomber_campaign.charts.theatre import Theatre

_ALOFT = frozenset({NO_SHELL})


def fixed_charts(kinds: Mapping[str, Contract]) -> set[str]:
    """These are rolled until they give something that can happen, which a modifier or swap might prevent."""
    return {"B-3", *(name for name, kind in kinds.items() if kind is EVENT or "strike" in kind.verbs)}


def check_house_rules(reading: Reading, theatre: Theatre, kinds: Mapping[str, Contract]) -> None:
    fixed = fixed_charts(kinds)
    _check_chains(reading, theatre, kinds)
    _check_modifiers(reading, theatre, fixed)
    _check_swaps(reading, theatre, fixed)
    _check_sentences(reading, theatre, kinds)
    _check_stand_ins(reading, theatre)
    for row in reading.records(QuestionRow):
        if row.question in PRINTED_QUESTIONS:
            reading.report(row, "question", f'the printed rules ask "{row.question}"; give yours another id')


def _check_chains(reading: Reading, theatre: Theatre, kinds: Mapping[str, Contract]) -> None:
    house = theatre.house
    check = DamageCheck(theatre.charts, house.swaps, reading.problems)
    for moment, happenings in house.moments.items():
        settled = _ALOFT if MOMENTS[moment].aloft else _ALOFT | {GROUNDED}
        for each in happenings:
            check.follow_row(each.row, frozenset({"section"}) if moment == "shell" else settled, (each.id,))
    for module in filter(None, map(procedure_of, house.in_force)):
        for chart_id in (name for name, kind in module.charts.items() if kind is DAMAGE):
            check.follow(chart_id, _ALOFT)
    for chart in theatre.charts.get("B-7", {}).values():
        for row in (row for row in final_rows(theatre.charts, chart, swaps=house.swaps) if row.verb != "is"):
            check.follow_row(row, _ALOFT, (chart.id,))


def _rows(theatre: Theatre) -> Iterator[tuple[str, Row]]:
    """Each with its chart's id, or "" for a moment's."""
    yield from (("", each.row) for happenings in theatre.house.moments.values() for each in happenings)
    for chart_id, cases in theatre.charts.items():
        yield from ((chart_id, row) for chart in cases.values() for row in chart.rows)


def _check_modifiers(reading: Reading, theatre: Theatre, fixed: set[str]) -> None:
    folded = {*map(fold, fixed)}
    for record in reading.records(ModifierRow):
        for chart in (name for name in listed_in(record.charts) if fold(name) in folded):
            reading.report(record, "charts", f"{chart} takes no modifiers")
    for _, row in _rows(theatre):
        for effect in row.effects:
            if effect.verb == "modify" and fold(effect.words[0]) in folded:
                reading.problems.add(row.place, "effect", f"{effect.words[0]} takes no modifiers")


def _check_swaps(reading: Reading, theatre: Theatre, fixed: set[str]) -> None:
    for row in (row for row in reading.records(SwapRow) if row.chart in theatre.charts):
        cases = theatre.charts.get(row.use)
        if row.chart in fixed:
            reading.report(row, "chart", f"{row.chart} cannot be swapped; give an option's folder its own")
        elif cases and row.case and row.case not in cases:
            reading.report(row, "case", f"{row.use} has {no_such('case', row.case, cases)}")
        elif (
            cases
            and not row.case
            and "" not in cases
            and not theatre.charts[row.chart].keys() <= cases.keys()
        ):
            reading.report(row, "use", f"{row.use} needs every case of {row.chart}, or a blank one")


def _check_sentences(reading: Reading, theatre: Theatre, kinds: Mapping[str, Contract]) -> None:
    for chart_id, row in _rows(theatre):
        if row.sentence and chart_id and (not kinds[chart_id].sequence or row.verb == "is"):
            reading.problems.add(row.place, "sentence", "the rules have their own words for this result")
        for name in re.findall(r"\{([^{}]*)\}", row.sentence) if row.sentence else ():
            if name not in SLOTS:
                reading.problems.add(row.place, "sentence", no_such("slot", name, SLOTS))


def _check_stand_ins(reading: Reading, theatre: Theatre) -> None:
    for first in reading.records(FighterType):
        line = [first.fighter]
        while line[-1] in theatre.fighters and (other := theatre.fighters[line[-1]].otherwise) not in line:
            line.append(other)
        if line[-1] in theatre.fighters:
            reading.report(first, "otherwise", f"endless chain: {', '.join((*line, other))}")
