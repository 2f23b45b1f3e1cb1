"""One gap between raids, from the debriefing to the accepted plan: its rolls, its wishes, and its end."""

from collections.abc import Mapping
from copy import copy
from itertools import cycle, islice

import msgspec
from msgspec.structs import replace

from bomber_campaign.campaign.airfield import incidents, men, repairs, seating, war
from bomber_campaign.campaign.airfield.ground import Airfield, Dispersal, GroundState
from bomber_campaign.campaign.airfield.plan import Adviser, GroundPlan
from bomber_campaign.campaign.airfield.readiness import ManReady, Readiness
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.campaign.mission_dates import mission_date
from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.campaign.posting import trade_at
from bomber_campaign.campaign.recruits import Replacements, new_bomber
from bomber_campaign.campaign.roster import Airman, Bomber
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.charts.chart import Charts
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.house.airfield_rows import AirfieldTables
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.referee.log import Entry
from bomber_campaign.referee.questions import Answer, Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.state import Flight


class AnyWish(Question):
    """Whether it can be met shows only when the whole plan is worked out."""

    def __init__(self) -> None:
        super().__init__("wish", ())

    def check(self, answer: Answer) -> None:
        try:
            msgspec.convert(answer, Wish)
        except msgspec.ValidationError as error:
            raise self.illegal(str(error)) from error


class Gap:
    """As a Session plays it: one turn of rolls, and then a turn for each wish until the plan is accepted."""

    def __init__(self, theatre: Theatre) -> None:
        self.theatre = theatre

    @property
    def charts(self) -> Charts:
        return self.theatre.charts

    def play_turn(self, state: GroundState, referee: Referee) -> None:
        if state.rolled:
            state.wishes.append(msgspec.convert(referee.ask(AnyWish()), Wish))
            return
        if tables := self.theatre.house.airfield:
            men.visit_the_hospital(state, referee)
            men.draw_gifts(state, self.theatre, tables)
            repairs.inspect_the_spares(state, referee)
            if state.number > 1:
                incidents.roll_for_an_incident(state, tables, referee)
            war.roll_targets(state, self.theatre, tables, referee)
            war.draw_intelligence(state, tables)
        state.rolled = True

    def is_over(self, state: GroundState) -> bool:
        return False

    def encode(self, state: GroundState) -> bytes:
        return msgspec.json.encode(state)

    def decode(self, data: bytes) -> GroundState:
        return msgspec.json.decode(data, type=GroundState)


def open_gap(
    tour: Tour, flights: Mapping[int, Flight] = {}, flew: Mapping[int, Mapping[str, Airman]] = {}
) -> tuple[GroundState, list[Entry]]:
    """After the record of these flights is closed, with the men who flew them; or with none, before any.

    It enlists any spares that are wanting. The entries are the news to be told first.
    """
    tables, last = tour.theatre.house.airfield, tour.raids[-1] if tour.raids else None
    seed, known = f"{tour.info.seed}/{last.id if last else 0}/ground", set(tour.airfield.men)
    if tables:
        _top_up_spares(tour, tables, Chance(f"{seed}/spares"))
    serving = {his: man for his, man in tour.men.items() if man.fate == "fit"}
    ground = GroundState(
        seed=seed,
        number=tour.next_number,
        date=mission_date(tour.theatre, tour.next_number, tour.info.length, tour.info.seed, tour.last_date),
        types={crew: tour.bomber_of(crew).type for crew in tour.formation},
        men=serving,
        next_id=max(tour.men) + 1,
        flown={his: tour.career_of(man).missions for his, man in serving.items()},
        kills={his: tour.career_of(man).kills for his, man in serving.items()},
        raids_left=max(1, tour.info.length - tour.next_number + 1),
        airfield=msgspec.json.decode(msgspec.json.encode(tour.airfield), type=Airfield),
    )
    if tables is None:
        return ground, []
    ground.airfield.ready = {}
    if not flights:
        ground.airfield.hangars = {crew: Dispersal(tour.bomber_of(crew).id or 0) for crew in tour.formation}
        ground.airfield.favours = tables.figures.first_favours * len(tour.crews)
        return ground, []
    sorties = {
        man.id or 0: (flights[crew], flights[crew].crew[role])
        for crew, theirs in flew.items()
        for role, man in theirs.items()
    }
    men.bear_the_raid(ground, tables, sorties)
    men.draw_drafts(ground, tour.theatre, tables, [his for his in serving if his not in known])
    for crew, flight in flights.items():
        _take_stock(tour, tables, ground.airfield.hangars, crew, flight)
    return ground, war.count_the_raid(ground.airfield, tables, list(flights.values()))


