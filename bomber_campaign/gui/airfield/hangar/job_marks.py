"""A job's letter, which is the same in the drawing, on the bar of hours and in the list."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from bomber_campaign.campaign.airfield.view import JobView
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.theme import Inks
from bomber_campaign.gui.kit.paint import draw

MARK = 18


class LetteredJob(NamedTuple):
    letter: str
    job: JobView

    def in_words(self) -> str:
        job = self.job
        return f"{self.letter}: {job.name}, {job.hours} h, {'done by dawn' if job.done else 'stays broken'}"


class Letters:
    """Given in the order in which a crew's jobs are first seen, and kept when that order changes."""

    def __init__(self) -> None:
        self._seen: dict[int, dict[str, int]] = {}

    def of(self, crew: int, jobs: Sequence[JobView]) -> list[LetteredJob]:
        seen = self._seen.setdefault(crew, {})
        places = [divmod(seen.setdefault(job.id, len(seen)), len(ascii_uppercase)) for job in jobs]
        return [
            LetteredJob(f"{ascii_uppercase[letter]}{again or ''}", job)
            for (again, letter), job in zip(places, jobs, strict=True)
        ]


def paint_mark(painter: QPainter, centre: QPointF, each: LetteredJob, inks: Inks, lit: bool = False) -> None:
    """A square if it will be done, and a diamond if it stays broken."""
    if lit:
        draw.disc(painter, centre, MARK * 0.85, inks.ground, inks.focus, 2)
    if each.job.done:
        draw.box(painter, draw.around(centre, MARK, MARK), inks.text, inks.ground, radius=3)
    else:
        corners = [draw.polar(centre, MARK * 0.7, turn) for turn in range(0, 360, 90)]
        draw.shape(painter, draw.polygon(corners), inks.alert, inks.ground)
    face = theme.fixed_font("head", 14)
    draw.text(painter, centre.x(), centre.y(), each.letter, face, inks.ground, draw.CENTRE)
