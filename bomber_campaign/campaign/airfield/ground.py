"""The state of the game on the ground. It is plain data and is stored, so a new field has a default."""

import datetime
from typing import Literal

from msgspec import Struct, field

from bomber_campaign.campaign.airfield.readiness import Readiness
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.campaign.roster import Airman

Absence = Literal["", "rest", "wounds", "evading", "duty"]
JobKind = Literal["engine", "fuel", "oil", "oxygen", "part", "hits", "holes"]


class Fettle(Struct, omit_defaults=True):
    """How one man is bearing up."""

    strain: int = 0
    gifts: dict[str, str] = {}
    """Their names, by id."""
    gifts_passed: int = 0
    """How many of a career's gifts he has taken, or gone past in another crew."""
    absence: Absence = ""
    """Why he is away, if he is."""
    hurt: bool = False
    """He is to take off with a light wound."""


class Job(Struct, frozen=True):
    kind: JobKind
    what: str
    """The engine, tank, part or section."""
    hours: int
    """Those that it still needs."""
    count: int = 0
    """Of hits or shells."""

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.what}"


class Dispersal(Struct, omit_defaults=True):
    """One crew's aircraft, by id. The spare ship has none until she is first flown."""

    own: int
    jobs: list[Job] = []
    fit: str = ""
    spare: int = 0
    snag: str = ""
    """The part that the spare lacks. It is rolled anew once she has been flown."""


class Bombed(Struct, omit_defaults=True):
    """What the raids so far have done to a target."""

    name: str
    percent: int = 0
    knocked_out: int = 0
    """For so many more raids, as is `alert`."""
    alert: int = 0


class Airfield(Struct, omit_defaults=True):
    """What lasts from one raid to the next under the option, beside the roster."""

    men: dict[int, Fettle] = {}
    hangars: dict[int, Dispersal] = {}
    """By crew."""
    targets: dict[str, Bombed] = {}
    favours: int = 0
    incidents: list[str] = []
    """Those that have happened."""
    ready: dict[int, Readiness] = {}
    """By crew, from when the plan is accepted until the raid's debriefing is dismissed."""


class Recruit(Struct, frozen=True):
    """What a new man would be, as a gifted novice or as a survivor."""

    man: int
    gift: str
    missions: int
    kills: int
    strain: int


class Happened(Struct, frozen=True):
    incident: str
    crew: int
    man: int
    other: int = 0


class GroundState(Struct, kw_only=True):
    """One gap between raids. Without the option, only the men and the wishes matter."""

    seed: str
    number: int
    """The place in a tour whose rules apply tomorrow."""
    date: datetime.date
    types: dict[int, str]
    """Each crew's aircraft, from lead to tail."""
    men: dict[int, Airman]
    """Those still serving. Their names may since have been corrected, so only their posts count."""
    next_id: int
    flown: dict[int, int] = {}
    """Each man's missions."""
    kills: dict[int, int] = {}
    raids_left: int = 1
    airfield: Airfield = field(default_factory=Airfield)
    casualties: dict[int, str] = {}
    """Those who have yet to roll H-1, each with his case."""
    rolled: bool = False

    drafts: list[list[Recruit]] = []
    gifts: dict[int, list[str]] = {}
    """Those drawn for each man who has earned one."""
    happened: Happened | None = None
    targets: list[str] = []
    intelligence: dict[str, str] = {}
    """By target."""
    wishes: list[Wish] = []

    def fettle(self, man: int) -> Fettle:
        return self.airfield.men.setdefault(man, Fettle())

    def crew(self, crew: int) -> dict[int, Airman]:
        """Its men who are on duty, by id."""
        return {his: man for his, man in self.men.items() if man.crew_id == crew and not man.away}
