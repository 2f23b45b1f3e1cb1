"""The line at the foot of a dialog that says how copying or saving went."""

from collections.abc import Callable
from pathlib import Path

from bomber_campaign.gui.kit.labels import Notice, Style
from bomber_campaign.records.reports.exporting import CannotExport, write_export


class SaveStatus(Notice):
    def __init__(self, style: Style = "note") -> None:
        super().__init__(style=style, wrap=True)

    def say(self, words: str, failed: bool = False) -> None:
        self.setText(words)
        self.set_tone("alert" if failed else "muted")

    def say_copied(self) -> None:
        self.say("Copied. Paste it where you like.")

    def save(self, content: Callable[[], bytes], path: Path, then: str = "") -> bool:
        """Whether it was saved. `then` tells the player what to do with the file."""
        try:
            write_export(content(), path)
        except CannotExport as error:
            self.say(f"Not saved. {error}.", failed=True)
            return False
        self.say(f"Saved as {path}. {then}".strip())
        return True
