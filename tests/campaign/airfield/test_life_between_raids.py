import pytest
from msgspec.structs import replace

from bomber_campaign.campaign.airfield.ground import Fettle
from bomber_campaign.campaign.airfield.readiness import ManReady, Readiness, make_ready
from bomber_campaign.campaign.airfield.wishes import rest, seat, work
from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.charts import odds
from bomber_campaign.charts.dice import Chance
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.questions import IllegalAnswer
from bomber_campaign.referee.referee import QuickReferee
from bomber_campaign.referee.tape import Tape, TapeReferee
from bomber_campaign.rules import forecast
from bomber_campaign.rules.combat.aiming import hampered_by
from bomber_campaign.rules.crew import wound
from bomber_campaign.rules.damage.shells import Shell, resolve_shell
from bomber_campaign.rules.flight.abort import cause_to_abort
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.moments.amendments import extras
from bomber_campaign.rules.state import Wave
from bomber_campaign.saves.snapshot import take_snapshot
from tests.campaign.airfield.on_the_ground import Base, fail, theatre


@pytest.fixture
def base():
    return Base()


def readied(**facts):
    flight = new_flight(theatre(), options=("airfield",))
    make_ready(flight, Readiness(**facts), {"pilot": "Lucero", "tail": "Moss"})
    return flight


def added(flight, chart, role=""):
    return [(each.value, each.words) for each in extras(flight, chart, flight.crew.get(role))]


def kill_the(*roles):
    def harm(flight):
        for role in roles:
            flight.crew[role].fate, flight.crew[role].fit = "killed", False

    return harm


def test_a_tour_starts_with_three_spares_of_mixed_trades_for_each_bomber(base):
    assert len({man.trade for man in base.ground.view.spares}) == len(base.ground.view.spares) == 3
    assert len(Base(bombers=2).ground.view.spares) == 6


@pytest.mark.parametrize(
    ("target", "harm", "strain"),
    [
        ("Lille", lambda flight: None, 1),
        ("Hamm", lambda flight: None, 2),
        ("Lille", kill_the("tail"), 2),
        ("Hamm", lambda flight: setattr(flight, "ending", "ditched"), 4),
    ],
)
def test_a_mission_adds_strain(base, target, harm, strain):
    base.raid(harm, target)
    assert base.man("pilot").strain == strain


def test_strain_tires_a_man_and_then_spends_him_and_a_rest_takes_off_three(base):
    pilot, seen = base.man("pilot").airman.id, []
    for _ in range(5):
        base.raid(target="Hamm")
        base.tour.careers.clear()  # No gift is to ease it.
        base.ground.wish(seat(pilot, 1, "pilot"))
        seen.append((base.man("pilot").strain, base.man("pilot").nerve))
    assert seen == [(2, "fresh"), (4, "fit"), (6, "tired"), (8, "tired"), (10, "spent")]
    flight = base.ground.tomorrow(1)
    assert flight.crew["pilot"].impaired
    assert (-1, f"{base.man('pilot').airman.surname} is tired") in added(flight, "G-9")
    base.ground.wish(rest(pilot))
    base.raid()
    base.ground.wish(seat(pilot, 1, "pilot"))
    assert base.man("pilot").strain == 7


def test_a_spent_man_is_not_shown_or_told_of_as_wounded():
    flight = readied(men={"tail": ManReady(spent=True), "ball": ManReady(spent=True, hurt=True)})
    shown = {man.role: (man.health, man.spent) for man in take_snapshot(flight).men}
    assert (shown["tail"], shown["ball"]) == (("unhurt", True), ("wounded", True))
    assert hampered_by(flight, Wave([], 0), flight.crew["tail"]) == "spent"


def test_a_light_wound_does_not_cure_a_spent_man():
    flight = readied(men={"tail": ManReady(spent=True)})
    referee = QuickReferee(flight.theatre.charts, Chance(1), lambda question: None)
    wound(flight, referee, flight.crew["tail"], "flak", [Modifier(-6, "")])
    assert (flight.crew["tail"].wounds, flight.crew["tail"].impaired) == (1, True)


def test_the_wounded_roll_real_dice_for_the_hospital_and_one_raid_early_fly_hurt(base):
    navigator = base.man("navigator").airman
    flights = base.take_off()
    base.tour.info = replace(base.tour.info, real_dice=True)
    flights[1].ending, flights[1].result, flights[1].crew["navigator"].wounds = "landed", "draw", 2
    for man in flights[1].crew.values():
        man.fate = "fit"
    assert base.debrief(flights) is None
    assert (base.ground.prompt.chart.id, base.ground.concerns) == ("H-1", navigator.name)
    base.ground.give_dice((1,))
    base.ground.correct_roll()
    base.ground.give_dice((6,))
    base.ground.use_real_dice(False)
    assert [(man.airman.id, man.note) for man in base.ground.view.hospital] == [
        (navigator.id, "Misses 2 raids")
    ]
    with pytest.raises(IllegalAnswer, match="away"):
        base.ground.wish(seat(navigator.id, 1, "navigator"))
    (nearly_well,) = base.raid().hospital
    base.ground.wish(nearly_well.fly)
    assert base.ground.tomorrow(1).crew["navigator"].wounds == 1
    assert (base.man("navigator").airman.id, base.man("navigator").missions) == (navigator.id, 1)


