"""Giving orders for a tour's next raid, or for a practice mission."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QCompleter, QWidget

from bomber_campaign.campaign.orders.field_order import BadOrder, FieldOrder, Slot, order_title
from bomber_campaign.campaign.orders.fitting import blank_order, fit, theatre_for
from bomber_campaign.campaign.orders.order_file import SUFFIX, open_order
from bomber_campaign.campaign.recruits import new_bomber
from bomber_campaign.campaign.roster import LONGEST_NAME, one_line
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.kit import dialogs, tips
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.fields import NameField
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.surfaces import Item, Paper, column, row
from bomber_campaign.gui.orders.orders_form import OrdersForm
from bomber_campaign.referee.session import fresh_seed
from bomber_campaign.saves.saved_tour import SavedTour

_WIDTH, _MAP_HEIGHT, _SHORT_MAP_HEIGHT = 1120, 350, 270
_ADVICE = "What you set is not rolled, and the log says “by order”."
_SEEDED = "Its seed fixes the dice."
_MOST_NOTES_SHOWN = 60


class OrdersDialog(dialogs.Dialog):
    """A field order stays whole, with its group and its seed, for as long as nothing in it is changed."""

    def __init__(self, parent: QWidget, title: str, form: OrdersForm, accept: str, *beside: Item) -> None:
        remark, problem = Label(_ADVICE, "typed", wrap=True), Label(tone="alert", wrap=True)
        heading = row(spacing=20)
        heading.addWidget(remark, 1)
        heading.addLayout(row(*beside))
        short = metrics(parent).short
        form.map.setMinimumHeight(_SHORT_MAP_HEIGHT if short else _MAP_HEIGHT)
        sheet = Paper(column(heading, form, spacing=8 if short else 14, margin=12 if short else 20))
        super().__init__(parent, title, sheet, problem, accept=accept)
        self.form, self.remark, self.problem = form, remark, problem
        self._whole: dict[FieldOrder, FieldOrder] = {}
        """The order last shown, by what the form makes of it."""
        self.open_button, self.clear_button = KeyButton("Open a field order…", "Ctrl+O"), KeyButton("Clear")
        self.buttons.insertWidget(0, self.open_button)
        self.buttons.insertWidget(1, self.clear_button)
        for pair in pairwise((self.open_button, self.clear_button, self.cancel_button, self.accept_button)):
            self.setTabOrder(*pair)
        self.open_button.clicked.connect(self._ask_for_a_file)
        self.clear_button.clicked.connect(lambda: self.show_order(blank_order(form.theatre)))
        form.edited.connect(self._remark_on_it)
        problem.hide()
        form.target.setFocus()
        self.set_width(theme.scaled(_WIDTH))

    def slot_in(self, order: FieldOrder) -> Slot:
        """The place and squadron to show."""
        raise NotImplementedError

    def fit(self, order: FieldOrder) -> FieldOrder:
        """Raises BadOrder if it cannot be flown here."""
        raise NotImplementedError

    def order(self) -> FieldOrder:
        return self._whole.get(shown := self.form.order(), shown)

    def show_order(self, order: FieldOrder) -> None:
        slot = self.slot_in(order)
        self.form.show_order(replace(order, place=slot.place, squadron=slot.squadron))
        self._whole = {} if order.is_blank else {self.form.order(): order}
        self._remark_on_it()

    def open_file(self, path: Path) -> None:
        try:
            self.show_order(open_order(path, self.fit))
        except (BadOrder, BadTables) as bad:
            dialogs.tell(self, "That order cannot be flown", str(bad))
        else:
            speech.announce(self.remark.text(), topic="orders")

    def accept(self) -> None:
        try:
            self.fit(self.order())
        except BadOrder as bad:
            self.problem.setText(str(bad))
            self.problem.show()
            speech.announce(str(bad), topic="orders")
        else:
            super().accept()

    def _ask_for_a_file(self) -> None:
        dialogs.ask_to_open(self, "Open a field order", f"Field orders (*{SUFFIX} *.txt)", self.open_file)

    def _remark_on_it(self) -> None:
        self.problem.hide()
        try:
            order = self.order()
        except BadOrder:  # The date is half typed.
            order = blank_order(self.form.theatre)
        self.remark.setText(_remark_on(order))
        tips.set_tip(self.remark, order.notes)


def _remark_on(order: FieldOrder) -> str:
    title, notes = order_title(order), one_line(order.notes)
    if len(notes) > _MOST_NOTES_SHOWN:
        notes = f"{notes[:_MOST_NOTES_SHOWN]}…"
    said = [title and f"{title}.", notes and f"“{notes}”", "" if order.seed is None else _SEEDED]
    return " ".join(filter(None, said)) or _ADVICE


class TourOrdersDialog(OrdersDialog):
    def __init__(self, parent: QWidget, tour: SavedTour) -> None:
        self._tour = tour
        form = OrdersForm(tour.next_number, place=not tour.is_squadron)
        form.show_rules(tour.theatre, tour.mods)
        word = "raid" if tour.is_squadron else tour.info.mission_word
        super().__init__(parent, f"Orders for {word} {tour.next_number}", form, "Give the orders")
        if standing := tour.raids[-1].orders if tour.raid_in_hand else tour.orders:
            self.show_order(standing)

    def fit(self, order: FieldOrder) -> FieldOrder:
        return self._tour.fit_orders(order)

    def slot_in(self, order: FieldOrder) -> Slot:
        names = [self._tour.bomber_of(crew).name for crew in self._tour.formation]
        return order.slot_of(self._tour.bomber.name, names)


def ask_for_orders(parent: QWidget, tour: SavedTour, then: Callable[[], object]) -> TourOrdersDialog:
    """Between raids, or while the briefing can be withdrawn. It is, if orders are given; `then` follows."""
    dialog = TourOrdersDialog(parent, tour)

    def give() -> None:
        if tour.raid_in_hand:
            tour.withdraw_briefing()
        tour.give_orders(dialog.order())
        then()

    dialog.accepted.connect(give)
    dialog.open()
    return dialog


class PracticeOrdersDialog(OrdersDialog):
    """A field order brings its own campaign and options. `mods_named` finds any mods that it names."""

    def __init__(
        self,
        parent: QWidget,
        practice: Practice,
        theatre: Theatre,
        mods_named: Callable[[Sequence[str]], Sequence[Mod]],
    ) -> None:
        name = NameField("The bomber's name", new_bomber(theatre, Chance(fresh_seed())).name)
        name.setMaxLength(LONGEST_NAME)
        name.setFixedWidth(theme.scaled(220))
        form = OrdersForm(practice.number)
        form.show_rules(theatre, practice.mods)
        beside = Label(name.accessibleName(), "caption"), name
        super().__init__(parent, "Orders for a practice mission", form, "To the briefing", *beside)
        self.name, self._rules, self._mods_named = name, practice, mods_named
        form.mission.setSpecialValueText(f"Mission {practice.number}")
        form.date.setPlaceholderText("Any")
        name.textChanged.connect(self._show_her_place)
        form.show_order(replace(blank_order(theatre), target=practice.target))

    def slot_in(self, order: FieldOrder) -> Slot:
        return order.slot_of(self.name.name())

    def fit(self, order: FieldOrder) -> FieldOrder:
        rules = self._rules_for(order)
        return fit(order, theatre_for(replace(order, aircraft=rules.aircraft), rules.mods), rules.mods)

    def show_order(self, order: FieldOrder) -> None:
        if not order.is_blank:
            self._rules = rules = self._rules_for(order)
            self.form.show_rules(theatre_for(replace(order, aircraft=rules.aircraft), rules.mods), rules.mods)
        self.name.setCompleter(QCompleter([slot.name for slot in order.bomber], self.name))
        if len(order.bomber) == 1 and not self.name.isModified():
            self.name.suggest(order.bomber[0].name)
        super().show_order(order)

    def practice(self) -> Practice:
        order = self.order()
        number = order.mission or self._rules.number
        return replace(self._rules, orders=order, bomber=self.name.name(), number=number, target="")

    def _rules_for(self, order: FieldOrder) -> Practice:
        """Where it is silent about the mods or the aircraft, they are those already chosen."""
        chosen = self._rules
        mods = chosen.mods if order.mods is None else tuple(self._mods_named(order.mods))
        aircraft = order.aircraft or (chosen.aircraft if order.theatre == chosen.theatre else "")
        return replace(chosen, theatre=order.theatre, options=order.options, mods=mods, aircraft=aircraft)

    def _show_her_place(self) -> None:
        with suppress(BadOrder):
            if (order := self.order()).bomber:
                super().show_order(order)
