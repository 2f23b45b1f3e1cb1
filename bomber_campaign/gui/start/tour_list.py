"""The list of tours. A file is read only when its row comes into view, so a long list costs nothing."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListView

from bomber_campaign.english import capital, counted, long_date
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.item_views import Index, ItemState, PaintingDelegate
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import art, draw, icons
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.save_folder import TourSummary
from bomber_campaign.saves.savefile import BadSave
from bomber_campaign.saves.tour_schema import TOUR

_VIC = (QPointF(0, -12), QPointF(-15, 12), QPointF(15, 12))


def standing_in_words(tour: TourSummary) -> str:
    word = "raid" if tour.bombers > 1 else tour.info.mission_word
    flown, length = tour.standing.counted, tour.info.length
    if tour.standing.verdict:
        return f"Tour {tour.standing.verdict} · {counted(flown, word)} flown"
    return f"{capital(word)} {flown + 1} of {length}"


def lines_about(tour: TourSummary | BadSave) -> tuple[str, str, str]:
    if isinstance(tour, BadSave):
        return (tour.path.name if tour.path else "", "Cannot be opened", capital(tour.reason))
    squadron = f"{tour.bombers} bombers · " * (tour.bombers > 1)
    return tour.info.name, squadron + tour.info.campaign, standing_in_words(tour)


class _Tours(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.paths: list[Path] = []
        self._seen: dict[Path, TourSummary | BadSave] = {}

    def list_files(self, paths: list[Path]) -> None:
        self.beginResetModel()
        self.paths, self._seen = paths, {}
        self.endResetModel()

    def tour(self, row: int) -> TourSummary | BadSave:
        path = self.paths[row]
        if path not in self._seen:
            try:
                self._seen[path] = save_folder.look_at(path)
            except BadSave as bad:
                self._seen[path] = bad
        return self._seen[path]

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.paths)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | QSize | None:
        if role == Qt.ItemDataRole.SizeHintRole:
            return QSize(200, theme.scaled(60) + 26)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return ". ".join(lines_about(self.tour(index.row())))
        if role != Qt.ItemDataRole.ToolTipRole:
            return None
        tour = self.tour(index.row())
        played = long_date(datetime.fromtimestamp(tour.modified)) if isinstance(tour, TourSummary) else ""
        return tips.plain(tips.lines(*lines_about(tour), played and f"Last played {played}", str(tour.path)))


def _paint_results(painter: QPainter, strip: QRectF, tour: TourSummary, ink: QColor, alert: QColor) -> None:
    """A mark a mission: it stands up for a victory, lies flat for a draw and hangs down for a defeat."""
    results = tour.standing.results
    slots = min(max(tour.info.length, len(results)), 120)
    pitch, middle = strip.width() / slots, strip.center().y()
    for slot in range(slots):
        result = results[slot] if slot < len(results) else ""
        top, height = {"victory": (-6, 7), "defeat": (-1, 7)}.get(result, (-1, 2))
        colour = alert if result == "defeat" else ink if result else theme.fade(ink, 0.22)
        painter.fillRect(QRectF(strip.left() + slot * pitch, middle + top, pitch * 0.72, height), colour)


class TourList(QListView):
    def __init__(self) -> None:
        super().__init__()
        self._tours = _Tours(self)
        self.setModel(self._tours)
        PaintingDelegate(self, self._paint)
        self.setUniformItemSizes(True)
        self.setAccessibleName("Your tours")
        theme.changed.connect(self.doItemsLayout)

    @property
    def paths(self) -> list[Path]:
        return self._tours.paths

    def refresh(self, last: Path | None) -> None:
        """`last` is chosen if it can be played, and is listed even if it lives in another folder."""
        paths, last = [path.absolute() for path in save_folder.saves_in(TOUR)], last and last.absolute()
        self._tours.list_files([last, *paths] if last and last not in paths else paths)
        rows = sorted(range(len(self.paths)), key=lambda row: self.paths[row] != last)
        playable = (row for row in rows if isinstance(self._tours.tour(row), TourSummary))
        self.setCurrentIndex(self._tours.index(next(playable, -1)))

    def chosen(self) -> TourSummary | BadSave | None:
        index = self.currentIndex()
        return self._tours.tour(index.row()) if index.isValid() else None

    def _paint(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        p, tour = theme.palette(), self._tours.tour(index.row())
        chosen = bool(state & ItemState.State_Selected)
        lit = state & ItemState.State_MouseOver
        ground = p.paper if chosen else p.raised if lit else p.panel
        ink, faint, alert = (p.ink, p.faded, p.accent) if chosen else (p.text, p.muted, p.alert)
        left, pitch = rect.left() + 66, theme.scaled(18)
        faces = (draw.caps_font(18), theme.font("body", 13), theme.font("bold", 13))
        painter.fillRect(rect, ground)
        painter.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), p.raised)
        for line, (words, face) in enumerate(zip(lines_about(tour), faces, strict=True)):
            y, colour = rect.top() + pitch * (line + 0.95) + 2 * bool(line), faint if line == 1 else ink
            draw.text(painter, left, y, words, face, colour, room=rect.right() - left - 8)
        picture = QPointF(rect.left() + 33, rect.center().y())
        if isinstance(tour, BadSave):
            icons.paint(painter, "warning", picture, alert, ground, 26)
            return
        span, places = (30, _VIC) if tour.bombers > 1 else (52, (QPointF(),))
        scale = art.fit(tour.bomber.art, span, span)
        for place in places:
            art.paint(painter, tour.bomber.art, picture + place, scale, rim=theme.fade(faint, 0.5))
        _paint_results(
            painter, QRectF(left, rect.bottom() - 18, rect.right() - left - 10, 10), tour, ink, alert
        )
