"""A campaign's charts as pages to read: their titles, their cases, and a table for each."""

import re
from dataclasses import dataclass

from bomber_campaign.charts.chart import Chart, Effect, Row
from bomber_campaign.charts.house.procedures import procedure_of
from bomber_campaign.charts.odds import one_roll
from bomber_campaign.charts.schema import contracts
from bomber_campaign.charts.theatre import Aircraft, Failure, Theatre
from bomber_campaign.english import capital, listed, signed
from bomber_campaign.referee.log import Roll

GUNS = "M-1.guns"
FAILURES = "Parts"

_TITLES = {
    GUNS: "Which guns bear",
    FAILURES: "What failed parts cost",
    "M-1": "Defensive fire",
    "B-3": "The fighters of a wave",
    "BL-1": "Wing damage",
    "BL-2": "Instruments",
    "G-10": "Ditching",
}
_LEADS_TO = {
    "wound": "BL-4",
    "wreck": "BL-4",
    "oxygen_fire": "BL-3",
    "stop_engine": "BL-1.feather",
    "runaway": "BL-1.runaway",
    "engine_fire": "BL-1.engine_fire",
    "oil_leak": "BL-1.oil_leak",
    "fuel_leak": "BL-1.fuel_leak",
    "count_plus": "O-7.direct",
}


@dataclass(frozen=True)
class PageRow:
    cells: tuple[str, ...]
    chances: tuple[float, ...] = ()
    follow_ups: tuple[str, ...] = ()
    rolled: bool = False


@dataclass(frozen=True)
class PageTable:
    """The headings are those of the cells, and then those of the chances."""

    headings: tuple[str, ...]
    lines: tuple[PageRow, ...]
    note: str
    widest: int | None = 1
    """The column that takes up the spare width, or None if all share it."""


def page_ids(theatre: Theatre) -> list[str]:
    """In the order of a printed set, each follow-up after its chart."""

    def order(page: str) -> list[str]:
        return [part.zfill(3) if part.isdigit() else part for part in re.split(r"(\d+)", page)]

    return [*sorted([*theatre.charts, GUNS], key=order), FAILURES]


def cases_of(theatre: Theatre, page: str) -> list[str]:
    if page == GUNS:
        return list(theatre.aircraft)
    return [""] if page == FAILURES else list(theatre.charts[page])


def title_of(theatre: Theatre, page: str) -> str:
    parent, _, topic = page.rpartition(".")
    if page in _TITLES or page in contracts.ALL:
        return _TITLES.get(page) or contracts.ALL[page].purpose
    modules = filter(None, map(procedure_of, theatre.house.in_force))
    if contract := next((each.charts[page] for each in modules if page in each.charts), None):
        return contract.purpose
    if section := next((name for name, chart in _sections(theatre).values() if chart == page), ""):
        return f"{section} damage"
    if any(stage.target_chart == page for stage in theatre.stages):
        return "The target"
    return capital(topic.replace("_", " ")) if parent else "Follow-up"


def table_of(theatre: Theatre, page: str, case: str, roll: Roll | None = None) -> PageTable:
    if page == GUNS:
        return _guns(theatre, theatre.aircraft[case])
    if page == FAILURES:
        headings = ("When these fail", "Landing", "Ditching", "Bomb run", "Besides")
        lines = tuple(_failure(theatre, failure) for failure in theatre.failures.values())
        return PageTable(headings, lines, "Each line applies once. Different lines add up.", 4)
    return _dice_chart(theatre, theatre.charts[page][case], roll)


def words_in(theatre: Theatre, page: str) -> str:
    """Everything that a search looks through."""
    tables = [table_of(theatre, page, case) for case in cases_of(theatre, page)]
    cells = [cell for table in tables for line in table.lines for cell in line.cells]
    headings = [heading for table in tables for heading in table.headings if page == GUNS]
    return " ".join([page, title_of(theatre, page), *cases_of(theatre, page), *headings, *cells]).casefold()


