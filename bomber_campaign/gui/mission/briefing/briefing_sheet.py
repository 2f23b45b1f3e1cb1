"""The centre panel before take-off: the target, the route, the place in the formation and the crew."""

from PySide6.QtWidgets import QWidget

from bomber_campaign.campaign.orders.field_order import order_title
from bomber_campaign.campaign.roster import one_line
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import capital, long_date
from bomber_campaign.gui.kit.badges import Stamp
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look.metrics import fold_away
from bomber_campaign.gui.kit.surfaces import STRETCH, Paper, column, row
from bomber_campaign.gui.map.campaign_routes import plan_for
from bomber_campaign.gui.mission.briefing.formation_sketch import FormationSketch, place_in_words
from bomber_campaign.gui.mission.briefing.roll_call import RollCall
from bomber_campaign.gui.mission.briefing.target_map import TargetMap
from bomber_campaign.rules.state import Flight


class BriefingSheet(Paper):
    """It gives nothing away: until the target's line is in the log, the map shows them all."""

    def __init__(self, tour: Tour, parent: QWidget | None = None) -> None:
        super().__init__()
        self.setParent(parent)
        self._tour = tour
        self.heading, self.target = Label(style="heading"), Label(style="display")
        self.orders, self.place = Label(style="typed"), Label(style="bold")
        self._sketch, self._crew = FormationSketch(), RollCall()
        self._map, self.notes = TargetMap(), Label(style="typed")
        self._lay_out()
        self.setAccessibleName("Briefing")

    def show_flight(self, flight: Flight) -> None:
        day = flight.date or self._tour.mission.date
        word = self._tour.word
        self.heading.setText(f"Briefing · {word} {flight.number} · {long_date(day)}")
        self.target.setText(flight.target.name if flight.target_known else "The target is…")
        self.orders.setText(_orders(flight) if flight.target_known else "The curtain is still drawn.")
        order = self._tour.raids[-1].orders
        self.notes.setText(
            ": ".join(filter(None, (order_title(order), one_line(order.notes)))) if order else ""
        )
        self.notes.setVisible(bool(self.notes.text()))
        self.place.setText(place_in_words(flight))
        crews = list(self._tour.last_missions)
        self._sketch.show_flight(flight, len(crews), crews.index(self._tour.watched))
        self._crew.show_crew(self._tour)
        if flight.target_known:
            self._map.show_plan(plan_for(self._tour, flight, day.year))
        else:
            self._map.show_targets(flight.theatre)

    def _lay_out(self) -> None:
        title = row(column(self.heading, self.target, spacing=0), STRETCH, Stamp("Secret", px=18))
        below = row(spacing=20)
        below.addLayout(column(Label("Our place", "heading"), self.place, self._sketch, spacing=2), 3)
        below.addLayout(column(Label("The crew", "heading"), self._crew, STRETCH, spacing=4), 7)
        sheet = column(title, self.orders, self.notes, 8, spacing=0)
        sheet.setContentsMargins(20, 12, 20, 10)
        sheet.addWidget(self._map, 1)
        foot = QWidget()
        foot.setLayout(column(10, below, spacing=0))
        sheet.addWidget(foot)
        self.setLayout(sheet)
        fold_away(self, foot, lambda sizes: sizes.short)  # The panels beside the sheet say the same.


def _orders(flight: Flight) -> str:
    target = flight.target
    return f"{capital(target.type)}, zone {target.zone}. Bomb from {flight.aircraft.altitude:,} ft."
