"""Putting her down: who jumps first, and coming down by choice."""

from PySide6.QtWidgets import QCheckBox

from bomber_campaign.english import counted
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.kit.cards import Card, CardGroup
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.gui.mission import advice, prospects
from bomber_campaign.gui.mission.captions import prose
from bomber_campaign.gui.mission.decisions.decision import Ask, Button, Decision, Desk
from bomber_campaign.referee.questions import Choice, Pick, Question


class PutDown(Decision):
    def __init__(self, desk: Desk, question: Pick) -> None:
        super().__init__(desk)
        self._question = question
        self._suggested: list[str] = advice.answer_to(desk.flight, question)

    def ask(self) -> Ask:
        desk, jumpers = self.desk, self._suggested
        verb, risks = prospects.way_down(desk.flight, self._question.subject)
        straight_in = Action("put_down", verb, "G" if jumpers else "", "Everyone stays aboard.")
        stay = Button(straight_in, lambda: desk.controller.answer([]))
        choose = Button(Action("jumpers", "Choose who jumps…", "J"), self._choose)
        if not jumpers:
            pilot = desk.surname(desk.flight.at_controls)
            return Ask(f"{pilot} is ready to put her down.", risks, stay, (choose,), "landing")
        headline = f"It is safer for {counted(len(jumpers), 'man', 'men')} to jump first."
        jump = Button(Action("jump", f"{len(jumpers)} to jump"), lambda: desk.controller.answer(jumpers))
        return Ask(headline, f"{verb}: {risks}", jump, (stay, choose), "landing")

    def _choose(self) -> None:
        JumpDialog(self.desk, self._question, self._suggested).open()


class JumpDialog(Dialog):
    def __init__(self, desk: Desk, question: Pick, suggested: list[str]) -> None:
        flight = desk.flight
        verb, risks = prospects.way_down(flight, question.subject)
        fates = prose(*(prospects.fate_on(flight, terrain) for terrain in flight.here.terrains))
        jumping = prose("A jump carries a small risk.", fates or "Those who jump here are soon back at base.")
        boxes = {role: QCheckBox(tips.literal(_named(desk, role))) for role in question.choices}
        warning = "If the man at the controls jumps, she is lost with all who are left in her."
        super().__init__(
            desk.screen,
            "Who jumps first?",
            Label(f"{verb}: {risks}", wrap=True),
            Label(jumping, wrap=True),
            column(*boxes.values(), spacing=0),
            Label(warning, tone="alert", wrap=True),
            accept="Go",
        )
        self.boxes, self._desk = boxes, desk
        for role, box in boxes.items():
            box.setChecked(role in suggested)
        self.accepted.connect(self._answer)

    def _answer(self) -> None:
        self._desk.controller.answer([role for role, box in self.boxes.items() if box.isChecked()])


def _named(desk: Desk, role: str) -> str:
    man = desk.tour.crew[role]
    notes = ", wounded" * desk.flight.crew[role].impaired + ", at the controls" * (
        role == desk.flight.at_controls
    )
    return f"{man.name}, {man.job.lower()}{notes}"


class ComeDownDialog(Dialog):
    """Dice follow at once, so this cannot be undone."""

    def __init__(self, desk: Desk, question: Question) -> None:
        cards = {way: Card(*prospects.way_down(desk.flight, way)) for way in question.choices if way}
        warning = f"{desk.tour.bomber.name} will be lost, and that is a defeat. It cannot be undone."
        super().__init__(
            desk.screen, "Come down here?", Label(warning, wrap=True), *cards.values(), accept="Come down"
        )
        self.ways, self._desk = CardGroup(self), desk
        for way, card in cards.items():
            self.ways.add(way, card)
        self.ways.choose(advice.answer_to(desk.flight, question) or next(iter(cards)))
        self.accepted.connect(self._come_down)

    def _come_down(self) -> None:
        self._desk.controller.take(Choice("come_down", self.ways.current()))
