"""The optional rules and the mods, each to tick, with a line on what it does."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.fields import Explained
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.modding.checking import check_mods
from bomber_campaign.modding.installed import installed_mods
from bomber_campaign.rules.options.catalogue import OPTIONS, options_for


class OptionTicks(QWidget):
    """A rule that the chosen campaign has no use for is hidden, and then does not count as ticked."""

    def __init__(self, without: tuple[str, ...]) -> None:
        super().__init__()
        self._offered: list[str] = []
        self._lines = {
            o.id: Explained(QCheckBox(), o.name, o.meaning) for o in OPTIONS if o.id not in without
        }
        self.boxes = {option: line.button for option, line in self._lines.items()}
        self.setLayout(column(Label("Optional rules", "heading"), *self._lines.values(), spacing=4))

    def offer(self, theatre: Theatre) -> None:
        self._offered = [option.id for option in options_for(theatre) if option.id in self._lines]
        for option, line in self._lines.items():
            line.setVisible(option in self._offered)

    def ticked(self) -> tuple[str, ...]:
        return tuple(option for option in self._offered if self.boxes[option].isChecked())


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
