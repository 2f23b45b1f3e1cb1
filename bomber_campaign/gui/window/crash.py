"""An unexpected error: written to a log, and shown with what is needed to reproduce it."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from bomber_campaign import paths
from bomber_campaign.campaign.reproduce import reproduction
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.window.about import version
from bomber_campaign.saves.saved_tour import SavedTour

_LARGEST_LOG = 1_000_000


def report_of(error: BaseException, tour: SavedTour | None) -> str:
    """It is a script as it stands, since all but the script is in comments."""
    when = f"Bomber Campaign {version()} on {platform.platform()}, {datetime.now():%Y-%m-%d %H:%M:%S}"
    lines = [when, *"".join(traceback.format_exception(error)).splitlines()]
    try:
        script = reproduction(tour, tour.in_hand.session) if tour and tour.in_hand else ""
    except Exception as another:  # Whatever broke the mission must not also lose the report of it.
        script = ""
        lines.append(f"No script could be written: {another!r}")
    return "\n".join([script, *(f"# {line}" for line in lines), ""]).lstrip()


def log(report: str) -> Path | None:
    """Returns the log's path, if it could be written."""
    path = paths.home() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{report}\n")
    except OSError:
        return None
    return path


class CrashDialog(dialogs.Dialog):
    def __init__(self, parent: QWidget, error: BaseException, report: str, in_tour: bool) -> None:
        path, details = log(report), QPlainTextEdit(report)
        safe = "Your tour is safe, and goes on from its last step. " if in_tour else ""
        kept = f"This report is also in {path}." if path else "This report could not be written to the log."
        super().__init__(
            parent,
            "Something went wrong",
            Label(f"{type(error).__name__}: {error}"[:300], "bold", tone="alert", wrap=True),
            Label(f"The fault is the game's, not yours. {safe}{kept}", wrap=True),
            details,
            accept="Go on",
            cancel="Start screen" if in_tour else None,
        )
        self.details, self.copy_button = details, KeyButton("Copy the report")
        details.setReadOnly(True)
        details.setFont(theme.font("typed", 13))
        details.setAccessibleName("The report")
        self.copy_button.clicked.connect(self._copy)
        self.buttons.insertWidget(0, self.copy_button)
        self.resize(820, 540)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())
        self.copy_button.set_label("Copied")
