"""Sound: its levels, what follows the log, and that it changes nothing. No test needs a sound card."""

import os
import subprocess
import sys
import wave
from array import array
from itertools import pairwise

import pytest
from msgspec.structs import replace

from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.charts.assets.asset_kinds import SOUND
from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.mods import Mod
from bomber_campaign.gui.mission import controller
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.sound import speaker as speakers
from bomber_campaign.gui.sound.cues import engines_heard
from bomber_campaign.gui.sound.mixer import RATE, Mixer
from bomber_campaign.gui.window.preferences import PreferencesDialog
from bomber_campaign.paths import RESOURCES
from bomber_campaign.rules import events
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import click, dialog_over, fly_until, press, wait_for
from tests.gui.mission.scenes import SCENES
from tests.gui.shell.game import launch

FILES = sorted((RESOURCES / "sounds").glob("*.wav"))


def stock(name):
    return Assets().find(SOUND, name, "sounds")


def engines(count):
    return [(number, stock(f"engine_{number}")) for number in range(1, count + 1)]


def mixed(mixer, seconds):
    return array("h", b"".join(mixer.mix(RATE // 10) for _ in range(round(seconds * 10))))


def steps(samples):
    return [abs(a - b) for a, b in pairwise(samples)]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_sound_is_soft_and_short_and_does_not_click(path):
    with wave.open(str(path)) as file:
        samples = array("h", file.readframes(file.getnframes()))
        assert file.getframerate() == RATE and len(samples) <= 2 * RATE
    assert 1000 < max(map(abs, samples)) < 2**14
    if path.stem.startswith("engine"):
        assert abs(samples[0] - samples[-1]) <= max(steps(samples))
    else:
        assert abs(samples[0]) + abs(samples[-1]) < 10


def test_every_kinds_sound_has_its_file():
    named = {traits.sound for traits in events.declared().values()} - {"", events.OWN_GUN}
    assert (
        {"fighter", "hit", "flak", "bombs_away", "bell", "landing"} <= named <= {path.stem for path in FILES}
    )


def test_the_engines_thin_and_fade_without_a_click():
    mixer, power, heard = Mixer(), [], array("h")
    mixer.volume = 1
    for count in (4, 2, 0):
        mixer.loops = engines(count)
        heard += mixed(mixer, 0.9) + (steady := mixed(mixer, 1))
        power.append(sum(sample**2 for sample in steady))
    assert power[0] > 1.5 * power[1] > power[2] == 0
    assert max(steps(heard)) < 600


def test_the_loudest_run_of_lines_does_not_clip():
    mixer, peak = Mixer(), 0
    mixer.volume, mixer.loops = 1, engines(4)
    for name in ("explosion", "flak", "cannon") * 4:
        mixer.play(stock(name))
        peak = max(peak, *map(abs, array("h", mixer.mix(RATE * 15 // 100))))
    assert 10_000 < peak < 30_000


def names(heard):
    return [sound.name for _, _, sound in heard if sound]


def test_sound_follows_the_lines_and_stops_with_the_screen(at, settings, heard):
    screen = at("guns")
    speakers.speaker().follow(settings)
    settings.line_delay_ms = 1
    press(screen, "Space")
    wait_for(lambda: {"gun_heavy", "cannon"} <= set(names(heard)), 30_000)
    assert [number for number, _ in heard[-1][1]] == [1, 2, 3, 4]
    screen.suspend()
    assert heard[-1][1] == ()


def test_a_lancasters_guns_are_lighter(at, settings, heard):
    screen = at("evade")
    speakers.speaker().follow(settings)
    settings.line_delay_ms = 1
    fly_until(screen, lambda: any(name.startswith("gun") for name in names(heard)))
    assert "gun_light" in names(heard) and "gun_heavy" not in names(heard)


def test_skipping_makes_no_din(at, settings, heard):
    screen = at("guns")
    speakers.speaker().follow(settings)
    settings.line_delay_ms, before = 3000, len(screen.side.log.lines)
    press(screen, "Space", "Space")
    assert len(screen.side.log.lines) > before + 8 and len(names(heard)) <= 1


@pytest.mark.parametrize(
    ("scene", "turning"), [("take_off", 0), ("turns_end", 4), ("jettison", 3), ("lighten", 1)]
)
def test_only_the_engines_that_turn_are_heard(scene, turning):
    assert len(engines_heard(SCENES[scene].reached().brief().session.state)) == turning


def test_a_mod_replaces_a_sound(settings, heard):
    speaker = speakers.speaker()
    speaker.follow(settings)
    speaker.stand_by(Assets([Mod("Bells", {"sounds/Flak.wav": stock("bell").data})]))
    speaker.play("flak")
    assert heard[-1][2].data == stock("bell").data


def test_volume_and_mute_are_remembered(qtbot, heard):
    window = launch(qtbot)
    speakers.speaker().follow(window.settings)
    press(window, "Ctrl+,")
    dialog = dialog_over(window)
    assert isinstance(dialog, PreferencesDialog)
    dialog.volume.setFocus()
    press(window, "End")
    click(dialog.accept_button)
    assert (Settings().volume, Settings().sound, heard[-1][0]) == (100, True, 1)
    press(window, "Ctrl+U")
    assert (Settings().volume, Settings().sound, heard[-1][0]) == (100, False, 0)
    assert not window.menus.items["sound"].isChecked()


def test_sound_and_portraits_never_change_a_roll(show, settings, heard, monkeypatch):
    monkeypatch.setattr(controller, "SETTLING_MS", 0)
    speakers.speaker().follow(settings)
    flights = []
    for felt in (False, True):
        tour = SavedTour.create(None, TourPlan("eighth", 2))
        if felt:
            tour.gallery = replace(tour.gallery, seed="other")
        settings.sound, settings.line_delay_ms = felt, int(felt)
        screen = show(tour)
        fly_until(screen, lambda screen=screen: len(screen.side.log.lines) > 40)
        assert bool(names(heard)) == felt
        flights.append((screen.ship.crew.lines[0].man.portrait, screen.side.log.lines[:40]))
    assert flights[0][0] != flights[1][0] and flights[0][1] == flights[1][1]


_NO_CARD = """
import os, sys, types
from bomber_campaign.gui.sound.mixer import sound_out

def complain(**_):
    os.write(2, b"ALSA lib confmisc.c: cannot find card '0'")
    raise RuntimeError("failed to init device")

sys.modules["miniaudio"] = types.SimpleNamespace(PlaybackDevice=complain)
try:
    sound_out(1, (), None, 0)
except RuntimeError:
    print("no card", "PySide6" in sys.modules)
"""


def test_with_no_sound_card_nothing_is_said():
    ran = subprocess.run([sys.executable, "-c", _NO_CARD], capture_output=True, text=True, env=os.environ)
    assert (ran.stdout, ran.stderr) == ("no card False\n", "")


_A_CARD_THAT_PLAYS = """
import functools, time, miniaudio
from bomber_campaign.gui.sound.mixer import sound_out

miniaudio.PlaybackDevice = functools.partial(miniaudio.PlaybackDevice, backends=[miniaudio.Backend.NULL])
sound_out(1, (), None, 0)
time.sleep(0.3)
print("playing", flush=True)
"""


def test_the_sound_process_ends_although_its_card_is_playing():
    """The game waits for it, and so could not be quit."""
    ran = subprocess.run([sys.executable, "-c", _A_CARD_THAT_PLAYS], capture_output=True, timeout=20)
    assert (ran.stdout.strip(), ran.returncode) == (b"playing", 0)
