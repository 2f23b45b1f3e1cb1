"""How a tour begins: what the player chooses, and the first bombers and men."""

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.campaign.recruits import Replacements, new_bomber, new_crew
from bomber_campaign.campaign.roster import Airman, Bomber, Crew
from bomber_campaign.campaign.standing import TourInfo
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.rules.flight.briefing import tour_length

MOST_BOMBERS, USUAL_SQUADRON = 12, 6


class TourPlan(Struct, frozen=True):
    """What the player chooses when a tour starts. A bomber or crew left out is drawn from the seed."""

    theatre: str
    seed: int
    options: tuple[str, ...] = ()
    mods: tuple[Mod, ...] = ()
    bomber: Bomber | None = None
    crew: tuple[Airman, ...] = ()
    rewinds_allowed: bool = False
    policy: str = ""
    aircraft: str = ""
    """The type that it flies throughout, if not the campaign's."""
    bombers: int = 1
    """`bomber` is the first's. Each man of `crew` says whose he is, and new men fill the other stations."""
    name: str = ""
    """The tour's, if not the first bomber's."""
    formation: dict[int, str] = {}
    """A squadron's crews from lead to tail, each with its bomber's name."""
    earlier: tuple[str, ...] = ()
    """See `TourInfo.earlier`, and `results_so_far`."""


def found(theatre: Theatre, plan: TourPlan) -> Tour:
    if not 1 <= plan.bombers <= MOST_BOMBERS:
        raise ValueError(f"a tour has from 1 to {MOST_BOMBERS} bombers, not {plan.bombers}")
    if len(plan.earlier) >= (length := tour_length(theatre, plan.options)):
        raise ValueError(f"a tour of {length} cannot begin at mission {len(plan.earlier) + 1}")
    campaign, random = theatre.campaign, Chance(f"{plan.seed}/names")
    bomber = plan.bomber or new_bomber(theatre, random)
    info = TourInfo(
        name=plan.name or plan.formation.get(1, bomber.name),
        theatre=theatre.id,
        campaign=campaign.name,
        unit=campaign.unit,
        air_force=campaign.air_force,
        night=campaign.by_night,
        options=plan.options,
        seed=str(plan.seed),
        length=length,
        rewinds_allowed=plan.rewinds_allowed,
        policy=plan.policy,
        mission_word=theatre.air_force.mission,
        chosen_type=plan.aircraft and campaign.aircraft,
        earlier=plan.earlier,
    )
    tour = Tour(theatre, info, plan.mods)
    tour.crews = {crew: Crew(crew, crew, by_hand=crew == 1) for crew in range(1, plan.bombers + 1)}
    men = plan.crew or new_crew(theatre, random, bomber.type)
    for crew in tour.formation:
        if crew > 1:
            taken = {*(each.name for each in tour.aircraft), *plan.formation.values()}
            bomber = replace(new_bomber(theatre, random, bomber.type, taken), crew_id=crew)
        hers = {man.role: man for man in men if man.crew_id == crew}
        tour.enlist(Replacements(list(hers.values()), bomber))
        empty = [(crew, each) for each in tour.type_of(crew).crew.values() if each.station not in hers]
        tour.enlist(Replacements(tour.recruit(empty, random), None))
    tour.enlist(Replacements([man for man in men if man.crew_id is None], None))
    tour.form_up(plan.formation)
    return tour


def results_so_far(victories: int = 0, draws: int = 0, defeats: int = 0) -> tuple[str, ...]:
    """Of a tour brought in from paper. Their order is not known, and does not matter."""
    return ("victory",) * victories + ("draw",) * draws + ("defeat",) * defeats
