"""A target's drawing, in the light that it is seen by, and under its cloud. All of it is SVG."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from xml.etree import ElementTree

from bomber_campaign.charts.assets.asset_kinds import DRAWING
from bomber_campaign.charts.assets.resolver import Asset, Assets
from bomber_campaign.charts.dice import Chance
from bomber_campaign.files import read_rows
from bomber_campaign.paths import RESOURCES
from bomber_campaign.records.strike.bomb_fall import SIGHT_RADIUS, Strike, polar, spread

Colour = tuple[float, ...]
Light = Callable[[Colour], Colour]
"""From red, green and blue by day, each from 0 to 1, to how they look."""

_SVG = "http://www.w3.org/2000/svg"
_PAINT = re.compile(
    r"""((?:fill|stroke|stop-color)\s*[:=]\s*"?)#([0-9a-f]{6}|[0-9a-f]{3})\b""", re.IGNORECASE
)
_CLOUD = {"good": (0, 0.0), "poor": (8, 0.16), "bad": (20, 0.36)}
"""By weather: how many clouds, and how thick the haze between them."""

ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")


def daylight(colour: Colour) -> Colour:
    return colour


def moonlight(colour: Colour) -> Colour:
    """Land goes dark, and water and glass keep a gleam."""
    light = brightness(colour) ** 1.5 * (1.5 if colour[2] > colour[0] else 1)
    return 0.03 + 0.2 * light, 0.045 + 0.255 * light, 0.08 + 0.33 * light


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def drawing_of(strike: Strike, assets: Assets) -> Asset:
    """A mod's, named after the type of target, or else the one that types.csv gives."""
    kind = strike.target_type.casefold()
    name = _types().get(kind, _types()[""])["night" if strike.night else "day"]
    drawing = assets.in_mods(DRAWING, re.sub(r"\W+", "_", kind)) or assets.find(DRAWING, name, "targets")
    if drawing is None:
        raise FileNotFoundError(f"the game's drawing {name}.svg is missing")
    return drawing


def ground_svg(drawing: Asset, night: bool) -> str:
    """The square round the bombsight's view, before any bomb has landed."""
    return picture(SIGHT_RADIUS, SIGHT_RADIUS, lit(ground(drawing), moonlight if night else daylight))


def cloud_svg(strike: Strike) -> str:
    """What lies over that."""
    light = moonlight if strike.night else daylight
    return picture(SIGHT_RADIUS, SIGHT_RADIUS, lit("".join(cloud(strike)), light))


def picture(half_width: float, half_height: float, inside: str) -> str:
    width, height = 2 * half_width, 2 * half_height
    box = f'viewBox="{-half_width:g} {-half_height:g} {width:g} {height:g}"'
    return f'<svg xmlns="{_SVG}" {box} width="{width:g}" height="{height:g}">{inside}</svg>'


def lit(svg: str, light: Light) -> str:
    def repaint(found: re.Match[str]) -> str:
        digits = found[2] if len(found[2]) == 6 else "".join(2 * digit for digit in found[2])
        colour = light(tuple(part / 255 for part in bytes.fromhex(digits)))
        return f"{found[1]}#{bytes(round(255 * min(1, part)) for part in colour).hex()}"

    return _PAINT.sub(repaint, svg)


@lru_cache(maxsize=2)
def ground(drawing: Asset) -> str:
    """The drawing as a group, with its middle on the aiming point, and large enough to fill the sight."""
    root = ElementTree.fromstring(drawing.text)
    left, top, width, height = map(float, root.attrib.pop("viewBox").replace(",", " ").split())
    root.tag = root.tag.removesuffix("svg") + "g"
    scale = 1000 / min(width, height)
    root.set("transform", f"scale({scale:g}) translate({-left - width / 2:g} {-top - height / 2:g})")
    return f'<circle r="{SIGHT_RADIUS + 2}" fill="#f1e7ca"/>{ElementTree.tostring(root, "unicode")}'


def cloud(strike: Strike) -> Iterator[str]:
    """However thick, it leaves a gap over the aiming point."""
    (count, haze), scatter = _CLOUD[strike.weather], Chance(f"cloud {strike.seed}")
    yield f'<circle r="{SIGHT_RADIUS + 2}" fill="#e9e8df" fill-opacity="{haze}"/>'
    yield soft("cloud", "#fbfaf3", 0.92) + soft("cloud_shade", "#4d534c", 0.3)
    puffs = []
    for index in range(count):
        turn, distance = 137.5 * index + scatter.uniform(0, 50), scatter.uniform(235, 450)
        for _ in range(9):
            x, y = polar(distance, turn)
            puffs.append((x + spread(scatter, 0, 46), y + spread(scatter, 0, 22), scatter.uniform(34, 76)))
    yield from (puff("cloud_shade", x + 16, y + 24, size) for x, y, size in puffs)
    yield from (puff("cloud", *each) for each in puffs)


def soft(name: str, colour: str, density: float) -> str:
    """A paint for `puff`, which thins to nothing at the edge."""
    stops = "".join(
        f'<stop offset="{offset}" stop-color="{colour}" stop-opacity="{density * share:.2f}"/>'
        for offset, share in ((0, 1), (0.55, 0.8), (1, 0))
    )
    return f'<defs><radialGradient id="{name}">{stops}</radialGradient></defs>'


def puff(paint: str, x: float, y: float, size: float) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{size:.0f}" fill="url(#{paint})"/>'


@cache
def _types() -> dict[str, dict[str, str]]:
    """The row with no type is for any that is not listed."""
    return {row["type"].casefold(): row for row in read_rows(RESOURCES / "targets" / "types.csv")}
