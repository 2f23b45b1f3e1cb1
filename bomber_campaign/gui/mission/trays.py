"""The two trays that come and go with a prompt: cards to choose from, and dice to type."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QGridLayout, QLineEdit

from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.choice_cards import Card, CardGroup
from bomber_campaign.gui.kit.labels import Label, Notice
from bomber_campaign.gui.kit.look.metrics import PADDING
from bomber_campaign.gui.kit.surfaces import Room, column, row
from bomber_campaign.gui.mission.decisions.choices import Choose
from bomber_campaign.gui.mission.decisions.roll_dice import TypedRoll

_CARDS_ACROSS = 3


class CardTray(Room):
    """Made anew for each question. A click, its number or an arrow key chooses a card."""

    changed = Signal()

    def __init__(self, decision: Choose) -> None:
        super().__init__()
        self.decision, self.group = decision, CardGroup(self)
        grid = QGridLayout()
        grid.setSpacing(4)
        for index, option in enumerate(decision.options):
            mark = [Label("Suggested", "heading")] if index == decision.suggested else []
            card = self.group.add(str(index), Card(f"{index + 1}  {option.label}", option.consequence, *mark))
            grid.addWidget(card, *divmod(index, _CARDS_ACROSS))
            grid.setColumnStretch(index % _CARDS_ACROSS, 1)
        self.setLayout(column(grid, margin=8))
        self.setAccessibleName(decision.headline)
        self.group.choose(str(decision.chosen))
        self.group.chosen.connect(self._chosen)

    def refresh(self) -> None:
        self.group.cards[str(self.decision.chosen)].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (card := str(event.key() - Qt.Key.Key_1)) in self.group.cards:
            self.group.choose(card)
        else:
            super().keyPressEvent(event)

    def _chosen(self, card: str) -> None:
        self.decision.chosen = int(card)
        self.changed.emit()


class _DiceField(QLineEdit):
    def event(self, event: QEvent) -> bool:
        # Undo means the last choice, not the last digit.
        undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        if undo and event.type() == QEvent.Type.ShortcutOverride:
            return True
        return super().event(event)


class DiceTray(Room):
    chart_wanted = Signal(object)

    def __init__(self, decision: TypedRoll) -> None:
        super().__init__()
        self.decision, self.field, self.problem = decision, _DiceField(), Notice(tone="alert", wrap=True)
        self.field.setAccessibleName(f"{decision.request} on {decision.chart.id}")
        self.field.setPlaceholderText("such as " + " ".join("352461"[: decision.chart.dice.count]))
        self.field.setMaxLength(30)
        self.field.textEdited.connect(self._edited)
        self.chart = KeyButton("See the chart")
        self.chart.clicked.connect(self._chart_clicked)
        layout = column(
            Label(decision.request, "value"), row(self.field, self.chart), self.problem, spacing=4
        )
        layout.setContentsMargins(PADDING, 8, 12, 6)
        self.setLayout(layout)

    def refresh(self) -> None:
        self.problem.setText(self.decision.problem)
        self.field.setFocus()
        self.field.selectAll()

    def _edited(self, typed: str) -> None:
        self.decision.typed, self.decision.problem = typed, ""
        self.problem.clear()

    def _chart_clicked(self) -> None:
        self.chart_wanted.emit(self.decision.chart)
