"""Every format holds the whole report: the text is read back out of each, as its reader would get it."""

import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from pypdfium2 import PdfDocument
from PySide6.QtGui import QFontDatabase

from bomber_campaign.records.reports import pdf
from bomber_campaign.records.reports.document import Document, Passage, ReportSection, ReportTable, render
from bomber_campaign.records.reports.exporting import Export, report_of
from tests.records.history.flown import book_of
from tests.records.reports.tours import flown_tour

pytestmark = pytest.mark.usefixtures("qapp")

FORMATS = ("html", "md", "bbcode", "pdf")


class Words(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text = ""
        self.feed(html)

    def handle_data(self, data):
        self.text += data


def pages_of(report):
    """What lies within each page's margins, so without its foot."""
    return [page.get_textpage().get_text_bounded(bottom=40) for page in PdfDocument(pdf.as_pdf(report))]


def read_back(report, form):
    if form == "pdf":
        # The reader marks a hyphen that ends a line.
        return "".join(pages_of(report)).replace("\x02", "-")
    text = render(report, form)
    if form == "md":
        text = MarkdownIt().enable("table").render(text)
    # A forum may allow HTML beside its own tags.
    return Words(re.sub(r"\[/?[biu]]", "", text) if form == "bbcode" else text).text


def squeezed(text):
    return "".join(text.replace("\N{ZERO WIDTH SPACE}", "").split())


def pieces_of(report, form):
    yield from (report.title, report.summary, *(each.text for each in report.facts))
    for section in report.sections:
        yield section.heading
        listed = section.table.as_list if section.table and form == "bbcode" else []
        yield from (each.lead + each.text for each in [*section.paragraphs, *section.items, *listed])
        if section.table and not listed:
            yield from ("".join(row) for row in section.table.rows)


def assert_whole(report, form):
    rest = squeezed(read_back(report, form))
    for piece in filter(None, map(squeezed, pieces_of(report, form))):
        _, found, rest = rest.partition(piece)
        assert found, f"{report.title} as {form} lacks {piece}"


def made_up(sections, title="A report"):
    return Document(
        kind="", title=title, subtitle="", stamp="", summary="", facts=[], routes=[], sections=sections
    )


@pytest.mark.parametrize("theatre", ["eighth", "b17g", "foggia", "lancaster"])
def test_every_format_holds_a_tour_and_its_worst_mission_to_the_last_line(theatre):
    tour = flown_tour(theatre)
    book = book_of(tour)
    for mission in (None, max(book.missions, key=book.lost_on)):
        report = report_of(tour.file.db, book, Export("pdf", mission))
        for form in FORMATS:
            assert_whole(report, form)


@pytest.mark.parametrize("lines", range(24, 44, 4))
def test_wherever_the_pages_break_nothing_is_lost_and_no_heading_is_left_alone(lines):
    sections = [
        ReportSection(
            heading=f"Heading {part}",
            paragraphs=[Passage(f"Line {part}.{line}") for line in range(lines + part)],
            table=ReportTable(("Name",), [(f"Row {part}.{row}",) for row in range(part * 9)], [])
            if part
            else None,
        )
        for part in range(5)
    ]
    assert_whole(made_up(sections), "pdf")
    pages = [squeezed(page) for page in pages_of(made_up(sections))]
    assert not any(re.search(r"^Row|(Heading\d|Name)$", page) for page in pages)
    assert "".join(pages).count("Line") == sum(len(section.paragraphs) for section in sections)


@pytest.mark.parametrize("form", FORMATS)
def test_a_name_comes_back_as_it_was_typed(form):
    name = "Griffiths, Duffy, Scofield and Rafferty fly <i>Łódź</i> &amp; [b]Co"
    table = ReportTable((name,), [(name,)], [Passage(name, name)])
    assert_whole(made_up([ReportSection(heading=name, items=[Passage(name, name)], table=table)], name), form)


@pytest.mark.parametrize(
    ("script", "name"), [("Cyrillic", "Иван Петров"), ("Greek", "Νίκος"), ("Japanese", "さくら")]
)
def test_a_pdf_prints_any_script_that_the_system_has_a_font_for(script, name):
    if not QFontDatabase.families(QFontDatabase.WritingSystem[script]):
        pytest.skip(f"no {script} font is installed")
    assert_whole(made_up([ReportSection(heading=name, items=[Passage(name, name)])], name), "pdf")
