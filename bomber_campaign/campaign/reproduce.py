"""Write the mission in hand as a script, so that a bug report can fly it again."""

import shlex
from contextlib import suppress
from functools import partial

from bomber_campaign.autopilot.script import Script, write_script
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.charts.chart import Chart
from bomber_campaign.charts.dice import Faces
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question
from bomber_campaign.referee.session import Session, Turn
from bomber_campaign.referee.tape import TapeReferee
from bomber_campaign.rules.state import Flight

SCRIPT_NAME = "mission.toml"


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
    words = ["bomber-campaign", "fly", "--theatre", tour.info.theatre, "--mission", str(tour.next_number)]
    words += [word for option in tour.info.options for word in ("--option", option)]
    words += [word for mod in tour.mods for word in ("--mod", mod.name)]
    if tour.practice and tour.practice.target:
        words += ["--target", tour.practice.target]
    command = " ".join(shlex.join([*words, "--script", SCRIPT_NAME]).split())
    script = write_script(mission_script(tour, session))
    return f"# Save this as {SCRIPT_NAME}, and run:\n#   {command}\n\n{script}"
