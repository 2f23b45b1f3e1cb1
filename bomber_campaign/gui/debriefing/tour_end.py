"""The end of a tour: the verdict, the tally, and what became of the men."""

from itertools import islice
from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QSizePolicy, QStackedWidget, QWidget

from bomber_campaign.english import counted, long_date
from bomber_campaign.gui.debriefing.outcome import fate_icon
from bomber_campaign.gui.debriefing.panels import RESULTS, tour_bar
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.badges import Figure, Stamp
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.paint.faces import Face
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, Paper, Room, Rule, Scroll, column, row
from bomber_campaign.gui.kit.top_bar import Tabs
from bomber_campaign.gui.map import OverviewMap
from bomber_campaign.gui.records.row_list import ListRow, RowList
from bomber_campaign.records.history.aircraft import AircraftRecord
from bomber_campaign.records.history.book import LOSSES, Book
from bomber_campaign.records.history.service import ServiceRecord
from bomber_campaign.records.reports.telling.epilogue import Epilogue, epilogue
from bomber_campaign.records.reports.telling.prose import joined
from bomber_campaign.saves.saved_tour import SavedTour

_FACE = 56
_LIVES_AT_A_TIME = 30
"""More than a tall screen holds, or there would be nothing to scroll, and so no way to the rest."""
_FLOWN = ("Flown",)
_VERDICTS = {
    "won": "Victories outnumber defeats: the tour is won.",
    "lost": "Defeats outnumber victories: the tour is lost.",
    "drawn": "As many defeats as victories: the tour is drawn.",
}
_OTHERS = (Action("records", "The records", "R"), Action("fly_on", "Fly on", "F"))


class TourEndScreen(Room):
    flying_on = Signal()
    records_wanted = Signal()
    left = Signal()

    def __init__(self, tour: SavedTour) -> None:
        super().__init__()
        book, verdict = Book(tour.file.db, tour.file.path), tour.standing.verdict or "drawn"
        top, self.bar = tour_bar(tour, book.aircraft_on(book.flown[-1]).bomber, "Verdict"), ActionBar()
        self.stamp = Stamp(f"Tour {verdict}", "medal" if verdict == "won" else "")
        middle = row(
            _panel(_survivors(book), "ship"), self._sheet(book), _panel(_the_lost(book), "log"), spacing=0
        )
        self.setLayout(column(top, middle, self.bar, spacing=0))
        more = "Fly on to see a replacement through his own tour. The verdict stands."
        self.bar.show_prompt(Prompt(_VERDICTS[verdict], more, Action("left", "Start screen"), _OTHERS))
        self.bar.chosen.connect(self._act)
        top.tabs.chosen.connect(self._act)

    def first_focus(self) -> QWidget:
        return self.bar.primary

    def _act(self, action: str) -> None:
        if signal := {"records": self.records_wanted, "fly_on": self.flying_on, "left": self.left}.get(
            action
        ):
            signal.emit()

    def _sheet(self, book: Book) -> Paper:
        dates = f"{long_date(book.flown[0].date)} to {long_date(book.flown[-1].date)}"
        if before := len(book.info.earlier):
            dates += f", after {counted(before, book.raid_word)} on paper"
        title = column(
            Label(f"End of tour · {book.info.unit}", "heading"), Label(book.info.name, "display"), spacing=0
        )
        judged = book.standing.results[: book.info.length]
        figures = [Figure(str(judged.count(result)), label) for result, label in RESULTS.items()]
        figures += [Figure(str(book.kills), "Kills"), Figure(str(len(_lost(book))), "Men lost")]
        remarks = Label(f"{dates}. {_bombing(book)} {book.rewinds}", "typed", wrap=True)
        sheet = column(row(title, STRETCH, self.stamp), remarks, 6, Rule(2), row(*figures), 8, spacing=2)
        sheet.setContentsMargins(20, 12, 20, 16)
        sheet.addLayout(self._pages(book), 1)
        return Paper(sheet)

    def _pages(self, book: Book) -> QLayout:
        ending, routes = epilogue(book), OverviewMap()
        routes.show_routes(book.routes())
        routes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs, pages = Tabs("Pages"), QStackedWidget()
        for key, (name, page) in enumerate({"The men": _TheMen(book, ending), "The routes": routes}.items()):
            self.tabs.add(str(key), name, str(key + 1))
            pages.addWidget(page)
        self.tabs.chosen.connect(self.tabs.set_current)
        self.tabs.chosen.connect(lambda key: pages.setCurrentIndex(int(key)))
        return column(self.tabs, pages, spacing=6)


