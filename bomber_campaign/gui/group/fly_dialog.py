"""Choosing the crew that is to fly a field order: a tour's own, a new tour's, or one for practice."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QCompleter, QWidget

from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.orders.field_order import BadOrder
from bomber_campaign.campaign.post.verifying import Verifier
from bomber_campaign.campaign.recruits import new_bomber
from bomber_campaign.campaign.roster import LONGEST_NAME, Bomber, tidy_name
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.english import capital
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import column
from bomber_campaign.gui.records.row_list import ListRow, RowList
from bomber_campaign.gui.start.tour_list import standing_in_words
from bomber_campaign.records.group.forum_posts import station_of
from bomber_campaign.referee.session import fresh_seed
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.save_folder import TourSummary
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.savefile import BadSave
from bomber_campaign.saves.tour_schema import TOUR

NEW_TOUR, PRACTICE = "new_tour", "practice"
_NEW_CREWS = (
    ListRow("A new tour", (), "Under the order's rules, with this as its first raid", "bomb", key=NEW_TOUR),
    ListRow("Practice", (), "A new crew, for this raid only", "bomb_outline", key=PRACTICE),
)


class FlyDialog(Dialog):
    practice_wanted = Signal(object)
    tour_opened = Signal(object)
    """With the order in hand. Whoever hears this must close the tour."""

    def __init__(self, parent: QWidget, rules: Verifier, awaited: list[str]) -> None:
        crews, name, note = RowList("Who flies it", inset=8), QComboBox(editable=True), Label(wrap=True)
        naming = column(Label("Her name", "caption"), name, spacing=4)
        super().__init__(parent, "Who is to fly it?", crews, naming, note, accept="To the briefing")
        self.crews, self.name, self.note, self._rules = crews, name, note, rules
        self._tours = {tour.path: tour for tour in self._tours_of_its_campaign()}
        self._name = awaited[0] if awaited else new_bomber(rules.theatre, Chance(fresh_seed())).name
        name.setAccessibleName("Her name")
        name.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        name.addItems(awaited)
        if completer := name.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        if field := name.lineEdit():
            field.setStyleSheet("border: none; padding: 0")  # The box round it has its own.
            field.setMaxLength(LONGEST_NAME)
            field.textEdited.connect(self._named)
        name.textActivated.connect(self._named)
        crews.show_rows(self._crew_rows())
        crews.setFixedHeight(theme.scaled(48) * min(len(crews.rows), 4) + 4)
        crews.chosen.connect(self._show_crew)
        crews.setCurrentRow(0)
        self.set_width(theme.scaled(560))

    def accept(self) -> None:
        rules, crew, tour = self._rules, self.crews.rows[self.crews.currentRow()].key, None
        try:
            if isinstance(crew, Path):
                tour = self._ordered(crew)
            else:
                name = tidy_name(self._name)
                tour = self._new_tour(name) if crew == NEW_TOUR else None
        except BadSave as bad:
            self._refuse(f"That tour cannot be opened: {bad.reason}.")
        except BadOrder as bad:
            self._refuse(f"That tour cannot fly it. {bad}.")
        except ValueError as error:
            self._refuse(str(error))
        else:
            super().accept()
            if tour:
                self.tour_opened.emit(tour)
            else:
                self.practice_wanted.emit(Practice.to_order(rules.order, rules.mods, name))

    def _tours_of_its_campaign(self) -> list[TourSummary]:
        """Those on the order first."""
        order, tours = self._rules.order, []
        for path in save_folder.saves_in(TOUR):
            with suppress(BadSave):
                tours.append(save_folder.look_at(path))
        listed = {fold(slot.name) for slot in order.bomber}
        its = (tour for tour in tours if tour.info.theatre == order.theatre)
        return sorted(its, key=lambda tour: fold(tour.bomber.name) not in listed)

    def _crew_rows(self) -> list[ListRow]:
        """A tour with other options comes last, but may be tried: some change nothing in this campaign."""
        same, others = list[ListRow](), list[ListRow]()
        for tour in self._tours.values():
            fits = set(tour.info.options) == set(self._rules.order.options)
            detail = f"Your tour · {standing_in_words(tour) if fits else 'under other optional rules'}"
            row = ListRow(tour.info.name, (), detail, "medal" if fits else "barred", key=tour.path)
            (same if fits else others).append(row)
        return [*same, *_NEW_CREWS, *others]

    def _named(self, name: str) -> None:
        self._name = name
        self._describe(name)

    def _show_crew(self, key: object) -> None:
        tour = self._tours.get(key) if isinstance(key, Path) else None
        self.name.setEnabled(tour is None)
        self.name.setEditText(tour.bomber.name if tour else self._name)
        self._describe(self.name.currentText())

    def _describe(self, name: str) -> None:
        order = self._rules.order
        listed = fold(name) in {fold(slot.name) for slot in order.bomber}
        standing = "She is on the order" if listed else "She is not on the order, but may fly"
        station = station_of(order.slot_of(name))
        said = [
            order.bomber and standing,
            capital(station),
            order.seed is not None and "Her dice follow from her name",
        ]
        self.note.setText(" ".join(f"{each}." for each in said if each))
        self.note.set_tone("muted")

    def _new_tour(self, name: str) -> SavedTour:
        rules, order = self._rules, self._rules.order
        kind = rules.theatre.kind()
        bomber = Bomber(name, kind.id, kind.art)
        plan = TourPlan(
            order.theatre, fresh_seed(), order.options, rules.mods, bomber, aircraft=order.aircraft
        )
        tour = SavedTour.create(None, plan)
        tour.give_orders(order)
        tour.file.settle_at(save_folder.free_path(name))
        return tour

    def _ordered(self, path: Path) -> SavedTour:
        """One that is already flying this very order goes on with it."""
        tour = SavedTour.open(path)
        try:
            order = tour.fit_orders(self._rules.order)
            if tour.can_withdraw_briefing:
                tour.withdraw_briefing()
            if not tour.raid_in_hand:
                tour.give_orders(order)
            elif tour.raids[-1].orders != order:
                raise ValueError(
                    "That tour has another mission in hand. See it through its debriefing first."
                )
        except ValueError:
            tour.close()
            raise
        return tour

    def _refuse(self, why: str) -> None:
        self.note.setText(why)
        self.note.set_tone("alert")
        self._fit_height()
