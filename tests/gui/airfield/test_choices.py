"""The hangar, the target, the news and the dice, in the real window."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from bomber_campaign.autopilot.study import outlook
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import SMALLEST
from bomber_campaign.gui.map.flight_plan import describe
from tests.gui.airfield.gaps import begin, drag, open_gap
from tests.gui.driver import breathe, click, click_tab, dialog_over, press, wait_for
from tests.gui.shell.game import fly_to_debriefing, new_tour, showing, words_on


def order_of(jobs):
    return [(each.letter, each.job.id) for each in jobs.rows if each]


def test_jobs_are_ordered_at_the_side_keep_their_letters_and_are_there_on_resuming(window):
    screen = open_gap(window, "jobs")
    click_tab(screen.columns.tabs, "men")
    jobs = screen.columns.hangar.work.list
    first, second, third, *rest = order_of(jobs)
    rows = [jobs.visualItemRect(jobs.item(place)) for place, each in enumerate(jobs.rows) if each]

    drag(jobs.viewport(), rows[0].center() - QPoint(0, 6), start=rows[2].center())
    assert order_of(jobs) == [third, first, second, *rest]
    press(screen, "Shift+Down", "Shift+Down")
    assert order_of(jobs) == [first, second, third, *rest]
    press(screen, "Enter")
    assert order_of(jobs) == [third, first, second, *rest]

    window.open_tour(window.play.tour.file.path)
    resumed = window.stage.current
    assert resumed is not screen and resumed.planner.crew.hangar.jobs[0].id == third[1]
    press(resumed, "Ctrl+Z")
    assert resumed.planner.crew.hangar.jobs[0].id == first[1]


def test_by_night_the_spare_ship_is_taken_and_an_order_outranks_the_targets(window):
    screen = begin(window, "airfield", theatre="lancaster")
    assert theme.palette().night
    click_tab(screen.columns.tabs, "hangar")
    own, spare = screen.columns.hangar_page.ship.cards.tiles.shown
    assert own.isChecked()
    name = spare.alternative.name.removeprefix("The spare, ")

    click(spare)
    assert spare.isChecked() and not own.isChecked() and screen.top.masthead.name == name

    press(screen, "O")
    QTest.keyClicks(dialog_over(window).form.target, "B")
    press(window, "Return")
    assert [card.accessibleName() for card in screen.columns.target.choosing.cards.shown] == ["Berlin"]
    assert spare.isChecked() and "By order" in words_on(screen)


def test_the_target_that_is_picked_has_odds_and_is_briefed_on_a_map_of_the_damage(window, monkeypatch):
    monkeypatch.setattr(outlook, "FLIGHTS", 50)
    monkeypatch.setattr("bomber_campaign.gui.airfield.planner._ENOUGH_TO_SHOW", 50)
    screen = open_gap(window, "damage")
    click_tab(screen.columns.tabs, "men")
    other = next(card for card in screen.columns.target.choosing.cards.shown if not card.isChecked())
    name, damaged = (
        other.target.target.name,
        next(each for each in screen.planner.view.damage if each.percent),
    )
    assert "gets home" not in other.accessibleDescription()

    click(other)
    study = screen.planner._outlooks
    wait_for(lambda: screen.planner._run.study)
    while batch := study.next_batch():
        study.absorb(batch())
    screen.planner._run.advanced.emit()
    assert other.isChecked() and "% gets home" in other.accessibleDescription()
    assert (
        f"Bomb damage at {damaged.target.name}" in screen.columns.target.choosing.map.accessibleDescription()
    )

    press(screen, "Space")
    chart = window.stage.current.stage.map
    assert window.play.tour.brief().session.state.target.name == name
    assert f"Bomb damage at {damaged.target.name}" in describe(chart._plan, chart._progress)


def test_a_favour_is_spent_from_the_menu_of_a_small_window(window):
    window.resize(SMALLEST)
    screen = open_gap(window, "favour")
    click_tab(screen.columns.tabs, "men")
    button, favours = screen.columns.target.menu, screen.planner.crew.favours
    place = next(place for place, each in enumerate(favours) if not each.barred)

    click(button)
    click(button.menu, button.menu.actionGeometry(button.menu.actions()[place]).center())
    breathe()
    assert screen.planner.crew.favours[place].chosen != favours[place].chosen


def test_the_news_comes_first_and_its_answers_can_be_changed(window):
    for wanted in ("incident", "replacement"):
        screen = open_gap(window, wanted)
        box = screen.columns.news.boxes.shown[0]
        other = next(card for card in box.cards.tiles.shown if not card.isChecked())
        click(other)
        assert box.matter.chosen.name == other.alternative.name and box.matter.wished


def test_a_gift_is_chosen_from_a_mans_card_and_is_his_afterwards(window):
    screen = open_gap(window, "gift")
    click_tab(screen.columns.tabs, "men")
    card = next(card for card in screen.columns.men.stations.shown if card.man.gift)
    first, second = card.man.gift.alternatives

    click(card, card.gift_box().center().toPoint())
    press(screen, *(("Right", "Enter") if first.chosen else ("Left", "Enter")))
    his = screen.planner.men[card.man.airman.id]
    assert (second if first.chosen else first).name in [gift.name for gift in his.gifts]


def test_real_dice_are_typed_on_the_ground_and_each_roll_opens_its_chart(window):
    tour = new_tour(options=("airfield",))
    fly_to_debriefing(tour)
    tour.brief().session.use_real_dice(True)
    window._begin(tour)
    assert window.stage.current.bar.prompt.primary.label == "To the airfield"
    press(window, "Space")

    screen = window.stage.current
    QTest.keyClicks(window.focusWidget(), "9")
    press(screen, "Enter")
    assert screen.columns.log.tray.problem.text()
    typed = []
    while wanted := screen.planner.ground.prompt:
        typed.append((2,) * wanted.chart.dice.count)
        QTest.keyClicks(window.focusWidget(), "2" * wanted.chart.dice.count)
        press(screen, "Enter")
    log = screen.columns.log.list
    assert [line.roll.faces for line in log.lines if line.roll] == typed != []

    log.scrollToBottom()
    last = max(place for place, line in enumerate(log.lines) if line.roll)
    click(log.viewport(), log.visualItemRect(log.item(last)).center())
    assert log.lines[last].roll.chart in dialog_over(screen).chart.text()
    press(screen, "Esc", "X")
    assert screen.planner.ground.prompt and showing(window) == "AirfieldScreen"
