"""The maps: a mission's plotting chart, its inset, and an overview of many routes."""

from bomber_campaign.gui.map.flight_plan import Plan, Progress, Remark
from bomber_campaign.gui.map.inset import InsetMap
from bomber_campaign.gui.map.overview_map import OverviewMap
from bomber_campaign.gui.map.strategic_map import MapView

__all__ = ["InsetMap", "MapView", "OverviewMap", "Plan", "Progress", "Remark"]
