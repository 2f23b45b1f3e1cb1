"""A raid's returns, each verified or left out with its reason, and what the verified ones add up to."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from bomber_campaign.campaign.post.mission_return import Return
from bomber_campaign.campaign.post.return_reader import Flaw, Unverified, fetch_return, read_return
from bomber_campaign.campaign.post.verifying import Verifier
from bomber_campaign.campaign.raid import joint_result
from bomber_campaign.campaign.roster import DEATHS, one_line
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.narration.turns_of_phrase import aircraft_end
from bomber_campaign.records.group.retelling import mission_row
from bomber_campaign.records.history.aircraft import Damage
from bomber_campaign.rules.state import AircraftFate, Flight, Result
from bomber_campaign.saves.snapshot import take_snapshot

MOST_RETURNS = 200
"""To one raid."""
_NO_COINCIDENCE = 20
"""Two bombers that turn back at once may well have thrown the same few dice."""


class BomberScore(Struct, frozen=True):
    """What one bomber did. An organiser's folder keeps it, so give any new field a default."""

    result: Result
    counts: bool
    bomb_percent: int | None
    claims: int
    hits: int
    damage: str
    aircraft_fate: AircraftFate
    ending: str
    dead: int
    prisoners: int
    invalided: int
    wounded: int
    """Of those who will fly again."""

    @property
    def men_lost(self) -> int:
        return self.dead + self.prisoners + self.invalided


class Received(Struct, frozen=True):
    """It has a `score` if it is verified, and else a `flaw` and a `reason`."""

    file: str
    name: str
    """The bomber's, or the file's if it cannot be read so far."""
    sent: Return | None = None
    score: BomberScore | None = None
    flaw: Flaw | None = None
    reason: str = ""


class Totals(Struct, frozen=True):
    bombers: int
    victories: int
    draws: int
    defeats: int
    bombed: int
    bomb_percent: int | None
    """The mean of those who bombed."""
    claims: int
    hits: int
    aircraft_lost: int
    """With those beyond repair."""
    dead: int
    prisoners: int
    invalided: int
    wounded: int

    @property
    def men_lost(self) -> int:
        return self.dead + self.prisoners + self.invalided

    @property
    def result(self) -> Result | None:
        return joint_result(self.victories - self.defeats) if self.bombers else None


class Collation:
    """The first verified return of a bomber stands."""

    def __init__(self, verifier: Verifier) -> None:
        self.verifier, self.order = verifier, verifier.order
        self.received: list[Received] = []

    @property
    def verified(self) -> list[tuple[Return, BomberScore]]:
        """Those on the order in its sequence, and then the rest as they came."""
        places = {fold(slot.name): place for place, slot in enumerate(self.order.bomber)}
        found = [(each.sent, each.score) for each in self.received if each.sent and each.score]
        return sorted(found, key=lambda pair: places.get(fold(pair[0].bomber.name), len(places)))

    @property
    def left_out(self) -> list[Received]:
        return [each for each in self.received if not each.score]

    @property
    def missing(self) -> list[str]:
        """The bombers on the order for whom there is no verified return."""
        reported = {fold(sent.bomber.name) for sent, _ in self.verified}
        return [slot.name for slot in self.order.bomber if fold(slot.name) not in reported]

    @property
    def silent(self) -> list[str]:
        """Those of the missing from whom nothing at all has come."""
        heard = {fold(each.name) for each in self.received}
        return [name for name in self.missing if fold(name) not in heard]

    @property
    def totals(self) -> Totals:
        return totals_of([score for _, score in self.verified])

    def add_file(self, path: Path) -> Received:
        try:
            return self.add(path.name, fetch_return(path))
        except Unverified as why:
            return self.leave_out(path.name, why)

    def add(self, file: str, data: bytes, known: BomberScore | None = None) -> Received:
        """One whose score is `known` has been verified before, and is not flown again."""
        sent = None
        try:
            if len(self.received) >= MOST_RETURNS:
                raise Unverified("oversized", f"A raid takes no more than {MOST_RETURNS} returns.")
            sent = read_return(data)
            score = known or score_of(self.verifier.verify(sent))
            self._refuse_double(sent)
        except Unverified as why:
            return self.leave_out(file, why, sent)
        self.received.append(Received(one_line(file), sent.bomber.name, sent, score))
        return self.received[-1]

    def leave_out(self, file: str, why: Unverified, sent: Return | None = None) -> Received:
        file = one_line(file)
        self.received.append(Received(file, why.bomber or file, sent, None, why.flaw, why.reason))
        return self.received[-1]

    def _refuse_double(self, sent: Return) -> None:
        name = sent.bomber.name
        for first, file in ((each.sent, each.file) for each in self.received if each.sent and each.score):
            if fold(first.bomber.name) == fold(name):
                raise Unverified("doubled", f"It is doubled: she has already reported, in {file}.", name)
            if first.rolls == sent.rolls and len(sent.rolls) >= _NO_COINCIDENCE:
                reason = f"It is doubled: every roll is the same as for {first.bomber.name}."
                raise Unverified("doubled", reason, name)


def score_of(flight: Flight) -> BomberScore:
    mission = mission_row(flight)
    damage, fates = Damage(mission, take_snapshot(flight), ()), [man.fate for man in flight.crew.values()]
    back = (man for man in flight.crew.values() if man.fate in ("fit", "tour_complete"))
    return BomberScore(
        flight.result or "draw",
        flight.counts,
        flight.bomb_percent,
        damage.kills,
        damage.hits,
        damage.sentence,
        flight.aircraft_fate,
        aircraft_end(mission),
        sum(fate in DEATHS for fate in fates),
        fates.count("captured"),
        fates.count("invalided"),
        sum(bool(man.wounds) for man in back),
    )


def totals_of(scores: Sequence[BomberScore]) -> Totals:
    results = [score.result for score in scores]
    drops = [score.bomb_percent for score in scores if score.bomb_percent is not None]
    summed = ("claims", "hits", "dead", "prisoners", "invalided", "wounded")
    return Totals(
        bombers=len(scores),
        victories=results.count("victory"),
        draws=results.count("draw"),
        defeats=results.count("defeat"),
        bombed=len(drops),
        bomb_percent=int(sum(drops) / len(drops) + 0.5) if drops else None,
        aircraft_lost=sum(score.aircraft_fate != "serviceable" for score in scores),
        **{name: sum(getattr(score, name) for score in scores) for name in summed},
    )
