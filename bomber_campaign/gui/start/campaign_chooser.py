"""Choosing a campaign, its optional rules and its mods, for a tour or for a practice mission."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QStackedWidget, QWidget

from bomber_campaign.campaign.roster import name_problem
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.english import counted, month_and_year
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.choice_cards import Card, CardGroup
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, Panel, Paper, Scroll, column, row
from bomber_campaign.gui.map.campaign_routes import plan_of
from bomber_campaign.gui.mission.briefing.target_map import TargetMap
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing
from bomber_campaign.gui.mission.ship.ship_view import ShipView
from bomber_campaign.gui.odds.loss_rate import LossRate
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.start.presets import Preset, PresetList, presets
from bomber_campaign.gui.start.ticks import ModTicks, OptionTicks
from bomber_campaign.referee.session import fresh_seed
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.options.flying_boxcar import LIBERATOR, roll_for_a_model

_LEAST_MAP = 130
_BY_DICE = "?"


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
    """The campaigns, the chosen one on paper, and the rules. `own_rules` go below the presets."""

    chosen = Signal()

    def __init__(self, settings: Settings, *own_rules: Item, whole_tour: bool = True) -> None:
        super().__init__()
        self._settings, self._whole_tour = settings, whole_tour
        self.cards, self.sheet, self.presets = CardGroup(self), CampaignSheet(), PresetList()
        self.options, self.mods, self.aircraft = OptionTicks(whole_tour), ModTicks(), QComboBox()
        self.choose_rules, self.save_set = KeyButton("Choose rules", "C"), KeyButton("Save this set…")
        self._theatres: dict[str, Theatre] = {}
        self._cards, self._middle = column(spacing=4), QStackedWidget()
        self.aircraft.setAccessibleName("Aircraft")
        self.aircraft.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.choose_rules.setCheckable(True)
        self._lay_out(own_rules)
        self.cards.chosen.connect(self._list_aircraft)
        self.aircraft.activated.connect(self._show_campaign)
        self.mods.changed.connect(self._list_campaigns)
        self.options.changed.connect(self._rules_changed)
        self.presets.chosen.connect(self._take_preset)
        self.choose_rules.toggled.connect(self._middle.setCurrentIndex)
        self.save_set.clicked.connect(self._ask_for_a_name)
        self._list_presets()
        self._list_campaigns()

    @property
    def type(self) -> str:
        """The aircraft, if not the campaign's own."""
        return str(self.aircraft.currentData() or "")

    @property
    def theatre(self) -> Theatre:
        return self._as_printed.under(self.options.ticked())

    @property
    def _as_printed(self) -> Theatre:
        return self._theatres[self.cards.current() or ""].flying(self.type)

    def offer_squadron_rules(self, offered: bool) -> None:
        self.options.squadron = offered
        self._show_campaign()

    def take_rules(self, theatre: str, options: Sequence[str], mods: Sequence[str], aircraft: str) -> None:
        """As far as they can be had here."""
        self.mods.tick(mods)
        self.options.tick(options)
        self._list_campaigns()
        if theatre in self._theatres:
            self.cards.choose(theatre)
        self.aircraft.setCurrentIndex(max(0, self.aircraft.findData(aircraft)))
        self._show_campaign()

    def showEvent(self, event: QShowEvent) -> None:
        self._light_the_room()

    def _lay_out(self, own_rules: Sequence[Item]) -> None:
        title = row(Label("Choose rules", "display"), STRETCH, self.save_set)
        self._middle.addWidget(self.sheet)
        self._middle.addWidget(
            Paper(column(Scroll(column(title, self.options, STRETCH, margin=20)).pass_focus_on()))
        )
        campaigns = column(Label("The campaign", "heading"), self._cards, STRETCH, margin=16)
        rules = column(
            *(Label("The rules", "heading"), self.presets, self.choose_rules, 8),
            *(Label("The aircraft", "heading"), self.aircraft, 8),
            *(*own_rules, self.mods, STRETCH),
            spacing=4,
            margin=16,
        )
        left = Panel(column(Scroll(campaigns).pass_focus_on()), side="ship")
        right = Panel(column(Scroll(rules).pass_focus_on()), side="log")
        self.setLayout(row(left, self._middle, right, spacing=0))

    def _light_the_room(self) -> None:
        theme.set_palette(theme.NIGHT if self._as_printed.campaign.by_night else theme.DAY)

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

    def _list_aircraft(self) -> None:
        theatre, kept = self._theatres[self.cards.current() or ""], self.type
        self.aircraft.clear()
        self.aircraft.addItem(f"{theatre.campaign.aircraft}, the campaign's own", "")
        for name in sorted(set(theatre.types) - {theatre.campaign.aircraft}):
            self.aircraft.addItem(name, name)
        if LIBERATOR in theatre.types:
            self.aircraft.addItem("Roll for a B-24", _BY_DICE)
        self.aircraft.setCurrentIndex(max(0, self.aircraft.findData(kept)))
        self._show_campaign()

    def _show_campaign(self) -> None:
        campaign = self._theatres[self.cards.current() or ""]
        try:
            if self.type == _BY_DICE:
                self.aircraft.setCurrentIndex(
                    max(0, self.aircraft.findData(roll_for_a_model(campaign, Chance(fresh_seed()))))
                )
            campaign.flying(self.type)
        except BadTables as bad:
            self.aircraft.setCurrentIndex(0)
            dialogs.tell(self, "The mods do not allow for that aircraft", str(bad))
        self._light_the_room()
        self.options.offer(self._as_printed)
        self._measure_presets()
        self._rules_changed()

    def _rules_changed(self) -> None:
        ticked = self.options.ticked(), self.mods.ticked()
        self.presets.mark(
            next((line.preset for line in self.presets.lines if self._rules_of(line.preset) == ticked), None)
        )
        self.sheet.show_theatre(self.theatre)
        self.chosen.emit()

    def _rules_of(self, preset: Preset) -> tuple[tuple[str, ...], tuple[Mod, ...]]:
        """A mod that the campaign itself comes from goes with any preset."""
        campaign = self.cards.current() or ""
        own = [
            mod.name
            for mod in self.mods.ticked()
            if campaign in mod.folders() and campaign not in theatre_ids()
        ]
        return self.options.of_those_offered(preset.options), self.mods.named([*own, *preset.mods])

    def _list_presets(self) -> None:
        self.presets.offer(presets(self._settings.rule_sets))

    def _measure_presets(self) -> None:
        for line in self.presets.lines:
            options, mods = self._rules_of(line.preset)
            line.chance.setVisible(self._whole_tour)
            if self._whole_tour:
                line.chance.measure_tour(self._as_printed, mods, options, self.type)

    def _take_preset(self, preset: Preset) -> None:
        before = self.mods.ticked()
        self.options.tick(preset.options)
        self.mods.tick([mod.name for mod in self._rules_of(preset)[1]])
        self._rules_changed() if self.mods.ticked() == before else self._list_campaigns()

    def _ask_for_a_name(self) -> None:
        advice = "It will be listed with the presets. One of the same name is replaced."
        dialogs.ask_text(
            self, "Save this set of rules", advice, self._save_set, accept="Save", check=name_problem
        )

    def _save_set(self, name: str) -> None:
        rules = self.options.ticked(), tuple(mod.name for mod in self.mods.ticked())
        self._settings.rule_sets = self._settings.rule_sets | {name: rules}
        self._list_presets()
        self._show_campaign()


def _card(theatre: Theatre, mods: tuple[Mod, ...]) -> Card:
    campaign, losses = theatre.campaign, LossRate()
    tour = counted(campaign.tour_length, theatre.air_force.mission)
    losses.measure(theatre.id, mods)
    card = Card(campaign.name, f"{campaign.aircraft} · {tour} · by {campaign.procedure}", losses)
    card.title.setWordWrap(True)
    return card
