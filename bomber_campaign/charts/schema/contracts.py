"""What the rules ask of each chart: which effects it may give, and which cases it must have."""

from msgspec import Struct

from bomber_campaign.charts.schema.effects import CONDITIONS, Name, Number, Verb, Verbs
from bomber_campaign.charts.schema.table_rows import MOST_ENGINES, TANKS

NEAR_WING = "near_wing"
WING_TIP = "tokyo"
ANY_CHART = "chart to modify"
NO_SHELL = "a moment or an event"
"""What an effect needs that would make shells out of shells for ever."""


class Contract(Struct, frozen=True):
    purpose: str
    verbs: Verbs
    cases: tuple[str, ...] = ("",)
    """Empty if other tables name the cases."""
    sequence: bool = False
    """Whether a row may join several effects with "then"."""


_ROLL = {"roll": Verb("Roll that chart next. Naming this chart means roll again.", (Name("chart"),))}
_NONE = {"none": Verb("Nothing happens.")}
_CONTROL = ("controlled", "uncontrolled")
_BAIL_OUT = {"bail_out": Verb("The crew must bail out.", (_CONTROL,))}
_HEAT_OUT = {"heat_out": Verb("That station's heat fails.", (Name("station"),))}


def _is(*words: str) -> dict[str, Verb]:
    return {"is": Verb("The result is that word.", (words,))}


def _count(low: int, high: int) -> dict[str, Verb]:
    return {"count": Verb("The result is that number.", (Number(low, high),))}


def one_word(purpose: str, *words: str, cases: tuple[str, ...] = ("",)) -> Contract:
    """For the chart of an option's module, as are `one_number` and `one_name`."""
    return _reading(purpose, _is(*words), cases)


def one_name(purpose: str, kind: str) -> Contract:
    return _reading(purpose, {"is": Verb(f"The result is that {kind}.", (Name(kind, rest=True),))})


def one_number(purpose: str, low: int, high: int) -> Contract:
    return _reading(purpose, _count(low, high))


def _reading(purpose: str, verbs: Verbs, cases: tuple[str, ...] = ("",)) -> Contract:
    return Contract(purpose, {**verbs, **_ROLL}, cases)


ON_THE_GROUND = {
    **_NONE,
    **_ROLL,
    "if": Verb("Go on along this row only if all of those hold.", (CONDITIONS,)),
    "ask": Verb("Go on along this row only if the player says yes.", (Name("question"),)),
    "modify": Verb(
        "Add that to the chart's rolls, until the next zone or to the mission's end.",
        (Name(ANY_CHART), Number(-100, 100), ("zone", "mission")),
    ),
    "mark": Verb("Put the bomber in that state.", (Name("mark"),)),
    "unmark": Verb("Take it out of that state.", (Name("mark"),)),
    "no_bombs": Verb("The bomber carries no bombs."),
    "cover_to": Verb("The escorts reach no further than that zone.", (Number(1, 30),)),
    "may_abort": Verb("From now on, turning back counts toward the tour."),
}
"""The effects that mean something at a briefing or a debriefing too."""

