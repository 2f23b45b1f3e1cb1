"""Choosing a campaign, its optional rules and its mods, for a tour or for a practice mission."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.reading.layers import theatre_ids
from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.english import counted, month_and_year
from bomber_campaign.gui.kit.cards import Card, CardGroup
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, Panel, Paper, Scroll, column, row
from bomber_campaign.gui.map.campaign_routes import plan_of
from bomber_campaign.gui.mission.briefing.target_map import TargetMap
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing
from bomber_campaign.gui.mission.ship.ship_view import ShipView
from bomber_campaign.gui.odds.loss_rate import LossRate
from bomber_campaign.gui.start.ticks import ModTicks, OptionTicks
from bomber_campaign.rules.flight.briefing import new_flight

_LEAST_MAP = 130


class CampaignSheet(Paper):
    def __init__(self) -> None:
        super().__init__()
        self.months, self.name = Label(style="heading"), Label(style="display", wrap=True)
        self.history, self.differences = Label(style="typed", wrap=True), Label(wrap=True)
        self._aircraft, self._type = ShipDrawing(), Label(style="heading")
        self._aircraft.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._map = TargetMap()
        about = row(spacing=12)
        about.addLayout(column(self.history, 4, self._type, self.differences, spacing=4), 7)
        about.addWidget(self._aircraft, 3)
        sheet = column(self.months, self.name, 4, about, 8, spacing=0, margin=20)
        below = row(self._map)
        below.addStrut(_LEAST_MAP)
        sheet.addLayout(below, 1)
        self.setLayout(column(Scroll(sheet).pass_focus_on()))

    def show_theatre(self, theatre: Theatre) -> None:
        campaign = theatre.campaign
        first = month_and_year(campaign.first_month, campaign.first_year)
        self.months.setText(f"{first} to {month_and_year(campaign.last_month, campaign.last_year)}")
        self.name.setText(campaign.name)
        self.history.setText(campaign.history)
        self._type.setText(f"Flying the {campaign.aircraft}")
        self.differences.setText(campaign.differences)
        self._aircraft.show_view(ShipView(theatre.aircraft[campaign.aircraft].art))
        self._map.show_targets(theatre)

    def show_route(self, theatre: Theatre, target: Target | None) -> None:
        if target:
            self._map.show_plan(plan_of(new_flight(theatre, target=target), theatre.campaign.last_year))
        else:
            self._map.show_targets(theatre)


class CampaignChooser(QWidget):
    """The campaigns, the chosen one on paper, and the rules. `own_rules` go above the optional ones."""

    chosen = Signal()

    def __init__(self, *own_rules: Item, whole_tour: bool = True) -> None:
        super().__init__()
        self.cards, self.sheet = CardGroup(self), CampaignSheet()
        self.options, self.mods = OptionTicks(whole_tour), ModTicks()
        self._theatres: dict[str, Theatre] = {}
        self._cards = column(spacing=4)
        campaigns = column(Label("The campaign", "heading"), self._cards, STRETCH, margin=16)
        rules = column(*own_rules, self.options, 8, self.mods, STRETCH, spacing=4, margin=16)
        left = Panel(column(Scroll(campaigns).pass_focus_on()), side="ship")
        right = Panel(column(Scroll(rules).pass_focus_on()), side="log")
        self.setLayout(row(left, self.sheet, right, spacing=0))
        self.cards.chosen.connect(self._show_campaign)
        self.mods.changed.connect(self._list_campaigns)
        self._list_campaigns()

    @property
    def theatre(self) -> Theatre:
        return self._theatres[self.cards.current() or ""]

    def showEvent(self, event: QShowEvent) -> None:
        self._light_the_room()

    def _light_the_room(self) -> None:
        theme.set_palette(theme.NIGHT if self.theatre.campaign.procedure == "night" else theme.DAY)

    def _list_campaigns(self) -> None:
        """A mod may bring a campaign of its own, which is then the one chosen."""
        mods, before, current = self.mods.ticked(), self._theatres, self.cards.current()
        self._theatres = {each: load_theatre(each, mods) for each in theatre_ids(mods)}
        self.cards.clear()
        for theatre in self._theatres.values():
            self._cards.addWidget(self.cards.add(theatre.id, _card(theatre, mods)))
        brought = [each for each in self._theatres if before and each not in before]
        wanted = [*brought, current, *self._theatres]
        self.cards.choose(next(each for each in wanted if each and each in self._theatres))

    def _show_campaign(self) -> None:
        self._light_the_room()
        self.sheet.show_theatre(self.theatre)
        self.options.offer(self.theatre)
        self.chosen.emit()


def _card(theatre: Theatre, mods: tuple[Mod, ...]) -> Card:
    campaign, losses = theatre.campaign, LossRate()
    tour = counted(campaign.tour_length, theatre.air_force.mission)
    losses.setWordWrap(True)
    losses.measure(theatre.id, mods)
    card = Card(campaign.name, f"{campaign.aircraft} · {tour} · by {campaign.procedure}", losses)
    card.title.setWordWrap(True)
    return card
