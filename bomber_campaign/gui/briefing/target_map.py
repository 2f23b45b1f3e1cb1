"""A map of all a campaign's targets, or of the route to one."""

from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.map import MapView, OverviewMap, Plan, Progress
from bomber_campaign.gui.routes import every_route


class TargetMap(QStackedWidget):
    """It takes whatever room the words about it leave."""

    def __init__(self) -> None:
        super().__init__()
        self._every_target, self._route = OverviewMap(), MapView()
        self.addWidget(self._every_target)
        self.addWidget(self._route)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_targets(self, theatre: Theatre) -> None:
        self._every_target.show_routes(every_route(theatre))
        self.setCurrentWidget(self._every_target)

    def show_plan(self, plan: Plan) -> None:
        self._route.show_mission(plan, Progress())
        self.setCurrentWidget(self._route)
