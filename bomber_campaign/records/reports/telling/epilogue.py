"""How a tour ended for its men. Their wars are from the record; what came after is imagined."""

import math

from msgspec import Struct

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.charts.dice import Chance
from bomber_campaign.english import listed, long_date, plural, spelled
from bomber_campaign.narration.turns_of_phrase import FATES, target_of
from bomber_campaign.records.history.book import LOSSES, Book
from bomber_campaign.records.history.service import ServiceRecord, flown_before
from bomber_campaign.records.reports.telling.digest import cost_in_men
from bomber_campaign.records.reports.telling.prose import Writer, joined

_LIFE_SPAN = range(61, 98)
# The camps and memorials that are named belong to the war in Europe, and to a man lost before its last year.
_EUROPE = {"latitude": (34, 62), "longitude": (-12, 30)}
_NAMED_YEARS = range(1942, 1945)


class Life(Struct, frozen=True):
    record: ServiceRecord
    war: str
    after: str
    """Empty until the tour is over."""


class Epilogue(Struct, frozen=True):
    finished: str
    """Who flew a whole tour, and what it cost."""
    first_crews: list[str]
    """What became of each."""
    lives: list[Life]
    """Everyone who flew, the first crew first."""
    note: str
    """That what came after is imagined."""


def epilogue(book: Book) -> Epilogue:
    """The same save always gives the same words."""
    flew = [record for record in book.men if record.service]
    writer = Writer(book.info.seed, mission=book.raid_word)
    lives = [Life(record, _war(book, record), afterwards(book, record)) for record in flew]
    first = [_first_crew(writer, book, each) for raid in book.raids_flown[:1] for each in book.parts_of(raid)]
    return Epilogue(_finished(writer, book, flew), first, lives, writer.say("imagined"))


def afterwards(book: Book, record: ServiceRecord) -> str:
    """Drawn by the tour's seed and the man's number, apart from the dice. Empty until the tour is over."""
    if not book.standing.verdict or not record.service:
        return ""
    man, last = record.man, record.service[-1].mission
    span = Chance(f"{book.info.seed}/afterwards/{record.id}").choice(_LIFE_SPAN)
    born = record.service[0].mission.date.year - man.age
    base = last.route[0] if last.route else None
    in_europe = base and all(low < getattr(base, axis) < high for axis, (low, high) in _EUROPE.items())
    words = {
        "force": book.info.air_force,
        "officer": man.rank in book.gallery.officers,
        "europe": bool(in_europe) and last.date.year in _NAMED_YEARS,
        "role": man.role,
        "mission": book.word,
        "town": man.town or "his home town",
        "age": last.date.year - born,
        "span": span,
        "died": born + span,
    }
    writer = Writer(book.info.seed, record.id, **words)
    keys = [f"then_{man.fate}", *(["mourned"] if record.dead else ["living", "old_age"])]
    return joined([writer.say(key) for key in keys])


def _finished(writer: Writer, book: Book, flew: list[ServiceRecord]) -> str:
    done = [each.man.name for each in flew if each.man.fate == "tour_complete"]
    cost = cost_in_men(writer, [each.man.fate for each in flew], (*LOSSES, "fit"))
    all_died = len(flew) > 1 and all(each.dead for each in flew)
    idle = sum(not each.service for each in book.spares)
    return joined(
        [
            writer.say("finished" if done else "none_finished", done),
            writer.say("all_died" if all_died else "cost", flew=spelled(len(flew)), cost=cost)
            if cost
            else "",
            writer.say("never_flew", several=idle > 1, count=spelled(idle)) if idle else "",
        ]
    )


def _first_crew(writer: Writer, book: Book, first: MissionRow) -> str:
    """Those who met the same fate on the same day are told together, in the order that they went."""
    groups: dict[tuple[float, int], list[ServiceRecord]] = {}
    for record, _ in book.crew_on(first):
        left = math.inf if record.serving else record.service[-1].mission.id
        groups.setdefault((left, list(FATES).index(record.man.fate)), []).append(record)
    told = [
        writer.say(
            f"first_{men[0].man.fate}",
            [each.man.surname for each in men],
            target=target_of(men[0].service[-1].mission),
            number=men[0].service[-1].mission.number,
        )
        for _, men in sorted(groups.items())
    ]
    opening = writer.say(
        "first_crew_from_paper" if book.info.earlier else "first_crew",
        count=spelled(len(book.men_on(first))),
        bomber=book.aircraft_on(first).bomber.name,
        number=first.number,
    )
    return joined([opening, *told]) if told else ""


def _war(book: Book, record: ServiceRecord) -> str:
    last = record.service[-1].mission
    writer = Writer(book.info.seed, record.id, job=record.service[0].job.lower())
    kills, before = record.kills - record.man.earlier_kills, flown_before(record.man, book.word)
    tally = {"kills": kills, "wounds": record.wounds, "evasions": record.evasions}
    marks = [
        writer.say(f"tally_{key}", several=n > 1, count=spelled(n), times=_times(n))
        for key, n in tally.items()
        if n
    ]
    bombers = dict.fromkeys(book.aircraft_on(each.mission).bomber.name for each in record.service)
    flown = f"{spelled(len(record.service))} {plural(len(record.service), book.word)}"
    medals = listed([f"the {name}" for name in record.medal_names.values()]) if record.medals else ""
    end = next((deed for deed in reversed(record.deeds) if deed.sort == "fate"), None)
    return joined(
        [
            writer.say("his_war", deeds=listed([writer.say("tally_missions", flown=flown), *marks])),
            writer.say("he_flew_before", before=before) if before else "",
            writer.say("his_bombers", list(bombers)) if book.is_squadron else "",
            writer.say("his_end", end=end.clause, date=long_date(last.date)) if end else "",
            writer.say("his_medals", medals=medals) if medals else "",
        ]
    )


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{spelled(number)} times")
