"""Every kind of log entry, with the traits by which screens, sounds and reports tell one from another.

A kind is stored by its id, so an id is never changed. An optional rule's module declares its own.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

from msgspec import Struct

from bomber_campaign.charts.house.procedures import import_every_option
from bomber_campaign.referee.log import ROLL as _UNTOLD_ROLL

Topic = Literal["flight", "combat", "damage", "crew", "bombing"]
Tone = Literal["heading", "plain", "good", "great", "bad", "grave"]
Fire = Literal[
    "", "attack", "flak", "hit", "miss", "shells", "strike", "burst", "glance", "our_hit", "our_miss"
]
OWN_GUN = "own_gun"
"""The sound of whichever gun the entry names."""


class Traits(Struct, frozen=True):
    """A phrase may give its own line another topic or tone."""

    topic: Topic = "flight"
    tone: Tone = "plain"
    picture: str = ""
    """The icon beside the line."""
    sound: str = ""
    """What is heard with the line: the name of a file in resources/sounds, or OWN_GUN."""
    halts: bool = False
    """Serious, although it is not grave."""
    told: bool | None = None
    """Whether a report tells it, if not as its tone would have it."""
    chapter: Literal["", "briefing", "route", "target", "debriefing"] = ""
    """The part of the story that this heading opens."""
    fire: Fire = ""
    """Its place in an exchange of fire: the enemy's from `attack` or `flak` to `glance`, and then ours."""
    roll_reads: str = ""
    """What its roll is said to come to, if the chart's own words were written for another occasion."""
    scene: Literal["", "quiet", "run_in", "bomb_run", "turning_back"] = ""
    deed: str = ""
    """The sort of mark that it leaves on the man's record."""
    loss: bool = False
    """From here the aircraft is going down or written off."""
    arrival: bool = False
    """How a lost aircraft met the ground or the sea."""
    leads_to: tuple[str, ...] = ()
    """The causes of loss, and the reasons of a landing's modifiers, that it builds up to."""

    @property
    def serious(self) -> bool:
        """Whether the player would want play to stop for it."""
        return self.halts or self.tone == "grave"

    @property
    def story(self) -> bool:
        return self.tone not in ("plain", "heading") if self.told is None else self.told


_DECLARED: dict[str, Traits] = {}
_UNKNOWN = Traits()


def declare(kind: str, topic: Topic, tone: Tone, **more: Any) -> str:
    """Returns the id, for the rules to `tell`. It needs rows in the phrases too."""
    if kind in _DECLARED:
        raise ValueError(f'the kind of entry "{kind}" is declared twice')
    _DECLARED[kind] = Traits(topic, tone, **more)
    return kind


@cache
def declared() -> Mapping[str, Traits]:
    # The optional rules' kinds are wanted even by a reader of old logs, who has not imported the rules.
    import_every_option()
    return _DECLARED


def traits(kind: str) -> Traits:
    """A stored kind that this release does not know is plain."""
    return declared().get(kind, _UNKNOWN)


_FEWER_ENGINES = ("engines", "mountains", "too_low", "one_engine")

