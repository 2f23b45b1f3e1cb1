"""Which decision goes with the moment, and the buttons that stand beside any of them."""

from dataclasses import replace

from bomber_campaign.autopilot.best.rabbits_feet import roll_to_redo
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission.controller import State
from bomber_campaign.gui.mission.decisions.choices import Choose
from bomber_campaign.gui.mission.decisions.decision import Ask, Button, Decision, Desk
from bomber_campaign.gui.mission.decisions.go_on import GoOn, offer_buttons
from bomber_campaign.gui.mission.decisions.lay_guns import LayGuns
from bomber_campaign.gui.mission.decisions.pick_fighters import Evade, PickFighters
from bomber_campaign.gui.mission.decisions.put_down import PutDown
from bomber_campaign.gui.mission.decisions.rabbits_foot import Luck, foot_buttons
from bomber_campaign.gui.mission.decisions.roll_dice import RollDice
from bomber_campaign.referee.questions import DiceWanted, Offer, Pick, Prompt, Question
from bomber_campaign.rules.combat.aiming import Guns


def decision_for(desk: Desk, prompt: Prompt) -> Decision:
    if isinstance(prompt, DiceWanted):
        return RollDice(desk, prompt)
    redo = roll_to_redo(desk.controller.session)
    if isinstance(prompt, Offer) and prompt.moment == "last_chance":
        return Luck(desk, redo, None)
    return Luck(desk, redo, _in_hand(desk, prompt)) if redo else _in_hand(desk, prompt)


def _in_hand(desk: Desk, prompt: Offer | Question) -> Decision:
    if isinstance(prompt, Offer):
        return GoOn(desk, prompt)
    if isinstance(prompt, Guns):
        return LayGuns(desk, prompt)
    if isinstance(prompt, Pick):
        return PutDown(desk, prompt) if prompt.name == "jump" else PickFighters(desk, prompt)
    return Evade(desk, prompt) if prompt.name == "evade" else Choose(desk, prompt)


def with_extras(desk: Desk, ask: Ask) -> Ask:
    controller = desk.controller
    if controller.state is State.PLAYING:
        return ask
    extras = [*foot_buttons(desk), *(offer_buttons(desk) if controller.state is State.WAITING else ())]
    if controller.session.can_undo:
        extras.append(Button(Action("undo", "Undo", "U", "Take back the last choice."), controller.undo))
    if isinstance(controller.session.prompt, DiceWanted):
        # Letters go to the field in which the dice are typed.
        extras = [replace(button, action=replace(button.action, key="")) for button in extras]
    others = (button for button in extras if button.action.id != ask.primary.action.id)
    return replace(ask, secondary=(*ask.secondary, *others))
