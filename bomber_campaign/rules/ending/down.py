"""The end of a flight that does not reach its base (rule 9)."""

from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.crew import kill, men_aboard
from bomber_campaign.rules.damage.engines import shed_bombs
from bomber_campaign.rules.ending import survivors
from bomber_campaign.rules.ending.landing import put_down, ways_down
from bomber_campaign.rules.flight.offers import offer_before_forced_landing, offer_last_chance
from bomber_campaign.rules.state import Down, Flight


def come_down(flight: Flight, referee: Referee, down: Down) -> None:
    flight.loss_cause = down.cause
    flight.wave, flight.flak, flight.coned = None, "", False
    refuge = {"terrain": flight.refuge} if flight.refuge else {}
    referee.tell(events.DOWNS[down.how], cause=down.cause, man=flight.at_controls, **refuge)
    if down.cause != "choice":
        offer_last_chance(flight, referee)
    how = down.how
    if how == "forced":
        if flight.engines.crippled:
            shed_bombs(flight, referee)
        offer_before_forced_landing(flight, referee)
        how = referee.choose("forced_down", ways_down(flight))
    if how in ("land", "ditch", "refuge"):
        put_down(flight, referee, ditching=how == "ditch")
        return
    flight.aircraft_fate = "lost"
    if how == "destroyed":
        flight.ending = "destroyed"
        survivors.kill_all_aboard(flight, referee)
    else:
        flight.ending = "bailed_out"
        _bail_out(flight, referee, controlled=how != "uncontrolled", one_stays=how == "mountains")


def _bail_out(flight: Flight, referee: Referee, controlled: bool, one_stays: bool) -> None:
    unheard = survivors.radio_is_missed(flight)
    terrain = survivors.terrain_below(flight, referee, controlled)
    flight.came_down_on = terrain.terrain if terrain else ""
    staying = flight.crew[flight.at_controls] if one_stays else None
    jumpers = survivors.jump(
        flight, referee, [man for man in men_aboard(flight) if man is not staying], terrain, controlled
    )
    if staying:
        kill(flight, staying)
        referee.tell(events.STAYS_AT_CONTROLS, man=staying.role)
    survivors.parachutists_land(flight, referee, jumpers, terrain, unheard)
