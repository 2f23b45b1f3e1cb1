"""What a roll, a choice or a failed part would bring, for screens and policies alike.

No rule is stated here. A chance takes its modifiers from the function that the roll itself calls, and a
choice is rehearsed: the real rule is run on a copy of the flight, and the copy is looked at.
"""

from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.charts import odds
from bomber_campaign.charts.chart import Chart, Row
from bomber_campaign.charts.schema.setting_rows import Figures
from bomber_campaign.charts.schema.table_rows import Terrain
from bomber_campaign.charts.theatre import Failure, Theatre
from bomber_campaign.referee.log import Fact, Modifier, added
from bomber_campaign.referee.questions import Answer, Choice, Offer, Prompt, Question
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.combat import aiming
from bomber_campaign.rules.combat.fighter_fire import attack_modifiers
from bomber_campaign.rules.combat.wave import evasion_barred_by
from bomber_campaign.rules.crew import ace_with, men_aboard, veteran_after
from bomber_campaign.rules.damage.engines import settle_damage
from bomber_campaign.rules.damage.parts import follows_from
from bomber_campaign.rules.ending import survivors
from bomber_campaign.rules.ending.landing import is_hopeless, is_wreck, landing_modifiers
from bomber_campaign.rules.events import EXTRA_FIGHTERS
from bomber_campaign.rules.flight import bombs
from bomber_campaign.rules.flight.abort import abort, abort_if_forced, cause_to_abort
from bomber_campaign.rules.flight.crew_moves import rearrange
from bomber_campaign.rules.flight.formation import slowed_by
from bomber_campaign.rules.flight.offers import moves_barred_by
from bomber_campaign.rules.moments.amendments import amend
from bomber_campaign.rules.moments.steps import step
from bomber_campaign.rules.state import Fighter, Flight, Man, Shot, Wave


class Likelihood(Struct, frozen=True):
    """The chance of the result that a roll is made for, with what is added to it."""

    share: float
    modifiers: Sequence[Modifier] = ()


def _chance(
    flight: Flight, chart: str, word: str, modifiers: Sequence[Modifier], case: str = "", sure: bool = False
) -> Likelihood:
    chart, case, modifiers = amend(flight, chart, case, modifiers)
    return Likelihood(odds.chance(flight.theatre, chart, word, added(modifiers), case, sure), modifiers)


def chance_of(flight: Flight, chart: str, word: str, who: str = "") -> float:
    """For a roll that has no modifiers but those of house rules."""
    chart, case, modifiers = amend(flight, chart, "", (), who)
    return odds.chance(flight.theatre, chart, word, added(modifiers), case)


def bomb_run(flight: Flight) -> Likelihood:
    """Of being on target."""
    if not bombs.can_release(flight) or bombs.run_spoiled_by(flight):
        return Likelihood(0)
    if settled := bombs.run_settled(flight):
        return Likelihood(settled == "on")
    return _chance(flight, "O-6", "on", bombs.run_modifiers(flight))


def safe_landing(flight: Flight, at_base: bool) -> Likelihood:
    if is_hopeless(flight):
        return Likelihood(0)
    return _chance(flight, "G-9", "safe", landing_modifiers(flight, False, at_base), sure=True)


def crash(flight: Flight, at_base: bool) -> float:
    """Of a landing that wrecks her."""
    if is_hopeless(flight):
        return 1
    modifier = added(landing_modifiers(flight, False, at_base))
    return sum(share for row, share in odds.rows(flight.theatre, "G-9", modifier, sure=True) if is_wreck(row))


def ditching(flight: Flight) -> Likelihood:
    """That all are picked up."""
    if flight.here.rule.rescued == "lost" or is_hopeless(flight):
        return Likelihood(0)
    return _chance(flight, "G-10", "rescued", landing_modifiers(flight, True, at_base=False), sure=True)


def on_reaching(flight: Flight, terrain: Terrain) -> float:
    """An unhurt man's chance of the better fate: rescue at sea, capture in mountains, else evasion."""
    if terrain.kind == "mountains":
        return chance_of(flight, "A.survival", "captured")
    if terrain.kind == "water":
        hopeless = unheard_at_sea(flight) or flight.here.rule.rescued == "lost"
        return 0 if hopeless else chance_of(flight, "G-8", "rescued")
    if terrain.friendly:
        return 1
    return chance_of(flight, "G-7.evade", "evades") if terrain.evasion else 0


def unheard_at_sea(flight: Flight) -> bool:
    return survivors.radio_is_missed(flight) and flight.theatre.campaign.radio_saves_parachutists


def cannot_jump(flight: Flight) -> int:
    """How many men would die for want of it."""
    return sum(not survivors.can_jump(flight, man) for man in men_aboard(flight))


@step
def shot_at(flight: Flight, shot: Shot, fighter: Fighter, result: str = "hit") -> Likelihood:
    """Of a hit. Spray fire has the results "leaves" and "jam" too."""
    if shot.kind == "spray":
        return _chance(flight, "M-5", result, aiming.spray_modifiers(flight, fighter))
    return _chance(flight, "M-1", result, shot.modifiers, f"needs {shot.needs}", sure=True)


