"""Small things to look at, as widgets for layouts: the rubber stamp, icons, dice and big figures."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from bomber_campaign.gui.kit.labels import Label, Tone
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, emblems, icons
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.kit.surfaces import column

_STAMP_TILT = -7


class _Badge(Painted):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


class Stamp(_Badge):
    """A rubber stamp, such as ACE or VICTORY."""

    def __init__(self, words: str, icon: str = "", tone: Tone = "alert", px: int = 26) -> None:
        super().__init__(words)
        self._px = px
        self.set_words(words, icon, tone)

    def set_words(self, words: str, icon: str = "", tone: Tone = "alert") -> None:
        self.words, self._icon, self._tone = words, icon, tone
        self.setAccessibleName(words)
        self.restyle()

    def sizeHint(self) -> QSize:
        return QTransform().rotate(_STAMP_TILT).mapRect(self._frame()).size().toSize() + QSize(4, 4)

    def paint(self, painter: QPainter) -> None:
        inks, frame, px = theme.inks(self), self._frame(), theme.scaled(self._px)
        colour = getattr(inks, self._tone)
        with draw.at(painter, QRectF(self.rect()).center(), _STAMP_TILT):
            draw.box(painter, frame, None, colour, 2.5)
            draw.box(painter, frame.adjusted(5, 5, -5, -5), None, colour, radius=2)
            if self._icon:
                icons.paint(
                    painter,
                    self._icon,
                    QPointF(frame.left() + 12 + px / 3, 0),
                    colour,
                    inks.ground,
                    px * 0.65,
                )
            draw.text(painter, frame.right() - 12, 0, self.words.upper(), self._face(), colour, draw.RIGHT)

    def _face(self) -> QFont:
        return theme.font("head", self._px, 3)

    def _frame(self) -> QRectF:
        px = theme.scaled(self._px)
        span = draw.width(self.words.upper(), self._face()) + 27 + (px * 0.75 if self._icon else 0)
        return draw.around(QPointF(), span, px + 20)


class Icon(_Badge):
    """One of `icons.NAMES`. `meaning` is what a screen reader and the tooltip say."""

    def __init__(self, name: str, meaning: str = "", tone: Tone = "text", px: int = 16) -> None:
        super().__init__(meaning)
        self._name, self._tone, self._px = name, tone, px

    def sizeHint(self) -> QSize:
        return QSize(theme.scaled(self._px) + 2, theme.scaled(self._px) + 2)

    def tip_at(self, point: QPointF) -> str:
        return self.accessibleName()

    def paint(self, painter: QPainter) -> None:
        inks, centre = theme.inks(self), QRectF(self.rect()).center()
        icons.paint(
            painter, self._name, centre, getattr(inks, self._tone), inks.ground, theme.scaled(self._px)
        )


class DiceFaces(_Badge):
    """A row of dice faces."""

    def __init__(self, faces: Sequence[int] = (), px: int = 18) -> None:
        super().__init__("")
        self._px = px
        self.set_faces(faces)

    def set_faces(self, faces: Sequence[int]) -> None:
        self._faces = tuple(faces)
        self.setAccessibleName("Dice: " + ", ".join(map(str, faces)))
        self.restyle()

    def sizeHint(self) -> QSize:
        return QSize(len(self._faces) * (theme.scaled(self._px) + 3), theme.scaled(self._px))

    def paint(self, painter: QPainter) -> None:
        size = theme.scaled(self._px)
        for index, face in enumerate(self._faces):
            emblems.die(painter, index * (size + 3), self.height() / 2, face, size, theme.inks(self).line)


class Figure(QWidget):
    """A big number over its caption: 19, MISSIONS."""

    def __init__(self, value: str, caption: str) -> None:
        super().__init__()
        self.value, self.caption = Label(value, "display"), Label(caption, "caption")
        for label in (self.value, self.caption):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.value, self.caption, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
