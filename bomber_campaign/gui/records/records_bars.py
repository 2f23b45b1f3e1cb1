"""What the bars above and below the records say."""

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.campaign.squadron import strength
from bomber_campaign.english import capital, long_date, spelled
from bomber_campaign.gui.kit.action_bar import Action, Prompt
from bomber_campaign.gui.kit.top_bar import Fact, Masthead, TourProgress
from bomber_campaign.gui.sheet.entries import MissionSheet
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.mission_report import title_of

_HINTS = {
    "squadron": "Click any square to read that bomber’s log.",
    "record": "Click any square to read that {word}’s log.",
    "story": "Every kill, wound and citation, with your own notes.",
    "glance": "Click any bar to read of that {raid}.",
    "logs": "Click a roll to see its chart.",
    "honour": "Click a name to read his story.",
}


def masthead(book: Book) -> Masthead:
    info, flown, mean = book.info, book.standing.counted, book.mean_bombing
    left = [each for each in book.originals if each.man.fate in ("fit", "tour_complete")]
    place = (
        f"Tour {book.standing.verdict}"
        if book.standing.verdict
        else f"{book.raid_word} {flown + 1} of {info.length}"
    )
    facts = (
        Fact("Flown", str(flown), book.rewinds),
        Fact("To go", str(max(0, info.length - flown))),
        Fact("Fighters destroyed", str(book.kills)),
        Fact("Mean on target", "–" if mean is None else f"{mean:.0f}%", capital(book.bombing_rating)),
        Fact(
            "Original crews" if book.is_squadron else "Original crew",
            f"{len(left)} of {len(book.originals)}",
            "Still serving, or home with a full tour",
        ),
    )
    kind = book.aircraft_of(book.crews[0].id).bomber.type
    subtitle = f"{strength(len(book.crews), kind) if book.is_squadron else kind} · {info.unit}"
    return Masthead(info.name, subtitle, TourProgress(place, flown, info.length), facts)


def page_prompt(book: Book, page: str, can_replay: bool, ways: tuple[Action, Action]) -> Prompt:
    own = {
        "record": [Action("edit", "Edit record", "N", "Correct the name, or add notes and a picture")],
        "logs": [Action("replay", "Replay", "P", "Step through it on the map", can_replay)],
    }.get("record" if page == "story" else page, [])
    export = Action("export", "Export report" if page in ("logs", "squadron") else "Export record", "E")
    other, primary = ways
    return Prompt(
        _standing(book),
        _HINTS[page].format(word=book.word, raid=book.raid_word),
        primary,
        (*own, other, export),
    )


def sheet_prompt(book: Book, sheet: MissionSheet | None, blank: bool, ways: tuple[Action, Action]) -> Prompt:
    headline = "A blank sheet, for the table." if blank else f"The whole {book.word} on one page."
    detail = "Print it, or save it as a PDF." if blank else "What happened is in pencil."
    own = (
        Action("blank", "Filled in" if blank else "Blank sheet", "B", enabled=bool(sheet)),
        Action("print", "Print or PDF", "P", enabled=bool(sheet)),
        Action("export", "Export", "E"),
    )
    return Prompt(headline, detail, ways[1], own)


def ways_out(book: Book, debriefing: bool) -> tuple[Action, Action]:
    """The lesser and the primary. A stray Space must not add a mission to a finished tour."""
    tours = Action("tours", "Other crews", "O")
    if debriefing:
        return tours, Action("mission", "Back to the debriefing")
    if len(book.missions) > len(book.flown):
        return tours, Action("mission", f"Back to the {book.raid_word}")
    if book.standing.verdict:
        return Action("mission", "Fly on", "F", "The verdict stands"), Action("tours", "Other crews")
    return tours, Action("mission", f"Brief {book.raid_word} {book.standing.counted + 1}")


def replay_prompt(book: Book, mission: MissionRow, turn: int, turns: int) -> Prompt:
    headline = f"{title_of(book, mission)}, {long_date(mission.date)}."
    detail = f"{book.aircraft_on(mission).bomber.name} as she was at the end of turn {turn + 1} of {turns}."
    primary = Action("next", "Next turn") if turn + 1 < turns else Action("again", "From the start")
    back = Action("previous", "Previous turn", "Left", enabled=turn > 0)
    another = [
        Action("another", "Next bomber", "B", "The same turn, from the next in line")
    ] * book.is_squadron
    return Prompt(headline, detail, primary, (Action("close", "Close replay", "Esc"), *another, back))


def _standing(book: Book) -> str:
    flown, verdict = book.standing.counted, book.standing.verdict
    ahead = f". The tour was {verdict}" if verdict else f", {spelled(book.info.length - flown)} to go"
    return f"{capital(spelled(flown))} flown{ahead}."