def threat(flight: Flight, wave: Wave, fighter: Fighter) -> Likelihood | None:
    """That he hits us as he is now. None for a Tame Boar until he is known not to have surprised us."""
    if wave.kind != "tame_boar":
        case = flight.theatre.positions[fighter.position].attack_case
    elif wave.fixed_needs:
        case = flight.theatre.campaign.tame_attack_case
    else:
        return None
    return _chance(flight, "M-3", "hit", attack_modifiers(flight, wave, fighter), case, sure=True)


def barred(flight: Flight, prompt: Prompt | None) -> dict[str, str]:
    """The questions that damage or a fight keeps from being offered at this prompt, each with why."""
    reasons = {}
    if isinstance(prompt, aiming.Guns):
        reasons = {"move": moves_barred_by(flight), "evade": evasion_barred_by(flight) * flight.alone}
    elif isinstance(prompt, Offer) and flight.phase == "flying" and not (flight.wave or flight.loss_cause):
        stuck = flight.bombs == "aboard" and not bombs.can_release(flight)
        reasons = {"lull": "no lull" * (not flight.lull), "drop_bombs": "doors jammed" * stuck}
    return {name: reason for name, reason in reasons.items() if reason and not flight.ending}


def distinctions(figures: Figures, missions: int, kills: int) -> list[str]:
    """Which of "veteran" and "ace" a man is on his next mission."""
    return ["veteran"] * veteran_after(figures, missions) + ["ace"] * ace_with(figures, kills)


def if_part_fails(theatre: Theatre, part: str, failed: Collection[str]) -> dict[str, list[Failure]]:
    """What follows from this part's loss, under "", and what would if one more went too, under its name."""
    lost = {*failed, part}
    concerned = theatre.failures_by_part.get(part, ())
    found = {"": [each for each in concerned if follows_from(each, lost)]}
    for failure in concerned:
        for other in failure.parts:
            if not follows_from(failure, lost) and follows_from(failure, {*lost, other}):
                found.setdefault(other, []).append(failure)
    return found


class _Rehearsal(Referee):
    """Any roll comes up with its chart's first row, and whatever more the rules ask is refused."""

    takes_offers = False

    def roll_on(self, chart: Chart, modifiers: Sequence[Modifier] = (), sure: bool = False) -> Row:
        return chart.rows[0]

    def ask(self, question: Question) -> Answer:
        return question.refusal

    def offer(self, offer: Offer) -> Choice | None:
        return None

    def tell(self, kind: str, /, **facts: Fact) -> None:
        pass


def rehearse(flight: Flight, *rules: Callable[[Flight, Referee], None]) -> Flight:
    """The flight as these rules would leave it."""
    tables = (flight.theatre, flight.aircraft, flight.target)
    copy = deepcopy(flight, {id(table): table for table in tables})
    for rule in rules:
        rule(copy, _Rehearsal(flight.theatre.charts))
    return copy


class Sequel(Struct, frozen=True):
    """What a captain's choice would change."""

    turns_back: bool
    counts: bool
    cause: str
    """Why she would turn back."""
    leaves_formation: bool
    slow: bool
    """Whether she would be slow afterwards."""


def _sequel(flight: Flight, *rules: Callable[[Flight, Referee], None]) -> Sequel:
    after = rehearse(flight, *rules)
    turns_back, leaves = flight.outbound and not after.outbound, after.alone and not flight.alone
    return Sequel(turns_back, after.counts, after.aborted, leaves, bool(slowed_by(after)))


def turning_back(flight: Flight) -> Sequel:
    return _sequel(flight, lambda copy, referee: abort(copy, referee, cause_to_abort(copy)))


def jettisoning(flight: Flight) -> Sequel:
    return _sequel(flight, partial(bombs.jettison, cause=""), settle_damage, abort_if_forced)


def keeping_bombs(flight: Flight) -> Sequel:
    return _sequel(flight, settle_damage, abort_if_forced)


class Posting(Struct, frozen=True):
    """What it would cost a man to be at a station."""

    busy: bool
    """He fires nothing more in this wave."""
    no_oxygen: bool
    cold: bool
    spoils_run: bool
    silences_radio: bool
    hampered: str
    """Why he would need more than M-1 says at a gun there."""


def postings(flight: Flight, moves: dict[str, str]) -> dict[str, Posting]:
    """For each seated man, by role, once all these moves were made. No two may end at one station."""
    after = rehearse(flight, lambda copy, referee: rearrange(copy, referee, {"moves": moves}))
    return {role: _posting(after, after.crew[role]) for role in after.seats.values()}


def _posting(flight: Flight, man: Man) -> Posting:
    """A loss is his doing if it would end with him back at the station that he took off in."""
    at_home = replace(flight, crew=flight.crew | {man.role: replace(man, station=man.role)})
    armed = any(gun.station == man.station for gun in flight.aircraft.guns.values())
    return Posting(
        man.busy,
        man.station in flight.no_oxygen,
        man.station in flight.cold,
        bomb_run(flight).share < bomb_run(at_home).share,
        survivors.radio_is_silent(flight) and not survivors.radio_is_silent(at_home),
        aiming.hampered_by(flight, Wave([], 0), man) if armed else "",
    )


def draws_a_fighter(place: str) -> bool:
    """Whether that place in the formation brings one more to each wave."""
    return place in EXTRA_FIGHTERS
