"""Naming a squadron's bombers, and putting them in order."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QWidget

from bomber_campaign.campaign.squadron import places_in
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import counted
from bomber_campaign.gui.kit.buttons import key_names, tool_button
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.fields import NameField
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme

_STEPS = {-1: ("Up", "Ctrl+Up"), 1: ("Down", "Ctrl+Down")}


def advice_on_places(night: bool) -> str:
    keys = key_names("Ctrl+Up and Ctrl+Down move the one whose name you are in.")
    why = "By night there is no formation." if night else "The lead and the tail draw an extra fighter."
    return f"{why} {keys}"


class PlacesForm(QWidget):
    def __init__(self, names: Mapping[int, str], notes: Mapping[int, str], night: bool) -> None:
        """Both are by crew, and `names` are from lead to tail."""
        super().__init__()
        self._order, self._notes = list(names), notes
        self.fields = [NameField(f"Bomber {number}", name) for number, name in enumerate(names.values(), 1)]
        self._remarks = [Label(notes.get(crew, ""), "note") for crew in names]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for line, place in places_in(range(len(names))).items():
            grid.addWidget(Label(f"{line + 1}   {'' if night else place.capitalize()}", "bold"), line, 0)
            grid.addWidget(self.fields[line], line, 1)
            grid.addWidget(self._remarks[line], line, 4)
            for across, step in enumerate(_STEPS, 2):
                if 0 <= line + step < len(names):
                    grid.addWidget(self._mover(line, step), line, across)

    def chosen(self) -> dict[int, str]:
        """Each crew's bomber's name, from lead to tail."""
        return {crew: field.name() for crew, field in zip(self._order, self.fields, strict=True)}

    def _mover(self, line: int, step: int) -> QWidget:
        word, key = _STEPS[step]
        button = tool_button(word, f"Move bomber {line + 1} {word.lower()}")
        button.setAccessibleName(button.accessibleDescription())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(partial(self._swap, line, line + step))
        shortcut = QShortcut(QKeySequence(key), self.fields[line], button.click)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        return button

    def _swap(self, line: int, other: int) -> None:
        names = self.chosen()
        self._order[line], self._order[other] = self._order[other], self._order[line]
        for each in (line, other):
            self.fields[each].suggest(names[self._order[each]])
            self._remarks[each].setText(self._notes.get(self._order[each], ""))
        self.fields[other].setFocus()


class PlacesDialog(Dialog):
    def __init__(self, parent: QWidget, tour: Tour, then: Callable[[dict[int, str]], object]) -> None:
        names = {crew: tour.bomber_of(crew).name for crew in tour.formation}
        form = PlacesForm(names, {crew: _about(tour, crew) for crew in names}, tour.info.night)
        advice = Label(advice_on_places(tour.info.night), wrap=True)
        super().__init__(parent, "Places and names", advice, form, accept="Form up")
        self.form = form
        self.set_width(theme.scaled(660))
        self.accepted.connect(lambda: then(form.chosen()))
        form.fields[0].setFocus()


def _about(tour: Tour, crew: int) -> str:
    men = tour.experience_of(crew).values()
    flown = round(sum(man.missions for man in men) / len(men))
    return f"Crew of {counted(flown, 'raid')}" + " · yours" * tour.crews[crew].by_hand
