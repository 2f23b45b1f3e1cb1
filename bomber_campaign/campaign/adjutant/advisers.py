"""The two ways of choosing on the ground: the first of everything, and as well as can be judged."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from statistics import fmean

from bomber_campaign.autopilot.best import prices
from bomber_campaign.campaign.adjutant import worth
from bomber_campaign.campaign.adjutant.worth import Prospect
from bomber_campaign.campaign.airfield import incidents, men, repairs, seating, war, wishes
from bomber_campaign.campaign.airfield.ground import Job, Recruit
from bomber_campaign.campaign.airfield.plan import Advice, Adviser, Dilemma, GroundPlan, Purchase
from bomber_campaign.charts.chart import Effect
from bomber_campaign.charts.house.airfield_rows import Effects, total
from bomber_campaign.charts.odds import rows
from bomber_campaign.rules.crew import ace_with, veteran_after
from bomber_campaign.rules.forecast import draws_a_fighter

_FAVOUR = 0.08
"""What a favour in hand is worth, as a share of an ordinary raid's danger."""
_A_FAVOUR_SPENT = 2.0
"""One is spent only when it buys more than that, so on average it buys so many times as much."""
_STRAIN = 0.0012
"""The same for a point of strain on one man, for the tiredness that it brings nearer."""
_NEW_MAN = 0.012
_HURT = 0.02
_A_CHANGE = 0.015
"""A new fit must be better by this much, or one would be suggested every night."""
_A_FIT_LASTS = 1.0
"""The further missions for which a new fit can be counted on to suit."""
_LONGEST_VIEW = 6
"""In missions."""


class FirstOfEach:
    """It takes whatever is listed first, and so never rests a man, makes a fit or spends a favour."""

    def pick(self, plan: GroundPlan, decision: Dilemma) -> Advice:
        return Advice(decision.open[0])

    def favours(self, plan: GroundPlan, purchases: Sequence[Purchase]) -> list[Purchase]:
        return []

    def work(self, plan: GroundPlan, crew: int, jobs: Sequence[Job]) -> list[Job]:
        return list(jobs)


class Adjutant:
    """`best` on the ground, whose choices are the suggestions."""

    def pick(self, plan: GroundPlan, decision: Dilemma) -> Advice:
        judge, reason = _JUDGES[decision.kind]
        answer = max(decision.open, key=lambda each: judge(plan, decision, each))
        return Advice(answer, reason(plan, decision, answer))

    def favours(self, plan: GroundPlan, purchases: Sequence[Purchase]) -> list[Purchase]:
        price = _of_a_favour(plan)
        gains = [(_of_purchase(plan, each) / each.cost, each) for each in purchases]
        return [each for gain, each in sorted(gains, key=lambda pair: -pair[0]) if gain > price]

    def work(self, plan: GroundPlan, crew: int, jobs: Sequence[Job]) -> list[Job]:
        """What grounds her, with enough of the holes, and then whatever saves most in an hour."""
        must, holes = {job for job in jobs if repairs.grounds_her(plan, crew, job)}, repairs.holes_in(jobs)
        for job in sorted((job for job in jobs if job.kind == "holes"), key=lambda job: job.count):
            if holes > plan.tables.figures.most_holes:
                must.add(job)
                holes -= job.count

        def urgency(job: Job) -> tuple[bool, float]:
            return job not in must, -_of_job(plan, crew, job) / max(job.hours, 1)

        return sorted(jobs, key=urgency)


ADVISERS: dict[str, Callable[[], Adviser]] = {"first": FirstOfEach, "best": Adjutant}


@lru_cache(maxsize=4)
def _raid_on(plan: GroundPlan, target: str) -> Prospect:
    theatre = plan.theatre.flying(next(iter(plan.ground.types.values())))
    report = plan.tables.intelligence.get(war.intelligence_of(plan, target))
    stage = theatre.stage(plan.ground.number)
    return worth.outlook(theatre, stage, plan.theatre.targets[target], report.effects if report else ())


def _raid(plan: GroundPlan) -> Prospect:
    """Tomorrow's, or until that is settled the easiest on offer."""
    return _raid_on(plan, plan.target_id) if plan.target_id else _easiest(plan)


@lru_cache(maxsize=1)
def _easiest(plan: GroundPlan) -> Prospect:
    return min((_raid_on(plan, each) for each in war.targets_on_offer(plan)), key=lambda raid: raid.danger)


@lru_cache(maxsize=1)
def _usual_danger(plan: GroundPlan) -> float:
    return fmean(_raid_on(plan, each).danger for each in war.targets_on_offer(plan))


