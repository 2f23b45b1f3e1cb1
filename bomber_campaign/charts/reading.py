"""The state of one load: the merged rows, and the problems found in them so far."""

from typing import TypeVar

from msgspec import Struct

from .columns import read_record, read_settings
from .layers import Merged
from .problems import Place, Problems

R = TypeVar("R", bound=Struct)


class Reading:
    def __init__(self, merged: Merged, problems: Problems) -> None:
        self.merged = merged
        self.names = merged.names
        self.problems = problems
        self._records: dict[type[Struct], list[Struct]] = {}
        self._places: dict[int, Place] = {}

    def records(self, kind: type[R]) -> list[R]:
        """The sound rows of a table, in order."""
        if kind not in self._records:
            self._records[kind] = []
            for line in self.merged.lines(kind):
                if record := read_record(kind, line, self.names, self.problems):
                    self._records[kind].append(record)
                    self._places[id(record)] = line.place
        return [record for record in self._records[kind] if isinstance(record, kind)]

    def settings(self, kind: type[R]) -> R | None:
        return read_settings(kind, self.merged.settings(kind), self.names, self.problems)

    def place(self, record: Struct) -> Place:
        return self._places[id(record)]

    def report(self, record: Struct, column: str, cause: str) -> None:
        self.problems.add(self.place(record), column, cause)

    def report_setting(self, kind: type[Struct], setting: str, cause: str) -> None:
        line = self.merged.settings(kind).get(setting)
        self.problems.add(line.place if line else None, "value" if line else "", cause)
