"""Fly a mission on which nothing happens but what a test asks for.

Dice are written as text: "B-3 11, M-3 6 1" is an 11 on B-3, and a 6 and then a 1 on M-3. Those given for a
zone, in `out` or `home`, must all be rolled there. Those given for the whole mission are a script, whose last
roll repeats. Other charts roll CALM, and a chart that is not there either fails the test.
"""

from collections import namedtuple
from random import Random

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.script import Script, ScriptReferee
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.rules.flight.briefing import Experience, find_target, new_flight
from bomber_campaign.rules.flight.turn import fly_mission
from bomber_campaign.rules.mission import where

STATIONS = ["bombardier", "navigator", "pilot", "copilot", "engineer", "radio"]
STATIONS += ["ball", "port_waist", "starboard_waist", "tail"]
TARGETS = {"eighth": "Paris", "b17g": "Berlin", "foggia": "Regensburg", "lancaster": "Essen"}
VETERAN = Experience(missions=10)
ACE = Experience(kills=5)

CALM = """G-4 7, G-4.squadron 1, G-5 1, O-1 7, B-1 1, B-2 1, M-4 1, M-1 1, M-3 1, M-6 7, B-6 7, O-2 1, O-3 4,
O-6 6, O-7 7, G-9 12, G-10 12, G-9.belly 1, G-6 6, G-7 6, G-7.evade 1, G-8 6, G-11.terrain 1, BL-4.recovery 1,
BL-5 6, BL-5.recovery 6, M-5.repair 3, A.waves 1, A.passage 2, A.survival 6, L.searchlight 1, L.wild_boar 1"""

Rolled = namedtuple("Rolled", "chart zone leg natural modifier")
Asked = namedtuple("Asked", "name zone leg question")


def read_dice(text):
    dice = {}
    for chart, *naturals in (part.split() for part in text.split(",") if part.strip()):
        dice.setdefault(chart, []).extend(map(int, naturals))
    return dice


class Flown(ScriptReferee):
    """A finished mission, with all that was rolled, asked and told."""

    def __init__(self, flight, script, placed):
        super().__init__(flight, script, Plain(), Random(0), self._hear)
        self.flight, self.script, self.placed = flight, script, placed
        self.all_rolls, self.all_asked, self.entries = [], [], []

    def _hear(self, entry):
        self.entries.append((*where(self.flight), entry))
        if roll := entry.roll:
            self.all_rolls.append(Rolled(roll.chart, *where(self.flight), roll.natural, roll.modifier))

    def throw(self, chart, index, modifiers):
        assert len(self.all_rolls) < 2000, f"{chart.id} is rolled for ever in zone {where(self.flight)}"
        if waiting := self.placed.get(where(self.flight), {}).get(chart.id):
            return chart.dice.faces(waiting.pop(0))
        if chart.id in self.script.dice:
            return super().throw(chart, index, modifiers)
        if chart.id == "B-3":
            # A straggler would roll "no attackers" again for ever.
            return chart.dice.faces(16 if self.flight.formation == "in" else 41)
        assert chart.id in _CALM, f"{chart.id} was not expected in zone {where(self.flight)}"
        return chart.dice.faces(_CALM[chart.id][0])

    def answer_to(self, question, offered=False):
        self.all_asked.append(Asked(question.name, *where(self.flight), question))
        return super().answer_to(question, offered)

    def rolls(self, chart=None, at=None):
        """`at` is a zone and leg, such as "3 out"."""
        return [r for r in self.all_rolls if chart in (None, r.chart) and at in (None, _place(r))]

    def order(self, at):
        return " ".join(roll.chart for roll in self.rolls(at=at))

    def modifiers(self, chart, at=None):
        return [roll.modifier for roll in self.rolls(chart, at)]

    def places(self, *charts):
        return ", ".join(_place(roll) for roll in self.all_rolls if roll.chart in charts)

    def turns(self):
        """The zone of each turn flown, but for those in zone 1."""
        starts = ("enters_zone", "enters_target_zone", "still_in_zone", "leaving_target")
        return [zone for zone, _, entry in self.entries if entry.kind in starts]

    def asked(self, name):
        return ", ".join(_place(asked) for asked in self.all_asked if asked.name == name)

    def questions(self, name, at=None):
        return [a.question for a in self.all_asked if a.name == name and at in (None, _place(a))]

    def told(self, kind, fact):
        return [entry.facts[fact] for _, _, entry in self.entries if entry.kind == kind]

    def when(self, kind):
        return ", ".join(f"{zone} {leg}" for zone, leg, entry in self.entries if entry.kind == kind)

    def rollers(self, chart, fact="man"):
        """Who made each roll on a chart."""
        return [e.facts[fact] for _, _, e in self.entries if e.roll and e.roll.chart == chart]

    def needs(self, at):
        """For each time the guns were laid there, the roll that each gun needs for its first target."""
        return [{gun: shots[0].needs for gun, shots in q.shots.items()} for q in self.questions("guns", at)]

    def fates(self):
        """Those that are not "fit"."""
        return {role: man.fate for role, man in self.flight.crew.items() if man.fate != "fit"}

    def kills(self):
        return {role: man.kills for role, man in self.flight.crew.items() if man.kills}

    def spent(self):
        guns = self.flight.aircraft.guns
        spent = {gun: guns[gun].bursts - left for gun, left in self.flight.ammunition.items()}
        return {gun: bursts for gun, bursts in spent.items() if bursts}


