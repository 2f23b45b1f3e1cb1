"""What is drawn of a man wherever he is shown: his strain, and his state in words."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from bomber_campaign.campaign.airfield.view import GroundView, ManView
from bomber_campaign.english import counted
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import draw

_WIDEST_PIP = 8.4
_MOST_PIPS = 20


def about(man: ManView) -> list[str]:
    """All that his card has, and all that it has no room for."""
    record = f"{man.trade}, {counted(man.missions, 'mission')}, {counted(man.kills, 'kill')}."
    strain = f"Strain {man.strain}. {man.nerve_costs}".strip() * bool(man.nerve)
    return [strain, *(f"{gift.name}: {gift.meaning}" for gift in man.gifts), man.note, record]


def name_within(man: ManView, face: QFont, room: float) -> str:
    return man.airman.name if draw.width(man.airman.name, face) <= room else man.airman.surname


def paint_strain(
    painter: QPainter, left: float, right: float, y: float, man: ManView, view: GroundView, inks: Inks
) -> None:
    """Pips in fives, and the word for it, which gives way to them unless it is a warning."""
    if not man.nerve:
        return
    worn = bool(man.nerve_costs)
    face = draw.caps_font(13) if worn else theme.font("body", 13)
    pips = min(_MOST_PIPS, max(1, view.spent_at))
    gaps = 3 * ((pips - 1) // 5)
    word = draw.width("spent", draw.caps_font(13)) + 3  # The widest, so that every man's pips line up.
    if worn or right - left - word - gaps > 5 * pips:
        draw.text(painter, right, y, man.nerve, face, inks.alert if worn else inks.muted, draw.RIGHT)
        right -= word
    pitch, full = min(_WIDEST_PIP, (right - left - gaps) / pips), man.strain * pips // max(1, view.spent_at)
    for pip in range(pips):
        box = QRectF(left + pip * pitch + pip // 5 * 3, y - 4.5, pitch - 1.4, 9)
        painter.setPen(draw.pen(inks.line if pip >= full else inks.alert if worn else inks.muted, 0.9))
        painter.setBrush(inks.ground if pip >= full else inks.alert if worn else inks.muted)
        painter.drawRoundedRect(box.adjusted(0.4, 0, -0.4, 0), 1, 1)
