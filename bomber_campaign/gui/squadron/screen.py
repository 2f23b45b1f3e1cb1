"""The mission screen of a squadron, which can turn from one bomber to the whole formation."""

from dataclasses import replace

from PySide6.QtGui import QKeySequence, QShortcut

from bomber_campaign.campaign.squadron import strength
from bomber_campaign.english import capital
from bomber_campaign.gui.kit.top_bar import Fact, Masthead
from bomber_campaign.gui.mission.decisions.decision import BarContent
from bomber_campaign.gui.mission.masthead import masthead_of
from bomber_campaign.gui.mission.screen import MissionScreen
from bomber_campaign.gui.sound.cues import sound_of
from bomber_campaign.gui.sound.speaker import speaker
from bomber_campaign.gui.squadron.formation.sky_view import SkyView, Whereabouts, picture_sky
from bomber_campaign.gui.squadron.overview import Overview
from bomber_campaign.gui.squadron.places_form import PlacesDialog
from bomber_campaign.gui.squadron.raid_controller import RaidController
from bomber_campaign.gui.squadron.raid_prompts import RaidPrompts
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.records.history.book import mean_bombing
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
        self._prompts = RaidPrompts(self.tour, self.controller, self.overview, self._change_places)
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
        else:
            super()._tab_chosen(tab)

    def _take_focus(self) -> None:
        if self.controller.sky:
            self.setFocus()
        else:
            super()._take_focus()

    def _show_moment(self) -> None:
        """Only the side that is on view is kept up to date."""
        sky = self.controller.sky
        if turning := sky == self.overview.isHidden():
            self._turn_to(sky)
        if sky and (call := self.controller.call):
            self.overview.sky.point_at(call[0])
        if sky:
            self._show_sky()
        else:
            super()._show_moment()
        if turning:
            self._take_focus()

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
        if self.controller.sky:
            self._show_bar()
        else:
            super()._show_decision()

    def _prompt_changed(self) -> None:
        if self.controller.sky:
            self.side.odds.clear()
        else:
            super()._prompt_changed()

    def _show_sky(self) -> None:
        view, main = picture_sky(self.tour, self.controller.raid)
        self.overview.show_sky(view, main)
        self.top.show_masthead(self._squadrons_masthead(view, main))
        self._show_bar()

    def _others_moved(self) -> None:
        if self.controller.sky:
            self._show_sky()

    def _act_out(self, line: LogLine) -> None:
        if self.controller.sky:
            speaker().play(sound_of(line, self.controller.flight))
        else:
            super()._act_out(line)

    def _masthead(self, flight: Flight) -> Masthead:
        return replace(super()._masthead(flight), subtitle=f"{self.tour.bomber.type} · {self.tour.info.name}")

    def _squadrons_masthead(self, view: SkyView, main: Flight) -> Masthead:
        tour, hers, flights = self.tour, masthead_of(self.tour, main), self.controller.raid.raid.flights
        counted_in = (Whereabouts.TOGETHER, Whereabouts.APART) if tour.info.night else (Whereabouts.TOGETHER,)
        number = sum(bomber.whereabouts in counted_in for bomber in view.bombers)
        label = "At base" if view.zone == 1 else "Not lost" if tour.info.night else "In formation"
        bombing = mean_bombing(flights.values())
        facts = (
            *hers.facts[:2],
            Fact(label, f"{number} of {len(flights)}", alert=number < len(flights)),
            *[Fact("Cover", capital(main.cover or "none"))] * (not tour.info.night),
            Fact("Bombing", _UNKNOWN if bombing is None else f"{bombing:.0f}% mean"),
        )
        subtitle = f"{strength(len(flights), tour.bomber.type)} · {tour.info.unit}"
        return Masthead(tour.info.name, subtitle, hers.progress, facts)

    def _ask(self) -> BarContent:
        ask = self._prompts.ask(self.decision, super()._ask)
        new_to_it = ask.hint == "take_off" and _HINT not in self.settings.hints_seen
        return replace(ask, hint=_HINT) if new_to_it else ask

    def _change_places(self) -> None:
        PlacesDialog(self, self.tour, self._form_up).open()

    def _form_up(self, names: dict[int, str]) -> None:
        """The briefing is given again, with the same dice."""
        self.controller.stop()
        self.tour.withdraw_briefing()
        self.tour.form_up(names)
        self.resume()
