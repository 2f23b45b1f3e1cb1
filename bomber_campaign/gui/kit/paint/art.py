"""The aircraft drawings. One unit is one inch, the nose is at 0,0, and heading 0 is up the screen."""

import html
import math
import operator
import re
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from xml.dom import minidom

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap, QTransform
from PySide6.QtSvg import QSvgRenderer

from bomber_campaign.charts.assets import drawings
from bomber_campaign.charts.schema.table_rows import MOST_ENGINES
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import BLACK, fade
from bomber_campaign.gui.kit.paint import draw, placing, stamps
from bomber_campaign.paths import RESOURCES

BOMBER = "b17f"
FIGHTER = "me109"

_LEAST_SPAN, _MOST_SPAN, _MOST_LENGTH = 300, 1400, 1050
_GAP = "\0"
"""No drawing can hold it, since XML forbids it."""

ENGINES = tuple(f"engine_{number}" for number in range(1, MOST_ENGINES + 1))
SECTIONS = (
    *ENGINES,
    *("nose", "pilot_compartment", "bomb_bay", "radio_room", "waist", "tail"),
    *("port_wing", "starboard_wing"),
)

# Twin-engined night fighters that have no drawing of their own look most like the Me 110.
_LOOKALIKES = dict.fromkeys(("ju88", "do217", "he219", "me210", "me410", "bf110"), "me110")


def resolve(art: str, fallback: str = BOMBER) -> str:
    """The drawing to use for a key or a name: its own, a near name's, or `fallback`."""
    return art if drawings.is_from_a_mod(art) and drawings.svg_of(art) else _nearest(art, fallback)


@lru_cache(maxsize=256)
def _nearest(art: str, fallback: str) -> str:
    if drawings.is_outline(art) and drawings.svg_of(art):
        return art
    name = re.sub(r"[^a-z0-9]", "", art.lower())
    known = {drawing: drawing for drawing in _drawings()} | _LOOKALIKES
    return next((drawing for prefix, drawing in known.items() if name.startswith(prefix)), fallback)


def bounds(art: str) -> QRectF:
    """The whole drawing, in its own units."""
    name = resolve(art)
    return _to_inches(name).mapRect(_renderer(name).viewBoxF())


def enlargement(art: str) -> float:
    """How much to enlarge a small bomber, so that it fills the room that is kept for a heavy one."""
    return max(1.0, fit(art, 0.85 * _MOST_SPAN, 0.85 * _MOST_LENGTH))


def fit(art: str, width: float, height: float) -> float:
    """The largest scale at which the drawing fits a box."""
    box = bounds(art)
    return max(0.001, min(width / box.width(), height / box.height()))


def section(art: str, name: str) -> QRectF | None:
    """A section's bounds in drawing units, or None if this drawing has no such section."""
    box = _element(resolve(art), name)
    return None if box is None else QRectF(box)


def station(art: str, name: str) -> QPointF | None:
    """A crew station in drawing units, or None if this drawing has no such station."""
    circle = section(art, f"station_{name}")
    return None if circle is None else circle.center()


def spot(art: str, name: str) -> QPointF | None:
    """Where to point at a section or station, in drawing units, or None if the drawing has neither."""
    box = section(art, name)
    if box is None:
        return station(art, name)
    if name.endswith("_wing"):
        return QPointF(box.center().x() * 0.58, box.top() + box.height() * 0.76)
    if name == "waist" or name.startswith("engine_"):
        return QPointF(box.center().x(), box.top() + box.height() * 0.8)  # clear of tokens and numbers
    return box.center()


