"""Which guns can fire at what, and the question that lays them (rule 4.4.2, M-1)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from msgspec.structs import replace

from bomber_campaign.charts.schema.table_rows import Gun
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.referee.log import Modifier, added
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.rules.crew import at_own_station, gunner, impairment, is_ace
from bomber_campaign.rules.moments.amendments import extras
from bomber_campaign.rules.moments.marks import holding
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Fighter, Flight, Man, Shot, Wave

INTERCOM_OUT = "intercom out"

_Needs = tuple[tuple[str, int], ...]
"""A wave's `fixed_needs`, in a form that a cache can go by."""


class Guns(Question):
    """Answered with a table from gun to one of its shots' answers. A gun left out holds fire."""

    def __init__(self, shots: dict[str, tuple[Shot, ...]], stations: dict[str, str]) -> None:
        super().__init__("guns", ())
        self.shots = shots
        """Every legal shot of each gun that has one, in station order."""
        self.stations = stations
        """Where each of those guns' man is. A man fires one gun."""

    def check(self, answer: Answer) -> None:
        if not isinstance(answer, dict):
            raise self.illegal(f"{answer!r} is not a table of guns and their targets")
        for gun, target in answer.items():
            if gun not in self.shots:
                raise self.illegal(f'"{gun}" cannot fire now; these can: {", ".join(self.shots)}')
            legal = [shot.answer for shot in self.shots[gun]]
            if target not in legal:
                raise self.illegal(f"{gun} cannot fire at {target!r}; it can at: {', '.join(legal)}")
        if len({self.stations[gun] for gun in answer}) < len(answer):
            raise self.illegal("a man can fire only one gun")

    def laid(self, answer: dict[str, str]) -> list[Shot]:
        laid = []
        for gun, shots in self.shots.items():
            target = answer.get(gun)
            for shot in shots:
                if shot.answer == target:
                    laid.append(shot)
                    break
        return laid


def labels(fighters: Sequence[Fighter]) -> list[str]:
    """How questions name fighters: by position, with #2 for the second there, and so on."""
    return _labels([fighter.position for fighter in fighters])


def _labels(positions: list[str]) -> list[str]:
    if len(set(positions)) == len(positions):
        return positions
    earlier = [positions[:index].count(position) for index, position in enumerate(positions)]
    return [f"{position}#{n + 1}" if n else position for position, n in zip(positions, earlier, strict=True)]


def why_silent(flight: Flight, gun: Gun) -> str:
    """Why a gun cannot fire at anything, or "" if it can."""
    return _why_silent(flight, gun, gunner(flight, gun))


def _why_silent(flight: Flight, gun: Gun, man: Man | None) -> str:
    if flight.lightened or gun.gun in flight.failed:
        return "overboard" if flight.lightened else "knocked out"
    if gun.gun in flight.jammed or gun.station in flight.trapped:
        return "jammed"
    if flight.marks and _has_no_power(flight, gun):
        return "no power"
    if not flight.ammunition[gun.gun] or (flight.feeds and dry_sides(flight, gun.gun) > 1):
        return "empty"
    if man is None or not man.fit:
        return "unmanned"
    return "gunner busy" if man.busy or man.role == flight.at_controls else ""


def _has_no_power(flight: Flight, gun: Gun) -> bool:
    return any(each.silences == gun.gun for each in holding(flight))


def dry_sides(flight: Flight, gun: str) -> int:
    return list(flight.feeds[gun].values()).count(0) if gun in flight.feeds else 0


@step
def guns_question(flight: Flight, wave: Wave) -> Guns | None:
    """None if no gun can fire."""
    seen = tuple([(each.number, each.type, each.position, each.reachable) for each in wave.fighters])
    fixed = None if wave.fixed_needs is None else tuple(wave.fixed_needs.items())
    usual_sky = _is_usual_sky(flight, wave)
    shots: dict[str, tuple[Shot, ...]] = {}
    stations: dict[str, str] = {}
    for gun, found in _fields_of_fire(flight.theatre, seen, fixed):
        man = gunner(flight, gun)
        if not man or gun.gun in wave.silent_guns or _why_silent(flight, gun, man):
            continue
        by_hand = flight.marks and _is_worked_by_hand(flight, gun)
        if why := "worked by hand" if by_hand else hampered_by(flight, wave, man):
            found = _as_hampered(flight, gun, found, why)
        if not usual_sky or man.ace_for_a_day or ((man.kills or man.earlier_kills) and is_ace(flight, man)):
            found = _as_modified(flight, wave, man, found)
        if found:
            shots[gun.gun], stations[gun.gun] = found, man.station or ""
    return Guns(shots, stations) if shots else None


@lru_cache(maxsize=4096)
def _fields_of_fire(
    theatre: Theatre, seen: tuple[tuple[int, str, str, bool], ...], fixed: _Needs | None
) -> tuple[tuple[Gun, tuple[Shot, ...]], ...]:
    """Each gun that bears, with its shots as M-1 has them. The same few waves come again and again."""
    labelled = zip(_labels([position for _, _, position, _ in seen]), seen, strict=True)
    at_each = [_shots_at(theatre, label, *fighter[:3], fixed) for label, fighter in labelled if fighter[3]]
    guns = theatre.kind().guns
    shots: dict[str, tuple[Shot, ...]] = dict.fromkeys(guns, ())
    for shot in chain.from_iterable(at_each):
        shots[shot.gun] += (shot,)
    return tuple([(guns[name], found) for name, found in shots.items() if found])


