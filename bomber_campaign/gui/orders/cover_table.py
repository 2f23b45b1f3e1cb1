"""The cover in each zone of a route, out and home."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from bomber_campaign.campaign.orders.field_order import COVERS, Cover
from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.english import capital
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import STRETCH, Scroll, column, row
from bomber_campaign.gui.orders.setting_box import SettingBox

_LEGS = {"out": "Cover out", "home": "Cover home"}
_SHARES = (6, 4, 4)
_SCROLL_BAR = 14


class CoverTable(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[tuple[str, int], SettingBox] = {}
        self._zones: dict[int, Label] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        self._grid.setContentsMargins(0, 0, _SCROLL_BAR, 0)
        for across, (heading, share) in enumerate(zip(("Zone", *_LEGS.values()), _SHARES, strict=True)):
            self._grid.addWidget(Label(heading, "caption"), 0, across)
            self._grid.setColumnStretch(across, share)
        self.setLayout(row(Scroll(column(self._grid, STRETCH)).pass_focus_on()))

    def cover(self) -> Cover:
        """What is set beyond the route's end is kept, but only in case a longer route is chosen again."""
        out, home = (
            {zone: box.word for (its, zone), box in self.boxes.items() if its == leg and _is_set(box)}
            for leg in _LEGS
        )
        return Cover(out, home)

    def show_cover(self, cover: Cover) -> None:
        levels = {(leg, zone): level for leg, zone, level in cover}
        for key, box in self.boxes.items():
            box.show_word(levels.get(key, ""))

    def show_route(self, theatre: Theatre, target: Target | None) -> None:
        """Until the target is set, it has as many zones as the longest route."""
        furthest = max(each.zone for each in theatre.targets.values())
        for zone in range(len(self._zones) + 2, furthest + 1):
            self._add_zone(zone)
        for zone, label in self._zones.items():
            on_route = zone <= (target.zone if target else furthest)
            over = capital(target.zones[zone].over.removeprefix("the ")) if target and on_route else ""
            label.setText(f"{zone}   {over}".strip())
            for cell in (label, *(self.boxes[leg, zone] for leg in _LEGS)):
                cell.setVisible(on_route)

    def _add_zone(self, zone: int) -> None:
        self._zones[zone] = Label()
        self._grid.addWidget(self._zones[zone], zone, 0)
        for across, (leg, heading) in enumerate(_LEGS.items(), 1):
            box = SettingBox(f"{heading}, zone {zone}", reversed(COVERS))
            box.activated.connect(self.edited)
            self._grid.addWidget(box, zone, across)
            if self.boxes:
                self.setTabOrder(next(reversed(self.boxes.values())), box)
            self.boxes[leg, zone] = box


def _is_set(box: SettingBox) -> bool:
    return bool(box.word) and not box.isHidden()
