"""Tours flown with forced dice, so that the rules say what the records must hold."""

import atexit
import shutil
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random

from msgspec.structs import replace

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.recruits import new_crew
from bomber_campaign.campaign.roster import Bomber
from bomber_campaign.campaign.tour import Practice
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.corrections import Edit, store_edit
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from bomber_campaign.saves.savefile import copy_save
from bomber_campaign.saves.tour_schema import TOUR

LADY = "<b>Lady</b> & Co"
NAMES = {"bombardier": "Zoë O'Neil", "navigator": "=1+1", "pilot": "Hal [url]", "engineer": "Walt Kowalik"}

# Good weather. Over the target the escort takes one Me 109 and leaves one at 9 level. Every shot misses,
# there is no flak, 40 per cent of the bombs hit, and the landing is safe.
_USUAL = {"G-4": 7, "G-4.squadron": 3, "B-1": 1, "B-2": 1, "B-3": 12, "M-4": 1, "M-1": 1, "M-3": 1}
_USUAL |= {"O-1": 7, "O-2": 1, "O-3": 5, "O-6": 6, "O-7": 7, "G-9": 12, "G-6": 6, "G-7.evade": 1}
_USUAL |= {"L.searchlight": 1, "L.wild_boar": 1}

KILL = {"M-1": [6], "M-2": [6]}
"""The first gun to fire, the top turret, destroys the fighter."""
_ONE_FRAGMENT = {"O-2": [2], "O-3": [2], "O-4": [3]}
NOSE_HIT = _ONE_FRAGMENT | {"O-5": [10], "P-1": [4], "BL-4": [1, 6]}
"""The bombardier is lightly wounded and the navigator killed."""
MISSED = {"O-6": [1]}
SHOT_DOWN = _ONE_FRAGMENT | {
    "O-5": [3],
    "BL-1": [10],
    "BL-1.tank": [1],
    "BL-1.fuel_fire": [1],
    "G-7.evade": [6],
}
"""All bail out over the target. The first of them evades, and the rest are captured."""


def force(tour, dice=None, target="Amiens"):
    forced = {chart: [*(dice or {}).get(chart, ()), *[usual] * 99] for chart, usual in _USUAL.items()}
    number = tour.standing.counted + 1
    tour.practice = Practice(tour.info.theatre, target=target, number=number, dice=(dice or {}) | forced)


def fly(tour, dice=None, target="Amiens"):
    force(tour, dice, target)
    fly_next_mission(tour, Plain())
    tour.practice = None


def new_tour(path=None, **plan):
    crew = [
        replace(man, name=NAMES.get(man.role, man.name))
        for man in new_crew(load_theatre("eighth"), Random(1))
    ]
    return SavedTour.create(
        path, TourPlan("eighth", 1, bomber=Bomber(LADY, "B-17F", "b17f"), crew=tuple(crew), **plan)
    )


@cache
def _story():
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with closing(new_tour()) as tour:
        for dice in (KILL | NOSE_HIT, MISSED, SHOT_DOWN, None):
            fly(tour, dice)
        tour.file.save_as(folder / "story.tour")
    return folder / "story.tour"


def story_file(path):
    """Four missions to Amiens: a kill and a hit in the nose; a miss; shot down; a new crew's victory."""
    copy_save(TOUR, _story(), path)
    return path


def book_of(tour):
    return Book(tour.file.db)


def man(tour, name):
    return next(record for record in book_of(tour).men if record.man.name == NAMES.get(name, name))


def edit(tour, table, row_id, name, **more):
    tour.file.write(lambda db: store_edit(db, Edit(table, row_id, name, **more)))
    tour.refresh()
