"""The hangar as the open tab, and at the side."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from bomber_campaign.campaign.airfield import wishes
from bomber_campaign.campaign.airfield.view import HangarView
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.english import counted
from bomber_campaign.gui.airfield.alternatives import AlternativeLine, AlternativeMenu, MatterBox
from bomber_campaign.gui.airfield.hangar.job_list import JobList
from bomber_campaign.gui.airfield.hangar.job_marks import Letters
from bomber_campaign.gui.airfield.hangar.work_drawings import HoursBar, LetteredShip
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import Page, Summary
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.surfaces import Rule, Scroll, column, row

_LONGEST_LIST = 300


class Work(QWidget):
    """The bar and the list. Its `ship` is laid out elsewhere; pointing at a job lights it in all three."""

    def __init__(self, planner: Planner, letters: Letters) -> None:
        super().__init__()
        self._planner, self._letters = planner, letters
        self._drawn: object = None
        self.ship, self.bar, self.list = LetteredShip(), HoursBar(), JobList()
        self._hours, self._idle = Label(style="note"), Label("There is nothing to mend.", "note")
        self._title = Label(style="heading")
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        head = row(8, self._title, 8, self._hours, 8, spacing=0)
        head.setStretchFactor(self._title, 1)
        lines = column(
            head, row(8, self.bar, 8, spacing=0), self.list, row(8, self._idle, spacing=0), spacing=4
        )
        lines.setStretchFactor(self.list, 100)
        lines.addStretch(1)
        self.setLayout(lines)
        self.list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.list.ordered.connect(self._order)
        for part in (self.ship, self.bar, self.list):
            part.pointed.connect(self._light)

    def show_hangar(self, hangar: HangarView) -> None:
        jobs = self._letters.of(self._planner.crew_id, hangar.jobs)
        wanted = f"{counted(hangar.work, 'hour’s', 'hours’')} work, {hangar.hours} to do it in"
        short = f"Needs {hangar.work} h, has {hangar.hours}" if jobs else f"{hangar.hours} h to spare"
        # The bar above has the name of the bomber that they fly, which may not be the one in the hangar.
        theirs = self._planner.crew.bomber.id == hangar.bomber.id
        self._title.setText("Work, in order" if theirs else hangar.bomber.name)
        self._hours.setText(wanted if jobs and theirs and not metrics(self).narrow else short)
        was, self._drawn = self._drawn, (jobs, hangar.bomber.art, hangar.hours, theme.look(), metrics(self))
        if was == self._drawn:
            return
        self.ship.show_jobs(jobs, hangar.bomber.art)
        self.bar.show_jobs(jobs, hangar.hours)
        self.list.show_jobs(jobs)
        self.list.setVisible(bool(jobs))
        self._idle.setVisible(not jobs)

    def leaveEvent(self, event: QEvent) -> None:
        self._light("")

    def _light(self, job: str) -> None:
        for part in (self.ship, self.bar, self.list):
            part.light(job)

    def _order(self, jobs: list[str]) -> None:
        self._planner.wish(wishes.work(self._planner.crew_id, jobs))


class HangarPage(Page):
    def __init__(self, planner: Planner, letters: Letters) -> None:
        super().__init__(planner, "What is mended tonight")
        self.work, self.fit = Work(planner, letters), MatterBox(planner)
        self.ship = MatterBox(planner, AlternativeLine, 1)
        self._upper = QWidget()
        self._upper.setLayout(upper := row(self.work.ship, self.work, spacing=16))
        upper.setStretch(0, 1)
        upper.setStretch(1, 1)
        lines = column(self._upper, self.ship, self.fit, spacing=8)
        lines.setStretch(0, 1)
        self.lines.addWidget(Scroll(lines).pass_focus_on(), 1)

    def refresh(self) -> None:
        if hangar := self.planner.crew.hangar:
            self.show_note(hangar.reason)
            self.work.show_hangar(hangar)
            self.work.ship.setHidden(metrics(self).short)
            # A long list scrolls by itself, or it would push the choice of bomber out of sight.
            listed = min(self.work.list.whole_height(), theme.scaled(_LONGEST_LIST))
            self._upper.setMinimumHeight(theme.scaled(60) + max(listed, 130 * (not metrics(self).short)))
            self.fit.show_matter(
                replace(hangar.fit, title=f"{hangar.fit.title} · {hangar.fit.text}", text="")
            )
            self.refresh_odds()

    def refresh_odds(self) -> None:
        if hangar := self.planner.crew.hangar:
            self.ship.show_matter(hangar.ship, with_odds=True)

    def studied(self) -> list[Wish | None]:
        hangar = self.planner.crew.hangar
        return [each.wish for each in hangar.ship.alternatives if not each.barred] if hangar else []


class HangarSummary(Summary):
    def __init__(self, planner: Planner, letters: Letters) -> None:
        super().__init__(planner, "The hangar")
        self.work = Work(planner, letters)
        self.fit, self.ship = AlternativeMenu(planner, "Fitted with"), AlternativeMenu(planner, "Flying")
        self.lines.addWidget(self.work.ship)
        self.lines.addWidget(self.work, 1)
        self.lines.addWidget(Rule())
        self.lines.addLayout(column(self.fit, self.ship, spacing=0))

    def refresh(self) -> None:
        if hangar := self.planner.crew.hangar:
            sizes = metrics(self)
            self.show_verdict(hangar.verdict, hangar.grounded)
            self.work.show_hangar(hangar)
            self.work.ship.setHidden(sizes.short)
            self.work.ship.setFixedHeight(170 if sizes.compact else 240)
            self.fit.show_alternatives(hangar.fit.alternatives, hangar.fit.chosen.name)
            self.ship.show_alternatives(hangar.ship.alternatives, hangar.ship.chosen.name)
