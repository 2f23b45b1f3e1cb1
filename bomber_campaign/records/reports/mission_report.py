"""The after-action report of one mission."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress

from msgspec import Struct
from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.campaign.roster import DEATHS, Airman
from bomber_campaign.english import capital, counted, listed, long_date
from bomber_campaign.narration import ground_lines
from bomber_campaign.narration.lines import LogLine, explain
from bomber_campaign.narration.turns_of_phrase import FATES, aircraft_end, outcome, ranked, target_of
from bomber_campaign.records.history.between_raids import DiaryEntry
from bomber_campaign.records.history.book import Book, route_flown
from bomber_campaign.records.history.corrections import read_picture
from bomber_campaign.records.history.service import Service
from bomber_campaign.records.reports.document import Document, Passage, Pictured, ReportSection, ReportTable
from bomber_campaign.records.reports.provenance import provenance
from bomber_campaign.records.reports.telling.biography import cited_for
from bomber_campaign.records.reports.telling.digest import digest
from bomber_campaign.records.reports.telling.prose import joined
from bomber_campaign.records.reports.telling.story import Storyteller, attacks_of, zones_of
from bomber_campaign.referee.log import Roll
from bomber_campaign.rules import events


class Extras(Struct, frozen=True):
    """What a report may add, for a forum that follows the game as well as the story."""

    dice: bool = False
    tally: bool = False


_TALLY = ("Met", "Driven off", "Damaged", "Destroyed", "Hit us")


def mission_report(db: Database, book: Book, mission: MissionRow, extras: Extras) -> Document:
    aircraft, route = book.aircraft_on(mission), route_flown(mission)
    log, teller = book.log_of(db, mission), Storyteller(book, mission)
    nose_art = read_picture(db, "aircraft", aircraft.id)
    return Document(
        kind="After-action report",
        title=title_of(book, mission),
        subtitle=" · ".join(
            [aircraft.bomber.name, aircraft.bomber.type, book.info.unit, long_date(mission.date)]
        ),
        stamp=outcome(mission),
        summary=digest(book, mission),
        facts=_facts(book, mission),
        routes=[route] if route else [],
        sections=[
            ReportSection(heading=f"The {book.word}", picture=nose_art),
            *teller.chapters(log),
            ReportSection(heading="The crew", faces=_faces(book, mission), table=_crew(book, mission)),
            *_honours(book, mission),
            *afterwards_section(book.ground_after(mission)),
            *([tally(book, [log])] if extras.tally else []),
            *([_dice(teller, log)] if extras.dice else []),
        ],
    )


def mission_chapter(
    db: Database, book: Book, mission: MissionRow, extras: Extras, *, with_crew: bool = False
) -> list[ReportSection]:
    """Its story, to go in a longer report."""
    log, teller = book.log_of(db, mission), Storyteller(book, mission)
    heading, day = title_of(book, mission), f"{long_date(mission.date)}. {outcome(mission)}."
    if book.is_squadron:
        heading = f"{book.aircraft_on(mission).bomber.name} to {target_of(mission)}"
    crew = [ReportSection(heading="The crew", table=_crew(book, mission))] if with_crew else []
    more = crew + _honours(book, mission) + ([_dice(teller, log)] if extras.dice else [])
    return [
        ReportSection(heading=heading, paragraphs=[Passage(digest(book, mission), day)]),
        *teller.chapters(log),
        *(replace(section, minor=True) for section in more),
    ]


def on_the_ground(happenings: Sequence[DiaryEntry]) -> list[Passage]:
    """Like with like."""
    told = defaultdict(list)
    for each in happenings:
        told[ground_lines.title_of(each.kind)].append(each.brief)
    return [Passage(joined(sentences), f"{title}:") for title, sentences in told.items()]


def afterwards_section(happenings: Sequence[DiaryEntry]) -> list[ReportSection]:
    return [ReportSection(heading="Afterwards", items=on_the_ground(happenings))] if happenings else []


def tally(book: Book, logs: Sequence[Sequence[LogLine]]) -> ReportSection:
    """Each fighter counts once, however many passes he made."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for attack in (attack for log in logs for attack in attacks_of(log)):
        fighters = defaultdict(list)
        for line in (line for line in attack if {"fighter", "number"} <= line.facts.keys()):
            fighters[line.facts["fighter"], line.facts["number"]].append(line.kind)
        for (fighter, _), kinds in fighters.items():
            damaged = events.KILL not in kinds and {events.FIGHTER_DAMAGED, events.FIGHTER_CRIPPLED} & {
                *kinds
            }
            marks = (
                True,
                events.DRIVEN_OFF in kinds,
                damaged,
                events.KILL in kinds,
                events.FIGHTER_HITS in kinds,
            )
            counts[book.terms.name("fighter", fighter)].update(compress(_TALLY, marks))
    if not counts:
        return ReportSection(heading="The fighters", paragraphs=[Passage("We met none.")])
    named = [*sorted(counts.items()), *[("All", sum(counts.values(), Counter[str]()))] * (len(counts) > 1)]
    rows = [(name, *(str(count[column]) for column in _TALLY)) for name, count in named]
    as_list = [
        Passage(", ".join(f"{count[column]} {column.lower()}" for column in _TALLY) + ".", f"{name}:")
        for name, count in named
    ]
    return ReportSection(heading="The fighters", table=ReportTable(("Fighter", *_TALLY), rows, as_list))


