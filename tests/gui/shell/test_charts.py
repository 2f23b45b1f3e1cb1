import pytest
from PySide6.QtTest import QTest

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.gui.charts import chart_pages
from bomber_campaign.gui.charts.browser import ChartBrowser
from bomber_campaign.referee.log import Roll
from tests.gui.driver import breathe, click, dialog_over, press
from tests.gui.shell.game import type_over, words_on


@pytest.fixture
def browser(window):
    press(window, "F2")
    return dialog_over(window)


def rows(browser):
    table = browser.table
    return [
        [cell.text() for at in range(table.columnCount()) if (cell := table.item(row, at))]
        for row in range(table.rowCount())
    ]


def test_a_roll_opens_at_its_row_with_its_reasons_and_both_odds(browser):
    browser.show_roll(
        Roll("O-6", "", "1d6", (4,), 4, 2, "Off target", ((-3, "by hand"), (1, "<b>veteran</b>")))
    )
    assert browser.reasons.text() == "Rolled 4, −3 by hand, +1 <b>veteran</b>, making 2: Off target."
    assert [row[2:] for row in rows(browser)] == [
        ["33.3%  (1/3)", "66.7%  (2/3)"],
        ["66.7%  (2/3)", "33.3%  (1/3)"],
    ]
    assert browser.table.currentRow() == 0


def test_a_natural_six_that_stands_is_counted_in_the_odds(browser):
    browser.show_roll(Roll("M-3", "front", "1d6", (6,), 6, 6, "Hit", ((-2, "damaged"),), sure=True))
    assert "a natural 6 always stands" in browser.reasons.text()
    assert rows(browser)[1][1:] == ["Hit", "33.3%  (1/3)", "16.7%  (1/6)"]
    assert browser.cases.currentText() == "Front"


def test_a_follow_up_is_one_click_or_key_away(window, browser):
    browser.show_roll(Roll("P-1", "", "2d6", (1, 2), 3, 3, "Guns hit"))
    press(window, "Return")
    assert browser.chart.text() == "Chart P-1.gun"
    press(window, "Alt+Left")
    assert browser.reasons.isVisible()
    click(browser.table.viewport(), browser.table.visualItemRect(browser.table.item(2, 3)).center())
    assert browser.chart.text() == "Chart BL-4"


def test_the_tables_of_guns_and_of_failed_parts(browser):
    browser.show_chart("M-1.guns")
    assert ["6 level", *"········", "4/4/3"] in rows(browser)
    browser.show_chart("Parts")
    assert ["Autopilot", "", "", "−2", ""] in rows(browser)


def test_search_finds_a_row_and_escape_closes(window, browser):
    type_over(browser.search, "runaway engine")
    assert browser.chart.text().startswith("Chart BL-1")
    QTest.keyClicks(browser.search, " zeppelin")
    breathe()
    assert "No chart has those words" in words_on(browser)
    press(window, "Esc", "F2")
    assert window.findChildren(ChartBrowser) == [browser] and browser.isVisible()


def test_a_roll_on_a_chart_that_is_gone_is_still_explained(browser):
    browser.show_roll(Roll("X-9", "", "1d6", (2,), 2, 2, "Gremlins"))
    assert "Gremlins" in words_on(browser) and "no longer" in words_on(browser)


@pytest.mark.parametrize("campaign", ["eighth", "b17g", "foggia", "lancaster"])
def test_every_chart_has_a_title_whole_odds_and_links_that_lead_somewhere(campaign):
    theatre = load_theatre(campaign, ())
    assert set(theatre.charts) < set(chart_pages.page_ids(theatre))
    for page in theatre.charts:
        assert chart_pages.title_of(theatre, page) != "Follow-up"
        for case in chart_pages.cases_of(theatre, page):
            lines = chart_pages.table_of(theatre, page, case).lines
            assert sum(line.chances[0] for line in lines) == pytest.approx(1)
            assert {chart for line in lines for chart in line.follow_ups} <= set(theatre.charts)
