import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtTest import QTest

from bomber_campaign.gui.debriefing.tour_end import TourEndScreen
from bomber_campaign.gui.records.export_dialog import ExportDialog
from bomber_campaign.gui.records.row_list import RowList
from bomber_campaign.gui.sheet.entries import GunEntry, LegEntry, ManEntry, ZoneEntry, blank, read_sheet
from bomber_campaign.gui.sheet.on_paper import Printing, print_sheet, sheet_pdf
from bomber_campaign.gui.sheet.print_dialog import SheetPrintDialog
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.tour_file import read_log
from tests.gui.driver import click, dialog_over, press
from tests.gui.records.looking import choose_file, pick, words_on
from tests.records.history.flown import LADY, NAMES, book_of, force
from tests.records.play import act
from tests.records.reports.tours import flown_tour
from tests.records.test_released_saves import SAVES


@pytest.fixture(autouse=True)
def forgotten_choices(monkeypatch):
    monkeypatch.setattr(SheetPrintDialog, "last", Printing())
    monkeypatch.setattr(ExportDialog, "last_format", 0)


def sheet_of(tour, index):
    book = book_of(tour)
    return read_sheet(tour.file.db, book, book.missions[index], tour.theatre)


def pages_of(pdf):
    """Without spaces, which a PDF does not keep."""
    return ["".join(page.get_textpage().get_text_range().split()).casefold() for page in PdfDocument(pdf)]


def holds(text, *words):
    return all("".join(each.split()).casefold() in text for each in words)


def test_the_sheet_is_filled_in_from_the_mission(story):
    sheet = sheet_of(story, 0)
    men = {man.job: man for man in sheet.men}
    assert (sheet.heading["Aircraft"], sheet.stamp, sheet.percent) == (LADY, "Victory", 40)
    assert (men["Engineer"].kills, men["Bombardier"].harm, men["Navigator"].harm) == (1, "light", "killed")
    assert [(gun.full, gun.left) for gun in men["Engineer"].guns] == [(16, 14)], "a burst on each leg"
    assert [(each.name, each.hits) for each in sheet.sections if each.hits] == [("Nose", 1)]
    assert (sheet.bombing[-1].chosen, sheet.landing[-1].chosen) == ("on target", "base")
    lost = sheet_of(story, 2)
    assert (lost.fuel, lost.percent, lost.landing[-1].chosen) == ("on fire", None, "")


@pytest.mark.parametrize("theatre", ["eighth", "lancaster"])
def test_every_sheet_accounts_for_each_wave_kill_and_failed_part(theatre):
    tour = flown_tour(theatre)
    book = book_of(tour)
    for mission in book.missions:
        sheet, log = read_sheet(tour.file.db, book, mission, tour.theatre), read_log(tour.file.db, mission.id)
        attacks = sum(line.kind in ("wave", "tame_boar", "wild_boar") for line in log)
        assert sum(zone.out.waves + zone.home.waves for zone in sheet.zones) == attacks
        assert sum(man.kills for man in sheet.men) == book.kills_on(mission)
        damage = " ".join(each.damage for each in sheet.sections).lower()
        parts = book.damage_on(mission).end.parts
        assert all(f"{part.name.lower()} out" in damage for part in parts if part.failed)


def test_a_mission_in_flight_has_its_sheet_so_far(story):
    force(story)
    act(story.brief(), 2)
    story.in_hand.save()
    sheet = sheet_of(story, -1)
    assert (sheet.zones[0].out.words, sheet.zones[0].home.words, sheet.stamp) == ("took off", "", "")


def test_the_pdf_is_one_page_with_the_whole_log_overleaf(qapp, story):
    sheet = sheet_of(story, 0)
    [front] = pages_of(sheet_pdf(sheet, Printing()))
    assert holds(front, LADY, *NAMES.values(), "40%", sheet.remarks)
    _, *back = pages_of(sheet_pdf(sheet, Printing("Letter", black=True, with_log=True)))
    assert holds("".join(back), *(line.text for line in sheet.log))


def test_a_blank_sheet_names_nobody(qapp, story):
    [front] = pages_of(sheet_pdf(blank(sheet_of(story, 0), story.theatre), Printing()))
    assert holds(front, "Tail turret", "Ball gunner") and not any(
        holds(front, each) for each in (LADY, "Kowalik", "Amiens")
    )


