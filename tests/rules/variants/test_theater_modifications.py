"""John E. Ockelmann's rules. Mission 11 of the Eighth is in the winter, and Paris is in zone 5."""

from datetime import date

import pytest

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.rules.flight.briefing import Experience
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from tests.charts.making import HEADER, mod_of
from tests.rules.flying import CABLES, STATIONS, fly, fuel_leak, hit, wave


def test_before_april_1943_three_empty_waves_are_rolled_again():
    for roll in (16, 36, 56):
        flown = fly("B-3 26", out={3: f"B-1 5, B-3 {roll} 26"}, options=["period_formations"])
        assert len(flown.rolls("B-3", "3 out")) == 2
    late = fly(out={3: wave(16)}, mission=25, options=["period_formations"])
    assert len(late.rolls("B-3", "3 out")) == 1


def test_in_august_1942_the_run_has_minus_1():
    flown = fly("B-3 26", mission=1, target="", aircraft="B-17E", options=["period_formations"])
    assert (flown.flight.date, flown.modifiers("O-6")) == (date(1942, 8, 17), [-1])


def test_weaving_costs_the_flak_2_and_the_run_3_but_only_before_april_1943():
    flown = fly(options=["evade_flak"], evade_flak=[True])
    assert (flown.modifiers("O-2"), flown.modifiers("O-6")) == ([-2], [-3])
    assert fly(options=["evade_flak"]).modifiers("O-2") == [0]
    assert not fly(mission=25, options=["evade_flak"]).asked("evade_flak")
    assert not fly(out={3: hit(CABLES, CABLES)}, options=["evade_flak"]).asked("evade_flak")


@pytest.mark.parametrize(
    ("rolls", "struck"),
    [
        ("F-1 5", {}),
        ("F-1 6, F-1.shells 3, F-1.section 9, P-6 6", {"tail": 1}),
        ("F-1 6, F-1.shells 12, F-1.section 12 7, P-1 7, P-5 7", {"nose": 1, "waist": 1}),
    ],
)
def test_friendly_fire(rolls, struck):
    flown = fly("F-1 1", out={3: f"{wave(46)}, {rolls}"}, options=["friendly_fire"])
    assert {section: count for section, count in flown.flight.shells.items() if count} == struck


@pytest.mark.parametrize(("missions", "modifier", "repairs"), [(5, -1, 4), (6, 0, 0)])
def test_a_novice_shoots_at_minus_1_and_jams_on_a_natural_1(missions, modifier, repairs):
    flown = fly(
        out={3: f"{wave(11)}, M-1 1", **({4: "M-5.repair 2"} if repairs else {})},
        home={3: "M-5.repair 1"} if repairs else None,
        crew={"tail": Experience(missions)},
        options=["crew_experience"],
        guns=[{"tail": "6 high"}],
    )
    assert (flown.modifiers("M-1"), len(flown.rolls("M-5.repair"))) == ([modifier], repairs)
    assert (flown.spent(), flown.flight.jammed) == ({"tail": 1}, {})


@pytest.mark.parametrize(("missions", "modifier"), [(5, 1), (6, 0), (10, -1)])
def test_a_near_collision_goes_by_the_pilots_experience(missions, modifier):
    flown = fly(
        out={3: f"{wave(66)}, B-7 12, B-7.accident 4"},
        crew={"pilot": Experience(missions)},
        options=["crew_experience", "random_events"],
    )
    assert flown.modifiers("B-7.accident") == [modifier]


@pytest.mark.parametrize(("bombardier", "navigator", "modifier"), [(2, 2, 1), (2, 1, 0), (1, 2, 0)])
def test_both_men_must_have_led_twice_against_the_target(bombardier, navigator, modifier):
    leads = {"bombardier": bombardier, "navigator": navigator}
    crew = {role: Experience(led=(("Paris", "rail yard"),) * count) for role, count in leads.items()}
    assert fly(crew=crew, options=["lead_crew"]).modifiers("O-6") == [modifier]


def test_the_lead_may_be_asked_for_from_mission_6():
    flown = fly(mission=6, options=["lead_crew"], lead=[True])
    assert (flown.flight.place, flown.flight.squadron, flown.rolls("G-4")) == ("lead", "middle", [])
    assert not fly(mission=5, options=["lead_crew"]).asked("lead")


def test_b17g_armament():
    flown = fly(out={3: wave(11)}, aircraft="B-17G", options=["b17g_armament"], guns=[{"tail": "6 high"}])
    loads = {gun: flown.flight.aircraft.guns[gun].bursts for gun in ("port_cheek", "starboard_waist")}
    assert (loads, flown.modifiers("M-1")) == ({"port_cheek": 15, "starboard_waist": 40}, [1])


