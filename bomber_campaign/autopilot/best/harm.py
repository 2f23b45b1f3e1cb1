"""The harm, in men, to be expected of a shell, a fighter's hit or a burst of flak."""

from functools import lru_cache

from bomber_campaign.autopilot.best import prices
from bomber_campaign.charts.chart import Effect, Row
from bomber_campaign.charts.odds import chance, mean, rows
from bomber_campaign.charts.schema.contracts import NEAR_WING
from bomber_campaign.charts.schema.table_rows import Section
from bomber_campaign.charts.theatre import Aircraft, Theatre

_LOST_IN_A_BAIL_OUT = 0.8


class Harm:
    """To one type of aircraft, with or without its bombs."""

    def __init__(self, theatre: Theatre, aircraft: Aircraft, laden: bool) -> None:
        self.theatre = theatre
        self.aircraft = aircraft
        self.laden = laden
        self.everything = len(aircraft.crew) * prices.DEATH + prices.AIRCRAFT
        self._shell = {name: self._of_chart(each.chart, each) for name, each in aircraft.sections.items()}

    def of_hit(
        self, fighter: str, case: str, strikes: str, strike_case: str, near_wing: str, extra: bool
    ) -> float:
        """B-4 and then B-5. A walking hit replaces all of the fighter's shells."""
        kind = self.theatre.fighters[fighter]
        landed = self._landings(strikes, strike_case, near_wing)
        walks = sum(share for row, share, _ in landed if row.verb == "walk")
        walk = sum(share * harm for row, share, harm in landed if row.verb == "walk") / (walks or 1)
        shell = sum(share * harm for row, share, harm in landed if row.verb != "walk") / (1 - walks or 1)
        total = 0.0
        for row, share in rows(self.theatre, "B-4", case=case):
            count = int(row.number * kind.shell_multiplier) + (kind.extra_shells if extra else 0)
            no_walk = (1 - walks) ** count
            total += share * (no_walk * count * shell + (1 - no_walk) * walk)
        return total

    def of_flak(self, weight: str, rolls: int) -> float:
        """O-3, O-4 and O-5."""
        shell = sum(share * harm for _, share, harm in self._landings("O-5", "", ""))
        burst = chance(self.theatre, "O-4", "burst") * self.everything * _LOST_IN_A_BAIL_OUT
        return (
            rolls
            * chance(self.theatre, "O-3", "hit", case=weight)
            * (mean(self.theatre, "O-4") * shell + burst)
        )

    def _landings(self, chart_id: str, case: str, near_wing: str) -> list[tuple[Row, float, float]]:
        """Each row with its chance and its harm. A section that the aircraft lacks is rolled again."""
        found = []
        for row, share in rows(self.theatre, chart_id, case=case):
            named = [near_wing if word == NEAR_WING else word for word in row.effects[0].words]
            harms = [self._shell[name] for name in named if name in self._shell]
            if harms or row.verb != "strike":
                found.append((row, share, sum(harms)))
        whole = sum(share for _, share, _ in found)
        return [(row, share / whole, harm) for row, share, harm in found]

    def _of_chart(self, chart_id: str, section: Section) -> float:
        return sum(share * self._of_row(row, section) for row, share in rows(self.theatre, chart_id))

    def _of_row(self, row: Row, section: Section) -> float:
        total = 0.0
        for effect in row.effects:
            if effect.verb == "only" and effect.words[0] not in (self.laden and "bombs_aboard", section.wing):
                break
            total += self._of_effect(effect, section)
        return min(total, self.everything)

    def _of_effect(self, effect: Effect, section: Section) -> float:
        match effect.verb, *effect.words:
            case "roll", chart:
                return self._of_chart(chart, section)
            case "wound", station:
                return cost_of_wound(self.theatre) + prices.GUNNER if station in self.aircraft.stations else 0
            case "damage", part:
                return self._of_part(part)
            case "damage_wing", part:
                return self._of_part(f"{section.wing}_{part}")
            case "bail_out", "controlled":
                return self.everything * _LOST_IN_A_BAIL_OUT
            case ("bail_out", _) | ("explode",):
                return self.everything
        return prices.TROUBLE.get(effect.verb, 0)

    def _of_part(self, name: str) -> float:
        """A part that takes several hits seldom gets them all."""
        cost = prices.PART
        for failure in self.theatre.failures.values():
            row = failure.row
            if name == row.or_part or (name == row.part and not row.and_part):
                fatal = any(effect.verb == "bail_out" for effect in failure.effects)
                cost += self.everything if fatal else -prices.PART * (row.landing + row.bomb_run * self.laden)
        return cost / self.theatre.parts[name].hits ** 3


class Wounds(Harm):
    """Counts nothing but the wounds of a man at one station."""

    def __init__(self, theatre: Theatre, aircraft: Aircraft, station: str) -> None:
        self._station = station
        super().__init__(theatre, aircraft, laden=False)

    def _of_effect(self, effect: Effect, section: Section) -> float:
        if effect.verb == "roll":
            return super()._of_effect(effect, section)
        return cost_of_wound(self.theatre) if (effect.verb, *effect.words) == ("wound", self._station) else 0


@lru_cache(maxsize=64)
def harm_to(theatre: Theatre, aircraft: Aircraft, laden: bool) -> Harm:
    return Harm(theatre, aircraft, laden)


@lru_cache(maxsize=64)
def cost_of_disabled(theatre: Theatre) -> float:
    """BL-4.recovery, for a man who is brought home."""
    return chance(theatre, "BL-4.recovery", "invalided") + prices.DEATH * chance(
        theatre, "BL-4.recovery", "died_of_wounds"
    )


@lru_cache(maxsize=256)
def cost_of_wound(theatre: Theatre, modifier: int = 0, light: float = prices.LIGHT_WOUND) -> float:
    """BL-4, for a man not yet hurt."""
    figures = theatre.figures

    def cost(points: int) -> float:
        if points >= figures.dead_at:
            return prices.DEATH
        return cost_of_disabled(theatre) if points >= figures.disabled_at else light * points

    return sum(share * cost(row.number) for row, share in rows(theatre, "BL-4", modifier))
