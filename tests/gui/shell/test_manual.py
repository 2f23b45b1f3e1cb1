import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage

from bomber_campaign import paths
from bomber_campaign.gui.manual import contents
from bomber_campaign.gui.manual.manual_window import Manual
from tests.gui.driver import breathe, click, dialog_over, press
from tests.gui.shell.game import type_over

FILLER = "Words to fill the page.\n\n" * 60


@pytest.fixture
def manual(window, tmp_path):
    (tmp_path / "playing.md").write_text(
        "# Playing\n\nSee [the Alps](rules.md#the-alps-and-ice).\n\n![Map](map.png)\n"
    )
    rules = (
        f"# Rules\n\n```toml\n# no heading\n```\n\n{FILLER}## The `Alps`, and ice\n\nFrostbite.\n\n{FILLER}"
    )
    (tmp_path / "rules.md").write_text(rules)
    (tmp_path / "a-note.md").write_text("# A note\n")
    picture = QImage(3000, 600, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(tmp_path / "map.png"))
    manual = Manual(window, tmp_path)
    manual.come_up()
    breathe()
    return manual


def heading_in_view(manual):
    return manual.reader.cursorForPosition(QPoint(60, 40)).block().text()


def test_contents_put_the_players_pages_first(manual):
    tops = [manual.index.topLevelItem(at) for at in range(manual.index.topLevelItemCount())]
    assert [(top.text(0), top.childCount()) for top in tops] == [("Playing", 0), ("Rules", 1), ("A note", 0)]


def test_a_picture_is_fitted_to_the_page(manual):
    assert 150 < manual.reader.document().size().height() - 130 < 330
    assert manual.reader.horizontalScrollBar().maximum() == 0


def test_a_link_goes_to_its_section_and_back(window, manual):
    link = manual.reader.document().find("the Al")
    link.clearSelection()
    click(manual.reader.viewport(), manual.reader.cursorRect(link).center())
    assert heading_in_view(manual) == "The Alps, and ice"
    press(window, "Alt+Left")
    assert manual.reader.page.name == "playing.md"


def test_search_opens_the_section_and_marks_the_word(manual):
    type_over(manual.search, "FROSTBITE")
    assert (manual.heading.text(), heading_in_view(manual)) == ("1 section found", "The Alps, and ice")
    assert [mark.cursor.selectedText() for mark in manual.reader.extraSelections()] == ["Frostbite"]
    type_over(manual.search, "zeppelin")
    assert manual.heading.text() == "0 sections found"


def test_f1_opens_the_real_manual_and_every_page_can_be_set(window):
    press(window, "F1")
    reader = dialog_over(window).reader
    for first in (section for section in contents.read_sections(paths.DOCS) if section.level == 1):
        reader.show_page(first.page)
        assert reader.toPlainText().startswith(first.title)
    press(window, "Esc")
    assert dialog_over(window) is None


def test_the_real_manual_is_for_players_and_every_link_stays_in_it():
    sections = contents.read_sections(paths.DOCS)
    pages = {section.page.stem for section in sections}
    assert {"airfield", "squadron", "orders", "group"} <= pages
    assert not pages & {"architecture", "performance"}
    places = {f"{each.page.name}#{contents.anchor(each.title)}" for each in sections}
    places |= {section.page.name for section in sections}
    places |= {f"images/{each.name}" for each in paths.DOCS.glob("images/*")}
    dead = [
        (section.page.name, link)
        for section in sections
        for link in re.findall(r"\]\((?!https?:)(.+?)\)", section.text)
        if section.page.name * link.startswith("#") + link not in places
    ]
    assert dead == []
