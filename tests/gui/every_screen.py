"""A way to each screen and dialog of the real window. A new one needs a line in a walk here.

A walk goes from the start screen, and yields a name whenever it has something on view.
"""

from bomber_campaign.campaign.orders.field_order import Cover
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.start.tour_actions import TourActions
from bomber_campaign.gui.tabletop.battle_list import BATTLES
from bomber_campaign.gui.window.crash import CrashDialog
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.airfield import gaps
from tests.gui.driver import breathe, dialog_over, press, wait_for
from tests.gui.mission import scenes
from tests.gui.shell.game import fly_to_debriefing, saved_tour
from tests.post.pilots import ORDER_FILE, RETURN_FILE, kestrel
from tests.records.history.flown import story_file
from tests.records.history.squadron_story import squadron_story
from tests.squadron import raids

LONG_NAME = "The Widowmaker of Wolverhampton Wanderers II"
SIX_FIGHTERS = scenes.FIVE_FIGHTERS | {"G-4": [2], "B-1": [6], "B-2": [6], "G-5": [1], "M-4": [1]}

# The scene that each starts from, and the keys that open it.
MISSION_STOPS = {
    "briefing": (scenes.SCENES["take_off"],),
    "map": (scenes.SCENES["turns_end"],),
    "six fighters": (scenes.Scene("guns", SIX_FIGHTERS, options=("spray_fire",)),),
    "night fighter": (scenes.SCENES["evade"],),
    "wrecked": (scenes.SCENES["forced_down"],),
    "damage report": (scenes.SCENES["lighten"], "I"),
    "many cards": (scenes.SCENES["take_controls"],),
    "move crew": (scenes.SCENES["before_attack"], "M"),
    "come down": (scenes.SCENES["turns_end"], "D"),
    "jump": (scenes.SCENES["jump"], "J"),
    "rabbit's foot": (scenes.SCENES["last_chance"], "F"),
    "debriefing": (scenes.Scene("over", scenes.FUEL_FIRE),),
    "bomb run": (scenes.SCENES["before_target"],),
    "strike photograph": (scenes.SCENES["over"], "S"),
}


def by_keys(window, stops):
    """A dialog is closed again after it has been seen."""
    for name, keys in stops.items():
        press(window, *keys)
        yield name
        close_dialogs(window)


def close_dialogs(window):
    while dialog := dialog_over(window):
        dialog.reject()
        breathe()


def start(window):
    yield "start"
    yield from by_keys(window, {"preferences": ["Ctrl+,"], "charts": ["F2"], "manual": ["F1"]})
    yield from by_keys(window, {"screen as text": ["F5"]})
    yield from by_keys(window, {"new tour": ["N"], "crew": ["Space"], "from paper": ["Ctrl+K"]})
    yield from by_keys(window, {"practice": ["Ctrl+Shift+N"], "orders": ["Ctrl+K"]})
    saved_tour(LONG_NAME)
    yield from by_keys(window, {"tours": ["Ctrl+W"], "rename": ["R"]})
    opened = {
        "about": window.menus.items["about"].trigger,
        "long message": lambda: dialogs.tell(window, "Problems", "A line of the message.\n" * 15),
        "deleted tours": lambda: TourActions(window).show_deleted(),
        "crash": lambda: CrashDialog(window, ValueError("wrong"), "A line.\n" * 60, in_tour=True).open(),
    }
    for name, open_it in opened.items():
        open_it()
        yield name
        close_dialogs(window)


def mission(window):
    for name, (scene, *keys) in MISSION_STOPS.items():
        window.drop_tour()
        window._begin(scene.reached())
        breathe()
        press(window, *keys)
        assert bool(dialog_over(window)) == bool(keys), name
        yield name
        close_dialogs(window)
    window.drop_tour()
    window._begin(scenes.SCENES["guns"].reached())
    window.stage.current.controller.use_real_dice(True)
    yield from by_keys(window, {"real dice": ["Space"]})


def squadron(window):
    press(window, "N")
    window.stage.current.squadron.box.click()
    yield "choosing a squadron"
    yield from by_keys(window, {"naming a squadron": ["Space", "Return"]})
    window._begin(raids.squadron(bombers=12, formation={1: LONG_NAME}))
    yield from by_keys(window, {"places": ["N"], "formation": ["Q"]})
    window.drop_tour()
    raids.flown(tour := raids.squadron(formation={1: LONG_NAME}))
    window._begin(tour)
    yield "raid's debriefing"
    yield from by_keys(window, {"a bomber's debriefing": ["1"]})


def records(window):
    path = save_folder.free_path("story")
    path.parent.mkdir(parents=True, exist_ok=True)
    window.open_tour(story_file(path))
    yield from by_keys(window, {"record": ["F3"], "edit record": ["N"], "export": ["E"], "story": ["2"]})
    yield from by_keys(window, {"tour": ["3"], "honour": ["5"], "logs": ["4", "Up"], "replay": ["P"]})
    yield from by_keys(window, {"sheet": ["Ctrl+P"], "print sheet": ["P"]})
    window.play.show_verdict()
    yield "verdict"
    window.drop_tour()
    window._begin(squadron_story())
    yield from by_keys(
        window, {"squadron's board": ["F3"], "crews": ["1"], "raid's replay": ["4", "Up", "P"]}
    )
    yield from by_keys(window, {"hall of fame": ["Ctrl+W", "H"]})


def airfield(window):
    gaps.open_gap(window, "incident")
    yield from by_keys(window, {"news": [], "men": ["N"], "hangar": ["N"], "target": ["N"]})
    gaps.begin(window, "airfield", bombers=2)
    yield "squadron's men"
    gaps.begin(window)
    yield from by_keys(window, {"crew and orders": ["C", "Tab"]})


def workshop(window):
    yield from by_keys(window, {"workshop": ["W"], "forced dice": ["Ctrl+2"], "compare": ["Ctrl+3"]})


def group(window):
    stops = {"group": ["G"], "order's rules": ["N"], "order's raid": ["Space"], "order's group": ["Space"]}
    yield from by_keys(window, stops)
    window.show_group().take_in([ORDER_FILE, RETURN_FILE])
    yield from by_keys(window, {"returns": [], "group's report": ["Space"], "who flies": ["F"]})
    window.stage.current.returns.setCurrentRow(1)
    yield from by_keys(window, {"a return": [], "standings": ["2"]})
    tour = SavedTour.for_practice(Practice.to_order(kestrel(target="Lille", cover=Cover()), (), LONG_NAME), 1)
    fly_to_debriefing(tour)
    window._begin(tour)
    yield from by_keys(window, {"return by post": ["P"], "unsaved return": ["Space"]})
    window.drop_tour()


def battles(window):
    for battle in BATTLES:
        window.open_battle(battle.id)
        yield f"{battle.id} set-up"
        press(window, "Space")
        wait_for(lambda: not window.stage.current.page.match.running, 60_000)
        yield battle.id


WALKS = (start, mission, airfield, squadron, records, workshop, group, battles)
