"""Small marks. Each state has a shape of its own, so that none is told by colour alone."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from bomber_campaign.gui.kit.paint import draw

# Each is drawn on a 16 by 16 grid as strokes: (how, path). "fill" and "line" take the icon's colour;
# "cut" is a line in the colour of the ground.
_SQUARE = "M3.5 1.5h9a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2v-9a2 2 0 0 1 2-2z"
_DISC = "M8 .5a7.5 7.5 0 0 1 0 15a7.5 7.5 0 0 1 0-15z"
_RING = "M8 1.3a6.7 6.7 0 0 1 0 13.4a6.7 6.7 0 0 1 0-13.4z"
_PLUS = "M7 4h2v3h3v2h-3v3h-2v-3h-3v-2h3z"
_BOMB = "M5.4 .5L8 1.8l2.6-1.3v2.8L9 5l1.5 3.4v3.9l-1 2.3L8 15.5l-1.5-.9l-1-2.3V8.4L7 5L5.4 3.3z"
_ICONS: dict[str, tuple[tuple[str, str], ...]] = {
    "kill": (("fill", "M8 .4l2.3 5.2l5.6 .5l-4.2 3.8l1.2 5.5L8 12.5L3.1 15.4l1.2-5.5L.1 6.1l5.6-.5z"),),
    "light_wound": (("line", _SQUARE), ("fill", _PLUS)),
    "serious_wound": (("fill", _SQUARE), ("line", _SQUARE), ("cut", "M8 4.6v6.8M4.6 8h6.8")),
    "killed": (("fill", _DISC), ("cut", "M5.2 5.2l5.6 5.6M10.8 5.2l-5.6 5.6")),
    "warning": (("fill", "M8 .8L15.8 14.4H.2z"), ("cut", "M8 6v3.2M8 12v.1")),
    "parachute": (
        ("fill", "M.8 7.5a7.2 7 0 0 1 14.4 0q-2.4-1.8-4.8 0q-2.4-1.8-4.8 0q-2.4-1.8-4.8 0z"),
        ("line", "M1.8 8L8 14.6L14.2 8M8 7v7"),
    ),
    "frostbite": (("line", "M8 1v14M2 4.5l12 7M2 11.5l12-7M6 1.8l2 2l2-2M6 14.2l2-2l2 2"),),
    "medal": (
        ("fill", "M3.5 .5h9v3.5L8 7L3.5 4zM8 6.7a4.5 4.5 0 0 1 0 9a4.5 4.5 0 0 1 0-9z"),
        ("cut", "M8 .8v3.4M8 11.2v.1"),
    ),
    "rabbits_foot": (
        ("fill", "M6 4.5h4l.4 3.5q2.6 2 2 5q-.6 2.7-4.4 2.7T3.6 13q-.6-3 2-5z"),
        ("line", "M8 .8a1.5 1.5 0 0 1 0 3a1.5 1.5 0 0 1 0-3z"),
        ("cut", "M6.4 13.4v2M9.6 13.4v2"),
    ),
    "prisoner": (("line", _SQUARE), ("line", "M5.8 2v12M10.2 2v12")),
    "missing": (("line", _RING), ("line", "M5.9 6.3a2.1 2.1 0 1 1 3.2 1.8q-1.1 .6-1.1 1.4M8 11.8v.1")),
    "home": (("fill", "M8 .8L15.5 8h-2v7h-4v-4.5h-3V15h-4V8h-2z"),),
    "fire": (
        ("fill", "M8 .3q.4 3 3 5.2q2.6 2.3 2.6 5a5.6 5.2 0 0 1-11.2 0q0-2.2 2-4q.2 1.8 1.3 2.3Q4.8 4 8 .3z"),
    ),
    "flak": (
        (
            "fill",
            "M8 0l1.4 4.6L14 2l-2.6 4.6L16 8l-4.6 1.4L14 14l-4.6-2.6L8 16l-1.4-4.6"
            "L2 14l2.6-4.6L0 8l4.6-1.4L2 2l4.6 2.6z",
        ),
    ),
    "bomb": (("fill", _BOMB),),
    "bomb_outline": (("thin", _BOMB),),
    "target": (("line", "M8 3a5 5 0 0 1 0 10a5 5 0 0 1 0-10zM8 .8v4M8 11.2v4M.8 8h4M11.2 8h4"),),
    "barred": (("line", _RING), ("line", "M3.4 12.6l9.2-9.2")),
    "info": (("fill", _DISC), ("cut", "M8 7.4v4.4M8 4.4v.1")),
    "tick": (("line", "M2.5 8.5l3.7 3.7l7.3-8.2"),),
    "level": (("line", "M5 8h6"),),
    "cross": (("line", "M3.5 3.5l9 9M12.5 3.5l-9 9"),),
    "dice": (("line", _SQUARE), ("line", "M5 5v.3M8 7.8v.3M11 10.7v.3")),
    "undo": (("line", "M5.5 2L2 5.5L5.5 9M2 5.5h7.5a4.3 4.3 0 0 1 0 8.6H6"),),
    "left": (("line", "M14 8H2M7 3L2 8l5 5"),),
    "right": (("line", "M2 8h12M9 3l5 5l-5 5"),),
    "up": (("line", "M8 14V2M3 7l5-5l5 5"),),
    "down": (("line", "M8 2v12M3 9l5 5l5-5"),),
    "play": (("fill", "M3 1.5L14 8L3 14.5z"),),
    "pause": (("fill", "M3 2h3.5v12H3zM9.5 2H13v12H9.5z"),),
}

NAMES = tuple(_ICONS)
FATE_ICONS = {
    "killed": "killed",
    "died_of_wounds": "killed",
    "lost_at_sea": "missing",
    "captured": "prisoner",
    "invalided": "serious_wound",
    "tour_complete": "home",
}


def paint(
    painter: QPainter, name: str, centre: QPointF, colour: QColor, ground: QColor, size: float = 16
) -> None:
    """Draw one of NAMES on a surface whose colour is `ground`."""
    _renderer(name, colour.name(), ground.name()).render(painter, draw.around(centre, size, size))


def icon(name: str, colour: QColor, ground: QColor) -> QIcon:
    """The mark as a QIcon, for list and table items."""
    picture = QPixmap(QSize(64, 64))
    picture.fill(Qt.GlobalColor.transparent)
    with draw.painting(picture) as painter:
        paint(painter, name, QPointF(32, 32), colour, ground, 64)
    return QIcon(picture)


@lru_cache(maxsize=256)
def _renderer(name: str, colour: str, ground: str) -> QSvgRenderer:
    styles = {
        "fill": f'fill="{colour}"',
        "line": f'fill="none" stroke="{colour}" stroke-width="1.5"',
        "thin": f'fill="none" stroke="{colour}"',
        "cut": f'fill="none" stroke="{ground}" stroke-width="1.9"',
    }
    paths = "".join(f'<path d="{path}" {styles[how]}/>' for how, path in _ICONS[name])
    svg = f'<svg viewBox="0 0 16 16"><g stroke-linecap="round" stroke-linejoin="round">{paths}</g></svg>'
    return QSvgRenderer(QByteArray(svg.encode()))
