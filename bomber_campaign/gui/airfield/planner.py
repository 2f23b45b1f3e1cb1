"""Tomorrow's plan as the screen has it in hand: the crew that is shown, and the odds of its choices."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from bomber_campaign.autopilot.study.outlook import TakeOffOdds, TakeOffStudy
from bomber_campaign.campaign.airfield.view import CrewView, GroundView, ManView
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.gui.kit.idle_work import IdleWork
from bomber_campaign.gui.odds.pool import Run
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.referee.questions import IllegalAnswer
from bomber_campaign.rules.mission import Mission
from bomber_campaign.saves.ground_in_hand import GroundInHand
from bomber_campaign.saves.saved_tour import SavedTour

_ENOUGH_TO_SHOW = 200
_PAINTING_MS = 40


class Planner(QObject):
    changed = Signal()
    odds_changed = Signal()

    def __init__(self, tour: SavedTour, ground: GroundInHand, screen: QWidget) -> None:
        super().__init__(screen)
        self.tour, self.ground, self.crew_id = tour, ground, tour.watched
        self.refusal = ""
        """Why the last wish could not be had."""
        self.has_odds = False
        self._game, self._outlooks = Mission(tour.theatre), TakeOffStudy(tour.theatre.id, tour.mods)
        self._view: GroundView | None = None
        self._log: list[LogLine] | None = None
        self._take_offs: dict[Wish | None, bytes] = {}
        self._run, self._ahead = Run(screen), IdleWork(self)
        self._run.advanced.connect(self.odds_changed)
        self._run.failed.connect(self._go_without_odds)

    @property
    def view(self) -> GroundView:
        self._view = self._view or self.ground.view
        if self._view is None:
            raise ValueError("there is no plan until the dice are thrown")
        return self._view

    @property
    def log(self) -> list[LogLine]:
        if self._log is None:
            self._log = self.ground.log
        return self._log

    @property
    def crew(self) -> CrewView:
        return self.view.crews[self.crew_id]

    @property
    def men(self) -> dict[int | None, ManView]:
        """Everyone on the airfield, by id."""
        view = self.view
        seated = (man for crew in view.crews.values() for man in crew.stations.values())
        return {man.airman.id: man for man in (*seated, *view.resting, *view.spares, *view.hospital)}

    def wish(self, wish: Wish) -> None:
        self.act(partial(self.ground.wish, wish))

    def show_crew(self, crew: int) -> None:
        self.crew_id, self.refusal, self._take_offs = crew, "", {}
        self.changed.emit()

    def look_again(self) -> None:
        """After something else has changed the tour: its orders, or a man's name."""
        self.act(lambda: None)

    def act(self, change: Callable[[], object]) -> None:
        try:
            change()
        except IllegalAnswer as refused:
            self.refusal = str(refused)
        else:
            self.refusal, self._view, self._log, self._take_offs = "", None, None, {}
        self.changed.emit()

    def outlook(self, wish: Wish | None) -> TakeOffOdds | None:
        """With that wish too, or as planned. None until there have been flights enough."""
        outlook = self._outlooks.of(self._take_offs.get(wish, b""))
        return outlook if outlook.flights >= _ENOUGH_TO_SHOW else None

    def study(self, wishes: Sequence[Wish | None]) -> None:
        """Each take-off has to be rehearsed, so that is done between the player's inputs."""
        self._run.stop()
        self._ahead.drop()
        if self.has_odds and wishes:
            rehearsals = (partial(self._rehearse, wish) for wish in wishes if wish not in self._take_offs)
            self._ahead.start(*rehearsals, partial(self._fly, wishes), after_ms=_PAINTING_MS)

    def _rehearse(self, wish: Wish | None) -> None:
        flight = self.ground.tomorrow(self.crew_id, *filter(None, [wish]))
        self._take_offs[wish] = self._game.encode(flight)

    def _fly(self, wishes: Sequence[Wish | None]) -> None:
        self._outlooks.want([self._take_offs[wish] for wish in wishes])
        self._run.start(self._outlooks)
        self.odds_changed.emit()

    def _go_without_odds(self) -> None:
        self.has_odds = False
        self.odds_changed.emit()
