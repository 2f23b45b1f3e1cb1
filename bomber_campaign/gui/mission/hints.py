"""Short advice for a newcomer, each piece shown until he has once acted on it."""

from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label, Notice
from bomber_campaign.gui.kit.look.metrics import PADDING
from bomber_campaign.gui.kit.surfaces import STRETCH, Room, column, row
from bomber_campaign.gui.settings import Settings

HINTS = {
    "take_off": "Fly out, bomb the target and get home. Space always takes the suggested step. "
    "In flight, P pauses.",
    "squadron": "You fly one bomber, and the autopilot flies the rest. Q shows the formation, "
    "where you can take any of them over.",
    "turns_end": "The buttons beside the next step are optional. Click any roll in the log to see its chart.",
    "guns": "Each blue card is a gun, with the roll it needs. They are laid well already, so Space will do. "
    "By keys: the gunner’s number, then a fighter’s.",
    "drive_off": "The most dangerous fighters are marked already. Space sends the escort after them.",
    "evade": "Evading spoils their aim and ours. It pays when our guns have little chance anyway.",
    "suggestion": "The big button now holds a suggestion. G goes on without it, and U takes it back.",
    "choice": "Each card says what follows from it. The suggested one is chosen already.",
    "landing": "Two dice decide the landing, less the damage. If the odds are bad, men can jump first.",
    "foot": "A rabbit’s foot buys one roll again, of those since your last decision. It keeps until spent.",
    "dice": "Roll your own dice, type the number on each, and press Enter. The game adds the modifiers.",
}


class HintCard(Room):
    """It shows a notice if there is one, else the hint for the decision in hand."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self._hint = settings, ""
        self.title, self.words = Label(style="heading"), Notice(wrap=True)
        self.off = KeyButton("No more hints")
        self.off.setFixedHeight(28)
        self.off.clicked.connect(self._turn_off)
        layout = column(row(self.title, STRETCH, self.off), self.words, spacing=4)
        layout.setContentsMargins(PADDING, 8, 12, 10)
        self.setLayout(layout)
        self.setAccessibleName("Hint")
        self.hide()

    def show_hint(self, hint: str, notice: tuple[str, str] | None) -> None:
        wanted = self._settings.hints and hint in HINTS and hint not in self._settings.hints_seen
        self._hint = hint if wanted and not notice else ""
        title, words = notice or ("Hint", HINTS.get(self._hint, ""))
        self.title.setText(title)
        self.words.setText(words)
        self.off.setVisible(not notice)
        self.setVisible(bool(words))

    def mark_seen(self) -> None:
        if hint := self._hint:
            self._settings.hints_seen = (*self._settings.hints_seen, hint)

    def _turn_off(self) -> None:
        self._settings.hints = False
