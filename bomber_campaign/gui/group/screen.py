"""The group's screen, for organiser and pilots alike: orders on the left, and returns on the right."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bomber_campaign.campaign.orders import order_file
from bomber_campaign.campaign.orders.field_order import BadOrder
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.english import counted, listed
from bomber_campaign.files import cause_of
from bomber_campaign.gui.group import group_pages
from bomber_campaign.gui.group.bulletin_dialog import BulletinDialog
from bomber_campaign.gui.group.fly_dialog import FlyDialog
from bomber_campaign.gui.group.group_rows import order_rows, return_rows
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.action_bar import Action, ActionBar, Prompt
from bomber_campaign.gui.kit.buttons import KeyButton
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.surfaces import Panel, Paper, Room, column, row
from bomber_campaign.gui.kit.top_bar import Fact, Masthead, TopBar
from bomber_campaign.gui.records.row_list import RowList
from bomber_campaign.records.group.bulletin import Bulletin
from bomber_campaign.records.group.collation import Collation, Totals
from bomber_campaign.records.group.forum_posts import briefing, raid_title
from bomber_campaign.records.group.group_report import group_bulletin, percent
from bomber_campaign.records.group.postbag import sort_post
from bomber_campaign.records.group.raid_folder import RaidFolder, file_stem_of, raid_folders
from bomber_campaign.records.group.standings import grand_totals, standings_bulletin
from bomber_campaign.records.reports.exporting import CannotExport, write_export
from bomber_campaign.saves.save_folder import file_stem

_BACK = Action("back", "Back", "Esc")
_ACTIONS = {
    "new": Action("new", "Write an order"),
    "fly": Action("fly", "Fly this raid", "F"),
    "briefing": Action("briefing", "Copy briefing", "B", "To paste into a forum"),
    "save": Action("save", "Save order", "S", "The file that each pilot needs"),
    "report": Action("report", "Group's report", "R"),
    "standings": Action("standings", "Export standings"),
    "amend": Action("amend", "Amend", "A"),
    "remove": Action("remove", "Remove order", "Del"),
    "remove_return": Action("remove_return", "Remove return", "Del"),
}
_KINDS = "Orders and returns (*.toml *.json *.txt)"


class GroupScreen(Room):
    left = Signal()
    order_wanted = Signal(object, bool)
    """The folder in hand, if any, and whether its order is to be amended or only followed by a new one."""
    practice_wanted = Signal(object)
    tour_opened = Signal(object)

    def __init__(self, chosen: Path | None = None) -> None:
        super().__init__()
        self.folders: list[RaidFolder] = []
        self.folder: RaidFolder | None = None
        self._chosen, self._tab, self._news = chosen, "raid", ""
        self._return: int | None = None
        self.top, self.bar, self.page = TopBar(), ActionBar(), QWidget()
        self.orders, self.returns = RowList("Field orders"), RowList("Returns")
        self.new_button, self.open_button = KeyButton("New", "N"), KeyButton("Open…", "O")
        self._no_orders = Label("No orders yet. Write one, or drop one on this window.", "note", wrap=True)
        self.new_button.setAccessibleName("New order")
        self.open_button.setAccessibleName("Open orders or returns")
        self._paper = column(self.page)
        self._lay_out()
        self._connect()

    def first_focus(self) -> QWidget:
        return self.orders if self.folders else self.bar.primary

    def showEvent(self, event: QShowEvent) -> None:
        """A return may have been saved while another screen was up."""
        if not event.spontaneous():
            self.refresh()

    def refresh(self) -> None:
        self.folders, refused = raid_folders()
        self._news = self._news or "".join(f"Cannot be read: {bad}" for bad in refused[:1])
        self._list_orders()
        self._choose(self._chosen, self._news)

    def take_in(self, paths: Sequence[Path]) -> None:
        """Orders and returns, in any mixture."""
        sorted_post = sort_post(paths, self.folders, self.folder)
        self._chosen, self._tab = sorted_post.last or self._chosen, "raid"
        self._news = sorted_post.news
        self.refresh()
        if sorted_post.refused:
            dialogs.tell(self, "Not taken in", "\n\n".join(sorted_post.refused))

    def _lay_out(self) -> None:
        self.top.tabs.add("raid", "Raid", "1")
        self.top.tabs.add("standings", "Standings", "2")
        buttons = column(self._no_orders, row(self.new_button, self.open_button), margin=16)
        hint = column(Label("Drop returns here as they come in.", "note", wrap=True), margin=16)
        shelf = Panel(column(self.orders, buttons, spacing=0), side="ship")
        self._tray = Panel(column(self.returns, hint, spacing=0), side="ship")
        middle = row(shelf, Paper(self._paper), self._tray, spacing=0)
        self.setLayout(column(self.top, middle, self.bar, spacing=0))

    def _connect(self) -> None:
        self.top.tabs.chosen.connect(self._turn_to)
        self.orders.chosen.connect(self._choose)
        self.orders.opened.connect(self._choose)
        self.returns.chosen.connect(self._choose_return)
        self.returns.opened.connect(self._choose_return)
        self.new_button.clicked.connect(self._write_an_order)
        self.open_button.clicked.connect(self._ask_for_files)
        self.bar.chosen.connect(self._act)

    def _list_orders(self) -> None:
        self.orders.show_rows(order_rows(self.folders))
        self._no_orders.setVisible(not self.folders)
        self.top.tabs.setVisible(bool(self.folders))

    def _choose(self, path: Path | None, news: str = "") -> None:
        """That folder, or else the one last added to."""
        self.folder = max(self.folders, key=lambda each: (each.path == path, each.changed), default=None)
        self._chosen, self._return, self._news = self.folder.path if self.folder else None, None, news
        self.orders.select(self._chosen)
        self._show()

    def _choose_return(self, key: object) -> None:
        if (place := key if isinstance(key, int) else None) != self._return:
            self._return, self._news = place, ""
            self._show(keep_list=True)

    def _turn_to(self, tab: str) -> None:
        self._tab, self._return, self._news = tab, None, ""
        self._show()

    def _show(self, keep_list: bool = False) -> None:
        collation = None
        try:
            collation = self.folder.collation if self.folder else None
        except BadOrder as bad:
            self._show_trouble(str(bad))
        else:
            if not collation:
                self._show_welcome()
            elif self._tab == "standings":
                self._show_standings()
            else:
                self._show_raid(collation)
        night = collation and collation.verifier.theatre.campaign.by_night
        theme.set_palette(theme.NIGHT if night else theme.DAY)
        self.top.tabs.set_current(self._tab)
        rows = return_rows(collation) if collation and self._tab == "raid" else []
        self._tray.setVisible(bool(rows))
        if not keep_list:
            self.returns.show_rows(rows)
            self.returns.select(None)

    def _show_welcome(self) -> None:
        self._present(
            group_pages.welcome_page(), (), "Have you been sent an order?", "Drop it on this window.", "new"
        )

    def _show_trouble(self, trouble: str) -> None:
        order = self._in_hand.order
        page = group_pages.trouble_page(raid_title(order, order.target), trouble)
        self._present(
            page, (), "This order cannot be flown here.", "Its returns are kept.", "new", "save", "remove"
        )

    def _show_standings(self) -> None:
        raids = self._raids()
        flown = counted(sum(bool(raid.verified) for raid in raids), "raid")
        page, facts = group_pages.standings_page(raids), _facts(grand_totals(raids))
        self._present(
            page, facts, f"The standings after {flown}.", "Only verified returns count.", "standings"
        )

    def _show_raid(self, collation: Collation) -> None:
        rules, verified, missing = collation.verifier, len(collation.verified), collation.missing
        last: tuple[str, ...]
        if self._return is None:
            page, last = group_pages.order_page(collation), ("amend", "remove")
        else:
            page, last = group_pages.return_page(rules, collation.received[self._return]), ("remove_return",)
        if not collation.received:
            prompt = (
                "No returns yet.",
                "Post the briefing and the order, or fly it.",
                "fly",
                "briefing",
                "save",
            )
            self._present(page, (), *prompt, *last)
            return
        headline = f"{verified} of {verified + len(missing)} verified."
        detail = f"Missing: {listed(missing)}." if missing else "Nobody is missing."
        facts = Fact("Verified", f"{verified} of {verified + len(missing)}"), *_facts(collation.totals)
        self._present(page, facts, headline, detail, "report", "fly", "briefing", "save", *last)

    def _present(
        self, page: QWidget, facts: Sequence[Fact], headline: str, detail: str, *actions: str
    ) -> None:
        page.setAccessibleName("The page")
        self._paper.replaceWidget(self.page, page)
        self.page.hide()
        self.page.deleteLater()
        self.page = page
        group = self.folder.order.group if self.folder else ""
        self.top.show_masthead(Masthead(group or "A group", "Flying by post", None, tuple(facts)))
        first, *others = (_ACTIONS[name] for name in actions)
        self.bar.show_prompt(
            Prompt(headline, self._news or detail, Action(first.id, first.label), (_BACK, *others))
        )

    @property
    def _in_hand(self) -> RaidFolder:
        if self.folder is None:
            raise ValueError("no order is chosen")
        return self.folder

    def _raids(self) -> list[Collation]:
        """Of the chosen order's group."""
        raids = []
        for folder in self.folders:
            with suppress(BadOrder):
                if fold(folder.order.group) == fold(self._in_hand.order.group):
                    raids.append(folder.collation)
        return raids

    def _act(self, action: str) -> None:
        if action == "back":
            self.left.emit()
        elif action == "new":
            self._write_an_order()
        else:
            self._act_on(self._in_hand, action)

    def _act_on(self, folder: RaidFolder, action: str) -> None:
        stem = file_stem_of(folder.order)
        match action:
            case "amend":
                self.order_wanted.emit(folder, True)
            case "fly":
                dialog = FlyDialog(self, folder.collation.verifier, folder.collation.missing)
                dialog.practice_wanted.connect(self.practice_wanted)
                dialog.tour_opened.connect(self.tour_opened)
                dialog.open()
            case "briefing":
                posted = Bulletin(lambda: briefing(folder.collation.verifier))
                BulletinDialog(self, "The briefing", posted, f"{stem}-briefing").open()
            case "report":
                BulletinDialog(
                    self, "The group's report", group_bulletin(folder.collation), f"{stem}-report"
                ).open()
            case "standings":
                name = file_stem(f"{folder.order.group} standings")
                BulletinDialog(self, "The standings", standings_bulletin(self._raids()), name).open()
            case "save":
                dialogs.ask_to_save(self, "Save the field order", stem + order_file.SUFFIX, self.save_order)
            case "remove" | "remove_return":
                self._ask_to_remove(folder)

    def save_order(self, path: Path) -> None:
        with self._trying("Not saved", f"Saved as {path}."):
            write_export(order_file.write_order(self._in_hand.order).encode(), path)

    def _write_an_order(self) -> None:
        self.order_wanted.emit(self.folder, False)

    def _ask_for_files(self) -> None:
        dialogs.ask_to_open_several(self, "Open orders or returns", _KINDS, self.take_in)

    def _ask_to_remove(self, folder: RaidFolder) -> None:
        place, whole = self._return or 0, self._return is None
        what = f"This order, with {counted(len(folder.files), 'return')}," if whole else "This return"

        def remove() -> None:
            with self._trying("Not removed", "Removed."):
                folder.remove() if whole else folder.remove_return(place)

        where = folder.path.parent if whole else folder.path
        message = f"{what} will leave the totals and the standings. It is moved to “removed”, in {where}."
        dialogs.confirm(self, "Remove it?", message, remove, accept="Remove")

    @contextmanager
    def _trying(self, failure: str, success: str) -> Iterator[None]:
        try:
            yield
        except (OSError, CannotExport) as error:
            dialogs.tell(self, failure, f"{cause_of(error)}.")
        else:
            self._news = success
            self.refresh()


def _facts(totals: Totals) -> tuple[Fact, ...]:
    facts = (
        Fact("Bombing", percent(totals.bomb_percent), "The mean of those who bombed"),
        Fact("Claims", str(totals.claims)),
        Fact("Aircraft lost", str(totals.aircraft_lost), alert=bool(totals.aircraft_lost)),
        Fact("Men lost", str(totals.men_lost), alert=bool(totals.men_lost)),
    )
    return facts if totals.bombers else ()
