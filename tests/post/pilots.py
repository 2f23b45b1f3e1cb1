"""Pilots who fly an order, and an organiser who collates what they send."""

import json
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.orders.fitting import fit, theatre_for
from bomber_campaign.campaign.orders.order_file import open_order
from bomber_campaign.campaign.post.mission_return import write_return
from bomber_campaign.campaign.post.return_reader import read_return
from bomber_campaign.campaign.post.rules_edition import rules_flown
from bomber_campaign.campaign.post.verifying import Verifier
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.records.group.collation import Collation
from bomber_campaign.saves.kept_returns import read_kept
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission

FIXTURES = Path(__file__).parents[1] / "fixtures" / "post"
ORDER_FILE, RETURN_FILE = FIXTURES / "order-v1.toml", FIXTURES / "return-v1.json"


def kestrel(**changes):
    return open_order(ORDER_FILE, lambda order: fit(replace(order, **changes)))


def collation_of(order, *returns, mods=()):
    """Each return is a Return, its fields, or its bytes."""
    collation = Collation(Verifier(order, theatre_for(order, mods), mods))
    for number, sent in enumerate(returns, 1):
        collation.add(f"{number}.json", as_bytes(sent))
    return collation


def as_bytes(sent):
    if isinstance(sent, dict):
        return json.dumps(sent).encode()
    return sent if isinstance(sent, bytes) else write_return(sent)


def fields_of(sent=None):
    """By default the fixture's, as if it had been flown under today's rules."""
    sent = sent or replace(read_return(RETURN_FILE.read_bytes()), rules=rules_flown(()))
    return json.loads(as_bytes(sent))


def last_returns(tour):
    return [read_kept(tour.file.db, mission.id) for mission in tour.last_missions.values()]


def practised(order, name, policy=None, seed=1, mods=(), dice=None):
    practice = replace(Practice.to_order(order, mods, name), dice=dice or {})
    with closing(SavedTour.for_practice(practice, seed)) as tour:
        fly_next_mission(tour, policy or Plain())
        return last_returns(tour)[0]
