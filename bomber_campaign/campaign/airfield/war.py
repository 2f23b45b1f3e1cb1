"""The war from the ground: the targets to choose from, damage that lasts, and favours."""

from collections.abc import Sequence
from functools import partial

from bomber_campaign.campaign.airfield import wishes
from bomber_campaign.campaign.airfield.ground import Airfield, Bombed, GroundState
from bomber_campaign.campaign.airfield.plan import Dilemma, GroundPlan, Purchase
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.house.airfield_rows import (
    AirfieldFigures,
    AirfieldTables,
    Effective,
    FavourRow,
    total,
)
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.english import counted
from bomber_campaign.referee.log import Entry
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.flight.day import promised_along, squadron_modifier
from bomber_campaign.rules.moments.amendments import amend
from bomber_campaign.rules.state import Flight

_MOST_ROLLS_A_TARGET = 4
"""A chart may have too few targets to give a choice, so a repeat is rolled again only so often."""


def knock_out_of(tables: AirfieldTables, target: Target) -> str:
    """Its id, or "" if nothing comes of it."""
    return tables.knock_out_of.get(fold(target.type)) or tables.knock_out_of.get("", "")


def knock_outs_in_force(airfield: Airfield, theatre: Theatre, tables: AirfieldTables) -> tuple[str, ...]:
    out = (key for key, bombed in airfield.targets.items() if bombed.knocked_out and key in theatre.targets)
    return tuple(filter(None, dict.fromkeys(knock_out_of(tables, theatre.targets[key]) for key in out)))


def favours_for_victory(figures: AirfieldFigures, target: Target) -> int:
    return figures.victory_favours + figures.deep_favours * (target.zone >= figures.deep_zone)


def still_needed(figures: AirfieldFigures, bombed: Bombed | None) -> int:
    """The bombing that would knock it out tomorrow, when it will have mended a little."""
    return max(1, figures.knocked_out_at - max(0, (bombed.percent if bombed else 0) - figures.rebuilt))


def is_alert(airfield: Airfield, target: Target) -> bool:
    return any(bombed.alert and bombed.name == target.name for bombed in airfield.targets.values())


def count_the_raid(airfield: Airfield, tables: AirfieldTables, flights: Sequence[Flight]) -> list[Entry]:
    """What it did to the target, and what it earned."""
    figures, target = tables.figures, flights[0].target
    for bombed in airfield.targets.values():
        bombed.percent = max(0, bombed.percent - figures.rebuilt)
        bombed.knocked_out, bombed.alert = max(0, bombed.knocked_out - 1), max(0, bombed.alert - 1)
    news, victories = [], sum(flight.result == "victory" for flight in flights)
    earned = victories * favours_for_victory(figures, target)
    if percents := [flight.bomb_percent for flight in flights if flight.bomb_percent is not None]:
        bombed = airfield.targets.setdefault(target.id, Bombed(target.name))
        added = round(sum(percents) / len(percents))
        bombed.percent, bombed.alert = min(100, bombed.percent + added), figures.alert_for
        if added and bombed.percent >= figures.knocked_out_at and not bombed.knocked_out:
            bombed.knocked_out = figures.knocked_out_for
            effect = tables.knock_outs.get(knock_out_of(tables, target))
            earned += len(flights) * total(effect.effects, "favours") if effect else 0
            what = effect.row.name if effect else ""
            news.append(
                Entry("knocked_out", {"target": target.name, "count": bombed.knocked_out, "what": what})
            )
    airfield.targets = {k: v for k, v in airfield.targets.items() if v.percent or v.knocked_out or v.alert}
    held = airfield.favours
    airfield.favours = max(0, min(held + earned, max(held, figures.most_favours * len(flights))))
    if earned > 0:
        kind = "favours_earned" if airfield.favours == held + earned else "favours_full"
        news.append(Entry(kind, {"target": target.name, "count": earned, "held": airfield.favours}))
    return news


def roll_targets(ground: GroundState, theatre: Theatre, tables: AirfieldTables, referee: Referee) -> None:
    """On a calendar they are among that mission's own. One that a favour would buy comes last."""
    flight, dated = briefing_for(ground, theatre), theatre.dated(ground.number)
    wanted = tables.figures.targets + (extra_target(tables) is not None)
    referee.amend = partial(amend, flight)
    if len({each.target for each in dated}) == 1:
        ground.targets = [dated[0].target]
        return
    wanted = min(wanted, len({each.target for each in dated}) or wanted)
    for _ in range(wanted * _MOST_ROLLS_A_TARGET):
        row = referee.roll(theatre.campaign.calendar_chart if dated else flight.stage.target_chart)
        name = dated[row.number - 1].target if dated else row.word
        target, again = theatre.targets[name], int(name in ground.targets)
        ground.targets = list(dict.fromkeys([*ground.targets, name]))
        referee.tell(events.TARGET, target=target.name, count=target.zone, again=again)
        if len(ground.targets) == wanted:
            return


