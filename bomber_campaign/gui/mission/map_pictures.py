"""From the flight and its log to what the maps show."""

from collections import Counter
from collections.abc import Sequence

from bomber_campaign.english import capital, counted
from bomber_campaign.gui.map import Progress, Remark
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.rules.events import WAVE, traits
from bomber_campaign.rules.moments.marks import holding
from bomber_campaign.rules.state import Flight


def escort_of(flight: Flight) -> str:
    return next((each.escort for each in holding(flight) if each.escort), flight.theatre.campaign.escort)


def progress_of(flight: Flight, log: Sequence[LogLine]) -> Progress:
    leg = "outbound" if flight.outbound else "homeward"
    weather = "".join(f", {each.name.lower()}" for each in holding(flight) if each.lasts == "both_ways")
    escort = f", {flight.cover} cover" if flight.cover else ", no escort" * (flight.formation != "none")
    return Progress(
        zone=flight.zone,
        homeward=not flight.outbound,
        turned_back=turned_back_in(log),
        came_down=bool(flight.ending) and flight.zone > 1,
        escort=escort_of(flight) if flight.cover and not flight.ending else None,
        remarks=remarks(log),
        banner=f"Zone {flight.zone} · {leg}"
        if flight.zone > 1
        else "Take-off"
        if flight.outbound
        else "Home",
        banner_note=capital(f"over {flight.here.over}{escort * (flight.zone > 1)}{weather}"),
    )


def turned_back_in(log: Sequence[LogLine]) -> int | None:
    return next((line.zone for line in log if traits(line.kind).scene == "turning_back"), None)


def remarks(log: Sequence[LogLine]) -> tuple[Remark, ...]:
    """What has been met in each zone, on both legs together."""
    attacks = [line for line in log if traits(line.kind).fire == "attack"]
    waves = Counter(line.zone for line in attacks if line.kind == WAVE)
    boars = Counter(line.zone for line in attacks if line.kind != WAVE)
    said = {line.zone: "quiet" for line in log if traits(line.kind).scene == "quiet"}
    said |= {zone: counted(count, "wave") for zone, count in waves.items()}
    said |= {zone: counted(count, "fighter") for zone, count in boars.items()}
    return tuple(Remark(zone, text) for zone, text in said.items())
