"""Tomorrow as it stands: the player's wishes, with the suggestions for all that he has left alone."""

import datetime
from typing import Literal

from msgspec import Struct

from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.campaign.portraits import Portrait
from bomber_campaign.campaign.roster import Airman, Bomber
from bomber_campaign.charts.theatre import Aircraft, Target
from bomber_campaign.english import listed

Nerve = Literal["", "fresh", "fit", "tired", "spent"]
"""Blank in a tour without strain."""


class GroundAnswer(Struct, frozen=True):
    name: str
    meaning: str
    """What it gives and what it costs."""
    wish: Wish
    """Picks it. For a favour that is `chosen`, it gives it up."""
    chosen: bool = False
    suggested: bool = False
    barred: str = ""
    """Why it cannot be had, if it cannot."""
    detail: str = ""
    """More words, where `meaning` has to be short."""


class Matter(Struct, frozen=True):
    """A choice of one among some alternatives."""

    kind: str
    title: str
    text: str
    alternatives: tuple[GroundAnswer, ...]
    reason: str
    """For the suggestion."""
    wished: bool = False
    """Whether the player has settled it himself."""
    men: tuple[int, ...] = ()
    """Whom it concerns."""
    crew: int = 0

    @property
    def chosen(self) -> GroundAnswer:
        return next(each for each in self.alternatives if each.chosen)


class GiftView(Struct, frozen=True):
    name: str
    short: str
    """Such as "+1 ditching"."""
    meaning: str


class ManView(Struct, frozen=True):
    airman: Airman
    portrait: Portrait
    trade: str
    """In words."""
    missions: int
    kills: int
    may_take: tuple[tuple[int, str], ...]
    """The crews and stations that he can be seated at or posted to."""
    note: str = ""
    """Such as "Misses 4 raids", "Stands in for Petrakis" or "First gift in 2 raids"."""
    strain: int = 0
    nerve: Nerve = ""
    nerve_costs: str = ""
    """What being tired or spent does to him."""
    gifts: tuple[GiftView, ...] = ()
    gift: Matter | None = None
    """One that he is to choose now. The chosen one is among `gifts` already."""
    hurt: bool = False
    """He takes off with a light wound."""
    fly: Wish | None = None
    """Puts him back at his own station, if he is resting or can be flown hurt."""
    rest: Wish | None = None


class JobView(Struct, frozen=True):
    id: str
    name: str
    hours: int
    """Those that it still needs."""
    done: bool
    """By dawn."""
    grounds: bool
    if_left: str
    """What it costs to fly without it, in a few words."""
    section: str = ""
    """Where it is on the drawing, if the tables say."""
    engine: int = 0
    part: str = ""


class HangarView(Struct, frozen=True):
    bomber: Bomber
    """The crew's own, whichever they fly."""
    jobs: tuple[JobView, ...]
    """In the order of work."""
    hours: int
    """Until dawn."""
    verdict: str
    """Such as "Fit to fly by dawn"."""
    grounded: bool
    reason: str
    """For the suggested order."""
    ship: Matter
    fit: Matter

    @property
    def work(self) -> int:
        return sum(job.hours for job in self.jobs)


class CrewView(Struct, frozen=True):
    id: int
    bomber: Bomber
    """The one that they fly tomorrow."""
    aircraft: Aircraft
    stations: dict[str, ManView]
    hangar: HangarView | None = None
    favours: tuple[GroundAnswer, ...] = ()
    """Any number may be chosen. Those that serve the whole raid are in every crew's list."""


class OfferedTarget(Struct, frozen=True):
    target: Target
    alternative: GroundAnswer
    """Its `meaning` is such as "Industry · zone 3 · escort all the way"."""
    damage: str
    """Such as "15% more knocks it out: thinner flak"."""
    reward: str
    """Such as "A victory earns 1 favour"."""
    warning: str = ""
    """More flak, more strain, or its price in favours."""
    intelligence: str = ""
    """Such as "Screened by smoke: bomb run −2"."""


class TargetDamage(Struct, frozen=True):
    """For the map."""

    target: Target
    percent: int
    knocked_out: int
    """For so many more raids."""
    alert: bool
    """It was raided lately, and has more flak."""
    words: str


class GroundView(Struct, frozen=True):
    """Without the option `airfield`, it has only the men."""

    number: int
    date: datetime.date
    crews: dict[int, CrewView]
    """From lead to tail."""
    spares: tuple[ManView, ...]
    resting: tuple[ManView, ...]
    destination: str
    """Such as "Lille tomorrow"."""
    remarks: tuple[str, ...]
    """On the plan, the gravest first, such as "one man spent"."""
    airfield: bool = False
    hospital: tuple[ManView, ...] = ()
    """With evaders, and anyone else who is kept away."""
    rests: tuple[Matter, ...] = ()
    """Each man whom it is suggested to rest."""
    incident: Matter | None = None
    replacements: tuple[Matter, ...] = ()
    targets: tuple[OfferedTarget, ...] = ()
    target_reason: str = ""
    place: Matter | None = None
    """Once the favour is chosen that buys it."""
    favours: int = 0
    """To spend, with any that tomorrow's plan brings."""
    favours_left: int = 0
    favours_reason: str = ""
    damage: tuple[TargetDamage, ...] = ()
    strain_rule: str = ""
    tired_at: int = 0
    spent_at: int = 0

    def summary(self, remarks: int | None = None) -> str:
        """With so many of the remarks, or with all."""
        return f"{self.destination}, with {listed(self.remarks[:remarks]) or 'every man at his station'}."
