"""Which rows of the tables are read, given the type of aircraft that is flown."""

from collections.abc import Iterable, Iterator

from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.table_lines import Line

OWNER = "aircraft"
"""The column by which a row belongs to one type, and to those based on it."""


def owner_of(line: Line) -> str:
    return fold(line.get(OWNER)) if line.cells.get(OWNER) else ""


def _is_optional(line: Line) -> bool:
    return fold(line.get("optional")) in ("yes", "true", "1")


class Hangar:
    """The types that a campaign's layers define. An optional one is read only if it is needed.

    So a mod never has to cater for a type that it does not fly, and may have its own of the same name.
    `own` are the types that the campaign names.
    """

    def __init__(
        self, stock: Iterable[Line], in_force: Iterable[Line], flown: str, own: Iterable[str]
    ) -> None:
        self._stock = {owner_of(line): line for line in stock}
        self._rows = {owner_of(line): line for line in in_force}
        spares = [key for key, line in self._stock.items() if _is_optional(line)]
        self.afresh = {key for key in spares if not _is_optional(self._rows[key])}
        """The optional types whose stock rows are void, since a mod defines its own."""
        self.family = list(self._ancestry(fold(flown)))[::-1]
        """The type flown, after those that it is based on."""
        self._own = [fold(name) for name in own]
        needed = [
            fold(flown),
            *self._own,
            *(key for key, line in self._rows.items() if not _is_optional(line)),
        ]
        self.unread = self._rows.keys() - {each for key in needed for each in self._ancestry(key)}

    def _ancestry(self, key: str) -> Iterator[str]:
        seen: list[str] = []
        while key in self._rows and key not in seen:
            seen.append(key)
            yield key
            key = fold(self._rows[key].get("based_on"))

    @property
    def names(self) -> list[str]:
        return [line.get(OWNER) for line in self._rows.values()]

    @property
    def traits(self) -> list[str]:
        """Those of the type flown, and of all that it is based on."""
        return [fold(word) for key in self.family for word in self._rows[key].get("traits").split()]

    def knows(self, line: Line) -> bool:
        return owner_of(line) in self._rows

    def types(self, by_day: bool) -> list[str]:
        """Those on offer. The stock base's are day bombers, and are no use without their stock ancestors."""

        def offered(key: str, line: Line) -> bool:
            if key in self._own or line is not self._stock.get(key):
                return True
            return by_day and self.afresh.isdisjoint(self._ancestry(key))

        return [line.get(OWNER) for key, line in self._rows.items() if offered(key, line)]