@pytest.mark.parametrize(("roll", "tank"), [(2, "tokyo"), (3, "outboard"), (4, "outboard"), (5, "inboard")])
def test_tokyo_tanks(roll, tank):
    flown = fly(home={3: hit(fuel_leak(6, tank=roll))}, options=["tokyo_tanks"])
    assert flown.rollers("BL-1.which_tank", "tank") == [f"port {tank}"]


@pytest.mark.parametrize(
    ("gear", "crank", "landing"), [(2, 0, -1), (3, 3, -3), (4, 2, 0), (5, 3, -3), (6, 1, 0)]
)
def test_damaged_gear_can_be_cranked(gear, crank, landing):
    flown = fly(
        f"BL-1.crank {crank}" if crank else "",
        home={3: hit(f"port BL-1 12, BL-1.gear {gear}")},
        options=["gear_damage"],
    )
    assert flown.modifiers("G-9") == [landing]
    assert flown.places("BL-1.crank") == {0: "", 1: "2 home", 2: "2 home", 3: "2 home, 1 home"}[crank]
    assert (flown.turns()[-2:] == [2, 2]) == (gear == 5)


@pytest.mark.parametrize(
    ("doors", "crank", "bombs", "formation"),
    [(1, 3, "aboard", "in"), (2, 2, "dropped", "in"), (3, 3, "dropped", "out"), (4, 1, "dropped", "in")],
)
def test_damaged_doors_can_be_cranked(doors, crank, bombs, formation):
    flown = fly(f"P-3.crank {crank}", out={3: hit(f"P-3 5, P-3.doors {doors}")}, options=["door_damage"])
    assert (flown.flight.bombs, flown.flight.formation) == (bombs, formation)


@pytest.mark.parametrize(
    ("shells", "ending"),
    [
        (["P-3 3, P-3.load 3, P-3.bombs 1"], "landed"),
        (["P-3 9, P-3.load 4, P-3.tank 5"], "bailed_out"),
        (["P-3 11, P-3.load 6, P-3.tank 4", "P-3 7, P-3.fumes 1"], "landed"),
        (["P-3 11, P-3.load 6, P-3.tank 4", "P-3 , P-3.fumes 2"], "bailed_out"),
        (["P-3 11, P-3.load 6, P-3.tank 4", "P-3 , P-3.fumes 6"], "destroyed"),
    ],
)
def test_the_bay_tank_of_a_raid_to_zone_10(shells, ending):
    assert fly(out={8: hit(*shells)}, theatre="b17g", options=["bay_tank"]).flight.ending == ending


def test_a_shorter_raid_has_no_bay_tank():
    flown = fly(
        out={3: hit("P-3 3, P-3.bombs 1", wave="B-2 3")},
        theatre="b17g",
        target="Amiens",
        options=["bay_tank"],
    )
    assert not flown.rolls("P-3.load")


@pytest.mark.parametrize(("roll", "modifier"), [(1, 1), (2, 0), (3, 0), (4, -1), (5, -2)])
def test_the_weather_of_a_zone_is_rolled_once_and_holds_both_ways(roll, modifier):
    clear, flown = fly(), fly(f"O-1.route {roll}", options=["route_weather"])
    assert (flown.places("O-1.route"), flown.places("O-1")) == ("2 out, 3 out, 4 out, 5 out", "1 home")
    for chart in ("B-1", "B-2", "O-2", "O-6"):
        assert flown.modifiers(chart) == [each + modifier for each in clear.modifiers(chart)]


def test_a_storm_on_the_way_grounds_the_cover_and_is_a_cause_to_abort():
    flown = fly("O-1.route 2 6", options=["route_weather"], abort=[False, True])
    assert flown.modifiers("B-1", "3 out") == [fly().modifiers("B-1", "3 out")[0] - 3]
    assert (flown.rolls("G-5", "3 out"), flown.flight.counts) == ([], True)


def test_a_storm_over_the_target_sends_her_to_the_alternate_with_no_cover():
    flown = fly("O-1.route 2 2 2 6", options=["route_weather"], alternate=[True])
    assert (flown.places("O-2", "O-6"), flown.places("G-5")) == ("4 home, 4 home", "2 out, 3 out, 4 out")
    assert (flown.flight.result, flown.flight.formation) == ("victory", "in")


@pytest.mark.parametrize(("roll", "modifier"), [(1, -1), (4, -1), (5, -2)])
def test_the_weather_at_base_is_never_good(roll, modifier):
    assert fly(f"O-1.base {roll}", options=["base_weather"]).modifiers("G-9") == [modifier]


