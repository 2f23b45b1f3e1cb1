"""The three battles as the start screen lists them. Importing this loads neither rules nor widgets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BattleListing:
    id: str
    title: str
    blurb: str
    source: str
    about: str
    ours: str
    """Which of its rules are not the published ones."""


BATTLES = (
    BattleListing(
        "box",
        "Box Formation",
        "Get two boxes of bombers past fighters and jets, on hexes.",
        "After the Junior General rules",
        "Bombers, interceptors and escorts each move and then fire. A fighter shoots only along the row off "
        "its nose; a bomber shoots at every enemy within two hexes that its friends do not hide.",
        "The set-up, the limit of one slip and one Immelmann a move, what a critical costs, and how the "
        "battle is won.",
    ),
    BattleListing(
        "convention",
        "Convention Game",
        "Six rival flights tear into sixteen bombers at four altitudes.",
        "Based on Blue Sky / White Star",
        "The boxes drift by a d10 while the flights climb, dive and half loop among them. A die hits if it "
        "reaches the range, and matching dice earn a special hit. Each flight keeps its own score.",
        "The aircraft's figures, the set-up, the details of flying and of altitude, and how the battle is "
        "won. The parent rules were only partly available.",
    ),
    BattleListing(
        "arcs",
        "Gun Arcs",
        "Plan each manoeuvre, man every gun, and bomb the works.",
        "Based on Wings of Glory",
        "There are no hexes. Both sides plan manoeuvre cards in secret and fly them together. Every gun has "
        "its own arc and its own gunner, and only you know how badly you are hurt.",
        "The cards, the fighters, the arcs' angles, most firepower, the damage counters, where bombs may be "
        "dropped, the set-up and the scoring. The parent rules were only partly available.",
    ),
)


def listing(game_id: str) -> BattleListing:
    return {each.id: each for each in BATTLES}[game_id]
