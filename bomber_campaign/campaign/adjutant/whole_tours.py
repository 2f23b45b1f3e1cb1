"""Fly whole tours in memory, with their crews and any life between raids, and add up how they went."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import Struct, field

from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.policy import POLICIES, Policy, fly_quickly
from bomber_campaign.autopilot.study.simulation import Tally, Trial
from bomber_campaign.autopilot.study.workers import share_out
from bomber_campaign.campaign.adjutant.advisers import ADVISERS
from bomber_campaign.campaign.airfield import gap, war, wishes
from bomber_campaign.campaign.airfield.ground import GroundState
from bomber_campaign.campaign.airfield.plan import Adviser, GroundPlan
from bomber_campaign.campaign.founding import TourPlan, found
from bomber_campaign.campaign.quick_raid import fly_together
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.questions import Question
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.rules.state import Flight

NEARER, FURTHER, ARMOUR = "nearer", "further", "armour"
_TOURS_A_BATCH = 5
_RAIDS_FOR_EACH_THAT_COUNTS = 10
"""With tables under which nothing ever counts, a tour is given up after so many."""

Option = tuple[str, str]
"""A kind of decision, and one answer to it."""


class Estimate(NamedTuple):
    mean: float
    error: float


class TourTally(Struct):
    missions: Tally = field(default_factory=Tally)
    sums: list[tuple[int, int, int]] = []
    """Each tour's bomber-missions, victories and men lost."""
    verdicts: Counter[str] = field(default_factory=Counter)
    offered: Counter[Option] = field(default_factory=Counter)
    taken: Counter[Option] = field(default_factory=Counter)

    @property
    def victory(self) -> Estimate:
        return self._a_mission(1)

    @property
    def crew_lost(self) -> Estimate:
        return self._a_mission(2)

    def _a_mission(self, column: int) -> Estimate:
        """One tour's missions hang together, so tours are the samples."""
        flown, whole = sum(each[0] for each in self.sums), sum(each[column] for each in self.sums)
        residuals = Measure()
        for each in self.sums:
            residuals.note(each[column] * flown - whole * each[0])
        return Estimate(whole / flown, residuals.error * len(self.sums) / flown**2)

    def absorb(self, other: "TourTally") -> None:
        self.missions.absorb(other.missions)
        self.sums += other.sums
        self.verdicts += other.verdicts
        self.offered += other.offered
        self.taken += other.taken

    def note_choices(self, plan: GroundPlan) -> None:
        """An option is offered if it could have been had, and something else could have too."""
        choices = [(("favour", each.favour), each.bought) for each in plan.purchases if each.affordable]
        for decision in (each for each in plan.decisions if len(each.open) > 1):
            if decision.kind in (wishes.FIT, wishes.REPLACEMENT):
                named = {each: _named(plan, decision.kind, each) for each in decision.open if each}
                chosen = named.get(decision.chosen)
                choices += [((decision.kind, each), each == chosen) for each in dict.fromkeys(named.values())]
            elif decision.kind == wishes.TARGET:
                choices += _by_distance(plan)
        self.offered.update(option for option, _ in choices)
        self.taken.update(option for option, taken in choices if taken)


def _named(plan: GroundPlan, kind: str, answer: str) -> str:
    """Armour is one fit, whichever section has it."""
    return ARMOUR if kind == wishes.FIT and plan.tables.fits[answer].row.armours else answer


def _by_distance(plan: GroundPlan) -> list[tuple[Option, bool]]:
    free = war.targets_on_offer(plan)[: plan.tables.figures.targets]
    if plan.target_id not in free or len({plan.theatre.targets[each].zone for each in free}) < 2:
        return []
    further = any(plan.theatre.targets[each].zone < plan.target.zone for each in free)
    return [((wishes.TARGET, NEARER), not further), ((wishes.TARGET, FURTHER), further)]


def pass_the_gap(tour: Tour, ground: GroundState, adviser: Adviser) -> GroundPlan:
    referee = QuickReferee(tour.theatre.charts, Chance(ground.seed), _no_question)
    gap.Gap(tour.theatre).play_turn(ground, referee)
    plan = gap.work_out(ground, tour, adviser)
    gap.carry_out(plan, tour)
    return plan


def _no_question(question: Question) -> None:
    raise question.illegal("the rolls between raids ask nothing")


def _fly(flights: dict[int, Flight], policy: Policy, seed: str) -> None:
    if len(flights) == 1:
        fly_quickly(next(iter(flights.values())), policy, Chance(seed))
    else:
        fly_together(flights, policy, seed)


def fly_tour(trial: Trial, bombers: int, ground: str, serial: int) -> TourTally:
    """Its dice are seeded by its serial number, so it matters not who flies it, or when."""
    seed = int(Chance(f"{trial.seed}/tour/{serial}").random() * 2**53)
    plan = TourPlan(trial.theatre, seed, trial.options, aircraft=trial.aircraft, bombers=bombers)
    tour, tally = found(trial.tables(), plan), TourTally()
    policy, adviser, between = POLICIES[trial.policy](), ADVISERS[ground](), None
    while not tour.standing.verdict and len(tour.raids) < _RAIDS_FOR_EACH_THAT_COUNTS * tour.info.length:
        if tour.has_airfield:
            tally.note_choices(pass_the_gap(tour, between or gap.open_gap(tour)[0], adviser))
        flights = tour.take_off()
        flew = {crew: tour.crew_of(crew) for crew in flights}
        _fly(flights, policy, f"{seed}/{len(tour.raids)}")
        tour.close_record(flights, tour.draw_replacements(flights), {})
        between = gap.open_gap(tour, flights, flew)[0] if tour.has_airfield else None
        for flight in flights.values():
            tally.missions.note(flight)
    measures = tally.missions.measures
    tally.sums.append((tally.missions.missions, measures["victory"].total, measures["crew_lost"].total))
    tally.verdicts[tour.standing.verdict or "unfinished"] += 1
    return tally


def _fly_batch(trial: Trial, bombers: int, ground: str, serials: range) -> TourTally:
    tally = TourTally()
    for serial in serials:
        tally.absorb(fly_tour(trial, bombers, ground, serial))
    return tally


def simulate_tours(
    trial: Trial,
    tours: int,
    bombers: int = 1,
    ground: str = "best",
    jobs: int = 1,
    flown: Callable[[int], None] | None = None,
) -> TourTally:
    """`flown` hears how many more tours are done, as each batch comes in."""
    size, total = max(1, _TOURS_A_BATCH // bombers), TourTally()
    serials = (range(start, min(start + size, tours)) for start in range(0, tours, size))
    batches = (partial(_fly_batch, trial, bombers, ground, each) for each in serials)
    for tally in share_out(batches, max(1, min(jobs, tours // size))):
        total.absorb(tally)
        if flown:
            flown(len(tally.sums))
    return total
