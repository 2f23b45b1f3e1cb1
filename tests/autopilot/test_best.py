from random import Random

import pytest

from bomber_campaign.autopilot.best.answers import ADVISERS
from bomber_campaign.autopilot.policy import choose, fly_quickly
from bomber_campaign.autopilot.study.simulation import Trial, simulate
from bomber_campaign.charts.house.choosing import options_for
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod, read_mod
from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.paths import TABLES
from bomber_campaign.referee.questions import Pick, Question
from bomber_campaign.referee.recorder import check_choice
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.rules.combat.aiming import guns_question
from bomber_campaign.rules.crew import kill
from bomber_campaign.rules.flight.briefing import Experience, new_flight
from bomber_campaign.rules.flight.crew_moves import Rearrange
from bomber_campaign.rules.flight.turn import fly_mission
from bomber_campaign.rules.mission import Mission
from tests.autopilot.cases import BEST, THEATRES, aloft, attacked
from tests.rules.random_policy import RandomPolicy

EXAMPLES = sorted(path for path in (TABLES / "examples").iterdir() if path.is_dir())


def says(flight, name, subject="", choices=(False, True)):
    return BEST.answer(flight, Question(name, choices, subject))


def laid(flight):
    return BEST.answer(flight, guns_question(flight, flight.wave))


def rearranged(flight, name="lull"):
    question = Rearrange(name, flight)
    answer = BEST.answer(flight, question)
    question.check(answer)
    return answer


def failed(flight, failure, *faults):
    flight.failures.append(failure)
    flight.faults += faults
    return flight


def fly_checked(flight, dice):
    """Every answer is legal and leaves the flight as it was."""
    encode, house = Mission(flight.theatre).encode, flight.theatre.house

    def answer(question):
        before, given = encode(flight), BEST.answer(flight, question)
        question.check(given)
        assert question.name in ADVISERS or house.in_force or house.questions, "nothing would witness it"
        assert encode(flight) == before
        return given

    def take(offer):
        before, choice = encode(flight), choose(BEST, flight, offer)
        if choice:
            check_choice(offer, choice)
        assert encode(flight) == before
        return choice

    fly_mission(flight, QuickReferee(flight.theatre.charts, dice, answer, take))
    return flight


def fly_many(tables, count):
    dice, every_option = Random(tables.id), [option.option for option in options_for(tables)]
    for serial in range(count):
        old_hands = {"tail": Experience(12, 5), "pilot": Experience(12)} if serial % 3 == 0 else None
        options = every_option if serial % 2 else ()
        yield fly_checked(new_flight(tables, serial % 25 + 1, options=options, experience=old_hands), dice)


@pytest.mark.parametrize("theatre", THEATRES)
def test_it_answers_legally_and_every_abort_counts(theatre):
    flights = list(fly_many(load_theatre(theatre), 150))
    assert any(flight.aborted for flight in flights)
    assert all(flight.counts for flight in flights)


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda path: path.name)
def test_it_flies_the_example_mods(folder):
    mods = [read_mod(folder)]
    for theatre in theatre_ids(mods):
        assert all(flight.result for flight in fly_many(load_theatre(theatre, mods), 8))


@pytest.mark.parametrize("theatre", THEATRES)
def test_it_loses_far_fewer_men_than_the_plain_policy(theatre):
    plain, best = (simulate(Trial(theatre=theatre, policy=name), 400).measures for name in ("plain", "best"))
    assert best["crew_lost"].mean < 0.85 * plain["crew_lost"].mean
    assert best["victory"].mean > plain["victory"].mean - 0.06


def test_a_gun_with_two_targets_takes_the_more_dangerous():
    # From 6 a fighter hits on 3+, with more shells; from 12 he needs 5+.
    assert laid(attacked(aloft(), "Me109 12 high", "Me109 6 high"))["top"] == "6 high"