def _missions_ahead(plan: GroundPlan) -> float:
    """That a man can expect to fly."""
    crew = len(plan.aircraft(next(iter(plan.ground.types))).crew)
    return min(_LONGEST_VIEW, crew / max(_usual_danger(plan), 0.01), plan.ground.raids_left)


def _of_a_favour(plan: GroundPlan) -> float:
    """Less as they pile up, and nothing on the last raid."""
    most = plan.tables.figures.most_favours * len(plan.ground.types)
    room = max(0.0, 1 - plan.airfield.favours / (most + 1))
    return _FAVOUR * _usual_danger(plan) * room * (plan.ground.raids_left > 1)


def _of_gift(plan: GroundPlan, gift: str) -> float:
    effects, raid = plan.tables.gifts[gift].effects, _raid(plan)
    on_the_ground = total(effects, "calm") * _STRAIN * 2 + total(effects, "hours") * _STRAIN * 2
    return worth.of_effects(raid, effects) + on_the_ground * raid.danger


def _of_record(plan: GroundPlan, trade: str, missions: int, kills: int) -> float:
    """Being a veteran or an ace."""
    figures = plan.theatre.figures
    veteran = {"bombardier": ("O-6", figures.veteran_bombardier), "pilot": ("G-9", figures.veteran_pilot)}
    bonuses = [veteran[trade]] if trade in veteran and veteran_after(figures, missions) else []
    bonuses += [("M-1", figures.ace_gunner)] * ace_with(figures, kills)
    return worth.of_effects(_raid(plan), tuple(Effect("own", (chart,), (n,)) for chart, n in bonuses))


def _of_skill(plan: GroundPlan, his: int) -> float:
    ground = plan.ground
    gifts = sum(_of_gift(plan, gift) for gift in ground.fettle(his).gifts if gift in plan.tables.gifts)
    return gifts + _of_record(plan, ground.men[his].trade, ground.flown.get(his, 0), ground.kills.get(his, 0))


def _of_flying_strained(plan: GroundPlan, his: int, strain: int) -> float:
    figures, raid, man = plan.tables.figures, _raid(plan), plan.ground.men[his]
    if strain < figures.tired_at or man.crew_id is None:
        return 0
    trade = plan.trade_of(his)
    cost = -worth.of_effects(raid, plan.tables.trades[trade].effects) if trade in plan.tables.trades else 0
    if strain >= figures.spent_at:
        aim = Effect("own", ("O-6" if trade == "bombardier" else "M-1",), (-1,))
        cost -= worth.of_effects(raid, (aim, Effect("own", ("G-6",), (-1,))))
    return cost


def _of_missing(plan: GroundPlan, his: int) -> float:
    """What is lost if his relief flies in his place."""
    ground, man = plan.ground, plan.ground.men[his]
    if man.crew_id is None or man.away:
        return 0
    relief = seating.relief_for(plan, plan.aircraft(man.crew_id).crew[man.role])
    if relief is None:
        return _of_skill(plan, his) + _NEW_MAN * _raid(plan).danger
    weary = _of_flying_strained(plan, his, ground.fettle(relief).strain)
    return _of_skill(plan, his) - _of_skill(plan, relief) + weary


def _of_strain(plan: GroundPlan, his: int, change: int) -> float:
    """What it costs him tomorrow, when he can always be rested, and in the raids after."""
    now = plan.ground.fettle(his).strain
    then = max(0, min(plan.tables.figures.spent_at, now + change))
    before, after = (_of_flying_strained(plan, his, strain) for strain in (now, then))
    rested = max(0.0, _of_missing(plan, his)) if before or after else 0
    return min(after, rested) - min(before, rested) + (then - now) * _STRAIN * _usual_danger(plan)


def _of_job(plan: GroundPlan, crew: int, job: Job) -> float:
    """Of leaving it undone."""
    theatre = plan.theatre_of(crew)
    if job.what not in theatre.parts or job.kind not in ("part", "hits"):
        return 0
    if job.kind == "hits":
        return worth.of_weakened(_raid(plan), job.count, theatre.parts[job.what].hits)
    return worth.of_broken(_raid(plan), theatre, job.what)


def _of_fit(plan: GroundPlan, crew: int, key: str) -> float:
    if (fit := plan.tables.fits.get(key)) is None:
        return 0
    raid, stations = _raid(plan), plan.aircraft(crew).stations
    behind = [
        his for his, man in plan.ground.crew(crew).items() if stations[man.role].section == fit.row.armours
    ]
    guarded = sum(1 + _of_skill(plan, his) * _missions_ahead(plan) for his in behind)
    return worth.of_effects(raid, fit.effects) + worth.of_armour(raid, guarded)


