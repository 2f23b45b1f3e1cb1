"""A squadron's bombers in a row, to pick whose men and hangar are shown."""

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from bomber_campaign.campaign.airfield.view import CrewView
from bomber_campaign.english import counted
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import PaintedButton, Rack, added, snug_text
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.surfaces import row

_LEAST_FOR_A_NAME = 50


def troubles_of(crew: CrewView) -> list[str]:
    """What the plan leaves amiss, and so where the player may want to look."""
    worn = sum(bool(man.nerve_costs) or man.hurt for man in crew.stations.values())
    left = sum(not job.done for job in crew.hangar.jobs) if crew.hangar else 0
    return [f"{counted(worn, 'man', 'men')} below par"] * bool(worn) + [
        f"{counted(left, 'job')} left undone"
    ] * bool(left)


class CrewChip(PaintedButton):
    crew: CrewView

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: planner.show_crew(self.crew.id))

    def show_crew(self, crew: CrewView, shown: bool) -> None:
        self.crew = crew
        if self.shows_already(crew.bomber.name, troubles_of(crew), shown):
            return
        self.setChecked(shown)
        self.describe(crew.bomber.name, *troubles_of(crew))

    def sizeHint(self) -> QSize:
        return QSize(30, theme.scaled(26))

    def paint(self, painter: QPainter) -> None:
        p, inks, rect, shown = theme.palette(), theme.inks(self), QRectF(self.rect()), self.isChecked()
        fill = p.friendly if shown else inks.raised if self.underMouse() else inks.field
        ink, y, right = p.paper if shown else inks.text, rect.center().y(), rect.right() - 5
        draw.box(painter, rect, fill, inks.text if self.hasFocus() else inks.line, 1 + self.hasFocus())
        if troubles_of(self.crew):
            icons.paint(painter, "warning", QPointF(right - 6, y), ink if shown else inks.alert, fill, 12)
            right -= 15
        # No number: those are the targets' keys.
        name, face, room = self.crew.bomber.name, theme.font("head", 14), right - 4
        if room < _LEAST_FOR_A_NAME:
            name = max(name.split() or [name], key=len)
        snug_text(painter, 6, y, name, face, ink, room)


class CrewPicker(QWidget):
    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self._planner, chips = planner, row(spacing=4)
        self.chips = Rack(lambda place: added(chips, CrewChip(planner)))
        self.setLayout(chips)
        self.setAccessibleName("Bombers")

    def refresh(self) -> None:
        for chip, crew in self.chips.deal(list(self._planner.view.crews.values())):
            chip.show_crew(crew, crew.id == self._planner.crew_id)

    def crew_at(self, point: QPoint) -> int | None:
        """The point is on the screen."""
        under = (chip for chip in self.chips.shown if chip.rect().contains(chip.mapFromGlobal(point)))
        return next((chip.crew.id for chip in under if chip.isVisible()), None)
