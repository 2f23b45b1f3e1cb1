"""The battles' log entries and figures, in words."""

from fractions import Fraction

from bomber_campaign.english import counted, plural
from bomber_campaign.referee.log import Entry
from bomber_campaign.tabletop.battle_state import Battle

_SENTENCES = {
    "moved": "{who}: {how}.",
    "left": "{who} leaves the battle.",
    "escaped": "{who} gets through.",
    "turned_back": "{who} leaves without bombing.",
    "attack": "{who} fires at {target}: {outcome}.",
    "engine": "Critical hit: {who} loses an engine.",
    "no_critical": "Nothing vital is hit.",
    "destroyed": "{who} goes down.",
    "crashed": "{who} crashes: {why}.",
    "roll": "The first dice of an attack are rolled.",
    "over": "The battle ends on turn {turn}.",
    "box": "{box}: {how}.",
    "slips": "{box} is to sideslip.",
    "disobeys": "{box} has no room to {how}.",
    "straggles": "{who} is too damaged to follow, and leaves its box.",
    "spins": "{who}, out of control, swings through {degrees}°.",
    "careers": "{who} careers on: {how}.",
    "cloud": "{who} flies through an explosion. {what}.",
    "turn_to_fire": "{who} rolls for its turn to fire.",
    "special": "Special hit, {who}. {what}.",
    "stray": "Stray fire from {who} puts {hits} hits on {target}.",
    "stray_missed": "The stray fire finds nothing in range.",
    "burst": "{firer} fires at {target} from {range}\N{NO-BREAK SPACE}mm: {counters}.",
    "counter": "{who} takes {what}.",
    "smoke": "{who} trails smoke.",
    "fire": "{who} is on fire.",
    "burns": "The fire in {who} does {points} damage.",
    "crewman": "{who} loses crewman {man} ({job}).",
    "crewman_again": "Crewman {man} of {who} was already out.",
    "bombed": "{who} bombs, for {points} points.",
}


def sentence(entry: Entry, battle: Battle) -> str:
    """An entry in words, or "" for one that only marks a step, such as a target declared."""
    if entry.kind not in _SENTENCES:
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
    return _SENTENCES[entry.kind].format_map(facts)


def _outcome(hits: int, specials: int) -> str:
    scored = [counted(count, noun) for count, noun in ((hits, "hit"), (specials, "special hit")) if count]
    return " and ".join(scored) or "a miss"


def reading(entry: Entry) -> str:
    """How an entry's dice were read."""
    if entry.roll is None:
        return ""
    dice = entry.roll.dice.removeprefix("1")
    if "needs" in entry.facts:
        return f"{dice}, range {entry.facts['range']}, needs {entry.facts['needs']}+"
    if entry.kind in ("counter", "burns"):
        return f"of {dice.removeprefix('d')} in the bag"
    unsaid = entry.roll.result and entry.kind not in ("special", "cloud")
    return f"{dice}: {entry.roll.result.lower()}" if unsaid else dice


def arc_in_words(start: int, end: int) -> str:
    if end - start >= 360:
        return "all round"
    middle = (start + (end - start) % 360 / 2) % 360
    return {0: "ahead", 180: "astern"}.get(round(middle), f"from {start}° to {end}°")


def points_in_words(points: Fraction) -> str:
    """Scores are kept exactly, but a shared kill is shown to one decimal place."""
    return (str(points) if points.denominator == 1 else f"{float(points):.1f}").replace("-", "−")
