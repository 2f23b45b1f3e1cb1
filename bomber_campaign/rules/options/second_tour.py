"""Signing on from the start for a second tour. It sets the tour's length, and takes no part in a mission."""

from bomber_campaign.rules.moments.steps import OptionalRule

RULE = OptionalRule(__name__)
SECOND_TOUR = RULE.id
