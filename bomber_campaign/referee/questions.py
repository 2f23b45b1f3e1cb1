"""What the rules ask. Answers are plain data, so that they can be saved and scripted."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from bomber_campaign.charts.chart import Chart
from bomber_campaign.referee.log import Modifier

Answer = Any
"""True or false, a name, or a list or table of those."""


class IllegalAnswer(ValueError):
    pass


class Question:
    """A decision with its legal answers. As an offer, `refusal` is the answer that leaves it be."""

    refusal: Answer = False

    def __init__(self, name: str, choices: Sequence[Answer] = (False, True), subject: str = "") -> None:
        self.name = name
        self.choices = choices
        self.subject = subject
        """What it is about, where the same question is asked of several things."""

    def check(self, answer: Answer) -> None:
        """Raise IllegalAnswer, with the cause, unless the rules allow this answer."""
        if not any(type(answer) is type(choice) and answer == choice for choice in self.choices):
            legal = ", ".join(
                str(choice).lower() if isinstance(choice, bool) else str(choice) for choice in self.choices
            )
            raise self.illegal(f"{answer!r} is not one of {legal}")

    def illegal(self, cause: str) -> IllegalAnswer:
        return IllegalAnswer(f"{self.name}: {cause}")


class Pick(Question):
    """Choose a list of different names from `choices`: exactly `count`, or any number if that is None."""

    def __init__(
        self, name: str, choices: Sequence[str], count: int | None = None, subject: str = ""
    ) -> None:
        super().__init__(name, choices, subject)
        self.count = count

    def check(self, answer: Answer) -> None:
        if not isinstance(answer, list):
            raise self.illegal(f"{answer!r} is not a list")
        for item in answer:
            super().check(item)
        if len(set(answer)) < len(answer):
            raise self.illegal(f"{answer!r} names one twice")
        if self.count is not None and len(answer) != self.count:
            raise self.illegal(f"choose {self.count}, not {len(answer)}")


class Offer(Struct, frozen=True):
    """What the player may do at some moment. Play stops for it unless it is `quiet`."""

    moment: str
    questions: Sequence[Question] = ()
    quiet: bool = False
    passed: tuple[str, ...] = ()
    """What has had its turn at this stop. A script or policy skips these, so that it never loops."""


class Choice(Struct, frozen=True):
    """An offer taken up."""

    name: str
    answer: Answer


class DiceWanted(Struct, frozen=True):
    """Play waits for the player to roll real dice."""

    chart: Chart
    modifiers: tuple[Modifier, ...]


Prompt = Question | Offer | DiceWanted
