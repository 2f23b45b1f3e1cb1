"""The return of each mission that was flown to an order. It is kept for good, since the turns are not."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.post import making_out
from bomber_campaign.campaign.post.mission_return import MOST_WORDS, Return
from bomber_campaign.campaign.post.transcript import transcribe
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.rules.state import Flight
from bomber_campaign.saves.mission_in_hand import MissionInHand
from bomber_campaign.saves.rows import json_text

Returns = dict[int, Return]
"""By mission."""


def begun_returns(tour: Tour, flights: Mapping[int, Flight]) -> Returns:
    """At take-off. There are none unless the raid's target was ordered."""
    if not ((order := tour.raids[-1].orders) and order.target):
        return {}
    names, begun = {crew: tour.bomber_of(crew).name for crew in tour.formation}, {}
    for crew, flight in flights.items():
        fellows = [name for other, name in names.items() if other != crew]
        men, ready = tour.crew_of(crew), tour.readiness(crew) if tour.has_airfield else None
        sent = making_out.begin_return(order, tour.mods, flight, names[crew], men, fellows, ready)
        begun[tour.last_missions[crew].id] = sent
    return begun


def finished_returns(db: Database, tour: Tour, missions: Mapping[int, MissionInHand]) -> Returns:
    """At the debriefing, before the record is closed. `missions` are by crew."""
    finished = {}
    for crew, in_hand in missions.items():
        mission, session = in_hand.mission, in_hand.session
        if begun := read_kept(db, mission.id):
            rolls = [(line.roll, line.zone, line.leg) for line in in_hand.log if line.roll]
            outcome = {"seed": begun.order.seed, **making_out.outcome_of(session.state, rolls)}
            sent = making_out.with_squadron(making_out.with_names(begun, tour.crew_of(crew)), session)
            sent = replace(sent, typed_dice=mission.typed_dice, rewinds=mission.rewinds)
            finished[mission.id] = making_out.finish_return(sent, transcribe(session), outcome)
    return finished


def missions_returned(db: Database) -> list[int]:
    """The ids of those that have one, with any that is still in hand."""
    return [mission for (mission,) in db.execute("SELECT mission_id FROM returns ORDER BY mission_id")]


def read_kept(db: Database, mission: int) -> Return | None:
    found = db.execute("SELECT CAST(sent AS BLOB) FROM returns WHERE mission_id = ?", [mission]).fetchone()
    return msgspec.json.decode(found[0], type=Return) if found else None


def store_returns(db: Database, returns: Returns) -> None:
    for mission, sent in returns.items():
        db.execute("INSERT OR REPLACE INTO returns VALUES (?, ?)", [mission, json_text(sent)])


def signed(sent: Return, pilot: str, words: str) -> Return:
    return replace(sent, pilot=pilot, words=words[:MOST_WORDS])


def keep_words(db: Database, mission: int, sent: Return) -> None:
    """Only what the pilot has written, since a mission still in hand may yet be rewound."""
    if kept := read_kept(db, mission):
        store_returns(db, {mission: signed(kept, sent.pilot, sent.words)})