@lru_cache(maxsize=1024)
def _shots_at(
    theatre: Theatre, label: str, number: int, kind: str, position: str, fixed: _Needs | None
) -> list[Shot]:
    aircraft, shots = theatre.kind(), []
    if fixed is not None:
        return [
            Shot(name, label, (number,), "aimed", needs) for name, needs in fixed if name in aircraft.guns
        ]
    for name, gun in aircraft.guns.items():
        if position in aircraft.gunnery[name]:
            shots.append(Shot(name, label, (number,), "aimed", aircraft.gunnery[name][position][kind]))
        elif gun.passing_shot and theatre.positions[position].passing_shot:
            shots.append(Shot(name, label, (number,), "passing", theatre.figures.passing_shot_needs))
    return shots


def _is_usual_sky(flight: Flight, wave: Wave) -> bool:
    """Whether `aim_modifiers` has nothing for any gunner but an ace, so that it need not be asked."""
    theatre = flight.theatre
    for fighter in wave.fighters:
        if fighter.quality or theatre.fighters[fighter.type].to_hit_modifier:
            return False
    return not (wave.darkness or flight.modifiers or "M-1" in theatre.house.modifiers)


def _as_hampered(flight: Flight, gun: Gun, charted: Sequence[Shot], why: str) -> tuple[Shot, ...]:
    least = (gun.without_intercom if why == INTERCOM_OUT else 0) or flight.theatre.figures.hampered_needs
    shots = []
    for shot in charted:
        if shot.kind != "passing":
            shots.append(_hampered(shot, least, why))
        elif can_pass(flight, gun):
            shots.append(shot)
    return tuple(shots)


def _is_worked_by_hand(flight: Flight, gun: Gun) -> bool:
    return any(each.hampers == gun.gun for each in holding(flight))


def _as_modified(flight: Flight, wave: Wave, man: Man, shots: Sequence[Shot]) -> tuple[Shot, ...]:
    fighters = {fighter.number: fighter for fighter in wave.fighters}
    return tuple(
        replace(shot, modifiers=aim_modifiers(flight, wave, man, shot.gun, fighters[shot.fighters[0]]))
        for shot in shots
    )


@lru_cache(maxsize=4096)
def _hampered(shot: Shot, least: int, why: str) -> Shot:
    return replace(shot, needs=max(shot.needs, least), hampered=why)


def can_pass(flight: Flight, gun: Gun) -> bool:
    return gun.passing_shot and "no_intercom" not in flight.faults


def hampered_by(flight: Flight, wave: Wave, man: Man) -> str:
    if man.impaired:
        return impairment(flight, man)
    if man.frostbitten:
        return "frostbitten"
    if man.station != man.role and not at_own_station(flight, man):
        return "not his own gun"
    if wave.evading:
        return "evasive action"
    return INTERCOM_OUT if "no_intercom" in flight.faults else ""


def aim_modifiers(flight: Flight, wave: Wave, man: Man, gun: str, fighter: Fighter) -> tuple[Modifier, ...]:
    """Everything on M-1. A pilot's quality counts once it is known."""
    theatre, modifiers = flight.theatre, wave.darkness
    if fighter.quality:
        modifiers += against_pilot(flight, fighter)
    if flight.modifiers or theatre.house.modifiers:
        modifiers += extras(flight, "M-1", man, gun, fighter)
    if (kind := theatre.fighters[fighter.type]).to_hit_modifier:
        modifiers += (Modifier(kind.to_hit_modifier, kind.name, "fighter_type"),)
    if not (man.wounds or man.frostbitten):
        if (man.kills or man.earlier_kills) and is_ace(flight, man) and at_own_station(flight, man):
            modifiers += (Modifier(flight.figures.ace_gunner, "ace gunner", "ace_gunner"),)
        elif man.ace_for_a_day:
            modifiers += (Modifier(flight.figures.ace_gunner, "ace for a day", "ace_for_a_day"),)
    if modifiers and flight.aircraft.guns[gun].no_bonus:
        return tuple(each for each in modifiers if each.value < 0)
    return modifiers


def spray_modifiers(flight: Flight, fighter: Fighter) -> tuple[Modifier, ...]:
    """Everything on M-5."""
    return (
        (flight.wave.darkness if flight.wave else ())
        + against_pilot(flight, fighter)
        + extras(flight, "M-5", fighter=fighter)
    )


def pilot_skill(flight: Flight, fighter: Fighter) -> tuple[Modifier, ...]:
    """What M-6 adds to the fighter's own fire."""
    if fighter.quality == "green":
        return (Modifier(flight.figures.green_pilot, "green pilot", "green_pilot"),)
    if fighter.quality in ("ace", "expert"):
        return (Modifier(flight.figures.ace_pilot, f"{fighter.quality} pilot", "ace_pilot"),)
    return ()


def against_pilot(flight: Flight, fighter: Fighter) -> tuple[Modifier, ...]:
    return tuple(Modifier(-each.value, each.words, each.reason) for each in pilot_skill(flight, fighter))


def least_roll(shot: Shot) -> int:
    """The lowest natural roll with which an aimed or passing shot hits. A 6 always does."""
    least = shot.needs - added(shot.modifiers) if shot.modifiers else shot.needs
    return least if 1 <= least <= 6 else 1 if least < 1 else 6
