"""The way from a debriefing to its return, for a mission that was flown to an order."""

from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit.action_bar import Action
from bomber_campaign.saves.kept_returns import missions_returned
from bomber_campaign.saves.saved_tour import SavedTour


def return_actions(tour: SavedTour) -> list[Action]:
    ordered = tour.mission.id in missions_returned(tour.file.db)
    return [
        Action("return", "Return by post", "P", "Add your own words, and save it for the organiser")
    ] * ordered


def show_return(tour: SavedTour, parent: QWidget) -> None:
    from bomber_campaign.gui.group.return_dialog import open_return_dialog

    open_return_dialog(tour, parent)
