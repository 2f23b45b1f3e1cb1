"""One mission's plotting chart: framed, and lettered with all that does not change in flight."""

from functools import partial

from bomber_campaign.geography.atlas import lettering
from bomber_campaign.geography.framing import MapFrame
from bomber_campaign.geography.space import Box, Space, around, corners
from bomber_campaign.gui.kit.look.theme import palette, scaled
from bomber_campaign.gui.map.flight_plan import Plan
from bomber_campaign.gui.map.ink import neatline, ribbon
from bomber_campaign.gui.map.ink.bomb_damage import letter_damage
from bomber_campaign.gui.map.ink.canvas import Canvas
from bomber_campaign.gui.map.ink.land_and_sea import LandAndSea
from bomber_campaign.gui.map.ink.lettering import Lettered, Letterer, Plate, leader
from bomber_campaign.gui.map.ink.zones import Zones

CLEARANCE = 4
"""Pixels between a note and any other lettering."""


def fanned(first: float, step: int = 15) -> list[float]:
    """Every bearing, working outwards on both sides of the first."""
    return [first, *(first + side * off for off in range(step, 181, step) for side in (1, -1))]


class MapPlot:
    """Labels keep clear of the bomber wherever on the route it may be, so none moves as it flies."""

    def __init__(self, plan: Plan, sheet: Box) -> None:
        self.plan, self.sheet = plan, sheet
        area = sheet.grown(-neatline.BORDER)
        self.frame = MapFrame([plan.route], area, margin=max(scaled(68), min(area.width, area.height) * 0.12))
        self.track = self.frame.track(plan.route)
        self.ground = LandAndSea(self.frame)
        self.zones = Zones(self.track, plan.cover_zone)
        # The counter is as large as it can be without hiding the zones on either side.
        self.counter = max(27, min(40, self.track.shortest_leg() - ribbon.STOP_RADIUS))
        self.room_for_notes = self._room(7)
        for stop in self.track.stops:
            self.room_for_notes.take_disc(stop, ribbon.STOP_RADIUS + 1)
        self.labels = self._letter()

    def paint_ground(self, canvas: Canvas) -> None:
        canvas.box(self.sheet, palette().paper)
        with canvas.clipped(self.frame.area):
            self.ground.paint(canvas, detailed=True)
            self.ground.paint_mountains(canvas, (box for label in self.labels for box in label.boxes))
            neatline.paint_graticule(canvas, self.frame)
            self.zones.paint_arcs(canvas)
            ribbon.flak(canvas, self.track.stops[-1], self.counter - 3)
        neatline.paint_border(canvas, self.frame)

    def _room(self, clearance: float) -> Space:
        """The space inside the frame that is so far from the route, and off the target's flak."""
        space = Space(self.frame.area.grown(-5))
        space.take_line(self.track.line, clearance)
        space.take_disc(self.track.stops[-1], self.counter)
        return space

    def _letter(self) -> list[Lettered]:
        letterer = Letterer(self.ground, self._room(self.counter + 1))
        self._name_target(letterer)
        self._place_cartouche(letterer)
        letter_damage(letterer, self.plan.damage)
        self.zones.letter_numbers(letterer)
        self.zones.letter_cover(letterer)
        self.zones.keep_off_cover(letterer)
        places = lettering(letterer.frame)
        regions = [place for place in places if place.kind != "town"]
        letterer.regions([place for place in regions if place.kind == "range"])
        self._place_compass(letterer)
        letterer.regions([place for place in regions if place.kind != "range"])
        letterer.towns([*self.plan.places, *(place for place in places if place.kind == "town")])
        return letterer.labels

    def _name_target(self, letterer: Letterer) -> None:
        p, route, stops = palette(), self.plan.route, self.track.stops
        damage = (each.words for each in self.plan.damage if each.name == route.target)
        plate = Plate(route.target, " · ".join((route.target_type, *damage)), p.ink, p.paper)
        from_south = not 45 < self.track.heading(self.track.zones) < 315
        boxes = (
            box.within(self.frame.area.grown(-8))
            for gaps in ((5, 14), (28, 48))
            for angle in fanned(0 if from_south else 180, 10)
            for gap in gaps
            for box in around(stops[-1], self.counter + gap, plate.width, plate.height, [angle])
        )
        if box := letterer.space.first_free(boxes):
            line = leader(stops[-1], self.counter - 3, box)
            for space in (letterer.space, self.room_for_notes):
                space.take_line(line, 3)
            self._fix(letterer, Lettered(route.target, (box,), partial(plate.paint, box=box, leader=line)))

    def _fix(self, letterer: Letterer, label: Lettered) -> None:
        """Add a label that no note may cover."""
        letterer.add(label, 5)
        self.room_for_notes.take(label.boxes[0].grown(CLEARANCE + 1))

    def _place_cartouche(self, letterer: Letterer) -> None:
        if box := letterer.space.first_free(self._corners(*neatline.CARTOUCHE, inset=12)):
            paint = partial(neatline.paint_cartouche, box=box, frame=self.frame, plan=self.plan)
            self._fix(letterer, Lettered("Cartouche", (box,), paint).stamped())

    def _place_compass(self, letterer: Letterer) -> None:
        """At sea if it can be, as is the custom."""
        boxes = [box for inset in (20, 50, 80) for box in self._corners(*neatline.COMPASS, inset=inset)]
        boxes.sort(key=lambda box: self.ground.is_land(box.centre))
        if box := letterer.space.first_free(boxes):
            paint = partial(neatline.paint_compass, box=box, frame=self.frame)
            letterer.add(Lettered("Compass", (box,), paint, worth=6).stamped())

    def _corners(self, width: float, height: float, inset: float) -> list[Box]:
        return corners(self.frame.area.grown(-inset), width, height, away_from=self.track.stops)
