"""A squadron's raid flown by a policy with no log, for simulations. `lockstep` is the same raid in play."""

from collections.abc import Mapping, Sequence
from functools import partial

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.onward import Situation, Witness
from bomber_campaign.autopilot.policy import Policy
from bomber_campaign.campaign import squadron
from bomber_campaign.campaign.lockstep import BOMB_ON_LEADER
from bomber_campaign.charts.chart import Row
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.recorder import take_in_order
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.flight.turn import play_turn
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.state import Flight, Given


class _InStep(Witness):
    """For one turn. What the raid shares is thrown from a seed of its own, so it falls alike for all."""

    def __init__(self, flight: Flight, checkpoint: bytes, policy: Policy, dice: Chance, seed: str) -> None:
        situation = Situation(checkpoint, [], [])
        policy = Best(lambda: situation) if isinstance(policy, Best) else policy
        answer = partial(policy.answer, flight)
        take = partial(take_in_order, answer=answer) if policy.takes_offers else None
        self._throwing = partial(QuickReferee, flight.theatre.charts, answer=answer, take=take)
        super().__init__(situation, self._throwing(dice))
        self._seed = seed

    def roll_for_all(
        self, what: str, chart_id: str, modifiers: Sequence[Modifier] = (), case: str = ""
    ) -> Row:
        own, self._referee = self._referee, self._throwing(Chance(f"{self._seed}/{what}"))
        row = self.roll(chart_id, modifiers, case)
        self._referee = own
        return row


def fly_together(flights: Mapping[int, Flight], policy: Policy, seed: str) -> None:
    """`flights` are by crew, from lead to tail."""
    first = next(iter(flights.values()))
    game, dice = Mission(first.theatre), {crew: Chance(f"{seed}/crew {crew}") for crew in flights}
    while flying := [crew for crew, flight in flights.items() if flight.phase != "over"]:
        leaders = squadron.leaders(flights) if BOMB_ON_LEADER in first.options else {}
        for crew in flying:
            flight, lead = flights[crew], flights.get(leaders.get(crew, 0))
            if lead and lead.bombs == "dropped" and lead.formation == "in":
                flight.given[given.BOMB_RUN] = Given("on" if lead.on_target else "off", given.BY_RAID)
            play_turn(flight, _InStep(flight, game.encode(flight), policy, dice[crew], seed))
        squadron.close_up(flights)
