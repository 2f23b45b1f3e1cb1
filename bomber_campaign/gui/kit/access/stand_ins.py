"""The parts of a painted widget, as a screen reader meets them.

Each is a real child widget that draws nothing. Qt then answers the reader on every system, and no accessible
interface written in Python is left for it to delete after Python has gone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

_FOCUS_EVENTS = (QEvent.Type.FocusIn, QEvent.Type.FocusOut)
_TABS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


@dataclass(frozen=True)
class SpokenPart:
    """It is read as text; with `press`, as a button; and with `checked` too, as a check box."""

    id: str
    name: str
    rect: QRectF
    description: str = ""
    press: Callable[[], object] | None = field(default=None, compare=False)
    checked: bool | None = None


class _Text(QLabel):
    def __init__(self, host: QWidget) -> None:
        super().__init__(host, textFormat=Qt.TextFormat.PlainText)

    def show_part(self, part: SpokenPart) -> None:
        self.setText(part.name)

    def paintEvent(self, event: QPaintEvent) -> None:
        pass


class _Button(QAbstractButton):
    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self.clicked.connect(self._press)
        self.toggled.connect(self._press)

    def show_part(self, part: SpokenPart) -> None:
        self._part = None  # Being ticked from here is no press.
        self.setAccessibleName(part.name)
        self.setCheckable(part.checked is not None)
        self.setChecked(bool(part.checked))
        self._part = part

    def nextCheckState(self) -> None:
        """The part says whether it is ticked."""

    def paintEvent(self, event: QPaintEvent) -> None:
        pass

    def _press(self) -> None:
        if self._part and self._part.press:
            self._part.press()
            self.update()


class StandIns(QObject):
    """Keeps a widget for each part. One may hold the host's focus, but the host gets the keys as before."""

    def __init__(
        self, host: QWidget, parts: Callable[[], Sequence[SpokenPart]], current: Callable[[], str | None]
    ) -> None:
        super().__init__(host)
        self._host, self._parts, self._current = host, parts, current
        self._widgets: dict[tuple[str, bool], _Text | _Button] = {}
        self._passing_focus = False
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._refresh)
        host.installEventFilter(self)

    def refresh_soon(self) -> None:
        self._timer.start()

    def have_focus(self) -> bool:
        return QApplication.focusWidget() in self._widgets.values()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _FOCUS_EVENTS:
            if not self._passing_focus:
                self._host.update()
                if watched is not self._host:
                    QApplication.sendEvent(self._host, event)
            return self._passing_focus
        if event.type() == QEvent.Type.KeyPress and watched is not self._host:
            if isinstance(event, QKeyEvent) and event.key() in _TABS:
                self._pass_focus(self._host)  # Only the host has a place in the order of tabbing.
            event.ignore()
            return True
        return False

    def _refresh(self) -> None:
        parts = {(part.id, part.press is not None): part for part in self._parts()}
        focused, old, current = self._host.hasFocus(), self._widgets, self._current()
        self._widgets = {key: old.get(key) or self._new(part) for key, part in parts.items()}
        for key, widget in self._widgets.items():
            widget.show_part(parts[key])
            if widget.accessibleDescription() != parts[key].description:
                widget.setAccessibleDescription(parts[key].description)
            widget.setGeometry(parts[key].rect.toAlignedRect())
            widget.show()
        if focused:
            self._pass_focus(next((w for (id, _), w in self._widgets.items() if id == current), self._host))
        for key in old.keys() - parts.keys():
            old[key].hide()
            old[key].deleteLater()
        if list(old) != list(parts):
            for widget in self._widgets.values():
                widget.raise_()  # They are read in the order in which they are stacked.

    def _new(self, part: SpokenPart) -> _Text | _Button:
        widget = _Button(self._host) if part.press else _Text(self._host)
        widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        widget.setAttribute(Qt.WidgetAttribute.WA_NoSystemBackground)
        # A reader passes over what cannot take the focus. Tab does not stop here, and no click arrives.
        widget.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        widget.installEventFilter(self)
        return widget

    def _pass_focus(self, widget: QWidget) -> None:
        self._passing_focus = True
        widget.setFocus()
        self._passing_focus = False
