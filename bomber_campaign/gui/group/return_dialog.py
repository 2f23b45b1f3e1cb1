"""A pilot adds his words to a mission flown to an order, and saves his return or copies his report."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from bomber_campaign.campaign.orders.field_order import order_title
from bomber_campaign.campaign.post.mission_return import MOST_WORDS, SUFFIX, Return, write_return
from bomber_campaign.campaign.post.return_reader import Unverified
from bomber_campaign.campaign.post.verifying import Verifier
from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.campaign.roster import LONGEST_NAME
from bomber_campaign.gui.group.bulletin_dialog import BulletinDialog
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import column, row
from bomber_campaign.gui.save_status import SaveStatus
from bomber_campaign.narration.turns_of_phrase import outcome
from bomber_campaign.records.group.bulletin import Bulletin
from bomber_campaign.records.group.forum_posts import pilots_report
from bomber_campaign.records.group.raid_folder import file_stem_of, folder_for, raid_folders
from bomber_campaign.records.history.book import Book
from bomber_campaign.saves import kept_returns
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.savefile import damage_reported

_KEEP_AFTER_MS = 500
_NONE = (
    "A return is made when a mission has been flown to a field order. "
    "Drop an order on the window, or choose Group by post on the start screen."
)


def open_return_dialog(tour: SavedTour, parent: QWidget) -> None:
    """At the latest mission that has one. Raises BadSave if the records are damaged."""
    debriefing = tour.raid_in_hand is not None and tour.raid_in_hand.raid.over
    closed = tour.debriefed_copy() if debriefing else tour
    returned = kept_returns.missions_returned(closed.file.db)
    missions = [each for each in closed.missions if each.result and each.id in returned]
    dialog: dialogs.Dialog
    if missions:
        (dialog := ReturnDialog(parent, tour, closed, missions)).open()
    else:
        dialog = dialogs.tell(parent, "No return to send", _NONE)
    if debriefing:
        dialog.destroyed.connect(lambda: closed.close())


class ReturnDialog(dialogs.Dialog):
    """It reads from `closed`, in which the debriefing is dismissed, and keeps the pilot's words in `tour`."""

    def __init__(
        self, parent: QWidget, tour: SavedTour, closed: SavedTour, missions: list[MissionRow]
    ) -> None:
        mission, pilot, words, status = QComboBox(), QLineEdit(), QPlainTextEdit(), SaveStatus("body")
        fields = {"The mission": mission, "Your name in the group": pilot, "In your own words": words}
        which, who, what = (column(Label(name, "caption"), each, spacing=4) for name, each in fields.items())
        top = row(which, who, spacing=12)
        super().__init__(
            parent, "Return by post", top, what, status, accept="Save the return…", cancel="Close"
        )
        self.mission, self.pilot, self.words, self.status = mission, pilot, words, status
        self._tour, self._closed, self._missions = tour, closed, missions
        with damage_reported(tour.file.path):
            self._returns = [
                kept for each in missions if (kept := kept_returns.read_kept(closed.file.db, each.id))
            ]
        self._at, self._later = 0, QTimer(self, singleShot=True, interval=_KEEP_AFTER_MS)
        self._too_long = False
        self.report_button = KeyButton("Your report…", "Ctrl+R", tip="To paste into a forum")
        self.buttons.insertWidget(0, self.report_button)
        for name, field in fields.items():
            field.setAccessibleName(name)
        top.setStretch(0, 2)
        top.setStretch(1, 1)
        self._dress()
        self._connect()
        self._show_mission()

    @property
    def sent(self) -> Return:
        """With what has been typed."""
        return kept_returns.signed(self._returns[self._at], self.pilot.text(), self.words.toPlainText())

    def accept(self) -> None:
        name = file_stem_of(self.sent.order, self.sent.bomber.name) + SUFFIX
        dialogs.ask_to_save(self, "Save the return", name, self.save_to)

    def done(self, result: int) -> None:
        self._keep()
        super().done(result)

    def save_to(self, path: Path) -> None:
        """A copy goes with the order too, for a pilot who is also the organiser."""
        self._keep()
        data = write_return(self.sent)
        if not self.status.save(lambda: data, path, "Send that file to the organiser."):
            return
        self._tour.return_saved = True
        with suppress(OSError):
            if folder := folder_for(self.sent, raid_folders()[0]):
                folder.receive(path.name, data)

    def _dress(self) -> None:
        self.mission.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for mission, sent in zip(self._missions, self._returns, strict=True):
            where = ", ".join(filter(None, [order_title(sent.order), mission.target]))
            self.mission.addItem(f"{sent.bomber.name}: {where} ({outcome(mission).lower()})")
        watched = [at for at, each in enumerate(self._missions) if each.crew_id == self._tour.watched]
        self.mission.setCurrentIndex(watched[-1] if watched else len(self._missions) - 1)
        self.accept_button.set_label(self.accept_button.label, "Ctrl+S")  # Enter begins a paragraph.
        self.pilot.setMaxLength(LONGEST_NAME)
        self.words.setTabChangesFocus(True)
        self.words.setFont(theme.font("typed", 14))
        self.words.setPlaceholderText("How did it go? It will stand in the group's report, beside her story.")
        self.words.setFocus()
        self.set_width(theme.scaled(700))

    def _connect(self) -> None:
        self.mission.activated.connect(self._change_mission)
        self.report_button.clicked.connect(self._show_report)
        self.words.textChanged.connect(self._words_changed)
        self.pilot.textEdited.connect(self._words_changed)
        self._later.timeout.connect(self._keep)

    def _change_mission(self) -> None:
        self._keep()
        self._show_mission()

    def _show_mission(self) -> None:
        self._at = self.mission.currentIndex()
        sent = self._returns[self._at]
        self.pilot.setText(next((each.pilot for each in [sent, *self._returns[::-1]] if each.pilot), ""))
        with QSignalBlocker(self.words):
            self.words.setPlainText(sent.words)
        self._check()

    def _check(self) -> None:
        """As the organiser will, so that it is no surprise."""
        tour, raid = self._tour, self._missions[self._at].raid_id
        order = next(each.orders for each in tour.raids if each.id == raid) or self.sent.order
        try:
            Verifier(order, tour.theatre, tour.mods).verify(self.sent)
        except Unverified as why:
            self.status.say(f"The organiser may find it left out of the totals. {why.reason}", failed=True)
        else:
            self.status.say("It has been flown again from its rolls and answers, and is verified.")

    def _words_changed(self) -> None:
        self._tour.return_saved = False
        self._later.start()
        if (over := len(self.words.toPlainText()) - MOST_WORDS) > 0:
            self.status.say(
                f"A return holds {MOST_WORDS:,} characters, so the last {over:,} will be left off.", True
            )
        elif self._too_long:
            self._check()
        self._too_long = over > 0

    def _keep(self) -> None:
        self._later.stop()
        if (sent := self.sent) != self._returns[self._at]:
            self._returns[self._at], mission = sent, self._missions[self._at].id
            self._tour.file.write(lambda db: kept_returns.keep_words(db, mission, sent))

    def _show_report(self) -> None:
        db, sent, mission = self._closed.file.db, self.sent, self._missions[self._at]
        report = Bulletin(lambda: pilots_report(db, Book(db), mission, sent))
        BulletinDialog(self, "Your report", report, file_stem_of(sent.order, sent.bomber.name)).open()
