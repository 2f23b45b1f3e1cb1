"""Working out tomorrow: each decision goes by the player's wish if it can, and else by the suggestion."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from bomber_campaign.campaign.airfield.ground import GroundState, Job
from bomber_campaign.campaign.airfield.view import Nerve
from bomber_campaign.campaign.airfield.wishes import MOVES, Wish
from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.campaign.posting import trade_at
from bomber_campaign.charts.house.airfield_rows import AirfieldTables
from bomber_campaign.charts.theatre import Aircraft, Target, Theatre
from bomber_campaign.referee.log import Entry, Fact

NOT_ON_OFFER = "That is not on offer now."


class Dilemma(Struct):
    kind: str
    answers: Sequence[str]
    man: int = 0
    crew: int = 0
    barred: Mapping[str, str] = {}
    """Why each answer that cannot be given cannot."""
    suggested: str = ""
    reason: str = ""
    chosen: str = ""
    wished: bool = False

    @property
    def open(self) -> list[str]:
        return [answer for answer in self.answers if answer not in self.barred]


class Purchase(Struct):
    """A favour that could be bought for a crew, or with no crew for the whole raid."""

    favour: str
    crew: int
    cost: int
    barred: str = ""
    suggested: bool = False
    bought: bool = False
    affordable: bool = False
    """Whether it was of use, and could have been paid for if nothing else had been."""


class Advice(NamedTuple):
    answer: str
    reason: str = ""


class Adviser(Protocol):
    """It never changes the plan."""

    def pick(self, plan: "GroundPlan", decision: Dilemma) -> Advice: ...

    def favours(self, plan: "GroundPlan", purchases: Sequence[Purchase]) -> list[Purchase]:
        """Those worth buying, the best first."""

    def work(self, plan: "GroundPlan", crew: int, jobs: Sequence[Job]) -> list[Job]: ...


class Night(Struct, frozen=True):
    """A night's work on one bomber."""

    jobs: list[Job]
    """As they stood at dusk, in the order of work."""
    hours: int
    left: list[Job]
    hours_left: int


class GroundPlan:
    """It changes its `ground`, so give it a copy to rehearse on."""

    def __init__(self, ground: GroundState, theatre: Theatre, adviser: Adviser, orders: FieldOrder) -> None:
        self.ground, self.theatre, self.adviser = ground, theatre, adviser
        self.airfield = ground.airfield
        self.orders = orders
        self.decisions: list[Dilemma] = []
        self.purchases: list[Purchase] = []
        self.refused: dict[Wish, str] = {}
        """Why each wish that could not be met was not."""
        self.heard: set[Wish] = set()
        """The wishes that concern anything in this plan."""
        self.entries: list[Entry] = []
        self.target_id = ""
        self.place = ""
        self.more_hours: Counter[int] = Counter()
        self.nights: dict[int, Night] = {}
        self.in_spare: set[int] = set()
        self.answered: tuple[str, str] | None = None
        """The incident, and its answer."""

    @property
    def tables(self) -> AirfieldTables:
        tables = self.theatre.house.airfield
        assert tables is not None, "only the seating is planned without the option"
        return tables

    @property
    def target(self) -> Target:
        return self.theatre.targets[self.target_id]

    def theatre_of(self, crew: int) -> Theatre:
        """With the parts and charts of that crew's type."""
        return self.theatre.flying(self.ground.types[crew])

    def aircraft(self, crew: int) -> Aircraft:
        return self.theatre_of(crew).kind()

    def trade_of(self, his: int) -> str:
        """That of his station, if he has one."""
        man = self.ground.men[his]
        return trade_at(self.aircraft(man.crew_id).crew[man.role]) if man.crew_id else man.trade

    def nerve(self, man: int) -> Nerve:
        if self.theatre.house.airfield is None:
            return ""
        strain, figures = self.ground.fettle(man).strain, self.tables.figures
        if strain >= figures.tired_at:
            return "spent" if strain >= figures.spent_at else "tired"
        return "fresh" if 2 * strain < figures.tired_at else "fit"

    def add_strain(self, man: int, strain: int) -> None:
        fettle = self.ground.fettle(man)
        fettle.strain = max(0, min(self.tables.figures.spent_at, fettle.strain + strain))

    def wish(self, kind: str, man: int = 0, crew: int = 0) -> Wish | None:
        """The player's last word on it."""
        about = (kind, man, crew)
        wish = next((w for w in reversed(self.ground.wishes) if (w.kind, w.man, w.crew) == about), None)
        self.heard.update([wish] if wish else ())
        return wish

    def decide(self, decision: Dilemma) -> str:
        decision.suggested, decision.reason = self.adviser.pick(self, decision)
        wish = None if decision.kind in MOVES else self.wish(decision.kind, decision.man, decision.crew)
        if wish and wish.answer not in decision.open:
            self.refused[wish] = decision.barred.get(wish.answer, NOT_ON_OFFER)
        decision.wished = wish is not None and wish not in self.refused
        decision.chosen = wish.answer if wish and decision.wished else decision.suggested
        self.decisions.append(decision)
        return decision.chosen

    def tell(self, kind: str, /, **facts: Fact) -> None:
        self.entries.append(Entry(kind, facts))