def outline(art: str) -> list[QRectF]:
    """Boxes that together cover a bomber, in drawing units, for keeping labels off it."""
    boxes = {name: box for name in SECTIONS if (box := section(art, name)) is not None}
    for name, box in boxes.items():
        if name.startswith("engine_"):
            box.adjust(-40, -24, 40, 0)  # the propeller
    whole = bounds(art)
    span, length = whole.width(), whole.height()
    # A drawing that marks no sections is taken to be the usual cross.
    if not {"nose", "tail"} <= boxes.keys():
        boxes["fuselage"] = QRectF(-span / 20, whole.top(), span / 10, length)
    if "port_wing" not in boxes:
        boxes["wings"] = wing(art).united(wing(art).translated(span / 2, 0))
    return list(boxes.values())


def wing(art: str) -> QRectF:
    """The port wing, or where it is likely to be."""
    whole = bounds(art)
    likely = QRectF(whole.left(), whole.top() + whole.height() / 4, whole.width() / 2, whole.height() / 4)
    return section(art, "port_wing") or likely


def placement(art: str, centre: QPointF, scale: float, heading: float = 0) -> QTransform:
    """Maps drawing units to where `paint` puts them."""
    middle = bounds(art).center()
    placed = QTransform().translate(centre.x(), centre.y()).rotate(heading)
    return placed.scale(scale, scale).translate(-middle.x(), -middle.y())


def paint(
    painter: QPainter,
    art: str,
    centre: QPointF,
    scale: float,
    heading: float = 0,
    *,
    tinted: Iterable[str] = (),
    shadow: float = 0,
    rim: QColor | None = None,
) -> None:
    """Draw an aircraft centred on a point, at `scale` pixels a unit, turned clockwise by `heading`.

    `tinted` sections take the damage colour, `shadow` is how far its shadow falls, and `rim` outlines it.
    """
    if not painter.opacity():
        return
    name = resolve(art)
    box = bounds(name)
    target = QRectF(0, 0, box.width() * scale, box.height() * scale)
    target.moveCenter(QPointF())
    turned = bool(heading) or painter.deviceTransform().isRotating()
    density = _density(painter, turned=turned)
    stamp = partial(_stamp_turned, heading=heading) if turned else _stamp_upright
    size = max(1, round(target.width() * density)), max(1, round(target.height() * density))
    if shadow:
        ghost = _silhouette(name, size, fade(BLACK, 0.2).rgba())
        stamp(painter, ghost, target, centre + QPointF(shadow * 0.6, shadow))
    look = (name, size, frozenset(tinted), theme.palette().damage.name())
    if rim is None:
        stamp(painter, _picture(*look), target, centre)
    else:
        pixels = max(1, round(density))
        edge = pixels / density
        rimmed = _rimmed(*look, rim.rgba(), pixels)
        stamp(painter, rimmed, placing.grown(target, edge), centre)


def paint_icon(painter: QPainter, box: QRectF) -> None:
    """The game's own icon."""
    _renderer("icon").render(painter, box)


def _density(painter: QPainter, *, turned: bool) -> float:
    """The device's pixels to a point, or twice as many, so that a turned drawing stays smooth."""
    onto = painter.deviceTransform()
    return (2 if turned else 1) * max(0.01, round(math.hypot(onto.m11(), onto.m12()), 2))


def _stamp_upright(painter: QPainter, picture: QPixmap, target: QRectF, centre: QPointF) -> None:
    stamps.copy(painter, picture, centre + target.topLeft())


def _stamp_turned(
    painter: QPainter, picture: QPixmap, target: QRectF, centre: QPointF, heading: float
) -> None:
    with draw.at(painter, centre, heading):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(target, picture, QRectF(picture.rect()))


@cache
def _drawings() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in (RESOURCES / "aircraft").glob("*.svg") if file.stem != "icon"))


@lru_cache(maxsize=64)
def _renderer(name: str) -> QSvgRenderer:
    return _render_with(name, frozenset(), "")


@lru_cache(maxsize=2)
def _tinted_renderer(name: str, tinted: frozenset[str], tint: str) -> QSvgRenderer:
    return _render_with(name, tinted, tint)


