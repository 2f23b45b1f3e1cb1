from contextlib import closing

import pytest

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.english import spelled
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.dice_luck import read_luck
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from bomber_campaign.saves.savefile import BadSave
from tests.records.history.flown import KILL, LADY, NOSE_HIT, book_of, fly, force, man, new_tour
from tests.records.play import act, fly_out


def told(record):
    return [deed.sentence for deed in record.deeds]


def test_a_kill_says_where_and_how(story):
    engineer = man(story, "engineer")
    assert (engineer.missions, engineer.kills, engineer.wounds) == (3, 1, 0)
    assert told(engineer) == [
        "Shot down a Me 109 from the top turret over Amiens, at 9 level",
        "Bailed out over Amiens",
        "Taken prisoner after coming down over Amiens",
    ]
    assert engineer.fate == "Prisoner of war, mission 3"


def test_an_evader_serves_on_with_his_wound_and_his_evasion_on_record(story):
    bombardier = man(story, "bombardier")
    assert (bombardier.missions, bombardier.wounds, bombardier.evasions) == (4, 1, 1)
    assert "Lightly wounded by flak over Amiens" in told(bombardier)
    assert (bombardier.serving, bombardier.rating) == (True, "poor")


def test_a_man_killed_on_his_first_mission_survived_none_and_has_no_rating(story):
    navigator = man(story, "navigator")
    assert (navigator.missions, navigator.rating, navigator.dead) == (1, "", True)
    assert navigator.end == "Killed by flak over Amiens"


def test_each_aircraft_has_her_damage_and_her_end(story):
    first, second = book_of(story).aircraft
    assert (first.bomber.name, first.missions, first.kills) == (LADY, 3, 1)
    assert first.shells == {"nose": 1, "port_wing": 1}
    assert (first.fate, first.end) == ("Lost, mission 3", "Abandoned in the air: a fuel tank on fire")
    assert (second.missions, second.hits, second.serving) == (1, 0, True)


def test_a_knocked_out_gun_has_the_name_that_this_aircraft_gives_it():
    tour = new_tour()
    fly(tour, NOSE_HIT | {"P-1": [3], "P-1.gun": [1]})
    assert book_of(tour).aircraft[0].service[0].sentence == "1 hit; out of action: nose gun"


def test_the_tour_at_a_glance(story):
    book = book_of(story)
    assert [book.tally(result) for result in ("victory", "draw", "defeat")] == [2, 1, 1]
    assert [book.lost_on(mission) for mission in book.flown] == [1, 0, 9, 0]
    assert book.mean_bombing == pytest.approx((40 + 0 + 40) / 3)
    assert book.bombing_rating == "good"
    assert (len(book.men), len(book.crew), len(book.absent), len(book.routes())) == (20, 10, 10, 4)


def test_a_mission_under_way_has_a_crew_but_adds_nothing_yet():
    tour = new_tour()
    force(tour, KILL)
    fly_out(tour.brief())
    book = book_of(tour)
    assert (len(book.missions), book.flown, book.kills) == (1, [], 0)
    assert len(book.men_on(book.missions[0])) == 10


def test_the_record_says_if_the_tour_was_rewound():
    assert book_of(new_tour()).rewinds == "Flown without rewinds."
    tour = new_tour(rewinds_allowed=True)
    act(tour.brief(), 2)
    assert book_of(tour).rewinds.startswith("Never rewound")
    tour.in_hand.rewind(1)
    tour.in_hand.save()
    assert book_of(tour).rewinds == "Rewound 1 time, in 1 mission."


def test_luck_counts_each_roll_the_way_that_favours_the_crew():
    tour = new_tour()
    fly(tour, KILL)
    groups = {group.what: group for group in read_luck(tour.file.db)[1]}
    # One 6 on O-6: 2.5 above the mean, where a die's deviation is 1.708, leaves 93 per cent below.
    assert (groups["Bomb runs"].rolls, groups["Bomb runs"].percentile) == (1, 93)
    # Three guns bear on each of two fighters: one 6 and five 1s to hit, and a 6 to destroy.
    assert (groups["Our gunnery"].rolls, groups["Our gunnery"].pips) == (7, 2 * 2.5 - 5 * 2.5)
    assert (groups["Their gunnery"].rolls, groups["Their gunnery"].word) == (1, "lucky")


@pytest.mark.parametrize("theatre", ["eighth", "b17g", "foggia", "lancaster"])
def test_in_every_campaign_the_deeds_agree_with_the_rules_own_tally(theatre):
    with closing(SavedTour.create(None, TourPlan(theatre, 4, options=("random_events",)))) as tour:
        for _ in range(3):
            fly_next_mission(tour, Plain())
        book = book_of(tour)
    for record in book.men:
        assert record.kills == sum(deed.sort == "kill" for deed in record.deeds)
        assert sum(deed.sort == "fate" for deed in record.deeds) == (not record.serving)
    assert book.kills == sum(record.kills for record in book.aircraft)


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE snapshots SET data = '{'",
        "UPDATE airmen SET age = 'old'",
        "UPDATE honours SET kind = 'knighthood'",
        "DROP TABLE terms",
    ],
)
def test_a_hand_edited_file_is_refused_with_a_reason(story, harm):
    story.file.write(lambda db: db.execute(harm))
    with pytest.raises(BadSave, match="damaged"):
        Book(story.file.db)


def test_numbers_are_spelled_below_a_hundred():
    assert list(map(spelled, (0, 6, 13, 19, 20, 25, 100))) == [
        *("none", "six", "thirteen", "nineteen", "twenty", "twenty-five", "100")
    ]
