"""Box Formation's turn, and how it is won."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from bomber_campaign.charts.mods import Mod
from bomber_campaign.tabletop.battle_state import (
    BOMBERS,
    INTERCEPTORS,
    Battle,
    BattleShot,
    Craft,
    Datum,
    Verdict,
)
from bomber_campaign.tabletop.box.computer import best_move
from bomber_campaign.tabletop.box.fire import fire, kill_could_open_a_shot, shots
from bomber_campaign.tabletop.box.moves import move, speed_of
from bomber_campaign.tabletop.box.tables import Tables, load
from bomber_campaign.tabletop.game import Game, Phase
from bomber_campaign.tabletop.orders import Option, Orders, Unit


class BoxGame(Game):
    tables: Tables
    phases = (
        Phase("Bombers move", partial(move, "bomber")),
        Phase("Bombers fire", partial(fire, "bomber")),
        Phase("Interceptors move", partial(move, "interceptor")),
        Phase("Interceptors fire", partial(fire, "interceptor")),
        Phase("Escorts move", partial(move, "escort")),
        Phase("Escorts fire", partial(fire, "escort")),
    )

    def load(self, mods: Sequence[Mod]) -> None:
        self.tables = tables = load(mods)
        self.charts, self.forces, self.last_turn = tables.charts, tables.forces, tables.settings.turns
        self.goal = tables.settings.kills_to_win

    def choose(self, orders: Orders, unit: Unit) -> str:
        if orders.task == "fire":
            return "fire"
        return best_move(self.tables, orders.battle, orders.craft(unit), orders.options(unit))

    def sequence_matters(self, orders: Orders) -> bool:
        if orders.task == "fire":
            return kill_could_open_a_shot(self.tables, orders.battle, map(orders.craft, orders.waiting))
        return super().sequence_matters(orders)

    def prospects(self, battle: Battle, craft: Craft, option: Option | None = None) -> list[BattleShot]:
        if option is None:
            return shots(self.tables, battle, craft)
        return [] if option.leaves else shots(self.tables, battle, craft, option.pose)

    def data_card(self, battle: Battle, craft: Craft) -> list[Datum]:
        kind, bomber = self.tables.types[craft.type], craft.role == "bomber"
        ranges = [away for away, count in enumerate(kind.dice) if count]
        dice = " / ".join(str(kind.dice[away]) for away in ranges)
        run = [Datum("Immelmann run", str(kind.immelmann))] if kind.immelmann and not bomber else []
        return [
            Datum("Speed", f"1 to {speed_of(self.tables, craft)}", bool(craft.engines_lost)),
            *([Datum(f"Dice at range {' / '.join(map(str, ranges))}", dice)] if ranges else []),
            Datum("Fires", "all round, at every enemy" if bomber else "straight ahead"),
            *run,
        ]

    def tally(self, battle: Battle) -> list[tuple[str, Fraction]]:
        return [("Bombers lost", battle.points())]

    @property
    def aim(self) -> str:
        rules = self.tables.settings
        draw = f"; {rules.kills_to_draw} is a draw" if rules.kills_to_draw < rules.kills_to_win else ""
        return f"The interceptors win by destroying {rules.kills_to_win} bombers{draw}."

    def verdict(self, battle: Battle) -> Verdict:
        rules, kills = self.tables.settings, int(battle.points(INTERCEPTORS))
        bombers = sum(craft.role == "bomber" for craft in battle.aircraft)
        reason = f"{kills} of {bombers} bombers destroyed."
        if kills >= rules.kills_to_win:
            return Verdict(INTERCEPTORS, reason)
        return Verdict(None if kills >= rules.kills_to_draw else BOMBERS, reason)
