"""A battle's entries in words, from the battles' phrases."""

from functools import lru_cache

from msgspec import Struct

from bomber_campaign.charts.dice import Faces
from bomber_campaign.english import counted, plural
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.narration.phrases import phrase_book
from bomber_campaign.referee.log import Entry, Roll
from bomber_campaign.referee.session import Frame
from bomber_campaign.tabletop.battle_state import Battle
from bomber_campaign.tabletop.game import Game


class BattleLine(Struct, frozen=True):
    """A line as the save holds it. `step` counts phases from the start, and `place` entries within one."""

    step: int
    place: int
    turn: int
    phase: str
    kind: str
    text: str
    who: str = ""
    target: str = ""
    hit: bool = False
    chart: str = ""
    faces: Faces = ()
    dice: str = ""
    reading: str = ""
    secret_to: str = ""


def battle_line(game: Game, frame: Frame) -> BattleLine:
    entry, roll, battle = frame.entry, frame.entry.roll, game.decode(frame.state)
    who, target, secret_to = (str(entry.facts.get(fact, "")) for fact in ("who", "target", "secret_to"))
    hit = any(entry.facts.get(fact) for fact in ("hits", "specials", "counters"))
    when = frame.turn, frame.index, battle.turn, game.phases[battle.phase].title
    dice = (roll.chart, roll.faces, roll.dice) if roll else ("", (), "")
    return BattleLine(
        *when, entry.kind, _sentence(entry, battle), who, target, hit, *dice, _reading(entry), secret_to
    )


@lru_cache(maxsize=4096)
def as_logged(line: BattleLine, enemy: bool) -> LogLine:
    roll = Roll(line.chart, "", line.dice, line.faces, 0, 0, line.reading) if line.chart else None
    tone = next((each.tone for each in phrase_book("battles").fitting(line.kind, {"enemy": enemy})), "")
    return LogLine(
        line.step, line.place, 0, "", line.kind, "damage", tone or "plain", line.text, None, {}, roll
    )


def _sentence(entry: Entry, battle: Battle) -> str:
    """Nothing for an entry that only marks a step, such as a target declared."""
    if not (phrases := phrase_book("battles").fitting(entry.kind, entry.facts)):
        return ""
    facts = dict(entry.facts)
    facts |= {key: battle.craft(str(facts[key])).title for key in ("who", "target") if key in facts}
    if entry.kind == "attack":
        facts["outcome"] = _outcome(int(facts["hits"]), int(facts.get("specials", 0)))
    if entry.kind == "counter":
        facts["what"] = str(facts["what"]).lower()
    if entry.kind == "burst":
        bags = str(facts["counters"]).split()
        facts["counters"] = f"{plural(len(bags), 'counter')}\N{NO-BREAK SPACE}{' + '.join(bags)}"
        facts["firer"] = f"{facts['who']} ({str(facts['gun']).lower()})" if facts["gun"] else facts["who"]
    return phrases[0].text.format_map(facts)


def _outcome(hits: int, specials: int) -> str:
    scored = [counted(count, noun) for count, noun in ((hits, "hit"), (specials, "special hit")) if count]
    return " and ".join(scored) or "a miss"


def _reading(entry: Entry) -> str:
    """How an entry's dice were read."""
    if entry.roll is None:
        return ""
    dice = entry.roll.dice.removeprefix("1")
    if "needs" in entry.facts:
        return f"{dice}, range {entry.facts['range']}, needs\N{NO-BREAK SPACE}{entry.facts['needs']}+"
    if entry.kind in ("counter", "burns"):
        return f"of {dice.removeprefix('d')} in the bag"
    unsaid = entry.roll.result and entry.kind not in ("special", "cloud")
    return f"{dice}: {entry.roll.result.lower()}" if unsaid else dice
