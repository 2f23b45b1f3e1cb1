import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from bomber_campaign.geography.svg import routes_svg
from tests.geography.routes import LILLE, MIDWAY


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize("route", [LILLE, MIDWAY])
def test_one_route_has_its_zones_numbered_and_its_ends_named(route):
    svg = routes_svg([route])
    assert {"1", "2", "3", "Base", route.target} <= set(texts(svg))
    assert len(svg) < 40_000


def test_results_differ_by_shape_and_have_a_key():
    svg = routes_svg([replace(LILLE, result=result) for result in ("victory", "draw", "defeat")])
    corners = {
        len(shape.get("points").split()) for shape in ElementTree.fromstring(svg).findall(".//{*}polygon")
    }
    assert len(corners) == 3
    assert {"victory", "draw", "defeat"} <= set(texts(svg))


@pytest.mark.parametrize("name", ["<b>Lady</b> & Co", "O'Neil", "Zoë", '"'])
def test_names_stay_text(name):
    assert name in texts(routes_svg([replace(LILLE, target=name)]))


def test_control_characters_do_not_break_the_picture():
    assert "A B" in texts(routes_svg([replace(LILLE, target="A\x0bB")]))


def test_no_routes_is_refused():
    with pytest.raises(ValueError, match="at least one route"):
        routes_svg([])


def test_another_process_draws_the_same_text_without_qt(pytestconfig):
    script = (
        "import sys; from bomber_campaign.geography.svg import routes_svg;"
        "from tests.geography.routes import LILLE;"
        "sys.stdout.buffer.write(routes_svg([LILLE]).encode()); assert 'PySide6' not in sys.modules"
    )
    drawn = subprocess.check_output([sys.executable, "-c", script], cwd=pytestconfig.rootpath)
    assert drawn.decode() == routes_svg([LILLE])
