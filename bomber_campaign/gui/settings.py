"""The player's preferences, kept as JSON in the game's folder. No state of that file can stop the game."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta
from PySide6.QtCore import QObject, Signal

from bomber_campaign import paths
from bomber_campaign.files import replace_file

T = TypeVar("T")

Pace = Literal["roll_by_roll", "decisions", "what_matters", "autopilot"]

LONGEST_DELAY_MS = 3000


class _Setting(Generic[T]):
    """An attribute of `Settings` that is checked when read from the file, and saved when it changes."""

    def __init__(self, kind: Any, default: T) -> None:
        self.kind = kind
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, settings: "Settings", owner: type) -> T:
        try:
            value: T = msgspec.convert(settings.values[self._name], self.kind)
        except (KeyError, msgspec.ValidationError):
            return self.default
        return value

    def __set__(self, settings: "Settings", value: T) -> None:
        if value != self.__get__(settings, Settings):
            settings.values[self._name] = msgspec.convert(value, self.kind)
            settings.save()
            settings.changed.emit()


class Settings(QObject):
    """A value that is missing or makes no sense reads as its default. Unknown keys are kept."""

    changed = Signal()

    pace = _Setting[Pace](Pace, "what_matters")
    line_delay_ms = _Setting(Annotated[int, Meta(ge=0, le=LONGEST_DELAY_MS)], 700)
    """The pause between log lines. At 0 they come all at once."""
    motion = _Setting(bool, True)
    hints = _Setting(bool, True)
    hints_seen = _Setting[tuple[str, ...]](tuple[str, ...], ())
    odds = _Setting(bool, True)
    sound = _Setting(bool, True)
    volume = _Setting(Annotated[int, Meta(ge=0, le=100)], 70)
    text_scale = _Setting(Annotated[float, Meta(ge=1, le=2)], 1.0)
    rule_sets = _Setting[dict[str, tuple[tuple[str, ...], tuple[str, ...]]]](
        dict[str, tuple[tuple[str, ...], tuple[str, ...]]], {}
    )
    """The player's own presets, by name: options, and mods."""
    geometry = _Setting(str, "")
    """The window's place and size, as Qt saves them, in base 64."""
    last_tour = _Setting(str, "")
    """The path of the tour that was last open."""

    def __init__(self) -> None:
        super().__init__()
        self._path = paths.home() / "settings.json"
        try:
            self.values = msgspec.json.decode(self._path.read_bytes(), type=dict[str, object])
        except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
            self.values = {}

    def last_tour_file(self) -> Path | None:
        """None if it is no longer there."""
        with suppress(OSError):
            if Path(self.last_tour).is_file():
                return Path(self.last_tour)
        return None

    def save(self) -> None:
        """If the folder cannot be written, the settings last until the game is closed."""
        with suppress(OSError, UnicodeError):
            replace_file(self._path, msgspec.json.format(msgspec.json.encode(self.values)))
