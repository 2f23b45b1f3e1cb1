import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.records.reports.document import markdown_text, render
from bomber_campaign.records.reports.exporting import Export, export_text, report_of
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from bomber_campaign.saves.tour_file import read_log
from tests.records.history.flown import KILL, LADY, NAMES, book_of, edit, fly, force, man, new_tour
from tests.records.play import act

TEXT_FORMATS = ("html", "md", "bbcode", "csv", "json")
NOTES = "=cmd()\n# Title\n[img]x[/img] <script>alert(1)</script> a|b"
PNG = b"\x89PNG\r\n\x1a\n"


def text(tour, form, number=None, table="roster"):
    book = book_of(tour)
    return export_text(tour.file.db, book, Export(form, number and book.numbered(number), table))


@pytest.fixture
def noted(story):
    edit(story, "airmen", man(story, "pilot").id, NAMES["pilot"], notes=NOTES, picture=PNG)
    return story


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.words = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name.endswith(("src", "href"))]

    def handle_data(self, words):
        self.words += words


def test_a_mission_reads_as_a_story_with_a_summary_and_a_crew_list(story):
    report = text(story, "bbcode", 1).replace("\N{ZERO WIDTH SPACE}", "")
    summary = next(line for line in report.splitlines() if "=1+1 was killed. O'Neil was wounded." in line)
    assert all(words in summary for words in (LADY, "40 per cent", "Amiens", "Kowalik", "Me 109", "one hit"))
    chapters = re.findall(r"^\[u\](.*)\[/u\]", report, re.MULTILINE)
    assert chapters == ["Briefing", "The way out", "Over the target", "The way home"]
    assert re.search(r"[Aa] fragment (strikes|in|tears into) the nose", report)
    assert "[b]Engineer:[/b] S/Sgt Walt Kowalik, 1 kill. Fit." in report
    log = read_log(story.file.db, 1)
    assert all(line.text in report for line in log if line.kind in ("kill", "killed"))
    assert not any(
        line.text in report for line in log if line.kind in ("aimed_miss", "flak_miss", "no_waves")
    )


def test_a_fate_that_many_share_is_told_once(story):
    report = report_of(story.file.db, book_of(story), Export("md", story.missions[2]))
    told = " ".join(passage.text for section in report.sections for passage in section.paragraphs)
    assert told.count("parachute") == told.count("prisoner") == 1


def test_hits_that_walk_along_the_aircraft_are_counted():
    tour = new_tour()
    fly(
        tour,
        {"M-3": [6], "B-4": [7], "B-5": [12], "BL-1": [7]} | {f"P-{chart}": [7] * 3 for chart in range(1, 7)},
    )
    assert any(line.kind == "walking_hit" for line in read_log(tour.file.db, 1))
    assert "Four shells strike the nose, port wing, waist and tail. The guns below" in text(tour, "md", 1)


def test_a_tour_tells_each_mission_and_remembers_the_dead(story):
    report = Page(text(story, "html")).words
    assert "20 men in 2 aircraft flew 4 missions and shot down 1 fighter." in report
    assert re.findall(r"Mission (\d), Amiens", report) == ["1", "2", "3", "4"]
    assert re.search(
        r"Roll of honour\s+=1\+1\s+2nd Lt =1\+1, navigator, .* Killed by flak over Amiens", report
    )


@pytest.mark.parametrize("number", [None, 1])
def test_html_is_one_file_with_the_map_and_names_stay_text(noted, number):
    html = text(noted, "html", number)
    page = Page(html)
    assert "svg" in page.tags and not page.tags & {"b", "script", "link"}
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    assert not re.search(r"url\((?!data:|#)", html)
    assert all(name in page.words for name in (LADY, *NAMES.values()))


def test_notes_and_pictures_are_in_the_tour_s_report(noted):
    for html in (
        text(noted, "html"),
        render(report_of(noted.file.db, book_of(noted), Export("pdf")), "print"),
    ):
        assert all(line in Page(html).words for line in NOTES.splitlines()) and "b" not in Page(html).tags
    assert Page(text(noted, "html")).addresses[-1].startswith("data:image/png;base64,")


