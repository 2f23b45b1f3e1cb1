"""The preferences. Nothing changes unless the dialog is accepted."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QComboBox, QRadioButton, QSlider, QWidget

from bomber_campaign.gui.kit.buttons import key_names
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.fields import Explained
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import STRETCH, column, row
from bomber_campaign.gui.settings import LONGEST_DELAY_MS, Pace, Settings

_PACES: dict[Pace, tuple[str, str]] = {
    "roll_by_roll": ("Roll by roll", "Every roll waits for you."),
    "decisions": ("Every choice", "Play stops at each zone and each attack."),
    "what_matters": ("What matters", "Quiet zones fly by, up to a choice that could matter."),
    "autopilot": ("Autopilot", "It flies on until something serious happens."),
}
_SWITCHES = {
    "motion": ("Motion", "Fighters, tracer, flak and parachutes move."),
    "hints": ("Hints", "Short tips in place. Turning them on shows them afresh."),
    "odds": ("Odds", "At a hard choice, work out how each way is likely to end."),
    "sound": ("Sound", key_names("Ctrl+U turns it off and on.")),
}
_SIZES = ("Normal", "Large", "Largest")
_STEP_MS = 50


class PreferencesDialog(Dialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        paces = {pace: Explained(QRadioButton(), *words) for pace, words in _PACES.items()}
        switches = {name: Explained(QCheckBox(), *words) for name, words in _SWITCHES.items()}
        delay, delay_words, size = QSlider(Qt.Orientation.Horizontal), Label(style="note"), QComboBox()
        pace = column(
            Label("Pace", "heading"),
            *paces.values(),
            STRETCH,
            8,
            Label("Pause between lines", "heading"),
            delay,
            delay_words,
        )
        volume = QSlider(Qt.Orientation.Horizontal)
        look = column(
            Label("Sight and sound", "heading"),
            *switches.values(),
            row(Label("Volume", "note"), volume),
            STRETCH,
            row(Label("Text size", "heading"), size),
        )
        sides = row(spacing=28)
        sides.addLayout(pace, 1)
        sides.addLayout(look, 1)
        super().__init__(parent, "Preferences", sides, accept="Apply")
        self.paces = {pace: line.button for pace, line in paces.items()}
        self.switches = {name: line.button for name, line in switches.items()}
        self.delay, self.text_size, self._delay_words, self._settings = delay, size, delay_words, settings
        self.volume = volume
        self._fill()
        self.set_width(theme.scaled(640))

    def accept(self) -> None:
        settings = self._settings
        if self.switches["hints"].isChecked() and not settings.hints:
            settings.hints_seen = ()
        for name, box in self.switches.items():
            setattr(settings, name, box.isChecked())
        settings.line_delay_ms = self.delay.value() * _STEP_MS
        settings.volume = self.volume.value()
        settings.text_scale = self.text_size.currentData()
        settings.pace = next(pace for pace, button in self.paces.items() if button.isChecked())
        super().accept()

    def _fill(self) -> None:
        settings, group = self._settings, QButtonGroup(self)
        for button in self.paces.values():
            group.addButton(button)
        self.paces[settings.pace].setChecked(True)
        for name, box in self.switches.items():
            box.setChecked(getattr(settings, name))
        self.delay.setAccessibleName("Pause between the log's lines")
        self.delay.setRange(0, LONGEST_DELAY_MS // _STEP_MS)
        self.delay.setValue(round(settings.line_delay_ms / _STEP_MS))
        self.delay.valueChanged.connect(self._show_delay)
        self._show_delay()
        self.volume.setAccessibleName("Volume")
        self.volume.setRange(0, 100)
        self.volume.setValue(settings.volume)
        self.text_size.setAccessibleName("Text size")
        for name, scale in zip(_SIZES, theme.TEXT_SCALES, strict=True):
            self.text_size.addItem(name, scale)
        self.text_size.setCurrentIndex(text_step(settings))

    def _show_delay(self) -> None:
        seconds = self.delay.value() * _STEP_MS / 1000
        self._delay_words.setText(
            f"{seconds:g} s: less is faster" if seconds else "None: the lines come all at once"
        )


def text_step(settings: Settings) -> int:
    """Which of the text sizes is nearest to the one in force."""
    scales = theme.TEXT_SCALES
    return min(range(len(scales)), key=lambda step: abs(scales[step] - settings.text_scale))
