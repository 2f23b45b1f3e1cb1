"""Practice missions whose forced dice lead to each kind of prompt."""

from msgspec import Struct, structs

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.policy import respond
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.mods import Mod
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import name_of

# Left alone, these dice fly an uneventful mission in the middle of the formation.
CALM = {"G-4": 7, "G-4.squadron": 3, "G-5": 1, "B-1": 1, "B-2": 1, "B-3": 16, "O-1": 7, "O-2": 1, "G-9": 7}
MISSES = {"M-1": 1, "M-3": 1, "M-4": 1, "L.searchlight": 1, "L.wild_boar": 1, "O-3": 4}
NOSE, COCKPIT, WAIST, TAIL, PORT_WING, STARBOARD_WING = 12, 10, 9, 7, 6, 8
RADIO_ROOM = 4
EVENTS = ("random_events",)
SMALL_RADIO_GUN = Mod(
    "small radio gun",
    {"guns.csv": b"aircraft,gun,name,station,bursts,ammunition\nB-17F,radio,Radio gun,radio,2,single\n"},
)


class Scene(Struct):
    prompt: str
    dice: dict = {}
    theatre: str = "eighth"
    target: str = "Bremen"
    number: int = 6
    options: tuple = ()
    mods: tuple = ()
    answers: dict = {}
    subject: str = ""
    zone: int = 0
    """The least zone in which the prompt counts."""

    def with_dice(self, dice):
        return structs.replace(self, dice=self.dice | dice)

    def tour(self):
        usual = {chart: [roll] * 80 for chart, roll in (CALM | MISSES).items()}
        dice = usual | {chart: rolls + usual.get(chart, []) for chart, rolls in self.dice.items()}
        return SavedTour.for_practice(
            Practice(self.theatre, self.mods, self.options, self.target, self.number, dice), 1
        )

    def reached(self):
        """A tour that waits at the prompt, flown there by the plain policy."""
        tour = self.tour()
        sortie = tour.brief()
        session = sortie.session
        while True:
            sortie.catch_up()
            name = name_of(session.prompt)
            about = not self.subject or getattr(session.prompt, "subject", "") == self.subject
            if name == self.prompt and about and session.state.zone >= self.zone:
                return tour
            assert not session.over, f"the mission ended before {self.prompt}"
            if name in self.answers:
                session.answer(self.answers[name])
            else:
                respond(Plain(), session)


def shelled(*sections):
    """In zone 2 an Me 109 at 6 high hits these sections, and then misses."""
    return {"B-1": [6], "B-3": [11], "M-3": [6], "B-4": [12], "B-5": [*sections, *[2] * 7]}


def engines_stopped(count):
    wings = (PORT_WING, PORT_WING, STARBOARD_WING, STARBOARD_WING)[:count]
    stops = {
        "BL-1": [9] * 4,
        "BL-1.which_engine": [1, 4, 1, 4],
        "BL-1.engine": [3] * 4,
        "BL-1.feather": [1] * 4,
    }
    return shelled(*wings) | stops


FIVE_FIGHTERS = {"B-1": [6], "B-3": [25]}
FUEL_FIRE = shelled(PORT_WING) | {"BL-1": [10], "BL-1.tank": [1], "BL-1.fuel_fire": [1]}
COLD_TAIL = shelled(TAIL) | {"P-6": [2]}
BALL_GUNNER_KILLED = shelled(WAIST) | {"P-5": [9], "P-5.ball": [1], "BL-4": [6]}
NO_BOMBSIGHT = shelled(NOSE) | {"P-1": [2]}
TAME_BOAR = {"B-2": [6], "L.spotting": [1]}

SCENES = {
    "take_off": Scene("take_off"),
    "turns_end": Scene("turns_end"),
    "guns": Scene("guns", FIVE_FIGHTERS, options=("spray_fire",)),
    "drive_off": Scene("drive_off", FIVE_FIGHTERS | {"G-5": [6], "M-4": [3]}),
    "radio_trouble": Scene("radio_trouble", {"B-1": [6, 5], "B-3": [66, 25], "B-7": [9]}, options=EVENTS),
    "evade": Scene("evade", TAME_BOAR, "lancaster", "Berlin"),
    "jettison": Scene("jettison", engines_stopped(1)),
    "laden": Scene("turns_end", engines_stopped(1), answers={"jettison": False}),
    "night": Scene("turns_end", theatre="lancaster", target="Berlin"),
    "lighten": Scene("lighten", engines_stopped(3)),
    "forced_down": Scene("forced_down", engines_stopped(4)),
    "descend": Scene("descend", COLD_TAIL),
    "mountains": Scene(
        "descend", COLD_TAIL, "foggia", "Steyr", answers={"descend": True}, subject="mountains"
    ),
    "repair": Scene(
        "repair", {"B-1": [6], "B-3": [66], "B-7": [10], "B-7.cold": [6] + [1] * 8}, options=EVENTS
    ),
    "alps": Scene("alps", {"O-1": [3]}, "foggia", "Steyr"),
    "take_controls": Scene(
        "take_controls", shelled(COCKPIT, COCKPIT) | {"P-2": [8, 3], "P-2.turret": [3], "BL-4": [4, 4, 6]}
    ),
    "fight_fire": Scene("fight_fire", shelled(WAIST) | {"P-5": [2], "P-5.oxygen": [6], "BL-3": [1]}),
    "terrain": Scene("terrain", FUEL_FIRE | {"B-1": [], "B-2": [3]}, target="Rotterdam"),
    "jump": Scene("jump", target="Lille"),
    "volunteer": Scene("volunteer", theatre="lancaster", target="Berlin", number=30),
    "before_attack": Scene("before_attack", BALL_GUNNER_KILLED | {"B-1": [6, 5], "B-3": [11, 31]}),
    "between_waves": Scene("between_waves", BALL_GUNNER_KILLED | {"G-4.squadron": [5], "B-1": [5, 6]}),
    "before_target": Scene("before_target", NO_BOMBSIGHT, target="Lille"),
    "last_chance": Scene(
        "last_chance", FUEL_FIRE | {"B-1": [6, 5], "B-3": [66, 11], "B-7": [7]}, options=EVENTS
    ),
    "empty_gun": Scene("turns_end", {"B-1": [6, 5], "B-3": [11, 11]}, mods=(SMALL_RADIO_GUN,), zone=4),
    "over": Scene("over", target="Lille"),
}