def draw_intelligence(ground: GroundState, tables: AirfieldTables) -> None:
    """Without it the nearest target would nearly always be the best."""
    pack = [key for key, report in tables.intelligence.items() for _ in range(report.row.weight)]
    for target in ground.targets if pack else ():
        ground.intelligence[target] = Chance(f"{ground.seed}/intelligence/{target}").choice(pack)


def intelligence_of(plan: GroundPlan, target: str) -> str:
    """There is none of a target that is ordered."""
    report = plan.ground.intelligence.get(target, "")
    return report if report in plan.tables.intelligence and not plan.orders.target else ""


def briefing_for(ground: GroundState, theatre: Theatre, target: Target | None = None) -> Flight:
    """A bare flight for tomorrow, to ask the rules about."""
    aircraft = next(iter(ground.types.values()))
    return new_flight(
        theatre, ground.number, options=theatre.ticked, target=target, aircraft=aircraft, date=ground.date
    )


def cover_along(ground: GroundState, theatre: Theatre, target: Target) -> list[str]:
    """For each zone from 2: a level, "none" or "roll"."""
    if not theatre.campaign.has_cover:
        return []
    return promised_along(briefing_for(ground, theatre, target))


def waves_in(plan: GroundPlan, squadron: str) -> int:
    """Its modifier on B-1 and B-2 over tomorrow's target."""
    flight = briefing_for(plan.ground, plan.theatre, plan.target)
    flight.squadron, flight.zone = squadron, plan.target.zone
    return squadron_modifier(flight)


def extra_target(tables: AirfieldTables) -> str | None:
    """The favour that buys one."""
    return next((key for key, favour in tables.favours.items() if favour.has("target")), None)


def targets_on_offer(plan: GroundPlan) -> list[str]:
    known = [name for name in plan.ground.targets if name in plan.theatre.targets]
    return [plan.orders.target] if plan.orders.target else known or [next(iter(plan.theatre.targets))]


def price_of_target(plan: GroundPlan, name: str) -> int:
    favour = extra_target(plan.tables)
    if favour is None or name not in targets_on_offer(plan)[plan.tables.figures.targets :]:
        return 0
    return plan.tables.favours[favour].row.cost * len(plan.ground.types)


def choose_target(plan: GroundPlan) -> None:
    """Favours that the player has bespoken are not there to be spent on it."""
    offered, held = targets_on_offer(plan), plan.airfield.favours
    wished = [_purchase(plan, key, crew) for key, crew in _for_sale(plan) if _wished(plan, key, crew)]
    wish = plan.wish(wishes.TARGET)
    free = held if wish and price_of_target(plan, wish.answer) else held - sum(each.cost for each in wished)
    barred = {name: _too_dear(price) for name in offered if 0 < (price := price_of_target(plan, name)) > free}
    decision = Dilemma(wishes.TARGET, offered, barred=barred)
    plan.target_id = plan.decide(decision)
    if (favour := extra_target(plan.tables)) and (price := price_of_target(plan, offered[-1])):
        chosen, suggested = (offered[-1] == each for each in (decision.chosen, decision.suggested))
        why_not = barred.get(offered[-1], "")
        plan.purchases.append(Purchase(favour, 0, price, why_not, suggested, affordable=not why_not))
        if chosen:
            _buy(plan, plan.purchases[-1])


def spend_favours(plan: GroundPlan) -> None:
    purchases = [_purchase(plan, key, crew) for key, crew in _for_sale(plan)]
    for each in purchases:
        each.barred = _of_no_use(plan, plan.tables.favours[each.favour])
        each.affordable = not each.barred and each.cost <= plan.airfield.favours
    held, usable = plan.airfield.favours, [each for each in purchases if not each.barred]
    advised = plan.adviser.favours(plan, [each for each in usable if each.affordable])
    for each in advised:
        each.suggested = each.cost <= held
        held -= each.cost * each.suggested
    asked = [each for each in usable if _wished(plan, each.favour, each.crew)]
    left_alone = [each for each in advised if _wished(plan, each.favour, each.crew) is None]
    asked.sort(key=lambda each: _last_word(plan, each.favour, each.crew))
    for each in (*asked, *left_alone):
        if each.cost <= plan.airfield.favours:
            _buy(plan, each)
    wish = plan.wish(wishes.TARGET)
    left_alone += [] if wish and wish.answer == plan.target_id else plan.purchases
    _say_what_is_barred(plan, purchases, [each for each in left_alone if each.bought])
    plan.purchases += purchases
    if any(each.bought and plan.tables.favours[each.favour].has("place") for each in purchases):
        plan.place = plan.decide(Dilemma(wishes.PLACE, places(plan)))