class _TheMen(Scroll):
    """A squadron may have flown hundreds, so their lives are laid out as the reader comes to them."""

    def __init__(self, book: Book, ending: Epilogue) -> None:
        first_crews = (Label(each, wrap=True) for each in ending.first_crews)
        heading = Label("Their war, and after", "heading"), Label(ending.note, "note", wrap=True)
        lives = column()
        super().__init__(
            column(Label(ending.finished, "bold", wrap=True), *first_crews, 6, *heading, lives, STRETCH)
        )
        self._book, self._lives, self._untold = book, lives, iter(ending.lives)
        self.setAccessibleName("What became of the men")
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self._tell_more()

    def _scrolled(self, place: int) -> None:
        if place >= self.verticalScrollBar().maximum() - self.height():
            self._tell_more()

    def _tell_more(self) -> None:
        for life in islice(self._untold, _LIVES_AT_A_TIME):
            face = Face(_FACE, self._book.portrait(life.record), life.record.man.name)
            told = (
                Label(life.record.title, "bold", wrap=True),
                Label(joined([life.war, life.after]), wrap=True),
            )
            line = row(face, column(*told, STRETCH, spacing=0), 8, spacing=12)
            line.setAlignment(face, Qt.AlignmentFlag.AlignTop)
            self._lives.addLayout(line)


def _lost(book: Book) -> list[ServiceRecord]:
    return [record for record in book.absent if record.man.fate in LOSSES]


def _bombing(book: Book) -> str:
    if book.mean_bombing is None:
        return "No bombs fell on a target."
    rating = f": {book.bombing_rating}" * bool(book.bombing_rating)
    return f"Bombing averaged {book.mean_bombing:.0f}%{rating}."


def _survivors(book: Book) -> list[ListRow]:
    men = [record for record in book.men if record.service and record.man.fate not in LOSSES]
    rows = [_man(each, _service(each)) for each in sorted(men, key=lambda record: -record.missions)]
    return [
        ListRow("They came through", _FLOWN),
        *(rows or [ListRow("Nobody", detail="None came back from the last one.", key=0)]),
        ListRow("The aircraft", _FLOWN),
        *(_aircraft(each) for each in book.aircraft if each.service),
    ]


def _the_lost(book: Book) -> list[ListRow]:
    rows = [_man(each, each.fate) for each in _lost(book)]
    return [
        ListRow("Absent friends", _FLOWN),
        *(rows or [ListRow("Nobody", detail="Every man came home.", key=0)]),
    ]


def _panel(rows: list[ListRow], side: Literal["ship", "log"]) -> Panel:
    listing = RowList(rows[0].title)
    listing.show_rows(rows)
    return Panel(column(listing), side=side)


def _service(record: ServiceRecord) -> str:
    return record.man.job + f" · {counted(record.kills, 'kill')}" * bool(record.kills)


def _man(record: ServiceRecord, detail: str) -> ListRow:
    detail = _rated(detail, "" if record.dead else record.rating)
    return ListRow(record.title, (str(record.missions),), detail, fate_icon(record.man.fate), key=record.id)


def _aircraft(record: AircraftRecord) -> ListRow:
    detail, icon = _rated(record.fate, record.rating), "tick" if record.serving else "cross"
    return ListRow(record.bomber.name, (str(record.missions),), detail, icon, key=record.id)


def _rated(detail: str, rating: str) -> str:
    return f"{detail} · rated {rating}" if rating else detail
