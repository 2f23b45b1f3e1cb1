"""The page that sets up a practice mission: where to, with which options, and which rolls are forced."""

import re

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.chart import Chart
from bomber_campaign.charts.house.choosing import options_for
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import tool_button
from bomber_campaign.gui.kit.fields import leaving_space_free
from bomber_campaign.gui.kit.labels import Label, Notice
from bomber_campaign.gui.kit.surfaces import STRETCH, Rule, Scroll, column, row
from bomber_campaign.gui.map import OverviewMap
from bomber_campaign.gui.map.campaign_routes import every_route, route_to

_HOW = "Give a chart's natural rolls in order: the sum for 2d6, 11 to 66 for d66. After them it rolls freely."


class ForcedRolls(QWidget):
    """One chart, and the rolls that it is to give."""

    changed = Signal()

    def __init__(self, theatre: Theatre, chart_id: str) -> None:
        super().__init__()
        self._theatre = theatre
        self.chart, self.rolls, self.meaning = QComboBox(), QLineEdit(), Label("", "note", wrap=True)
        self.remove = tool_button("Remove", "Let this chart roll freely")
        self.chart.setAccessibleName("Chart")
        self.chart.setMaxVisibleItems(16)
        self.rolls.setAccessibleName("Rolls")
        self.setLayout(column(row(self.chart, self.rolls, self.remove), self.meaning, spacing=3))
        self.show_theatre(theatre, chart_id)
        self.chart.activated.connect(self._explain)
        self.rolls.textChanged.connect(self._explain)

    def show_theatre(self, theatre: Theatre, chart_id: str) -> None:
        self._theatre = theatre
        self.chart.clear()
        self.chart.addItems(sorted(theatre.charts))
        self.chart.setCurrentText(chart_id)
        self._explain()

    def naturals(self) -> list[int]:
        """Raises ValueError, with the cause, unless the chart's dice can roll every one."""
        dice = self._cases()[0].dice
        words = re.findall(r"[^\s,;]+", self.rolls.text())
        for word in words:
            if word not in map(str, dice.naturals):
                raise ValueError(
                    f"{self.chart.currentText()} is rolled with {dice.name}, which cannot roll {word}."
                )
        return [int(word) for word in words]

    def _cases(self) -> list[Chart]:
        return list(self._theatre.charts[self.chart.currentText()].values())

    def _explain(self) -> None:
        cases = self._cases()
        self.rolls.setPlaceholderText(
            f"{cases[0].dice.name}: {cases[0].dice.naturals[0]} to {cases[0].dice.highest}"
        )
        try:
            self.meaning.setText("; ".join(_result(cases, natural) for natural in self.naturals()))
            self.meaning.set_tone("muted")
        except ValueError as error:
            self.meaning.setText(str(error))
            self.meaning.set_tone("alert")
        self.changed.emit()


def _result(cases: list[Chart], natural: int) -> str:
    results = dict.fromkeys(chart.row(natural).result for chart in cases)
    return f"{natural}: {' or '.join(results) if len(results) < 4 else 'depends on the case'}"


