"""What is put together for a screen reader, and for anyone who wants to quote."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from bomber_campaign.gui.kit.access.screen_text import ScreenText, text_of
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import Room, column, row
from bomber_campaign.gui.log.news import news_of
from bomber_campaign.gui.window.stage import ScreenStack
from bomber_campaign.narration.lines import LogLine
from tests.gui.driver import press, wait_for


def lines(*tones):
    return [
        LogLine(1, n, 2, "out", "x", "flight", tone, f"{tone} {n}", None, {}, None)
        for n, tone in enumerate(tones)
    ]


def test_each_new_line_is_said_once():
    log = lines("plain", "bad", "plain")
    assert news_of(log[:1], log) == ["bad 1", "plain 2"]
    assert news_of(log, log[:2]) == ["Back to: bad 1"]


def test_after_a_skip_the_gravest_lines_and_the_last_are_said():
    said = news_of([], lines("grave", *["plain"] * 50, *["bad"] * 18, "plain"))
    assert said == [
        "50 lesser lines left in the log",
        "grave 0",
        *(f"bad {n}" for n in range(51, 69)),
        "plain 69",
    ]


def test_with_no_reader_nothing_is_made_but_the_screen_can_be_quoted(at):
    screen = at("guns")
    assert not screen.stage.board.findChildren(QAbstractButton)
    text = text_of(screen)
    assert text.startswith(screen.bar.prompt.headline) and "Tail turret: 23 of 23 bursts" in text
    assert all(line.text in text for line in screen.side.log.lines)
    next(action for action in screen.side.log.actions() if action.text() == "Copy the whole log").trigger()
    assert len(QApplication.clipboard().text().splitlines()) == len(screen.side.log.lines)

    press(screen, "I", "F5")
    assert "No damage, and nobody hurt." in screen.findChild(ScreenText).page.toPlainText()


def test_a_fighter_is_a_box_to_tick_and_tab_still_leaves_the_board(reader, at):
    screen = at("drive_off")
    board = screen.stage.board
    wait_for(lambda: len(board.findChildren(QAbstractButton)) == 5)
    spared = next(each for each in board.findChildren(QAbstractButton) if not each.isChecked())
    before = screen.decision.picked
    spared.toggle()
    wait_for(spared.hasFocus)
    assert spared.isChecked() and screen.decision.picked != before and board.hasFocus()
    press(screen, "Shift+Tab")
    assert not board.hasFocus()
    press(screen, "Tab")
    wait_for(spared.hasFocus)


def test_prose_can_be_selected_and_copied(qtbot):
    label = Label("Flak tears into the tail.", wrap=True)
    qtbot.addWidget(label)
    with qtbot.waitActive(label):
        label.show()
    QTest.mouseDClick(
        label, Qt.MouseButton.LeftButton, pos=label.rect().topLeft() + label.rect().bottomRight() / 12
    )
    press(label, "Ctrl+C")
    assert QApplication.clipboard().text() == "Flak"


def test_tab_follows_the_layout_and_not_the_order_of_making(qtbot):
    last, middle, first = (KeyButton(name) for name in ("last", "middle", "first"))
    stage, screen = ScreenStack(), Room(column(last))
    screen.layout().insertLayout(0, row(middle))
    screen.layout().insertWidget(0, first)
    qtbot.addWidget(stage)
    stage.show_screen(screen)
    with qtbot.waitActive(stage):
        stage.show()
    first.setFocus()
    reached = []
    for key in ("Tab", "Tab", "Tab", "Shift+Tab"):
        press(stage, key)
        reached.append(stage.focusWidget())
    assert reached == [middle, last, first, last]
