"""The after-action report of one mission."""

from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.english import capital, counted, long_date
from bomber_campaign.narration.turns_of_phrase import FATES, aircraft_end, outcome, target_of
from bomber_campaign.records.history.book import Book, route_flown
from bomber_campaign.records.history.corrections import read_picture
from bomber_campaign.records.history.service import Service, ServiceRecord
from bomber_campaign.records.reports.digest import digest
from bomber_campaign.records.reports.document import Document, Passage, Section, Table
from bomber_campaign.records.reports.story import Storyteller
from bomber_campaign.saves.tour_file import read_log


def mission_report(db: Database, book: Book, mission: MissionRow) -> Document:
    aircraft, route = book.aircraft_on(mission), route_flown(mission)
    teller = Storyteller(
        {record.id: record.man for record in book.men_on(mission)},
        lambda section: book.terms.name("section", f"{aircraft.bomber.type}/{section}"),
    )
    nose_art = read_picture(db, "aircraft", aircraft.id)
    return Document(
        kind="After-action report",
        title=f"{capital(book.word)} {mission.number}: {target_of(mission)}",
        subtitle=" · ".join(
            [aircraft.bomber.name, aircraft.bomber.type, book.info.unit, long_date(mission.date)]
        ),
        stamp=outcome(mission),
        summary=digest(book, mission),
        facts=_facts(book, mission),
        routes=[route] if route else [],
        sections=[
            Section(heading=f"The {book.word}", picture=nose_art),
            *teller.chapters(read_log(db, mission.id)),
            Section(heading="The crew", table=_crew(book, mission)),
            *_honours(book, mission),
        ],
    )


def _facts(book: Book, mission: MissionRow) -> list[Passage]:
    facts = [Passage(book.info.name, "Tour"), Passage(outcome(mission), "Result")]
    if mission.route:
        facts.append(Passage(f"{mission.target}, {mission.target_type}, zone {len(mission.route)}", "Target"))
    for damage in (each for each in book.aircraft_on(mission).service if each.mission.id == mission.id):
        facts += [
            Passage(bombing(book, mission), "Bombing"),
            Passage(str(damage.kills), "Fighters destroyed"),
            Passage(damage.sentence, "Damage"),
            Passage(aircraft_end(mission), "Aircraft"),
            Passage(str(book.lost_on(mission)), "Men lost"),
        ]
    return facts + ([Passage(counted(mission.rewinds, "time"), "Rewound")] if mission.rewinds else [])


def bombing(book: Book, mission: MissionRow) -> str:
    if mission.bomb_percent is None:
        return "No drop"
    rating = book.terms.rating("bombing", mission.bomb_percent)
    return f"{mission.bomb_percent}% ({rating})" if rating else f"{mission.bomb_percent}%"


def _crew(book: Book, mission: MissionRow) -> Table:
    """Each man has the rank that he held that day."""
    rows = [_row(record, record.on(mission.id)) for record in book.men_on(mission)]
    as_list = [
        Passage(f"{name}{kills and ', ' + counted(int(kills), 'kill')}. {fate}.", f"{job}:")
        for job, name, kills, fate in rows
    ]
    return Table(("Station", "Name", "Kills", "Fate"), list(rows), as_list)


def _row(record: ServiceRecord, service: Service | None) -> tuple[str, str, str, str]:
    if service is None:
        return record.man.job, record.title, "", "Not yet debriefed"
    told = [
        deed.title.lower() for deed in service.deeds if deed.is_wound or deed.sort in ("frostbite", "home")
    ]
    fate = ", ".join([*told, "fit" if service.fate == "fit" else FATES[service.fate].lower()])
    return (
        record.man.job,
        f"{service.rank} {record.man.name}".strip(),
        str(service.kills or ""),
        capital(fate),
    )


def _honours(book: Book, mission: MissionRow) -> list[Section]:
    items = [
        Passage(honour.citation, f"{record.man.name}: {honour.name}.")
        for record, service in book.crew_on(mission)
        for honour in service.honours
    ]
    return [Section(heading="Medals and promotions", items=items)] if items else []
