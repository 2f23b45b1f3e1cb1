"""Before a battle: the side, the rules, the mods, and a look at the table as it would be laid out."""

import secrets

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.choice_cards import Card, CardGroup
from bomber_campaign.gui.kit.fields import leaving_space_free
from bomber_campaign.gui.kit.labels import Label, Notice
from bomber_campaign.gui.kit.look.metrics import PADDING, fold_away
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, Panel, Paper, Rule, Scroll, column, row
from bomber_campaign.gui.kit.top_bar import Masthead, TopBar
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing
from bomber_campaign.gui.mission.ship.ship_view import ShipView
from bomber_campaign.gui.tabletop.battle_list import listing
from bomber_campaign.gui.tabletop.board.battle_board import BattleBoard
from bomber_campaign.gui.tabletop.saved_battles import SavedBattles
from bomber_campaign.modding.installed import installed_mods
from bomber_campaign.tabletop.battle_state import INTERCEPTORS, LEVELS, SIDES, Setup
from bomber_campaign.tabletop.game import Game
from bomber_campaign.tabletop.games import GAMES, changes, load_game

_SIDES = {
    "bombers": ("Bombers", "Fly the bombers and any escort."),
    "interceptors": ("Interceptors", "Stop them."),
    "watch": ("Watch", "The computer flies both sides."),
}
_LEVELS = {
    "basic": ("Basic", "One card at a time, at one speed."),
    "standard": ("Standard", "Two speeds, a turn planned ahead, special damage."),
    "advanced": ("Advanced", "Adds altitude and the ventral turret."),
}


class SetupPage(QWidget):
    begun = Signal(object, object)
    """The set-up and its mods."""
    left = Signal()

    def __init__(self, game_id: str) -> None:
        super().__init__()
        self._game_id, listed = game_id, listing(game_id)
        self.sides, self.levels = CardGroup(self), CardGroup(self)
        self.flights = QSpinBox(minimum=1, maximum=99, value=2)
        self.options: dict[str, QCheckBox] = {}
        self.mods: dict[str, QCheckBox] = {}
        self._installed: dict[str, Mod] = {}
        self.problems, self._aim = Notice(tone="alert", wrap=True), Label(wrap=True)
        self._options_column, self._preview_row = column(spacing=0), row()
        self._options_heading = Label("Options", "heading")
        self._preview: BattleBoard | None = None
        self.top, self.bar, self.shelf = TopBar(), ActionBar(), SavedBattles(game_id)
        self.top.show_masthead(Masthead(listed.title, listed.source))
        middle = row(self._about(), Paper(column(Scroll(self._choices()))), self.shelf, spacing=0)
        self.setLayout(column(self.top, middle, self.bar, spacing=0))
        self.bar.chosen.connect(self._act)
        self.sides.chosen.connect(self._lay_out)
        self.levels.chosen.connect(self._lay_out)
        self._lay_out()

    @property
    def setup(self) -> Setup:
        side = next((side for side in SIDES if side == self.sides.current()), None)
        level = next((level for level in LEVELS if level == self.levels.current()), LEVELS[1])
        options = tuple(name for name, box in self.options.items() if box.isChecked())
        flights = self.flights.value() if GAMES[self._game_id].has_rivals else 0
        return Setup(self._game_id, side, level, options, flights, secrets.randbelow(10**9))

    def _ticked_mods(self) -> list[Mod]:
        return [mod for name, mod in self._installed.items() if self.mods[name].isChecked()]

    def _about(self) -> Panel:
        listed = listing(self._game_id)
        parts: list[Item] = []
        for heading, words in (
            ("The battle", Label(f"{listed.source}. {listed.about}", wrap=True)),
            ("To win", self._aim),
            ("Our own rules", Label(listed.ours, wrap=True)),
        ):
            parts += [Label(heading, "heading"), words, 10]
        manual = Label("The manual lists every rule, and marks which are ours.", "note", wrap=True)
        picture = ShipDrawing(ShipView("b17f"))
        picture.setFixedHeight(140)
        fold_away(self, picture, lambda sizes: sizes.short)
        return Panel(column(Scroll(column(*parts, manual, STRETCH, picture, margin=PADDING))), "ship")

    def _choices(self) -> QVBoxLayout:
        kind = GAMES[self._game_id]
        items: list[Item] = [Label("Your side", "heading"), _cards(self.sides, _SIDES, "bombers")]
        if kind.has_levels:
            items += [Label("Rules", "heading"), _cards(self.levels, _LEVELS, "standard")]
        if kind.has_rivals:
            self.flights.setAccessibleName("Flights you fly")
            rivals = Label("The computer flies the others as your rivals.", "note", wrap=True)
            items += [row(Label("Flights you fly"), self.flights, rivals, spacing=12)]
        layout = column(
            *items,
            self._options_heading,
            self._options_column,
            *self._mod_boxes(),
            self.problems,
            Rule(),
            margin=PADDING,
        )
        layout.addLayout(self._preview_row, 1)
        return layout

    def _mod_boxes(self) -> list[Item]:
        for each in installed_mods():
            if each.mod and changes(each.mod, self._game_id):
                self._installed[each.name] = each.mod
                self.mods[each.name] = self._tick_box(each.title)
                tips.set_tip(self.mods[each.name], each.description)
        return [Label("Mods", "heading"), column(*self.mods.values(), spacing=0)] if self.mods else []

    def _tick_box(self, words: str) -> QCheckBox:
        box = leaving_space_free(QCheckBox(tips.literal(words)))
        box.setMinimumWidth(100)
        box.toggled.connect(self._lay_out)
        return box

    def _lay_out(self) -> None:
        """Load the battle as it is now chosen. A mod may bring options of its own, or have problems."""
        game, mods = None, self._ticked_mods()
        try:
            self._offer_options(load_game(Setup(self._game_id), mods).forces.options)
            game = load_game(self.setup, mods)
            self._show(game)
        except BadTables as bad:
            self.problems.setText(str(bad))
        self.problems.setVisible(game is None)
        headline = "Choose your side, and begin." if game else "These mods cannot be played together."
        begin, back = Action("begin", "Begin", enabled=game is not None), Action("back", "Back", "Esc")
        self.bar.show_prompt(Prompt(headline, listing(self._game_id).blurb, begin, (back,)))

    def _offer_options(self, titles: dict[str, str]) -> None:
        for name in [name for name in self.options if name not in titles]:
            self.options.pop(name).deleteLater()
        self._options_heading.setVisible(bool(titles))
        for name, title in titles.items():
            if name not in self.options:
                self.options[name] = self._tick_box(title)
                self._options_column.addWidget(self.options[name])

    def _show(self, game: Game) -> None:
        battle = game.deploy()
        self._aim.setText(game.aim)
        self.flights.setMaximum(len(battle.formations(INTERCEPTORS)))
        self.flights.setEnabled(self.sides.current() == INTERCEPTORS)
        if self._preview:
            self._preview.hide()
            self._preview.deleteLater()
        self._preview = BattleBoard(game, battle, bands=False)
        self._preview.setMinimumHeight(150)
        self._preview.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._preview_row.addWidget(self._preview)

    def _act(self, action: str) -> None:
        if action == "begin":
            self.begun.emit(self.setup, self._ticked_mods())
        else:
            self.left.emit()


def _cards(group: CardGroup, choices: dict[str, tuple[str, str]], first: str) -> QHBoxLayout:
    cards = row(spacing=4)
    for name, words in choices.items():
        cards.addWidget(group.add(name, Card(*words)), 1)
    group.choose(first)
    return cards
