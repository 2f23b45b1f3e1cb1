"""The kinds of file that a mod may hold beside its tables, and what each must be to be used."""

import io
import struct
import wave
from collections.abc import Callable
from pathlib import PurePosixPath

from msgspec import Struct

from bomber_campaign.charts.assets.svg_safety import check_svg
from bomber_campaign.charts.reading import limits


class AssetKind(Struct, frozen=True):
    word: str
    suffix: str
    most_bytes: int
    check: Callable[[bytes], None]
    """Raises ValueError, with the cause."""

    @property
    def too_large(self) -> str:
        return f"a {self.word} may be at most {self.most_bytes / limits.MEGABYTE:g} MB"


def _check_png(data: bytes) -> None:
    if len(data) < 24 or not data.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        raise ValueError("it is not a PNG picture")
    if not all(1 <= side <= limits.MOST_PICTURE_SIDE for side in struct.unpack(">II", data[16:24])):
        raise ValueError(f"a picture may be at most {limits.MOST_PICTURE_SIDE:,} pixels each way")


def _check_wav(data: bytes) -> None:
    try:
        with wave.open(io.BytesIO(data)) as sound:
            seconds = sound.getnframes() / sound.getframerate()
    # wave says RuntimeError of a chunk that runs past the end.
    except (wave.Error, EOFError, RuntimeError, ZeroDivisionError) as error:
        raise ValueError("it is not a plain WAV sound; save it as 16-bit PCM") from error
    if seconds > limits.MOST_SOUND_SECONDS:
        raise ValueError(f"a sound may last at most {limits.MOST_SOUND_SECONDS} seconds")


DRAWING = AssetKind("drawing", ".svg", limits.MOST_DRAWING_BYTES, check_svg)
PICTURE = AssetKind("picture", ".png", limits.MOST_PICTURE_BYTES, _check_png)
SOUND = AssetKind("sound", ".wav", limits.MOST_SOUND_BYTES, _check_wav)
_BY_SUFFIX = {kind.suffix: kind for kind in (DRAWING, PICTURE, SOUND)}


def asset_kind(path: str) -> AssetKind | None:
    return _BY_SUFFIX.get(PurePosixPath(path).suffix.casefold())
