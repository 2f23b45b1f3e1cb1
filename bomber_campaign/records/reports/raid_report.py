"""A squadron's raid with each bomber's story, and the board of its bombers by raid."""

from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.english import counted, long_date
from bomber_campaign.narration.turns_of_phrase import aircraft_end, outcome, target_of
from bomber_campaign.records.history.book import Book, mean_bombing
from bomber_campaign.records.reports.document import Document, Passage, ReportSection, ReportTable
from bomber_campaign.records.reports.mission_report import (
    Extras,
    afterwards_section,
    bombing,
    mission_chapter,
    tally,
    target_fact,
    title_of,
)
from bomber_campaign.records.reports.provenance import provenance
from bomber_campaign.records.reports.telling.digest import raid_digest

_LETTERS = {"victory": "V", "draw": "D", "defeat": "X"}
_BOARD_KEY = (
    "A column is a crew. V is a victory, D a draw, X a defeat and – a mission that did not count. "
    "The figure is the percentage of her bombs on the target, and † marks a bomber lost or written off."
)


def raid_report(db: Database, book: Book, raid: RaidRow, extras: Extras) -> Document:
    parts, route = book.parts_of(raid), book.route_of(raid)
    sections = [ReportSection(heading="The bombers", table=_bombers(book, parts))] if raid.result else []
    for mission in parts:
        sections += mission_chapter(db, book, mission, extras, with_crew=True)
    sections += afterwards_section(book.ground.after(raid.id))
    if extras.tally:
        sections.append(tally(book, [book.log_of(db, each) for each in parts]))
    return Document(
        kind="Report of a raid",
        title=title_of(book, raid),
        subtitle=" · ".join([book.info.name, book.info.unit, long_date(raid.date)]),
        stamp=outcome(raid),
        summary=raid_digest(book, raid),
        facts=_facts(book, raid, parts),
        routes=[route] if route else [],
        sections=sections,
    )


def board(book: Book) -> ReportSection:
    """A row to a raid, so that it fits a page however long the tour."""
    crews, rows, as_list = [crew.id for crew in book.crews], [], []
    for raid in book.raids_flown:
        parts = sorted(book.parts_of(raid), key=lambda mission: mission.crew_id)
        name, cells = f"{raid.number}. {target_of(raid)}", {each.crew_id: _cell(each) for each in parts}
        rows.append((name, outcome(raid), *(cells.get(crew, "") for crew in crews)))
        each_crew = " | ".join(f"{crew}: {cell}" for crew, cell in cells.items())
        as_list.append(Passage(each_crew, f"{name}, {outcome(raid).lower()}:"))
    width = min(11, 72 // len(crews))
    widths = (89 - width * len(crews), 11, *[width] * len(crews))
    return ReportSection(
        heading="The board",
        paragraphs=[Passage(_BOARD_KEY)] if rows else [],
        items=[Passage(_aircraft_flown(book, crew), f"Crew {crew}:") for crew in crews] if rows else [],
        table=ReportTable(("Raid", "Result", *map(str, crews)), rows, as_list, widths) if rows else None,
    )


def results_of(results: list[str]) -> str:
    return results_in_words(*map(results.count, ("victory", "draw", "defeat")))


def results_in_words(victories: int, draws: int, defeats: int) -> str:
    tally = counted(victories, "victory", "victories"), counted(draws, "draw"), counted(defeats, "defeat")
    return ", ".join(tally)


def _cell(mission: MissionRow) -> str:
    letter = _LETTERS[mission.result] if mission.result and mission.counts else "–"
    percent = "" if mission.bomb_percent is None else str(mission.bomb_percent)
    return f"{letter}{percent}{'†' * (mission.aircraft_fate != 'serviceable')}"


def _aircraft_flown(book: Book, crew: int) -> str:
    """Each with the raid on which the crew took her up."""
    names, last = list[str](), None
    for mission in (each for each in book.flown if each.crew_id == crew):
        if mission.aircraft_id != last:
            names.append(book.aircraft_on(mission).bomber.name + f" from raid {mission.number}" * bool(names))
        last = mission.aircraft_id
    return f"{'; '.join(names)}."


def _facts(book: Book, raid: RaidRow, parts: list[MissionRow]) -> list[Passage]:
    facts = [Passage(outcome(raid), "Result"), *target_fact(max(parts, key=lambda each: bool(each.route)))]
    if raid.result:
        mean = mean_bombing(parts)
        facts += [
            Passage(results_of([str(each.result) for each in parts]), "By bomber"),
            Passage("No drop" if mean is None else f"{mean:.0f}% on average", "Bombing"),
            Passage(str(sum(map(book.kills_on, parts))), "Fighters destroyed"),
            Passage(str(sum(each.aircraft_fate != "serviceable" for each in parts)), "Bombers lost"),
            Passage(str(sum(map(book.lost_on, parts))), "Men lost"),
        ]
    return facts + provenance(book, parts)


def _bombers(book: Book, parts: list[MissionRow]) -> ReportTable:
    rows: list[tuple[str, ...]] = []
    as_list = []
    for mission in parts:
        name, damage = book.aircraft_on(mission).bomber.name, book.damage_on(mission)
        kills, hits, lost = book.kills_on(mission), damage.hits if damage else 0, book.lost_on(mission)
        result, bombs, end = outcome(mission), bombing(book, mission), aircraft_end(mission)
        rows.append((name, result, bombs, *(str(figure or "") for figure in (kills, hits, lost)), end))
        figures = f"{counted(kills, 'kill')}, {counted(hits, 'hit')}, {counted(lost, 'man', 'men')} lost"
        as_list.append(Passage(f"{result}. Bombing: {bombs.lower()}. {figures}. {end}.", f"{name}:"))
    columns = ("Bomber", "Result", "Bombing", "Kills", "Hits", "Men lost", "Her end")
    return ReportTable(columns, rows, as_list, (21, 13, 18, 6, 6, 10, 26))
