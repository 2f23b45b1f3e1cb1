"""A campaign's air force. Whatever it lacks, it takes from the one that it is based on."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeVar

from msgspec import Struct

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.assets.slots import check_slots
from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.schema.asset_rows import AirForceRow, Medal, NameRow, Rank
from bomber_campaign.files import read_rows
from bomber_campaign.paths import RESOURCES, TABLES

R = TypeVar("R", Medal, Rank)

_LAST_RESORT = "usaaf"
_CITATION_SLOTS = ("count", "target", "date", "deeds")


class AirForce(Struct, frozen=True):
    lineage: tuple[str, ...]
    """Its id, then that of the one it is based on, and so on."""
    mission: str
    evade: str
    evading: str
    ship: str
    medals: Sequence[Medal]
    """The highest first."""
    ranks: dict[str, Rank]
    own_names: Sequence[NameRow]

    def names(self, kind: str) -> tuple[str, ...]:
        for force in (*self.lineage, _LAST_RESORT):
            own = tuple(row.text for row in self.own_names if (row.air_force, row.kind) == (force, kind))
            if found := own or _stock_names(force, kind):
                break
        return found

    def rank_for(self, written: str) -> str:
        """What this air force calls the rank that a station gives a new man."""
        return next((rank.rank for rank in self.ranks.values() if rank.instead_of == written), written)


@cache
def _stock_names(force: str, kind: str) -> tuple[str, ...]:
    files = {path.stem: path for path in (RESOURCES / "names").glob("*.csv")}
    path = files.get(f"{force}_{'aircraft' if kind == 'aircraft' else 'men'}")
    rows = read_rows(path) if path else []
    return tuple(row.get("text") or row["name"] for row in rows if row.get("kind", kind) == kind)


def stock_officers(force: str) -> frozenset[str]:
    """The commissioned ranks, for a save too old to have copied them."""
    rows = read_rows(TABLES / "base" / "ranks.csv")
    return frozenset(row["rank"] for row in rows if (row["air_force"], row["commissioned"]) == (force, "yes"))


def read_air_force(reading: Reading, air_force: str) -> AirForce:
    rows = {row.air_force: row for row in reading.records(AirForceRow)}
    lineage = _lineage(reading, rows, air_force)
    sources = (*lineage, _LAST_RESORT)
    medals, ranks = reading.records(Medal), reading.records(Rank)
    _check_honours(reading, medals, ranks)

    def word(of: Callable[[AirForceRow], str], otherwise: str) -> str:
        return next(filter(None, (of(rows[force]) for force in sources if force in rows)), otherwise)

    return AirForce(
        lineage,
        word(lambda row: row.mission, "mission"),
        word(lambda row: row.evade, "evade"),
        word(lambda row: row.evading, "evading"),
        word(lambda row: row.ship, "ship"),
        _nearest(medals, sources),
        {rank.rank: rank for rank in _nearest(ranks, sources)},
        reading.records(NameRow),
    )


def _lineage(reading: Reading, rows: dict[str, AirForceRow], air_force: str) -> tuple[str, ...]:
    lineage = [air_force]
    while (row := rows.get(lineage[-1])) and row.based_on:
        if row.based_on in lineage:
            reading.report(row, "based_on", f'"{row.air_force}" ends up based on itself')
            break
        lineage.append(row.based_on)
    return tuple(lineage)


def _nearest(rows: list[R], forces: Iterable[str]) -> list[R]:
    return next(filter(None, ([row for row in rows if row.air_force == force] for force in forces)), [])


def _check_honours(reading: Reading, medals: list[Medal], ranks: list[Rank]) -> None:
    for medal in medals:
        try:
            check_slots(medal.citation, _CITATION_SLOTS)
        except ValueError as error:
            reading.report(medal, "citation", str(error))
    for rank in ranks if reading.is_whole(Rank) else ():
        known = [each.rank for each in ranks if each.air_force == rank.air_force]
        if rank.next_rank not in ("", *known):
            reading.report(rank, "next_rank", no_such("rank", rank.next_rank, known))
