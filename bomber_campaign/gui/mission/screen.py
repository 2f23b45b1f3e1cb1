"""The mission screen: it joins the controller to the widgets."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from bomber_campaign.charts.chart import Chart
from bomber_campaign.gui.charts.browser import ChartBrowser
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.surfaces import Room, column, row
from bomber_campaign.gui.kit.top_bar import Masthead, TopBar
from bomber_campaign.gui.mission import advice
from bomber_campaign.gui.mission.board.board_pictures import act_out, picture_board
from bomber_campaign.gui.mission.centre import Centre
from bomber_campaign.gui.mission.controller import Controller, State
from bomber_campaign.gui.mission.decisions.choices import Choose
from bomber_campaign.gui.mission.decisions.decision import BarButton, BarContent, Decision, MissionContext
from bomber_campaign.gui.mission.decisions.dispatch import MissionOver, Playing, decision_for, with_extras
from bomber_campaign.gui.mission.decisions.lay_guns import LayGuns
from bomber_campaign.gui.mission.decisions.pick_fighters import PickFighters
from bomber_campaign.gui.mission.decisions.rabbits_foot import SpendFoot
from bomber_campaign.gui.mission.decisions.roll_dice import RollDice
from bomber_campaign.gui.mission.log_column import LogColumn
from bomber_campaign.gui.mission.masthead import masthead_of
from bomber_campaign.gui.mission.mission_menu import MissionMenu
from bomber_campaign.gui.mission.ship.ship_panel import ShipPanel
from bomber_campaign.gui.mission.ship.ship_pictures import picture_ship
from bomber_campaign.gui.mission.trays import CardTray, DiceTray
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.sound.cues import engines_heard, sound_of
from bomber_campaign.gui.sound.speaker import speaker
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.records.strike.bomb_fall import strike_of
from bomber_campaign.referee.log import Roll
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.snapshot import take_snapshot

_RESTARTED = "The rules have changed since this was saved, so the turn in hand has begun again."


def may_go_back(tour: SavedTour) -> bool:
    """From the briefing to the crew and orders. The airfield's plan, once accepted, stands."""
    return not (tour.practice or tour.has_airfield) and tour.can_withdraw_briefing