def _top_up_spares(tour: Tour, tables: AirfieldTables, chance: Chance) -> None:
    """Men who are away count among them, since each has freed a place for one."""
    stations = {trade_at(each): each for each in reversed(tour.type_of(tour.formation[0]).crew.values())}
    trades = [trade for trade in tables.spare_trades if trade in stations] or list(stations)
    wanted = list(islice(cycle(trades), tour.reserve))
    off_duty = [man for man in tour.men.values() if man.fate == "fit" and not man.on_duty]
    for man in (man for man in off_duty if man.trade in wanted):
        wanted.remove(man.trade)
    vacancies = [
        (tour.formation[0], stations[trade]) for trade in wanted[: max(0, tour.reserve - len(off_duty))]
    ]
    tour.enlist(Replacements([replace(man, crew_id=None) for man in tour.recruit(vacancies, chance)], None))


def _take_stock(
    tour: Tour, tables: AirfieldTables, hangars: dict[int, Dispersal], crew: int, flight: Flight
) -> None:
    """A new bomber takes the place of whichever was lost. Both must be of one type, for the men's sake."""
    theirs, now = hangars[crew], tour.bomber_of(crew)
    own = next(each for each in tour.aircraft if each.id == theirs.own)
    if tour.last_missions[crew].aircraft_id != theirs.own and now.type == own.type:
        theirs.spare, theirs.snag = now.id or 0, ""
        _hand_over(tour, crew, theirs.own)
    elif now.id == theirs.own:
        repairs.bring_in(theirs, tables, flight)
    elif now.type == own.type:
        hangars[crew] = Dispersal(now.id or 0, spare=theirs.spare, snag=theirs.snag)
    else:
        hangars[crew] = Dispersal(now.id or 0)


def _hand_over(tour: Tour, crew: int, aircraft: int) -> None:
    for place, bomber in enumerate(tour.aircraft):
        if bomber.id == aircraft:
            tour.aircraft[place] = replace(bomber, crew_id=crew)
        elif bomber.crew_id == crew and bomber.fate == "serviceable":
            tour.aircraft[place] = replace(bomber, crew_id=None)


def work_out(ground: GroundState, tour: Tour, adviser: Adviser) -> GroundPlan:
    """Each step may depend on those before it. It changes `ground`, and not the tour."""
    orders = tour.orders or FieldOrder(theatre=tour.theatre.id)
    ground.number = orders.mission or ground.number
    plan = GroundPlan(ground, tour.theatre, adviser, orders)
    if tour.theatre.house.airfield:
        incidents.answer_the_incident(plan)
        men.choose_replacements(plan)
        men.choose_gifts(plan)
        war.choose_target(plan)
        war.spend_favours(plan)
        repairs.work_in_the_hangar(plan)
    seating.seat_the_men(plan)
    return plan


