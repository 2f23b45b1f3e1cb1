"""What the top and bottom bars say at each moment of a battle."""

from bomber_campaign.gui.kit.action_bar import Action, Prompt
from bomber_campaign.gui.kit.top_bar import Fact, Masthead
from bomber_campaign.gui.tabletop.battle_list import listing
from bomber_campaign.gui.tabletop.order_choosing import Choosing
from bomber_campaign.gui.tabletop.status import setup_in_words, shot_in_words, verdict_in_words
from bomber_campaign.saves.battles.match import Match
from bomber_campaign.tabletop.battle_state import SIDES, Battle
from bomber_campaign.tabletop.wording import points_in_words

_VERBS = {"move": "Fly", "fire": "Fire", "aim": "Aim", "steer": "Order", "plan": "Plan"}
_HINTS = {
    "move": "Click a hex, or use the arrows.",
    "steer": "Roll for the box, or pick its order from the list.",
    "plan": "Click a dot, or use the arrows.",
}
_FACINGS_HINT = "Click a hex or use the arrows; Q and E change the facing."
_LIST_HINT = "Pick from the list, or use the arrows."
_LEAVE = Action("leave", "Leave", "Esc", "The battle is saved, and can be resumed.")


def masthead(match: Match, trouble: str) -> Masthead:
    battle, game = match.battle, match.game
    unsaved = [Fact("Save", "Not saved", trouble, alert=True)] if trouble else []
    goal = f" / {game.goal}" if game.goal else ""
    facts = [
        Fact("Turn", f"{battle.turn} of {game.last_turn}"),
        *(Fact(label, points_in_words(points) + goal, game.aim) for label, points in game.tally(battle)),
        *(_strength(battle, role) for role in ("bomber", "escort", "interceptor")),
    ]
    shown = [fact for fact in facts if not fact.value.endswith(" of 0")]
    return Masthead(listing(game.setup.game).title, setup_in_words(game.setup), None, (*unsaved, *shown))


def _strength(battle: Battle, role: str) -> Fact:
    all_told = [craft for craft in battle.aircraft if craft.role == role]
    return Fact(
        f"{role.capitalize()}s flying", f"{sum(craft.flying for craft in all_told)} of {len(all_told)}"
    )


def prompt(match: Match, choosing: Choosing | None, paused: bool, on_sheet: bool) -> Prompt:
    undo = Action("undo", "Take back", "U", "Until dice are rolled.", match.can_undo)
    if match.over:
        verdict = match.game.verdict(match.battle)
        flip = Action("flip", "Board" if on_sheet else "Score sheet", "B")
        headline = verdict_in_words(match.game.setup, verdict)
        # Not Space, which the player may still be pressing to hurry the last shots.
        return Prompt(f"{headline}.", verdict.reason, Action("leave", "Done", "Esc"), (flip,))
    if choosing:
        return _ordering(match.battle, choosing, undo)
    if match.held:
        detail = "You can still take them back."
        return Prompt("Your orders are given.", detail, Action("go", "Go on"), (_LEAVE, undo))
    phase = match.game.phases[match.battle.phase].title
    if paused:
        return Prompt(
            "Paused.", match.game.aim, Action("pause", "Play"), (_LEAVE, Action("step", "Step", "T"))
        )
    hurry = Action("hurry", "Hurry", tip="Skip the pauses until you are next needed.")
    if match.game.setup.side in SIDES:
        return Prompt(f"{phase}.", match.game.aim, hurry, (_LEAVE, Action("pause", "Pause", "P")), quiet=True)
    finish = Action("hurry", "To the end", "H")
    return Prompt(f"{phase}.", match.game.aim, Action("pause", "Pause"), (_LEAVE, finish), quiet=True)


def _ordering(battle: Battle, choosing: Choosing, undo: Action) -> Prompt:
    craft, task, shots = choosing.craft, choosing.orders.task, choosing.shots(choosing.key)
    who = craft.formation if task == "steer" else craft.title
    part = f", {choosing.unit.part.lower()}" if choosing.unit.part else ""
    label = choosing.option.label
    label = f"fire at {label}" if task == "aim" and shots else label[:1].lower() + label[1:]
    best = max(shots, key=lambda shot: shot.chance, default=None)
    hint = _FACINGS_HINT if choosing.has_facings else _HINTS[task] if choosing.spots else _LIST_HINT
    detail = shot_in_words(battle, best) + "." if best else hint
    if task == "fire":
        label, detail = "fire first", "A kill may open a shot beyond. N chooses who fires."
    return Prompt(
        f"{who}{part}: {label}?",
        detail,
        Action("give", _VERBS[task]),
        (
            _LEAVE,
            undo,
            Action("next", "Next", "N", "Choose the next that is waiting.", len(choosing.orders.waiting) > 1),
            Action("squadron", "Squadron", "S", f"The computer's suggestion for {craft.formation}."),
            Action("all", "All", "A", "The computer's suggestion for everything left in this phase."),
        ),
    )
