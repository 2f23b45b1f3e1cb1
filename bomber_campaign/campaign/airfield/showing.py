"""A plan that has been worked out, as a screen is to show it."""

from collections.abc import Callable

from msgspec.structs import replace

from bomber_campaign.campaign.airfield import men, repairs, seating, wishes
from bomber_campaign.campaign.airfield.cards import man_cards, war_cards
from bomber_campaign.campaign.airfield.cards.hangar_cards import hangar_card
from bomber_campaign.campaign.airfield.cards.man_cards import man_card
from bomber_campaign.campaign.airfield.cards.plan_in_view import PlanInView
from bomber_campaign.campaign.airfield.ground import Airfield, Bombed
from bomber_campaign.campaign.airfield.plan import GroundPlan
from bomber_campaign.campaign.airfield.view import CrewView, GroundView, TargetDamage
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import counted, listed, number_word, plural


def view_of(plan: GroundPlan, tour: Tour, fill: Callable[[str], str]) -> GroundView:
    """`fill` puts the tour's names into a sentence's slots."""
    shown, ground = PlanInView(plan, tour, fill), plan.ground
    spares = [his for his, man in ground.men.items() if man.crew_id is None and not man.away]
    away = [his for his, man in ground.men.items() if man.away]
    resting = [his for his in away if ground.fettle(his).absence not in man_cards.KEPT_AWAY]
    view = GroundView(
        tour.next_number,
        (tour.orders and tour.orders.date) or ground.date,
        {crew: _crew(shown, crew) for crew in tour.formation},
        tuple(man_card(shown, his) for his in spares),
        tuple(man_card(shown, his) for his in resting),
        f"{plan.target.name} tomorrow" if plan.target_id else "Ready for the briefing",
        _remarks(plan, len(resting)),
        hospital=tuple(man_card(shown, his) for his in away if his not in resting),
    )
    return _with_the_airfield(shown, view) if tour.has_airfield else view


def _crew(shown: PlanInView, crew: int) -> CrewView:
    tour = shown.planned
    stations = {role: man_card(shown, man.id or 0) for role, man in tour.crew_of(crew).items()}
    view = CrewView(crew, tour.bomber_of(crew), tour.type_of(crew), stations)
    if not tour.has_airfield:
        return view
    return replace(view, hangar=hangar_card(shown, crew), favours=war_cards.favour_cards(shown.plan, crew))


def _with_the_airfield(shown: PlanInView, view: GroundView) -> GroundView:
    plan, figures = shown.plan, shown.plan.tables.figures
    target, place = shown.decided[wishes.TARGET, 0, 0], shown.decided.get((wishes.PLACE, 0, 0))
    rests = [each for each in plan.decisions if (each.kind, each.chosen) == (wishes.REST, seating.REST)]
    return replace(
        view,
        airfield=True,
        rests=tuple(man_cards.rest_card(shown, each) for each in rests),
        incident=man_cards.incident_card(shown),
        replacements=tuple(man_cards.replacement_card(shown, draft) for draft in plan.ground.drafts),
        targets=tuple(
            war_cards.target_card(plan, target, plan.theatre.targets[key]) for key in target.answers
        ),
        target_reason=target.reason,
        place=place and war_cards.place_card(plan, place),
        favours=plan.airfield.favours + sum(each.cost for each in plan.purchases if each.bought),
        favours_left=plan.airfield.favours,
        favours_reason=war_cards.why_those_favours(plan),
        damage=target_damage(shown.tour, plan.airfield),
        strain_rule=(
            f"{plan.target.name} adds {men.strain_of_target(figures, plan.target)} strain, and a rest "
            f"takes off {figures.rest}. At {figures.tired_at} a man is tired, and at {figures.spent_at} "
            "he is spent."
        ),
        tired_at=figures.tired_at,
        spent_at=figures.spent_at,
    )


def _remarks(plan: GroundPlan, resting: int) -> tuple[str, ...]:
    flying = [his for his, man in plan.ground.men.items() if man.on_duty]
    nerves = [plan.nerve(his) for his in flying]
    left = [job for crew, night in plan.nights.items() if crew not in plan.in_spare for job in night.left]
    counts = [
        (nerves.count("spent"), "man spent", "men spent"),
        (nerves.count("tired"), "man tired", "men tired"),
        (sum(plan.ground.fettle(his).hurt for his in flying), "man flying hurt", "men flying hurt"),
        (resting, "man resting", "men resting"),
        (len(repairs.failed_parts(left)), "thing still broken", "things still broken"),
        (repairs.holes_in(left), "hole unpatched", "holes unpatched"),
        (len(plan.in_spare), "crew in the spare ship", "crews in spare ships"),
        (sum(entry.kind == "fitted" for entry in plan.entries), "new fit", "new fits"),
        (sum(each.cost for each in plan.purchases if each.bought), "favour spent", "favours spent"),
    ]
    return tuple(f"{number_word(n)} {plural(n, one, many)}" for n, one, many in counts if n)


def target_damage(tour: Tour, airfield: Airfield | None = None) -> tuple[TargetDamage, ...]:
    targets = tour.theatre.targets
    return tuple(
        TargetDamage(targets[key], each.percent, each.knocked_out, each.alert > 0, _damage_in_words(each))
        for key, each in (airfield or tour.airfield).targets.items()
        if key in targets
    )


def _damage_in_words(bombed: Bombed) -> str:
    states = {
        f"{bombed.percent}% damaged": bombed.percent,
        f"knocked out for {counted(bombed.knocked_out, 'raid')}": bombed.knocked_out,
        "on the alert": bombed.alert,
    }
    return f"{bombed.name}: {listed([words for words, holds in states.items() if holds])}"
