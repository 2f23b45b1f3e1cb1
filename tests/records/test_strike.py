import math
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.mods import Mod
from bomber_campaign.records.strike import bomb_fall, scenery
from bomber_campaign.records.strike.bomb_fall import Strike
from bomber_campaign.records.strike.photograph import strike_photograph
from bomber_campaign.saves.saved_tour import SavedTour
from bomber_campaign.saves.tour_file import read_log
from tests.gui.mission.scenes import FUEL_FIRE, Scene

SAVES = Path(__file__).parents[1] / "fixtures" / "saves"
DAM = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 40">
<!-- <svg> --><path id="dam" fill="#f00"/></svg>"""


def flown(dice):
    in_hand = Scene("over", dice, target="Lille").reached().brief()
    in_hand.save()
    return in_hand.mission, in_hand.log


@pytest.mark.parametrize("on_target", [True, False])
@pytest.mark.parametrize(("percent", "inside"), [(0, 0), (5, 1), (30, 6), (75, 15), (94, 19), (100, 20)])
def test_the_share_of_bursts_in_the_ring_is_what_was_rolled(percent, inside, on_target):
    for seed in "abcde":
        bursts = bomb_fall.bursts(Strike("", seed, on_target=on_target, percent=percent))
        assert len(bursts) == 20
        assert sum(math.hypot(*each) < bomb_fall.RING_RADIUS for each in bursts) == inside


@pytest.mark.parametrize(
    ("kind", "night", "drawing"),
    [
        ("airfield", False, "airfield"),
        ("U-boat pens", False, "u_boat_pens"),
        ("Rail Yard", True, "rail_yard"),
        ("industry", False, "factory"),
        ("industry", True, "city"),
        ("cheese cellars", False, "factory"),
    ],
)
def test_each_type_of_target_has_its_drawing(kind, night, drawing):
    assert scenery.drawing_of(Strike(kind, "", night), Assets()).name == drawing


def test_a_mod_brings_its_own_target_which_is_dark_by_night():
    assets, by_day = Assets([Mod("dams", {"art/Great_Dam.svg": DAM})]), Strike("great dam", "")
    fills = []
    for strike in (by_day, replace(by_day, night=True)):
        sight = ElementTree.fromstring(scenery.ground_svg(scenery.drawing_of(strike, assets), strike.night))
        fills.append(sight.find(".//*[@id='dam']").get("fill"))
    assert fills[0] == "#ff0000" and max(bytes.fromhex(fills[1][1:])) < 80


def test_the_photograph_says_what_the_dice_gave_and_a_name_stays_text():
    mission, log = flown({"O-1": [3], "O-6": [6], "O-7": [7]})
    assert bomb_fall.strike_of(mission, log, False).weather == "poor"
    photograph = strike_photograph(replace(mission, target="<Lille> & co"), log, False, Assets())
    place, result = [text.text for text in ElementTree.fromstring(photograph.svg).iterfind("{*}text")]
    assert place.startswith("<LILLE> & CO, ") and result == "ON TARGET: 40% WITHIN 1,000 FT"


def test_there_is_no_photograph_without_a_drop():
    assert strike_photograph(*flown(FUEL_FIRE), False, Assets()) is None


@pytest.mark.parametrize("campaign", ["eighth", "lancaster"])
def test_a_released_save_has_a_photograph_of_each_drop(tmp_path, campaign):
    tour = SavedTour.open(Path(shutil.copy(SAVES / f"tour-v1.{campaign}.tour", tmp_path)))
    bombed = [mission for mission in tour.missions if mission.bomb_percent is not None]
    captions = [
        strike_photograph(each, read_log(tour.file.db, each.id), tour.info.night, Assets()).caption
        for each in bombed
    ]
    tour.close()
    assert bombed
    assert all(f": {each.bomb_percent}% " in words for each, words in zip(bombed, captions, strict=True))
