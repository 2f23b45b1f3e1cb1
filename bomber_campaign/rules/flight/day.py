"""By day: the formation, its cover, and the waves that come for it (rules 2 to 4)."""

from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.flak import light_flak, target_flak
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.combat.wave import (
    drive_off,
    end_wave,
    fight_attacks,
    pick_fighters,
    within_covers_reach,
)
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.flight.bombs import target_weather
from bomber_campaign.rules.flight.offers import offer_between_waves
from bomber_campaign.rules.options.catalogue import RANDOM_EVENTS
from bomber_campaign.rules.options.random_events import RADIO_TROUBLE, random_event
from bomber_campaign.rules.state import Fighter, Flight, Wave


def form_up(flight: Flight, referee: Referee) -> None:
    """G-4."""
    flight.formation = "in"
    flight.place = given.settle(flight, referee, given.PLACE, "G-4")
    referee.tell(events.PLACES[flight.place], **given.source(flight, given.PLACE))
    if flight.stage.squadron or given.SQUADRON in flight.given:
        flight.squadron = given.settle(flight, referee, given.SQUADRON, "G-4.squadron")
        referee.tell(events.SQUADRON, squadron=flight.squadron, **given.source(flight, given.SQUADRON))


def find_cover(flight: Flight, referee: Referee) -> None:
    """G-5."""
    rule, had_cover, here = flight.here.rule, bool(flight.cover), given.cover_in(flight.zone, flight.outbound)
    covered = flight.is_covered(flight.here)
    level: str = flight.stage.cover if covered else "none"
    if level == "roll" or here in flight.given:
        deep = [Modifier(rule.deep_raid_cover, "deep raid", "deep_raid")] if flight.target.deep_raid else []
        level = given.settle(flight, referee, here, "G-5", deep, rule.cover_case)
    flight.cover = "" if level == "none" else level
    if covered or had_cover or flight.cover:
        referee.tell(events.COVERS[level], **given.source(flight, here))


def low_level_flak(flight: Flight, referee: Referee) -> None:
    light_flak(flight, referee, flight.figures.light_flak_rolls)


def run_in(flight: Flight, referee: Referee) -> None:
    flight.lull = False
    target_flak(flight, referee)


def meet_fighters(flight: Flight, referee: Referee) -> None:
    chart = "B-2" if flight.over_target else "B-1"
    fight_waves(flight, referee, referee.roll(chart, wave_modifiers(flight)).number, flight.figures.attacks)


def wave_modifiers(flight: Flight) -> list[Modifier]:
    """Everything on B-1 or B-2."""
    figures = flight.figures
    modifiers = [
        Modifier(flight.here.wave_modifier, f"over {flight.here.over}", "route"),
        *target_weather(flight),
    ]
    if flight.squadron and flight.formation == "in":
        modifiers.append(Modifier(_squadron_modifier(flight), f"{flight.squadron} squadron", "squadron"))
    if "loose_formation" in flight.events:
        modifiers.append(Modifier(figures.loose_formation, "loose formation", "loose_formation"))
    if "tight_formation" in flight.events:
        modifiers.append(Modifier(figures.tight_formation, "tight formation", "tight_formation"))
    return modifiers


def _squadron_modifier(flight: Flight) -> int:
    figures = flight.figures
    if flight.target.deep_raid and flight.here.homeland:
        return (
            figures.deep_raid_low_squadron if flight.squadron == "low" else figures.deep_raid_other_squadrons
        )
    by_squadron = {
        "high": figures.high_squadron,
        "middle": figures.middle_squadron,
        "low": figures.low_squadron,
    }
    return by_squadron[flight.squadron]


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
            _meet_cover(flight, referee, wave)
        flight.lull = not wave.fighters
        fight_attacks(flight, referee, wave)
        end_wave(flight, referee)


def _muster(flight: Flight, referee: Referee, wave: Wave, left_out: tuple[str, ...]) -> bool:
    """B-3, and the extra fighter. Returns whether there are any attackers."""
    eventful = RANDOM_EVENTS in flight.options
    row = referee.roll("B-3")
    while (
        flight.formation == "out" and row.verb != "fighter" and not (eventful and row.word == "random_event")
    ):
        referee.tell(events.STRAGGLER_HUNTED)
        row = referee.roll("B-3")
    if eventful and row.verb != "fighter" and row.word == "random_event":
        random_event(flight, referee)
        return False
    listed = [effect.words for effect in row.effects if effect.verb == "fighter"]
    for kind, position, special in listed:
        if position not in left_out:
            wave.fighters.append(
                Fighter(len(wave.fighters) + 1, kind, position, special != "no_gun_can_fire")
            )
    if listed:
        flight.wave = wave
    empty = events.NO_ROOM_TO_DIVE if listed else events.NO_ATTACKERS
    referee.tell(events.WAVE if wave.fighters else empty, count=len(wave.fighters))
    if listed:
        _add_extra_fighter(flight, referee, wave)
    return bool(wave.fighters)


def _add_extra_fighter(flight: Flight, referee: Referee, wave: Wave) -> None:
    campaign = flight.theatre.campaign
    place = "straggler" if flight.formation == "out" else flight.place
    if place != "middle":
        positions = {"lead": campaign.against_lead, "tail": campaign.against_tail}
        position = positions.get(place, campaign.against_straggler)
        wave.fighters.append(Fighter(len(wave.fighters) + 1, campaign.extra_fighter, position))
        referee.tell(events.EXTRA_FIGHTERS[place], **about(wave.fighters[-1]))


def _meet_cover(flight: Flight, referee: Referee, wave: Wave) -> None:
    """Enemy radio trouble, and then M-4."""
    if RADIO_TROUBLE in flight.events:
        for fighter in pick_fighters(referee, wave, RADIO_TROUBLE, list(wave.fighters), 1):
            wave.fighters.remove(fighter)
            referee.tell(events.FIGHTER_STRAYS, **about(fighter))
    if flight.cover and within_covers_reach(wave):
        keen = (
            [Modifier(flight.figures.keen_escorts, "keen escorts", "keen_escorts")]
            if "keen_escorts" in flight.events
            else []
        )
        first, wave.later_cover = (
            referee.roll("M-4", target_weather(flight) + keen, flight.cover).effects[0].numbers
        )
        referee.tell(events.COVER_ENGAGES if first else events.COVER_MISSES, count=first)
        drive_off(referee, wave, first)
