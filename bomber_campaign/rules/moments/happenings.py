"""The moments of a mission, at which the rows of moments.csv and the options' modules act."""

from bomber_campaign.charts.chart import Row
from bomber_campaign.charts.house.house_rows import MOMENTS
from bomber_campaign.charts.schema.table_rows import Section
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.damage.engines import settle_damage
from bomber_campaign.rules.damage.shells import HOUSE_EFFECTS, Shell, apply_row, happen
from bomber_campaign.rules.flight.altitude import keep_above_mountains
from bomber_campaign.rules.moments.house_effects import EFFECTS
from bomber_campaign.rules.moments.steps import RULES
from bomber_campaign.rules.state import Flight

HOUSE_EFFECTS.update(EFFECTS)

_NOWHERE = Section("", "", "", "", "wrecks")


def reach(flight: Flight, referee: Referee, moment: str, wave: int = 0) -> bool:
    """Returns whether the printed step that follows is to be taken. `wave` is an empty roll on B-3."""
    if moment not in flight.theatre.house.moments:
        return True
    going_on = happen(flight, referee, moment, Shell(_NOWHERE, "", wave=wave))
    for option in flight.theatre.house.in_force:
        if option in RULES and moment in RULES[option].moments:
            RULES[option].moments[moment](flight, referee)
    if MOMENTS[moment].aloft and not flight.wave and flight.zone > 1:
        settle_damage(flight, referee)
        keep_above_mountains(flight)
    return going_on


def undergo(flight: Flight, referee: Referee, row: Row, name: str) -> None:
    """The effects of a row that an option has rolled. `name` is the log's reason for what comes of them."""
    apply_row(flight, referee, Shell(_NOWHERE, name, rule=name), row)
