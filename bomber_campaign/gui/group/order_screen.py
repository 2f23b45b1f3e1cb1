"""The organiser writes a field order, or amends one: its rules, the raid, and the group."""

from datetime import timedelta

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from bomber_campaign.campaign.orders.field_order import BadOrder, FieldOrder
from bomber_campaign.campaign.orders.order_file import read_order, write_order
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.english import capital
from bomber_campaign.files import cause_of
from bomber_campaign.gui.group.group_form import GroupForm
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import Paper, Room, Scroll, column
from bomber_campaign.gui.kit.top_bar import Masthead, TopBar
from bomber_campaign.gui.orders.orders_form import OrdersForm
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.start.campaign_chooser import CampaignChooser
from bomber_campaign.records.group.raid_folder import RaidFolder, fit_to_installed, next_order

_BACK = Action("back", "Back", "Esc")
_ROLL = Action(
    "roll", "Roll the rest", "Ctrl+R", "The target, the weather and the cover, where they are not set"
)
_PROMPTS = {
    "rules": Prompt(
        "Choose the rules.", "Every pilot's tour must have the same.", Action("on", "To the raid"), (_BACK,)
    ),
    "raid": Prompt(
        "Set the raid, or roll it.",
        "What you leave, each pilot rolls for himself.",
        Action("on", "To the group"),
        (_BACK, _ROLL, Action("clear", "Clear")),
    ),
    "group": Prompt(
        "Name the group and its bombers.",
        "All of this may be left blank.",
        Action("issue", "Issue the order", "Ctrl+Return"),
        (_BACK,),
    ),
}
_PAGES = list(_PROMPTS)


class OrderScreen(Room):
    done = Signal(object)
    """With the path of the folder to show, if any."""

    def __init__(self, settings: Settings, last: RaidFolder | None, amending: bool) -> None:
        super().__init__()
        self._last, self._amending, self._page = last, amending, "rules"
        order = (
            (last.order if amending else next_order(last))
            if last
            else FieldOrder(theatre="", raid=1, mission=1)
        )
        self.chooser, self.form, self.group = CampaignChooser(settings), OrdersForm(), GroupForm(order)
        self.top, self.bar, self._pages = TopBar(), ActionBar(), QStackedWidget()
        self._shown: tuple[Theatre, tuple[Mod, ...]] | None = None
        self._first = order
        raid = column(Label("The raid", "title"), spacing=12, margin=24)
        raid.addWidget(self.form, 1)
        for name, page in zip(
            _PAGES, (self.chooser, Paper(column(Scroll(raid).pass_focus_on())), self.group), strict=True
        ):
            self._pages.addWidget(page)
            self.top.tabs.add(name, capital(name))
        self.top.show_masthead(Masthead("Field order", "Amending it" if amending else "For a group by post"))
        self.setLayout(column(self.top, self._pages, self.bar, spacing=0))
        self.top.tabs.chosen.connect(self._turn_to)
        self.bar.chosen.connect(self._act)
        self.chooser.offer_squadron_rules(True)
        if last:
            self.chooser.take_rules(order.theatre, order.options, order.mods or (), order.aircraft)
        self._turn_to("raid" if last else "rules")
        self._amended_rules = self._shown if amending else None

    def first_focus(self) -> QWidget:
        cards = self.chooser.cards.checkedButton() or self
        return {"rules": cards, "raid": self.bar.primary, "group": self.group.group}[self._page]

    def _act(self, action: str) -> None:
        at = _PAGES.index(self._page)
        try:
            if action == "on":
                self._turn_to(_PAGES[at + 1])
            elif action == "back":
                self._turn_to(_PAGES[at - 1]) if at else self.done.emit(self._last and self._last.path)
            else:
                {"roll": self._roll, "clear": self.form.clear, "issue": self._issue}[action]()
        except BadOrder as bad:
            causes = "\n".join(f"{capital(fault.cause)}." for fault in bad.faults)
            dialogs.tell(self, "The order is not yet right", causes)

    def _turn_to(self, page: str) -> None:
        if page != "rules":
            self._follow_rules()
        self._page = page
        self._pages.setCurrentIndex(_PAGES.index(page))
        self.top.tabs.set_current(page)
        self.bar.show_prompt(_PROMPTS[page])
        self.first_focus().setFocus()

    def _follow_rules(self) -> None:
        """What has been set stays, for as long as the campaign does."""
        rules = self.chooser.theatre, self.chooser.mods.ticked()
        if rules == self._shown:
            return
        try:
            so_far = self.form.order() if self._shown else self._first
        except BadOrder:
            so_far = self._first
        self.form.show_rules(*rules)
        same = so_far.theatre == rules[0].id
        self.form.show_order(so_far if same else FieldOrder(theatre=rules[0].id, mission=so_far.mission))
        self.group.offer_places(rules[0].campaign.has_formation)
        self._shown = rules

    def _roll(self) -> None:
        """A rolled date comes after the group's last raid."""
        was_set, last = self.form.order().date, self._last and not self._amending and self._last.order
        self.form.roll_the_rest()
        order = self.form.order()
        if last and last.theatre == order.theatre and last.date and order.date and not was_set:
            self.form.show_order(replace(order, date=max(order.date, last.date + timedelta(days=1))))

    def _issue(self) -> None:
        """With no target set, it is rolled now. It is read back, as each pilot will read it."""
        if not self.form.order().target:
            self._roll()
        order = self.group.completing(replace(self.form.order(), aircraft=self.chooser.type))
        if (
            self._shown == self._amended_rules
        ):  # As they were spelt, or its returns would answer another order.
            first = self._first
            order = replace(order, options=first.options, mods=first.mods, aircraft=first.aircraft)
        order = read_order(write_order(order).encode(), fit_to_installed)
        try:
            if self._last and self._amending:
                (folder := self._last).amend(order)
            else:
                folder = RaidFolder.create(order)
        except OSError as error:
            dialogs.tell(self, "The order cannot be kept", f"{error.filename}: {cause_of(error)}.")
        else:
            self.done.emit(folder.path)
