"""Load a campaign from the stock tables and any mods."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from bomber_campaign.charts.assembly.airframes import fitted_charts, read_aircraft
from bomber_campaign.charts.assembly.artwork import drawn_fighters, escort_art
from bomber_campaign.charts.assembly.campaign_charts import effects_by, gunnery_cases, read_charts, read_waves
from bomber_campaign.charts.assembly.dated_targets import Calendar, check_calendar, read_calendar
from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.assembly.target_routes import read_targets
from bomber_campaign.charts.assets.air_force import read_air_force
from bomber_campaign.charts.assets.own_lettering import read_lettering
from bomber_campaign.charts.assets.own_phrases import read_phrases
from bomber_campaign.charts.chart import Charts
from bomber_campaign.charts.checks.chains import final_rows
from bomber_campaign.charts.checks.fitness import check_theatre
from bomber_campaign.charts.checks.stray_files import check_layout
from bomber_campaign.charts.house.airfield_rows import AIRFIELD
from bomber_campaign.charts.house.airfield_tables import read_airfield
from bomber_campaign.charts.house.choosing import touched_by, with_needs
from bomber_campaign.charts.house.house_checks import check_house_rules, fixed_charts
from bomber_campaign.charts.house.house_rows import OptionRow
from bomber_campaign.charts.house.house_rules import HouseRules
from bomber_campaign.charts.house.house_tables import (
    charts_rolled,
    options_applying,
    read_house_rules,
    read_moments,
)
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables, Place, Problem, Problems, no_such
from bomber_campaign.charts.reading.campaign_folders import ancestry, theatre_ids
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.layers import merge
from bomber_campaign.charts.schema import contracts, table_rows
from bomber_campaign.charts.schema.setting_rows import Campaign, Figures
from bomber_campaign.charts.theatre import Aircraft, Failure, Target, Theatre

_MOST_SIBLINGS = 64


def load_theatre(theatre_id: str, mods: Sequence[Mod] = (), aircraft: str = "") -> Theatre:
    """Raises BadTables, with every problem, unless the campaign is fit to fly in that aircraft."""
    if not mods:
        return _load_stock(theatre_id.casefold()).flying(aircraft)
    problems = Problems()
    check_layout(mods, problems)
    if problems.found:
        return _load(theatre_id.casefold(), mods, problems)  # It raises these, with any of its own.
    return _load_modded(theatre_id.casefold(), tuple(mods)).flying(aircraft)


def check(mods: Sequence[Mod]) -> list[Problem]:
    """Every problem that these mods, laid in this order, have in any campaign."""
    layout = Problems()
    check_layout(mods, layout)
    found, tried = layout.found, set[str]()
    for number, theatre_id in enumerate(theatre_ids(mods)):
        try:
            theatre = _load_modded(theatre_id, tuple(mods))
            _try_own_rows(theatre, mods, tried)
            _try_own_options(theatre, mods)
        except BadTables as bad:
            told = {(problem.place, problem.column) for problem in found}
            fresh = [problem for problem in bad.problems if (problem.place, problem.column) not in told]
            found += [_in_campaign(problem, theatre_id) for problem in fresh] if number else fresh
    return list(dict.fromkeys(found))


def _try_own_rows(theatre: Theatre, mods: Sequence[Mod], tried: set[str]) -> None:
    """Rows that a mod gives to one type are read only when it flies, so each such type is loaded once."""
    owners = set(merge(theatre.id, mods, Problems()).mods_owners) - tried
    for name in (name for name in theatre.types if fold(name) in owners):
        tried.add(fold(name))
        theatre.flying(name)


def _try_own_options(theatre: Theatre, mods: Sequence[Mod]) -> None:
    """An option's tables are read only when it is ticked. A stock one that no mod touches is not tried."""
    own = [option for option in theatre.house.applying if option in touched_by(mods)]
    for options in (*([option] for option in own), own):
        theatre.under(with_needs(theatre.house, options))


def _in_campaign(problem: Problem, theatre_id: str) -> Problem:
    """A shared file may be wrong in only some campaigns, and then the report must say which."""
    if f"/{theatre_id}/" in problem.place.file.casefold():
        return problem
    return Problem(problem.place, problem.column, f"in the campaign {theatre_id}, {problem.cause}")


@cache
def _load_stock(theatre_id: str) -> Theatre:
    return _load(theatre_id, (), Problems())


@lru_cache(maxsize=12)
def _load_modded(theatre_id: str, mods: tuple[Mod, ...]) -> Theatre:
    """The same mods are checked, looked over for idle rows, and flown in batch after batch."""
    return _load(theatre_id, mods, Problems())


def _load(theatre_id: str, mods: Sequence[Mod], problems: Problems) -> Theatre:
    """Its siblings, for other types of aircraft and other options, are loaded when first asked for."""

    @lru_cache(maxsize=_MOST_SIBLINGS)
    def refit(aircraft: str, ticked: tuple[str, ...]) -> Theatre:
        name = next((each for each in theatre.types if fold(each) == fold(aircraft)), None)
        if name is None:
            raise BadTables([Problem(Place(theatre_id), "", no_such("aircraft", aircraft, theatre.types))])
        if name != aircraft:
            return refit(name, ticked)
        chosen = "" if name == theatre.campaign.aircraft else name
        return read(Problems(), chosen, ticked) if chosen or ticked else theatre

    read = partial(_read, theatre_id, mods, refit)
    theatre = read(problems, "", ())
    theatre.flying(theatre.campaign.replacement_aircraft)
    return theatre


