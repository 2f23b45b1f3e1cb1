"""What the game is, and whom it owes."""

from importlib import metadata

from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.ship.drawing import ShipDrawing

_WHAT = (
    "An unofficial fan work, free under the MIT licence. It is not made or endorsed by the designers or "
    "publishers of any game named here."
)
_CREDITS = (
    "The campaigns follow B-17: Queen of the Skies, by Glen Frank, published by Avalon Hill, and its "
    "B-17G, Fifteenth Air Force and Lancaster variants. The battles are based on the Junior General bomber "
    "rules, Blue Sky / White Star and Wings of Glory.\n\n"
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
