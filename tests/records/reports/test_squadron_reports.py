import csv
import io
import json
import re

import pytest
from click.testing import CliRunner

from bomber_campaign.cli.export import export
from bomber_campaign.records.history.archive import Filter, search, search_records
from bomber_campaign.records.history.hall import read_hall
from bomber_campaign.records.reports.exporting import Export, export_text, report_of
from bomber_campaign.records.reports.telling.biography import his_story
from bomber_campaign.records.reports.telling.epilogue import epilogue
from bomber_campaign.saves.save_folder import free_path
from tests.records.history.flown import LADY, book_of, edit
from tests.records.history.squadron_story import ACE, BOMBERS, EVADER, IDLE, MOVER, id_of, squadron_story


@pytest.fixture
def tour():
    return squadron_story()


def report(tour, subject=lambda book: None):
    book = book_of(tour)
    return report_of(tour.file.db, book, Export("md", subject(book)))


def facts(document):
    return {fact.lead: fact.text for fact in document.facts}


def section(document, heading):
    return next(each for each in document.sections if each.heading == heading)


def story_of(tour, name):
    book = book_of(tour)
    return " ".join(his_story(book, book.man(id_of(tour, name))))


def test_the_tour_is_counted_by_raids_with_those_flown_on_paper(tour):
    document = report(tour)
    told = facts(document)
    assert (told["Raids flown"], told["Results"]) == ("5 of 25", "3 victories, 1 draw, 1 defeat")
    assert (told["Flown before"], told["Fighters destroyed"]) == ("3 of those, on paper, with 5 kills", "6")
    assert told["By order"] == "Raid 5" and told["The dice"].endswith("Typed in on 1 of 6 missions")
    assert "40 men in 4 aircraft flew 2 raids and shot down 1 fighter." in document.summary
    assert len(document.routes) == 2
    assert section(document, "The board").table.rows == [
        ("4. Amiens", "Draw", "V40", "D0", "X†"),
        ("5. Amiens", "Victory", "V40", "V40", "V40"),
    ]


def test_a_raid_s_report_has_each_bomber_s_story(tour):
    fourth, fifth = (report(tour, lambda book, number=number: book.numbered(number)) for number in (4, 5))
    assert (fourth.title, fourth.stamp) == ("Raid 4: Amiens", "Draw")
    assert "nine became prisoners" in fourth.summary and "a fuel tank on fire" in fourth.summary
    assert [facts(fourth)[each] for each in ("Bombing", "Bombers lost", "Men lost")] == [
        "20% on average",
        "1",
        "9",
    ]
    headings = [each.heading for each in fourth.sections if not each.minor]
    assert headings == ["The bombers", *(f"{name} to Amiens" for name in BOMBERS.values()), "Afterwards"]
    assert "By order" not in facts(fourth) and facts(fourth)["Dice"] == "Rolled by the game"
    assert facts(fifth)["By order"] == "The target (Amiens) and the weather at base (good)"
    assert facts(fifth)["Dice"] == "Typed in for =Second"


def test_a_man_is_listed_where_he_flew_that_day(tour):
    def station(mission):
        rows = section(report(tour, lambda book: book.missions[mission]), "The crew").table.rows
        return next(job for job, name, *_ in rows if MOVER in name)

    assert (station(0), station(3)) == ("Tail gunner", "Ball gunner")


def test_a_man_s_story_follows_him_from_crew_to_crew(tour):
    assert re.search(
        r"Third \[b\].*evaded capture.*was posted to =Second as bombardier", story_of(tour, EVADER)
    )
    assert "3 missions and 5 kills" in story_of(tour, ACE)
    assert "as a spare radio operator. He has yet to be called on." in story_of(tour, IDLE)
    tour.file.write(lambda db: db.execute("DELETE FROM ground_events"))
    assert "=Second" in story_of(tour, EVADER) and "flew as ball gunner" in story_of(tour, MOVER)


def test_what_he_flew_before_counts_in_his_figures_and_the_hall_of_fame(tour):
    ace = book_of(tour).man(id_of(tour, ACE))
    assert (ace.missions, ace.kills, ace.is_ace) == (5, 6, True)
    tour.file.save_as(free_path("squadron"))
    tour.close()
    best = {board.title: board.places[0] for board in read_hall().boards}
    assert (best["Top gunners"].figure, best["Top gunners"].note) == (6, "Serving · 5 from before")
    assert (best["Best tours"].figure, best["Best tours"].note) == (3, "5 flown by 3 bombers · 2 from before")
    assert best["Best bombing"].note == f"{LADY}, raid 4"


