"""H-3: things that happen to named men between raids, each with a choice."""

from bomber_campaign.campaign.airfield import wishes
from bomber_campaign.campaign.airfield.ground import GroundState, Happened
from bomber_campaign.campaign.airfield.plan import Dilemma, GroundPlan
from bomber_campaign.campaign.airfield.seating import send_away
from bomber_campaign.charts.chart import Effect
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.house.airfield_rows import SLOT, AirfieldTables, total
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.options.airfield import INCIDENTS


def roll_for_an_incident(ground: GroundState, tables: AirfieldTables, referee: Referee) -> None:
    """It is drawn from those that have not happened, and that the crew has the men for."""
    if referee.roll(INCIDENTS).word == "incident":
        chance = Chance(f"{ground.seed}/incident")
        crew = chance.choice(list(ground.types))
        fresh = [key for key in tables.incidents if key not in ground.airfield.incidents]
        cast = [each for key in fresh if (each := _cast(ground, tables, key, crew, chance))]
        ground.happened = chance.choice(cast) if cast else None
    if happened := ground.happened:
        ground.airfield.incidents.append(happened.incident)
        story = with_slots(ground, happened, tables.incidents[happened.incident].row.story)
        referee.tell("incident", man=happened.man, sentence=story)
    else:
        referee.tell("quiet_night")


def _cast(
    ground: GroundState, tables: AirfieldTables, key: str, crew: int, chance: Chance
) -> Happened | None:
    row, figures = tables.incidents[key].row, tables.figures

    def is_a(part: str, his: int) -> bool:
        flown, strained = ground.flown.get(his, 0), ground.fettle(his).strain >= figures.tired_at
        novice, veteran = flown < figures.first_gift, flown >= figures.second_gift
        parts = {"any": True, "novice": novice, "veteran": veteran, "strained": strained}
        return parts.get(part, ground.men[his].trade == part)

    if not (men := [his for his in ground.crew(crew) if is_a(row.man, his)]):
        return None
    man = chance.choice(men)
    others = [his for his in ground.crew(crew) if his != man and is_a(row.other, his)] if row.other else [0]
    return Happened(key, crew, man, chance.choice(others)) if others else None


def with_slots(ground: GroundState, happened: Happened, text: str) -> str:
    """A table's words, with the slots that stored sentences have."""
    slots = {
        "man": f"surname {happened.man}",
        "other": f"surname {happened.other}",
        "town": f"town {happened.man}",
        "bomber": f"aircraft {ground.airfield.hangars[happened.crew].own}",
    }
    return SLOT.sub(lambda found: f"{{{slots[found[1]]}}}", text)


def men_meant(ground: GroundState, happened: Happened, effect: Effect) -> list[int]:
    whom = {"man": [happened.man], "other": [happened.other], "crew": list(ground.crew(happened.crew))}
    return [his for his in whom[effect.words[0]] if his in ground.men]


def answer_the_incident(plan: GroundPlan) -> None:
    ground, happened = plan.ground, plan.ground.happened
    if happened is None or (incident := plan.tables.incidents.get(happened.incident)) is None:
        return
    dear = (
        key for key, each in incident.answers.items() if total(each, "favours") + plan.airfield.favours < 0
    )
    barred = dict.fromkeys(dear, "You have no favour to spend on it.")
    answer = plan.decide(Dilemma(wishes.INCIDENT, list(incident.answers), barred=barred))
    effects, plan.answered = incident.answers[answer], (happened.incident, answer)
    plan.airfield.favours += total(effects, "favours")
    plan.more_hours[happened.crew] += total(effects, "hours")
    for effect in (each for each in effects if each.verb in ("strain", "away", "hurt")):
        for his in men_meant(ground, happened, effect):
            if effect.verb == "strain":
                plan.add_strain(his, effect.numbers[0])
            elif effect.verb == "away":
                send_away(ground, his, effect.numbers[0], "duty")
            else:
                ground.fettle(his).hurt = True
    told = with_slots(ground, happened, getattr(incident.row, f"{answer}_told"))
    other = {"other": happened.other} if f"{{surname {happened.other}}}" in told else {}
    plan.tell("incident_answered", man=happened.man, incident=happened.incident, sentence=told, **other)
