"""From a snapshot of the bomber to what the ship's panel shows."""

from collections.abc import Mapping

from bomber_campaign.campaign.roster import Airman, Bomber
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.english import counted
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.mission.captions import short_gun_name
from bomber_campaign.gui.mission.ship.damage_notes import callouts, damaged_sections, holes
from bomber_campaign.gui.mission.ship.ship_view import CrewRow, GunLoad, Health, ShipView
from bomber_campaign.rules import forecast
from bomber_campaign.rules.flight.briefing import Experience
from bomber_campaign.saves.snapshot import GunShot, ManShot, Snapshot, StationShot

_HEALTH = {
    "unhurt": (Health.FIT, "", ""),
    "wounded": (Health.LIGHT, "light wound", "Lightly wounded: no ace's bonus. Another wound will slow him."),
    "impaired": (Health.LIGHT, "two wounds", "Impaired: worse at the guns, the bombsight and bailing out."),
    "disabled": (Health.SERIOUS, "badly wounded", "Disabled: he can do nothing, not even bail out."),
    "dead": (Health.KILLED, "killed", ""),
}
SILENCES = {
    "overboard": "It was thrown out to save weight",
    "knocked out": "It will not fire again on this flight",
    "jammed": "It cannot fire until it is cleared",
    "empty": "It can be refilled in a lull, if another gun can lend to it",
    "unmanned": "It needs a fit man at its station",
    "gunner busy": "Its gunner has other work just now",
}


def picture_ship(
    shot: Snapshot,
    theatre: Theatre,
    bomber: Bomber,
    crew: Mapping[str, Airman],
    experience: Mapping[str, Experience] | None = None,
) -> ShipView:
    """`crew` and `experience` are by role, as they were at take-off."""
    rows = _Rows(shot, theatre, crew, experience or {})
    notes = callouts(shot, theatre, bomber.type)
    running = sum(engine.state == "running" for engine in shot.engines)
    fuel = "" if shot.fuel_turns is None else f"fuel for {counted(shot.fuel_turns, 'turn')}"
    return ShipView(
        bomber.art,
        damaged_sections(shot),
        notes,
        rows.all(),
        holes(shot, notes),
        note=f"{counted(running, 'engine')} turning · {fuel or counted(shot.extinguishers, 'extinguisher')}",
        heading="The aircraft" if theatre.campaign.air_force == "raf" else "The ship",
    )


class _Rows:
    def __init__(
        self, shot: Snapshot, theatre: Theatre, crew: Mapping[str, Airman], past: Mapping[str, Experience]
    ) -> None:
        self._shot, self._figures, self._crew, self._past = shot, theatre.figures, crew, past

    def all(self) -> tuple[CrewRow, ...]:
        """A man at no station keeps his own row, or failing that any that is free."""
        shown = {man.station: man for man in self._shot.men if man.station}
        away = [man for man in self._shot.men if not man.station]
        shown |= {man.role: man for man in away if man.role not in shown}
        free = [each.station for each in self._shot.stations if each.station not in shown]
        shown |= dict(zip(free, [man for man in away if man not in shown.values()], strict=False))
        return tuple(
            self._row(number, station, shown[station.station])
            for number, station in enumerate(self._shot.stations, 1)
        )

    def _row(self, number: int, station: StationShot, man: ManShot) -> CrewRow:
        airman, past = self._crew[man.role], self._past.get(man.role, Experience())
        health, note, cost = _HEALTH[man.health]
        troubles = [(note, cost), *self._troubles(station, man)]
        if not man.aboard and man.health != "dead":
            health, troubles = Health.VACANT, [("bailed out", "")]
        if man.fate not in (None, "fit", "killed"):
            troubles = [(str(man.fate).replace("_", " "), "")]
        distinctions = forecast.distinctions(self._figures, past.missions, past.kills + man.kills)
        record = f"{airman.rank}, of {airman.town}: {counted(past.kills + man.kills, 'kill')}"
        return CrewRow(
            station.station,
            number,
            airman.name,
            (station.name if man.station else airman.job).replace("waist gunner", "waist"),
            health,
            ", ".join(note for note, _ in troubles if note),
            tuple(_load(gun) for gun in self._shot.guns if gun.station == station.station),
            ("kill",) * ("ace" in distinctions) + ("frostbite",) * man.frostbitten,
            tips.lines(", ".join((record, *distinctions)), *(cost for _, cost in troubles)),
        )

    def _troubles(self, station: StationShot, man: ManShot) -> list[tuple[str, str]]:
        if not man.station:
            return [("laid aside", "He is at no station.")] * man.aboard
        needs = self._figures.hampered_needs
        possible = (
            (station.trapped, "trapped", "He cannot fire, move or bail out."),
            (man.frostbitten, "frostbite", f"Frostbitten: he needs a {needs} to hit."),
            (station.no_oxygen, "no oxygen", "He must move to a station with oxygen, or we must go low."),
            (station.cold, "no heat", "Unless we go low he will risk frostbite."),
            (man.station != man.role, "", f"He took off as {self._crew[man.role].job.lower()}."),
        )
        return [(note, cost) for holds, note, cost in possible if holds]


def _load(gun: GunShot) -> GunLoad:
    fault = {"knocked out": "out", "overboard": "gone", "jammed": "jammed"}.get(gun.silent, "")
    return GunLoad(short_gun_name(gun.name), gun.bursts, gun.full, fault, SILENCES.get(gun.silent, ""))
