"""The verdict lays out the men's lives in stages, and must still come to the last."""

from PySide6.QtWidgets import QScrollArea

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.gui.debriefing.tour_end import TourEndScreen
from bomber_campaign.gui.kit.paint.faces import Face
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from tests.gui.driver import breathe


def shown(qtbot, screen, width, height):
    qtbot.addWidget(screen)
    screen.resize(width, height)
    screen.show()
    for _ in range(3):
        breathe()
    return screen


def test_on_a_tall_screen_the_verdict_can_be_scrolled_to_every_man(qtbot):
    tour = SavedTour.create(None, TourPlan("eighth", 1, bombers=4, earlier=("draw",) * 24))
    while not tour.standing.verdict:
        fly_next_mission(tour, Plain())
    screen = shown(qtbot, TourEndScreen(tour), 2560, 1440)
    bar = screen.findChild(QScrollArea).verticalScrollBar()
    for _ in range(10):
        bar.setValue(bar.maximum())
        breathe()
    flew = tour.file.db.execute("SELECT COUNT(DISTINCT airman_id) FROM sorties").fetchone()[0]
    assert len(screen.findChildren(Face)) == flew
