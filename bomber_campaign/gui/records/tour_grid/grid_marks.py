"""The squares of the grid of stations by mission: what each holds, and how it is painted."""

from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.paint.icons import FATE_ICONS
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.narration.turns_of_phrase import target_of
from bomber_campaign.records.history.book import LOSSES, Book
from bomber_campaign.records.history.service import Service, ServiceRecord

_SLANT = -42
_RED = ("light_wound", "serious_wound", "frostbite")
_KEY = {
    "kill": "kill",
    "light_wound": "light wound",
    "serious_wound": "serious",
    "killed": "killed",
    "": "replacement",
    "prisoner": "prisoner",
    "missing": "lost at sea",
    "parachute": "bailed out",
    "frostbite": "frostbite",
    "home": "tour over",
}
_ALWAYS_IN_KEY = 5


@dataclass(frozen=True)
class Square:
    record: ServiceRecord
    service: Service
    generation: int
    """0 for the first man at the station, 1 for his replacement, and so on."""

    @property
    def initials(self) -> str:
        """Those of a replacement, on his first mission."""
        words = self.record.man.name.split()
        first = self.generation and self.service is self.record.service[0]
        return "".join(word[0] for word in words[:1] + words[1:][-1:]).upper() if first else ""

    @property
    def harm(self) -> str:
        """The icon of the worst that befell him, if anything did."""
        if self.service.fate in LOSSES:
            return FATE_ICONS[self.service.fate]
        sorts = {deed.sort for deed in self.service.deeds}
        return next(
            (sort for sort in ("serious_wound", "light_wound", "parachute", "frostbite") if sort in sorts), ""
        )

    @property
    def marks(self) -> list[str]:
        home = "home" if self.service.fate == "tour_complete" else ""
        return [mark for mark in ("kill" if self.service.kills else "", self.harm or home) if mark]

    @property
    def in_words(self) -> str:
        mission, man = self.service.mission, self.record.man
        return tips.lines(
            f"{mission.number}. {target_of(mission)}",
            f"{self.service.rank} {man.name}, {man.job.lower()}",
            *(f"{deed.sentence}." for deed in self.service.deeds),
        )


@dataclass(frozen=True)
class MissionColumn:
    number: int
    mission: MissionRow | None = None
    """None for one still to come."""
    squares: dict[str, Square] = field(default_factory=dict)
    """By role."""


def columns_of(book: Book) -> list[MissionColumn]:
    """Every sortie flown, then the rest of the tour."""
    seen = dict.fromkeys(book.jobs, -1)
    generations = {}
    for record in book.men:
        seen[record.man.role] += 1
        generations[record.id] = seen[record.man.role]
    columns = [
        MissionColumn(
            mission.number,
            mission,
            {
                record.man.role: Square(record, each, generations[record.id])
                for record, each in book.crew_on(mission)
            },
        )
        for mission in book.missions
    ]
    begun = book.standing.counted + len(book.missions) - len(book.flown)
    return columns + [MissionColumn(number) for number in range(begun + 1, book.info.length + 1)]


def short_job(job: str) -> str:
    """A waist gunner is known by his side."""
    return job.removesuffix(" gunner") if len(job) > 16 else job


def paint_head(
    painter: QPainter, top: QRectF, column: MissionColumn, coming: bool, right: float, inks: Inks
) -> None:
    """`top` is the column's first square."""
    x, y, p = top.center().x(), top.top() - theme.scaled(11), theme.palette()
    colour = p.on_accent if coming else inks.text if column.mission else inks.muted
    if coming:
        draw.box(painter, draw.around(QPointF(x, y), top.width() - 2, theme.scaled(19)), p.accent, radius=2)
        words = "now" if column.mission else "next"
        draw.text(painter, x, y - theme.scaled(18), words, theme.font("bold", 12), inks.alert, draw.CENTRE)
    elif column.mission:
        room = min(theme.scaled(66), (right - x) * 1.3 + 4)
        with draw.at(painter, QPointF(x - 3, y - theme.scaled(17)), _SLANT):
            draw.text(
                painter, 0, 0, column.mission.target or "", theme.font("body", 12), inks.text, room=room
            )
    counts = not column.squares or (column.mission and column.mission.counts)
    draw.text(
        painter, x, y, str(column.number) if counts else "–", theme.font("head", 14), colour, draw.CENTRE
    )


