"""What one fighter threatens, and how much of that a shot at him can be expected to remove."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.autopilot.best import prices
from bomber_campaign.autopilot.best.harm import Harm, harm_to
from bomber_campaign.charts.odds import chance, rows
from bomber_campaign.referee.log import added
from bomber_campaign.rules.combat.aiming import pilot_skill
from bomber_campaign.rules.flight.night import TAME_STRIKES
from bomber_campaign.rules.state import Flight, Wave

MOST_SPARED = 0.999
"""Keeps a sure kill from wiping out the record of what it removed."""


class Foe(Struct, frozen=True, cache_hash=True, gc=False):
    """All that a fighter's threat depends on. Few of these ever occur, so each is worked out once."""

    harm: Harm
    type: str
    position: str
    attacks_left: int
    """Those after this one."""
    modifier: int = 0
    """On M-3, apart from his type and his damage."""
    stays: bool = False
    """Whether he comes again even if he misses."""
    tame_case: str = ""
    light_hits: int = 0
    heavy_hits: int = 0


_foe = lru_cache(maxsize=4096)(Foe)
"""The caches find him at once if he is the very object that they have met before."""


def foes(flight: Flight, wave: Wave) -> tuple[tuple[int, Foe], ...]:
    """The wave's fighters with their numbers, as they are about to attack."""
    harm, figures = harm_to(flight.theatre, flight.aircraft, flight.bombs == "aboard"), flight.theatre.figures
    modifier = figures.evasive_action if wave.evading else 0
    modifier += figures.two_engines_stopped if flight.engines.stopped and flight.engines.crippled else 0
    modifier += added(wave.darkness) if wave.darkness else 0
    tame_case = flight.theatre.campaign.tame_attack_case if wave.kind == "tame_boar" else ""
    left, stays = wave.most_attacks - (wave.attack or 1), flight.formation == "out" or bool(tame_case)
    found = []
    for f in wave.fighters:
        own = modifier + added(pilot_skill(flight, f)) if f.quality else modifier
        foe = _foe(harm, f.type, f.position, left, own, stays, tame_case, f.light_hits, f.heavy_hits)
        found.append((f.number, foe))
    return tuple(found)


@lru_cache(maxsize=16384)
def threat(foe: Foe) -> float:
    """If no gun fires at him in this attack."""
    return _hit_chance(foe) * _harm_of_hit(foe.harm, foe.type, foe.position, foe.tame_case) + _later(foe)


@lru_cache(maxsize=16384)
def cut_by_hit(foe: Foe, weight: int, passing: bool) -> float:
    """The share of his threat that one hit removes (M-2). A passing shot comes too late for this attack."""
    theatre, at_risk = foe.harm.theatre, _later if passing else threat
    left = 0.0
    for row, share in rows(theatre, "M-2", weight + theatre.fighters[foe.type].damage_modifier):
        hurt = replace(
            foe,
            light_hits=foe.light_hits + (row.word == "presses_on"),
            heavy_hits=foe.heavy_hits + (row.word == "breaks_off"),
        )
        if row.word != "destroyed" and _cripplings(hurt) < theatre.figures.heavy_hits_to_destroy:
            left += share * at_risk(hurt)
    return min((at_risk(foe) - left) / (threat(foe) or 1), MOST_SPARED)


def _cripplings(foe: Foe) -> int:
    return foe.heavy_hits + (foe.light_hits >= foe.harm.theatre.figures.light_hits_to_break_off)


def _hit_chance(foe: Foe) -> float:
    """M-3."""
    theatre, figures = foe.harm.theatre, foe.harm.theatre.figures
    modifier = foe.modifier + theatre.fighters[foe.type].attack_modifier
    modifier += foe.light_hits * figures.fighter_light_hit + foe.heavy_hits * figures.fighter_heavy_hit
    case = foe.tame_case or theatre.positions[foe.position].attack_case
    return chance(theatre, "M-3", "hit", modifier, case, sure=True)


@lru_cache(maxsize=4096)
def _harm_of_hit(harm: Harm, fighter: str, place: str, tame_case: str) -> float:
    position = harm.theatre.positions[place]
    if tame_case:
        return harm.of_hit(fighter, tame_case, TAME_STRIKES, "", position.near_wing, extra=False)
    return harm.of_hit(
        fighter, position.attack_case, "B-5", position.strike_case, position.near_wing, extra=True
    )


def _later(foe: Foe) -> float:
    """His further attacks, each of which the guns will meet."""
    if foe.attacks_left <= 0 or _cripplings(foe):
        return 0.0
    theatre, again = foe.harm.theatre, replace(foe, attacks_left=foe.attacks_left - 1)
    if foe.tame_case:
        return prices.PAST_THE_GUNS_BY_NIGHT * threat(
            replace(again, tame_case=theatre.campaign.tame_attack_case)
        )
    return (
        (1 if foe.stays else _hit_chance(foe))
        * prices.PAST_THE_GUNS
        * _coming_round(replace(again, position=""))
    )


@lru_cache(maxsize=4096)
def _coming_round(foe: Foe) -> float:
    """B-6."""
    return sum(
        share * threat(replace(foe, position=row.word)) for row, share in rows(foe.harm.theatre, "B-6")
    )
