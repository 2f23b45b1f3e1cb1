"""What a script may say, and the errors for what it may not."""

import pytest

from bomber_campaign.autopilot.script import BadScript, Script, read_script, write_script
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.referee.questions import IllegalAnswer
from bomber_campaign.rules.flight.briefing import Experience

from .scripted import by_chart, fly_text

ONE_FIGHTER_A_WAVE = (
    "[dice]\nG-4 = [7]\nB-1 = [5]\nB-2 = [1]\nB-3 = [11]\nM-4 = [1]\nM-1 = [1]\nM-3 = [1]\nO-2 = [1]\n"
)
POOR_COVER = 'G-5 = [1]\n"G-4.squadron" = [1]\nO-1 = [7]\n'


def fly_to_paris(more=""):
    return fly_text(ONE_FIGHTER_A_WAVE + POOR_COVER + more, mission=11, target="Paris")


def test_dice_are_taken_in_order_and_the_last_repeats():
    _, rolls = fly_text("[dice]\nB-1 = [2, 1]\nB-3 = [16]\nO-2 = [1]", target="Paris")
    assert by_chart(rolls)["B-1"] == [2, 1, 1, 1, 1, 1]


def test_when_the_guns_list_runs_out_the_policy_takes_over():
    flight, _ = fly_to_paris('[answers]\nguns = [{ tail = "6 high" }, {}]')
    assert (flight.ammunition["tail"], flight.ammunition["top"]) == (23 - 7, 16 - 6)


def test_a_chart_of_another_campaign_is_allowed_and_never_rolled():
    assert "A.waves" not in by_chart(fly_to_paris('"A.waves" = [6]')[1])


def test_a_rabbits_foot_rolls_one_roll_again():
    script = "rabbits_feet = 2\n" + ONE_FIGHTER_A_WAVE + POOR_COVER + "O-6 = [1, 6]\n[rerolls]\nO-6 = [1]"
    flight, rolls = fly_text(script, mission=11, target="Paris")
    assert (flight.result, flight.feet) == ("victory", 1)
    assert [(roll.natural, roll.rerolled) for roll in rolls if roll.chart == "O-6"] == [(6, True)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[dice", "Expected ']'"),
        ("[dise]", "dise"),
        ("[dice]\nB-11 = [1]", 'no chart "B-11"'),
        ("[dice]\nB-1 = [7]", "1d6, which cannot roll 7"),
        ("[dice]\nB-3 = [17]", "d66, which cannot roll 17"),
        ("[dice]\nG-9 = [1]", "2d6, which cannot roll 1"),
        ("[dice]\nB-1 = 3", "B-1 must be a list"),
        ("[dice]\nB-1 = [true]", "Expected `int`"),
        ("[dice]\nG-4.squadron = [1]", 'in quotes: "G-4.squadron"'),
        ("[answers]\nabrot = [true]", "Did you mean abort"),
        ("[crew.tale]\nkills = 1", "Did you mean tail"),
        ("[crew.tail]\nkills = -1", "cannot be negative"),
        ("[crew.tail]\nrank = 1", "rank"),
        ('aircraft = "B-24"', 'no aircraft "B-24"'),
        ("[rerolls]\nG-4 = [1]", "no rabbit's foot"),
    ],
)
def test_a_bad_script_names_its_fault(text, cause):
    with pytest.raises(BadScript, match=cause):
        fly_text(text)


@pytest.mark.parametrize(
    "answer", ['abort = ["yes"]', "abort = [1]", 'guns = [{ tail = "6 low" }]', 'jump = [["tail", "tail"]]']
)
def test_an_answer_that_is_not_legal_stops_the_mission(answer):
    with pytest.raises(IllegalAnswer, match=answer.split()[0]):
        fly_to_paris(f"[answers]\n{answer}")


def test_a_mission_past_20000_rolls_stops():
    with pytest.raises(BadScript, match="past 20,000 rolls; B-3"):
        fly_text("[dice]\nB-1 = [1, 1, 5]\nB-3 = [16]\n[answers]\nabort = [false, true]", target="Paris")


def test_a_script_written_out_reads_back_the_same():
    answers = {"guns": [{"top": "12 high#2"}, {}], "lull": [{"moves": {"tail": "radio"}}], "abort": [False]}
    script = Script({"G-4.squadron": [1, 2]}, answers, {"tail": Experience(3, 1)}, "B-17G", 1, {"G-4": [1]})
    assert read_script(write_script(script), load_theatre("foggia")) == script
