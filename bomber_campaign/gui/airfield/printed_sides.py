"""What stands beside the men in a tour without the airfield: their bomber, and the orders."""

from bomber_campaign.campaign.orders.field_order import order_title, what_is_set
from bomber_campaign.english import capital
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.airfield.tiles import Summary
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import STRETCH, Scroll, column
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing
from bomber_campaign.gui.mission.ship.ship_view import CrewRow, ShipView

_NO_ORDERS = (
    "There are none, so everything is rolled. You may set the target, date, place, weather and cover."
)


class ShipSummary(Summary):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner, f"The {planner.tour.theatre.air_force.ship}")
        self._drawing = ShipDrawing()
        self.lines.addWidget(self._drawing, 1)

    def refresh(self) -> None:
        crew = self.planner.crew
        men = (
            CrewRow(
                station, crew.aircraft.numbers[station], man.airman.name, crew.aircraft.crew[station].name
            )
            for station, man in crew.stations.items()
        )
        self.show_verdict(crew.bomber.type)
        self._drawing.show_view(ShipView(crew.bomber.art, crew=tuple(men)))


class OrdersSummary(Summary):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner, "The orders")
        self.words = Label(style="typed", wrap=True)
        self.lines.addWidget(Scroll(column(self.words, STRETCH, margin=8)).pass_focus_on(), 1)

    def refresh(self) -> None:
        order = self.planner.tour.orders
        said = what_is_set(order, self.planner.crew.bomber.name) if order else []
        self.show_verdict(order_title(order) if order else "")
        self.words.setText(tips.lines(*(f"{capital(what)}: {how}." for what, how in said)) or _NO_ORDERS)