def test_after_his_third_mission_a_man_takes_one_of_two_gifts(base):
    assert not any(base.raid().crews[1].stations["pilot"].gift for _ in range(2))
    base.raid()
    offer = base.man("pilot").gift.alternatives
    other = next(each for each in offer if not each.suggested)
    base.ground.wish(other.wish)
    base.raid()
    assert len(offer) == 2 and base.man("pilot").gift is None
    assert [gift.name for gift in base.man("pilot").gifts] == [other.name]


def test_a_gift_bears_his_name_and_holds_only_for_him_or_while_he_is_fit():
    flight = readied(men={"pilot": ManReady(("seamanship",)), "tail": ManReady(("killing_burst",))})
    assert added(flight, "G-10") == [(2, "Lucero’s eye for the swell")]
    assert (added(flight, "M-2", "tail"), added(flight, "M-2", "ball")) == ([(1, "Moss’s killing burst")], [])
    flight.crew["pilot"].fit = False
    assert added(flight, "G-10") == []


GOOD = {
    **{
        "G-6": "safe",
        "G-7": "safe",
        "G-7.evade": "evades",
        "G-8": "rescued",
        "G-10": "rescued",
        "O-2": "none",
    },
    **{"O-6": "on", "M-2": "destroyed", "BL-3": "out", "BL-1.engine_fire": "out", "BL-4.recovery": "fit"},
    **{"BL-1.feather": "feathered", "BL-1.runaway": "feathered", "G-5": "good"},
}


def test_every_gift_helps_and_being_tired_never_does():
    tables = theatre().house.airfield
    assert all(len(gifts) >= 3 for gifts in tables.gifts_of.values())
    for rows, helps in ((tables.gifts, True), (tables.trades, False)):
        modifiers = [
            each for row in rows.values() for each in row.effects if each.words[:1] and each.words[0] in GOOD
        ]
        assert len(modifiers) >= 5
        for each in modifiers:
            usual, with_it = (
                odds.chance(theatre(), *each.words, GOOD[each.words[0]], n) for n in (0, *each.numbers)
            )
            assert with_it > usual if helps else with_it < usual, each


def test_one_man_lost_is_a_choice_of_three(base):
    (matter,) = base.raid(kill_the("tail")).replacements
    base.choose(matter.alternatives, "A novice with a gift")
    assert (len(base.man("tail").gifts), base.man("tail").missions, base.ground.view.favours) == (1, 0, 0)
    base.choose(matter.alternatives, "A plain novice")
    assert (base.man("tail").gifts, base.ground.view.favours) == ((), 1)
    base.choose(matter.alternatives, "A survivor of another crew")
    survivor = base.man("tail")
    assert survivor.missions and survivor.strain
    assert base.take_off()[1].crew["tail"].missions == survivor.missions


def test_more_than_three_lost_come_as_one_draft(base):
    assert [len(each.men) for each in base.raid(kill_the("tail", "ball", "radio")).replacements] == [1, 1, 1]
    assert [len(each.men) for each in base.raid(kill_the("tail", "ball", "radio", "pilot")).replacements] == [
        4
    ]


def shot_up(flight):
    flight.engines.stopped, flight.hits, flight.shells = [3], {"rudder": 1}, {"waist": 2}
    fail(flight, "tail", "autopilot", "bombsight")


def test_what_is_not_mended_by_dawn_is_there_at_take_off(base):
    hangar = base.raid(shot_up).crews[1].hangar
    assert (hangar.work, hangar.hours, hangar.jobs[0].name) == (12 + 3 + 4 + 4 + 1 + 2, 20, "Change engine 3")
    base.ground.wish(work(1, ["engine:3", "part:tail", "part:autopilot", "part:bombsight"]))
    base.ground.wish(base.crew.hangar.ship.alternatives[0].wish)
    assert [job.done for job in base.crew.hangar.jobs] == [True] * 3 + [False] * 3
    flight = base.ground.tomorrow(1)
    assert (flight.failed, flight.hits["rudder"], flight.engines.stopped) == (["bombsight"], 1, [])
    assert forecast.bomb_run(flight).share == 0 and not cause_to_abort(flight)
    assert {job.id: job.hours for job in base.raid().crews[1].hangar.jobs}["part:bombsight"] == 3


def test_a_grounded_bomber_waits_while_her_crew_fly_the_spare(base):
    def two_engines(flight):
        flight.engines.stopped = [1, 2]

    own = base.raid(two_engines).crews[1].hangar.bomber
    with pytest.raises(IllegalAnswer, match="grounded"):
        base.choose(base.crew.hangar.ship.alternatives, own.name)
    spare = base.crew.bomber
    assert spare.name != own.name and base.ground.tomorrow(1).failed == ["brakes"]
    base.raid(lambda flight: setattr(flight, "aircraft_fate", "lost"))
    assert [(job.hours, job.done) for job in base.crew.hangar.jobs] == [(4, True)]
    assert base.crew.bomber.id == own.id and base.tour.missions[-1].aircraft_id == spare.id
    assert base.crew.hangar.ship.alternatives[1].name not in (own.name, spare.name)


