"""A policy that gives a random legal answer to every question and offer, to hunt for crashes."""

from random import Random

from bomber_campaign.referee.questions import Pick
from bomber_campaign.rules.combat.aiming import Guns
from bomber_campaign.rules.flight.crew_moves import Rearrange

# How often to say yes to what would cut a mission short. Even odds would seldom reach the target.
_RARELY = {"abort": 0.04, "come_down": 0.01, "drop_bombs": 0.1, "jump": 0.15, "lull": 0.3, "move": 0.15}


class RandomPolicy:
    takes_offers = True

    def __init__(self, seed):
        self._random = Random(seed)

    def answer(self, flight, question):
        if self._random.random() >= _RARELY.get(question.name, 1):
            return [] if isinstance(question, Pick) else question.refusal
        if isinstance(question, Guns):
            return self._lay_guns(question)
        if isinstance(question, Rearrange):
            parts = {"moves": self._moves(flight, question), "ammunition": self._passes(flight, question)}
            return {name: part for name, part in parts.items() if part}
        if isinstance(question, Pick):
            choices = list(question.choices)
            return self._random.sample(choices, question.count or self._random.randint(0, len(choices)))
        if question.name in _RARELY:
            return self._random.choice([choice for choice in question.choices if choice])
        return self._random.choice(question.choices)

    def _lay_guns(self, question):
        by_station = {}
        for gun in question.shots:
            by_station.setdefault(question.stations[gun], []).append(gun)
        guns = [self._random.choice(guns) for guns in by_station.values() if self._random.random() < 0.85]
        return {gun: self._random.choice(question.shots[gun]).answer for gun in guns}

    def _moves(self, flight, question):
        """One man goes to an empty station, or swaps with the man there."""
        destinations = question.destinations()
        if not destinations:
            return {}
        role = self._random.choice(list(destinations))
        here, there = flight.crew[role].station, self._random.choice(destinations[role])
        other = flight.seats.get(there)
        if other is None:
            return {role: there}
        return {role: there, other: here} if other != role and here in destinations.get(other, ()) else {}

    def _passes(self, flight, question):
        donors = question.donors()
        if not donors:
            return []
        taker = self._random.choice(list(donors))
        giver = self._random.choice(donors[taker])
        lot = flight.figures.ammunition_lot
        most = min(flight.ammunition[giver], flight.aircraft.guns[taker].bursts) // lot
        return [{"from": giver, "to": taker, "bursts": lot * self._random.randint(1, most)}]
