"""The panel beside the board: the chosen aircraft, the orders it may be given, and the roster."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import PADDING, fold_away, metrics
from bomber_campaign.gui.kit.paint import draw
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, Rule, column
from bomber_campaign.gui.tabletop.board.battle_board import BattleScene
from bomber_campaign.gui.tabletop.panel.battle_roster import BattleRoster
from bomber_campaign.gui.tabletop.panel.chosen_aircraft import ChosenAircraft, DataCard
from bomber_campaign.gui.tabletop.status import shot_in_words
from bomber_campaign.tabletop.battle_state import BattleShot
from bomber_campaign.tabletop.game import Game
from bomber_campaign.tabletop.orders import Option

_KEY = Qt.ItemDataRole.UserRole
_LINES = 3


class SidePanel(Panel):
    option_picked = Signal(str)
    confirmed = Signal()

    def __init__(self, game: Game, scene: BattleScene, levels: bool) -> None:
        self.portrait = ChosenAircraft(game, scene.battle, levels)
        self.roster = BattleRoster(game, scene, levels)
        self.heading, self.orders = Label(style="heading"), QTreeWidget()
        self.shots = Label(style="note", wrap=True)
        self.data = DataCard("Aircraft data")
        layout = column(
            self.portrait, self.heading, self.orders, self.shots, STRETCH, self.data, Rule(), self.roster
        )
        layout.setContentsMargins(PADDING, 12, PADDING, 6)
        layout.setSpacing(5)
        # Spare height goes to the roster until it is all in view, then to the orders, then to the data.
        layout.setStretchFactor(self.roster, 100_000)
        layout.setStretchFactor(self.orders, 3000)
        layout.setStretchFactor(self.data, 100)
        super().__init__(layout, "ship")
        self._game = game
        self._listed: object = None
        self.data.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.data.setMinimumHeight(theme.scaled(18))
        self.shots.setAlignment(Qt.AlignmentFlag.AlignTop)
        fold_away(self, self.data, lambda sizes: sizes.short)
        self._dress_orders()

    def _dress_orders(self) -> None:
        orders = self.orders
        orders.setAccessibleName("Orders")
        orders.setColumnCount(2)
        orders.setHeaderHidden(True)
        orders.setRootIsDecorated(False)
        orders.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        orders.header().setStretchLastSection(False)
        orders.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        orders.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        orders.itemClicked.connect(self._clicked)
        orders.itemDoubleClicked.connect(self.confirmed)

    def show_scene(self, scene: BattleScene) -> None:
        craft, choosing = scene.battle.craft(scene.chosen), scene.choosing
        armed = craft.flying and not scene.battle.over
        self.portrait.show_craft(scene.battle, craft)
        data = self._game.data_card(scene.battle, craft) if craft.flying else []
        self.data.show_rows(data)
        self.data.setMaximumHeight(max(1, len(data)) * self.data.height_of(0))
        self.portrait.data = tips.lines(*(self.data.words_of(each)[0] for each in data))
        self.roster.show_scene(scene)
        self.orders.setVisible(choosing is not None)
        if choosing:
            heading = choosing.unit.part or ("In this hex" if choosing.has_facings else "Orders")
            self.heading.setText(
                heading if choosing.craft.id == craft.id else f"{choosing.craft.title}: {heading}"
            )
            self._list_orders(scene)
            shots = choosing.shots(choosing.key)
        else:
            shots = self._game.prospects(scene.battle, craft) if armed else []
            self.heading.setText("In its sights")
        self.heading.setVisible(choosing is not None or armed)
        self.shots.setVisible(
            bool(choosing.spots or shots or choosing.orders.task == "aim") if choosing else armed
        )
        self._show_shots(scene, shots, self._lines_for(scene, shots))

    def _lines_for(self, scene: BattleScene, shots: list[BattleShot]) -> int:
        """The same for all of an aircraft's orders, so that the list stays still under the pointer."""
        if scene.choosing is None or scene.choosing.orders.task == "fire":
            return min(2 * _LINES, max(1, len(shots)))
        return 1 if scene.choosing.orders.task == "aim" else _LINES - metrics(self).compact

    def _show_shots(self, scene: BattleScene, shots: list[BattleShot], room: int) -> None:
        """The best first, one to a line."""
        lines = [shot_in_words(scene.battle, shot) for shot in sorted(shots, key=lambda shot: -shot.chance)]
        tips.set_tip(self.shots, tips.lines(*lines))
        lines = [*lines[: room - 1], f"and {len(lines) - room + 1} more"] if len(lines) > room else lines
        width = metrics(self).ship - 2 * PADDING
        self.shots.setText(
            "\n".join(draw.elided(line, self.shots.font(), width) for line in lines) or "No shot."
        )
        self.shots.setFixedHeight(self.shots.fontMetrics().lineSpacing() * room + 2)

    def _list_orders(self, scene: BattleScene) -> None:
        choosing = scene.choosing
        assert choosing is not None
        listed = choosing.listed
        if self._listed != (choosing, listed):
            self._listed = (choosing, listed)
            self.orders.clear()
            for key in listed:
                shots = choosing.shots(key)
                item = QTreeWidgetItem(
                    self.orders, [choosing.name_of(key), _odds(choosing.options[key], shots)]
                )
                item.setData(0, _KEY, key)
                item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                words = tips.lines(
                    choosing.options[key].label, *(shot_in_words(scene.battle, s) for s in shots)
                )
                for place in (0, 1):
                    item.setToolTip(place, tips.plain(words))
            whole = self.orders.sizeHintForRow(0) * len(listed) + 2 * self.orders.frameWidth()
            self.orders.setMaximumHeight(whole)
            self.orders.setMinimumHeight(min(72 if metrics(self).short else 104, whole))
        if current := self.orders.topLevelItem(listed.index(choosing.key)):
            self.orders.setCurrentItem(current)

    def _clicked(self, item: QTreeWidgetItem) -> None:
        self.option_picked.emit(item.data(0, _KEY))


def _odds(option: Option, shots: list[BattleShot]) -> str:
    if option.points:
        return f"bombs: {option.points} points"
    if not shots:
        return ""
    best = max(shots, key=lambda shot: shot.chance)
    return f"{best.dice}  {best.chance:.0%}"