def test_a_large_crew_and_a_long_route_fit_one_page(qapp, story):
    men = tuple(ManEntry(f"Job {n}", (GunEntry(f"Gun {n}", 60, 7),), f"Man {n}", n) for n in range(14))
    zones = tuple(ZoneEntry(f"Z{n}", False, -1, LegEntry("fair", 4)) for n in range(20))
    [front] = pages_of(
        sheet_pdf(replace(sheet_of(story, 0), men=men, zones=zones, stopped=(True,) * 6), Printing())
    )
    assert holds(front, *(man.name for man in men), *(zone.over for zone in zones))


def test_a_printer_is_given_the_sheet(qapp, story, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageLayout(Printing().page_layout())
    assert print_sheet(printer, sheet_of(story, 0), Printing())
    assert holds(pages_of((tmp_path / "printed.pdf").read_bytes())[0], "Kowalik")


def test_the_sheet_is_reached_blanked_and_saved_by_keys(screen, tmp_path):
    press(screen, "6", "Up")
    page = screen.browser.sheet_page
    assert page.isVisible() and "No.: 3" in page.accessibleDescription()
    press(screen, "B")
    assert LADY not in page.accessibleDescription()
    press(screen, "B", "P")
    dialog = dialog_over(screen)
    QTest.keyClick(dialog.with_log, Qt.Key.Key_Space)
    click(dialog.save_button)
    choose_file(screen, tmp_path / "sheet.pdf")
    front, back, *_ = pages_of((tmp_path / "sheet.pdf").read_bytes())
    assert holds(front, "Kowalik", "prisoner") and holds(back, "The log")


def test_the_export_dialog_saves_and_copies_a_picture_or_says_why_not(screen, tmp_path):
    press(screen, "6", "Up", "E")
    dialog = dialog_over(screen)
    pick(dialog.form, "PNG of the strike photograph")
    assert "no strike photograph" in dialog.status.text() and not dialog.accept_button.isEnabled()
    pick(dialog.form, "PNG of the mission sheet")
    click(dialog.copy_button)
    click(dialog.accept_button)
    choose_file(screen, tmp_path / "sheet.png")
    assert QImage(str(tmp_path / "sheet.png")).width() == QGuiApplication.clipboard().image().width() > 2000


def test_the_verdict_tells_of_the_men_and_rates_no_dead_man(show, story):
    story.file.write(lambda db: db.execute("UPDATE tour SET length = 4"))
    story.file.write(lambda db: db.execute("UPDATE ratings SET at_least = 0 WHERE rating = 'poor'"))
    story.refresh()
    screen = show(TourEndScreen(story))
    words = words_on(screen)
    assert "Ten men began it together" in words and "Their war, and after" in words
    rated = [row.title for each in screen.findChildren(RowList) for row in each.rows if "poor" in row.detail]
    assert "S/Sgt Walt Kowalik" in rated and not any(NAMES["navigator"] in name for name in rated)


@pytest.mark.parametrize(("theatre", "men"), [("eighth", 10), ("lancaster", 7)])
def test_a_released_save_has_its_sheets_even_in_mid_wave(qapp, tmp_path, theatre, men):
    with closing(SavedTour.open(Path(shutil.copy(SAVES / f"tour-v1.{theatre}.tour", tmp_path)))) as tour:
        first, in_flight = sheet_of(tour, 0), sheet_of(tour, -1)
    assert first.stamp and first.remarks and len(first.men) == men
    assert not in_flight.stamp and any(zone.out.waves for zone in in_flight.zones)
    assert holds(pages_of(sheet_pdf(in_flight, Printing()))[0], *(man.name for man in in_flight.men))


def test_damage_is_entered_under_the_section_that_has_the_part():
    tour = flown_tour("eighth")
    book = book_of(tour)
    sheets = (read_sheet(tour.file.db, book, mission, tour.theatre) for mission in book.missions)
    entered = {
        (each.section, note)
        for sheet in sheets
        for each in sheet.sections
        for note in each.damage.split("; ")
    }
    homes = {"port wing root": "port_wing", "starboard wing root": "starboard_wing", "rudder": "tail"}
    found = {(section, homes[part]) for section, note in entered for part in homes if note.startswith(part)}
    assert found and all(section == home for section, home in found)
