"""Compare a mod with stock, by flying the same missions under each."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QProgressBar, QWidget

from bomber_campaign.autopilot.study.simulation import Survey, Tally, Trial
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import column, row
from bomber_campaign.gui.odds.comparison_chart import STOCK, ComparisonChart
from bomber_campaign.gui.odds.pool import Run

MISSIONS = 5000

_POLICIES = {"plain": "Plain autopilot", "best": "Skilled autopilot"}
_ERROR_BARS = "The true figure is within its error bar nineteen times in twenty."


class ComparisonView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.campaign, self.policy, self.progress = QComboBox(), QComboBox(), QProgressBar()
        self.compare, self.cancel = KeyButton("Compare"), KeyButton("Cancel")
        self.chart, self.status = ComparisonChart(), Label("", "note", wrap=True)
        self.survey: Survey | None = None
        self._mods: tuple[Mod, ...] = ()
        self._stock_name = STOCK
        self._run = Run(self)
        self._lay_out()
        self._connect()
        self._reset()

    def set_mods(self, mods: Sequence[Mod]) -> None:
        """Figures for other files are dropped. With no mod there is nothing to compare."""
        if tuple(mods) == self._mods:
            return
        self._mods, chosen, stock = tuple(mods), self.campaign.currentData(), theatre_ids()
        offered = theatre_ids(mods) if mods else []
        self.campaign.clear()
        for name in offered:
            self.campaign.addItem(load_theatre(name).campaign.name if name in stock else name, name)
        changed = [name for name in offered if any(name in mod.folders() for mod in mods)]
        first = chosen if chosen in (changed or offered) else next(iter(changed), None)
        self.campaign.setCurrentIndex(max(0, self.campaign.findData(first)))
        self._reset()

    def _lay_out(self) -> None:
        for name, words in _POLICIES.items():
            self.policy.addItem(words, name)
        self.campaign.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.campaign.setAccessibleName("Campaign")
        self.policy.setAccessibleName("Autopilot")
        tips.set_tip(
            self.policy, "The plain autopilot is quicker. The skilled one uses every choice that it has."
        )
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName("Missions flown")
        controls = row(self.campaign, self.policy, self.compare, self.cancel)
        controls.addWidget(self.progress, 1)
        self.setLayout(column(controls, self.status, self.chart, spacing=10))

    def _connect(self) -> None:
        self.compare.clicked.connect(self._start)
        self.cancel.clicked.connect(self._cancel)
        self.campaign.activated.connect(self._reset)
        self.policy.activated.connect(self._reset)
        self._run.advanced.connect(self._refresh)
        self._run.failed.connect(self._stop)

    def _reset(self) -> None:
        self.survey = None
        self.chart.show_tallies(STOCK, Tally(), Tally())
        self.progress.reset()
        ready = f"Flies {MISSIONS:,} missions with the stock tables, and the same number with the mod."
        self._stop(ready if self._mods else "Choose a mod that has no problems, to see what it changes.")

    def _start(self) -> None:
        theatre, policy = self.campaign.currentData(), self.policy.currentData()
        try:
            stock = self._stock_for(theatre)
        except BadTables as bad:
            self._stop(str(bad.problems[0]))
            return
        self._stock_name = STOCK if stock == theatre else load_theatre(stock).campaign.name
        trials = Trial(theatre=stock, policy=policy), Trial(theatre=theatre, mods=self._mods, policy=policy)
        self.survey = Survey(trials, MISSIONS)
        self._run.start(self.survey)
        self._enable(running=True)
        self._refresh()

    def _stock_for(self, theatre: str) -> str:
        """A mod's own campaign is set beside the one that it is based on."""
        stock = theatre_ids()
        while theatre and theatre not in stock:
            theatre = load_theatre(theatre, self._mods).campaign.based_on
        return theatre or stock[0]

    def _refresh(self) -> None:
        if survey := self.survey:
            self.chart.show_tallies(self._stock_name, *survey.tallies)
            self.progress.setRange(0, survey.wanted)
            self.progress.setValue(survey.flown)
            self.status.setText(f"Flown {survey.flown:,} of {survey.wanted:,} missions…")
            if survey.flown == survey.wanted:
                self._stop(f"{MISSIONS:,} missions each. {_ERROR_BARS}")

    def _cancel(self) -> None:
        self._stop(f"Cancelled after {max(0, self.progress.value()):,} missions. {_ERROR_BARS}")

    def _stop(self, words: str) -> None:
        self._run.stop()
        self.status.setText(words)
        self._enable(running=False)

    def _enable(self, running: bool) -> None:
        for control in (self.campaign, self.policy, self.compare):
            control.setEnabled(bool(self._mods) and not running)
        self.cancel.setEnabled(running)
