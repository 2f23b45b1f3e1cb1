"""Spending a rabbit's foot."""

from bomber_campaign.autopilot.best.rabbits_feet import roll_to_redo
from bomber_campaign.english import counted
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.log.log_list import LogList
from bomber_campaign.gui.mission.decisions.decision import Ask, Button, Decision, Desk
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.referee.session import Frame
from bomber_campaign.rules.mission import rabbits_foot_rolls


def foot_buttons(desk: Desk) -> list[Button]:
    if not rabbits_foot_rolls(desk.controller.session):
        return []
    tip = f"Roll one of the latest rolls again. We hold {desk.flight.feet}."
    return [Button(Action("foot", "Rabbit’s foot…", "F", tip), lambda: FootDialog(desk).open())]


def _line_of(desk: Desk, frame: Frame) -> LogLine:
    log = desk.controller.in_hand.log
    return next(line for line in reversed(log) if (line.turn, line.step) == (frame.turn, frame.index))


class Luck(Decision):
    """A foot is suggested, or this is the last chance to spend one. Declined, it gives way to `then`."""

    def __init__(self, desk: Desk, suggested: Frame | None, then: Decision | None) -> None:
        super().__init__(desk)
        self._suggested, self._then = suggested, then

    def ask(self) -> Ask:
        controller, frame = self.desk.controller, self._suggested
        headline = f"We hold {counted(self.desk.flight.feet, 'rabbit’s foot', 'rabbit’s feet')}."
        decline = Button(Action("let_stand", "Let it stand", "G" if frame else ""), self._decline)
        if frame is None:
            return Ask(headline, "This is the last chance to roll something again.", decline, hint="foot")
        line = _line_of(self.desk, frame)
        spend = Button(Action("spend_foot", "Roll it again"), lambda: controller.reroll(frame))
        detail = f"{line.roll.chart}: {line.text}" if line.roll else line.text
        return Ask(f"{headline} Spend one on this?", detail, spend, (decline,), "foot")

    def _decline(self) -> None:
        self.successor = self._then
        if self._then is None:
            self.desk.controller.take(None)


class FootDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        session, rolls = desk.controller.session, LogList(follows=False)
        rolls.setMinimumHeight(320)
        rolls.setAccessibleName("Rolls that can be made again")
        words = "Choose one roll to make again. The new roll stands, and the foot is spent."
        super().__init__(desk.screen, "Rabbit’s foot", Label(words, wrap=True), rolls, accept="Roll it again")
        self.rolls, self._desk, self._frames = rolls, desk, rabbits_foot_rolls(session)
        rolls.show_lines([_line_of(desk, frame) for frame in self._frames])
        rolls.setCurrentRow(self._frames.index(roll_to_redo(session) or self._frames[-1]))
        rolls.setFocus()
        self.accepted.connect(self._spend)

    def _spend(self) -> None:
        self._desk.controller.reroll(self._frames[self.rolls.currentRow()])
