"""The optional rules and the mods, each to tick, with a line on what it does."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QWidget

from bomber_campaign.charts.house.choosing import conflicts_of, options_for, with_needs
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.fields import Explained
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.modding.checking import check_mods
from bomber_campaign.modding.installed import installed_mods


class OptionTicks(QWidget):
    """A rule that the chosen campaign has no use for is hidden, and then does not count as ticked."""

    def __init__(self, whole_tour: bool) -> None:
        super().__init__()
        self._whole_tour = whole_tour
        self._offered: list[str] = []
        self._lines: dict[str, Explained] = {}
        self.boxes: dict[str, QAbstractButton] = {}
        self._column = column(Label("Optional rules", "heading"), spacing=4)
        self.setLayout(self._column)

    def offer(self, theatre: Theatre) -> None:
        self._house = theatre.house
        rows = [row for row in theatre.house.options.values() if self._whole_tour or not row.tours_only]
        for row in (row for row in rows if row.option not in self._lines):
            line = self._lines[row.option] = Explained(QCheckBox(), row.name, row.meaning)
            self.boxes[row.option] = line.button
            line.button.setObjectName(row.option)
            line.button.clicked.connect(self._clicked)
            self._column.addWidget(line)
        self._offered = [row.option for row in options_for(theatre) if row in rows]
        for option, line in self._lines.items():
            line.setVisible(option in self._offered)

    def ticked(self) -> tuple[str, ...]:
        return tuple(option for option in self._offered if self.boxes[option].isChecked())

    def _clicked(self) -> None:
        """A tick brings what it needs and drops what it conflicts with; unticking drops what needs it."""
        option, house, kept = self.sender().objectName(), self._house, set(self.ticked())
        if option in kept:
            brought = with_needs(house, [option])
            kept = kept.union(brought).difference(*(conflicts_of(house, each) for each in brought))
        for each in self._offered:
            self.boxes[each].setChecked(kept.issuperset(with_needs(house, [each])))


class ModTicks(QWidget):
    """Whatever is ticked can be played: a tick that would break the tables is refused, with the reason."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._installed = {each.name: each for each in installed_mods()}
        lines = {
            name: Explained(
                QCheckBox(), each.title, "Refused: tick it to see why." if each.problems else each.description
            )
            for name, each in self._installed.items()
        }
        self.boxes = {name: line.button for name, line in lines.items()}
        self._names: set[str] = set()
        for name, box in self.boxes.items():
            box.setObjectName(name)
            box.clicked.connect(self._clicked)
        note = Label("The workshop makes them, and sets their order.", "note", wrap=True)
        self.setLayout(column(Label("Mods", "heading"), *lines.values(), note, spacing=4))

    def ticked(self) -> tuple[Mod, ...]:
        return self._mods(self._names)

    def _mods(self, names: set[str]) -> tuple[Mod, ...]:
        return tuple(each.draft for name, each in self._installed.items() if name in names)

    def _clicked(self) -> None:
        mod = self._installed[self.sender().objectName()]
        if mod.name in self._names:
            wanted = {name for name in self._names if mod.name not in (name, self._installed[name].needs)}
        else:
            wanted = self._names | {name for name in (mod.name, mod.needs) if name}
        problems = mod.problems or (check_mods(self._mods(wanted)) if len(wanted) > 1 else ())
        if not problems:
            self._names = wanted
        for name, box in self.boxes.items():
            box.setChecked(name in self._names)
        if problems:
            title = f"{mod.title} cannot be played" if mod.problems else "These mods do not fit together"
            dialogs.tell(self, title, "\n\n".join(map(str, problems)))
        else:
            self.changed.emit()
