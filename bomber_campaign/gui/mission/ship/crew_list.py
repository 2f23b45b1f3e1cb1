"""The crew, a row to a station, with each gun's ammunition."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access.speech import spoken
from bomber_campaign.gui.kit.access.stand_ins import SpokenPart
from bomber_campaign.gui.kit.access.walked import Walked
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import PADDING, metrics
from bomber_campaign.gui.kit.paint import draw, emblems, icons
from bomber_campaign.gui.kit.paint.faces import paint_face
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.gui.mission.ship.ship_view import CrewRow, GunLoad, Health

_PIPS_IN_A_LINE = 24
_MOST_PIP_LINES = 3
_LEAST_PITCH = 12
_FACE_LEFT = PADDING + 21
_LARGEST_FACE = 32
_NOBODY = "No one"


class CrewLine(Painted):
    """One man: two lines if it is given the height, else one."""

    clicked = Signal(str)

    def __init__(self, man: CrewRow) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.among_faces = False
        """Whether to leave room for a face, so that an empty station lines up with the rest."""
        self.show_man(man)

    def show_man(self, man: CrewRow) -> None:
        self.man = man
        tips.set_tip(self, man.description)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(300, theme.scaled(41))

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 22)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self.man.station)

    def paint(self, painter: QPainter) -> None:
        inks, man, middle = theme.inks(self), self.man, self.height() / 2
        if man.health in emblems.HEALTH_ICONS:
            painter.fillRect(self.rect(), theme.fade(theme.palette().accent, 0.14))
        painter.fillRect(QRectF(PADDING, 0, self.width() - 2 * PADDING, 1), inks.raised)
        emblems.token(painter, QPointF(PADDING + 9, middle), man.number, man.health, inks)
        if man.portrait:
            side = self._text_left - _FACE_LEFT - 6
            paint_face(painter, QRectF(_FACE_LEFT, middle - side / 2 + 0.5, side, side), man.portrait, self)
        right = self._paint_guns(painter) - 6
        if self._roomy():
            self._paint_name(painter, man.name or _NOBODY, middle - theme.scaled(8), right)
            self._paint_role(painter, middle + theme.scaled(9), right)
        else:
            self._paint_one_line(painter, middle, right)

    @property
    def _text_left(self) -> int:
        # In steps of four, so that rows which differ by a pixel have faces of one size.
        return _FACE_LEFT + 6 + min(_LARGEST_FACE, (self.height() - 2) // 4 * 4) * self.among_faces

    def _roomy(self) -> bool:
        return self.height() >= theme.scaled(35)

    def _paint_name(self, painter: QPainter, name: str, y: float, right: float) -> float:
        inks, man = theme.inks(self), self.man
        wound = (
            [emblems.HEALTH_ICONS[man.health]] if man.health in emblems.HEALTH_ICONS and self._roomy() else []
        )
        badges = [*wound, *man.icons]
        colour = inks.muted if man.health in (Health.KILLED, Health.VACANT) else inks.text
        room = right - self._text_left - 16 * len(badges)
        x = self._text_left + draw.text(
            painter, self._text_left, y, name, theme.font("bold", 14), colour, room=room
        )
        for badge in badges:
            tone = inks.heading if badge in ("kill", "medal", "rabbits_foot") else inks.alert
            icons.paint(painter, badge, QPointF(x + 10, y), tone, inks.ground, 13)
            x += 16
        return x

    def _paint_role(self, painter: QPainter, y: float, right: float) -> None:
        """The trouble matters more than the role, which gives way to it."""
        inks, man, plain, bold = theme.inks(self), self.man, theme.font("body", 12), theme.font("bold", 12)
        role, x = f"{man.role} · " if man.trouble else man.role, float(self._text_left)
        if not man.trouble or x + draw.width(role, plain) + draw.width(man.trouble, bold) <= right:
            x += draw.text(painter, x, y, role, plain, inks.muted, room=right - x)
        draw.text(painter, x, y, man.trouble, bold, inks.alert, room=right - x)

    def _paint_one_line(self, painter: QPainter, y: float, right: float) -> None:
        inks, man = theme.inks(self), self.man
        end = self._paint_name(painter, _surname(man.name) or _NOBODY, y, right - 40)
        x = max(end + 6, self._text_left + theme.scaled(70))
        colour = inks.alert if man.trouble else inks.muted
        draw.text(painter, x, y, man.trouble or man.role, theme.font("body", 12), colour, room=right - x)

    def _paint_guns(self, painter: QPainter) -> float:
        """Returns how far left they reach."""
        guns, left = self.man.guns, float(self.width() - PADDING)
        pitch = min(theme.scaled(16), (self.height() - 1) / max(1, len(guns)))
        if pitch < _LEAST_PITCH or metrics(self).narrow:
            return self._paint_counts(painter)
        for index, gun in enumerate(guns):
            y = (self.height() + 1) / 2 + (index - (len(guns) - 1) / 2) * pitch
            left = min(left, self._paint_gun(painter, gun, y, min(theme.scaled(14), pitch)))
        return left

    def _paint_counts(self, painter: QPainter) -> float:
        """With no room for pips, the figures stand side by side."""
        inks, x, y = theme.inks(self), float(self.width() - PADDING), self.height() / 2
        for gun in reversed(self.man.guns):
            colour = inks.text if gun.left and not gun.fault else inks.alert
            x -= 9 + draw.text(
                painter, x, y, gun.fault or str(gun.left), theme.font("bold", 14), colour, draw.RIGHT
            )
        return x + 9

    def _paint_gun(self, painter: QPainter, gun: GunLoad, y: float, px: float) -> float:
        inks, right = theme.inks(self), self.width() - PADDING
        small = theme.fixed_font("body", min(theme.scaled(12), px))
        colour = inks.muted if gun.fault else inks.text if gun.left else inks.alert
        draw.text(painter, right, y, str(gun.left), theme.fixed_font("bold", px), colour, draw.RIGHT)
        x: float = right - theme.scaled(22)
        if fault := gun.fault or ("" if gun.left else "empty"):
            x -= draw.text(painter, x, y, fault, small, inks.alert, draw.RIGHT, 90) + 15
            icons.paint(painter, "barred", QPointF(x + 6, y), inks.alert, inks.ground, 11)
        else:
            x = self._paint_pips(painter, gun, x, y)
        if len(self.man.guns) > 1:
            name = gun.name if self._roomy() and theme.text_scale() == 1 else gun.name.partition(" ")[0]
            x -= 5 + draw.text(painter, x - 5, y, name, small, inks.muted, draw.RIGHT, 64)
        return x

    def _paint_pips(self, painter: QPainter, gun: GunLoad, right: float, y: float) -> float:
        """A pip to a burst, in up to three lines; a still bigger load is drawn in proportion."""
        inks, load = theme.inks(self), max(gun.full, gun.left)
        pips = min(load, _PIPS_IN_A_LINE * _MOST_PIP_LINES)
        lit, lines = math.ceil(gun.left * pips / load), math.ceil(pips / _PIPS_IN_A_LINE)
        across, pitch, tall = math.ceil(pips / lines), 4 if self._roomy() else 3, (10, 6, 4)[lines - 1]
        top = round(y - (lines * (tall + 2) - 2) / 2)
        for index in range(pips):
            x, pip_top = right - (index // lines + 1) * pitch, top + index % lines * (tall + 2)
            if index < lit:
                painter.fillRect(QRectF(x, pip_top, 2, tall), inks.heading)
            else:
                painter.fillRect(QRectF(x, pip_top + tall - 2, 2, 2), inks.line)
        return right - across * pitch


class CrewList(Walked):
    """Emits `clicked` with a row's station."""

    clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__("The crew", only_by_ear=True)
        self.lines: list[CrewLine] = []
        self._column = column(spacing=0)
        self.setLayout(self._column)
        self._row_height = 41

    def set_row_height(self, height: int) -> None:
        """A wish and not a minimum, so that the window can always be made smaller again."""
        if height != self._row_height:
            self._row_height = height
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(300, self._row_height * len(self.lines))

    def paint(self, painter: QPainter) -> None:
        """The lines paint themselves."""

    def parts(self) -> list[SpokenPart]:
        return [
            SpokenPart(line.man.station, spoken(line.man.description), QRectF(line.geometry()))
            for line in self.lines
        ]

    def show_crew(self, crew: Sequence[CrewRow]) -> None:
        while len(self.lines) > len(crew):
            spare = self.lines.pop()
            spare.hide()
            spare.deleteLater()
        for line, man in zip(self.lines, crew, strict=False):
            if line.man != man:
                line.show_man(man)
        for man in crew[len(self.lines) :]:
            self.lines.append(CrewLine(man))
            self.lines[-1].clicked.connect(self.clicked)
            self._column.addWidget(self.lines[-1])
        among_faces = any(man.portrait for man in crew)
        for line in (each for each in self.lines if each.among_faces != among_faces):
            line.among_faces = among_faces
            line.update()


def _surname(name: str) -> str:
    words = [word for word in name.split() if word.rstrip(".") not in ("Jr", "Sr", "II", "III")]
    return words[-1].rstrip(",") if words else name
