"""The choices in a fight that are not the guns': who is driven off, and whether to evade."""

from dataclasses import replace
from functools import partial

from bomber_campaign.english import counted, signed
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission import advice
from bomber_campaign.gui.mission.board.board_view import BoardView, Mode
from bomber_campaign.gui.mission.captions import prose
from bomber_campaign.gui.mission.decisions.decision import Ask, Button, Decision, Desk
from bomber_campaign.referee.questions import Pick, Question
from bomber_campaign.rules.combat.aiming import labels


class PickFighters(Decision):
    def __init__(self, desk: Desk, question: Pick) -> None:
        super().__init__(desk)
        fighters = desk.flight.wave.fighters if desk.flight.wave else []
        named = zip(fighters, labels(fighters), strict=True)
        self._labels = {str(fighter.number): label for fighter, label in named if label in question.choices}
        self._count, self._by_escort = question.count or 0, question.name == "drive_off"
        suggested = advice.answer_to(desk.flight, question)
        self.picked = tuple(number for number, label in self._labels.items() if label in suggested)

    def ask(self) -> Ask:
        short, fighters = self._count - len(self.picked), counted(self._count, "fighter")
        cause = "The escort can drive off" if self._by_escort else "Radio trouble loses the enemy"
        detail = (
            f"Choose {short} more." if short else "Those marked leave without firing. Click others to change."
        )
        send = Action("send_off", "Drive off" if self._by_escort else "Send away", enabled=not short)
        return Ask(f"{cause} {fighters}.", detail, Button(send, self._send_off), hint="drive_off")

    def on_board(self, view: BoardView) -> BoardView:
        return replace(
            view,
            mode=Mode.PICK,
            fighters=tuple(replace(each, pickable=each.id in self._labels) for each in view.fighters),
            to_pick=self._count,
            picked=self.picked,
            picked_note="driven off" if self._by_escort else "strays",
        )

    def _send_off(self) -> None:
        self.desk.controller.answer([self._labels[number] for number in self.picked])


class Evade(Decision):
    """It has buttons and no cards, which would hide the fighters astern."""

    def __init__(self, desk: Desk, question: Question) -> None:
        super().__init__(desk)
        self._suggested = advice.answer_to(desk.flight, question)

    def ask(self) -> Ask:
        flight = self.desk.flight
        verb = "Corkscrew" if flight.theatre.campaign.air_force == "raf" else "Evade"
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
        answer = self.desk.controller.answer
        primary = Button(replace(first, key=""), partial(answer, self._suggested))
        other = Button(second, partial(answer, not self._suggested))
        return Ask(f"{verb}?", detail, primary, (other,), "evade")
