"""Who answers each question."""

from collections.abc import Callable

from bomber_campaign.autopilot.best import captain, defence, stations
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.rules.options.random_events import RADIO_TROUBLE
from bomber_campaign.rules.state import Flight

_ADVISERS: dict[str, Callable[[Flight, Question], Answer]] = {
    "guns": defence.lay_guns,
    "evade": defence.evade,
    "drive_off": defence.drive_off,
    RADIO_TROUBLE: defence.drive_off,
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
