"""Beginning a tour: the campaign and its rules, then the bomber and her crew, and then any squadron."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QStackedWidget, QWidget

from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.fields import Explained
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.surfaces import Room, column
from bomber_campaign.gui.kit.top_bar import Masthead, TopBar
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.start.campaign_chooser import CampaignChooser
from bomber_campaign.gui.start.crew_form import CrewForm
from bomber_campaign.gui.start.squadron_form import SquadronChoice, SquadronForm
from bomber_campaign.referee.session import fresh_seed
from bomber_campaign.rules.flight.briefing import tour_length

_BACK = Action("back", "Back", "Esc")


class NewTourScreen(Room):
    planned = Signal(object)
    left = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.ironman, self.rewinds = QRadioButton(), QRadioButton()
        self.squadron = SquadronChoice()
        self.chooser = CampaignChooser(
            settings,
            *(Label("The unit", "heading"), self.squadron, 8),
            Label("Second chances", "heading"),
            Explained(self.ironman, "Ironman", "What the dice have done stays done."),
            Explained(self.rewinds, "Allow rewinds", "Go back within a mission. The record will say so."),
            8,
        )
        second_chances = QButtonGroup(self)
        second_chances.addButton(self.ironman)
        second_chances.addButton(self.rewinds)
        self.ironman.setChecked(True)
        self.form: CrewForm | None = None
        self.squadron_form: SquadronForm | None = None
        self._top, self._pages, self.bar = TopBar(), QStackedWidget(), ActionBar()
        self._pages.addWidget(self.chooser)
        self.setLayout(column(self._top, self._pages, self.bar, spacing=0))
        self.bar.chosen.connect(self._act)
        self.squadron.changed.connect(self._unit_changed)
        self._show_campaigns()

    def first_focus(self) -> QWidget:
        return self.chooser.cards.checkedButton() or self

    def _act(self, action: str) -> None:
        if action == "crew" or (action == "back" and self._pages.currentWidget() is self.squadron_form):
            self._show_crew()
        elif self._pages.currentWidget() is self.chooser or self.form is None:
            self.left.emit()
        elif action == "back":
            self._show_campaigns()
        elif action == "draw":
            self.form.draw_crew()
        elif action == "paper":
            self.form.carry_on(not self.form.from_paper)
            (self.form.so_far.missions if self.form.from_paper else self.form.bomber_name).setFocus()
        elif action == "squadron":
            self._show_squadron(self.form)
        else:
            self.planned.emit(self._with_squadron(self._plan(self.form)))

    def _unit_changed(self) -> None:
        self.chooser.offer_squadron_rules(self.squadron.bombers > 1)
        self._show_step(1, "the campaign")

    def _show_step(self, step: int, subject: str) -> None:
        steps = 3 if self.squadron.bombers > 1 else 2
        self._top.show_masthead(Masthead("A new tour", f"Step {step} of {steps}: {subject}"))

    def _show_campaigns(self) -> None:
        self._pages.setCurrentWidget(self.chooser)
        self._show_step(1, "the campaign")
        advice = "New to the game? The first campaign, as printed, is the place to start."
        self.bar.show_prompt(Prompt("Choose your war.", advice, Action("crew", "Name the crew"), (_BACK,)))
        self.first_focus().setFocus()

    def _show_crew(self) -> None:
        """Going back to change a rule keeps the names; another aircraft needs another crew."""
        theatre = self.chooser.theatre
        if self.form is None or not self.form.suits(theatre):
            if self.form:
                self.form.deleteLater()
            self.form = CrewForm(theatre)
            self.form.bomber_name.passed_over.connect(self.bar.primary.click)
            self.form.changed.connect(self._ask_for_names)
            self._pages.addWidget(self.form)
        self._pages.setCurrentWidget(self.form)
        self._show_step(2, "the names")
        self.form.show_tour(tour_length(theatre, theatre.ticked), self.squadron.bombers)
        self.form.bomber_name.setFocus()
        self.form.bomber_name.selectAll()

    def _ask_for_names(self) -> None:
        if (form := self.form) is None:
            return
        theatre, problem = self.chooser.theatre, form.so_far.problem * form.from_paper
        begin = "begin", f"Brief {theatre.air_force.mission} {len(form.earlier()) + 1}"
        if self.squadron.bombers > 1:
            begin = "squadron", "Name the squadron"
        tip = "Begin at any mission, with your own crew and its record"
        paper = Action("paper", "Carry on from paper", "Ctrl+K", tip, checked=form.from_paper)
        others = (_BACK, paper, Action("draw", "Draw a new crew", "Ctrl+R"))
        detail, go_on = (
            problem or "The tour is saved at every step.",
            Action(*begin, "Enter", enabled=not problem),
        )
        self.bar.show_prompt(Prompt(theatre.campaign.name, detail, go_on, others))

    def _show_squadron(self, crew: CrewForm) -> None:
        theatre, wanted = self.chooser.theatre, (crew.bomber(), self.squadron.bombers, crew.other_bombers())
        if self.squadron_form is None or self.squadron_form.made_for != wanted:
            if self.squadron_form:
                self.squadron_form.deleteLater()
            self.squadron_form = SquadronForm(theatre, *wanted)
            self.squadron_form.name.passed_over.connect(self.bar.primary.click)
            self._pages.addWidget(self.squadron_form)
        self._pages.setCurrentWidget(self.squadron_form)
        self._show_step(3, "the squadron")
        detail = "The autopilot flies the others, and you can take any of them over at any time."
        begin = Action("begin", f"Brief raid {len(crew.earlier()) + 1}", "Enter")
        self.bar.show_prompt(Prompt(theatre.campaign.name, detail, begin, (_BACK,)))
        self.squadron_form.name.setFocus()
        self.squadron_form.name.selectAll()

    def _with_squadron(self, plan: TourPlan) -> TourPlan:
        if (form := self.squadron_form) is None or self.squadron.bombers == 1:
            return plan
        return replace(
            plan, bombers=self.squadron.bombers, name=form.name.name(), formation=form.places.chosen()
        )

    def _plan(self, form: CrewForm) -> TourPlan:
        return TourPlan(
            self.chooser.theatre.id,
            fresh_seed(),
            self.chooser.options.ticked(),
            self.chooser.mods.ticked(),
            form.bomber(),
            form.crew(),
            rewinds_allowed=self.rewinds.isChecked(),
            aircraft=self.chooser.type,
            earlier=form.earlier(),
        )
