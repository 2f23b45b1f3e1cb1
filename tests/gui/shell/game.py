"""Opening the real window, and saved tours to open in it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from bomber_campaign.autopilot.policy import POLICIES, respond
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.roster import Bomber
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.window.main import MainWindow
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.saved_tour import SavedTour
from tests.gui.driver import breathe, hurry, wait_for

AWKWARD = "<b>Lady</b> & Co"


def launch(qtbot):
    settings = Settings()
    hurry(settings)
    window = MainWindow(settings)
    qtbot.addWidget(window, before_close_func=MainWindow.drop_tour)
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMaximized)
    window.resize(1280, 720)
    window.show()
    window.activateWindow()
    wait_for(window.isActiveWindow)
    return window


def showing(window):
    return type(window.stage.current).__name__


def words_on(widget):
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def reached_by_tab(window, presses=30):
    reached = set()
    for _ in range(presses):
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        reached.add(window.focusWidget())
    return reached


def type_over(field, text):
    assert field.isVisible()
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    breathe()


def new_tour(name="Second Helping", seed=1, **plan):
    plan = TourPlan("eighth", seed, bomber=Bomber(name, "B-17F", "b17f"), **plan)
    return SavedTour.create(save_folder.free_path(name), plan)


def saved_tour(name="Second Helping", **plan):
    tour = new_tour(name, **plan)
    tour.close()
    return tour.file.path


def fly_to_debriefing(tour):
    sortie, policy = tour.brief(), POLICIES["plain"]()
    sortie.catch_up()
    while not sortie.session.over:
        respond(policy, sortie.session)
        sortie.catch_up()
    sortie.save()
    return sortie.session.state
