"""The state of one load: the merged rows, and the problems found in them so far."""

from typing import TypeVar, cast

from msgspec import Struct

from bomber_campaign.charts.problems import Place, Problems
from bomber_campaign.charts.reading.merged import Merged
from bomber_campaign.charts.schema.columns import read_record, read_settings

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
        return list(cast(list[R], self._records[kind]))

    def is_whole(self, *kinds: type[Struct]) -> bool:
        """Whether every row of these tables is sound. If not, what they seem to lack proves nothing."""
        return all(
            kind not in self.merged.unreadable and len(self.records(kind)) == len(self.merged.lines(kind))
            for kind in kinds
        )

    def settings(self, kind: type[R]) -> R | None:
        """A wrong setting is reported, and the one below it stands in so that checking can go on."""
        lines, before = self.merged.settings(kind), len(self.problems.found)
        if record := read_settings(kind, lines, self.names, self.problems):
            return record
        wrong = {problem.place for problem in self.problems.found[before:]}
        sound = {name: line for name, line in lines.items() if line.place not in wrong}
        return read_settings(kind, self.merged.replaced_settings(kind) | sound, self.names, Problems())

    def place(self, record: Struct) -> Place:
        return self._places[id(record)]

    def report(self, record: Struct, column: str, cause: str) -> None:
        self.problems.add(self.place(record), column, cause)

    def report_setting(self, kind: type[Struct], setting: str, cause: str) -> None:
        line = self.merged.settings(kind).get(setting)
        self.problems.add(line.place if line else None, "value" if line else "", cause)