class PracticePage(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._theatre: Theatre | None = None
        self.forced: list[ForcedRolls] = []
        self.caption, self.refused = Label("", "heading"), Notice(tone="alert", wrap=True)
        self.target, self.number, self.map = QComboBox(), QSpinBox(), OverviewMap()
        self.options: dict[str, QCheckBox] = {}
        self._ticks = column(spacing=0)
        self.add = tool_button("Force a chart", "Choose what one more chart will roll")
        self._lines, self._form = column(spacing=10), QWidget()
        self._lay_out()
        self.add.clicked.connect(self._add_another)
        self.target.activated.connect(self._draw_map)

    def _lay_out(self) -> None:
        self.target.setAccessibleName("Target")
        self.target.setMaxVisibleItems(16)
        self.target.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.number.setAccessibleName("Mission number")
        self.number.setPrefix("Mission ")
        mission = row(self.target, self.number)
        mission.setStretchFactor(self.target, 1)
        forced = row(Label("Forced rolls", "heading"), STRETCH, self.add)
        left = column(
            *(Label("The mission", "heading"), mission, 4, Rule(), 4),
            *(forced, Label(_HOW, "note", wrap=True), self._lines, 4, Rule(), 4),
            *(Label("Optional rules", "heading"), self._ticks, STRETCH),
        )
        form = row(Scroll(left).pass_focus_on(), self.map, spacing=28)
        form.setStretch(0, 1)
        form.setStretch(1, 1)
        self._form.setLayout(form)
        heading = column(self.caption, Label("Practice mission", "display"), spacing=0)
        layout = column(heading, self.refused, self._form, spacing=12)
        layout.setStretchFactor(self._form, 1)
        layout.addStretch(0)
        self.setLayout(layout)

    def _offer_options(self, theatre: Theatre) -> None:
        offered = {each.option: each for each in options_for(theatre) if not each.tours_only}
        for each in (each for key, each in offered.items() if key not in self.options):
            box = self.options[each.option] = leaving_space_free(QCheckBox(each.name.replace("&", "&&")))
            tips.set_tip(box, each.meaning)
            self._ticks.addWidget(box)
        for key, box in self.options.items():
            box.setVisible(key in offered)

    def show_theatre(self, theatre: Theatre | None, caption: str) -> None:
        """Choices are kept where they still apply. There is no theatre while the mod is refused."""
        self.caption.setText(caption)
        self.refused.setText("This mod cannot be flown until its problems are put right.")
        self.refused.setVisible(theatre is None)
        self._form.setVisible(theatre is not None)
        if theatre is None or theatre is self._theatre:
            return
        self._theatre = theatre
        self._list_targets(theatre)
        self.number.setRange(1, theatre.campaign.tour_length)
        self._offer_options(theatre)
        for line in list(self.forced):
            if line.chart.currentText() in theatre.charts:
                line.show_theatre(theatre, line.chart.currentText())
            else:
                self._drop(line)
        self._draw_map()

    def force(self, chart_id: str, natural: int) -> None:
        line = next((each for each in self.forced if each.chart.currentText() == chart_id), None)
        if line := line or self._add(chart_id):
            line.rolls.setText(f"{line.rolls.text()} {natural}".strip())

    def practice(self, theatre_id: str, mods: list[Mod]) -> Practice:
        """Raises ValueError, with the cause, if a forced roll is impossible."""
        dice: dict[str, list[int]] = {}
        for line in self.forced:
            dice.setdefault(line.chart.currentText(), []).extend(line.naturals())
        options = tuple(key for key, box in self.options.items() if box.isChecked() and not box.isHidden())
        return Practice(
            theatre_id, tuple(mods), options, self.target.currentData(), self.number.value(), dice
        )

    def fault(self) -> str:
        """Why the mission cannot be flown as it is set up, or ""."""
        try:
            for line in self.forced:
                line.naturals()
        except ValueError as error:
            return str(error)
        return ""

    def _list_targets(self, theatre: Theatre) -> None:
        chosen = self.target.currentData()
        self.target.clear()
        self.target.addItem("Roll for the target", "")
        for target in sorted(theatre.targets.values(), key=lambda target: target.name):
            self.target.addItem(f"{target.name}, {target.type}", target.id)
        self.target.setCurrentIndex(max(0, self.target.findData(chosen)))

    def _draw_map(self) -> None:
        if theatre := self._theatre:
            target = theatre.targets.get(self.target.currentData())
            self.map.show_routes([route_to(theatre, target)] if target else every_route(theatre))

    def _add_another(self) -> None:
        if line := self._add("B-2"):
            line.chart.setFocus()

    def _add(self, chart_id: str) -> ForcedRolls | None:
        if self._theatre is None:
            return None
        line = ForcedRolls(self._theatre, chart_id)
        line.changed.connect(self.changed)
        line.remove.clicked.connect(lambda: self._drop(line))
        self._lines.insertWidget(len(self.forced), line)
        self.forced.append(line)
        return line

    def _drop(self, line: ForcedRolls) -> None:
        self.forced.remove(line)
        line.hide()
        line.deleteLater()
        self.changed.emit()