# Flight
BRIEFING = declare("briefing", "flight", "heading", chapter="briefing")
TARGET = declare("target", "flight", "plain", told=True)
ORDERED_DATE = declare("ordered_date", "flight", "plain")
ORDERED_RULES = declare("ordered_rules", "flight", "plain")
REAL_RAID = declare("real_raid", "flight", "plain", told=True)
PLACE_LEAD = declare("place_lead", "flight", "bad")
PLACE_MIDDLE = declare("place_middle", "flight", "plain", told=True)
PLACE_TAIL = declare("place_tail", "flight", "bad")
TAKES_LEAD = declare("takes_lead", "flight", "bad")
TAKES_TAIL = declare("takes_tail", "flight", "bad")
TAKES_MIDDLE = declare("takes_middle", "flight", "plain", told=True)
NEIGHBOUR_BURNS = declare("neighbour_burns", "flight", "plain", told=True)
NEIGHBOUR_FALLS = declare("neighbour_falls", "flight", "bad")
SQUADRON = declare("squadron", "flight", "plain", told=True)
TAKE_OFF = declare("take_off", "flight", "plain", told=True)
ENTERS_ZONE = declare("enters_zone", "flight", "heading", chapter="route")
ENTERS_TARGET_ZONE = declare("enters_target_zone", "flight", "heading", chapter="target")
STILL_IN_ZONE = declare("still_in_zone", "flight", "heading")
LEAVING_TARGET = declare("leaving_target", "flight", "heading", chapter="route")
HOME = declare("home", "flight", "heading", chapter="route")
DEBRIEFING = declare("debriefing", "flight", "heading", chapter="debriefing")
ROLL = declare(_UNTOLD_ROLL, "flight", "plain")
ROLL_AGAIN = declare("roll_again", "flight", "plain")
TARGET_WEATHER_GOOD = declare("target_weather_good", "flight", "plain", told=True)
TARGET_WEATHER_POOR = declare("target_weather_poor", "flight", "plain", told=True)
TARGET_WEATHER_BAD = declare("target_weather_bad", "flight", "plain", told=True)
BASE_WEATHER_GOOD = declare("base_weather_good", "flight", "plain")
BASE_WEATHER_POOR = declare("base_weather_poor", "flight", "bad")
BASE_WEATHER_BAD = declare("base_weather_bad", "flight", "bad")
ALPS_WEATHER_GOOD = declare("alps_weather_good", "flight", "good")
ALPS_WEATHER_POOR = declare("alps_weather_poor", "flight", "bad", leads_to=("mountain_in_cloud",))
ALPS_WEATHER_BAD = declare("alps_weather_bad", "flight", "bad")
THROUGH_THE_PASS = declare("through_the_pass", "flight", "good")
COVER_NONE = declare("cover_none", "flight", "plain")
COVER_POOR = declare("cover_poor", "flight", "plain")
COVER_FAIR = declare("cover_fair", "flight", "plain")
COVER_GOOD = declare("cover_good", "flight", "good", told=False)
LEAVES_FORMATION = declare("leaves_formation", "flight", "bad", halts=True)
REJOINS_FORMATION = declare("rejoins_formation", "flight", "good")
DESCENDS = declare("descends", "flight", "bad")
CLIMBS = declare("climbs", "flight", "plain", told=True)
ABORTS = declare("aborts", "flight", "bad", halts=True, scene="turning_back")
ABORTS_WITHOUT_CAUSE = declare("aborts_without_cause", "flight", "bad", scene="turning_back")
TURNS_FOR_HOME = declare("turns_for_home", "flight", "plain", told=True)
LIGHTEN = declare("lighten", "flight", "bad")
ONE_ENGINE = declare("one_engine", "flight", "grave")
FUEL_LEFT = declare("fuel_left", "flight", "bad", told=False)
DOWN_CONTROLLED = declare("down_controlled", "flight", "grave", loss=True, sound="bell")
DOWN_UNCONTROLLED = declare("down_uncontrolled", "flight", "grave", loss=True, sound="bell")
DOWN_DESTROYED = declare("down_destroyed", "flight", "grave", loss=True, sound="explosion")
DOWN_FORCED = declare("down_forced", "flight", "grave", loss=True)
DOWN_MOUNTAINS = declare("down_mountains", "flight", "grave", loss=True)
DOWN_LAND = declare("down_land", "flight", "grave", loss=True)
DOWN_REFUGE = declare("down_refuge", "flight", "grave")
DOWN_DITCH = declare("down_ditch", "flight", "grave", loss=True)
DOWN_BAIL_OUT = declare("down_bail_out", "flight", "grave", loss=True, sound="bell")
FALLS_OVER = declare("falls_over", "flight", "plain", told=True)
ABANDONED = declare("abandoned", "flight", "grave", loss=True)
DITCHES_WELL = declare("ditches_well", "flight", "good", deed="feat", arrival=True)
DITCHES_BADLY = declare("ditches_badly", "flight", "grave", arrival=True)
LANDS_IN_MOUNTAINS = declare("lands_in_mountains", "flight", "grave")
LANDS_SAFE = declare("lands_safe", "flight", "good", picture="home", sound="landing")
LANDS_BEYOND_REPAIR = declare("lands_beyond_repair", "flight", "bad", loss=True, sound="landing")
LANDS_AWAY = declare("lands_away", "flight", "bad", arrival=True, sound="landing")
LANDS_AT_A_FIELD = declare("lands_at_a_field", "flight", "good", sound="landing")
WRECKED = declare("wrecked", "flight", "grave", loss=True, arrival=True, sound="explosion")
BOMBS_EXPLODE = declare("bombs_explode", "flight", "grave", arrival=True, sound="explosion")
BOMBS_HOLD = declare("bombs_hold", "flight", "good", told=False)
BELLY_REPAIRABLE = declare("belly_repairable", "flight", "good")
BELLY_BEYOND_REPAIR = declare("belly_beyond_repair", "flight", "bad", loss=True)
WRITTEN_OFF = declare("written_off", "flight", "bad", loss=True)
VOLUNTEERS = declare("volunteers", "flight", "great")
RESULT_VICTORY = declare("result_victory", "flight", "great", told=False)
RESULT_DRAW = declare("result_draw", "flight", "plain")
RESULT_DEFEAT = declare("result_defeat", "flight", "grave", told=False)
RESULT_UNCOUNTED = declare("result_uncounted", "flight", "plain")