def _of_the_spare(plan: GroundPlan, crew: int) -> float:
    theatre = plan.theatre_of(crew)
    return -sum(worth.of_broken(_raid(plan), theatre, part) for part in repairs.snag_of(plan, crew))


def _of_hours(plan: GroundPlan, crew: int, more: int) -> float:
    """How much better a bomber the crew would have."""
    jobs, fitted = repairs.order_of_work(plan, crew), plan.airfield.hangars[crew].fit

    def best_ship(hours: int) -> float:
        night = repairs.work_through(jobs, max(0, hours))
        if repairs.is_grounded(plan, crew, night.left):
            return _of_the_spare(plan, crew)
        fits = [
            key for key, fit in plan.tables.fits.items() if key == fitted or fit.row.hours <= night.hours_left
        ]
        own = max(_of_fit(plan, crew, key) for key in (repairs.AS_BUILT, *fits))
        own += (own - _of_fit(plan, crew, fitted)) * _A_FIT_LASTS * (plan.ground.raids_left > 1)
        return max(own - sum(_of_job(plan, crew, job) for job in night.left), _of_the_spare(plan, crew))

    hours = repairs.hours_for(plan, crew)
    return best_ship(hours + more) - best_ship(hours)


def _of_place(plan: GroundPlan, place: str) -> float:
    raid, (position, squadron) = _raid(plan), war.place_and_squadron(place)
    hunted = raid.fighters * draws_a_fighter(position)
    return raid.fighters - dict(raid.squadrons).get(squadron, raid.fighters) - hunted


def _of_purchase(plan: GroundPlan, purchase: Purchase) -> float:
    favour, crew = plan.tables.favours[purchase.favour], purchase.crew
    gain = worth.of_effects(_raid(plan), favour.effects)
    if favour.has("place"):
        gain += max(_of_place(plan, place) for place in war.places(plan))
    if hours := total(favour.effects, "hours"):
        gain += _of_hours(plan, crew, hours)
    if strain := total(favour.effects, "strain"):
        gain -= sum(_of_strain(plan, his, strain) for his in plan.ground.crew(crew))
    return gain if crew else gain * len(plan.ground.types)


def _of_knocking_out(plan: GroundPlan, key: str) -> float:
    """For each bomber, if the run is on target."""
    tables, bombed = plan.tables, plan.airfield.targets.get(key)
    kind = war.knock_out_of(tables, plan.theatre.targets[key])
    if not kind or (bombed and bombed.knocked_out):
        return 0
    needed = war.still_needed(tables.figures, bombed)
    runs = rows(plan.theatre, "O-7", case="on")
    likely, effects = (
        sum(share for row, share in runs if row.number >= needed),
        tables.knock_outs[kind].effects,
    )
    already = kind in war.knock_outs_in_force(plan.airfield, plan.theatre, tables)
    raids = min(tables.figures.knocked_out_for, plan.ground.raids_left - 1) / (3 if already else 1)
    return likely * (
        raids * worth.of_effects(_raid(plan), effects) + total(effects, "favours") * _of_a_favour(plan)
    )


def _of_target(plan: GroundPlan, _: Dilemma, key: str) -> float:
    raid, target, figures = _raid_on(plan, key), plan.theatre.targets[key], plan.tables.figures
    favour, bombers = _of_a_favour(plan), len(plan.ground.types)
    earned = war.favours_for_victory(figures, target) * favour * _A_FAVOUR_SPENT
    reward = prices.VICTORY + earned + _of_knocking_out(plan, key)
    price = war.price_of_target(plan, key) / bombers * favour
    flak = figures.alert_flak * war.is_alert(plan.airfield, target) * worth.of_a_point(raid, "O-2")
    strain = men.strain_of_target(figures, target) * len(plan.ground.men) / bombers * _STRAIN * raid.danger
    return raid.victory * reward + flak - raid.danger - strain - price


def _why_that_target(plan: GroundPlan, decision: Dilemma, key: str) -> str:
    if len(decision.answers) == 1:
        return "It is ordered." if plan.orders.target else "There is no other."
    safest = min(_raid_on(plan, each).danger for each in decision.open)
    if _raid_on(plan, key).danger <= safest:
        return "It should cost the fewest men."
    return "It is not the safest, but what it offers outweighs the risk."


def _of_recruit(plan: GroundPlan, recruit: Recruit, kind: str) -> float:
    man = plan.ground.men[recruit.man]
    ahead = _missions_ahead(plan) * (1 if man.crew_id else 0.3)
    if kind == men.GIFTED:
        return ahead * _of_gift(plan, recruit.gift) if recruit.gift in plan.tables.gifts else 0
    record = _of_record(plan, man.trade, recruit.missions, recruit.kills)
    return ahead * record - _of_strain(plan, recruit.man, recruit.strain)


