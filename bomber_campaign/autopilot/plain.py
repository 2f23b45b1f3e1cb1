"""The plain policy: a fixed yardstick. What it does is public, and must never change."""

from bomber_campaign.referee.questions import Answer, Pick, Question
from bomber_campaign.rules.combat.aiming import Guns, least_roll
from bomber_campaign.rules.state import Flight, Shot

_YES = ("jettison", "lighten", "repair", "alps")


class Plain:
    takes_offers = False

    def answer(self, flight: Flight, question: Question) -> Answer:
        if isinstance(question, Guns):
            return _lay_guns(question)
        if isinstance(question, Pick):
            return list(question.choices[: question.count or 0])
        match question.name:
            case "take_controls" | "fight_fire":
                return question.choices[0]
            case "forced_down":
                return "bail_out" if flight.here.mountains else question.choices[0]
            case "terrain":
                return next(terrain.terrain for terrain in flight.here.terrains if terrain.kind != "water")
        if question.name in _YES:
            return True
        must_choose = question.choices and question.refusal not in question.choices
        return question.choices[0] if must_choose else question.refusal


def _lay_guns(question: Guns) -> dict[str, str]:
    """The easiest target for each gun, the first listed on a tie; failing that, a passing shot."""
    laid: dict[str, str] = {}
    manned, stations = [], question.stations
    for gun, shots in question.shots.items():
        shot = shots[0] if len(shots) == 1 and shots[0].kind != "spray" else _easiest(shots)
        if shot and (station := stations[gun]) not in manned:
            manned.append(station)
            laid[gun] = shot.answer
    return laid


def _easiest(shots: tuple[Shot, ...]) -> Shot | None:
    easiest = None
    for shot in shots:
        if shot.kind == "aimed" and (easiest is None or least_roll(shot) < least_roll(easiest)):
            easiest = shot
    return easiest or next((shot for shot in shots if shot.kind == "passing"), None)