# A sentence from a row of the tables, by its tone
HAPPENINGS = {
    "plain": declare("happens", "flight", "plain"),
    "good": declare("happens_good", "flight", "good"),
    "great": declare("happens_great", "flight", "great"),
    "bad": declare("happens_bad", "flight", "bad"),
    "grave": declare("happens_grave", "flight", "grave"),
}

# Combat
FIGHTER_JOINS = declare("fighter_joins", "combat", "bad")
FIGHTER_IS = declare("fighter_is", "combat", "bad")
ROCKETS = declare("rockets", "combat", "bad")
ROCKET_HIT = declare("rocket_hit", "combat", "bad", told=False, fire="hit")
ROCKET_MISS = declare("rocket_miss", "combat", "plain", fire="miss")
FLAK_ON_THE_WAY = declare("flak_on_the_way", "combat", "bad", fire="flak")
NO_WAVES = declare("no_waves", "combat", "plain", scene="quiet")
WAVES = declare("waves", "combat", "bad", told=False)
WAVE = declare("wave", "combat", "plain", told=True, fire="attack", sound="fighter")
NO_ATTACKERS = declare("no_attackers", "combat", "good", told=False, scene="quiet")
NO_ROOM_TO_DIVE = declare("no_room_to_dive", "combat", "good")
STRAGGLER_HUNTED = declare("straggler_hunted", "combat", "bad", told=False)
EXTRA_FIGHTER_LEAD = declare("extra_fighter_lead", "combat", "bad")
EXTRA_FIGHTER_TAIL = declare("extra_fighter_tail", "combat", "bad")
EXTRA_FIGHTER_STRAGGLER = declare("extra_fighter_straggler", "combat", "bad")
FIGHTER_STRAYS = declare("fighter_strays", "combat", "good")
COVER_ENGAGES = declare("cover_engages", "combat", "good", told=False)
COVER_MISSES = declare("cover_misses", "combat", "plain")
DRIVEN_OFF = declare("driven_off", "combat", "good")
NEXT_ATTACK = declare("next_attack", "combat", "plain")
EVADES = declare("evades", "combat", "plain")
NO_GUN_BEARS = declare("no_gun_bears", "combat", "bad", told=False)
GREEN_PILOT = declare("green_pilot", "combat", "good", told=False)
AVERAGE_PILOT = declare("average_pilot", "combat", "plain")
ACE_PILOT = declare("ace_pilot", "combat", "bad")
EXPERT_PILOT = declare("expert_pilot", "combat", "bad")
AIMED_HIT = declare("aimed_hit", "combat", "good", told=False, fire="our_hit", sound=OWN_GUN)
AIMED_MISS = declare("aimed_miss", "combat", "plain", fire="our_miss", sound=OWN_GUN)
PASSING_HIT = declare("passing_hit", "combat", "good", told=False, fire="our_hit", sound=OWN_GUN)
PASSING_MISS = declare("passing_miss", "combat", "plain", fire="our_miss", sound=OWN_GUN)
SPRAY_HIT = declare("spray_hit", "combat", "good", told=False, fire="our_hit", sound=OWN_GUN)
SPRAY_MISS = declare("spray_miss", "combat", "plain", fire="our_miss", sound=OWN_GUN)
SPRAY_LEAVES = declare("spray_leaves", "combat", "good", fire="our_miss", sound=OWN_GUN)
SPRAY_JAM = declare("spray_jam", "combat", "bad", fire="our_miss", sound=OWN_GUN)
GUN_EMPTY = declare("gun_empty", "combat", "bad")
FIGHTER_UNHARMED = declare("fighter_unharmed", "combat", "plain")
FIGHTER_DAMAGED = declare("fighter_damaged", "combat", "plain")
FIGHTER_CRIPPLED = declare("fighter_crippled", "combat", "good", told=False)
KILL = declare("kill", "combat", "great", picture="kill", deed="kill")
BECOMES_ACE = declare("becomes_ace", "combat", "great", picture="medal", deed="ace")
FIGHTER_HITS = declare("fighter_hits", "combat", "bad", told=False, fire="hit", sound="cannon")
FIGHTER_MISSES = declare("fighter_misses", "combat", "plain", fire="miss", sound="cannon")
SHELLS = declare("shells", "combat", "bad", told=False, fire="shells")
HEAVIER_SHELLS = declare("heavier_shells", "combat", "bad", told=False, fire="shells")
FIGHTERS_LEAVE = declare("fighters_leave", "combat", "plain", sound="fighter")
COMES_ROUND = declare("comes_round", "combat", "plain", sound="fighter")
NO_NIGHT_FIGHTER = declare("no_night_fighter", "combat", "plain", scene="quiet")
TAME_BOAR = declare("tame_boar", "combat", "bad", fire="attack", sound="fighter")
BOAR_SEEN = declare("boar_seen", "combat", "good")
BOAR_UNSEEN = declare("boar_unseen", "combat", "bad")
CONED = declare("coned", "combat", "bad")
SEARCHLIGHTS_MISS = declare("searchlights_miss", "combat", "plain", scene="run_in")
WILD_BOAR = declare("wild_boar", "combat", "bad", fire="attack", sound="fighter")
NO_WILD_BOAR = declare("no_wild_boar", "combat", "plain", scene="run_in")
NO_FLAK = declare("no_flak", "combat", "good", scene="run_in")
TARGET_FLAK = declare("target_flak", "combat", "bad", fire="flak", sound="flak")
LIGHT_FLAK = declare("light_flak", "combat", "bad", fire="flak", sound="flak")
FLAK_HIT = declare("flak_hit", "combat", "bad", told=False, fire="hit", sound="flak")
FLAK_MISS = declare("flak_miss", "combat", "plain", fire="miss", sound="flak")
FLAK_SHELLS = declare("flak_shells", "combat", "bad", told=False, fire="shells")
FLAK_DIRECT_HIT = declare("flak_direct_hit", "combat", "grave", fire="shells", sound="explosion")

