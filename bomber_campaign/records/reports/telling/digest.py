"""A mission or a raid in a few sentences, as a diary would have it. The gravest comes first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.campaign.roster import DEATHS
from bomber_campaign.english import listed, number_word, plural, spelled, with_article
from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.narration.turns_of_phrase import FATES, below, target_of, why_turned_back
from bomber_campaign.records.history.aircraft import Damage
from bomber_campaign.records.history.book import LOSSES, Book, mean_bombing
from bomber_campaign.records.history.service import ServiceRecord
from bomber_campaign.records.reports.telling.prose import Writer, joined
from bomber_campaign.rules import events
from bomber_campaign.rules.flight.abort import NO_CAUSE

_HARM = ("serious_wound", "light_wound", "frostbite")


def digest(book: Book, mission: MissionRow) -> str:
    return Diarist(book, mission).digest()


def raid_digest(book: Book, raid: RaidRow) -> str:
    """A lone bomber's raid is told as her mission."""
    parts = book.parts_of(raid)
    if not book.is_squadron:
        return digest(book, parts[0])
    writer = Writer(book.info.seed, raid.id, target=target_of(raid), count=spelled(len(parts)))
    if not raid.result:
        return writer.say("raid_under_way")
    turned = [each for each in parts if each.aborted and each.bomb_percent is None]
    losses = [
        Diarist(book, each).loss(damage)
        for each in parts
        if each.aircraft_fate != "serviceable" and (damage := book.damage_on(each))
    ]
    kills = sum(map(book.kills_on, parts))
    cost = cost_in_men(writer, [his.fate for each in parts for _, his in book.crew_on(each)], LOSSES)
    return joined(
        [
            writer.say("raid_sent"),
            *_raid_bombing(book, writer, parts),
            writer.say("raid_turned_back", book.names_of(turned)) if turned else "",
            *(losses or [writer.say("raid_all_home")]),
            writer.say("raid_cost", cost=cost) if cost else "",
            writer.say("raid_kills", fighters=_so_many(kills, "fighter")) if kills else "",
        ]
    )


def cost_in_men(writer: Writer, fates: Sequence[str], told: Sequence[str]) -> str:
    """Such as "two died and one became a prisoner". Only the fates in `told` are counted."""
    tally = Counter("dead" if fate in DEATHS else fate for fate in fates if fate in told)
    in_words = spelled if tally.total() < 100 else str
    return listed(
        [
            writer.say(f"count_{fate}", several=tally[fate] > 1, count=in_words(tally[fate]))
            for fate in ("dead", "captured", "invalided", "fit")
            if tally[fate]
        ]
    )


def _raid_bombing(book: Book, writer: Writer, parts: Sequence[MissionRow]) -> Iterator[str]:
    bombed = [each for each in parts if each.bomb_percent is not None]
    best = max((each.bomb_percent or 0 for each in bombed), default=0)
    count = "all " * (len(bombed) == len(parts) > 2) + spelled(len(bombed))
    if not best:
        yield writer.say(
            "raid_all_missed" if bombed else "raid_none_bombed", book.names_of(bombed), count=count
        )
    elif len(bombed) == 1:
        yield writer.say("raid_one_bombed", book.names_of(bombed), percent=best)
    else:
        yield writer.say("raid_bombed", count=count, percent=f"{mean_bombing(bombed):.0f}")
        if len(top := [each for each in bombed if each.bomb_percent == best]) < len(bombed):
            yield writer.say("raid_best", book.names_of(top), percent=best)


def troubles(book: Book, mission: MissionRow) -> str:
    """All that was wrong with her at the last, which is why a crew would give her up. It may be empty."""
    if not (damage := book.damage_on(mission)):
        return ""
    end, say = damage.end, Writer(book.info.seed).say
    stopped = sum(engine.state != "running" for engine in end.engines)
    guns = {gun.gun for gun in end.guns}
    parts = [part.name.lower() for part in end.parts if part.failed and part.part not in guns]
    wrong = {
        "pilot": any(service.did(events.TAKES_CONTROLS) for _, service in book.crew_on(mission)),
        "engines": stopped,
        "oil": any(engine.oil is not None for engine in end.engines),
        "fuel": end.leaking_tanks,
        "burst": end.burst,
        "weather": end.zone == 1 and end.weather in ("poor", "bad"),
        "bombs": end.bombs == "aboard" and end.zone == 1,
        "alone": end.formation == "out" and end.zone > 1,
        "parts": parts,
    }
    words = {"engines": _so_many(stopped, "engine"), "parts": listed(parts), "weather": end.weather}
    return listed([say(f"trouble_{key}", (), False, **words) for key, holds in wrong.items() if holds])


