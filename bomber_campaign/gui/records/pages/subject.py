"""A man's record or an aircraft's, in the one form that the pages show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bomber_campaign.campaign.portraits import Portrait
from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.campaign.roster import Airman, Bomber
from bomber_campaign.english import capital, counted, ordinal, plural
from bomber_campaign.gui.kit.paint.icons import FATE_ICONS
from bomber_campaign.gui.kit.paint.nose_art import Nose
from bomber_campaign.gui.mission.ship.ship_view import UNSCARRED, Scars
from bomber_campaign.gui.records.listings import AIRCRAFT_ICONS, Who
from bomber_campaign.narration.deeds import Deed
from bomber_campaign.narration.ground_lines import title_of, tone_of
from bomber_campaign.narration.turns_of_phrase import FATES, aircraft_end, target_of
from bomber_campaign.records.history.aircraft import AircraftRecord, Damage
from bomber_campaign.records.history.between_raids import DiaryEntry, around
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.service import Service, ServiceRecord, flown_before
from bomber_campaign.records.reports.telling.biography import post_of

_DEED_ICONS = {"ace": "medal", "feat": "tick", "bombs": "target", "station": "right"}
_STAMPS = FATES | {
    "captured": "Prisoner",
    "invalided": "Invalided",
    "died_of_wounds": "Died",
    "tour_complete": "Home",
}
_GROUND_MARKS = {"good": ("up", 4), "bad": ("pause", 5), "plain": ("", 1)}
"""An icon and a weight, by tone."""
_HARM = ("light_wound", "serious_wound", "frostbite")


@dataclass(frozen=True)
class Event:
    """`weight` says which events get the room on the timeline; with none, it is only in the story."""

    icon: str
    sentence: str
    title: str = ""
    note: str = ""
    weight: int = 0
    harm: bool = False


@dataclass(frozen=True)
class Stop:
    mission: MissionRow
    events: tuple[Event, ...]
    role: str | None = None


@dataclass(frozen=True)
class Subject:
    who: Who
    name: str
    title: str
    description: str
    standing: str
    """Rating and medals."""
    fate: str
    stamp: tuple[str, str] | None
    """Its words and icon."""
    figures: tuple[tuple[int, str], ...]
    stops: tuple[Stop, ...]
    crew: int
    """The one that he, or she, is with or was last with."""
    posted: bool
    """Whether he, or she, is down to fly with it next."""
    to_go: int
    notes: str
    role: str | None = None
    town: str | None = None
    art: str = ""
    portrait: Portrait | None = None
    nose: Nose | None = None
    damaged: Scars = UNSCARRED

    @property
    def whose(self) -> str:
        return "His" if self.who.table == "airmen" else "Her"


def subject_of(book: Book, who: Who) -> Subject:
    if who.table == "aircraft":
        return _aircraft(book, next(record for record in book.aircraft if record.id == who.id))
    return _man(book, book.man(who.id))


def _man(book: Book, record: ServiceRecord) -> Subject:
    man = record.man
    evasions = [(record.evasions, "Evasion")] if record.evasions else []
    fate = None if record.serving else (_STAMPS[man.fate], "")
    return Subject(
        Who("airmen", record.id),
        man.name,
        record.title,
        _sentences(_post(book, record), record.away, f"Age {man.age}{man.town and f', of {man.town}'}"),
        _standing("" if record.dead else _final_rating(book, record), record.ribbons, _before(book, man)),
        record.fate,
        ("Ace", "kill") if record.is_ace else fate,
        ((record.missions, book.word), (record.kills, "Kill"), (record.wounds, "Wound"), *evasions),
        _with_ground(
            [Stop(each.mission, tuple(_events(book, record, each)), each.role) for each in record.service],
            book.ground.of_man(record.id),
            book,
        ),
        _crew(book, man.crew_id if record.serving else None, record.service),
        man.on_duty,
        max(0, book.info.length - record.missions) if record.serving else 0,
        record.remarks.notes,
        man.role,
        man.town,
        portrait=book.portrait(record),
    )


def _with_ground(stops: list[Stop], happenings: list[DiaryEntry], book: Book) -> tuple[Stop, ...]:
    """Each goes with the mission that it followed, or else with the first."""
    gaps = around(happenings, [stop.mission for stop in stops])
    first, *later = (tuple(_on_the_ground(book, each) for each in gap) for gap in gaps)
    return tuple(
        replace(stop, events=first * (stop is stops[0]) + stop.events + after)
        for stop, after in zip(stops, later, strict=True)
    )


def _on_the_ground(book: Book, happening: DiaryEntry) -> Event:
    tone, sentence = tone_of(happening.kind), happening.text.removesuffix(".")
    icon, weight = _GROUND_MARKS[tone]
    return Event(icon, sentence, title_of(happening.kind), book.when(happening), weight, tone == "bad")


def _post(book: Book, record: ServiceRecord) -> str:
    man = record.man
    if record.serving and man.crew_id is None:
        return f"Spare {man.job.lower()}"
    return capital(post_of(book, record)) if book.is_squadron else man.job


def _before(book: Book, his: Airman | Bomber) -> str:
    return (before := flown_before(his, book.word)) and f"From before: {before}"


def _crew(book: Book, now: int | None, service: Sequence[Service | Damage]) -> int:
    return now or (service[-1].mission.crew_id if service else book.crews[0].id)


def _final_rating(book: Book, record: ServiceRecord | AircraftRecord) -> str:
    """It goes by missions survived, so it would call everyone poor at first."""
    return "" if record.serving and not book.standing.verdict else record.rating


def _standing(rating: str, *more: str) -> str:
    return _sentences(rating and f"Rated {rating}", *more)


def _sentences(*each: str) -> str:
    return " ".join(f"{words}." for words in each if words)


def _events(book: Book, record: ServiceRecord, service: Service) -> Iterator[Event]:
    target, job = target_of(service.mission), service.job.lower()
    before = record.before(service)
    if before is None:
        yield Event("", f"Joined the crew as {job}", "Joined the crew", target, 3)
    elif before.mission.crew_id != service.mission.crew_id:
        bomber = book.aircraft_on(service.mission).bomber.name
        yield Event("right", f"Joined the crew of {bomber} as {job}", "Changed crew", bomber, 6)
    elif before.role != service.role:
        yield Event("right", f"Began to fly as {job}", "New station", service.job, 3)
    kills = service.did("kill")
    for deed in service.deeds:
        if deed.sort != "kill":
            yield _event(deed, service, target)
        elif deed is kills[0]:
            yield _first_kill_of(record, service, target)
        else:
            yield Event("kill", deed.sentence)
    for honour in service.honours:
        sentence = f"{honour.name}. {honour.citation}".removesuffix(".")
        if honour.kind == "medal":
            yield Event("medal", sentence, honour.name.partition(" (")[0], target, 1)
        else:
            yield Event("up", sentence, "Promoted", f"to {honour.short}", 1)


def _first_kill_of(record: ServiceRecord, service: Service, target: str) -> Event:
    """It stands for all of that mission's kills on the timeline."""
    kills = service.did("kill")
    earlier = (each.kills for each in record.service if each.mission.id < service.mission.id)
    before = sum(earlier, record.man.earlier_kills)
    what = kills[0].title if len(kills) == 1 else counted(len(kills), "fighter")
    if service.did("becomes_ace"):
        title = f"{capital(ordinal(before + len(kills)))} kill: an ace"
        return Event("kill", kills[0].sentence, title, f"{what}, {target}", 7)
    if not before:
        return Event("kill", kills[0].sentence, plural(len(kills), "First kill"), f"{what}, {target}", 5)
    return Event("kill", kills[0].sentence, what, target, 4)