# Damage
SHELL_STRIKES = declare("shell_strikes", "damage", "plain", fire="strike", sound="hit")
GLANCING_SHELL = declare("glancing_shell", "damage", "plain", fire="glance", sound="hit")
WALKING_HIT = declare("walking_hit", "damage", "bad", fire="strike", sound="hit")
BURST_INSIDE = declare("burst_inside", "damage", "grave", fire="burst", sound="explosion")
BURST_DAMAGE = declare("burst_damage", "damage", "bad", told=False)
SUPERFICIAL = declare("superficial", "damage", "plain")
NO_GUN_THERE = declare("no_gun_there", "damage", "plain")
GUN_SPARED = declare("gun_spared", "damage", "good", told=False)
ALREADY_FAILED = declare("already_failed", "damage", "plain")
PART_HIT = declare("part_hit", "damage", "bad", told=False)
PART_FAILS = declare("part_fails", "damage", "bad")
PART_REPAIRED = declare("part_repaired", "damage", "good")
GUN_OUT = declare("gun_out", "damage", "bad")
BREAKS_UP = declare("breaks_up", "damage", "grave")
FEED_FAILING = declare("feed_failing", "damage", "bad")
FEED_DRY = declare("feed_dry", "damage", "bad")
GUN_THAWS = declare("gun_thaws", "damage", "good")
REPAIR_CLEARED = declare("repair_cleared", "damage", "good")
REPAIR_JAMMED = declare("repair_jammed", "damage", "plain")
REPAIR_BROKEN = declare("repair_broken", "damage", "bad")
HEAT_OUT = declare("heat_out", "damage", "bad", leads_to=("too_low",))
OXYGEN_HIT = declare("oxygen_hit", "damage", "bad", told=False)
OXYGEN_OUT = declare("oxygen_out", "damage", "bad", leads_to=("mountains", "too_low"))
OXYGEN_FIRE = declare("oxygen_fire", "damage", "grave", picture="fire")
FIRE_OUT = declare("fire_out", "damage", "good", deed="feat")
BLAZE_OUT = declare("blaze_out", "damage", "good")
BLAZE_BURNS = declare("blaze_burns", "damage", "bad")
OIL_SEALS = declare("oil_seals", "damage", "good")
FIRE_BURNS = declare("fire_burns", "damage", "bad")
EMPTY_STATION_HIT = declare("empty_station_hit", "damage", "plain")
ENGINE_HIT = declare("engine_hit", "damage", "bad", told=False)
ENGINE_FEATHERED = declare("engine_feathered", "damage", "bad", halts=True, leads_to=_FEWER_ENGINES)
ENGINE_WINDMILLS = declare("engine_windmills", "damage", "grave", leads_to=_FEWER_ENGINES)
RUNAWAY_STOPPED = declare("runaway_stopped", "damage", "bad", halts=True, leads_to=_FEWER_ENGINES)
RUNAWAY_WILD = declare("runaway_wild", "damage", "grave")
ENGINE_FIRE = declare("engine_fire", "damage", "grave", picture="fire")
ENGINE_BURNS = declare("engine_burns", "damage", "grave")
ENGINE_FIRE_OUT = declare("engine_fire_out", "damage", "good", leads_to=_FEWER_ENGINES)
ENGINE_RESTARTS = declare("engine_restarts", "damage", "good")
OIL_LEAK = declare("oil_leak", "damage", "bad", halts=True, leads_to=_FEWER_ENGINES)
OUT_OF_OIL = declare("out_of_oil", "damage", "bad", halts=True, leads_to=_FEWER_ENGINES)
TANK_HIT = declare("tank_hit", "damage", "bad", told=False)
FUEL_LEAK = declare("fuel_leak", "damage", "grave", leads_to=("fuel",))

