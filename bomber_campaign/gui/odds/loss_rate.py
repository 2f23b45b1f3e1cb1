"""A campaign's measured losses, with the chosen mods."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec

from bomber_campaign.autopilot.study.simulation import Survey, Trial
from bomber_campaign.charts.mods import Mod
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.odds.pool import Run

MISSIONS = 1500


class LossRate(Label):
    def __init__(self) -> None:
        super().__init__("", "note", tone="heading")
        self.survey: Survey | None = None
        self._run = Run(self)
        self._run.advanced.connect(self._refresh)
        self._run.failed.connect(self._fail)

    def measure(self, theatre_id: str, mods: Sequence[Mod] = ()) -> None:
        self.survey = _survey(
            msgspec.msgpack.encode(Trial(theatre=theatre_id, mods=tuple(mods), policy="best"))
        )
        self._run.start(self.survey)
        self._refresh()

    def _refresh(self) -> None:
        if not (self.survey and self.survey.flown):
            self.setText("Measuring losses…")
            tips.set_tip(self, "")
            return
        measures = self.survey.tallies[0].measures
        ships, men = measures["defeat"], measures["crew_lost"]
        self.setText(
            f"Loses {ships.mean:.0%} ±{ships.margin * 100:.0f} of aircraft, {men.mean:.1f} men a mission"
        )
        tips.set_tip(
            self,
            f"Of {self.survey.flown:,} missions that the autopilot flew with new crews and these mods, "
            f"{ships.mean:.1%} ended with the aircraft lost or beyond repair. "
            f"Each cost {men.mean:.2f} ±{men.margin:.2f} men killed, captured or invalided.",
        )

    def _fail(self, trouble: str) -> None:
        self.setText("Losses cannot be measured")
        tips.set_tip(self, trouble)


@lru_cache(maxsize=16)
def _survey(trial: bytes) -> Survey:
    """Kept, so that going back to a screen or a choice of mods flies nothing twice."""
    return Survey([msgspec.msgpack.decode(trial, type=Trial)], MISSIONS)
