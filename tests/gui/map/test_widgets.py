from dataclasses import replace

import pytest
from PySide6.QtCore import QAbstractAnimation

from bomber_campaign.geography.projection import LatLon
from bomber_campaign.geography.route import Route
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.map import InsetMap, MapView, OverviewMap, Plan, Progress, Remark
from tests.geography.routes import ENGLAND, LILLE, MIDWAY

PLAN = Plan(LILLE, cover_zone=2, year=1943)


@pytest.fixture
def view(qtbot):
    view = MapView()
    qtbot.addWidget(view)
    view.resize(656, 600)
    view.show_mission(PLAN, Progress())
    view.show()
    return view


def picture(widget):
    return widget.grab().toImage()


def share(widget, colour):
    image = picture(widget)
    grid = [(x, y) for x in range(0, image.width(), 10) for y in range(0, image.height(), 10)]
    return sum(image.pixelColor(x, y) == colour for x, y in grid) / len(grid)


def test_the_bomber_glides_to_where_it_would_have_jumped_and_then_all_is_still(view, qtbot):
    view.show_mission(PLAN, Progress(2))
    assert view.is_gliding()
    setting_off = picture(view)
    qtbot.waitUntil(lambda: not view.is_gliding())
    assert all(a.state() == QAbstractAnimation.State.Stopped for a in view.findChildren(QAbstractAnimation))
    glided = picture(view)
    assert glided != setting_off

    view.animated = False
    view.show_mission(PLAN, Progress(1))
    view.show_mission(PLAN, Progress(2))
    assert not view.is_gliding()
    assert picture(view) == glided


def test_a_new_mission_or_a_hidden_map_does_not_glide(view):
    view.show_mission(Plan(MIDWAY), Progress(3))
    assert not view.is_gliding()
    view.show_mission(Plan(MIDWAY), Progress(2))
    view.hide()
    assert not view.is_gliding()


def test_every_state_of_the_flight_looks_different(view):
    view.animated = False
    here = Progress(2)
    changes = [
        {},
        {"homeward": True},
        {"homeward": True, "turned_back": 2},
        {"came_down": True},
        {"escort": "p51"},
        {"remarks": (Remark(2, "quiet"),)},
        {"banner": "<b>Lady</b> & Co"},
    ]
    seen = []
    for change in changes:
        view.show_mission(PLAN, replace(here, **change))
        assert picture(view) not in seen, change
        seen.append(picture(view))


def test_it_follows_the_palette(view):
    assert share(view, theme.DAY.sea) > 0.1
    theme.set_palette(theme.NIGHT)
    assert share(view, theme.NIGHT.sea) > 0.1


@pytest.mark.parametrize(
    "route",
    [
        MIDWAY,
        Route(LatLon(89.5, 0), (LatLon(88, 170),), "Pole"),
        Route(ENGLAND, (ENGLAND, ENGLAND), "Nowhere"),
        Route(ENGLAND, (LatLon(52, 4), LatLon(52, 2)), "Back again " * 20),
        Route(ENGLAND, (LatLon(-52, 179),), "Antipodes"),
    ],
    ids=lambda route: route.target[:10],
)
@pytest.mark.parametrize("kind", [MapView, InsetMap])
def test_a_modders_odd_route_still_draws(qtbot, kind, route):
    widget = kind()
    qtbot.addWidget(widget)
    widget.resize(widget.sizeHint())
    widget.show_mission(Plan(route, "halifax", cover_zone=9), Progress(2, banner="Zone 2", escort="spitfire"))
    assert share(widget, theme.DAY.sea) > 0.02


def test_the_map_is_described_in_words(view):
    view.show_mission(PLAN, Progress(2, homeward=True, turned_back=2, remarks=(Remark(2, "1 wave"),)))
    assert view.accessibleName() == "Strategic map of the route to Lille"
    assert view.accessibleDescription() == (
        "The bomber is in zone 2 of 3, homeward. It turned back in zone 2. "
        "Fighter cover reaches zone 2. Zone 2: 1 wave."
    )


@pytest.mark.parametrize("size", [(300, 170), (640, 480)])
def test_the_overview_shows_and_tells_each_result(qtbot, size):
    overview = OverviewMap()
    qtbot.addWidget(overview)
    overview.resize(*size)
    seen = [picture(overview)]
    for result in (None, "victory", "draw", "defeat"):
        overview.show_routes([replace(LILLE, result=result)] * 2, "Our tour")
        assert picture(overview) not in seen
        seen.append(picture(overview))
    assert overview.accessibleDescription() == "Routes to Lille (defeat), 2 times."
