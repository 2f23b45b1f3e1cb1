"""A tour: who is serving, how it stands, and what follows from each mission (rule 10)."""

from collections.abc import Mapping, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.campaign.airfield.ground import Airfield
from bomber_campaign.campaign.airfield.readiness import Readiness, make_ready
from bomber_campaign.campaign.honours import Career, Flown, Honour, Told, earned
from bomber_campaign.campaign.mission_dates import mission_date
from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.campaign.orders.fitting import fit, fit_bombers, formed_up, obey
from bomber_campaign.campaign.portraits import Gallery, Portrait, bearing_of
from bomber_campaign.campaign.posting import GUNNER, Vacancy, after_a_raid, fill_from_spares, trade_at
from bomber_campaign.campaign.raid import (
    MissionRow,
    RaidRow,
    Sortie,
    summed_up,
    with_outcome,
    with_target,
)
from bomber_campaign.campaign.recruits import Replacements, new_bomber, new_man
from bomber_campaign.campaign.roster import Airman, Bomber, Crew
from bomber_campaign.campaign.squadron import places_in
from bomber_campaign.campaign.standing import Standing, TourInfo, standing_of
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Aircraft, Theatre
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.flight.briefing import Experience, find_target, new_flight
from bomber_campaign.rules.state import Flight, Given


class Practice(Struct, frozen=True):
    theatre: str
    mods: tuple[Mod, ...] = ()
    options: tuple[str, ...] = ()
    target: str = ""
    """Blank to roll for it."""
    number: int = 1
    dice: dict[str, list[int]] = {}
    """Natural rolls by chart id, taken in order. Once a list runs out, that chart rolls freely."""
    aircraft: str = ""
    orders: FieldOrder | None = None
    bomber: str = ""
    """Her name, if it is not to be drawn."""

    @classmethod
    def to_order(cls, order: FieldOrder, mods: Sequence[Mod] = (), bomber: str = "") -> "Practice":
        practice = cls(order.theatre, tuple(mods), order.options, number=order.mission or 1)
        return replace(practice, aircraft=order.aircraft, orders=order, bomber=bomber)


