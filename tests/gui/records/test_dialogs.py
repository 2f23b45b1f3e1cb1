import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from bomber_campaign import paths
from bomber_campaign.gui.records.edit_dialog import BadPicture, load_picture
from bomber_campaign.gui.records.export_dialog import ExportDialog
from bomber_campaign.gui.records.hall_of_fame import HallOfFame
from bomber_campaign.gui.start.tour_actions import TourActions
from bomber_campaign.records.history.corrections import read_picture
from tests.gui.driver import click, dialog_over, press
from tests.gui.records.looking import choose_file, click_item, click_row, pick, type_in, words_on
from tests.records.history.flown import LADY, NAMES, story_file
from tests.records.play import list_tours


@pytest.fixture
def photograph(tmp_path):
    image = QImage(1600, 1200, QImage.Format.Format_RGB32)
    image.fill(0x336699)
    image.save(str(tmp_path / "him.jpg"))
    return tmp_path / "him.jpg"


@pytest.fixture(autouse=True)
def forgotten_format(monkeypatch):
    monkeypatch.setattr(ExportDialog, "last_format", 0)


def test_a_name_notes_and_a_picture_are_kept_and_shown_everywhere(screen, story, photograph):
    click_row(screen.browser.roster, "Kowalik")
    press(screen, "N")
    dialog = dialog_over(screen)
    type_in(dialog.name, "Walt <i>Novak</i>")
    type_in(dialog.notes, "=1+1 & [url]")
    click(dialog.choose_button)
    choose_file(screen, photograph)
    click(dialog.accept_button)
    stored = QImage.fromData(read_picture(story.file.db, "airmen", screen.browser.who.id))
    assert (stored.width(), stored.height()) == (512, 384)
    assert screen.browser.record_page.header.picture.isVisible()
    press(screen, "2")
    assert "S/Sgt Walt <i>Novak</i>" in words_on(screen) and "=1+1 & [url]" in words_on(screen)
    screen.browser.open_log(1)
    log = " ".join(line.text for line in screen.browser.logs_page.list.lines)
    assert "<i>Novak</i>" in log and "Kowalik" not in log


def test_a_bad_name_or_picture_is_refused_and_cancel_changes_nothing(screen, story, tmp_path):
    (tmp_path / "fake.png").write_text("not a picture")
    press(screen, "N")
    dialog = dialog_over(screen)
    click(dialog.choose_button)
    choose_file(screen, tmp_path / "fake.png")
    assert dialog.problem.text().startswith("fake.png cannot be used: it is not a picture")
    type_in(dialog.name, " ")
    click(dialog.accept_button)
    assert dialog.problem.text() == "A name cannot be empty."
    press(screen, "Esc")
    assert dialog_over(screen) is None and story.crew["bombardier"].name == "Zoë O'Neil"


@pytest.mark.qt_log_ignore("libpng", extend=True)
def test_a_picture_cut_short_or_missing_is_refused(tmp_path, photograph):
    QImage(str(photograph)).save(str(tmp_path / "cut.png"))
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:300])
    for name, reason in (("cut.png", "damaged"), ("gone.png", "not there")):
        with pytest.raises(BadPicture, match=reason):
            load_picture(tmp_path / name)


def test_a_report_is_copied_or_saved_in_one_click(screen, story, tmp_path):
    press(screen, "4", "E")
    dialog = dialog_over(screen)
    click(dialog.copy_button)
    assert QGuiApplication.clipboard().text().startswith("[b][u]Mission 4: Amiens")
    pick(dialog.scope, "whole tour")
    pick(dialog.form, "PDF")
    assert not dialog.copy_button.isEnabled()
    assert dialog.page.isVisible() and all(
        name in dialog.page.toPlainText() for name in (LADY, *NAMES.values())
    )
    click(dialog.accept_button)
    choose_file(screen, tmp_path / "tour")
    assert (tmp_path / "tour.pdf").read_bytes().startswith(b"%PDF") and "Saved as" in dialog.status.text()
    dialog.save_to(story.file.path)
    assert "will not be overwritten" in dialog.status.text()


def test_a_tour_is_renamed_backed_up_deleted_and_restored_after_a_restart(show, tmp_path):
    path, window = story_file(paths.tours_folder() / "lady.tour"), show(QWidget())
    actions = TourActions(window)
    actions.rename(path)
    type_in(dialog_over(window).field, "R&R")
    press(window, "Return")
    actions.back_up(path)
    choose_file(window, tmp_path / "kept.tour")
    actions.delete(path)
    assert list_tours() == ([], [])
    deleted = TourActions(window).show_deleted()
    assert deleted.tours.item(0).text().startswith("R&R · ")
    click(deleted.accept_button)
    actions.open_sent()
    choose_file(window, tmp_path / "kept.tour")
    assert [tour.info.name for tour in list_tours()[0]] == ["R&R", "R&R"] and not actions.can_undo_delete()


def test_a_file_that_is_no_tour_is_refused_with_the_reason(show, tmp_path):
    (tmp_path / "letter.tour").write_text("Dear Sir")
    window = show(QWidget())
    TourActions(window).take_in(tmp_path / "letter.tour")
    assert "not a Bomber Campaign tour" in words_on(dialog_over(window))


def test_the_hall_of_fame(show, qtbot):
    empty = show(HallOfFame())
    assert empty.bar.headline.text() == "No tour has been flown yet."
    story_file(paths.tours_folder() / "lady.tour")
    hall = show(HallOfFame())
    best = hall.boards["Top gunners"].rows[1]
    assert (best.title, best.detail) == ("S/Sgt Walt Kowalik", f"Prisoner of war · {LADY}")
    with qtbot.waitSignal(hall.left, timeout=1):
        press(hall, "Esc")


def test_the_dialog_exports_a_man_s_history_with_every_mission_the_dice_and_a_tally(screen):
    click_row(screen.browser.roster, "Kowalik")
    press(screen, "2", "E")
    dialog = dialog_over(screen)
    assert "Kowalik" in dialog.scope.currentText() and "His story" in dialog.preview.toPlainText()
    assert not dialog.dice.isEnabled() and "The way out" not in dialog.preview.toPlainText()
    for box in (dialog.full, dialog.dice, dialog.tally):
        QTest.keyClick(box, Qt.Key.Key_Space)
    assert all(part in dialog.preview.toPlainText() for part in ("The way out", "The dice", "The fighters"))


def test_a_medal_found_by_the_search_opens_the_man_s_story(screen):
    press(screen, "4")
    logs = screen.browser.logs_page
    type_in(logs.words, "purple heart neil")
    QTest.keyClick(logs.words, Qt.Key.Key_Return)
    assert logs.list.lines[0].text == "Medals and notes"
    click_item(logs.list, 1)
    assert screen.browser.page == "story" and "Purple Heart" in words_on(screen.browser.story_page)


def test_a_man_is_drawn_another_face_which_is_kept_and_is_nobody_elses(screen, story):
    his, before = screen.browser.who.id, story.faces
    press(screen, "N")
    dialog = dialog_over(screen)
    click(dialog.another_button)
    click(dialog.accept_button)
    story.reload()
    assert [each for each in before if story.faces[each] != before[each]] == [his]
    assert len({each.face for each in story.faces.values()}) == len(before)
