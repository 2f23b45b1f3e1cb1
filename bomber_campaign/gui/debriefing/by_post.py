"""The way from a debriefing to its return, for a mission that was flown to an order."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.saves.kept_returns import missions_returned
from bomber_campaign.saves.saved_tour import SavedTour


def return_actions(tour: SavedTour) -> list[Action]:
    ordered = tour.mission.id in missions_returned(tour.file.db)
    return [
        Action("return", "Return by post", "P", "Add your own words, and save it for the organiser")
    ] * ordered


def would_lose_return(tour: SavedTour) -> bool:
    """A tour keeps its returns, but a practice mission has no file."""
    landed = tour.raid_in_hand is not None and tour.raid_in_hand.raid.over
    return bool(tour.practice and landed and not tour.return_saved and return_actions(tour))


def warn_of_return(tour: SavedTour, parent: QWidget, leave: Callable[[], object]) -> None:
    message = Label("This was a practice mission, so its return will be gone once you leave.", wrap=True)
    dialog = dialogs.Dialog(parent, "The return is not saved", message, accept="Save it…", cancel="Stay")
    dialog.accepted.connect(lambda: show_return(tour, parent))
    dialog.buttons.insertWidget(0, anyway := KeyButton("Leave without it", "L"))
    anyway.clicked.connect(dialog.reject)
    anyway.clicked.connect(leave)
    dialog.open()


def show_return(tour: SavedTour, parent: QWidget) -> None:
    from bomber_campaign.gui.group.return_dialog import open_return_dialog

    open_return_dialog(tour, parent)
