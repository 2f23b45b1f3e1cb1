"""The workshop, worked with clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog

from bomber_campaign.charts.mods import read_mod
from bomber_campaign.gui.kit.dialogs import Dialog
from bomber_campaign.gui.workshop.cell_table import AGAINST, ODDS
from bomber_campaign.gui.workshop.screen import WorkshopScreen
from bomber_campaign.modding.installed import find_mod, installed_mods
from tests.gui.driver import click_tab, fly_until, press
from tests.gui.shell.game import launch
from tests.modding.files import FLAK, write_folder, write_zip

NOSE, MINE = "base/P-1_nose.csv", "my-p-1-nose"
LEFT = Qt.MouseButton.LeftButton


def shown_alone(qtbot):
    screen = WorkshopScreen()
    qtbot.addWidget(screen)
    screen.resize(1280, 720)
    with qtbot.waitActive(screen):
        screen.show()
    return screen


class Modder:
    def __init__(self, qtbot, screen=None):
        self.qtbot, self.screen = qtbot, screen or shown_alone(qtbot)
        self.file_page, self.grid = self.screen.file_page, self.screen.file_page.grid

    def click(self, button):
        QApplication.processEvents()
        assert button.isVisible() and button.isEnabled()
        self.qtbot.mouseClick(button, LEFT)

    def press(self, action):
        self.click(self.screen.bar.button(action))

    def click_in(self, view, index):
        QApplication.processEvents()
        view.scrollTo(index)
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())

    def choose(self, entries, entry_id):
        self.click_in(
            entries, entries.model().index([each.id for each in entries.entries].index(entry_id), 0)
        )

    def cell(self, number, title):
        return self.grid.rows.index(number - 2, self.grid.rows.titles.index(title))

    def text(self, number, title):
        return self.cell(number, title).data()

    def type_in(self, number, title, text, then=Qt.Key.Key_Return):
        self.click_in(self.grid, self.cell(number, title))
        self.qtbot.keyClick(self.grid, text[0])
        editor = QApplication.focusWidget()
        self.qtbot.keyClicks(editor, text[1:])
        if then:
            self.qtbot.keyClick(editor, then)
            for _step in ("the editor closes", "the table is filled afresh"):
                QApplication.processEvents()

    def pick_file(self, path):
        dialog = self.screen.findChild(QFileDialog)
        dialog.focusWidget().setText(str(path))
        dialog.accept()
        self.qtbot.wait(10)


@pytest.fixture
def modder(qtbot):
    return Modder(qtbot)


def test_one_click_makes_a_mod_and_an_edit_shows_its_odds_and_its_problem(modder):
    assert modder.text(7, ODDS) == "15/36 · 41.7%"
    modder.press("make_mod")
    modder.type_in(7, "max", "8")
    assert (modder.text(7, ODDS), modder.text(7, AGAINST)) == ("11/36 · 30.6%", "Was 41.7%")
    assert modder.file_page.problems.item(0).text() == f"{NOSE}, row 7, column max: gap: P-1 has no row for 9"
    assert not modder.screen.bar.button("export").isEnabled()
    modder.type_in(8, "min", "9")
    assert not modder.file_page.problems.isVisible() and find_mod(MINE).mod
    modder.click(modder.file_page.undo)
    assert modder.text(8, "min") == "10"


def test_rows_are_added_and_deleted(modder):
    modder.press("make_mod")
    modder.click_in(modder.grid, modder.cell(3, "min"))
    modder.click(modder.file_page.repeat)
    assert modder.text(4, "result") == "Guns hit" and "overlap" in modder.file_page.problems.item(0).text()
    modder.click(modder.file_page.delete)
    assert modder.file_page.stamp.words == "As printed"


def test_escape_gives_up_a_cell_and_back_keeps_one(modder, qtbot):
    modder.press("make_mod")
    with qtbot.assertNotEmitted(modder.screen.left):
        modder.type_in(2, "result", "Lost", then=Qt.Key.Key_Escape)
    modder.type_in(3, "result", "Kept as typed", then=None)
    with qtbot.waitSignal(modder.screen.left):
        modder.press("leave")
    saved = find_mod(MINE).mod.files[NOSE]
    assert b"Kept as typed" in saved and b"Lost" not in saved


def test_it_opens_in_a_spreadsheet_and_reads_each_save_by_rename(modder, qtbot, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url.toLocalFile()))
    modder.press("make_mod")
    modder.press("open_file")
    file = find_mod(MINE).file(NOSE)
    assert opened == [file.as_posix()]
    for old, new in (("Guns hit", "Once"), ("Once", "Twice")):
        saved = file.with_name("A1B2.tmp")
        saved.write_text(file.read_text("utf-8-sig").replace(old, new), "utf-8")
        saved.replace(file)
        qtbot.waitUntil(lambda new=new: modder.text(3, "result") == new)


def test_a_problem_leads_to_its_cell(home, qtbot):
    write_folder(home / "mods/bad", {"a.csv": FLAK, "parts.csv": "part,name,hits\nfin,Fin,1\nflap,Flap,x"})
    modder = Modder(qtbot)
    modder.choose(modder.screen.mod_panel.mods, "bad")
    modder.click_in(modder.file_page.problems, modder.file_page.problems.model().index(0, 0))
    assert modder.file_page.title.text() == "Parts" and modder.grid.currentIndex() == modder.cell(3, "hits")
    click_tab(modder.screen.top.tabs, "practice")
    assert not modder.screen.bar.button("fly").isEnabled()


def test_a_table_is_added_to_a_mod_and_taken_out_again(modder, qtbot):
    modder.press("make_mod")
    qtbot.keyClicks(modder.screen.mod_panel.search, "guns")
    modder.choose(modder.screen.mod_panel.files, "base/guns.csv")
    modder.press("add_file")
    assert "base/guns.csv" in find_mod(MINE).mod.files
    modder.click(modder.file_page.remove)
    modder.click(modder.screen.findChild(Dialog).accept_button)
    assert "base/guns.csv" not in find_mod(MINE).mod.files


def test_undo_brings_a_file_back_after_leaving_the_screen_and_working_on_another_mod(modder, qtbot):
    modder.press("make_mod")
    modder.click(modder.file_page.remove)
    modder.click(modder.screen.findChild(Dialog).accept_button)
    modder.screen.close()
    again = Modder(qtbot)
    again.choose(again.screen.mod_panel.mods, "historical-odds")
    again.press("copy_mod")
    again.type_in(3, "result", "Changed")
    again.choose(again.screen.mod_panel.mods, MINE)
    again.click(again.file_page.undo)
    assert NOSE in find_mod(MINE).mod.files


def test_each_quick_undo_takes_back_one_change_and_one_too_many_does_nothing(modder, qtbot):
    modder.press("make_mod")
    for text in ("Once", "Twice"):
        modder.type_in(3, "result", text)
    press(modder.screen, "Ctrl+Z", "Ctrl+Z")
    qtbot.mouseClick(modder.file_page.undo, LEFT)
    assert modder.text(3, "result") == "Guns hit" and not modder.file_page.undo.isEnabled()


def test_a_practice_mission_carries_the_mod_and_the_forced_rolls(modder, qtbot):
    modder.choose(modder.screen.mod_panel.mods, "first-raids")
    modder.click_in(modder.grid, modder.cell(3, "result"))
    modder.click(modder.file_page.force)
    modder.click(modder.screen.practice.add)
    line = modder.screen.practice.forced[1]
    qtbot.keyClicks(line.rolls, "6, 7")
    assert not modder.screen.bar.button("fly").isEnabled() and "cannot roll 7" in line.meaning.text()
    qtbot.keyClick(line.rolls, Qt.Key.Key_Backspace)
    with qtbot.waitSignal(modder.screen.practice_wanted) as wanted:
        modder.press("fly")
    (practice,) = wanted.args
    assert (practice.theatre, practice.dice) == ("polebrook", {"G-first": [3], "B-2": [6]})
    assert [mod.name for mod in practice.mods] == ["first-raids"]


def test_an_example_is_copied_ordered_and_exported(modder, tmp_path):
    modder.choose(modder.screen.mod_panel.mods, "historical-odds")
    modder.press("copy_mod")
    modder.click(modder.screen.mod_panel.earlier)
    assert [each.name for each in installed_mods()][-2:] == ["my-historical-odds", "mitchells"]
    modder.press("export")
    modder.pick_file(tmp_path / "mine.zip")
    assert read_mod(tmp_path / "mine.zip").files == find_mod("my-historical-odds").mod.files


def test_a_zip_is_installed_and_a_bad_one_is_explained(modder, tmp_path):
    modder.press("install")
    modder.pick_file(write_zip(tmp_path / "calm.zip", {"a.csv": FLAK}))
    assert modder.screen.workspace.mod.name == "calm"
    modder.press("install")
    modder.pick_file(write_folder(tmp_path, {"torn.zip": "no"}) / "torn.zip")
    assert modder.screen.findChild(Dialog).windowTitle() == "The mod was not installed"
    assert find_mod("torn") is None


def test_every_page_of_every_kind_of_mod_can_be_shown(home, qtbot):
    (home / "mods/empty").mkdir(parents=True)
    write_folder(
        home / "mods", {"torn.zip": "no", "odd/guns.csv": "", "odd/x/y.csv": "a\n1", "odd/z.csv": "\0"}
    )
    modder = Modder(qtbot)
    for name in ("empty", "torn", "odd"):
        modder.choose(modder.screen.mod_panel.mods, name)
        for path in modder.screen.workspace.own_files():
            modder.choose(modder.screen.mod_panel.files, path)
            assert modder.file_page.place.text() == path
        assert modder.file_page.problems.isVisible()
        for tab in ("practice", "compare", "tables"):
            click_tab(modder.screen.top.tabs, tab)


def test_a_forced_row_of_an_edited_chart_comes_up_in_the_real_game(qtbot):
    window = launch(qtbot)
    press(window, "W")
    modder = Modder(qtbot, window.stage.current)
    modder.choose(modder.screen.mod_panel.files, "base/G-1_targets.csv")
    modder.press("make_mod")
    modder.type_in(7, "effect", "target Kiel")
    modder.click(modder.file_page.force)
    modder.press("fly")
    mission = window.stage.current
    fly_until(mission, lambda: mission.controller.flight.target_known)
    assert mission.controller.flight.target.name == "Kiel"
