"""Random events (B-7, an optional rule)."""

from bomber_campaign.charts.chart import Row
from bomber_campaign.charts.schema.contracts import ONCE_EVENTS
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.combat.wave import pick_fighters
from bomber_campaign.rules.damage.engines import restart, stop_engine
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.flight import day
from bomber_campaign.rules.flight.formation import leave_formation
from bomber_campaign.rules.moments.happenings import undergo
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Down, Flight, Wave

RULE = OptionalRule(__name__)

RANDOM_EVENT = declare("random_event", "flight", "plain")
EVENT_NOTHING = declare("event_nothing", "flight", "plain")
EVENT_LOOSE_FORMATION = declare("event_loose_formation", "flight", "bad")
EVENT_TIGHT_FORMATION = declare("event_tight_formation", "flight", "good")
EVENT_KEEN_ESCORTS = declare("event_keen_escorts", "flight", "good")
NEW_PLACE = declare("new_place", "flight", "bad")
RABBITS_FOOT = declare("rabbits_foot", "flight", "good", picture="rabbits_foot")
RADIO_TROUBLE = declare("radio_trouble", "flight", "good")
RADIO_TROUBLE_ENDS = declare("radio_trouble_ends", "flight", "bad")
EXTREME_COLD = declare("extreme_cold", "flight", "bad")
ACCIDENT_NOTHING = declare("accident_nothing", "flight", "plain")
ACCIDENT_SHALLOW_DIVE = declare("accident_shallow_dive", "flight", "bad")
ACCIDENT_STEEP_DIVE = declare("accident_steep_dive", "flight", "grave", leads_to=("collision",))
ACCIDENT_COLLISION = declare("accident_collision", "flight", "grave", leads_to=("collision",))
WING_HOLDS = declare("wing_holds", "flight", "good")
WING_FAILS = declare("wing_fails", "flight", "grave", leads_to=("collision",))
ACE_FOR_A_DAY = declare("ace_for_a_day", "combat", "good")
GUN_FREEZES = declare("gun_freezes", "damage", "bad")
GUN_STAYS_FREE = declare("gun_stays_free", "damage", "plain")
ENGINE_FAILS = declare("engine_fails", "damage", "bad")
BOMBS_TORN_LOOSE = declare("bombs_torn_loose", "bombing", "bad")
_LASTING = {
    "nothing": EVENT_NOTHING,
    "loose_formation": EVENT_LOOSE_FORMATION,
    "tight_formation": EVENT_TIGHT_FORMATION,
    "keen_escorts": EVENT_KEEN_ESCORTS,
}
_ACCIDENTS = {
    "nothing": ACCIDENT_NOTHING,
    "shallow_dive": ACCIDENT_SHALLOW_DIVE,
    "steep_dive": ACCIDENT_STEEP_DIVE,
    "collision": ACCIDENT_COLLISION,
}
_WINGS = {"holds": WING_HOLDS, "fails": WING_FAILS}


@RULE.instead_of(day.no_attackers)
def _or_an_event(usual: Step[[Referee, Row], bool], flight: Flight, referee: Referee, row: Row) -> bool:
    if row.word != "random_event":
        return usual(flight, referee, row)
    referee.tell(RANDOM_EVENT)
    while (row := referee.roll("B-7")).verb == "is" and not _can_happen(flight, row.word):
        referee.tell(events.ROLL_AGAIN)
    if row.verb == "is":
        _printed_event(flight, referee, row.word)
    else:
        undergo(flight, referee, row, "a mishap")
    return True


@RULE.instead_of(day.wave_modifiers)
def _with_the_formations_state(usual: Step[[], list[Modifier]], flight: Flight) -> list[Modifier]:
    return usual(flight) + _lasting(flight, "loose_formation", "tight_formation")


@RULE.instead_of(day.cover_modifiers)
def _with_keen_escorts(usual: Step[[], list[Modifier]], flight: Flight) -> list[Modifier]:
    return usual(flight) + _lasting(flight, "keen_escorts")


def _lasting(flight: Flight, *names: str) -> list[Modifier]:
    happened = (name for name in names if name in flight.events)
    return [Modifier(getattr(flight.figures, name), name.replace("_", " "), name) for name in happened]


