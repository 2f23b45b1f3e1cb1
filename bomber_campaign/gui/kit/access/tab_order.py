"""Tab goes through a screen as it is laid out. Qt would go in the order in which the widgets were made."""

from collections.abc import Iterator
from itertools import groupby
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLayout, QLayoutItem, QWidget


def tab_on(screen: QWidget, forward: bool) -> bool:
    """Move the focus to the next stop, or the one before. False if the focus is not on this screen."""
    here, widgets = screen.window().focusWidget(), list(_in_order(screen))
    if here not in widgets:
        return False
    place = widgets.index(here)
    others = widgets[place + 1 :] + widgets[:place]
    for widget in others if forward else reversed(others):
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isEnabled() and not widget.focusProxy():
            screen.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            return True
    return False


def _in_order(widget: QWidget) -> Iterator[QWidget]:
    """Those that are in no layout come last, a row at a time."""
    yield widget
    laid_out = list(widgets_in(widget.layout()))
    loose = [each for each in widget.children() if isinstance(each, QWidget) and each not in laid_out]
    stops = [each.geometry() for each in loose if each.isVisible() and each.focusPolicy()]

    def place(child: QWidget) -> tuple[int, int]:
        return sum(other.bottom() < child.geometry().center().y() for other in stops), child.x()

    for child in (*laid_out, *sorted(loose, key=place)):
        if child.isVisible() and not child.isWindow():
            yield from _in_order(child)


def widgets_in(layout: QLayout | None) -> Iterator[QWidget]:
    for item in (item for row in rows_of(layout) for item in row):
        yield from [widget] if (widget := item.widget()) else widgets_in(item.layout())


def rows_of(layout: QLayout | None) -> list[list[QLayoutItem]]:
    """From the top, and each from the left."""
    if layout is None:
        return []
    items = [item for place in range(layout.count()) if (item := layout.itemAt(place))]
    if not isinstance(layout, QGridLayout):
        return [items] if isinstance(layout, QHBoxLayout) else [[item] for item in items]
    cells = sorted((cast(tuple[int, ...], layout.getItemPosition(n)), n) for n in range(len(items)))
    return [[items[n] for _, n in row] for _, row in groupby(cells, key=lambda cell: cell[0][0])]
