"""A map of all a campaign's targets, or of the route to one."""

from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.kit.idle_work import IdleWork
from bomber_campaign.gui.map import MapView, OverviewMap, Plan, Progress
from bomber_campaign.gui.map.campaign_routes import every_route


class TargetMap(QStackedWidget):
    """It takes whatever room the words about it leave."""

    def __init__(self) -> None:
        super().__init__()
        self._every_target, self._route = OverviewMap(), MapView()
        self._ahead, self._curtained = IdleWork(self), False
        self.addWidget(self._every_target)
        self.addWidget(self._route)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_targets(self, theatre: Theatre) -> None:
        self._ahead.drop()
        self._curtained = True
        self._every_target.show_routes(every_route(theatre))
        self.setCurrentWidget(self._every_target)

    def show_plan(self, plan: Plan) -> None:
        """A route is slow to draw, so any map of all the targets stays up for the moment that it takes."""
        self._route.show_mission(plan, Progress())
        if self._curtained:
            self._route.resize(self.size())
            self._ahead.start(*self._route.first_drawings(), self._show_route)
        else:
            self._show_route()

    def _show_route(self) -> None:
        self._curtained = False
        self.setCurrentWidget(self._route)
