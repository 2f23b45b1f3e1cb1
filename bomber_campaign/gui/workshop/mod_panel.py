"""The workshop's side panel: the mods in their order, the campaign, and its files."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit

from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.layers import theatre_ids
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import MetricsWatch, metrics
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, column, row
from bomber_campaign.gui.workshop import titles
from bomber_campaign.gui.workshop.side_list import Entry, EntryList
from bomber_campaign.gui.workshop.tools import tool
from bomber_campaign.modding.workspace import Bench

_MODS_IN_SIGHT = 5


class Shelf(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(side="ship")
        self._bench = bench
        self.mods, self.files = EntryList("Mods"), EntryList("Tables")
        self.earlier = tool("Earlier", "Lay this mod down earlier, so that others lie over it")
        self.later = tool("Later", "Lay this mod down later, so that it lies over others")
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
        mods, chosen = self._bench.installed, self._bench.mod
        entries = [Entry("", titles.PRINTED, "The game as published")] + [
            Entry(
                each.name, each.title, titles.mod_note(each), alert=bool(each.problems), tip=each.description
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
        for theatre_id in theatre_ids(self._bench.drafts):
            self.campaign.addItem(self._bench.campaign_name(theatre_id), theatre_id)
        self.campaign.setCurrentIndex(
            self.campaign.findData(self._bench.theatre_id, Qt.ItemDataRole.UserRole)
        )

    def _list_files(self) -> None:
        bench = self._bench
        faulty = {bench.path_of(problem) for problem in bench.problems}
        entries: list[Entry] = []
        for heading, paths in (("In this mod", bench.own_files()), ("As printed", bench.other_files())):
            found = [
                path
                for path in paths
                if fold(self.search.text()) in fold(f"{titles.file_title(path)} {path}")
            ]
            entries += [Entry(None, heading)] if found and bench.mod else []
            entries += [
                Entry(path, titles.file_title(path), "", titles.file_scope(path), path in faulty, path)
                for path in found
            ]
        self.files.show_entries(entries or [Entry(None, "No table has that name")], bench.path)
