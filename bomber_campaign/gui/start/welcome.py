"""What stands in the place of the list of tours until there is one."""

from PySide6.QtWidgets import QLayout

from bomber_campaign.gui.kit.badges import Icon
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import STRETCH, Rule, Scroll, column, row

_STEPS = (
    ("target", "Be briefed", "The dice choose your target, and your place in the formation."),
    ("flak", "Fight your way in", "Fly zone by zone through fighters and flak. You lay the guns."),
    ("bomb", "Bomb, and turn for home", "Nurse the engines, move the crew, and know when to jump."),
    ("medal", "Finish the tour", "Men become aces, or absent friends. Every roll is kept in the log."),
)


class Welcome(Scroll):
    def __init__(self) -> None:
        none_yet = Label("None yet. Each is saved as you fly it, and waits for you here.", "note", wrap=True)
        steps = (_step(*step) for step in _STEPS)
        super().__init__(
            column(none_yet, Rule(faint=True), Label("How it goes", "heading"), *steps, STRETCH, spacing=16)
        )


def _step(icon: str, title: str, detail: str) -> QLayout:
    words = column(Label(title, "value"), Label(detail, tone="muted", wrap=True), spacing=2)
    return row(Icon(icon, tone="heading", px=28), words, spacing=12)
