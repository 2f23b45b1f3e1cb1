"""By day: the formation, its cover, and the waves that come for it (rules 2 to 4)."""

from functools import lru_cache

from msgspec.structs import replace

from bomber_campaign.charts.chart import Row
from bomber_campaign.charts.schema.setting_rows import Figures
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.flak import light_flak, target_flak
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.combat.wave import (
    drive_off,
    end_wave,
    fight_attacks,
    within_covers_reach,
)
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.flight.bombs import target_weather
from bomber_campaign.rules.flight.offers import offer_between_waves
from bomber_campaign.rules.moments.amendments import extras
from bomber_campaign.rules.moments.answering import holds
from bomber_campaign.rules.moments.happenings import reach
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Fighter, Flight, Wave


@step
def form_up(flight: Flight, referee: Referee) -> None:
    """G-4."""
    flight.formation = "in"
    flight.place = given.settle(flight, referee, given.PLACE, "G-4")
    referee.tell(events.PLACES[flight.place], **given.source(flight, given.PLACE))
    if flight.stage.squadron or given.SQUADRON in flight.given:
        flight.squadron = given.settle(flight, referee, given.SQUADRON, "G-4.squadron")
        referee.tell(events.SQUADRON, squadron=flight.squadron, **given.source(flight, given.SQUADRON))


@step
def find_cover(flight: Flight, referee: Referee) -> None:
    """G-5."""
    had_cover, here = bool(flight.cover), given.cover_in(flight.zone, flight.outbound)
    level = promised_cover(flight)
    covered = level != "none"
    if level == "roll" or here in flight.given:
        rule = flight.here.rule
        deep = [Modifier(rule.deep_raid_cover, "deep raid", "deep_raid")] if flight.target.deep_raid else []
        level = given.settle(flight, referee, here, "G-5", deep, rule.cover_case)
    flight.cover = "" if level == "none" else level
    if referee.watched and (covered or had_cover or flight.cover):
        referee.tell(events.COVERS[level], **given.source(flight, here))


@step
def promised_cover(flight: Flight) -> str:
    """For this zone: a level, "none", or "roll"."""
    return flight.stage.cover if flight.is_covered(flight.here) else "none"


def promised_along(flight: Flight) -> list[str]:
    """For each zone from 2 to the target's."""
    return [promised_cover(replace(flight, zone=zone)) for zone in range(2, flight.target.zone + 1)]


def low_level_flak(flight: Flight, referee: Referee) -> None:
    light_flak(flight, referee, flight.figures.light_flak_rolls)


def run_in(flight: Flight, referee: Referee) -> None:
    flight.lull = False
    target_flak(flight, referee)


def meet_fighters(flight: Flight, referee: Referee) -> None:
    count = referee.roll("B-2" if flight.over_target else "B-1", wave_modifiers(flight)).number
    fight_waves(flight, referee, count, flight.theatre.figures.attacks)


@step
def wave_modifiers(flight: Flight) -> list[Modifier]:
    """Everything on B-1 or B-2."""
    here = flight.here
    modifiers = [Modifier(here.wave_modifier, f"over {here.over}", "route"), *target_weather(flight)]
    if flight.squadron and flight.formation == "in":
        modifiers.append(Modifier(squadron_modifier(flight), f"{flight.squadron} squadron", "squadron"))
    return [*modifiers, *extras(flight, "B-2" if flight.over_target else "B-1")]


@step
def squadron_modifier(flight: Flight) -> int:
    figures = flight.theatre.figures
    if flight.target.deep_raid and flight.here.homeland:
        return (
            figures.deep_raid_low_squadron if flight.squadron == "low" else figures.deep_raid_other_squadrons
        )
    return for_squadron(figures, flight.squadron)


def for_squadron(figures: Figures, squadron: str) -> int:
    """On B-1 and B-2, except over the homeland on a deep raid."""
    if squadron == "high":
        return figures.high_squadron
    return figures.middle_squadron if squadron == "middle" else figures.low_squadron if squadron else 0


