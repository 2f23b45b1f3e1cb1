"""Whatever has become of the bombers, no plate hides another."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from PySide6.QtCore import QRectF, QSizeF

from bomber_campaign.gui.mission.ship.ship_view import Scars
from bomber_campaign.gui.squadron.formation.sky_layout import lay_out
from bomber_campaign.gui.squadron.formation.sky_view import BomberView, SkyView, Whereabouts, ZoneView

ZONES = tuple(ZoneView(number, "France", False) for number in range(1, 8))


def strewn(bombers, random):
    views, zone = [], random.randint(1, 7)
    for crew in range(bombers):
        where = random.choices(list(Whereabouts), (3, 1, 1))[0]
        hers = zone if where is Whereabouts.TOGETHER else random.randint(1, 7)
        state = (hers, True, True, where, "", (), (), "", 0, Counter(), 10, False, False)
        views.append(BomberView(crew, "1", "Name", "b17f", Scars(), *state))
    return SkyView(tuple(views), ZONES, zone, random.random() < 0.5)


@pytest.mark.parametrize(("width", "height"), [(792, 734), (656, 578), (552, 406), (1272, 910)])
def test_every_bomber_has_a_clear_plate_in_her_own_zone(qapp, width, height):
    random = Random(width)
    for bombers in [*range(2, 13)] * 6:
        view = strewn(bombers, random)
        layout = lay_out(view, QSizeF(width, height), compact=height < 500)
        assert sorted(berth.bomber.crew for berth in layout.berths) == list(range(bombers))
        assert layout.height <= height + 0.01 or (bombers > 6 and height < 500)
        bands = {band.zone.number: band.rect for band in layout.bands}
        assert all(bands[berth.bomber.zone].contains(berth.plate) for berth in layout.berths)
        boxes = [box for berth in layout.berths for box in (berth.plate, berth.drawing)]
        boxes += [layout.inset or QRectF(), *(band.label for band in layout.bands)]
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
