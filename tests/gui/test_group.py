"""An order goes from its organiser to three pilots, and their returns come back, in the real window."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from bomber_campaign.campaign.post.return_reader import Unverified
from bomber_campaign.campaign.post.verifying import Verifier
from bomber_campaign.gui.group.bulletin_dialog import BulletinDialog
from bomber_campaign.records.group.group_report import group_bulletin
from bomber_campaign.records.group.postbag import sort_post
from bomber_campaign.records.group.raid_folder import raid_folders
from tests.gui.driver import breathe, click, dialog_over, press
from tests.gui.records.looking import choose_file, words_on
from tests.gui.shell.game import AWKWARD, fly_to_debriefing, launch, saved_tour, showing, type_over
from tests.post.pilots import ORDER_FILE, RETURN_FILE

pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Older Qt has only that way to make one.

PILOTS = (AWKWARD, "Iron Maiden", "Sack Time")


def drop(window, *paths):
    data, how = QMimeData(), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    entering = QDragEnterEvent(QPoint(400, 300), actions, data, *how)
    for event in (entering, QDropEvent(QPointF(400, 300), actions, data, *how)):
        QApplication.sendEvent(window.windowHandle(), event)
        assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
    breathe()


def click_row(rows, title):
    item = rows.item([row.title for row in rows.rows].index(title))
    click(rows.viewport(), rows.visualItemRect(item).center())


def write_order(window, path):
    press(window, "G", "N", "Space", "Ctrl+R", "Space")
    form = window.stage.current.group
    type_over(form.group, "Kestrel Group")
    for line, name in zip(form.lines, (*PILOTS, "Late Again"), strict=False):
        type_over(line.name, name)
    click(form.seeded, QPoint(8, form.seeded.height() // 2))
    press(window, "Ctrl+Return", "B", "Return")
    assert (
        "Raid 1: " in QGuiApplication.clipboard().text()
        and "Late Again" in QGuiApplication.clipboard().text()
    )
    press(window, "Esc", "S")
    choose_file(window, path)


def fly_order(window, order, crew, name):
    """Returns the flight, with the window at its debriefing."""
    drop(window, order)
    press(window, "Space")
    click_row((dialog := dialog_over(window)).crews, crew)
    if dialog.name.isEnabled():
        type_over(dialog.name.lineEdit(), name)
    click(dialog.accept_button)
    assert window.play.tour.bomber.name == name
    flight = fly_to_debriefing(window.play.tour)
    window.play.carry_on()
    return flight


def save_return(window, path):
    dialog = dialog_over(window)
    assert "is verified" in dialog.status.text()
    press(window, "Ctrl+S")
    choose_file(window, path)
    dialog.reject()
    breathe()


def test_an_order_goes_to_three_pilots_and_their_returns_make_the_report(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 17)
    window, order, returns = (
        launch(qtbot),
        tmp_path / "order.toml",
        [tmp_path / f"{n}.json" for n in range(3)],
    )

    def at_the_home_of(player):
        window.show_start()
        monkeypatch.setenv("BOMBER_CAMPAIGN_HOME", str(tmp_path / player))

    at_the_home_of("organiser")
    write_order(window, order)

    at_the_home_of("first")
    flights = [fly_order(window, order, "Practice", PILOTS[0])]
    for leave in (window.close, window.show_start, lambda: press(window, "Space")):
        leave()
        assert dialog_over(window).windowTitle() == "The return is not saved"
        press(window, "Esc")
    assert showing(window) == "DebriefingScreen"
    press(window, "Space", "Return")
    QTest.keyClicks(dialog_over(window).words, "<i>Cold</i> coffee.")
    save_return(window, returns[0])

    at_the_home_of("second")
    assert showing(window) == "StartScreen"
    saved_tour(PILOTS[1])
    flights.append(fly_order(window, order, PILOTS[1], PILOTS[1]))
    press(window, "P")
    QTest.keyClicks(dialog_over(window).words, "Written before the debriefing was dismissed.")
    press(window, "Esc", "Space")
    window.menus.items["return"].trigger()
    press(window, "Ctrl+R")
    [report] = [each for each in window.findChildren(BulletinDialog) if each.isVisible()]
    click(report.accept_button)
    assert "Written before the debriefing" in QGuiApplication.clipboard().text()
    click(report.cancel_button)
    save_return(window, returns[1])

    at_the_home_of("third")
    flights.append(fly_order(window, order, "A new tour", PILOTS[2]))
    press(window, "P")
    save_return(window, returns[2])

    at_the_home_of("organiser")
    (cut := tmp_path / "cut.json").write_bytes(returns[0].read_bytes()[:3000])
    drop(window, cut, *returns)
    press(window, "Esc", "G")
    screen = window.stage.current
    titles = ["Verified", *PILOTS, "Left out", PILOTS[0], "Not reported", "Late Again"]
    assert showing(window) == "GroupScreen" and [row.title for row in screen.returns.rows] == titles
    click_row(screen.returns, PILOTS[0])
    assert "<i>Cold</i> coffee." in words_on(screen.page)
    press(window, "Space")
    (form := dialog_over(window).form).setCurrentIndex(form.findData("json"))
    click(dialog_over(window).save_button)
    choose_file(window, tmp_path / "report.json")
    report = json.loads((tmp_path / "report.json").read_text("utf-8"))
    assert [each.get("result") for each in report["bombers"]] == [None, *(each.result for each in flights)]
    assert report["missing"] == ["Late Again"]
    form.setCurrentIndex(0)
    press(window, "Esc", "2", "Space", "Return")
    assert "Standings" in (posted := QGuiApplication.clipboard().text()) and PILOTS[2] in posted


def test_amending_the_notes_spoils_no_return_and_the_next_raid_comes_later(qtbot):
    window = launch(qtbot)
    drop(window, ORDER_FILE, RETURN_FILE)
    press(window, "A", "Space")
    type_over(window.stage.current.group.notes, "Returns by Friday.")
    press(window, "Ctrl+Return")
    seventh = window.stage.current.folder
    assert seventh.order.notes == "Returns by Friday." and len(seventh.collation.verified) == 1
    press(window, "N", "Space", "Ctrl+Return")
    eighth = window.stage.current.folder.order
    assert (eighth.raid, eighth.mission, eighth.bomber) == (8, 13, seventh.order.bomber)
    assert eighth.date > seventh.order.date and eighth.seed != seventh.order.seed


def test_what_an_organiser_has_gathered_outlasts_the_rules_and_is_never_deleted(tmp_path, monkeypatch):
    assert "needs its field order" in sort_post([RETURN_FILE], [], None).refused[0]
    (typo := tmp_path / "typo.txt").write_text('theatre = "eighth"\ntarget = "Ham"')
    (reworded := tmp_path / "again.txt").write_bytes(RETURN_FILE.read_bytes().replace(b"cold", b"hot"))
    post = sort_post([RETURN_FILE, typo, ORDER_FILE, ORDER_FILE, reworded], [], None)
    assert "typo.txt, line 2" in post.refused[0] and "Hamm" in post.refused[0]
    [folder], _ = raid_folders()
    [(sent, score)] = folder.collation.verified
    assert "coffee was hot" in sent.words and len(folder.files) == 1

    def under_later_rules(*_):
        raise Unverified("other_rules", "It flies differently now.")

    monkeypatch.setattr(Verifier, "verify", under_later_rules)
    [folder], _ = raid_folders()
    assert folder.collation.verified == [(sent, score)]
    assert "verified under an earlier release" in group_bulletin(folder.collation).text("md")
    folder.remove_return(0)
    folder.remove()
    assert raid_folders() == ([], []) and len(list(folder.path.parent.glob("removed/*/removed/*.json"))) == 1
