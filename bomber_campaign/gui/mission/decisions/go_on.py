"""What the player may do, as buttons beside the next step."""

from collections.abc import Callable
from dataclasses import replace

from bomber_campaign.english import counted
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission import advice, prospects
from bomber_campaign.gui.mission.decisions.decision import Ask, Button, Decision, Desk
from bomber_campaign.gui.mission.decisions.put_down import ComeDownDialog
from bomber_campaign.gui.mission.decisions.rearrange import RearrangeDialog, in_words
from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.referee.questions import Choice, Offer, Question
from bomber_campaign.rules.damage.fuel import turns_to_base
from bomber_campaign.rules.flight.abort import cause_to_abort
from bomber_campaign.rules.flight.crew_moves import Rearrange
from bomber_campaign.rules.flight.formation import slowed_by
from bomber_campaign.rules.flight.turn import next_zone
from bomber_campaign.rules.state import Flight


def offer_buttons(desk: Desk) -> list[Button]:
    return [_button(desk, question) for question in desk.controller.session.offered]


def _button(desk: Desk, question: Question) -> Button:
    name, flight = question.name, desk.flight
    if isinstance(question, Rearrange):
        label = "Crew and ammunition…" if question.donors() else "Move crew…"
        return Button(Action(name, label, "M"), lambda: RearrangeDialog(desk, question).open())
    if name == "come_down":
        action = Action(name, "Come down…", "D", "Give her up here: land, ditch or bail out.")
        return Button(action, lambda: ComeDownDialog(desk, question).open())
    label, key, consequence = _ORDERS[name]

    def confirm() -> None:
        def take() -> None:
            desk.controller.take(Choice(name, True))

        dialogs.confirm(desk.screen, f"{label}?", consequence(flight), take, accept=label)

    return Button(Action(name, f"{label}…", key, consequence(flight)), confirm)


_ORDERS: dict[str, tuple[str, str, Callable[[Flight], str]]] = {
    "abort": ("Turn back", "T", prospects.turning_back),
    "drop_bombs": ("Jettison bombs", "J", prospects.jettisoning),
}


class GoOn(Decision):
    """Play has stopped for an offer. The primary button is the suggestion, which is mostly to go on."""

    def __init__(self, desk: Desk, offer: Offer) -> None:
        super().__init__(desk)
        self._offer, self._suggested = offer, advice.choice_from(desk.flight, offer)

    def ask(self) -> Ask:
        desk, moment = self.desk, self._offer.moment
        headline, label = _situation(desk.flight, moment)
        go_on = Button(Action("go_on", label), lambda: desk.controller.take(None))
        if self._suggested is None:
            return Ask(headline, _worry(desk.flight, moment), go_on, hint=moment)
        suggestion, consequence, primary = self._advise(self._suggested)
        instead = replace(go_on, action=replace(go_on.action, key="G"))
        return Ask(f"Suggested: {suggestion}.", consequence, primary, (instead,), "suggestion")

    def _advise(self, choice: Choice) -> tuple[str, str, Button]:
        desk = self.desk

        def taking(label: str, action: str = choice.name) -> Button:
            return Button(Action(action, label), lambda: desk.controller.take(choice))

        if choice.name in _ORDERS:
            label, _, consequence = _ORDERS[choice.name]
            return label.lower(), consequence(desk.flight), taking(label)
        if choice.name == "come_down":
            label, risks = prospects.way_down(desk.flight, choice.answer)
            dialog = _button(desk, next(each for each in self._offer.questions if each.name == choice.name))
            return f"{label.lower()} here", risks, replace(dialog, action=Action(choice.name, "Come down…"))
        label = "Make the move" if choice.answer.get("moves") else "Pass ammunition"
        return (
            "move crew" if choice.answer.get("moves") else label.lower(),
            f"{in_words(desk, choice.answer)}.",
            taking(label, "suggested"),
        )


def _situation(flight: Flight, moment: str) -> tuple[str, str]:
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
