"""A squadron's board of bombers by raid, with the story of the raid that is chosen."""

from bomber_campaign.campaign.founding import MOST_BOMBERS
from bomber_campaign.campaign.raid import RaidRow
from bomber_campaign.english import long_date
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import STRETCH, Rule, Scroll, column, row
from bomber_campaign.gui.records.tour_grid.grid_marks import GridKey
from bomber_campaign.gui.records.tour_grid.grid_view import board_view
from bomber_campaign.gui.records.tour_grid.stations_grid import TourGrid
from bomber_campaign.narration.turns_of_phrase import outcome
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.mission_report import on_the_ground, title_of
from bomber_campaign.records.reports.provenance import asides
from bomber_campaign.records.reports.telling.digest import digest, raid_digest


class SquadronPage(Scroll):
    def __init__(self) -> None:
        grid, key, heading = TourGrid(roomy=True), GridKey(), Label(style="heading")
        title, day, summary = Label(style="title"), Label(style="typed"), Label(style="bold", wrap=True)
        stories = [(Label(style="heading"), Label(wrap=True)) for _ in range(MOST_BOMBERS + 1)]
        told = (label for story in stories for label in story)
        head = row(title, day, STRETCH, spacing=16)
        super().__init__(
            column(6, row(heading, key), grid, Rule(2), head, summary, *told, STRETCH, spacing=4)
        )
        for name, _ in stories:
            name.setContentsMargins(0, 8, 0, 0)
        self.grid, self.title, self.day, self.summary, self.stories = grid, title, day, summary, stories
        self._key, self._heading = key, heading
        self.setAccessibleName("The squadron")

    def show_raid(self, book: Book, raid: RaidRow | None) -> None:
        view = board_view(book, raid)
        self._heading.setText(view.title)
        self._key.show_marks(view.key)
        self.grid.show_view(view)
        self.title.setText(title_of(book, raid) if raid else "No raid has been flown yet")
        self.day.setText(f"{long_date(raid.date)}. {outcome(raid)}." if raid else "")
        self.summary.setText(" ".join([raid_digest(book, raid), *asides(book, raid)]) if raid else "")
        told = _stories(book, raid) if raid and raid.result else []
        told += [("", "")] * (len(self.stories) - len(told))
        for labels, words in zip(self.stories, told, strict=True):
            for label, text in zip(labels, words, strict=True):
                label.setText(text)
                label.setVisible(bool(text))


def _stories(book: Book, raid: RaidRow) -> list[tuple[str, str]]:
    """Each bomber's under its heading, and then what followed on the ground."""
    stories = [
        (f"{book.aircraft_on(each).bomber.name} · {outcome(each)}", digest(book, each))
        for each in book.parts_of(raid)
    ]
    afterwards = "\n".join(each.text for each in on_the_ground(book.ground.after(raid.id)))
    return stories + [("At the airfield", afterwards)] * bool(afterwards)
