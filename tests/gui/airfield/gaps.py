"""Tours stopped between raids, at the first gap that has what a test needs, and the mouse on the airfield."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from bomber_campaign.autopilot.policy import POLICIES
from bomber_campaign.campaign.airfield.ground import Fettle
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from tests.gui.driver import breathe

_MOST_RAIDS, _FAR_GONE = 25, 16
WANTED = {
    "jobs": lambda view: len(view.crews[1].hangar.jobs) >= 3,
    "gift": lambda view: any(man.gift for man in view.crews[1].stations.values()),
    "incident": lambda view: view.incident,
    "replacement": lambda view: view.replacements,
    "favour": lambda view: any(not each.barred for each in view.crews[1].favours),
    "rest": lambda view: view.rests,
    "damage": lambda view: any(each.percent for each in view.damage),
}


@cache
def _gaps():
    found = {}
    with TemporaryDirectory() as folder:
        path = Path(folder) / "war.tour"
        tour = SavedTour.create(path, TourPlan("eighth", 3, ("airfield",)))
        tour.brief_raid()
        tour.airfield.men[tour.crew["pilot"].id] = Fettle(strain=_FAR_GONE)
        while len(found) < len(WANTED) and len(tour.raids) < _MOST_RAIDS:
            fly_next_mission(tour, POLICIES["plain"]())
            view = tour.ground.view
            found = {name: path.read_bytes() for name, holds in WANTED.items() if holds(view)} | found
        tour.close()
    return found


def open_gap(window, wanted):
    """Returns the screen."""
    path = save_folder.free_path(wanted)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_gaps()[wanted])
    window.open_tour(path)
    breathe()
    return window.stage.current


def begin(window, *options, theatre="eighth", bombers=1):
    window.drop_tour()
    window.begin_tour(TourPlan(theatre, 3, options, bombers=bombers))
    breathe()
    return window.stage.current


def drag(widget, *onto, start=None):
    """`onto` are widgets, or points in `widget`. It is let go at the last."""
    assert widget.isVisible()
    left = Qt.MouseButton.LeftButton
    QTest.mousePress(widget, left, pos=start or widget.rect().center())
    for stop in onto:
        is_widget = hasattr(stop, "mapToGlobal")
        assert not is_widget or stop.isVisible()
        point = widget.mapFromGlobal(stop.mapToGlobal(stop.rect().center())) if is_widget else stop
        QTest.mouseMove(widget, point)
        breathe()
    QTest.mouseRelease(widget, left, pos=point)
    breathe()


def station(screen, name):
    return next(card for card in screen.columns.men.stations.shown if card.station == name)


def who(screen, name):
    return station(screen, name).man.airman.name
