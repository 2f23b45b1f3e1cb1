"""What a phrase's conditions can ask about: an entry's facts and roll, the flight, and the log so far."""

from itertools import islice

from bomber_campaign.narration.hindsight import Hindsight
from bomber_campaign.referee.log import Entry, Roll
from bomber_campaign.rules.combat.aiming import why_silent
from bomber_campaign.rules.mission import where
from bomber_campaign.rules.state import Flight


def circumstances(entry: Entry, flight: Flight, earlier: Hindsight) -> dict[str, object]:
    """`flight` is the state just after the entry."""
    return {
        **entry.facts,
        **_of_flight(flight),
        **_of_subject(entry, flight),
        **_of_the_past(entry, flight, earlier),
        **(_of_roll(entry.roll, flight) if entry.roll else {}),
        "rolled": entry.roll is not None,
    }


def _of_roll(roll: Roll, flight: Flight) -> dict[str, object]:
    """What the row does, since a mod may word it as it likes."""
    chart = flight.theatre.charts.get(roll.chart, {}).get(roll.case)
    row = chart.row(roll.total) if chart else None
    return {"chart": roll.chart, "verb": row.verb if row else "", "word": row.word if row else ""}


def _of_flight(flight: Flight) -> dict[str, object]:
    campaign, wave = flight.theatre.campaign, flight.wave
    working = (gun for gun in flight.aircraft.guns.values() if not why_silent(flight, gun))
    return {
        "force": flight.theatre.air_force.lineage,
        "options": flight.theatre.house.in_force,
        "night": campaign.by_night,
        "leg": where(flight)[1],
        "sea": all(terrain.kind == "water" for terrain in flight.here.terrains),
        "friendly": any(each.friendly and each.terrain == flight.came_down_on for each in flight.below),
        "neutral": any(each.neutral for each in flight.below),
        "over_target": flight.over_target,
        "weather": flight.weather,
        "formation": flight.formation,
        "low": flight.low,
        "lost": flight.lost_here,
        "aborted": bool(flight.aborted),
        "bombs": flight.bombs,
        "lightened": flight.lightened,
        "failed": flight.failed,
        "faults": flight.faults,
        "mission": "last" if flight.number == flight.tour_length else flight.number,
        "casualties": any(man.aboard and not man.fit for man in flight.crew.values()),
        "gunners": len(list(islice(working, 2))) > 1,
        "stopped": len(flight.engines.stopped),
        "turning": flight.engines.running,
        "step": wave.step if wave else "",
        "attackers": len(wave.fighters) if wave else 0,
        "later_wave": wave is not None and wave.number > 1,
    }


def _of_subject(entry: Entry, flight: Flight) -> dict[str, object]:
    facts = entry.facts
    found: dict[str, object] = {"leaking": facts.get("tank") in flight.fuel.leaking}
    if man := flight.crew.get(str(facts.get("man"))):
        found |= {
            "today": man.kills,
            "hurt": man.wounds > 0,
            "frostbitten": man.frostbitten,
            "his_mission": "last" if man.missions + 1 == flight.tour_length else man.missions + 1,
        }
    if part := flight.theatre.parts.get(str(facts.get("part"))):
        found |= {"plural": part.name.endswith("s"), "to_go": part.hits - flight.hits.get(part.part, 0)}
    if gun := flight.aircraft.guns.get(str(facts.get("gun"))):
        found["working"] = not why_silent(flight, gun)
    if section := flight.aircraft.sections.get(str(facts.get("section"))):
        found |= {"again": flight.shells.get(section.section, 0) > 1, "wing": section.wing}
    for fighter in flight.wave.fighters if flight.wave else ():
        if fighter.number == facts.get("number"):
            found |= {"present": True, "damaged": fighter.light_hits + fighter.heavy_hits > 0}
    return found


def _of_the_past(entry: Entry, flight: Flight, earlier: Hindsight) -> dict[str, object]:
    """`before` and `here` are the kinds told in this mission, and in this zone on either leg."""
    return {
        "before": earlier.kinds,
        "here": earlier.kinds_by_zone[flight.zone],
        "escorted": earlier.escorted,
        "running": (entry.facts.get("engine") or earlier.engine_hit) not in flight.engines.stopped,
    }
