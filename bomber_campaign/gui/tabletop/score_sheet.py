"""The score sheet on which a battle ends."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from bomber_campaign.gui.kit.badges import Figure, Stamp
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import art, draw, icons
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.kit.surfaces import STRETCH, Paper, Rule, Scroll, column, row
from bomber_campaign.gui.tabletop.battle_list import listing
from bomber_campaign.gui.tabletop.status import verdict_in_words
from bomber_campaign.tabletop.battle_state import SIDES, Battle
from bomber_campaign.tabletop.game import Game
from bomber_campaign.tabletop.wording import points_in_words

_FATES: Final = ("destroyed", "exited", "flying")


class ScoreSheet(Paper):
    def __init__(self, game: Game, battle: Battle) -> None:
        verdict, listed = game.verdict(battle), listing(game.setup.game)
        self.stamp = Stamp(verdict_in_words(game.setup, verdict))
        self.reason = Label(verdict.reason, "value", wrap=True)
        title = column(
            Label("Score sheet", "heading"), Label(listed.title, "display"), self.reason, spacing=2
        )
        figures = [Figure(points_in_words(points), label) for label, points in game.tally(battle)]
        heading = row(title, self.stamp)
        heading.setStretch(0, 1)
        content = column(
            heading,
            Rule(2),
            row(STRETCH, *figures, Figure(str(battle.turn), "Turns"), STRETCH, spacing=48),
            8,
            *(
                [_table(score_rows(battle))]
                if battle.scores and (game.has_rivals or len(figures) > 1)
                else []
            ),
            8,
            _table(fate_rows(battle)),
            8,
            LineUp(game, battle),
            STRETCH,
            Label(f"{listed.source}. {game.aim}", "note", wrap=True),
            spacing=10,
            margin=28,
        )
        super().__init__(column(Scroll(content)))


def score_rows(battle: Battle) -> list[list[str]]:
    """A heading row, and then whoever scores, the highest first."""
    reasons = list(dict.fromkeys(score.why for score in battle.scores))
    scorers = list(dict.fromkeys(score.who for score in battle.scores))
    if not set(scorers) <= set(SIDES):
        scorers = battle.formations("interceptors")
    rows = [["Score", *reasons, "Total"]]
    for who in sorted(scorers, key=battle.points, reverse=True):
        own = [score for score in battle.scores if score.who == who]
        parts = [sum((score.points for score in own if score.why == why), Fraction()) for why in reasons]
        place = 1 + sum(battle.points(other) > battle.points(who) for other in scorers)
        name = who.capitalize() if who in SIDES else f"{place}. {who}"
        rows.append(
            [
                name,
                *(points_in_words(each) if each else "–" for each in parts),
                points_in_words(battle.points(who)),
            ]
        )
    return rows


def fate_rows(battle: Battle) -> list[list[str]]:
    rows = [["Aircraft", "Set out", "Destroyed", "Flew off", "Still flying"]]
    for kind in dict.fromkeys(craft.type for craft in battle.aircraft):
        states = [craft.state for craft in battle.aircraft if craft.type == kind]
        counts = [len(states), *(states.count(each) for each in _FATES)]
        rows.append([kind, *(str(count or "–") for count in counts)])
    return rows


def _table(rows: Sequence[Sequence[str]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(4)
    grid.setHorizontalSpacing(16)
    for number, cells in enumerate(rows):
        for place, text in enumerate(cells):
            label = Label(text, "typed" if place else "bold") if number else Label(text, "caption", wrap=True)
            side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
            label.setAlignment(side | Qt.AlignmentFlag.AlignBottom)
            grid.addWidget(label, number + bool(number), place)
            grid.setColumnStretch(place, 2 if place else 3)
    grid.addWidget(Rule(), 1, 0, 1, len(rows[0]))
    return grid


_ROW = 84


class LineUp(Painted):
    """Every aircraft that set out, drawn in its formation, with the lost crossed through."""

    def __init__(self, game: Game, battle: Battle) -> None:
        super().__init__()
        self._types = game.forces.types
        self._sides = [[craft for craft in battle.aircraft if craft.side == side] for side in SIDES]
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(300, len(self._sides) * _ROW)

    def paint(self, painter: QPainter) -> None:
        inks = theme.inks(self)
        for number, side in enumerate(self._sides):
            pitch = min(96, self.width() / len(side))
            for place, craft in enumerate(side):
                centre = QPointF(self.width() / 2 + (place - (len(side) - 1) / 2) * pitch, number * _ROW + 32)
                drawing, lost = self._types[craft.type].art, craft.state == "destroyed"
                span = pitch * (0.98 if craft.role == "bomber" else 0.7)
                with draw.at(painter, opacity=0.35 if lost else 1):
                    art.paint(painter, drawing, centre, art.fit(drawing, span, 60), shadow=0 if lost else 2)
                if lost:
                    icons.paint(painter, "cross", centre, inks.alert, inks.ground, 22)
                face = theme.font("typed", 12)
                draw.text(
                    painter, centre.x(), centre.y() + 38, craft.id, face, inks.muted, draw.CENTRE, pitch
                )
