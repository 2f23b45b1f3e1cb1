"""Prove returns at length: honest ones all verify, and mangled ones never crash. It times a raid too.

Run it from a checkout: python -m benchmarks.returns
"""

import argparse
import time
from collections import Counter
from contextlib import closing
from random import Random

from msgspec.structs import replace

from bomber_campaign.autopilot.policy import POLICIES
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.campaign.post.mission_return import Return
from bomber_campaign.records.group.group_report import group_bulletin
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from tests.post.mangling import mangled
from tests.post.pilots import collation_of, fields_of, kestrel, last_returns, practised
from tests.rules.random_policy import RandomPolicy

TOURS = (
    ("eighth", ("random_events", "lead_crew", "crew_experience", "mechanical_failures"), 1),
    ("eighth", ("airfield", "random_events"), 1),
    ("eighth", ("airfield", "bomb_on_leader", "random_events", "formation_integrity"), 3),
    ("b17g", ("spray_fire", "route_weather"), 1),
    ("foggia", ("random_events",), 2),
    ("lancaster", ("airfield",), 1),
    ("lancaster", (), 2),
    ("liberator", (), 1),
    ("benghazi", (), 1),
)


def honest(raids: int) -> list[tuple[FieldOrder, Return]]:
    """Every other raid has a seed, and they are flown in turn by `best`, `plain` and at random."""
    flown = []
    for seed, (theatre, options, bombers) in enumerate(TOURS):
        with closing(SavedTour.create(None, TourPlan(theatre, seed, options, bombers=bombers))) as tour:
            for raid in range(1, raids + 1):
                target = Random(seed * 100 + raid).choice(list(tour.theatre.targets))
                order = FieldOrder(theatre=theatre, options=options, target=target, raid=raid)
                tour.give_orders(order := replace(order, seed=raid if raid % 2 else None))
                fly_next_mission(
                    tour, (POLICIES["best"](), POLICIES["plain"](), RandomPolicy(raid))[raid % 3]
                )
                flown += [(order, sent) for sent in last_returns(tour)]
    return flown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--raids", type=int, default=16, help="of each tour")
    parser.add_argument("--mangled", type=int, default=4_000)
    wanted = parser.parse_args()

    flown = honest(wanted.raids)
    failed = [each for order, sent in flown for each in collation_of(order, sent).left_out]
    feet = sum(any(roll.again for roll in sent.rolls) for _, sent in flown)
    print(f"{len(flown) - len(failed)} of {len(flown)} honest returns verified; {feet} spent a rabbit's foot")

    random, flaws, slowest = Random(1), Counter[str](), 0.0
    for _ in range(wanted.mangled):
        order, sent = random.choice(flown)
        data, start = mangled(fields_of(sent), random), time.process_time()
        collation = collation_of(order, data)
        if collation.verified:
            group_bulletin(collation).text("html")
        slowest = max(slowest, time.process_time() - start)
        flaws[collation.received[0].flaw or "verified"] += 1
        failed += [each for each in collation.received if each.flaw == "unflyable"]
    print(f"{wanted.mangled} mangled: {dict(flaws.most_common())}; the slowest took {slowest * 1000:.0f} ms")

    order = kestrel()
    returns, start = [practised(order, f"Bomber {number}") for number in range(36)], time.process_time()
    collation, verified = collation_of(order, *returns), time.process_time()
    group_bulletin(collation).text("html")
    print(f"36 returns: {verified - start:.2f} s to verify, {time.process_time() - verified:.2f} s to report")
    if failed:
        raise SystemExit("\n".join(f"{each.name}: {each.reason}" for each in failed))


if __name__ == "__main__":
    main()
