"""The right side of the screen: the log, and under it hints, the reason, the odds and the modifiers."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import KeyButton, key_names
from bomber_campaign.gui.kit.labels import Label, Notice
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import PADDING, fold_away, metrics
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, Room, Rule, column, row
from bomber_campaign.gui.log.log_list import LogList
from bomber_campaign.gui.mission import prospects
from bomber_campaign.gui.mission.hints import HintCard
from bomber_campaign.gui.mission.mission_menu import PACES, MissionMenu
from bomber_campaign.gui.odds.odds_panel import OddsPanel
from bomber_campaign.gui.settings import Settings
from bomber_campaign.rules.state import Flight


class LogColumn(Panel):
    def __init__(self, settings: Settings) -> None:
        super().__init__(side="log")
        self._settings = settings
        self._flight: Flight | None = None
        self.log, self.hint, self.odds = LogList(), HintCard(settings), OddsPanel()
        self.pace, self.rewind = (
            KeyButton(key="A"),
            KeyButton("Rewind to this line…", tip=key_names("Ctrl+R")),
        )
        self.bomb_run, self.landing = Label(style="note", wrap=True), Label(style="note", wrap=True)
        self.reason, self._why = Notice(style="note", tone="heading", wrap=True), Room()
        self._why.setLayout(why := column(self.reason))
        why.setContentsMargins(PADDING, 6, 12, 6)
        self.show_reason("")
        self.pace.setFixedHeight(30)
        tips.set_tip(self.pace, "Pace, speed and dice")
        heading = Label("The log", "heading")
        fold_away(self, heading, lambda sizes: sizes.narrow and theme.text_scale() > 1)
        head, foot = row(heading, STRETCH, self.pace), column(spacing=2)
        head.setContentsMargins(PADDING, 6, 12, 4)
        foot.setContentsMargins(PADDING, 6, 12, 6)
        for widget in (self.rewind, self.bomb_run, self.landing):
            foot.addWidget(widget)
        self.dice_place = column()
        layout = column(
            head, self.log, self.dice_place, self.hint, self._why, self.odds, Rule(), foot, spacing=0
        )
        layout.setStretchFactor(self.log, 1)
        self.setLayout(layout)

    def take_commands(self, commands: MissionMenu) -> None:
        self._menu = QMenu(self)
        self._menu.addActions(commands.of_pace)
        self.pace.clicked.connect(self._open_menu)
        self.log.addAction(commands.rewind)
        self.rewind.clicked.connect(commands.rewind.trigger)
        commands.rewind.enabledChanged.connect(self.rewind.setVisible)
        self.rewind.setVisible(commands.rewind.isEnabled())

    def show_flight(self, flight: Flight) -> None:
        self._flight = flight
        self.pace.set_label(PACES[self._settings.pace])
        crowded = metrics(self).short and not self.odds.isHidden()
        flying = not (flight.ending or flight.loss_cause or crowded)
        to_bomb = flying and flight.target_known and flight.outbound and flight.bombs == "aboard"
        _show(self.bomb_run, "Bomb run", prospects.bomb_run(flight) if to_bomb else None)
        _show(self.landing, "Landing at base", prospects.landing(flight, at_base=True) if flying else None)

    def show_reason(self, reason: str) -> None:
        """Why the suggestion is what it is."""
        self.reason.setText(reason)
        self._why.setVisible(bool(reason))

    def has_room(self, flight: Flight) -> bool:
        """For a hint. In a small window the odds and a hint together would leave little of the log."""
        sizes = metrics(self)
        if sizes.short and (self.reason.text() or not self.dice_place.isEmpty()):
            return False
        return self.odds.isHidden() or not (sizes.short if flight.phase == "briefing" else sizes.compact)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._flight and not self.has_room(self._flight):
            self.hint.hide()
            self.show_flight(self._flight)

    def _open_menu(self) -> None:
        self._menu.popup(self.pace.mapToGlobal(self.pace.rect().bottomLeft()))


def _show(label: Label, title: str, prospect: prospects.StatedOdds | None) -> None:
    label.setVisible(prospect is not None)
    if prospect:
        odds, why, hindered = prospect
        label.setText(f"{title}: {odds}" + f" ({why})" * bool(why))
        label.set_tone("alert" if hindered else "muted")
