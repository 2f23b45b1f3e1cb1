"""The real game in a process of its own, played with nothing but what AT-SPI reports."""

import json
import re
import sys

import pytest

pytest.importorskip("jeepney", reason="AT-SPI is only on Linux")

from tests.gui.by_ear import listener

SETTINGS = {"pace": "decisions", "line_delay_ms": 0, "motion": False, "sound": False, "odds": False}
SEEDED_GAME = """
from bomber_campaign.referee import session
session.fresh_seed = lambda: 7
from bomber_campaign.gui.app import run
from bomber_campaign.gui.odds.pool import pool
pool().close()
raise SystemExit(run())
"""
PROMPT = r"Space: [^.]+\."
MOST_PROMPTS = 60


@pytest.fixture
def ear(tmp_path_factory, home, pytestconfig):
    if missing := listener.missing_programs():
        pytest.skip(f"There is no {' and no '.join(missing)}")
    home.mkdir()
    (home / "settings.json").write_text(json.dumps(SETTINGS))
    where = {"BOMBER_CAMPAIGN_HOME": str(home), "PYTHONPATH": str(pytestconfig.rootpath)}
    with (
        listener.desktop(tmp_path_factory.mktemp("bus")) as ear,
        ear.running(sys.executable, "-c", SEEDED_GAME, **where),
    ):
        yield ear


def go_on_until(ear, step):
    """Space at each prompt, until the one that offers `step`."""
    for _ in range(MOST_PROMPTS):
        if re.search(f"Space: {step}", said := ear.say("Space", PROMPT)):
            return said
    raise AssertionError(f"No prompt offered {step}")


def read_screen(ear):
    before = ear.focus
    text = ear.move("F5", "The screen as text").text
    ear.key("Escape")
    ear.wait_for(lambda: ear.focus == before)
    return text


def start_a_tour(ear):
    ear.focused("New tour")
    ear.say("Space", "Space: Name the crew")
    ear.say("Space", "Enter: Brief mission 1")
    assert "target is" in ear.say("Enter", "Space: Take off")


def swap_two_men(ear):
    ear.move("M", "Stations and their men")
    navigator = ear.move("Down", "Navigator").name.rstrip(".").split()[-1]
    ear.say("1", f"{navigator} to the bombardier’s station")
    ear.say("Enter", PROMPT)
    ear.tab_to("The crew|Bombardier")
    men = ear.focused("Bombardier").parent.children
    names = [man.name for man in men if man.role == "label"]
    assert len(names) == 10 and navigator in names[0] and "Nose gun: 15 of 15 bursts" in names[0]


def lay_a_gun(ear):
    board = ear.focused("Combat board")
    gun = ear.move("Right", r"to hit\. Key \d")
    name = gun.name.partition(":")[0]
    left, top, width, height = board.box
    assert gun.role == "push button" and left < gun.box[0] < left + width and top < gun.box[1] < top + height
    ear.move("Delete", f"{name}: holding")
    gun.press()
    fighter = ear.focused(f"threat .* {name}: needs")
    assert fighter in board.children
    kind = fighter.name.partition(",")[0]
    ear.move("Enter", f"{name}: {kind} at")


def pass_the_airfield(ear):
    ear.say("Ctrl+N", "Space: Name the crew")
    ear.tab_to("As printed")
    while ear.focus.name != "The whole war":
        ear.move("Down", f"^(?!{ear.focus.name})")
    ear.tab_to("Name the crew")
    ear.say("Space", "Enter: ")
    assert "is on offer" in ear.say("Enter", "Space: Accept")
    while "The men." not in ear.heard[-1]:
        ear.say("N", "The ")
    gunner = ear.tab_to("Tail gunner: ").name.partition(": ")[2]
    ear.say("Enter", f"{gunner}: choose")
    spare = ear.focused("Spares: ").name.partition(": ")[2]
    ear.say("Enter", "one man resting")
    assert f"Tail gunner: {spare}" in read_screen(ear)
    while ear.tab_to("").role != "check box" or "checked" in ear.focus.states:
        pass
    target = ear.focus.name
    assert "zone" in ear.focus.description
    ear.say("Enter", f"{target} tomorrow")
    assert f"target is {target}" in ear.say("Space", "Space: Take off")
    assert f"{spare}, Tail gunner" in read_screen(ear)


def test_a_mission_is_flown_and_the_airfield_passed_by_ear(ear):
    start_a_tour(ear)
    assert "M: Move crew" in ear.say("Space", PROMPT)
    swap_two_men(ear)
    go_on_until(ear, "Fire")
    lay_a_gun(ear)
    assert re.search("A (victory|draw|defeat)", go_on_until(ear, "Debriefing"))

    ear.move("L", "A (victory|draw|defeat)")
    log = [line.name.partition(" Chart ")[0] for line in ear.focus.parent.children]
    assert len(log) > 3 and all(line in " ".join(ear.heard) for line in log)

    ear.say("Space", PROMPT)
    assert read_screen(ear).count("1 flown") == 10
    go_on_until(ear, "Take off")
    ear.move("F3", "Bombardier, Flown 1")
    ear.move("Down", "Navigator, Flown 1")
    assert "Joined the crew as navigator" in read_screen(ear)

    pass_the_airfield(ear)
    ear.key("Ctrl+Q")
    assert ear.program.wait(listener.PATIENCE_SECONDS) == 0
    assert "Traceback" not in ear.program.stderr.read()
