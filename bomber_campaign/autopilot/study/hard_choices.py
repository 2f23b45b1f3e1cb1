"""The hard choices, and the options at each whose odds are worth knowing."""

from msgspec import Struct

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.best.captain import may_not_get_home
from bomber_campaign.autopilot.best.coming_down import lands_safely
from bomber_campaign.referee.questions import Answer, Offer, Prompt, Question
from bomber_campaign.rules.flight.abort import cause_to_abort
from bomber_campaign.rules.state import Flight

HARD_OFFERS = ("drop_bombs", "abort", "come_down")

_WAYS_DOWN = {"land": "Land", "ditch": "Ditch", "bail_out": "Bail out"}
_YES_AND_NO = {
    "jettison": ("Jettison", "Keep the bombs"),
    "descend": ("Fly low", "Fly high"),
    "alps": ("Cross the Alps", "Turn back"),
    "lighten": ("Throw it all out", "Keep the guns"),
}


class Option(Struct, frozen=True):
    """An answer to a question, or a thing on offer. One with no `name` leaves the offer be."""

    label: str
    name: str = ""
    answer: Answer = None
    note: str = ""


def options_at(flight: Flight, prompt: Prompt | None) -> list[Option]:
    """None, unless this is the briefing, a turn's end or a hard choice."""
    if isinstance(prompt, Offer):
        return [Option("Take off")] if prompt.moment == "take_off" else _on_offer(flight, prompt)
    return _answers_to(flight, prompt) if isinstance(prompt, Question) else []


def _on_offer(flight: Flight, offer: Offer) -> list[Option]:
    options: list[Option] = []
    for question in offer.questions:
        if question.name == "drop_bombs":
            options.append(Option("Jettison", "drop_bombs", True))
        elif question.name == "abort":
            options.append(
                Option("Turn back", "abort", True, "" if cause_to_abort(flight) else "would not count")
            )
        elif question.name == "come_down" and may_not_get_home(flight):
            options += [Option(_WAYS_DOWN[way], "come_down", way) for way in question.choices if way]
    going_on = Option("Press on" if flight.outbound else "Fly on")
    return [going_on, *options] if options or offer.moment == "turns_end" else []


def _answers_to(flight: Flight, question: Question) -> list[Option]:
    name = question.name
    if name in _YES_AND_NO:
        return [Option(label, name, yes) for label, yes in zip(_YES_AND_NO[name], (True, False), strict=True)]
    if name in ("forced_down", "terrain"):
        return [
            Option(_WAYS_DOWN.get(way) or way[0].upper() + way[1:], name, way) for way in question.choices
        ]
    return _ways_to_jump(flight, question) if name == "jump" and not lands_safely(flight) else []


def _ways_to_jump(flight: Flight, question: Question) -> list[Option]:
    everyone = list(question.choices)
    parties = {
        "All stay aboard": [],
        "All jump": everyone,
        "All but pilot jump": [role for role in everyone if role != flight.at_controls],
        "Some jump": Best().answer(flight, question),
    }
    options: list[Option] = []
    for label, party in parties.items():
        if all(party != option.answer for option in options):
            options.append(Option(label, "jump", party))
    return options