def _place(happening):
    return f"{happening.zone} {happening.leg}"


_CALM = read_dice(CALM)


def fly(
    dice="",
    *,
    out=None,
    home=None,
    theatre="eighth",
    mission=11,
    target=None,
    crew=None,
    ammunition=None,
    options=(),
    aircraft="",
    mods=(),
    **answers,
):
    """Other keywords are the answers to questions. A `target` of "" is rolled for."""
    tables = load_theatre(theatre, mods).under(options)
    named = None if target == "" else find_target(tables, target or TARGETS[theatre])
    flight = new_flight(tables, mission, options=options, target=named, aircraft=aircraft, experience=crew)
    flight.ammunition.update(ammunition or {})
    legs = {"out": out or {}, "home": home or {}}
    placed = {(zone, leg): read_dice(text) for leg, zones in legs.items() for zone, text in zones.items()}
    flown = Flown(flight, Script(read_dice(dice), answers), placed)
    fly_mission(flight, flown)
    flown.flush()
    unused = {(place, chart): left for place, dice in placed.items() for chart, left in dice.items() if left}
    assert not unused, f"never rolled: {unused}"
    return flown


def everyone(fate, stations=STATIONS, but=()):
    return {station: fate for station in stations if station not in but}


# What a shell does is written as the rolls on its section's damage chart. Its first word picks the section.

_SECTIONS = ("P-1", "P-2", "P-3", "P-4", "P-5", "P-6", "port", "starboard")
_FROM_6_HIGH = dict(zip(_SECTIONS, (12, 10, 5, 4, 9, 7, 6, 8), strict=True))
_FROM_FLAK = dict(zip(_SECTIONS, (10, 12, 2, 4, 9, 5, 3, 8), strict=True))
_FROM_TAME_BOAR = dict(zip(_SECTIONS, (2, 11, 3, None, 8, 6, 5, 9), strict=True))


def _strikes(chart, naturals, shells):
    damage = [shell.removeprefix("port ").removeprefix("starboard ") for shell in shells]
    return ", ".join([*(f"{chart} {naturals[shell.split()[0]]}" for shell in shells), *damage])


def hit(*shells, wave="B-1 5"):
    """One wave: an Me109 at 6 high hits with these shells, at most seven, and then misses."""
    glancing = " 2" * (7 - len(shells))
    return f"{wave}, B-3 11, M-3 6, B-4 12, {_strikes('B-5', _FROM_6_HIGH, shells)}, B-5{glancing}"


def boar(*shells):
    """An unseen Tame Boar hits with these shells, at most seven, and then misses twice."""
    glancing = " 4" * (7 - len(shells))
    strikes = _strikes("B-5.tame", _FROM_TAME_BOAR, shells)
    return f"B-2 6, L.spotting 6, M-3 6, B-4 12, {strikes}, B-5.tame{glancing}"


def flak(*shells):
    """The target's flak hits once, with these shells, at most four."""
    return f"O-2 4, O-3 2, O-4 {(7, 6, 5, 4)[len(shells) - 1]}, {_strikes('O-5', _FROM_FLAK, shells)}"


def burst(section):
    return f"O-2 4, O-3 2, O-4 2, O-5 {_FROM_FLAK[section]}"


def wave(roll):
    return f"B-1 5, B-3 {roll}"


def engine_hit(number, rolls):
    wing = "port" if number < 3 else "starboard"
    return f"{wing} BL-1 9, BL-1.which_engine {1 if number % 2 else 4}, BL-1.engine {rolls}"


def stop(number):
    return engine_hit(number, "3, BL-1.feather 1")


def windmill(number):
    return engine_hit(number, "3, BL-1.feather 6")


def oil_leak(number, zones):
    return engine_hit(number, f"6, BL-1.oil 3, BL-1.oil_leak {zones * 2}")


def fuel_leak(turns=None, wing="port", tank=1):
    rolled = f", BL-1.fuel_leak {(turns - 3) * 2}" if turns else ""
    return f"{wing} BL-1 10, BL-1.which_tank {tank}, BL-1.tank 3{rolled}"


_WOUNDS = {
    "bombardier": "P-1 6",
    "navigator": "P-1 5",
    "pilot": "P-2 4",
    "copilot": "P-2 5",
    "engineer": "P-2 8, P-2.turret 3",
    "radio": "P-4 6",
    "ball": "P-5 9, P-5.ball 1",
    "port_waist": "P-5 6",
    "starboard_waist": "P-5 8",
    "tail": "P-6 5",
}


def graze(station):
    return f"{_WOUNDS[station]}, BL-4 1"


def disable(station):
    return f"{_WOUNDS[station]}, BL-4 4"


def kill(station):
    return f"{_WOUNDS[station]}, BL-4 6"


INTERCOM = "P-4 3"
RADIO = "P-4 4"
NAVIGATION = "P-1 10, P-1.equipment 1"
DOORS = "P-3 5, P-3.doors 1"
GEAR = "P-2 9, BL-2 3"
ALL_OXYGEN = "P-2 9, BL-2 5"
ELECTRICS = "P-2 9, BL-2 12"
CABLES = "P-6 12"
BALL_JAMMED = "P-5 9, P-5.ball 6"
TAIL_HEAT = "P-6 2"
TAIL_OXYGEN = "P-6 11, P-6.oxygen 1"
EXPLOSION = "port BL-1 10, BL-1.which_tank 1, BL-1.tank 1, BL-1.fuel_fire 6"
