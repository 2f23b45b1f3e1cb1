"""Small turns of phrase that the records share."""

from datetime import date

from ..narration import number_word
from ..phrases import cause_in_words
from ..rows import Airman, MissionRow

_MONTHS = "January February March April May June July August September October November December"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

FATES = {
    "fit": "Serving",
    "killed": "Killed",
    "died_of_wounds": "Died of wounds",
    "lost_at_sea": "Lost at sea",
    "captured": "Prisoner of war",
    "invalided": "Invalided home",
    "tour_complete": "Tour complete",
}
DEATHS = ("killed", "died_of_wounds", "lost_at_sea")
AIRCRAFT_FATES = {"serviceable": "In service", "beyond_repair": "Beyond repair", "lost": "Lost"}
ENDINGS = {
    "landed": "landed",
    "crash_landed": "crash-landed",
    "ditched": "ditched",
    "bailed_out": "abandoned in the air",
    "destroyed": "destroyed in the air",
}


def long_date(day: date) -> str:
    """In English whatever the system's language, so that a report is the same everywhere."""
    return f"{day.day} {_MONTHS.split()[day.month - 1]} {day.year}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or f'{one}s'}"


def spelled(number: int) -> str:
    """In words, below a hundred."""
    if not 12 < number < 100:
        return number_word(number) if number else "none"
    tens, units = divmod(number, 10)
    if tens == 1:
        return _TEENS.split()[units - 3]
    return _TENS.split()[tens - 2] + (f"-{number_word(units)}" if units else "")


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def ranked(man: Airman) -> str:
    return f"{man.rank} {man.name}".strip()


def mission_word(air_force: str) -> str:
    return "operation" if air_force == "raf" else "mission"


def with_article(name: str) -> str:
    """A designation's F is read as a letter: an Fw 190."""
    return f"{'an' if name.lower().startswith(('fw', *'aeiou')) else 'a'} {name}"


def target_of(mission: MissionRow) -> str:
    return mission.target or "a target not yet named"


def below(mission: MissionRow, zone: int) -> str:
    """What a zone of the route lies over: the target, a country or the sea."""
    route = mission.route or ()
    if not 1 <= zone <= len(route):
        return "base"
    if zone == len(route):
        return target_of(mission)
    over = route[zone - 1].over
    return (
        over.replace("water", "the sea").replace("Netherlands", "the Netherlands").replace("the the", "the")
    )


def outcome(mission: MissionRow) -> str:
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
