"""Prove that the tables fit one another, so that no mission can ask for something they lack."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import partial

from msgspec import Struct

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.chart import Row
from bomber_campaign.charts.checks.chains import DamageCheck, check_ends, check_follow_ups, final_rows
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.chart_files import ChartRow, group_by
from bomber_campaign.charts.schema.contracts import NEAR_WING, SURE_EVENTS, Contract
from bomber_campaign.charts.schema.setting_rows import Campaign, Figures
from bomber_campaign.charts.schema.table_rows import AircraftRow, Section, Stage, ZoneRule
from bomber_campaign.charts.theatre import Aircraft, Theatre

_NIGHT_SETTINGS = (
    "tame_boar",
    "tame_position",
    "tame_attack_case",
    "tame_surprise_case",
    "tame_gun",
    "wild_boar",
)


def check_theatre(reading: Reading, theatre: Theatre, wanted: Mapping[str, Contract]) -> None:
    faulty = _faulty_charts(reading, theatre)
    check_follow_ups(theatre.charts, faulty, reading.problems)
    _check_cases(reading, theatre, wanted, faulty)
    _check_stages(reading, theatre)
    _check_settings(reading, theatre)
    for aircraft in (each for name, each in theatre.aircraft.items() if name == theatre.campaign.aircraft):
        _check_damage(reading, theatre, aircraft)
        if reading.is_whole(Section, AircraftRow):
            _check_strikes(reading, theatre, aircraft)
    if events := theatre.charts.get("B-7", {}).get(""):
        why = f"; it needs one of {', '.join(SURE_EVENTS)}"
        check_ends(
            theatre.charts,
            events,
            reading.problems,
            lambda row: row.verb != "is" or row.word in SURE_EVENTS,
            why,
        )


def _faulty_charts(reading: Reading, theatre: Theatre) -> set[str]:
    """Those with a case that is written, but was left out for a mistake that has been reported."""
    written = reading.merged.groups(ChartRow)
    return {
        chart_id
        for chart_id, cases in theatre.charts.items()
        if len(cases) < len(group_by(written.get((fold(chart_id),), []), "case"))
    }


def _check_stages(reading: Reading, theatre: Theatre) -> None:
    if theatre.stages and theatre.stages[0].from_mission != 1 and reading.is_whole(Stage):
        reading.report(theatre.stages[0], "from_mission", "the first row must be from mission 1")
    for kind, column in ((Stage, "from_mission"), (ZoneRule, "zone")):
        firsts: dict[int, Struct] = {}
        for row in reading.records(kind):
            if (first := firsts.setdefault(getattr(row, column), row)) is not row:
                reading.report(row, column, f"this repeats row {reading.place(first).row}")


def _check_cases(
    reading: Reading, theatre: Theatre, wanted: Mapping[str, Contract], faulty: set[str]
) -> None:
    fixed = [(chart_id, case) for chart_id, contract in wanted.items() for case in contract.cases]
    asked = (*fixed, *_named_cases(reading, theatre))
    for chart_id, case in asked:
        cases = theatre.charts.get(chart_id)
        if cases and case not in cases and chart_id not in faulty:
            unasked = [each for each in cases if each and (chart_id, each) not in asked]
            if typo := next(iter(get_close_matches(case, unasked)), None):
                chart, cause = cases[typo], f'nothing rolls a case "{typo}". Did you mean {case}?'
            else:
                lack = f'has no case "{case}"' if case else "needs rows with a blank case"
                chart, cause = next(iter(cases.values())), f"{chart_id} {lack}"
            reading.problems.add(chart.rows[0].place, "case", cause)


def _named_cases(reading: Reading, theatre: Theatre) -> Iterator[tuple[str, str]]:
    """The cases that other tables send the rules to."""
    campaign, zones = theatre.campaign, reading.records(ZoneRule)
    attacks = [position.attack_case for position in theatre.positions.values()]
    yield from (("B-5", position.strike_case) for position in theatre.positions.values())
    if campaign.by_night:
        attacks += [campaign.tame_attack_case, campaign.tame_surprise_case]
        nights = [case for zone in zones for case in (zone.night_out, zone.night_home)]
        yield from (("B-2", c) for c in (*nights, campaign.night_target_out, campaign.night_target_home) if c)
    else:
        yield "B-2", ""
        yield from (("G-5", zone.cover_case) for zone in zones if zone.cover)
    yield from ((chart_id, case) for case in attacks for chart_id in ("M-3", "B-4"))


def _check_settings(reading: Reading, theatre: Theatre) -> None:
    campaign, figures = theatre.campaign, theatre.figures
    for setting in _NIGHT_SETTINGS if campaign.by_night else ():
        if not getattr(campaign, setting) and not _is_written(reading, setting):
            reading.report_setting(Campaign, "procedure", f'a night campaign needs the setting "{setting}"')
    if (campaign.last_year, campaign.last_month) < (campaign.first_year, campaign.first_month):
        reading.report_setting(Campaign, "last_year", "the campaign ends before it begins")
    if 0 < campaign.second_tour_length <= campaign.tour_length:
        reading.report_setting(Campaign, "second_tour_length", "it must be more than tour_length, or 0")
    if not figures.impaired_at <= figures.disabled_at <= figures.dead_at:
        reading.report_setting(Figures, "disabled_at", "it must lie between impaired_at and dead_at")


def _is_written(reading: Reading, setting: str) -> bool:
    line = reading.merged.settings(Campaign).get(setting)
    return bool(line and line.get("value"))


def _check_damage(reading: Reading, theatre: Theatre, aircraft: Aircraft) -> None:
    check = DamageCheck(theatre.charts, theatre.house.swaps, reading.problems)
    for section in aircraft.sections.values():
        check.follow(section.chart, frozenset({"section"} if section.wing == "no" else {"section", "wing"}))


def _check_strikes(reading: Reading, theatre: Theatre, aircraft: Aircraft) -> None:
    """A shell that strikes a section the aircraft lacks is rolled again, so some row must not."""
    why = f", since the {aircraft.id} has none of its sections"
    for chart_id in ("B-5", "B-5.tame", "O-5"):
        for chart in theatre.charts.get(chart_id, {}).values():
            check_ends(theatre.charts, chart, reading.problems, partial(_lands, aircraft), why)
    for position in theatre.positions.values():
        strikes = theatre.charts.get("B-5", {}).get(position.strike_case)
        rows = final_rows(theatre.charts, strikes) if strikes else ()
        if not position.near_wing and any(
            NEAR_WING in effect.words for row in rows for effect in row.effects
        ):
            reading.report(
                position, "near_wing", f"B-5 ({position.strike_case}) strikes the near wing; name it"
            )


def _lands(aircraft: Aircraft, row: Row) -> bool:
    return row.verb != "strike" or row.word in aircraft.sections
