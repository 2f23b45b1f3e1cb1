"""The story of a whole tour, or of one man or one aircraft in it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.charts.house.choosing import stock_option_names
from bomber_campaign.english import capital, counted, listed, long_date, plural, spelled
from bomber_campaign.geography.route import Route
from bomber_campaign.narration.turns_of_phrase import AIRCRAFT_FATES, FATES, outcome, target_of
from bomber_campaign.records.history.aircraft import AircraftRecord
from bomber_campaign.records.history.between_raids import DiaryEntry
from bomber_campaign.records.history.book import Book, route_flown
from bomber_campaign.records.history.corrections import read_picture
from bomber_campaign.records.history.dice_luck import read_luck
from bomber_campaign.records.history.service import ServiceRecord, flown_before
from bomber_campaign.records.reports.document import Document, Passage, Pictured, ReportSection, ReportTable
from bomber_campaign.records.reports.provenance import asides, orders_among, whose_dice
from bomber_campaign.records.reports.raid_report import board, results_of
from bomber_campaign.records.reports.telling.biography import her_story, his_story, post_of
from bomber_campaign.records.reports.telling.digest import raid_digest
from bomber_campaign.records.reports.telling.epilogue import epilogue
from bomber_campaign.records.reports.telling.prose import Writer, joined


def tour_report(db: Database, book: Book) -> Document:
    info, verdict = book.info, book.standing.verdict
    dates = dict.fromkeys(long_date(each.date) for each in [*book.missions[:1], *book.missions[-1:]])
    dead = [each for each in book.absent if each.dead]
    sections = [
        *([board(book)] if book.is_squadron else []),
        ReportSection(heading=f"The {book.raid_word}s", paragraphs=list(_diary(book))),
        *_crews(book),
        ReportSection(heading="The aircraft", items=[_aircraft(book, each) for each in book.aircraft]),
        ReportSection(heading="Medals and promotions", items=list(_honours(book))),
        *_ending(book),
        ReportSection(
            heading="Roll of honour",
            faces=[] if book.is_squadron else _faces(book, dead),
            items=[_remembered(book, each) for each in dead],
        ),
    ]
    return Document(
        kind="Record of a tour",
        title=info.name,
        subtitle=" · ".join(filter(None, [info.campaign, " to ".join(dates)])),
        stamp=f"Tour {verdict}" if verdict else "Under way",
        summary=_summary(book),
        facts=list(_facts(db, book)),
        routes=book.routes(),
        sections=[each for each in sections if each.paragraphs or each.items or each.table]
        + _album(db, book),
    )


def man_report(db: Database, book: Book, record: ServiceRecord) -> Document:
    figures = {
        f"{capital(book.word)}s": record.missions,
        "Kills": record.kills,
        "Flown before": flown_before(record.man, book.word),
        "Wounds": record.wounds,
        "Evasions": record.evasions,
        "Rating": "" if record.dead else capital(record.rating),
        "Medals": record.ribbons,
    }
    opening, *story = his_story(book, record)
    missions = [each.mission for each in record.service]
    honours = [Passage(each.citation, f"{each.name}.") for day in record.service for each in day.honours]
    own = read_picture(db, "airmen", record.id)
    sections = [
        replace(_prose("His story", story, own), faces=[] if own else _faces(book, [record])),
        ReportSection(heading="Medals and promotions", items=honours),
        _prose("Notes", record.remarks.notes.splitlines()),
    ]
    return Document(
        kind="Service record",
        title=record.title,
        subtitle=" · ".join([record.man.job, book.info.name, book.info.campaign]),
        stamp=FATES[record.man.fate],
        summary=opening,
        facts=[Passage(str(figure), name) for name, figure in figures.items() if figure]
        + _how_played(book, missions),
        routes=_routes(missions),
        sections=[each for each in sections if each.paragraphs or each.items or each.picture or each.faces],
    )


def aircraft_report(db: Database, book: Book, record: AircraftRecord) -> Document:
    figures = {f"{capital(book.word)}s": record.missions, "Kills": record.kills, "Hits taken": record.hits}
    opening, *story = her_story(book, record)
    missions = [each.mission for each in record.service]
    sections = [
        _prose("Her story", story, read_picture(db, "aircraft", record.id)),
        ReportSection(
            heading="Those who flew in her", table=_roster(book, men_of(book, missions)) if missions else None
        ),
        _prose("Notes", record.remarks.notes.splitlines()),
    ]
    return Document(
        kind="Aircraft record",
        title=record.bomber.name,
        subtitle=" · ".join([record.bomber.type, book.info.campaign]),
        stamp=AIRCRAFT_FATES[record.bomber.fate],
        summary=opening,
        facts=[
            *(Passage(str(figure), name) for name, figure in figures.items()),
            *(
                [Passage(before, "Flown before")]
                if (before := flown_before(record.bomber, book.word))
                else []
            ),
            Passage(record.end, "Fate"),
            *_how_played(book, missions),
        ],
        routes=_routes(missions),
        sections=[each for each in sections if each.paragraphs or each.table or each.picture],
    )


def men_of(book: Book, missions: list[MissionRow]) -> list[ServiceRecord]:
    return list({record.id: record for mission in missions for record in book.men_on(mission)}.values())


def _how_played(book: Book, missions: list[MissionRow]) -> list[Passage]:
    return [*orders_among(book, missions), Passage(whose_dice(book, missions), "Dice")] if missions else []


def _crews(book: Book) -> Iterator[ReportSection]:
    """A lone bomber's men are in one list, with those who have left."""
    if not book.is_squadron:
        everyone = [*book.crew, *book.spares, *book.absent]
        yield ReportSection(heading="The crew", faces=_faces(book, book.crew), table=_roster(book, everyone))
        return
    for crew in book.crews:
        men, name = book.crew_of(crew.id), book.aircraft_of(crew.id).bomber.name
        yield ReportSection(
            heading=f"Crew {crew.id}: {name}", faces=_faces(book, men), table=_roster(book, men)
        )
    for heading, men in (("Spares", book.spares), ("Absent friends", book.absent)):
        yield ReportSection(heading=heading, table=_roster(book, men) if men else None)


