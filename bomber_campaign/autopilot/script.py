"""A script forces a mission's dice and answers, for a modder, a bug report or a test."""

import json
import tomllib
from collections import Counter
from collections.abc import Callable
from functools import partial

import msgspec
from msgspec import Struct

from bomber_campaign.autopilot.policy import Policy, fly_under
from bomber_campaign.charts.chart import Chart
from bomber_campaign.charts.dice import Chance, Faces
from bomber_campaign.charts.house.house_rows import QuestionRow
from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.layers import defined_anywhere, is_stock_chart
from bomber_campaign.charts.schema.contracts import OF_THE_MOMENT, PRINTED_QUESTIONS
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.referee.log import Entry, Modifier
from bomber_campaign.referee.questions import Answer, Choice, Offer, Pick, Question
from bomber_campaign.referee.recorder import Recorder, take_in_order
from bomber_campaign.referee.session import Thrower
from bomber_campaign.rules.flight.briefing import Experience
from bomber_campaign.rules.state import Flight

MOST_ROLLS = 20_000


class BadScript(ValueError):
    pass


class Script(Struct, forbid_unknown_fields=True):
    dice: dict[str, list[int]] = {}
    answers: dict[str, list[Answer]] = {}
    crew: dict[str, Experience] = {}
    aircraft: str = ""
    rabbits_feet: int = 0
    rerolls: dict[str, list[int]] = {}
    """The rolls of each chart, counted from 1 in `dice`, that a rabbit's foot is spent on."""


def read_script(text: str, theatre: Theatre) -> Script:
    try:
        tables = tomllib.loads(text)
        _check_lists(tables)
        script = msgspec.convert(tables, Script)
    except RecursionError as error:
        raise BadScript("its brackets are nested too deeply") from error
    except (ValueError, msgspec.ValidationError) as error:
        raise BadScript(str(error)) from error
    if script.aircraft and fold(script.aircraft) not in map(fold, theatre.types):
        raise BadScript(no_such("aircraft", script.aircraft, theatre.types))
    theatre = theatre.flying(script.aircraft)
    if faults := _dice_faults(script, theatre) + _other_faults(script, theatre):
        raise BadScript("; ".join(faults))
    return script


def _check_lists(tables: dict[str, object]) -> None:
    """Name the line at fault. TOML reads an unquoted G-4.squadron as a table inside G-4."""
    for title in ("dice", "answers", "rerolls"):
        table = tables.get(title)
        for name, value in table.items() if isinstance(table, dict) else ():
            if isinstance(value, dict) and value and title != "answers":
                raise BadScript(f'{title}: put a dotted chart id in quotes: "{name}.{next(iter(value))}"')
            if not isinstance(value, list):
                raise BadScript(f"{title}: {name} must be a list, in square brackets")


def _dice_faults(script: Script, theatre: Theatre) -> list[str]:
    faults = [no_such("chart", name, theatre.charts) for name in script.rerolls if name not in theatre.charts]
    if any(place < 1 for places in script.rerolls.values() for place in places):
        faults.append("rerolls: a chart's rolls are counted from 1")
    for name, naturals in script.dice.items():
        if name in theatre.charts:
            dice = next(iter(theatre.charts[name].values())).dice
            faults += [
                f"{name} is rolled with {dice.name}, which cannot roll {n}"
                for n in naturals
                if n not in dice.naturals
            ]
        elif not is_stock_chart(name):
            faults.append(no_such("chart", name, theatre.charts))
    return faults


def _other_faults(script: Script, theatre: Theatre) -> list[str]:
    questions = (*PRINTED_QUESTIONS, *theatre.house.questions, *defined_anywhere((), QuestionRow, "question"))
    faults = [no_such("question", name, questions) for name in script.answers if name not in questions]
    crew = theatre.kind().crew
    faults += [no_such("station", name, crew) for name in script.crew if name not in crew]
    counts = [script.rabbits_feet, *(n for past in script.crew.values() for n in (past.missions, past.kills))]
    return [*faults, "missions, kills and rabbit's feet cannot be negative"] if min(counts) < 0 else faults