def _render_with(name: str, tinted: frozenset[str], tint: str) -> QSvgRenderer:
    """The `tinted` shapes are filled."""
    (start, *rest), shapes = _cut_at_shapes(name)
    fills = (
        plain if tinted.isdisjoint(within) else filled.replace(_GAP, tint) for within, plain, filled in shapes
    )
    return QSvgRenderer(QByteArray((start + "".join(map(operator.add, fills, rest))).encode()))


@lru_cache(maxsize=16)
def _cut_at_shapes(name: str) -> tuple[list[str], list[tuple[set[str], str, str]]]:
    """The drawing's text, with its stations' markers hidden, cut wherever a shape could be tinted.

    For each cut: the ids that the shape lies within, and its attributes when plain and when tinted.
    """
    drawing = minidom.parseString(drawings.svg_of(name).encode())
    within: dict[object, set[str]] = {}
    shapes = []
    for element in drawing.getElementsByTagName("*"):
        marker = element.getAttribute("id")
        if marker.startswith("station_"):
            _restyle(element, "opacity", "0")
        within[element] = within.get(element.parentNode, set()) | ({marker} if marker else set())
        if within[element] and element.getAttribute("fill") != "none":
            plain = _paint_of(element)
            _restyle(element, "fill", _GAP)
            shapes.append((within[element], plain, _paint_of(element)))
            if element.hasAttribute("style"):
                element.removeAttribute("style")
    return drawing.toxml().split(f' fill="{_GAP}"'), shapes


def _paint_of(element: minidom.Element) -> str:
    names = filter(element.hasAttribute, ("fill", "style"))
    return "".join(f' {name}="{html.escape(element.getAttribute(name))}"' for name in names)


def _restyle(element: minidom.Element, name: str, value: str) -> None:
    """Drawing programs write a style, which would outrank the attribute."""
    element.setAttribute(name, value)
    if style := element.getAttribute("style"):
        element.setAttribute("style", f"{style.rstrip('; ')};{name}:{value}")


@lru_cache(maxsize=64)
def _to_inches(name: str) -> QTransform:
    """A mod's drawing may be in any units, and anywhere on its page."""
    box = _renderer(name).viewBoxF()
    in_inches = _LEAST_SPAN <= box.width() <= _MOST_SPAN and box.height() <= _MOST_LENGTH
    scale = 1 if in_inches or box.isEmpty() else min(_MOST_SPAN / box.width(), _MOST_LENGTH / box.height())
    return QTransform.fromScale(scale, scale).translate(-box.center().x(), 0)


@lru_cache(maxsize=256)
def _element(name: str, element: str) -> QRectF | None:
    renderer = _renderer(name)
    if not renderer.elementExists(element):
        return None
    onto = renderer.transformForElement(element) * _to_inches(name)
    return onto.mapRect(renderer.boundsOnElement(element))


def _drawn(name: str, size: tuple[int, int], tinted: frozenset[str], tint: str) -> QPixmap:
    image = QImage(QSize(*size), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        (_tinted_renderer(name, tinted, tint) if tinted else _renderer(name)).render(painter)
    return QPixmap.fromImage(image)


_picture = lru_cache(maxsize=24)(_drawn)


@lru_cache(maxsize=16)
def _rimmed(
    name: str, size: tuple[int, int], tinted: frozenset[str], tint: str, rim: int, pixels: int
) -> QPixmap:
    picture = QPixmap(size[0] + 2 * pixels, size[1] + 2 * pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        for across, down in ((0, 1), (2, 1), (1, 0), (1, 2)):
            painter.drawPixmap(across * pixels, down * pixels, _silhouette(name, size, rim))
        painter.drawPixmap(pixels, pixels, (_drawn if tinted else _picture)(name, size, tinted, tint))
    return picture


@lru_cache(maxsize=24)
def _silhouette(name: str, size: tuple[int, int], rgba: int) -> QPixmap:
    shape = _picture(name, size, frozenset(), theme.palette().damage.name()).copy()
    with QPainter(shape) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(shape.rect(), QColor.fromRgba(rgba))
    return shape
