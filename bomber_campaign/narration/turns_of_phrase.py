"""Small turns of phrase that the records share."""

from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.campaign.roster import Airman
from bomber_campaign.english import capital, country
from bomber_campaign.narration.phrases import cause_in_words

FATES = {
    "fit": "Serving",
    "killed": "Killed",
    "died_of_wounds": "Died of wounds",
    "lost_at_sea": "Lost at sea",
    "captured": "Prisoner of war",
    "invalided": "Invalided home",
    "tour_complete": "Tour complete",
}
AIRCRAFT_FATES = {"serviceable": "In service", "beyond_repair": "Beyond repair", "lost": "Lost"}
ENDINGS = {
    "landed": "landed",
    "crash_landed": "crash-landed",
    "ditched": "ditched",
    "bailed_out": "abandoned in the air",
    "destroyed": "destroyed in the air",
}


def ranked(man: Airman) -> str:
    return f"{man.rank} {man.name}".strip()


def fate_on(words: str, last: MissionRow | None, word: str) -> str:
    """Such as "Killed, mission 8", where `last` is the mission that ended a man's or aircraft's service."""
    return f"{words}, {word} {last.number}" if last else words


def target_of(mission: MissionRow | RaidRow) -> str:
    return mission.target or "a target not yet named"


def below(mission: MissionRow, zone: int, terrain: str = "") -> str:
    """What a zone lies over: the target, a country or the sea. `terrain` says which, if it has two."""
    route = mission.route or ()
    if not 1 <= zone <= len(route):
        return "base"
    if zone == len(route):
        return target_of(mission)
    return country((terrain or route[zone - 1].over).replace("water", "the sea"))


def why_turned_back(mission: MissionRow) -> str:
    ranges = {zone.over for zone in mission.route or () if zone.mountains}
    return cause_in_words(mission.aborted or "", *(ranges if len(ranges) == 1 else ()))


def outcome(mission: MissionRow | RaidRow) -> str:
    if mission.result is None:
        return "Under way"
    return capital(mission.result) if mission.counts else "Not counted"


def aircraft_end(mission: MissionRow) -> str:
    """What became of her on this mission, such as "Ditched: want of fuel"."""
    how = ENDINGS.get(mission.ending or "", "landed")
    if mission.aircraft_fate == "beyond_repair":
        how += ", beyond repair"
    elif mission.aircraft_fate == "lost" and mission.ending in ("landed", "crash_landed"):
        how += " and lost"
    return capital(how + why_lost(mission))


def why_lost(mission: MissionRow) -> str:
    """To follow how she came down: ": want of fuel". Empty if the landing itself was the cause."""
    cause = mission.loss_cause if mission.aircraft_fate != "serviceable" else None
    return f": {cause_in_words(cause)}" if cause and cause not in ("landing", "ditching") else ""
