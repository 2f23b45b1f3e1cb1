"""What the best policy suggests, and what the autopilot leaves to the player."""

from bomber_campaign.autopilot.best.rabbits_feet import roll_to_redo
from bomber_campaign.autopilot.policy import POLICIES, choose, respond
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question
from bomber_campaign.referee.session import Session
from bomber_campaign.rules.state import Flight

_BEST = POLICIES["best"]()
_SERIOUS = ("engine_feathered", "runaway_stopped", "out_of_oil", "oil_leak", "leaves_formation", "aborts")
_CAPTAINS_OWN = ("take_off", "last_chance", "abort", "come_down", "forced_down", "alps", "volunteer")


def answer_to(flight: Flight, question: Question) -> Answer:
    return _BEST.answer(flight, question)


def choice_from(flight: Flight, offer: Offer) -> Choice | None:
    return choose(_BEST, flight, offer)


def is_serious(line: LogLine) -> bool:
    return line.tone == "grave" or line.kind in _SERIOUS


def autopilot_may_answer(session: Session[Flight]) -> bool:
    """It never takes off, gives up, sends a man out or spends a rabbit's foot unasked."""
    prompt, flight = session.prompt, session.state
    if isinstance(prompt, Offer):
        choice = choice_from(flight, prompt)
        grave = prompt.moment in _CAPTAINS_OWN or (choice is not None and choice.name in _CAPTAINS_OWN)
    elif isinstance(prompt, Question):
        grave = prompt.name in _CAPTAINS_OWN or (prompt.name == "jump" and bool(answer_to(flight, prompt)))
    else:
        return False
    return not grave and roll_to_redo(session) is None


def answer_for_player(session: Session[Flight]) -> None:
    respond(_BEST, session)