def test_it_reads_the_charts_of_a_mod():
    rows = "chart,case,dice,min,max,result,effect\n"
    for case, least in {"front": 2, "beam": 4, "rear": 6, "vertical dive": 5, "vertical climb": 4}.items():
        rows += f"M-3,{case},1d6,1,{least - 1},Miss,is miss\nM-3,{case},1d6,{least},6,Hit,is hit\n"
    head_on = Mod("head-on", {"M-3.csv": rows.encode()})
    assert laid(attacked(aloft(mods=[head_on]), "Me109 12 high", "Me109 6 high"))["top"] == "12 high"


def test_the_escort_is_sent_after_the_worst_fighter():
    flight = attacked(aloft(), "Me109 12 high", "FW190 6 high", attack=0)
    assert BEST.answer(flight, Pick("drive_off", ["12 high", "6 high"], 1)) == ["6 high"]


def test_a_passing_shot_is_taken_only_at_a_fighter_who_could_come_again():
    assert laid(attacked(aloft(), "Me109 12 level"))["tail"] == "12 level"
    assert "tail" not in laid(attacked(aloft(), "Me109 12 level", attack=3))


def test_the_last_bursts_are_kept_from_a_crippled_fighter_until_nearly_home():
    def fires(**where):
        flight = attacked(aloft(**where), "Me109 12 high", attack=3)
        flight.wave.fighters[0].light_hits = flight.ammunition["top"] = 1
        return "top" in laid(flight)

    assert not fires(zone=3)
    assert fires(zone=2, outbound=False)


def test_a_poor_shot_sprays_a_crowd():
    flight = attacked(aloft(options=["spray_fire"]), "FW190 3 level", "FW190 3 level")
    assert laid(flight)["starboard_waist"] == "spray 3 level"


def test_it_evades_when_it_has_no_guns_to_spoil_and_not_when_they_are_its_best_hope():
    unarmed = attacked(aloft(formation="out", lightened=True), "Me109 12 level")
    assert says(unarmed, "evade")
    assert not says(attacked(aloft(formation="out"), "Me110 vertical climb"), "evade")


def test_an_empty_turret_is_refilled_from_another_twin():
    flight = aloft(zone=6)
    flight.ammunition["top"] = 0
    passes = rearranged(flight)["ammunition"]
    assert {each["to"] for each in passes} == {"top"}
    assert {each["from"] for each in passes} <= {"ball", "tail"}


def test_a_sound_crew_is_left_alone():
    assert rearranged(aloft()) == {}
    assert rearranged(attacked(aloft(), "Me109 9 level"), "move") == {}


def test_the_top_turret_is_manned_again_from_a_lesser_gun():
    flight = aloft()
    kill(flight, flight.crew["engineer"])
    assert rearranged(flight)["moves"] == {"port_waist": "engineer"}


def test_a_lancaster_keeps_its_rear_turret_manned():
    flight = aloft("Essen", theatre="lancaster")
    kill(flight, flight.crew["tail"])
    assert "tail" in rearranged(flight)["moves"].values()


def test_an_idle_waist_gunner_crosses_to_the_gun_that_bears():
    flight = attacked(aloft(), "Me109 9 level")
    kill(flight, flight.crew["port_waist"])
    assert rearranged(flight, "move") == {"moves": {"starboard_waist": "port_waist"}}


def test_a_man_without_heat_moves_to_an_empty_station():
    flight = aloft(cold={"port_waist": 1})
    kill(flight, flight.crew["starboard_waist"])
    assert rearranged(flight)["moves"]["port_waist"] not in ("port_waist", "pilot", "copilot")


def test_the_man_least_missed_fights_a_fire():
    assert says(aloft(), "fight_fire", choices=["ball", "port_waist"]) == "port_waist"


def test_it_turns_back_when_the_mission_is_lost_and_the_abort_counts():
    assert says(failed(aloft(), "bombsight", "off_target", "abort_cause"), "abort")
    assert not says(failed(aloft(), "control_cables", "off_target"), "abort")
    assert not says(aloft(), "abort")


