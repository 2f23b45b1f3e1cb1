"""Choosing a squadron, and naming it and its bombers."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from bomber_campaign.campaign.founding import MOST_BOMBERS, USUAL_SQUADRON
from bomber_campaign.campaign.recruits import new_bomber, squadron_name
from bomber_campaign.campaign.roster import Bomber
from bomber_campaign.campaign.squadron import strength
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.gui.kit.fields import Explained, NameField
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, Paper, Scroll, column, row
from bomber_campaign.gui.mission.ship.ship_drawing import ShipDrawing
from bomber_campaign.gui.mission.ship.ship_view import ShipView
from bomber_campaign.gui.squadron.places_form import PlacesForm, advice_on_places
from bomber_campaign.referee.session import fresh_seed

_INDENT = 30


class SquadronChoice(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.box, self.number = QCheckBox(), QSpinBox(minimum=2, maximum=MOST_BOMBERS, value=USUAL_SQUADRON)
        self.number.setAccessibleName("Bombers in the squadron")
        self.number.setSuffix(" bombers")
        self.number.hide()
        self.box.toggled.connect(self.number.setVisible)
        self.box.toggled.connect(self.changed)
        ticked = Explained(self.box, "Fly a squadron", "Our own addition: several bombers on each raid.")
        self.setLayout(column(ticked, row(_INDENT, self.number, spacing=0), spacing=4))

    @property
    def bombers(self) -> int:
        return self.number.value() if self.box.isChecked() else 1


class SquadronForm(QWidget):
    def __init__(self, theatre: Theatre, first: Bomber, bombers: int, others: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.made_for = first, bombers, others
        random, names = Chance(fresh_seed()), dict(enumerate((first.name, *others), 1))
        for crew in range(len(names) + 1, bombers + 1):
            names[crew] = new_bomber(theatre, random, first.type, names.values()).name
        night = theatre.campaign.by_night
        self.name = NameField("The squadron's name", squadron_name(random))
        self.places = PlacesForm(names, {1: "You fly her"}, night)
        naming = column(
            Label("Name your squadron", "heading"),
            self.name,
            Label(f"{strength(bombers, first.type)} · {theatre.campaign.unit}", "note"),
            margin=20,
        )
        sheet = column(
            Label("Order of battle", "heading"),
            Label("Who flies where?", "display"),
            Label(advice_on_places(night), "typed", wrap=True),
            *(14, self.places, STRETCH),
            spacing=0,
            margin=24,
        )
        left = Panel(column(naming, ShipDrawing(ShipView(first.art)), 40), side="ship")
        self.setLayout(row(left, Paper(column(Scroll(sheet).pass_focus_on())), spacing=0))
