"""A man's story or an aircraft's, as prose. Missions on which nothing befell him are told together."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from bomber_campaign.campaign.honours import Honour
from bomber_campaign.campaign.roster import DEATHS, Airman
from bomber_campaign.english import listed, long_date, lower_first, ordinal, spelled, with_article
from bomber_campaign.narration.deeds import Deed
from bomber_campaign.narration.turns_of_phrase import target_of
from bomber_campaign.records.history.aircraft import AircraftRecord
from bomber_campaign.records.history.between_raids import DiaryEntry, around
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.service import Service, ServiceRecord, flown_before
from bomber_campaign.records.reports.telling.digest import Diarist, digest
from bomber_campaign.records.reports.telling.epilogue import afterwards
from bomber_campaign.records.reports.telling.prose import Writer, joined

_MOST_TARGETS = 5


def his_story(book: Book, record: ServiceRecord) -> list[str]:
    """Its paragraphs."""
    man = record.man
    writer = Writer(book.info.seed, record.id, mission=book.word, surname=man.surname)
    paragraphs = [list(_joining(book, writer, record))]
    gaps = around(book.ground.of_man(record.id), [each.mission for each in record.service])
    paragraphs[-1] += [_his_own(writer, man, each) for each in gaps[0]]
    quiet: list[Service] = []
    for service, before, after in zip(record.service, gaps, gaps[1:], strict=False):
        moved = "" if any(each.posts for each in before) else _moved(book, writer, record, service)
        if moved or _eventful(service):
            paragraphs[-1].append(_quiet_days(writer, quiet))
            paragraphs.append([moved])
            quiet = []
        if _eventful(service):
            paragraphs[-1] += _day(book, writer, record, service)
        else:
            quiet.append(service)
        if after or service is record.service[-1]:
            paragraphs[-1] += [_quiet_days(writer, quiet), *(_his_own(writer, man, each) for each in after)]
            quiet = []
    if closing := afterwards(book, record):
        paragraphs.append([closing])
    return [joined(sentences) for sentences in paragraphs]


def her_story(book: Book, record: AircraftRecord) -> list[str]:
    bomber, missions = record.bomber, [each.mission for each in record.service]
    writer = Writer(book.info.seed, record.id, mission=book.word, bomber=bomber.name)
    key = "aircraft_joined" if missions or bomber.crew_id else "she_waits"
    before = flown_before(bomber, book.word)
    opening = [
        writer.say(key, type=bomber.type, unit=book.info.unit, flew=bool(missions or before)),
        before and writer.say("she_flew_before", before=before),
    ]
    first, *gaps = (
        [each.brief for each in gap] for gap in around(book.ground.of_aircraft(record.id), missions)
    )
    days = [
        joined(
            [writer.say("her_day", nth=ordinal(nth), date=long_date(each.date)), digest(book, each), *after]
        )
        for nth, (each, after) in enumerate(zip(missions, gaps, strict=True), bomber.earlier_missions + 1)
    ]
    return [joined([*opening, *first]), *days]


def post_of(book: Book, record: ServiceRecord) -> str:
    """His job, and in a squadron the bomber that he has, or last flew in."""
    man = record.man
    if book.is_squadron and record.serving and man.crew_id:
        return f"{man.job.lower()} of {book.aircraft_of(man.crew_id).bomber.name}"
    if not (book.is_squadron and record.service):
        return man.job.lower()
    last = record.service[-1]
    return f"{last.job.lower()} of {book.aircraft_on(last.mission).bomber.name}"


def _joining(book: Book, writer: Writer, record: ServiceRecord) -> Iterator[str]:
    man, first = record.man, record.service[0] if record.service else None
    aircraft = book.aircraft_on(first.mission) if first else man.crew_id and book.aircraft_of(man.crew_id)
    yield writer.say(
        "joined" if aircraft else "joined_as_spare",
        name=f"{first.rank if first else man.rank} {man.name}".strip(),
        age=man.age,
        home=writer.say("from_town", town=man.town) if man.town else "",
        job=(first or man).job.lower(),
        bomber=aircraft.bomber.name if aircraft else "",
        unit=book.info.unit,
        original=any(each is record for each in book.originals),
    )
    if before := flown_before(man, book.word):
        yield writer.say("he_flew_before", before=before)
    if not first:
        yield writer.say("yet_to_fly" if aircraft else "spare_waits", over=bool(book.standing.verdict))


def _his_own(writer: Writer, man: Airman, happening: DiaryEntry) -> str:
    """His story need not go on giving his name in full."""
    deed = happening.brief.removeprefix(f"{man.name} ")
    alone = len(happening.men) == 1 and deed != happening.brief
    return writer.say("he_did", deeds=deed.removesuffix(".")) if alone else happening.brief


def _moved(book: Book, writer: Writer, record: ServiceRecord, service: Service) -> str:
    """Empty if he flew where he had flown last. A spare who fills a gap has no order posting him."""
    before = record.before(service) or service
    if before.mission.crew_id != service.mission.crew_id:
        return writer.say("moved_crew", bomber=book.names_of([service.mission])[0], job=service.job.lower())
    return writer.say("moved_station", job=service.job.lower()) if before.role != service.role else ""


def cited_for(honour: Honour, service: Service) -> tuple[str, str]:
    """A citation's opening, which a whole crew may share, and the man's own deeds that it goes on to."""
    cited = [deed for deed in service.deeds if deed.sentence in honour.citation]
    opening = honour.citation[: min((honour.citation.index(deed.sentence) for deed in cited), default=None)]
    if any(deed.is_wound for deed in cited) and service.fate in DEATHS:
        # Format 1 cited a dead man for his wounds alone.
        cited += [deed for deed in service.deeds if deed.sort == "fate" and deed not in cited]
    return opening.strip(), "; ".join(dict.fromkeys(lower_first(deed.sentence) for deed in cited))


def _eventful(service: Service) -> bool:
    return bool(service.deeds or service.honours) or service.mission.aircraft_fate != "serviceable"


def _quiet_days(writer: Writer, run: list[Service]) -> str:
    if not run:
        return ""
    targets = list(dict.fromkeys(target_of(each.mission) for each in run))
    named = targets if len(targets) <= _MOST_TARGETS else [*targets[: _MOST_TARGETS - 1], "elsewhere"]
    first, last = (long_date(each.mission.date) for each in (run[0], run[-1]))
    return writer.say(
        "quiet_days",
        several=len(run) > 1,
        count=spelled(len(run)),
        targets=listed(named),
        first=first,
        last=last,
    )


def _day(book: Book, writer: Writer, record: ServiceRecord, service: Service) -> Iterator[str]:
    mission, nth = service.mission, ordinal(record.man.earlier_missions + record.service.index(service) + 1)
    yield writer.say("his_day", nth=nth, date=long_date(mission.date), target=target_of(mission))
    aboard = [deed for deed in service.deeds if not deed.at_the_end]
    yield from _deeds(writer, aboard)
    if mission.aircraft_fate != "serviceable" and (damage := book.damage_on(mission)):
        yield Diarist(book, mission).loss(damage)
    yield from _deeds(writer, [deed for deed in service.deeds if deed.at_the_end])
    for honour in service.honours:
        reason = lower_first(cited_for(honour, service)[0])
        yield writer.say(
            f"honour_{honour.kind}", honour=honour.name, done=lower_first(honour.name), reason=reason
        )


def _deeds(writer: Writer, deeds: list[Deed]) -> Iterator[str]:
    """Two to a sentence. A run of kills is one."""
    clauses: list[str] = []
    for sort, run in groupby(deeds, lambda deed: deed.sort):
        alike = list(run)
        if sort == "kill" and len(alike) > 1:
            types = Counter(deed.title for deed in alike).items()
            what = [
                with_article(name) if count == 1 else f"{spelled(count)} {name}s" for name, count in types
            ]
            places = list(dict.fromkeys(deed.place for deed in alike))
            clauses.append(writer.say("his_kills", what=listed(what), places=listed(places)))
        else:
            clauses += dict.fromkeys(deed.clause for deed in alike)
    for at in range(0, len(clauses), 2):
        yield writer.say("he_did", deeds=", and ".join(clauses[at : at + 2]))
