from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit

from bomber_campaign.gui.kit import dialogs, tips
from bomber_campaign.gui.kit.action_bar import Action, Prompt
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.choice_cards import Card, CardGroup
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.surfaces import column
from tests.gui.driver import click_tab
from tests.gui.kit.samples import OFFERS, PROMPT

AWKWARD = "<b>Lady</b> & Co"
LEFT = Qt.MouseButton.LeftButton


def press(qtbot, window, key):
    qtbot.keyClick(QApplication.focusWidget() or window, key)


def add(window, *widgets):
    window.log.setLayout(column(*widgets))
    for widget in widgets:
        widget.show()


@pytest.mark.parametrize("words", [AWKWARD, AWKWARD * 8])
def test_text_stays_text(words):
    assert Label(words).textFormat() == Qt.TextFormat.PlainText
    assert QTextDocumentFragment.fromHtml(tips.plain(words)).toPlainText().strip() == words
    button = KeyButton(words + " &More")
    assert button.shortcut().isEmpty()
    assert button.accessibleName() == words + " &More"


def test_the_bar_answers_to_clicks_and_keys(qtbot, window, heard):
    chosen = heard(window.bar.chosen)
    qtbot.mouseClick(window.bar.button("Turn back"), LEFT)
    press(qtbot, window, Qt.Key.Key_J)
    press(qtbot, window, Qt.Key.Key_Space)
    window.bar.button("Undo").setFocus()
    press(qtbot, window, Qt.Key.Key_Return)
    assert chosen == [("Turn back",), ("Jettison bombs",), ("fire",), ("Undo",)]


def test_keys_of_withdrawn_or_disabled_actions_do_nothing(qtbot, window, heard):
    chosen = heard(window.bar.chosen)
    window.bar.show_prompt(
        Prompt(secondary=(Action("a", "Abort", "A", enabled=False), Action("t", "Try", "T")))
    )
    for key in (Qt.Key.Key_J, Qt.Key.Key_A, Qt.Key.Key_Space, Qt.Key.Key_T):
        press(qtbot, window, key)
    assert chosen == [("t",)]


def test_fields_and_check_boxes_keep_their_keys(qtbot, window, heard):
    chosen, field, box = heard(window.bar.chosen), QLineEdit(), QCheckBox()
    add(window, field, box)
    field.setFocus()
    qtbot.keyClicks(field, "j t")
    box.setFocus()
    press(qtbot, window, Qt.Key.Key_Space)
    assert (field.text(), box.isChecked(), chosen) == ("j t", True, [])


@pytest.mark.parametrize("scale", [1, 1.3])
def test_six_offers_fit_the_smallest_window(window, scale):
    theme.set_text_scale(scale)
    QApplication.processEvents()
    parts = [window.bar.headline, window.bar.primary, *map(window.bar.button, OFFERS)]
    assert (window.width(), window.height()) == (1280, 720)
    assert all(part.isVisible() and window.bar.rect().contains(part.geometry()) for part in parts)
    assert not any(a.geometry().intersects(b.geometry()) for a, b in combinations(parts, 2))


def test_offers_that_do_not_fit_keep_their_keys(qtbot, window, heard):
    chosen = heard(window.bar.chosen)
    many = tuple(Action(key, "Extraordinary measure", key) for key in "ABCDEFGHI")
    window.bar.show_prompt(replace(PROMPT, secondary=many))
    press(qtbot, window, Qt.Key.Key_I)
    assert window.bar.more.isVisible()
    assert not window.bar.button("I").isVisible()
    assert chosen == [("I",)]


def test_the_frame_is_roomy_in_a_large_window_and_shrinks_again(window):
    for size, expected in (((1440, 900), (68, 76, 344, 304)), ((1280, 720), (56, 64, 328, 296))):
        window.resize(*size)
        QApplication.processEvents()
        assert (window.top.height(), window.bar.height(), window.ship.width(), window.log.width()) == expected


def test_a_tab_is_asked_for_but_not_taken(qtbot, window, heard):
    chosen = heard(window.top.tabs.chosen)
    click_tab(window.top.tabs, "records")
    assert (chosen, window.top.tabs.currentIndex()) == ([("records",)], 0)


def test_cards_are_chosen_by_click_or_arrow(qtbot, window, heard):
    group = CardGroup(window)
    add(window, *(group.add(name, Card(name, AWKWARD)) for name in ("eighth", "foggia", "lancaster")))
    QApplication.processEvents()
    chosen = heard(group.chosen)
    qtbot.mouseClick(group.cards["foggia"], LEFT)
    group.cards["foggia"].setFocus()
    press(qtbot, window, Qt.Key.Key_Down)
    assert (chosen, group.current()) == ([("foggia",), ("lancaster",)], "lancaster")


@pytest.mark.parametrize(
    ("way", "agreed"),
    [
        ("enter", True),
        ("accept", True),
        ("escape", False),
        ("cancel", False),
        ("enter on cancel", False),
        ("close", False),
    ],
)
def test_only_agreeing_confirms(qtbot, window, way, agreed):
    calls = []
    dialog = dialogs.confirm(window, "Delete the tour?", AWKWARD, lambda: calls.append(1))
    qtbot.waitUntil(dialog.isActiveWindow)
    if way == "enter on cancel":
        dialog.cancel_button.setFocus()
    with qtbot.waitSignal(dialog.finished, timeout=1000):
        if way in ("accept", "cancel"):
            qtbot.mouseClick(dialog.accept_button if agreed else dialog.cancel_button, LEFT)
        elif way == "close":
            dialog.close()
        else:
            press(qtbot, dialog, Qt.Key.Key_Escape if way == "escape" else Qt.Key.Key_Return)
    assert calls == [1] * agreed


def test_a_dialog_widens_for_buttons_added_to_it(window):
    dialog, added = dialogs.Dialog(window, "Move men"), KeyButton("A very long suggestion indeed " * 2)
    dialog.buttons.insertWidget(0, added)
    dialog.open()
    QApplication.processEvents()
    assert added.width() >= added.sizeHint().width() and added.geometry().right() < dialog.cancel_button.x()


def test_refused_text_keeps_the_dialog_open(qtbot, window):
    names = []
    dialog = dialogs.ask_text(window, "Name", "", names.append, check=lambda s: "" if s else "Type a name.")
    qtbot.waitUntil(dialog.isActiveWindow)
    press(qtbot, dialog, Qt.Key.Key_Return)
    assert (dialog.isVisible(), dialog.problem.text(), names) == (True, "Type a name.", [])
    qtbot.keyClicks(dialog.field, f" {AWKWARD} ")
    press(qtbot, dialog, Qt.Key.Key_Return)
    assert names == [AWKWARD]


def test_a_long_line_wraps_between_its_words(qapp):
    face = theme.font("typed", 13)
    room = draw.width("x" * 16, face)
    lines = draw.wrapped("The pilot’s decision to come down", face, room)
    assert lines == ["The pilot’s", "decision to come", "down"]
