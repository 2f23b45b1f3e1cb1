"""Putting her down: who jumps first, and coming down by choice."""

from PySide6.QtWidgets import QCheckBox

from bomber_campaign.english import counted
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.kit.choice_cards import Card, CardGroup
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.gui.mission import advice, prospects
from bomber_campaign.gui.mission.decisions.decision import BarButton, BarContent, Decision, MissionContext
from bomber_campaign.gui.mission.prospects import prose
from bomber_campaign.referee.questions import Choice, Pick, Question
from bomber_campaign.rules.crew import impairment


class PutDown(Decision):
    def __init__(self, context: MissionContext, question: Pick) -> None:
        super().__init__(context)
        self._question = question
        self._suggested: list[str] = advice.answer_to(context.flight, question)

    def ask(self) -> BarContent:
        context, jumpers = self.context, self._suggested
        verb, risks = prospects.way_down(context.flight, self._question.subject)
        straight_in = Action("put_down", verb, "G" if jumpers else "", "Everyone stays aboard.")
        stay = BarButton(straight_in, lambda: context.controller.answer([]))
        choose = BarButton(Action("jumpers", "Choose who jumps…", "J"), self._choose)
        if not jumpers:
            pilot = context.surname(context.flight.at_controls)
            return BarContent(f"{pilot} is ready to put her down.", risks, stay, (choose,), "landing")
        headline = f"It is safer for {counted(len(jumpers), 'man', 'men')} to jump first."
        jump = BarButton(
            Action("jump", f"{len(jumpers)} to jump"), lambda: context.controller.answer(jumpers)
        )
        return BarContent(headline, f"{verb}: {risks}", jump, (stay, choose), "landing")

    def _choose(self) -> None:
        JumpDialog(self.context, self._question, self._suggested).open()


class JumpDialog(Dialog):
    def __init__(self, context: MissionContext, question: Pick, suggested: list[str]) -> None:
        flight = context.flight
        verb, risks = prospects.way_down(flight, question.subject)
        fates = prose(*(prospects.fate_on(flight, terrain) for terrain in flight.here.terrains))
        jumping = prose("A jump carries a small risk.", fates or "Those who jump here are soon back at base.")
        boxes = {role: QCheckBox(tips.literal(_named(context, role))) for role in question.choices}
        warning = "If the man at the controls jumps, she is lost with all who are left in her."
        super().__init__(
            context.screen,
            "Who jumps first?",
            Label(f"{verb}: {risks}", wrap=True),
            Label(jumping, wrap=True),
            column(*boxes.values(), spacing=0),
            Label(warning, tone="alert", wrap=True),
            accept="Go",
        )
        self.boxes, self._context = boxes, context
        for role, box in boxes.items():
            box.setChecked(role in suggested)
        self.accepted.connect(self._answer)

    def _answer(self) -> None:
        self._context.controller.answer([role for role, box in self.boxes.items() if box.isChecked()])


def _named(context: MissionContext, role: str) -> str:
    man, flight = context.tour.crew[role], context.flight
    notes = f", {impairment(flight, flight.crew[role])}" * flight.crew[role].impaired
    notes += ", at the controls" * (role == flight.at_controls)
    return f"{man.name}, {man.job.lower()}{notes}"


class ComeDownDialog(Dialog):
    """Dice follow at once, so this cannot be undone."""

    def __init__(self, context: MissionContext, question: Question) -> None:
        cards = {way: Card(*prospects.way_down(context.flight, way)) for way in question.choices if way}
        warning = f"{context.tour.bomber.name} will be lost, and that is a defeat. It cannot be undone."
        super().__init__(
            context.screen, "Come down here?", Label(warning, wrap=True), *cards.values(), accept="Come down"
        )
        self.ways, self._context = CardGroup(self), context
        for way, card in cards.items():
            self.ways.add(way, card)
        self.ways.choose(advice.answer_to(context.flight, question) or next(iter(cards)))
        self.accepted.connect(self._come_down)

    def _come_down(self) -> None:
        self._context.controller.take(Choice("come_down", self.ways.current()))