def _dice_chart(theatre: Theatre, chart: Chart, roll: Roll | None) -> PageTable:
    odds = [one_roll(chart), *([one_roll(chart, roll.modifier, roll.sure)] if roll and roll.modifier else [])]
    landed = chart.row(roll.total) if roll else None
    lines = tuple(
        PageRow(
            (_range(row), row.result),
            tuple(each[row] for each in odds),
            _follow_ups(theatre, row),
            row is landed,
        )
        for row in chart.rows
    )
    chances = ("Unmodified", f"With {signed(roll.modifier)}") if roll and roll.modifier else ("Chance",)
    how = "Roll two dice, read as tens and units." if chart.dice.name == "d66" else f"Roll {chart.dice.name}."
    note = f"{how} A total beyond the chart takes the nearest row."
    return PageTable(("Roll", "Result", *chances), lines, note)


def _range(row: Row) -> str:
    low, high = (str(end).replace("-", "−") for end in (row.low, row.high))
    return low if row.low == row.high else f"{low}{' to ' if row.low < 0 else '–'}{high}"


def _sections(theatre: Theatre) -> dict[str, tuple[str, str]]:
    every = (section for aircraft in theatre.aircraft.values() for section in aircraft.sections.values())
    return {section.section: (section.name, section.chart) for section in every}


def _follow_ups(theatre: Theatre, row: Row) -> tuple[str, ...]:
    charts = (_next_chart(theatre, effect) for effect in row.effects)
    return tuple(dict.fromkeys(chart for chart in charts if chart in theatre.charts))


def _next_chart(theatre: Theatre, effect: Effect) -> str:
    match effect.verb:
        case "roll":
            return effect.words[0]
        case "strike":
            sections = _sections(theatre)
            section = "port_wing" if effect.words[0] == contracts.NEAR_WING else effect.words[0]
            return sections[section][1] if section in sections else ""
        case "bail_out":
            return "G-6" if effect.words[0] == "controlled" else "G-7"
    return _LEADS_TO.get(effect.verb, "")


def _guns(theatre: Theatre, aircraft: Aircraft) -> PageTable:
    def needs(gun: str, position: str) -> str:
        by_fighter = aircraft.gunnery.get(gun, {}).get(position, {})
        rolls = [str(by_fighter.get(fighter, "–")) for fighter in theatre.fighters] if by_fighter else ["·"]
        return rolls[0] if len(set(rolls)) == 1 else "/".join(rolls)

    lines = tuple(PageRow((at, *(needs(gun, at) for gun in aircraft.guns))) for at in theatre.positions)
    headings = ("Position", *(gun.name.replace(" ", "\n", 1) for gun in aircraft.guns.values()))
    fighters = "/".join(fighter.name for fighter in theatre.fighters.values())
    return PageTable(headings, lines, f"The least roll that hits. Where they differ: {fighters}.", None)


def _failure(theatre: Theatre, failure: Failure) -> PageRow:
    def name(part: str) -> str:
        return theatre.parts[part].name.lower() if part in theatre.parts else part.replace("_", " ")

    row = failure.row
    parts = listed([name(part) for part in (row.part, row.and_part) if part])
    parts += f", or {name(row.or_part)}" if row.or_part else ""
    costs = (signed(cost) if cost else "" for cost in (row.landing, row.ditching, row.bomb_run))
    return PageRow((capital(parts), *costs, " ".join(map(_in_words, failure.effects)).strip()))


def _in_words(effect: Effect) -> str:
    subject = effect.words[0].replace("_", " ") if effect.words else ""
    match effect.verb:
        case "fault":
            return contracts.FAULTS[effect.words[0]]
        case "heat_out":
            return f"No heat for the {subject}."
        case "trap":
            return f"The {subject} gunner is trapped."
        case "starve":
            return f"The {effect.words[1]} {subject} guns have {effect.numbers[0]} firings left."
        case "bail_out":
            return f"The crew must bail out ({subject})."
    return ""
