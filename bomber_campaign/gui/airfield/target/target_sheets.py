"""The choice of target and the favours, as the open tab and at the side."""

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from bomber_campaign.campaign.airfield.view import OfferedTarget
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.english import listed
from bomber_campaign.gui.airfield.alternatives import (
    AlternativeGrid,
    AlternativeLine,
    AlternativeMenu,
    MatterBox,
)
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.target.choice_map import ChoiceMap
from bomber_campaign.gui.airfield.target.target_card import TargetTile, paint_favour
from bomber_campaign.gui.airfield.tiles import Page, Rack, Summary, added
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import metrics
from bomber_campaign.gui.kit.paint.painted import Painted
from bomber_campaign.gui.kit.surfaces import Rule, Scroll, column, row
from bomber_campaign.gui.map.campaign_routes import damage_marks, route_to

_COIN = 20
_ROOM_FOR_THREE = 980


class Purse(Painted):
    """A star for each favour, or an empty ring if the plan spends it."""

    def __init__(self) -> None:
        super().__init__()
        self._held = self._left = 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_favours(self, held: int, left: int) -> None:
        self._held, self._left = held, left
        self.setAccessibleName(f"{left} of {held} favours left")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(_COIN, _COIN)

    def paint(self, painter: QPainter) -> None:
        inks = theme.inks(self)
        for place in range(min(self._held, self.width() // _COIN)):
            centre = QPointF((place + 0.5) * _COIN, self.height() / 2)
            paint_favour(painter, centre, inks.heading, inks.ground, place >= self._left)


class TargetChoice:
    """What the two sheets share: the map, the targets' cards, and the heading of the favours."""

    def __init__(self, planner: Planner, cards: QBoxLayout, *, all_of_them: bool) -> None:
        """Without `all_of_them`, a target that is sold as a favour has no card until it is bought."""
        self._all_of_them = all_of_them
        self._planner, self.map, self._purse, self._left = planner, ChoiceMap(), Purse(), Label(style="note")
        self.cards = Rack(lambda place: added(cards, TargetTile(planner, place, may_shrink=not all_of_them)))
        self.favours = row(Label("Favours", "heading"), self._purse, self._left)
        self.map.clicked.connect(lambda place: self.cards.shown[place].click())

    @property
    def targets(self) -> list[OfferedTarget]:
        for_sale = [
            each.wish for each in self._planner.crew.favours if not (each.chosen or self._all_of_them)
        ]
        return [each for each in self._planner.view.targets if each.alternative.wish not in for_sale]

    def refresh(self) -> None:
        view, theatre = self._planner.view, self._planner.tour.theatre
        chosen = next((place for place, each in enumerate(self.targets) if each.alternative.chosen), 0)
        routes = [route_to(theatre, each.target) for each in self.targets]
        self.map.show_targets(routes, chosen, damage_marks(theatre, view.damage))
        self._purse.show_favours(view.favours, view.favours_left)
        self._left.setText(f"{view.favours_left or 'None'} left")
        self.refresh_odds()

    def refresh_odds(self) -> None:
        for card, target in self.cards.deal(self.targets):
            card.show_target(target)

    def studied(self) -> list[Wish | None]:
        return [each.alternative.wish for each in self.targets if not each.alternative.barred]


class TargetPage(Page):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner, "Where we go tomorrow")
        self.choosing, self._why = (
            TargetChoice(planner, cards := row(), all_of_them=True),
            Label(style="note", wrap=True),
        )
        self.favours, self.place = (
            AlternativeGrid(planner, AlternativeLine, 2, several=True),
            MatterBox(planner, AlternativeLine, 1),
        )
        lines = column(self.choosing.map, cards, self.choosing.favours, self.favours, self._why, self.place)
        lines.setStretch(0, 100)
        lines.addStretch(1)
        self.lines.addWidget(Scroll(lines).pass_focus_on(), 1)

    def refresh(self) -> None:
        view = self.planner.view
        self.show_note(view.target_reason)
        self.choosing.refresh()
        self.choosing.map.setMinimumHeight(150 if metrics(self).compact else 220)
        self.favours.show_alternatives(self.planner.crew.favours)
        self._why.setText(view.favours_reason)
        self.place.setVisible(view.place is not None)
        if view.place:
            self.place.show_matter(view.place)

    def refresh_odds(self) -> None:
        self.choosing.refresh_odds()

    def studied(self) -> list[Wish | None]:
        return self.choosing.studied()


class TargetSummary(Summary):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner, "The target")
        self.choosing, self._listed = (
            TargetChoice(planner, cards := column(spacing=6), all_of_them=False),
            QWidget(),
        )
        self.favours = AlternativeGrid(planner, AlternativeLine, 1, several=True)
        self.menu, self.place = AlternativeMenu(planner, "Favours"), AlternativeMenu(planner, "Our place")
        self._listed.setLayout(column(row(8, self.choosing.favours, 8, spacing=0), self.favours, spacing=4))
        self.lines.addWidget(self.choosing.map, 100)
        self.lines.addLayout(cards)
        self.lines.addStretch(1)
        self.lines.addWidget(Rule())
        self.lines.addLayout(column(self._listed, self.menu, self.place, spacing=0))

    def refresh(self) -> None:
        view, favours, sizes = self.planner.view, self.planner.crew.favours, metrics(self)
        orders = self.planner.tour.orders
        settled = "By order" if orders and orders.target else "No choice tomorrow"
        self.show_verdict("Choose one" if len(view.targets) > 1 else settled)
        self.choosing.refresh()
        crowded = len(self.choosing.targets) > 2 and self.window().height() < theme.scaled(_ROOM_FOR_THREE)
        self.choosing.map.setHidden(sizes.short or crowded)
        self.choosing.map.setMinimumHeight(100)
        self._listed.setHidden(sizes.compact)
        self.favours.show_alternatives(favours)
        self.menu.setVisible(sizes.compact)
        bought = listed([each.name for each in favours if each.chosen])
        self.menu.show_alternatives(favours, bought or f"{view.favours_left or 'None'} to spend")
        self.place.setVisible(view.place is not None)
        if view.place:
            self.place.show_alternatives(view.place.alternatives, view.place.chosen.name)

    def refresh_odds(self) -> None:
        self.choosing.refresh_odds()

    def studied(self) -> list[Wish | None]:
        return self.choosing.studied()
