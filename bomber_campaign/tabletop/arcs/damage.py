"""Gun Arcs: drawing damage counters in secret, and what they do."""

from bomber_campaign.charts.chart import Effect
from bomber_campaign.referee.referee import Referee
from bomber_campaign.tabletop.arcs.cards import pilots_out
from bomber_campaign.tabletop.arcs.tables import CREW, Tables
from bomber_campaign.tabletop.battle_state import BOMBERS, INTERCEPTORS, Battle, Craft, Score
from bomber_campaign.tabletop.handfuls import roll_die

SMOKE, FIRE = "smoke", "fire"
VISIBLE = (SMOKE, FIRE)
_DOWN = "going down"
"""Destroyed outright, but on the table until everyone has fired."""


def draw(tables: Tables, battle: Battle, craft: Craft, bag: str, referee: Referee) -> None:
    """Basic play uses the numbers and explosions only."""
    row = referee.roll(bag)
    used = [e for e in row.effects if tables.level != "basic" or e.verb in ("damage", "explosion")]
    points = sum(sum(effect.numbers) for effect in used)
    craft.damage += points
    what = row.result if len(used) == len(row.effects) else f"{points or 'no'} damage"
    referee.tell("counter", who=craft.id, what=what, secret_to=craft.side)
    for effect in used:
        _special(tables, battle, craft, effect, referee)


def _special(tables: Tables, battle: Battle, craft: Craft, effect: Effect, referee: Referee) -> None:
    rules, bomber = tables.settings, craft.role == "bomber"
    if effect.verb == "rudder":
        craft.conditions[f"rudder {effect.words[0]}"] = battle.turn + rules.rudder_turns
    elif effect.verb == SMOKE and SMOKE not in craft.conditions:
        craft.conditions[SMOKE] = battle.turn + rules.smoke_turns
        referee.tell("smoke", who=craft.id)
    elif effect.verb in VISIBLE:
        craft.conditions[FIRE] = battle.turn + rules.fire_turns
        referee.tell("fire", who=craft.id)
    elif effect.verb == "engine":
        craft.engines_lost += 1
    elif effect.verb == "crew" and bomber:
        _hit_crewman(tables, craft, referee)
    elif effect.verb == "crew" and not craft.casualties:
        craft.casualties.append(CREW[0])
    elif effect.verb == "explosion" and bomber:
        craft.damage += rules.explosion
    elif effect.verb in ("crew", "explosion"):
        craft.conditions[_DOWN] = battle.turn


def crew_of(tables: Tables, craft: Craft) -> tuple[str, ...]:
    kind = tables.types[craft.type]
    return CREW[: max(kind.crew, kind.advanced_crew) if tables.advanced else kind.crew]


def _hit_crewman(tables: Tables, craft: Craft, referee: Referee) -> None:
    crew = crew_of(tables, craft)
    man = crew[roll_die(referee, "Crew", len(crew)) - 1]
    again = man in craft.casualties
    craft.casualties += [] if again else [man]
    kind = "crewman_again" if again else "crewman"
    referee.tell(kind, who=craft.id, man=man, job=job_of(tables, craft, man), secret_to=craft.side)


def job_of(tables: Tables, craft: Craft, man: str) -> str:
    if man in CREW[: tables.types[craft.type].pilots]:
        return "pilot"
    return next((gun.gun.lower() for gun in tables.guns[craft.type] if gun.crewman == man), "no gun")


def burn(craft: Craft, referee: Referee) -> None:
    """A fire draws one A counter, of which only the number counts."""
    points = sum(sum(effect.numbers) for effect in referee.roll("A").effects)
    craft.damage += points
    referee.tell("burns", who=craft.id, points=points, secret_to=craft.side)


def _is_lost(tables: Tables, craft: Craft) -> bool:
    kind = tables.types[craft.type]
    if craft.damage >= craft.limit or _DOWN in craft.conditions:
        return True
    if craft.role != "bomber":
        return craft.engines_lost >= 2
    return craft.engines_lost >= kind.engines or pilots_out(tables, craft) >= kind.pilots


def remove_the_fallen(tables: Tables, battle: Battle, referee: Referee) -> None:
    rules = tables.settings
    worth = {
        "interceptor": Score(BOMBERS, "Fighters destroyed", rules.fighter_points),
        "escort": Score(INTERCEPTORS, "Escorts destroyed", rules.escort_points),
        "bomber": Score(INTERCEPTORS, "Bombers destroyed", rules.bomber_points),
    }
    for craft in battle.flying():
        if _is_lost(tables, craft):
            craft.state, craft.damage = "destroyed", min(craft.damage, craft.limit)
            craft.conditions.pop(_DOWN, None)
            battle.scores.append(worth[craft.role])
            referee.tell("destroyed", who=craft.id)
