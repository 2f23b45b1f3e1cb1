"""What the best policy suggests and why, and which choices each pace leaves to the player."""

from collections.abc import Callable
from functools import partial

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.best.captain import may_not_get_home
from bomber_campaign.autopilot.best.coming_down import Site, lands_safely
from bomber_campaign.autopilot.best.rabbits_feet import roll_to_redo
from bomber_campaign.autopilot.onward import situation_of
from bomber_campaign.autopilot.policy import respond
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question
from bomber_campaign.referee.session import Frame, Session
from bomber_campaign.rules import events, forecast
from bomber_campaign.rules.combat.aiming import Guns
from bomber_campaign.rules.damage.fuel import short_of_fuel
from bomber_campaign.rules.flight.abort import cause_to_abort
from bomber_campaign.rules.flight.crew_moves import Rearrange
from bomber_campaign.rules.options.lead_crew import SPECIALITY
from bomber_campaign.rules.options.random_events import RADIO_TROUBLE
from bomber_campaign.rules.state import Flight

_CAPTAINS_OWN = ("take_off", "last_chance", "abort", "come_down", "forced_down", "alps", "volunteer")


def answer_to(flight: Flight, question: Question) -> Answer:
    return Best().answer(flight, question)


def choice_from(flight: Flight, offer: Offer) -> Choice | None:
    return Best().suggest(flight, offer)


def suggestion(session: Session[Flight]) -> Choice | None:
    """For the prompt in hand, even one that the policy must judge by flying onward."""
    best, prompt = Best(partial(situation_of, session)), session.prompt
    if isinstance(prompt, Question):
        return Choice(prompt.name, best.answer(session.state, prompt))
    return best.suggest(session.state, prompt) if isinstance(prompt, Offer) else None


def autopilot_may_answer(session: Session[Flight]) -> bool:
    """It never takes off, gives up, sends a man out or spends a rabbit's foot unasked."""
    prompt, choice = session.prompt, suggestion(session)
    if prompt.moment in _CAPTAINS_OWN if isinstance(prompt, Offer) else choice is None:
        return False
    grave = choice and (choice.name in _CAPTAINS_OWN or (choice.name == "jump" and choice.answer))
    return not grave and roll_to_redo(session) is None


def could_matter(session: Session[Flight]) -> bool:
    """Whether the prompt is worth stopping for. If it is not, its suggestion is as good as any answer."""
    prompt, flight = session.prompt, session.state
    moves = [question for question in session.offered if isinstance(question, Rearrange)]
    if not isinstance(prompt, Offer | Question) or any(answer_to(flight, each) for each in moves):
        return True
    if flight.feet and (_any_serious(session.since_decision) or roll_to_redo(session)):
        # Any answer would put those rolls beyond the foot's reach.
        return True
    if isinstance(prompt, Offer):
        routine = prompt.moment == "between_waves" or (
            prompt.moment == "turns_end" and not _in_doubt(session)
        )
        return not routine or suggestion(session) is not None
    if isinstance(prompt, Guns):
        return _guns_have_a_choice(prompt, answer_to(flight, prompt))
    if prompt.name == "evade" and flight.wave and flight.wave.attack > 1:
        # Holding steady against a wave stands until the suggestion changes.
        earlier = [kept.answer for kept in session.turns[-1].tape.answers if kept.name == prompt.name]
        return bool(not earlier or earlier[-1] or answer_to(flight, prompt))
    if prompt.name == "jump":
        return not lands_safely(flight)
    # A jammed gun is no more use than a broken one.
    return prompt.name != "repair"


def _any_serious(frames: list[Frame]) -> bool:
    return any(events.traits(frame.entry.kind).serious for frame in frames)


def _in_doubt(session: Session[Flight]) -> bool:
    """Whether she may not get home, or this turn has given a new reason to turn back."""
    flight = session.state
    if flight.engines.reach is not None or short_of_fuel(flight):
        return True
    before = session.game.decode(session.turns[-1].checkpoint)
    new_cause = cause_to_abort(flight) not in ("", cause_to_abort(before))
    return flight.outbound and (new_cause or _any_serious(session.frames))


def _guns_have_a_choice(question: Guns, suggested: dict[str, str]) -> bool:
    """They have none if each man can fire in one way at one fighter, and each should."""
    aims = {(question.stations[gun], shot.answer) for gun, shots in question.shots.items() for shot in shots}
    return len(aims) > len(suggested)


def answer_for_player(session: Session[Flight]) -> None:
    if isinstance(session.prompt, Offer):
        session.take(suggestion(session))
    else:
        respond(Best(), session)


