"""From the flight and its log to what the combat board shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bomber_campaign.charts.schema.table_rows import Gun
from bomber_campaign.english import capital
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.short_names import short_gun_name
from bomber_campaign.gui.mission.board.animation import Effects
from bomber_campaign.gui.mission.board.board_view import (
    BoardView,
    FighterView,
    GunView,
    Scene,
    ShotView,
    TargetView,
)
from bomber_campaign.gui.mission.prospects import reasons
from bomber_campaign.gui.mission.ship.ship_pictures import SILENCES
from bomber_campaign.gui.mission.ship.ship_view import ShipView
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.records.strike.bomb_fall import LANDINGS, Strike
from bomber_campaign.records.strike.scenery import drawing_of
from bomber_campaign.rules import events, forecast, state
from bomber_campaign.rules.combat.aiming import least_roll, why_silent
from bomber_campaign.rules.combat.fighter_fire import attack_modifiers
from bomber_campaign.rules.events import traits
from bomber_campaign.rules.moments.marks import holding
from bomber_campaign.rules.state import Fighter, Flight, Wave

_PHASES = {"guns": "Aim and fire", "fighters": "Fighters fire", "damage": "Damage"}


def picture_board(
    flight: Flight, log: Sequence[LogLine], ship: ShipView, strike: Strike, at_bomb_run: bool
) -> BoardView | None:
    """None when the story is better told by the map."""
    view = BoardView(
        flight.aircraft.art, ship.scars, coned=flight.coned, sky=tuple(each.sky for each in holding(flight))
    )
    turn = [line for line in log if line.turn == log[-1].turn]
    if flight.wave and not at_bomb_run:
        return _fight(view, flight, flight.wave)
    if flight.loss_cause:
        return _going_down(view, flight, log) if flight.ending in ("", "bailed_out") else None
    view = _looking_down(view, flight, strike)
    if at_bomb_run:
        return replace(view, scene=Scene.BOMB_RUN, title="The run begins")
    if flight.flak:
        return replace(view, scene=Scene.FLAK, title=f"{flight.flak} flak")
    if flight.phase == "flying" and any(traits(line.kind).scene == "bomb_run" for line in turn):
        return replace(view, scene=Scene.BOMB_RUN, title="Bomb run", banner=bombing(flight))
    if flight.coned or (turn and traits(turn[-1].kind).scene == "run_in"):
        return replace(view, scene=Scene.SKY, title="The run-in")
    return None


def _looking_down(view: BoardView, flight: Flight, strike: Strike) -> BoardView:
    if not flight.over_target:
        return replace(view, subtitle=f"Over {flight.here.over}")
    target = TargetView(strike, drawing_of(strike, flight.theatre.assets))
    cloud = f", in {strike.weather} weather" * (strike.weather != "good")
    subtitle = f"{flight.target.name}: {flight.target.type}{cloud}"
    return replace(view, target=target, subtitle=subtitle)


def bombing(flight: Flight) -> str:
    """What is known so far of how the bombs fell."""
    if flight.bombs != "dropped":
        return "No drop"
    aim = "On target" if flight.on_target else "Off target"
    return aim if flight.bomb_percent is None else f"{aim}: {flight.bomb_percent}%"


def _going_down(view: BoardView, flight: Flight, log: Sequence[LogLine]) -> BoardView:
    return replace(
        view,
        scene=Scene.SKY,
        title="Bailing out" if flight.ending else "Going down",
        subtitle=capital(cause_in_words(flight.loss_cause)),
        parachutes=sum(line.kind == events.PARACHUTE_OPENS for line in log),
    )


def _fight(view: BoardView, flight: Flight, wave: Wave) -> BoardView:
    attack = f"attack {max(1, wave.attack)} of up to {wave.most_attacks}"
    stage = (
        flight.theatre.air_force.evading
        if wave.evading
        else attack
        if wave.most_attacks > 1
        else "a single attack"
    )
    return replace(
        view,
        title=f"Wave {wave.number} of {wave.of}" if wave.kind == "day" else wave.kind.replace("_", " "),
        subtitle=" · ".join(
            (
                capital(stage),
                *(each.name for each in holding(flight) if each.name and each.lasts != "mission"),
            )
        ),
        phases=tuple(_PHASES.values()),
        phase=list(_PHASES).index(wave.step) if wave.step in _PHASES else None,
        fighters=tuple(_fighter(flight, wave, fighter) for fighter in wave.fighters),
        guns=tuple(_gun(flight, wave, gun) for gun in flight.aircraft.guns.values()),
    )


def _fighter(flight: Flight, wave: Wave, fighter: Fighter) -> FighterView:
    kind, modifiers = flight.theatre.fighters[fighter.type], reasons(attack_modifiers(flight, wave, fighter))
    harm = "breaking off" if fighter.breaking_off else "damaged" if fighter.light_hits else ""
    threat = forecast.threat(flight, wave, fighter)
    notes = (
        f"threat {threat.share:.0%}" if threat else "",
        fighter.quality * (fighter.quality != "average"),
        harm,
    )
    tip = tips.lines(
        "No gun can fire at him." * (not fighter.reachable),
        f"{threat.share:.0%} that he hits us, unless our guns spoil his aim." if threat else "",
        f"His fire: {modifiers}." * bool(modifiers),
        "His guns are heavier than most." * (kind.shell_multiplier > 1 or kind.extra_shells > 0),
    )
    note = " · ".join(filter(None, notes))
    return FighterView(str(fighter.number), kind.name, kind.art, fighter.position, note, tip)


def _gun(flight: Flight, wave: Wave, gun: Gun) -> GunView:
    laid = picture_shots(flight, [shot for shot in wave.shots if shot.gun == gun.gun])
    silent = why_silent(flight, gun)
    status = silent or ("at the sight" if gun.gun in wave.silent_guns else "standing by")
    tip = tips.lines(f"{flight.ammunition[gun.gun]} of {gun.bursts} bursts left", SILENCES.get(silent, ""))
    number = list(flight.aircraft.stations).index(gun.station) + 1
    return GunView(gun.gun, short_gun_name(gun.name), gun.station, number, laid=laid, status=status, tip=tip)


def picture_shots(flight: Flight, shots: Iterable[state.Shot]) -> tuple[ShotView, ...]:
    """One for each fighter that the shots cover and that is still there."""
    fighters = flight.wave.fighters if flight.wave else []
    return tuple(
        _shot(flight, shot, each) for shot in shots for each in fighters if each.number in shot.fighters
    )


def _shot(flight: Flight, shot: state.Shot, fighter: Fighter) -> ShotView:
    hit = forecast.shot_at(flight, shot, fighter).share
    if shot.kind == "spray":
        leaves, jam = (forecast.shot_at(flight, shot, fighter, result).share for result in ("leaves", "jam"))
        tip = (
            f"{flight.figures.spray_bursts} bursts: {leaves:.0%} that he turns away, {jam:.0%} that it jams."
        )
        return ShotView(str(fighter.number), None, hit, "spray", tip)
    needs, passing = least_roll(shot), shot.kind == "passing"
    tip = tips.lines(
        "It fires after he has attacked." * passing,
        f"Needs {shot.needs}: {shot.hampered}." * bool(shot.hampered),
        reasons(shot.modifiers),
    )
    return ShotView(str(fighter.number), needs, hit, "passing shot" * passing, tip)


def act_out(line: LogLine, view: BoardView, effects: Effects) -> None:
    """Start the motion, if any, that goes with a line."""
    fighter, fire = str(line.facts.get("number", "")), traits(line.kind).fire
    if fire in ("our_hit", "our_miss"):
        effects.gun_fires(str(line.facts["gun"]), fighter, fire == "our_hit")
    elif fire in ("hit", "miss") and fighter:
        effects.fighter_fires(fighter, fire == "hit")
    elif fire in ("hit", "miss"):
        effects.flak_bursts(fire == "hit")
    elif fire in ("strike", "burst"):
        for section in str(line.facts.get("section") or line.facts["sections"]).split():
            effects.shell_hits(section)
    elif line.kind == events.KILL:
        effects.fighter_falls(fighter)
    elif line.kind in (events.ON_TARGET, events.OFF_TARGET, events.RUN_SPOILED):
        effects.bombs_fall()
    elif line.kind in LANDINGS and view.target:
        effects.bombs_land(view.target)
