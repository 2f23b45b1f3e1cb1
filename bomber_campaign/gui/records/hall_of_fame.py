"""The hall of fame, across all the player's tours."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from bomber_campaign.english import counted
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.surfaces import Paper, column
from bomber_campaign.gui.kit.top_bar import Masthead, TopBar
from bomber_campaign.gui.records.row_list import ListRow, RowList
from bomber_campaign.records.history.hall import Board, read_hall

_ACROSS = 3


class HallOfFame(QWidget):
    """It reads the tours afresh each time it is shown."""

    left = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.boards: dict[str, RowList] = {}
        self.bar, top, self._grid = ActionBar(), TopBar(), QGridLayout()
        top.show_masthead(Masthead("Hall of fame", "The best of every tour"))
        self._grid.setContentsMargins(20, 8, 20, 16)
        self._grid.setSpacing(12)
        self.bar.chosen.connect(self.left)
        self.setLayout(column(top, Paper(self._grid), self.bar, spacing=0))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refresh()

    def refresh(self) -> None:
        hall = read_hall()
        for board in hall.boards:
            self._list_for(board).show_rows(_rows(board))
        headline = f"From {counted(hall.tours, 'tour')}." if hall.tours else "No tour has been flown yet."
        unread = f"{counted(len(hall.refused), 'file')} could not be read." if hall.refused else ""
        self.bar.show_prompt(Prompt(headline, unread, Action("back", "Back", "Esc")))

    def _list_for(self, board: Board) -> RowList:
        if board.title not in self.boards:
            place = divmod(len(self.boards), _ACROSS)
            self.boards[board.title] = RowList(board.title, inset=12)
            self._grid.addWidget(self.boards[board.title], *place)
        return self.boards[board.title]


def _rows(board: Board) -> list[ListRow]:
    places = [
        ListRow(each.name, (str(each.figure),), each.detail, place, place == 1, place)
        for place, each in enumerate(board.places, 1)
    ]
    return [
        ListRow(board.title, (board.counts,)),
        *(places or [ListRow("Nobody yet", detail="The place is open.", key=0)]),
    ]
