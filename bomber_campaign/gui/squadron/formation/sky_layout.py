"""Where everything goes in the formation view. The way ahead is up, with a band for each zone."""

import math
from dataclasses import dataclass, field

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from bomber_campaign.campaign.founding import USUAL_SQUADRON
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.mission.briefing.formation_sketch import STAGGER, box_of
from bomber_campaign.gui.squadron.formation.sky_view import BomberView, SkyView, Whereabouts, ZoneView

MARGIN, GAP = 16, 8

_LENGTH = 0.76
"""Of a bomber, as a share of its span."""
_SHORE = 6
"""Keeps a band's last plate off the line that ends it."""
_INSETS = (QSizeF(228, 140), QSizeF(176, 104))


@dataclass(frozen=True)
class Fold:
    """How much room a bomber is given. With no `span` there are no drawings, and no empty places."""

    span: int
    tall: bool = False
    """Whether a plate has its third line."""


_FOLDS = (*(Fold(span, True) for span in (170, 145, 120, 100)), *map(Fold, (100, 85, 70, 56, 44, 0)))


@dataclass
class Berth:
    bomber: BomberView
    drawing: QRectF
    plate: QRectF


@dataclass
class Band:
    zone: ZoneView
    rect: QRectF
    label: QRectF
    main: bool


@dataclass
class SkyLayout:
    fold: Fold
    bands: list[Band] = field(default_factory=list)
    berths: list[Berth] = field(default_factory=list)
    empty: list[Berth] = field(default_factory=list)
    """The places of those who have left."""
    inset: QRectF | None = None

    @property
    def height(self) -> float:
        return self.bands[-1].rect.bottom() if self.bands else 0


def lay_out(view: SkyView, room: QSizeF, compact: bool) -> SkyLayout:
    """In the roomiest fold that fits. If none does, it is taller than the room."""
    roomy = not compact and len(view.bombers) <= USUAL_SQUADRON
    for fold in (each for each in _FOLDS if roomy or not each.tall):
        spare = room.height() - _Drafter(view, room.width(), fold).draft(0).height
        if spare >= 0:
            break
    layout = _Drafter(view, room.width(), fold).draft(max(0, spare))
    _find_room_for_inset(layout)
    return layout


