"""A tour in memory whose raids end as a test says, under figures that tuning does not move."""

from functools import cache

from bomber_campaign.campaign.founding import TourPlan, found
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.saves.ground_in_hand import GroundInHand, first_turn
from tests.charts.making import mod_of

FIGURES = {
    **{"spares": 3, "mission_strain": 1, "deep_zone": 6, "deep_strain": 1, "casualty_strain": 1},
    **{"down_strain": 2, "rest": 3, "tired_at": 6, "spent_at": 10, "first_gift": 3, "draft_from": 4},
    **{"hours": 20, "shell_hours": 1, "most_holes": 10, "gun_hours": 3, "engine_hours": 12, "leak_hours": 6},
    **{"rebuilt": 5, "knocked_out_at": 40, "knocked_out_for": 5, "alert_for": 3, "first_favours": 0},
}
TABLES = {
    "airfield_figures": "setting,value\n" + "".join(f"{name},{value}\n" for name, value in FIGURES.items()),
    "airfield_repairs": "part,hours\nautopilot,4\nbombsight,4\n",
    "airfield_favours": "favour,name,meaning,cost,effect\nnight_shift,Night shift,8 hours,1,hours 8\n",
    "charts": "chart,dice,roll,result,effect\nH-3,1d6,1-6,Quiet,is quiet\nH-2,1d6,1-6,No brakes,is brakes\n",
}


@cache
def theatre():
    mod = mod_of({f"options/airfield/{name}.csv": text for name, text in TABLES.items()})
    return load_theatre("eighth", [mod]).under(("airfield",))


class Base:
    """`ground` is the gap in hand."""

    def __init__(self, tables=None, seed=1, bombers=1):
        tables = tables or theatre()
        self.tour = found(tables, TourPlan(tables.id, seed, tables.ticked, bombers=bombers))
        self.open()

    def open(self, *last_raid):
        self.ground = GroundInHand(self.tour, [first_turn(self.tour, *last_raid)], lambda change: None)

    def take_off(self):
        self.ground.accept()
        return self.tour.take_off()

    def debrief(self, flights):
        flew = {crew: self.tour.crew_of(crew) for crew in flights}
        self.tour.close_record(flights, self.tour.draw_replacements(flights), {})
        self.open(flights, flew)
        return self.ground.view

    def raid(self, harm=lambda flight: None, target="Lille", percent=0):
        """Every bomber lands safely, but for whatever `harm` does to her."""
        flights = self.take_off()
        for flight in flights.values():
            flight.target, flight.target_known = flight.theatre.targets[target], True
            flight.ending, flight.bomb_percent, flight.result = (
                "landed",
                percent,
                "victory" if percent else "draw",
            )
            for man in flight.crew.values():
                man.fate, man.returned = "fit", "landed"
            harm(flight)
        return self.debrief(flights)

    @property
    def crew(self):
        return self.ground.view.crews[1]

    def man(self, station):
        return self.crew.stations[station]

    def choose(self, alternatives, name):
        self.ground.wish(next(each for each in alternatives if each.name == name).wish)


def fail(flight, *parts):
    flight.failed += parts
