"""Finds room for the call-outs round the ship, and draws them."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QPainter, QTransform

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import art, draw, icons, placing
from bomber_campaign.gui.mission.ship.ship_view import Callout, ShipView

_EDGE = 14
_KEEL_CLEARANCE = 27  # leaves room for the crew's tokens, and for the lines to pass
_NARROWEST = 70
_ICON_ROOM = 18


@dataclass(frozen=True)
class Placed:
    callout: Callout
    box: QRectF
    port: bool
    anchor: QPointF | None


def describe(callout: Callout) -> str:
    return tips.lines(": ".join(part for part in (callout.title, callout.detail) if part), callout.tip)


def lay_out(view: ShipView, area: QRectF, onto: QTransform) -> list[Placed]:
    slots = _slots(area, [onto.mapRect(box) for box in art.outline(view.art)]) if view.callouts else []
    if not slots:
        return []
    callouts, placed = list(view.callouts), []
    if len(callouts) > len(slots):
        last = slots.pop()
        callouts, rest = callouts[: len(slots)], callouts[len(slots) :]
        more = Callout("", f"+{len(rest)} more", tip=tips.lines(*map(describe, rest)), icon="")
        placed.append(_place(more, last, area, None))
    spots = [art.spot(view.art, callout.section) for callout in callouts]
    anchors = [None if spot is None else onto.map(spot) for spot in spots]
    chosen = placing.assign(len(callouts), len(slots), lambda c, s: _cost(callouts[c], anchors[c], slots[s]))
    return placed + [_place(callouts[c], slots[s], area, anchors[c]) for c, s in enumerate(chosen)]


def paint_leaders(painter: QPainter, placed: Sequence[Placed], inks: Inks) -> None:
    for item in placed:
        if item.anchor is not None:
            draw.line(painter, _leader(item, item.anchor, placed), inks.alert)
            draw.disc(painter, item.anchor, 2.5, inks.alert)


def paint_words(painter: QPainter, item: Placed, inks: Inks) -> None:
    callout, box, y = item.callout, item.box, _title_y(item.box)
    x, align = (box.left(), draw.LEFT) if item.port else (box.right(), draw.RIGHT)
    indent = _indent(callout, box)
    title_x = x + indent if item.port else x
    title, detail = _lines(callout, box.width() - indent)
    if callout.brief and draw.width(detail, _detail_face()) > box.width() + 0.5:
        detail = callout.brief
    span = draw.text(painter, title_x, y, title, _title_face(), inks.alert, align, box.width() - indent)
    if indent:
        icon_x = x + 7 if item.port else x - span - 11
        icons.paint(painter, callout.icon, QPointF(icon_x, y), inks.alert, inks.ground, 14)
    draw.text(painter, x, y + theme.scaled(14), detail, _detail_face(), inks.text, align, box.width())


def _lines(callout: Callout, room: float) -> tuple[str, str]:
    """A long title runs on into the second line, if that is free."""
    words = callout.title.split()
    for fitting in range(0 if callout.detail else len(words), 0, -1):
        if draw.width(first := " ".join(words[:fitting]), _title_face()) <= room + 0.5:
            return first, " ".join(words[fitting:])
    return callout.title, callout.detail


def _slots(area: QRectF, ship: Sequence[QRectF]) -> list[QRectF]:
    """Rows down both sides, wherever the ship leaves enough width."""
    height, middle, left = theme.scaled(29), area.center().x(), area.left() + _EDGE
    slots, y, parts = [], area.top(), [(box.left(), box.top(), box.bottom()) for box in ship]
    while y + height <= area.bottom():
        blocked = [edge - 3 for edge, top, bottom in parts if top < y + height - 2 and bottom > y + 2]
        span = min([middle - _KEEL_CLEARANCE, *blocked]) - left
        if span < _NARROWEST:
            y += 1
            continue
        slots += [QRectF(left, y, span, height), QRectF(2 * middle - left - span, y, span, height)]
        y += height + 2
    return slots


def _cost(callout: Callout, anchor: QPointF | None, slot: QRectF) -> float:
    cut = max(0, _width(callout) - slot.width())
    return (0 if anchor is None else draw.distance(anchor, slot.center()) ** 2) + 250 * cut


def _place(callout: Callout, slot: QRectF, area: QRectF, anchor: QPointF | None) -> Placed:
    port, span = slot.center().x() < area.center().x(), min(slot.width(), _width(callout))
    left = slot.left() if port else slot.right() - span
    return Placed(callout, QRectF(left, slot.top(), span, slot.height()), port, anchor)


def _leader(item: Placed, anchor: QPointF, placed: Sequence[Placed]) -> list[QPointF]:
    """Out from the title, past the words of any call-out in the way, then to the spot."""
    y, inward = _title_y(item.box), 1 if item.port else -1
    title = draw.width(item.callout.title, _title_face()) + _indent(item.callout, item.box)
    start = (item.box.left() if item.port else item.box.right()) + inward * (min(title, item.box.width()) + 5)
    top, bottom = sorted((y, anchor.y()))
    passed = (
        (other.box.right() if item.port else -other.box.left()) + 5
        for other in placed
        if other.port == item.port and other.box.top() < bottom and other.box.bottom() > top
    )
    corner = inward * max([inward * start, *passed])
    return [QPointF(start, y), QPointF(corner, y), anchor]


def _indent(callout: Callout, box: QRectF) -> float:
    """The icon gives way to the title when there is not room for both."""
    fits = draw.width(callout.title, _title_face()) + _ICON_ROOM <= box.width() + 0.5
    return _ICON_ROOM if callout.icon and fits else 0


def _width(callout: Callout) -> float:
    title = draw.width(callout.title, _title_face()) + (_ICON_ROOM if callout.icon else 0)
    return max(title, draw.width(callout.detail, _detail_face()))


def _title_y(box: QRectF) -> float:
    return round(box.top() + theme.scaled(8)) + 0.5


def _title_face() -> QFont:
    return theme.font("bold", 13)


def _detail_face() -> QFont:
    return theme.font("body", 12)
