"""Coming down: what it costs to land, ditch or jump, and who should go first."""

from functools import cache, lru_cache

from msgspec import Struct

from bomber_campaign.autopilot.best.harm import cost_of_disabled, cost_of_wound
from bomber_campaign.autopilot.best.prices import AIRCRAFT, DEATH, VICTORY
from bomber_campaign.charts.odds import chance, rows
from bomber_campaign.charts.schema.table_rows import Rescue, Terrain
from bomber_campaign.charts.theatre import Theatre, Zone
from bomber_campaign.referee.log import added
from bomber_campaign.rules import forecast
from bomber_campaign.rules.ending.landing import is_hopeless, landing_modifiers
from bomber_campaign.rules.ending.survivors import can_jump
from bomber_campaign.rules.flight.bombs import has_explosive_load
from bomber_campaign.rules.state import Flight, Man


class Body(Struct, frozen=True, order=True, cache_hash=True):
    """A man, so far as it matters to his chances."""

    fit: bool
    impaired: bool
    wounded: bool
    can_jump: bool


_body = cache(Body)
"""There are few, and crews compare at once if each is the very same object."""


class Plight(Struct, frozen=True, cache_hash=True):
    """The aircraft and crew, so far as they matter to coming down anywhere."""

    theatre: Theatre
    pilot: Body
    others: tuple[Body, ...]
    at_base: int
    """The modifier on G-9 there."""
    away: int
    ditching: int
    laden: bool
    unheard: bool
    mends: float
    """The chance that she flies again after a safe landing."""
    on_target: bool
    hopeless: bool


class Way(Struct, frozen=True):
    cost: float
    how: str
    jumpers: frozenset[Body] = frozenset()
    """Who should jump first, of those not at the controls."""
    abandon: bool = False


def plight_of(flight: Flight) -> Plight:
    others = [body_of(flight, m) for m in flight.crew.values() if m.aboard and m.role != flight.at_controls]
    belly = "no_gear" in flight.faults
    return Plight(
        flight.theatre,
        body_of(flight, flight.crew[flight.at_controls]),
        tuple(sorted(others)),
        added(landing_modifiers(flight, False, at_base=True)),
        added(landing_modifiers(flight, False, at_base=False)),
        added(landing_modifiers(flight, True, at_base=False)),
        has_explosive_load(flight),
        forecast.unheard_at_sea(flight),
        0 if flight.burst else 1 - chance(flight.theatre, "G-9.belly", "beyond_repair") * belly,
        flight.on_target,
        is_hopeless(flight),
    )


def body_of(flight: Flight, man: Man) -> Body:
    return _body(man.fit, man.impaired, man.wounds > 0, can_jump(flight, man))


def lands_safely(flight: Flight) -> bool:
    """Whether it is over its base, and no roll could spoil the landing."""
    return flight.zone == 1 and forecast.safe_landing(flight, at_base=True).share > 1 - 1e-9


def best_way(plight: Plight, zone: Zone) -> Way:
    return _best_way(plight, zone.terrains, zone.rule.rescued)


@lru_cache(maxsize=8192)
def _best_way(plight: Plight, terrains: tuple[Terrain, ...], rescue: Rescue) -> Way:
    site = Site(plight, terrains, rescue)
    if not terrains:
        return site.put_down("land")
    kinds = {"ditch" if terrain.kind == "water" else "land" for terrain in terrains}
    ways = [site.put_down(how) for how in ("land", "ditch") if how in kinds]
    if not site.must_be_flown_down:
        ways.insert(0, site.bail_out())
    return min(ways, key=lambda way: round(way.cost, 9))


