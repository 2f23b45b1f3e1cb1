"""Every chart of a campaign, in a window that can stay open beside the mission."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QTreeWidgetItem, QWidget

from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.english import capital, signed
from bomber_campaign.gui.charts import chart_pages
from bomber_campaign.gui.charts.chart_table import ChartTable
from bomber_campaign.gui.kit.badges import DiceFaces
from bomber_campaign.gui.kit.dialogs import ReferenceWindow
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import STRETCH, column, row
from bomber_campaign.referee.log import Roll

_PAGE = Qt.ItemDataRole.UserRole

_Visit = tuple[str, str, Roll | None]


class ChartBrowser(ReferenceWindow):
    """`show_roll` and `show_chart` bring it up."""

    def __init__(self, theatre: Theatre, parent: QWidget | None = None) -> None:
        super().__init__(parent, "The charts")
        self._theatre = theatre
        self._visits: list[_Visit] = []
        self._entries: dict[str, QTreeWidgetItem] = {}
        self._words: dict[str, str] = {}
        self.cases, self.table = QComboBox(), ChartTable()
        self.chart, self.title = Label(style="heading"), Label(style="title")
        self.dice, self.reasons = DiceFaces(px=28), Label(style="bold", wrap=True)
        self._note = Label(style="note", wrap=True)
        self.setWindowTitle(f"Charts: {theatre.campaign.name}")
        self._fill_index()
        self._lay_out()
        self._connect()
        self._visit(next(iter(self._entries)))

    @classmethod
    def of(cls, theatre: Theatre, parent: QWidget) -> "ChartBrowser":
        """That screen's browser for this campaign, if it has one already."""
        found = (each for each in parent.findChildren(cls) if each._theatre is theatre)
        return next(found, None) or cls(theatre, parent)

    def show_roll(self, roll: Roll) -> None:
        """A roll from an old log may be on a chart that a mod has since changed: it is still explained."""
        self._visits.clear()
        self.search.clear()
        self._visit(roll.chart, roll.case, roll)
        self.come_up()
        self.table.setFocus()

    def show_chart(self, chart_id: str = "", case: str = "") -> None:
        """With no chart named, it opens where it was left."""
        if chart_id in self._entries:
            self._visit(chart_id, case)
        self.come_up()

    def _fill_index(self) -> None:
        for page in chart_pages.page_ids(self._theatre):
            parent, title = (
                self._entries.get(page.partition(".")[0]),
                chart_pages.title_of(self._theatre, page),
            )
            entry = QTreeWidgetItem(
                [title if parent or page == chart_pages.FAILURES else f"{page}   {title}"]
            )
            entry.setData(0, _PAGE, page)
            (parent or self.index.invisibleRootItem()).addChild(entry)
            self._entries[page] = entry

    def _lay_out(self) -> None:
        self.cases.setAccessibleName("Case")
        self.cases.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        head = row(column(self.chart, self.title, spacing=0), STRETCH, self.cases)
        why = row(self.dice, spacing=12)
        why.addWidget(self.reasons, 1)
        self.set_page(column(head, why, self.table, self._note, spacing=10, margin=20))

    def _connect(self) -> None:
        self.search.textChanged.connect(self._filter)
        self.index.currentItemChanged.connect(self._entry_chosen)
        self.cases.activated.connect(self._case_chosen)
        self.table.followed.connect(self._visit, Qt.ConnectionType.QueuedConnection)
        self.back.clicked.connect(self._go_back)
        theme.changed.connect(self._show_visit)

    def _entry_chosen(self, entry: QTreeWidgetItem | None) -> None:
        if entry and entry.data(0, _PAGE) != self._visits[-1][0]:
            self._visit(entry.data(0, _PAGE))

    def _case_chosen(self) -> None:
        self._visit(self._visits[-1][0], self.cases.currentData())

    def _visit(self, page: str, case: str = "", roll: Roll | None = None) -> None:
        self._visits.append((page, case, roll))
        self._show_visit()

    def _go_back(self) -> None:
        self._visits.pop()
        self._show_visit()

    def _show_visit(self) -> None:
        page, case, roll = self._visits[-1]
        cases = chart_pages.cases_of(self._theatre, page) if page in self._entries else []
        self._show_reasons(roll)
        self.back.setEnabled(len(self._visits) > 1)
        if cases and (case in cases or roll is None):
            case = case if case in cases else cases[0]
            table = chart_pages.table_of(self._theatre, page, case, roll)
            self.index.setCurrentItem(self._entries[page])
        else:
            table = chart_pages.PageTable((), (), "This chart is no longer among the campaign's tables.")
        self.chart.setText("Table" if page == chart_pages.FAILURES else f"Chart {page}")
        self.title.setText(chart_pages.title_of(self._theatre, page))
        self._note.setText(table.note)
        self._show_cases(cases, case)
        self.table.show_table(table)

    def _show_cases(self, cases: list[str], case: str) -> None:
        self.cases.clear()
        for each in cases:
            self.cases.addItem(capital(each), each)
        self.cases.setCurrentIndex(self.cases.findData(case))
        self.cases.setVisible(any(cases))

    def _show_reasons(self, roll: Roll | None) -> None:
        self.dice.setVisible(roll is not None)
        self.reasons.setVisible(roll is not None)
        if roll:
            self.dice.set_faces(roll.faces)
            self.reasons.setText(_reasons(roll))

    def _filter(self, search: str) -> None:
        self._words = self._words or {
            page: chart_pages.words_in(self._theatre, page) for page in self._entries
        }
        wanted = search.casefold().split()
        found = [page for page, words in self._words.items() if all(word in words for word in wanted)]
        kept = {*found, *(page.partition(".")[0] for page in found)}
        self.index.blockSignals(True)
        for page, entry in self._entries.items():
            entry.setHidden(page not in kept)
            entry.setExpanded(bool(wanted))
        self.index.blockSignals(False)
        self.heading.setText("The charts" if found else "No chart has those words")
        if wanted and found and self._visits[-1][0] not in found:
            self._visit(found[0])


def _reasons(roll: Roll) -> str:
    modifiers = "".join(f", {signed(value)} {reason}" for value, reason in roll.modifiers)
    if roll.total != roll.natural + roll.modifier:
        outcome = f", but a natural {roll.natural} always stands"
    else:
        outcome = f", making {roll.total}".replace("-", "−") if modifiers else ", with no modifiers"
    again = " again, for a rabbit's foot:" if roll.rerolled else ""
    return f"Rolled{again} {roll.natural}{modifiers}{outcome}: {roll.result}."