def test_it_presses_on_with_a_cause_if_the_target_is_near_and_can_be_hit():
    assert not says(aloft("Paris", 5, cold={"tail": 4}), "abort")


def test_it_turns_back_for_a_fuel_leak():
    flight = aloft(zone=4)
    flight.fuel.turns = 4
    assert says(flight, "abort")


def test_it_jettisons_rather_than_straggle_across_germany():
    flight = aloft()
    flight.engines.stopped, flight.engines.laden = [1], True
    assert says(flight, "jettison")


def test_bombs_are_dropped_when_they_can_do_no_good():
    assert says(aloft(outbound=False, formation="out"), "drop_bombs")
    assert says(aloft(formation="out", loss_cause="fuel"), "drop_bombs")
    assert not says(aloft("Essen", theatre="lancaster"), "drop_bombs")


def test_one_cold_man_is_not_worth_the_formation_but_a_straggler_goes_down():
    cold = {"zone": 6, "outbound": False, "bombs": "dropped", "cold": {"tail": 0}}
    assert not says(aloft(**cold), "descend")
    assert says(aloft(formation="out", **cold), "descend")


def test_it_will_not_cross_the_alps_in_cloud_but_climbs_over_them_to_get_home():
    alps = next(z.number for z in aloft("Steyr", theatre="foggia").target.zones.values() if z.mountains)
    assert not says(aloft("Steyr", alps, "foggia", alps_weather="poor", turns_here=0), "alps")
    homeward = aloft("Steyr", alps + 1, "foggia", outbound=False, low=True, cold={"tail": 0})
    assert not says(homeward, "descend", "mountains")


def test_it_stays_out_of_the_sea_when_nobody_would_come():
    flight = aloft("Cherbourg", 3, outbound=False, formation="out", bombs="dropped")
    assert {terrain.terrain for terrain in flight.here.terrains} == {"water", "France"}
    assert says(flight, "forced_down") == "ditch"
    assert says(failed(flight, "radio", "no_radio"), "forced_down") != "ditch"
    assert says(flight, "terrain", "bail_out", ["water", "France"]) == "France"


def test_it_bails_out_over_land_rather_than_ditch_a_wreck():
    flight = aloft("Cherbourg", 3, outbound=False, formation="out", bombs="dropped")
    flight.at_controls = "engineer"
    assert {terrain.kind for terrain in flight.here.terrains} == {"water", "land"}
    assert says(flight, "forced_down") == "bail_out"


def test_it_flies_on_while_there_is_fuel_to_get_home():
    flight = aloft("Paris", 3, outbound=False, bombs="dropped")
    flight.fuel.turns = 4
    assert says(flight, "come_down") is False


def test_the_crew_jumps_over_base_only_if_the_landing_would_be_worse():
    flight = aloft(zone=1, outbound=False, bombs="dropped")
    question = Pick("jump", list(flight.crew), subject="land")
    assert BEST.answer(flight, question) == []
    flight.at_controls = "engineer"
    assert set(BEST.answer(flight, question)) == set(flight.crew)


def test_the_guns_go_overboard_only_if_that_gets_it_somewhere_better():
    assert says(aloft("Paris", 3, outbound=False, bombs="dropped"), "lighten")
    assert not says(aloft("Paris", 2, outbound=False, bombs="dropped"), "lighten")


class Meddler(RandomPolicy):
    """Plays at random, and checks the advice that the player would have been given."""

    def answer(self, flight, question):
        question.check(BEST.answer(flight, question))
        return super().answer(flight, question)


@pytest.mark.parametrize("theatre", THEATRES)
def test_its_advice_is_legal_whatever_the_player_has_done(theatre):
    tables = load_theatre(theatre)
    options = [option.option for option in options_for(tables)]
    for seed in range(80):
        assert fly_quickly(new_flight(tables, 15, options=options), Meddler(seed), Random(seed)).result
