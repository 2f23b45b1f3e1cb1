"""What a phrase's conditions can ask about: an entry's facts, and what has gone before it."""

from bomber_campaign.english import slug
from bomber_campaign.referee.log import Entry
from bomber_campaign.rules.mission import where
from bomber_campaign.rules.state import Flight


def circumstances(entry: Entry, flight: Flight) -> dict[str, object]:
    """`flight` is the state just after the entry. Whatever is true or false reads "yes" or "no"."""
    found = {**_of_flight(flight), **_of_subject(entry, flight), "rolled": entry.roll is not None}
    if entry.roll:
        found |= {"chart": entry.roll.chart, "result": slug(entry.roll.result)}
    answers = {name: ("no", "yes")[each] for name, each in found.items() if isinstance(each, bool)}
    return {**entry.facts, **found, **answers}


def _of_flight(flight: Flight) -> dict[str, object]:
    campaign, wave = flight.theatre.campaign, flight.wave
    return {
        "force": campaign.air_force,
        "night": campaign.procedure == "night",
        "leg": where(flight)[1],
        "sea": all(terrain.kind == "water" for terrain in flight.here.terrains),
        "formation": flight.formation,
        "gear": "out" if "no_gear" in flight.faults else "sound",
        "mission": "last" if flight.number == flight.tour_length else flight.number,
        "casualties": any(man.aboard and not man.fit for man in flight.crew.values()),
        "holed": bool(flight.shells),
        "stopped": len(flight.engines.stopped),
        "attack": wave.attack if wave else 0,
        "attackers": len(wave.fighters) if wave else 0,
        "later_wave": wave is not None and wave.number > 1,
    }


def _of_subject(entry: Entry, flight: Flight) -> dict[str, object]:
    facts = entry.facts
    found: dict[str, object] = {}
    if man := flight.crew.get(str(facts.get("man"))):
        found |= {
            "today": man.kills,
            "hurt": man.wounds > 0,
            "his_mission": "last" if man.missions + 1 == flight.tour_length else man.missions + 1,
        }
    if part := flight.theatre.parts.get(str(facts.get("part"))):
        found |= {"plural": part.name.endswith("s"), "to_go": part.hits - flight.hits.get(part.part, 0)}
    if "section" in facts:
        found["again"] = flight.shells.get(str(facts["section"]), 0) > 1
    for fighter in flight.wave.fighters if flight.wave else ():
        if fighter.number == facts.get("number"):
            found["damaged"] = fighter.light_hits + fighter.heavy_hits > 0
    return found