def reason(session: Session[Flight]) -> str:
    """Why the suggestion is what it is, in a line. There is none for flying on when nothing is amiss."""
    prompt, flight = session.prompt, session.state
    if isinstance(prompt, Question) and prompt.name in _IN_A_FIGHT:
        return ""
    if choice := suggestion(session):
        words = _REASONS.get(choice.name, "Flights onward from here found nothing better.")
        return words if isinstance(words, str) else words(flight, choice.answer)
    offered = [question.name for question in prompt.questions] if isinstance(prompt, Offer) else []
    if "abort" in offered and cause_to_abort(flight):
        return _turning_back(flight, False)
    in_doubt = "come_down" in offered and not flight.outbound and may_not_get_home(flight)
    return "Fly on: there is a better place to come down ahead." * in_doubt


def _turning_back(flight: Flight, yes: bool) -> str:
    hits = forecast.bomb_run(flight).share
    if not yes and hits:
        return f"Press on: a bomb run at {hits:.0%} is worth the risk."
    if not yes:
        return "Press on: the way home " + ("is no safer." if flight.alone else "alone is more dangerous.")
    if short_of_fuel(flight):
        return "Turn back: there is not the fuel for the round trip."
    if hits:
        return f"Turn back: a bomb run at {hits:.0%} is not worth the men that it would cost."
    return "Turn back: we cannot hit the target, so going on risks men for nothing."


def _jettisoning(flight: Flight, yes: bool) -> str:
    if not yes:
        return "Keep the bombs: the target is worth the slow way there."
    if flight.outbound and forecast.bomb_run(flight).share:
        return "Jettison: hauling the bombs there would cost more than the target is worth."
    return "Jettison: the bombs can do no good now, and may blow up."


def _height(flight: Flight, low: bool) -> str:
    if low:
        return "Fly low: staying high is the greater risk to the crew."
    if not flight.alone:
        return "Stay high: leaving the formation would cost more than frostbite."
    return "Fly high: staying low would cost more than it saves."


def _coming_down(flight: Flight, how: str) -> str:
    verb = {"land": "Land", "ditch": "Ditch", "bail_out": "Bail out"}[how]
    if Site.under(flight).must_be_flown_down:
        return f"{verb}: not everyone can jump, and nobody is left behind."
    return f"{verb}: it costs the fewest men, counting a death as worse than capture."


def _jumping(flight: Flight, jumpers: list[str]) -> str:
    if not jumpers:
        return "Stay aboard: nobody would gain enough by jumping." * (not lands_safely(flight))
    if flight.at_controls in jumpers:
        return "Jump: a parachute is the smaller risk, even for the man at the controls."
    if forecast.cannot_jump(flight):
        return "Jump: it is safer for those who can. The man at the controls stays with those who cannot."
    return "Jump: for these men a parachute is the smaller risk."


def _rearranging(flight: Flight, answer: Answer) -> str:
    left = [flight.crew[role].station for role in answer.get("moves", ())]
    if any(station in flight.cold or station in flight.no_oxygen for station in left):
        return "Move: it gets a man away from a station without heat or oxygen."
    if left:
        return "Move: it puts the fit men where they do most good for least risk."
    return "Pass ammunition: the empty gun will make more of it."


def _either(yes: str, no: str) -> Callable[[Flight, bool], str]:
    return lambda flight, answer: yes if answer else no


_IN_A_FIGHT = ("guns", "drive_off", RADIO_TROUBLE)
"""These come at every attack, so the prompt's own words give the reason, and the log keeps its room."""

_REASONS: dict[str, str | Callable[[Flight, Answer], str]] = {
    "abort": _turning_back,
    "drop_bombs": _jettisoning,
    "jettison": _jettisoning,
    "descend": _height,
    "come_down": _coming_down,
    "forced_down": _coming_down,
    "jump": _jumping,
    "lull": _rearranging,
    "move": "Move: an idle man can reach an empty gun that bears.",
    "terrain": "The suggested ground costs the fewest men, counting a death as worse than capture.",
    "fight_fire": "The suggested man is the one whose station will miss him least.",
    "take_controls": "The suggested man is the one whose station will miss him least.",
    "repair": "Try: a jammed gun is no more use than a broken one.",
    SPECIALITY: "The suggested kind of target is the commonest in this campaign.",
    "volunteer": "Stand down: another tour can only cost men.",
    "evade": _either(
        "Evade: it spoils the enemy’s aim by more than it costs us.",
        "Hold steady: evading would cost us more than it costs the enemy.",
    ),
    "alps": _either(
        "Go on: the target is worth two crossings in cloud.",
        "Turn back: the target is not worth two crossings in cloud.",
    ),
    "lighten": _either(
        "Lighten her: going further brings a better place to come down.",
        "Keep the guns: going further brings no better place to come down.",
    ),
}
