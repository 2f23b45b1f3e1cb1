"""All that hovering over the ship's panel would tell, on one page that a keyboard can reach."""

from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from bomber_campaign.english import capital
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.mission.ship.ship_view import ShipView


class DamageReport(Dialog):
    def __init__(self, parent: QWidget, ship: ShipView) -> None:
        page = QTextEdit(readOnly=True, tabChangesFocus=True)
        page.setAccessibleName("Damage report")
        super().__init__(parent, "Damage report", page, accept="Close", cancel=None)
        self.page = page
        for title, detail in _items(ship):
            self._add(title, detail)
        page.moveCursor(QTextCursor.MoveOperation.Start)
        page.setFocus()
        self.resize(theme.scaled(560), min(600, parent.window().height() - 100))

    def _add(self, title: str, detail: str) -> None:
        cursor, bold, plain = self.page.textCursor(), QTextCharFormat(), QTextCharFormat()
        bold.setFont(theme.font("bold", 14))
        bold.setForeground(theme.inks(self).heading)
        cursor.insertText(f"{title}\n", bold)
        cursor.insertText(f"{detail}\n\n" if detail else "\n", plain)


def _items(ship: ShipView) -> list[tuple[str, str]]:
    """The gravest first, and of the crew only those with something amiss."""
    damage = [(f"{note.title}: {note.detail}", note.tip) for note in ship.callouts]
    holes = [(part.tip, "") for part in ship.parts]
    amiss = [man for man in ship.crew if man.trouble or any(gun.tip for gun in man.guns)]
    men = [(title, detail) for title, _, detail in (man.description.partition("\n") for man in amiss)]
    return [(capital(ship.note), ""), *([*damage, *men, *holes] or [("No damage, and nobody hurt.", "")])]