def paint_job(painter: QPainter, rect: QRectF, job: str, chosen: bool, inks: Inks) -> None:
    if chosen:
        draw.box(painter, rect.adjusted(0, 0, -1, 0), inks.text, radius=3)
    face, colour = theme.font("bold" if chosen else "body", 13), inks.ground if chosen else inks.text
    draw.text(painter, 6, rect.center().y(), job, face, colour, room=rect.width() - 8)


def paint_square(painter: QPainter, rect: QRectF, square: Square | None, inks: Inks) -> None:
    inner, centre = rect.adjusted(1, 1, -1, -1), rect.center()
    if square is None:
        draw.box(painter, inner, None, theme.mix(inks.ground, inks.line, 0.6), radius=2)
        return
    ground, marks = _ground(square, inks), square.marks
    draw.box(painter, inner, ground, radius=2)
    if square.initials and marks:
        painter.fillRect(
            QRectF(inner.toRect()).adjusted(0, 0, 3 - inner.width(), 0), theme.palette().friendly
        )
    elif square.initials:
        _paint_initials(painter, centre, square.initials, inks)
    elif not marks:
        draw.disc(painter, centre, 1.7, inks.muted)
    size = min(16, inner.height() - 3, (inner.width() - 3) / max(1, len(marks)))
    for index, mark in enumerate(marks):
        place = centre + QPointF((index - (len(marks) - 1) / 2) * size + bool(square.initials), 0)
        icons.paint(painter, mark, place, inks.alert if mark in _RED else inks.text, ground, size)


def _ground(square: Square, inks: Inks) -> QColor:
    """Replacements take turns at two blues, so that each man's run of missions stands apart."""
    p = theme.palette()
    if square.harm:
        return theme.mix(inks.ground, p.accent, 0.2)
    if not square.generation:
        return theme.mix(inks.ground, p.brass if p.night else p.rule, 0.14)
    blue = theme.mix(inks.ground, p.friendly, 0.13) if p.night else p.sea
    return blue if square.generation % 2 else theme.mix(blue, p.friendly, 0.15)


def _paint_initials(painter: QPainter, centre: QPointF, initials: str, inks: Inks) -> None:
    draw.box(painter, draw.around(centre, 24, 16), theme.palette().friendly, radius=8)
    draw.text(
        painter, centre.x(), centre.y(), initials, theme.fixed_font("head", 12), inks.ground, draw.CENTRE
    )


class GridKey(Painted):
    """The rarer marks are listed only if the tour has them, and there is room."""

    def __init__(self) -> None:
        super().__init__()
        self._marks: list[str] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_marks(self, columns: list[MissionColumn]) -> None:
        used = {mark for column in columns for square in column.squares.values() for mark in square.marks}
        self._marks = [mark for index, mark in enumerate(_KEY) if index < _ALWAYS_IN_KEY or mark in used]
        self.setAccessibleName("Key: " + ", ".join(_KEY[mark] for mark in self._marks))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, theme.scaled(20))

    def paint(self, painter: QPainter) -> None:
        inks, marks, y = theme.inks(self), list(self._marks), self.height() / 2
        while (x := self.width() - sum(_key_width(_KEY[mark]) for mark in marks)) < 0:
            marks.pop()
        for mark in marks:
            if mark:
                colour = inks.alert if mark in _RED else inks.text
                icons.paint(painter, mark, QPointF(x + 20, y), colour, inks.ground, 14)
            else:
                _paint_initials(painter, QPointF(x + 18, y), "AB", inks)
            draw.text(painter, x + 33, y, _KEY[mark], theme.font("body", 12), inks.muted)
            x += _key_width(_KEY[mark])


def _key_width(words: str) -> float:
    return 34 + draw.width(words, theme.font("body", 12))
