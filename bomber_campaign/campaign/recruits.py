"""New men and new aircraft, with names of the period, drawn without touching the dice."""

from collections.abc import Collection

from msgspec import Struct

from bomber_campaign.campaign.roster import Airman, Bomber
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.schema.table_rows import Station
from bomber_campaign.charts.theatre import Theatre

_AGES = (19, 19, 20, 20, 20, 21, 21, 21, 22, 22, 23, 23, 24, 24, 25, 26, 27, 29)
_BIRDS = ("Kestrel", "Merlin", "Osprey", "Harrier", "Goshawk", "Peregrine", "Heron", "Raven")


class Replacements(Struct, frozen=True):
    men: list[Airman]
    bomber: Bomber | None


def _unused(names: tuple[str, ...], taken: Collection[str], random: Chance) -> str:
    return random.choice([name for name in names if name not in taken] or names)


def squadron_name(random: Chance) -> str:
    return f"{random.choice(_BIRDS)} Squadron"


def new_man(
    theatre: Theatre, station: Station, random: Chance, surnames_taken: Collection[str] = ()
) -> Airman:
    """The log calls men by surname, so he gets one that is not taken."""
    force = theatre.air_force
    name = f"{random.choice(force.names('given'))} {_unused(force.names('surname'), surnames_taken, random)}"
    town = random.choice(force.names("town"))
    return Airman(
        station.station, station.name, name, force.rank_for(station.rank), town, random.choice(_AGES)
    )


def new_crew(theatre: Theatre, random: Chance, aircraft: str = "") -> list[Airman]:
    crew: list[Airman] = []
    for station in theatre.kind(aircraft).crew.values():
        crew.append(new_man(theatre, station, random, [man.surname for man in crew]))
    return crew


def new_bomber(
    theatre: Theatre, random: Chance, aircraft: str = "", names_taken: Collection[str] = ()
) -> Bomber:
    kind = theatre.kind(aircraft)
    return Bomber(_unused(theatre.air_force.names("aircraft"), names_taken, random), kind.id, kind.art)
