"""The targets on offer, the favours, and the place that one of them buys."""

from bomber_campaign.campaign.airfield import men, war, wishes
from bomber_campaign.campaign.airfield.cards.plan_in_view import alternative, in_brief, matter
from bomber_campaign.campaign.airfield.plan import Dilemma, GroundPlan, Purchase
from bomber_campaign.campaign.airfield.view import GroundAnswer, Matter, OfferedTarget
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.charts.theatre import Target
from bomber_campaign.english import capital, counted, listed, signed
from bomber_campaign.rules.forecast import draws_a_fighter

_PLACES = {"lead": "lead bomber", "middle": "in the middle", "tail": "tail bomber"}


def target_card(plan: GroundPlan, decision: Dilemma, target: Target) -> OfferedTarget:
    facts = filter(None, (capital(target.type), f"zone {target.zone}", _escort(plan, target)))
    return OfferedTarget(
        target,
        alternative(decision, target.id, target.name, " · ".join(facts)),
        _damage(plan, target),
        f"A victory earns {counted(war.favours_for_victory(plan.tables.figures, target), 'favour')}",
        _warning(plan, target),
        _intelligence(plan, target),
    )


def _escort(plan: GroundPlan, target: Target) -> str:
    cover = war.cover_along(plan.ground, plan.theatre, target)
    covered = sum(level != "none" for level in cover)
    if not covered:
        return "no escort" if cover else ""
    return "escort all the way" if covered == len(cover) else f"escort to zone {covered + 1}"


def _damage(plan: GroundPlan, target: Target) -> str:
    bombed = plan.airfield.targets.get(target.id)
    if bombed and bombed.knocked_out > 1:
        return f"Knocked out already, for {counted(bombed.knocked_out, 'more raid')}"
    effect = plan.tables.knock_outs.get(war.knock_out_of(plan.tables, target))
    more = " more" if bombed and bombed.percent else ""
    needed = f"{war.still_needed(plan.tables.figures, bombed)}%{more} knocks it out"
    return f"{needed}: {effect.row.name}" if effect else needed


def _warning(plan: GroundPlan, target: Target) -> str:
    figures, price = plan.tables.figures, war.price_of_target(plan, target.id)
    strain = men.strain_of_target(figures, target)
    warnings = {
        f"costs {counted(price, 'favour')}": price,
        f"raided lately: flak {signed(figures.alert_flak)}": war.is_alert(plan.airfield, target),
        f"strain {signed(strain)}": strain > figures.mission_strain,
    }
    return capital(" · ".join(words for words, holds in warnings.items() if holds))


def _intelligence(plan: GroundPlan, target: Target) -> str:
    report = plan.tables.intelligence.get(war.intelligence_of(plan, target.id))
    if report is None or not report.row.name:
        return ""
    modifiers = ", ".join(dict.fromkeys(in_brief(each) for each in report.effects if each.verb == "modify"))
    return capital(f"{report.row.name}: {modifiers}" if modifiers else report.row.name)


def favour_cards(plan: GroundPlan, crew: int) -> tuple[GroundAnswer, ...]:
    theirs = {each.favour: each for each in plan.purchases if each.crew in (0, crew)}
    return tuple(_favour_card(plan, theirs[key]) for key in plan.tables.favours if key in theirs)


def _favour_card(plan: GroundPlan, purchase: Purchase) -> GroundAnswer:
    favour = plan.tables.favours[purchase.favour]
    wish = Wish(wishes.FAVOUR, purchase.favour, crew=purchase.crew, refused=purchase.bought)
    meaning = favour.row.meaning
    if favour.has("target"):
        offered = war.targets_on_offer(plan)
        wish = Wish(wishes.TARGET, offered[0 if purchase.bought else -1])
        meaning = plan.theatre.targets[offered[-1]].name
    meaning += f" (costs {purchase.cost})" if purchase.cost > 1 else ""
    detail = f"{favour.row.detail} It costs {counted(purchase.cost, 'favour')}.".strip()
    return GroundAnswer(
        favour.row.name, meaning, wish, purchase.bought, purchase.suggested, purchase.barred, detail
    )


def why_those_favours(plan: GroundPlan) -> str:
    advised = (plan.tables.favours[each.favour].row.name.lower() for each in plan.purchases if each.suggested)
    if names := listed(list(dict.fromkeys(advised))):
        return f"Worth a favour tomorrow: {names}."
    if any(each.affordable for each in plan.purchases):
        return "Nothing is worth a favour tomorrow: keep them for a harder raid."
    return "Victories earn favours."


def place_card(plan: GroundPlan, decision: Dilemma) -> Matter:
    words = {place: _place_in_words(plan, place) for place in decision.answers}
    return matter(decision, "Where do we fly?", "", words)


def _place_in_words(plan: GroundPlan, place: str) -> tuple[str, str]:
    position, squadron = war.place_and_squadron(place)
    name = ", ".join(filter(None, (_PLACES.get(position), squadron and f"{squadron} squadron")))
    waves = war.waves_in(plan, squadron) if squadron else 0
    costs = [f"{signed(waves)} on the rolls for waves." if waves else "The usual number of waves."]
    costs += ["An extra fighter joins each."] if draws_a_fighter(position) else []
    return capital(name), " ".join(costs)