def test_too_many_holes_ground_her_unless_a_favour_buys_a_night_shift(base):
    base.raid(lambda flight: flight.shells.update(waist=35), percent=10)
    (shift,) = (each for each in base.crew.favours if each.name == "Night shift")
    for refused in (True, False):
        base.ground.wish(replace(shift.wish, refused=refused))
        assert (base.crew.hangar.grounded, base.crew.hangar.hours) == (refused, 20 if refused else 28)
    assert base.ground.view.favours_left == 0


def test_a_fit_needs_hours_left_over_and_is_kept(base):
    base.choose(base.crew.hangar.fit.alternatives, "More ammunition")
    assert base.ground.tomorrow(1).ammunition["ball"] == 30
    base.raid(lambda flight: flight.shells.update(waist=20))
    with pytest.raises(IllegalAnswer, match="left over"):
        base.choose(base.crew.hangar.fit.alternatives, "Stripped airframe")
    assert [each.name for each in base.crew.hangar.fit.alternatives if not each.barred] == [
        "As built",
        "More ammunition",
    ]


def test_damage_adds_up_fades_and_knocks_a_target_out_for_five_raids(base):
    def state():
        (lille,) = (each for each in base.ground.view.damage if each.target.name == "Lille")
        flight = base.ground.tomorrow(1)
        flight.target, flight.target_known = lille.target, True
        flak = [words for _, words in added(flight, "O-2") if words in ("thinner flak", "raided lately")]
        return lille.percent, lille.knocked_out, flak

    base.raid(percent=30)
    assert state() == (30, 0, ["raided lately"])
    base.raid(percent=20)
    assert state() == (45, 5, ["thinner flak", "raided lately"])
    for _ in range(3):
        base.raid(target="Amiens")
    assert state() == (30, 2, ["thinner flak"])
    for _ in range(2):
        base.raid(target="Amiens")
    assert state() == (20, 0, [])


@pytest.mark.parametrize(
    ("target", "percent", "favours"), [("Lille", 0, 0), ("Lille", 20, 1), ("Hamm", 20, 2)]
)
def test_a_victory_earns_a_favour_or_two_from_zone_six_on(base, target, percent, favours):
    assert base.raid(target=target, percent=percent).favours == favours


def test_the_chosen_target_is_flown_and_the_third_costs_a_favour(base):
    with pytest.raises(IllegalAnswer, match="1 favour"):
        base.ground.wish(base.ground.view.targets[2].alternative.wish)
    third = base.raid(percent=20).targets[2]
    base.ground.wish(third.alternative.wish)
    assert base.ground.view.favours_left == 0
    assert base.take_off()[1].given["target"].word == third.target.id


def test_an_ordered_target_replaces_the_choice(base):
    base.tour.orders = base.tour.fit_orders(
        FieldOrder(theatre="eighth", target="Hamm", options=("airfield",))
    )
    assert [each.target.name for each in base.ground.view.targets] == ["Hamm"]


@pytest.mark.parametrize(
    "facts", [{"fit": "jets"}, {"failed": ("port_wing_root",)}, {"hits": {"rudder": 3}}, {"place": "front"}]
)
def test_a_take_off_that_could_not_be_is_refused(facts):
    with pytest.raises(ValueError):
        readied(**facts)


def test_a_favour_is_the_player_s_to_spend_whatever_a_suggestion_would_do_with_it():
    bases = (Base(seed=seed) for seed in range(50))
    base = next(
        each for each in bases if any(t.alternative.chosen for t in each.raid(percent=20).targets[2:])
    )
    base.choose([each for each in base.crew.favours if not each.barred], "Night shift")
    assert base.crew.hangar.hours == 28 and base.ground.view.targets[2].alternative.barred


def test_armour_stops_one_shell_in_three_in_its_own_section_only():
    def harmed(section, natural):
        flight, told = readied(fit="armour_nose"), []
        tape = Tape({"H-4": [(natural,)]})
        referee = TapeReferee(
            flight.theatre.charts,
            tape,
            lambda chart, _: chart.dice.faces(chart.dice.naturals[len(chart.dice.naturals) // 2]),
            told.append,
        )
        shell = Shell(flight.aircraft.sections[section], "flak")
        resolve_shell(flight, referee, shell)
        referee.flush()
        return any(entry.roll and entry.roll.chart == shell.section.chart for entry in told)

    assert [harmed("nose", natural) for natural in range(1, 7)] == [False] * 2 + [True] * 4
    assert harmed("waist", 1)


def test_it_is_suggested_to_rest_a_spent_man_however_gifted_if_there_is_a_spare(base):
    pilot, state = base.man("pilot").airman.id, base.ground._session.state
    state.airfield.men[pilot] = Fettle(
        10, dict.fromkeys(("soft_hands", "holds_her_level", "quick_feather"), "")
    )
    assert [each.men for each in base.ground.view.rests] == [(pilot,)]
    assert base.man("pilot").airman.id in base.tour.men.keys() - {pilot}