def _settings(reading: Reading, chosen: str) -> tuple[Campaign, Figures]:
    campaign, figures = reading.settings(Campaign), reading.settings(Figures)
    if campaign is None or figures is None:
        raise BadTables(reading.problems.found)
    if chosen:
        campaign = replace(
            campaign, aircraft=reading.names.resolve("aircraft", chosen), replacement_aircraft=""
        )
    return campaign, figures


def _read(
    theatre_id: str,
    mods: Sequence[Mod],
    refit: Callable[[str, tuple[str, ...]], Theatre],
    problems: Problems,
    chosen: str,
    ticked: tuple[str, ...],
) -> Theatre:
    reading = Reading(merge(theatre_id, mods, problems, chosen), problems)
    campaign, figures = _settings(reading, chosen)
    flown = (campaign.aircraft, campaign.replacement_aircraft)
    applying = options_applying(reading, campaign, ancestry(theatre_id, mods), flown)
    always = [row.option for row in reading.records(OptionRow) if row.always]
    if in_force := tuple(option for option in applying if option in (*ticked, *always)):
        rows = [row for row in reading.records(OptionRow) if row.option in in_force]
        reading = Reading(merge(theatre_id, mods, problems, chosen, rows), problems)
        campaign, figures = _settings(reading, chosen)
        flown = (campaign.aircraft, campaign.replacement_aircraft)
    aircraft = {name: each for name, each in read_aircraft(reading).items() if name in flown}
    own = [each for name, each in aircraft.items() if name == campaign.aircraft]
    stages = reading.records(table_rows.Stage)
    targets, calendar = read_targets(reading, campaign), read_calendar(reading, campaign)
    wanted = _wanted_charts(reading, campaign, own, targets)
    moments = read_moments(reading, in_force)
    charts, kinds = read_charts(reading, wanted, charts_rolled(moments, in_force))
    charts["M-1"] = gunnery_cases()
    for each in own:
        charts |= fitted_charts(each, charts)
    if campaign.by_day:
        charts["B-3"] = read_waves(reading)
    house = read_house_rules(reading, applying, in_force, moments, charts)
    if AIRFIELD in in_force:
        house = replace(house, airfield=read_airfield(reading, campaign.procedure, fixed_charts(kinds)))
    theatre = Theatre(
        theatre_id,
        campaign=replace(campaign, escort=escort_art(reading, campaign)),
        figures=figures,
        charts=charts,
        stages=stages,
        targets=_rolled_targets(charts, house, stages, calendar, targets),
        calendar=calendar,
        aircraft=aircraft,
        fighters=drawn_fighters(reading),
        positions={each.position: each for each in reading.records(table_rows.Position)},
        parts=_read_parts(reading),
        terrains={each.terrain: each for each in reading.records(table_rows.Terrain)},
        all_guns=frozenset(gun.gun for gun in reading.records(table_rows.Gun)),
        failures=_read_failures(reading),
        ratings=reading.records(table_rows.Rating),
        types=reading.merged.hangar.types(by_day=campaign.by_day),
        house=house,
        ticked=ticked,
        modded=bool(mods),
        refit=refit,
        assets=reading.merged.assets,
        air_force=read_air_force(reading, campaign.air_force),
        phrases=read_phrases(reading),
        lettering=read_lettering(reading),
    )
    check_calendar(reading, campaign, calendar, charts)
    check_theatre(reading, theatre, wanted)
    check_house_rules(reading, theatre, kinds)
    problems.raise_any()
    return theatre


def _wanted_charts(
    reading: Reading, campaign: Campaign, aircraft: Sequence[Aircraft], targets: Mapping[str, Target]
) -> dict[str, contracts.Contract]:
    wanted = contracts.EVERY_CAMPAIGN | (contracts.BY_DAY if campaign.by_day else contracts.BY_NIGHT)
    if any(zone.mountains for target in targets.values() for zone in target.zones.values()):
        wanted |= contracts.OVER_MOUNTAINS
    for stage in reading.records(table_rows.Stage):
        if (
            stage.target_chart
            and wanted.setdefault(stage.target_chart, contracts.TARGET) is not contracts.TARGET
        ):
            reading.report(stage, "target_chart", f"{stage.target_chart} is not a target chart")
    if (chooser := campaign.calendar_chart) and wanted.setdefault(
        chooser, contracts.CALENDAR
    ) is not contracts.CALENDAR:
        reading.report_setting(Campaign, "calendar_chart", f"{chooser} has another use")
    for section in (section for each in aircraft for section in each.sections.values()):
        if wanted.setdefault(section.chart, contracts.DAMAGE) is not contracts.DAMAGE:
            reading.report(section, "chart", f"{section.chart} is not a damage chart")
    return wanted


def _rolled_targets(
    charts: Charts,
    house: HouseRules,
    stages: Sequence[table_rows.Stage],
    calendar: Calendar,
    targets: Mapping[str, Target],
) -> dict[str, Target]:
    rolled = [chart for stage in stages for chart in charts.get(stage.target_chart, {}).values()]
    names = [row.word for chart in rolled for row in final_rows(charts, chart, swaps=house.swaps)]
    names += [each.target for entries in calendar.values() for each in entries]
    return {name: targets[name] for name in names if name in targets}


def _read_parts(reading: Reading) -> dict[str, table_rows.Part]:
    guns = {gun.gun: table_rows.Part(gun.gun, gun.name) for gun in reading.records(table_rows.Gun)}
    return guns | {part.part: part for part in reading.records(table_rows.Part)}


def _read_failures(reading: Reading) -> dict[str, Failure]:
    failures: dict[str, Failure] = {}
    for row in reading.records(table_rows.FailureRow):
        try:
            failures[row.failure] = Failure(row, effects_by(contracts.FAILURE, reading.names, row.effect))
        except ValueError as error:
            reading.report(row, "effect", str(error))
    return failures