class MissionScreen(Room):
    """Flies the tour's mission in hand. Nothing moves until `resume`; call `suspend` before hiding it."""

    finished = Signal()
    records_wanted = Signal()
    crew_wanted = Signal()
    saved = Signal()

    def __init__(self, tour: SavedTour, settings: Settings, parent: QWidget | None = None) -> None:
        super().__init__()
        self.setParent(parent)
        self.tour, self.settings = tour, settings
        self.controller = self._new_controller()
        self.top, self.ship, self.bar = TopBar(), ShipPanel(), ActionBar()
        self.side = LogColumn(settings)
        self.stage = Centre(tour, self.side.dice_place)
        self.commands = MissionMenu(self, self.controller, settings, self.side.log)
        self.charts: ChartBrowser | None = None
        self._context = MissionContext(tour, self.controller, self)
        self.decision: Decision = Playing(self._context, settings)
        self._asked: object = None
        self._buttons: dict[str, BarButton] = {}
        self._lay_out()
        self._connect()
        self.commands.setEnabled(False)

    def resume(self) -> None:
        """With whichever mission the tour has come to."""
        self.controller.take_up(self.tour.brief())
        self._asked = None
        self.setFocus()
        self.commands.setEnabled(True)
        self.stage.set_motion(self.settings.motion)
        if self.settings.odds:
            self.side.odds.warm_up(self.tour.theatre.id, self.tour.mods)
        speaker().stand_by(self.tour.theatre.assets)
        self.controller.start()
        self._take_focus()

    def suspend(self) -> None:
        self.controller.stop()
        speaker().run_engines(())
        self.commands.setEnabled(False)
        self.side.odds.clear()
        if self.charts is not None:
            self.charts.hide()

    def menu_actions(self) -> list[QAction]:
        return self.commands.actions()

    def showEvent(self, event: QShowEvent) -> None:
        self._take_focus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Left to itself, Qt would paint the whole screen again each time the focus comes or goes."""

    focusOutEvent = focusInEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape comes back from the log to whatever is being chosen."""
        if event.key() == Qt.Key.Key_Escape:
            self.side.log.setCurrentRow(-1)
            self.setFocus()
            self._take_focus()
        else:
            super().keyPressEvent(event)

    def _new_controller(self) -> Controller:
        return Controller(self.tour.brief(), self.settings, self)

    def _take_focus(self) -> None:
        self.stage.take_focus()

    def _lay_out(self) -> None:
        self.top.tabs.add("mission", self.tour.info.mission_word.capitalize())
        self.top.tabs.add("records", "Records", "R")
        self.top.tabs.set_current("mission")
        self.side.take_commands(self.commands)
        middle = self._middle = row(self.ship, self.stage, self.side, spacing=0)
        middle.setStretchFactor(self.stage, 1)
        layout = column(self.top, middle, self.bar, spacing=0)
        layout.setStretchFactor(middle, 1)
        self.setLayout(layout)
        self.setAccessibleName("Mission")

    def _connect(self) -> None:
        self.controller.changed.connect(self._moment_changed)
        self.controller.line_shown.connect(self._act_out)
        self.controller.saved.connect(self.saved)
        self.settings.changed.connect(self._settings_changed)
        self.bar.chosen.connect(self._pressed)
        self.top.tabs.chosen.connect(self._tab_chosen)
        self.side.log.roll_chosen.connect(self._explain)
        self.side.log.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self.stage.board.aimed.connect(self._aimed)
        self.stage.board.held.connect(self._held)
        self.stage.board.gun_chosen.connect(self._gun_chosen)
        self.stage.board.picked.connect(self._picked)

    def _moment_changed(self) -> None:
        prompt = self.controller.prompt
        fresh = prompt is None or prompt is not self._asked
        if fresh:
            self._asked = prompt
            self._put(decision_for(self._context, prompt) if prompt else self._no_decision())
        speaker().run_engines(engines_heard(self.controller.flight))
        self._prompt_changed()
        self._show_moment()
        if fresh:
            self._take_focus()
        if fresh and prompt:
            self.bar.announce()  # It may be worded like the last.

    def _show_moment(self) -> None:
        controller, tour = self.controller, self.tour
        flight, faces = controller.flight, tour.faces
        self.side.log.show_faces(faces)
        self._ship = picture_ship(
            take_snapshot(flight),
            tour.theatre,
            tour.bomber,
            tour.crew,
            tour.experience,
            faces,
            controller.in_hand.log,
        )
        self.ship.show_view(self._ship)
        self.top.show_masthead(self._masthead(flight))
        self.side.log.show_lines(controller.in_hand.log)
        self._show_decision()

    def _masthead(self, flight: Flight) -> Masthead:
        return masthead_of(self.tour, flight)

    def _prompt_changed(self) -> None:
        if self.settings.odds and self.controller.state is State.WAITING:
            self.side.odds.show_odds(self.controller.session, self.tour.mods)
        else:
            self.side.odds.clear()

    def _no_decision(self) -> Decision:
        over = self.controller.state is State.WAITING
        return (
            MissionOver(self._context, self.finished.emit) if over else Playing(self._context, self.settings)
        )

    def _put(self, decision: Decision) -> None:
        self.decision = decision
        if self.stage.tray is not None or self.stage.board.hasFocus():
            # Otherwise Qt would hand the focus to the log when the board or a tray gives it up.
            self.setFocus()
        if isinstance(decision, LayGuns):
            decision.in_hand = self.stage.board.chosen_gun()
        tray: CardTray | DiceTray | None = None
        if isinstance(decision, Choose):
            tray = CardTray(decision)
            tray.changed.connect(self._show_decision)
        elif isinstance(decision, RollDice):
            tray = DiceTray(decision)
            tray.chart_wanted.connect(self._show_chart)
        self.stage.set_tray(tray)
        asked = not isinstance(decision, Playing | MissionOver | RollDice | SpendFoot)
        self.side.show_reason(advice.reason(self.controller.session) if asked else "")

    def _show_decision(self) -> None:
        flight, log = self.controller.flight, self.controller.in_hand.log
        strike = strike_of(self.controller.in_hand.mission, log, self.tour.info.night)
        board = picture_board(flight, log, self._ship, strike, self.controller.at_bomb_run)
        self.stage.show_flight(flight, log, board and self.decision.on_board(board))
        ask = self._show_bar()
        self.side.show_flight(flight)
        self.side.hint.show_hint(ask.hint if self.side.has_room(flight) else "", self._notice())
        if self.stage.tray is not None:
            self.stage.tray.refresh()

    def _ask(self) -> BarContent:
        ask = with_extras(self._context, self.decision.ask())
        if self.controller.state is State.PLAYING or not may_go_back(self.tour):
            return ask
        key = "" if isinstance(self.decision, RollDice) else "C"  # Letters go to the dice's field.
        crew = Action("crew", "Crew and orders…", key, "Post or rest men, or set what would be rolled.")
        return replace(ask, secondary=(*ask.secondary, BarButton(crew, self.crew_wanted.emit)))

    def _show_bar(self) -> BarContent:
        ask = self._ask()
        self._buttons = {button.action.id: button for button in (ask.primary, *ask.secondary)}
        others = tuple(button.action for button in ask.secondary)
        playing = self.controller.state is State.PLAYING
        self.bar.show_prompt(Prompt(ask.headline, ask.detail, ask.primary.action, others, quiet=playing))
        self.commands.refresh()
        return ask

    def _notice(self) -> tuple[str, str] | None:
        if self.controller.session.restarted:
            return "This turn starts again", _RESTARTED
        alarm = self.controller.alarm
        return ("The autopilot hands over", alarm.text) if alarm else None

    def _pressed(self, action: str) -> None:
        if self._buttons[action].action is self.bar.prompt.primary:
            if not self.controller.admit_key():
                return
            self.controller.session.restarted = False
            self.side.hint.mark_seen()
        before = self.decision
        self._buttons[action].press()
        if self.decision is before and not isinstance(before, MissionOver):
            if before.successor:
                self._put(before.successor)
            self._show_decision()

    def _settings_changed(self) -> None:
        if self.commands.isEnabled():
            self.stage.set_motion(self.settings.motion)
            self.controller.follow_pace()
            self._show_decision()
            self._prompt_changed()

    def _act_out(self, line: LogLine) -> None:
        speaker().play(sound_of(line, self.controller.flight))
        act_out(line, self.stage.board.view, self.stage.board.effects)

    def _scrolled(self) -> None:
        """The next line would pull the log back to its end."""
        self.controller.pause()

    def _tab_chosen(self, tab: str) -> None:
        if tab == "records":
            self.records_wanted.emit()

    def _browser(self) -> ChartBrowser:
        """Play waits while the player reads."""
        self.controller.pause()
        self.charts = self.charts or ChartBrowser(self.tour.theatre, self)
        return self.charts

    def _explain(self, roll: Roll) -> None:
        self._browser().show_roll(roll)

    def _show_chart(self, chart: Chart) -> None:
        self._browser().show_chart(chart.id, chart.case)

    def _aimed(self, gun: str, fighter: str) -> None:
        if isinstance(self.decision, LayGuns):
            self.decision.aim(gun, fighter)
            self._show_decision()

    def _held(self, gun: str) -> None:
        if isinstance(self.decision, LayGuns):
            self.decision.hold(gun)
            self._show_decision()

    def _gun_chosen(self, gun: str | None) -> None:
        if isinstance(self.decision, LayGuns):
            self.decision.in_hand = gun
            self._show_decision()

    def _picked(self, fighters: tuple[str, ...]) -> None:
        if isinstance(self.decision, PickFighters):
            self.decision.picked = tuple(fighters)
            self._show_decision()
