"""Spending a rabbit's foot."""

from bomber_campaign.autopilot.best.rabbits_feet import roll_to_redo
from bomber_campaign.english import counted
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.log.log_list import LogList
from bomber_campaign.gui.mission.decisions.decision import BarButton, BarContent, Decision, MissionContext
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.referee.session import Frame
from bomber_campaign.rules.mission import rabbits_foot_rolls


def foot_buttons(context: MissionContext) -> list[BarButton]:
    if not rabbits_foot_rolls(context.controller.session):
        return []
    tip = f"Roll one of the latest rolls again. We hold {context.flight.feet}."
    return [BarButton(Action("foot", "Rabbit’s foot…", "F", tip), lambda: FootDialog(context).open())]


def _line_of(context: MissionContext, frame: Frame) -> LogLine:
    log = context.controller.in_hand.log
    return next(line for line in reversed(log) if (line.turn, line.step) == (frame.turn, frame.index))


class SpendFoot(Decision):
    """A foot is suggested, or this is the last chance to spend one. Declined, it gives way to `then`."""

    def __init__(self, context: MissionContext, suggested: Frame | None, then: Decision | None) -> None:
        super().__init__(context)
        self._suggested, self._then = suggested, then

    def ask(self) -> BarContent:
        controller, frame = self.context.controller, self._suggested
        headline = f"We hold {counted(self.context.flight.feet, 'rabbit’s foot', 'rabbit’s feet')}."
        decline = BarButton(Action("let_stand", "Let it stand", "G" if frame else ""), self._decline)
        if frame is None:
            return BarContent(
                headline, "This is the last chance to roll something again.", decline, hint="foot"
            )
        line = _line_of(self.context, frame)
        spend = BarButton(Action("spend_foot", "Roll it again"), lambda: controller.reroll(frame))
        detail = f"{line.roll.chart}: {line.text}" if line.roll else line.text
        return BarContent(f"{headline} Spend one on this?", detail, spend, (decline,), "foot")

    def _decline(self) -> None:
        self.successor = self._then
        if self._then is None:
            self.context.controller.take(None)


class FootDialog(Dialog):
    def __init__(self, context: MissionContext) -> None:
        session, rolls = context.controller.session, LogList(follows=False)
        rolls.setMinimumHeight(320)
        rolls.setAccessibleName("Rolls that can be made again")
        words = "Choose one roll to make again. The new roll stands, and the foot is spent."
        super().__init__(
            context.screen, "Rabbit’s foot", Label(words, wrap=True), rolls, accept="Roll it again"
        )
        self.rolls, self._context, self._frames = rolls, context, rabbits_foot_rolls(session)
        rolls.show_lines([_line_of(context, frame) for frame in self._frames])
        rolls.setCurrentRow(self._frames.index(roll_to_redo(session) or self._frames[-1]))
        rolls.setFocus()
        self.accepted.connect(self._spend)

    def _spend(self) -> None:
        self._context.controller.reroll(self._frames[self.rolls.currentRow()])
