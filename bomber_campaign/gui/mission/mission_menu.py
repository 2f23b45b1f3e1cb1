"""The Mission menu: pace, speed, dice, undo and the log."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit.buttons import key_action
from bomber_campaign.gui.log.log_list import LogList
from bomber_campaign.gui.mission.controller import Controller
from bomber_campaign.gui.mission.rewind import confirm_rewind
from bomber_campaign.gui.mission.ship.damage_report import DamageReport
from bomber_campaign.gui.mission.ship.ship_panel import ShipPanel
from bomber_campaign.gui.settings import Pace, Settings

PACES: dict[Pace, str] = {
    "roll_by_roll": "Roll by roll",
    "decisions": "Every choice",
    "autopilot": "Autopilot",
    "what_matters": "What matters",
}
DELAYS_MS = (0, 150, 300, 500, 700, 1000, 1500, 2200, 3000)


class MissionMenu(QActionGroup):
    """They work, by menu or key, only while the group is enabled."""

    def __init__(self, screen: QWidget, controller: Controller, settings: Settings, log: LogList) -> None:
        super().__init__(screen)
        self._screen, self._controller, self._settings, self._log = screen, controller, settings, log
        self.setExclusive(False)
        add = partial(key_action, self)
        self.paces = {
            pace: add(label, f"Ctrl+{number}", partial(self._set_pace, pace), checkable=True)
            for number, (pace, label) in enumerate(PACES.items(), 1)
        }
        self._separate()
        self.slower = add("Slower", "[", self._slow_down)
        self.faster = add("Faster", "]", self._speed_up)
        self._separate()
        self.real_dice = add("Type my own dice", "Ctrl+D", self._switch_dice, checkable=True)
        self.motion = add("Motion", "", self._switch_motion, checkable=True)
        self.hints = add("Hints", "", self._switch_hints, checkable=True)
        self.of_pace = self.actions()
        self._separate()
        self.undo = add("Undo the last choice or typed roll", "Ctrl+Z", controller.undo)
        self.rewind = add("Rewind to the chosen line…", "Ctrl+R", self._ask_to_rewind)
        add("Go to the log", "L", self._go_to_log)
        self.why = add("Why? Open the last roll’s chart", "W", self._explain)
        add("Damage report", "I", self._report_damage)
        screen.addActions(self.actions())
        log.currentRowChanged.connect(self.refresh)

    def refresh(self) -> None:
        settings, session = self._settings, self._controller.session
        for pace, action in self.paces.items():
            action.setChecked(pace == settings.pace)
        self.slower.setEnabled(settings.line_delay_ms < DELAYS_MS[-1])
        self.faster.setEnabled(settings.line_delay_ms > 0)
        self.real_dice.setChecked(self._controller.real_dice)
        self.motion.setChecked(settings.motion)
        self.hints.setChecked(settings.hints)
        self.undo.setEnabled(session.can_undo or session.can_correct)
        earlier = 0 <= self._log.currentRow() < self._log.count() - 1
        self.rewind.setEnabled(self._controller.in_hand.may_rewind and earlier)

    def _separate(self) -> None:
        QAction(self).setSeparator(True)

    def _set_pace(self, pace: Pace) -> None:
        self._settings.pace = pace
        self.refresh()

    def _slow_down(self) -> None:
        self._settings.line_delay_ms = min(ms for ms in DELAYS_MS if ms > self._settings.line_delay_ms)

    def _speed_up(self) -> None:
        self._settings.line_delay_ms = max(ms for ms in DELAYS_MS if ms < self._settings.line_delay_ms)

    def _switch_dice(self) -> None:
        self._controller.use_real_dice(not self._controller.real_dice)

    def _switch_motion(self) -> None:
        self._settings.motion = not self._settings.motion

    def _switch_hints(self) -> None:
        """Switched on again, they all come again."""
        self._settings.hints_seen = ()
        self._settings.hints = not self._settings.hints

    def _go_to_log(self) -> None:
        self._controller.pause()
        self._log.setFocus()

    def _explain(self) -> None:
        if rolls := [line.roll for line in self._log.lines if line.roll]:
            self._log.roll_chosen.emit(rolls[-1])

    def _report_damage(self) -> None:
        self._controller.pause()
        if panel := next((each for each in self._screen.findChildren(ShipPanel) if each.isVisible()), None):
            DamageReport(self._screen, panel.drawing.view).open()

    def _ask_to_rewind(self) -> None:
        line = self._log.currentRow()
        self._controller.pause()
        confirm_rewind(self._screen, self._log.lines[line], partial(self._controller.rewind, line))
