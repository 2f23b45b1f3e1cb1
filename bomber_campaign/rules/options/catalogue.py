"""The optional rules. All are off unless chosen for the tour."""

from msgspec import Struct

from bomber_campaign.charts.theatre import Theatre

RANDOM_EVENTS = "random_events"
SPRAY_FIRE = "spray_fire"
PILOT_QUALITY = "pilot_quality"
FRONT_TURRET = "front_turret"
SECOND_TOUR = "second_tour"


class OptionalRule(Struct, frozen=True):
    id: str
    name: str
    meaning: str
    procedures: tuple[str, ...] = ("day", "night")


OPTIONS = (
    OptionalRule(
        RANDOM_EVENTS,
        "Random events",
        "Engine trouble, near collisions, and a lucky rabbit's foot.",
        ("day",),
    ),
    OptionalRule(SPRAY_FIRE, "Spray fire", "Spend extra bursts to scare fighters off, and risk a jam."),
    OptionalRule(
        PILOT_QUALITY, "Green and ace pilots", "Some enemy pilots are easy meat, and some are deadly."
    ),
    OptionalRule(FRONT_TURRET, "Front turret", "The bomb aimer may fire over the target.", ("night",)),
    OptionalRule(SECOND_TOUR, "Two tours", "Sign on from the start for a second tour."),
)


def options_for(theatre: Theatre) -> list[OptionalRule]:
    """Those that change anything in this campaign."""
    campaign = theatre.campaign
    return [
        option
        for option in OPTIONS
        if campaign.procedure in option.procedures
        and (option.id != SECOND_TOUR or campaign.second_tour_length)
    ]
