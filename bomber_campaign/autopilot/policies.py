"""The policies that the command line and the game can name."""

from collections.abc import Callable

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.policy import Policy

POLICIES: dict[str, Callable[[], Policy]] = {"plain": Plain, "best": Best}
