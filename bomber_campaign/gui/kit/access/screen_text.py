"""Any screen as plain text, to read line by line or to copy from."""

from collections.abc import Iterator

from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLayout,
    QLayoutItem,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QTextEdit,
    QTreeView,
    QWidget,
)

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access.speech import spoken
from bomber_campaign.gui.kit.access.tab_order import rows_of, widgets_in
from bomber_campaign.gui.kit.action_bar import ActionBar
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint.painted import Painted

_TALLEST_ROW = 72
"""Things side by side make one line, unless they are columns."""
_BETWEEN = " · "
_CHOSEN = ", chosen"
_SAID = Qt.ItemDataRole.AccessibleTextRole


class ScreenText(Dialog):
    def __init__(self, screen: QWidget) -> None:
        self.words = text_of(screen)
        self.page = QPlainTextEdit(self.words, readOnly=True, tabChangesFocus=True)
        self.page.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.page.setAccessibleName("The screen as text")
        self.page.setMinimumHeight(max(160, screen.height() // 2))
        super().__init__(screen, "The screen as text", self.page, accept="Copy all", cancel="Close")
        self.as_text.setEnabled(False)
        self.accepted.connect(self._copy)
        self.set_width(theme.scaled(800))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.page.setFocus()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.words)


def text_of(screen: QWidget) -> str:
    """What is being asked comes first, and then the rest in the order in which it is laid out."""
    prompts = [spoken(*bar.prompt.sentences()) for bar in screen.findChildren(ActionBar) if bar.isVisible()]
    return "\n".join(_unrepeated([*prompts, *_lines(screen)]))


class _Name(str):
    """A widget's name, which a label beside it often says as well."""


def _unrepeated(lines: list[str]) -> list[str]:
    said = [line for line in lines if line.strip()]
    return [
        line
        for before, line, after in zip(["", *said], said, [*said[1:], ""], strict=False)
        if not (isinstance(line, _Name) and line.casefold() in (before.casefold(), after.casefold()))
    ]


def _lines(widget: QWidget) -> list[str]:
    if not widget.isVisible() or isinstance(widget, ActionBar):
        return []
    name = _Name(widget.accessibleName())
    match widget:
        case QLabel():
            return [widget.text()]
        case QAbstractButton():
            painted = [] if isinstance(widget, KeyButton) else [_Name(widget.accessibleDescription())]
            return [_button(widget), *(_inside(widget)[1:] or painted)]
        case QLineEdit() | QAbstractSpinBox():
            return [f"{name}: {widget.text()}"]
        case QComboBox():
            return [f"{name}: {widget.currentText()}"]
        case QTabBar():
            return [f"{name}: {widget.tabText(widget.currentIndex()).replace('&&', '&')}"] * bool(
                widget.count()
            )
        case QTextEdit() | QPlainTextEdit():
            return [name, widget.toPlainText()]
        case QAbstractItemView():
            return [name, *_rows(widget)]
        case QScrollArea() if content := widget.widget():
            return _lines(content)
        case Painted() if name:
            parts = [
                tips.lines(part.name + _CHOSEN * bool(part.checked), part.description)
                for part in widget.parts()
            ]
            return [name, *(parts or [widget.accessibleDescription()]), *_laid_out(widget.layout())]
    return _inside(widget)


def _button(button: QAbstractButton) -> str:
    words = button.accessibleName() or button.text().replace("&&", "&")
    key = f" ({button.cap})" if isinstance(button, KeyButton) and button.cap else ""
    return words + key + _CHOSEN * button.isChecked()


def _inside(widget: QWidget) -> list[str]:
    layout = widget.layout()
    children = (child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow())
    placed = set(widgets_in(layout))
    return [
        *_laid_out(layout),
        *(line for child in children if child not in placed for line in _lines(child)),
    ]


def _laid_out(layout: QLayout | None) -> list[str]:
    return [line for row in rows_of(layout) for line in _row(row)]


def _row(items: list[QLayoutItem]) -> list[str]:
    lines, span = [], QRect()
    for item in items:
        widget = item.widget()
        lines += _lines(widget) if widget else _laid_out(item.layout())
        span = span.united(item.geometry())
    one_line = len(items) > 1 and span.height() <= theme.scaled(_TALLEST_ROW)
    return [_BETWEEN.join(_unrepeated(lines)).replace("\n", _BETWEEN)] if one_line else lines


def _rows(view: QAbstractItemView) -> Iterator[str]:
    model = view.model()
    across = 1 if isinstance(view, QListView) else model.columnCount()
    if across > 1 and any(header.isVisible() for header in view.findChildren(QHeaderView)):
        yield _BETWEEN.join(str(model.headerData(n, Qt.Orientation.Horizontal)) for n in range(across))
    yield from _branch(view, QModelIndex(), across)


def _branch(view: QAbstractItemView, parent: QModelIndex, across: int) -> Iterator[str]:
    model = view.model()
    for down in range(model.rowCount(parent)):
        cells = [model.index(down, n, parent) for n in range(across)]
        yield _BETWEEN.join(str(said) for cell in cells if (said := cell.data(_SAID) or cell.data()))
        if isinstance(view, QTreeView) and view.isExpanded(cells[0]):
            yield from _branch(view, cells[0], across)
