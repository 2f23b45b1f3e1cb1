"""The two pages of a record: the tour at a glance with his place in it, and his story in full."""

from PySide6.QtWidgets import QLayout, QWidget

from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint.likeness import Likeness
from bomber_campaign.gui.kit.surfaces import STRETCH, Rule, Scroll, column, row
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing
from bomber_campaign.gui.mission.ship.ship_view import ShipView
from bomber_campaign.gui.records.pages.header import RecordHeader
from bomber_campaign.gui.records.pages.subject import Subject
from bomber_campaign.gui.records.pages.timeline import Timeline
from bomber_campaign.gui.records.tour_grid.grid_marks import GridKey
from bomber_campaign.gui.records.tour_grid.grid_view import stations_view
from bomber_campaign.gui.records.tour_grid.stations_grid import TourGrid
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.telling.biography import her_story, his_story

_ASIDE_WIDTH = 280


class RecordPage(Scroll):
    def __init__(self) -> None:
        header, timeline, grid, heading = RecordHeader(), Timeline(), TourGrid(), Label(style="heading")
        key = GridKey()
        super().__init__(column(6, header, timeline, Rule(2), 8, row(heading, key), grid, spacing=0))
        self.header, self.timeline, self.grid, self._heading = header, timeline, grid, heading
        self._key = key

    def show_record(self, book: Book, subject: Subject, picture: bytes | None) -> None:
        self.header.show_subject(subject, picture)
        self.timeline.show_subject(subject)
        view = stations_view(book, subject)
        self._heading.setText(view.title)
        self.grid.show_view(view)
        self._key.show_marks(view.key)


class StoryPage(QWidget):
    """The story as prose; beside it the player's notes and picture."""

    def __init__(self) -> None:
        super().__init__()
        self.header, self._body = RecordHeader(), QWidget()
        self.header.picture.hide()  # It is larger beside the story.
        self._layout = column(self.header, 4, Rule(2), self._body, spacing=4)
        self.setLayout(self._layout)

    def show_record(self, book: Book, subject: Subject, picture: bytes | None) -> None:
        self.header.show_subject(subject, None)
        story, aside = Scroll(_story(book, subject)), Scroll(_aside(subject, picture))
        story.setAccessibleName(f"{subject.whose} story")
        aside.setAccessibleName("Notes")
        aside.setFixedWidth(theme.scaled(_ASIDE_WIDTH))
        old, self._body = self._body, QWidget()
        self._body.setLayout(row(story, aside, spacing=24))
        self._layout.replaceWidget(old, self._body)
        self._layout.setStretchFactor(self._body, 1)
        old.setParent(None)
        old.deleteLater()


def _story(book: Book, subject: Subject) -> QLayout:
    if subject.who.table == "airmen":
        told = his_story(book, book.man(subject.who.id))
    else:
        told = her_story(book, next(each for each in book.aircraft if each.id == subject.who.id))
    paragraphs = [Label(each, wrap=True) for each in told]
    for paragraph in paragraphs:
        paragraph.setMinimumWidth(1)
    return column(6, *(row(each, 12) for each in paragraphs), STRETCH, spacing=12)


def _aside(subject: Subject, picture: bytes | None) -> QLayout:
    portrait = Likeness(176 if subject.portrait or picture else 110)
    layout = column(6, portrait)
    portrait.show_likeness(subject.portrait or subject.nose, picture, subject.name)
    standing = Label(f"{subject.fate}. {subject.standing}".strip(), wrap=True)
    layout.addLayout(column(Label("Standing", "heading"), standing, 6, spacing=4))
    if subject.art:
        drawing = ShipDrawing(ShipView(subject.art, subject.damaged))
        drawing.setFixedHeight(200)
        layout.addLayout(column(Label("Where she was hit", "heading"), drawing, spacing=4))
    hint = "Choose Edit record to add notes and a picture, or to correct the name."
    notes = Label(subject.notes or hint, "typed" if subject.notes else "note", wrap=True)
    notes.setMinimumWidth(1)
    layout.addLayout(column(Label("Notes", "heading"), notes, spacing=4))
    layout.addStretch(1)
    return layout
