"""Gun Arcs: plan, move, fire and resolve."""

from bomber_campaign.referee.referee import Referee
from bomber_campaign.tabletop.arcs import cards, weapons
from bomber_campaign.tabletop.arcs.damage import FIRE, burn, draw, remove_the_fallen
from bomber_campaign.tabletop.arcs.tables import Tables
from bomber_campaign.tabletop.arcs.weapons import bomb_card, near_a_target, points_for
from bomber_campaign.tabletop.battle_state import (
    BOMBERS,
    INTERCEPTORS,
    SIDES,
    Battle,
    BattleShot,
    Burst,
    Craft,
    PlannedCard,
    Pose,
    Score,
    Side,
)
from bomber_campaign.tabletop.game import fly
from bomber_campaign.tabletop.orders import HOLD, Option, Unit, lay_guns, take_orders

BOMBS, DROP = "Bombs", "drop"
THIS_TURN, NEXT_TURN = "This turn's card", "Next turn's card"
GUNNER = " gunner"


def plan(tables: Tables, battle: Battle, referee: Referee) -> None:
    for side in SIDES:
        _plan_side(tables, battle, side, referee)


def _plan_side(tables: Tables, battle: Battle, side: Side, referee: Referee) -> None:
    def units() -> list[Unit]:
        own = [craft for craft in battle.flying() if craft.side == side]
        return [Unit(craft.id, part) for craft in own for part in _to_plan(tables, craft)]

    def options(unit: Unit) -> dict[str, Option]:
        craft = battle.craft(unit.craft)
        if unit.part in (THIS_TURN, NEXT_TURN):
            return card_options(tables, craft)
        if unit.part == BOMBS:
            return _bomb_options(tables, craft)
        pair = weapons.lone_gunners(tables, craft)[unit.part.removesuffix(GUNNER)]
        return {gun.gun: Option(gun.gun) for gun in pair}

    for unit, key, option in take_orders(referee, "plan", battle, units, options):
        craft = battle.craft(unit.craft)
        if option.plan:
            craft.plans.append(option.plan)
        elif unit.part == BOMBS:
            craft.dropping = key == DROP
        else:
            craft.manning[unit.part.removesuffix(GUNNER)] = key
        referee.tell("planned", who=craft.id, secret_to=side)


def _to_plan(tables: Tables, craft: Craft) -> list[str]:
    """Its cards first; the drop is declared as planning ends. Basic play plans only the current turn."""
    if not craft.plans:
        return [THIS_TURN]
    if len(craft.plans) == 1 and tables.level != "basic":
        return [NEXT_TURN]
    lone = weapons.lone_gunners(tables, craft)
    shifting = [pair + GUNNER for pair in lone if weapons.may_change_guns(tables, craft, lone[pair])]
    return [*shifting, *([BOMBS] if DROP in _bomb_options(tables, craft) else [])]


def card_options(tables: Tables, craft: Craft) -> dict[str, Option]:
    course = cards.after_all(tables, craft, craft.plans)
    options = (_card_option(tables, craft, course, each) for each in cards.legal_plans(tables, craft, course))
    return {option.label: option for option in options}


def _card_option(tables: Tables, craft: Craft, course: cards.Course, plan: PlannedCard) -> Option:
    end, manner = cards.after(tables, craft, course, plan), "fast" if plan.fast else "slow"
    bomb = _bomb_run(tables, craft, end)
    two_speeds = tables.decks[craft.type][plan.card].low and tables.level != "basic"
    return Option(
        f"{plan.card}, {manner}" if two_speeds else plan.card,
        end.pose,
        cards.path_of(tables, craft, course.pose, plan),
        leaves=not cards.on_table(tables, end.pose),
        climb_marks=end.counters,
        plan=plan,
        bomb=bomb,
        points=points_for(tables, bomb) if bomb else 0,
    )


