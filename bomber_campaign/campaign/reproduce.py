"""Write the mission in hand as a script, so that a bug report can fly it again."""

import shlex
from contextlib import suppress
from functools import partial
from textwrap import indent

from msgspec.structs import replace

from bomber_campaign.autopilot.script import Script, write_script
from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.campaign.orders.order_file import write_order
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.charts.chart import Chart
from bomber_campaign.charts.dice import Faces
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question
from bomber_campaign.referee.session import Session, Turn
from bomber_campaign.referee.tape import TapeReferee
from bomber_campaign.rules.state import Flight

SCRIPT_NAME, ORDER_NAME = "mission.toml", "order.toml"


class _Transcriber(TapeReferee):
    """Plays a turn back, writing each roll and answer into a script in the order that one gives them."""

    def __init__(self, session: Session[Flight], number: int, turn: Turn, script: Script) -> None:
        source = partial(session.unseen_dice, number)
        super().__init__(session.game.charts, turn.tape, source, lambda entry: None)
        self._script = script

    def throw(self, chart: Chart, index: int, modifiers: tuple[Modifier, ...]) -> Faces:
        faces = super().throw(chart, index, modifiers)
        self._script.dice.setdefault(chart.id, []).append(chart.dice.natural(faces))
        return faces

    def answer_to(self, question: Question) -> Answer:
        answer = super().answer_to(question)
        self._script.answers.setdefault(question.name, []).append(answer)
        return answer

    def choice_from(self, offer: Offer) -> Choice | None:
        choice = super().choice_from(offer)
        for question in (question for question in offer.questions if question.name not in offer.passed):
            taken = choice if choice and choice.name == question.name else None
            self._script.answers.setdefault(question.name, []).append(
                taken.answer if taken else question.refusal
            )
            if taken:
                break
        return choice


def mission_script(tour: Tour, session: Session[Flight]) -> Script:
    """Everything rolled and decided so far, up to the next prompt or to where the rules fail."""
    feet = tour.crews[tour.watched].feet
    script = Script(crew=dict(tour.experience), aircraft=tour.bomber.type, rabbits_feet=feet)
    for number, turn in enumerate(session.turns):
        # The last turn ends in a Pause, or in the very failure that is being reported.
        with suppress(Exception):
            referee = _Transcriber(session, number, turn, script)
            session.game.play_turn(session.game.decode(turn.checkpoint), referee)
    return script


def reproduction(tour: Tour, session: Session[Flight]) -> str:
    """The script as TOML, headed by the command that flies it."""
    order = _order_flown(tour, session.state)
    number = (order and order.mission) or tour.next_number
    words = ["bomber-campaign", "fly", "--theatre", tour.info.theatre, "--mission", str(number)]
    words += [word for option in tour.info.options for word in ("--option", option)]
    words += [word for mod in tour.mods for word in ("--mod", mod.name)]
    if tour.practice and tour.practice.target:
        words += ["--target", tour.practice.target]
    preamble = ""
    if order:
        words += ["--order", ORDER_NAME]
        lines = indent(write_order(order), "#   ", lambda _: True)
        preamble = f"# Save these lines, without their #, as {ORDER_NAME}:\n{lines}"
    command = " ".join(shlex.join([*words, "--script", SCRIPT_NAME]).split())
    script = write_script(mission_script(tour, session))
    return f"{preamble}# Save this as {SCRIPT_NAME}, and run:\n#   {command}\n\n{script}"


def _order_flown(tour: Tour, flight: Flight) -> FieldOrder | None:
    """All of the raid's that bears on this bomber. A file must name a target, so it names the one rolled."""
    order = tour.raids[-1].orders
    if order is None or not (order.target or flight.target_known):
        return None
    slot, target = order.slot_of(tour.bomber.name), order.target or flight.target.id
    return replace(order, target=target, place=slot.place, squadron=slot.squadron, bomber=(), notes="")