_IN_FLIGHT = {
    "must_abort": Verb("The bomber turns back when this turn ends, and it counts."),
    "leave_formation": Verb("It is out of formation for good."),
    "jettison": Verb("The bombs are jettisoned, if they can be."),
    "repair": Verb("That part or gun works again.", (Name("part"),)),
    "all_heat_out": Verb("Every station's heat fails."),
    "engine_no": Verb(
        "Pick that engine of the aircraft. If it has no such, the row ends.",
        (Number(1, MOST_ENGINES),),
        gives="engine",
    ),
    "feather": Verb("The engine stops, feathered, with no roll.", needs="engine"),
    "fuel": Verb("There is fuel for at most so many more turns.", (Number(1, 60),)),
    "shell": Verb("A shell strikes that section, and rolls its chart.", (Name("section"),), NO_SHELL),
    "flak": Verb(
        "So many rolls on that column of O-3.", (("light", "medium", "heavy"), Number(1, 9)), NO_SHELL
    ),
    "flak_belt": Verb("Flak is rolled as over a target, from O-2 on.", (), NO_SHELL),
    "fight_fire": Verb(
        "Roll that chart for each try with a hand extinguisher. The row goes on only if it still burns.",
        (Name("chart"),),
    ),
    "because": Verb("Any loss that follows is put down to that.", (("fuel_fire", "bombs", "systems"),)),
    "move_on": Verb("The next turn is in the next zone, unless she is slow."),
    "land_in": Verb("The bomber leaves the war, and lands there.", (Name("terrain", rest=True),)),
    "cover": Verb("The fighter cover is that.", (("none", "poor", "fair", "good"),)),
    "weather": Verb("The weather in this zone is that, as over a target.", (("good", "poor", "bad"),)),
    "join": Verb(
        "That fighter joins a wave that has yet to attack.", (Name("fighter"), Name("position", True))
    ),
    "leave_out": Verb("Fighters of that type leave such a wave.", (Name("fighter"),)),
    "replace": Verb("Those of the first type in it become the second.", (Name("fighter"), Name("fighter"))),
    "skip": Verb("The printed step that follows this moment is not taken."),
}

