"""Between decisions: lines playing, a pause, or the end."""

from collections.abc import Callable

from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission.controller import State
from bomber_campaign.gui.mission.decisions.decision import Ask, Button, Decision, Desk
from bomber_campaign.gui.settings import Settings


class Playing(Decision):
    def __init__(self, desk: Desk, settings: Settings) -> None:
        super().__init__(desk)
        self._settings = settings

    def ask(self) -> Ask:
        controller = self.desk.controller
        log = controller.in_hand.log
        latest = log[-1].text if log else ""
        pause = Button(Action("pause", "Pause", "P"), controller.pause)
        skip = Button(Action("skip", "Skip ahead", "K", "Go to the next decision."), controller.skip)
        if self._settings.pace == "roll_by_roll":
            roll = Button(Action("roll", "Next roll"), controller.play_on)
            return Ask(latest, "Roll by roll.", roll, (skip,))
        if controller.state is State.PAUSED:
            return Ask(latest, "Paused.", Button(Action("play_on", "Play on"), controller.play_on), (skip,))
        if controller.on_autopilot:
            take_over = Button(Action("take_over", "Take over"), self._take_over)
            return Ask(latest, "The autopilot flies on until something serious happens.", take_over, (pause,))
        return Ask(latest, "", Button(Action("skip", "Skip ahead"), controller.skip), (pause,))

    def _take_over(self) -> None:
        self._settings.pace = "decisions"


class Over(Decision):
    def __init__(self, desk: Desk, leave: Callable[[], object]) -> None:
        super().__init__(desk)
        self._leave = leave

    def ask(self) -> Ask:
        last = self.desk.controller.in_hand.log[-1]
        return Ask(last.text, "", Button(Action("debriefing", "Debriefing"), self._leave))
