from contextlib import closing

import pytest

from bomber_campaign.saves.saved_tour import SavedTour
from tests.records.history.flown import story_file


@pytest.fixture
def story(tmp_path):
    with closing(SavedTour.open(story_file(tmp_path / "story.tour"))) as tour:
        yield tour
