"""Gun Arcs' turn, what each side may see, and how it is won."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import structs

from bomber_campaign.charts.mods import Mod
from bomber_campaign.tabletop.arcs import computer, sequence, weapons
from bomber_campaign.tabletop.arcs.cards import card_of_kind
from bomber_campaign.tabletop.arcs.damage import VISIBLE
from bomber_campaign.tabletop.arcs.tables import Tables, load
from bomber_campaign.tabletop.arcs.weapons import ALTITUDE_WITHOUT_ALTITUDE
from bomber_campaign.tabletop.battle_state import (
    BOMBERS,
    INTERCEPTORS,
    Battle,
    BattleShot,
    Craft,
    Datum,
    PlannedCard,
    Pose,
    Side,
    Verdict,
)
from bomber_campaign.tabletop.game import Game, Phase
from bomber_campaign.tabletop.orders import Option, Orders, Unit

BLIND_SPOT = "blind_spot"


class ArcsGame(Game):
    tables: Tables
    has_levels = has_secrets = True
    phases = (
        Phase("Plan", sequence.plan),
        Phase("Move", sequence.move),
        Phase("Aim", sequence.aim),
        Phase("Fire", sequence.fire),
    )

    def load(self, mods: Sequence[Mod]) -> None:
        self.tables = tables = load(mods, self.setup.level, BLIND_SPOT in self.setup.options)
        self.charts, self.forces, self.last_turn = tables.charts, tables.forces, tables.settings.turns

    def deploy(self) -> Battle:
        """Everyone counts as having just flown a fast straight."""
        battle = super().deploy()
        for craft in battle.aircraft:
            craft.flown = [PlannedCard(card_of_kind(self.tables, craft, "straight").card, True)]
            craft.loaded = craft.role == "bomber"
            if not self.tables.advanced:
                craft.pose = craft.pose._replace(level=ALTITUDE_WITHOUT_ALTITUDE)
        return battle

    def is_decided(self, battle: Battle) -> bool:
        bombers = battle.flying("bomber")
        return not bombers or not (battle.flying("interceptor") or any(craft.loaded for craft in bombers))

    def seen_by(self, battle: Battle, side: Side | None) -> Battle:
        if side is None or battle.over:
            return battle
        seen = [craft if craft.side == side else _from_outside(craft) for craft in battle.aircraft]
        return structs.replace(battle, aircraft=seen)

    def choose(self, orders: Orders, unit: Unit) -> str:
        options, craft = orders.options(unit), orders.craft(unit)
        battle = self.seen_by(orders.battle, craft.side)
        if orders.task == "aim":
            return computer.best_target(options)
        if unit.part == sequence.BOMBS:
            return computer.should_drop(self.tables, craft, options)
        if unit.part in (sequence.THIS_TURN, sequence.NEXT_TURN):
            return computer.best_card(self.tables, battle, craft, options)
        return computer.best_gun(self.tables, battle, craft, options)

    def prospects(self, battle: Battle, craft: Craft, option: Option | None = None) -> list[BattleShot]:
        """A card's shots are those it would give if the enemy held his course."""
        if option is None or option.pose is None:
            return sequence.shots_now(self.tables, battle, craft)
        return (
            []
            if option.leaves
            else weapons.shots(self.tables, craft, option.pose, self.foreseen(battle, craft))
        )

    def foreseen(self, battle: Battle, craft: Craft) -> list[tuple[Craft, Pose]]:
        """Each enemy, and where flying straight on would put him when the card now being planned is flown."""
        enemies = self.seen_by(battle, craft.side).enemies_of(craft)
        return [(each, computer.holding_course(self.tables, each, len(craft.plans) + 1)) for each in enemies]

    def data_card(self, battle: Battle, craft: Craft) -> list[Datum]:
        """Each gun with its gunner, and the counters that it deals at short and long range."""
        manned, kind = weapons.manned(self.tables, craft), self.tables.types[craft.type]
        armament = [
            Datum(
                f"{gun.gun} ({gun.crewman})" if gun.crewman else gun.gun,
                f"{gun.short} short, {gun.long} long" if gun in manned else "unmanned",
                gun not in manned,
            )
            for gun in weapons.guns_of(self.tables, craft)
        ]
        climbing = Datum("Climb counters", f"{craft.climb_marks} of {kind.climb_rate} for a level")
        return [*armament, climbing] if self.tables.advanced else armament

    def tally(self, battle: Battle) -> list[tuple[str, Fraction]]:
        return [(f"{side.capitalize()}' score", battle.points(side)) for side in (BOMBERS, INTERCEPTORS)]

    @property
    def aim(self) -> str:
        rules = self.tables.settings
        return (
            f"The higher score wins: up to {rules.bomb_points} for each load of bombs and "
            f"{rules.fighter_points} for a fighter, against {rules.bomber_points} for a bomber."
        )

    def verdict(self, battle: Battle) -> Verdict:
        ours, theirs = battle.points(BOMBERS), battle.points(INTERCEPTORS)
        winner: Side | None = None if ours == theirs else BOMBERS if ours > theirs else INTERCEPTORS
        return Verdict(winner, f"The bombers scored {ours} and the interceptors {theirs}.")


def _from_outside(craft: Craft) -> Craft:
    """Plans and damage are secret, but smoke and fire show."""
    return structs.replace(
        craft,
        damage=craft.damage if craft.state == "destroyed" else 0,
        engines_lost=0,
        casualties=[],
        conditions={name: last for name, last in craft.conditions.items() if name in VISIBLE},
        plans=[],
        dropping=False,
        manning={},
    )
