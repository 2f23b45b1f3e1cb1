"""Every aircraft in the battle, by formation, with its damage."""

from collections.abc import Iterator
from itertools import product

from PySide6.QtCore import QEvent, QPointF, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.item_views import Index, ItemState, PaintingDelegate
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.tabletop.board.battle_board import BattleScene
from bomber_campaign.gui.tabletop.status import in_words, is_secret, whereabouts
from bomber_campaign.tabletop.battle_state import SIDES, Battle, Craft
from bomber_campaign.tabletop.game import Game
from bomber_campaign.tabletop.wording import points_in_words

_ACROSS = 4
_ALONG: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_DOWN: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_ENDS: dict[int, int] = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: -1}
_CHOOSABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class BattleRoster(QTableWidget):
    """A row has its formation's name and up to four aircraft. A click or an arrow key chooses one."""

    craft_clicked = Signal(str)
    left = Signal()
    """By Enter or Escape."""

    def __init__(self, game: Game, scene: BattleScene, levels: bool) -> None:
        super().__init__(0, 1 + _ACROSS)
        self._game, self._scene, self._levels = game, scene, levels
        self._rows: list[list[Craft]] = []
        self.setAccessibleName("Aircraft")
        self.setObjectName("rows")
        self.setShowGrid(False)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click, the arrows still steer on the board.
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setMinimumHeight(48)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        PaintingDelegate(self, self._paint)
        self.currentCellChanged.connect(self._choose)

    def show_scene(self, scene: BattleScene) -> None:
        self._scene, self._rows, pitch = scene, list(_rows(scene.battle)), theme.scaled(23)
        self.verticalHeader().setDefaultSectionSize(pitch)
        self.setColumnWidth(0, metrics(self).ship * 3 // 10)
        self.setMaximumHeight(len(self._rows) * pitch)
        with QSignalBlocker(self):
            self.setRowCount(len(self._rows))
            for down, across in product(range(self.rowCount()), range(self.columnCount())):
                self._fill(down, across)
        self.viewport().update()

    def event(self, event: QEvent) -> bool:
        # Escape comes back to the board before it leaves the battle.
        escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escape and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt tells a screen reader only that the table has the focus."""
        super().focusInEvent(event)
        if item := self.currentItem():
            speech.announce(item.text(), source=self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right run on from row to row. Up and Down come to a shorter row's last aircraft."""
        key, ids = event.key(), [craft.id for row in self._rows for craft in row]
        if key in (*ENTER_KEYS, Qt.Key.Key_Escape):
            self.left.emit()
        elif key in _ALONG:
            self.craft_clicked.emit(ids[(ids.index(self._scene.chosen) + _ALONG[key]) % len(ids)])
        elif key in _DOWN:
            row = self._rows[(self.currentRow() + _DOWN[key]) % len(self._rows)]
            self.craft_clicked.emit(row[min(self.currentColumn(), len(row)) - 1].id)
        elif key in _ENDS:
            self.craft_clicked.emit(ids[_ENDS[key]])
        else:
            event.ignore()

    def _in_words(self, craft: Craft) -> str:
        where = [whereabouts(self._game, craft, self._levels)] * craft.flying
        waits = ["waiting for an order"] * (craft.id in self._scene.waiting)
        return ", ".join([in_words(self._game, self._scene.battle, craft), *waits, craft.formation, *where])

    def _fill(self, down: int, across: int) -> None:
        if (item := self.item(down, across)) is None:
            self.setItem(down, across, item := QTableWidgetItem())
        craft = self._craft_at(down, across)
        item.setFlags(_CHOOSABLE if craft else Qt.ItemFlag.NoItemFlags)
        item.setText(self._in_words(craft) if craft else "")
        item.setToolTip(tips.plain(item.text()))
        if craft and craft.id == self._scene.chosen:
            self.setCurrentItem(item)

    def _craft_at(self, down: int, across: int) -> Craft | None:
        return self._rows[down][across - 1] if 0 < across <= len(self._rows[down]) else None

    def _choose(self, down: int, across: int) -> None:
        if craft := self._craft_at(down, across):
            self.craft_clicked.emit(craft.id)

    def _paint(self, painter: QPainter, index: Index, rect: QRectF, state: ItemState) -> None:
        inks, battle, y = theme.inks(self), self._scene.battle, rect.center().y()
        name = self._rows[index.row()][0].formation
        if craft := self._craft_at(index.row(), index.column()):
            self._paint_cell(painter, craft, rect.adjusted(3, 1, 0, -2))
        elif index.column() == 0:
            face = theme.font("body", 13)
            words = name if draw.width(name, face) <= rect.width() else name.rpartition(" ")[0] or name
            draw.text(painter, 0, y, words, face, inks.muted, room=rect.width())
        elif index.column() == _ACROSS and any(score.who == name for score in battle.scores):
            points = points_in_words(battle.points(name))
            draw.text(painter, rect.right(), y, points, theme.font("bold", 14), inks.heading, draw.RIGHT)

    def _paint_cell(self, painter: QPainter, craft: Craft, cell: QRectF) -> None:
        """Dashed while it waits for an order; crossed when destroyed, and with an arrow when it has left."""
        inks, scene, y = theme.inks(self), self._scene, cell.center().y()
        chosen, waiting = craft.id == scene.chosen, craft.id in scene.waiting
        edge = inks.text if chosen else inks.heading if waiting else inks.line if craft.flying else None
        dashes = (3, 2) if waiting and not chosen else None
        fill = inks.line if chosen and self.hasFocus() else inks.raised if chosen else inks.field
        draw.box(
            painter,
            cell,
            fill,
            inks.focus if chosen and self.hasFocus() else edge,
            1 + chosen,
            dashes,
            radius=3,
        )
        ink, face = inks.text if craft.flying else inks.muted, theme.font("bold", 12)
        draw.text(painter, cell.left() + 5, y - 1, craft.id, face, ink, room=cell.width() - 6)
        mark = QPointF(cell.right() - 9, y - 1)
        if not craft.flying:
            lost = craft.state == "destroyed"
            icons.paint(
                painter, "cross" if lost else "right", mark, inks.alert if lost else ink, inks.field, 11
            )
        elif craft.conditions or craft.engines_lost or craft.casualties:
            icons.paint(painter, "warning", mark, inks.alert, inks.field, 11)
        if craft.flying and not is_secret(self._game, scene.battle, craft):
            width = (cell.width() - 6) * min(1, craft.damage / craft.limit)
            painter.fillRect(QRectF(cell.left() + 3, cell.bottom() - 5, width, 3), inks.alert)


def _rows(battle: Battle) -> Iterator[list[Craft]]:
    for name in (name for side in SIDES for name in battle.formations(side)):
        members = [craft for craft in battle.aircraft if craft.formation == name]
        yield from (members[start : start + _ACROSS] for start in range(0, len(members), _ACROSS))
