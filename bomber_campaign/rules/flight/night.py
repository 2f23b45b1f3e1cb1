"""By night: Tame Boar, searchlights and Wild Boar. The fighting itself reuses the day's parts."""

from bomber_campaign.charts.schema.table_rows import BOMBARDIER
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules import events
from bomber_campaign.rules.combat.fighter_fire import Tactics, fighters_fire
from bomber_campaign.rules.combat.flak import light_flak, target_flak
from bomber_campaign.rules.combat.gunnery import about, fire_guns, lay_guns
from bomber_campaign.rules.combat.wave import begin_attack, end_wave, fight_attacks, offer_evasion, send_away
from bomber_campaign.rules.flight.bombs import target_weather
from bomber_campaign.rules.flight.offers import offer_before_attack
from bomber_campaign.rules.moments.amendments import extras
from bomber_campaign.rules.moments.happenings import reach
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Fighter, Flight, Wave

TAME_STRIKES = "B-5.tame"


def meet_tame_boar(flight: Flight, referee: Referee) -> None:
    """B-2, in the case for this zone and leg."""
    case = _case_of_b2(flight)
    route = Modifier(flight.here.wave_modifier, f"over {flight.here.over}", "route")
    count = (
        referee.roll("B-2", [route, *target_weather(flight), *extras(flight, "B-2")], case).number
        if case
        else 0
    )
    flight.lull = count == 0
    if not count:
        referee.tell(events.NO_NIGHT_FIGHTER)
    for _ in range(count):
        _fight_tame_boar(flight, referee)


def _case_of_b2(flight: Flight) -> str:
    campaign, rule = flight.theatre.campaign, flight.here.rule
    if flight.over_target:
        return campaign.night_target_out if flight.outbound else campaign.night_target_home
    return rule.night_out if flight.outbound else rule.night_home


def _fight_tame_boar(flight: Flight, referee: Referee) -> None:
    campaign = flight.theatre.campaign
    fighter = Fighter(1, campaign.tame_boar, campaign.tame_position)
    flight.wave = wave = Wave([fighter], flight.figures.attacks, "tame_boar")
    referee.tell(events.TAME_BOAR, **about(fighter))
    seen = _look_out(flight, referee)
    while wave.fighters:
        begin_attack(flight, referee, wave)
        surprise = wave.attack == 1 and not seen
        if surprise:
            reach(flight, referee, "guns_laid")
        else:
            _defend(flight, referee, wave)
        case = campaign.tame_surprise_case if surprise else campaign.tame_attack_case
        fighters_fire(flight, referee, wave, Tactics(case, TAME_STRIKES, extra_shells=False))
        send_away(flight, referee, wave, misses_stay=True)
    end_wave(flight, referee)


def _look_out(flight: Flight, referee: Referee) -> bool:
    """L.spotting. With no fit man in the tail there is no roll."""
    gun = flight.aircraft.guns.get(flight.theatre.campaign.tame_gun)
    man = flight.man_at(gun.station) if gun else None
    if man and man.fit and referee.roll("L.spotting", target_weather(flight)).word == "seen":
        referee.tell(events.BOAR_SEEN, man=man.role)
        return True
    referee.tell(events.BOAR_UNSEEN)
    return False


def _defend(flight: Flight, referee: Referee, wave: Wave) -> None:
    """In the first attack the guns fire before the corkscrew can begin; in later ones, after."""
    campaign, figures, first = flight.theatre.campaign, flight.figures, wave.attack == 1
    offer_before_attack(flight, referee, wave)
    if not first:
        offer_evasion(flight, referee, wave)
    wave.fixed_needs = {campaign.tame_gun: figures.tame_gun_needs}
    if wave.evading:
        wave.fixed_needs[campaign.corkscrew_gun] = figures.hampered_needs
    lay_guns(flight, referee, wave)
    reach(flight, referee, "guns_laid")
    fire_guns(flight, referee, wave)
    if first and wave.fighters and "no_intercom" not in flight.faults:
        offer_evasion(flight, referee, wave)


def low_level_flak(flight: Flight, referee: Referee) -> None:
    figures = flight.figures
    _brave_searchlights(flight, referee)
    light_flak(flight, referee, figures.coned_light_flak_rolls if flight.coned else figures.light_flak_rolls)
    flight.coned = False


def run_in(flight: Flight, referee: Referee) -> None:
    """Searchlights, flak and Wild Boar. If neither Boar has come, the turn is still a lull."""
    no_tame_boar, flight.lull = flight.lull, False
    _brave_searchlights(flight, referee)
    target_flak(
        flight, referee, [Modifier(flight.figures.coned_flak, "coned", "coned")] if flight.coned else []
    )
    if flight.coned or referee.roll("L.wild_boar").word == "comes":
        _fight_wild_boar(flight, referee)
    else:
        flight.lull = no_tame_boar
        referee.tell(events.NO_WILD_BOAR)
    flight.coned = False


def _brave_searchlights(flight: Flight, referee: Referee) -> None:
    flight.coned = referee.roll("L.searchlight", target_weather(flight)).word == "coned"
    referee.tell(events.CONED if flight.coned else events.SEARCHLIGHTS_MISS)


@step
def silent_on_the_run(flight: Flight) -> tuple[str, ...]:
    """The bomb aimer is at his sight."""
    aimers = flight.aircraft.holders(BOMBARDIER)
    return tuple(name for name, gun in flight.aircraft.guns.items() if gun.station in aimers)


def _fight_wild_boar(flight: Flight, referee: Referee) -> None:
    figures = flight.figures
    fighter = Fighter(1, flight.theatre.campaign.wild_boar, referee.roll("B-6").word)
    flight.wave = wave = Wave(
        [fighter],
        figures.attacks if flight.coned else figures.wild_boar_attacks,
        "wild_boar",
        darkness=(Modifier(figures.wild_boar_darkness, "darkness", "darkness"),),
        silent_guns=silent_on_the_run(flight),
    )
    referee.tell(events.WILD_BOAR, **about(fighter))
    fight_attacks(flight, referee, wave)
    if wave.evaded:
        flight.run_modifiers.append(
            Modifier(figures.corkscrew_on_run, "corkscrewed on the run-in", "corkscrewed")
        )
    end_wave(flight, referee)
