"""The effects that no printed chart has. Each returns False if the rest of its row is not to happen."""

from bomber_campaign.charts.assembly.campaign_charts import MOST_IN_A_WAVE
from bomber_campaign.charts.chart import Effect, Row
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.english import lower_first
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.questions import Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.flak import flak_belt, fly_through
from bomber_campaign.rules.combat.gunnery import about
from bomber_campaign.rules.damage.engines import feather
from bomber_campaign.rules.damage.fuel import limit_fuel
from bomber_campaign.rules.damage.parts import repair_part
from bomber_campaign.rules.damage.shells import HouseEffect, Shell, count_shell, resolve_shell
from bomber_campaign.rules.flight.altitude import lose_heat
from bomber_campaign.rules.flight.bombs import can_release, jettison
from bomber_campaign.rules.flight.formation import leave_formation
from bomber_campaign.rules.moments.answering import holds
from bomber_campaign.rules.moments.marks import mark, unmark
from bomber_campaign.rules.state import Down, Fighter, Flight, Lasting


def _decide(flight: Flight, referee: Referee, shell: Shell, effect: Effect, row: Row) -> bool:
    if effect.verb == "if":
        return holds(flight, effect.when, shell.concerning)
    if effect.verb == "ask":
        return bool(referee.ask(Question(effect.words[0])))
    shell.engine = effect.numbers[0]
    return shell.engine <= flight.engines.count


def _set_state(flight: Flight, referee: Referee, shell: Shell, effect: Effect, row: Row) -> None:
    match effect.verb, *effect.words:
        case "modify", chart, lasts:
            modifier = Modifier(effect.numbers[0], lower_first(row.result), fold(row.result))
            flight.modifiers.append(Lasting(chart, modifier, lasts=lasts))
        case "mark", name:
            mark(flight, name)
        case "unmark", name:
            unmark(flight, name)
        case "cover", level:
            flight.cover = "" if level == "none" else level
        case "weather", weather:
            flight.weather = weather
        case ("may_abort",):
            flight.excused = flight.excused or _cause(shell)
        case ("must_abort",):
            flight.recalled = flight.recalled or _cause(shell)
        case ("skip",):
            shell.skips = True
        case "because", cause:
            shell.rule = cause


def _change_plan(flight: Flight, referee: Referee, shell: Shell, effect: Effect, row: Row) -> None:
    match effect.verb:
        case "no_bombs":
            flight.bombs = "none"
        case "cover_to":
            flight.cover_to = min(effect.numbers[0], flight.cover_to or effect.numbers[0])
        case "move_on":
            flight.turns_left = max(0, flight.turns_left - 1)
        case "land_in":
            flight.refuge = effect.words[0]
            raise Down("refuge", "choice")


def _cause(shell: Shell) -> str:
    return shell.rule or "equipment"


def _harm(flight: Flight, referee: Referee, shell: Shell, effect: Effect, row: Row) -> bool:
    match effect.verb, *effect.words:
        case ("leave_formation",):
            leave_formation(flight, referee, _cause(shell))
        case ("jettison",) if can_release(flight):
            jettison(flight, referee, _cause(shell))
        case "repair", part:
            repair_part(flight, referee, part)
        case ("all_heat_out",):
            for station in flight.aircraft.stations:
                lose_heat(flight, referee, station)
        case ("feather",):
            feather(flight, referee, shell.engine)
        case ("fuel",):
            referee.tell(events.FUEL_LEFT, count=limit_fuel(flight, effect.numbers[0]))
        case "shell", section if section in flight.aircraft.sections:
            count_shell(flight, section)
            referee.tell(events.SHELL_STRIKES, section=section, cause=shell.cause)
            resolve_shell(flight, referee, Shell(flight.aircraft.sections[section], shell.cause))
        case "flak", weight:
            fly_through(flight, referee, weight, effect.numbers[0], events.FLAK_ON_THE_WAY)
        case ("flak_belt",):
            flak_belt(flight, referee)
        case "fight_fire", chart:
            return _still_burns(flight, referee, chart)
    return True


def _still_burns(flight: Flight, referee: Referee, chart: str) -> bool:
    """No man is taken from his gun."""
    for _ in range(min(flight.figures.fire_tries, flight.extinguishers)):
        out = referee.roll(chart).word == "out"
        flight.extinguishers -= 1
        referee.tell(events.BLAZE_OUT if out else events.BLAZE_BURNS)
        if out:
            return False
    return True


def _change_wave(flight: Flight, referee: Referee, shell: Shell, effect: Effect, row: Row) -> None:
    wave = flight.wave
    if wave is None or wave.attack:
        return
    match effect.verb, *effect.words:
        case "join", kind, position if len(wave.fighters) < MOST_IN_A_WAVE:
            wave.fighters.append(Fighter(wave.next_number, kind, position))
            referee.tell(events.FIGHTER_JOINS, **about(wave.fighters[-1]))
        case "leave_out", kind:
            for fighter in [each for each in wave.fighters if each.type == kind]:
                wave.fighters.remove(fighter)
                referee.tell(events.FIGHTER_STRAYS, **about(fighter))
        case "replace", kind, other:
            for fighter in (each for each in wave.fighters if each.type == kind):
                fighter.type = other
                referee.tell(events.FIGHTER_IS, **about(fighter))


EFFECTS: dict[str, HouseEffect] = {
    **dict.fromkeys(("if", "ask", "engine_no"), _decide),
    **dict.fromkeys(
        ("modify", "mark", "unmark", "cover", "weather", "may_abort", "must_abort", "skip"), _set_state
    ),
    **dict.fromkeys(
        ("leave_formation", "jettison", "repair", "all_heat_out", "feather", "fuel", "shell", "flak"), _harm
    ),
    **dict.fromkeys(("no_bombs", "cover_to", "move_on", "land_in"), _change_plan),
    **dict.fromkeys(("flak_belt", "fight_fire"), _harm),
    "because": _set_state,
    **dict.fromkeys(("join", "leave_out", "replace"), _change_wave),
}
