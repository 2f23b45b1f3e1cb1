"""The whole tour on one page: its routes, results, luck, bombing and losses."""

from PySide6.QtCore import QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.campaign.raid import RaidRow
from bomber_campaign.english import capital, counted
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.badges import Figure, Stamp
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.kit.surfaces import STRETCH, Rule, Scroll, column, row
from bomber_campaign.gui.map import OverviewMap
from bomber_campaign.gui.records.pages.timeline import LABELS_WIDTH
from bomber_campaign.gui.records.tour_grid.bars import Bars, bombing_colour, paint_bars
from bomber_campaign.narration.turns_of_phrase import outcome, target_of
from bomber_campaign.records.history.book import Book, mean_bombing
from bomber_campaign.records.history.dice_luck import Luck
from bomber_campaign.records.reports.telling.digest import raid_digest

_RESULTS = {"victory": "Victories", "draw": "Draws", "defeat": "Defeats"}
_LUCK_ROW = 23
_RESULT_ROWS = 44


class LuckScales(Painted):
    """For each sort of roll, a mark on a scale from the worst luck to the best."""

    def __init__(self) -> None:
        super().__init__()
        self.lucks: list[Luck] = []
        self.setAccessibleName("How lucky the dice were")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_luck(self, lucks: list[Luck]) -> None:
        self.lucks = lucks
        self.setAccessibleDescription(tips.lines(*map(_luck_in_words, lucks)))
        self.restyle()

    def sizeHint(self) -> QSize:
        return QSize(theme.scaled(320), theme.scaled(_LUCK_ROW) * len(self.lucks))

    def tip_at(self, point: QPointF) -> str:
        row_at = int(point.y() // theme.scaled(_LUCK_ROW))
        return tips.lines(*map(_luck_in_words, self.lucks[row_at : row_at + 1]))

    def paint(self, painter: QPainter) -> None:
        inks, left, right = theme.inks(self), theme.scaled(136), self.width() - theme.scaled(76)
        for index, luck in enumerate(self.lucks):
            y, x = (index + 0.5) * theme.scaled(_LUCK_ROW), left + (right - left) * luck.percentile / 100
            colour, middle = (
                theme.palette().friendly if luck.percentile >= 50 else inks.alert,
                (left + right) / 2,
            )
            draw.text(painter, 0, y, luck.what, theme.font("body", 13), inks.text)
            draw.line(painter, [QPointF(left, y), QPointF(right, y)], inks.raised, 4)
            draw.line(painter, [QPointF(middle, y), QPointF(x, y)], colour, 4)
            draw.line(painter, [QPointF(middle, y - 6), QPointF(middle, y + 6)], inks.muted)
            draw.disc(painter, QPointF(x, y), 5, colour)
            draw.text(painter, self.width(), y, luck.word, theme.font("body", 13), inks.muted, draw.RIGHT)


def _luck_in_words(luck: Luck) -> str:
    return f"{luck.what}: {counted(luck.rolls, 'roll')}, better than {luck.percentile} tours in 100."


class MissionCharts(Painted):
    """Bombing, losses and results, a column to a raid."""

    raid_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._book: Book | None = None
        self.setAccessibleName("Bombing, losses and results by mission")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_tour(self, book: Book) -> None:
        self._book = book
        self.setAccessibleDescription(tips.lines(*(_raid_in_words(book, raid) for raid in book.raids_flown)))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(500, theme.scaled(180))

    def tip_at(self, point: QPointF) -> str:
        raid = self._raid_at(point)
        if not (self._book and raid):
            return ""
        return tips.lines(f"{raid.number}. {target_of(raid)}: {outcome(raid)}", raid_digest(self._book, raid))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if raid := self._raid_at(event.position()):
            self.raid_chosen.emit(raid.id)

    def paint(self, painter: QPainter) -> None:
        if not (book := self._book):
            return
        inks, left, pitch = theme.inks(self), theme.scaled(LABELS_WIDTH), self._pitch(book)
        band = (self.height() - theme.scaled(_RESULT_ROWS)) / 2
        area = QRectF(left, 0, self.width() - left, band - 4)
        raids = [book.parts_of(raid) for raid in book.raids_flown]
        percents = [None if mean is None else round(mean) for mean in map(mean_bombing, raids)]
        lost = [sum(map(book.lost_on, parts)) or None for parts in raids]
        most = max([*filter(None, lost), *(len(book.men_on(parts[0])) for parts in raids)], default=1)
        bombing = Bars(
            "Bombs on target", "per cent", percents, max([40, *filter(None, percents)]), book.mean_bombing
        )
        paint_bars(painter, area, pitch, bombing, bombing_colour(), inks)
        losses = Bars("Men lost", f"{sum(filter(None, lost))} in all", lost, most)
        paint_bars(painter, area.translated(0, band), pitch, losses, theme.palette().damage, inks)
        draw.text(painter, 0, 2 * band + theme.scaled(12), "Result", theme.font("bold", 13), inks.text)
        for index, raid in enumerate(book.raids_flown):
            self._paint_result(
                painter, QPointF(left + (index + 0.5) * pitch, 2 * band + theme.scaled(12)), pitch, raid
            )

    def _paint_result(self, painter: QPainter, centre: QPointF, pitch: float, raid: RaidRow) -> None:
        """The same marks as on the map."""
        inks, size = theme.inks(self), min(15, pitch)
        if not raid.counts:
            draw.disc(painter, centre, 1.7, inks.muted)
            return
        if raid.result == "draw":
            corners = [draw.polar(centre, size / 3, turn) for turn in range(0, 360, 90)]
            draw.shape(painter, draw.polygon(corners), None, inks.muted, 1.4)
        elif raid.result == "victory":
            icons.paint(painter, "kill", centre, theme.palette().friendly, inks.ground, size)
        else:
            icons.paint(painter, "cross", centre, inks.alert, inks.ground, size)
        if pitch >= theme.scaled(18) or raid.number == 1 or raid.number % 5 == 0:
            y = centre.y() + theme.scaled(20)
            draw.text(
                painter, centre.x(), y, str(raid.number), theme.font("head", 13), inks.muted, draw.CENTRE
            )

    def _pitch(self, book: Book) -> float:
        columns = len(book.raids_flown) + max(0, book.info.length - book.standing.counted)
        return min(44, (self.width() - theme.scaled(LABELS_WIDTH)) / max(1, columns))

    def _raid_at(self, point: QPointF) -> RaidRow | None:
        if not (book := self._book):
            return None
        index = int((point.x() - theme.scaled(LABELS_WIDTH)) // self._pitch(book))
        return book.raids_flown[index] if 0 <= index < len(book.raids_flown) else None


def _raid_in_words(book: Book, raid: RaidRow) -> str:
    mean, lost = mean_bombing(book.parts_of(raid)), sum(map(book.lost_on, book.parts_of(raid)))
    figures = f"{'no drop' if mean is None else f'{mean:.0f}%'}, {counted(lost, 'man', 'men')} lost"
    return f"{raid.number}. {target_of(raid)}: {outcome(raid).lower()}, {figures}."


class GlancePage(Scroll):
    def __init__(self) -> None:
        overview, charts, scales = OverviewMap(), MissionCharts(), LuckScales()
        figures, stamp = (
            {result: Figure("0", caption) for result, caption in _RESULTS.items()},
            Stamp("", px=20),
        )
        standing, luck = Label(style="note", wrap=True), Label(style="bold", wrap=True)
        results = row(*figures.values(), STRETCH, stamp, spacing=20)
        side = column(
            results, standing, 2, Rule(), 2, Label("The dice", "heading"), luck, scales, STRETCH, spacing=4
        )
        top = row(overview, side, spacing=24)
        top.setStretch(0, 6)
        top.setStretch(1, 5)
        layout = column(4, top, charts)
        layout.setStretchFactor(top, 3)
        layout.setStretchFactor(charts, 2)
        super().__init__(layout)
        self.overview, self.charts, self.scales, self.figures = overview, charts, scales, figures
        self.stamp, self.standing, self.luck = stamp, standing, luck

    def show_tour(self, book: Book, luck: Luck, lucks: list[Luck]) -> None:
        self.overview.show_routes(book.routes())
        self.charts.show_tour(book)
        self.scales.show_luck(lucks)
        for result, figure in self.figures.items():
            figure.value.setText(str(book.tally(result)))
        self.stamp.setVisible(book.standing.verdict is not None)
        self.stamp.set_words(book.standing.verdict or "")
        self.standing.setText(
            " ".join(filter(None, (_lead(book), _earlier(book), _bombing(book), book.rewinds)))
        )
        overall = (
            f"{capital(luck.word)}: better than {luck.percentile} tours in 100, over {luck.rolls:,} rolls."
        )
        self.luck.setText(overall if luck.rolls else "No dice have been rolled yet.")


def _lead(book: Book) -> str:
    if book.standing.verdict:
        return f"The tour was {book.standing.verdict}."
    lead = book.tally("victory") - book.tally("defeat")
    ahead = f"{'Victories' if lead > 0 else 'Defeats'} lead by {abs(lead)}."
    return ahead if lead else "The tour is won if victories outnumber defeats."


def _earlier(book: Book) -> str:
    before = len(book.info.earlier)
    return f"The figures include {counted(before, book.raid_word)} flown before." if before else ""


def _bombing(book: Book) -> str:
    if book.mean_bombing is None:
        return ""
    rated = book.bombing_rating and f", which is {book.bombing_rating}"
    return f"Bombing averages {book.mean_bombing:.0f}%{rated}."
