"""The Convention Game's turn, and how it is won."""

from collections.abc import Sequence
from fractions import Fraction

from bomber_campaign.charts.mods import Mod
from bomber_campaign.tabletop.battle_state import (
    BOMBERS,
    INTERCEPTORS,
    Battle,
    BattleShot,
    Craft,
    Datum,
    Pose,
    Verdict,
)
from bomber_campaign.tabletop.convention.bombers import ROLL, move_bombers
from bomber_campaign.tabletop.convention.computer import best_move, best_target
from bomber_campaign.tabletop.convention.fighters import move_fighters, move_out_of_control
from bomber_campaign.tabletop.convention.fire import Sights, declare, fire, shots
from bomber_campaign.tabletop.convention.flying import speed_of
from bomber_campaign.tabletop.convention.tables import Tables, load
from bomber_campaign.tabletop.game import Game, Phase
from bomber_campaign.tabletop.orders import LEAVE, Option, Orders, Unit
from bomber_campaign.tabletop.wording import arc_in_words, points_in_words


class ConventionGame(Game):
    tables: Tables
    has_rivals = True
    phases = (
        Phase("Bombers move", move_bombers),
        Phase("Fighters move", move_fighters),
        Phase("Out of control", move_out_of_control),
        Phase("Declare targets", declare),
        Phase("Fire", fire),
    )

    def load(self, mods: Sequence[Mod]) -> None:
        self.tables = tables = load(mods)
        self.charts, self.forces, self.last_turn = tables.charts, tables.forces, tables.settings.turns
        self.goal = tables.settings.points_to_win

    def choose(self, orders: Orders, unit: Unit) -> str:
        if orders.task == "steer":
            return ROLL
        if orders.task == "aim":
            return best_target(orders.battle, orders.options(unit))
        return best_move(self.tables, orders.battle, orders.craft(unit), orders.options(unit))

    def prospects(self, battle: Battle, craft: Craft, option: Option | None = None) -> list[BattleShot]:
        if option is None:
            return shots(self.tables, battle, craft)
        return [] if option.leaves else shots(self.tables, battle, craft, option.pose)

    def best_chances(self, orders: Orders, unit: Unit, places: Sequence[dict[str, Pose]]) -> list[float]:
        sights = Sights(self.tables, orders.battle, orders.craft(unit))
        return [0 if LEAVE in moves else sights.best_chance(list(moves.values())) for moves in places]

    def data_card(self, battle: Battle, craft: Craft) -> list[Datum]:
        kind = self.tables.types[craft.type]
        speeds = (speed_of(self.tables, battle, craft, each) for each in ("level", "climb", "dive"))
        run = [Datum("Straight hexes before turning", str(kind.run))] * (craft.role != "bomber")
        return [
            Datum("Speed level / climbing / diving", " / ".join(map(str, speeds)), bool(craft.engines_lost)),
            *(
                Datum(f"Guns {arc_in_words(gun.arc_from, gun.arc_to)}", f"{gun.dice}d{gun.sides}")
                for gun in self.tables.guns[craft.type]
            ),
            *run,
            Datum("Brake", str(kind.brake)),
            Datum("Climbs to the next level", str(kind.climbs - craft.climb_marks)),
        ]

    def tally(self, battle: Battle) -> list[tuple[str, Fraction]]:
        return [("Flights' score", battle.points())]

    @property
    def aim(self) -> str:
        return f"The interceptors win with {self.tables.settings.points_to_win} points between them."

    def verdict(self, battle: Battle) -> Verdict:
        points, needed = battle.points(), self.tables.settings.points_to_win
        reason = f"The flights scored {points_in_words(points)} between them, and needed {needed}."
        return Verdict(INTERCEPTORS if points >= needed else BOMBERS, reason)
