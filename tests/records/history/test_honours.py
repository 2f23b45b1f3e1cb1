import pytest

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign import honours
from bomber_campaign.campaign import tour as tour_module
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.english import long_date
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from tests.records.history.flown import KILL, book_of, fly, man, new_tour


def won(record):
    return [honour.name for service in record.service for honour in service.honours]


def test_citations_tell_what_happened(story):
    first, _, third, _ = (long_date(mission.date) for mission in story.missions)
    assert [(medal.name, medal.citation) for medal in man(story, "bombardier").medals] == [
        (
            "Purple Heart",
            f"For wounds received on the mission to Amiens, {first}. Lightly wounded by flak over Amiens.",
        ),
        (
            "Bronze Star",
            f"For returning to duty after being shot down on the mission to Amiens, {third}. "
            "Evaded capture and made his way home.",
        ),
    ]
    assert won(man(story, "navigator")) == ["Purple Heart"]


def test_an_ace_is_decorated_and_a_sergeant_promoted_after_five_missions():
    tour = new_tour()
    for _ in range(5):
        assert tour.crew["tail"].rank == "Sgt"
        fly(tour, KILL)
    engineer, tail = man(tour, "engineer"), book_of(tour).crew[-1]
    assert engineer.is_ace and won(engineer) == ["Distinguished Flying Cross", "Air Medal"]
    assert won(tail) == ["Air Medal", "Promoted to Staff Sergeant"]
    assert tour.crew["tail"].rank == "S/Sgt" and tail.title.startswith("S/Sgt ")
    for _ in range(5):
        fly(tour)
    tail = book_of(tour).crew[-1]
    assert [service.rank for service in tail.service] == ["Sgt"] * 5 + ["S/Sgt"] * 5
    assert (won(tail)[-1], tail.ribbons, tail.rating) == ("Air Medal (oak leaf cluster)", "AM ×2", "fair")


def test_one_feat_earns_only_its_highest_medal():
    tour = new_tour()
    fly(tour, {"B-1": [6, 6], "M-1": [6, 1, 1] * 4, "M-2": [6] * 4})
    (medal,) = man(tour, "engineer").medals
    assert medal.name == "Distinguished Service Cross"
    assert "four fighters" in medal.citation and ", twice." in medal.citation


def test_the_raf_gives_its_own_by_rank():
    tour = SavedTour.create(None, TourPlan("lancaster", 1))
    for _ in range(6):
        fly(tour, target="Essen")
    aimer = book_of(tour).crew[0]
    assert (aimer.man.rank, won(aimer)) == ("F/Sgt", ["Distinguished Flying Medal"])
    assert aimer.medals[0].citation.startswith("For six bomb runs on the markers, the last at Essen")


def test_honours_never_touch_the_dice(monkeypatch):
    def rolls():
        tour = new_tour()
        for _ in range(5):
            fly(tour)
        fly_next_mission(tour, Plain())
        return book_of(tour).men[9].man.rank, tour.file.db.execute("SELECT roll FROM entries").fetchall()

    rank, with_honours = rolls()
    monkeypatch.setattr(tour_module, "earned", lambda *_: [])
    assert rank == "S/Sgt" and rolls() == ("Sgt", with_honours)


@pytest.mark.parametrize("theatre", ["eighth", "lancaster"])
def test_the_tables_of_honours_hold_together(theatre):
    loaded = load_theatre(theatre)
    ranks = loaded.air_force.ranks
    stations = loaded.aircraft[loaded.campaign.aircraft].stations
    assert {station.rank for station in stations.values()} <= ranks.keys()
    assert all(
        rank.next_rank in ("", *ranks) and rank.only_role in ("", *stations) for rank in ranks.values()
    )
    for medal in loaded.air_force.medals:
        assert medal.measure in honours.MEASURES
        assert "Kiel" in medal.citation.format(count=1, target="Kiel", date="", deeds="")
