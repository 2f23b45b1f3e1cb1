import ast
import string
from random import Random

import msgspec
import pytest

from bomber_campaign import paths
from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.script import fly_script, read_script
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.recruits import new_bomber, new_crew
from bomber_campaign.campaign.reproduce import reproduction
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.narration.circumstances import circumstances
from bomber_campaign.narration.hindsight import Hindsight
from bomber_campaign.narration.lines import LogLine, explain
from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.narration.phrases import PhraseBook, phrase_book
from bomber_campaign.records.history.inquest import trace_loss
from bomber_campaign.referee.log import Entry, Roll
from bomber_campaign.rules import events
from bomber_campaign.rules.flight import turn
from bomber_campaign.rules.flight.briefing import find_target, new_flight
from bomber_campaign.saves.saved_tour import SavedTour
from tests.records.play import act, fly_out
from tests.rules.random_policy import RandomPolicy

OPTIONS = ("random_events", "spray_fire", "pilot_quality")
BOOK = phrase_book("log")


B17 = load_theatre("eighth").aircraft["B-17F"]


def flown(**dice):
    forced = {chart.replace("__", ".").replace("_", "-", 1): rolls for chart, rolls in dice.items()}
    sortie = SavedTour.for_practice(Practice("eighth", target="Hamm", number=11, dice=forced), seed=1).brief()
    fly_out(sortie)
    return sortie.log


def test_every_declared_kind_has_a_phrase_that_always_fits():
    assert events.declared().keys() == BOOK.kinds.keys()
    assert all(
        any(not (each.when or each.only or each.brief) for each in kinds) for kinds in BOOK.kinds.values()
    )


def test_the_rules_tell_only_declared_kinds():
    """A kind is never spelt out or pieced together, so it can only be one that `declare` returned."""
    place = {"tell": 0, "_stop": -1, "settle_fate": -1, "fly_through": -1, "_get_back": -1}
    kinds = []
    for source in (paths.TABLES.parent / "bomber_campaign" / "rules").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            called = isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", ""))
            if called in place:
                kinds.append(node.args[place[called]])
    assert len(kinds) > 100
    while kinds:
        kind = kinds.pop()
        if isinstance(kind, ast.IfExp):
            kinds += [kind.body, kind.orelse]
        else:
            assert isinstance(kind, ast.Name | ast.Attribute | ast.Subscript), ast.unparse(kind)


@pytest.mark.parametrize("theatre", ["eighth", "foggia", "lancaster"])
def test_every_wording_of_every_entry_can_be_filled_in(theatre):
    tables = load_theatre(theatre)
    crew = {man.role: man for man in new_crew(tables, Random(1))}
    narrator = Narrator(crew, "Lady", "1")
    for seed in range(20):
        flight = new_flight(tables, 12, options=OPTIONS)

        def heard(entry, flight=flight):
            words = narrator._words(entry, flight)
            known = circumstances(entry, flight, Hindsight())
            for phrase in BOOK.kinds[entry.kind]:
                if not all(
                    each.holds(known) for each in phrase.when + phrase.only if each.name in ("chart", "tank")
                ):
                    continue
                assert {
                    name for _, name, _, _ in string.Formatter().parse(phrase.text) if name
                } <= words.keys()

        policy = RandomPolicy(seed) if seed % 2 else Plain()
        fly_script(flight, read_script("", tables), policy, Random(seed), heard)


def test_the_most_particular_phrase_wins():
    assert all("first" in each.text for each in BOOK.fitting("kill", {"count": 1, "word": "destroyed"}))
    assert all("{nth}" in each.text for each in BOOK.fitting("kill", {"count": 5}))


def told(kind, theatre="eighth", roll=None, change=lambda flight: None, times=6, **facts):
    """Every sentence that an entry can be given."""
    tables = load_theatre(theatre)
    flight = new_flight(tables, 12, target=find_target(tables, "Hamm" if theatre == "eighth" else "Berlin"))
    change(flight)
    narrator = Narrator({man.role: man for man in new_crew(tables, Random(1))}, "Lady", "1")
    log = []
    for step in range(times):
        log.append(narrator.tell(Entry(kind, facts, roll), flight, 0, step, log))
    return {line.text for line in log}


