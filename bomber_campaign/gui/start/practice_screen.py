"""Choosing a single mission, to any target of any campaign."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from bomber_campaign.campaign.tour import Practice
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import Room, column, row
from bomber_campaign.gui.kit.top_bar import Masthead, TopBar
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.start.campaign_chooser import CampaignChooser


class PracticeScreen(Room):
    practice_wanted = Signal(object)
    left = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.target, self.number, self.bar, top = QComboBox(), QSpinBox(), ActionBar(), TopBar()
        self.target.setAccessibleName("Target")
        self.target.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.target.setMaxVisibleItems(16)
        self.number.setAccessibleName("Its number in the tour")
        self.chooser = CampaignChooser(
            settings,
            Label("The target", "heading"),
            self.target,
            row(Label("Number in the tour"), self.number),
            Label("Later missions go deeper, with less sure cover.", "note", wrap=True),
            8,
            whole_tour=False,
        )
        top.show_masthead(Masthead("Practice", "One mission, with a new crew"))
        fly, back = Action("fly", "To the briefing"), Action("back", "Back", "Esc")
        orders = Action(
            "orders", "Fly to orders…", "Ctrl+K", "Set the weather and the cover, or open a field order"
        )
        self.bar.show_prompt(
            Prompt("Choose a target.", "Nothing is saved, and you may rewind.", fly, (back, orders))
        )
        self.setLayout(column(top, self.chooser, self.bar, spacing=0))
        self.chooser.chosen.connect(self._list_targets)
        self.target.currentIndexChanged.connect(self._show_route)
        self.bar.chosen.connect(self._act)
        self._list_targets()

    def first_focus(self) -> QWidget:
        return self.chooser.cards.checkedButton() or self

    def _list_targets(self) -> None:
        theatre, chosen = self.chooser.theatre, self.target.currentData()
        self.target.clear()
        self.target.addItem("Roll for it", "")
        for target in sorted(theatre.targets.values(), key=lambda target: target.name):
            self.target.addItem(f"{target.name}: {target.type}", target.id)
        self.target.setCurrentIndex(max(0, self.target.findData(chosen)))
        self.number.setRange(1, theatre.campaign.tour_length)

    def _show_route(self) -> None:
        theatre = self.chooser.theatre
        self.chooser.sheet.show_route(theatre, theatre.targets.get(self.target.currentData()))

    def _act(self, action: str) -> None:
        if action == "back":
            self.left.emit()
            return
        chooser = self.chooser
        rules = (chooser.theatre.id, chooser.mods.ticked(), chooser.options.ticked())
        practice = Practice(*rules, self.target.currentData(), self.number.value(), aircraft=chooser.type)
        if action == "orders":
            self._ask_for_orders(practice)
        else:
            self.practice_wanted.emit(practice)

    def _ask_for_orders(self, practice: Practice) -> None:
        from bomber_campaign.gui.orders.orders_dialog import PracticeOrdersDialog

        dialog = PracticeOrdersDialog(self, practice, self.chooser.theatre, self.chooser.mods.named)
        dialog.accepted.connect(lambda: self.practice_wanted.emit(dialog.practice()))
        dialog.open()
