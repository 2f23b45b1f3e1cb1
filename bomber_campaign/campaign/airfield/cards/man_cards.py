"""Each man as he stands, and the choices about men: gifts, rests, replacements and incidents."""

from msgspec.structs import replace

from bomber_campaign.campaign.airfield import incidents, men, seating, wishes
from bomber_campaign.campaign.airfield.cards.plan_in_view import PlanInView, in_brief, matter
from bomber_campaign.campaign.airfield.ground import Recruit
from bomber_campaign.campaign.airfield.plan import Dilemma, GroundPlan
from bomber_campaign.campaign.airfield.view import GiftView, GroundAnswer, ManView, Matter
from bomber_campaign.campaign.portraits import Bearing
from bomber_campaign.charts.chart import Effect
from bomber_campaign.english import capital, counted, listed, lower_first, number_word, signed
from bomber_campaign.rules.forecast import distinctions

KEPT_AWAY = {"wounds": "Misses {raids}", "evading": "Evading: back in {raids}", "duty": "Away for {raids}"}


def man_card(shown: PlanInView, his: int) -> ManView:
    plan, ground, tour = shown.plan, shown.ground, shown.planned
    man, career = tour.men[his], tour.career_of(tour.men[his])
    movable = his < ground.next_id and seating.can_fly(ground, his)
    view = ManView(
        man,
        tour.portrait(man),
        capital(man.trade),
        career.missions,
        career.kills,
        shown.stations_for(man) if movable else (),
        _note(shown, his),
        fly=wishes.seat(his, man.crew_id, man.role) if movable and man.away and man.crew_id else None,
        rest=wishes.rest(his) if movable and man.on_duty else None,
    )
    if not tour.has_airfield:
        return view
    fettle, gifts = ground.fettle(his), plan.tables.gifts
    rows = (gifts[gift].row for gift in fettle.gifts if gift in gifts)
    return replace(
        view,
        portrait=replace(view.portrait, bearing=_bearing(plan, his)),
        trade=plan.tables.trades[man.trade].row.name if man.trade in plan.tables.trades else view.trade,
        strain=fettle.strain,
        nerve=plan.nerve(his),
        nerve_costs=_nerve_costs(plan, his),
        gifts=tuple(GiftView(capital(row.name), row.short, row.meaning) for row in rows),
        gift=_gift_card(shown, his),
        hurt=fettle.hurt and man.on_duty,
    )


def _bearing(plan: GroundPlan, his: int) -> Bearing:
    fettle, away, nerve = plan.ground.fettle(his), plan.ground.men[his].away, plan.nerve(his)
    if fettle.hurt or (fettle.absence == "wounds" and away):
        return "bandaged" if away > 1 else "plaster"
    return "spent" if nerve == "spent" else "tired" if nerve == "tired" else "fresh"


def _nerve_costs(plan: GroundPlan, his: int) -> str:
    nerve, trade = plan.nerve(his), plan.tables.trades.get(plan.trade_of(his))
    costs = ["he flies as if twice wounded"] if nerve == "spent" else []
    costs += [trade.row.tired_means] if trade and nerve in ("tired", "spent") else []
    return f"{capital(nerve)}: {'; '.join(costs)}." if costs else ""


def _note(shown: PlanInView, his: int) -> str:
    ground, man, fettle = shown.ground, shown.ground.men[his], shown.ground.fettle(his)
    if fettle.absence == "wounds" and man.away == 1:
        return "1 raid, or fly hurt"
    if man.away:
        return KEPT_AWAY.get(fettle.absence, "Resting").format(raids=counted(man.away, "raid"))
    if fettle.hurt and man.on_duty:
        return "Flies with a light wound"
    if owners := seating.owners_away(ground, man.crew_id, man.role):
        return f"Stands in for {shown.surname(owners[0])}"
    if not shown.tour.has_airfield:
        return "New" if his >= ground.next_id else ""
    if not (due := men.gift_missions(shown.plan.tables.figures)[fettle.gifts_passed :]):
        return ""
    wait = max(1, due[0] - ground.flown.get(his, 0))
    return f"{'Next' if fettle.gifts else 'First'} gift in {counted(wait, 'raid')}"


def _gift_card(shown: PlanInView, his: int) -> Matter | None:
    if (decision := shown.decided.get((wishes.GIFT, his, 0))) is None:
        return None
    rows = {gift: shown.plan.tables.gifts[gift].row for gift in decision.answers}
    words = {gift: (capital(row.name), row.meaning) for gift, row in rows.items()}
    text = f"After {counted(shown.ground.flown[his], shown.tour.info.mission_word)} he has learned something."
    return matter(decision, f"A gift for {shown.surname(his)}", text, words, his)


