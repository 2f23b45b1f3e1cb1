"""What must hold of every report, over whole tours flown with free dice."""

import re
from collections import Counter
from functools import cache

import pytest

from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.records.history.archive import Filter, search_records
from bomber_campaign.records.reports.exporting import Export, export_text
from bomber_campaign.records.reports.mission_report import tally
from bomber_campaign.records.reports.telling.biography import his_story
from bomber_campaign.records.reports.telling.digest import digest
from bomber_campaign.records.reports.telling.epilogue import epilogue
from bomber_campaign.records.reports.telling.story import Storyteller
from bomber_campaign.saves.tour_file import read_log
from tests.records.history.flown import NAMES, book_of, edit, man
from tests.records.reports.tours import flown_tour

THEATRES = ("eighth", "b17g", "foggia", "lancaster")
DEAD = ("killed", "died_of_wounds", "lost_at_sea")
# How she came down, but not why.
MANNERS = ("choice", "abandoned", "landing", "ditching", None)
# In a story, the first may come only after the second.
CAUSES = {
    r"parachutes? open": r": |[Jj]umping looks safer|no further|give her up|stay aboard",
    r"seals itself": r"(inboard|outboard) fuel tank",
    r": a fuel tank on fire": r"(inboard|outboard) fuel tank catches fire",
    r"taken prisoner": r"parachute|[Jj]ump|clear|land|down",
}


@cache
def missions():
    """Each with its book, log, summary and story."""
    found = []
    for tour in map(flown_tour, THEATRES):
        book = book_of(tour)
        for mission in book.missions:
            log = read_log(tour.file.db, mission.id)
            chapters = Storyteller(book, mission).chapters(log)
            story = " ".join(passage.text for chapter in chapters for passage in chapter.paragraphs)
            found.append((book, mission, log, digest(book, mission), story))
    return found


def test_a_summary_has_the_gravest_events():
    met = Counter()
    for book, mission, log, summary, _ in missions():
        for record, service in book.crew_on(mission):
            if service.fate in (*DEAD, "captured", "invalided"):
                met[service.fate] += 1
                assert record.man.surname in summary or "All " in summary, summary
        if any(line.kind == "parachute_opens" for line in log):
            met["jump"] += 1
            assert "bailed out" in summary, summary
        if mission.loss_cause not in MANNERS:
            met["loss"] += 1
            assert cause_in_words(mission.loss_cause) in summary, summary
        if mission.aircraft_fate == "serviceable" and mission.bomb_percent is None:
            assert re.search("[Bb]ecause of|no cause|jettison|damage", summary), summary
    assert all(met[each] > 5 for each in ("killed", "captured", "invalided", "jump", "loss"))


@pytest.mark.parametrize("effect", CAUSES)
def test_a_story_gives_the_cause_before_the_effect(effect):
    told = [(story, found) for *_, story in missions() if (found := re.search(effect, story))]
    assert told
    for story, found in told:
        assert re.search(CAUSES[effect], story[: found.start()]), story


def test_no_damage_is_told_before_whatever_did_it():
    checked = 0
    for _, _, log, _, story in missions():
        harm = next((line for line in log if line.kind in ("part_fails", "gun_out", "engine_fire")), None)
        if harm and any(line.kind == "shell_strikes" for line in log[: log.index(harm)]):
            checked += 1
            assert re.search("shell|fragment|burst", story[: story.index(harm.text)]), story
    assert checked > 30


def test_no_long_sentence_comes_more_than_three_times_in_a_story():
    for *_, story in missions():
        assert all(n <= 3 or len(each.split()) <= 6 for each, n in Counter(story.split(". ")).items()), story


def test_like_claims_are_told_together():
    for *_, summary, _ in missions():
        claims = re.findall(r"\ban? ((?:Me|Fw) \d+)", summary, re.IGNORECASE)
        assert len(claims) == len(set(claims)), summary


def test_the_paragraphs_of_a_tour_do_not_share_a_pattern():
    book = book_of(flown_tour("eighth"))
    shapes = Counter(
        re.sub(r"[A-Z][\w'-]*( [A-Z]\w*)*|\d+", "", digest(book, each))[:14] for each in book.missions
    )
    assert max(shapes.values()) <= 5


def test_a_dead_man_is_never_cited_for_a_light_wound_alone():
    for book, mission, *_ in missions():
        for _, service in book.crew_on(mission):
            for honour in service.honours if service.fate in DEAD else ():
                assert "ightly wounded" not in honour.citation or re.search(
                    "killed|died|life|lost", honour.citation
                )


def test_a_lancaster_flies_operations_and_never_missions():
    tour = flown_tour("lancaster")
    book = book_of(tour)
    for wanted in (Export("md", full=True), Export("md", book.men[0]), Export("md", book.aircraft[0])):
        assert not re.findall(r".{0,30}\bmissions?\b", export_text(tour.file.db, book, wanted), re.IGNORECASE)


def test_the_tally_counts_every_kill():
    for book, mission, log, *_ in missions():
        if table := tally(book, [log]).table:
            assert int(table.rows[-1][table.columns.index("Destroyed")]) == book.kills_on(mission)


def test_every_man_s_story_is_whole_sentences_and_has_an_after():
    book = book_of(flown_tour("eighth"))
    for record in book.men:
        assert all(each.endswith(".") and "{" not in each for each in his_story(book, record))
    lives = epilogue(book).lives
    assert [life.record for life in lives] == [record for record in book.men if record.service]
    assert all(life.war and life.after for life in lives) and epilogue(book).lives == lives


def test_the_search_finds_medals_and_notes(story):
    edit(story, "airmen", man(story, "pilot").id, NAMES["pilot"], notes="Keeps a tortoise\nand a diary")
    book = book_of(story)
    assert [each.text for each in search_records(book, "tort", Filter())] == [
        f"{NAMES['pilot']}: Keeps a tortoise"
    ]
    assert man(story, "navigator").id in [each.id for each in search_records(book, "purple heart", Filter())]
