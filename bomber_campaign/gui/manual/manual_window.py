"""The manual's window: contents and search on the left, the page on the right."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from bomber_campaign import paths
from bomber_campaign.english import counted
from bomber_campaign.gui.kit.buttons import KeyButton, key_names
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import Panel, Paper, column, row
from bomber_campaign.gui.manual import contents
from bomber_campaign.gui.manual.reader import Reader

_SECTION = Qt.ItemDataRole.UserRole


class Manual(QDialog):
    """It never blocks the game. Closing only hides it."""

    def __init__(self, parent: QWidget, folder: Path = paths.DOCS) -> None:
        super().__init__(parent)
        self._sections = contents.read_sections(folder)
        self._trail: list[tuple[Path, str]] = []
        self.search, self.contents, self.reader = QLineEdit(), QTreeWidget(), Reader()
        self.back, self.close_button = KeyButton("Back", "Alt+Left"), KeyButton("Close", "Esc")
        self.heading = Label(style="heading")
        self.setWindowTitle("Bomber Campaign: the manual")
        self._lay_out()
        self.search.textChanged.connect(self._list)
        self.contents.currentItemChanged.connect(self._entry_chosen)
        self.contents.itemClicked.connect(self._entry_chosen)
        self.reader.anchorClicked.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self.back.clicked.connect(self._go_back)
        self.close_button.clicked.connect(self.reject)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)

    def come_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        if not self._trail:
            self._list()
            self.reader.setFocus()

    def _lay_out(self) -> None:
        self.search.setPlaceholderText(key_names("Search the manual (Ctrl+F)"))
        self.search.setAccessibleName("Search the manual")
        self.contents.setAccessibleName("Contents")
        self.contents.setHeaderHidden(True)
        self.contents.setIndentation(16)
        side = Panel(
            column(self.heading, self.search, self.contents, row(self.back, self.close_button), margin=16)
        )
        side.setFixedWidth(theme.scaled(300))
        self.setLayout(row(side, Paper(column(self.reader)), spacing=0))
        self.resize(1120, 680)

    def _list(self) -> None:
        words = self.search.text().strip()
        found = (
            contents.search(self._sections, words) if words else [s for s in self._sections if s.level <= 2]
        )
        self.heading.setText(f"{counted(len(found), 'section')} found" if words else "The manual")
        self.contents.clear()
        tops: dict[Path, QTreeWidgetItem] = {}
        for section in found:
            first = next(each for each in self._sections if each.page == section.page)
            if section.page not in tops:
                tops[section.page] = _entry(self.contents.invisibleRootItem(), first)
                tops[section.page].setExpanded(bool(words) or len(tops) == 1)
            entry = tops[section.page] if section is first else _entry(tops[section.page], section)
            if section is found[0] and (words or not self._trail):
                self.contents.setCurrentItem(entry)
        self.reader.mark(words)

    def _entry_chosen(self, entry: QTreeWidgetItem | None) -> None:
        if entry:
            section = entry.data(0, _SECTION)
            self._visit(section.page, contents.anchor(section.title))

    def _follow(self, link: QUrl) -> None:
        here = self._trail[-1][0]
        page = (here.parent / link.path()).resolve() if link.path() else here
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        elif page.suffix == ".md" and page.is_file():
            self._visit(page, link.fragment())
        elif page.exists():
            QDesktopServices.openUrl(QUrl.fromLocalFile(page))

    def _visit(self, page: Path, anchor: str) -> None:
        if self._trail[-1:] != [(page, anchor)]:
            self._trail.append((page, anchor))
        self.reader.show_page(page, anchor)
        self.reader.mark(self.search.text())
        self.back.setEnabled(len(self._trail) > 1)

    def _go_back(self) -> None:
        self._trail.pop()
        self._visit(*self._trail.pop())


def _entry(parent: QTreeWidgetItem, section: contents.ManualSection) -> QTreeWidgetItem:
    entry = QTreeWidgetItem(parent, [section.title])
    entry.setData(0, _SECTION, section)
    return entry
