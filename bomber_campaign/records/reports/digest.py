"""A mission in a few sentences, as the squadron's diary would have it."""

from collections.abc import Iterator

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.english import listed, number_word, plural, with_article
from bomber_campaign.narration.turns_of_phrase import target_of, why_lost, why_turned_back
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.service import Service, ServiceRecord

Crew = list[tuple[ServiceRecord, Service]]

# For one man, and for several.
_FATES = {
    "killed": ("was killed", "were killed"),
    "died_of_wounds": ("died of his wounds", "died of their wounds"),
    "lost_at_sea": ("was lost at sea", "were lost at sea"),
    "captured": ("was taken prisoner", "were taken prisoner"),
    "invalided": ("was invalided home", "were invalided home"),
    "tour_complete": ("finished his tour", "finished their tours"),
}
_ESCAPES = {
    "evaded": ("evaded capture and came home",) * 2,
    "rescued": ("was picked up from the sea", "were picked up from the sea"),
}
_ENDINGS = {
    "crash_landed": "crash-landed",
    "ditched": "was ditched",
    "bailed_out": "went down",
    "destroyed": "was destroyed in the air",
}


def digest(book: Book, mission: MissionRow) -> str:
    name = book.aircraft_on(mission).bomber.name
    if mission.result is None:
        return f"{name}’s {book.word} to {target_of(mission)} is still under way. This is the story so far."
    crew = book.crew_on(mission)
    return " ".join([_bombing(mission, name), *_kills(crew), _aircraft(book, mission), *_men(crew)])


def _bombing(mission: MissionRow, name: str) -> str:
    target = target_of(mission)
    if mission.bomb_percent:
        return f"{name} put {mission.bomb_percent} per cent of her bombs on the target at {target}."
    if mission.bomb_percent is not None:
        return f"{name} bombed {target}, and missed."
    if mission.aborted == "no_cause":
        return f"{name} set out for {target}, and turned back with no cause to show."
    if mission.aborted:
        return f"{name} set out for {target}, and turned back because of {why_turned_back(mission)}."
    return f"{name} set out for {target}, but never bombed it."


def _kills(crew: Crew) -> Iterator[str]:
    claims: list[str] = []
    for record, service in crew:
        if kills := service.did("kill"):
            what = with_article(kills[0].title) if len(kills) == 1 else f"{number_word(len(kills))} fighters"
            claims.append(f"{record.man.surname} {'' if claims else 'shot down '}{what}")
    if claims:
        yield f"{listed(claims)}."
    yield from (f"{record.man.surname} became an ace." for record, each in crew if each.did("becomes_ace"))


def _aircraft(book: Book, mission: MissionRow) -> str:
    hits = sum(each.hits for each in book.aircraft_on(mission).service if each.mission.id == mission.id)
    taken = f"{number_word(hits)} {plural(hits, 'hit')}"
    if mission.aircraft_fate == "serviceable":
        return f"She came home with {taken}." if hits else "She came home untouched."
    if mission.aircraft_fate == "beyond_repair":
        return f"She came home with {taken}, and never flew again."
    return f"She {_ENDINGS.get(mission.ending or '', 'came down')}{why_lost(mission)}."


def _men(crew: Crew) -> Iterator[str]:
    wounded = [
        record for record, each in crew if each.fate == "fit" and any(deed.is_wound for deed in each.deeds)
    ]
    yield from _told(wounded, crew, ("was wounded", "were wounded"))
    for kind, escape in _ESCAPES.items():
        yield from _told([record for record, each in crew if each.did(kind)], crew, escape)
    for fate, words in _FATES.items():
        yield from _told([record for record, each in crew if each.fate == fate], crew, words)


def _told(men: list[ServiceRecord], crew: Crew, words: tuple[str, ...]) -> Iterator[str]:
    if men:
        who = (
            f"All {number_word(len(men))}"
            if len(men) == len(crew)
            else listed([each.man.surname for each in men])
        )
        yield f"{who} {words[len(men) > 1]}."
