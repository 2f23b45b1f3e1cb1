"""The combat board's widget: it shows a view, and reports what the player chooses."""

from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPixmap,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.access.stand_ins import SpokenPart
from bomber_campaign.gui.kit.buttons import ENTER_KEYS
from bomber_campaign.gui.kit.idle_work import IdleTask
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.paint.painted import Layer, Painted
from bomber_campaign.gui.mission.board import backdrop
from bomber_campaign.gui.mission.board.animation import Effects
from bomber_campaign.gui.mission.board.board_view import (
    BoardItem,
    BoardView,
    Mode,
    Scene,
    Selection,
    TargetView,
    can_take,
    describe_board,
    describe_item,
    describe_scene,
    keyed,
    label_item,
    stepped,
    still_valid,
    toggled,
)
from bomber_campaign.gui.mission.board.geometry import Geometry
from bomber_campaign.gui.mission.board.spots import Layout, lay_out
from bomber_campaign.gui.mission.board.still import Still

_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_HOLD_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)


class CombatBoard(Painted):
    """It changes nothing itself: answer each signal by showing a new view."""

    aimed = Signal(str, str)  # gun, fighter
    held = Signal(str)  # a gun told to hold its fire
    picked = Signal(object)  # the ids of all the fighters now picked
    gun_chosen = Signal(object)  # the gun waiting for a target, or None

    def __init__(self) -> None:
        super().__init__()
        self.view, self._selection = BoardView(), Selection()
        self._inset: QWidget | None = None
        self._layout = lay_out(self.view, self._geometry())
        self._backdrop, self._still = Layer(keep=4, opaque=True), Layer(opaque=True)
        self.effects = Effects(self, self.placed)
        self.setAccessibleName("Combat board")
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_view(self, view: BoardView) -> None:
        """When there is first something to choose, the board takes the keyboard focus."""
        old, before, self.view = self.view, self._layout, view
        if view == old:
            return
        self._layout = lay_out(view, self._geometry(), before)
        self.effects.follow(before, self._layout, range(old.parachutes, view.parachutes))
        self._take(still_valid(view, self._selection))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if view.mode is Mode.WATCH else Qt.FocusPolicy.StrongFocus)
        if view.mode not in (Mode.WATCH, old.mode):
            self.setFocus()

    def set_inset(self, widget: QWidget) -> None:
        """Keep a small map in the bottom left corner."""
        self._inset = widget
        widget.setParent(self)
        widget.setGeometry(self._geometry().inset.toRect())
        widget.show()

    def first_drawings(self, art: str, target: TargetView) -> list[IdleTask]:
        """The clock and the ground are slow the first time. The target is drawn in hope of good weather."""
        over_it = (BoardView(art, scene=scene, target=target) for scene in (Scene.FLAK, Scene.BOMB_RUN))
        return [partial(self._backdrop_of, view) for view in (BoardView(art), *over_it)]

    def chosen_gun(self) -> str | None:
        return self._selection.gun

    def placed(self) -> Layout:
        """Where the cards, fighters and labels are."""
        return self._layout

    def minimumSizeHint(self) -> QSize:
        return QSize(480, 360)

    def restyle(self) -> None:
        self.effects.stop()
        self._layout = lay_out(self.view, self._geometry())
        if self._inset is not None:
            self._inset.setGeometry(self._layout.geometry.inset.toRect())

    def paint(self, painter: QPainter) -> None:
        view, effects = self.view, self.effects
        selection = self._selection if self.hasFocus() else Selection(self._selection.gun)
        hanging = view.parachutes - effects.opening_parachutes()
        still = Still(
            view, self._layout, selection, effects.moving_fighters(), hanging, effects.bombs_landing()
        )

        def render(onto: QPainter) -> None:
            onto.drawPixmap(0, 0, self._backdrop_of(view))
            still.paint(onto)

        self._still.paint(painter, self, still, render)
        effects.paint(painter)

    def tip_at(self, point: QPointF) -> str:
        return describe_item(self.view, self._selection, self._item_at(point))

    def parts(self) -> list[SpokenPart]:
        scene = SpokenPart("scene", speech.spoken(describe_scene(self.view)), self._layout.geometry.title)
        fighters = (self._part(BoardItem("fighter", n), spot.box) for n, spot in self._layout.spots.items())
        guns = (self._part(BoardItem("gun", n), card) for n, card in self._layout.cards.items())
        return [scene, *fighters, *guns]

    def current_part(self) -> str | None:
        return repr(self._selection.cursor) if self._selection.cursor else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def showEvent(self, event: QShowEvent) -> None:
        if self.view.mode is not Mode.WATCH:
            self.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self.effects.stop()

    def focusInEvent(self, event: QFocusEvent) -> None:
        by_key = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self._take(stepped(self.view, self._selection, 0) if by_key else self._selection)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        live = can_take(self.view, self._selection, self._item_at(event.position()))
        self.setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        item = self._item_at(event.position())
        if item is None:
            self._take(Selection())
        elif event.button() == Qt.MouseButton.RightButton:
            self._hold(item)
        elif can_take(self.view, self._selection, item):
            self._choose(item, by_key=False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, selection = event.key(), self._selection
        numbered = {Qt.Key.Key_0 + digit: item for digit, item in keyed(self.view, selection).items()}
        in_hand = BoardItem("gun", selection.gun) if selection.gun else selection.cursor
        if key in _STEPS:
            self._take(stepped(self.view, selection, _STEPS[key]))
        elif key in numbered:
            self._choose(numbered[key], by_key=True)
        elif key in ENTER_KEYS and selection.cursor is not None:
            self._choose(selection.cursor, by_key=True)
        elif key in _HOLD_KEYS and in_hand is not None:
            self._hold(in_hand)
        elif key == Qt.Key.Key_Escape and selection.gun is not None:
            self._take(Selection(cursor=in_hand))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # Escape puts the gun down before it does anything to the window.
        escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escape and event.type() == QEvent.Type.ShortcutOverride and self._selection.gun:
            event.accept()
            return True
        return super().event(event)

    def _part(self, item: BoardItem, rect: QRectF) -> SpokenPart:
        view = self.view
        name, more = label_item(view, self._selection, item)
        press = partial(self._choose, item, by_key=True) if can_take(view, self._selection, item) else None
        picked = item.id in view.picked if view.mode is Mode.PICK else None
        return SpokenPart(repr(item), name, rect, more, press, picked)

    def _choose(self, item: BoardItem, by_key: bool) -> None:
        gun = self._selection.gun
        if item.kind == "gun":
            selection = Selection(None if item.id == gun else item.id)
            self._take(stepped(self.view, selection, 0) if by_key else selection)
        elif bearing := self.view.bearing_on(gun, item.id):
            self._take(Selection(cursor=BoardItem("gun", bearing.id) if by_key else None))
            self.aimed.emit(bearing.id, item.id)
        else:
            self._take(Selection(cursor=item if by_key else None))
            self.picked.emit(toggled(self.view, item.id))

    def _hold(self, item: BoardItem) -> None:
        if item.kind == "gun" and can_take(self.view, self._selection, item):
            self._take(Selection(cursor=item if self._selection.cursor else None))
            self.held.emit(item.id)

    def _take(self, selection: Selection) -> None:
        before, self._selection = self._selection, selection
        if speech.listening():
            self.setAccessibleDescription(describe_board(self.view))
        self.update()
        if selection.gun != before.gun:
            self.gun_chosen.emit(selection.gun)

    def _item_at(self, point: QPointF) -> BoardItem | None:
        layout = self._layout
        guns = [BoardItem("gun", name) for name, card in layout.cards.items() if card.contains(point)]
        labels = [
            BoardItem("fighter", name) for name, label in layout.labels.items() if label.contains(point)
        ]
        fighters = [
            BoardItem("fighter", name)
            for name, spot in layout.spots.items()
            if draw.distance(point, spot.centre) <= spot.radius
        ]
        return next(iter(guns + labels + fighters), None)

    def _backdrop_of(self, view: BoardView) -> QPixmap:
        behind = (
            self._geometry(view),
            view.scene,
            view.coned,
            view.target and view.target.unbombed,
            view.sky,
        )
        return self._backdrop.picture(self, behind, lambda under: backdrop.paint(under, *behind))

    def _geometry(self, view: BoardView | None = None) -> Geometry:
        view = view or self.view
        return Geometry(
            self.width(), self.height(), view.art, view.scene is Scene.FIGHTERS, bool(view.target)
        )