def _bomb_run(tables: Tables, craft: Craft, course: cards.Course) -> Pose | None:
    """Where its bombs would land, if it may drop them at the end of a course."""
    bomb = bomb_card(tables, craft, course) if craft.loaded else None
    return bomb if bomb and near_a_target(tables, bomb) else None


def _bomb_options(tables: Tables, craft: Craft) -> dict[str, Option]:
    if (bomb := _bomb_run(tables, craft, cards.after_all(tables, craft, craft.plans[:1]))) is None:
        return {}
    drop = Option("Drop this turn", bomb=bomb, points=points_for(tables, bomb))
    return {HOLD: Option("Keep the bombs"), DROP: drop}


def move(tables: Tables, battle: Battle, referee: Referee) -> None:
    """Everything moves at once, and then the bombs fall."""
    moving, flown = battle.flying(), []
    for craft in moving:
        card = craft.plans.pop(0)
        option = _card_option(tables, craft, cards.course_of(craft), card)
        fly(craft, option)
        craft.flown = [craft.flown[-1], card]
        flown.append(option)
    referee.tell("revealed")
    for craft, option in zip(moving, flown, strict=True):
        turned_back = option.leaves and craft.loaded
        if turned_back:
            battle.scores.append(
                Score(INTERCEPTORS, "Bombers turned back", tables.settings.turned_back_points)
            )
        kind = "turned_back" if turned_back else "left" if option.leaves else "moved"
        referee.tell(kind, who=craft.id, how=option.label.lower())
    for craft in moving:
        if craft.dropping and (bomb := bomb_card(tables, craft, cards.course_of(craft))):
            craft.loaded = craft.dropping = False
            battle.bursts.append(Burst(bomb, battle.turn, craft.id))
            battle.scores.append(Score(BOMBERS, "Bombing", points_for(tables, bomb)))
            referee.tell("bombed", who=craft.id, points=battle.scores[-1].whole)


def shots_now(tables: Tables, battle: Battle, craft: Craft) -> list[BattleShot]:
    return weapons.shots(
        tables, craft, craft.pose, [(enemy, enemy.pose) for enemy in battle.enemies_of(craft)]
    )


def aim(tables: Tables, battle: Battle, referee: Referee) -> None:
    for side in SIDES:
        _aim_side(tables, battle, side, referee)


def _aim_side(tables: Tables, battle: Battle, side: Side, referee: Referee) -> None:
    able: dict[Unit, list[BattleShot]] = {}
    for craft in battle.flying():
        for shot in shots_now(tables, battle, craft) if craft.side == side else ():
            able.setdefault(Unit(craft.id, shot.gun), []).append(shot)

    def units() -> list[Unit]:
        return [unit for unit in able if not _gunner_is_busy(tables, battle.craft(unit.craft), unit.part)]

    lay_guns(referee, battle, units, able)


def _gunner_is_busy(tables: Tables, craft: Craft, name: str) -> bool:
    """A man who serves several guns fires only one of them in a turn."""
    crew = {gun.gun: gun.crewman for gun in tables.guns[craft.type]}
    return bool(crew[name]) and any(crew[laid] == crew[name] for laid in craft.targets)


def fire(tables: Tables, battle: Battle, referee: Referee) -> None:
    """Fire is simultaneous, so nothing falls until all of it, and every fire, is resolved."""
    burning = [craft for craft in battle.flying() if FIRE in craft.conditions]
    attacks = [
        (craft, shot)
        for craft in battle.flying()
        for shot in (shots_now(tables, battle, craft) if craft.targets else ())
        if craft.targets.get(shot.gun) == shot.target
    ]
    for craft, shot in attacks:
        gun = shot.gun if craft.role == "bomber" else ""
        referee.tell("burst", who=craft.id, gun=gun, target=shot.target, range=shot.range, counters=shot.dice)
        for bag in shot.dice.split():
            draw(tables, battle, battle.craft(shot.target), bag, referee)
    for craft in burning:
        burn(craft, referee)
    for craft in battle.aircraft:
        craft.fired, craft.targets = list(craft.targets), {}
    remove_the_fallen(tables, battle, referee)
