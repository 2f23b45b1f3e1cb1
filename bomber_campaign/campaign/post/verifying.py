"""Flying a return again. The take-off comes from the order, and from the return only what an order leaves."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from bomber_campaign.campaign.airfield.men import gifts_earned
from bomber_campaign.campaign.airfield.readiness import Readiness, make_ready
from bomber_campaign.campaign.lockstep import BOMB_ON_LEADER, shared_throw
from bomber_campaign.campaign.orders.field_order import FieldOrder, dice_seed, order_title
from bomber_campaign.campaign.orders.fitting import obey
from bomber_campaign.campaign.post.making_out import Rolled, outcome_of
from bomber_campaign.campaign.post.mission_return import Return, as_answered
from bomber_campaign.campaign.post.return_reader import Unverified
from bomber_campaign.campaign.post.rules_edition import rules_flown
from bomber_campaign.campaign.post.transcript import Mismatch, Readback, Transcript
from bomber_campaign.campaign.squadron import LEAD, MIDDLE, TAIL
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.english import listed
from bomber_campaign.referee.log import Entry
from bomber_campaign.referee.questions import IllegalAnswer
from bomber_campaign.referee.session import seeded
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.flight.briefing import Experience, new_flight
from bomber_campaign.rules.flight.turn import play_turn
from bomber_campaign.rules.mission import where
from bomber_campaign.rules.options import random_events
from bomber_campaign.rules.state import Flight, Given

Listener = Callable[[Entry, Flight, int], None]
"""Hears each entry, with the state just after it and its turn."""

_YEARS = range(1900, 2200)
_WHICH_ORDER = ("group", "raid", "theatre", "target")


class Verifier:
    """`order` fits `theatre`, which is loaded with `mods`."""

    def __init__(self, order: FieldOrder, theatre: Theatre, mods: Sequence[Mod] = ()) -> None:
        self.order, self.theatre, self.mods = order, theatre, tuple(mods)
        self.rules = rules_flown(mods)

    def verify(self, sent: Return, listener: Listener | None = None) -> Flight:
        """The flight as it ends. Raises Unverified."""
        name = sent.bomber.name
        if reason := other_order(self.order, sent):
            raise Unverified("other_order", reason, name)
        if sent.rules.mod_tables != self.rules.mod_tables:
            raise Unverified("other_mods", self._other_mods(sent), name)
        try:
            return self._fly(sent, listener)
        except (Mismatch, IllegalAnswer) as error:
            # Under other rules a mission that flies the same is as good, and one that does not is no forgery.
            if reason := self._other_rules(sent):
                raise Unverified("other_rules", f"{reason} Here {error}.", name) from error
            raise Unverified("edited", f"It has been edited: {error}.", name) from error
        except Unverified:
            raise
        except Exception as error:  # One return must never stop the rest, whatever it has led the rules into.
            raise Unverified("unflyable", f"The game failed to fly it again ({error!r}).", name) from error

    def _fly(self, sent: Return, listener: Listener | None) -> Flight:
        flight, turn = self._take_off(sent), 0
        rolled: list[Rolled] = []

        def heard(entry: Entry) -> None:
            if entry.roll:
                rolled.append((entry.roll, *where(flight)))
            if listener:
                listener(entry, flight, turn)

        referee = Readback(flight, Transcript(sent.rolls, sent.answers), heard)
        in_squadron = dict(enumerate(sent.take_off.squadron.turns, 1)) if sent.take_off.squadron else {}
        strays: list[str] = []
        for turn in count():
            if turn in in_squadron:
                _keep_station(flight, *in_squadron[turn])
            referee.begin_turn()
            play_turn(flight, referee)
            referee.flush()
            strays += self._not_the_seeds(sent, referee, turn)
            if flight.phase == "over":
                break
        referee.check_all_used()
        _compare(sent, outcome_of(flight, rolled))
        if strays:
            how = "Its dice were typed, and are" if sent.typed_dice else "Its dice are"
            reason = f"{how} not those of the order's seed, beginning with {strays[0]}."
            raise Unverified("other_dice", reason, sent.bomber.name)
        return flight

    def _take_off(self, sent: Return) -> Flight:
        start, order = sent.take_off, self.order
        self._check_claims(sent)
        flight = new_flight(
            self.theatre,
            start.mission,
            options=order.options,
            aircraft=sent.bomber.type,
            experience={man.station: Experience(man.missions, man.kills, man.led) for man in sent.crew},
            feet=start.rabbits_feet,
            length=start.tour_length,
            date=start.date,
        )
        flight.speciality, flight.fresh_from_paper = start.speciality, start.fresh_from_paper
        if start.airfield:
            _make_ready(flight, sent, start.airfield)
        if squadron := start.squadron:
            flight.formation_experience = squadron.experience
            flight.given[given.PLACE] = Given(squadron.place, given.BY_RAID)
        obey(order, flight, sent.bomber.name, squadron.fellows if squadron else ())
        return flight

    def _check_claims(self, sent: Return) -> None:
        start, kind, theatre = sent.take_off, sent.bomber.type, self.theatre
        if not (sent.bomber.name and all(man.name for man in sent.crew)):
            raise Mismatch("the bomber or one of her crew has no name")
        if kind not in theatre.types or fold(self.order.aircraft) not in ("", fold(kind)):
            raise Mismatch(f"the order is not one for the {kind}")
        if sorted(man.station for man in sent.crew) != sorted(theatre.flying(kind).kind().crew):
            raise Mismatch(f"her crew is not that of the {kind}")
        if start.date and start.date.year not in _YEARS:
            raise Mismatch(f"no tour flies in {start.date.year}")
        if start.rabbits_feet and random_events.RULE.id not in theatre.house.in_force:
            raise Mismatch("she took off with a rabbit's foot, which nothing in the order's rules gives")
        if squadron := start.squadron:
            places = {squadron.place, *(place for place, _ in squadron.turns if place)}
            if not places <= {LEAD, MIDDLE, TAIL}:
                raise Mismatch("her squadron gave her a place that a formation does not have")
            runs = {run for _, run in squadron.turns if run}
            if not runs <= ({"on", "off"} if BOMB_ON_LEADER in self.order.options else set()):
                raise Mismatch("she bombed on her leader in a way that the order's rules do not allow")

    def _not_the_seeds(self, sent: Return, referee: Readback, turn: int) -> list[str]:
        """The charts on which this turn's dice are not the order's."""
        if (seed := self.order.seed) is None:
            return []
        own, shared = seeded(dice_seed(seed, sent.bomber.name)), partial(shared_throw, dice_seed(seed))
        return [
            chart.id
            for chart, index, key, kept in referee.thrown
            if kept.faces
            != (shared(key, chart) if key and sent.take_off.squadron else own(turn, chart, index, kept.again))
        ]

    def _other_mods(self, sent: Return) -> str:
        theirs, ours = listed(sent.rules.mods), listed(self.rules.mods)
        if theirs == ours:
            return f"It was flown under other mods: its copy of {theirs} is not the same as this one."
        return f"It was flown under other mods: {theirs or 'none'}, where this raid has {ours or 'none'}."

    def _other_rules(self, sent: Return) -> str:
        theirs, ours = sent.rules.edition, self.rules.edition
        if theirs != ours:
            age = "an older" if theirs < ours else "a newer"
            return (
                f"It was flown under {age} edition of the rules ({theirs}), and differs under this ({ours})."
            )
        if sent.rules.tables != self.rules.tables:
            return "It was flown under another release's tables, and differs under these."
        return ""


def other_order(order: FieldOrder, sent: Return) -> str:
    """Why it does not answer that order, or "" if it does."""
    ours, theirs = as_answered(order, sent.bomber.name), sent.order
    if not is_for(order, sent):
        return f"It answers another order: {', '.join(filter(None, [order_title(theirs), theirs.target]))}."
    settings = (name for name in FieldOrder.__struct_fields__ if name not in _WHICH_ORDER)
    differing = [name for name in settings if getattr(ours, name) != getattr(theirs, name)]
    return f"It answers another order, which differs in its {listed(differing)}." if differing else ""


def is_for(order: FieldOrder, sent: Return) -> bool:
    """Whether it is meant for that raid, if perhaps under another draft of the order."""
    return all(fold(str(getattr(order, key))) == fold(str(getattr(sent.order, key))) for key in _WHICH_ORDER)


def _make_ready(flight: Flight, sent: Return, ready: Readiness) -> None:
    """Nothing may be claimed twice, and a man has only the gifts that he came with or has flown for."""
    tables = flight.theatre.house.airfield
    for station, man in flight.crew.items():
        gifts = len(ready.men[station].gifts) if station in ready.men else 0
        if tables and gifts > 1 + gifts_earned(tables.figures, man.missions):
            raise Mismatch(f"the {station} has more gifts than his missions could have earned")
    lists = [ready.favours, ready.knock_outs, *(man.gifts for man in ready.men.values())]
    if any(len(set(each)) < len(each) for each in lists):
        raise Mismatch("a gift, a favour or a knocked-out target is claimed twice")
    try:
        make_ready(flight, ready, {man.station: man.name.split()[-1] for man in sent.crew})
    except ValueError as error:
        raise Mismatch(str(error)) from error


def _keep_station(flight: Flight, place: str, leaders_run: str) -> None:
    if flight.place and place:
        flight.place = place
    flight.given.pop(given.BOMB_RUN, None)
    if leaders_run:
        flight.given[given.BOMB_RUN] = Given(leaders_run, given.BY_RAID)


def _compare(sent: Return, outcome: dict[str, object]) -> None:
    if differing := [key for key, value in outcome.items() if sent.outcome.get(key, ()) != value]:
        quoted = listed([f'"{key}"' for key in differing])
        raise Mismatch(f"it does not end as it says, but differs in {quoted}")
