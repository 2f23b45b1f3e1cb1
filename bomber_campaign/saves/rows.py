"""Typed rows of a tour file. Reading converts and checks them, so a hand-edited cell is caught at once."""

import datetime
from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from sqlite_utils import Database

from bomber_campaign.referee.log import Fact, Roll
from bomber_campaign.rules.state import AircraftFate, Fate, Result

R = TypeVar("R", bound=Struct)

_JSON_COLUMNS = ("options", "route", "facts", "roll")
_Positive = Annotated[int, Meta(ge=1, le=100_000)]


class TourInfo(Struct, frozen=True):
    """The campaign's names are copied in, so that reading a tour's history needs no tables."""

    name: str
    theatre: str
    campaign: str
    unit: str
    air_force: str
    night: bool
    options: tuple[str, ...]
    seed: str
    length: _Positive
    rewinds_allowed: bool
    real_dice: bool = False
    feet: int = 0
    policy: str = ""
    """The autopilot that the `tour` command began it with, if any."""


class Airman(Struct, frozen=True):
    role: str
    job: str
    name: str
    rank: str
    town: str
    age: int
    fate: Fate = "fit"
    id: int | None = None

    @property
    def surname(self) -> str:
        words = self.name.split()
        return words[-1] if words else self.job


class Bomber(Struct, frozen=True):
    name: str
    type: str
    art: str
    fate: AircraftFate = "serviceable"
    id: int | None = None


class Waypoint(Struct, frozen=True):
    """A zone of a route that was flown, from zone 1."""

    latitude: float
    longitude: float
    over: str
    cover: bool


class MissionRow(Struct, frozen=True):
    """`id` is the sortie's serial number. There is no `result` until its debriefing is dismissed."""

    id: int
    number: _Positive
    date: datetime.date
    aircraft_id: int
    target: str | None = None
    target_type: str | None = None
    route: tuple[Waypoint, ...] | None = None
    rewinds: int = 0
    result: Result | None = None
    counts: bool | None = None
    bomb_percent: int | None = None
    aborted: str | None = None
    ending: str | None = None
    aircraft_fate: AircraftFate | None = None
    loss_cause: str | None = None

    def __post_init__(self) -> None:
        if self.date.year == datetime.MAXYEAR:
            raise ValueError("the calendar has no room for another mission")


class LogLine(Struct, frozen=True):
    """A log entry with its sentence. `step` is its place in its turn."""

    turn: int
    step: int
    zone: int
    leg: str
    kind: str
    topic: str
    """flight, combat, damage, crew or bombing."""
    tone: str
    """heading, plain, good, great, bad or grave."""
    text: str
    airman_id: int | None
    facts: dict[str, Fact]
    roll: Roll | None
    wording: str = ""
    """The sentence with slots for its names, if it has any."""


def select(db: Database, kind: type[R], rest: str, values: Sequence[object] = ()) -> list[R]:
    """`rest` is the query from FROM on; the columns are the struct's fields."""
    names = kind.__struct_fields__
    rows = db.execute(f"SELECT {', '.join(names)} {rest}", values)
    cells = [{name: _read(name, value) for name, value in zip(names, row, strict=True)} for row in rows]
    return [msgspec.convert(each, kind, strict=False) for each in cells]


def _read(column: str, value: Any) -> Any:
    return msgspec.json.decode(value) if column in _JSON_COLUMNS and isinstance(value, str) else value


def insert(db: Database, table: str, row: Struct, **more: object) -> int:
    """Returns the new row's id."""
    cells = _cells(row) | more
    marks = ", ".join("?" * len(cells))
    return (
        db.execute(f"INSERT INTO {table} ({', '.join(cells)}) VALUES ({marks})", [*cells.values()]).lastrowid
        or 0
    )


def update(db: Database, table: str, row_id: int | None, **cells: object) -> None:
    settings = ", ".join(f"{name} = ?" for name in cells)
    values = [_written(name, value) for name, value in cells.items()]
    db.execute(f"UPDATE {table} SET {settings} WHERE id = ?", [*values, row_id])


def json_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _cells(row: Struct) -> dict[str, object]:
    return {name: _written(name, getattr(row, name)) for name in row.__struct_fields__}


def _written(column: str, value: object) -> object:
    if column in _JSON_COLUMNS and value is not None:
        return json_text(value)
    return value.isoformat() if isinstance(value, datetime.date) else value
