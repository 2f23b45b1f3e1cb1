"""What is wrong with the tables, and where."""

import difflib
from collections.abc import Iterable
from pathlib import PurePosixPath

from msgspec import Struct

from bomber_campaign.charts.reading.workbooks import workbook_of


class Place(Struct, frozen=True):
    """A file, and a row of it as a spreadsheet numbers them."""

    file: str
    row: int | None = None

    def __str__(self) -> str:
        workbook = workbook_of(self.file)
        file = f"{workbook}, sheet {PurePosixPath(self.file).stem}" if workbook else self.file
        return file if self.row is None else f"{file}, row {self.row}"


class Problem(Struct, frozen=True):
    place: Place
    column: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}{f', column {self.column}' if self.column else ''}: {self.cause}"


class BadTables(Exception):
    """The tables cannot be played. Carries every problem that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__("\n".join(str(problem) for problem in self.problems))

    def __reduce__(self) -> tuple[type["BadTables"], tuple[object, ...]]:
        """So that it can come back whole from a worker process."""
        return type(self), (self.problems,)


def refusal(place: Place, cause: str) -> BadTables:
    return BadTables([Problem(place, "", cause)])


class Problems:
    """Gathers problems, so that a modder hears of them all together."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, place: Place | None, column: str, cause: str) -> None:
        self.found.append(Problem(place or Place("tables"), column, cause))

    def raise_any(self) -> None:
        if self.found:
            raise BadTables(self.found)


def no_such(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is unknown, and offer the nearest ones that are known."""
    by_fold = {each.casefold(): each for each in known if each}
    near = [by_fold[each] for each in difflib.get_close_matches(name.casefold(), by_fold, n=2, cutoff=0.5)]
    if near:
        return f'no {kind} "{name}". Did you mean {" or ".join(near)}?'
    listed = f" Use one of: {', '.join(by_fold.values())}." if 0 < len(by_fold) <= 12 else ""
    return f'no {kind} "{name}".{listed}'
