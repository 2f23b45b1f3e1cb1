"""Who answers each question."""

from collections.abc import Callable

from ...referee.questions import Answer, Question
from ...rules.events import RADIO_TROUBLE
from ...rules.state import Flight
from . import captain, guns, stations

_ADVISERS: dict[str, Callable[[Flight, Question], Answer]] = {
    "guns": guns.lay_guns,
    "evade": guns.evade,
    "drive_off": guns.drive_off,
    RADIO_TROUBLE: guns.drive_off,
    "lull": stations.lull,
    "move": stations.move,
    "fight_fire": stations.spare_man,
    "take_controls": stations.spare_man,
    "abort": captain.abort,
    "drop_bombs": captain.drop_bombs,
    "jettison": captain.jettison,
    "descend": captain.descend,
    "alps": captain.alps,
    "lighten": captain.lighten,
    "come_down": captain.come_down,
    "forced_down": captain.forced_down,
    "jump": captain.jump,
    "terrain": captain.terrain,
    # A jammed gun is no more use than a broken one.
    "repair": lambda flight, question: True,
    "volunteer": lambda flight, question: False,
}


class Best:
    takes_offers = True

    def answer(self, flight: Flight, question: Question) -> Answer:
        return _ADVISERS[question.name](flight, question)
