"""Make the game's sounds, resources/sounds/*.wav, from tones and seeded noise, and print their levels."""

import wave
from array import array
from collections.abc import Callable, Iterable
from itertools import accumulate
from math import exp, log10, pi, sin, sqrt, tau
from pathlib import Path
from random import Random

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "sounds"
RATE = 22_050  # The mixer's own, since resampling would put a seam in a loop.

Sound = list[float]


def times(seconds: float) -> Sound:
    return [n / RATE for n in range(round(seconds * RATE))]


def band(sound: Sound, low: float, high: float) -> Sound:
    """What lies between two frequencies, falling away by 12 dB an octave above and 6 below."""

    def under(hertz: float, samples: Sound) -> Sound:
        share = 1 - exp(-tau * hertz / RATE)
        return list(accumulate(samples, lambda last, new: last + share * (new - last), initial=0.0))[1:]

    kept = under(high, under(high, sound))
    return [a - b for a, b in zip(kept, under(low, kept), strict=True)]


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Sound:
    random = Random(f"{seconds}/{low}/{seed}").random
    return scaled(band([2 * random() - 1 for _ in times(seconds)], low, high), 1)


def tone(seconds: float, hertz: Callable[[float], float], partials: Iterable[float] = (1,)) -> Sound:
    phases, partials = accumulate(tau * hertz(t) / RATE for t in times(seconds)), list(partials)
    return [sum(level * sin(n * phase) for n, level in enumerate(partials, 1)) for phase in phases]


def shaped(sound: Sound, level: Callable[[float], float]) -> Sound:
    return [sample * level(n / RATE) for n, sample in enumerate(sound)]


def struck(sound: Sound, decay: float, rise: float = 0.002) -> Sound:
    return shaped(sound, lambda t: min(1, t / rise) * exp(-t / decay))


def scaled(sound: Sound, peak: float) -> Sound:
    gain = peak / max(map(abs, sound))
    return [sample * gain for sample in sound]


def mixed(*parts: tuple[float, float, Sound]) -> Sound:
    """Each part has its start in seconds, and its level."""
    whole = [0.0] * max(round(start * RATE) + len(sound) for start, _, sound in parts)
    for start, level, sound in parts:
        for n, sample in enumerate(sound, round(start * RATE)):
            whole[n] += level * sample
    return whole


def ring(seconds: float, decay: float, *hertz: float) -> Sound:
    return struck([sum(sin(tau * f * t) / n for n, f in enumerate(hertz, 1)) for t in times(seconds)], decay)


def thud(seconds: float, hertz: float, bright: float, seed: int = 0) -> Sound:
    body = tone(seconds, lambda t: hertz * (1 + exp(-t / 0.02)))
    return struck(mixed((0, 0.7, body), (0, 1, noise(seconds, hertz, bright, seed))), seconds / 6)


def engine(hertz: int) -> Sound:
    """Two seconds, with a whole number of every wave in them, so that the loop has no seam."""
    random, length = Random(hertz).random, times(2)
    waves = [(n * hertz / 2, (1 if n % 2 == 0 else 0.25) / n**0.9) for n in range(2, 24)]
    waves += [(round(200 + 1200 * random() ** 2) / 2, 0.012) for _ in range(50)]
    phased = [(tau * pitch, level, tau * random()) for pitch, level in waves]
    return [sum(level * sin(speed * t + phase) for speed, level, phase in phased) for t in length]


def burst(rounds: int, a_second: float, hertz: float, bright: float) -> Sound:
    shots = (thud(2.2 / a_second, hertz, bright, seed) for seed in range(rounds))
    return mixed(*((n / a_second, 1 - 0.15 * (n % 2), shot) for n, shot in enumerate(shots)))


def fighter() -> Sound:
    """His note drops as he goes by."""
    note = tone(1.5, lambda t: 125 + 60 / (1 + exp((t - 0.7) * 12)), [1 / n for n in range(1, 10)])
    both = mixed((0, 0.6, note), (0, 0.7, noise(1.5, 300, 1400)))
    return shaped(both, lambda t: sin(pi * t / 1.5) / (1 + ((t - 0.7) / 0.22) ** 2))


def bombs_away() -> Sound:
    """The shackles let go one after another, and the whistle falls away."""
    whistle = mixed((0, 1, tone(1.3, lambda t: 1250 - 520 * t)), (0, 0.6, noise(1.3, 500, 1100)))
    shackles = ((0.09 * n, 1, thud(0.12, 140, 1500, n)) for n in range(5))
    return mixed(*shackles, (0.3, 0.2, shaped(whistle, lambda t: sin(pi * t / 1.3) ** 2)))


def bell() -> Sound:
    """An electric bell: a hammer on a gong, eighteen times a second."""
    stroke = ring(0.45, 0.09, 1180, 2010, 2870)
    return mixed(*((n / 18, 1, stroke) for n in range(18)))


def landing() -> Sound:
    chirp = struck(tone(0.2, lambda t: 1150 - 1300 * t + 40 * sin(tau * 60 * t), (1, 0.3)), 0.05, 0.01)
    wheels = [(at, 1, thud(0.3, 70, 400)) for at in (0, 0.24)] + [(at, 0.4, chirp) for at in (0, 0.24)]
    return mixed(*wheels, (0.2, 0.5, struck(noise(1.3, 50, 260), 0.4, 0.1)))


# Each with its peak.
ENGINES = {f"engine_{number}": (engine(hertz), 0.04) for number, hertz in enumerate((74, 75, 77, 73), 1)}
SOUNDS = {
    "gun_light": (burst(9, 19, 190, 2600), 0.22),
    "gun_heavy": (burst(6, 13, 110, 1700), 0.3),
    "cannon": (burst(4, 9, 70, 900), 0.32),
    "fighter": (fighter(), 0.25),
    "hit": (mixed((0, 1, thud(0.2, 130, 2800)), (0, 0.35, ring(0.35, 0.06, 610, 1130, 1790))), 0.28),
    "flak": (mixed((0, 1, thud(0.9, 55, 380)), (0.22, 0.55, thud(0.8, 48, 260))), 0.36),
    "explosion": (mixed((0, 1, thud(1.5, 42, 420)), (0, 0.5, thud(0.4, 90, 2000))), 0.4),
    "bombs_away": (bombs_away(), 0.25),
    "bell": (bell(), 0.16),
    "landing": (landing(), 0.28),
}


def write(name: str, sound: Sound, peak: float) -> None:
    sound = scaled(sound, peak)
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", (round(32767 * sample) for sample in sound)).tobytes())
    top, mean = (20 * log10(each) for each in (peak, sqrt(sum(x * x for x in sound) / len(sound))))
    print(f"{name:12}{len(sound) / RATE:4.1f} s, peak {top:4.0f} dB, mean {mean:4.0f} dB")


def main() -> None:
    for name, (sound, peak) in ENGINES.items():
        write(name, sound, peak)
    for name, (sound, peak) in SOUNDS.items():
        end = (len(sound) - 1) / RATE
        write(name, shaped(sound, lambda t, end=end: min(1, (end - t) / 0.05)), peak)


if __name__ == "__main__":
    main()
