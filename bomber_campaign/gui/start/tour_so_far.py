"""What a tour begun on paper has come to: its results, and its bomber's record."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLayout, QSpinBox, QWidget

from bomber_campaign.campaign.founding import results_so_far
from bomber_campaign.campaign.roster_file import MOST_EARLIER
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column, row


class CountField(QSpinBox):
    """A number to type, narrow enough for a column of them."""

    def __init__(self, meaning: str) -> None:
        super().__init__(maximum=MOST_EARLIER)
        self.setAccessibleName(meaning)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """What is typed replaces the number, so that 23 beside a 0 is not 230."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # The click has yet to place the cursor.
        elif event.reason() == Qt.FocusReason.OtherFocusReason:
            self.selectAll()


class TourSoFar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._length, self._word = 1, ""
        self.results = {name: CountField(f"{name} so far") for name in ("Victories", "Draws", "Defeats")}
        self.missions, self.kills = CountField("The bomber's missions"), CountField("The bomber's kills")
        self.next = Label(style="note", wrap=True)
        self.paste = KeyButton("Paste", tip="Copy the rows in a spreadsheet, with their headings")
        self.open = KeyButton("Open CSV…", tip="It needs the columns name and station")
        for field in self.results.values():
            field.valueChanged.connect(self._recount)
        self.setLayout(
            column(
                _captioned({"Her missions": self.missions, "Her kills": self.kills}),
                *(8, Label("The tour so far", "heading"), _captioned(dict(self.results)), self.next),
                *(8, Label("The crew, from a spreadsheet", "heading"), row(self.paste, self.open)),
                spacing=4,
            )
        )

    def earlier(self) -> tuple[str, ...]:
        return results_so_far(*(field.value() for field in self.results.values()))

    def show_length(self, length: int, word: str) -> None:
        """Of the whole tour, and what one of its missions is called."""
        self._length, self._word = length, word
        self._recount()

    @property
    def problem(self) -> str:
        flown = len(self.earlier())
        return f"That is {flown}, which leaves none to fly of {self._length}." * (flown >= self._length)

    def _recount(self) -> None:
        going_on = f"It goes on with {self._word} {len(self.earlier()) + 1} of {self._length}."
        self.next.setText(self.problem or going_on)
        self.next.set_tone("alert" if self.problem else "muted")
        self.changed.emit()


def _captioned(fields: dict[str, CountField]) -> QLayout:
    layout = row()
    for caption, field in fields.items():
        layout.addLayout(column(Label(caption, "caption"), field, spacing=2), 1)
    return layout
