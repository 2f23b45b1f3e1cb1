"""The airfield. Nothing comes of the plan on it until the player accepts the whole."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDeadlineTimer, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from bomber_campaign.charts.chart import Chart
from bomber_campaign.gui.airfield import ground_bars
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.three_columns import TABS, Columns
from bomber_campaign.gui.airfield.tiles import ARROWS
from bomber_campaign.gui.charts.browser import ChartBrowser
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.action_bar import ActionBar, Prompt
from bomber_campaign.gui.kit.buttons import key_action
from bomber_campaign.gui.kit.look.metrics import MetricsWatch, metrics
from bomber_campaign.gui.kit.surfaces import Room, column
from bomber_campaign.gui.kit.top_bar import TopBar
from bomber_campaign.gui.log.news import news_of
from bomber_campaign.gui.mission.controller import SETTLING_MS
from bomber_campaign.gui.mission.decisions.roll_dice import TypedRoll
from bomber_campaign.gui.settings import Settings
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.referee.log import Roll
from bomber_campaign.saves.ground_in_hand import GroundInHand
from bomber_campaign.saves.saved_tour import SavedTour


class AirfieldScreen(Room):
    accepted = Signal()
    records_wanted = Signal()
    saved = Signal()

    def __init__(self, tour: SavedTour, ground: GroundInHand, settings: Settings, parent: QWidget) -> None:
        super().__init__()
        self.setParent(parent)
        self.planner, self._settings = Planner(tour, ground, self), settings
        self.top, self.columns, self.bar = TopBar(), Columns(self.planner), ActionBar()
        self._roll: TypedRoll | None = None
        self._settled = QDeadlineTimer()
        self._told: tuple[list[LogLine], object] = [], None
        self._undo = self._command("Undo the last choice or typed roll", "Ctrl+Z", self._take_back)
        self._undo.setShortcuts([QKeySequence(key) for key in ("Ctrl+Z", "U")])  # U is as in the air.
        self._real_dice = self._command("Type my own dice", "Ctrl+D", self._switch_dice)
        self._real_dice.setCheckable(True)
        self._command("Orders…", "", self._ask_for_orders)
        self.top.tabs.add("here", "Airfield")
        self.top.tabs.add("records", "Records", "R")
        self.setLayout(layout := column(self.top, self.columns, self.bar, spacing=0))
        layout.setStretchFactor(self.columns, 1)
        self.setAccessibleName("Airfield")
        self.planner.has_odds = settings.odds
        self._connect()

    def resume(self) -> None:
        """A key that was meant for the last screen must not skip this one."""
        self._settled.setRemainingTime(SETTLING_MS if self._settings.line_delay_ms else 0)
        self.planner.look_again()

    def first_focus(self) -> QWidget:
        return self.columns.log.tray.field if self.columns.log.tray else self

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A target's number chooses it, and an arrow goes into the open tab."""
        targets, place = () if self._roll else self.planner.view.targets, event.key() - Qt.Key.Key_1
        if 0 <= place < len(targets) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.planner.wish(targets[place].alternative.wish)
        elif event.key() in ARROWS:
            self.columns.enter_page()
        else:
            super().keyPressEvent(event)

    def _command(self, label: str, key: str, do: Callable[[], object]) -> QAction:
        self.addAction(action := key_action(self, label, key, do))
        return action

    def _connect(self) -> None:
        self.planner.changed.connect(self._refresh)
        self.planner.changed.connect(self.saved)
        self.planner.odds_changed.connect(self.columns.refresh_odds)
        self.columns.men.hand_changed.connect(self._show_prompt)
        self.columns.log.list.roll_chosen.connect(self._explain)
        self.top.tabs.chosen.connect(self._act)
        self.bar.chosen.connect(self._act)
        self._settings.changed.connect(self._follow_settings)
        MetricsWatch(self).changed.connect(self._refresh)

    def _follow_settings(self) -> None:
        if self.planner.has_odds != self._settings.odds:
            self.planner.has_odds = self._settings.odds
            self._refresh()

    def _refresh(self) -> None:
        ground = self.planner.ground
        if (self._roll and self._roll.wanted) is not ground.prompt:
            self._ask_for_dice()
        self.top.show_masthead(ground_bars.ground_masthead(self.planner))
        self.columns.refresh()
        self._undo.setEnabled(ground.can_undo or ground.can_correct)
        self._real_dice.setChecked(ground.real_dice)
        self._announce()
        self._show_prompt()

    def _announce(self) -> None:
        """The night's rolls as they come, and each tab as it opens, with any news that it holds."""
        planner, (log, place) = self.planner, self._told
        self._told = list(planner.ground.log), None if self._roll else (self.columns.tab, planner.crew_id)
        if not speech.listening():
            return
        speech.announce(*news_of(log, self._told[0]) * (log != self._told[0]), source=self)
        if self._told[1] not in (None, place):
            speech.announce(*self.columns.in_words(), source=self)

    def _ask_for_dice(self) -> None:
        wanted = self.planner.ground.prompt
        self.setFocus()  # Or Qt would hand it to the log when the last tray goes.
        self._roll = TypedRoll(wanted) if wanted else None
        if tray := self.columns.log.ask_for(self._roll):
            tray.chart_wanted.connect(self._show_chart)

    def _show_prompt(self) -> None:
        self.bar.show_prompt(self._prompt())

    def _prompt(self) -> Prompt:
        if self._roll:
            return ground_bars.dice_prompt(self.planner, self._roll)
        if man := self.columns.men.in_hand:
            return ground_bars.holding_prompt(man, self.columns.men.for_good, self.planner.tour.is_squadron)
        return ground_bars.planning_prompt(self.planner, self.columns.tab, metrics(self))

    def _act(self, action: str) -> None:
        planner, men = self.planner, self.columns.men
        deeds: dict[str, Callable[[], object]] = {
            "accept": self._accept,
            "undo": self._take_back,
            "correct": partial(planner.act, planner.ground.correct_roll),
            "next_tab": self._turn_to_next_tab,
            "next_crew": self._show_next_crew,
            "orders": self._ask_for_orders,
            "records": self.records_wanted.emit,
            "dice": self._give_dice,
            "game_dice": self._switch_dice,
            "for_good": men.switch_for_good,
            "leave": men.put_down,
        }
        if man := men.in_hand:
            deeds["rest"], deeds["fly"] = partial(men.put_down, man.rest), partial(men.put_down, man.fly)
            deeds["gift"] = partial(self.columns.offer_gift, man)
        deeds.get(action, self._refresh)()

    def _accept(self) -> None:
        if self._settled.hasExpired():
            self.planner.study(())
            self.planner.ground.accept()
            self.accepted.emit()

    def _take_back(self) -> None:
        ground = self.planner.ground
        self.columns.men.put_down()
        self.planner.act(ground.undo if ground.can_undo else ground.correct_roll)

    def _turn_to_next_tab(self) -> None:
        self.columns.turn_to(TABS[(TABS.index(self.columns.tab) + 1) % len(TABS)])

    def _show_next_crew(self) -> None:
        crews = list(self.planner.view.crews)
        self.planner.show_crew(crews[(crews.index(self.planner.crew_id) + 1) % len(crews)])

    def _switch_dice(self) -> None:
        ground = self.planner.ground
        self.planner.act(partial(ground.use_real_dice, not ground.real_dice))

    def _give_dice(self) -> None:
        if self._roll:
            self.planner.act(partial(self._roll.give, self.planner.ground.give_dice))

    def _ask_for_orders(self) -> None:
        from bomber_campaign.gui.orders.orders_dialog import ask_for_orders

        ask_for_orders(self, self.planner.tour, self.planner.look_again)

    def _explain(self, roll: Roll) -> None:
        ChartBrowser.of(self.planner.tour.theatre, self).show_roll(roll)

    def _show_chart(self, chart: Chart) -> None:
        ChartBrowser.of(self.planner.tour.theatre, self).show_chart(chart.id, chart.case)
