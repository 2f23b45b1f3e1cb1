"""The page that shows one file: its rows, what the chosen cell takes, and the mod's problems."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from bomber_campaign.charts.mods import folder_of
from bomber_campaign.charts.problems import Place, Problem
from bomber_campaign.gui.kit.badges import Stamp
from bomber_campaign.gui.kit.buttons import tool_button
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import STRETCH, column, row
from bomber_campaign.gui.workshop import workshop_wording as wording
from bomber_campaign.gui.workshop.cell_table import CellTable
from bomber_campaign.modding.listing import ListedRow, Listing
from bomber_campaign.modding.reference import hint
from bomber_campaign.modding.workspace import Workspace

_PROBLEMS_IN_SIGHT = 4


class FilePage(QWidget):
    problem_chosen = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: object = None
        self._path = ""
        self.caption, self.title, self.place = Label("", "heading"), Label("", "display"), Label("", "typed")
        self.stamp, self.grid, self.hint = Stamp("", px=22), CellTable(), Label("", "note", wrap=True)
        self.force = tool_button("Force this roll", "Make this row come up in the practice mission")
        self.repeat = tool_button("Add a row", "Add a copy of this row under it", "Ctrl+D")
        self.delete = tool_button("Delete the row", "Delete this row", "Ctrl+Del")
        self.undo = tool_button("Undo", "Take back the last change made here", "Ctrl+Z")
        self.remove = tool_button(
            "Take out of the mod", "Delete this file, so that the printed one counts again"
        )
        self.problems_title, self.problems = Label("", "heading"), QListWidget()
        self._lay_out()
        self.grid.selectionModel().currentChanged.connect(self._describe_cell)
        self.problems.itemClicked.connect(self._problem_clicked)
        self.problems.itemActivated.connect(self._problem_clicked)

    def _lay_out(self) -> None:
        self.problems.setAccessibleName("Problems and warnings")
        self.problems.setWordWrap(True)
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        heading = row(column(self.caption, self.title, spacing=0), 16, self.stamp, STRETCH)
        tools = row(
            self.place, STRETCH, self.force, self.repeat, self.delete, self.undo, self.remove, spacing=6
        )
        layout = column(heading, tools, self.grid, self.hint, self.problems_title, self.problems)
        layout.setStretchFactor(self.grid, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        workspace = self._workspace
        path, listing = workspace.path, workspace.listing()
        here = [problem for problem in workspace.findings if workspace.path_of(problem) == path]
        self.caption.setText(workspace.mod.title if workspace.mod and workspace.is_own else wording.PRINTED)
        self.title.setText(wording.file_title(path))
        self.place.setText(path)
        self._stamp(listing, here)
        if self._shown != (shown := (path, listing, here, workspace.is_editable)):
            self._shown = shown
            self._fill_grid(path, listing, here)
        self._list_problems()
        for button in (self.repeat, self.delete, self.remove):
            button.setVisible(workspace.is_editable)
        self.undo.setVisible(bool(workspace.mod and workspace.mod.is_editable))
        self._describe_cell()

    @property
    def current_row(self) -> ListedRow | None:
        index = self.grid.currentIndex()
        return self.grid.rows.row_at(index) if index.isValid() else None

    @property
    def _finding(self) -> str:
        return "problem" if self._workspace.problems else "warning"

    def go_to(self, number: int | None, column: int) -> None:
        numbers = [each.number for each in self.grid.rows.listing.rows]
        if number and number in numbers:
            self.grid.setCurrentIndex(self.grid.rows.index(numbers.index(number), column))
            self.grid.setFocus()

    def _fill_grid(self, path: str, listing: Listing, problems: list[Problem]) -> None:
        """The same file, read again, keeps its place."""
        index, scrolled = self.grid.currentIndex(), self.grid.verticalScrollBar().value()
        at, same = (min(index.row(), len(listing.rows) - 1), index.column()), path == self._path
        self._path = path
        self.grid.rows.show_listing(listing, problems, self._workspace.is_editable)
        self.grid.verticalScrollBar().setValue(scrolled if same else 0)
        if same:
            self.grid.setCurrentIndex(self.grid.rows.index(*at))

    def _stamp(self, listing: Listing, problems: list[Problem]) -> None:
        changed = sum(each.standing in ("changed", "new", "dropped") for each in listing.rows)
        if problems:
            self.stamp.set_words(wording.counted(len(problems), self._finding), "warning")
        elif changed:
            self.stamp.set_words(wording.counted(changed, "change"), tone="text")
        else:
            self.stamp.set_words("As printed", tone="muted")
        self.stamp.setVisible(bool(problems or folder_of(self._workspace.path)))

    def _list_problems(self) -> None:
        problems = self._workspace.findings
        own = f"{self._workspace.drafts[-1].reported()}/" if self._workspace.mod else ""
        self.problems.clear()
        for problem in problems:
            place = Place(problem.place.file.removeprefix(own), problem.place.row)
            self.problems.addItem(str(Problem(place, problem.column, problem.cause)))
        self.problems_title.setText(f"{wording.counted(len(problems), self._finding)} in this mod")
        self.problems.setFixedHeight(min(max(2, len(problems)), _PROBLEMS_IN_SIGHT) * theme.scaled(29))
        self.problems_title.setVisible(bool(problems))
        self.problems.setVisible(bool(problems))

    def _problem_clicked(self, item: QListWidgetItem) -> None:
        self.problem_chosen.emit(self._workspace.findings[self.problems.row(item)])

    def _describe_cell(self) -> None:
        current, rows = self.current_row, self.grid.rows
        self.force.setEnabled(bool(current and current.odds and self._workspace.forcible(current.odds)))
        for button in (self.repeat, self.delete):
            button.setEnabled(bool(current and current.number))
        about = ""
        if current:
            cells = dict(zip(rows.listing.columns, current.cells, strict=True))
            about = hint(self._path, rows.titles[self.grid.currentIndex().column()], cells)
        usual = "Type in a cell to change it. Each change is saved at once. " if rows.editable else ""
        self.hint.setText(about or f"{usual}Choose a cell to see what it takes. Odds are before modifiers.")