class Diarist:
    def __init__(self, book: Book, mission: MissionRow) -> None:
        self._book, self._mission, self._crew = book, mission, book.crew_on(mission)
        self._name = book.aircraft_on(mission).bomber.name
        self._named = False
        self._writer = Writer(book.info.seed, mission.id, target=target_of(mission), mission=book.word)

    def digest(self) -> str:
        mission, damage = self._mission, self._book.damage_on(self._mission)
        if mission.result is None or damage is None:
            return self._of_her("under_way")
        # Each is written only as it is reached, so whichever comes first names her.
        bombing, kills, aircraft, men = self._bombing(), self._kills(), self._aircraft(damage), self._men()
        if mission.aircraft_fate != "serviceable" and mission.id % 3:
            order = (aircraft, men, self._bombing(afterthought=True), kills)
        elif mission.aircraft_fate == "serviceable" and self._book.lost_on(mission):
            order = (men, bombing, aircraft, kills)
        elif mission.aircraft_fate != "serviceable" or damage.alarms:
            order = (bombing, aircraft, men, kills)
        elif damage.kills and mission.id % 2:
            order = (kills, bombing, aircraft, men)
        else:
            order = (bombing, kills, aircraft, men)
        return joined([sentence for part in order for sentence in part])

    def loss(self, damage: Damage) -> str:
        """How she ended, where and why."""
        mission = self._mission
        how = "beyond_repair" if mission.aircraft_fate == "beyond_repair" else mission.ending
        cause, wrong = mission.loss_cause or "landing", troubles(self._book, mission)
        if cause in ("choice", "abandoned", "landing", "ditching"):
            # These say only how she came down, and the reader wants to know why.
            why = self._writer.say("with_troubles", troubles=wrong) if wrong else ""
        else:
            why = self._writer.say("with_cause", cause=cause_in_words(cause))
        jumps = (deed.place for _, each in self._crew for deed in each.did(events.PARACHUTE_OPENS))
        place = next(jumps, below(mission, damage.end.zone))
        return self._of_her(f"ending_{how}", why=why, place=place) or self._of_her("ending_other", why=why)

    def _of_her(self, key: str, **words: object) -> str:
        """She is named the first time, and after that she is "she"."""
        names = {"she": "she"} if self._named else {"she": self._name, "She": self._name}
        sentence = self._writer.say(key, (), False, **names, **words)
        self._named |= bool(sentence)
        return sentence

    def _bombing(self, afterthought: bool = False) -> Iterator[str]:
        mission, cause = self._mission, self._mission.aborted or ""
        if mission.bomb_percent is not None:
            key = "bombed" if mission.bomb_percent else "missed"
        else:
            key = "turned_back_idly" if cause == NO_CAUSE else "turned_back" if cause else "never_bombed"
        if key == "never_bombed" and (damage := self._book.damage_on(mission)):
            # If she came home, it was not for want of getting there.
            kept = "stuck" if mission.aircraft_fate == "serviceable" else key
            key = "jettisoned" if damage.end.bombs == "jettisoned" else kept
        words = {"percent": mission.bomb_percent, "cause": why_turned_back(mission)}
        yield self._of_her(f"had_{key}" if afterthought else key, **words)

    def _kills(self) -> Iterator[str]:
        """The best score first, and men with the same claim together."""
        claims: dict[str, list[str]] = {}
        for record, service in sorted(self._crew, key=lambda each: -each[1].kills):
            if kills := service.did(events.KILL):
                what = with_article(kills[0].title) if len(kills) == 1 else _so_many(len(kills), "fighter")
                claims.setdefault(what, []).append(record.man.surname)
        for what, men in claims.items():
            yield self._writer.say("claim", men, what=what)
        yield self._of_men("aces", [record for record, each in self._crew if each.did(events.BECOMES_ACE)])

    def _aircraft(self, damage: Damage) -> Iterator[str]:
        alarms = [words for kind in damage.alarms if (words := self._writer.say(f"alarm_{kind}"))]
        if self._mission.aircraft_fate != "serviceable":
            yield self.loss(damage)
        elif alarms:
            yield self._of_her("survived", hits=_so_many(damage.hits, "hit"), alarms=listed(alarms))
        else:
            yield self._of_her("holed" if damage.hits else "untouched", hits=_so_many(damage.hits, "hit"))

    def _men(self) -> Iterator[str]:
        crew = self._crew
        if jumped := [record for record, each in crew if each.did(events.PARACHUTE_OPENS)]:
            yield self._of_men("jumped", jumped)
        for fate in (*DEATHS, *(fate for fate in FATES if fate not in DEATHS)):
            yield self._of_men(f"fate_{fate}", [record for record, each in crew if each.fate == fate])
        for kind in (events.EVADED, events.RESCUED):
            yield self._of_men(f"back_{kind}", [record for record, each in crew if each.did(kind)])
        worst = {
            record.id: next((sort for sort in _HARM if any(deed.sort == sort for deed in each.deeds)), "")
            for record, each in crew
            if each.fate not in (*DEATHS, "invalided")
        }
        for sort in _HARM:
            yield self._of_men(f"harm_{sort}", [each for each, _ in crew if worst.get(each.id) == sort])

    def _of_men(self, key: str, men: list[ServiceRecord]) -> str:
        names, count = [each.man.surname for each in men], number_word(len(men))
        everyone = len(men) == len(self._crew) > 1
        who = [self._writer.say("everyone", count=count)] if everyone else names
        return self._writer.say(key, who, len(men) > 1, count=count, everyone=everyone) if men else ""


def _so_many(number: int, thing: str) -> str:
    return f"{spelled(number) if number else 'no'} {plural(number, thing)}"
