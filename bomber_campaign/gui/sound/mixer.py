"""The sound card, in a process of its own: opening it is slow, and a busy window would make it stutter."""

import atexit
import os
import time
from array import array
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import cycle, islice, zip_longest

from bomber_campaign.charts.assets.resolver import Asset

RATE = 22_050
_BUFFER_MS = 60
_MOST_AT_ONCE = 3
_STALE_SECONDS = 0.3
_FADE_SECONDS = 0.8
_LOUDEST = 32_767


class Mixer:
    """The card's thread calls `mix`; the others leave word for it."""

    def __init__(self) -> None:
        self.volume = 0.0
        self.loops: Sequence[tuple[int, Asset]] = ()
        """Each engine that is turning, by its number."""
        self._asked: deque[Iterator[int]] = deque()
        self._playing: list[Iterator[int]] = []
        self._turning: dict[tuple[int, Asset], tuple[Iterator[int], float]] = {}

    def play(self, sound: Asset) -> None:
        self._asked.append(iter(_samples(sound)))

    def mix(self, frames: int) -> bytes:
        while self._asked:
            sound = self._asked.popleft()
            self._playing += [sound] * (len(self._playing) < _MOST_AT_ONCE)
        blocks = [list(islice(sound, frames)) for sound in self._playing]
        self._playing = [
            sound for sound, block in zip(self._playing, blocks, strict=True) if len(block) == frames
        ]
        together = zip_longest([0] * frames, *blocks, *self._engines(frames), fillvalue=0)
        levels = (round(sum(each) * self.volume) for each in together)
        return array("h", (max(-_LOUDEST, min(_LOUDEST, level)) for level in levels)).tobytes()

    def _engines(self, frames: int) -> Iterator[Iterable[float]]:
        """Each swells or dies away, since a sudden start or stop would click."""
        loops = self.loops
        for loop in {*loops, *self._turning}:
            samples, level = self._turning.pop(loop, (cycle(_samples(loop[1])), 0.0))
            goal = min(1, max(0, level + (1 if loop in loops else -1) * frames / RATE / _FADE_SECONDS))
            yield [
                sample * (level + (goal - level) * n / frames)
                for n, sample in enumerate(islice(samples, frames))
            ]
            if goal:
                self._turning[loop] = samples, goal

    def stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            frames = yield self.mix(frames)


@lru_cache(maxsize=32)
def _samples(sound: Asset) -> Sequence[int]:
    import miniaudio

    with suppress(miniaudio.DecodeError):  # A mod's file that is damaged past its heading.
        return array("h", miniaudio.decode(sound.data, nchannels=1, sample_rate=RATE).samples)
    return ()


@cache
def _opened() -> tuple[Mixer, object]:
    import miniaudio

    # With no card, ALSA and JACK complain on stderr before miniaudio raises its error.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    mixer = Mixer()
    card = miniaudio.PlaybackDevice(
        nchannels=1, sample_rate=RATE, buffersize_msec=_BUFFER_MS, app_name="Bomber Campaign"
    )
    next(stream := mixer.stream())
    card.start(stream)
    # Python's own exit would wait for the card's thread, which waits for Python. There is nothing to save.
    atexit.register(os._exit, 0)
    return mixer, card


def sound_out(
    volume: float, loops: Sequence[tuple[int, Asset]], sound: Asset | None, asked_at: float
) -> None:
    """For the sound process alone. What was asked for while the card was being opened is let go."""
    mixer, _ = _opened()
    mixer.volume, mixer.loops = volume, loops
    if sound and time.time() - asked_at < _STALE_SECONDS:
        mixer.play(sound)
