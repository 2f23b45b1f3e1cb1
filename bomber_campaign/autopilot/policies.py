"""The policies that the command line and the game can name."""

from collections.abc import Callable

from .plain import Plain
from .policy import Policy

POLICIES: dict[str, Callable[[], Policy]] = {"plain": Plain, "best": Plain}
