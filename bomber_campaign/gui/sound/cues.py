"""Which sound goes with a line of the log, and which engines are heard. A sound's name is its file's."""

from bomber_campaign.narration.battle_lines import BattleLine
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.rules.events import OWN_GUN, traits
from bomber_campaign.rules.state import Flight
from bomber_campaign.tabletop.battle_state import INTERCEPTORS, Battle

_CALIBRES = {"light": "gun_light", "heavy": "gun_heavy", "cannon": "cannon"}
_IN_BATTLE = {
    **dict.fromkeys(("attack", "burst", "stray"), OWN_GUN),
    **dict.fromkeys(("engine", "special", "counter", "crewman"), "hit"),
    **dict.fromkeys(("destroyed", "crashed"), "explosion"),
    "bombed": "bombs_away",
}


def sound_of(line: LogLine, flight: Flight) -> str:
    sound, gun = traits(line.kind).sound, flight.aircraft.guns.get(str(line.facts.get("gun")))
    return _CALIBRES[gun.calibre if gun else "heavy"] if sound == OWN_GUN else sound


def sound_in_battle(line: BattleLine, battle: Battle) -> str:
    sound = _IN_BATTLE.get(line.kind, "")
    if sound != OWN_GUN:
        return sound
    return _CALIBRES["cannon" if battle.craft(line.who).side == INTERCEPTORS else "heavy"]


def engines_heard(flight: Flight) -> list[int]:
    if flight.phase != "flying" or flight.ending:
        return []
    return [number for number in range(1, flight.engines.count + 1) if number not in flight.engines.stopped]