class Site:
    """A bomber over one zone. Zone 1 has no terrain."""

    def __init__(self, plight: Plight, terrains: tuple[Terrain, ...], rescue: Rescue) -> None:
        self._plight = plight
        self._theatre = plight.theatre
        self._terrains = terrains
        self._rescue = rescue
        self._by_jumping = {body: self._jump(body) for body in {plight.pilot, *plight.others}}

    @classmethod
    def under(cls, flight: Flight) -> "Site":
        return cls(plight_of(flight), flight.below, flight.here.rule.rescued)

    @property
    def must_be_flown_down(self) -> bool:
        """A man who cannot jump is never left to die, unless there is nothing below but mountains."""
        level = not self._terrains or any(terrain.kind != "mountains" for terrain in self._terrains)
        return level and not self._plight.hopeless and not all(body.can_jump for body in self._by_jumping)

    def bail_out(self) -> Way:
        bodies = (self._plight.pilot, *self._plight.others)
        return Way(AIRCRAFT + sum(self._by_jumping[body] for body in bodies), "bail_out")

    def put_down(self, how: str) -> Way:
        """Each man takes whichever is safer for him, unless it is better that the pilot go too."""
        plight, jump = self._plight, self._by_jumping
        stay = {body: self._ditch(body) if how == "ditch" else self._land(body) for body in jump}
        stay = dict.fromkeys(jump, DEATH) if plight.hopeless else stay
        jumpers = frozenset(body for body in plight.others if jump[body] < stay[body])
        crew = stay[plight.pilot] + sum(min(jump[body], stay[body]) for body in plight.others)
        safe = (
            0
            if self._terrains or plight.hopeless
            else chance(self._theatre, "G-9", "safe", plight.at_base, sure=True)
        )
        flown = crew + AIRCRAFT - safe * plight.mends * (AIRCRAFT + VICTORY * plight.on_target)
        left = self.bail_out().cost
        if left < flown and not self.must_be_flown_down:
            return Way(left, how, abandon=True)
        return Way(flown, how, jumpers)

    def softest(self, names: list[str]) -> str:
        """The best of some terrains to come down on."""
        named = (terrain for terrain in self._terrains if terrain.terrain in names)
        return min(named, key=lambda terrain: self._by_parachute(self._plight.pilot, terrain)).terrain

    def _jump(self, body: Body) -> float:
        """G-6."""
        if not body.can_jump:
            return DEATH
        opens = chance(
            self._theatre, "G-6", "safe", self._theatre.figures.impaired_jumper if body.impaired else 0
        )
        below = min((self._by_parachute(body, terrain) for terrain in self._terrains), default=0)
        return opens * below + (1 - opens) * DEATH

    def _by_parachute(self, body: Body, terrain: Terrain) -> float:
        theatre = self._theatre
        if terrain.kind == "land":
            return self._on_foot(body, terrain)
        if terrain.kind == "mountains":
            found = chance(theatre, "A.survival", "captured")
            return found + (1 - found) * DEATH
        hurt = theatre.figures.wounded_in_water if body.wounded else 0
        return self._at_sea(body, 0 if self._plight.unheard else chance(theatre, "G-8", "rescued", hurt))

    def _on_foot(self, body: Body, terrain: Terrain) -> float:
        if terrain.friendly:
            return self._at_home(body)
        return 1 - chance(self._theatre, "G-7.evade", "evades") if terrain.evasion and body.fit else 1

    def _at_sea(self, body: Body, rescued: float) -> float:
        fate = {"home": self._at_home(body), "captured": 1, "lost": DEATH}[self._rescue]
        return rescued * fate + (1 - rescued) * DEATH

    def _at_home(self, body: Body) -> float:
        return 0 if body.fit else cost_of_disabled(self._theatre)

    def _ditch(self, body: Body) -> float:
        return self._at_sea(body, chance(self._theatre, "G-10", "rescued", self._plight.ditching, sure=True))

    def _land(self, body: Body) -> float:
        """G-9, and G-9.bombs."""
        plight = self._plight
        fields = [self._on_foot(body, terrain) for terrain in self._terrains if terrain.kind == "land"]
        if self._terrains and not fields:
            return DEATH
        unhurt = min(fields, default=self._at_home(body))
        return _of_landing(self._theatre, plight.away if fields else plight.at_base, plight.laden, unhurt)


@lru_cache(maxsize=1024)
def _of_landing(theatre: Theatre, modifier: int, laden: bool, unhurt: float) -> float:
    """For a man whose fate would cost `unhurt` if he walked away from it."""
    blast = chance(theatre, "G-9.bombs", "explode") if laden else 0
    total = 0.0
    for row, share in rows(theatre, "G-9", modifier, sure=True):
        harm = cost_of_wound(theatre, row.number, light=0) / DEATH if row.verb == "wreck" else 0
        harm = 1 if row.word == "all_killed" else 0 if row.word == "safe" else blast + (1 - blast) * harm
        total += share * (harm * DEATH + (1 - harm) * unhurt)
    return total
