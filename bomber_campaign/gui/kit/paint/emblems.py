"""Painters for dice, chart chips and the numbered tokens of crew stations."""

from enum import Enum

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import draw, icons, stamps

_IVORY = QColor("#f8f2df")
_PIP = QColor("#23271d")

# Which cells of a three-by-three grid hold a pip.
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


class Health(Enum):
    """What a station's token shows. The value is the same thing in words."""

    FIT = "fit"
    LIGHT = "light wound"
    SERIOUS = "serious wound"
    KILLED = "killed"
    VACANT = "vacant"


HEALTH_ICONS = {Health.LIGHT: "light_wound", Health.SERIOUS: "serious_wound", Health.KILLED: "killed"}


def die(
    painter: QPainter,
    x: float,
    y: float,
    face: int,
    size: float = 18,
    edge: QColor | None = None,
    pips: bool = True,
) -> None:
    """A die with its left side at `x` and its middle at `y`. Without pips, or past 6, it shows a numeral."""
    rect = QRectF(round(x), round(y - size / 2), round(size), round(size))
    look = ("die", face, size, edge and edge.rgba(), pips)
    stamps.paint(painter, rect, look, lambda onto: _die(onto, rect, face, size, edge, pips))


def _die(painter: QPainter, rect: QRectF, face: int, size: float, edge: QColor | None, pips: bool) -> None:
    middle = rect.center()
    draw.box(painter, rect, _IVORY, edge, radius=size / 5)
    if face not in _PIPS or not pips:
        numerals = theme.fixed_font("head", size * 0.75)
        draw.text(painter, middle.x(), middle.y(), str(face), numerals, _PIP, draw.CENTRE)
        return
    for cell in _PIPS[face]:
        draw.disc(painter, middle + QPointF(cell % 3 - 1, cell // 3 - 1) * size * 0.255, size * 0.095, _PIP)


def chip_rect(x: float, y: float, chart: str) -> QRectF:
    """Where `chip` draws, for laying out and for clicks."""
    height = theme.scaled(18)
    span = max(theme.scaled(38), draw.width(chart, theme.font("typed_bold", 12)) + 10)
    return QRectF(x, y - height / 2, span, height)


def chip(painter: QPainter, x: float, y: float, chart: str, inks: Inks, lit: bool = False) -> QRectF:
    """A chart's id in a frame, its left side at `x`. `lit` is for hover and focus."""
    rect = chip_rect(x, y, chart)
    whole = QRectF(rect.toRect())
    look = (
        "chip",
        chart,
        whole.height(),
        inks.heading.rgba(),
        (inks.ground if lit else inks.line).rgba(),
        lit,
    )
    stamps.paint(painter, whole, look, lambda onto: _chip(onto, whole, chart, inks, lit))
    return rect


def _chip(painter: QPainter, rect: QRectF, chart: str, inks: Inks, lit: bool) -> None:
    draw.box(painter, rect, inks.heading if lit else None, inks.heading if lit else inks.line, radius=3)
    colour, middle = inks.ground if lit else inks.heading, rect.center()
    draw.text(painter, middle.x(), middle.y(), chart, theme.font("typed_bold", 12), colour, draw.CENTRE)


def token(
    painter: QPainter, centre: QPointF, number: int, health: Health, inks: Inks, radius: float = 9
) -> None:
    """A station's number: round if fit, square or diamond if wounded, crossed if killed, hollow if vacant."""
    numeral = inks.field
    match health:
        case Health.FIT:
            draw.disc(painter, centre, radius, inks.text, inks.field)
        case Health.LIGHT:
            draw.box(painter, draw.around(centre, 2 * radius, 2 * radius), inks.alert, inks.field, radius=2)
        case Health.SERIOUS:
            corners = [draw.polar(centre, radius * 1.3, turn) for turn in range(0, 360, 90)]
            draw.shape(painter, draw.polygon(corners), inks.alert, inks.field)
        case Health.KILLED:
            draw.disc(painter, centre, radius, inks.field, inks.alert, 1.4)
            icons.paint(painter, "cross", centre, inks.alert, inks.field, radius * 1.5)
            return
        case Health.VACANT:
            draw.disc(painter, centre, radius - 0.5, inks.field, inks.muted, 1, (2, 2))
            numeral = inks.muted
    face = theme.fixed_font("head", radius * 1.48)
    draw.text(painter, centre.x(), centre.y(), str(number), face, numeral, draw.CENTRE)
