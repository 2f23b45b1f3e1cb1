"""The part of a field order that is the group's: its name and count, its seed and notes, and its bombers."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from bomber_campaign.campaign.orders.field_order import PLACES, SQUADRONS, FieldOrder, Slot
from bomber_campaign.campaign.orders.order_keys import MOST_RAIDS, MOST_SLOTS
from bomber_campaign.campaign.roster import LONGEST_NAME, one_line
from bomber_campaign.gui.kit.fields import Explained
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import STRETCH, Paper, Scroll, column, row
from bomber_campaign.gui.orders.setting_box import SettingBox
from bomber_campaign.referee.session import fresh_seed

_FIRST_LINES = 6
_SEEDED = "Each bomber's dice follow from a seed and her name, and are checked. Nobody can roll real dice."
_BOMBERS = "List those whom you expect, to see who is missing. Any other may fly too, and rolls her place."


class SlotLine:
    def __init__(self, number: int) -> None:
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.place = SettingBox(f"Place of bomber {number}", PLACES)
        self.squadron = SettingBox(f"Squadron of bomber {number}", SQUADRONS)
        self.name.setAccessibleName(f"Bomber {number}")


class GroupForm(Paper):
    """There is always a blank line for one more bomber."""

    def __init__(self, order: FieldOrder) -> None:
        super().__init__()
        self.group, self.notes = QLineEdit(order.group, maxLength=LONGEST_NAME), QPlainTextEdit(order.notes)
        self.raid = QSpinBox(maximum=MOST_RAIDS)
        self.raid.setSpecialValueText("None")
        self.seeded, self._seed = QCheckBox(), order.seed
        self.lines: list[SlotLine] = []
        self._grid, self._formation = QGridLayout(), True
        self._captions = [Label(words, "caption") for words in ("Her name", "Place", "Squadron")]
        self.raid.setValue(order.raid or 0)
        self.seeded.setChecked(order.seed is not None)
        self._lay_out()
        for slot in (*order.bomber, *[Slot("")] * max(1, _FIRST_LINES - len(order.bomber))):
            self._add_line(slot)

    def offer_places(self, formation: bool) -> None:
        """There are none by night."""
        self._formation = formation
        for widget in (
            *self._captions[1:],
            *(box for line in self.lines for box in (line.place, line.squadron)),
        ):
            widget.setVisible(formation)

    def completing(self, order: FieldOrder) -> FieldOrder:
        seed = fresh_seed() if self._seed is None else self._seed
        slots = (
            Slot(name, line.place.word * self._formation, line.squadron.word * self._formation)
            for line in self.lines
            if (name := one_line(line.name.text()))
        )
        return replace(
            order,
            group=one_line(self.group.text()),
            raid=self.raid.value() or None,
            seed=seed if self.seeded.isChecked() else None,
            notes=self.notes.toPlainText(),
            bomber=tuple(slots),
        )

    def _lay_out(self) -> None:
        fields = {"The group's name": self.group, "Its raid": self.raid, "Notes for the pilots": self.notes}
        name, count, notes = (
            column(Label(words, "caption"), field, spacing=2) for words, field in fields.items()
        )
        for words, field in fields.items():
            field.setAccessibleName(words)
        self.notes.setTabChangesFocus(True)
        self.notes.setPlaceholderText(
            "They go into the briefing: the date for returns, say, or a word from the colonel."
        )
        self.notes.setFont(theme.font("typed", 14))
        for across, (caption, share) in enumerate(zip(self._captions, (5, 2, 2), strict=True)):
            self._grid.addWidget(caption, 0, across)
            self._grid.setColumnStretch(across, share)
        (named := row(name, count, spacing=12)).setStretch(0, 1)
        seed = Explained(self.seeded, "Fix the dice", _SEEDED)
        bombers = Scroll(column(self._grid, STRETCH)).pass_focus_on()
        layout = row(spacing=32, margin=24)
        layout.addLayout(column(Label("The group", "title"), named, notes, seed, spacing=12), 1)
        layout.addLayout(
            column(Label("Its bombers", "title"), Label(_BOMBERS, "note", wrap=True), bombers), 1
        )
        self.setLayout(layout)

    def _add_line(self, slot: Slot) -> None:
        line, last = SlotLine(len(self.lines) + 1), self.lines[-1].squadron if self.lines else self.seeded
        line.name.setText(slot.name)
        line.place.show_word(slot.place)
        line.squadron.show_word(slot.squadron)
        line.name.textEdited.connect(self._keep_a_blank_line)
        self.lines.append(line)
        before: QWidget = last
        for across, field in enumerate((line.name, line.place, line.squadron)):
            self._grid.addWidget(field, len(self.lines), across)
            self.setTabOrder(before, before := field)
        self.offer_places(self._formation)

    def _keep_a_blank_line(self) -> None:
        if self.lines[-1].name.text() and len(self.lines) < MOST_SLOTS:
            self._add_line(Slot(""))
