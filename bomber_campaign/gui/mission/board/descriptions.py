"""The board in sentences, for tooltips and screen readers."""

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.mission.board.board_view import BoardView, FighterView, GunView, Shot
from bomber_campaign.gui.mission.board.hand import Hand, Piece


def whole_board(view: BoardView) -> str:
    guns, fighters = (_gun(view, gun) for gun in view.guns), map(_fighter, view.fighters)
    return tips.lines(
        view.title, view.subtitle, view.banner, "Coned by searchlights" * view.coned, *fighters, *guns
    )


def one_piece(view: BoardView, hand: Hand, piece: Piece | None) -> str:
    for gun in view.guns:
        if piece == Piece("gun", gun.id):
            return tips.lines(_gun(view, gun), *(shot.tip for shot in gun.laid), gun.tip)
    for fighter in view.fighters:
        if piece == Piece("fighter", fighter.id):
            return tips.lines(_fighter(fighter), _offer(view.gun(hand.gun), fighter), fighter.tip)
    return ""


def _fighter(fighter: FighterView) -> str:
    return ", ".join(part for part in (fighter.name, fighter.position, fighter.note) if part)


def _gun(view: BoardView, gun: GunView) -> str:
    names = {fighter.id: f"{fighter.name} at {fighter.position}" for fighter in view.fighters}
    shots = [f"{names[shot.fighter]}, {_odds(shot)}" for shot in gun.laid if shot.fighter in names]
    return f"{gun.name}: {'; '.join(shots) or gun.idle_words}"


def _offer(gun: GunView | None, fighter: FighterView) -> str:
    if gun is None:
        return ""
    shot = gun.shot_at(fighter.id)
    return tips.lines(f"{gun.name}: {_odds(shot)}", shot.tip) if shot else f"{gun.name} cannot bear on him"


def _odds(shot: Shot) -> str:
    needs = "" if shot.needs is None else f"needs {shot.needs}{'+' * (shot.needs < 6)}"
    return ", ".join(part for part in (shot.note, needs, f"{shot.chance:.0%} to hit") if part)
