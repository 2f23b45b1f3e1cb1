"""The odds of a take-off, as the airfield shows them."""

from bomber_campaign.autopilot.study import outlook
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.rules.flight.briefing import find_target, new_flight
from bomber_campaign.rules.mission import Mission


def test_a_deeper_raid_brings_fewer_men_back_and_nothing_is_flown_twice(monkeypatch):
    monkeypatch.setattr(outlook, "FLIGHTS", 50)
    theatre, study = load_theatre("eighth", ()), outlook.TakeOffStudy("eighth", ())
    flights = (new_flight(theatre, 14, target=find_target(theatre, name)) for name in ("St. Omer", "Bremen"))
    near, far = map(Mission(theatre).encode, flights)

    for wanted in ([near], [far, near]):
        study.want(wanted)
        while batch := study.next_batch():
            study.absorb(batch())

    assert study.of(near).flights == study.of(far).flights == 50
    assert 10 >= study.of(near).men_back.mean > study.of(far).men_back.mean > 0
