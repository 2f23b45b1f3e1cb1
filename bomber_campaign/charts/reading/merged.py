"""Rows laid over one another, the later replacing the earlier."""

from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.mods import OPTION_LAYERS
from bomber_campaign.charts.problems import Problems
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.chart_files import group_by
from bomber_campaign.charts.reading.hangar import Hangar
from bomber_campaign.charts.reading.table_kinds import CHARTS, Table, read_table, table_of
from bomber_campaign.charts.reading.table_lines import Line
from bomber_campaign.charts.schema.columns import Names, columns_of

_Groups = dict[tuple[str, ...], list[Line]]


class Merged:
    """The rows that are in force once every layer is down, and the names that they define."""

    def __init__(self, ids: Sequence[str] = ()) -> None:
        self.names = Names(ids)
        self.unreadable: set[type[Struct]] = set()
        """The tables that have a file from which no row could be read."""
        self.assets = Assets()
        self.hangar = Hangar((), (), "", ())
        self.mods_owners: list[str] = []
        """The types, flown or not, to which mods give rows of their own."""
        self._groups: dict[type[Struct], _Groups] = {}
        self._replaced: dict[type[Struct], _Groups] = {}

    def groups(self, record: type[Struct]) -> _Groups:
        return self._groups.setdefault(record, {})

    def lines(self, record: type[Struct]) -> list[Line]:
        return [line for group in self.groups(record).values() for line in group]

    def settings(self, record: type[Struct]) -> dict[str, Line]:
        return {key[0]: group[0] for key, group in self.groups(record).items()}

    def replaced_settings(self, record: type[Struct]) -> dict[str, Line]:
        return {key[0]: group[0] for key, group in self._replaced.get(record, {}).items()}

    def table_of(self, file: str) -> Table:
        """Which table a file holds. The tabletop battles, which have other tables, override this."""
        return table_of(file)

    def lay(
        self, files: dict[str, bytes], problems: Problems, keep: Callable[[Table, Line], bool] | None = None
    ) -> None:
        layer: dict[Table, _Groups] = {}
        by_case = any(map(_is_an_options, files))
        for file, data in files.items():
            table = self.table_of(file)
            lines, faults = read_table(file, data, table)
            lines = [line for line in lines if keep(table, line)] if keep else lines
            problems.found += [fault for fault in faults if fault not in problems.found]
            if faults:
                self.unreadable.add(table.record)
                self.names.doubt(data)
            self._define_names(table, lines)
            _add_file(layer.setdefault(table, {}), table, lines, problems)
        for table, groups in layer.items():
            below = self.groups(table.record)
            self._replaced.setdefault(table.record, {}).update({k: below[k] for k in groups if k in below})
            below.update(_with_other_cases(groups, below) if table is CHARTS and by_case else groups)

    def _define_names(self, table: Table, lines: list[Line]) -> None:
        for column in columns_of(table.record):
            if column.about.defines:
                self.names.define(column.about.defines, (line.get(column.name) for line in lines))


def _is_an_options(file: str) -> bool:
    return f"{PurePosixPath(file).parent.parent.name.casefold()}/" == OPTION_LAYERS


def _with_other_cases(groups: _Groups, below: _Groups) -> _Groups:
    """An option's layer replaces only those cases of a chart that it gives, so that it can add one."""
    return {
        key: [
            *(
                each
                for each in below.get(key, ())
                if (fold(each.get("case")),) not in group_by(lines, "case")
            ),
            *lines,
        ]
        for key, lines in groups.items()
    }


def _add_file(layer: _Groups, table: Table, lines: list[Line], problems: Problems) -> None:
    """Within one folder nothing lies over anything else, so nothing may be given twice."""
    groups = group_by(lines, *table.key)
    if twice := [key for key in groups if key in layer]:
        line, other = groups[twice[0]][0], layer[twice[0]][0].place.file.rpartition("/")[2]
        what = " ".join(map(line.get, table.key)) or "this table"
        problems.add(line.place, "".join(table.key[-1:]), f"{what} is also in {other}; keep only one")
    for key, group in groups.items():
        layer.setdefault(key, group)
        for line in group[1:] if all(key) and not table.grouped else ():
            problems.add(line.place, table.key[-1], f"this repeats row {group[0].place.row}")
