"""A mission, turn by turn (rule 3). Briefing and debriefing are turns too."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.gunnery import repair_guns
from bomber_campaign.rules.damage import engines
from bomber_campaign.rules.damage.fuel import burn_fuel
from bomber_campaign.rules.ending.debriefing import debrief
from bomber_campaign.rules.ending.down import come_down
from bomber_campaign.rules.ending.landing import put_down
from bomber_campaign.rules.flight import alps, day, given, night, offers
from bomber_campaign.rules.flight.abort import abort_if_forced
from bomber_campaign.rules.flight.altitude import keep_above_mountains, settle_altitude
from bomber_campaign.rules.flight.bombs import make_bomb_run
from bomber_campaign.rules.flight.briefing import roll_target
from bomber_campaign.rules.flight.crew_moves import send_helpers_back
from bomber_campaign.rules.flight.formation import (
    is_lost_in,
    rejoin_if_due,
    set_pace,
    slowed_by,
    turns_in_zone,
)
from bomber_campaign.rules.moments.amendments import amend
from bomber_campaign.rules.moments.happenings import reach
from bomber_campaign.rules.moments.marks import leave_zone
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Down, Flight

Step = Callable[[Flight, Referee], None]


class Procedure(Struct, frozen=True):
    """The steps in which a day raid and a night raid differ."""

    low_level_flak: Step
    meet_fighters: Step
    run_in: Step
    form_up: Step | None = None
    find_cover: Step | None = None


PROCEDURES = {
    "day": Procedure(day.low_level_flak, day.meet_fighters, day.run_in, day.form_up, day.find_cover),
    "night": Procedure(night.low_level_flak, night.meet_tame_boar, night.run_in),
}


def fly_mission(flight: Flight, referee: Referee) -> None:
    while flight.phase != "over":
        play_turn(flight, referee)


def play_turn(flight: Flight, referee: Referee) -> None:
    procedure = PROCEDURES[flight.theatre.campaign.procedure]
    referee.charts = flight.theatre.charts
    referee.amend = partial(amend, flight) if flight.theatre.house.amends or flight.modifiers else None
    flight.feet -= referee.rerolls
    if flight.phase == "debriefing":
        debrief(flight, referee)
        return
    try:
        (_brief if flight.phase == "briefing" else _fly_turn)(flight, referee, procedure)
    except Down as down:
        come_down(flight, referee, down)
    if flight.ending:
        if flight.aircraft_fate != "serviceable" or any(man.fate for man in flight.crew.values()):
            offers.offer_last_chance(flight, referee)
        flight.phase = "debriefing"


def _brief(flight: Flight, referee: Referee, procedure: Procedure) -> None:
    referee.tell(events.BRIEFING, count=flight.number)
    reach(flight, referee, "orders")
    roll_target(flight, referee)
    reach(flight, referee, "target")
    if procedure.form_up:
        procedure.form_up(flight, referee)
    reach(flight, referee, "briefing")
    offers.offer_take_off(referee)
    flight.phase = "flying"
    referee.tell(events.TAKE_OFF, man=flight.at_controls)
    reach(flight, referee, "take_off")
    abort_if_forced(flight, referee)


def _fly_turn(flight: Flight, referee: Referee, procedure: Procedure) -> None:
    entering = not flight.turns_left
    flight.lull = False
    if entering:
        _move_on(flight, referee)
        if flight.zone == 1:
            _come_home(flight, referee)
            return
    flight.turns_left -= 1
    flight.turns_here += 1
    if entering:
        _enter_zone(flight, referee, procedure)
    elif flight.turns_here > 1:
        referee.tell(events.STILL_IN_ZONE, cause=slowed_by(flight) or "lost")
    else:
        referee.tell(events.LEAVING_TARGET)
        if procedure.find_cover and given.cover_in(flight.zone, flight.outbound) in flight.given:
            procedure.find_cover(flight, referee)
    reach(flight, referee, "turn")
    settle_altitude(flight, referee, entering)
    if flight.low and flight.here.land and flight.turns_here == 1:
        procedure.low_level_flak(flight, referee)
    if flight.here.mountains:
        alps.cross(flight, referee)
    elif reach(flight, referee, "waves"):
        procedure.meet_fighters(flight, referee)
    else:
        flight.lull = True
    if flight.outbound and flight.over_target and not flight.turns_left:
        attack_target(flight, referee, procedure)
    _end_turn(flight, referee)


def next_zone(flight: Flight) -> int:
    """Where the next turn will be flown."""
    if flight.turns_left:
        return flight.zone
    return flight.zone + 1 if flight.outbound else max(1, flight.zone - 1)


def _move_on(flight: Flight, referee: Referee) -> None:
    if flight.target.zones[next_zone(flight)].mountains:
        alps.approach(flight, referee)
    flight.zone = next_zone(flight)
    flight.zones_entered += 1
    flight.weather = ""
    leave_zone(flight)
    flight.turns_here = 0
    rejoining = flight.rejoin_at is not None and flight.zones_entered >= flight.rejoin_at
    flight.lost_here = not rejoining and is_lost_in(flight, flight.zone)
    flight.turns_left = turns_in_zone(flight, flight.lost_here)


def _enter_zone(flight: Flight, referee: Referee, procedure: Procedure) -> None:
    """Steps 1 to 3."""
    engines.count_down_zone(flight)
    referee.tell(events.ENTERS_TARGET_ZONE if flight.over_target else events.ENTERS_ZONE)
    rejoin_if_due(flight, referee)
    send_helpers_back(flight, referee)
    repair_guns(flight, referee)
    reach(flight, referee, "zone")
    set_pace(flight, referee)
    if reach(flight, referee, "weather") and flight.over_target:
        roll_weather(flight, referee, given.TARGET_WEATHER, events.TARGET_WEATHERS)
    ordered = bool(flight.given) and given.cover_in(flight.zone, flight.outbound) in flight.given
    if procedure.find_cover and (ordered or reach(flight, referee, "cover")):
        procedure.find_cover(flight, referee)


@step
def roll_weather(flight: Flight, referee: Referee, where: str, kinds: dict[str, str]) -> None:
    """O-1."""
    flight.weather = given.settle(flight, referee, where, "O-1")
    referee.tell(kinds[flight.weather], **given.source(flight, where))


@step
def attack_target(flight: Flight, referee: Referee, procedure: Procedure) -> None:
    """Step 7."""
    offers.offer_before_target(flight, referee)
    if flight.outbound:
        bomb(flight, referee, procedure)
        turn_round(flight, referee)


def bomb(flight: Flight, referee: Referee, procedure: Procedure) -> None:
    if reach(flight, referee, "run_in"):
        procedure.run_in(flight, referee)
    if reach(flight, referee, "bomb_run"):
        make_bomb_run(flight, referee)


def turn_round(flight: Flight, referee: Referee) -> None:
    flight.outbound = False
    flight.turns_here = 0
    set_pace(flight, referee)
    referee.tell(events.TURNS_FOR_HOME, man=flight.at_controls)


def _end_turn(flight: Flight, referee: Referee) -> None:
    """Steps 8 and 9."""
    reach(flight, referee, "turn_end")
    if flight.engines.oil:
        engines.stop_dry_engines(flight, referee)
        engines.settle_damage(flight, referee)
        keep_above_mountains(flight)
    burn_fuel(flight, referee)
    if flight.engines.reach is not None and flight.engines.reach <= 0:
        raise Down("forced", "engines")
    offers.offer_at_turns_end(flight, referee)


def _come_home(flight: Flight, referee: Referee) -> None:
    flight.cover = ""
    referee.tell(events.HOME)
    reach(flight, referee, "landing")
    roll_weather(flight, referee, given.BASE_WEATHER, events.BASE_WEATHERS)
    put_down(flight, referee, ditching=False)
