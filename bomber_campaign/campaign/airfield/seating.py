"""Who flies where tomorrow: posting, standing in and resting, in any tour."""

from msgspec.structs import replace

from bomber_campaign.campaign.airfield import wishes
from bomber_campaign.campaign.airfield.ground import Absence, GroundState
from bomber_campaign.campaign.airfield.plan import NOT_ON_OFFER, Dilemma, GroundPlan
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.campaign.posting import GUNNER, may_take, posted, trade_at
from bomber_campaign.campaign.roster import Airman
from bomber_campaign.charts.schema.table_rows import Station

FLY, REST = "fly", "rest"
NEW_MAN = "A new man cannot be moved until he has arrived."


def seat_the_men(plan: GroundPlan) -> None:
    before, settled = dict(plan.ground.men), set()
    for wish in (each for each in plan.ground.wishes if each.kind in wishes.MOVES):
        if why_not := _refusal(plan, wish):
            plan.refused[wish] = why_not
            continue
        plan.refused.pop(wish, None)
        plan.heard.add(wish)
        settled.add(wish.man)
        if wish.kind == wishes.REST:
            _stand_down(plan.ground, wish.man)
        else:
            _move(plan, wish)
    _fill_stations(plan)
    # The most strained have first call on the spares.
    for his, man in sorted(before.items(), key=lambda each: -plan.ground.fettle(each[0]).strain):
        if his not in settled and man.on_duty and plan.nerve(his) in ("tired", "spent"):
            _consider_resting(plan, his)
    for his in plan.ground.men:
        _tell_of(plan, his, before.get(his))


def owners_away(ground: GroundState, crew: int | None, role: str) -> list[int]:
    """Whoever will take that station back."""
    if crew is None:
        return []
    return [his for his, man in ground.men.items() if man.away and (man.crew_id, man.role) == (crew, role)]


def send_away(ground: GroundState, his: int, raids: int, why: Absence) -> None:
    """He keeps his station, unless he was only standing in."""
    man = ground.men[his]
    stood_in = not man.away and owners_away(ground, man.crew_id, man.role)
    ground.men[his] = replace(man, away=raids, crew_id=None if stood_in else man.crew_id)
    ground.fettle(his).absence = why


def can_fly(ground: GroundState, his: int) -> bool:
    """A man with one raid left in hospital may be flown anyway."""
    away = ground.men[his].away
    return not away or (away == 1 and ground.fettle(his).absence not in ("evading", "duty"))


def relief_for(plan: GroundPlan, station: Station) -> int | None:
    """The spare who would take an empty station: of its own trade for choice, and the least strained."""
    men = plan.ground.men
    spares = [his for his, man in men.items() if man.crew_id is None and not man.away]

    def drawbacks(his: int) -> tuple[bool, bool, int, bool]:
        tired, strain = plan.nerve(his) == "tired", plan.ground.fettle(his).strain
        return tired, men[his].trade != trade_at(station), strain, men[his].role != station.station

    able = (his for his in spares if may_take(men[his].trade, station) and plan.nerve(his) != "spent")
    return min(able, key=drawbacks, default=None)


def _refusal(plan: GroundPlan, wish: Wish) -> str:
    ground = plan.ground
    if (man := ground.men.get(wish.man)) is None:
        return NEW_MAN if wish.man >= ground.next_id else "He is no longer with the unit."
    if not can_fly(ground, wish.man):
        return "He is away, and cannot fly tomorrow."
    if wish.kind == wishes.REST:
        return ""
    station = plan.aircraft(wish.crew).crew.get(wish.answer) if wish.crew in ground.types else None
    if station is None:
        return NOT_ON_OFFER
    # He can keep the station that he has, whatever a change of aircraft has made of it.
    if may_take(man.trade, station) or (man.crew_id, man.role) == (wish.crew, wish.answer):
        return ""
    return f"His trade is {man.trade}, so he cannot fly as {station.name.lower()}."


def _stand_down(ground: GroundState, his: int) -> None:
    """One who was to be flown from hospital goes back to bed."""
    fettle = ground.fettle(his)
    if not ground.men[his].away:
        send_away(ground, his, 1, "wounds" if fettle.absence == "wounds" else "rest")


def _move(plan: GroundPlan, wish: Wish) -> None:
    ground, station = plan.ground, plan.aircraft(wish.crew).crew[wish.answer]
    man, for_good = ground.men[wish.man], wish.kind == wishes.POST
    there = next((his for his, each in ground.crew(wish.crew).items() if each.role == wish.answer), None)
    owners = owners_away(ground, wish.crew, wish.answer)
    if there is not None and there != wish.man:
        displaced = ground.men[there]
        old = plan.aircraft(man.crew_id).crew[man.role] if man.crew_id and not man.away else None
        if man.crew_id and old and may_take(displaced.trade, old):
            ground.men[there] = posted(displaced, man.crew_id, old)
        elif for_good or owners or old:
            ground.men[there] = replace(displaced, crew_id=None)
        else:
            _stand_down(ground, there)
    for owner in owners if for_good else ():
        ground.men[owner] = replace(ground.men[owner], crew_id=None)
    ground.men[wish.man] = replace(posted(man, wish.crew, station), away=0)


def _fill_stations(plan: GroundPlan) -> None:
    """Gunners come last, since a spare engineer may be wanted as an engineer."""
    ground = plan.ground
    manned = {(man.crew_id, man.role) for man in ground.men.values() if not man.away}
    stations = [(crew, each) for crew in ground.types for each in plan.aircraft(crew).crew.values()]
    empty = [(crew, each) for crew, each in stations if (crew, each.station) not in manned]
    for crew, station in sorted(empty, key=lambda vacancy: trade_at(vacancy[1]) == GUNNER):
        if (his := relief_for(plan, station)) is None:
            his = max(ground.next_id - 1, *ground.men) + 1
            ground.men[his] = Airman("", "", "", "", "", 0, id=his, trade=trade_at(station))
        ground.men[his] = posted(ground.men[his], crew, station)


def _consider_resting(plan: GroundPlan, his: int) -> None:
    man = plan.ground.men[his]
    if man.on_duty and plan.decide(Dilemma(wishes.REST, (FLY, REST), his, man.crew_id or 0)) == REST:
        _stand_down(plan.ground, his)
        _fill_stations(plan)


def _tell_of(plan: GroundPlan, his: int, was: Airman | None) -> None:
    """By how things end up, however many moves it took."""
    ground = plan.ground
    man, fettle = ground.men[his], ground.fettle(his)
    if man.away:
        if fettle.absence == "rest" and was and was.on_duty:
            plan.tell("rested", man=his)
        return
    if man.crew_id is None:
        if was and was.crew_id:
            plan.tell("made_spare", man=his)
        fettle.absence = ""
        return
    if fettle.absence == "wounds":
        fettle.hurt = True
        plan.tell("flown_hurt", man=his)
    fettle.absence = ""
    if not was or (was.crew_id, was.role) != (man.crew_id, man.role):
        if owners := owners_away(ground, man.crew_id, man.role):
            plan.tell("stands_in" if was else "joins_to_stand_in", man=his, other=owners[0], job=man.job)
        else:
            plan.tell("posted" if was else "joins", man=his, job=man.job, crew=man.crew_id)