def _say_what_is_barred(
    plan: GroundPlan, purchases: Sequence[Purchase], suggested: Sequence[Purchase]
) -> None:
    """What only a suggestion has spent is still the player's to spend otherwise."""
    free = plan.airfield.favours + sum(each.cost for each in suggested)
    for each in (each for each in purchases if not each.bought):
        each.barred = each.barred or (_too_dear(each.cost) if each.cost > free else "")
        if _wished(plan, each.favour, each.crew):
            plan.refused[plan.ground.wishes[_last_word(plan, each.favour, each.crew)]] = each.barred


def _for_sale(plan: GroundPlan) -> list[tuple[str, int]]:
    favours = ((key, each) for key, each in plan.tables.favours.items() if not each.has("target"))
    crews = list(plan.ground.types)
    return [(key, crew) for key, each in favours for crew in (crews if each.has("strain", "hours") else [0])]


def _purchase(plan: GroundPlan, key: str, crew: int) -> Purchase:
    return Purchase(key, crew, plan.tables.favours[key].row.cost * (1 if crew else len(plan.ground.types)))


def _last_word(plan: GroundPlan, key: str, crew: int) -> int:
    """Its place among the wishes, or -1."""
    about, said = (wishes.FAVOUR, key, crew), enumerate(plan.ground.wishes)
    return max((n for n, wish in said if (wish.kind, wish.answer, wish.crew) == about), default=-1)


def _wished(plan: GroundPlan, key: str, crew: int) -> bool | None:
    """None if the player has not said."""
    place = _last_word(plan, key, crew)
    if place < 0:
        return None
    plan.heard.add(plan.ground.wishes[place])
    return not plan.ground.wishes[place].refused


def _of_no_use(plan: GroundPlan, favour: Effective[FavourRow]) -> str:
    orders, slots = plan.orders, [plan.orders.slot_of(""), *plan.orders.bomber]
    if favour.has("place") and (len(places(plan)) < 2 or any(each.place or each.squadron for each in slots)):
        return "There is no place to choose."
    cover = cover_along(plan.ground, plan.theatre, plan.target)
    by_order = orders.cover.out.keys() & orders.cover.home.keys()
    rolled = any(level == "roll" and zone not in by_order for zone, level in enumerate(cover, 2))
    on_cover = [effect.words == ("G-5",) for effect in favour.effects if effect.verb != "if"]
    if all(on_cover) and not rolled:
        return "No cover is rolled for on this raid."
    return ""


def places(plan: GroundPlan) -> list[str]:
    """Each is a place and a squadron, with "/" between. A squadron's bombers have their places already."""
    squadrons = ["middle", "high", "low"] if plan.theatre.stage(plan.ground.number).squadron else [""]
    if len(plan.ground.types) > 1:
        return [f"/{squadron}" for squadron in squadrons]
    return [*(f"middle/{each}" for each in squadrons), f"lead/{squadrons[0]}", f"tail/{squadrons[0]}"]


def place_and_squadron(one_of_places: str) -> tuple[str, str]:
    """Either is blank if it is left to the rules."""
    place, _, squadron = one_of_places.partition("/")
    return place, squadron


def _too_dear(cost: int) -> str:
    return f"It costs {counted(cost, 'favour')}."


def _buy(plan: GroundPlan, purchase: Purchase) -> None:
    favour, ground = plan.tables.favours[purchase.favour], plan.ground
    purchase.bought = True
    plan.airfield.favours -= purchase.cost
    plan.more_hours[purchase.crew] += total(favour.effects, "hours")
    if strain := total(favour.effects, "strain"):
        for his in (his for his, man in ground.men.items() if man.crew_id == purchase.crew):
            plan.add_strain(his, strain)
    whose = {"aircraft": plan.airfield.hangars[purchase.crew].own} if purchase.crew else {}
    plan.tell("favour_spent", favour=purchase.favour, what=favour.row.name, count=purchase.cost, **whose)