def _dice(teller: Storyteller, log: Sequence[LogLine]) -> ReportSection:
    """Every roll that stood, a paragraph to a zone."""
    zones = [(lines[0], [line for line in lines if line.roll]) for lines in zones_of(log)]
    paragraphs = [
        Passage(
            "; ".join(_rolled(line, line.roll) for line in rolls if line.roll) + ".",
            teller.lead(heading) or f"{heading.text}.",
        )
        for heading, rolls in zones
        if rolls
    ]
    return ReportSection(heading="The dice", paragraphs=paragraphs)


def _rolled(line: LogLine, roll: Roll) -> str:
    again = ", rolled again" if roll.rerolled else ""
    return f"{roll.chart} {' and '.join(map(str, roll.faces))} ({explain(line)}{again})"


def title_of(book: Book, flown: MissionRow | RaidRow) -> str:
    return f"{capital(book.raid_word)} {flown.number}: {target_of(flown)}"


def target_fact(mission: MissionRow) -> list[Passage]:
    zone = len(mission.route or ())
    return [Passage(f"{mission.target}, {mission.target_type}, zone {zone}", "Target")] if zone else []


def _facts(book: Book, mission: MissionRow) -> list[Passage]:
    facts = [Passage(book.info.name, "Tour"), Passage(outcome(mission), "Result")]
    if book.is_squadron:
        raid = book.raid_of(mission)
        place = f"{book.parts_of(raid).index(mission) + 1} of {len(book.parts_of(raid))}"
        facts.append(Passage(f"{outcome(raid)}; she was number {place}", "The raid"))
    facts += target_fact(mission)
    if damage := book.damage_on(mission):
        facts += [
            Passage(bombing(book, mission), "Bombing"),
            Passage(str(damage.kills), "Fighters destroyed"),
            Passage(damage.sentence, "Damage"),
            Passage(aircraft_end(mission), "Aircraft"),
            Passage(str(book.lost_on(mission)), "Men lost"),
        ]
    return facts + provenance(book, [mission])


def bombing(book: Book, mission: MissionRow) -> str:
    if mission.bomb_percent is None:
        return "No drop"
    rating = book.terms.rating("bombing", mission.bomb_percent)
    return f"{mission.bomb_percent}% ({rating})" if rating else f"{mission.bomb_percent}%"


def _faces(book: Book, mission: MissionRow) -> list[Pictured]:
    then = book.faces_on(mission)
    return [Pictured(then[each.id], each.man.surname) for each in book.men_on(mission)]


def _crew(book: Book, mission: MissionRow) -> ReportTable:
    """Each man has the rank that he held that day."""
    rows = [_row(man, book.man(man.id or 0).on(mission.id)) for man in book.posted_on(mission).values()]
    as_list = [
        Passage(f"{name}{kills and ', ' + counted(int(kills), 'kill')}. {fate}.", f"{job}:")
        for job, name, kills, fate in rows
    ]
    return ReportTable(("Station", "Name", "Kills", "Fate"), list(rows), as_list)


def _row(man: Airman, service: Service | None) -> tuple[str, str, str, str]:
    if service is None:
        return man.job, ranked(man), "", "Not yet debriefed"
    deeds = () if service.fate in DEATHS else service.deeds
    told = [deed.title.lower() for deed in deeds if deed.is_wound or deed.sort in ("frostbite", "home")]
    fate = ", ".join([*told, "fit" if service.fate == "fit" else FATES[service.fate].lower()])
    return man.job, ranked(man), str(service.kills or ""), capital(fate)


def _honours(book: Book, mission: MissionRow) -> list[ReportSection]:
    """Men who were cited in the same words share them."""
    cited: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for record, service in book.crew_on(mission):
        for honour in service.honours:
            name = record.medal_names[honour.short] if honour.kind == "medal" else honour.name
            opening, deeds = cited_for(honour, service)
            further = honour.name[len(name) :] if honour.name.startswith(name) else ""
            cited[name, opening][deeds].append(record.man.name + further)
    items = [_citation(name, opening, whom) for (name, opening), whom in cited.items()]
    return [ReportSection(heading="Medals and promotions", items=items)] if items else []


def _citation(name: str, opening: str, whom: dict[str, list[str]]) -> Passage:
    """`whom` has the men's names by the deeds that they are cited for."""
    if len(whom) == 1:
        [(deeds, men)] = whom.items()
        return Passage(joined([opening, deeds and f"{capital(deeds)}."]), f"{name}: {listed(men)}.")
    each = (": ".join(filter(None, [listed(men), deeds])) + "." for deeds, men in whom.items())
    return Passage(joined([opening, *each]), f"{name}.")
