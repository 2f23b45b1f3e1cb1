"""The harm to be expected of one turn in a zone, and of the run over the target."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.autopilot.best import prices
from bomber_campaign.autopilot.best.harm import Harm, Wounds
from bomber_campaign.autopilot.best.threat import Foe, threat
from bomber_campaign.charts.odds import chance, mean, rows
from bomber_campaign.charts.schema.table_rows import VERTICAL_DIVE
from bomber_campaign.charts.theatre import Aircraft, Target, Theatre, Zone


class Posture(Struct, frozen=True, cache_hash=True):
    """How the bomber meets what comes."""

    harm: Harm
    straggling: bool
    low: bool
    modifier: int
    """On M-3."""
    waves: int
    """On B-1 and B-2, from its place in the formation."""
    cover: str
    """The stage's: a level, "none" or "roll"."""
    cover_to: int
    alps_weather: str


@lru_cache(maxsize=16384)
def of_turn(posture: Posture, target: Target, number: int, outbound: bool, first: bool) -> float:
    harm, zone = posture.harm, target.zones[number]
    theatre = harm.theatre
    flak = (
        harm.of_flak("light", theatre.figures.light_flak_rolls) if posture.low and zone.land and first else 0
    )
    if zone.mountains:
        cloud = posture.alps_weather == "poor" and first
        return harm.everything * chance(theatre, "A.passage", "crash") if cloud else 0
    count = fights(theatre, posture.waves, target, number, outbound)
    if theatre.campaign.by_night:
        return flak + count * _of_tame_boar(posture)
    return flak + count * sum(
        share * _of_wave(posture, cover) for cover, share in _covers(posture, target, zone)
    )


def fights(theatre: Theatre, modifier: int, target: Target, number: int, outbound: bool) -> float:
    """The waves, or the night fighters, to be expected in one turn."""
    campaign, zone, over_target = theatre.campaign, target.zones[number], number == target.zone
    if zone.mountains:
        return 0
    if campaign.by_day:
        return mean(theatre, "B-2" if over_target else "B-1", zone.wave_modifier + modifier)
    out = campaign.night_target_out if over_target else zone.rule.night_out
    home = campaign.night_target_home if over_target else zone.rule.night_home
    case = out if outbound else home
    return mean(theatre, "B-2", zone.wave_modifier, case) if case else 0


@lru_cache(maxsize=1024)
def of_run_in(harm: Harm, target: Target) -> float:
    """Flak, and by night the Wild Boar."""
    theatre = harm.theatre
    figures, weights = theatre.figures, rows(theatre, "O-2", target.flak_modifier)
    flak = sum(
        share * harm.of_flak(row.word, figures.target_flak_rolls)
        for row, share in weights
        if row.word != "none"
    )
    if theatre.campaign.by_day:
        return flak
    coned = chance(theatre, "L.searchlight", "coned")
    comes = coned + (1 - coned) * chance(theatre, "L.wild_boar", "comes")
    boar = sum(
        share * threat(Foe(harm, theatre.campaign.wild_boar, row.word, 1, figures.wild_boar_darkness))
        for row, share in rows(theatre, "B-6")
    )
    return flak + comes * boar


@lru_cache(maxsize=256)
def to_man_at(theatre: Theatre, aircraft: Aircraft, station: str) -> float:
    """In one fight."""
    posture = Posture(Wounds(theatre, aircraft, station), False, False, 0, 0, "none", 0, "")
    return _of_tame_boar(posture) if theatre.campaign.by_night else _of_wave(posture, "none")


def _of_tame_boar(posture: Posture) -> float:
    theatre = posture.harm.theatre
    campaign, seen = theatre.campaign, chance(theatre, "L.spotting", "seen")
    later = theatre.figures.attacks - 1
    boar = Foe(posture.harm, campaign.tame_boar, campaign.tame_position, later, posture.modifier, stays=True)
    met = prices.PAST_THE_GUNS_BY_NIGHT * threat(replace(boar, tame_case=campaign.tame_attack_case))
    return seen * met + (1 - seen) * threat(replace(boar, tame_case=campaign.tame_surprise_case))


def _covers(posture: Posture, target: Target, zone: Zone) -> list[tuple[str, float]]:
    """G-5."""
    covered = zone.rule.cover and zone.number <= posture.cover_to
    if not covered or posture.cover != "roll":
        return [(posture.cover if covered else "none", 1.0)]
    deep = zone.rule.deep_raid_cover if target.deep_raid else 0
    return [(row.word, share) for row, share in rows(posture.harm.theatre, "G-5", deep, zone.rule.cover_case)]


@lru_cache(maxsize=4096)
def _of_wave(posture: Posture, cover: str) -> float:
    """B-3, less the worst fighters that the cover drives off. A straggler never meets an empty wave."""
    theatre, total, hunted = posture.harm.theatre, 0.0, 0.0
    driven = (
        [(0, 1.0)]
        if cover == "none"
        else [(r.number, share) for r, share in rows(theatre, "M-4", case=cover)]
    )
    extra = (
        [(theatre.campaign.extra_fighter, theatre.campaign.against_straggler)] if posture.straggling else []
    )
    for row, share in rows(theatre, "B-3"):
        if listed := [
            (effect.words[0], effect.words[1]) for effect in row.effects if effect.verb == "fighter"
        ]:
            threats = [
                (place == VERTICAL_DIVE, _threat_from(posture, kind, place)) for kind, place in listed + extra
            ]
            divers = sum(value for diver, value in threats if diver)
            others = sorted((value for diver, value in threats if not diver), reverse=True)
            total += share * (divers + sum(odds * sum(others[count:]) for count, odds in driven))
            hunted += share
    return prices.PAST_THE_GUNS * (total / (hunted or 1) if posture.straggling else total)


def _threat_from(posture: Posture, kind: str, place: str) -> float:
    later = posture.harm.theatre.figures.attacks - 1
    return threat(Foe(posture.harm, kind, place, later, posture.modifier, posture.straggling))