def test_a_parts_verb_agrees_with_it():
    assert "The brakes are wrecked." in told("part_fails", part="brakes")
    assert not any(" is wrecked" in text for text in told("part_fails", part="brakes"))
    assert "The rudder is wrecked." in told("part_fails", part="rudder")


def test_the_night_has_no_daylight_in_it():
    assert any("Daylight" in text for text in told("superficial", section="nose"))
    assert not any("Daylight" in text for text in told("superficial", "lancaster", section="nose"))


def test_a_second_kill_on_one_mission_is_remarked():
    def second(flight):
        flight.crew["tail"].kills = 2

    roll = Roll("M-2", "", "1d6", (6,), 6, 6, "Destroyed")
    texts = told("kill", roll=roll, change=second, man="tail", fighter="Me109", count=4)
    assert all("two" in text and "trip" in text for text in texts)


def test_a_death_on_a_mans_last_mission_is_remarked():
    def last(flight):
        flight.crew["tail"].missions = 24

    assert all("last trip" in text for text in told("killed_aboard", change=last, times=3, man="tail"))
    assert not any("last trip" in text for text in told("killed_aboard", man="tail"))


def test_a_condition_names_only_charts_parts_and_kinds_that_exist():
    theatres = [load_theatre(name) for name in ("eighth", "foggia", "lancaster")]
    charts = [chart for each in theatres for cases in each.charts.values() for chart in cases.values()]
    known = {
        "chart": {chart.id for chart in charts},
        "word": {row.word for chart in charts for row in chart.rows} | {"unharmed"},
        "verb": {row.verb for chart in charts for row in chart.rows},
        "failed": {part for each in theatres for part in each.parts},
        "before": set(events.declared()),
        "here": set(events.declared()),
    }
    for phrase in (phrase for phrases in BOOK.kinds.values() for phrase in phrases):
        for condition in phrase.when + phrase.only:
            assert condition.values <= known.get(condition.name, condition.values), phrase.text


def test_a_condition_may_deny_offer_a_choice_or_look_in_a_list():
    book = PhraseBook([{"kind": "hit", "only": "failed!=flap|rudder low=yes tank=", "text": "Sound."}])
    assert book.fitting("hit", {"failed": ["brakes"], "low": True})
    assert not book.fitting("hit", {"failed": ["brakes", "rudder"], "low": True})
    assert not book.fitting("hit", {"failed": [], "low": False})
    assert not book.fitting("hit", {"failed": [], "low": True, "tank": "port inboard"})


def test_names_stay_text_and_never_touch_the_dice():
    theatre, random = load_theatre("eighth"), Random(1)
    crew = tuple(msgspec.structs.replace(man, name="de {x} <b>o'Neil%s") for man in new_crew(theatre, random))
    bomber = msgspec.structs.replace(new_bomber(theatre, random), name="{0} & Zoë")
    named = SavedTour.create(None, TourPlan("eighth", 5, bomber=bomber, crew=crew)).brief()
    drawn = SavedTour.create(None, TourPlan("eighth", 5)).brief()
    fly_out(named)
    fly_out(drawn)
    take_off = next(line.text for line in named.log if line.kind == "take_off")
    assert "<b>o'Neil%s" in take_off
    assert "{0} & Zoë" in take_off
    assert [line.roll for line in named.log] == [line.roll for line in drawn.log]


def explained(roll, kind="roll", **facts):
    return explain(LogLine(0, 0, 2, "out", kind, "combat", "plain", "", None, facts, roll))


def test_a_waves_fighters_are_counted_and_a_target_keeps_its_capital():
    assert (
        explained(Roll("B-3", "", "d66", (1, 2), 12, 12, "Deux"), "wave", count=2) == "reads 12: two fighters"
    )
    assert explained(Roll("G-1", "", "1d6", (1,), 1, 1, "St Omer"), "target") == "St Omer"