@pytest.mark.parametrize("number", [None, 1])
def test_no_name_can_make_a_bbcode_tag(noted, number):
    report = text(noted, "bbcode", number)
    assert set(re.findall(r"\[/?(\w+)", report)) == {"b", "i", "u"}
    assert all(name in report.replace("\N{ZERO WIDTH SPACE}", "") for name in (LADY, *NAMES.values()))


@pytest.mark.parametrize("number", [None, 1])
def test_no_name_can_make_markdown(noted, number):
    report = text(noted, "md", number)
    assert not re.search(r"[<>\[\]&]|^# Title", re.sub(r"\\.", "", report), re.MULTILINE)
    assert all(name in re.sub(r"\\(.)", r"\1", report) for name in (LADY, *NAMES.values()))


@pytest.mark.parametrize(
    ("words", "escaped"),
    [
        ("*a* _b_ `c` a|b", r"\*a\* \_b\_ \`c\` a\|b"),
        ("1. First, in 1943. Done", r"1\. First, in 1943. Done"),
        ("- one\n\n    two", r"\- one two"),
        ("![x](http://y)", r"!\[x\](http\://y)"),
    ],
)
def test_markdown_escapes(words, escaped):
    assert markdown_text(words) == escaped


def test_no_csv_cell_can_be_a_formula(noted):
    edit(noted, "aircraft", 2, "@SUM(A1)")
    roster, missions = (
        list(csv.DictReader(io.StringIO(text(noted, "csv", None, each)))) for each in ("roster", "missions")
    )
    assert [row["name"] for row in roster[:3]] == ["Zoë O'Neil", "'=1+1", "Hal [url]"]
    assert roster[2]["notes"] == f"'{NOTES}"
    assert [row["aircraft"] for row in missions] == [LADY] * 3 + ["'@SUM(A1)"]
    assert [(row["result"], row["bomb_percent"]) for row in missions[1:3]] == [("draw", "0"), ("defeat", "")]


def test_json_holds_the_roster_and_the_missions_as_they_are(noted):
    whole, one = json.loads(text(noted, "json")), json.loads(text(noted, "json", 3))
    assert (whole["tour"]["name"], len(whole["roster"]), len(whole["missions"])) == (LADY, 20, 4)
    assert (whole["roster"][1]["name"], whole["roster"][2]["notes"]) == ("=1+1", NOTES)
    assert (len(one["roster"]), one["missions"][0]["men_lost"]) == (10, 9)


def test_a_rewound_tour_says_so_in_its_reports():
    tour = new_tour(rewinds_allowed=True)
    force(tour, KILL)
    act(tour.brief(), 2)
    tour.in_hand.rewind(1)
    fly_next_mission(tour, Plain())
    assert all("Rewound" in text(tour, "md", number) for number in (None, 1))


@pytest.mark.parametrize("theatre", ["eighth", "b17g", "foggia", "lancaster"])
def test_every_format_works_at_every_stage_in_every_campaign(theatre):
    tour = SavedTour.create(None, TourPlan(theatre, 2))
    stages = (lambda: None, tour.brief, lambda: act(tour.in_hand, 2), lambda: fly_next_mission(tour, Plain()))
    for stage in stages:
        stage()
        for form in TEXT_FORMATS:
            assert tour.crew["tail"].surname.replace("'", "&#39;" if form == "html" else "'") in text(
                tour, form
            )
            assert not tour.missions or "None" not in re.sub(
                r"None (falls|driven)|base64,.*", "", text(tour, form, 1)
            )


def test_a_missions_report_has_each_mans_own_portrait(story):
    page = text(story, "html", 1)
    assert len(set(re.findall(r'<figure><img alt="" src="data:image/svg[^"]+"', page))) == 10
