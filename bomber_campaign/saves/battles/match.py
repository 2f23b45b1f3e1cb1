"""A battle being played or watched, a step at a time: the player's orders, the computer's, and the log."""

from collections.abc import Iterable
from functools import cached_property

from bomber_campaign.narration.battle_lines import BattleLine, battle_line
from bomber_campaign.referee.questions import Answer, IllegalAnswer
from bomber_campaign.referee.session import Session, Turn, seeded
from bomber_campaign.tabletop.battle_state import BOMBERS, INTERCEPTORS, Battle, Craft
from bomber_campaign.tabletop.game import Game
from bomber_campaign.tabletop.orders import FOREGONE, Orders, Unit, order


class Match:
    """Call `step` while `running`. Then there are `orders` to give, or play is `held`, or it is over."""

    def __init__(self, game: Game, turns: list[Turn] | None = None, log: Iterable[BattleLine] = ()) -> None:
        self.game = game
        dice = seeded(f"{game.setup.game}/{game.setup.seed}")
        self.session: Session[Battle] = (
            Session(game, turns, dice) if turns else Session.begin(game, game.deploy(), dice)
        )
        self.log = list(log)
        self._cut_log()
        self._entrusted: set[str] = set()
        self._weighed: tuple[Orders, Unit | None] | None = None
        self.held = self.orders is None and self.can_undo
        """Whether play waits after the player's last order, so that it can still be taken back."""

    @property
    def battle(self) -> Battle:
        """The battle as far as it has been shown, and as the player's side sees it."""
        return self.game.seen_by(self.session.state, self.game.setup.side)

    @property
    def over(self) -> bool:
        return self.session.over

    @property
    def orders(self) -> Orders | None:
        """What the player is being asked."""
        asked = self._own_orders()
        return None if asked is None or self._foregone(asked) else asked

    @property
    def running(self) -> bool:
        return not (self.over or self.held) and (self.orders is None or self._next_entrusted() is not None)

    def is_mine(self, craft: Craft) -> bool:
        setup = self.game.setup
        if craft.side != setup.side:
            return False
        if craft.side == BOMBERS or not setup.flights:
            return True
        return craft.formation in self.session.state.formations(INTERCEPTORS)[: setup.flights]

    @cached_property
    def enemies(self) -> frozenset[str]:
        """Someone watching has none."""
        side = self.game.setup.side
        return frozenset(craft.id for craft in self.session.state.aircraft if side not in (None, craft.side))

    @cached_property
    def rivals(self) -> frozenset[str]:
        """Those on the player's side that the computer flies."""
        own = [craft for craft in self.session.state.aircraft if craft.side == self.game.setup.side]
        return frozenset(craft.id for craft in own if not self.is_mine(craft))

    def may_read(self, line: BattleLine) -> bool:
        return self.over or self.game.setup.side is None or line.secret_to in ("", self.game.setup.side)

    def step(self) -> None:
        """Show one entry, or give one order that is the computer's or is no choice."""
        asked = self.session.prompt
        if not isinstance(asked, Orders):
            self._reveal()
        elif self._own_orders() is None:
            self.session.answer(self.game.suggest(asked))
        elif unit := self._foregone(asked):
            self.session.answer(order(unit, FOREGONE))
        elif unit := self._next_entrusted():
            self.give(self.game.suggest(asked, unit))
            self.held = self.held and asked.task in ("move", "plan")

    def give(self, answer: Answer) -> None:
        """The player's order. Raises IllegalAnswer, changing nothing, if the rules refuse it."""
        if self.orders is None:
            raise IllegalAnswer("none of your aircraft is waiting for an order")
        self.session.answer(answer)
        self._reveal()
        # Firing rolls dice, and so waits while there is an order to take back.
        while (asked := self._own_orders()) and asked.task != "fire" and (unit := self._foregone(asked)):
            self.session.answer(order(unit, FOREGONE))
            self._reveal()
        self.held = self.orders is None and self.can_undo

    def entrust(self, names: Iterable[str]) -> None:
        """Let the computer give these aircraft their orders for the rest of the phase."""
        self._entrusted.update(names)

    def go_on(self) -> None:
        self.held = False

    @property
    def can_undo(self) -> bool:
        return self._undoable() is not None

    def _undoable(self) -> str | None:
        """The aircraft given the last order, until dice are rolled or hidden plans are turned up."""
        turns = self.session.turns
        for turn in reversed(turns[-1:] if self.game.has_secrets else turns):
            for kept in reversed(turn.tape.answers):
                if kept.answer[2] != FOREGONE and self.is_mine(self.session.state.craft(kept.answer[0])):
                    return None if self.over or any(turn.shown[kept.at :]) else str(kept.answer[0])
            if any(turn.shown):
                break
        return None

    def undo(self) -> str:
        """Take back the player's last order, with any of the computer's since, and say whose it was."""
        if (name := self._undoable()) is None:
            raise IllegalAnswer("there is no order to take back since the last roll")
        self.session.undo()
        while self.orders is None and self.session.can_undo:
            self.session.undo()
        self._entrusted.clear()
        self.held = False
        self._cut_log()
        return name

    def _own_orders(self) -> Orders | None:
        asked = self.session.prompt
        return asked if isinstance(asked, Orders) and self.is_mine(asked.craft(asked.waiting[0])) else None

    def _foregone(self, asked: Orders) -> Unit | None:
        if self._weighed is None or self._weighed[0] is not asked:
            self._weighed = asked, self.game.foregone(asked)
        return self._weighed[1]

    def _next_entrusted(self) -> Unit | None:
        waiting = self.orders.waiting if self.orders else ()
        return next((unit for unit in waiting if unit.craft in self._entrusted), None)

    def _reveal(self) -> None:
        phases = len(self.session.turns)
        frame = self.session.reveal()
        if len(self.session.turns) > phases:
            self._entrusted.clear()
        if frame and (line := battle_line(self.game, frame)).text:
            self.log.append(line)

    def _cut_log(self) -> None:
        end = len(self.session.turns) - 1, len(self.session.turns[-1].shown)
        self.log = [line for line in self.log if (line.step, line.place) < end]
