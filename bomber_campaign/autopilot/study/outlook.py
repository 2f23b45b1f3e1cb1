"""How a bomber is likely to fare if she takes off as she stands."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct, field

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.referee.recorder import take_in_order
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.rules.flight.turn import play_turn
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.state import Flight

FLIGHTS = 1000
_BATCH = 50
_MOST_KEPT = 200


class TakeOffOdds(Struct):
    home: Measure = field(default_factory=Measure)
    """She is fit to fly again."""
    men_back: Measure = field(default_factory=Measure)
    on_target: Measure = field(default_factory=Measure)

    @property
    def flights(self) -> int:
        return self.home.count

    def note(self, flight: Flight) -> None:
        self.home.note(flight.aircraft_fate == "serviceable")
        self.men_back.note(sum(man.fate in ("fit", "tour_complete") for man in flight.crew.values()))
        self.on_target.note(flight.on_target)

    def absorb(self, other: "TakeOffOdds") -> None:
        self.home.absorb(other.home)
        self.men_back.absorb(other.men_back)
        self.on_target.absorb(other.on_target)


def fly_from(
    theatre: str, mods: tuple[Mod, ...], take_off: bytes, serials: range
) -> tuple[bytes, TakeOffOdds]:
    """Each turn has its own dice, so that two take-offs meet the same luck in the same place."""
    game, outlook = Mission(load_theatre(theatre, mods)), TakeOffOdds()
    for serial in serials:
        flight = game.decode(take_off)
        answer = partial(Best().answer, flight)
        take = partial(take_in_order, answer=answer)
        while not game.is_over(flight):
            dice = Chance(
                f"outlook/{serial}/{flight.phase}/{flight.zone}/{flight.outbound}/{flight.turns_here}"
            )
            play_turn(flight, QuickReferee(flight.theatre.charts, dice, answer, take))
        outlook.note(flight)
    return take_off, outlook


class TakeOffStudy:
    """A Study of whichever take-offs are `wanted`. What has been flown is kept, for an undo."""

    def __init__(self, theatre: str, mods: Sequence[Mod]) -> None:
        self.wanted: list[bytes] = []
        """Encoded flights."""
        self._fly = partial(fly_from, theatre, tuple(mods))
        self._known: dict[bytes, TakeOffOdds] = {}
        self._sent: dict[bytes, int] = {}

    def of(self, take_off: bytes) -> TakeOffOdds:
        return self._known.get(take_off) or TakeOffOdds()

    def want(self, take_offs: Sequence[bytes]) -> None:
        self.wanted = list(take_offs)
        stale = [each for each in self._sent if each not in self.wanted]
        for each in stale[:-_MOST_KEPT]:
            del self._sent[each], self._known[each]
        for each in self.wanted:
            self._sent.setdefault(each, 0)
            self._known.setdefault(each, TakeOffOdds())

    def next_batch(self) -> Callable[[], tuple[bytes, TakeOffOdds]] | None:
        """For the one that is furthest behind, so that they grow together."""
        take_off = min(self.wanted, key=self._sent.__getitem__, default=None)
        if take_off is None or (first := self._sent[take_off]) >= FLIGHTS:
            return None
        self._sent[take_off] += _BATCH
        return partial(self._fly, take_off, range(first, first + _BATCH))

    def absorb(self, batch: tuple[bytes, TakeOffOdds]) -> None:
        self.of(batch[0]).absorb(batch[1])
