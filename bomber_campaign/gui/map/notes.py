"""What is pinned to a chart as the flight goes on: the banner, the escort and the typed remarks."""

from collections.abc import Iterable
from functools import partial

from bomber_campaign.geography.space import Box, around
from bomber_campaign.gui.kit import art
from bomber_campaign.gui.kit.theme import font, palette
from bomber_campaign.gui.map import marks
from bomber_campaign.gui.map.canvas import Canvas, Words, pen
from bomber_campaign.gui.map.chart import FIXED, Chart, fanned
from bomber_campaign.gui.map.labels import Label, Letterer, Plate
from bomber_campaign.gui.map.model import Progress, Remark

_ESCORT_SPAN = 30
_FUSS = 0.12  # the worth given up for each less favoured position tried


class Notes:
    """`labels` is everything to letter: the notes, and the chart's own labels that they leave uncovered."""

    def __init__(self, chart: Chart, progress: Progress) -> None:
        self._chart, self._progress = chart, progress
        self._bomber = chart.track.at(progress.zone)
        self._kept = list(chart.labels)
        self._letterer = Letterer(chart.ground, chart.room(7))
        self._reserve()
        self._name_base()
        if progress.banner:
            self._pin_banner()
        for remark in self._remarks():
            self._pin_remark(remark)
        if progress.escort and not progress.came_down:
            self._pin_escort(art.resolve(progress.escort, "p47"))
        self.labels = self._kept + self._letterer.labels

    def _reserve(self) -> None:
        space = self._letterer.space
        space.take_disc(self._bomber, self._chart.counter + 1)
        for stop in self._chart.track.stops:
            space.take_disc(stop, marks.STOP_RADIUS + 1)
        for label in self._kept:
            if label.worth >= FIXED:
                space.take(label.boxes[0].grown(3))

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

        def cost(choice: tuple[int, Box]) -> float:
            reach = choice[1].grown(3)
            return choice[0] * _FUSS + sum(label.worth for label in self._kept if label.overlaps(reach))

        free = enumerate(filter(self._letterer.space.is_free, boxes))
        _, box = min(free, key=cost, default=(0, None))
        if box:
            self._kept = [label for label in self._kept if not label.overlaps(box.grown(2))]
        return box

    def _pin_banner(self) -> None:
        p, progress = palette(), self._progress
        plate = Plate(progress.banner, progress.banner_note, p.accent, p.on_accent)
        bearings = fanned(self._side(progress.zone, upper=True))
        box = self._claim(
            box
            for gap in (18, 44, 80)
            for box in around(self._bomber, self._chart.counter + gap, plate.width, plate.height, bearings)
            if self._leader_is_clear(box)
        )
        if box is None:
            return
        leader = [self._bomber, box.grown(-8).nearest(self._bomber)]

        def paint(canvas: Canvas) -> None:
            canvas.line(leader, pen(p.accent, 2))
            plate.paint(canvas, box)

        crossed = self._leader(box)
        self._kept = [label for label in self._kept if not any(map(label.overlaps, crossed))]
        self._letterer.space.take_line(leader, 3)
        self._letterer.add(Label(plate.text, (box,), paint))

    def _leader(self, box: Box) -> list[Box]:
        """Small boxes along the line from the counter's rim to a banner."""
        (x, y), (end_x, end_y) = self._bomber, box.grown(-8).nearest(self._bomber)
        steps = [(x + (end_x - x) * n / 12, y + (end_y - y) * n / 12) for n in range(12)]
        boxes = [Box.about(step, 4, 4) for step in steps]
        return [step for step in boxes if step.distance(self._bomber) > self._chart.counter + 6]

    def _leader_is_clear(self, box: Box) -> bool:
        return all(map(self._letterer.space.is_free, self._leader(box)))

    def _name_base(self) -> None:
        track = self._chart.track
        away = 180 if track.stops[0][1] >= track.at(1.5)[1] else 0
        self._pin_words(Words("BASE", font("head", 15, 1.5), palette().ink), 1, away)

    def _pin_remark(self, remark: Remark) -> None:
        words = Words(remark.text, font("typed_bold", 13), palette().ink, room=130)
        self._pin_words(words, remark.zone, self._side(remark.zone, upper=False))

    def _pin_words(self, words: Words, zone: int, bearing: float) -> None:
        chart = self._chart
        ringed = zone in (self._progress.zone, chart.track.zones)
        gap = (chart.counter if ringed else marks.STOP_RADIUS) + 5
        if box := self._claim(
            around(chart.track.at(zone), gap, words.width, words.height, fanned(bearing, 20))
        ):
            self._letterer.add(self._letterer.words(words, box), 2)

    def _pin_escort(self, drawing: str) -> None:
        heading = self._chart.track.heading(self._progress.zone) + 180 * self._progress.homeward
        for side in (-1, 1):
            bearings = fanned(heading + side * 110, 20)
            boxes = around(self._bomber, self._chart.counter + 5, _ESCORT_SPAN, _ESCORT_SPAN, bearings)
            if box := self._claim(boxes):
                paint = partial(
                    marks.aircraft, drawing=drawing, centre=box.centre, span=_ESCORT_SPAN, heading=heading
                )
                self._letterer.add(Label("Escort", (box,), paint))
