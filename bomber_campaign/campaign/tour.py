"""A tour: who is serving, how it stands, and what follows from each mission (rule 10)."""

import calendar
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.campaign.honours import Career, Flown, Honour, Told, earned
from bomber_campaign.campaign.portraits import Gallery, Portrait, bearing_of
from bomber_campaign.campaign.raid import MissionRow, Positive, Sortie, with_outcome, with_target
from bomber_campaign.campaign.recruits import Replacements, new_bomber, new_crew, new_man
from bomber_campaign.campaign.roster import Airman, Bomber
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.rules.flight.briefing import Experience, find_target, new_flight, tour_length
from bomber_campaign.rules.state import Flight

Verdict = Literal["won", "lost", "drawn"]


class TourPlan(Struct, frozen=True):
    """What the player chooses when a tour starts. A bomber or crew left out is drawn from the seed."""

    theatre: str
    seed: int
    options: tuple[str, ...] = ()
    mods: tuple[Mod, ...] = ()
    bomber: Bomber | None = None
    crew: tuple[Airman, ...] = ()
    rewinds_allowed: bool = False
    policy: str = ""


class Practice(Struct, frozen=True):
    theatre: str
    mods: tuple[Mod, ...] = ()
    options: tuple[str, ...] = ()
    target: str = ""
    """Blank to roll for it."""
    number: int = 1
    dice: dict[str, list[int]] = {}
    """Natural rolls by chart id, taken in order. Once a list runs out, that chart rolls freely."""


class TourInfo(Struct, frozen=True):
    """The campaign's names are copied in, so that reading a tour's history needs no tables."""

    name: str
    theatre: str
    campaign: str
    unit: str
    air_force: str
    night: bool
    options: tuple[str, ...]
    seed: str
    length: Positive
    rewinds_allowed: bool
    real_dice: bool = False
    feet: int = 0
    policy: str = ""
    """The autopilot that the `tour` command began it with, if any."""


class Standing(Struct, frozen=True):
    """How the tour stands after the missions that have been debriefed."""

    results: tuple[str, ...]
    """Those of the counted missions, in order."""
    verdict: Verdict | None

    @property
    def counted(self) -> int:
        return len(self.results)


class Tour:
    """Its rows are frozen, and are replaced when they change."""

    def __init__(self, theatre: Theatre, info: TourInfo, mods: Sequence[Mod] = ()) -> None:
        self.theatre, self.info, self.mods = theatre, info, list(mods)
        self.practice: Practice | None = None
        self.men: dict[int, Airman] = {}
        """Everyone who ever joined, by id."""
        self.aircraft: list[Bomber] = []
        self.gallery = Gallery(info.seed, info.air_force)
        self.careers: dict[int, Career] = {}
        self.missions: list[MissionRow] = []

    @property
    def standing(self) -> Standing:
        results = tuple(str(each.result) for each in self.missions if each.counts)
        return Standing(results, verdict(results, self.info.length))

    @property
    def next_number(self) -> int:
        """The number of the mission in hand, or of the next."""
        return self.practice.number if self.practice else self.standing.counted + 1

    @property
    def bomber(self) -> Bomber:
        return self.aircraft[-1]

    @property
    def crew(self) -> dict[str, Airman]:
        serving = {man.role: man for man in self.men.values() if man.fate == "fit"}
        return {role: serving[role] for role in self.theatre.aircraft[self.bomber.type].stations}

    @property
    def experience(self) -> dict[str, Experience]:
        careers = {role: self.careers.get(man.id or 0, Career()) for role, man in self.crew.items()}
        return {role: Experience(career.missions, career.kills) for role, career in careers.items()}

    def portrait(self, man: Airman) -> Portrait:
        flown = self.careers.get(man.id or 0, Career()).missions
        return self.gallery.portrait(man, bearing_of(flown, self.info.length))

    @property
    def faces(self) -> dict[int | None, Portrait]:
        """The crew's, by id."""
        return {man.id: self.portrait(man) for man in self.crew.values()}

    def can_fly(self, theatre: Theatre) -> bool:
        kind = theatre.aircraft.get(self.bomber.type) if self.aircraft else None
        return bool(kind and kind.stations.keys() == {m.role for m in self.men.values() if m.fate == "fit"})

    def enlist(self, joining: Replacements) -> None:
        for number, man in enumerate(joining.men, max(self.men, default=0) + 1):
            self.men[number] = replace(man, id=number)
        if joining.bomber:
            number = (self.bomber.id or 0) if self.aircraft else 0
            self.aircraft.append(replace(joining.bomber, id=number + 1))

    def take_off(self) -> Flight:
        last, number, info = self.missions[-1] if self.missions else None, self.next_number, self.info
        day = mission_date(self.theatre, number, info.length, info.seed, last.date if last else None)
        self.missions.append(MissionRow(last.id + 1 if last else 1, number, day, self.bomber.id or 0))
        named = self.practice.target if self.practice else ""
        return new_flight(
            self.theatre,
            number,
            options=info.options,
            target=find_target(self.theatre, named) if named else None,
            aircraft=self.bomber.type,
            experience=self.experience,
            feet=info.feet,
            length=info.length,
            date=day,
        )

    def draw_replacements(self, flight: Flight) -> Replacements:
        theatre, men = self.theatre, list[Airman]()
        random = Chance(f"{self.info.seed}/{self.missions[-1].id}/names")
        surnames = {man.surname for man in self.men.values()}
        for role in (role for role, man in flight.crew.items() if man.fate != "fit"):
            men.append(new_man(theatre, flight.aircraft.stations[role], random, surnames))
            surnames.add(men[-1].surname)
        if flight.aircraft_fate == "serviceable":
            return Replacements(men, None)
        names = {bomber.name for bomber in self.aircraft}
        return Replacements(men, new_bomber(theatre, random, theatre.campaign.replacement_aircraft, names))

    def close_record(
        self, flight: Flight, deeds: Mapping[int, Sequence[Told]]
    ) -> tuple[list[Sortie], list[Honour]]:
        mission = self.missions[-1] = with_outcome(with_target(self.missions[-1], flight), flight)
        sorties, honours = [], []
        for role, airman in self.crew.items():
            man, his = flight.crew[role], airman.id or 0
            figures = man.kills, man.wounds, man.frostbitten, man.returned, man.fate
            sorties.append(Sortie(mission.id, his, role, airman.rank, *figures))
            flown, before = Flown(mission, sorties[-1], deeds.get(his, ())), self.careers.get(his, Career())
            honours += (won := earned(airman, before, flown, self.theatre.air_force))
            rank = next((each.short for each in won if each.kind == "promotion"), airman.rank)
            self.men[his] = replace(airman, fate=man.fate or "fit", rank=rank)
            self.careers[his] = before.after(flown, won)
        self.aircraft[-1] = replace(self.bomber, fate=flight.aircraft_fate)
        self.info = replace(self.info, feet=flight.feet, length=flight.tour_length)
        return sorties, honours


