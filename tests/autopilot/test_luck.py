from bomber_campaign.autopilot.best.rabbits_feet import roll_to_redo
from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.rules.flight.briefing import new_flight
from tests.autopilot.cases import BEST, aloft, begin, play_to, prompts

ONE_SHELL = {"B-1": 6, "B-3": 11, "G-5": 1, "M-4": 1, "M-1": 1, "M-3": 6, "B-4": 7}
BOMBS_GO_OFF = ONE_SHELL | {"B-5": 5, "P-3": [3, 7], "P-3.bombs": 6}


def test_a_foot_goes_on_the_least_likely_roll_that_led_to_the_loss():
    session = play_to(begin(aloft(feet=1), dice=BOMBS_GO_OFF), "last_chance")
    # The racks are hit 8 times in 36, and then go off 2 times in 6.
    assert roll_to_redo(session).entry.roll.chart == "P-3"


def test_a_foot_is_not_wasted_on_a_scratch():
    session = begin(aloft(feet=1), dice=ONE_SHELL | {"B-5": 7, "P-6": 5, "BL-4": 1})
    next(prompt for prompt in prompts(session) if session.state.crew["tail"].wounds)
    assert session.state.feet == 1
    assert roll_to_redo(session) is None


def test_only_the_best_policy_spends_one():
    def feet_left(policy):
        session = begin(aloft(feet=1), dice=BOMBS_GO_OFF)
        list(prompts(session, policy))
        return session.state.feet

    assert (feet_left(Plain()), feet_left(BEST)) == (1, 0)


def test_a_pocketful_of_feet_is_spent_legally():
    spent = 0
    for seed in range(12):
        tables = load_theatre(("eighth", "foggia", "lancaster")[seed % 3])
        session = begin(new_flight(tables, 15, feet=4), str(seed))
        list(prompts(session))
        assert 0 <= session.state.feet <= 4
        spent += 4 - session.state.feet
    assert spent
