"""Sets of rules to choose at a stroke: the game's, and the player's own."""

from collections.abc import Mapping

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from bomber_campaign.files import read_rows
from bomber_campaign.gui.kit.fields import Explained
from bomber_campaign.gui.kit.surfaces import column, row
from bomber_campaign.gui.odds.loss_rate import FinishingChance
from bomber_campaign.paths import RESOURCES

OwnSets = Mapping[str, tuple[tuple[str, ...], tuple[str, ...]]]
"""By name: the options, and the mods."""
_INDENT = 30


class Preset(Struct, frozen=True):
    name: str
    meaning: str
    options: tuple[str, ...]
    mods: tuple[str, ...]


def presets(own: OwnSets) -> list[Preset]:
    rows = read_rows(RESOURCES / "presets.csv")
    stock = [
        Preset(r["name"], r["meaning"], tuple(r["options"].split()), tuple(r["mods"].split())) for r in rows
    ]
    return [*stock, *(Preset(name, "Your own set.", *rules) for name, rules in own.items())]


class PresetLine(QWidget):
    def __init__(self, preset: Preset) -> None:
        super().__init__()
        self.preset, self.button, self.chance = preset, QRadioButton(), FinishingChance()
        explained = Explained(self.button, preset.name, preset.meaning)
        self.setLayout(column(explained, row(_INDENT, self.chance, spacing=0), spacing=0))


class PresetList(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[PresetLine] = []
        self._group, self._column = QButtonGroup(self), column(spacing=4)
        self._group.idClicked.connect(self._clicked)
        self.setLayout(self._column)

    def offer(self, offered: list[Preset]) -> None:
        for line in self.lines:
            self._group.removeButton(line.button)
            line.hide()
            line.deleteLater()
        self.lines = [PresetLine(each) for each in offered]
        for number, line in enumerate(self.lines):
            self._group.addButton(line.button, number)
            self._column.addWidget(line)

    def mark(self, preset: Preset | None) -> None:
        """None if the rules ticked are none of these."""
        self._group.setExclusive(False)
        for line in self.lines:
            line.button.setChecked(line.preset is preset)
        self._group.setExclusive(True)

    def _clicked(self, number: int) -> None:
        self.chosen.emit(self.lines[number].preset)
