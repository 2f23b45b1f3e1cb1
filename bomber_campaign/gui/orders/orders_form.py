"""Everything that an order can set, each left to the dice until it is."""

import datetime
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSpinBox, QWidget

from bomber_campaign.campaign.orders.field_order import (
    PLACES,
    SQUADRONS,
    WEATHERS,
    BadOrder,
    Cover,
    Fault,
    FieldOrder,
    Weather,
)
from bomber_campaign.campaign.orders.fitting import blank_order, crosses_mountains, fit
from bomber_campaign.campaign.orders.order_keys import LAST_MISSION, date_from
from bomber_campaign.campaign.orders.rolling import rolled_out
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.english import capital, long_date
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import STRETCH, column, row
from bomber_campaign.gui.map.campaign_routes import plan_of
from bomber_campaign.gui.mission.briefing.target_map import TargetMap
from bomber_campaign.gui.orders.cover_table import CoverTable
from bomber_campaign.gui.orders.setting_box import SettingBox
from bomber_campaign.referee.session import fresh_seed
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.flight.turn import PROCEDURES

_LEAST_MAP = 200
_LONGEST_DATE = 30


class OrdersForm(QWidget):
    """`number` is the mission whose rules apply unless another is set. Begin with `show_rules`."""

    edited = Signal()

    def __init__(self, number: int = 1, *, place: bool = True, squadron: bool = True) -> None:
        super().__init__()
        self._number, self._offers_place, self._offers_squadron = number, place, squadron
        self.target, self.date = SettingBox("Target"), QLineEdit(maxLength=_LONGEST_DATE)
        self.mission = QSpinBox(maximum=LAST_MISSION, prefix="Mission ")
        self.place, self.squadron = SettingBox("Place", PLACES), SettingBox("Squadron", SQUADRONS)
        self.weather = {
            "target": SettingBox("Weather at target", WEATHERS),
            "alps": SettingBox("Over the mountains", WEATHERS),
            "base": SettingBox("Weather at base", WEATHERS),
        }
        self.cover, self.map = CoverTable(), TargetMap()
        self.date.setAccessibleName("Date")
        self.date.setPlaceholderText("The tour's own")
        self.mission.setSpecialValueText("The tour's own")
        self.mission.setAccessibleName("Under the rules of")
        self._captions: dict[QWidget, Label] = {}
        self._lay_out()
        for box in (self.target, self.place, self.squadron, *self.weather.values()):
            box.activated.connect(self.edited)
        for signal in (self.date.textEdited, self.mission.valueChanged, self.cover.edited):
            signal.connect(self.edited)
        self.target.activated.connect(self._show_route)
        self.mission.valueChanged.connect(self._show_route)

    def show_rules(self, theatre: Theatre, mods: Sequence[Mod] = ()) -> None:
        """It clears the form."""
        self.theatre, self._mods = theatre, mods
        targets = sorted(theatre.targets.values(), key=lambda target: (target.name, target.type))
        self.target.offer({each.id: f"{each.name}: {each.type}, zone {each.zone}" for each in targets})
        procedure = PROCEDURES[theatre.campaign.procedure]
        self._offer(self.place, self._offers_place and bool(procedure.form_up))
        self._offer(self.squadron, self._offers_squadron and bool(procedure.form_up))
        self.cover.setVisible(bool(procedure.find_cover))
        self.clear()

    def clear(self) -> None:
        self.show_order(blank_order(self.theatre))

    def show_order(self, order: FieldOrder) -> None:
        """One that fits the rules shown."""
        self.target.show_word(order.target)
        self.date.setText(long_date(order.date) if order.date else "")
        self.mission.setValue(order.mission or 0)
        self.place.show_word(order.place)
        self.squadron.show_word(order.squadron)
        for where, box in self.weather.items():
            box.show_word(getattr(order.weather, where))
        self._show_route()
        self.cover.show_cover(order.cover)

    def order(self) -> FieldOrder:
        """What is set, and the rules that it is for. Raises BadOrder if it cannot be flown."""
        order = replace(
            blank_order(self.theatre, self._mods),
            target=self.target.word,
            date=self._date(),
            mission=self.mission.value() or None,
            place=_word_of(self.place),
            squadron=_word_of(self.squadron),
            weather=Weather(**{where: _word_of(box) for where, box in self.weather.items()}),
            cover=Cover() if self.cover.isHidden() else self.cover.cover(),
        )
        return fit(order, self.theatre, self._mods)

    def roll_the_rest(self) -> None:
        """All but the place and squadron. Raises BadOrder, as `order` does."""
        self.show_order(rolled_out(self.order(), self.theatre, self._number, Chance(fresh_seed())))
        self.edited.emit()

    def _date(self) -> datetime.date | None:
        try:
            return date_from(self.date.text()) if self.date.text().strip() else None
        except ValueError as error:
            raise BadOrder([Fault(("date",), str(error))]) from error

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(2)
        weather = self.weather
        lines: list[tuple[QWidget, ...]] = [
            (self.target,),
            (self.date, self.mission),
            (self.squadron, self.place),
            (weather["target"], weather["base"]),
            (weather["alps"],),
        ]
        for down, fields in enumerate(lines):
            for across, field in enumerate(fields):
                caption = self._captions[field] = Label(capital(field.accessibleName()), "caption")
                caption.setContentsMargins(0, 8 if down else 0, 0, 0)
                span = 2 if field is self.target else 1
                grid.addWidget(caption, 2 * down, across, 1, span)
                grid.addWidget(field, 2 * down + 1, across, 1, span)
                grid.setColumnStretch(across, 1)
        self.map.setMinimumSize(theme.scaled(_LEAST_MAP), theme.scaled(_LEAST_MAP))
        layout = row(spacing=20)
        layout.addLayout(column(grid, STRETCH), 10)
        layout.addWidget(self.cover, 12)
        layout.addWidget(self.map, 11)
        self.setLayout(layout)

    def _offer(self, field: QWidget, offered: bool) -> None:
        field.setVisible(offered)
        self._captions[field].setVisible(offered)

    def _show_route(self) -> None:
        theatre = self.theatre
        target = theatre.targets.get(self.target.word)
        possible = [target] if target else theatre.targets.values()
        self._offer(self.weather["alps"], any(map(crosses_mountains, possible)))
        self.cover.show_route(theatre, target)
        self._show_map(target)

    def _show_map(self, target: Target | None) -> None:
        if target is None:
            self.map.show_targets(self.theatre)
            return
        number = self.mission.value() or self._number
        flight = new_flight(self.theatre, number, options=self.theatre.ticked, target=target)
        self.map.show_plan(plan_of(flight, flight.day.year))


def _word_of(box: SettingBox) -> str:
    return "" if box.isHidden() else box.word
