"""The dice that a chart is rolled with, and the chance behind every seeded draw."""

import itertools
import re
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Final, TypeVar

T = TypeVar("T")
Faces = tuple[int, ...]

_MOST_THROWS = 10_000
_WORD = 26


class Chance:
    """Draws that one seed makes alike on every Python, which promises that only of `random()`."""

    def __init__(self, seed: str | int) -> None:
        generator = Random(seed)
        self.random: Final = generator.random
        self._words: list[int] = []

    def choice(self, among: Sequence[T]) -> T:
        """Take just enough bits of a word, and try again if they go past the end. Saved seeds rely on it."""
        if not among:
            raise IndexError("there is nothing to choose among")
        unwanted = _WORD - len(among).bit_length()
        while (place := self._word() >> unwanted) >= len(among):
            pass
        return among[place]

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def _word(self) -> int:
        """The 53 bits of a `random()` are the top 27 of one of the generator's words, and 26 of the next."""
        if not self._words:
            first, second = divmod(int(self.random() * 2**53), 2**_WORD)
            self._words = [second, first >> 1]
        return self._words.pop()


class Dice:
    """Some dice of one kind, read as their sum, or for d66 as tens and units."""

    def __init__(self, name: str, count: int, sides: int) -> None:
        self.name: Final = name
        self.count: Final = count
        self.sides: Final = sides
        self.throws: Final = tuple(itertools.product(range(1, sides + 1), repeat=count))
        self.outcomes: Final = tuple(self.natural(faces) for faces in self.throws)
        """The natural roll of each equally likely throw."""
        self.naturals: Final = tuple(sorted(set(self.outcomes)))
        self.highest: Final = self.naturals[-1]

    def natural(self, faces: Faces) -> int:
        return faces[0] * 10 + faces[1] if self.name == "d66" else sum(faces)

    def faces(self, natural: int) -> Faces:
        """A throw that makes this natural roll, for when only the total is known."""
        throws = [faces for faces in self.throws if self.natural(faces) == natural]
        if not throws:
            raise ValueError(f"{self.name} cannot roll {natural}")
        return throws[len(throws) // 2]


@cache
def dice_named(name: str) -> Dice:
    """Dice from their name: 1d6, 2d6, d66, 1d20 and so on."""
    if name == "d66":
        return Dice(name, 2, 6)
    match = re.fullmatch(r"([1-9]?)d([1-9][0-9]?|100)", name)
    if not match or int(match[2]) < 2 or int(match[2]) ** int(match[1] or 1) > _MOST_THROWS:
        raise ValueError(f'no dice "{name}"; use 1d6, 2d6, d66 or the like')
    return Dice(name, int(match[1]), int(match[2])) if match[1] else dice_named(f"1{name}")