def test_a_roll_is_explained_with_each_modifiers_reason():
    modifiers = ((-2, "over water"), (1, "low squadron"))
    roll = Roll("B-1", "", "1d6", (5,), 5, 4, "One wave", modifiers)
    assert explained(roll) == "−2 over water, +1 low squadron = 4: one wave"
    sure = Roll("G-9", "", "2d6", (6, 6), 12, 12, "Safe landing", ((-11, "no pilot"),), sure=True)
    assert explained(sure) == "−11 no pilot, but a natural 12 stands: safe landing"


def test_a_liberator_is_not_said_to_be_up_before_her_take_off_is_rolled_nor_to_land_in_it():
    aloft = ("lifts", "into the air", "climb", " up ")
    assert not [text for text in told("take_off", "liberator", man="pilot") if any(map(text.count, aloft))]
    roll = Roll("G-9", "", "2d6", (1, 4), 5, 4, "Safe landing", ((-1, "weight"),))
    assert explained(roll, "gets_airborne") == "−1 weight = 4: airborne"


def test_one_unmodified_die_is_not_read_out_twice():
    assert explained(Roll("M-3", "", "1d6", (5,), 5, 5, "Hit")) == "hit"
    assert explained(Roll("M-1", "needs 6", "1d6", (5,), 5, 5, "Miss")) == "needs 6: miss"
    assert explained(Roll("B-4", "", "2d6", (5, 2), 7, 7, "1 shell")) == "= 7: 1 shell"


def test_a_loss_is_traced_from_the_fighter_that_caused_it():
    # B-3's 42 is two Me109s. The first hits the nose harmlessly; the second's shell finds the bombs.
    log = flown(
        G_4=[7], G_5=[1], B_1=[6], G_4__squadron=[5], B_3=[42], M_4=[1], M_1=[1] * 9, M_3=[5, 6],
        B_4=[7, 6], B_5=[7, 11], P_1=[7], P_3=[3], P_3__bombs=[6],
    )  # fmt: skip
    chain = [(line.roll.chart, line.roll.natural) for line in trace_loss(log, B17)]
    assert chain == [("M-3", 6), ("B-4", 6), ("B-5", 11), ("P-3", 3), ("P-3.bombs", 6)]


def test_a_bomber_that_comes_home_has_no_loss_to_trace():
    assert trace_loss(flown(B_1=[1] * 20, B_3=[16] * 40, O_2=[1], G_9=[12]), B17) == []


def replayed(tour, text):
    script, rolls = read_script(text, tour.theatre), []
    flight = new_flight(tour.theatre, tour.next_number, options=tour.info.options, experience=script.crew)
    fly_script(flight, script, Plain(), Random(0), lambda entry: rolls.append(entry.roll))
    return [(roll.chart, roll.natural, roll.modifiers) for roll in rolls if roll]


@pytest.mark.parametrize("theatre", ["eighth", "foggia", "lancaster"])
@pytest.mark.parametrize("seed", range(4))
def test_the_script_of_a_mission_flies_it_again(theatre, seed):
    tour = SavedTour.create(None, TourPlan(theatre, seed, OPTIONS))
    fly_out(tour.brief(), RandomPolicy(seed))
    played = [
        (line.roll.chart, line.roll.natural, line.roll.modifiers) for line in tour.in_hand.log if line.roll
    ]
    assert replayed(tour, reproduction(tour, tour.in_hand.session)) == played


def test_a_failure_in_the_rules_is_reproduced_and_the_tour_goes_on_from_its_last_step(monkeypatch):
    tour = SavedTour.create(None, TourPlan("eighth", 1))
    with monkeypatch.context() as broken:
        broken.setattr(turn, "make_bomb_run", lambda flight, referee: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            act(tour.brief(), 100)
        with pytest.raises(ZeroDivisionError):
            replayed(tour, reproduction(tour, tour.in_hand.session))
    tour.reload()
    fly_out(tour.in_hand)
    assert tour.in_hand.session.over
