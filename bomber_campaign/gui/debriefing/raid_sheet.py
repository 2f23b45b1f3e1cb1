"""A raid's debriefing sheet: its result, and a line for each bomber."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from bomber_campaign.campaign.raid import RaidRow
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import capital, counted, listed, long_date, number_word, plural
from bomber_campaign.gui.debriefing import outcome
from bomber_campaign.gui.debriefing.panels import RESULTS
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.badges import Figure, Stamp
from bomber_campaign.gui.kit.item_views import Index, ItemState, PaintedList
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import fold_away
from bomber_campaign.gui.kit.paint import art, draw, icons
from bomber_campaign.gui.kit.surfaces import STRETCH, Paper, Rule, column, row
from bomber_campaign.gui.squadron.formation.sky_view import KEYS
from bomber_campaign.narration.turns_of_phrase import FATES
from bomber_campaign.records.history.book import LOSSES, mean_bombing
from bomber_campaign.rules.state import Flight

_LEAST_ROW, _TALLEST_ROW = 42, 84
_FATES = {**FATES, "captured": "captured"}


@dataclass(frozen=True)
class BomberResult:
    key: str
    name: str
    art: str
    stamp: str
    icon: str
    gone: bool
    fate: str
    crew: str
    bombing: str


def _result(key: str, tour: Tour, crew: int, flight: Flight) -> BomberResult:
    bomber, fates = tour.bomber_of(crew), Counter(man.fate for man in flight.crew.values())
    absent = [f"{count} {_FATES[fate].lower()}" for fate, count in fates.items() if fate and fate != "fit"]
    kills = sum(man.kills for man in flight.crew.values())
    score = f" {counted(kills, 'fighter')} destroyed." * bool(kills)
    men = f"{listed(absent) or 'Every man is fit'}.{score}"
    run = "On target" if flight.on_target else "Off target"
    unbombed = "Turned back" if flight.aborted else "No bombs"
    bombing = unbombed if flight.bomb_percent is None else f"{run}, {flight.bomb_percent}%"
    gone = flight.aircraft_fate != "serviceable"
    return BomberResult(
        key,
        bomber.name,
        bomber.art,
        *outcome.stamp_of(flight),
        gone,
        outcome.aircraft_of(flight),
        men,
        bombing,
    )


class BomberResults(PaintedList[BomberResult]):
    def __init__(self) -> None:
        super().__init__("The bombers")

    def words_of(self, row: BomberResult) -> tuple[str, str]:
        words = tips.lines(f"{row.name}: {row.stamp}.", f"{row.bombing}.", row.fate, row.crew)
        return words, tips.lines(words, f"Click, or press {row.key}, for her debriefing.")

    def height_of(self, place: int) -> int:
        share = self.viewport().height() // len(self.rows)
        return max(theme.scaled(_LEAST_ROW), min(share, theme.scaled(_TALLEST_ROW)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.measure()
        super().resizeEvent(event)

    def paint_row(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        her, inks, middle = self.rows[index.row()], theme.inks(self), rect.center().y()
        if state & ItemState.State_MouseOver:
            painter.fillRect(rect, inks.raised)
        painter.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), theme.fade(inks.line, 0.5))
        cap = draw.around(QPointF(rect.left() + 14, middle), theme.scaled(20), theme.scaled(20))
        draw.box(painter, cap, inks.raised, inks.line, radius=3)
        draw.text(painter, cap.center().x(), middle, her.key, theme.font("bold", 12), inks.muted, draw.CENTRE)
        span = rect.height() * 1.1
        picture = QPointF(cap.right() + 8 + span / 2, middle)
        with draw.at(painter, opacity=0.35 if her.gone else 1):
            rim = inks.muted if theme.palette().night else None
            art.paint(painter, her.art, picture, art.fit(her.art, span, rect.height() - 8), rim=rim)
        if her.gone:
            icons.paint(painter, "killed", picture, inks.text, inks.ground, 18)
        self._paint_words(painter, her, rect.adjusted(picture.x() + span / 2 + 12, 0, -8, 0))
        if index.row() == self.currentRow() and self.hasFocus():
            draw.focus_ring(painter, rect.adjusted(0, 1, 0, -1), inks.focus)

    def _paint_words(self, painter: QPainter, her: BomberResult, box: QRectF) -> None:
        inks, pitch, small = theme.inks(self), theme.scaled(19), theme.font("body", 13)
        lines = (her.fate, her.crew) if box.height() > 3.4 * pitch else (her.crew,)
        y, ink = box.center().y() - pitch * len(lines) / 2, inks.alert if her.gone else inks.text
        stamp = draw.text(painter, box.right(), y, her.stamp, draw.caps_font(16), ink, draw.RIGHT)
        if her.icon:
            icons.paint(painter, her.icon, QPointF(box.right() - stamp - 11, y), ink, inks.ground, 13)
        taken = max(
            stamp + 20, draw.text(painter, box.right(), y + pitch, her.bombing, small, inks.muted, draw.RIGHT)
        )
        room = box.width() - taken - 12
        draw.text(painter, box.left(), y, her.name, draw.caps_font(18), inks.text, room=room)
        for down, words in enumerate(lines, 1):
            draw.text(
                painter,
                box.left(),
                y + down * pitch,
                words,
                small,
                inks.muted,
                room=room if down == 1 else box.width(),
            )


class RaidSheet(Paper):
    opened = Signal(int)
    """With a bomber's place in the list."""

    def __init__(self, tour: Tour, raid: RaidRow, flights: Mapping[int, Flight]) -> None:
        super().__init__()
        stamp, icon = outcome.stamp_of(raid)
        self.stamp, self.list = (
            Stamp(stamp, icon, "text" if raid.result == "draw" else "alert"),
            BomberResults(),
        )
        self.list.show_rows(
            [_result(key, tour, *each) for key, each in zip(KEYS, flights.items(), strict=False)]
        )
        self.list.row_opened.connect(self.opened)
        heading = Label(f"Debriefing · raid {raid.number} · {long_date(raid.date)}", "heading")
        title = row(column(heading, Label(raid.target or "", "display"), spacing=0), STRETCH, self.stamp)
        self.summary, figures = Label(_summary(raid, flights), "typed", wrap=True), QWidget()
        figures.setLayout(column(row(*(Figure(*each) for each in _figures(flights))), 4, spacing=0))
        sheet = column(title, self.summary, 4, figures, Rule(2), self.list, spacing=2)
        sheet.setContentsMargins(20, 12, 20, 8)
        self.setLayout(sheet)
        fold_away(self, figures, lambda sizes: sizes.short or (sizes.compact and len(flights) > 6))


def _summary(raid: RaidRow, flights: Mapping[int, Flight]) -> str:
    results = Counter(str(flight.result) for flight in flights.values())
    told = [
        f"{number_word(results[each])} {plural(results[each], each, many.lower())}"
        for each, many in RESULTS.items()
        if results[each]
    ]
    return f"{capital(listed(told))}." + " It must be flown again." * (not raid.counts)


def _figures(flights: Mapping[int, Flight]) -> list[tuple[str, str]]:
    men = [man for flight in flights.values() for man in flight.crew.values()]
    bombing = mean_bombing(flights.values())
    back = sum(flight.aircraft_fate != "lost" for flight in flights.values())
    return [
        (f"{back} of {len(flights)}", "Came back"),
        ("—" if bombing is None else f"{bombing:.0f}%", "Mean bombing"),
        (str(sum(man.kills for man in men)), "Kills"),
        (str(sum(man.fate in LOSSES for man in men)), "Men lost"),
    ]
