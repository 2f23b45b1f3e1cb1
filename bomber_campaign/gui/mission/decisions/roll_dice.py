"""The player's own dice."""

from collections.abc import Callable
from dataclasses import replace

from bomber_campaign.charts.dice import Dice, Faces
from bomber_campaign.charts.theatre import Theatre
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


class TypedRoll:
    """A roll that is wanted, in the air or on the ground, and what has been typed for it."""

    def __init__(self, wanted: DiceWanted) -> None:
        self.wanted, self.chart = wanted, wanted.chart
        self.typed = self.problem = ""

    @property
    def request(self) -> str:
        dice = self.chart.dice
        return f"Roll {counted(dice.count, 'die', 'dice')}" + ", tens first" * (dice.name == "d66")

    def words(self, theatre: Theatre, who: str) -> tuple[str, str]:
        """The action bar's headline and detail."""
        chart, modifiers = self.chart, reasons(self.wanted.modifiers)
        about = ", ".join(filter(None, (title_of(theatre, chart.id), chart.case)))
        detail = f"The game adds {modifiers}." if modifiers else "There are no modifiers."
        roll = f"{self.request} on {chart.id}" + f" · {about}" * bool(about)
        return (who, f"{roll}. {detail}") if who else (roll, detail)

    def give(self, to: Callable[[Faces], object]) -> None:
        """Unless there is a `problem` with what has been typed."""
        try:
            faces = read_faces(self.typed, self.chart.dice)
        except ValueError as error:
            self.problem = str(error)
        else:
            to(faces)


def dice_actions() -> tuple[Action, Action]:
    """To enter the roll, and to leave it to the game."""
    own = Action("game_dice", key_names("Use the game’s dice (Ctrl+D)"))
    return Action("dice", "Enter the roll", "Enter"), own


class RollDice(Decision, TypedRoll):
    def __init__(self, context: MissionContext, wanted: DiceWanted) -> None:
        Decision.__init__(self, context)
        TypedRoll.__init__(self, wanted)
        flight, facts = context.flight, context.controller.session.roll_concerns()
        fighters = flight.wave.fighters if flight.wave else []
        self._man, self._gun = str(facts.get("man", "")), flight.aircraft.guns.get(str(facts.get("gun")))
        self._fighter = next((each for each in fighters if each.number == facts.get("number")), None)

    def ask(self) -> BarContent:
        controller, (enter, own) = self.context.controller, dice_actions()
        return BarContent(
            *self.words(self.context.tour.theatre, self._who()),
            BarButton(enter, lambda: self.give(controller.give_dice)),
            (BarButton(own, lambda: controller.use_real_dice(False)),),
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
