"""Who flies where: spares, men who are away, and the stations that need a new man."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from bomber_campaign.campaign.roster import Airman
from bomber_campaign.charts.schema.table_rows import COPILOT, ENGINEER, PILOT, RADIO, Station
from bomber_campaign.charts.theatre import Aircraft

Vacancy = tuple[int, Station]
"""A crew, and its empty station."""

GUNNER = "gunner"


@cache
def trade_at(station: Station) -> str:
    """Where one man has several duties, the first of them."""
    duty = next(iter(station.holds), GUNNER)
    return PILOT if duty == COPILOT else duty


def may_take(trade: str, station: Station) -> bool:
    """An engineer or a radio operator is a gunner too."""
    return trade_at(station) in (trade, GUNNER if trade in (ENGINEER, RADIO) else trade)


def after_a_raid(
    serving: Sequence[Airman], types: Mapping[int, Aircraft], lost: Collection[int]
) -> list[Airman]:
    """`types` are what each crew will fly next.

    A man is a spare if his crew is `lost`, its next type lacks his station, or its owner is back.
    """
    back = {(man.crew_id, man.role): man.id for man in serving if man.away == 1}

    def keeps_his_post(man: Airman) -> bool:
        if man.crew_id is None or man.crew_id in lost or man.role not in types[man.crew_id].crew:
            return False
        return man.away > 1 or back.get((man.crew_id, man.role), man.id) == man.id

    return [
        replace(man, away=max(0, man.away - 1), crew_id=man.crew_id if keeps_his_post(man) else None)
        for man in serving
    ]


def fill_from_spares(
    serving: Sequence[Airman],
    types: Mapping[int, Aircraft],
    new_crews: Collection[int] = (),
    reserve: int = 0,
) -> tuple[list[Airman], list[Vacancy]]:
    """The men with spares posted to the empty stations, and those that only a new man can fill.

    Spares are used only while more men than the `reserve` are off duty.
    """
    men, vacancies = list(serving), []
    manned = {(man.crew_id, man.role) for man in men if man.on_duty}
    for crew, kind in types.items():
        for station in (each for each in kind.crew.values() if (crew, each.station) not in manned):
            kept = crew in new_crews or sum(not man.on_duty for man in men) <= reserve
            spare = None if kept else _spare_for(station, men)
            if spare:
                men[men.index(spare)] = posted(spare, crew, station)
            else:
                vacancies.append((crew, station))
    return men, vacancies


def posted(man: Airman, crew: int, station: Station) -> Airman:
    return replace(man, crew_id=crew, role=station.station, job=station.name)


def _spare_for(station: Station, men: Sequence[Airman]) -> Airman | None:
    """Of the station's own trade, and for choice one who has had that very station."""
    spares = [man for man in men if man.crew_id is None and not man.away and man.trade == trade_at(station)]
    return max(spares, key=lambda man: man.role == station.station, default=None)
