"""A battle in play: it paces the match, saves it, and carries the player's orders to it."""

from PySide6.QtCore import QElapsedTimer, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.action_bar import ActionBar
from bomber_campaign.gui.kit.surfaces import column, row
from bomber_campaign.gui.kit.top_bar import TopBar
from bomber_campaign.gui.safekeeping import Safekeeping
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.sound.cues import sound_in_battle
from bomber_campaign.gui.sound.speaker import speaker
from bomber_campaign.gui.tabletop import battle_prompts
from bomber_campaign.gui.tabletop.battle_log import BattleLog
from bomber_campaign.gui.tabletop.board.battle_board import BattleBoard, BattleScene
from bomber_campaign.gui.tabletop.board.minimap import Minimap
from bomber_campaign.gui.tabletop.order_choosing import Choosing
from bomber_campaign.gui.tabletop.panel.side_panel import SidePanel
from bomber_campaign.gui.tabletop.score_sheet import ScoreSheet
from bomber_campaign.gui.tabletop.status import in_words
from bomber_campaign.saves.battles.battle_file import SavedBattle
from bomber_campaign.saves.tour_file import read_mods
from bomber_campaign.tabletop.orders import Unit

_SLICE_MS = 50
"""How long play may run before the window gets a turn."""
_MOVE_PAUSE, _ROLL_PAUSE = 0.2, 0.5
"""Shares of the player's pause between log lines: a battle has many more lines than a mission."""


