"""Every screen and dialog fits the smallest window, with nothing cut off."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QCheckBox,
    QHeaderView,
    QLabel,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import SMALLEST
from tests.gui.driver import breathe, dialog_over
from tests.gui.every_screen import WALKS
from tests.gui.shell.game import launch

TITLE_BAR, TASKBAR = 32, 48


def faults_in(window):
    """What lies outside the widget that holds it, or has less room than it needs."""
    for widget in window.findChildren(QWidget):
        if widget.isVisible() and widget.window() is window and (fault := fault_of(widget)):
            words = widget.text() if isinstance(widget, QLabel) else widget.accessibleName()
            yield f"{type(widget).__name__} {words[:30]!r} in {type(widget.parent()).__name__} {fault}"


def fault_of(widget):
    holder, box, least = widget.parentWidget(), widget.geometry(), widget.minimumSizeHint()
    if isinstance(area := holder.parentWidget(), QAbstractScrollArea) and holder is area.viewport():
        hidden = box.width() > holder.width() and not area.horizontalScrollBar().isVisible()
        return "is wider than what scrolls it" * hidden
    if not box.isEmpty() and not holder.rect().contains(box):
        return f"is at {box.getRect()}, outside {holder.size().toTuple()}"
    if isinstance(widget, QHeaderView) or isinstance(holder, QAbstractScrollArea):
        return ""
    if isinstance(widget, QLabel) and widget.wordWrap():
        least = QSize(0, widget.heightForWidth(box.width()) * bool(widget.text()))
    policy, ignored = widget.sizePolicy(), QSizePolicy.Policy.Ignored
    # A size that was set outright overrules the hint, but a tick box cannot elide its words.
    ticked = isinstance(widget, QCheckBox | QRadioButton)
    free_across = (widget.minimumWidth() or policy.horizontalPolicy() == ignored) and not ticked
    free_down = widget.minimumHeight() or policy.verticalPolicy() == ignored
    narrow = box.width() < (widget.minimumWidth() if free_across else least.width())
    low = box.height() < (widget.minimumHeight() if free_down else least.height())
    return f"has {box.size().toTuple()} and needs {least.toTuple()}" * (narrow or low)


@pytest.mark.parametrize(("width", "height", "scale"), [(1280, 720, 1), (1920, 1080, 1.5), (1366, 768, 1.25)])
def test_the_smallest_window_fits_each_laptop(width, height, scale):
    assert SMALLEST.width() <= width / scale and SMALLEST.height() <= height / scale - TITLE_BAR - TASKBAR


@pytest.mark.parametrize("walk", WALKS)
def test_nothing_is_cut_off(qtbot, monkeypatch, walk):
    """With the largest text, which needs the most room."""
    monkeypatch.setattr("secrets.randbelow", lambda _: 17)
    window, faults = launch(qtbot), []
    window.settings.text_scale = theme.TEXT_SCALES[-1]
    window.resize(SMALLEST)
    for name in walk(window):
        for _ in range(3):  # Each round of events lays out one more level.
            breathe()
        shown = dialog_over(window) or window
        assert shown.size().boundedTo(SMALLEST) == shown.size(), name
        faults += [f"{name}: {fault}" for fault in faults_in(shown)]
    assert not faults, "\n".join(faults)
