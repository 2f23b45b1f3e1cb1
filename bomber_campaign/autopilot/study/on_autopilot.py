"""How a bomber is likely to fare from any line of her log, if the autopilot flies her on."""

from collections.abc import Callable, Sequence
from functools import partial

from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.onward import Situation, situation_of
from bomber_campaign.autopilot.study.hard_choices import SHARP, FlownOdds
from bomber_campaign.charts.chart import Chart, Row
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.referee.log import Modifier
from bomber_campaign.referee.questions import Answer, Choice, Offer, Question
from bomber_campaign.referee.recorder import take_in_order
from bomber_campaign.referee.referee import QuickReferee, Referee
from bomber_campaign.referee.session import Session
from bomber_campaign.referee.tape import REFUSED
from bomber_campaign.rules.flight.turn import play_turn
from bomber_campaign.rules.mission import Mission
from bomber_campaign.rules.state import Flight

_BATCH = 40


class AutopilotStudy:
    """A Study that knows only the dice that have been shown."""

    def __init__(self, session: Session[Flight], mods: Sequence[Mod] = ()) -> None:
        flight = session.state
        self.situation, self.odds = situation_of(session), FlownOdds(len(flight.crew))
        self._fly = partial(_fly_on, flight.theatre.id, tuple(mods), self.situation)
        self._sent = 0

    def next_batch(self) -> Callable[[], FlownOdds] | None:
        if self.odds.margin <= SHARP:
            return None
        self._sent += _BATCH
        return partial(self._fly, range(self._sent - _BATCH, self._sent))

    def absorb(self, batch: FlownOdds) -> None:
        self.odds.absorb(batch)


def _fly_on(theatre: str, mods: tuple[Mod, ...], situation: Situation, serials: range) -> FlownOdds:
    game = Mission(load_theatre(theatre, mods))
    odds = FlownOdds(len(game.decode(situation.checkpoint).crew))
    for serial in serials:
        flight = game.decode(situation.checkpoint)
        referee = Retracer(flight, situation, situation.dice(serial, "autopilot"))
        while not game.is_over(flight):
            play_turn(flight, referee)
            referee.rerolls = 0
        odds.note(flight)
    return odds


class Retracer(QuickReferee):
    """Hands back the rolls and answers that were kept, and then rolls and answers for itself."""

    roll = Referee.roll

    def __init__(self, flight: Flight, situation: Situation, dice: Chance) -> None:
        answer = partial(Best().answer, flight)
        super().__init__(flight.theatre.charts, dice, answer, partial(take_in_order, answer=answer))
        self.rerolls = situation.rerolls
        self._seen, self._kept = situation.rolls[::-1], situation.answers[::-1]

    def roll_on(self, chart: Chart, modifiers: Sequence[Modifier] = (), sure: bool = False) -> Row:
        if self._seen:
            return chart.row(self._seen.pop())
        self._kept.clear()  # With other dice, an answer that was kept might not be legal.
        return super().roll_on(chart, modifiers, sure)

    def ask(self, question: Question) -> Answer:
        return self._kept.pop()[1] if self._kept else super().ask(question)

    def offer(self, offer: Offer) -> Choice | None:
        if self._kept:
            name, answer = self._kept.pop()
            return None if name == REFUSED else Choice(name, answer)
        # One that a roll has followed was let go by.
        return None if self._seen else super().offer(offer)