# Bombing
ON_TARGET = declare(
    "on_target", "bombing", "good", picture="target", scene="bomb_run", deed="bombs", sound="bombs_away"
)
OFF_TARGET = declare("off_target", "bombing", "bad", scene="bomb_run", sound="bombs_away")
RUN_SPOILED = declare("run_spoiled", "bombing", "bad", scene="bomb_run", sound="bombs_away")
BOMB_PERCENT = declare("bomb_percent", "bombing", "good", scene="bomb_run")
BOMBS_WASTED = declare("bombs_wasted", "bombing", "plain", told=True, scene="bomb_run")
BOMBS_STUCK = declare("bombs_stuck", "bombing", "bad", scene="bomb_run")
NO_BOMBS = declare("no_bombs", "bombing", "plain", told=True, scene="bomb_run")
JETTISON = declare("jettison", "bombing", "bad", sound="bombs_away")

# Crew
MAN_HIT = declare("man_hit", "crew", "bad", told=False)
UNHURT = declare("unhurt", "crew", "good", told=False)
LIGHT_WOUND = declare("light_wound", "crew", "bad", picture="light_wound", deed="light_wound")
SECOND_WOUND = declare("second_wound", "crew", "bad", picture="light_wound", deed="light_wound")
SERIOUS_WOUND = declare("serious_wound", "crew", "grave", picture="serious_wound", deed="serious_wound")
KILLED = declare("killed", "crew", "grave", picture="killed", deed="fate")
KILLED_WHILE_DOWN = declare("killed_while_down", "crew", "grave", picture="killed", deed="fate")
TAKES_CONTROLS = declare(
    "takes_controls", "crew", "bad", deed="feat", leads_to=("no_pilot", "no_pilot_at_the_controls")
)
TRAPPED = declare("trapped", "crew", "grave")
CRUSHED = declare("crushed", "crew", "grave", deed="fate")
FROSTBITE = declare("frostbite", "crew", "bad", picture="frostbite", deed="frostbite")
NO_FROSTBITE = declare("no_frostbite", "crew", "plain")
MOVES_TO_OXYGEN = declare("moves_to_oxygen", "crew", "plain", told=True, deed="station")
CROSSES = declare("crosses", "crew", "plain")
MAN_MOVES = declare("man_moves", "crew", "plain", told=True, deed="station")
GOES_BACK = declare("goes_back", "crew", "plain")
MAN_CARRIED = declare("man_carried", "crew", "plain", told=True)
AMMUNITION_PASSED = declare("ammunition_passed", "crew", "plain")
CANNOT_JUMP = declare("cannot_jump", "crew", "grave", deed="fate")
PARACHUTE_OPENS = declare(
    "parachute_opens", "crew", "plain", picture="parachute", told=True, deed="parachute"
)
KILLED_JUMPING = declare("killed_jumping", "crew", "grave", picture="killed", deed="fate")
GOES_DOWN_WITH_IT = declare("goes_down_with_it", "crew", "grave", picture="killed", deed="fate")
KILLED_ABOARD = declare("killed_aboard", "crew", "grave", picture="killed", deed="fate")
STAYS_AT_CONTROLS = declare("stays_at_controls", "crew", "grave", deed="fate")
CAPTURED = declare("captured", "crew", "bad", picture="prisoner", deed="fate")
INTERNED = declare("interned", "crew", "bad", picture="prisoner", deed="fate")
EXPOSURE = declare("exposure", "crew", "grave", deed="fate")
LOST_AT_SEA = declare("lost_at_sea", "crew", "grave", deed="fate")
LOST_UNHEARD = declare("lost_unheard", "crew", "grave", deed="fate")
RESCUED = declare("rescued", "crew", "good", deed="home")
RESCUED_BY_ENEMY = declare("rescued_by_enemy", "crew", "bad", deed="fate")
AMONG_FRIENDS = declare("among_friends", "crew", "good")
EVADED = declare("evaded", "crew", "great", deed="home")
RECOVERS = declare("recovers", "crew", "good")
INVALIDED = declare("invalided", "crew", "bad", deed="fate")
DIED_OF_WOUNDS = declare("died_of_wounds", "crew", "grave", deed="fate")
RECOVERS_FROM_FROSTBITE = declare("recovers_from_frostbite", "crew", "good")
INVALIDED_BY_FROSTBITE = declare("invalided_by_frostbite", "crew", "bad", deed="fate")
TOUR_COMPLETE = declare("tour_complete", "crew", "great", deed="fate")

