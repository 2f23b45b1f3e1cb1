"""A crew's hangar: the night's jobs, the spare ship and the fits."""

from msgspec.structs import replace

from bomber_campaign.campaign.airfield import gap, repairs, wishes
from bomber_campaign.campaign.airfield.cards.plan_in_view import PlanInView, matter
from bomber_campaign.campaign.airfield.ground import Job
from bomber_campaign.campaign.airfield.plan import GroundPlan, Night
from bomber_campaign.campaign.airfield.view import HangarView, JobView
from bomber_campaign.charts.theatre import Failure, Theatre
from bomber_campaign.english import counted, number_word, plural, signed
from bomber_campaign.rules.forecast import if_part_fails

_FAULTS = {
    "off_target": "cannot bomb on target",
    "no_evasion": "no evasive action",
    "no_navigation": "slow when alone",
    "no_intercom": "guns hard to aim",
    "no_radio": "no call for rescue",
    "no_feathering": "a runaway means bailing out",
    "no_engine_extinguishers": "an engine fire means bailing out",
}


def hangar_card(shown: PlanInView, crew: int) -> HangarView:
    plan, night, theatre = shown.plan, shown.plan.nights[crew], shown.plan.theatre_of(crew)
    own = next(each for each in shown.tour.aircraft if each.id == plan.airfield.hangars[crew].own)
    grounded, left = repairs.is_grounded(plan, crew, night.left), {job.id for job in night.left}
    verdict = _why_grounded(plan, crew, night) if grounded else _verdict(night)
    snags = (
        f"{_name(theatre, part)} out: {_if_broken(theatre, part)}" for part in repairs.snag_of(plan, crew)
    )
    spare = f"The spare, {gap.spare_ship(shown.tour, shown.ground, crew).name}"
    ships = {repairs.OWN: (own.name, verdict), repairs.SPARE: (spare, next(snags, "No snag"))}
    fits = {key: (fit.row.name, f"{fit.row.gives} {fit.row.costs}") for key, fit in plan.tables.fits.items()}
    fits[repairs.AS_BUILT] = "As built", "Nothing is added, and nothing taken out."
    spare_hours = f"{counted(night.hours_left, 'hour')} left over"
    return HangarView(
        own,
        tuple(_job_card(plan, crew, job, job.id not in left) for job in night.jobs),
        night.hours,
        verdict,
        grounded,
        "Whatever grounds her comes first, and then what saves most for the time that it takes. "
        f"She cannot fly with more than {counted(plan.tables.figures.most_holes, 'hole')}.",
        matter(shown.decided[wishes.SHIP, 0, crew], "Which bomber flies?", "", ships),
        matter(shown.decided[wishes.FIT, 0, crew], "Her fit", spare_hours, fits),
    )


def _why_grounded(plan: GroundPlan, crew: int, night: Night) -> str:
    if any(repairs.grounds_her(plan, crew, job) for job in night.left):
        return "Grounded"
    return f"Grounded by {counted(repairs.holes_in(night.left), 'hole')}"


def _verdict(night: Night) -> str:
    if broken := len(repairs.failed_parts(night.left)):
        return f"Flies with {number_word(broken)} {plural(broken, 'thing')} broken"
    if holes := repairs.holes_in(night.left):
        return f"Flies with {counted(holes, 'hole')}"
    return "Fit to fly by dawn" if night.jobs else "Fit to fly"


def _job_card(plan: GroundPlan, crew: int, job: Job, done: bool) -> JobView:
    theatre, aircraft = plan.theatre_of(crew), plan.aircraft(crew)
    view = JobView(job.id, "", job.hours, done, repairs.grounds_her(plan, crew, job), "or she is grounded")
    match job.kind:
        case "engine":
            return replace(view, name=f"Change engine {job.what}", engine=int(job.what))
        case "oil":
            return replace(view, name=f"Oil leak, engine {job.what}", engine=int(job.what))
        case "oxygen":
            return replace(view, name="Oxygen supply", section=aircraft.stations[aircraft.pilots[0]].section)
        case "fuel":
            side = job.what.partition(" ")[0]
            wing = next((key for key, each in aircraft.sections.items() if each.wing == side), "")
            return replace(view, name=f"Leak, {job.what} tank", section=wing)
        case "holes":
            where = aircraft.sections[job.what].name if job.what in aircraft.sections else job.what
            holes = counted(job.count, "hole")
            return replace(view, name=f"Patch the {where.lower()}", if_left=holes, section=job.what)
    gun, row = aircraft.guns.get(job.what), plan.tables.repairs.get(job.what)
    section = aircraft.stations[gun.station].section if gun else row.section if row else ""
    view = replace(view, name=_name(theatre, job.what), section=section, part=job.what)
    if job.kind == "hits":
        return replace(view, if_left=f"{counted(job.count, 'hit')} of {theatre.parts[job.what].hits}")
    return view if view.grounds else replace(view, if_left=_if_broken(theatre, job.what))


def _name(theatre: Theatre, part: str) -> str:
    return (theatre.kind().guns.get(part) or theatre.parts[part]).name


def _if_broken(theatre: Theatre, part: str) -> str:
    if part in theatre.all_guns:
        return "cannot fire"
    costs = [cost for failure in if_part_fails(theatre, part, ())[""] for cost in _costs_of(failure)]
    return ", ".join(dict.fromkeys(costs)) or "no harm by itself"


def _costs_of(failure: Failure) -> list[str]:
    row = failure.row
    points = {"bomb run": row.bomb_run, "landing": row.landing, "ditching": row.ditching}
    costs = [f"{what} {signed(value)}" for what, value in points.items() if value]
    faults = [each.words[0] for each in failure.effects if each.verb == "fault"]
    starved = ["few bursts left" for each in failure.effects if each.verb == "starve"]
    return [*(_FAULTS[fault] for fault in faults if fault in _FAULTS), *costs, *starved]
