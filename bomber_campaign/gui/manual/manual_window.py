"""The manual's window: contents and search on the left, the page on the right."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from bomber_campaign import paths
from bomber_campaign.english import counted
from bomber_campaign.gui.kit.dialogs import ReferenceWindow
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.gui.manual import contents
from bomber_campaign.gui.manual.reader import Reader

_SECTION = Qt.ItemDataRole.UserRole


class Manual(ReferenceWindow):
    def __init__(self, parent: QWidget, folder: Path = paths.DOCS) -> None:
        super().__init__(parent, "The manual")
        self._sections = contents.read_sections(folder)
        self._trail: list[tuple[Path, str]] = []
        self.reader = Reader()
        self.setWindowTitle("Bomber Campaign: the manual")
        self.set_page(column(self.reader))
        self.search.textChanged.connect(self._list)
        self.index.currentItemChanged.connect(self._entry_chosen)
        self.index.itemClicked.connect(self._entry_chosen)
        self.reader.anchorClicked.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self.back.clicked.connect(self._go_back)

    def come_up(self) -> None:
        super().come_up()
        if not self._trail:
            self._list()
            self.reader.setFocus()

    def _list(self) -> None:
        words = self.search.text().strip()
        found = (
            contents.search(self._sections, words) if words else [s for s in self._sections if s.level <= 2]
        )
        self.heading.setText(f"{counted(len(found), 'section')} found" if words else "The manual")
        self.index.clear()
        tops: dict[Path, QTreeWidgetItem] = {}
        for section in found:
            first = next(each for each in self._sections if each.page == section.page)
            if section.page not in tops:
                tops[section.page] = _entry(self.index.invisibleRootItem(), first)
                tops[section.page].setExpanded(bool(words) or len(tops) == 1)
            entry = tops[section.page] if section is first else _entry(tops[section.page], section)
            if section is found[0] and (words or not self._trail):
                self.index.setCurrentItem(entry)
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