def _faces(book: Book, men: Sequence[ServiceRecord]) -> list[Pictured]:
    return [Pictured(book.portrait(each), each.man.surname) for each in men]


def _routes(missions: list[MissionRow]) -> list[Route]:
    return [route for mission in missions if (route := route_flown(mission))]


def _prose(heading: str, paragraphs: list[str], picture: bytes | None = None) -> ReportSection:
    passages = [Passage(each) for each in paragraphs if each.strip()]
    return ReportSection(heading=heading, picture=picture, paragraphs=passages)


def _ending(book: Book) -> list[ReportSection]:
    if not book.standing.verdict:
        return []
    ending = epilogue(book)
    lives = [Passage(joined([life.war, life.after]), f"{life.record.title}.") for life in ending.lives]
    return [
        _prose("How it ended", [ending.finished, *ending.first_crews]),
        ReportSection(heading="Their war, and after", paragraphs=[Passage(ending.note), *lives]),
    ]


def _summary(book: Book) -> str:
    here, word = book.standing.counted - len(book.info.earlier), book.raid_word
    before = book.info.earlier and Writer(book.info.seed).say(
        "on_paper",
        flown=f"{spelled(len(book.info.earlier))} {plural(len(book.info.earlier), word)}",
        results=results_of([*book.info.earlier]),
    )
    if not book.flown:
        who = "squadron" if book.is_squadron else "crew"
        return before or f"The {who} has yet to fly the first of its {book.info.length} {word}s."
    flew = [record for record in book.men if record.service]
    aircraft = sum(bool(record.service) for record in book.aircraft)
    dead, prisoners = sum(each.dead for each in flew), sum(each.man.fate == "captured" for each in flew)
    cost = [f"{dead} died"] * bool(dead) + [f"{prisoners} became prisoners"] * (prisoners > 1)
    cost += ["1 became a prisoner"] * (prisoners == 1)
    verdict = f" The tour was {book.standing.verdict}." if book.standing.verdict else ""
    return (
        f"{counted(len(flew), 'man', 'men')} in {counted(aircraft, 'aircraft', 'aircraft')} flew "
        f"{counted(here, word)} and shot down {counted(book.kills - book.earlier_kills, 'fighter')}. "
        f"{f'Of those men, {listed(cost)}' if cost else 'None died or was taken prisoner'}."
        f"{f' {before}' if before else ''}{verdict}"
    )


