"""What things are worth, counted in men. These are judgement; the chances come from the charts."""

from bomber_campaign.rules.state import Flight

DEATH = 1.3
"""Worse than a man captured or invalided, who counts 1."""
VICTORY = 4.0
AIRCRAFT = 1.0

LIGHT_WOUND = 0.08
GUNNER = 0.15
"""The further harm that comes of a station standing idle."""
PART = 0.08
"""For a part that fails, and again for each point that it takes from a landing or a bomb run."""
TROUBLE = {
    "heat_out": 0.3,
    "oxygen_hit": 0.08,
    "oxygen_fire": 1.2,
    "stop_engine": 0.9,
    "oil_leak": 0.6,
    "runaway": 2.2,
    "engine_fire": 1.9,
    "fuel_leak": 3.0,
}
"""The effects whose cost shows only later in the flight."""

PAST_THE_GUNS = 0.62
"""The share of a day fighter's threat that is left once the guns have had their turn."""
PAST_THE_GUNS_BY_NIGHT = 0.8
LAME = 0.6
"""How much more a shell costs for each engine that has stopped."""

BURST = 0.012
"""What a burst is worth to a gun that has only half of what it will need."""
AMPLE = 0.6
"""A gun fires freely while it expects to need no more than this share of its bursts."""
JAM = 0.04
"""What a jammed gun costs for each wave still to come."""

FOOT = 2.5
"""A last rabbit's foot is kept for a roll that costs this much."""

BACK = ("fit", "tour_complete")
ALIVE = (*BACK, "captured", "invalided")


def in_tenths(flight: Flight) -> int:
    """What a finished mission cost. This is the measure that every choice is meant to keep low."""
    men = sum(0 if man.fate in BACK else 1 if man.fate in ALIVE else DEATH for man in flight.crew.values())
    return round(10 * (men + AIRCRAFT * (flight.result == "defeat") - VICTORY * (flight.result == "victory")))
