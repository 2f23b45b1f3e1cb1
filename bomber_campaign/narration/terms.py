"""The tables' words, which a save copies so that its history can be read without the tables."""

from collections.abc import Iterable

from msgspec import Struct

from bomber_campaign.charts.theatre import Theatre


class Term(Struct, frozen=True):
    kind: str
    """fighter, gun, section, station, officer for a commissioned rank, or figure for a threshold."""
    key: str
    name: str


class Terms:
    def __init__(self, terms: Iterable[Term], ratings: Iterable[tuple[int, str, str]] = ()) -> None:
        self._names = {(term.kind, term.key): term.name for term in terms}
        self._ratings = sorted(ratings)
        self.officers = frozenset(key for kind, key in self._names if kind == "officer")

    def name(self, kind: str, key: object) -> str:
        return self._names.get((kind, str(key)), str(key).replace("_", " "))

    def makes_an_ace(self, kills: int) -> bool:
        """Never in a save that has no such figure, where every ace has his line in a log."""
        least = self.name("figure", "ace_kills")
        return least.isdecimal() and kills >= int(least)

    def rating(self, of: str, figure: float) -> str:
        """The word for so many missions survived, or for a bombing percentage; "" if it earns none."""
        earned = [word for least, rated, word in self._ratings if rated == of and least <= figure]
        return earned[-1] if earned else ""


def terms_of(theatre: Theatre) -> list[Term]:
    terms = [Term("fighter", key, fighter.name) for key, fighter in theatre.fighters.items()]
    terms += [
        Term("officer", key, rank.title) for key, rank in theatre.air_force.ranks.items() if rank.commissioned
    ]
    terms.append(Term("figure", "ace_kills", str(theatre.figures.ace_kills)))
    for plane in theatre.aircraft.values():
        for kind, things in (("gun", plane.guns), ("section", plane.sections), ("station", plane.stations)):
            terms += [Term(kind, f"{plane.id}/{key}", each.name) for key, each in things.items()]
    return terms