def write_script(script: Script) -> str:
    """As TOML that `read_script` reads back."""
    lines = [f"aircraft = {_toml(script.aircraft)}", f"rabbits_feet = {script.rabbits_feet}"]
    for title, table in msgspec.to_builtins(script).items():
        if isinstance(table, dict) and table:
            lines += ["", f"[{title}]", *(f"{_toml(key)} = {_toml(value)}" for key, value in table.items())]
    return "\n".join(lines) + "\n"


def _toml(value: Answer) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class ScriptReferee(Recorder):
    """Takes what the script gives, in order, and leaves the rest to free dice and a policy.

    Free dice from a `Thrower` fall just as they would in a session.
    """

    def __init__(
        self,
        flight: Flight,
        script: Script,
        policy: Policy,
        dice: Chance | Thrower,
        heard: Callable[[Entry], None],
    ) -> None:
        super().__init__(flight.theatre.charts, heard)
        self._flight = flight
        self._script = script
        self._policy = policy
        self._dice = dice
        self._asked: Counter[str] = Counter()
        self._thrown: Counter[str] = Counter()
        self._rerolled: list[tuple[str, int]] = []
        self._turn, self._before_turn = -1, dict[str, int]()

    def begin_turn(self) -> None:
        self._turn += 1
        self._before_turn = dict(self.rolled)

    def throw(self, chart: Chart, index: int, modifiers: tuple[Modifier, ...]) -> Faces:
        faces = self._next_throw(chart, index)
        while self._thrown[chart.id] in self._script.rerolls.get(chart.id, ()):
            if self._flight.feet <= 0:
                raise BadScript(
                    f"rerolls: no rabbit's foot is held at roll {self._thrown[chart.id]} of {chart.id}"
                )
            self._flight.feet -= 1
            self._rerolled.append((chart.id, index))
            faces = self._next_throw(chart, index)
        return faces

    def _next_throw(self, chart: Chart, index: int) -> Faces:
        if self._thrown.total() >= MOST_ROLLS:
            raise BadScript(
                f"the mission has gone past {MOST_ROLLS:,} rolls; {chart.id} may be rolled again for ever"
            )
        naturals, taken = self._script.dice.get(chart.id), self._thrown[chart.id]
        self._thrown[chart.id] += 1
        if not naturals:
            return self._free_throw(chart, index)
        try:
            return chart.dice.faces(naturals[min(taken, len(naturals) - 1)])
        except ValueError as error:
            raise BadScript(f"{chart.id}: {error}") from error

    def _free_throw(self, chart: Chart, index: int) -> Faces:
        if not callable(self._dice):
            return self._dice.choice(chart.dice.throws)
        this_turn = index - self._before_turn.get(chart.id, 0)
        return self._dice(self._turn, chart, this_turn, self._rerolled.count((chart.id, index)))

    def was_rerolled(self, chart_id: str, index: int) -> bool:
        return (chart_id, index) in self._rerolled

    def answer_to(self, question: Question, offered: bool = False) -> Answer:
        answers, asked = self._script.answers.get(question.name, []), self._asked[question.name]
        self._asked[question.name] += 1
        # When answers that name who or what is there run out, the policy takes over. Any other repeats.
        passing = question.name in OF_THE_MOMENT or isinstance(question, Pick)
        if asked < len(answers) or (answers and not passing):
            answer = answers[min(asked, len(answers) - 1)]
            question.check(answer)
            return answer
        declined = offered and not self._policy.takes_offers
        return question.refusal if declined else self._policy.answer(self._flight, question)

    def choice_from(self, offer: Offer) -> Choice | None:
        return take_in_order(offer, lambda question: self.answer_to(question, offered=True))


def fly_script(
    flight: Flight, script: Script, policy: Policy, dice: Chance | Thrower, heard: Callable[[Entry], None]
) -> None:
    """Raises BadScript or IllegalAnswer if the script cannot be flown."""
    referee_for = partial(ScriptReferee, flight, script, dice=dice, heard=heard)
    fly_under(flight, policy, referee_for, ScriptReferee.begin_turn).flush()
