"""Laying the guns, directing the escort and evading, all to leave the least expected harm."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.autopilot.best import prices
from bomber_campaign.autopilot.best.supply import fights_ahead, price_of_a_burst, usefulness
from bomber_campaign.autopilot.best.threat import MOST_SPARED, Foe, cut_by_hit, foes, threat
from bomber_campaign.charts.odds import chance
from bomber_campaign.referee.questions import Pick, Question
from bomber_campaign.rules.combat.aiming import Guns, guns_question, labels, least_roll
from bomber_campaign.rules.combat.gunnery import weight_of
from bomber_campaign.rules.options.spray_fire import SPRAY_FIRE
from bomber_campaign.rules.state import Flight, Shot, Wave


class Aim(Struct, frozen=True, gc=False):
    shot: Shot
    price: float
    cuts: Sequence[tuple[int, float]]
    """Each fighter that it is aimed at, with the share of his threat that it removes."""


Battery = tuple[str, float, int, tuple[Shot, ...]]
"""A gun that can fire: its man's station, the price of a burst, its weight of fire, and its shots."""


class Defence:
    """One attack's guns, laid so that no man could do better by changing his aim alone.

    `fights` are those that a jammed gun would miss.
    """

    def __init__(
        self, attackers: tuple[tuple[int, Foe], ...], guns: tuple[Battery, ...], fights: float
    ) -> None:
        self._foes, self._fights = dict(attackers), fights
        self.left = {number: threat(foe) for number, foe in attackers}
        """What each fighter still threatens."""
        self.aims: dict[str, Aim] = {}
        """By the gunner's station."""
        self._lay(guns)

    def _lay(self, guns: tuple[Battery, ...]) -> None:
        choices: dict[str, list[Aim]] = {}
        for station, price, weight, shots in guns:
            aims = choices.setdefault(station, [])
            for shot in shots:
                aims.append((self._spray if shot.kind == "spray" else self._aim)(shot, price, weight))
        # Those with no choice of target go first, and the others then think again once all are laid.
        undecided = []
        for station, aims in choices.items():
            if len(aims) == 1:
                self._choose(station, aims)
            else:
                undecided.append(station)
        undecided.sort(key=lambda station: len(choices[station]))
        for station in undecided + undecided[:-1]:
            self._choose(station, choices[station])

    def _choose(self, station: str, aims: list[Aim]) -> None:
        left, best, most = self.left, None, 0.0
        if station in self.aims:
            for number, cut in self.aims.pop(station).cuts:
                left[number] /= 1 - cut
        for aim in aims:
            gain = -aim.price
            for number, cut in aim.cuts:
                gain += left[number] * cut
            if gain > most:
                best, most = aim, gain
        if best:
            self.aims[station] = best
            for number, cut in best.cuts:
                left[number] *= 1 - cut

    def _aim(self, shot: Shot, price: float, weight: int) -> Aim:
        number, hits = shot.fighters[0], (7 - least_roll(shot)) / 6
        cut = cut_by_hit(self._foes[number], weight, shot.kind == "passing")
        return Aim(shot, price, ((number, hits * cut),))

    def _spray(self, shot: Shot, price: float, weight: int) -> Aim:
        theatre = self._foes[shot.fighters[0]].harm.theatre
        leaves, hits = chance(theatre, "M-5", "leaves"), chance(theatre, "M-5", "hit")
        jam = chance(theatre, "M-5", "jam") * len(shot.fighters) * prices.JAM * self._fights
        cuts = [
            (number, min(leaves + hits * cut_by_hit(self._foes[number], weight, False), MOST_SPARED))
            for number in shot.fighters
        ]
        return Aim(shot, (price + prices.BURST / 3) * theatre.figures.spray_bursts + jam, cuts)


class Laid(Struct, frozen=True, gc=False):
    """As much of a defence as is worth keeping."""

    shots: tuple[Shot, ...]
    left: dict[int, float]
    cost: float


@lru_cache(maxsize=4096)
def _laid_once(attackers: tuple[tuple[int, Foe], ...], guns: tuple[Battery, ...], fights: float) -> Laid:
    """Most attacks have been met before, by guns in the same state."""
    defence = Defence(attackers, guns, fights)
    aims = defence.aims.values()
    cost = sum(defence.left.values()) + sum([aim.price for aim in aims])
    return Laid(tuple([aim.shot for aim in aims]), defence.left, cost)


def _against(flight: Flight, wave: Wave, question: Guns | None) -> Laid:
    fights, guns = fights_ahead(flight), []
    if question:
        useful = usefulness(flight.theatre, flight.aircraft)
        for gun, shots in question.shots.items():
            price = price_of_a_burst(useful[gun], flight.ammunition[gun], fights)
            guns.append((question.stations[gun], price, weight_of(flight, gun), shots))
    may_jam = SPRAY_FIRE in flight.theatre.house.in_force
    return _laid_once(foes(flight, wave), tuple(guns), min(fights, 3) if may_jam else 0)


def lay_guns(flight: Flight, question: Question) -> dict[str, str]:
    assert flight.wave and isinstance(question, Guns)
    return {shot.gun: shot.answer for shot in _against(flight, flight.wave, question).shots}


def _defence(flight: Flight, wave: Wave) -> Laid:
    return _against(flight, wave, guns_question(flight, wave))


def evade(flight: Flight, _: Question) -> bool:
    assert flight.wave
    steady, weaving = flight.wave, replace(flight.wave, evading=True)
    if steady.kind == "tame_boar":
        return _corkscrew(flight, steady, weaving)
    spoils_run = steady.kind == "wild_boar" and not steady.evaded and flight.bombs == "aboard"
    price = -flight.figures.corkscrew_on_run * prices.VICTORY / 6 if spoils_run else 0
    return _defence(flight, weaving).cost + price < _defence(flight, steady).cost


def _corkscrew(flight: Flight, steady: Wave, weaving: Wave) -> bool:
    """It lasts until the Tame Boar has gone, and brings a second gun to bear."""
    campaign, figures = flight.theatre.campaign, flight.figures
    needs = {campaign.tame_gun: figures.tame_gun_needs}
    steady = replace(steady, fixed_needs=needs)
    weaving = replace(weaving, fixed_needs=needs | {campaign.corkscrew_gun: figures.hampered_needs})
    return _defence(flight, weaving).cost < _defence(flight, steady).cost


def drive_off(flight: Flight, question: Question) -> list[str]:
    """Those who would do most harm once the guns had done their best."""
    assert flight.wave and isinstance(question, Pick)
    wave = flight.wave
    coming = replace(wave, attack=wave.attack + 1, evading=False)
    left = _defence(flight, coming).left
    threats = {label: left[f.number] for label, f in zip(labels(wave.fighters), wave.fighters, strict=True)}
    return sorted(question.choices, key=lambda label: -threats[label])[: question.count]
