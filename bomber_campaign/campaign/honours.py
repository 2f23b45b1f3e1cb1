"""Each man's experience, and the medals and promotions that it earns in his air force."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, Protocol

from msgspec import Struct

from bomber_campaign.campaign.raid import MissionRow, Sortie
from bomber_campaign.campaign.roster import DEATHS, Airman
from bomber_campaign.charts.assets.air_force import AirForce
from bomber_campaign.charts.schema.asset_rows import Measure, Medal, Rank
from bomber_campaign.english import long_date, number_word, ordinal


class Honour(Struct, frozen=True):
    """A medal, or a promotion to the rank in `short`."""

    mission_id: int
    airman_id: int
    kind: Literal["medal", "promotion"]
    name: str
    short: str
    citation: str


class Told(Protocol):
    """A deed of his, as the log has it."""

    @property
    def kind(self) -> str: ...
    @property
    def sort(self) -> str: ...
    @property
    def sentence(self) -> str: ...


class Flown(Struct, frozen=True):
    """One man's part in a mission that is over."""

    mission: MissionRow
    sortie: Sortie
    deeds: Sequence[Told] = ()

    @property
    def died(self) -> bool:
        return self.sortie.fate in DEATHS

    @property
    def came_home(self) -> bool:
        return self.mission.ending == "landed" and self.mission.aircraft_fate != "lost" and not self.died

    def did(self, *kinds: str) -> list[Told]:
        return [deed for deed in self.deeds if deed.kind in kinds]


_WOUNDS = ("light_wound", "second_wound", "serious_wound")

# What each measure counts in one mission. The deeds counted go into the citation.
MEASURES: dict[Measure, Callable[[Flown], Sequence[Told] | int]] = {
    "missions": lambda flown: int(bool(flown.mission.counts) and not flown.died),
    "kills": lambda flown: flown.did("kill"),
    "wounds": lambda flown: [] if flown.died else flown.did(*_WOUNDS),
    "death": lambda flown: [deed for deed in flown.deeds if flown.died and deed.sort == "fate"],
    "evasions": lambda flown: flown.did("evaded"),
    "fires_put_out": lambda flown: flown.did("fire_out"),
    "runs_on_target": lambda flown: flown.did("on_target"),
    "brought_home": lambda flown: flown.did("takes_controls") if flown.came_home else [],
    "stayed_at_controls": lambda flown: flown.did("stays_at_controls"),
}


class Career(Struct):
    """A man's running totals, so that nothing has to look back over the tour."""

    missions: int = 0
    kills: int = 0
    measures: dict[str, int] = {}
    medals: tuple[str, ...] = ()
    led: tuple[tuple[str, str], ...] = ()
    """See `Man.led`."""

    @classmethod
    def on_joining(cls, man: Airman) -> "Career":
        missions, kills = man.earlier_missions, man.earlier_kills
        return cls(missions, kills, {"missions": missions, "kills": kills})

    def after(self, flown: Flown, honours: Sequence[Honour] = ()) -> "Career":
        """A mission that does not count adds to nobody's missions, but its kills stand."""
        return Career(
            self.missions + bool(flown.mission.counts),
            self.kills + flown.sortie.kills,
            {name: self.measures.get(name, 0) + _count(name, flown) for name in MEASURES},
            (*self.medals, *(honour.short for honour in honours if honour.kind == "medal")),
            self.led + ((flown.mission.target or "", flown.mission.target_type or ""),) * flown.mission.led,
        )


def earned(man: Airman, before: Career, flown: Flown, force: AirForce) -> list[Honour]:
    """What a mission has earned him."""
    rank = force.ranks.get(man.rank)
    own = "commissioned" if rank and rank.commissioned else "other"
    open_to_him = [medal for medal in force.medals if medal.ranks in ("all", own)]
    missions = before.after(flown).missions
    return [*_medals_earned(before, flown, open_to_him), *_promotion(rank, missions, flown, force)]


def _medals_earned(before: Career, flown: Flown, open_to_him: list[Medal]) -> Iterator[Honour]:
    """One feat earns only the highest medal for it, and no medal is given twice for one mission."""
    sortie, given, feats = flown.sortie, set(), set()
    for medal in open_to_him:
        held = before.medals.count(medal.short)
        count, feat = _reached(medal, before, flown), medal.measure if medal.over == "mission" else None
        if count and medal.short not in given and feat not in feats and (medal.again or not held):
            given.add(medal.short)
            feats |= {feat} - {None}
            name, citation = _award(medal, held), _citation(medal, flown, count)
            yield Honour(sortie.mission_id, sortie.airman_id, "medal", name, medal.short, citation)


def _count(measure: Measure, flown: Flown) -> int:
    counted = MEASURES[measure](flown)
    return counted if isinstance(counted, int) else len(counted)


def _reached(medal: Medal, career: Career, flown: Flown) -> int:
    """The figure that earns the medal now, or 0."""
    before = career.measures.get(medal.measure, 0) if medal.over == "tour" else 0
    now = before + _count(medal.measure, flown)
    return now if now // medal.at_least > before // medal.at_least else 0


def _award(medal: Medal, held: int) -> str:
    if not held:
        return medal.medal
    nth = f"{ordinal(held)} " if held > 1 and medal.again != "again" else ""
    return f"{medal.medal} ({nth}{medal.again})"


def _citation(medal: Medal, flown: Flown, count: int) -> str:
    deeds = MEASURES[medal.measure](flown)
    return medal.citation.format(
        count=number_word(count),
        target=flown.mission.target,
        date=long_date(flown.mission.date),
        deeds="" if isinstance(deeds, int) else _recounted(deeds),
    ).strip()


def _recounted(deeds: Sequence[Told]) -> str:
    times = {1: "", 2: ", twice"}
    alike = Counter(deed.sentence for deed in deeds).items()
    return " ".join(f"{words}{times.get(count, f', {number_word(count)} times')}." for words, count in alike)


def _promotion(rank: Rank | None, missions: int, flown: Flown, force: AirForce) -> Iterator[Honour]:
    mission, sortie = flown.mission, flown.sortie
    if not rank or not rank.next_rank or rank.only_role not in ("", sortie.role):
        return
    if missions >= rank.after_missions and sortie.fate in ("fit", "tour_complete"):
        title = force.ranks[rank.next_rank].title
        reason = (
            f"From {rank.title}, after {number_word(missions)} {force.mission}s, "
            f"the last to {mission.target}, {long_date(mission.date)}."
        )
        yield Honour(
            mission.id, sortie.airman_id, "promotion", f"Promoted to {title}", rank.next_rank, reason
        )