def rest_card(shown: PlanInView, decision: Dilemma) -> Matter:
    """For a rest that is suggested."""
    plan, his, man = shown.plan, decision.man, shown.ground.men[decision.man]
    name, relief = shown.surname(his), shown.planned.crew_of(decision.crew)[man.role]
    rested = f"Rested, his strain is {max(0, shown.ground.fettle(his).strain - plan.tables.figures.rest)}."
    alternatives = (
        GroundAnswer(f"Rest {name}", rested, wishes.rest(his), chosen=True, suggested=True),
        GroundAnswer(f"Fly {name}", _nerve_costs(plan, his), wishes.seat(his, decision.crew, man.role)),
    )
    who = relief.surname if relief.id in shown.tour.men else f"a new man, {relief.surname},"
    title, text = f"Rest {name}, and fly {who} as {man.job.lower()}.", f"{_nerve_costs(plan, his)} {rested}"
    return Matter(wishes.REST, title, text, alternatives, decision.reason, men=(his,), crew=decision.crew)


def replacement_card(shown: PlanInView, draft: list[Recruit]) -> Matter:
    first, many = shown.tour.men[draft[0].man], len(draft) > 1
    favours = counted(men.favours_brought(shown.plan.tables.figures, draft), "favour")
    names = ("A novice with a gift", "A survivor of another crew", "A plain novice")
    names = ("Novices with gifts", "Survivors of other crews", "Plain novices") if many else names
    meanings = (_gifts_of(shown, draft), _records_of(shown, draft), f"You are owed {favours} for it.")
    words = dict(zip(men.REPLACEMENTS, zip(names, meanings, strict=True), strict=True))
    post = first.job.lower() if first.crew_id else f"spare {first.trade}"
    title = f"A draft of {number_word(len(draft))}" if many else f"A new {post}: {first.name}"
    decision = shown.decided[wishes.REPLACEMENT, draft[0].man, 0]
    card = matter(decision, title, "Whom do you ask for?", words, *(each.man for each in draft))
    return replace(card, crew=first.crew_id or 0)


def _gifts_of(shown: PlanInView, draft: list[Recruit]) -> str:
    gifts = shown.plan.tables.gifts
    rows = [(shown.surname(each.man), gifts[each.gift].row) for each in draft if each.gift in gifts]
    if not rows:
        return "There is none to be had."
    if len(draft) == 1:
        return f"{capital(rows[0][1].name)}. {rows[0][1].meaning}"
    return "; ".join(f"{name}: {lower_first(row.short)}" for name, row in rows) + "."


def _records_of(shown: PlanInView, draft: list[Recruit]) -> str:
    figures, word = shown.plan.theatre.figures, shown.tour.info.mission_word
    earned = {each.man: listed(distinctions(figures, each.missions, each.kills)) for each in draft}
    if len(draft) == 1:
        his = draft[0]
        record = counted(his.missions, word) + (f" and {counted(his.kills, 'kill')}" if his.kills else "")
        record += f" ({earned[his.man]})" if earned[his.man] else ""
        return f"{record}, and strain {his.strain}."
    named = listed([f"{shown.surname(his)} ({its})" for his, its in earned.items() if its])
    flown, strain = [each.missions for each in draft], [each.strain for each in draft]
    spread = f"{min(flown)} to {counted(max(flown), word)} each, and strain {min(strain)} to {max(strain)}."
    return f"{spread} {named}." if named else spread


def incident_card(shown: PlanInView) -> Matter | None:
    happened, decision = shown.ground.happened, shown.decided.get((wishes.INCIDENT, 0, 0))
    if happened is None or decision is None:
        return None
    incident, words = shown.plan.tables.incidents[happened.incident], {}
    whom = {key: his for key, his in (("man", happened.man), ("other", happened.other)) if his}
    names = {"crew": "the whole crew", **{key: shown.surname(his) for key, his in whom.items()}}
    for answer, effects in incident.answers.items():
        costs = "; ".join(filter(None, (_in_words(effect, names) for effect in effects)))
        words[answer] = getattr(incident.row, answer), f"{capital(costs or 'nothing comes of it')}."
    story = shown.fill(incidents.with_slots(shown.ground, happened, incident.row.story))
    return replace(matter(decision, incident.row.title, story, words, *whom.values()), crew=happened.crew)


def _in_words(effect: Effect, names: dict[str, str]) -> str:
    number = effect.numbers[0] if effect.numbers else 0
    match effect.verb, *effect.words:
        case "strain", whom:
            return f"strain {signed(number)} for {names[whom]}"
        case "away", whom:
            return f"{names[whom]} misses {counted(number, 'raid')}"
        case "hurt", whom:
            return f"{names[whom]} flies with a light wound"
        case ("hours",):
            return f"{counted(abs(number), 'hour')} {'more' if number > 0 else 'less'} in the hangar"
        case ("favours",):
            return f"{'earns' if number > 0 else 'costs'} {counted(abs(number), 'favour')}"
        case "modify", _:
            return f"{in_brief(effect)} tomorrow"
        case "if", conditions:
            return f"only if {conditions}"
        case ("ammunition",):
            return f"ammunition {signed(number)}%"
    return ""
