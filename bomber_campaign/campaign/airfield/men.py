"""The men between raids: strain, the hospital, gifts and replacements."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bomber_campaign.campaign.airfield import wishes
from bomber_campaign.campaign.airfield.ground import Fettle, GroundState, Recruit
from bomber_campaign.campaign.airfield.plan import Dilemma, GroundPlan
from bomber_campaign.campaign.airfield.seating import send_away
from bomber_campaign.campaign.roster import DEATHS
from bomber_campaign.charts.chart import Effect
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.house.airfield_rows import AirfieldFigures, AirfieldTables, Effects, total
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.theatre import Aircraft, Target, Theatre
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.options import airfield
from bomber_campaign.rules.state import Flight, Man

GIFTED, SURVIVOR, PLAIN = REPLACEMENTS = "gifted", "survivor", "plain"

_GUNNERY = ("M-1", "M-2")


def effects_of(tables: AirfieldTables, fettle: Fettle) -> Effects:
    """Of all his gifts that the tables still have."""
    return tuple(each for gift in fettle.gifts if gift in tables.gifts for each in tables.gifts[gift].effects)


def strain_of_target(figures: AirfieldFigures, target: Target) -> int:
    return figures.mission_strain + figures.deep_strain * (target.zone >= figures.deep_zone)


def bear_the_raid(
    ground: GroundState, tables: AirfieldTables, sorties: Mapping[int, tuple[Flight, Man]]
) -> None:
    """`sorties` are by airman. Those who flew take strain, and the rest lose some."""
    figures = tables.figures
    ground.airfield.men = {his: ground.fettle(his) for his in ground.men}
    for his, fettle in ground.airfield.men.items():
        if his in sorties:
            flight, man = sorties[his]
            strain = _strain_of(figures, flight, man) - total(effects_of(tables, fettle), "calm")
            fettle.strain = min(figures.spent_at, fettle.strain + max(figures.mission_strain, strain))
            if case := _hospital_case(flight, man, fettle):
                ground.casualties[his] = case
        else:
            fettle.strain = max(0, fettle.strain - figures.rest)
        fettle.hurt = False
        fettle.absence = fettle.absence if ground.men[his].away else ""


def _strain_of(figures: AirfieldFigures, flight: Flight, man: Man) -> int:
    casualty = any(not each.fit or each.fate in DEATHS for each in flight.crew.values())
    down = flight.ending != "landed" or man.returned == "parachuted"
    trip = figures.mission_strain if flight.aborted else strain_of_target(figures, flight.target)
    return trip + figures.casualty_strain * casualty + figures.down_strain * down


def _hospital_case(flight: Flight, man: Man, fettle: Fettle) -> str:
    """The worst that applies. The wound that he took off with has had its time."""
    cases = {
        airfield.EVADER: man.returned == "evaded",
        airfield.SERIOUS: not man.fit,
        airfield.FROSTBITE: man.frostbitten,
        airfield.TWICE: man.wounds >= flight.figures.impaired_at,
        airfield.LIGHT: man.wounds > fettle.hurt,
    }
    return next((case for case, holds in cases.items() if holds), "")


def visit_the_hospital(ground: GroundState, referee: Referee) -> None:
    for his, case in list(ground.casualties.items()):
        raids = referee.roll(airfield.HOSPITAL, case=case).number
        del ground.casualties[his]
        if raids:
            send_away(ground, his, raids, "evading" if case == airfield.EVADER else "wounds")
        referee.tell("hospital" if raids else "patched_up", man=his, count=raids, case=fold(case))


def gifts_earned(figures: AirfieldFigures, missions: int) -> int:
    return sum(missions >= each for each in gift_missions(figures))


def gift_missions(figures: AirfieldFigures) -> list[int]:
    return sorted((figures.first_gift, figures.second_gift, figures.third_gift))


def draw_gifts(ground: GroundState, theatre: Theatre, tables: AirfieldTables) -> None:
    """A man who is owed several, having come from a tour on paper, takes one in each gap."""
    for his in ground.men:
        if gifts_earned(tables.figures, ground.flown.get(his, 0)) > ground.fettle(his).gifts_passed:
            pack, chance = _gifts_for(ground, theatre, tables, his), Chance(f"{ground.seed}/gifts/{his}")
            count = min(len(pack), tables.figures.gifts_drawn)
            if drawn := [pack.pop(chance.choice(range(len(pack)))) for _ in range(count)]:
                ground.gifts[his] = drawn


def _gifts_for(ground: GroundState, theatre: Theatre, tables: AirfieldTables, his: int) -> list[str]:
    man, has = ground.men[his], ground.fettle(his).gifts
    aircraft = _aircraft_of(ground, theatre, his)
    lacking = (gift for gift in tables.gifts_of.get(man.trade, ()) if gift not in has)
    return [gift for gift in lacking if _is_of_use(tables.gifts[gift].effects, aircraft, man.role)]


def _aircraft_of(ground: GroundState, theatre: Theatre, his: int) -> Aircraft:
    return theatre.kind(ground.types[ground.men[his].crew_id or next(iter(ground.types))])


def guns_at(aircraft: Aircraft, role: str) -> list[str]:
    return [name for name, gun in aircraft.guns.items() if gun.station == role]


def _is_of_use(effects: Sequence[Effect], aircraft: Aircraft, role: str) -> bool:
    """A gift for shooting needs a gun, and one that bears where the gift says."""
    if not any(effect.verb == "own" and effect.words[0] in _GUNNERY for effect in effects):
        return True
    wanted = [each for effect in effects for each in effect.when if each.topic == "position"]
    bearings = (position for gun in guns_at(aircraft, role) for position in aircraft.gunnery.get(gun, ()))
    return any(all(each.met_by(map(fold, [it, *it.split()])) for each in wanted) for it in bearings)


def draw_drafts(
    ground: GroundState, theatre: Theatre, tables: AirfieldTables, newcomers: Sequence[int]
) -> None:
    figures = tables.figures

    def recruit(his: int) -> Recruit:
        chance, armed = Chance(f"{ground.seed}/recruit/{his}"), _aircraft_of(ground, theatre, his)
        return Recruit(
            his,
            chance.choice(_gifts_for(ground, theatre, tables, his) or [""]),
            figures.survivor_missions + chance.choice(range(figures.survivor_more_missions + 1)),
            chance.choice(range(figures.survivor_kills + 1)) if guns_at(armed, ground.men[his].role) else 0,
            figures.survivor_strain + chance.choice(range(figures.survivor_more_strain + 1)),
        )

    for crew in (*ground.types, None):
        theirs = [recruit(his) for his in newcomers if ground.men[his].crew_id == crew]
        ground.drafts += [theirs] if len(theirs) >= figures.draft_from else [[each] for each in theirs]


def favours_brought(figures: AirfieldFigures, draft: Sequence[Recruit]) -> int:
    return -(-len(draft) // figures.men_to_a_favour)


def choose_replacements(plan: GroundPlan) -> None:
    ground = plan.ground
    for draft in ground.drafts:
        kind = plan.decide(Dilemma(wishes.REPLACEMENT, REPLACEMENTS, draft[0].man))
        if kind == PLAIN:
            plan.airfield.favours += favours_brought(plan.tables.figures, draft)
        for each in draft:
            if kind == GIFTED and each.gift in plan.tables.gifts:
                _give(plan, each.man, each.gift, "arrives_gifted")
            elif kind == SURVIVOR:
                _as_a_survivor(plan, each)


def _as_a_survivor(plan: GroundPlan, recruit: Recruit) -> None:
    ground, his = plan.ground, recruit.man
    ground.men[his] = replace(ground.men[his], earlier_missions=recruit.missions, earlier_kills=recruit.kills)
    ground.flown[his], ground.kills[his] = recruit.missions, recruit.kills
    ground.fettle(his).gifts_passed = gifts_earned(plan.tables.figures, recruit.missions)
    plan.add_strain(his, recruit.strain)
    plan.tell("arrives_a_survivor", man=his, count=recruit.missions)


def choose_gifts(plan: GroundPlan) -> None:
    for his, drawn in plan.ground.gifts.items():
        if known := [gift for gift in drawn if gift in plan.tables.gifts]:
            _give(plan, his, plan.decide(Dilemma(wishes.GIFT, known, his)), "gift")
            plan.ground.fettle(his).gifts_passed += 1


def _give(plan: GroundPlan, his: int, gift: str, kind: str) -> None:
    row = plan.tables.gifts[gift].row
    plan.ground.fettle(his).gifts[gift] = row.name
    plan.tell(kind, man=his, gift=gift, what=row.name, meaning=row.meaning)