class _Drafter:
    def __init__(self, view: SkyView, width: float, fold: Fold) -> None:
        self._view, self._width, self._fold, self._layout = view, width, fold, SkyLayout(fold)
        across = min(theme.scaled(216), (width - 2 * GAP) / 3 - GAP)
        self._plate = QSizeF(across, theme.scaled(78 if fold.tall else 44))
        self._heading = theme.scaled(56 if fold.tall else 46 if fold.span > 60 else 28)

    def draft(self, spare: float) -> SkyLayout:
        """What is `spare` goes first to the last band, for the map, and then round the formation."""
        view, top = self._view, 0.0
        numbers = sorted({view.zone, *(bomber.zone for bomber in view.bombers)}, reverse=view.outbound)
        behind = view.zone + (-1 if view.outbound else 1)
        for_map = min(spare, _INSETS[0].height() + 2 * MARGIN)
        if numbers[-1] == view.zone and 1 <= behind <= len(view.zones) and spare >= self._heading + GAP:
            numbers.append(behind)
        for number in numbers:
            main, last = number == view.zone, number == numbers[-1]
            label = QRectF(MARGIN, top + GAP, self._label_width(main), self._heading - GAP)
            bottom = self._form_up(top + GAP, (spare - for_map) / 2) if main else top + GAP
            bottom = self._line_up(number, bottom, label) + _SHORE * (self._fold.span > 60)
            if not last or number != behind or any(each.zone == number for each in view.bombers):
                bottom = max(bottom, top + self._heading) + for_map * last
            else:
                bottom = top + for_map
            self._layout.bands.append(
                Band(view.zones[number - 1], QRectF(0, top, self._width, bottom - top), label, main)
            )
            top = bottom
        return self._layout

    def _label_width(self, main: bool) -> float:
        if main:
            return (
                self._width - max(self._fold.span, self._plate.width() * (self._fold.span < 60))
            ) / 2 - MARGIN
        return theme.scaled(150 if self._fold.tall else 120 if self._fold.span > 60 else 64)

    def _form_up(self, top: float, padding: float) -> float:
        span, plate, view = self._fold.span, self._plate, self._view
        bombers = view.bombers if span else view.of(Whereabouts.TOGETHER)
        length, gap = span * _LENGTH, GAP + 8 * self._fold.tall
        pitch = length + plate.height() + gap
        apart = min(plate.width() + 3 * GAP, (self._width - plate.width()) / 2 - GAP)
        drop = max(0, self._heading - STAGGER * pitch)
        bottom = top + self._heading
        for bomber, place in zip(bombers, box_of(len(bombers)) if bombers else (), strict=True):
            x, y = (
                self._width / 2 + place.x() * apart,
                top + padding + place.y() * pitch + drop * abs(place.x()),
            )
            drawing = QRectF(x - span / 2, y, span, length)
            berth = Berth(bomber, drawing, QRectF(QPointF(x - plate.width() / 2, y + length + 2), plate))
            if bomber.whereabouts is Whereabouts.TOGETHER:
                self._layout.berths.append(berth)
            else:
                berth.drawing = drawing.marginsRemoved(_share_of(drawing, 0.13))
                berth.plate = QRectF(
                    berth.plate.left(), berth.drawing.bottom(), plate.width(), theme.scaled(22)
                )
                self._layout.empty.append(berth)
            bottom = max(bottom, berth.plate.bottom() + gap)
        return bottom + padding

    def _line_up(self, zone: int, top: float, label: QRectF) -> float:
        """Those who are not with the rest, from the right, each with her drawing beside her plate."""
        left = MARGIN if zone == self._view.zone else label.right()
        for whereabouts in (Whereabouts.APART, Whereabouts.LOST):
            bombers = [each for each in self._view.of(whereabouts) if each.zone == zone]
            side, plate = self._sizes_of(whereabouts)
            cell = QSizeF(side + plate.width() + 2 * GAP, max(side, plate.height()) + GAP)
            across = max(1, int((self._width - GAP - left) // cell.width()))
            for index, bomber in enumerate(bombers):
                line, place = divmod(index, across)
                right = self._width - MARGIN - (min(across, len(bombers)) - 1 - place) * cell.width()
                middle = top + line * cell.height() + (cell.height() - GAP) / 2
                its = QRectF(QPointF(right - plate.width(), middle - plate.height() / 2), plate)
                drawing = QRectF(its.left() - GAP - side, middle - side / 2, side, side)
                self._layout.berths.append(Berth(bomber, drawing, its))
            top += math.ceil(len(bombers) / across) * cell.height()
        return top

    def _sizes_of(self, whereabouts: Whereabouts) -> tuple[float, QSizeF]:
        span, tall = self._fold.span, self._fold.tall
        if whereabouts is Whereabouts.APART:
            return span * (0.85 if tall else 0.7), QSizeF(
                theme.scaled(316 if tall else 196), self._plate.height()
            )
        wide = 316 if tall else 268 if span else 196
        return (span * 0.4 if tall else 28 * bool(span)), QSizeF(
            theme.scaled(wide), theme.scaled(54 if tall else 24)
        )


def _share_of(rect: QRectF, share: float) -> QMarginsF:
    return QMarginsF(rect.width() * share, rect.height() * share, rect.width() * share, rect.height() * share)


def _find_room_for_inset(layout: SkyLayout) -> None:
    """In a lower corner, if it would hide nothing."""
    taken = [rect for berth in (*layout.berths, *layout.empty) for rect in (berth.drawing, berth.plate)]
    taken += [band.label for band in layout.bands]
    whole = layout.bands[-1].rect
    for size in _INSETS:
        for left in (MARGIN, whole.right() - MARGIN - size.width()):
            inset = QRectF(QPointF(left, whole.bottom() - MARGIN + 4 - size.height()), size)
            if not any(inset.adjusted(-4, -4, 4, 4).intersects(rect) for rect in taken):
                layout.inset = inset
                return
