"""Medals and promotions, by the thresholds in resources/honours. The rules never see them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from sqlite_utils import Database

from bomber_campaign.english import long_date, number_word, ordinal
from bomber_campaign.files import read_rows
from bomber_campaign.narration.turns_of_phrase import DEATHS, target_of
from bomber_campaign.paths import RESOURCES
from bomber_campaign.records.history.deeds import Deed
from bomber_campaign.records.history.service import Honour, Service, ServiceRecord, read_service_records
from bomber_campaign.saves.rows import insert, update
from bomber_campaign.saves.terms import Terms
from bomber_campaign.saves.tour_file import read_missions

R = TypeVar("R", bound=Struct)


class Medal(Struct, frozen=True):
    air_force: str
    medal: str
    short: str
    ranks: Literal["all", "commissioned", "other"]
    measure: str
    at_least: Annotated[int, Meta(ge=1)]
    over: Literal["mission", "tour"]
    """Over a tour, it is earned at every multiple of `at_least`."""
    citation: str
    again: str = ""
    """What a further award is called. Without it the medal is given only once."""


class Rank(Struct, frozen=True):
    air_force: str
    rank: str
    title: str
    commissioned: Literal["yes", "no"]
    next_rank: str = ""
    after_missions: int = 0
    only_role: str = ""


def _brought_home(service: Service) -> list[Deed]:
    landed = service.mission.ending == "landed" and service.mission.aircraft_fate != "lost"
    return service.did("takes_controls") if landed and service.fate not in DEATHS else []


def _death(service: Service) -> list[Deed]:
    return [deed for deed in service.deeds if deed.sort == "fate"] if service.fate in DEATHS else []


# What each measure counts in one mission. The deeds counted go into the citation.
MEASURES: dict[str, Callable[[Service], Sequence[Deed] | int]] = {
    "missions": lambda service: int(bool(service.mission.counts) and service.fate not in DEATHS),
    "kills": lambda service: service.did("kill"),
    "wounds": lambda service: [deed for deed in service.deeds if deed.is_wound],
    "death": _death,
    "evasions": lambda service: service.did("evaded"),
    "fires_put_out": lambda service: service.did("fire_out"),
    "runs_on_target": lambda service: service.did("on_target"),
    "brought_home": _brought_home,
    "stayed_at_controls": lambda service: service.did("stays_at_controls"),
}


def _rows(name: str, kind: type[R]) -> list[R]:
    rows = read_rows(RESOURCES / "honours" / name)
    filled = [{column: cell for column, cell in row.items() if cell} for row in rows]
    return msgspec.convert(filled, list[kind], strict=False)  # type: ignore[valid-type]


@cache
def medals(air_force: str) -> list[Medal]:
    """The highest first."""
    return [medal for medal in _rows("medals.csv", Medal) if medal.air_force == air_force]


@cache
def ranks(air_force: str) -> dict[str, Rank]:
    return {rank.rank: rank for rank in _rows("ranks.csv", Rank) if rank.air_force == air_force}


def honours_due(db: Database, air_force: str, mission_id: int) -> list[Honour]:
    """For a mission whose record has just been closed."""
    crew = read_service_records(db, read_missions(db), Terms(db), crew_of=mission_id)
    return [honour for record in crew for honour in earned(record, air_force)]


def award_honours(db: Database, honours: Sequence[Honour]) -> None:
    """They are stored, so a new threshold alters no past."""
    for honour in honours:
        insert(db, "honours", honour)
        if honour.kind == "promotion":
            update(db, "airmen", honour.airman_id, rank=honour.short)


def earned(record: ServiceRecord, air_force: str) -> list[Honour]:
    """What his latest mission has earned him."""
    rank = ranks(air_force).get(record.man.rank)
    own = "commissioned" if rank and rank.commissioned == "yes" else "other"
    open_to_him = [medal for medal in medals(air_force) if medal.ranks in ("all", own)]
    return [*_medals_earned(record, open_to_him), *_promotion(record, rank)]


def _medals_earned(record: ServiceRecord, open_to_him: list[Medal]) -> Iterator[Honour]:
    """One feat earns only the highest medal for it, and no medal is given twice for one mission."""
    latest, given, feats = record.service[-1], set(), set()
    for medal in open_to_him:
        held = sum(honour.short == medal.short for honour in record.medals)
        count, feat = _reached(medal, record), medal.measure if medal.over == "mission" else None
        if count and medal.short not in given and feat not in feats and (medal.again or not held):
            given.add(medal.short)
            feats |= {feat} - {None}
            citation = _citation(medal, latest, count)
            yield Honour(latest.mission.id, record.id, "medal", _award(medal, held), medal.short, citation)


def _reached(medal: Medal, record: ServiceRecord) -> int:
    """The figure that earns the medal now, or 0."""
    counted = [MEASURES[medal.measure](service) for service in record.service]
    *earlier, latest = [each if isinstance(each, int) else len(each) for each in counted]
    before = sum(earlier) if medal.over == "tour" else 0
    return before + latest if (before + latest) // medal.at_least > before // medal.at_least else 0


def _award(medal: Medal, held: int) -> str:
    if not held:
        return medal.medal
    nth = f"{ordinal(held)} " if held > 1 and medal.again != "again" else ""
    return f"{medal.medal} ({nth}{medal.again})"


def _citation(medal: Medal, service: Service, count: int) -> str:
    deeds = MEASURES[medal.measure](service)
    return medal.citation.format(
        count=number_word(count),
        target=target_of(service.mission),
        date=long_date(service.mission.date),
        deeds="" if isinstance(deeds, int) else _recounted(deeds),
    ).strip()


def _recounted(deeds: Sequence[Deed]) -> str:
    times = {1: "", 2: ", twice"}
    alike = Counter(deed.sentence for deed in deeds).items()
    return " ".join(f"{words}{times.get(count, f', {number_word(count)} times')}." for words, count in alike)


def _promotion(record: ServiceRecord, rank: Rank | None) -> Iterator[Honour]:
    if not rank or not rank.next_rank or rank.only_role not in ("", record.man.role):
        return
    if record.missions >= rank.after_missions and record.man.fate in ("fit", "tour_complete"):
        mission, title = record.service[-1].mission, ranks(rank.air_force)[rank.next_rank].title
        reason = (
            f"From {rank.title}, after {number_word(record.missions)} missions, "
            f"the last to {target_of(mission)}, {long_date(mission.date)}."
        )
        yield Honour(mission.id, record.id, "promotion", f"Promoted to {title}", rank.next_rank, reason)
