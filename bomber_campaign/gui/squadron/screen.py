"""The mission screen of a squadron, which can turn from one bomber to the whole formation."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from bomber_campaign.campaign.squadron import strength
from bomber_campaign.english import capital, listed
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.kit.top_bar import Fact, Masthead
from bomber_campaign.gui.mission.controller import State
from bomber_campaign.gui.mission.decisions.decision import BarButton, BarContent
from bomber_campaign.gui.mission.decisions.dispatch import MissionOver
from bomber_campaign.gui.mission.decisions.go_on import GoOn
from bomber_campaign.gui.mission.masthead import masthead_of
from bomber_campaign.gui.mission.screen import MissionScreen
from bomber_campaign.gui.sound.cues import sound_of
from bomber_campaign.gui.sound.speaker import speaker
from bomber_campaign.gui.squadron.overview import Overview
from bomber_campaign.gui.squadron.places_form import PlacesDialog
from bomber_campaign.gui.squadron.raid_controller import RaidController
from bomber_campaign.gui.squadron.sky_view import SkyView, Whereabouts, picture_sky
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.referee.questions import DiceWanted
from bomber_campaign.rules.state import Flight

_TURN = "Q"
_HINT = "squadron"
_UNKNOWN = "—"


class SquadronScreen(MissionScreen):
    controller: RaidController

    def suspend(self) -> None:
        super().suspend()
        self.overview.odds.show_none("")

    def _new_controller(self) -> RaidController:
        return RaidController(self.tour, self.settings, self)

    def _lay_out(self) -> None:
        self.top.tabs.add("squadron", "Squadron")
        self.top.tabs.setTabToolTip(0, f"Key: {_TURN}")
        super()._lay_out()
        self.overview = Overview(self.tour, self.controller, self.settings)
        self.overview.hide()
        self._middle.addWidget(self.overview, 1)

    def _connect(self) -> None:
        super()._connect()
        self.controller.others_moved.connect(self._others_moved)
        self.overview.log.roll_chosen.connect(self._explain)
        QShortcut(QKeySequence(_TURN), self, self._turn_about, autoRepeat=False)

    def _turn_about(self) -> None:
        self._tab_chosen("mission" if self.controller.sky else "squadron")

    def _tab_chosen(self, tab: str) -> None:
        controller = self.controller
        if tab == "mission" and controller.sky and not (controller.prompt or controller.has_a_part):
            controller.look_at(self.overview.sky.pointed_at)
        elif tab in ("mission", "squadron"):
            self.overview.sky.point_at(self.tour.watched)
            controller.look(at_sky=tab == "squadron")
            self._take_focus()
        else:
            super()._tab_chosen(tab)

    def _take_focus(self) -> None:
        self.setFocus() if self.controller.sky else super()._take_focus()

    def _show_moment(self) -> None:
        """Only the side that is on view is kept up to date."""
        sky = self.controller.sky
        if sky == self.overview.isHidden():
            self._turn_to(sky)
        if not sky:
            super()._show_moment()
            return
        if call := self.controller.call:
            self.overview.sky.point_at(call[0])
        self._show_sky()
        self._show_bar()

    def _turn_to(self, sky: bool) -> None:
        self.setFocus()
        self.top.tabs.set_current("squadron" if sky else "mission")
        hers, theirs = (self.ship, self.stage, self.side), (self.overview,)
        for part in hers if sky else theirs:
            part.hide()
        for part in theirs if sky else hers:
            part.show()
        self._middle.setGeometry(self._middle.geometry())
        # The menu's commands for her log must not act on it unseen.
        self.side.log.setCurrentRow(-1)
        self.side.log.setFocusProxy(self.overview.log if sky else None)  # type: ignore[arg-type]
        self.commands.why.setEnabled(not sky)

    def _show_decision(self) -> None:
        self._show_bar() if self.controller.sky else super()._show_decision()

    def _prompt_changed(self) -> None:
        self.side.odds.clear() if self.controller.sky else super()._prompt_changed()

    def _show_sky(self) -> None:
        view, main = picture_sky(self.tour, self.controller.raid)
        self.overview.show_sky(view, main)
        self.top.show_masthead(self._squadrons_masthead(view, main))

    def _others_moved(self) -> None:
        if self.controller.sky:
            self._show_sky()
            self._show_bar()

    def _act_out(self, line: LogLine) -> None:
        speaker().play(sound_of(line, self.controller.flight)) if self.controller.sky else super()._act_out(
            line
        )

    def _masthead(self, flight: Flight) -> Masthead:
        return replace(super()._masthead(flight), subtitle=f"{self.tour.bomber.type} · {self.tour.info.name}")

    def _squadrons_masthead(self, view: SkyView, main: Flight) -> Masthead:
        tour, hers, flights = self.tour, masthead_of(self.tour, main), self.controller.raid.raid.flights
        counted_in = (Whereabouts.TOGETHER, Whereabouts.APART) if tour.info.night else (Whereabouts.TOGETHER,)
        number = sum(bomber.whereabouts in counted_in for bomber in view.bombers)
        label = "At base" if view.zone == 1 else "Not lost" if tour.info.night else "In formation"
        bombing = [each.bomb_percent for each in flights.values() if each.bomb_percent is not None]
        facts = (
            *hers.facts[:2],
            Fact(label, f"{number} of {len(flights)}", alert=number < len(flights)),
            *[Fact("Cover", capital(main.cover or "none"))] * (not tour.info.night),
            Fact("Bombing", f"{sum(bombing) / len(bombing):.0f}% mean" if bombing else _UNKNOWN),
        )
        subtitle = f"{strength(len(flights), tour.bomber.type)} · {tour.info.unit}"
        return Masthead(tour.info.name, subtitle, hers.progress, facts)

    def _ask(self) -> BarContent:
        controller, crew = self.controller, self.tour.watched
        fly_on = _button("fly_on", "Fly on", "", controller.play_on)
        paused, name = controller.state is State.PAUSED, self.tour.bomber.name
        if isinstance(self.decision, MissionOver):
            return replace(self.decision.ask(), headline="The raid is over.", detail=self._tally())
        if paused and controller.just_lost:
            ask = BarContent(f"{name} is gone.", "The rest of the squadron flies on.", fly_on)
        elif paused and (call := controller.call):
            ask = self._answer_call(*call, fly_on)
        elif controller.sky:
            ask = self._ask_in_the_sky(fly_on)
        elif controller.prompt or controller.flies(crew):
            ask = super()._ask()
            if ask.hint == "take_off" and _HINT not in self.settings.hints_seen:
                ask = replace(ask, hint=_HINT)
        elif paused:
            ask = BarContent(f"The autopilot flies {name}.", "Play waits while you look at her.", fly_on)
        else:
            ask = self._flying_on(controller.in_hand.log[-1].text if controller.in_hand.log else "")
        return replace(ask, secondary=(*ask.secondary, *self._squadrons_buttons()))

    def _answer_call(self, crew: int, line: LogLine, fly_on: BarButton) -> BarContent:
        name = self.tour.bomber_of(crew).name
        take = _button("answer", "Take her over", "T", partial(self.controller.hand_over, crew, by_hand=True))
        return BarContent(
            f"{name} calls: {line.text}", "Take her over, or let the autopilot fly on.", fly_on, (take,)
        )

    def _ask_in_the_sky(self, fly_on: BarButton) -> BarContent:
        controller, name, news = self.controller, self.tour.bomber.name, self.overview.log.rows
        latest = ": ".join(filter(None, (news[-1].speaker, news[-1].line.text))) if news else ""
        if controller.state is State.PLAYING:
            return self._flying_on(latest)
        if controller.state is State.PAUSED:
            return BarContent(
                latest, "Take a bomber over, or hand her back, with a click or her number.", fly_on
            )
        ask = self.decision.ask()
        if isinstance(self.decision, GoOn) and ask.primary.action.id == "go_on":
            briefing = super()._ask().secondary if controller.session.state.phase == "briefing" else ()
            return replace(ask, headline=f"{name}: {ask.headline}", secondary=briefing)
        go = _button("to_her", "Go to her", "", partial(self._tab_chosen, "mission"))
        return BarContent(f"{name} needs you.", ask.headline, go)

    def _flying_on(self, latest: str) -> BarContent:
        skip = _button("skip", "Skip ahead", "", self.controller.skip)
        return BarContent(latest, "", skip, (_button("pause", "Pause", "P", self.controller.pause),))

    def _squadrons_buttons(self) -> list[BarButton]:
        controller, crew, raid = self.controller, self.tour.watched, self.controller.raid.raid
        buttons = []
        if self.tour.can_withdraw_briefing and controller.state is State.WAITING:
            buttons.append(
                _button("places", "Places…", "N", self._change_places, "Order and name the bombers.")
            )
        if raid.all_down:
            return buttons
        if not controller.sky:
            key = "" if isinstance(controller.prompt, DiceWanted) else "Y"  # Letters go to the dice's field.
            hand_over = partial(controller.hand_over, crew, by_hand=not controller.flies(crew))
            return [
                *buttons,
                _button("her", "Hand back" if controller.flies(crew) else "Take over", key, hand_over),
            ]
        some = any(map(controller.flies, raid.sessions))
        hand_all = partial(controller.hand_over, *raid.sessions, by_hand=not some)
        buttons.append(_button("all", "Hand all back" if some else "Take all over", "H", hand_all))
        if raid.taken_off and not controller.homing:
            tip = "The autopilot flies the rest of this raid at once."
            buttons.append(_button("home", "Fly all home", "F", controller.fly_home, tip))
        return [*buttons, _button("look", "Look at her", "V", self._look, "The bomber that is pointed at.")]

    def _look(self) -> None:
        self.controller.look_at(self.overview.sky.pointed_at)

    def _tally(self) -> str:
        flights = self.controller.raid.raid.flights
        lost = [self.tour.bomber_of(crew).name for crew in flights if flights[crew].aircraft_fate == "lost"]
        return f"Lost: {listed(lost)}." if lost else "Every bomber is back."

    def _change_places(self) -> None:
        PlacesDialog(self, self.tour, self._form_up).open()

    def _form_up(self, names: dict[int, str]) -> None:
        """The briefing is given again, with the same dice."""
        self.controller.stop()
        self.tour.withdraw_briefing()
        self.tour.form_up(names)
        self.resume()


def _button(action: str, label: str, key: str, press: Callable[[], object], tip: str = "") -> BarButton:
    return BarButton(Action(action, label, key, tip), press)
