"""The airfield's charts. Its rules are played between raids, in campaign/airfield."""

from bomber_campaign.rules.moments.steps import OptionalRule

RULE = OptionalRule(__name__)
AIRFIELD = RULE.id
