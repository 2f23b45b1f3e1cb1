"""The left side of the mission screen."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look.metrics import PADDING, fold_away
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, column, row
from bomber_campaign.gui.mission.ship.crew_list import CrewList
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing
from bomber_campaign.gui.mission.ship.ship_view import ShipView

_HEADINGS = 70
_SHORTEST_ROW, _TALLEST_ROW = 22, 41
_DRAWING_SHAPE = 0.76


class ShipPanel(Panel):
    """The drawing above the crew list. It sets its own width."""

    def __init__(self) -> None:
        super().__init__(side="ship")
        self.drawing, self.crew = ShipDrawing(), CrewList()
        self.heading, self.note = Label(style="heading"), Label(style="note")
        ship_heading = _heading(self.heading, self.note)
        crew_heading = QWidget()
        crew_heading.setLayout(_heading(Label("The crew", "heading"), Label("Ammunition", "caption")))
        layout = column(12, ship_heading, 4, self.drawing, crew_heading, 4, self.crew, 4, spacing=0)
        layout.setStretchFactor(self.drawing, 1)
        self.setLayout(layout)
        fold_away(self, crew_heading, lambda sizes: sizes.short)
        fold_away(self, self.heading, lambda sizes: sizes.narrow)
        self.show_view(ShipView())

    def show_view(self, view: ShipView) -> None:
        self.heading.setText(view.heading)
        self.note.setText(view.note)
        self.drawing.show_view(view)
        self.crew.show_crew(view.crew)
        self._share_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _share_height(self) -> None:
        """The drawing keeps its full width for as long as the rows can give way."""
        rows = len(self.crew.lines)
        spare = self.height() - _HEADINGS - self.width() * _DRAWING_SHAPE
        each = min(max(spare // max(1, rows), _SHORTEST_ROW), _TALLEST_ROW + (7 if rows < 8 else 0))
        self.crew.set_row_height(int(each))


def _heading(left: Label, right: Label) -> QHBoxLayout:
    line = row(left, STRETCH, right)
    line.setContentsMargins(PADDING, 0, PADDING, 0)
    left.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
    return line