@pytest.mark.parametrize(("roll", "modifier"), [(4, 0), (5, 1)])
def test_contrails(roll, modifier):
    clear, flown = fly(), fly(f"O-1.contrails {roll}", options=["contrails"])
    assert flown.places("O-1.contrails") == "2 out"
    for chart in ("B-1", "B-2", "O-2"):
        assert flown.modifiers(chart) == [each + modifier for each in clear.modifiers(chart)]


def failure(rolls, dice="", **more):
    return fly(f"K-1 7, {dice}", out={3: f"K-1 12, K-2 {rolls}"}, options=["mechanical_failures"], **more)


def test_a_failure_is_rolled_for_in_every_turn_from_zone_2():
    assert fly("K-1 11", options=["mechanical_failures"]).places("K-1") == (
        "2 out, 3 out, 4 out, 5 out, 5 home, 4 home, 3 home, 2 home"
    )


@pytest.mark.parametrize(
    ("rolls", "stopped", "formation", "result"),
    [
        ("2, K-2.engine 7, K-2.restart 3", [], "in", "victory"),
        ("2, K-2.engine 7, K-2.restart 4", [], "in", "draw"),
        ("2, K-2.engine 11, K-2.restart 6", [2], "out", "draw"),
        ("3, K-2.engine 8", [], "out", "victory"),
        ("6, K-2.engine 12, K-2.oil 4", [3], "out", "draw"),
        ("7", [], "in", "draw"),
        ("8", [], "out", "draw"),
        ("9", [], "in", "defeat"),
    ],
)
def test_failures(rolls, stopped, formation, result):
    flight = failure(rolls).flight
    assert (flight.engines.stopped, flight.formation, flight.result) == (stopped, formation, result)
    assert flight.counts


def test_failed_heating_chills_every_man():
    assert set(failure("4").rollers("BL-5")) == set(STATIONS)


@pytest.mark.parametrize(("roll", "turns"), [(1, 4), (3, 3), (5, 2)])
def test_a_failed_transfer_counts_as_a_leak_of_so_many_turns(roll, turns):
    flown = fly(
        "K-1 7", out={3: f"K-1 12, K-2 5, K-2.fuel {roll}"}, target="Hamm", options=["mechanical_failures"]
    )
    assert flown.flight.aircraft_fate == "lost" and len(flown.turns()) == 2 + turns


def test_a_top_turret_without_power_is_silent_until_cranked_and_then_needs_a_6():
    dead = failure(f"10, K-2.top 3, {wave(11)}", "K-2.top 3")
    cranked = failure(f"10, K-2.top 2, {wave(11)}")
    assert "top" not in dead.needs("3 out")[0] and cranked.needs("3 out")[0]["top"] == 6


@pytest.mark.parametrize(("roll", "landing"), [(1, 0), (2, -1)])
def test_a_stuck_ball_turret_costs_the_landing_1(roll, landing):
    assert failure("11", f"K-2.ball {roll}").modifiers("G-9") == [landing]


def test_a_faulty_release_replaces_the_run_and_may_leave_the_bombs_aboard():
    falls, sticks = failure("12", "K-2.release 2"), failure("12", "K-2.release 3")
    assert (falls.rolls("O-6"), falls.flight.bombs, falls.flight.result) == ([], "dropped", "draw")
    assert (sticks.places("K-2.release"), sticks.modifiers("G-9")) == ("5 out, 4 home, 3 home, 2 home", [-4])


def test_a_tour_remembers_the_leads_and_the_speciality_after_reopening(tmp_path):
    class Leads(Plain):
        def answer(self, flight, question):
            wishes = {"lead": True, "speciality": "airfield"}
            return wishes.get(question.name) or super().answer(flight, question)

    quiet = mod_of({"quiet.csv": HEADER + "B-1,1d6,1,6,None,count 0\nO-2,1d6,1,6,None,is none\n"})
    tour = SavedTour.create(tmp_path / "t.tour", TourPlan("eighth", 3, ("lead_crew",), (quiet,)))
    flown = [fly_next_mission(tour, Leads()) for _ in range(7)]
    tour.close()
    tour = SavedTour.open(tmp_path / "t.tour")
    flight = tour.brief().session.state
    tour.close()
    assert flight.speciality == "airfield"
    assert flight.crew["navigator"].led == tuple((each.target, each.target_type) for each in flown[5:])


def test_a_tour_from_paper_is_asked_for_its_speciality_once(tmp_path):
    asked = []

    class Declines(Plain):
        def answer(self, flight, question):
            asked.extend([flight.number] * (question.name == "speciality"))
            return super().answer(flight, question)

    plan = TourPlan("eighth", 3, ("lead_crew",), earlier=("victory",) * 7)
    tour = SavedTour.create(tmp_path / "t.tour", plan)
    for _ in range(2):
        fly_next_mission(tour, Declines())
    tour.close()
    assert asked == [8]
