"""The routes to tomorrow's targets, among what is left of earlier raids."""

from collections.abc import Sequence
from math import dist

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.geography.atlas import lettering
from bomber_campaign.geography.framing import MapFrame
from bomber_campaign.geography.route import Route, Track
from bomber_campaign.geography.space import BESIDE, Space, around
from bomber_campaign.gui.kit.look.theme import fixed_font, font, palette
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.map.flight_plan import BombDamage
from bomber_campaign.gui.map.ink import ribbon
from bomber_campaign.gui.map.ink.bomb_damage import letter_damage
from bomber_campaign.gui.map.ink.canvas import Canvas, Words
from bomber_campaign.gui.map.ink.land_and_sea import LandAndSea
from bomber_campaign.gui.map.ink.lettering import Letterer
from bomber_campaign.gui.map.ink.zones import Zones
from bomber_campaign.gui.map.map_widget import MapWidget

_ROOMY = 400  # pixels across, from which it takes in every damaged target and names the countries
_STOP = 9


class ChoiceMap(MapWidget):
    clicked = Signal(int)
    """On the target at that place among the routes."""

    def __init__(self) -> None:
        super().__init__()
        self._routes: Sequence[Route] = ()
        self._damage: Sequence[BombDamage] = ()
        self._chosen, self._tracks = 0, list[Track]()
        self._ground: QPixmap | None = None
        self.setAccessibleName("Map of the targets")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_targets(self, routes: Sequence[Route], chosen: int, damage: Sequence[BombDamage]) -> None:
        if (routes, damage) != (self._routes, self._damage):
            self.forget()
        self._routes, self._chosen, self._damage = routes, chosen, damage
        self.setAccessibleDescription(" ".join(each.in_words() + "." for each in damage))
        self.update()

    def forget(self) -> None:
        self._ground = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().x(), event.position().y()
        near = {dist(track.stops[-1], point): place for place, track in enumerate(self._tracks)}
        if near and min(near) <= 2 * _STOP:
            self.clicked.emit(near[min(near)])

    def draw(self, canvas: Canvas) -> None:
        if not self._routes:
            return
        self._ground = self._ground or self.picture(self._paint_ground)
        canvas.painter.drawPixmap(0, 0, self._ground)
        p, order = palette(), sorted(enumerate(self._tracks), key=lambda each: each[0] == self._chosen)
        for place, track in order:
            ribbon.ribbon(canvas, track.line, 4, flown=place == self._chosen)
        canvas.disc(self._tracks[0].stops[0], 4.5, p.accent, pen(p.paper, 1.2))
        for place, track in order:
            chosen = place == self._chosen
            canvas.disc(track.stops[-1], _STOP, p.accent if chosen else p.paper, pen(p.accent, 1.5))
            number = Words(str(place + 1), fixed_font("head", 14), p.on_accent if chosen else p.accent)
            canvas.write(number, track.stops[-1])
        self.paint_edge(canvas)

    def _paint_ground(self, canvas: Canvas) -> None:
        roomy, base = self.width() >= _ROOMY, self._routes[0].base
        beyond = [Route(base, (each.position,), each.name) for each in self._damage if roomy]
        frame = MapFrame([*self._routes, *beyond], self.box(), margin=26 if roomy else 20)
        self._tracks = [frame.track(route) for route in self._routes]
        letterer = Letterer(LandAndSea(frame), Space(frame.area.grown(-3)))
        letterer.ground.paint(canvas, detailed=roomy)
        Zones(max(self._tracks, key=lambda track: track.zones), None).paint_arcs(canvas, strength=0.2)
        self._name_targets(letterer)
        letter_damage(letterer, self._damage)
        if roomy:
            letterer.regions([place for place in lettering(frame) if place.kind != "town"])
        for label in letterer.labels:
            label.paint(canvas)

    def _name_targets(self, letterer: Letterer) -> None:
        for track in self._tracks:
            letterer.space.take_line(track.line, 3)
            letterer.space.take_disc(track.stops[-1], _STOP + 1)
        for route, track in zip(self._routes, self._tracks, strict=True):
            damage = (each.words for each in self._damage if each.name == route.target)
            words = Words(" ".join((route.target, *damage)), font("bold", 13), palette().ink)
            boxes = (
                box
                for gap in (5, 14)
                for box in around(track.stops[-1], _STOP + gap, words.width, words.height, BESIDE)
            )
            if box := letterer.space.first_free(box.within(letterer.space.area) for box in boxes):
                letterer.add(letterer.words(words, box))
