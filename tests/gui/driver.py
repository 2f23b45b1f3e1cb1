"""Fly the visible window by real clicks and keys."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from bomber_campaign.gui.mission.controller import State

MOST_INPUTS = 2000


def hurry(settings):
    """Lines come all at once, with no motion, so that nothing need be waited for. Every choice stops."""
    settings.pace = "decisions"
    settings.line_delay_ms = 0
    settings.motion = False


def breathe():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def wait_for(holds, milliseconds=5000):
    for _ in range(milliseconds // 2):
        if holds():
            return
        QTest.qWait(2)
    raise AssertionError("waited in vain")


def dialog_over(widget):
    return next((each for each in widget.window().findChildren(QDialog) if each.isVisible()), None)


def press(widget, *keys):
    """Keys such as "Space" or "Ctrl+Z" go to whatever has the focus, in any dialog that is open."""
    for key in keys:
        window = dialog_over(widget) or widget.window()
        assert window.isVisible()
        if QApplication.activeWindow() is not window:
            window.activateWindow()
            wait_for(window.isActiveWindow)
        both = QKeySequence(key)[0]
        QTest.keyClick(window.focusWidget() or window, both.key(), both.keyboardModifiers())
        breathe()


def click(widget, point=None, button=Qt.MouseButton.LeftButton):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, button, pos=point or widget.rect().center())
    breathe()


def click_tab(tabs, tab_id):
    click(tabs, tabs.tabRect(tabs.ids.index(tab_id)).center())


def click_gun(screen, gun):
    board = screen.stage.board
    click(board, board.placed().cards[gun].center().toPoint())


def click_fighter(screen, number):
    board = screen.stage.board
    click(board, board.placed().labels[str(number)].center().toPoint())


def click_line(screen, line):
    log = screen.side.log
    log.scrollToItem(log.item(line))
    click(log.viewport(), log.visualItemRect(log.item(line)).center())


def name_of(prompt):
    """The name of a question, the moment of an offer, "dice", or "over" if there is none."""
    return getattr(prompt, "name", None) or getattr(prompt, "moment", "dice") if prompt else "over"


def waiting_at(screen):
    """The name of the prompt on the screen, or "" while there are lines to come."""
    controller = screen.controller
    return name_of(controller.session.prompt) if controller.state is State.WAITING else ""


def take_suggestion(screen, by_mouse=False):
    """Wait until the screen wants an input, and give it the big button, or a dialog's."""
    wait_for(lambda: screen.controller.state is not State.PLAYING and screen.controller.settled, 120_000)
    dialog = dialog_over(screen)
    if by_mouse:
        click(dialog.accept_button if dialog else screen.bar.primary)
    else:
        press(screen, "Space")


def fly_until(screen, arrived, by_mouse=False):
    """Take each suggestion until `arrived()`, or until play waits at that name. Returns the inputs given."""
    holds = arrived if callable(arrived) else lambda: waiting_at(screen) == arrived
    for inputs in range(MOST_INPUTS):
        wait_for(lambda: screen.controller.state is not State.PLAYING, 120_000)
        if holds():
            return inputs
        assert waiting_at(screen) != "over", f"the mission ended before {arrived}"
        take_suggestion(screen, by_mouse)
    raise AssertionError("the mission does not end")


def fly_mission(screen, by_mouse=False):
    """From wherever it is until the screen has asked for the debriefing. Returns the inputs given."""
    inputs = fly_until(screen, "over", by_mouse)
    take_suggestion(screen, by_mouse)
    return inputs + 1
