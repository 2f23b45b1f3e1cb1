"""The middle of the screen: the briefing, the map or the board, as the story needs."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QStackedWidget, QWidget

from bomber_campaign.campaign.tour import Tour
from bomber_campaign.gui.kit.idle_work import IdleTask, IdleWork
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.gui.map import InsetMap, MapView, Plan, Progress
from bomber_campaign.gui.map.campaign_routes import plan_for
from bomber_campaign.gui.mission.board.board_view import BoardView, Mode, TargetView
from bomber_campaign.gui.mission.board.combat_board import CombatBoard
from bomber_campaign.gui.mission.briefing.briefing_sheet import BriefingSheet
from bomber_campaign.gui.mission.map_pictures import progress_of
from bomber_campaign.gui.mission.trays import CardTray, DiceTray
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.records.strike.bomb_fall import strike_of
from bomber_campaign.records.strike.scenery import drawing_of
from bomber_campaign.rules.state import Flight

_READING_MS = 100


class Centre(QWidget):
    def __init__(self, tour: Tour, beside: QBoxLayout) -> None:
        """Dice are typed `beside` the stage, where they hide no fighter."""
        super().__init__()
        self._tour, self._beside = tour, beside
        self.briefing, self.map, self.board, self.inset = (
            BriefingSheet(tour),
            MapView(),
            CombatBoard(),
            InsetMap(),
        )
        self.tray: CardTray | DiceTray | None = None
        self._pages, self._ahead = QStackedWidget(), IdleWork(self)
        self._for_the_board: list[IdleTask] = []
        self._planned: tuple[object, Plan] | None = None
        self._prepared_for: Plan | None = None
        self.board.set_inset(self.inset)
        for page in (self.briefing, self.map, self.board):
            self._pages.addWidget(page)
        self.setLayout(column(self._pages))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def set_motion(self, motion: bool) -> None:
        self.map.animated = motion
        self.board.effects.set_enabled(motion)

    def show_flight(self, flight: Flight, log: Sequence[LogLine], board: BoardView | None) -> None:
        if flight.phase == "briefing":
            self.briefing.show_flight(flight)
            self._pages.setCurrentWidget(self.briefing)
            if flight.target_known:
                self._draw_ahead(self._plan(flight), log)
            return
        if self._prepared_for:
            # After a hasty take-off the map is drawn now, but the board can still be made ready.
            self._ahead.start(self._size_pages, *self._for_the_board)
            self._prepared_for = None
        plan, progress = self._plan(flight), progress_of(flight, log)
        self._pages.setCurrentWidget(self.board if board else self.map)
        self.board.show_view(board or BoardView(flight.aircraft.art))
        if board:
            self.inset.show_mission(plan, progress)
        else:
            self.map.show_mission(plan, progress)

    def set_tray(self, tray: CardTray | DiceTray | None) -> None:
        if self.tray is not None:
            self.tray.hide()
            self.tray.deleteLater()
        self.tray = tray
        if isinstance(tray, DiceTray):
            self._beside.addWidget(tray)
            tray.show()
        elif tray is not None:
            tray.setParent(self)
            tray.show()
            self._place_tray()

    def take_focus(self) -> None:
        """If there is anything to choose here."""
        if self.tray is not None:
            self.tray.refresh()
        elif self.board.view.mode is not Mode.WATCH:
            self.board.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_tray()

    def _plan(self, flight: Flight) -> Plan:
        mission = self._tour.mission
        if self._planned is None or self._planned[0] != (mission.id, flight.target.id):
            self._planned = (mission.id, flight.target.id), plan_for(self._tour, flight, mission.date.year)
        return self._planned[1]

    def _draw_ahead(self, plan: Plan, log: Sequence[LogLine]) -> None:
        """The maps and the board are slow the first time, so that is done while the briefing is read."""
        if plan != self._prepared_for:
            self._prepared_for = plan
            self.map.show_mission(plan, Progress())
            self.inset.show_mission(plan, Progress())
            strike = strike_of(self._tour.mission, log, self._tour.info.night)
            target = TargetView(strike, drawing_of(strike, self._tour.theatre.assets))
            self._for_the_board = self.board.first_drawings(plan.bomber, target)
            tasks = (*self.map.first_drawings(), self.inset.grab, *self._for_the_board)
            self._ahead.start(self._size_pages, *tasks, after_ms=_READING_MS)

    def _size_pages(self) -> None:
        self.map.resize(self.size())
        if self.board.isHidden():
            self.board.resize(self.size())
            self.board.restyle()

    def _place_tray(self) -> None:
        """It lies over the picture, since a map is slow to draw again at another size."""
        if isinstance(self.tray, CardTray):
            height = max(self.tray.heightForWidth(self.width()), self.tray.minimumSizeHint().height())
            self.tray.setGeometry(0, self.height() - height, self.width(), height)
