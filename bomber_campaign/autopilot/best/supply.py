"""Ammunition: what a burst is worth to each gun, and who should hand some over."""

from functools import lru_cache

from bomber_campaign.autopilot.best import danger, prices
from bomber_campaign.charts.odds import chance, rows
from bomber_campaign.charts.theatre import Aircraft, Target, Theatre
from bomber_campaign.referee.questions import Answer
from bomber_campaign.rules.crew import gunner
from bomber_campaign.rules.flight.day import for_squadron
from bomber_campaign.rules.state import Flight

_COMES_AGAIN = 0.55
_STRAGGLERS_ATTACKS = 2.2


def fights_ahead(flight: Flight) -> float:
    straggling = flight.formation == "out"
    waves = 0 if straggling else for_squadron(flight.theatre.figures, flight.squadron)
    return _fights_ahead(flight.theatre, flight.target, flight.zone, flight.outbound, straggling, waves)


@lru_cache(maxsize=16384)
def _fights_ahead(
    theatre: Theatre, target: Target, zone: int, outbound: bool, straggling: bool, waves: int
) -> float:
    onward = sum(
        danger.fights(theatre, waves, target, n, True) for n in range(zone + 1, target.zone + 1) if outbound
    )
    back = sum(
        danger.fights(theatre, waves, target, n, False)
        for n in range(2, target.zone + 1 if outbound else zone)
    )
    return (onward + back + 0.5) * (_STRAGGLERS_ATTACKS if straggling else 1)


@lru_cache(maxsize=64)
def usefulness(theatre: Theatre, aircraft: Aircraft) -> dict[str, tuple[float, float]]:
    """For each gun, the bursts that it could fire in one fight, and the hits that they would score."""
    campaign, figures = theatre.campaign, theatre.figures
    if campaign.by_night:
        hits = {
            campaign.tame_gun: 2 * hit_chance(theatre, figures.tame_gun_needs),
            campaign.corkscrew_gun: hit_chance(theatre, figures.hampered_needs),
        }
        return {gun: (1.5 if gun in hits else 0.1, hits.get(gun, 0.01)) for gun in aircraft.guns}
    first = [
        (share, [effect.words for effect in row.effects if effect.verb == "fighter"])
        for row, share in rows(theatre, "B-3")
    ]
    later = [
        (share * _COMES_AGAIN, [(campaign.extra_fighter, row.word)]) for row, share in rows(theatre, "B-6")
    ]
    found = {}
    for gun, arcs in aircraft.gunnery.items():
        needs = [
            (share, [arcs[f[1]][f[0]] for f in fighters if f[1] in arcs]) for share, fighters in first + later
        ]
        bearing = [(share, min(each)) for share, each in needs if each]
        scored = sum(share * hit_chance(theatre, least) for share, least in bearing)
        found[gun] = sum(share for share, _ in bearing), scored
    return found


def hit_chance(theatre: Theatre, needs: int) -> float:
    """M-1."""
    return chance(theatre, "M-1", "hit", case=f"needs {needs}", sure=True)


def price_of_a_burst(useful: tuple[float, float], held: int, fights: float) -> float:
    """Nothing while a gun has plenty; then more and more, and most for one that shoots well."""
    bursts, hits = useful
    short = bursts * fights / held - prices.AMPLE
    return prices.BURST * min(short / (2 - prices.AMPLE), 2) * 6 * hits / bursts if short > 0 else 0


def pass_ammunition(flight: Flight, donors: dict[str, list[str]]) -> list[Answer]:
    """Each lot goes to the empty gun that would make most of it, from the one that would miss it least."""
    held, lot, fights = dict(flight.ammunition), flight.figures.ammunition_lot, fights_ahead(flight)
    useful, passed = usefulness(flight.theatre, flight.aircraft), dict[tuple[str, str], int]()

    def worth(gun: str, bursts_held: int) -> float:
        """Of one more lot: its chance of being needed, by how well it would be shot."""
        bursts, hits = useful[gun]
        man = gunner(flight, flight.aircraft.guns[gun])
        if not (man and man.fit and bursts) or gun in flight.failed or man.station in flight.trapped:
            return 0
        return hits / bursts / (1 + (bursts_held / (bursts * fights)) ** 3)

    while True:
        pairs = [
            (worth(taker, held[taker]) - worth(giver, held[giver] - lot), giver, taker)
            for taker, givers in donors.items()
            for giver in givers
            if held[giver] >= lot and held[taker] + lot <= flight.aircraft.guns[taker].bursts
        ]
        gain, giver, taker = max(pairs, default=(0, "", ""))
        if gain <= 0.01:
            return [{"from": pair[0], "to": pair[1], "bursts": bursts} for pair, bursts in passed.items()]
        held[giver] -= lot
        held[taker] += lot
        passed[giver, taker] = passed.get((giver, taker), 0) + lot
