"""Faces: fixed by who the man is, unlike within a crew, and dressed for his air force and rank."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.portraits import (
    Gallery,
    Portrait,
    after_harm,
    bearing_of,
    looks_of,
    portrait_svg,
)
from bomber_campaign.campaign.roster import Airman
from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.assets.svg_safety import check_svg
from bomber_campaign.charts.mods import Mod
from bomber_campaign.saves.saved_tour import SavedTour

MAN = Airman("pilot", "Pilot", "Al Smith", "Sgt", "Reno", 21, id=3)


def features(portrait):
    looks = looks_of(portrait)
    top = looks.parts["hat"], looks.parts["hair"]
    return (looks.skin, looks.hair), top, looks.parts["head"], looks.parts["nose"]


@pytest.mark.parametrize("air_force", ["usaaf", "raf", "vvs"])
def test_no_two_of_a_tours_men_look_alike(air_force):
    for seed in map(str, range(5)):
        men = {face: features(Portrait(seed, face, air_force, "other")) for face in range(-10, 61)}
        for one, other in combinations(men.values(), 2):
            assert sum(a != b for a, b in zip(one, other, strict=True)) >= 2
        assert len({men[face][0] for face in range(1, 11)}) == 10


def test_a_man_keeps_his_face_when_he_is_renamed_promoted_or_hurt():
    gallery = Gallery("7", "raf", frozenset({"P/O"}))
    before = looks_of(gallery.portrait(MAN))
    after = looks_of(gallery.portrait(replace(MAN, name="Bo Jones", rank="P/O"), "bandaged"))
    kept = ("head", "eyes", "nose", "brows", "marks", "moustache")
    assert [before.parts[each] for each in kept] == [after.parts[each] for each in kept]
    assert (before.skin, before.hair, before.iris) == (after.skin, after.hair, after.iris)
    assert (after.parts["state"], after.parts["hat"]) == ("bandaged", "none")


@pytest.mark.parametrize(("theatre", "foreign"), [("eighth", "raf"), ("lancaster", "usaaf")])
def test_each_man_is_dressed_for_his_air_force_and_rank(theatre, foreign):
    for seed in range(2):
        tour = SavedTour.create(None, TourPlan(theatre, seed))
        for man in tour.crew.values():
            parts = looks_of(tour.portrait(man)).parts
            worn = f"{parts['dress']} {parts['hat']}"
            assert foreign not in worn
            assert not any(
                word in worn for word in (["officer", "crusher"] if "Sgt" in man.rank else ["sergeant"])
            )
        tour.close()


@pytest.mark.parametrize(
    ("missions", "health", "bearing"),
    [
        (12, "unhurt", "fresh"),
        (13, "unhurt", "tired"),
        (20, "unhurt", "spent"),
        (20, "wounded", "plaster"),
        (0, "disabled", "bandaged"),
        (0, "dead", "mourned"),
    ],
)
def test_strain_and_wounds_show(missions, health, bearing):
    assert after_harm(Portrait("1", 1, "usaaf", "other", bearing_of(missions, 25)), health).bearing == bearing
    fresh, shown = Portrait("1", 1, "usaaf", "other"), Portrait("1", 1, "usaaf", "other", bearing)
    assert (portrait_svg(shown) == portrait_svg(fresh)) == (bearing == "fresh")
    check_svg(portrait_svg(shown).encode())


def test_a_mod_dresses_its_own_air_force():
    tunic = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200"><path id="tunic"/></svg>'
    gallery = Gallery("1", "vvs", assets=Assets([Mod("Red", {"art/dress_vvs_other.svg": tunic})]))
    drawn = ElementTree.fromstring(portrait_svg(gallery.portrait(MAN)))
    assert drawn.find(".//{http://www.w3.org/2000/svg}path[@id='tunic']") is not None
