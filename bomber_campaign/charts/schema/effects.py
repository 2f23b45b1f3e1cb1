"""Read an effect cell: verbs from a closed list, joined by "then". Nothing is ever evaluated."""

import re
from collections.abc import Mapping

from msgspec import Struct

from bomber_campaign.charts.chart import Effect
from bomber_campaign.charts.house.conditions import OF_A_FLIGHT, read_conditions
from bomber_campaign.charts.schema.columns import Names, one_of, whole_number


class Number(Struct, frozen=True):
    low: int
    high: int


class Name(Struct, frozen=True):
    """A name of some kind that the tables define. It may be the `rest` of the effect, or `many` names."""

    kind: str
    rest: bool = False
    many: bool = False


Argument = Number | Name | tuple[str, ...]
"""A whole number, a defined name, or one of some fixed words."""


class Verb(Struct, frozen=True):
    meaning: str
    arguments: tuple[Argument, ...] = ()
    needs: str = ""
    """What an earlier step must have settled: a section, wing, engine or tank; or that no shell did this."""
    gives: str = ""


CONDITIONS = Name("conditions", rest=True)

Verbs = Mapping[str, Verb]

_MOST_NAMES = 20


def read_effects(text: str, verbs: Verbs, names: Names) -> tuple[Effect, ...]:
    """Raises ValueError, with the cause, for anything that `verbs` does not allow."""
    steps = re.split(r" then ", text, flags=re.IGNORECASE)
    return tuple(_read_effect(step.split(), verbs, names) for step in steps)


def _read_effect(tokens: list[str], verbs: Verbs, names: Names) -> Effect:
    verb = one_of("effect", tokens[0] if tokens else "", verbs)
    words: list[str] = []
    numbers: list[int] = []
    for argument, text in _paired(verb, verbs[verb].arguments, tokens[1:]):
        if isinstance(argument, Number):
            numbers.append(whole_number(text, argument.low, argument.high))
        elif argument == CONDITIONS:
            return Effect(verb, (text,), when=read_conditions(text, OF_A_FLIGHT, names))
        elif isinstance(argument, Name):
            words.append(names.resolve(argument.kind, text))
        else:
            words.append(one_of("word", text, argument))
    return Effect(verb, tuple(words), tuple(numbers))


def _paired(verb: str, arguments: tuple[Argument, ...], tokens: list[str]) -> list[tuple[Argument, str]]:
    last = arguments[-1] if arguments else None
    if isinstance(last, Name) and len(tokens) > len(arguments):
        if last.rest:
            tokens = [*tokens[: len(arguments) - 1], " ".join(tokens[len(arguments) - 1 :])]
        elif last.many and len(tokens) <= _MOST_NAMES:
            arguments = (*arguments, *[last] * (len(tokens) - len(arguments)))
    if len(tokens) != len(arguments):
        raise ValueError(f'write this effect as "{usage(verb, arguments)}"')
    return list(zip(arguments, tokens, strict=True))


def usage(verb: str, arguments: tuple[Argument, ...]) -> str:
    return " ".join([verb, *map(_placeholder, arguments)])


def _placeholder(argument: Argument) -> str:
    if isinstance(argument, Number):
        return "NUMBER"
    if isinstance(argument, Name):
        return argument.kind.upper().replace(" ", "_") + ("..." if argument.many else "")
    return "|".join(argument)