def _facts(db: Database, book: Book) -> Iterator[Passage]:
    yield Passage(f"{book.standing.counted} of {book.info.length}", f"{capital(book.raid_word)}s flown")
    if book.info.earlier:
        kills = f", with {counted(book.earlier_kills, 'kill')}" * bool(book.earlier_kills)
        yield Passage(f"{len(book.info.earlier)} of those, on paper{kills}", "Flown before")
    yield Passage(results_of([*book.standing.results]), "Results")
    if book.is_squadron and book.flown:
        lost = sum(each.aircraft_fate != "serviceable" for each in book.flown)
        flown = counted(len(book.flown), book.word)
        yield Passage(f"{len(book.crews)} at a time; {lost} lost in {flown}", "Bombers")
    if book.mean_bombing is not None:
        rating = book.bombing_rating and f" ({book.bombing_rating})"
        yield Passage(f"{book.mean_bombing:.0f}% on average{rating}", "Bombing")
    yield Passage(str(book.kills), "Fighters destroyed")
    if (luck := read_luck(db)[0]).rolls:
        how = f"{capital(luck.word)}: better than {luck.percentile} tours in 100"
        yield Passage(f"{how}. {whose_dice(book, book.missions)}", "The dice")
    names = stock_option_names()
    yield Passage(", ".join(names.get(each, each) for each in book.info.options) or "None", "Optional rules")
    yield from orders_among(book, book.missions)
    yield Passage(book.rewinds, "Rewinds")


def _diary(book: Book) -> Iterator[Passage]:
    yield from _on_the_ground(book.ground.after(None))
    for raid in book.raids:
        day = f"{capital(book.raid_word)} {raid.number}, {target_of(raid)}, {long_date(raid.date)}"
        yield Passage(
            joined([raid_digest(book, raid), *asides(book, raid)]), f"{day}: {outcome(raid).lower()}."
        )
        yield from _on_the_ground(book.ground.after(raid.id))


def _on_the_ground(happenings: list[DiaryEntry]) -> list[Passage]:
    return [Passage(joined([each.brief for each in happenings]), "At the airfield.")] if happenings else []


def _roster(book: Book, men: list[ServiceRecord]) -> ReportTable:
    rows: list[tuple[str, ...]] = [
        (each.title, each.man.job, str(each.missions), str(each.kills or ""), each.ribbons, each.fate)
        for each in men
    ]
    as_list = [Passage(_in_brief(book, each), f"{each.title},") for each in men]
    return ReportTable(
        ("Name", "Station", "Flown", "Kills", "Medals", "Fate"), rows, as_list, (24, 22, 7, 6, 15, 26)
    )


def _in_brief(book: Book, record: ServiceRecord) -> str:
    kills = counted(record.kills, "kill") if record.kills else ""
    figures = ", ".join(filter(None, [counted(record.missions, book.word), kills, record.ribbons]))
    return f"{record.man.job.lower()}: {figures}. {record.fate}."


def _aircraft(book: Book, record: AircraftRecord) -> Passage:
    figures = f"{counted(record.missions, book.word)}, {counted(record.hits, 'hit')} taken"
    end = "" if record.serving else f" {record.end}."
    return Passage(f"{record.bomber.type}: {figures}. {record.fate}.{end}", f"{record.bomber.name},")


def _honours(book: Book) -> Iterator[Passage]:
    """A line to a man. The citations are in each mission's own report."""
    for record in book.men:
        won = [honour.name for service in record.service for honour in service.honours]
        if won:
            whose = f", {post_of(book, record)}" * book.is_squadron
            yield Passage(f"{'; '.join(won)}.", f"{record.title}{whose}:")


def _remembered(book: Book, record: ServiceRecord) -> Passage:
    man, when = record.man, f", {long_date(record.service[-1].mission.date)}" if record.service else ""
    home = f", of {man.town}" if man.town else ""
    return Passage(f"{post_of(book, record)}, aged {man.age}{home}. {record.end}{when}.", f"{record.title},")


def _album(db: Database, book: Book) -> list[ReportSection]:
    """The player's own notes and pictures."""
    pages = [
        (each.bomber.name, each.remarks, read_picture(db, "aircraft", each.id)) for each in book.aircraft
    ]
    pages += [(each.title, each.remarks, read_picture(db, "airmen", each.id)) for each in book.men]
    sections = [
        replace(_prose(name, remarks.notes.splitlines(), picture), minor=True)
        for name, remarks, picture in pages
        if remarks.notes or picture
    ]
    return [ReportSection(heading="Notes and pictures"), *sections] if sections else []
