"""Alternatives to choose among: as cards where there is room, as lines at the sides, or in a menu."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QWidget

from bomber_campaign.campaign.airfield.view import GroundAnswer, Matter
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import PaintedButton, Rack, added, snug_text
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.paint.faces import Face
from bomber_campaign.gui.kit.surfaces import STRETCH, column, row

_FACE, _SMALL_FACE, _MOST_FACES, _PAD = 64, 44, 10, 10


def explained(alternative: GroundAnswer) -> str:
    return tips.lines(
        alternative.meaning, alternative.detail, "Suggested." * alternative.suggested, alternative.barred
    )


class AlternativeTile(PaintedButton):
    """One that is barred can still be pressed, and then the bar says why it is."""

    alternative: GroundAnswer

    def __init__(self, planner: Planner, several: bool = False) -> None:
        super().__init__()
        self.planner, self._several = planner, several
        self.setCheckable(True)
        self.clicked.connect(lambda: planner.wish(self.alternative.wish))

    def show_alternative(self, alternative: GroundAnswer) -> None:
        if self.shows_already(alternative):
            return
        self.alternative = alternative
        self.setChecked(alternative.chosen)
        self.describe(alternative.name, explained(alternative))
        self.updateGeometry()

    def paint_frame(self, painter: QPainter) -> None:
        inks, rect, chosen = theme.inks(self), QRectF(self.rect()), self.isChecked()
        on_panel = inks.ground == theme.palette().panel
        lit, plain = inks.raised, None if on_panel or self.alternative.barred else inks.field
        fill = lit if (chosen and on_panel) or (self.underMouse() and not chosen) else plain
        draw.box(painter, rect, fill, inks.heading if chosen else inks.line, 2 if chosen else 1)
        if self.hasFocus():
            draw.box(painter, rect.adjusted(3, 3, -3, -3), None, inks.focus, 2, (4, 3), radius=2)

    def paint_tick(self, painter: QPainter, centre: QPointF) -> None:
        inks, chosen, side = theme.inks(self), self.isChecked(), theme.scaled(15)
        edge = inks.heading if chosen else inks.line if self.alternative.barred else inks.text
        radius = 3 if self._several else side / 2
        draw.box(painter, draw.around(centre, side, side), edge if chosen else None, edge, 1.3, radius=radius)
        if chosen:
            icons.paint(painter, "tick", centre, inks.ground, edge, side - 4)


class AlternativeLine(AlternativeTile):
    def sizeHint(self) -> QSize:
        return QSize(120, theme.scaled(27))

    def paint(self, painter: QPainter) -> None:
        inks, each, rect = theme.inks(self), self.alternative, QRectF(self.rect())
        y, left, right = rect.center().y(), 14.0 + theme.scaled(17), rect.right() - 8
        self.paint_ground(painter)
        self.paint_tick(painter, QPointF(8 + theme.scaled(7.5), y))
        ink = inks.muted if each.barred else inks.text
        left += snug_text(painter, left, y, each.name, theme.font("bold", 14), ink, right - left) + 10
        snug_text(
            painter, right, y, each.meaning, theme.font("body", 13), inks.muted, right - left, draw.RIGHT
        )


class AlternativeCard(AlternativeTile):
    def __init__(self, planner: Planner, several: bool = False) -> None:
        super().__init__(planner, several)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        lines = len(self._name(width)) + len(self._words(width))
        return 2 * _PAD + lines * theme.scaled(17)

    def paint(self, painter: QPainter) -> None:
        inks, each, pitch = theme.inks(self), self.alternative, theme.scaled(17)
        y, left, right = _PAD + pitch / 2 - 1, _PAD + theme.scaled(23), self.width() - _PAD
        self.paint_frame(painter)
        self.paint_tick(painter, QPointF(_PAD + theme.scaled(8), y))
        if self._is_marked(self.width()):
            draw.text(painter, right, y, "Suggested", draw.caps_font(12), inks.heading, draw.RIGHT)
        for line in self._name(self.width()):
            ink = inks.muted if each.barred else inks.text
            draw.text(painter, left, y, line, theme.font("bold", 14), ink, room=right - left)
            y += pitch
        for line in self._words(self.width()):
            draw.text(painter, left, y + 2, line, theme.font("body", 13), inks.muted, room=right - left)
            y += pitch

    def _room(self, width: int) -> int:
        return width - 2 * _PAD - theme.scaled(23)

    def _is_marked(self, width: int) -> bool:
        """Whether there is room beside its name to say that it is suggested."""
        both = draw.width(self.alternative.name, theme.font("bold", 14))
        both += 8 + draw.width("Suggested", draw.caps_font(12))
        return self.alternative.suggested and both <= self._room(width)

    def _name(self, width: int) -> list[str]:
        return draw.wrapped(self.alternative.name, theme.font("bold", 14), self._room(width))

    def _words(self, width: int) -> list[str]:
        each = self.alternative
        unmarked = "Suggested." * (each.suggested and not self._is_marked(width))
        parts = filter(None, (each.meaning, each.barred, unmarked))
        return [
            line for part in parts for line in draw.wrapped(part, theme.font("body", 13), self._room(width))
        ]


class AlternativeGrid(QWidget):
    def __init__(
        self, planner: Planner, kind: type[AlternativeTile], across: int, *, several: bool = False
    ) -> None:
        super().__init__()
        self._new, self._across, self._grid = partial(kind, planner, several), across, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(0 if kind is AlternativeLine else 8)
        self.tiles = Rack(self._make)

    def show_alternatives(self, alternatives: Sequence[GroundAnswer]) -> None:
        for tile, alternative in self.tiles.deal(alternatives):
            tile.show_alternative(alternative)
        for place in range(self._across):
            self._grid.setColumnStretch(place, place < len(alternatives))

    def _make(self, place: int) -> AlternativeTile:
        self._grid.addWidget(tile := self._new(), *divmod(place, self._across))
        return tile


class AlternativeMenu(PaintedButton):
    """A caption and what is chosen, on one line. Pressed, it offers the rest."""

    def __init__(self, planner: Planner, caption: str) -> None:
        super().__init__()
        self._planner, self._caption, self._value, self.menu = planner, caption, "", QMenu(self)
        self._alternatives: Sequence[GroundAnswer] = ()
        self.menu.setToolTipsVisible(True)
        self.clicked.connect(self._offer)

    def show_alternatives(self, alternatives: Sequence[GroundAnswer], value: str) -> None:
        self._alternatives, self._value = alternatives, value
        self.describe(f"{self._caption}: {value}", *(each.meaning for each in alternatives if each.chosen))

    def sizeHint(self) -> QSize:
        return QSize(120, theme.scaled(23))

    def paint(self, painter: QPainter) -> None:
        inks, rect, face = theme.inks(self), QRectF(self.rect()), theme.font("body", 13)
        y, left, right = rect.center().y(), theme.scaled(76) + 8, rect.right() - 12
        self.paint_ground(painter)
        draw.text(painter, 8, y, self._caption, face, inks.muted)
        snug_text(painter, left, y, self._value, face, inks.text, right - left - 8)
        draw.arrow_head(painter, QPointF(right, y + 4), 180, inks.muted, 8)

    def _offer(self) -> None:
        self.menu.clear()
        for each in self._alternatives:
            action = self.menu.addAction(tips.literal(f"{each.name}{' (suggested)' * each.suggested}"))
            action.setToolTip(tips.plain(explained(each)))
            action.setCheckable(True)
            action.setChecked(each.chosen)
            action.setEnabled(not each.barred)
            action.triggered.connect(partial(self._take, each), Qt.ConnectionType.QueuedConnection)
        self.menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _take(self, alternative: GroundAnswer, _: bool = False) -> None:
        self._planner.wish(alternative.wish)


class MatterBox(QWidget):
    """A question with a card for each answer, beside the faces of the men whom it concerns."""

    matter: Matter

    def __init__(
        self, planner: Planner, kind: type[AlternativeTile] = AlternativeCard, across: int = 3
    ) -> None:
        super().__init__()
        self._planner, faces = planner, column(spacing=4)
        self._title, self._text = Label(style="heading"), Label(style="typed", wrap=True)
        self._reason, self.cards = (
            Label(style="note", wrap=True),
            AlternativeGrid(planner, kind, across),
        )
        self._faces = Rack(lambda place: added(faces, Face(_FACE)))
        draft = row(spacing=4)
        self._draft = Rack(lambda place: added(draft, Face(_SMALL_FACE)))
        words = column(
            self._title, self._text, row(draft, STRETCH), self.cards, self._reason, STRETCH, spacing=4
        )
        self.setLayout(both := row(column(faces, STRETCH), words, spacing=10))
        both.setStretch(1, 1)

    def show_matter(self, matter: Matter, *, with_odds: bool = False) -> None:
        self.matter, men = matter, self._planner.men
        self.setAccessibleName(matter.title)
        for label, words in (
            (self._title, matter.title),
            (self._text, matter.text),
            (self._reason, matter.reason),
        ):
            label.setText(words)
            label.setVisible(bool(words))
        whom = [men[his] for his in matter.men if his in men][:_MOST_FACES]
        few, many = (whom, []) if len(whom) <= 2 else ([], whom)
        for face, man in chain(self._faces.deal(few), self._draft.deal(many)):
            face.show_portrait(man.portrait, man.airman.name)
        self.cards.show_alternatives(
            list(map(self._with_odds, matter.alternatives)) if with_odds else matter.alternatives
        )

    def _with_odds(self, alternative: GroundAnswer) -> GroundAnswer:
        if alternative.barred or not self._planner.has_odds:
            return alternative
        outlook = self._planner.outlook(alternative.wish)
        odds = f"{outlook.home.mean:.0%}" if outlook else "…"
        return replace(alternative, meaning=f"{alternative.meaning} · gets home {odds}")
