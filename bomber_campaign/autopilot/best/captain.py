"""The captain's choices: press on or turn back, keep the bombs, go down, come down."""

from bomber_campaign.autopilot.best import prices
from bomber_campaign.autopilot.best.coming_down import Site, best_way, body_of, lands_safely, plight_of
from bomber_campaign.autopilot.best.course import Intention, Outlook, turns_ahead
from bomber_campaign.charts.odds import chance
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.rules.crew import PILOTS
from bomber_campaign.rules.flight.abort import cause_to_abort
from bomber_campaign.rules.flight.altitude import cold_men, held_low_by
from bomber_campaign.rules.state import Flight


def abort(flight: Flight, _: Question) -> bool:
    """Never without a cause, since that would not count."""
    if not cause_to_abort(flight):
        return False
    outlook, plan = Outlook(flight), Intention.as_it_is(flight)
    return outlook.of(_homeward(flight, plan)) < outlook.of(plan) + _frostbite(flight, plan)


def drop_bombs(flight: Flight, _: Question) -> bool:
    if not flight.outbound or flight.loss_cause:
        return True
    if not (flight.failures or flight.formation == "out" or cause_to_abort(flight)):
        return False
    outlook, plan = Outlook(flight), Intention.as_it_is(flight)
    return _cheapest(flight, outlook, plan._replace(laden=False)) < outlook.of(plan)


def jettison(flight: Flight, _: Question) -> bool:
    """For a stopped engine. Keeping the bombs means leaving the formation."""
    outlook, plan = Outlook(flight), Intention.as_it_is(flight)
    return _cheapest(flight, outlook, plan._replace(laden=False)) < outlook.of(_alone(flight, plan))


def descend(flight: Flight, question: Question) -> bool:
    high = Intention.as_it_is(flight)._replace(low=False)
    if question.subject == "mountains":
        outlook = Outlook(flight)
        return flight.outbound and outlook.of(_homeward(flight, high)) < outlook.of(high) + _frostbite(
            flight, high
        )
    outlook, low = Outlook(flight, unfought=True), _alone(flight, high)._replace(low=True)
    return _cheapest(flight, outlook, low) < outlook.of(high) + _frostbite(flight, high, unfought=True)


def alps(flight: Flight, _: Question) -> bool:
    """In poor weather. Turning back for that counts, and keeps the formation."""
    plan = Intention.as_it_is(flight)
    return Outlook(flight, unfought=True).of(plan) < Outlook(flight).of(plan._replace(by_target=False))


def lighten(flight: Flight, _: Question) -> bool:
    """The guns go overboard unless the zone that it could reach with them is as good as any further on."""
    figures, plight = flight.figures, plight_of(flight)
    route = [flight.target.zones[number] for number in range(flight.zone, 0, -1)]

    def best_within(zones: int) -> float:
        return min(best_way(plight, zone).cost for zone in route[: zones + 1])

    return best_within(figures.zones_when_lightened) < best_within(figures.zones_on_one_engine)


def may_not_get_home(flight: Flight) -> bool:
    """Whether fuel, height or the hands on the controls are in doubt, so that coming down early might pay."""
    failing = flight.fuel.turns is not None or flight.burst or flight.at_controls not in PILOTS
    return failing or bool(held_low_by(flight))


def come_down(flight: Flight, _: Question) -> Answer:
    """Now, if that beats anywhere that it could still reach."""
    if flight.outbound or not may_not_get_home(flight):
        return False
    outlook = Outlook(flight)
    return forced_down(flight) if outlook.of_coming_down() < outlook.of(Intention.as_it_is(flight)) else False


def forced_down(flight: Flight, _: Question | None = None) -> str:
    return best_way(plight_of(flight), flight.here).how


def jump(flight: Flight, question: Question) -> list[str]:
    if lands_safely(flight):
        return []
    way = Site.under(flight).put_down(question.subject)
    others = (role for role in question.choices if role != flight.at_controls)
    return (
        [*question.choices]
        if way.abandon
        else [r for r in others if body_of(flight, flight.crew[r]) in way.jumpers]
    )


def terrain(flight: Flight, question: Question) -> str:
    return Site.under(flight).softest(list(question.choices))


def _alone(flight: Flight, plan: Intention) -> Intention:
    return plan._replace(straggling=flight.formation != "none")


def _homeward(flight: Flight, plan: Intention) -> Intention:
    """Once alone, it can be rid of the bombs and go down to the warmth."""
    stuck = plan.laden and "bombs_stuck" in flight.faults
    return _alone(flight, plan)._replace(by_target=False, laden=stuck, low=plan.low or _anyone_cold(flight))


def _cheapest(flight: Flight, outlook: Outlook, plan: Intention) -> float:
    """Of a plan, and of turning back from it if that would count."""
    may_abort = plan.by_target and cause_to_abort(flight)
    return min(outlook.of(plan), outlook.of(_homeward(flight, plan))) if may_abort else outlook.of(plan)


def _anyone_cold(flight: Flight) -> bool:
    return any(station in flight.seats for station in flight.cold)


def _frostbite(flight: Flight, plan: Intention, unfought: bool = False) -> float:
    """BL-5 in every zone ahead, if it stays high. A lone bomber can go down for next to nothing."""
    if plan.low or not flight.cold or (flight.alone and not unfought):
        return 0
    men = cold_men(flight) if unfought else [flight.man_at(station) for station in flight.cold]
    zones = sum(turn.first for turn in turns_ahead(flight, plan, unfought))
    bitten = 1 - (1 - chance(flight.theatre, "BL-5", "frostbite")) ** zones
    each = chance(flight.theatre, "BL-5.recovery", "invalided") + prices.GUNNER
    return bitten * each * sum(man is not None and man.fit and not man.frostbitten for man in men)
