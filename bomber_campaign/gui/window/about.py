"""What the game is, and whom it owes."""

from importlib import metadata

from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing

_WHAT = (
    "An unofficial fan work, free under the MIT licence. It is not made or endorsed by the designers or "
    "publishers of any game named here."
)
_CREDITS = (
    "The campaigns follow B-17: Queen of the Skies (Avalon Hill, 1983) and three variants: James Meldrum’s "
    "B-17G, in The General 20/6; the Fifteenth Air Force, in The General 23/1; and, for the Lancaster, "
    "“The Battle of Berlin”. The battles are based on the Junior General bomber rules, "
    "Blue Sky / White Star and Wings of Glory.\n\n"
    "Coastlines: Natural Earth, in the public domain. Type: Barlow, Barlow Condensed, Courier Prime and "
    "Libre Baskerville, under the SIL Open Font License. Built with Qt for Python, under the LGPL."
)


def version() -> str:
    try:
        return metadata.version("bomber-campaign")
    except metadata.PackageNotFoundError:
        return "(from source)"


def show_about(parent: QWidget) -> None:
    picture = ShipDrawing()
    picture.setFixedHeight(150)
    words = (Label(_WHAT, wrap=True), Label("Credits", "heading"), Label(_CREDITS, "note", wrap=True))
    dialogs.Dialog(
        parent, f"Bomber Campaign {version()}", picture, *words, accept="Close", cancel=None
    ).open()