def fight_waves(
    flight: Flight, referee: Referee, count: int, attacks: int, left_out: tuple[str, ...] = ()
) -> None:
    """`left_out` names the positions that fighters cannot use here."""
    flight.lull = count == 0
    referee.tell(events.WAVES if count else events.NO_WAVES, count=count)
    for number in range(1, count + 1):
        if number > 1:
            offer_between_waves(flight, referee)
        wave = Wave([], attacks, number=number, of=count)
        if _muster(flight, referee, wave, left_out):
            meet_cover(flight, referee, wave)
        flight.lull = not wave.fighters
        fight_attacks(flight, referee, wave)
        end_wave(flight, referee)


def _muster(flight: Flight, referee: Referee, wave: Wave, left_out: tuple[str, ...]) -> bool:
    """B-3, and the extra fighter. Returns whether there are any attackers."""
    while (row := referee.roll("B-3")).verb != "fighter":
        if no_attackers(flight, referee, row):
            return False
    listed = _fighters_of(row)
    for kind, position, special in listed:
        if position not in left_out and (kind := in_service(flight, kind)):
            reachable = special != "no_gun_can_fire"
            wave.fighters.append(Fighter(len(wave.fighters) + 1, kind, position, reachable))
    flight.wave, wave.roll = wave, row.low
    if wave.fighters:
        referee.tell(events.WAVE, count=len(wave.fighters))
    else:
        no_room = all(position in left_out for _, position, _ in listed)
        referee.tell(events.NO_ROOM_TO_DIVE if no_room else events.NO_ATTACKERS, count=0)
    if reach(flight, referee, "wave"):
        add_extra_fighter(flight, referee, wave)
    reach(flight, referee, "wave_joined")
    return bool(wave.fighters)


@lru_cache(maxsize=256)
def _fighters_of(row: Row) -> list[tuple[str, ...]]:
    return [effect.words for effect in row.effects if effect.verb == "fighter"]


@step
def no_attackers(flight: Flight, referee: Referee, row: Row) -> bool:
    """Returns whether that result of B-3 stands."""
    if flight.formation == "out":
        referee.tell(events.STRAGGLER_HUNTED)
        return False
    if not reach(flight, referee, "empty_wave", row.low):
        return False
    referee.tell(events.NO_ATTACKERS, count=0)
    reach(flight, referee, "no_attackers", row.low)
    return True


@step
def in_service(flight: Flight, kind: str) -> str:
    """The type that comes when the tables name this one; "" for none."""
    appearances = flight.theatre.house.appearances
    while kind in appearances and not holds(flight, appearances[kind]):
        kind = flight.theatre.fighters[kind].otherwise
    return kind


@step
def add_extra_fighter(flight: Flight, referee: Referee, wave: Wave) -> None:
    campaign = flight.theatre.campaign
    place = "straggler" if flight.formation == "out" else flight.place
    if place != "middle" and (kind := in_service(flight, campaign.extra_fighter)):
        positions = {"lead": campaign.against_lead, "tail": campaign.against_tail}
        position = positions.get(place, campaign.against_straggler)
        wave.fighters.append(Fighter(wave.next_number, kind, position))
        referee.tell(events.EXTRA_FIGHTERS[place], **about(wave.fighters[-1]))


@step
def meet_cover(flight: Flight, referee: Referee, wave: Wave) -> None:
    """M-4."""
    if flight.cover and within_covers_reach(wave):
        row = referee.roll("M-4", cover_modifiers(flight), flight.cover)
        first, wave.later_cover = row.effects[0].numbers
        referee.tell(events.COVER_ENGAGES if first else events.COVER_MISSES, count=first)
        drive_off(flight, referee, wave, first)


@step
def cover_modifiers(flight: Flight) -> list[Modifier]:
    return target_weather(flight)
