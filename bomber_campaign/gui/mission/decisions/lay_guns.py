"""Laying the guns."""

from dataclasses import replace

from bomber_campaign.english import capital, number_word, plural
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission import advice
from bomber_campaign.gui.mission.board.board_pictures import picture_shots
from bomber_campaign.gui.mission.board.board_view import BoardView, GunView, Mode
from bomber_campaign.gui.mission.decisions.decision import BarButton, BarContent, Decision, MissionContext
from bomber_campaign.rules.combat.aiming import Guns, why_silent
from bomber_campaign.rules.options.spray_fire import SPRAY_FIRE
from bomber_campaign.rules.state import Shot


class LayGuns(Decision):
    def __init__(self, context: MissionContext, question: Guns) -> None:
        super().__init__(context)
        self._question = question
        self._best: dict[str, str] = advice.answer_to(context.flight, question)
        self._laid = dict(self._best)
        self._spraying = False
        self.in_hand: str | None = None
        """The gun that is waiting for a target."""

    def aim(self, gun: str, fighter: str) -> None:
        """A man fires one gun, so his other falls silent."""
        stations = self._question.stations
        self._laid = {other: aim for other, aim in self._laid.items() if stations[other] != stations[gun]}
        self._laid[gun] = next(shot.answer for shot in self._shots(gun) if int(fighter) in shot.fighters)

    def hold(self, gun: str | None) -> None:
        self._laid.pop(gun or "", None)

    def ask(self) -> BarContent:
        fire = Action("fire", "Fire" if self._laid else "Hold all fire")
        best = Action("best_aim", "Best aim", "B", "Lay the guns as suggested.", self._laid != self._best)
        hold = Action("hold", "Hold fire", "H", "Choose a gun first.", self.in_hand in self._laid)
        clear = Action("clear", "Clear all", "C", "Take every gun off its target.", bool(self._laid))
        buttons = (
            BarButton(best, self._lay_as_suggested),
            *([self._spray_switch()] if SPRAY_FIRE in self.context.flight.options else []),
            BarButton(hold, lambda: self.hold(self.in_hand)),
            BarButton(clear, self._laid.clear),
        )
        return BarContent(self._headline(), self._detail(), BarButton(fire, self._fire), buttons, "guns")

    def on_board(self, view: BoardView) -> BoardView:
        return replace(view, mode=Mode.AIM, guns=tuple(self._ready(gun) for gun in view.guns))

    def _fire(self) -> None:
        self.context.controller.answer(dict(self._laid))

    def _lay_as_suggested(self) -> None:
        self._laid = dict(self._best)

    def _shots(self, gun: str) -> list[Shot]:
        """One way to fire at each fighter: spray if that is switched on and possible, else aimed."""
        shots = self._question.shots.get(gun, ())
        sprays = [shot for shot in shots if shot.kind == "spray" and self._spraying]
        sprayed = {number for shot in sprays for number in shot.fighters}
        return sprays + [shot for shot in shots if shot.kind != "spray" and shot.fighters[0] not in sprayed]

    def _ready(self, gun: GunView) -> GunView:
        flight = self.context.flight
        laid = [shot for shot in self._question.laid(self._laid) if shot.gun == gun.id]
        silenced = flight.wave and gun.id in flight.wave.silent_guns
        return replace(
            gun,
            shots=picture_shots(flight, self._shots(gun.id)),
            laid=picture_shots(flight, laid),
            status=gun.status if silenced or why_silent(flight, flight.aircraft.guns[gun.id]) else "",
        )

    def _spray_switch(self) -> BarButton:
        possible = any(shot.kind == "spray" for shots in self._question.shots.values() for shot in shots)
        bursts = self.context.flight.figures.spray_bursts
        tip = (
            f"A gun spends {bursts} bursts on every fighter at one position "
            "abeam, astern or below. It may turn them away, or jam."
        )
        return BarButton(
            Action("spray", "Spray fire", "S", tip, possible, self._spraying), self._switch_spray
        )

    def _switch_spray(self) -> None:
        """The gun in hand changes over at once."""
        self._spraying = not self._spraying
        for shot in self._question.laid(self._laid):
            if shot.gun == self.in_hand:
                self.aim(shot.gun, str(shot.fighters[0]))

    def _headline(self) -> str:
        guns = len(self._laid)
        fighters = len({number for shot in self._question.laid(self._laid) for number in shot.fighters})
        if not guns:
            return "No gun is laid." if self._best else "No shot is worth its ammunition."
        laid = f"{number_word(guns)} {plural(guns, 'gun is', 'guns are')} laid"
        return capital(f"{laid} on {number_word(fighters)} {plural(fighters, 'fighter')}.")

    def _detail(self) -> str:
        if gun := self.context.flight.aircraft.guns.get(self.in_hand or ""):
            return f"Now choose a fighter for the {gun.name.lower()}."
        if self._spraying:
            return "Choose a gun, then a fighter, to spray."
        return "Choose a gun, then a fighter, to change its target."
