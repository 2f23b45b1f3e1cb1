"""Asking before a rewind."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit import dialogs
from bomber_campaign.narration.narrator import LogLine


def confirm_rewind(parent: QWidget, line: LogLine, then: Callable[[], object]) -> None:
    message = (
        f"Play goes back to just after “{line.text}”\n\n"
        "Everything later is forgotten, and the record will show a rewind. "
        "The game’s dice will fall the same way again."
    )
    dialogs.confirm(parent, "Rewind?", message, then, accept="Rewind")
