"""The captain's choices: press on or turn back, keep the bombs, go down, come down."""

from msgspec.structs import replace

from bomber_campaign.autopilot.best.coming_down import Site, best_way, body_of, lands_safely, plight_of
from bomber_campaign.autopilot.best.course import Intention, Outlook
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.rules.flight.abort import cause_to_abort, must_abort_for
from bomber_campaign.rules.flight.altitude import held_low_by
from bomber_campaign.rules.flight.bombs import can_release, may_jettison
from bomber_campaign.rules.state import Flight


def abort(flight: Flight, _: Question) -> bool:
    """Never without a cause, since that would not count."""
    if not cause_to_abort(flight):
        return False
    outlook, plan = Outlook(flight), Intention.as_it_is(flight)
    ways_on = [plan, replace(plan, laden=False)] if may_jettison(flight) else [plan]
    homeward = outlook.of(_homeward(flight, plan))
    return all(homeward < outlook.of(each) for each in ways_on)


def drop_bombs(flight: Flight, _: Question) -> bool:
    if not flight.outbound or flight.loss_cause:
        return True
    if not (flight.failures or cause_to_abort(flight)):
        return False
    outlook, plan = Outlook(flight), Intention.as_it_is(flight)
    return _cheapest(flight, outlook, replace(plan, laden=False)) < outlook.of(plan)


def jettison(flight: Flight, _: Question) -> bool:
    """For a stopped engine. Keeping the bombs means leaving the formation."""
    outlook, plan = Outlook(flight), Intention.as_it_is(flight)
    kept = _alone(flight, plan)
    return bool(must_abort_for(kept.applied_to(flight))) or (
        _cheapest(flight, outlook, replace(plan, laden=False)) < outlook.of(kept)
    )


def descend(flight: Flight, question: Question) -> bool:
    high = replace(Intention.as_it_is(flight), low=False)
    if question.subject == "mountains":
        outlook = Outlook(flight)
        return flight.outbound and outlook.of(_homeward(flight, high)) < outlook.of(high)
    outlook, low = Outlook(flight, unfought=True), replace(_alone(flight, high), low=True)
    if flight.alone:
        return _cheapest(flight, outlook, low) < outlook.of(high)
    return _cheapest(flight, outlook, low) < _cheapest(flight, outlook, high)


def alps(flight: Flight, _: Question) -> bool:
    """In poor weather. Turning back for that counts, and keeps the formation."""
    plan = Intention.as_it_is(flight)
    return Outlook(flight, unfought=True).of(plan) < Outlook(flight).of(replace(plan, by_target=False))


def lighten(flight: Flight, _: Question) -> bool:
    """The guns go overboard unless the zone that it could reach with them is as good as any further on."""
    figures, plight = flight.figures, plight_of(flight)
    route = [flight.target.zones[number] for number in range(flight.zone, 0, -1)]

    def best_within(zones: int) -> float:
        return min(best_way(plight, zone).cost for zone in route[: zones + 1])

    return best_within(figures.zones_when_lightened) < best_within(figures.zones_on_one_engine)


def may_not_get_home(flight: Flight) -> bool:
    """Whether fuel, height or the hands on the controls are in doubt, so that coming down early might pay."""
    failing = flight.fuel.turns is not None or flight.burst or not flight.has_pilot
    return failing or bool(held_low_by(flight))


def come_down(flight: Flight, _: Question) -> Answer:
    """Now, if that beats anywhere that it could still reach."""
    if flight.outbound or not may_not_get_home(flight):
        return False
    outlook = Outlook(flight)
    here = best_way(outlook.plight(flight), flight.here)
    return here.how if here.cost < outlook.of(Intention.as_it_is(flight)) else False


def forced_down(flight: Flight, _: Question) -> str:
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
    return replace(plan, straggling=flight.formation != "none")


def _homeward(flight: Flight, plan: Intention) -> Intention:
    """Once alone, it can be rid of the bombs and go down to the warmth."""
    stuck, cold = plan.laden and not can_release(flight), any(each in flight.seats for each in flight.cold)
    return replace(_alone(flight, plan), by_target=False, laden=stuck, low=plan.low or cold)


def _cheapest(flight: Flight, outlook: Outlook, plan: Intention) -> float:
    """Of a plan, and of turning back from it if that would count. The rules may leave it no choice."""
    then = plan.applied_to(flight)
    plans = [] if plan.by_target and must_abort_for(then) else [plan]
    if plan.by_target and (cause_to_abort(then) or not plans):
        plans.append(_homeward(flight, plan))
    return min(map(outlook.of, plans))