def test_the_epilogue_tells_of_each_first_crew_and_of_the_spare_who_never_flew(tour):
    tour.file.write(lambda db: db.execute("UPDATE tour SET length = 5"))
    ending = epilogue(book_of(tour))
    assert "One spare was never called on." in ending.finished
    assert [name in told for name, told in zip(BOMBERS.values(), ending.first_crews, strict=True)] == [
        True
    ] * 3
    assert "on raid 4" in ending.first_crews[2] and IDLE not in [
        life.record.man.name for life in ending.lives
    ]


def test_events_on_the_ground_are_found_and_follow_a_corrected_name(tour):
    edit(tour, "airmen", id_of(tour, EVADER), "Zoë {name 1}")
    edit(tour, "aircraft", 2, "Other")
    [found] = search_records(book_of(tour), "zoe posted", Filter())
    assert found.text == "After raid 4: Zoë {name 1} was posted to Other as bombardier."


def test_the_data_have_raids_bombers_and_the_ground(tour):
    book = book_of(tour)
    whole = json.loads(export_text(tour.file.db, book, Export("json")))
    assert [each["raid"] for each in whole["missions"]] == [1, 1, 1, 2, 2, 2]
    assert [(each["number"], each["result"], each["typed_dice"]) for each in whole["raids"]] == [
        (4, "draw", False),
        (5, "victory", True),
    ]
    assert whole["tour"]["earlier"] == ["victory", "victory", "defeat"]
    assert ("posted", [id_of(tour, EVADER)]) in [(each["kind"], each["men"]) for each in whole["ground"]]
    roster = {
        row["name"]: row
        for row in csv.DictReader(io.StringIO(export_text(tour.file.db, book, Export("csv"))))
    }
    assert [roster[name]["bomber"] for name in (ACE, EVADER, IDLE)] == [LADY, "'=Second", ""]


def test_a_lone_bomber_s_data_keep_their_released_fields(story):
    book = book_of(story)
    whole = json.loads(export_text(story.file.db, book, Export("json")))
    assert list(whole) == ["tour", "roster", "missions", "raids"] and list(whole["roster"][0])[-1] == "notes"
    heads = [
        export_text(story.file.db, book, Export("csv", table=each)).split()[0]
        for each in ("roster", "missions")
    ]
    assert heads[0].endswith(",medals,notes") and heads[1].endswith(",rewinds,crew")


def test_the_command_gives_a_raid_or_one_bomber_s_part_in_it(tour, tmp_path):
    save, out = tmp_path / "squadron.tour", tmp_path / "out.json"
    tour.file.save_as(save)

    def run(*flags):
        return CliRunner().invoke(export, [str(save), "--format", "json", "--out", str(out), *flags])

    for flags, flown in (
        (["--mission", "4"], [*BOMBERS.values()]),
        (["--mission", "4", "--aircraft", "2"], ["=Second"]),
    ):
        assert run(*flags).exit_code == 0
        assert [each["aircraft"] for each in json.loads(out.read_text(encoding="utf-8"))["missions"]] == flown
    refused = run("--mission", "5", "--aircraft", "3")
    assert refused.exit_code == 2 and "raid 5 was flown by 1 (" in refused.output
    assert "flown before, on paper" in run("--mission", "2").output
    tour.close()


def test_nothing_that_the_autopilot_has_flown_ahead_of_the_player_is_shown(tour):
    raid = tour.brief_raid()
    while raid.advance(2):
        pass
    raid.save()
    target, book = raid.missions[2].mission.target, book_of(tour)
    assert target and raid.missions[2].log and not raid.missions[1].log
    assert [book.raids[-1].target, *(each.target for each in book.parts_of(book.raids[-1]))] == [None] * 4
    assert target not in export_text(tour.file.db, book, Export("md", book.raids[-1]))
    assert not [each for each in search(tour.file.db, book, "briefing", Filter()) if each.mission_id > 6]
