"""One mission's plotting chart: framed, and lettered with all that does not change in flight."""

from functools import partial

from bomber_campaign.geography.atlas import lettering
from bomber_campaign.geography.framing import Frame
from bomber_campaign.geography.space import Box, Space, around, corners
from bomber_campaign.gui.kit.theme import palette
from bomber_campaign.gui.map import marks, neatline, ornaments
from bomber_campaign.gui.map.canvas import Canvas
from bomber_campaign.gui.map.ground import Ground
from bomber_campaign.gui.map.labels import Label, Letterer, Plate
from bomber_campaign.gui.map.model import Plan
from bomber_campaign.gui.map.zones import Zones

FIXED = 1000
"""The worth of a label that nothing may cover."""


def fanned(first: float, step: int = 15) -> list[float]:
    """Every bearing, working outwards on both sides of the first."""
    return [first, *(first + side * off for off in range(step, 181, step) for side in (1, -1))]


class Chart:
    """Labels keep clear of the bomber wherever on the route it may be, so none moves as it flies."""

    def __init__(self, plan: Plan, sheet: Box) -> None:
        self.plan, self.sheet = plan, sheet
        area = sheet.grown(-neatline.BORDER)
        self.frame = Frame([plan.route], area, margin=max(64, min(area.width, area.height) * 0.12))
        self.track = self.frame.track(plan.route)
        self.ground = Ground(self.frame)
        self.zones = Zones(self.track, plan.cover_zone)
        # The counter is as large as it can be without hiding the zones on either side.
        self.counter = max(27, min(40, self.track.shortest_leg() - marks.STOP_RADIUS))
        self.labels = self._letter()

    def paint_ground(self, canvas: Canvas) -> None:
        canvas.box(self.sheet, palette().paper)
        with canvas.clipped(self.frame.area):
            self.ground.paint(canvas, detailed=True)
            self.ground.paint_mountains(canvas, (box for label in self.labels for box in label.boxes))
            neatline.paint_graticule(canvas, self.frame)
            self.zones.paint_arcs(canvas)
            marks.flak(canvas, self.track.stops[-1], self.counter - 3)
        neatline.paint_border(canvas, self.frame)

    def room(self, clearance: float) -> Space:
        """The space inside the frame that is so far from the route, and off the target's flak."""
        space = Space(self.frame.area.grown(-5))
        space.take_line(self.track.line, clearance)
        space.take_disc(self.track.stops[-1], self.counter)
        return space

    def _letter(self) -> list[Label]:
        letterer = Letterer(self.ground, self.room(self.counter + 1))
        self._name_target(letterer)
        self._place_cartouche(letterer)
        self.zones.letter_numbers(letterer)
        self.zones.letter_cover(letterer)
        self.zones.keep_off_cover(letterer)
        regions = [place for place in lettering() if place.kind != "town"]
        letterer.regions([place for place in regions if place.kind == "range"])
        self._place_compass(letterer)
        letterer.regions([place for place in regions if place.kind != "range"])
        letterer.towns([*self.plan.places, *(place for place in lettering() if place.kind == "town")])
        return letterer.labels

    def _name_target(self, letterer: Letterer) -> None:
        p, route, stops = palette(), self.plan.route, self.track.stops
        plate = Plate(route.target, route.target_type, p.ink, p.paper)
        below = 180 if stops[-1][1] >= self.track.at(self.track.zones - 0.5)[1] - 8 else 0
        boxes = (
            box
            for gap in (5, 12, 24)
            for box in around(stops[-1], self.counter + gap, plate.width, plate.height, fanned(below, 10))
        )
        if box := letterer.space.first_free(boxes):
            letterer.add(Label(route.target, (box,), partial(plate.paint, box=box), FIXED))

    def _place_cartouche(self, letterer: Letterer) -> None:
        if box := letterer.space.first_free(self._corners(*ornaments.CARTOUCHE, inset=12)):
            paint = partial(ornaments.paint_cartouche, box=box, frame=self.frame, plan=self.plan)
            letterer.add(Label("Cartouche", (box,), paint, FIXED), 6)

    def _place_compass(self, letterer: Letterer) -> None:
        """At sea if it can be, as is the custom."""
        boxes = [box for inset in (20, 50, 80) for box in self._corners(*ornaments.COMPASS, inset=inset)]
        boxes.sort(key=lambda box: self.ground.colour_at(box.centre) != palette().sea)
        if box := letterer.space.first_free(boxes):
            paint = partial(ornaments.paint_compass, box=box, frame=self.frame)
            letterer.add(Label("Compass", (box,), paint, worth=6))

    def _corners(self, width: float, height: float, inset: float) -> list[Box]:
        return corners(self.frame.area.grown(-inset), width, height, away_from=self.track.stops)
