"""A campaign's measured losses, with the chosen mods."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec

from bomber_campaign.autopilot.study.simulation import Survey, Tally, Trial
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.odds.pool import Run

MISSIONS = 1500


class LossRate(Label):
    def __init__(self) -> None:
        super().__init__("", "note", tone="heading", wrap=True)
        self.survey: Survey | None = None
        self._run = Run(self)
        self._run.advanced.connect(self._refresh)
        self._run.failed.connect(self._fail)

    def measure(
        self, theatre_id: str, mods: Sequence[Mod] = (), options: Sequence[str] = (), aircraft: str = ""
    ) -> None:
        trial = Trial(
            theatre=theatre_id, aircraft=aircraft, mods=tuple(mods), options=tuple(options), policy="best"
        )
        self.survey = _survey(msgspec.msgpack.encode(trial))
        self._run.start(self.survey)
        self._refresh()

    def _refresh(self) -> None:
        if not (self.survey and self.survey.flown):
            self.setText("Measuring losses…")
            tips.set_tip(self, "")
            return
        self._show_figures(self.survey.tallies[0])

    def _show_figures(self, tally: Tally) -> None:
        measures = tally.measures
        ships, men = measures["defeat"], measures["crew_lost"]
        self.setText(
            f"Loses {ships.mean:.0%} ±{ships.margin * 100:.0f} of aircraft, {men.mean:.1f} men a mission"
        )
        tips.set_tip(
            self,
            f"Of {tally.missions:,} missions that the autopilot flew with new crews and these mods, "
            f"{ships.mean:.1%} ended with the aircraft lost or beyond repair. "
            f"Each cost {men.mean:.2f} ±{men.margin:.2f} men killed, captured or invalided.",
        )

    def _fail(self, trouble: str) -> None:
        self.setText("Losses cannot be measured")
        tips.set_tip(self, trouble)


class FinishingChance(LossRate):
    """That one man lives through a whole tour."""

    def measure_tour(
        self, theatre: Theatre, mods: Sequence[Mod], options: Sequence[str], aircraft: str
    ) -> None:
        self._men, self._length = len(theatre.kind().crew), theatre.campaign.tour_length
        aloft = [each for each in options if not theatre.house.options[each].tours_only]
        self.measure(theatre.id, mods, aloft, aircraft)

    def _show_figures(self, tally: Tally) -> None:
        chance = tally.chance_of_finishing(self._men, self._length)
        words = f"{chance:.0%}" if chance >= 0.01 else "Under 1%"
        self.setText(f"{words} of men finish their tour")
        tips.set_tip(
            self,
            f"From {tally.missions:,} missions that the autopilot flew with new crews: a man's chance "
            f"of coming through one, {self._length} times over. It leaves out experience.",
        )


@lru_cache(maxsize=64)
def _survey(trial: bytes) -> Survey:
    """Kept, so that going back to a screen or a choice of mods flies nothing twice."""
    return Survey([msgspec.msgpack.decode(trial, type=Trial)], MISSIONS)
