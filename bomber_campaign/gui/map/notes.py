"""What is pinned to a chart as the flight goes on: the banner, the escort and the typed remarks."""

import math
from collections.abc import Iterable
from functools import partial
from itertools import tee

from bomber_campaign.geography.space import Box, around
from bomber_campaign.gui.kit.look.theme import font, palette
from bomber_campaign.gui.kit.paint import art
from bomber_campaign.gui.map.flight_plan import Progress, Remark
from bomber_campaign.gui.map.ink import ribbon
from bomber_campaign.gui.map.ink.canvas import Words
from bomber_campaign.gui.map.ink.lettering import Lettered, Letterer, Plate, leader
from bomber_campaign.gui.map.plotting_chart import CLEARANCE, MapPlot, fanned

_ESCORT_SPAN = 30
_FUSS = 0.12  # the worth given up for each less favoured position tried


class Notes:
    """`labels` is everything to letter: the notes, and the chart's own labels that they leave uncovered."""

    def __init__(self, chart: MapPlot, progress: Progress) -> None:
        self._chart, self._progress = chart, progress
        self._bomber = chart.track.at(progress.zone)
        self._kept = list(chart.labels)
        self._letterer = Letterer(chart.ground, chart.room_for_notes.copy())
        self._letterer.space.take_disc(self._bomber, chart.counter + 1)
        self._name_base()
        for remark in self._remarks():
            self._pin_remark(remark)
        if progress.banner:
            self._pin_banner()
        if progress.escort and not progress.came_down:
            self._pin_escort(art.resolve(progress.escort, "p47"))
        self.labels = self._kept + self._letterer.labels

    def _remarks(self) -> Iterable[Remark]:
        """One a zone, the nearest to the bomber first."""
        progress = self._progress
        texts = {remark.zone: remark.text for remark in progress.remarks}
        if progress.turned_back:
            texts[progress.turned_back] = "turned back"
        if progress.came_down:
            texts[progress.zone] = "came down"
        zones = [zone for zone in texts if texts[zone] and 1 <= zone <= self._chart.track.zones]
        return [Remark(zone, texts[zone]) for zone in sorted(zones, key=lambda z: abs(z - progress.zone))]

    def _side(self, zone: int, *, upper: bool) -> float:
        """The bearing square to the route there, on its upper or its lower side."""
        square = (self._chart.track.heading(zone) + 90) % 360
        return square + 180 if (90 < square < 270) == upper else square

    def _claim(self, boxes: Iterable[Box]) -> Box | None:
        """The free box that covers least of the chart's lettering, which gives way to it."""
        best, least = None, math.inf
        for tried, box in enumerate(filter(self._letterer.space.is_free, boxes)):
            if tried * _FUSS >= least:
                break
            reach = box.grown(CLEARANCE)
            cost = tried * _FUSS + sum(label.worth for label in self._kept if label.overlaps(reach))
            if cost < least:
                best, least = box, cost
        if best:
            self._kept = [label for label in self._kept if not label.overlaps(best.grown(CLEARANCE))]
        return best

    def _pin_banner(self) -> None:
        p, progress = palette(), self._progress
        plate = Plate(progress.banner, progress.banner_note, p.accent, p.on_accent)
        bearings = fanned(self._side(progress.zone, upper=True))
        inside = self._chart.frame.area.grown(-8)
        boxes, again = tee(
            box.within(inside)
            for gap in (18, 40, 70, 110, 160)
            for box in around(self._bomber, self._chart.counter + gap, plate.width, plate.height, bearings)
        )
        line = []
        if box := self._claim(filter(self._leader_is_clear, boxes)):
            line = leader(self._bomber, self._chart.counter - 1, box)
            crossed = self._leader_steps(box)
            self._kept = [label for label in self._kept if not any(map(label.overlaps, crossed))]
            self._letterer.space.take_line(line, 3)
        # In a crowded corner the banner does without its leader.
        if box := box or self._claim(again):
            self._letterer.add(Lettered(plate.text, (box,), partial(plate.paint, box=box, leader=line)))

    def _leader_steps(self, box: Box) -> list[Box]:
        (x, y), (end_x, end_y) = leader(self._bomber, self._chart.counter + 8, box)
        return [Box.about((x + (end_x - x) * n / 8, y + (end_y - y) * n / 8), 4, 4) for n in range(8)]

    def _leader_is_clear(self, box: Box) -> bool:
        is_free = self._letterer.space.is_free
        return is_free(box) and all(map(is_free, self._leader_steps(box)))

    def _name_base(self) -> None:
        track = self._chart.track
        away = 180 if track.stops[0][1] >= track.at(1.5)[1] else 0
        self._pin_words(Words("BASE", font("head", 15, 1.5), palette().ink), 1, fanned(away, 20))

    def _pin_remark(self, remark: Remark) -> None:
        words = Words(remark.text, font("typed_bold", 13), palette().ink, room=130)
        # Kept nearly square to the route, or it would seem to speak of the next zone.
        lower = self._side(remark.zone, upper=False)
        self._pin_words(
            words, remark.zone, [lower + flip + lean for lean in (0, -15, 15) for flip in (0, 180)]
        )

    def _pin_words(self, words: Words, zone: int, bearings: list[float]) -> None:
        chart = self._chart
        radius = chart.counter if zone in (self._progress.zone, chart.track.zones) else ribbon.STOP_RADIUS
        box = self._claim(
            box
            for gap in (5, 12, 21, 30)
            for box in around(chart.track.at(zone), radius + gap, words.width, words.height, bearings)
        )
        if box:
            self._letterer.add(self._letterer.words(words, box), CLEARANCE)

    def _pin_escort(self, drawing: str) -> None:
        heading = self._chart.track.heading(self._progress.zone) + 180 * self._progress.homeward
        for side in (-1, 1):
            bearings = fanned(heading + side * 110, 20)
            boxes = around(self._bomber, self._chart.counter + 5, _ESCORT_SPAN, _ESCORT_SPAN, bearings)
            if box := self._claim(boxes):
                paint = partial(
                    ribbon.aircraft, drawing=drawing, centre=box.centre, span=_ESCORT_SPAN, heading=heading
                )
                self._letterer.add(Lettered("Escort", (box,), paint))
