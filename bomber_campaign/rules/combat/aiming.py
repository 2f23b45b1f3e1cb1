"""Which guns can fire at what, and the question that lays them (rule 4.4.2, M-1)."""

from collections.abc import Sequence

from bomber_campaign.charts.schema.table_rows import Gun
from bomber_campaign.referee.log import Modifier, added
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.rules.crew import at_own_station, gunner, is_ace
from bomber_campaign.rules.moments.amendments import extras
from bomber_campaign.rules.moments.marks import holding
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Fighter, Flight, Man, Shot, Wave

INTERCOM_OUT = "intercom out"


class Guns(Question):
    """Answered with a table from gun to one of its shots' answers. A gun left out holds fire."""

    def __init__(self, shots: dict[str, list[Shot]], stations: dict[str, str]) -> None:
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
        return [
            shot
            for gun, shots in self.shots.items()
            if gun in answer
            for shot in shots
            if shot.answer == answer[gun]
        ]


def labels(fighters: Sequence[Fighter]) -> list[str]:
    """How questions name fighters: by position, with #2 for the second there, and so on."""
    positions = [fighter.position for fighter in fighters]
    if len(set(positions)) == len(positions):
        return positions
    earlier = [positions[:index].count(position) for index, position in enumerate(positions)]
    return [f"{position}#{n + 1}" if n else position for position, n in zip(positions, earlier, strict=True)]


def why_silent(flight: Flight, gun: Gun) -> str:
    """Why a gun cannot fire at anything, or "" if it can."""
    if flight.lightened or gun.gun in flight.failed:
        return "overboard" if flight.lightened else "knocked out"
    if gun.gun in flight.jammed or gun.station in flight.trapped:
        return "jammed"
    if flight.marks and any(each.silences == gun.gun for each in holding(flight)):
        return "no power"
    if not flight.ammunition[gun.gun] or dry_sides(flight, gun.gun) > 1:
        return "empty"
    man = gunner(flight, gun)
    if man is None or not man.fit:
        return "unmanned"
    return "gunner busy" if man.busy or man.role == flight.at_controls else ""


def dry_sides(flight: Flight, gun: str) -> int:
    return list(flight.feeds[gun].values()).count(0) if gun in flight.feeds else 0


@step
def guns_question(flight: Flight, wave: Wave) -> Guns | None:
    """None if no gun can fire."""
    targets = [pair for pair in zip(labels(wave.fighters), wave.fighters, strict=True) if pair[1].reachable]
    shots: dict[str, list[Shot]] = {}
    stations: dict[str, str] = {}
    positions, arcs = {fighter.position for fighter in wave.fighters}, flight.aircraft.gunnery
    for name, gun in flight.aircraft.guns.items():
        if wave.fixed_needs is None:
            may_bear = gun.passing_shot or not positions.isdisjoint(arcs[name])
        else:
            may_bear = name in wave.fixed_needs
        if not may_bear or name in wave.silent_guns:
            continue
        man = None if why_silent(flight, gun) else gunner(flight, gun)
        if man and (found := _shots_of(flight, wave, gun, man, targets)):
            shots[name], stations[name] = found, man.station or ""
    return Guns(shots, stations) if shots else None


def _shots_of(
    flight: Flight, wave: Wave, gun: Gun, man: Man, targets: list[tuple[str, Fighter]]
) -> list[Shot]:
    arcs = flight.aircraft.gunnery[gun.gun]
    shots = []
    for label, fighter in targets:
        if wave.fixed_needs is not None:
            shots.append(_aimed(flight, wave, gun, man, label, fighter, wave.fixed_needs[gun.gun]))
        elif fighter.position in arcs:
            shots.append(_aimed(flight, wave, gun, man, label, fighter, arcs[fighter.position][fighter.type]))
        elif can_pass(flight, gun) and flight.theatre.positions[fighter.position].passing_shot:
            modifiers = aim_modifiers(flight, wave, man, gun.gun, fighter)
            shots.append(
                Shot(
                    gun.gun, label, (fighter.number,), "passing", flight.figures.passing_shot_needs, modifiers
                )
            )
    return shots


def can_pass(flight: Flight, gun: Gun) -> bool:
    return gun.passing_shot and "no_intercom" not in flight.faults


def _aimed(flight: Flight, wave: Wave, gun: Gun, man: Man, label: str, fighter: Fighter, needs: int) -> Shot:
    hampered = hampered_by(flight, wave, man)
    if flight.marks and any(each.hampers == gun.gun for each in holding(flight)):
        hampered = "worked by hand"
    if hampered:
        eased = gun.without_intercom if hampered == INTERCOM_OUT else 0
        needs = max(needs, eased or flight.figures.hampered_needs)
    modifiers = aim_modifiers(flight, wave, man, gun.gun, fighter)
    return Shot(gun.gun, label, (fighter.number,), "aimed", needs, modifiers, hampered)


def hampered_by(flight: Flight, wave: Wave, man: Man) -> str:
    if man.impaired:
        return "wounded"
    if man.frostbitten:
        return "frostbitten"
    if not at_own_station(flight, man):
        return "not his own gun"
    if wave.evading:
        return "evasive action"
    return INTERCOM_OUT if "no_intercom" in flight.faults else ""


def aim_modifiers(flight: Flight, wave: Wave, man: Man, gun: str, fighter: Fighter) -> tuple[Modifier, ...]:
    """Everything on M-1. A pilot's quality counts once it is known."""
    modifiers = _aim_modifiers(flight, wave, man, gun, fighter)
    if modifiers and flight.aircraft.guns[gun].no_bonus:
        return tuple(each for each in modifiers if each.value < 0)
    return modifiers


def _aim_modifiers(flight: Flight, wave: Wave, man: Man, gun: str, fighter: Fighter) -> tuple[Modifier, ...]:
    modifiers = wave.darkness + against_pilot(flight, fighter) + extras(flight, "M-1", man, gun, fighter)
    if (kind := flight.theatre.fighters[fighter.type]).to_hit_modifier:
        modifiers += (Modifier(kind.to_hit_modifier, kind.name, "fighter_type"),)
    if man.wounds or man.frostbitten:
        return modifiers
    if is_ace(flight, man) and at_own_station(flight, man):
        return (*modifiers, Modifier(flight.figures.ace_gunner, "ace gunner", "ace_gunner"))
    return (
        (*modifiers, Modifier(flight.figures.ace_gunner, "ace for a day", "ace_for_a_day"))
        if man.ace_for_a_day
        else modifiers
    )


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
    return (
        tuple(Modifier(-each.value, each.words, each.reason) for each in pilot_skill(flight, fighter))
        if fighter.quality
        else ()
    )


def least_roll(shot: Shot) -> int:
    """The lowest natural roll with which an aimed or passing shot hits. A 6 always does."""
    return max(1, min(6, shot.needs - added(shot.modifiers)))