def carry_out(plan: GroundPlan, tour: Tour) -> None:
    """Afterwards the tour is ready to take off."""
    ground = plan.ground
    new = [man for his, man in ground.men.items() if his not in tour.men]
    vacancies = [(man.crew_id or 0, plan.aircraft(man.crew_id or 0).crew[man.role]) for man in new]
    tour.enlist(Replacements(tour.recruit(vacancies, Chance(f"{ground.seed}/names")), None))
    for his, man in ground.men.items():
        tour.men[his] = replace(tour.men[his], crew_id=man.crew_id, role=man.role, job=man.job, away=man.away)
    if tour.theatre.house.airfield is None:
        return
    for each in (ground.men[each.man] for draft in ground.drafts for each in draft):
        his, flown, kills = each.id or 0, each.earlier_missions, each.earlier_kills
        tour.men[his] = replace(tour.men[his], earlier_missions=flown, earlier_kills=kills)
        tour.careers.pop(his, None)
    ready = {crew: _readiness(plan, crew) for crew in ground.types}
    hangars = {crew: copy(each) for crew, each in ground.airfield.hangars.items()}
    for crew in sorted(plan.in_spare):
        if not hangars[crew].spare:
            tour.enlist(Replacements([], spare_ship(tour, ground, crew)))
            hangars[crew].spare = tour.aircraft[-1].id or 0
        _hand_over(tour, crew, hangars[crew].spare)
    fettles = {his: ground.fettle(his) for his in ground.men}
    tour.airfield = replace(ground.airfield, men=fettles, hangars=hangars, ready=ready)


def as_planned(plan: GroundPlan, tour: Tour) -> Tour:
    """A copy of the tour, in memory, with the plan carried out."""
    planned = Tour(tour.theatre, tour.info, tour.mods)
    vars(planned).update({name: copy(getattr(tour, name)) for name in vars(planned) if name != "theatre"})
    carry_out(plan, planned)
    return planned


def spare_ship(tour: Tour, ground: GroundState, crew: int) -> Bomber:
    """Until she is flown she is not on the tour's books, and her name is the same whenever it is drawn."""
    if spare := ground.airfield.hangars[crew].spare:
        return next(each for each in tour.aircraft if each.id == spare)
    taken, drawn = {each.name for each in tour.aircraft}, {}
    for other in (each for each in sorted(ground.types) if each <= crew):
        if not ground.airfield.hangars[other].spare:
            chance = Chance(f"{tour.info.seed}/spare ship/{other}")
            drawn[other] = new_bomber(tour.theatre, chance, ground.types[other], taken)
            taken.add(drawn[other].name)
    return replace(drawn[crew], crew_id=None)


def _readiness(plan: GroundPlan, crew: int) -> Readiness:
    ground, airfield, theirs = plan.ground, plan.airfield, plan.airfield.hangars[crew]
    crewmen = {}
    for his, man in ground.crew(crew).items():
        fettle, nerve = ground.fettle(his), plan.nerve(his)
        gifts = tuple(gift for gift in fettle.gifts if gift in plan.tables.gifts)
        crewmen[man.role] = ManReady(gifts, nerve in ("tired", "spent"), nerve == "spent", fettle.hurt)
    place, squadron = war.place_and_squadron(plan.place)
    own, concerned = crew not in plan.in_spare, ground.happened and ground.happened.crew == crew
    return Readiness(
        men={role: man for role, man in crewmen.items() if man != ManReady()},
        hits={job.what: job.count for job in theirs.jobs if own and job.kind == "hits"},
        failed=tuple(repairs.failed_parts(theirs.jobs) if own else repairs.snag_of(plan, crew)),
        fit=theirs.fit if own else "",
        favours=tuple(each.favour for each in plan.purchases if each.bought and each.crew in (0, crew)),
        incident=plan.answered if concerned else None,
        knock_outs=war.knock_outs_in_force(airfield, plan.theatre, plan.tables),
        alert=tuple(bombed.name for bombed in airfield.targets.values() if bombed.alert),
        target="" if plan.orders.target else plan.target_id,
        intelligence=war.intelligence_of(plan, plan.target_id),
        place=place,
        squadron=squadron,
    )
