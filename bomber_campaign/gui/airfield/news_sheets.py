"""The night's news: what has to be answered, and the log of its rolls."""

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from bomber_campaign.campaign.airfield.view import Matter
from bomber_campaign.campaign.airfield.wishes import GIFT
from bomber_campaign.gui.airfield.alternatives import MatterBox
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import Page, Rack, Summary, added
from bomber_campaign.gui.charts.chart_pages import table_of
from bomber_campaign.gui.charts.chart_table import ChartTable
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import STRETCH, Scroll, column
from bomber_campaign.gui.log.log_list import LogList
from bomber_campaign.gui.mission.decisions.roll_dice import TypedRoll
from bomber_campaign.gui.mission.trays import DiceTray


def news_of(planner: Planner) -> list[Matter]:
    """The gifts are those of the crew that is shown."""
    view = planner.view
    own = (man for man in planner.men.values() if man.airman.crew_id in (planner.crew_id, None))
    men = {man.airman.id: man for man in (*planner.crew.stations.values(), *own)}.values()
    return list(filter(None, (view.incident, *view.replacements, *(man.gift for man in men))))


class NewsPage(Page):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner, "Since the last raid")
        boxes, self._quiet = (
            column(spacing=14),
            Label("There is nothing to answer tonight.", "typed", wrap=True),
        )
        self.boxes = Rack(lambda place: added(boxes, MatterBox(planner)))
        self._scroll = Scroll(column(self._quiet, boxes, STRETCH)).pass_focus_on()
        self.chart = ChartTable()
        self.chart.setAccessibleName("The chart to be rolled on")
        self.lines.addWidget(self._scroll, 1)
        self.lines.addWidget(self.chart, 1)

    def refresh(self) -> None:
        """While dice are wanted, it shows their chart."""
        wanted = self.planner.ground.prompt
        matters = [] if wanted else news_of(self.planner)
        self.show_note("What is ticked is what will be done." * bool(matters))
        self._quiet.setHidden(bool(matters))
        self._scroll.setHidden(bool(wanted))
        self.chart.setVisible(bool(wanted))
        if wanted:
            self.chart.show_table(
                table_of(self.planner.tour.theatre, wanted.chart.id, wanted.chart.case, None)
            )
        for box, matter in self.boxes.deal(matters):
            box.show_matter(self._in_brief(matter) if matter.kind == GIFT else self._with_bomber(matter))

    def _with_bomber(self, matter: Matter) -> Matter:
        """These are the whole squadron's, whichever crew is shown."""
        crew = self.planner.view.crews.get(matter.crew) if self.planner.tour.is_squadron else None
        return replace(matter, title=f"{matter.title} · {crew.bomber.name}") if crew else matter

    def _in_brief(self, gift: Matter) -> Matter:
        """A whole crew may have gifts at once, and the same words for each would bury the choices."""
        man = self.planner.men[gift.men[0]]
        title = f"{gift.title} · {man.trade} · {man.missions} flown"
        return replace(gift, title=title, text="", reason="")

    def go_to(self, matter: Matter) -> None:
        box = next(box for box in self.boxes.shown if box.matter.alternatives == matter.alternatives)
        next(card for card in box.cards.tiles.shown if card.isChecked()).setFocus()
        # The boxes have no places until the page has been laid out.
        QTimer.singleShot(0, box, lambda: self._scroll.ensureWidgetVisible(box, 0, 8))


class GroundLog(Summary):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner, "The log")
        self.list = LogList(follows=False)
        self.list.setAccessibleName("The night's log")
        self.tray: DiceTray | None = None
        self.lines.setContentsMargins(0, 12, 0, 0)
        self.head.setContentsMargins(12, 0, 12, 0)
        self.lines.addWidget(self.list, 1)

    def refresh(self) -> None:
        self.show_verdict("Click a roll to see its chart")
        self.list.show_lines(self.planner.log)
        if self.tray:
            self.list.scrollToBottom()
            self.tray.refresh()

    def ask_for(self, roll: TypedRoll | None) -> DiceTray | None:
        if self.tray:
            self.tray.hide()
            self.tray.deleteLater()
        self.tray = added(self.lines, DiceTray(roll)) if roll else None
        if self.tray:
            self.tray.show()
        return self.tray
