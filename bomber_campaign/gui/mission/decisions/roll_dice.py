"""The player's own dice."""

from dataclasses import replace

from bomber_campaign.charts.dice import Dice, Faces
from bomber_campaign.english import capital, counted
from bomber_campaign.gui.charts.chart_pages import title_of
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.kit.buttons import key_names
from bomber_campaign.gui.mission.board.board_view import BoardItem, BoardView
from bomber_campaign.gui.mission.decisions.decision import BarButton, BarContent, Decision, MissionContext
from bomber_campaign.gui.mission.prospects import reasons
from bomber_campaign.referee.questions import DiceWanted


def read_faces(typed: str, dice: Dice) -> Faces:
    """Raises ValueError, with the reason. A total is no good: 11 and 12 could be either."""
    words = typed.replace(",", " ").split()
    if dice.sides < 10:
        words = list("".join(words))
    if not all(word.isascii() and word.isdigit() for word in words):
        raise ValueError("Type only the numbers on the dice.")
    if len(words) != dice.count:
        wanted = "one number" if dice.count == 1 else "each die’s number, not their total"
        raise ValueError(f"This roll takes {counted(dice.count, 'die', 'dice')}: type {wanted}.")
    for word in words:
        if not 1 <= int(word) <= dice.sides:
            raise ValueError(f"A die shows 1 to {dice.sides}, not {word}.")
    return tuple(map(int, words))


class RollDice(Decision):
    def __init__(self, context: MissionContext, wanted: DiceWanted) -> None:
        super().__init__(context)
        self.chart, self._modifiers = wanted.chart, wanted.modifiers
        self.typed = self.problem = ""
        flight, facts = context.flight, context.controller.session.roll_concerns()
        fighters = flight.wave.fighters if flight.wave else []
        self._man, self._gun = str(facts.get("man", "")), flight.aircraft.guns.get(str(facts.get("gun")))
        self._fighter = next((each for each in fighters if each.number == facts.get("number")), None)

    @property
    def request(self) -> str:
        dice = self.chart.dice
        return f"Roll {counted(dice.count, 'die', 'dice')}" + ", tens first" * (dice.name == "d66")

    def ask(self) -> BarContent:
        chart = self.chart
        about = ", ".join(filter(None, (title_of(self.context.tour.theatre, chart.id), chart.case)))
        modifiers = reasons(self._modifiers)
        detail = f"The game adds {modifiers}." if modifiers else "There are no modifiers."
        own = Action("game_dice", key_names("Use the game’s dice (Ctrl+D)"))
        roll, who = f"{self.request} on {chart.id}" + f" · {about}" * bool(about), self._who()
        return BarContent(
            who or roll,
            f"{roll}. {detail}" if who else detail,
            BarButton(Action("dice", "Enter the roll", "Enter"), self._give),
            (BarButton(own, lambda: self.context.controller.use_real_dice(False)),),
            "dice",
        )

    def on_board(self, view: BoardView) -> BoardView:
        guns = [BoardItem("gun", gun.id) for gun in view.guns if self._gun and gun.id == self._gun.gun]
        fighters = [BoardItem("fighter", str(self._fighter.number))] if self._fighter else []
        return replace(view, marked=(*guns, *fighters))

    def _who(self) -> str:
        """Such as "Sawyer, top turret, at the Me 109 at 12 high"."""
        who = [self.context.surname(self._man)] if self._man else []
        who += [self._gun.name.lower()] if self._gun else []
        if fighter := self._fighter:
            name = self.context.flight.theatre.fighters[fighter.type].name
            who.append(f"{'at ' * bool(who)}the {name} at {fighter.position}")
        return capital(", ".join(who))

    def _give(self) -> None:
        try:
            faces = read_faces(self.typed, self.chart.dice)
        except ValueError as error:
            self.problem = str(error)
        else:
            self.context.controller.give_dice(faces)
