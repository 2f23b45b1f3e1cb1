"""Cards to choose between."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QSizePolicy, QWidget

from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, icons
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, column, row


class Card(QAbstractButton):
    """A checkable card: a title, a few lines, and any widgets to look at. A tick marks it chosen."""

    def __init__(self, title: str, detail: str = "", *content: Item) -> None:
        super().__init__()
        self.title, self.detail = Label(title, "value"), Label(detail, "note", wrap=True)
        self._column = column(row(self.title, 24), self.detail, *content, STRETCH, spacing=4, margin=12)
        self.setLayout(self._column)
        self.detail.setVisible(bool(detail))
        for child in self.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setCheckable(True)
        self.setAccessibleName(title)
        self.setAccessibleDescription(detail)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._column.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        inks, rect, chosen = theme.inks(self), QRectF(self.rect()).adjusted(3, 3, -3, -3), self.isChecked()
        fill = inks.raised if self.underMouse() and self.isEnabled() and not chosen else inks.field
        mark = QPointF(rect.right() - 17, self.title.geometry().center().y() + 1)
        with draw.painting(self) as painter:
            if chosen:
                draw.box(painter, rect, fill, inks.heading, 2)
                draw.disc(painter, mark, 9, inks.heading)
                icons.paint(painter, "tick", mark, inks.ground, inks.heading, 12)
            else:
                draw.box(painter, rect, fill if self.isEnabled() else None, inks.line)
                draw.disc(painter, mark, 8, None, inks.line, 1.2)
            if self.hasFocus():
                draw.focus_ring(painter, QRectF(self.rect()), inks.text)


class CardGroup(QButtonGroup):
    """Keeps one card chosen, by click or arrow keys. Lay the cards out yourself."""

    chosen = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.cards: dict[str, Card] = {}
        self.buttonToggled.connect(self._toggled)

    def add(self, card_id: str, card: Card) -> Card:
        card.setObjectName(card_id)
        self.cards[card_id] = card
        self.addButton(card)
        return card

    def clear(self) -> None:
        for card in self.cards.values():
            self.removeButton(card)
            card.hide()
            card.deleteLater()
        self.cards.clear()

    def choose(self, card_id: str) -> None:
        self.cards[card_id].setChecked(True)

    def current(self) -> str | None:
        return next((card_id for card_id, card in self.cards.items() if card.isChecked()), None)

    def _toggled(self, card: QAbstractButton, checked: bool) -> None:
        if checked:
            self.chosen.emit(card.objectName())
