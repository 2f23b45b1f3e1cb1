"""What the action bar says and offers in a squadron's raid."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bomber_campaign.english import listed
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission.controller import State
from bomber_campaign.gui.mission.decisions.decision import BarButton, BarContent, Decision
from bomber_campaign.gui.mission.decisions.dispatch import MissionOver
from bomber_campaign.gui.mission.decisions.go_on import GoOn
from bomber_campaign.gui.squadron.overview import Overview
from bomber_campaign.gui.squadron.raid_controller import RaidController
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.referee.questions import DiceWanted
from bomber_campaign.saves.saved_tour import SavedTour


class RaidPrompts:
    def __init__(
        self,
        tour: SavedTour,
        controller: RaidController,
        overview: Overview,
        change_places: Callable[[], None],
    ) -> None:
        self._tour, self._controller, self._overview = tour, controller, overview
        self._fly_on = _button("fly_on", "Fly on", "", controller.play_on)
        self._places = _button("places", "Places…", "N", change_places, "Order and name the bombers.")

    def ask(self, decision: Decision, hers: Callable[[], BarContent]) -> BarContent:
        """`hers` gives what the watched bomber's bar would hold if she flew alone."""
        if isinstance(decision, MissionOver):
            return replace(decision.ask(), headline="The raid is over.", detail=self._losses())
        ask = self._at_this_moment(decision, hers)
        return replace(ask, secondary=(*ask.secondary, *self._extras()))

    def _at_this_moment(self, decision: Decision, hers: Callable[[], BarContent]) -> BarContent:
        controller, name = self._controller, self._tour.bomber.name
        paused = controller.state is State.PAUSED
        if paused and controller.just_lost:
            return BarContent(f"{name} is gone.", "The rest of the squadron flies on.", self._fly_on)
        if paused and (call := controller.call):
            return self._at_a_call(*call)
        if controller.prompt:
            return self._seen_from_the_sky(decision, hers()) if controller.sky else hers()
        if not controller.sky and controller.flies(self._tour.watched):
            return hers()
        if not paused:
            pause = _button("pause", "Pause", "P", controller.pause)
            return BarContent(
                self._latest(), "", _button("skip", "Skip ahead", "", controller.skip), (pause,)
            )
        if controller.sky:
            advice = "Take a bomber over, or hand her back, with a click or her number."
            return BarContent(self._latest(), advice, self._fly_on)
        return BarContent(f"The autopilot flies {name}.", "Play waits while you look at her.", self._fly_on)

    def _at_a_call(self, crew: int, line: LogLine) -> BarContent:
        take = _button(
            "answer", "Take her over", "T", partial(self._controller.hand_over, crew, by_hand=True)
        )
        headline = f"{self._tour.bomber_of(crew).name} calls: {line.text}"
        return BarContent(headline, "Take her over, or let the autopilot fly on.", self._fly_on, (take,))

    def _seen_from_the_sky(self, decision: Decision, hers: BarContent) -> BarContent:
        """She can be told to go on from there. For anything more the player goes to her."""
        name, controller = self._tour.bomber.name, self._controller
        if isinstance(decision, GoOn) and hers.primary.action.id == "go_on":
            others = hers.secondary if controller.session.state.phase == "briefing" else ()
            return replace(hers, headline=f"{name}: {hers.headline}", secondary=others)
        go = _button("to_her", "Go to her", "", partial(controller.look, at_sky=False))
        return BarContent(f"{name} needs you.", hers.headline, go)

    def _latest(self) -> str:
        news, log = self._overview.log.rows, self._controller.in_hand.log
        if not self._controller.sky:
            return log[-1].text if log else ""
        return ": ".join(filter(None, (news[-1].speaker, news[-1].line.text))) if news else ""

    def _extras(self) -> list[BarButton]:
        controller = self._controller
        if controller.raid.raid.all_down:
            return []
        briefing = controller.state is State.WAITING and self._tour.can_withdraw_briefing
        return [self._places] * briefing + (self._for_all() if controller.sky else [self._for_her()])

    def _for_her(self) -> BarButton:
        controller, crew = self._controller, self._tour.watched
        key = "" if isinstance(controller.prompt, DiceWanted) else "Y"  # Letters go to the dice's field.
        hand_over = partial(controller.hand_over, crew, by_hand=not controller.flies(crew))
        return _button("her", "Hand back" if controller.flies(crew) else "Take over", key, hand_over)

    def _for_all(self) -> list[BarButton]:
        controller, raid = self._controller, self._controller.raid.raid
        some = any(map(controller.flies, raid.sessions))
        hand_all = partial(controller.hand_over, *raid.sessions, by_hand=not some)
        home = _button(
            "home", "Fly all home", "F", controller.fly_home, "The autopilot ends this raid at once."
        )
        return [
            _button("all", "Hand all back" if some else "Take all over", "H", hand_all),
            *[home] * (raid.taken_off and not controller.homing),
            _button("look", "Look at her", "V", self._look, "The bomber that is pointed at."),
        ]

    def _look(self) -> None:
        self._controller.look_at(self._overview.sky.pointed_at)

    def _losses(self) -> str:
        flights = self._controller.raid.raid.flights
        lost = [self._tour.bomber_of(crew).name for crew in flights if flights[crew].aircraft_fate == "lost"]
        return f"Lost: {listed(lost)}." if lost else "Every bomber is back."


def _button(action: str, label: str, key: str, press: Callable[[], object], tip: str = "") -> BarButton:
    return BarButton(Action(action, label, key, tip), press)
