"""The map, the grid, a mission sheet or a strike photograph as a picture. None needs a display."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QBuffer, QPoint, QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication
from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.geography.svg import routes_svg
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.surfaces import Paper, column, row
from bomber_campaign.gui.records.listings import Who
from bomber_campaign.gui.records.pages.subject import subject_of
from bomber_campaign.gui.records.tour_grid.grid_marks import GridKey
from bomber_campaign.gui.records.tour_grid.grid_view import board_view, stations_view
from bomber_campaign.gui.records.tour_grid.stations_grid import TourGrid
from bomber_campaign.gui.sheet.clerk import IN_COLOUR
from bomber_campaign.gui.sheet.entries import read_sheet
from bomber_campaign.gui.sheet.front import SHEET_SIZE, paint_front
from bomber_campaign.records.history.aircraft import AircraftRecord
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.service import ServiceRecord
from bomber_campaign.records.reports.exporting import CannotExport, Export
from bomber_campaign.records.reports.images import svg_image
from bomber_campaign.records.reports.pdf import find_system_fonts
from bomber_campaign.records.strike.photograph import strike_photograph

_SHARPNESS = 2
_MAP_SIZE = (800, 520)


def picture_of(db: Database, book: Book, wanted: Export, theatre: Theatre) -> QImage:
    """Raises CannotExport if there is nothing to show."""
    _start_qt()
    pictures: dict[str, Callable[[], QImage]] = {
        "map": lambda: _map(book, wanted),
        "grid": lambda: _grid(book, wanted),
        "sheet": lambda: _sheet(db, book, _one_mission(book, wanted), theatre),
        "strike": lambda: _strike(db, book, wanted),
    }
    return pictures[wanted.picture]()


def as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


@cache
def _start_qt() -> object:
    """Returns the application, so that the cache keeps it alive."""
    find_system_fonts()
    app = QApplication.instance() or QApplication(["bomber-campaign", "-platform", "offscreen"])
    if isinstance(app, QApplication):
        theme.install(app)
    return app


def _latest_first(book: Book, wanted: Export) -> list[MissionRow]:
    """Within a raid, the leader is first."""
    return sorted(wanted.missions(book), key=lambda mission: -mission.raid_id)


def _one_mission(book: Book, wanted: Export) -> MissionRow:
    """The last, if several are asked for."""
    if not (missions := _latest_first(book, wanted)):
        raise CannotExport(f"no {book.word} has been flown yet")
    return next((each for each in missions if each.result), missions[0])


def _canvas(size: QSize) -> QImage:
    image = QImage(size * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    image.fill(IN_COLOUR.paper)
    return image


def _map(book: Book, wanted: Export) -> QImage:
    raids = {each.raid_id: book.raid_of(each) for each in wanted.missions(book)}
    if not (routes := [route for each in raids.values() if (route := book.route_of(each))]):
        raise CannotExport("there is no route to draw yet")
    return svg_image(routes_svg(routes, *_MAP_SIZE), _SHARPNESS)


def _grid(book: Book, wanted: Export) -> QImage:
    """Wide enough for every mission. A squadron's is its board, or the crew's of a man or an aircraft."""
    match wanted.subject:
        case ServiceRecord(id=number) if book.is_squadron:
            view = stations_view(book, subject_of(book, Who("airmen", number)))
        case AircraftRecord(id=number) if book.is_squadron:
            view = stations_view(book, subject_of(book, Who("aircraft", number)))
        case _:
            view = board_view(book) if book.is_squadron else stations_view(book)
    grid, key = TourGrid(), GridKey()
    grid.show_view(view)
    key.show_marks(view.key)
    paper = Paper(column(row(Label(view.title, "heading"), key), grid, margin=24))
    width = max(1100, view.labels_width + 144 + 34 * len(view.columns))
    paper.resize(theme.scaled(width), theme.scaled(280 + 28 * len(view.rows)))
    image = _canvas(paper.size())
    paper.render(image, QPoint())
    return image


def _strike(db: Database, book: Book, wanted: Export) -> QImage:
    """The last that was taken, if several missions are asked for."""
    for mission in _latest_first(book, wanted):
        if taken := strike_photograph(
            mission, book.log_of(db, mission), book.info.night, book.gallery.assets
        ):
            return svg_image(taken.svg, _SHARPNESS)
    raise CannotExport("there is no strike photograph, since no bombs were dropped on the target")


def _sheet(db: Database, book: Book, mission: MissionRow, theatre: Theatre) -> QImage:
    if not (sheet := read_sheet(db, book, mission, theatre)):
        raise CannotExport(f"{book.word} {mission.number} has not begun")
    image = _canvas(SHEET_SIZE.toSize())
    with draw.painting(image) as painter:
        paint_front(painter, sheet, IN_COLOUR)
    return image
