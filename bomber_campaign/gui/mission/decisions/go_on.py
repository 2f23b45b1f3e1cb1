"""What the player may do, as buttons beside the next step."""

from collections.abc import Callable
from dataclasses import replace

from bomber_campaign.english import counted
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission import advice, prospects
from bomber_campaign.gui.mission.decisions.decision import BarButton, BarContent, Decision, MissionContext
from bomber_campaign.gui.mission.decisions.put_down import ComeDownDialog
from bomber_campaign.gui.mission.decisions.rearrange import RearrangeDialog, in_words
from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.referee.questions import Choice, Offer, Question
from bomber_campaign.rules import forecast
from bomber_campaign.rules.damage.fuel import turns_to_base
from bomber_campaign.rules.flight.abort import cause_to_abort
from bomber_campaign.rules.flight.crew_moves import Rearrange
from bomber_campaign.rules.flight.formation import slowed_by
from bomber_campaign.rules.flight.turn import next_zone
from bomber_campaign.rules.state import Flight


def offer_buttons(context: MissionContext) -> list[BarButton]:
    """What is barred stays in view, with its reason."""
    session = context.controller.session
    buttons = [_button(context, question) for question in session.offered]
    for name, reason in forecast.barred(context.flight, session.prompt).items():
        label = f"{_BARRED.get(name) or evasion_word(context.flight)}: {reason}"
        buttons.append(BarButton(Action(name, label, tip=f"Not now: {reason}.", enabled=False), lambda: None))
    return buttons


def evasion_word(flight: Flight) -> str:
    return flight.theatre.air_force.evade.capitalize()


def _button(context: MissionContext, question: Question) -> BarButton:
    name, flight = question.name, context.flight
    if isinstance(question, Rearrange):
        label = "Crew and ammunition…" if question.donors() else "Move crew…"
        return BarButton(Action(name, label, "M"), lambda: RearrangeDialog(context, question).open())
    if name == "come_down":
        action = Action(name, "Come down…", "D", "Give her up here: land, ditch or bail out.")
        return BarButton(action, lambda: ComeDownDialog(context, question).open())
    label, key, consequence = _ORDERS[name]

    def confirm() -> None:
        def take() -> None:
            context.controller.take(Choice(name, True))

        dialogs.confirm(context.screen, f"{label}?", consequence(flight), take, accept=label)

    return BarButton(Action(name, f"{label}…", key, consequence(flight)), confirm)


_BARRED = {"move": "Move crew", "lull": "Move crew", "drop_bombs": "Jettison"}
_ORDERS: dict[str, tuple[str, str, Callable[[Flight], str]]] = {
    "abort": ("Turn back", "T", prospects.turning_back),
    "drop_bombs": ("Jettison bombs", "J", prospects.jettisoning),
}


class GoOn(Decision):
    """Play has stopped for an offer. The primary button is the suggestion, which is mostly to go on."""

    def __init__(self, context: MissionContext, offer: Offer) -> None:
        super().__init__(context)
        self._offer, self._suggested = offer, advice.choice_from(context.flight, offer)

    def ask(self) -> BarContent:
        context, moment = self.context, self._offer.moment
        headline, label = situation(context.flight, moment)
        go_on = BarButton(Action("go_on", label), lambda: context.controller.take(None))
        if self._suggested is None:
            return BarContent(headline, _worry(context.flight, moment), go_on, hint=moment)
        suggestion, consequence, primary = self._advise(self._suggested)
        instead = replace(go_on, action=replace(go_on.action, key="G"))
        return BarContent(f"Suggested: {suggestion}.", consequence, primary, (instead,), "suggestion")

    def _advise(self, choice: Choice) -> tuple[str, str, BarButton]:
        context = self.context

        def taking(label: str, action: str = choice.name) -> BarButton:
            return BarButton(Action(action, label), lambda: context.controller.take(choice))

        if choice.name in _ORDERS:
            label, _, consequence = _ORDERS[choice.name]
            return label.lower(), consequence(context.flight), taking(label)
        if choice.name == "come_down":
            label, risks = prospects.way_down(context.flight, choice.answer)
            dialog = _button(
                context, next(each for each in self._offer.questions if each.name == choice.name)
            )
            return f"{label.lower()} here", risks, replace(dialog, action=Action(choice.name, "Come down…"))
        label = "Make the move" if choice.answer.get("moves") else "Pass ammunition"
        return (
            "move crew" if choice.answer.get("moves") else label.lower(),
            f"{in_words(context, choice.answer)}.",
            taking(label, "suggested"),
        )


def situation(flight: Flight, moment: str) -> tuple[str, str]:
    """Where things stand, and the name of the next step."""
    target, zone = flight.target, next_zone(flight)
    match moment:
        case "take_off":
            return f"The target is {target.name}, in zone {target.zone}.", "Take off"
        case "before_attack":
            return "No gun can reply, unless a man is moved to one.", "Face the attack"
        case "between_waves":
            return "There is a lull before the next wave.", "Next wave"
        case "before_target":
            return f"{target.name} is below. The flak comes next.", "Start the run"
    if flight.outbound and flight.over_target:
        return f"{target.name} is just ahead.", "Fly on"
    if flight.outbound:
        headline = f"{target.name} is {counted(target.zone - flight.zone, 'zone')} ahead."
    else:
        headline = f"Base is {counted(flight.zone - 1, 'zone')} away."
    if zone == flight.zone:
        return headline, "Head for home" if flight.over_target and not flight.turns_here else "Fly on"
    return headline, "Fly to base" if zone == 1 else f"Fly to zone {zone}"


def _worry(flight: Flight, moment: str) -> str:
    """The thing that most bears on going on."""
    if moment == "take_off":
        return f"{counted(2 * flight.target.zone - 2, 'zone')} to fly, there and back."
    if flight.engines.reach is not None:
        return f"On one engine she can reach {counted(flight.engines.reach, 'more zone')}."
    if flight.fuel.turns is not None:
        needed = turns_to_base(flight, by_target=flight.outbound)
        return f"Fuel for {counted(flight.fuel.turns, 'turn')}; getting home this way takes {needed}."
    for engine, zones in flight.engines.oil.items():
        return f"Number {engine} engine has oil for {counted(zones, 'more zone')}."
    if flight.outbound and (cause := cause_to_abort(flight)):
        return f"Turning back would count, because of {cause_in_words(cause)}."
    if slow := slowed_by(flight):
        return f"We are slow, because of {cause_in_words(slow)}."
    return "In this lull the crew can move." * flight.lull
