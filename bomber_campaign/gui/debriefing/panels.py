"""What frames the debriefing: the tour so far above, the aircraft and the log at its sides."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QShowEvent

from bomber_campaign.campaign.honours import Honour
from bomber_campaign.campaign.roster import Bomber
from bomber_campaign.campaign.squadron import strength
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.charts.theatre import Aircraft
from bomber_campaign.gui.debriefing import outcome
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.badges import Icon
from bomber_campaign.gui.kit.fields import NameField
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look.metrics import PADDING
from bomber_campaign.gui.kit.photo_print import PhotoPrint
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, Panel, Scroll, column, row
from bomber_campaign.gui.kit.top_bar import Fact, Masthead, TopBar, TourProgress
from bomber_campaign.gui.log.log_list import LogList
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing
from bomber_campaign.gui.mission.ship.ship_pictures import picture_ship
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.records.history.inquest import trace_loss
from bomber_campaign.records.strike.photograph import StrikePhotograph
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves.snapshot import take_snapshot

_DRAWING_HEIGHT = 260
_PHOTOGRAPH_HEIGHT = 228


class AircraftPanel(Panel):
    def __init__(
        self,
        tour: Tour,
        flight: Flight,
        new: Bomber | None,
        honours: Sequence[Honour],
        photograph: StrikePhotograph | None,
    ) -> None:
        super().__init__(side="ship")
        view = picture_ship(take_snapshot(flight), tour.theatre, tour.bomber, tour.crew, tour.experience)
        drawing = ShipDrawing(replace(view, crew=()))
        drawing.setFixedHeight(_DRAWING_HEIGHT)
        lost = flight.aircraft_fate != "serviceable"
        self.fate = Label(outcome.aircraft_of(flight), "bold", tone="alert" if lost else "text", wrap=True)
        self.field = NameField("The new aircraft's name", new.name) if new else None
        below: list[Item] = [self.fate]
        if new and self.field:
            below += [8, Label(f"Name the new {new.type}", "heading"), self.field]
        if honours:
            below += [8, Label("Honours", "heading"), *(honour_line(tour, each) for each in honours)]
        if photograph:
            below += [8, Label("Strike photograph", "heading"), PhotoPrint(photograph, _PHOTOGRAPH_HEIGHT)]
        rest = column(*below, STRETCH, spacing=6)
        rest.setContentsMargins(PADDING, 0, PADDING - 4, 12)
        heading = row(PADDING, Label(view.heading, "heading"), spacing=0)
        self.setLayout(column(Scroll(column(12, heading, drawing, rest, spacing=4))))


def honour_line(tour: Tour, honour: Honour) -> Item:
    man = tour.men[honour.airman_id]
    medal = honour.kind == "medal"
    line = Label(f"{man.surname}: {honour.name}", wrap=True)
    tips.set_tip(line, honour.citation)
    return row(Icon("medal" if medal else "up", honour.kind, "heading"), line)


class LogPanel(Panel):
    """The whole log; but after a loss, at first only the rolls that led to it."""

    def __init__(self, log: Sequence[LogLine], aircraft: Aircraft) -> None:
        super().__init__(side="log")
        self._log, self.chain = log, trace_loss(log, aircraft)
        self.heading, self.list = Label(style="heading"), LogList(follows=False)
        self.whole = not self.chain
        note = Label("Click a roll to see its chart", "note")
        self.setLayout(
            column(
                12, row(PADDING, column(self.heading, note, spacing=0), spacing=0), 4, self.list, spacing=0
            )
        )

    def showEvent(self, event: QShowEvent) -> None:
        """The lines are slow to measure, so they wait until the panel has its width."""
        if not self.list.lines:
            self.show_whole(self.whole)

    def chosen_line(self) -> int | None:
        """Its place in the whole log."""
        row_in_hand = self.list.currentRow()
        return self._log.index(self.list.lines[row_in_hand]) if row_in_hand >= 0 else None

    def show_whole(self, whole: bool) -> None:
        self.whole = whole
        self.heading.setText("The log" if whole else "How she was lost")
        self.list.show_lines(self._log if whole else self.chain)
        self.list.scrollToTop()


RESULTS = {"victory": "Victories", "draw": "Draws", "defeat": "Defeats"}


def tour_bar(tour: Tour, bomber: Bomber, here: str) -> TopBar:
    """`here` names the first tab. The second is "records"."""
    results, length = tour.standing.results, tour.info.length
    flown = f"{len(results)}{f' of {length}' * (len(results) <= length)} {tour.word}s"
    facts = tuple(Fact(label, str(results.count(result))) for result, label in RESULTS.items())
    to_go = Fact("To go", str(max(0, length - len(results))))
    name, flying = bomber.name, bomber.type
    if tour.is_squadron:
        name, flying = tour.info.name, strength(len(tour.crews), bomber.type)
    subtitle, bar = f"{flying} · {tour.info.unit}", TopBar()
    if tour.practice:
        bar.show_masthead(Masthead(name, subtitle, None, (Fact("Practice", "Nothing is saved"),)))
    else:
        bar.show_masthead(
            Masthead(name, subtitle, TourProgress(flown, len(results), length), (*facts, to_go))
        )
    bar.tabs.add("here", here)
    bar.tabs.add("records", "Records")
    return bar
