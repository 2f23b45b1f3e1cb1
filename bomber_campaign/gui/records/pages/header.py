"""The head of a record: picture, name, stamp and figures."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from bomber_campaign.gui.kit.badges import Figure, Stamp
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.likeness import Likeness
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.kit.surfaces import STRETCH, column, row
from bomber_campaign.gui.records.pages.subject import Subject

_MOST_FIGURES = 4
_NAME_SIZES = (40, 34, 28, 22)


class _Divider(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(1)

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 6, 1, self.height() - 12), theme.inks(self).line)


class RecordHeader(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture, self.stamp = Likeness(72), Stamp("", px=22)
        self.title, self.description = Label(style="display"), Label(style="typed", wrap=True)
        self.figures = [Figure("", "") for _ in range(_MOST_FIGURES)]
        self._dividers = [_Divider() for _ in self.figures]
        names = column(row(self.title, self.stamp, STRETCH, spacing=20), self.description, spacing=0)
        layout = row(self.picture, names, spacing=14)
        layout.setStretchFactor(names, 1)
        for divider, figure in zip(self._dividers, self.figures, strict=True):
            figure.setMinimumWidth(64)
            layout.addWidget(divider)
            layout.addWidget(figure)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.title.setMinimumHeight(56)
        theme.changed.connect(self._fit_name)

    def show_subject(self, subject: Subject, picture: bytes | None) -> None:
        self.picture.show_likeness(subject.portrait or subject.nose, picture, subject.name)
        self.title.setText(subject.title)
        self.description.setText(f"{subject.description} {subject.standing}".strip())
        self.stamp.setVisible(subject.stamp is not None)
        if subject.stamp:
            self.stamp.set_words(*subject.stamp)
        for index, figure in enumerate(self.figures):
            for widget in (figure, self._dividers[index]):
                widget.setVisible(index < len(subject.figures))
        for figure, (value, noun) in zip(self.figures, subject.figures, strict=False):
            figure.value.setText(str(value))
            figure.caption.setText(noun if value == 1 else f"{noun}s")
        self._fit_name()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_name()

    def _fit_name(self) -> None:
        """A long name is set smaller before it is cut short."""
        beside = [each for each in (self.picture, self.stamp, *self.figures) if not each.isHidden()]
        room = self.width() - sum(max(each.sizeHint().width(), each.minimumWidth()) + 29 for each in beside)
        faces = [draw.caps_font(px) for px in _NAME_SIZES]
        self.title.setFont(
            next((face for face in faces if draw.width(self.title.text(), face) < room), faces[-1])
        )