class Tour:
    """Its rows are frozen, and are replaced when they change.

    `bomber`, `crew`, `experience` and `mission` are those of the crew that is `watched`.
    """

    def __init__(self, theatre: Theatre, info: TourInfo, mods: Sequence[Mod] = ()) -> None:
        self.theatre, self.info, self.mods = theatre, info, list(mods)
        self.practice: Practice | None = None
        self.crews: dict[int, Crew] = {}
        self.watched = 1
        self.men: dict[int, Airman] = {}
        """Everyone who ever joined, by id."""
        self.aircraft: list[Bomber] = []
        self.gallery = Gallery(info.seed, info.air_force)
        self.careers: dict[int, Career] = {}
        self.raids: list[RaidRow] = []
        self.missions: list[MissionRow] = []
        self.orders: FieldOrder | None = None
        """For the next raid, which takes them when it is briefed."""
        self.airfield = Airfield()

    @property
    def standing(self) -> Standing:
        return standing_of(self.info, self.raids)

    @property
    def next_number(self) -> int:
        """The number of the raid in hand, or of the next."""
        return self.practice.number if self.practice else self.standing.counted + 1

    @property
    def last_date(self) -> date | None:
        """Of the last raid. Those flown on paper are taken to have kept the usual pace."""
        if self.raids:
            return self.raids[-1].date
        day, info = None, self.info
        for number in range(1, len(info.earlier) + 1):
            day = mission_date(self.theatre, number, info.length, info.seed, day)
        return day

    @property
    def is_squadron(self) -> bool:
        return len(self.crews) > 1

    @property
    def has_airfield(self) -> bool:
        return self.theatre.house.airfield is not None and self.practice is None

    @property
    def reserve(self) -> int:
        """The men kept beyond the crews. While there are no more, a new man takes a lost one's place."""
        tables = self.theatre.house.airfield
        return tables.figures.spares * len(self.crews) if tables else 0

    @property
    def word(self) -> str:
        """For what it counts."""
        return "raid" if self.is_squadron else self.info.mission_word

    @property
    def formation(self) -> list[int]:
        """The crews' ids, from lead to tail."""
        return sorted(self.crews, key=lambda crew: self.crews[crew].place)

    @property
    def spares(self) -> list[Airman]:
        return [man for man in self.men.values() if man.fate == "fit" and man.crew_id is None]

    @property
    def bomber(self) -> Bomber:
        return self.bomber_of(self.watched)

    @property
    def crew(self) -> dict[str, Airman]:
        return self.crew_of(self.watched)

    @property
    def experience(self) -> dict[str, Experience]:
        return self.experience_of(self.watched)

    @property
    def mission(self) -> MissionRow:
        """The one in hand, or else the last."""
        return self.last_missions[self.watched]

    @property
    def last_missions(self) -> dict[int, MissionRow]:
        """Those of the raid in hand, or else of the last, by crew in the order of take-off."""
        latest = self.missions[-len(self.crews) :]
        return {mission.crew_id: mission for mission in latest if mission.raid_id == self.raids[-1].id}

    def bomber_of(self, crew: int) -> Bomber:
        """A spare ship may be older than one that the crew has since lost."""
        theirs = [bomber for bomber in reversed(self.aircraft) if bomber.crew_id == crew]
        return next((bomber for bomber in theirs if bomber.fate == "serviceable"), theirs[0])

    def readiness(self, crew: int) -> Readiness:
        """What the ground does to their flight, from when its plan is accepted until the debriefing ends."""
        return self.airfield.ready.get(crew) or Readiness()

    def type_of(self, crew: int) -> Aircraft:
        return self.theatre.kind(self.bomber_of(crew).type)

    def crew_of(self, crew: int) -> dict[str, Airman]:
        """The men who fly, by station."""
        roles, flying = self.type_of(crew).crew, dict[str, Airman]()
        for man in reversed(self.men.values()):  # They are among the last to have joined a long tour.
            if man.crew_id == crew and man.on_duty and man.role in roles:
                flying.setdefault(man.role, man)
                if len(flying) == len(roles):
                    break
        return {role: flying[role] for role in roles}

    def experience_of(self, crew: int) -> dict[str, Experience]:
        careers = {role: self.career_of(man) for role, man in self.crew_of(crew).items()}
        return {role: Experience(his.missions, his.kills, his.led) for role, his in careers.items()}

    def portrait(self, man: Airman) -> Portrait:
        flown = self.career_of(man).missions
        return self.gallery.portrait(man, bearing_of(flown, self.info.length))

    @property
    def faces(self) -> dict[int | None, Portrait]:
        """The crew's, by id."""
        return {man.id: self.portrait(man) for man in self.crew.values()}

    def career_of(self, man: Airman) -> Career:
        return self.careers.get(man.id or 0) or Career.on_joining(man)

    def can_fly(self, theatre: Theatre) -> bool:
        """Whether every crew has an aircraft, and exactly one man at each of her stations."""
        owners = {bomber.crew_id for bomber in self.aircraft}
        types = {crew: self.bomber_of(crew).type for crew in self.crews if crew in owners}
        if not self.crews or any(types.get(crew) not in theatre.types for crew in self.crews):
            return False
        manned = sorted((man.crew_id, man.role) for man in self.men.values() if man.on_duty)
        wanted = [(crew, role) for crew in self.crews for role in theatre.kind(types[crew]).crew]
        return manned == sorted(wanted)

    def enlist(self, joining: Replacements) -> None:
        if joining.bomber:
            number = (self.aircraft[-1].id or 0) if self.aircraft else 0
            self.aircraft.append(replace(joining.bomber, id=number + 1))
        for number, man in enumerate(joining.men, max(self.men, default=0) + 1):
            self.men[number] = replace(self.with_trade(man), id=number)

    def with_trade(self, man: Airman) -> Airman:
        """One who has none, as in format 1, is of his station's."""
        if man.trade or man.fate != "fit":
            return man
        station = self.type_of(man.crew_id or 1).crew.get(man.role)
        return replace(man, trade=trade_at(station) if station else GUNNER)

    def form_up(self, names: Mapping[int, str]) -> None:
        """Between raids, put the crews in this order, and give each one's bomber that name."""
        for place, (crew, name) in enumerate(names.items(), 1):
            self.crews[crew], bomber = replace(self.crews[crew], place=place), self.bomber_of(crew)
            self.aircraft[self.aircraft.index(bomber)] = replace(bomber, name=name)

    def fit_orders(self, order: FieldOrder) -> FieldOrder:
        """As the tables spell it. Raises BadOrder with the reason if this tour cannot fly it."""
        order = fit(order, self.theatre, self.mods)
        fit_bombers(order, [self.bomber_of(crew) for crew in self.formation])
        return order

    def take_off(self) -> dict[int, Flight]:
        """Open the next raid's record. Returns each crew's flight, from lead to tail."""
        last, number, info = self.raids[-1] if self.raids else None, self.next_number, self.info
        day = mission_date(self.theatre, number, info.length, info.seed, self.last_date)
        orders, self.orders = self.orders and self.fit_orders(self.orders), None
        day = (orders and orders.date) or day
        names = {crew: self.bomber_of(crew).name for crew in self.formation}
        formation = formed_up(orders, names) if orders else self.formation
        self.raids.append(raid := RaidRow(last.id + 1 if last else 1, number, day, orders=orders))
        for serial, crew in enumerate(formation, self.missions[-1].id + 1 if self.missions else 1):
            aircraft = self.bomber_of(crew).id or 0
            self.missions.append(MissionRow(serial, number, day, aircraft, raid_id=raid.id, crew_id=crew))
        flights = {crew: self._new_flight(crew, raid) for crew in formation}
        for crew, flight in flights.items():
            flight.speciality = self.crews[crew].speciality
            flight.fresh_from_paper = last is None and bool(info.earlier)
            if self.has_airfield:
                surnames = {role: man.surname for role, man in self.crew_of(crew).items()}
                make_ready(flight, self.readiness(crew), surnames)
        if self.is_squadron:
            flown = sorted(self._missions_of(self.bomber_of(crew)) for crew in flights)
            for crew, place in places_in(formation).items():
                flights[crew].formation_experience = sum(flown[1:-1]) / len(flown)
                flights[crew].given[given.PLACE] = Given(place, given.BY_RAID)
        if orders:
            for crew, flight in flights.items():
                obey(orders, flight, names[crew], list(names.values()))
        return flights

    def record(self, mission: MissionRow) -> None:
        """Bring up to date a mission of the raid in hand, and the raid's own row."""
        self.missions[mission.id - self.missions[-1].id - 1] = mission
        self.raids[-1] = summed_up(self.raids[-1], list(self.last_missions.values()))

    def draw_replacements(self, flights: Mapping[int, Flight]) -> dict[int, Replacements]:
        """The new men and aircraft that each crew will need when these flights' record is closed."""
        random = Chance(f"{self.info.seed}/{self.raids[-1].id}/names")
        vacancies = self._muster(flights)[1]
        men, names = self.recruit(vacancies, random), {bomber.name for bomber in self.aircraft}
        drawn = {}
        for crew, flight in flights.items():
            bomber = None
            if flight.aircraft_fate != "serviceable":
                bomber = replace(
                    new_bomber(self.theatre, random, self._next_type(flight).id, names), crew_id=crew
                )
                names.add(bomber.name)
            drawn[crew] = Replacements([man for man in men if man.crew_id == crew], bomber)
        return drawn

    def recruit(self, vacancies: Sequence[Vacancy], random: Chance) -> list[Airman]:
        """A new man for each, not yet enlisted. A squadron uses up surnames, so it shuns only its crews'."""
        men: list[Airman] = []
        if not vacancies:
            return men
        squadron = self.is_squadron
        known = [man for man in self.men.values() if not squadron or man.fate == "fit"]
        taken = {man.surname for man in known}
        for crew, station in vacancies:
            man = new_man(self.theatre, station, random, taken)
            if squadron and man.surname in taken:
                mates = {each.surname for each in (*known, *men) if each.crew_id == crew}
                man = new_man(self.theatre, station, random, mates)
            men.append(replace(man, crew_id=crew))
            taken.add(man.surname)
        return men

    def close_record(
        self,
        flights: Mapping[int, Flight],
        joining: Mapping[int, Replacements],
        deeds: Mapping[int, Sequence[Told]],
    ) -> tuple[list[Sortie], list[Honour]]:
        """`deeds` are by airman."""
        crews, posted = {crew: self.crew_of(crew) for crew in flights}, self._muster(flights)[0]
        self.men |= {man.id or 0: man for man in posted}
        sorties, honours = [], []
        for crew, flight in flights.items():
            self.record(mission := with_outcome(with_target(self.last_missions[crew], flight), flight))
            for role, airman in crews[crew].items():
                man, his = flight.crew[role], airman.id or 0
                figures = man.kills, man.wounds, man.frostbitten, man.returned, man.fate
                sorties.append(Sortie(mission.id, his, role, airman.rank, *figures))
                honours += self._credit(airman, Flown(mission, sorties[-1], deeds.get(his, ())))
            flown = self.bomber_of(crew)
            self.aircraft[self.aircraft.index(flown)] = replace(flown, fate=flight.aircraft_fate)
            self.crews[crew] = replace(self.crews[crew], feet=flight.feet, speciality=flight.speciality)
            self.enlist(joining[crew])
        length = max(flight.tour_length for flight in flights.values())
        self.info = replace(self.info, feet=sum(crew.feet for crew in self.crews.values()), length=length)
        return sorties, honours

    def _new_flight(self, crew: int, raid: RaidRow) -> Flight:
        named = self.practice.target if self.practice else ""
        return new_flight(
            self.theatre,
            raid.number,
            options=self.info.options,
            target=find_target(self.theatre, named) if named else None,
            date=raid.date,
            aircraft=self.bomber_of(crew).type,
            experience=self.experience_of(crew),
            feet=self.crews[crew].feet,
            length=self.info.length,
        )

    def _missions_of(self, bomber: Bomber) -> int:
        flown = (mission for mission in self.missions if mission.aircraft_id == bomber.id)
        return bomber.earlier_missions + sum(bool(mission.counts) for mission in flown)

    def _next_type(self, flight: Flight) -> Aircraft:
        if flight.aircraft_fate == "serviceable":
            return flight.aircraft
        return self.theatre.kind(self.info.chosen_type or self.theatre.campaign.replacement_aircraft)

    def _muster(self, flights: Mapping[int, Flight]) -> tuple[list[Airman], list[Vacancy]]:
        """Where those still serving will be posted after these flights, and the stations left empty."""
        fates = {
            airman.id: flight.crew[role].fate
            for crew, flight in flights.items()
            for role, airman in self.crew_of(crew).items()
        }
        serving = [man for man in self.men.values() if fates.get(man.id, man.fate) == "fit"]
        types = {crew: self._next_type(flight) for crew, flight in flights.items()}
        lost = [crew for crew in flights if self.is_squadron and flights[crew].aircraft_fate == "lost"]
        return fill_from_spares(after_a_raid(serving, types, lost), types, lost, self.reserve)

    def _credit(self, airman: Airman, flown: Flown) -> list[Honour]:
        his, before = airman.id or 0, self.career_of(airman)
        won = earned(airman, before, flown, self.theatre.air_force)
        rank = next((each.short for each in won if each.kind == "promotion"), airman.rank)
        self.men[his] = replace(self.men[his], fate=flown.sortie.fate or "fit", rank=rank)
        self.careers[his] = before.after(flown, won)
        return won
