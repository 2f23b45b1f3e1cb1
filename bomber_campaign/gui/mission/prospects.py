"""What the bomb run, a landing, a ditching or a jump would risk as things stand, in words."""

from bomber_campaign.charts.schema.table_rows import Terrain
from bomber_campaign.english import counted
from bomber_campaign.gui.mission.captions import chance, chance_of, prose, reasons
from bomber_campaign.referee.log import added
from bomber_campaign.rules.crew import men_aboard
from bomber_campaign.rules.ending import survivors
from bomber_campaign.rules.ending.landing import landing_modifiers
from bomber_campaign.rules.flight.bombs import can_release, run_modifiers, run_spoiled_by
from bomber_campaign.rules.state import Flight


def bomb_run(flight: Flight) -> tuple[str, str]:
    """The chance of being on target, and why."""
    if not can_release(flight):
        return "no drop", "the doors will not open"
    if spoiled := run_spoiled_by(flight):
        return "off target", spoiled
    modifiers = run_modifiers(flight)
    on_target = chance_of(flight.theatre.charts["O-6"][""], "on", added(modifiers))
    return f"{on_target:.0%} on target", reasons(modifiers)


def landing(flight: Flight, at_base: bool) -> tuple[str, str]:
    """The chances of the touch-down, and why."""
    chart, modifiers = flight.theatre.charts["G-9"][""], landing_modifiers(flight, False, at_base)
    safe = chance_of(chart, "safe", added(modifiers), sure=True)
    crash = chance(chart, lambda row: row.verb == "wreck" or row.word == "all_killed", added(modifiers), True)
    return f"{safe:.0%} safe" + f", {crash:.0%} a crash" * (crash > 0), reasons(modifiers)


def way_down(flight: Flight, way: str) -> tuple[str, str]:
    """The name and the risks of "land", "ditch" or "bail_out"."""
    if way == "land":
        return "Land" if flight.zone == 1 else "Crash-land", _landing(flight)
    return ("Ditch", _ditching(flight)) if way == "ditch" else ("Bail out", _bailing_out(flight))


def fate_on(flight: Flight, terrain: Terrain, landed: bool = False) -> str:
    """What becomes of those who reach it alive."""
    charts = flight.theatre.charts
    if terrain.kind == "mountains":
        if landed:
            return "A landing in the mountains kills everyone."
        return f"In the mountains {chance_of(charts['A.survival'][''], 'captured'):.0%} live, as prisoners."
    if terrain.kind == "water":
        if survivors.radio_is_missed(flight) and flight.theatre.campaign.radio_saves_parachutists:
            return "In the sea, with no distress call, all are lost."
        return f"In the sea {chance_of(charts['G-8'][''], 'rescued'):.0%} are picked up{_by_whom(flight)}."
    if terrain.evasion:
        evade = chance_of(charts["G-7.evade"][""], "evades")
        return f"In {terrain.terrain} {evade:.0%} evade, and the rest are captured."
    return f"In {terrain.terrain} all are captured."


def _by_whom(flight: Flight) -> str:
    return "" if flight.here.rule.rescued == "home" else " by the enemy"


def _because(modifiers: str) -> str:
    return f" ({modifiers})." if modifiers else "."


def _landing(flight: Flight) -> str:
    odds, why = landing(flight, flight.zone == 1)
    ground = [terrain for terrain in flight.here.terrains if terrain.kind != "water"]
    fates = [fate_on(flight, terrain, landed=True) for terrain in ground]
    if ground and all(terrain.kind == "mountains" for terrain in ground):
        return fates[0]
    bombs = "The bombs may go off in a bad landing." * (flight.bombs == "aboard")
    return prose(odds + _because(why), bombs, *fates)


def _ditching(flight: Flight) -> str:
    modifiers = landing_modifiers(flight, ditching=True, at_base=False)
    rescued = chance_of(flight.theatre.charts["G-10"][""], "rescued", added(modifiers), sure=True)
    odds = f"{rescued:.0%} that all are picked up{_by_whom(flight)}{_because(reasons(modifiers))}"
    return prose(odds, "Otherwise all are lost." * (rescued < 1))


def _bailing_out(flight: Flight) -> str:
    stuck = sum(not man.fit or man.station in flight.trapped for man in men_aboard(flight))
    left = f"{counted(stuck, 'man', 'men')} cannot jump, and would die." * bool(stuck)
    return prose(left, *(fate_on(flight, terrain) for terrain in flight.here.terrains))
