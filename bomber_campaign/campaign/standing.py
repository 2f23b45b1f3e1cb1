"""What a tour is, and how it stands (rule 10). A list of tours needs no more than this."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bomber_campaign.campaign.raid import Positive, RaidRow, victories_over_defeats

Verdict = Literal["won", "lost", "drawn"]


class TourInfo(Struct, frozen=True):
    """The campaign's names are copied in, so that reading a tour's history needs no tables."""

    name: str
    theatre: str
    campaign: str
    unit: str
    air_force: str
    night: bool
    options: tuple[str, ...]
    seed: str
    length: Positive
    rewinds_allowed: bool
    real_dice: bool = False
    feet: int = 0
    """Held by all its crews together."""
    policy: str = ""
    """The autopilot that the `tour` command began it with, if any."""
    chosen_type: str = ""
    """The aircraft that it flies throughout, if not the campaign's."""
    calls: bool = False
    """Whether a bomber on autopilot stops and calls the player when she is in trouble."""
    mission_word: str = "mission"
    """What its air force calls one."""
    earlier: tuple[str, ...] = ()
    """The results of the raids flown before the tour was brought in from paper."""


class Standing(Struct, frozen=True):
    """How the tour stands after the raids that have been debriefed."""

    results: tuple[str, ...]
    """Those of the counted raids, in order."""
    verdict: Verdict | None

    @property
    def counted(self) -> int:
        return len(self.results)


def standing_of(info: TourInfo, raids: Sequence[RaidRow]) -> Standing:
    results = (*info.earlier, *(str(raid.result) for raid in raids if raid.counts))
    return Standing(results, verdict(results, info.length))


def verdict(results: Sequence[str], length: int) -> Verdict | None:
    """From the results of the counted raids, in order. Flying on past the tour never changes it."""
    if len(results) < length:
        return None
    lead = victories_over_defeats(results[:length])
    return "won" if lead > 0 else "lost" if lead < 0 else "drawn"
