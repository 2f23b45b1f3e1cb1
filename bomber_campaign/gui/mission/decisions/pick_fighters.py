"""The choices in a fight that are not the guns': who is driven off, and whether to evade."""

from dataclasses import replace
from functools import partial

from bomber_campaign.english import counted, signed
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission import advice
from bomber_campaign.gui.mission.board.board_view import BoardView, Mode
from bomber_campaign.gui.mission.decisions.decision import BarButton, BarContent, Decision, MissionContext
from bomber_campaign.gui.mission.decisions.go_on import evasion_word
from bomber_campaign.gui.mission.prospects import prose
from bomber_campaign.referee.questions import Pick, Question
from bomber_campaign.rules.combat.aiming import labels


class PickFighters(Decision):
    def __init__(self, context: MissionContext, question: Pick) -> None:
        super().__init__(context)
        fighters = context.flight.wave.fighters if context.flight.wave else []
        named = zip(fighters, labels(fighters), strict=True)
        self._labels = {str(fighter.number): label for fighter, label in named if label in question.choices}
        self._count, self._by_escort = question.count or 0, question.name == "drive_off"
        self._worded = context.flight.theatre.house.questions.get(question.name)
        suggested = advice.answer_to(context.flight, question)
        self.picked = tuple(number for number, label in self._labels.items() if label in suggested)

    def ask(self) -> BarContent:
        short, fighters = self._count - len(self.picked), counted(self._count, "fighter")
        cause = "The escort can drive off" if self._by_escort else "Radio trouble loses the enemy"
        cause = self._worded.headline if self._worded else cause
        detail = (
            f"Choose {short} more."
            if short
            else "Those marked leave without firing. Choose others to change."
        )
        send = Action("send_off", "Drive off" if self._by_escort else "Send away", enabled=not short)
        return BarContent(f"{cause} {fighters}.", detail, BarButton(send, self._send_off), hint="drive_off")

    def on_board(self, view: BoardView) -> BoardView:
        return replace(
            view,
            mode=Mode.PICK,
            fighters=tuple(replace(each, pickable=each.id in self._labels) for each in view.fighters),
            to_pick=self._count,
            picked=self.picked,
            picked_note="driven off" if self._by_escort or self._worded else "strays",
        )

    def _send_off(self) -> None:
        self.context.controller.answer([self._labels[number] for number in self.picked])


class Evade(Decision):
    """It has buttons and no cards, which would hide the fighters astern."""

    def __init__(self, context: MissionContext, question: Question) -> None:
        super().__init__(context)
        self._suggested = advice.answer_to(context.flight, question)

    def ask(self) -> BarContent:
        flight = self.context.flight
        verb = evasion_word(flight)
        figures, kind = flight.figures, flight.wave.kind if flight.wave else "day"
        more = {
            "tame_boar": "It lasts until he is gone, and the mid-upper can join in.",
            "wild_boar": f"The bomb run gets {signed(figures.corkscrew_on_run)}.",
        }
        cost = f"Enemy fire gets {signed(figures.evasive_action)}; our guns need a {figures.hampered_needs}."
        detail = prose(cost, more.get(kind, ""))
        yes, no = (
            Action("yes", verb, "E", detail),
            Action("no", "Hold steady", "H", "Both sides aim as usual."),
        )
        first, second = (yes, no) if self._suggested else (no, yes)
        answer = self.context.controller.answer
        primary = BarButton(replace(first, key=""), partial(answer, self._suggested))
        other = BarButton(second, partial(answer, not self._suggested))
        return BarContent(f"{verb}?", detail, primary, (other,), "evade")
