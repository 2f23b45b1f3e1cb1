"""Use the records' lists and dialogs as a player does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit

from tests.gui.driver import breathe, click


def click_item(view, index):
    view.scrollToItem(view.item(index))
    click(view.viewport(), view.visualItemRect(view.item(index)).center())


def click_row(rows, title):
    click_item(rows, next(index for index, row in enumerate(rows.rows) if title in row.title))


def pick(combo, words):
    click(combo)
    view = combo.view()
    index = combo.model().index(combo.findText(words, Qt.MatchFlag.MatchContains), 0)
    view.setCurrentIndex(index)
    QTest.keyClick(view, Qt.Key.Key_Return)
    breathe()
    assert words in combo.currentText()


def type_in(field, words):
    click(field)
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, words)


def choose_file(widget, path):
    chooser = next(each for each in widget.window().findChildren(QFileDialog) if each.isVisible())
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    breathe()


def words_on(widget):
    labels = [label for label in widget.findChildren(QLabel) if label.isVisible()]
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in labels)
    return "\n".join(label.text() for label in labels)
