"""The reports' own sentences, from resources/stories. Choosing among them never touches the dice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from bomber_campaign.charts.dice import Chance
from bomber_campaign.english import capital, listed
from bomber_campaign.files import read_rows
from bomber_campaign.paths import RESOURCES

_BOOKS = ("missions", "summaries", "lives")


@cache
def wordings() -> dict[str, list[dict[str, str]]]:
    """By key. `text` is for one, and `several` for more; `only` holds conditions, as force=raf."""
    found: dict[str, list[dict[str, str]]] = {}
    for book in _BOOKS:
        for row in read_rows(RESOURCES / "stories" / f"{book}.csv"):
            found.setdefault(row["key"], []).append(row)
    return found


def fitting_ways(key: str, several: bool, words: Mapping[str, object]) -> list[str]:
    facts = {f"{name}={value}" for name, value in words.items()}
    rows = (row for row in wordings().get(key, ()) if facts.issuperset(row["only"].split()))
    return [way for row in rows if (way := row["several" if several else "text"])]


class Writer:
    """It goes round each key's wordings in turn, so neighbours differ. `turn` sets like pieces apart."""

    def __init__(self, seed: str, turn: int = 0, **words: object) -> None:
        self.words = words
        self._seed, self._turn = seed, turn
        self._said: Counter[str] = Counter()

    def say(self, key: str, men: Sequence[str] = (), several: bool = False, **more: object) -> str:
        """Empty if nothing is written for it. A slot with a capital, as {Count}, begins a sentence."""
        words = {**self.words, "men": listed(men), **more}
        if not (ways := fitting_ways(key, several or len(men) > 1, words)):
            return ""
        self._said[key] += 1
        place = Chance(f"{self._seed}/{key}").choice(range(len(ways))) + self._turn + self._said[key]
        capitals = {capital(name): capital(str(value)) for name, value in words.items()}
        return ways[place % len(ways)].format_map(capitals | words)


def joined(sentences: Sequence[str]) -> str:
    return " ".join(filter(None, sentences))
