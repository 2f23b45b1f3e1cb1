from contextlib import closing

import pytest

from bomber_campaign.records.history.archive import Filter, filtered, read_replay, search
from bomber_campaign.records.history.corrections import read_picture
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.tour_file import read_log
from tests.records.history.flown import KILL, LADY, book_of, edit, force, man, new_tour
from tests.records.play import act, fly_out


def found(tour, words, **wanted):
    return [each.line.text for each in search(tour.file.db, book_of(tour), words, Filter(**wanted))]


def test_a_log_is_filtered_by_man_zone_and_kind_under_its_headings(story):
    log = read_log(story.file.db, 1)
    assert filtered(log, Filter()) == log
    assert [line.kind for line in filtered(log, Filter(event="Kills"))] == ["enters_target_zone", "kill"]
    his = filtered(log, Filter(airman_id=man(story, "navigator").id, event="Wounds"))
    assert [line.kind for line in his] == ["enters_target_zone", "killed"]
    assert {line.zone for line in filtered(log, Filter(zone=2))} == {2}
    assert filtered(log, Filter(zone=2, event="Bombing")) == []


@pytest.mark.parametrize("words", [LADY, "=1+1", "[url]", "O'Neil", "<b>", "&"])
def test_any_text_can_be_searched_for(story, words):
    lines = found(story, words)
    assert lines and all(words in line for line in lines)


def test_search_ignores_case_accents_and_the_shape_of_quotes(story):
    edit(story, "airmen", man(story, "navigator").id, "Zoë “Doc” O’Hara")
    edit(story, "aircraft", 1, "B-17 Blues")
    assert found(story, "ZOE o'hara") == found(story, '"doc"') == found(story, "o’hara") != []
    assert all("B-17 Blues" in line for line in found(story, "B-17")) and found(story, "b-17")


@pytest.mark.parametrize("words", ["", "  ", "%", "_", "*", "(", "\\", "' OR 1=1 --", "NEAR(a b)", "miens"])
def test_nothing_in_a_search_is_special(story, words):
    assert found(story, words) == []


def test_search_runs_across_the_tour_and_can_be_filtered(story):
    assert {each.mission_id for each in search(story.file.db, book_of(story), "amiens", Filter())} == {
        1,
        2,
        3,
        4,
    }
    assert len(found(story, "walt kowalik", event="Kills")) == 1


def test_a_corrected_name_is_in_every_stored_sentence_and_only_his(story):
    before = read_log(story.file.db, 1)
    edit(story, "airmen", man(story, "engineer").id, "Walt Amiens")
    edit(story, "airmen", man(story, "Walt Amiens").id, "  Walt\n{aircraft} ", notes="Quiet.", picture=b"x")
    after = read_log(story.file.db, 1)
    assert [line.text.replace("Kowalik", "{aircraft}") for line in before] == [line.text for line in after]
    assert found(story, "kowalik") == [] and found(story, "{aircraft}")
    record = man(story, "Walt {aircraft}")
    assert (record.remarks.notes, read_picture(story.file.db, "airmen", record.id)) == ("Quiet.", b"x")


def test_a_tour_follows_its_first_aircraft_s_name(story):
    edit(story, "aircraft", 2, "Second")
    assert story.info.name == LADY
    edit(story, "aircraft", 1, "First")
    assert story.info.name == "First" and not found(story, "lady")


def test_an_empty_name_is_refused_and_nothing_changes(story):
    with pytest.raises(ValueError, match="empty"):
        edit(story, "aircraft", 1, " \n", notes="lost")
    assert book_of(story).aircraft[0].remarks.notes == ""


def test_a_name_corrected_in_mid_mission_holds_for_the_rest_of_it(tmp_path):
    with closing(new_tour(tmp_path / "t.tour")) as tour:
        force(tour, KILL)
        act(tour.brief(), 2)
        edit(tour, "airmen", tour.crew["pilot"].id, "Dale Halvorsen")
        assert any("Halvorsen" in line.text for line in tour.in_hand.log)
        fly_out(tour.in_hand)
    with closing(SavedTour.open(tmp_path / "t.tour")) as tour:
        assert not found(tour, "[url]") and len(found(tour, "halvorsen")) >= 3
        assert not tour.in_hand.session.restarted


def test_a_replay_has_every_line_with_the_bomber_as_she_then_was(story):
    log = read_log(story.file.db, 1)
    turns = read_replay(story.file.db, 1, log)
    assert [line for turn in turns for line in turn.lines] == log
    hit = next(index for index, turn in enumerate(turns) if any(line.kind == "killed" for line in turn.lines))
    before, after = turns[hit - 1].snapshot, turns[hit].snapshot
    assert (before.shells, before.men[1].health) == ({}, "unhurt")
    assert (after.shells, after.men[1].health, after.zone) == ({"nose": 1}, "dead", 3)
