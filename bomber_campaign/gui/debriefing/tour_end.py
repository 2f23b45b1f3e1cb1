"""The end of a tour: the verdict, the tally, and what became of the men."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QSizePolicy, QStackedWidget, QWidget

from bomber_campaign.english import capital, counted, long_date
from bomber_campaign.gui.debriefing.outcome import fate_icon
from bomber_campaign.gui.debriefing.panels import RESULTS, tour_bar
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.badges import Figure, Icon, Stamp
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.paint.faces import Face
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, Panel, Paper, Room, Rule, Scroll, column, row
from bomber_campaign.gui.kit.top_bar import Tabs
from bomber_campaign.gui.map import OverviewMap
from bomber_campaign.records.history.aircraft import AircraftRecord
from bomber_campaign.records.history.book import LOSSES, Book
from bomber_campaign.records.history.service import ServiceRecord
from bomber_campaign.records.reports.epilogue import Epilogue, epilogue
from bomber_campaign.records.reports.prose import joined
from bomber_campaign.saves.saved_tour import SavedTour

_FACE = 56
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
        middle = row(_survivors(book), self._sheet(book), _the_lost(book), spacing=0)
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
        for key, (name, page) in enumerate({"The men": _the_men(book, ending), "The routes": routes}.items()):
            self.tabs.add(str(key), name, str(key + 1))
            pages.addWidget(page)
        self.tabs.chosen.connect(self.tabs.set_current)
        self.tabs.chosen.connect(lambda key: pages.setCurrentIndex(int(key)))
        return column(self.tabs, pages, spacing=6)


def _the_men(book: Book, ending: Epilogue) -> Scroll:
    first_crews = (Label(each, wrap=True) for each in ending.first_crews)
    story = column(Label(ending.finished, "bold", wrap=True), *first_crews, 6, spacing=8)
    story.addWidget(Label("Their war, and after", "heading"))
    story.addWidget(Label(ending.note, "note", wrap=True))
    for life in ending.lives:
        face = Face(_FACE, book.portrait(life.record), life.record.man.name)
        told = Label(joined([life.war, life.after]), wrap=True)
        line = row(
            face, column(Label(life.record.title, "bold", wrap=True), told, STRETCH, spacing=0), 8, spacing=12
        )
        line.setAlignment(face, Qt.AlignmentFlag.AlignTop)
        story.addLayout(line)
    story.addStretch(1)
    scroll = Scroll(story)
    scroll.setAccessibleName("What became of the men")
    return scroll


def _lost(book: Book) -> list[ServiceRecord]:
    return [record for record in book.absent if record.man.fate in LOSSES]


def _bombing(book: Book) -> str:
    if book.mean_bombing is None:
        return "No bombs fell on a target."
    rating = f": {book.bombing_rating}" * bool(book.bombing_rating)
    return f"Bombing averaged {book.mean_bombing:.0f}%{rating}."


def _survivors(book: Book) -> Panel:
    men = [record for record in book.men if record.service and record.man.fate not in LOSSES]
    lines = [
        _line(fate_icon(each.man.fate), each.title, _service(each, book), each.rating)
        for each in sorted(men, key=lambda record: -record.missions)
    ]
    aircraft = [_aircraft(each, book) for each in book.aircraft if each.service]
    nobody = [] if lines else [Label("Nobody came back from the last one.", "note", wrap=True)]
    listing: list[Item] = [_heading("They came through"), *lines, *nobody]
    listing += [10, _heading("The aircraft"), *aircraft]
    return Panel(column(Scroll(column(*listing, STRETCH, spacing=6, margin=16))), side="ship")


def _the_lost(book: Book) -> Panel:
    lines = [
        _line(fate_icon(each.man.fate), each.title, each.fate, "" if each.dead else each.rating)
        for each in _lost(book)
    ]
    nobody = [] if lines else [Label("Every man came home.", "note")]
    listing = column(_heading("Absent friends"), *lines, *nobody, STRETCH, spacing=6, margin=16)
    return Panel(column(Scroll(listing)), side="log")


def _heading(words: str) -> QLayout:
    return row(Label(words, "heading"), STRETCH, Label("Rating", "caption"))


def _service(record: ServiceRecord, book: Book) -> str:
    kills = f" · {counted(record.kills, 'kill')}" * bool(record.kills)
    return f"{record.man.job} · {counted(record.missions, book.word)}{kills}"


def _aircraft(record: AircraftRecord, book: Book) -> QLayout:
    detail = f"{counted(record.missions, book.word)} · {record.fate}"
    return _line("tick" if record.serving else "cross", record.bomber.name, detail, record.rating)


def _line(icon: str, name: str, detail: str, rating: str) -> QLayout:
    first: list[Item] = [Label(name, "bold"), STRETCH, Label(capital(rating), "note", tone="heading")]
    words = column(row(*first), Label(detail, "note"), spacing=0)
    return row(Icon(icon, tone="muted"), words)
