"""The player's own dice."""

from bomber_campaign.charts.dice import Dice, Faces
from bomber_campaign.english import counted
from bomber_campaign.gui.charts.chart_pages import title_of
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.kit.buttons import key_names
from bomber_campaign.gui.mission.captions import reasons
from bomber_campaign.gui.mission.decisions.decision import Ask, Button, Decision, Desk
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
    def __init__(self, desk: Desk, wanted: DiceWanted) -> None:
        super().__init__(desk)
        self.chart, self._modifiers = wanted.chart, wanted.modifiers
        self.typed = self.problem = ""

    @property
    def request(self) -> str:
        dice = self.chart.dice
        return f"Roll {counted(dice.count, 'die', 'dice')}" + ", tens first" * (dice.name == "d66")

    def ask(self) -> Ask:
        chart = self.chart
        about = ", ".join(filter(None, (title_of(self.desk.tour.theatre, chart.id), chart.case)))
        modifiers = reasons(self._modifiers)
        detail = f"The game adds {modifiers}." if modifiers else "There are no modifiers."
        own = Action("game_dice", key_names("Use the game’s dice (Ctrl+D)"))
        return Ask(
            f"{self.request} on {chart.id}" + f" · {about}" * bool(about),
            detail,
            Button(Action("dice", "Enter the roll", "Enter"), self._give),
            (Button(own, lambda: self.desk.controller.use_real_dice(False)),),
            "dice",
        )

    def _give(self) -> None:
        try:
            faces = read_faces(self.typed, self.chart.dice)
        except ValueError as error:
            self.problem = str(error)
        else:
            self.desk.controller.give_dice(faces)
