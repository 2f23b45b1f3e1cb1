"""The workshop's side panel: the mods in their order, the campaign, and its files."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import tool_button
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import MetricsWatch, metrics
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, column, row
from bomber_campaign.gui.workshop import workshop_wording as wording
from bomber_campaign.gui.workshop.cell_table import Index
from bomber_campaign.modding.workspace import Workspace

_MODS_IN_SIGHT = 5


class ModPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(side="ship")
        self._workspace = workspace
        self.mods, self.files = SideList("Mods"), SideList("Tables")
        self.earlier = tool_button("Earlier", "Lay this mod down earlier, so that others lie over it")
        self.later = tool_button("Later", "Lay this mod down later, so that it lies over others")
        self.campaign, self.search = QComboBox(), QLineEdit()
        self.campaign.setAccessibleName("Campaign")
        self.campaign.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.search.setAccessibleName("Find a table")
        self.search.setPlaceholderText("Find a table")
        self.search.textChanged.connect(self._list_files)
        MetricsWatch(self).changed.connect(self._list_mods)
        order = row(Label("Mods", "heading"), STRETCH, self.earlier, self.later, spacing=6)
        tables = row(Label("Tables", "heading"), 12, self.search)
        self.setLayout(column(order, self.mods, 6, tables, self.campaign, self.files, margin=12))

    def refresh(self) -> None:
        self._list_mods()
        self._list_campaigns()
        self._list_files()

    def _list_mods(self) -> None:
        mods, chosen = self._workspace.installed, self._workspace.mod
        entries = [SideItem("", wording.PRINTED, "The game as published")] + [
            SideItem(
                each.name, each.title, wording.mod_note(each), alert=bool(each.problems), tip=each.description
            )
            for each in mods
        ]
        in_sight = _MODS_IN_SIGHT // (1 + metrics(self).short)
        self.mods.setFixedHeight(min(len(entries), in_sight) * theme.scaled(43) + 2)
        self.mods.show_entries(entries, chosen.name if chosen else "")
        self.earlier.setEnabled(chosen in mods[1:])
        self.later.setEnabled(chosen in mods[:-1])

    def _list_campaigns(self) -> None:
        self.campaign.clear()
        for theatre_id in theatre_ids(self._workspace.drafts):
            self.campaign.addItem(self._workspace.campaign_name(theatre_id), theatre_id)
        self.campaign.setCurrentIndex(self.campaign.findData(self._workspace.theatre_id))

    def _list_files(self) -> None:
        workspace = self._workspace
        faulty = {workspace.path_of(problem) for problem in workspace.problems}
        entries: list[SideItem] = []
        for heading, paths in (
            ("In this mod", workspace.own_files()),
            ("As printed", workspace.other_files()),
        ):
            found = [
                path
                for path in paths
                if fold(self.search.text()) in fold(f"{wording.file_title(path)} {path}")
            ]
            entries += [SideItem(None, heading)] if found and workspace.mod else []
            entries += [
                SideItem(path, wording.file_title(path), "", wording.file_scope(path), path in faulty, path)
                for path in found
            ]
        self.files.show_entries(entries or [SideItem(None, "No table has that name")], workspace.path)


@dataclass(frozen=True)
class SideItem:
    id: str | None
    """None for a heading."""
    title: str
    note: str = ""
    """On a second line."""
    aside: str = ""
    alert: bool = False
    tip: str = ""


class SideList(QListWidget):
    chosen = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.entries: list[SideItem] = []
        self.setAccessibleName(name)
        self.setItemDelegate(_SideDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.currentRowChanged.connect(self._moved)
        theme.changed.connect(self.doItemsLayout)

    def show_entries(self, entries: Sequence[SideItem], current: str) -> None:
        with QSignalBlocker(self):
            if list(entries) != self.entries:
                self._fill(entries)
            self.setCurrentRow(next((at for at, each in enumerate(entries) if each.id == current), -1))
        if self.currentRow() == 1:
            self.scrollToTop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """It is first filled before it has its size."""
        super().resizeEvent(event)
        if self.currentRow() > 1:
            self.scrollTo(self.currentIndex())

    def _fill(self, entries: Sequence[SideItem]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.entries = list(entries)
        for entry in entries:
            item = QListWidgetItem(tips.lines(entry.title, entry.note), self)
            item.setToolTip(tips.plain(entry.tip))
            if entry.id is None:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _moved(self, row: int) -> None:
        if row >= 0 and (entry_id := self.entries[row].id) is not None:
            self.chosen.emit(entry_id)


class _SideDelegate(QStyledItemDelegate):
    def __init__(self, view: SideList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, theme.scaled(43 if self._view.entries[index.row()].note else 27))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, rect, p = self._view.entries[index.row()], QRectF(option.rect), theme.palette()
        lit = bool(option.state & QStyle.StateFlag.State_Selected)
        text, muted, alert = (p.ink, p.faded, p.accent) if lit else (p.text, p.muted, p.alert)
        left, right, middle = rect.left() + 10, rect.right() - 10, rect.center().y()
        with draw.at(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if entry.id is None:
                draw.text(painter, left, middle + 2, entry.title, draw.caps_font(12), p.brass)
                return
            if lit or option.state & QStyle.StateFlag.State_MouseOver:
                painter.fillRect(rect, p.paper if lit else p.raised)
            if entry.alert:
                icons.paint(
                    painter, "warning", QPointF(right - 7, middle), alert, p.paper if lit else p.panel
                )
                right -= 24
            right -= draw.text(
                painter, right, middle, entry.aside, theme.font("body", 12), muted, draw.RIGHT, 90
            )
            step, room = theme.scaled(9) if entry.note else 0, right - left - 6
            face = theme.font("bold", 15) if entry.note else theme.font("body", 14)
            draw.text(painter, left, middle - step, entry.title, face, text, room=room)
            note = alert if entry.alert else muted
            draw.text(painter, left, middle + step + 1, entry.note, theme.font("body", 12), note, room=room)
