"""What the player may do, and when play stops to let him."""

from collections.abc import Callable

from bomber_campaign.referee.questions import Choice, Offer, Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.combat.aiming import guns_question
from bomber_campaign.rules.crew import gunner
from bomber_campaign.rules.ending.landing import ways_down
from bomber_campaign.rules.flight.abort import abort, abort_if_forced, cause_to_abort
from bomber_campaign.rules.flight.bombs import jettison, may_jettison
from bomber_campaign.rules.flight.crew_moves import Rearrange, gun_station_vacant, rearrange, refillable
from bomber_campaign.rules.state import Down, Flight, Wave

_ABORT, _DROP_BOMBS = Question("abort"), Question("drop_bombs")


def offer_take_off(referee: Referee) -> None:
    if referee.takes_offers:
        referee.offer(Offer("take_off"))


def moves_barred_by(flight: Flight) -> str:
    """Why nobody can change station before an attack, or "" if they can."""
    return "intercom out" if "no_intercom" in flight.faults else ""


def offer_before_attack(flight: Flight, referee: Referee, wave: Wave) -> None:
    """Play stops for this only if no gun could fire as things are, and a move might change that."""
    if referee.takes_offers and not moves_barred_by(flight):
        helpless = referee.watched and _unmanned_gun_bears(flight, wave) and not guns_question(flight, wave)
        _hold(flight, referee, "before_attack", lambda: [Rearrange("move", flight)], quiet=not helpless)


def _unmanned_gun_bears(flight: Flight, wave: Wave) -> bool:
    for name, gun in flight.aircraft.guns.items():
        man = gunner(flight, gun)
        idle = (man is None or not man.fit) and flight.ammunition[name] and name not in flight.failed
        if idle and any(fighter.position in flight.aircraft.gunnery[name] for fighter in wave.fighters):
            return True
    return False


def offer_between_waves(flight: Flight, referee: Referee) -> None:
    if referee.takes_offers:
        quiet = not (referee.watched and _lull_is_needed(flight))
        _hold(flight, referee, "between_waves", lambda: _between_fights(flight), quiet)


def offer_before_target(flight: Flight, referee: Referee) -> None:
    def questions() -> list[Question]:
        abort_if_forced(flight, referee)
        return [*_between_fights(flight), _ABORT] if flight.outbound else []

    abort_if_forced(flight, referee)
    if referee.takes_offers and flight.outbound:
        quiet = not (referee.watched and (cause_to_abort(flight) or _lull_is_needed(flight)))
        _hold(flight, referee, "before_target", questions, quiet)


def offer_at_turns_end(flight: Flight, referee: Referee) -> None:
    abort_if_forced(flight, referee)
    if referee.takes_offers:
        _hold(flight, referee, "turns_end", lambda: _at_turns_end(flight, referee), quiet=False)


def _at_turns_end(flight: Flight, referee: Referee) -> list[Question]:
    abort_if_forced(flight, referee)
    questions = _between_fights(flight)
    if flight.outbound:
        questions.append(_ABORT)
    questions.append(Question("come_down", (False, *ways_down(flight))))
    return questions


def offer_before_forced_landing(flight: Flight, referee: Referee) -> None:
    """The last chance to be rid of the bombs. It stays open while `forced_down` is asked."""
    if referee.takes_offers:
        _hold(flight, referee, "between_waves", lambda: _dropping_bombs(flight), quiet=True)


def offer_last_chance(flight: Flight, referee: Referee) -> None:
    """While a rabbit's foot is held, play stops before a loss is final."""
    # Spent feet count too: the turn is run again, and a refusal already kept must meet its offer.
    if referee.takes_offers and flight.feet + referee.rerolls > 0:
        referee.offer(Offer("last_chance", quiet=flight.feet <= 0))


def _lull_is_needed(flight: Flight) -> bool:
    return flight.lull and (gun_station_vacant(flight) or bool(refillable(flight)))


def _between_fights(flight: Flight) -> list[Question]:
    questions: list[Question] = [Rearrange("lull", flight)] if flight.lull else []
    return questions + _dropping_bombs(flight)


def _dropping_bombs(flight: Flight) -> list[Question]:
    return [_DROP_BOMBS] if may_jettison(flight) else []


def _hold(
    flight: Flight, referee: Referee, moment: str, draw_up: Callable[[], list[Question]], quiet: bool
) -> None:
    """Offer, and offer again after each thing taken up, until the player goes on."""
    passed: tuple[str, ...] = ()
    while (questions := draw_up()) and (choice := referee.offer(Offer(moment, questions, quiet, passed))):
        names = [question.name for question in questions]
        passed += tuple(names[: names.index(choice.name) + 1])
        if choice.answer:
            _carry_out(flight, referee, choice)


def _carry_out(flight: Flight, referee: Referee, choice: Choice) -> None:
    match choice.name:
        case "lull" | "move":
            rearrange(flight, referee, choice.answer)
        case "drop_bombs":
            jettison(flight, referee, "engine" if flight.engines.stopped else "")
        case "abort":
            abort(flight, referee, cause_to_abort(flight))
        case "come_down":
            raise Down(choice.answer, "choice")
