"""The squadron's side of the screen: the bomber pointed at, the formation, and the squadron's log."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.fields import leaving_space_free
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import PADDING, MetricsWatch, fold_away, metrics
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, Rule, column, row
from bomber_campaign.gui.map.campaign_routes import plan_of
from bomber_campaign.gui.mission.controller import State
from bomber_campaign.gui.mission.map_pictures import progress_of
from bomber_campaign.gui.mission.ship.ship_panel import ShipPanel
from bomber_campaign.gui.mission.ship.ship_pictures import picture_ship
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.squadron.bomber_odds import BomberOdds
from bomber_campaign.gui.squadron.formation.sky import Sky
from bomber_campaign.gui.squadron.formation.sky_view import KEYS, SkyView, Whereabouts
from bomber_campaign.gui.squadron.news_list import NewsList
from bomber_campaign.gui.squadron.raid_controller import RaidController
from bomber_campaign.gui.squadron.squadron_log import Newsdesk
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.snapshot import take_snapshot

_SHORT_NAME = 24


class _SkyFrame(QScrollArea):
    """Only a dozen bombers strewn over many zones in the smallest window need to be scrolled."""

    def __init__(self, sky: Sky) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._sky = sky
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(sky)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sky.restyle()
        super().resizeEvent(event)


class Overview(QWidget):
    def __init__(self, tour: SavedTour, controller: RaidController, settings: Settings) -> None:
        super().__init__()
        self._tour, self._controller, self._settings = tour, controller, settings
        self.ship, self.odds, self.sky, self.log = ShipPanel(), BomberOdds(), Sky(), NewsList()
        self.filter, self.casualties = KeyButton(key="A", tip="What the log tells"), Label(style="note")
        self.calls = leaving_space_free(QCheckBox("Stop if one is in &trouble"))
        self._desk: Newsdesk | None = None
        left = Panel(column(self.ship, self.odds, spacing=0), side="ship")
        self.setLayout(row(left, _SkyFrame(self.sky), self._log_panel(), spacing=0))
        MetricsWatch(self).changed.connect(self._fit_odds)
        self.sky.pointed.connect(self.point_at)
        self.sky.toggled.connect(self._toggle)
        self.sky.opened.connect(controller.look_at)
        self.calls.clicked.connect(controller.stop_for_trouble)
        self.filter.clicked.connect(self._switch_filter)
        self.log.verticalScrollBar().actionTriggered.connect(controller.pause)
        for place, key in enumerate(KEYS[: len(tour.crews)]):
            QShortcut(QKeySequence(key), self, partial(self._key_pressed, place), autoRepeat=False)

    def show_sky(self, view: SkyView, main: Flight) -> None:
        self.sky.show_view(view)
        if main.target_known:
            self._show_inset(view, main)
        self.calls.setChecked(self._tour.info.calls)
        self.casualties.setText(view.casualties)
        self._show_log()
        self.point_at(self.sky.pointed_at or self._tour.watched)

    def point_at(self, crew: int) -> None:
        tour, mission = self._tour, self._controller.raid.missions[crew]
        flight, bomber, men = mission.session.state, tour.bomber_of(crew), tour.crew_of(crew)
        ship = picture_ship(
            take_snapshot(flight), tour.theatre, bomber, men, tour.experience_of(crew), log=mission.log
        )
        who = "You fly her" if self._controller.flies(crew) else "Autopilot"
        note = bomber.name if metrics(self).narrow else who * (len(bomber.name) <= _SHORT_NAME)
        self.ship.show_view(replace(ship, heading=bomber.name, note=note))
        self.sky.point_at(crew)
        self._fit_odds()
        if flight.ending or not flight.target_known:
            self.odds.show_none("her flight is over" if flight.ending else "no target yet")
        elif self._controller.state is State.PLAYING:
            self.odds.show_none("given when play stops")
        elif self._settings.odds:
            self.odds.show_odds(mission.session, tour.mods)

    def _fit_odds(self) -> None:
        """The crew's list needs all of a low window if the text is large."""
        self.odds.setVisible(self._settings.odds and not (metrics(self).short and theme.text_scale() > 1))

    def _log_panel(self) -> Panel:
        heading = Label("Squadron log", "heading")
        fold_away(self, heading, lambda sizes: sizes.narrow)
        self.filter.setFixedHeight(30)
        head, foot = (
            row(heading, STRETCH, self.filter),
            column(self.calls, row(4, self.casualties, spacing=0), spacing=2),
        )
        head.setContentsMargins(PADDING, 6, 12, 4)
        foot.setContentsMargins(PADDING - 4, 6, 4, 6)
        return Panel(column(head, self.log, Rule(), foot, spacing=0), side="log")

    def _show_log(self) -> None:
        controller = self._controller
        if self._desk is None or self._desk.raid is not controller.raid:
            self._desk = Newsdesk(self._tour, controller.raid)
        self.filter.set_label("Serious only" if controller.serious_only else "All the news")
        self.log.show_news(self._desk.news(controller.serious_only))

    def _show_inset(self, view: SkyView, main: Flight) -> None:
        away = tuple(
            (each.zone, each.whereabouts is Whereabouts.LOST)
            for each in view.bombers
            if each.zone != view.zone or each.whereabouts is Whereabouts.LOST
        )
        progress = replace(progress_of(main, ()), banner=view.ahead or view.title, others=away)
        self.sky.inset.show_mission(plan_of(main, self._tour.mission.date.year), progress)

    def _switch_filter(self) -> None:
        self._controller.serious_only ^= True
        self._show_log()

    def _key_pressed(self, place: int) -> None:
        self._toggle(self.sky.view.bombers[place].crew)

    def _toggle(self, crew: int) -> None:
        name, taken = self._tour.bomber_of(crew).name, not self._controller.flies(crew)
        self.sky.point_at(crew)
        speech.announce(f"You fly {name}" if taken else f"The autopilot flies {name}", topic="who flies")
        self._controller.hand_over(crew, by_hand=taken)
