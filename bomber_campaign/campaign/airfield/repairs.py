"""The aircraft between raids: repairs against the clock, the spare ship, and fits."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bomber_campaign.campaign.airfield import wishes
from bomber_campaign.campaign.airfield.ground import Dispersal, GroundState, Job
from bomber_campaign.campaign.airfield.men import effects_of
from bomber_campaign.campaign.airfield.plan import Dilemma, GroundPlan, Night
from bomber_campaign.campaign.airfield.readiness import is_grounding
from bomber_campaign.charts.chart import Effect
from bomber_campaign.charts.house.airfield_rows import AirfieldTables, total
from bomber_campaign.english import counted, listed
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.options.airfield import SNAG
from bomber_campaign.rules.state import Flight

OWN, SPARE = "own", "spare"
AS_BUILT = ""


def bring_in(hangar: Dispersal, tables: AirfieldTables, flight: Flight) -> None:
    """The crew's own bomber is back. Work already put into a job that she flew with is not lost."""
    before = {job.id: job for job in hangar.jobs}
    holes = {job.what: job.count for job in hangar.jobs if job.kind == "holes"}
    for section, count in flight.shells.items():
        holes[section] = holes.get(section, 0) + count
    patches = [Job("holes", each, count * tables.figures.shell_hours, count) for each, count in holes.items()]
    jobs = [*_jobs_on(flight, tables), *patches]
    hangar.jobs = [old if (old := before.get(job.id)) and old.count == job.count else job for job in jobs]


def _jobs_on(flight: Flight, tables: AirfieldTables) -> Iterator[Job]:
    figures = tables.figures
    yield from (Job("engine", str(each), figures.engine_hours) for each in sorted(flight.engines.stopped))
    yield from (Job("oil", str(engine), figures.leak_hours) for engine in flight.engines.oil)
    yield from (Job("fuel", tank, figures.leak_hours) for tank in flight.fuel.leaking)
    failures = (flight.theatre.failures[key].effects for key in flight.failures)
    if flight.no_oxygen and not any(Effect("fault", ("no_oxygen",)) in effects for effects in failures):
        yield Job("oxygen", "", figures.oxygen_hours)
    for part in flight.failed:
        usual = figures.gun_hours if part in flight.aircraft.guns else figures.part_hours
        yield Job("part", part, tables.repairs[part].hours if part in tables.repairs else usual)
    for part, hits in flight.hits.items():
        if part not in flight.failed:
            yield Job("hits", part, hits * figures.hit_hours, hits)


def inspect_the_spares(ground: GroundState, referee: Referee) -> None:
    for crew, hangar in ground.airfield.hangars.items():
        if not hangar.snag:
            row = referee.roll(SNAG)
            hangar.snag = row.word
            referee.tell("snag", crew=crew, what=row.result)


def failed_parts(jobs: Sequence[Job]) -> list[str]:
    return [job.what for job in jobs if job.kind == "part"]


def grounds_her(plan: GroundPlan, crew: int, job: Job) -> bool:
    if job.kind != "part":
        return job.kind not in ("hits", "holes")
    row, theatre = plan.tables.repairs.get(job.what), plan.theatre_of(crew)
    failed = failed_parts(plan.airfield.hangars[crew].jobs)
    return bool(row and row.grounds) or is_grounding(theatre, job.what, [job.what, *failed])


def holes_in(jobs: Sequence[Job]) -> int:
    return sum(job.count for job in jobs if job.kind == "holes")


def is_grounded(plan: GroundPlan, crew: int, left: Sequence[Job]) -> bool:
    return holes_in(left) > plan.tables.figures.most_holes or any(
        grounds_her(plan, crew, job) for job in left
    )


def snag_of(plan: GroundPlan, crew: int) -> list[str]:
    """It is none if this type lacks the part, or could not fly without it."""
    snag, theatre = plan.airfield.hangars[crew].snag, plan.theatre_of(crew)
    fitted = snag in theatre.kind().guns if snag in theatre.all_guns else snag in theatre.parts
    return [snag] if fitted and not is_grounding(theatre, snag, [snag]) else []


def hours_for(plan: GroundPlan, crew: int) -> int:
    tables, ground = plan.tables, plan.ground
    gifted = sum(total(effects_of(tables, ground.fettle(his)), "hours") for his in ground.crew(crew))
    return max(0, tables.figures.hours + plan.more_hours[crew] + gifted)


def work_through(jobs: Sequence[Job], hours: int) -> Night:
    """In order, until dawn. The job then in hand keeps what has been done to it."""
    left, clock = [], hours
    for job in jobs:
        if job.hours > clock:
            hours_left = job.hours - clock
            holes = -(-job.count * hours_left // job.hours)
            left.append(replace(job, hours=hours_left, count=holes if job.kind == "holes" else job.count))
        clock = max(0, clock - job.hours)
    return Night(list(jobs), hours, left, clock)


def order_of_work(plan: GroundPlan, crew: int) -> list[Job]:
    """Jobs that the player's list leaves out follow it, as suggested."""
    jobs = plan.airfield.hangars[crew].jobs
    parts = plan.theatre_of(crew).parts
    known = [job for job in jobs if job.kind not in ("part", "hits") or job.what in parts]
    suggested, wish = plan.adviser.work(plan, crew, known), plan.wish(wishes.WORK, crew=crew)
    order = wish.order if wish else ()
    return sorted(suggested, key=lambda job: order.index(job.id) if job.id in order else len(order))


def work_in_the_hangar(plan: GroundPlan) -> None:
    for crew, hangar in plan.airfield.hangars.items():
        night = plan.nights[crew] = work_through(order_of_work(plan, crew), hours_for(plan, crew))
        hangar.jobs = night.left
        _choose_a_fit(plan, crew, hangar, night.hours_left)
        _choose_a_ship(plan, crew, hangar)


def _choose_a_fit(plan: GroundPlan, crew: int, hangar: Dispersal, hours: int) -> None:
    """Taking a fit out again costs no time."""
    fits, aircraft = plan.tables.fits, plan.aircraft(crew)
    fitting = [key for key, fit in fits.items() if fit.row.armours in ("", *aircraft.sections)]
    barred = {
        key: f"It needs {counted(fits[key].row.hours, 'hour')} left over, and she has {hours}."
        for key in fitting
        if key != hangar.fit and fits[key].row.hours > hours
    }
    chosen = plan.decide(Dilemma(wishes.FIT, [AS_BUILT, *fitting], crew=crew, barred=barred))
    if chosen != hangar.fit:
        what = fits[chosen].row.name if chosen else ""
        plan.tell("fitted" if chosen else "fit_removed", aircraft=hangar.own, fit=chosen, what=what)
    hangar.fit = chosen


def _choose_a_ship(plan: GroundPlan, crew: int, hangar: Dispersal) -> None:
    grounded = is_grounded(plan, crew, hangar.jobs)
    barred = {OWN: "She is grounded."} if grounded else {}
    if plan.decide(Dilemma(wishes.SHIP, (OWN, SPARE), crew=crew, barred=barred)) == SPARE:
        plan.in_spare.add(crew)
        plan.tell("grounded" if grounded else "left_behind", aircraft=hangar.own, crew=crew)
    elif broken := failed_parts(hangar.jobs):
        parts = plan.theatre_of(crew).parts
        names = listed([parts[part].name.lower() for part in broken])
        plan.tell("left_broken", aircraft=hangar.own, parts=" ".join(broken), what=names)
