"""Spending a rabbit's foot."""

from bomber_campaign.autopilot.best import prices
from bomber_campaign.autopilot.best.course import Intention, Outlook
from bomber_campaign.autopilot.best.harm import cost_of_disabled
from bomber_campaign.charts.odds import one_roll
from bomber_campaign.referee.session import Frame, Session
from bomber_campaign.rules.mission import rabbits_foot_rolls
from bomber_campaign.rules.state import Flight


def roll_to_redo(session: Session[Flight]) -> Frame | None:
    """The roll to give `session.reroll`, if one since the last decision did enough harm to be worth a foot.

    The more feet are held, the less it takes.
    """
    open_rolls = rabbits_foot_rolls(session)
    if not open_rolls:
        return None
    frames, first = session.frames, open_rolls[0].index
    states = [session.turns[-1].checkpoint, *(frame.state for frame in frames)][first:]
    costs = [_cost(session.game.decode(state)) for state in states]
    worst = max(range(1, len(costs)), key=lambda step: costs[step] - costs[step - 1])
    if min(costs[worst:]) - costs[worst - 1] < prices.FOOT / session.state.feet:
        return None
    before = [frame for frame in open_rolls if frame.index < first + worst]
    return min(_chain(before), key=lambda frame: _chance_of_the_same(session, frame))


def _cost(flight: Flight) -> float:
    """What the mission has cost so far, and is likely to."""
    crew = flight.crew.values()
    gone = sum(man.fate not in (None, "fit", "tour_complete") for man in crew)
    if flight.ending:
        down = sum(man.fate is None and not man.fit for man in crew) * cost_of_disabled(flight.theatre)
        adrift = sum(man.fate is None and not man.returned for man in crew) if flight.zone > 1 else 0
        return gone + max(down, adrift) + (prices.AIRCRAFT if flight.aircraft_fate != "serviceable" else 0)
    if flight.loss_cause:
        return len(crew) + prices.AIRCRAFT
    return gone + Outlook(flight).of(Intention.as_it_is(flight))


def _chain(rolls: list[Frame]) -> list[Frame]:
    """The last roll, and those that it was a follow-up to. Rolling any of them again might undo it."""
    chain = []
    for frame in reversed(rolls):
        chain.append(frame)
        if frame.entry.roll and "." not in frame.entry.roll.chart:
            break
    return chain


def _chance_of_the_same(session: Session[Flight], frame: Frame) -> float:
    roll = frame.entry.roll
    assert roll
    chart = session.state.theatre.charts[roll.chart][roll.case]
    same = chart.row(roll.total).effects
    if any(effect.verb in ("engine", "tank") for effect in same):
        # It only said which one was hit, and the dice that followed would be used again on the other.
        return 1
    return sum(
        share for row, share in one_roll(chart, roll.modifier, roll.sure).items() if row.effects == same
    )