# The kind for each word that a chart or the state can give
PLACES = {"lead": PLACE_LEAD, "middle": PLACE_MIDDLE, "tail": PLACE_TAIL}
TARGET_WEATHERS = {"good": TARGET_WEATHER_GOOD, "poor": TARGET_WEATHER_POOR, "bad": TARGET_WEATHER_BAD}
BASE_WEATHERS = {"good": BASE_WEATHER_GOOD, "poor": BASE_WEATHER_POOR, "bad": BASE_WEATHER_BAD}
ALPS_WEATHERS = {"good": ALPS_WEATHER_GOOD, "poor": ALPS_WEATHER_POOR, "bad": ALPS_WEATHER_BAD}
COVERS = {"none": COVER_NONE, "poor": COVER_POOR, "fair": COVER_FAIR, "good": COVER_GOOD}
EXTRA_FIGHTERS = {
    "lead": EXTRA_FIGHTER_LEAD,
    "tail": EXTRA_FIGHTER_TAIL,
    "straggler": EXTRA_FIGHTER_STRAGGLER,
}
PILOT_QUALITIES = {"green": GREEN_PILOT, "average": AVERAGE_PILOT, "ace": ACE_PILOT, "expert": EXPERT_PILOT}
HITS = {"aimed": AIMED_HIT, "passing": PASSING_HIT}
MISSES = {"aimed": AIMED_MISS, "passing": PASSING_MISS}
SPRAYS = {"jam": SPRAY_JAM, "leaves": SPRAY_LEAVES, "miss": SPRAY_MISS, "hit": SPRAY_HIT}
REPAIRS = {"cleared": REPAIR_CLEARED, "jammed": REPAIR_JAMMED, "broken": REPAIR_BROKEN}
DOWNS = {
    "controlled": DOWN_CONTROLLED,
    "uncontrolled": DOWN_UNCONTROLLED,
    "destroyed": DOWN_DESTROYED,
    "forced": DOWN_FORCED,
    "mountains": DOWN_MOUNTAINS,
    "land": DOWN_LAND,
    "refuge": DOWN_REFUGE,
    "ditch": DOWN_DITCH,
    "bail_out": DOWN_BAIL_OUT,
}
LANDINGS = {"safe": LANDS_SAFE, "beyond_repair": LANDS_BEYOND_REPAIR}
BELLY_LANDINGS = {"repairable": BELLY_REPAIRABLE, "beyond_repair": BELLY_BEYOND_REPAIR}
RESULTS = {"victory": RESULT_VICTORY, "draw": RESULT_DRAW, "defeat": RESULT_DEFEAT}
