"""Every row of every damage chart, by what a shell does to a fresh aircraft. Rolls not listed do nothing."""

import pytest

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.referee.referee import QuickReferee, Referee
from bomber_campaign.rules.damage.shells import Shell, resolve_shell
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.state import Down
from tests.rules.flying import fly, hit, stop
from tests.rules.printed import printed

# A bare name is a hit on that part. An oxygen fire shows as the roll that fights it, BL-3.
B17 = {
    "P-1": """2 bombsight; 3 P-1.gun; 4 wound bombardier navigator; 5 wound navigator; 6 wound bombardier;
        10 P-1.equipment; 11 P-1.heat; 12 P-1.oxygen""",
    "P-1.gun": "1-2 nose; 3-4 port_cheek; 5-6 starboard_cheek",
    "P-1.equipment": "1-3 navigation; 4-6 bomb_controls",
    "P-1.heat": "1-2 heat bombardier; 3-4 heat navigator; 5-6 heat bombardier navigator",
    "P-1.oxygen": "1-2 oxygen bombardier; 3-4 oxygen navigator; 5 oxygen bombardier navigator; 6 BL-3",
    "P-2": """2 heat pilot copilot; 3 wound pilot copilot; 4 wound pilot; 5 wound copilot; 8 P-2.turret;
        9 BL-2; 10 P-2.oxygen; 11 windscreen; 12 control_cables""",
    "P-2.turret": "1-2 top; 3-5 wound engineer; 6 top wound engineer",
    "P-2.oxygen": "1 oxygen pilot copilot; 2 oxygen pilot; 3 oxygen copilot; 4-5 oxygen engineer; 6 BL-3",
    "P-3": "2 bomb_release; 3, 9, 11 P-3.bombs; 4 rafts; 5, 10 P-3.doors; 12 control_cables",
    "P-3.bombs": "5-6 destroyed",
    "P-3.doors": "1-2 bomb_doors",
    "P-4": "2 heat radio; 3 intercom; 4-5 radio_set; 6 wound radio; 11 P-4.oxygen; 12 control_cables",
    "P-4.oxygen": "1-5 oxygen radio; 6 BL-3",
    "P-5": """2 P-5.oxygen; 3 P-5.gun; 6 wound port_waist; 8 wound starboard_waist; 9 P-5.ball;
        10 wound port_waist starboard_waist; 11 P-5.heat; 12 control_cables""",
    "P-5.oxygen": "1-2 oxygen port_waist; 3-4 oxygen starboard_waist; 5 oxygen ball; 6 BL-3",
    "P-5.gun": "1-3 port_waist; 4-6 starboard_waist",
    "P-5.ball": "1-2 wound ball; 3 heat ball; 4-5 ball; 6 ball_mechanism",
    "P-5.heat": "1-3 heat port_waist; 4-6 heat starboard_waist",
    "P-6": """2 heat tail; 3 P-6.gear; 4 tail; 5 wound tail; 7 rudder; 9-10 P-6.tailplane; 11 P-6.oxygen;
        12 control_cables""",
    "P-6.gear": "1-3 tailwheel; 4-6 autopilot",
    "P-6.tailplane": """3 port_elevator; 4 starboard_elevator; 5 port_tailplane_root;
        6 starboard_tailplane_root""",
    "P-6.oxygen": "1-5 oxygen tail; 6 BL-3",
    "BL-1": """2, 3, 11 {wing}_wing_root; 4 BL-1.flap; 5 BL-1.aileron; 9 BL-1.which_engine;
        10 BL-1.which_tank; 12 BL-1.gear""",
    "BL-1.flap": "1-3 {wing}_flap",
    "BL-1.aileron": "1-3 {wing}_aileron",
    "BL-1.gear": "1-3 brakes; 4-6 landing_gear",
    "BL-1.which_engine": "1-6 BL-1.engine",
    "BL-1.engine": "3-4 BL-1.feather; 5 BL-1.runaway; 6 BL-1.oil",
    "BL-1.oil": "1-2 BL-1.engine_fire; 3-4 BL-1.oil_leak",
    "BL-1.which_tank": "1-6 BL-1.tank",
    "BL-1.tank": "1-2 BL-1.fuel_fire; 3-4 BL-1.fuel_leak",
    "BL-1.fuel_fire": "1-5 controlled; 6 uncontrolled",
    "BL-2": """2 autopilot; 3 landing_gear; 4 intercom; 5 oxygen_system; 6 flap_controls; 7 aileron_controls;
        8 elevator_controls; 9 rudder_controls; 10 feathering_controls; 11 engine_extinguishers;
        12 controlled""",
}
LANCASTER = B17 | {
    "P-1": "2 bombsight; 4 P-1.turret; 5, 9 wound bombardier; 10 bomb_controls; 11 P-1.heat; 12 P-1.oxygen",
    "P-1.turret": "1-3 nose; 4-5 wound bombardier; 6 nose wound bombardier",
    "P-1.heat": "1-2, 5-6 heat bombardier",
    "P-1.oxygen": "1-2, 5 oxygen bombardier; 6 BL-3",
    "P-2": """2 P-3; 3 heat pilot engineer navigator radio; 4 P-2.navigator; 5 wound pilot; 6 wound engineer;
        8 P-2.wireless; 9 BL-2; 10 P-2.oxygen; 11 windscreen; 12 control_cables""",
    "P-2.navigator": "1-2 navigation; 3-5 wound navigator; 6 navigation wound navigator",
    "P-2.wireless": "1 intercom; 2-3 radio_set; 4-6 wound radio",
    "P-2.oxygen": """1 oxygen pilot; 2 oxygen engineer; 3 oxygen navigator; 4 oxygen radio;
        5 oxygen pilot engineer navigator radio; 6 BL-3""",
    "P-3": B17["P-3"].replace("4 rafts; ", ""),
    "P-5": """2 P-3; 3 P-5.oxygen; 4 P-5.ammo_box; 8 P-5.turret; 10 P-5.ammo_track; 11 heat mid_upper;
        12 control_cables""",
    "P-5.oxygen": "1-5 oxygen mid_upper; 6 BL-3",
    "P-5.turret": "1-2 mid_upper; 3-5 wound mid_upper; 6 mid_upper wound mid_upper",
    "P-5.ammo_box": "1-3 port_ammo_box; 4-6 starboard_ammo_box",
    "P-5.ammo_track": "5 port_ammo_track; 6 starboard_ammo_track",
    "P-6": B17["P-6"].replace("7 rudder", "7 P-6.rudder"),
    "P-6.gear": "1-3 tailwheel; 4-6 autopilot_servo",
    "P-6.rudder": "1-3 port_rudder; 4-6 starboard_rudder",
    "P-6.tailplane": f"1 port_rudder; 2 starboard_rudder; {B17['P-6.tailplane']}",
    "BL-1": f"{B17['BL-1']}; 6 {{rafts}}",
}
SECTIONS = {
    "nose": "P-1",
    "pilot_compartment": "P-2",
    "bomb_bay": "P-3",
    "radio_room": "P-4",
    "waist": "P-5",
    "tail": "P-6",
    "port_wing": "BL-1",
    "starboard_wing": "BL-1",
}


