"""A mission as a Session plays it."""

from functools import lru_cache, partial

import msgspec

from bomber_campaign.charts.chart import Charts
from bomber_campaign.charts.theatre import Aircraft, Target, Theatre
from bomber_campaign.referee.referee import Referee
from bomber_campaign.referee.session import Frame, Session
from bomber_campaign.rules.flight.turn import play_turn
from bomber_campaign.rules.state import Flight


class Mission:
    """Checkpoints name the theatre, aircraft and target by id; they are looked up again on decoding."""

    def __init__(self, theatre: Theatre) -> None:
        self.theatre = theatre
        self._encoder = msgspec.json.Encoder(enc_hook=lambda table: table.id)
        self._choices = msgspec.json.Decoder(_Chosen)

    @property
    def charts(self) -> Charts:
        return self.theatre.charts

    def play_turn(self, state: Flight, referee: Referee) -> None:
        play_turn(state, referee)

    def is_over(self, state: Flight) -> bool:
        return state.phase == "over"

    def encode(self, state: Flight) -> bytes:
        return self._encoder.encode(state)

    def decode(self, data: bytes) -> Flight:
        chosen = self._choices.decode(data)
        if chosen.aircraft not in self.theatre.types:
            raise ValueError(f'the tables have no aircraft "{chosen.aircraft}"')
        return _decoder(self.theatre.flying(chosen.aircraft).under(chosen.options)).decode(data)


class _Chosen(msgspec.Struct):
    """What a checkpoint's own tables depend on."""

    aircraft: str
    options: tuple[str, ...]


@lru_cache(maxsize=16)
def _decoder(theatre: Theatre) -> "msgspec.json.Decoder[Flight]":
    return msgspec.json.Decoder(Flight, dec_hook=partial(_look_up, theatre))


def _look_up(theatre: Theatre, kind: type, name: str) -> Theatre | Aircraft | Target:
    if kind is Target and name not in theatre.targets:
        raise ValueError(f'the tables have no target "{name}"')
    return theatre.targets[name] if kind is Target else theatre.kind() if kind is Aircraft else theatre


def where(flight: Flight) -> tuple[int, str]:
    """The zone and leg that the log puts an entry in."""
    if flight.phase in ("debriefing", "over"):
        return 1, "home"
    return flight.zone, "out" if flight.outbound else "home"


def rabbits_foot_rolls(session: Session[Flight]) -> list[Frame]:
    """The rolls that a foot can be spent on: those since the last decision, made while one was held."""
    if session.state.feet <= 0:
        return []
    before = [session.turns[-1].checkpoint, *(frame.state for frame in session.frames)]
    spent = len(session.turns[-1].tape.rerolls)
    return [
        frame
        for frame in session.since_decision
        if frame.entry.roll and session.game.decode(before[frame.index]).feet > (0 if frame.index else spent)
    ]
