"""What lasts of the bombing: a dial at each damaged target, and a cross on one that is knocked out."""

from collections.abc import Iterable

from bomber_campaign.geography.projection import Point, polar
from bomber_campaign.geography.space import BESIDE, Box, around
from bomber_campaign.gui.kit.look.theme import font, palette
from bomber_campaign.gui.kit.paint.draw import pen
from bomber_campaign.gui.map.flight_plan import BombDamage
from bomber_campaign.gui.map.ink.canvas import Canvas, Words
from bomber_campaign.gui.map.ink.lettering import Lettered, Letterer

_RADIUS = 6


def letter_damage(letterer: Letterer, damaged: Iterable[BombDamage]) -> None:
    """The worst first. Short of room one loses its words, and then its mark."""
    for damage in sorted(damaged, key=lambda each: -each.share):
        centre = letterer.frame.at(*damage.position)
        mark = Box.about(centre, 2 * _RADIUS, 2 * _RADIUS)
        if not letterer.space.is_free(mark):
            continue
        words = Words(f"{damage.name} {damage.words}", font("bold", 12), palette().accent)
        box = letterer.space.first_free(around(centre, _RADIUS + 4, words.width, words.height, BESIDE))
        letterer.add(_marked(damage, mark, letterer.words(words, box) if box else None))


def _marked(damage: BombDamage, mark: Box, name: Lettered | None) -> Lettered:
    def paint(canvas: Canvas) -> None:
        if name:
            name.paint(canvas)
        _paint_dial(canvas, mark.centre, damage.share)

    return Lettered(damage.name, (mark, *(name.boxes if name else ())), paint, worth=3)


def _paint_dial(canvas: Canvas, centre: Point, share: float) -> None:
    p = palette()
    canvas.disc(centre, _RADIUS, p.paper, pen(p.accent, 1.4))
    canvas.shape([centre, *(polar(centre, _RADIUS, 15 * share * step) for step in range(25))], p.accent)
    for bearing in (45, 135) if share >= 1 else ():
        canvas.line([polar(centre, end * _RADIUS * 0.65, bearing) for end in (1, -1)], pen(p.paper, 1.6))
