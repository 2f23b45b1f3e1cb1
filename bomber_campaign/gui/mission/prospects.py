"""The forecast in words: the bomb run, turning back, the bombs, and each way of coming down."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bomber_campaign.charts.schema.table_rows import Terrain
from bomber_campaign.english import counted, signed
from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.referee.log import Modifier
from bomber_campaign.rules import forecast
from bomber_campaign.rules.flight.bombs import can_release, run_spoiled_by
from bomber_campaign.rules.flight.formation import slowed_by
from bomber_campaign.rules.state import Flight


class StatedOdds(NamedTuple):
    odds: str
    why: str
    hindered: bool
    """Whether anything counts against her."""


def bomb_run(flight: Flight) -> StatedOdds:
    """The chance of being on target."""
    if not can_release(flight):
        return StatedOdds("no drop", "the doors will not open", hindered=True)
    if spoiled := run_spoiled_by(flight):
        return StatedOdds("off target", spoiled, hindered=True)
    on_target = forecast.bomb_run(flight)
    return _stated(f"{on_target.share:.0%} on target", on_target.modifiers)


def landing(flight: Flight, at_base: bool) -> StatedOdds:
    """The chances of the touch-down."""
    safe, crash = forecast.safe_landing(flight, at_base), forecast.crash(flight, at_base)
    return _stated(f"{safe.share:.0%} safe" + f", {crash:.0%} a crash" * (crash > 0), safe.modifiers)


def _stated(odds: str, modifiers: Sequence[Modifier]) -> StatedOdds:
    return StatedOdds(odds, reasons(modifiers), any(each.value < 0 for each in modifiers))


def turning_back(flight: Flight) -> str:
    return _sequel(forecast.turning_back(flight))


def jettisoning(flight: Flight) -> str:
    sequel = forecast.jettisoning(flight)
    faster = "We keep up our speed." * (bool(slowed_by(flight)) and not sequel.slow and not sequel.turns_back)
    turning = "We turn back." * sequel.turns_back
    return prose("The bombs cannot then explode, nor hit the target.", faster, turning, _sequel(sequel))


def keeping_bombs(flight: Flight) -> str:
    sequel = forecast.keeping_bombs(flight)
    slow = f"Each zone takes {flight.figures.slow_turns} turns." * sequel.slow
    onward = "We turn back." if sequel.turns_back else "We can still hit the target."
    return prose(slow, onward, _sequel(sequel))


def _sequel(sequel: forecast.Sequel) -> str:
    counts = ""
    if sequel.turns_back and sequel.counts:
        counts = f"It counts toward the tour, because of {cause_in_words(sequel.cause)}."
    elif sequel.turns_back:
        counts = "With no cause to show it will not count, and must be flown again."
    return prose(counts, "We leave the formation for good." * sequel.leaves_formation)


def way_down(flight: Flight, way: str) -> tuple[str, str]:
    """The name and the risks of "land", "ditch" or "bail_out"."""
    if way == "land":
        return "Land" if flight.zone == 1 else "Crash-land", _landing(flight)
    return ("Ditch", _ditching(flight)) if way == "ditch" else ("Bail out", _bailing_out(flight))


def fate_on(flight: Flight, terrain: Terrain, landed: bool = False) -> str:
    """What becomes of those who reach it alive."""
    share = forecast.on_reaching(flight, terrain)
    if terrain.kind == "mountains":
        if landed:
            return "A landing in the mountains kills everyone."
        return f"In the mountains {share:.0%} live, as prisoners."
    if terrain.kind == "water":
        if forecast.unheard_at_sea(flight):
            return "In the sea, with no distress call, all are lost."
        return f"In the sea {share:.0%} are picked up{_by_whom(flight)}."
    if terrain.friendly:
        return f"In {terrain.terrain} all are soon back at base."
    if share:
        return f"In {terrain.terrain} {share:.0%} evade, and the rest are captured."
    return f"In {terrain.terrain} all are captured."


def _by_whom(flight: Flight) -> str:
    return " by the enemy" if flight.here.rule.rescued == "captured" else ""


def _because(modifiers: str) -> str:
    return f" ({modifiers})." if modifiers else "."


def _landing(flight: Flight) -> str:
    odds, why, _ = landing(flight, flight.zone == 1)
    ground = [terrain for terrain in flight.here.terrains if terrain.kind != "water"]
    fates = [fate_on(flight, terrain, landed=True) for terrain in ground]
    if ground and all(terrain.kind == "mountains" for terrain in ground):
        return fates[0]
    bombs = "The bombs may go off in a bad landing." * (flight.bombs == "aboard")
    return prose(odds + _because(why), bombs, *fates)


def _ditching(flight: Flight) -> str:
    rescued = forecast.ditching(flight)
    odds = f"{rescued.share:.0%} that all are picked up{_by_whom(flight)}"
    return prose(odds + _because(reasons(rescued.modifiers)), "Otherwise all are lost." * (rescued.share < 1))


def _bailing_out(flight: Flight) -> str:
    stuck = forecast.cannot_jump(flight)
    left = f"{counted(stuck, 'man', 'men')} cannot jump, and would die." * bool(stuck)
    return prose(left, *(fate_on(flight, terrain) for terrain in flight.here.terrains))


def reasons(modifiers: Iterable[Modifier]) -> str:
    """Such as "−1 flaps out, +1 veteran pilot"."""
    return ", ".join(f"{signed(each.value)} {each.words}" for each in modifiers if each.value)


def prose(*sentences: str) -> str:
    return " ".join(each for each in sentences if each)
