"""Structs into rows and back. Reading converts and checks them, so a hand-edited cell is caught at once."""

import datetime
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.referee.session import Turn
from bomber_campaign.referee.tape import Tape

R = TypeVar("R", bound=Struct)

_JSON_COLUMNS = ("options", "route", "facts", "roll", "earlier", "orders")


class TurnTable(Struct, frozen=True):
    """Where a session's turns are kept, for a mission or a battle alike."""

    table: str
    number: str
    """The column that numbers them."""
    sessions: int = 1
    which: int = 0
    """Several sessions in step take the numbers in rotation, and this one has that place in it, from 0."""

    def read(self, db: Database) -> list[Turn]:
        cells = ", ".join(f"CAST({column} AS BLOB)" for column in ("checkpoint", "tape", "shown"))
        rows = db.execute(f"SELECT {cells} FROM {self.table} WHERE {self._its} ORDER BY {self.number}")
        decode = msgspec.json.decode
        return [
            Turn(checkpoint, decode(tape, type=Tape), decode(shown, type=list[str]))
            for checkpoint, tape, shown in rows
        ]

    def store(self, db: Database, turns: Sequence[Turn], first: int = 0) -> None:
        """Those before `first` are there already."""
        db.execute(
            f"DELETE FROM {self.table} WHERE {self.number} >= ? AND {self._its}", [first * self.sessions]
        )
        for number, turn in enumerate(turns[first:], first):
            key = number * self.sessions + self.which
            cells = [key, turn.checkpoint.decode(), json_text(turn.tape), json_text(turn.shown)]
            db.execute(f"INSERT INTO {self.table} VALUES (?, ?, ?, ?)", cells)

    @property
    def _its(self) -> str:
        return f"{self.number} % {self.sessions} = {self.which}"


def select(db: Database, kind: type[R], rest: str, values: Sequence[object] = ()) -> list[R]:
    """`rest` is the query from FROM on; the columns are the struct's fields."""
    names = kind.__struct_fields__
    rows = db.execute(f"SELECT {', '.join(names)} {rest}", values)
    found = [dict(zip(names, row, strict=True)) for row in rows]
    for name in (each for each in names if each in _JSON_COLUMNS):
        for cells in found:
            if isinstance(cells[name], str):
                cells[name] = msgspec.json.decode(cells[name])
    return [msgspec.convert(cells, kind, strict=False) for cells in found]


def insert(db: Database, table: str, row: Struct, /, otherwise: str = "", **more: object) -> None:
    cells = _cells(row) | more
    marks = ", ".join("?" * len(cells))
    db.execute(f"INSERT INTO {table} ({', '.join(cells)}) VALUES ({marks}) {otherwise}", [*cells.values()])


def inserting(table: str, rows: Sequence[tuple[Struct, dict[str, object]]]) -> Callable[[Database], object]:
    """For rows of one kind, each with some more cells. A change is made twice, but they are encoded once."""
    cells = [_cells(row) | more for row, more in rows]
    names, values = [*cells[0]] if cells else [], [[*each.values()] for each in cells]
    statement = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
    return lambda db: cells and db.conn.executemany(statement, values)


def put(db: Database, table: str, row: Struct, **more: object) -> None:
    """Insert it, or update the row with its key. Columns that the struct lacks stay as they are."""
    # Setting an id, even to itself, makes SQLite read through every table that refers to it.
    settings = ", ".join(f"{name} = excluded.{name}" for name in row.__struct_fields__ if name != "id")
    insert(db, table, row, otherwise=f"ON CONFLICT DO UPDATE SET {settings}", **more)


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