class NextRoll(Exception):
    pass


class Rolls(QuickReferee):
    """Makes the given rolls, wounds lightly, and stops at the first other roll."""

    roll = Referee.roll

    def __init__(self, charts, naturals):
        self.charts, self.naturals = charts, {"BL-4": 1} | naturals

    def roll_on(self, chart, modifiers=(), sure=False):
        if chart.id not in self.naturals:
            raise NextRoll(chart.id)
        return chart.row(self.naturals[chart.id])

    def ask(self, question):
        return question.choices[0]


def outcome(theatre, section, naturals):
    flight = new_flight(theatre)
    try:
        resolve_shell(
            flight, Rolls(theatre.charts, naturals), Shell(flight.aircraft.sections[section], "flak")
        )
    except NextRoll as chart:
        return str(chart)
    except Down as down:
        return down.how
    wounded = [role for role, man in flight.crew.items() if man.wounds]
    suffered = {"wound": wounded, "heat": flight.cold, "oxygen": flight.oxygen_hits}
    return " ".join([*flight.hits, *(" ".join([what, *who]) for what, who in suffered.items() if who)])


def check_chart(theatre, section, charts, chart, before):
    wing = section.removesuffix("_wing")
    expected = printed(charts[chart])
    for roll in theatre.charts[chart][""].dice.naturals:
        naturals = before | {chart: roll}
        result = expected.get(roll, "").format(wing=wing, rafts="rafts" if wing == "starboard" else "")
        assert outcome(theatre, section, naturals) == result, naturals
        if result in charts:
            check_chart(theatre, section, charts, result, naturals)


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("theatre", ["eighth", "b17g", "foggia"])
def test_a_shell_in_a_b17(theatre, section):
    check_chart(load_theatre(theatre), section, B17, SECTIONS[section], {})


@pytest.mark.parametrize("section", [section for section in SECTIONS if section != "radio_room"])
def test_a_shell_in_a_lancaster(section):
    check_chart(load_theatre("lancaster"), section, LANCASTER, SECTIONS[section], {})


@pytest.mark.parametrize("engine", [1, 2, 3, 4])
def test_engines_are_numbered_from_the_port_wing(engine):
    assert fly(home={3: hit(stop(engine))}).flight.engines.stopped == [engine]


def test_the_bombs_can_go_off_only_while_they_are_aboard():
    assert not fly(home={3: hit("P-3 3", "P-3 9", "P-3 11")}).rolls("P-3.bombs")
