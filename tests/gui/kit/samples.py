"""Views to show, and a window like the mission screen to show them in."""

from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.surfaces import Panel, Room, column, row
from bomber_campaign.gui.kit.top_bar import Fact, Masthead, TopBar, TourProgress
from bomber_campaign.gui.mission.board.board_view import BoardView, FighterView, GunView, Mode, ShotView
from bomber_campaign.gui.mission.board.combat_board import CombatBoard
from bomber_campaign.gui.mission.ship.ship_panel import ShipPanel
from bomber_campaign.gui.mission.ship.ship_view import Callout, CrewRow, GunLoad, Health, Scars, ShipView

CHEEKS = (GunLoad("Port cheek", 9, 10), GunLoad("Stbd cheek", 10, 10))
CREW = (
    CrewRow("bombardier", 1, "Leo Marchetti", "Bombardier", guns=(GunLoad("Nose", 13, 15),)),
    CrewRow("navigator", 2, "Amos Thorne", "Navigator", guns=CHEEKS),
    CrewRow("pilot", 3, "Dale Halvorsen", "Pilot"),
    CrewRow("copilot", 4, "Ray Pruitt", "Co-pilot", Health.SERIOUS),
    CrewRow("engineer", 5, "Walt Kowalik", "Engineer", guns=(GunLoad("Top", 12, 16),), icons=("kill",)),
    CrewRow("radio", 6, "", "Radio operator", Health.VACANT, guns=(GunLoad("Radio", 0, 10),)),
    CrewRow("ball", 7, "Eddie Ruiz", "Ball gunner", Health.KILLED, guns=(GunLoad("Ball", 17, 20, "jammed"),)),
    CrewRow("port_waist", 8, "Cal Whitlock", "Port waist", Health.LIGHT, guns=(GunLoad("Port", 18, 20),)),
    CrewRow("starboard_waist", 9, "Gus Lindqvist", "Starboard waist", guns=(GunLoad("Stbd", 16, 20),)),
    CrewRow("tail", 10, "Virgil Tate", "Tail gunner", guns=(GunLoad("Tail", 20, 23),), icons=("frostbite",)),
)
CALLOUTS = (
    Callout("engine_2", "E2: oil leak", "2 zones left"),
    Callout("starboard_wing", "Starboard wing", "root hits 1 of 5"),
    Callout("waist", "Waist", "1 shell hit"),
    Callout("engine_4", "E4: out", "feathered"),
    Callout("nose", "Bombsight", "bomb run off target"),
    Callout("tail", "Rudder", "2 hits of 3"),
    Callout("port_wing", "Fuel leak", "3 zones left"),
    Callout("", "Intercom out", "guns need a 6"),
    Callout("bomb_bay", "Bomb doors", "jammed"),
    Callout("radio_room", "Radio out", "no mayday"),
    Callout("pilot_compartment", "Windscreen", "cracked"),
    Callout("engine_1", "E1: runaway", "not feathered"),
)
DAMAGED = Scars((("waist", 1), ("starboard_wing", 3)), smoking=frozenset({"engine_2"}))
SHIP = ShipView("b17f", DAMAGED, CALLOUTS[:3], CREW, note="4 engines turning · 5 extinguishers")

FIGHTERS = (
    FighterView("a", "Fw 190", "fw190", "12 high"),
    FighterView("b", "Fw 190", "fw190", "12 low"),
    FighterView("c", "Me 109", "me109", "1:30 level", "ace · damaged"),
    FighterView("d", "Me 110", "me110", "6 low", pickable=False),
)


def gun(gun_id, name, station, targets="", needs=6):
    shots = tuple(ShotView(target, needs, (7 - needs) / 6) for target in targets)
    number = next((man.number for man in CREW if man.station == station), len(CREW) + 1)
    return GunView(gun_id, name, station, number, shots, shots[:1])


GUNS = (
    gun("nose", "Nose", "bombardier", "b"),
    gun("port_cheek", "Port cheek", "navigator"),
    gun("starboard_cheek", "Stbd cheek", "navigator", "c"),
    gun("top", "Top turret", "engineer", "ac"),
    gun("radio", "Radio gun", "radio"),
    gun("ball", "Ball turret", "ball", "db", 4),
    gun("port_waist", "Port waist", "port_waist"),
    gun("starboard_waist", "Stbd waist", "starboard_waist", "c"),
    gun("tail", "Tail", "tail", "d", 4),
)
WAVE = BoardView(
    scars=DAMAGED,
    title="Wave 1 of 1",
    subtitle="First pass of up to 3",
    phases=("Aim and fire", "Fighters fire", "Damage"),
    phase=0,
    fighters=FIGHTERS,
    guns=GUNS,
    mode=Mode.AIM,
)

OFFERS = ("Move crew", "Share ammunition", "Jettison bombs", "Turn back", "Come down", "Undo")
PROMPT = Prompt(
    "Six guns are laid on four fighters.",
    "Click a gun, then a fighter, to change its target.",
    Action("fire", "Fire"),
    tuple(Action(label, label, label[0]) for label in OFFERS),
)
FACTS = (
    Fact("Target", "Bremen"),
    Fact("Zone", "6 of 7, out"),
    Fact("Altitude", "25,000 ft"),
    Fact("Formation", "Middle, high sqn"),
    Fact("Cover", "None"),
    Fact("Bombs", "Aboard"),
)
MASTHEAD = Masthead(
    "Second Helping", "B-17F · Eighth Air Force", TourProgress("Mission 14 of 25", 13, 25), FACTS
)


class MockWindow(Room):
    def __init__(self, width=1280, height=720):
        super().__init__()
        self.top, self.ship, self.board, self.bar = TopBar(), ShipPanel(), CombatBoard(), ActionBar()
        self.log = Panel(side="log")
        self.setLayout(column(self.top, row(self.ship, self.board, self.log, spacing=0), self.bar, spacing=0))
        self.top.tabs.add("mission", "Mission")
        self.top.tabs.add("records", "Records")
        self.top.show_masthead(MASTHEAD)
        self.ship.show_view(SHIP)
        self.board.show_view(WAVE)
        self.bar.show_prompt(PROMPT)
        self.resize(width, height)