def _event(deed: Deed, service: Service, target: str) -> Event:
    note = f"{deed.cause}, {target}" if deed.cause else target
    if deed.sort == "fate":
        harm = service.fate != "tour_complete"
        return Event(FATE_ICONS.get(service.fate, "home"), deed.sentence, deed.title, note, 9, harm)
    weight = {"home": 8, "serious_wound": 7, "light_wound": 6, "frostbite": 2, "parachute": 2, "feat": 2}
    icon = _DEED_ICONS.get(deed.sort, deed.sort)
    return Event(icon, deed.sentence, deed.title, note, weight.get(deed.sort, 0), deed.sort in _HARM)


def _aircraft(book: Book, record: AircraftRecord) -> Subject:
    bomber = record.bomber
    return Subject(
        Who("aircraft", record.id),
        bomber.name,
        bomber.name,
        f"{bomber.type}, {book.info.unit}.",
        _standing(_final_rating(book, record), _before(book, bomber)),
        record.end,
        None if record.serving else (record.fate.partition(",")[0], ""),
        ((record.missions, book.word), (record.kills, "Kill"), (record.hits, "Hit")),
        _with_ground(
            [Stop(each.mission, tuple(_damage(record, each))) for each in record.service],
            book.ground.of_aircraft(record.id),
            book,
        ),
        _crew(book, bomber.crew_id, record.service),
        record.serving and bomber.crew_id is not None,
        max(0, book.info.length - book.standing.counted) if record.serving else 0,
        record.remarks.notes,
        nose=Nose(bomber.name, record.missions, record.kills, book.word, book.info.night),
        art=bomber.art,
        damaged=Scars(tuple(record.shells.items())),
    )


def _damage(record: AircraftRecord, damage: Damage) -> Iterator[Event]:
    mission, target = damage.mission, target_of(damage.mission)
    if damage is record.service[0]:
        yield Event("", "Went into service", "Into service", target, 3)
    if mission.bomb_percent:
        percent = mission.bomb_percent
        yield Event(
            "target", f"Put {percent}% of her bombs on the target", f"{percent}% on target", target, 4
        )
    if damage.kills:
        yield Event("kill", f"Her gunners shot down {counted(damage.kills, 'fighter')}")
    if damage.hits or damage.lost:
        weight = 5 if damage.lost else 2
        yield Event(
            "warning" if damage.lost else "flak",
            damage.sentence,
            counted(damage.hits, "hit"),
            target,
            weight,
            True,
        )
    if mission.aircraft_fate not in (None, "serviceable"):
        title = record.fate.partition(",")[0]
        yield Event(AIRCRAFT_ICONS[record.bomber.fate], aircraft_end(mission), title, target, 9, True)
