from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from bomber_campaign import paths
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.saves import save_folder
from bomber_campaign.saves.tour_schema import TOUR
from tests.gui.driver import click, dialog_over, fly_mission, press
from tests.gui.shell.game import AWKWARD, showing, type_over, words_on


def tick(box):
    click(box, QPoint(10, box.height() // 2))


def write_mod(name, needs, effect="is on"):
    """It changes the least roll that puts the bombs on target."""
    folder = paths.mods_folder() / name
    folder.mkdir(parents=True, exist_ok=True)
    rows = f"O-6,1d6,1,{needs - 1},Off target,is off\nO-6,1d6,{needs},6,On target,{effect}\n"
    (folder / "O-6_bomb_run.csv").write_text(f"chart,dice,min,max,result,effect\n{rows}")


def test_space_goes_on_after_a_rule_is_ticked_by_mouse(window):
    press(window, "N")
    screen = window.stage.current
    click(screen.chooser.choose_rules)
    for box in (screen.rewinds, screen.chooser.options.boxes["spray_fire"]):
        tick(box)
    press(window, "Space")
    assert screen.form.isVisible() and screen.chooser.options.ticked() == ("spray_fire",)


def test_space_alone_begins_a_tour_under_the_name_suggested(window):
    press(window, "N", "Space")
    suggested = window.stage.current.form.bomber_name.text()
    press(window, "Space")
    assert showing(window) == "MissionScreen" and window.play.tour.bomber.name == suggested


def test_the_tour_is_what_was_chosen_and_typed(window):
    press(window, "N", "C")
    screen = window.stage.current
    tick(screen.chooser.options.boxes["random_events"])
    tick(screen.chooser.options.boxes["spray_fire"])
    click(screen.chooser.cards.cards["lancaster"])
    assert theme.palette().night and "searchlights" in screen.chooser.sheet.differences.text()
    assert "random_events" not in screen.chooser.options.boxes
    tick(screen.chooser.options.boxes["second_tour"])
    tick(screen.rewinds)
    click(screen.bar.primary)
    rear, kept = screen.form.men["tail"], screen.form.men["pilot"].airman()
    type_over(screen.form.bomber_name, AWKWARD)
    type_over(rear.name, "  Pat  O'Neil ")
    type_over(rear.rank, "W/O")
    type_over(rear.town, "=1+1")
    type_over(screen.form.men["pilot"].name, " ")
    press(window, "Esc")
    click(screen.bar.primary)
    press(window, "Return")

    tour = window.play.tour
    assert (tour.info.theatre, tour.info.length, tour.bomber.name) == ("lancaster", 60, AWKWARD)
    assert tour.info.options == ("spray_fire", "second_tour") and tour.info.rewinds_allowed
    assert (tour.crew["tail"].rank, tour.crew["tail"].name, tour.crew["tail"].town) == (
        "W/O",
        "Pat O'Neil",
        "=1+1",
    )
    assert len(tour.crew) == 7 and tour.crew["pilot"].name == kept.name
    assert "operation 1" in words_on(window) and save_folder.saves_in(TOUR) == [tour.file.path]


def test_the_dice_draw_one_name_or_all(window):
    press(window, "N", "Space")
    form = window.stage.current.form
    name, crew = form.bomber().name, form.crew()
    click(form.bomber_die)
    click(form.men["ball"].die)
    assert form.bomber().name != name
    assert [old.role for old, new in zip(crew, form.crew(), strict=True) if old != new] == ["ball"]
    press(window, "Ctrl+R")
    assert not set(crew) & set(form.crew())
    press(window, "Esc", "Esc")
    assert showing(window) == "StartScreen" and not save_folder.saves_in(TOUR)


def test_tab_reaches_every_choice_and_space_ticks_it(window):
    press(window, "N", "C")
    screen, reached = window.stage.current, []
    boxes = [screen.chooser.options.boxes["spray_fire"], screen.chooser.mods.boxes["historical-odds"]]
    for _ in range(60):
        press(window, "Tab")
        if window.focusWidget() in boxes and window.focusWidget() not in reached:
            reached.append(window.focusWidget())
            press(window, "Space")
    assert screen.chooser.options.ticked() == ("spray_fire",)
    assert [mod.name for mod in screen.chooser.mods.ticked()] == ["historical-odds"]


def test_a_mod_brings_its_campaign_and_a_broken_one_is_refused(window):
    write_mod("broken", 6, "is grand")
    press(window, "N")
    chooser = window.stage.current.chooser
    tick(chooser.mods.boxes["broken"])
    assert "O-6_bomb_run.csv, row 3" in words_on(dialog_over(window))
    press(window, "Esc")
    assert not chooser.mods.boxes["broken"].isChecked() and chooser.mods.ticked() == ()
    tick(chooser.mods.boxes["first-raids"])
    assert len(chooser.cards.cards) == 7 and chooser.theatre.campaign.tour_length == 8
    tick(chooser.mods.boxes["first-raids"])
    assert len(chooser.cards.cards) == 6 and chooser.theatre.id == "eighth"


def test_an_edited_mod_is_offered_between_missions(window):
    def least_on_target():
        return window.play.tour.theatre.charts["O-6"][""].rows[-1].low

    def fly_and_debrief():
        fly_mission(window.stage.current)
        press(window, "Space")

    write_mod("hard", 6)
    press(window, "N")
    tick(window.stage.current.chooser.mods.boxes["hard"])
    click(window.stage.current.bar.primary)
    press(window, "Return")
    write_mod("hard", 5)
    fly_and_debrief()
    assert "hard has been edited" in words_on(dialog_over(window))
    press(window, "Esc")
    assert (showing(window), least_on_target()) == ("MissionScreen", 6)
    write_mod("hard", 2)
    fly_and_debrief()
    press(window, "Return")
    assert (showing(window), least_on_target()) == ("MissionScreen", 2)


def test_a_practice_mission_goes_to_its_target_saves_nothing_and_comes_back(window):
    press(window, "P")
    screen = window.stage.current
    click(screen.chooser.cards.cards["foggia"])
    screen.target.setFocus()
    QTest.keyClicks(screen.target, "Sof")
    click(screen.bar.primary)
    assert window.play.tour.in_hand.session.state.target.name == "Sofia"
    fly_mission(window.stage.current)
    assert window.stage.current.report.fields == {}
    press(window, "Space")
    assert window.stage.current is screen and screen.isVisible() and not save_folder.saves_in(TOUR)


def test_the_campaign_reached_by_arrow_keys_is_scrolled_into_view(window):
    window.resize(1080, 530)
    press(window, "N", *["Down"] * 5)
    assert window.stage.current.chooser.theatre.id == "liberator"
    card = window.focusWidget()
    assert card.visibleRegion().boundingRect() == card.rect()