@RULE.instead_of(day.meet_cover)
def _after_radio_trouble(
    usual: Step[[Referee, Wave], None], flight: Flight, referee: Referee, wave: Wave
) -> None:
    if RADIO_TROUBLE in flight.events:
        for fighter in pick_fighters(referee, wave, RADIO_TROUBLE, list(wave.fighters), 1):
            wave.fighters.remove(fighter)
            referee.tell(events.FIGHTER_STRAYS, **about(fighter))
    usual(flight, referee, wave)


def _printed_event(flight: Flight, referee: Referee, event: str) -> None:
    if event in ONCE_EVENTS:
        flight.events.append(event)
    if event in _EVENTS:
        _EVENTS[event](flight, referee)
    else:
        referee.tell(_LASTING[event])


def _can_happen(flight: Flight, event: str) -> bool:
    if event in ONCE_EVENTS and event in flight.events:
        return False
    if event == "new_place":
        return flight.formation == "in" and flight.place == "middle"
    return not (event == "extreme_cold" and flight.low)


def _engine_failure(flight: Flight, referee: Referee) -> None:
    engines = flight.engines
    if engines.stalled is not None:
        restart(flight, referee, engines.stalled)
        return
    engine = referee.roll("B-7.engine").number
    if engine in engines.stopped or engine > engines.count:
        referee.tell(EVENT_NOTHING)
    else:
        engines.stalled = engine
        referee.tell(ENGINE_FAILS, engine=engine)
        stop_engine(flight, referee, engine)


def _new_place(flight: Flight, referee: Referee) -> None:
    flight.place = referee.roll("B-7.position").word
    referee.tell(NEW_PLACE, place=flight.place)


def _rabbits_foot(flight: Flight, referee: Referee) -> None:
    flight.feet += 1
    referee.tell(RABBITS_FOOT)


def _radio_trouble(flight: Flight, referee: Referee) -> None:
    if RADIO_TROUBLE in flight.events:
        flight.events.remove(RADIO_TROUBLE)
        referee.tell(RADIO_TROUBLE_ENDS)
    else:
        flight.events.append(RADIO_TROUBLE)
        referee.tell(RADIO_TROUBLE)


def _extreme_cold(flight: Flight, referee: Referee) -> None:
    referee.tell(EXTREME_COLD)
    for name, gun in flight.aircraft.guns.items():
        working = not (flight.lightened or name in flight.failed or name in flight.jammed)
        if working and gun.station not in flight.trapped:
            if referee.roll("B-7.cold").word == "jam":
                flight.jammed[name] = "cold"
            referee.tell(GUN_FREEZES if name in flight.jammed else GUN_STAYS_FREE, gun=name)


def _ace_for_a_day(flight: Flight, referee: Referee) -> None:
    man = flight.crew.get(referee.roll("B-7.ace").word)
    if man and man.fit:
        man.ace_for_a_day = True
        referee.tell(ACE_FOR_A_DAY, man=man.role)
    else:
        referee.tell(EVENT_NOTHING)


def _near_collision(flight: Flight, referee: Referee) -> None:
    if flight.formation == "out":
        _engine_failure(flight, referee)
        return
    result = referee.roll("B-7.accident").word
    if result == "shallow_dive":
        flight.formation = "out"
        flight.rejoin_at = flight.zones_entered + flight.figures.zones_to_rejoin + 1
    referee.tell(_ACCIDENTS[result], man=flight.at_controls)
    if result == "steep_dive":
        _steep_dive(flight, referee)
    if result == "collision":
        raise Down("uncontrolled", "collision")


def _steep_dive(flight: Flight, referee: Referee) -> None:
    flight.recalled = "collision"
    if flight.bombs == "aboard":
        flight.bombs = "jettisoned"
        referee.tell(BOMBS_TORN_LOOSE)
    leave_formation(flight, referee, "collision")
    for name in (name for name, section in flight.aircraft.sections.items() if section.wing != "no"):
        result = referee.roll("B-7.wing").word
        referee.tell(_WINGS[result], section=name)
        if result == "fails":
            raise Down("uncontrolled", "collision")


_EVENTS = {
    "engine_failure": _engine_failure,
    "new_place": _new_place,
    "rabbits_foot": _rabbits_foot,
    "radio_trouble": _radio_trouble,
    "extreme_cold": _extreme_cold,
    "ace_for_a_day": _ace_for_a_day,
    "near_collision": _near_collision,
}