class PlayPage(QWidget):
    left = Signal()

    def __init__(self, saved: SavedBattle) -> None:
        super().__init__()
        self.saved, self.match = saved, saved.match
        battle = self.match.battle
        self.choosing: Choosing | None = None
        self.sheet: ScoreSheet | None = None
        self._chosen = next(
            (craft for craft in battle.aircraft if self.match.is_mine(craft)), battle.aircraft[0]
        ).id
        self.paused = self._hurrying = False
        self.keeping = Safekeeping(saved.file, self, self)
        self._delay = 0
        self._timer = QTimer(self, singleShot=True)
        self.top, self.bar, self.board = TopBar(), ActionBar(), BattleBoard(self.match.game, battle)
        self.overview = Minimap(self.board)
        self.log = BattleLog(self.match.game.charts, self.match.enemies, self.overview)
        self.panel = SidePanel(self.match.game, BattleScene(battle), self.board.ground.levels)
        self.middle = QStackedWidget()
        self.middle.addWidget(self.board)
        self.setLayout(
            column(self.top, row(self.panel, self.middle, self.log, spacing=0), self.bar, spacing=0)
        )
        self._connect()
        self._refresh()

    def _connect(self) -> None:
        self._timer.timeout.connect(self._run)
        self.keeping.mended.connect(self._refresh)
        self.bar.chosen.connect(self._act)
        self.board.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for source in (self.board, self.panel):
            source.option_picked.connect(self._weigh)
            source.confirmed.connect(self._give)
        for picker in (self.board, self.panel.roster):
            picker.craft_clicked.connect(self._choose_craft)
        QShortcut(QKeySequence("Ctrl+Z"), self).activated.connect(self._undo)
        self.panel.roster.left.connect(self.board.setFocus)
        QShortcut(QKeySequence("R"), self).activated.connect(self.panel.roster.setFocus)
        QShortcut(QKeySequence("L"), self).activated.connect(self.log.list.setFocus)
        QShortcut(QKeySequence("I"), self).activated.connect(self._inspect_next)

    def showEvent(self, event: QShowEvent) -> None:
        self._read_settings()
        self.board.setFocus()
        self.board.follow_action()
        self._timer.start(0)

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _read_settings(self) -> None:
        speaker().stand_by(Assets(read_mods(self.saved.file.db)))
        settings = Settings()
        self._delay, self.board.motion.enabled = settings.line_delay_ms, settings.motion

    def _act(self, action: str) -> None:
        self._read_settings()
        match action:
            case "give":
                self._give()
            case "undo":
                self._undo()
            case "next":
                self._next_unit()
            case "squadron" | "all":
                self._entrust(whole_side=action == "all")
            case "leave":
                self._leave()
            case "flip":
                self.middle.setCurrentIndex(1 - self.middle.currentIndex())
            case "step":
                self._advance()
            case _:
                self.match.go_on()
                self.paused, self._hurrying = self.paused ^ (action == "pause"), action == "hurry"
        self._carry_on()

    def _weigh(self, key: str) -> None:
        if self.choosing:
            self.choosing.key, self._chosen = key, self.choosing.craft.id
            self._refresh()

    def _give(self) -> None:
        if self.choosing:
            self.match.give(self.choosing.answer)
            self._carry_on()

    def _undo(self) -> None:
        if self.match.can_undo:
            self._chosen = self.match.undo()
            self._carry_on()

    def _entrust(self, whole_side: bool) -> None:
        if self.choosing:
            formation, aircraft = self.choosing.craft.formation, self.match.battle.aircraft
            self.match.entrust(craft.id for craft in aircraft if whole_side or craft.formation == formation)

    def _next_unit(self) -> None:
        if self.choosing:
            waiting = self.choosing.orders.waiting
            self._choose(waiting[(waiting.index(self.choosing.unit) + 1) % len(waiting)])

    def _choose_craft(self, name: str) -> None:
        """One that is waiting takes its order; any other is only looked at."""
        waiting = self.choosing.orders.waiting if self.choosing else ()
        if unit := next((unit for unit in waiting if unit.craft == name), None):
            self._choose(unit)
        self._chosen = name
        self._refresh()
        self.board.look_for(self.match.battle.craft(name))

    def _inspect_next(self) -> None:
        names = [craft.id for craft in self.match.battle.aircraft if craft.flying or craft.id == self._chosen]
        self._chosen = names[(names.index(self._chosen) + 1) % len(names)]
        self._refresh()
        self.board.look_for(craft := self.match.battle.craft(self._chosen))
        speech.announce(in_words(self.match.game, self.match.battle, craft))

    def _choose(self, unit: Unit) -> None:
        assert self.match.orders is not None
        self.choosing, self._chosen = Choosing(self.match.game, self.match.orders, unit), unit.craft

    def _leave(self) -> None:
        if self.keeping.may_close():
            self.left.emit()
        else:
            self.keeping.warn(self.left.emit)

    def _run(self) -> None:
        self._carry_on(self._advance() if not self.paused else 0)

    def _advance(self) -> int:
        """Play until there is a line to read or the time is up, and give the pause that should follow."""
        match, clock = self.match, QElapsedTimer()
        clock.start()
        while match.running and (self.paused or clock.elapsed() < _SLICE_MS):
            lines = len(match.log)
            match.step()
            if len(match.log) > lines and match.may_read(line := match.log[-1]):
                self.board.motion.show_line(line)
                if self.paused or (self._delay and not self._hurrying):
                    speaker().play(sound_in_battle(line, match.battle))
                    return round(self._delay * (_MOVE_PAUSE if line.kind == "moved" else _ROLL_PAUSE))
        return 0

    def _carry_on(self, pause: int = 0) -> None:
        self.saved.keep()
        self._refresh()
        self.keeping.check()
        if not self.match.running:
            self._hurrying = False
        elif self.isVisible() and not self.paused:
            self._timer.start(pause)

    def _refresh(self) -> None:
        match, before = self.match, self.board.scene
        orders = None if match.running else match.orders
        if orders is None:
            self.choosing = None
        elif self.choosing is None or self.choosing.orders is not orders:
            self._choose(next((u for u in orders.waiting if u.craft == self._chosen), orders.waiting[0]))
        battle = match.battle
        heading = "The battle is over" if match.over else match.game.phases[battle.phase].title
        waiting = frozenset(unit.craft for unit in orders.waiting) if orders else frozenset()
        scene = BattleScene(battle, heading, self._chosen, waiting, self.choosing, match.rivals)
        self.board.show_scene(scene)
        if (before.choosing, before.battle.phase) != (scene.choosing, battle.phase):
            self.board.follow_action()
        self.panel.show_scene(scene)
        self.log.list.hushed = match.running and not self.paused and (self._hurrying or not self._delay)
        self.log.show_lines([line for line in match.log if match.may_read(line)])
        if match.over and self.sheet is None:
            self.sheet = ScoreSheet(match.game, battle)
            self.middle.setCurrentIndex(self.middle.addWidget(self.sheet))
        self.top.show_masthead(battle_prompts.masthead(match, self.saved.file.trouble))
        self.bar.show_prompt(
            battle_prompts.prompt(match, self.choosing, self.paused, self.middle.currentIndex() > 0)
        )
