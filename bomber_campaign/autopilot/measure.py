"""Means with their standard errors. Sums are whole numbers, so the order of adding never matters."""

import math

from msgspec import Struct

_ERRORS_IN_A_MARGIN = 1.96


class Measure(Struct):
    count: int = 0
    total: int = 0
    squares: int = 0

    def note(self, value: int) -> None:
        self.count += 1
        if value:
            self.total += value
            self.squares += value * value

    def absorb(self, other: "Measure") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        if self.count < 2:
            return 0.0
        spread = (self.count * self.squares - self.total**2) / (self.count * (self.count - 1))
        return math.sqrt(spread / self.count)

    @property
    def margin(self) -> float:
        """The true mean is this near nineteen times in twenty.

        A few flights that all ended alike show no spread at all, so it is never less than the rule of three.
        """
        return max(_ERRORS_IN_A_MARGIN * self.error, 3 / max(self.count, 3))
