"""The chosen aircraft: its picture, hit boxes and troubles, and its data card."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter

from bomber_campaign.english import capital
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.item_views import Index, ItemState, PaintedList
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import art, draw
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.tabletop.status import damage_in_words, in_words, is_secret, troubles
from bomber_campaign.tabletop.battle_state import Battle, Craft, Datum
from bomber_campaign.tabletop.game import Game

_PICTURE = 96
_BOXES_ACROSS = 25


class ChosenAircraft(Painted):
    def __init__(self, game: Game, battle: Battle, levels: bool) -> None:
        super().__init__()
        self._game, self._levels = game, levels
        self.data = ""
        """For the tooltip, since the panel may have no room for the data card."""
        self.show_craft(battle, battle.aircraft[0])

    def show_craft(self, battle: Battle, craft: Craft) -> None:
        self._battle, self._craft = battle, craft
        self.setAccessibleName(in_words(self._game, battle, craft))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, theme.scaled(106))

    def tip_at(self, point: QPointF) -> str:
        return tips.lines(self.accessibleName(), self.data)

    def paint(self, painter: QPainter) -> None:
        inks, craft, left = theme.inks(self), self._craft, _PICTURE + 14
        drawing, room = self._game.forces.types[craft.type].art, self.width() - left
        with draw.at(painter, opacity=1 if craft.flying else 0.4):
            centre = QPointF(_PICTURE / 2, theme.scaled(44))
            art.paint(painter, drawing, centre, art.fit(drawing, _PICTURE, 80), rim=inks.line)
        draw.text(painter, left, theme.scaled(10), craft.title, draw.caps_font(19), inks.text, room=room)
        note = theme.font("body", 13)
        damage = capital(damage_in_words(self._game, self._battle, craft))
        draw.text(painter, left, theme.scaled(30), damage, note, inks.muted, room=room)
        if not is_secret(self._game, self._battle, craft):
            self._paint_boxes(painter, QRectF(left, theme.scaled(42), room, theme.scaled(18)))
        painter.setFont(note)
        painter.setPen(inks.alert if (found := troubles(self._game, craft)) else inks.muted)
        words = ", ".join([*self._level(), *(found or self._remarks())])
        below = QRectF(left, theme.scaled(64), room, self.height() - theme.scaled(64))
        painter.drawText(below, Qt.TextFlag.TextWordWrap, capital(words))

    def _level(self) -> list[str]:
        craft = self._craft
        return [f"level {craft.pose.level}{'+' * min(3, craft.climb_marks)}"] * (
            self._levels and craft.flying
        )

    def _remarks(self) -> list[str]:
        return [self._craft.formation, *["bombs aboard"] * self._craft.loaded]

    def _paint_boxes(self, painter: QPainter, area: QRectF) -> None:
        inks, craft = theme.inks(self), self._craft
        rows = -(-craft.limit // _BOXES_ACROSS)
        across = -(-craft.limit // rows)
        width, height = min(16, area.width() / across), min(14, area.height() / rows)
        for number in range(craft.limit):
            x, y = area.left() + number % across * width, area.top() + number // across * height
            hit = number < craft.damage
            box = QRectF(x, y, width - 2, height - 2)
            draw.box(painter, box, inks.alert if hit else None, None if hit else inks.line, radius=1)


class DataCard(PaintedList[Datum]):
    """Its speeds and guns."""

    def words_of(self, row: Datum) -> tuple[str, str]:
        return (f"{row.label}: {row.value}",) * 2

    def height_of(self, place: int) -> int:
        return theme.scaled(18)

    def paint_row(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        line, inks, y, right = self.rows[index.row()], theme.inks(self), rect.center().y(), rect.right()
        value, label = (inks.alert, inks.alert) if line.lost else (inks.text, inks.muted)
        used = draw.text(
            painter, right, y, line.value, theme.font("bold", 13), value, draw.RIGHT, right * 0.7
        )
        draw.text(painter, 0, y, line.label, theme.font("body", 13), label, room=right - used - 8)
