"""The YB-40: no bombs, a bay of fuel or ammunition, and a victory for keeping its place."""

from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.flight import bombs
from bomber_campaign.rules.moments.marks import mark, marked, unmark
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight

RULE = OptionalRule(__name__)

BOXES_OPENED = declare("boxes_opened", "crew", "plain")
KEPT_STATION = declare("kept_station", "bombing", "good")

_FUEL, _BOXES = "bay_fuel", "bay_boxes"


@RULE.at("briefing")
def _count_the_boxes(flight: Flight, referee: Referee) -> None:
    if marked(flight, _BOXES):
        mark(flight, _BOXES, flight.figures.boxes_in_the_bay)


@RULE.instead_of(bombs.has_explosive_load)
def _either_load(usual: Step[[], bool], flight: Flight) -> bool:
    gone = flight.lightened or flight.recalled == "collision"
    return not gone and bool(marked(flight, _FUEL) or marked(flight, _BOXES))


@RULE.at("no_attackers")
def _refill_between_waves(flight: Flight, referee: Referee) -> None:
    _refill(flight, referee)


@RULE.at("turn_end")
def _see_to_the_bay(flight: Flight, referee: Referee) -> None:
    if not bombs.has_explosive_load(flight):
        unmark(flight, _FUEL)
        unmark(flight, _BOXES)
    if flight.lull:
        _refill(flight, referee)


def _refill(flight: Flight, referee: Referee) -> None:
    """A box is a burst for a single gun, and half of one for twins."""
    for name, gun in flight.aircraft.guns.items():
        boxes, each = marked(flight, _BOXES), 1 + (gun.ammunition == "twin")
        if boxes and boxes.number >= each and not flight.ammunition[name] and name not in flight.failed:
            flight.ammunition[name] = bursts = min(gun.bursts, boxes.number // each)
            mark(flight, _BOXES, boxes.number - bursts * each)
            referee.tell(BOXES_OPENED, gun=name, count=bursts)


@RULE.at("bomb_run")
def _keep_station(flight: Flight, referee: Referee) -> None:
    if flight.formation == "in":
        flight.on_target = True
        referee.tell(KEPT_STATION)
