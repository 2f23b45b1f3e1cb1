"""Labels that show their text as it is, in the game's type."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QEnterEvent, QFont, QPaintEvent
from PySide6.QtWidgets import QLabel

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw

Style = Literal["display", "title", "heading", "caption", "value", "body", "bold", "note", "typed"]
Tone = Literal["text", "muted", "heading", "alert"]

_STYLES: dict[Style, tuple[Callable[[], QFont], Tone]] = {
    "display": (lambda: draw.caps_font(40), "text"),
    "title": (lambda: draw.caps_font(24), "text"),
    "heading": (lambda: draw.caps_font(14), "heading"),
    "caption": (lambda: draw.caps_font(13), "muted"),
    "value": (lambda: theme.font("bold", 16), "text"),
    "body": (lambda: theme.font("body", 14), "text"),
    "bold": (lambda: theme.font("bold", 14), "text"),
    "note": (lambda: theme.font("body", 13), "muted"),
    "typed": (lambda: theme.font("typed", 14), "text"),
}


class Label(QLabel):
    """Plain text. Unless it wraps it keeps to one line, and is elided, with a tooltip, when short of room.

    One that wraps is prose, and can be selected.
    """

    def __init__(
        self, text: str = "", style: Style = "body", *, tone: Tone | None = None, wrap: bool = False
    ) -> None:
        super().__init__()
        self._face, usual_tone = _STYLES[style]
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        if wrap:
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setText(text)
        self.setProperty("tone", tone or usual_tone)
        self._restyle()
        theme.changed.connect(self._restyle)

    def set_tone(self, tone: Tone) -> None:
        if tone != self.property("tone"):
            self.setProperty("tone", tone)
            self.style().polish(self)
            self.update()

    def is_elided(self) -> bool:
        return not self.wordWrap() and self.sizeHint().width() > self.width()

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint()
        return QSize(min(hint.width(), 48), hint.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.is_elided():
            super().paintEvent(event)
            return
        area = self.contentsRect()
        with draw.painting(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(area, self.alignment(), draw.elided(self.text(), self.font(), area.width()))

    def enterEvent(self, event: QEnterEvent) -> None:
        if not self.accessibleDescription():
            self.setToolTip(tips.plain(self.text()) if self.is_elided() else "")

    def _restyle(self) -> None:
        self.setFont(self._face())


class Notice(Label):
    """A label whose new words a screen reader says at once, such as why something is refused."""

    def setText(self, text: str) -> None:
        if text != self.text() and speech.listening():
            speech.announce(text, topic=f"notice {id(self)}", source=self)
        super().setText(text)