DAMAGE = Contract(
    "What a shell, a moment or an event does",
    {
        **ON_THE_GROUND,
        "only": Verb("Go on along this row only if that holds.", (("bombs_aboard", "port", "starboard"),)),
        "wound": Verb("Whoever is at that station rolls BL-4.", (Name("station"),)),
        "damage": Verb("One hit on that part or gun.", (Name("part"),)),
        "damage_wing": Verb(
            "One hit on this wing's part: `flap` is port_flap or starboard_flap.",
            (Name("wing part"),),
            "wing",
        ),
        **_HEAT_OUT,
        "oxygen_hit": Verb("One hit on that station's oxygen.", (Name("station"),)),
        "oxygen_fire": Verb("The section's oxygen burns, and a man must fight the fire.", needs="section"),
        "engine": Verb(
            "That engine of this wing, counting from port, is hit; its last if it has fewer.",
            (Number(1, MOST_ENGINES // 2),),
            "wing",
            "engine",
        ),
        "stop_engine": Verb("The engine stops, and rolls BL-1.feather.", needs="engine"),
        "runaway": Verb("The engine runs away, and rolls BL-1.runaway.", needs="engine"),
        "engine_fire": Verb("The engine burns, and rolls BL-1.engine_fire.", needs="engine"),
        "oil_leak": Verb("The engine leaks oil, and rolls BL-1.oil_leak.", needs="engine"),
        "tank": Verb(
            f"That tank of this wing is hit; its last if it has no such. Any wing has a {WING_TIP} tank.",
            ((*TANKS[6], *TANKS[2], WING_TIP),),
            "wing",
            "tank",
        ),
        "fuel_leak": Verb("The tank leaks.", needs="tank"),
        **_BAIL_OUT,
        "explode": Verb("The aircraft blows up with all aboard."),
        **_IN_FLIGHT,
    },
    sequence=True,
)

FAULTS = {
    "off_target": "The bomb run is off target.",
    "bombs_stuck": "The bombs can be neither dropped nor jettisoned.",
    "no_evasion": "No evasive action.",
    "no_navigation": "Alone, the bomber spends longer in each odd-numbered zone.",
    "no_intercom": "Guns are harder to aim; no passing shots; the crew move only in a lull.",
    "no_radio": "Alone, the bomber cannot call for rescue at sea.",
    "no_gear": "It lands on its belly, which kills a trapped man.",
    "no_feathering": "A runaway engine means bailing out.",
    "no_engine_extinguishers": "An engine fire means bailing out.",
    "no_oxygen": "Every station's oxygen fails.",
    "abort_cause": "Turning back counts toward the tour.",
}

FAILURE = Contract(
    "What a failed part does",
    {
        **_NONE,
        "fault": Verb("A lasting fault.", (tuple(FAULTS),)),
        **_HEAT_OUT,
        "fail": Verb("That part fails too.", (Name("part"),)),
        "trap": Verb("That station's man cannot fire, move or bail out.", (Name("station"),)),
        "starve": Verb(
            "That side of a gun has so many firings left.",
            (Name("gun"), ("port", "starboard"), Number(0, 99)),
        ),
        **_BAIL_OUT,
    },
    sequence=True,
)

TARGET = _reading(
    "The target", {"target": Verb("The mission is to that target.", (Name("target", rest=True),))}
)

CALENDAR = _reading("The date and the target", _count(1, 36))

_STRIKES = {
    **_NONE,
    "strike": Verb("The shell strikes that section, or the `near_wing`.", (Name("place"),)),
    "walk": Verb("One shell in each, instead of all this fighter's others.", (Name("place", many=True),)),
}
_FLAK_STRIKES = {**_NONE, "strike": Verb("The shell strikes that section.", (Name("section"),))}
_FIRE = _is("out", "burning")
FIRE = _reading("Fighting a fire", _FIRE)
_JUMP = _is("safe", "killed")
_LEVELS = ("poor", "fair", "good")
_HIT = _is("hit", "miss")

EVERY_CAMPAIGN = {
    "O-1": _reading("Weather", _is("good", "poor", "bad")),
    "B-2": _reading("Waves in the target zone, or night fighters", _count(0, 9), ()),
    "B-6": _reading(
        "A fighter's next position", {"from": Verb("He attacks from there.", (Name("position", True),))}
    ),
    "M-2": _reading("Damage to a fighter", _is("unharmed", "presses_on", "breaks_off", "destroyed")),
    "M-3": _reading("A fighter's fire", _HIT, ()),
    "M-5": _reading("Spray fire", _is("jam", "leaves", "miss", "hit")),
    "M-5.repair": _reading("Clearing a jam", _is("cleared", "jammed", "broken")),
    "M-6": _reading("A fighter pilot's quality", _is("green", "average", "ace")),
    "B-4": _reading("Shells that strike", _count(0, 20), ()),
    "B-5": _reading("Where a shell strikes", _STRIKES, ()),
    "O-2": _reading("Flak over the target", _is("none", "light", "medium", "heavy")),
    "O-3": _reading("Flak hits", _HIT, ("light", "medium", "heavy")),
    "O-4": _reading("Shells from a flak hit", {**_count(0, 20), **_is("burst")}),
    "O-5": _reading("Where flak strikes", _FLAK_STRIKES),
    "O-6": _reading("The bomb run", _is("on", "off")),
    "O-7": _reading(
        "Per cent of bombs within 1,000 ft",
        {**_count(0, 100), "count_plus": Verb("That number, plus a roll on O-7.direct.", (Number(0, 100),))},
        ("on", "off"),
    ),
    "O-7.direct": _reading("What a direct hit adds", _count(0, 100)),
    "BL-1.feather": _reading("Feathering a stopped engine", _is("feathered", "windmilling")),
    "BL-1.runaway": _reading("A runaway engine", _is("feathered", "bail_out")),
    "BL-1.engine_fire": _reading("Fighting an engine fire", _FIRE),
    "BL-1.oil_leak": _reading("Zones that a leaking engine lasts; 0 if the leak seals", _count(0, 30)),
    "BL-1.fuel_leak": _reading("Turns of fuel left", _count(1, 60)),
    "BL-3": _reading("A hand extinguisher", _FIRE),
    "BL-4": _reading("A wound, in points", _count(0, 20)),
    "BL-4.recovery": _reading("Recovery from wounds", _is("fit", "invalided", "died_of_wounds")),
    "BL-5": _reading("Frostbite", _is("frostbite", "none")),
    "BL-5.recovery": _reading("Recovery from frostbite", _is("fit", "invalided")),
    "G-6": _reading("A controlled bail-out", _JUMP),
    "G-7": _reading("An uncontrolled bail-out", _JUMP),
    "G-7.evade": _reading("Evading capture", _is("captured", "evades")),
    "G-8": _reading("A man in the water", _is("lost", "rescued")),
    "G-9": _reading(
        "Landing",
        {
            **_is("safe", "beyond_repair", "all_killed"),
            "wreck": Verb("Wrecked: each man rolls BL-4 with that modifier.", (Number(-9, 9),)),
        },
    ),
    "G-9.belly": _reading("A belly landing", _is("repairable", "beyond_repair")),
    "G-9.bombs": _reading("Bombs in a crash", _is("safe", "explode")),
    "G-10": _reading(
        "Ditching; `crashed` is `lost` with a roll for any bombs", _is("rescued", "lost", "crashed")
    ),
    "G-11.terrain": _reading("Which of two terrains is below", _count(1, 2)),
}

ONCE_EVENTS = ("new_place", "loose_formation", "keen_escorts", "tight_formation")
SURE_EVENTS = (
    "nothing",
    "engine_failure",
    "rabbits_foot",
    "radio_trouble",
    "ace_for_a_day",
    "near_collision",
)
"""The events that never send the player back to B-7."""

EVENT = Contract(
    "Random events: a printed one, or any effects of a moment",
    {**_is(*SURE_EVENTS, *ONCE_EVENTS, "extreme_cold"), **DAMAGE.verbs},
    sequence=True,
)

BY_DAY = {
    "G-4": _reading("Place in the formation", _is("lead", "middle", "tail")),
    "G-4.squadron": _reading("Squadron", _is("high", "middle", "low")),
    "G-5": _reading("Fighter cover", _is("none", *_LEVELS), ()),
    "B-1": _reading("Waves", _count(0, 9)),
    "M-4": _reading(
        "Cover's defence",
        {
            "drive_off": Verb(
                "So many before the first attack, and each later one.", (Number(0, 9), Number(0, 9))
            )
        },
        _LEVELS,
    ),
    "B-7": EVENT,
    "B-7.engine": _reading("Which engine fails", _count(1, MOST_ENGINES)),
    "B-7.position": _reading("The new place in the formation", _is("lead", "tail")),
    "B-7.cold": _reading("A gun in extreme cold", _is("jam", "none")),
    "B-7.ace": _reading("Ace for a day", {"man": Verb("The man who took off there.", (Name("station"),))}),
    "B-7.accident": _reading("A near collision", _is("nothing", "shallow_dive", "steep_dive", "collision")),
    "B-7.wing": _reading("A wing in a steep dive", _is("holds", "fails")),
}

BY_NIGHT = {
    "L.spotting": _reading("Seeing a Tame Boar", _is("seen", "unseen")),
    "L.searchlight": _reading("Searchlights", _is("coned", "clear")),
    "L.wild_boar": _reading("Whether a Wild Boar comes", _is("comes", "none")),
    "B-5.tame": _reading("Where a Tame Boar's shell strikes", _STRIKES),
}

OVER_MOUNTAINS = {
    "A.passage": _reading("Crossing in poor weather", _is("safe", "crash")),
    "A.waves": _reading("Waves over the mountains", _count(0, 9)),
    "A.survival": _reading("A parachutist in the mountains", _is("killed", "captured")),
}

ALL = {**EVERY_CAMPAIGN, **BY_DAY, **BY_NIGHT, **OVER_MOUNTAINS}

YES_OR_NO = ("abort", "jettison", "descend", "evade", "lighten", "repair", "alps", "volunteer", "drop_bombs")
WAYS_DOWN = ("forced_down", "come_down")
OF_THE_MOMENT = (
    "guns",
    "drive_off",
    "radio_trouble",
    "take_controls",
    "fight_fire",
    "terrain",
    "jump",
    "lull",
    "move",
)
"""These answers name who or what is there at the time."""
PRINTED_QUESTIONS = (*YES_OR_NO, *WAYS_DOWN, *OF_THE_MOMENT)
