"""Spending a rabbit's foot."""

from bomber_campaign.autopilot.best.luck import roll_to_redo
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.log.list import LogList
from bomber_campaign.gui.mission.decisions.base import Ask, Button, Decision, Desk
from bomber_campaign.gui.wording import counted
from bomber_campaign.records.rows import LogLine
from bomber_campaign.referee.session import Frame
from bomber_campaign.rules.game import rabbits_foot_rolls


def foot_buttons(desk: Desk) -> list[Button]:
    if not rabbits_foot_rolls(desk.controller.session):
        return []
    tip = f"Roll one of the latest rolls again. We hold {desk.flight.feet}."
    return [Button(Action("foot", "Rabbit’s foot…", "F", tip), lambda: FootDialog(desk).open())]


def _line_of(desk: Desk, frame: Frame) -> LogLine:
    log = desk.controller.sortie.log
    return next(line for line in reversed(log) if (line.turn, line.step) == (frame.turn, frame.index))


class LastChance(Decision):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._suggested = roll_to_redo(desk.controller.session)

    def ask(self) -> Ask:
        controller, frame = self.desk.controller, self._suggested
        headline = f"We hold {counted(self.desk.flight.feet, 'rabbit’s foot', 'rabbit’s feet')}."
        accept = Button(Action("go_on", "Let it stand", "G" if frame else ""), lambda: controller.take(None))
        if frame is None:
            return Ask(headline, "This is the last chance to roll something again.", accept, hint="foot")
        spend = Button(Action("spend_foot", "Roll it again"), lambda: controller.reroll(frame))
        return Ask(
            f"{headline} Spend one on this?", _line_of(self.desk, frame).text, spend, (accept,), "foot"
        )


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