def found(theatre: Theatre, plan: TourPlan) -> Tour:
    campaign, random = theatre.campaign, Chance(f"{plan.seed}/names")
    bomber = plan.bomber or new_bomber(theatre, random)
    info = TourInfo(
        name=bomber.name,
        theatre=theatre.id,
        campaign=campaign.name,
        unit=campaign.unit,
        air_force=campaign.air_force,
        night=campaign.procedure == "night",
        options=plan.options,
        seed=str(plan.seed),
        length=tour_length(theatre, plan.options),
        rewinds_allowed=plan.rewinds_allowed,
        policy=plan.policy,
    )
    tour = Tour(theatre, info, plan.mods)
    tour.enlist(Replacements(list(plan.crew or new_crew(theatre, random)), bomber))
    return tour


def verdict(results: Sequence[str], length: int) -> Verdict | None:
    """From the results of the counted missions, in order. Flying on past the tour never changes it."""
    if len(results) < length:
        return None
    lead = results[:length].count("victory") - results[:length].count("defeat")
    return "won" if lead > 0 else "lost" if lead < 0 else "drawn"


def mission_date(theatre: Theatre, number: int, length: int, seed: str, previous: date | None) -> date:
    """The missions still to fly share the campaign's remaining days, and never share a day.

    On a calendar it is the earliest that this mission can have; its briefing may find a later one.
    """
    campaign = theatre.campaign
    if dated := theatre.calendar.get(number):
        return max(dated[0].date, previous or dated[0].date)
    last_day = calendar.monthrange(campaign.last_year, campaign.last_month)[1]
    last = date(campaign.last_year, campaign.last_month, last_day)
    after = previous or date(campaign.first_year, campaign.first_month, 1) - timedelta(days=1)
    left, remaining = (last - after).days, length - number + 1
    jitter = Chance(f"{seed}/date/{number}/{after}").uniform(0.6, 1.4)
    if left >= remaining > 0:
        return after + timedelta(days=max(1, min(round(left / remaining * jitter), left - remaining + 1)))
    # A second tour, or flying on, runs past the campaign's months at its usual pace.
    usual = (last - date(campaign.first_year, campaign.first_month, 1)).days / campaign.tour_length
    return after + timedelta(days=max(1, round(usual * jitter)))
