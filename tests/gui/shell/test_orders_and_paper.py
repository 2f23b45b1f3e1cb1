"""Orders and a crew from paper, in the real window."""

import datetime
from pathlib import Path

from PySide6.QtWidgets import QApplication

from bomber_campaign.campaign.orders.field_order import Cover, Weather
from bomber_campaign.gui.orders.orders_dialog import ask_for_orders
from tests.gui.driver import breathe, click, dialog_over, press
from tests.gui.shell.game import new_tour, type_over, words_on

ORDER = Path(__file__).parents[2] / "fixtures/orders/order-v1.toml"


def choose(box, letter):
    assert box.isVisible()
    box.setFocus()
    press(box, letter)


def test_a_practice_mission_is_flown_to_a_field_order(window):
    press(window, "Ctrl+Shift+N", "Ctrl+K")
    dialog = dialog_over(window)
    dialog.open_file(ORDER)
    assert "Kestrel Group, raid 7" in words_on(dialog) and dialog.form.place.word == "lead"
    press(window, "Return")
    tour = window.play.tour
    assert (tour.bomber.name, tour.next_number, tour.info.options) == (
        "Second Helping",
        12,
        ("random_events",),
    )
    assert (tour.raids[-1].orders.seed, tour.raids[-1].orders.group) == (4417, "Kestrel Group")


def test_a_tours_orders_are_set_by_keys_refused_with_a_reason_and_cleared(window):
    tour, given = new_tour(), []
    tour.brief()
    dialog = ask_for_orders(window, tour, lambda: given.append(tour.orders))
    breathe()
    dialog.open_file(ORDER)
    refusal = dialog_over(dialog)
    assert "line 7: the order is flown with random_events" in words_on(refusal)
    click(refusal.accept_button)
    form = dialog.form
    choose(form.cover.boxes["out", 8], "G")
    for box, letter in ((form.target, "A"), (form.weather["base"], "B"), (form.cover.boxes["home", 2], "N")):
        choose(box, letter)
    type_over(form.date, "4/3/43")
    press(window, "Return")
    assert "is not a date" in words_on(dialog) and tour.raid_in_hand
    type_over(form.date, "4 Mar 1943")
    press(window, "Return")
    (order,) = given
    assert (order.target, order.date) == ("Abbeville", datetime.date(1943, 3, 4)) and not tour.raids
    assert (order.weather, order.cover) == (Weather(base="bad"), Cover(home={2: "none"}))
    dialog = ask_for_orders(window, tour, lambda: given.append(tour.orders))
    breathe()
    assert dialog.order() == order
    click(dialog.clear_button)
    click(dialog.accept_button)
    assert given[-1] is None
    tour.close()


def test_a_tour_is_carried_on_from_paper(window):
    press(window, "N", "Space")
    screen, form = window.stage.current, window.stage.current.form
    assert not form.men["pilot"].missions.isVisible()
    press(window, "Ctrl+K", "2", "3")
    assert form.so_far.missions.value() == 23
    QApplication.clipboard().setText("Station\tName\tKills\nTail gunner\tAl Fry\tfive\n")
    click(form.so_far.paste)
    assert "row 2, column kills" in words_on(dialog_over(window))
    press(window, "Return")
    QApplication.clipboard().setText(f"Station\tName\tKills\nTail gunner\t{'A' * 60}\t5\n")
    click(form.so_far.paste)
    QApplication.clipboard().setText("Bo Lind\t\t11\r\n<b>Cy</b>\tTroy\t9\r\n")
    form.men["pilot"].name.setFocus()
    press(window, "Ctrl+V")
    type_over(form.so_far.missions, "6")
    type_over(form.so_far.results["Victories"], "25")
    assert not screen.bar.primary.isEnabled()
    type_over(form.so_far.results["Victories"], "7")
    type_over(form.so_far.results["Defeats"], "4")
    press(window, "Return")
    tour = window.play.tour
    men = [tour.crew[role] for role in ("pilot", "copilot", "tail")]
    assert [(man.name, man.earlier_missions, man.earlier_kills) for man in men] == [
        ("Bo Lind", 11, 0),
        ("<b>Cy</b>", 9, 0),
        ("A" * 60, 0, 5),
    ]
    assert (tour.next_number, tour.standing.results.count("victory"), tour.bomber.earlier_missions) == (
        12,
        7,
        6,
    )
