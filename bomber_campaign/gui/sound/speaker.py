"""What should be heard now. Nothing here waits for the sound card."""

import time
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import cache
from threading import Thread

from PySide6.QtCore import QCoreApplication, QObject

from bomber_campaign.charts.assets.asset_kinds import SOUND
from bomber_campaign.charts.assets.resolver import Asset, Assets
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.sound.mixer import sound_out

_ENGINE_NOTES = 4
_LEAST_GAP_SECONDS = 0.15

Loops = tuple[tuple[int, Asset], ...]


class Speaker(QObject):
    """Silent until it has settings to `follow`. Its process starts when a screen first says to `stand_by`."""

    def __init__(self) -> None:
        super().__init__()
        self.is_open = True
        self._settings: Settings | None = None
        self._assets: Assets | None = None
        self._loops: Loops = ()
        self._volume = 0.0
        self._last_at = 0.0
        self._process: Executor | None = None
        self._starter = Thread(target=self._start)

    def follow(self, settings: Settings) -> None:
        self._settings = settings
        settings.changed.connect(self._follow_settings)
        self._follow_settings()

    def stand_by(self, assets: Assets) -> None:
        self._assets = assets
        self._follow_settings()

    def play(self, name: str) -> None:
        """Lines that come on one another's heels are heard as one."""
        if name and self._volume and time.monotonic() - self._last_at >= _LEAST_GAP_SECONDS:
            self._last_at = time.monotonic()
            self._send(self._find(name))

    def run_engines(self, numbers: Sequence[int]) -> None:
        found = ((number, self._find(f"engine_{(number - 1) % _ENGINE_NOTES + 1}")) for number in numbers)
        loops = tuple((number, sound) for number, sound in found if sound)
        if loops != self._loops:
            self._loops = loops
            self._send()

    def close(self) -> None:
        """For good."""
        self.is_open = False
        if self._starter.ident:
            self._starter.join()
        if self._process:
            self._process.shutdown(cancel_futures=True)

    def _find(self, name: str) -> Asset | None:
        return self._assets.find(SOUND, name, "sounds") if self._assets else None

    def _follow_settings(self) -> None:
        settings = self._settings
        # The ear hears the square as an even rise.
        volume = (settings.volume / 100) ** 2 if settings and settings.sound else 0
        if volume != self._volume:
            self._volume = volume
            self._send()
        if volume and self._assets and not (self._process or self._starter.ident):
            self._starter.start()

    def _start(self) -> None:
        """On a thread, since making a process would hold up a key."""
        from bomber_campaign.autopilot.study.workers import start_workers

        with suppress(BrokenExecutor, OSError):
            process = start_workers(1)
            process.submit(sound_out, 0, (), None, 0).add_done_callback(self._answered)
            self._process = process
        self._send()

    def _send(self, sound: Asset | None = None) -> None:
        if self.is_open and self._process:
            try:
                asked = self._process.submit(sound_out, self._volume, self._loops, sound, time.time())
            except (BrokenExecutor, OSError):
                self.is_open = False
            else:
                asked.add_done_callback(self._answered)

    def _answered(self, asked: Future[None]) -> None:
        """With no sound card, the game is silent from here on."""
        if not asked.cancelled() and asked.exception():
            self.is_open = False


@cache
def speaker() -> Speaker:
    shared = Speaker()
    if app := QCoreApplication.instance():
        app.aboutToQuit.connect(shared.close)
    return shared
