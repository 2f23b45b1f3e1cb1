"""Close a mission's record, and make good its losses (rule 10)."""

from collections.abc import Mapping

from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.recruits import new_bomber, new_man
from bomber_campaign.charts.dice import Chance
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves.rows import Airman, Bomber, MissionRow, insert, update
from bomber_campaign.saves.tour_file import read_airmen, read_bombers


class Replacements(Struct, frozen=True):
    men: list[Airman]
    bomber: Bomber | None


def draw_replacements(db: Database, flight: Flight, random: Chance) -> Replacements:
    theatre, men = flight.theatre, list[Airman]()
    surnames = {man.surname for man in read_airmen(db)}
    for role in (role for role, man in flight.crew.items() if man.fate != "fit"):
        men.append(new_man(theatre, flight.aircraft.stations[role], random, surnames))
        surnames.add(men[-1].surname)
    if flight.aircraft_fate == "serviceable":
        return Replacements(men, None)
    names = {bomber.name for bomber in read_bombers(db)}
    return Replacements(men, new_bomber(theatre, random, theatre.campaign.replacement_aircraft, names))


def record_mission(db: Database, mission: MissionRow, flight: Flight, crew: Mapping[str, Airman]) -> None:
    update(
        db,
        "missions",
        mission.id,
        result=flight.result,
        counts=flight.counts,
        bomb_percent=flight.bomb_percent,
        aborted=flight.aborted,
        ending=flight.ending,
        aircraft_fate=flight.aircraft_fate,
        loss_cause=flight.loss_cause,
    )
    for role, man in flight.crew.items():
        db.execute(
            """UPDATE sorties SET kills = ?, wounds = ?, frostbitten = ?, returned = ?, fate = ?
               WHERE mission_id = ? AND role = ?""",
            [man.kills, man.wounds, man.frostbitten, man.returned, man.fate, mission.id, role],
        )
        update(db, "airmen", crew[role].id, fate=man.fate)
    update(db, "aircraft", mission.aircraft_id, fate=flight.aircraft_fate)
    update(db, "tour", 1, feet=flight.feet, length=flight.tour_length)
    db.execute("DELETE FROM turns")


def enlist(db: Database, replacements: Replacements) -> None:
    for man in replacements.men:
        insert(db, "airmen", man)
    if replacements.bomber:
        insert(db, "aircraft", replacements.bomber)
