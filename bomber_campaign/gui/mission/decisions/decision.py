"""What every decision has: words, buttons, and perhaps cards or a part to play on the board."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from bomber_campaign.campaign.tour import Tour
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.mission.board.board_view import BoardView
from bomber_campaign.gui.mission.controller import Controller
from bomber_campaign.referee.questions import Answer
from bomber_campaign.rules.state import Flight


@dataclass(frozen=True)
class MissionContext:
    """What a decision works with. Dialogs open over `screen`."""

    tour: Tour
    controller: Controller
    screen: QWidget

    @property
    def flight(self) -> Flight:
        return self.controller.flight

    def surname(self, role: str) -> str:
        return self.tour.crew[role].surname


@dataclass(frozen=True)
class BarButton:
    action: Action
    press: Callable[[], object]


@dataclass(frozen=True)
class BarContent:
    """The action bar's words and buttons. `hint` names the advice that a newcomer gets."""

    headline: str
    detail: str
    primary: BarButton
    secondary: tuple[BarButton, ...] = ()
    hint: str = ""


@dataclass(frozen=True)
class AnswerCard:
    answer: Answer
    label: str
    consequence: str


class Decision:
    """It holds the player's choice, starting from the suggestion, until the primary button gives it."""

    def __init__(self, context: MissionContext) -> None:
        self.context = context
        self.successor: Decision | None = None
        """Set when it has been declined, and another takes its place at the same prompt."""

    def ask(self) -> BarContent:
        raise NotImplementedError

    def on_board(self, view: BoardView) -> BoardView:
        return view