def _of_replacement(plan: GroundPlan, decision: Dilemma, kind: str) -> float:
    draft = next(each for each in plan.ground.drafts if each[0].man == decision.man)
    if kind == men.PLAIN:
        return men.favours_brought(plan.tables.figures, draft) * _of_a_favour(plan)
    return sum(_of_recruit(plan, each, kind) for each in draft)


def _of_answer(plan: GroundPlan, _: Dilemma, answer: str) -> float:
    happened = plan.ground.happened
    assert happened
    effects: Effects = plan.tables.incidents[happened.incident].answers[answer]
    gain = worth.of_effects(_raid(plan), effects) + total(effects, "favours") * _of_a_favour(plan)
    gain += _of_hours(plan, happened.crew, hours) if (hours := total(effects, "hours")) else 0
    for effect in (each for each in effects if each.verb in ("strain", "away", "hurt")):
        for his in incidents.men_meant(plan.ground, happened, effect):
            if effect.verb == "strain":
                gain -= _of_strain(plan, his, effect.numbers[0])
            elif effect.verb == "away":
                gain -= effect.numbers[0] * _of_missing(plan, his)
            else:
                gain -= _HURT * _raid(plan).danger
    return gain


def _must_rest(plan: GroundPlan, decision: Dilemma) -> bool:
    """Whatever his gifts, a spent man stays spent until he rests, so he does as soon as a spare can fly."""
    station = plan.aircraft(decision.crew).crew[plan.ground.men[decision.man].role]
    return plan.nerve(decision.man) == "spent" and seating.relief_for(plan, station) is not None


def _why_rest(plan: GroundPlan, decision: Dilemma, answer: str) -> str:
    if answer == seating.FLY:
        return "Even so, he is better than his relief."
    return (
        "He will be spent until he rests."
        if _must_rest(plan, decision)
        else "His relief will do better than he can."
    )


def _of_resting(plan: GroundPlan, decision: Dilemma, answer: str) -> float:
    if answer == seating.FLY and _must_rest(plan, decision):
        return -inf
    if answer == seating.FLY:
        return -_of_flying_strained(plan, decision.man, plan.ground.fettle(decision.man).strain)
    return plan.tables.figures.rest * _STRAIN * _usual_danger(plan) - _of_missing(plan, decision.man)


def _of_keeping_or_changing(plan: GroundPlan, decision: Dilemma, fit: str) -> float:
    bother = _A_CHANGE * _raid(plan).danger * (fit != plan.airfield.hangars[decision.crew].fit)
    return _of_fit(plan, decision.crew, fit) - bother


def _why_that_fit(plan: GroundPlan, decision: Dilemma, fit: str) -> str:
    if fit == plan.airfield.hangars[decision.crew].fit:
        return "Nothing that there is time for would be clearly better."
    return "Of what there is time for, it suits this route and this crew best."


def _of_ship(plan: GroundPlan, decision: Dilemma, answer: str) -> float:
    crew, hangar = decision.crew, plan.airfield.hangars[decision.crew]
    if answer == repairs.SPARE:
        return _of_the_spare(plan, crew)
    return _of_fit(plan, crew, hangar.fit) - sum(_of_job(plan, crew, job) for job in hangar.jobs)


def _why_that_ship(plan: GroundPlan, decision: Dilemma, answer: str) -> str:
    if answer == repairs.OWN:
        return "Their own is in better shape than the spare."
    return "Their own is grounded." if decision.barred else "The spare’s snag costs less than what is broken."


_Reason = Callable[[GroundPlan, Dilemma, str], str]


def _because(usually: str, **otherwise: str) -> _Reason:
    return lambda plan, decision, answer: otherwise.get(answer, usually)


_JUDGES: dict[str, tuple[Callable[[GroundPlan, Dilemma, str], float], _Reason]] = {
    wishes.INCIDENT: (_of_answer, _because("As the crew and the hangar stand, it does the least harm.")),
    wishes.REPLACEMENT: (
        _of_replacement,
        _because(
            "A favour will buy more than either record would bring.",
            gifted="A gift helps on every mission from now on.",
            survivor="Experience is worth the strain that comes with it.",
        ),
    ),
    wishes.GIFT: (lambda plan, _, gift: _of_gift(plan, gift), _because("It should count for more.")),
    wishes.TARGET: (_of_target, _why_that_target),
    wishes.PLACE: (
        lambda plan, _, place: _of_place(plan, place),
        _because("The fewest fighters come there."),
    ),
    wishes.FIT: (
        _of_keeping_or_changing,
        _why_that_fit,
    ),
    wishes.SHIP: (_of_ship, _why_that_ship),
    wishes.REST: (_of_resting, _why_rest),
}
