"""How a mission ended, in words: for the aircraft, the bombs and each man."""

from dataclasses import dataclass

from bomber_campaign.campaign.raid import RaidRow
from bomber_campaign.campaign.roster import DEATHS
from bomber_campaign.english import counted
from bomber_campaign.gui.kit.paint.icons import FATE_ICONS
from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.narration.turns_of_phrase import FATES
from bomber_campaign.rules.state import Flight, Man

_RETURNS = {
    "parachuted": "Parachuted",
    "evaded": "Evaded capture",
    "rescued": "Rescued at sea",
}
_ENDINGS = {
    "crash_landed": "She crash-landed",
    "ditched": "She ditched",
    "bailed_out": "She was abandoned in the air",
    "destroyed": "She was destroyed in the air",
}
_RESULT_ICONS = {"victory": "kill", "draw": "", "defeat": "cross"}


@dataclass(frozen=True)
class Outcome:
    words: str
    detail: str
    icon: str
    grave: bool


def fate_icon(fate: str) -> str:
    return FATE_ICONS.get(fate, "tick")


def outcome_of(man: Man) -> Outcome:
    fate, way_back = man.fate or "fit", _RETURNS.get(man.returned, "")
    hurts = ["wounded"] * bool(man.wounds) + ["frostbitten"] * man.frostbitten
    detail = "" if fate in DEATHS else " and ".join(hurts).capitalize()
    if fate != "fit":
        detail = ". ".join(filter(None, (way_back, detail)))
        return Outcome(FATES[fate], detail, fate_icon(fate), fate != "tour_complete")
    icon = "parachute" if way_back else "light_wound" if man.wounds else "frostbite" if hurts else "tick"
    detail = f"{detail}; fit again" if detail else "Back on duty" if way_back else ""
    return Outcome(way_back or "Home safe", detail, icon, False)


def stamp_of(flown: Flight | RaidRow) -> tuple[str, str]:
    """Its words and its icon."""
    result = flown.result or "draw"
    return (result, _RESULT_ICONS[result]) if flown.counts else ("Not counted", "")


def bombing_of(flight: Flight) -> str:
    mountains = flight.target.mountains_near(flight.zone)
    turned_back = f"Turned back: {cause_in_words(flight.aborted, mountains)}. " if flight.aborted else ""
    if flight.bomb_percent is None:
        return turned_back + (
            "The bombs were jettisoned." if flight.bombs == "jettisoned" else "No bombs fell."
        )
    run, rating = "On" if flight.on_target else "Off", flight.theatre.rating("bombing", flight.bomb_percent)
    return f"{turned_back}{run} target, {flight.bomb_percent}% within 1,000 ft{f': {rating}' * bool(rating)}."


def aircraft_of(flight: Flight) -> str:
    if flight.aircraft_fate == "serviceable":
        shells = sum(flight.shells.values())
        return f"She is home, with {counted(shells, 'shell hole')} to patch." if shells else "She is home."
    if flight.aircraft_fate == "beyond_repair":
        return "She is down, and beyond repair."
    where = f" in zone {flight.zone}, over {flight.here.over}" if flight.zone > 1 else ""
    return (
        f"{_ENDINGS.get(flight.ending, 'She was lost')}{where}. Cause: {cause_in_words(flight.loss_cause)}."
    )
