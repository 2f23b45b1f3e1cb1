"""The optional rules and the mods, each to tick, with a line on what it does."""

from collections.abc import Collection

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QGridLayout, QWidget

from bomber_campaign.campaign.lockstep import BOMB_ON_LEADER
from bomber_campaign.charts.house.choosing import conflicts_of, options_for, with_needs
from bomber_campaign.charts.house.house_rows import OptionRow
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.fields import Explained
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.modding.checking import check_mods
from bomber_campaign.modding.installed import installed_mods

_ACROSS = 2


class OptionTicks(QWidget):
    """In groups. A rule that the campaign has no use for is not offered, and never counts as ticked."""

    changed = Signal()

    def __init__(self, whole_tour: bool) -> None:
        super().__init__()
        self._whole_tour, self._wanted = whole_tour, set[str]()
        self.squadron = False
        """Whether there is a leader to bomb on. It is read by `offer`."""
        self._rows: list[OptionRow] = []
        self._page: QWidget | None = None
        self.boxes: dict[str, QAbstractButton] = {}
        self._column = column()
        self.setLayout(self._column)

    def offer(self, theatre: Theatre) -> None:
        self._house = theatre.house
        offered = [row for row in options_for(theatre) if self.squadron or row.option != BOMB_ON_LEADER]
        self._rows = [row for row in offered if self._whole_tour or not row.tours_only]
        if self._page:
            self._page.hide()
            self._page.deleteLater()
        self._page, self.boxes = None, {}
        if self.isVisible():
            self._list_options()

    def of_those_offered(self, wanted: Collection[str]) -> tuple[str, ...]:
        """Each only if all that it needs is wanted too."""
        offered = (row.option for row in self._rows)
        return tuple(each for each in offered if set(wanted).issuperset(with_needs(self._house, [each])))

    def ticked(self) -> tuple[str, ...]:
        return self.of_those_offered(self._wanted)

    def tick(self, options: Collection[str]) -> None:
        self._wanted = set(options)
        for option, box in self.boxes.items():
            box.setChecked(option in self.ticked())

    def showEvent(self, event: QShowEvent) -> None:
        if self._page is None:
            self._list_options()

    def _list_options(self) -> None:
        grid, down = QGridLayout(), 0
        grid.setHorizontalSpacing(16)
        for group in dict.fromkeys(row.group for row in self._rows):
            grid.addWidget(Label(group, "heading"), down, 0, 1, _ACROSS)
            rows = [row for row in self._rows if row.group == group]
            for number, row in enumerate(rows):
                grid.addWidget(
                    self._line(row), down + 1 + number // _ACROSS, number % _ACROSS, Qt.AlignmentFlag.AlignTop
                )
                grid.setColumnStretch(number % _ACROSS, 1)
            down += 2 + (len(rows) - 1) // _ACROSS
        self._page = QWidget()
        self._page.setLayout(grid)
        self._column.addWidget(self._page)
        self.tick(self._wanted)

    def _line(self, row: OptionRow) -> Explained:
        line = Explained(
            QCheckBox(), row.name, f"{row.meaning} ({row.credit})" if row.credit else row.meaning
        )
        self.boxes[row.option] = line.button
        line.button.setObjectName(row.option)
        line.button.clicked.connect(self._clicked)
        return line

    def _clicked(self) -> None:
        """A tick brings what it needs and drops what it conflicts with; unticking drops what needs it."""
        option, house = self.sender().objectName(), self._house
        brought = with_needs(house, [option])
        with_it = self._wanted.union(brought).difference(*(conflicts_of(house, each) for each in brought))
        self.tick(with_it if self.boxes[option].isChecked() else self._wanted - {option})
        self.changed.emit()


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
        return self.named(self._names)

    def tick(self, names: Collection[str]) -> None:
        """Of those that are installed, and only if they can be played together."""
        mods = self.named(names)
        self._names = set() if mods and check_mods(mods) else {mod.name for mod in mods}
        for name, box in self.boxes.items():
            box.setChecked(name in self._names)

    def named(self, names: Collection[str]) -> tuple[Mod, ...]:
        return tuple(each.draft for name, each in self._installed.items() if name in names)

    def _clicked(self) -> None:
        mod = self._installed[self.sender().objectName()]
        if mod.name in self._names:
            wanted = {name for name in self._names if mod.name not in (name, self._installed[name].needs)}
        else:
            wanted = self._names | {name for name in (mod.name, mod.needs) if name}
        problems = mod.problems or (check_mods(self.named(wanted)) if len(wanted) > 1 else ())
        if not problems:
            self._names = wanted
        for name, box in self.boxes.items():
            box.setChecked(name in self._names)
        if problems:
            title = f"{mod.title} cannot be played" if mod.problems else "These mods do not fit together"
            dialogs.tell(self, title, "\n\n".join(map(str, problems)))
        else:
            self.changed.emit()
