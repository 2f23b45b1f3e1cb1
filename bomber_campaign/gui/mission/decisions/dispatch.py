"""Which decision goes with the moment, and the buttons that stand beside any of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bomber_campaign.autopilot.best.rabbits_feet import roll_to_redo
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission import prospects
from bomber_campaign.gui.mission.controller import State
from bomber_campaign.gui.mission.decisions.choices import Choose
from bomber_campaign.gui.mission.decisions.decision import BarButton, BarContent, Decision, MissionContext
from bomber_campaign.gui.mission.decisions.go_on import GoOn, offer_buttons, situation
from bomber_campaign.gui.mission.decisions.lay_guns import LayGuns
from bomber_campaign.gui.mission.decisions.pick_fighters import Evade, PickFighters
from bomber_campaign.gui.mission.decisions.put_down import PutDown
from bomber_campaign.gui.mission.decisions.rabbits_foot import SpendFoot, foot_buttons
from bomber_campaign.gui.mission.decisions.roll_dice import RollDice
from bomber_campaign.gui.settings import Settings
from bomber_campaign.referee.questions import DiceWanted, Offer, Pick, Prompt, Question
from bomber_campaign.rules.combat.aiming import Guns


def decision_for(context: MissionContext, prompt: Prompt) -> Decision:
    if isinstance(prompt, DiceWanted):
        return RollDice(context, prompt)
    redo = roll_to_redo(context.controller.session)
    if isinstance(prompt, Offer) and prompt.moment == "last_chance":
        return SpendFoot(context, redo, None)
    return SpendFoot(context, redo, _in_hand(context, prompt)) if redo else _in_hand(context, prompt)


def _in_hand(context: MissionContext, prompt: Offer | Question) -> Decision:
    if isinstance(prompt, Offer):
        return GoOn(context, prompt)
    if isinstance(prompt, Guns):
        return LayGuns(context, prompt)
    if isinstance(prompt, Pick):
        return PutDown(context, prompt) if prompt.name == "jump" else PickFighters(context, prompt)
    return Evade(context, prompt) if prompt.name == "evade" else Choose(context, prompt)


def with_extras(context: MissionContext, ask: BarContent) -> BarContent:
    controller = context.controller
    if controller.state is State.PLAYING:
        return ask
    extras = [*foot_buttons(context), *(offer_buttons(context) if controller.state is State.WAITING else ())]
    if controller.session.can_undo:
        extras.append(BarButton(Action("undo", "Undo", "U", "Take back the last choice."), controller.undo))
    if controller.session.can_correct:
        correct = Action("correct", "Correct the last roll", "X", "Type it again, as you really threw it.")
        extras.append(BarButton(correct, controller.correct_roll))
    if isinstance(controller.session.prompt, DiceWanted):
        # Letters go to the field in which the dice are typed.
        extras = [replace(button, action=replace(button.action, key="")) for button in extras]
    others = (button for button in extras if button.action.id != ask.primary.action.id)
    return replace(ask, secondary=(*ask.secondary, *others))


class Playing(Decision):
    def __init__(self, context: MissionContext, settings: Settings) -> None:
        super().__init__(context)
        self._settings = settings

    def ask(self) -> BarContent:
        controller = self.context.controller
        log = controller.in_hand.log
        latest = log[-1].text if log else ""
        pause = BarButton(Action("pause", "Pause", "P"), controller.pause)
        skip = BarButton(Action("skip", "Skip ahead", "K", "Go to the next decision."), controller.skip)
        if self._settings.pace == "roll_by_roll":
            roll = BarButton(Action("roll", "Next roll"), controller.play_on)
            return BarContent(latest, "Roll by roll.", roll, (skip,))
        if controller.at_bomb_run and controller.state is State.PAUSED:
            headline, label = situation(controller.flight, "before_target")
            odds, why, _ = prospects.bomb_run(controller.flight)
            start = BarButton(Action("start_run", label), controller.play_on)
            return BarContent(headline, f"As things stand: {odds}" + f" ({why})" * bool(why) + ".", start)
        tip = "Stop at the next chance to move crew, lay the guns or turn back."
        stop = BarButton(
            Action("orders", "Give orders", "O", tip), partial(controller.skip, to_any_choice=True)
        )
        orders = (stop,) * controller.hurries
        if controller.state is State.PAUSED:
            play_on = BarButton(Action("play_on", "Play on"), controller.play_on)
            return BarContent(latest, "Paused.", play_on, (*orders, skip))
        if controller.on_autopilot:
            take_over = BarButton(Action("take_over", "Take over"), self._take_over)
            detail = "The autopilot flies on until something serious happens."
            return BarContent(latest, detail, take_over, (pause,))
        return BarContent(
            latest, "", BarButton(Action("skip", "Skip ahead"), controller.skip), (*orders, pause)
        )

    def _take_over(self) -> None:
        self._settings.pace = self.context.controller.pace_by_hand


class MissionOver(Decision):
    def __init__(self, context: MissionContext, leave: Callable[[], object]) -> None:
        super().__init__(context)
        self._leave = leave

    def ask(self) -> BarContent:
        last = self.context.controller.in_hand.log[-1]
        return BarContent(last.text, "", BarButton(Action("debriefing", "Debriefing"), self._leave))
