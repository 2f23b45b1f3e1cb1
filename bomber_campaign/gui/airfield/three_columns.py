"""The middle of the airfield: the open tab on paper, and two of the closed ones at its sides."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QSizePolicy, QWidget

from bomber_campaign.campaign.airfield.view import ManView
from bomber_campaign.campaign.airfield.wishes import GIFT
from bomber_campaign.gui.airfield.crew_picker import CrewPicker
from bomber_campaign.gui.airfield.hangar.hangar_sheets import HangarPage, HangarSummary
from bomber_campaign.gui.airfield.hangar.job_list import JobList
from bomber_campaign.gui.airfield.hangar.job_marks import Letters
from bomber_campaign.gui.airfield.men.men_page import MenPage
from bomber_campaign.gui.airfield.men.men_summary import MenSummary
from bomber_campaign.gui.airfield.news_sheets import GroundLog, NewsPage, news_of
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.printed_sides import OrdersSummary, ShipSummary
from bomber_campaign.gui.airfield.target.target_sheets import TargetPage, TargetSummary
from bomber_campaign.gui.airfield.tiles import PaintedButton, Sheet
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, Paper, column, row
from bomber_campaign.gui.kit.top_bar import Tabs

MEN, HANGAR, TARGET, NEWS = TABS = "men", "hangar", "target", "news"


class Columns(QWidget):
    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self._planner, letters = planner, Letters()
        has_news = planner.ground.prompt or planner.view.incident or planner.view.replacements
        self.tab = NEWS if has_news else MEN
        self.tabs, self.picker = Tabs("The airfield"), CrewPicker(planner)
        self.men, self.news, self.log = MenPage(planner, self.picker), NewsPage(planner), GroundLog(planner)
        self.hangar_page, self.hangar = HangarPage(planner, letters), HangarSummary(planner, letters)
        self.target_page, self.target = TargetPage(planner), TargetSummary(planner)
        self.men_left, self.men_right = MenSummary(planner), MenSummary(planner)
        self._sheets: dict[str, tuple[Sheet, Sheet, Sheet]] = {
            MEN: (self.hangar, self.men, self.target),
            HANGAR: (self.men_left, self.hangar_page, self.target),
            TARGET: (self.hangar, self.target_page, self.men_right),
            NEWS: (self.log, self.news, self.target),
        }
        if not planner.tour.has_airfield:
            self._sheets = {MEN: (ShipSummary(planner), self.men, OrdersSummary(planner))}
        self._lay_out()
        self.tabs.chosen.connect(self.turn_to)
        self.men.gift_wanted.connect(self.offer_gift)
        for summary in (self.men_left, self.men_right):
            summary.man_wanted.connect(self._take_up)

    @property
    def up(self) -> list[Sheet]:
        """Those that can be seen."""
        sheets = self._sheets[self.tab]
        return list(sheets[:2] if self._planner.ground.prompt else sheets)

    def turn_to(self, tab: str) -> None:
        self.tab = tab
        self.men.put_down()
        self._planner.changed.emit()

    def offer_gift(self, man: ManView) -> None:
        self.turn_to(NEWS)
        if man.gift:
            self.news.go_to(man.gift)

    def enter_page(self) -> None:
        """The keyboard goes to the topmost thing on it that can be changed."""
        page = self._sheets[self.tab][1]
        controls = [each for each in page.findChildren(QWidget) if isinstance(each, PaintedButton | JobList)]
        corners = {each: each.mapTo(page, QPoint()) for each in controls if each.isVisible()}
        if corners:
            min(corners, key=lambda each: (corners[each].y(), corners[each].x())).setFocus()

    def refresh(self) -> None:
        planner, short = self._planner, metrics(self).short
        planning = planner.ground.prompt is None
        self.tab = self.tab if planning else NEWS
        self.tabs.set_current(self.tab)
        self.tabs.setVisible(planning and planner.view.airfield)
        self.picker.setVisible(planning and planner.tour.is_squadron)
        self._page.setContentsMargins(*(12, 4, 12, 6) if short else (24, 14, 24, 14))
        self._page.setSpacing(4 if short else 8)
        if planning:
            self.picker.refresh()
            open_matters = sum(not each.wished for each in news_of(planner))
            self.tabs.setTabText(TABS.index(NEWS), "The news" + f" · {open_matters}" * bool(open_matters))
        up, held = self.up, self.window().focusWidget()
        for sheet in self._all.difference(up):
            sheet.hide()
        for sheet in up:
            sheet.refresh()
            sheet.show()
        if planning and held and self.isAncestorOf(held) and not held.isVisibleTo(self):
            # Left to itself, Qt would hand the keyboard to some button on which Enter has a cost.
            (self.tabs if self.tabs.isVisible() else self).setFocus()
        self._right.setVisible(planning)
        planner.study(list(dict.fromkeys(wish for sheet in up for wish in sheet.studied())))

    def in_words(self) -> list[str]:
        """For a screen reader, as a tab opens."""
        planner = self._planner
        whose = [planner.tour.bomber_of(planner.crew_id).name] if planner.tour.is_squadron else []
        matters = news_of(planner) if self.tab == NEWS else []
        news = (
            f"{each.title}\n{each.text * (each.kind != GIFT)}\nTicked: {each.chosen.name}" for each in matters
        )
        return [*whose, f"The {self.tab}", *news]

    def refresh_odds(self) -> None:
        for sheet in self.up:
            sheet.refresh_odds()

    def _lay_out(self) -> None:
        for tab in TABS:
            self.tabs.add(tab, f"The {tab}")
        lefts, pages, rights = (
            list(dict.fromkeys(place)) for place in zip(*self._sheets.values(), strict=True)
        )
        self._all = {*lefts, *pages, *rights}
        for sheet in self._all:
            sheet.hide()
        self._page = column(row(self.tabs, STRETCH), self.picker, *pages)
        paper = Paper(self._page)
        paper.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        left, self._right = Panel(column(*lefts), side="ship"), Panel(column(*rights), side="log")
        self.setLayout(middle := row(left, paper, self._right, spacing=0))
        middle.setStretchFactor(paper, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def _take_up(self, man: ManView) -> None:
        self.turn_to(MEN)
        self.men.take_up(man)
