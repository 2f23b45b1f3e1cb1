"""What the player has in hand on the board, and what he may choose next."""

from dataclasses import dataclass
from typing import Literal

from bomber_campaign.gui.mission.board.board_view import BoardView, Mode


@dataclass(frozen=True)
class Piece:
    kind: Literal["gun", "fighter"]
    id: str


@dataclass(frozen=True)
class Hand:
    gun: str | None = None  # chosen, and waiting for a fighter
    cursor: Piece | None = None  # the keyboard's place


def choices(view: BoardView, hand: Hand) -> dict[Piece, int]:
    """What the keys choose between just now, each with its number. A piece keeps its number throughout."""
    fighters = {Piece("fighter", fighter.id): (n, fighter) for n, fighter in enumerate(view.fighters, 1)}
    if view.mode is Mode.PICK:
        return {piece: n for piece, (n, fighter) in fighters.items() if fighter.pickable}
    if view.mode is not Mode.AIM:
        return {}
    if (gun := view.gun(hand.gun)) is not None:
        return {piece: n for piece, (n, _) in fighters.items() if gun.shot_at(piece.id)}
    return {Piece("gun", gun.id): n for n, gun in enumerate(view.guns, 1) if gun.shots}


def can_take(view: BoardView, hand: Hand, piece: Piece | None) -> bool:
    """A click may also go straight from one gun to another."""
    return piece in choices(view, hand) or piece in choices(view, Hand())


def still_valid(view: BoardView, hand: Hand) -> Hand:
    """The hand, less whatever a new view no longer allows."""
    gun = hand.gun if hand.gun and Piece("gun", hand.gun) in choices(view, Hand()) else None
    return Hand(gun, hand.cursor if hand.cursor in choices(view, Hand(gun)) else None)


def stepped(view: BoardView, hand: Hand, step: int) -> Hand:
    pieces = list(choices(view, hand))
    if not pieces:
        return hand
    index = pieces.index(hand.cursor) + step if hand.cursor in pieces else min(step, 0)
    return Hand(hand.gun, pieces[index % len(pieces)])


def toggled(view: BoardView, fighter: str) -> tuple[str, ...]:
    """The picks after a click on a fighter. One too many lets the earliest go."""
    if fighter in view.picked:
        return tuple(other for other in view.picked if other != fighter)
    picked = (*view.picked, fighter)
    return picked[max(0, len(picked) - view.to_pick) :]
