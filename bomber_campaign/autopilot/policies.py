"""The policies that the command line and the game can name."""

from collections.abc import Callable

from .best.policy import Best
from .plain import Plain
from .policy import Policy

POLICIES: dict[str, Callable[[], Policy]] = {"plain": Plain, "best": Best}
