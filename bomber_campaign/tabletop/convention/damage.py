"""The Convention Game: hits, special hits, and what they score."""

from collections.abc import Sequence

from bomber_campaign.charts.chart import Effect
from bomber_campaign.referee.referee import Referee
from bomber_campaign.tabletop.battle_state import FOR_GOOD, Battle, Burst, Craft, Score
from bomber_campaign.tabletop.convention.tables import SPECIAL, Tables

ABORT = "aborting"
ELEVATOR = "elevator"
RUDDER = "rudder"
OUT_OF_CONTROL = "out of control"
STRAGGLER = "straggling"
JAMMED = "jammed"

_LASTING = {"abort": ABORT, "elevator": ELEVATOR, "rudder": RUDDER}


def clouds(battle: Battle) -> list[Burst]:
    """An explosion's cloud is there for the following turn only."""
    return [burst for burst in battle.bursts if burst.turn == battle.turn - 1]


def fill_boxes(tables: Tables, battle: Battle, craft: Craft, hits: int, by: str) -> None:
    """Only boxes actually filled score. `by` is the flight to credit, if any."""
    filled = min(hits, craft.limit - craft.damage) if craft.flying else 0
    if not filled:
        return
    craft.damage += filled
    if craft.role != "bomber":
        battle.scores.append(Score(craft.formation, "Hits suffered", -filled * tables.settings.hit_penalty))
    elif by:
        battle.scores.append(Score(by, "Hits on bombers", filled * tables.settings.hit_points))
    if craft.damage == craft.limit:
        craft.state = "destroyed"


def is_damaging(effect: Effect, target: Craft) -> bool:
    harmless = ("none", "stray", "jam", "again", *(("abort",) if target.role == "bomber" else ()))
    return effect.verb not in harmless


def suffer(tables: Tables, battle: Battle, craft: Craft, effect: Effect, by: str) -> None:
    """Apply a special hit's effect on its target."""
    if not (craft.flying and is_damaging(effect, craft)):
        return
    if effect.verb == "hits":
        fill_boxes(tables, battle, craft, effect.numbers[0], by)
    elif effect.verb == "engine":
        _lose_engine(tables, battle, craft)
    elif effect.verb == "cockpit":
        _lose_pilot(tables, craft, by)
    elif effect.verb == "explode":
        craft.state = "destroyed"
        battle.bursts.append(Burst(craft.pose, battle.turn, by))
    else:
        craft.conditions[_LASTING[effect.verb]] = FOR_GOOD
    if effect.verb == "engine" and tables.types[craft.type].engines == 1:
        craft.doomed_by = craft.doomed_by or by


def _lose_engine(tables: Tables, battle: Battle, craft: Craft) -> None:
    engines = tables.types[craft.type].engines
    if not craft.engines_lost:
        craft.engine_hit_on = battle.turn
    craft.engines_lost = min(engines, craft.engines_lost + 1)
    if craft.role == "bomber":
        craft.conditions[STRAGGLER] = FOR_GOOD
    if craft.engines_lost == engines > 1:
        craft.state = "destroyed"


def _lose_pilot(tables: Tables, craft: Craft, by: str) -> None:
    if OUT_OF_CONTROL not in craft.conditions:
        craft.casualties.append("co-pilot" if craft.casualties else "pilot")
        if len(craft.casualties) == tables.types[craft.type].pilots:
            craft.conditions[OUT_OF_CONTROL] = FOR_GOOD
            craft.doomed_by = craft.doomed_by or by


def score_loss(tables: Tables, battle: Battle, craft: Craft, flights: Sequence[str]) -> None:
    """A bomber's points are shared equally: `flights` names a flight once for each of its fighters."""
    rules = tables.settings
    if craft.role != "bomber":
        battle.scores.append(Score(craft.formation, "Fighters lost", -rules.loss_penalty))
        return
    credited = [flight for flight in flights if flight]
    battle.scores += [Score(each, "Bombers destroyed", rules.kill_points, len(credited)) for each in credited]


def settle(tables: Tables, battle: Battle, craft: Craft, flights: Sequence[str], referee: Referee) -> None:
    """Score and tell the loss of an aircraft, if it has just fallen."""
    if craft.state == "destroyed":
        score_loss(tables, battle, craft, flights)
        referee.tell("destroyed", who=craft.id)


def crash(tables: Tables, battle: Battle, craft: Craft, why: str, referee: Referee) -> None:
    if craft.state != "destroyed":
        craft.state = "destroyed"
        score_loss(tables, battle, craft, [craft.doomed_by])
        referee.tell("crashed", who=craft.id, why=why)


def meet_cloud(tables: Tables, battle: Battle, craft: Craft, by: str, referee: Referee) -> None:
    """A special hit, on which the results that concern a firer are misses."""
    row = referee.roll(SPECIAL)
    for effect in row.effects:
        suffer(tables, battle, craft, effect, by)
    harmed = any(is_damaging(effect, craft) for effect in row.effects)
    referee.tell("cloud", who=craft.id, what=row.result if harmed else "No harm")
    settle(tables, battle, craft, [by], referee)
