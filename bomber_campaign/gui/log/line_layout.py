"""How one line of the log is laid out and painted."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QWidget

from bomber_campaign.campaign.portraits import Bearing, Portrait
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import PADDING
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import draw, emblems, icons
from bomber_campaign.gui.kit.paint.faces import paint_face
from bomber_campaign.narration.lines import LogLine, explain
from bomber_campaign.referee.log import Roll
from bomber_campaign.rules.events import traits

_RIGHT = 12
_GAP = 8
_ICON_ROOM = 20
_WRAP = Qt.TextFlag.TextWordWrap
_FACE = 38
_BEARINGS: dict[str, Bearing] = {"light_wound": "plaster", "serious_wound": "bandaged"}
"""By the sort of deed."""


def in_words(line: LogLine) -> str:
    """All that the line shows, for a screen reader."""
    if not (roll := line.roll):
        return line.text
    return f"{line.text} Chart {roll.chart}, rolled {' and '.join(map(str, roll.faces))}, {_reading(line)}"


def _reading(line: LogLine) -> str:
    return explain(line) + (" (rolled again)" if line.roll and line.roll.rerolled else "")


def _is_harm(line: LogLine) -> bool:
    return line.tone == "grave" or (line.tone == "bad" and line.topic in ("damage", "crew"))


def _icon(line: LogLine) -> str:
    return traits(line.kind).picture or (
        "warning" if _is_harm(line) else "medal" if line.tone == "great" else ""
    )


def face_in(line: LogLine, faces: Mapping[int | None, Portrait]) -> Portrait | None:
    """His portrait as the line leaves him, if it is one of his big moments."""
    portrait, deed = faces.get(line.airman_id), traits(line.kind).deed
    if not (portrait and deed) or line.tone == "plain" or deed == "station":
        return None
    fatal = deed == "fate" and line.tone == "grave"
    return replace(portrait, bearing="mourned" if fatal else _BEARINGS.get(deed, portrait.bearing))


@dataclass(frozen=True, eq=False)
class LineLayout:
    """A line in a column of some width, at the text size of the moment."""

    line: LogLine
    width: int
    portrait: Portrait | None = None

    @cached_property
    def height(self) -> int:
        if self.line.tone == "heading":
            return theme.scaled(40)
        return round(self._reading_box.bottom()) + _GAP + 2

    def paint(self, painter: QPainter, inks: Inks, lit: bool, marked: bool = True) -> None:
        """From the painter's origin. `lit` shows that the chart can be opened; `marked` tints big moments."""
        line = self.line
        if line.tone == "heading":
            self._paint_heading(painter, inks)
            return
        colour = inks.alert if _is_harm(line) else inks.heading if line.tone == "great" else inks.text
        if marked and line.tone in ("grave", "great"):
            painter.fillRect(QRectF(0, 0, self.width, self.height), theme.fade(colour, 0.1))
            painter.fillRect(QRectF(0, 0, 3, self.height), colour)
        painter.setFont(self._face())
        painter.setPen(colour)
        painter.drawText(self._sentence_box, _WRAP, line.text)
        if icon := _icon(line):
            place = QPointF(self.width - _RIGHT - 7, _GAP + theme.scaled(9))
            icons.paint(painter, icon, place, colour if _is_harm(line) else inks.heading, inks.ground, 15)
        if line.roll:
            self._paint_roll(painter, line.roll, inks, lit)

    def paint_face(self, painter: QPainter, top: float, on: QWidget) -> None:
        """Apart from the rest, since a new face is slow to draw and may come a moment later."""
        if self.portrait:
            paint_face(painter, QRectF(PADDING, top + _GAP, _FACE, _FACE), self.portrait, on)

    def _paint_heading(self, painter: QPainter, inks: Inks) -> None:
        y, right = theme.scaled(23), self.width - _RIGHT
        span = draw.text(
            painter, PADDING, y, self.line.text, draw.caps_font(14), inks.text, room=right - PADDING
        )
        painter.fillRect(QRectF(PADDING + span + 6, y, max(0, right - PADDING - span - 6), 1), inks.line)

    def _paint_roll(self, painter: QPainter, roll: Roll, inks: Inks, lit: bool) -> None:
        y = self._sentence_box.bottom() + 5 + theme.scaled(9)
        x = emblems.chip(painter, PADDING, y, roll.chart, inks, lit).right() + 7
        pips = roll.dice.endswith(("d6", "d66"))
        for index, face in enumerate(roll.faces):
            emblems.die(painter, x + index * theme.scaled(21), y, face, theme.scaled(18), inks.line, pips)
        painter.setFont(theme.font("body", 13))
        painter.setPen(inks.muted)
        painter.drawText(self._reading_box, _WRAP, self._reading)

    def _face(self) -> QFont:
        return theme.font("bold" if _is_harm(self.line) or self.line.tone == "great" else "body", 14)

    @cached_property
    def _reading(self) -> str:
        return _reading(self.line)

    @cached_property
    def _sentence_box(self) -> QRectF:
        right = self.width - _RIGHT - (_ICON_ROOM if _icon(self.line) else 0)
        side = _FACE if self.portrait else 0
        box = _wrapped(self.line.text, self._face(), PADDING + side + _GAP * bool(side), _GAP, right)
        box.setHeight(max(box.height(), side))
        return box

    @cached_property
    def _reading_box(self) -> QRectF:
        """Beside the dice if two lines will do there, else under them. With no roll, it has no height."""
        if not (roll := self.line.roll):
            return QRectF(PADDING, self._sentence_box.bottom(), 0, 0)
        top, right, face = self._sentence_box.bottom() + 6, self.width - _RIGHT, theme.font("body", 13)
        left = emblems.chip_rect(PADDING, 0, roll.chart).right() + 11 + len(roll.faces) * theme.scaled(21)
        beside = _wrapped(self._reading, face, left, top, right)
        if beside.height() < 2.5 * _line_spacing(face) and beside.width() > 70:
            return beside
        return _wrapped(self._reading, face, PADDING, top + theme.scaled(21), right)


def _wrapped(words: str, face: QFont, left: float, top: float, right: float) -> QRectF:
    width = max(1, right - left)
    return QRectF(left, top, width, _wrapped_height(words, face, width))


@lru_cache(maxsize=4)
def _line_spacing(face: QFont) -> float:
    return QFontMetricsF(face).lineSpacing()


@lru_cache(maxsize=2048)
def _wrapped_height(words: str, face: QFont, width: float) -> float:
    return QFontMetricsF(face).boundingRect(QRectF(0, 0, width, 0), _WRAP, words).height()
