"""Many routes from one base: a campaign's targets, or a tour's missions with their results."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QPixmap, QPixmapCache
from PySide6.QtWidgets import QSizePolicy, QWidget

from bomber_campaign.geography.atlas import lettering
from bomber_campaign.geography.framing import MapFrame
from bomber_campaign.geography.route import Route
from bomber_campaign.geography.space import Box
from bomber_campaign.geography.target_markers import Marker, Targets, shape
from bomber_campaign.gui.kit.look.theme import fade, fixed_font, font, palette
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.map.ink import neatline
from bomber_campaign.gui.map.ink.canvas import Canvas, Words
from bomber_campaign.gui.map.ink.land_and_sea import LandAndSea
from bomber_campaign.gui.map.ink.lettering import Lettered, Letterer
from bomber_campaign.gui.map.map_widget import MapWidget

_ROOMY = 340  # pixels each way, from which it is drawn as a full chart


class OverviewMap(MapWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._routes: tuple[Route, ...] = ()
        self._caption = ""
        self._picture: QPixmap | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Map of routes")

    def sizeHint(self) -> QSize:
        return QSize(300, 170)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 120)

    def show_routes(self, routes: Sequence[Route], caption: str = "") -> None:
        """Routes that have a result are marked with it, and a key is added."""
        if (tuple(routes), caption) == (self._routes, self._caption):
            return
        self._routes, self._caption = tuple(routes), caption
        self.setAccessibleDescription(_describe(routes))
        self.forget()
        self.update()

    def forget(self) -> None:
        self._picture = None

    def draw(self, canvas: Canvas) -> None:
        if self._picture is None:
            # Every briefing opens on the same map, which is slow to letter.
            key = repr((self._routes, self._caption, self._drawn_for))
            self._picture = QPixmap()
            if not QPixmapCache.find(key, self._picture):
                self._picture = self.picture(self._paint)
                QPixmapCache.insert(key, self._picture)
        canvas.painter.drawPixmap(0, 0, self._picture)

    def _paint(self, canvas: Canvas) -> None:
        sheet = self.above_caption() if self._caption else self.box()
        if self._routes:
            _paint_routes(canvas, self._routes, sheet)
        else:
            canvas.write(
                Words("No missions flown yet", font("map_italic", 14), palette().faded), sheet.centre
            )
        if self._caption:
            self.paint_caption(canvas, self._caption)
        self.paint_edge(canvas)


def _paint_routes(canvas: Canvas, routes: Sequence[Route], sheet: Box) -> None:
    p = palette()
    roomy = min(sheet.width, sheet.height) >= _ROOMY
    frame = MapFrame(routes, sheet.grown(-neatline.BORDER) if roomy else sheet, margin=44 if roomy else 14)
    ground, targets = LandAndSea(frame), Targets(routes, frame, radius=6 if roomy else 4.5)
    with canvas.clipped(frame.area):
        ground.paint(canvas, detailed=roomy)
        labels = _labels(ground, targets, roomy=roomy)
        if roomy:
            ground.paint_mountains(canvas, (label.boxes[0] for label in labels))
            neatline.paint_graticule(canvas, frame)
        for line in targets.lines:
            canvas.line(line, pen(fade(p.accent, 0.6 if len(targets.lines) > 1 else 1), 1.5 if roomy else 1))
        for label in labels:
            label.paint(canvas)
        canvas.disc(targets.base, targets.radius - 0.5, p.accent, pen(p.paper, 1.2))
        for marker in targets.markers:
            _paint_marker(canvas, marker, targets.radius)
        _paint_key(canvas, targets)
    if roomy:
        neatline.paint_border(canvas, frame)


def _labels(ground: LandAndSea, targets: Targets, *, roomy: bool) -> list[Lettered]:
    def words(text: str) -> Words:
        return Words(text, font("bold", 12), palette().ink)

    letterer = Letterer(ground, targets.space)
    for name in targets.names(lambda text: (words(text).width, words(text).height), over_routes=roomy):
        letterer.add(letterer.words(words(name.text), name.box))
    if roomy:
        letterer.regions([place for place in lettering(letterer.frame) if place.kind != "town"])
    return letterer.labels


def _paint_marker(canvas: Canvas, marker: Marker, radius: float) -> None:
    p = palette()
    fill = {"victory": p.friendly, "draw": p.paper, "defeat": p.accent, None: p.paper}[marker.result]
    edge = {"draw": p.ink, None: p.accent}.get(marker.result, fill)
    canvas.shape(shape(marker, radius), None, pen(p.paper, 3))
    canvas.shape(shape(marker, radius), fill, pen(edge, 1.3 if fill is p.paper else 0.4))


def _paint_key(canvas: Canvas, targets: Targets) -> None:
    if targets.key is None:
        return
    canvas.box(targets.key, palette().paper, pen(palette().ink, 0.8))
    for marker in targets.key_markers():
        _paint_marker(canvas, marker, 5)
        words = Words(marker.result or "", fixed_font("body", 12), palette().ink)
        canvas.write_from(words, marker.centre[0] + 10, marker.centre[1])


def _describe(routes: Sequence[Route]) -> str:
    flown = Counter(f"{route.target} ({route.result})" if route.result else route.target for route in routes)
    names = [name if times == 1 else f"{name}, {times} times" for name, times in flown.items()]
    return f"Routes to {'; '.join(names)}." if names else "No missions flown yet."
