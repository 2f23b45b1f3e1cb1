"""The key of an aircraft's drawing, which a save keeps and a screen is given, and the SVG that it stands for.

A key is a stock drawing's name; a mod's drawing's name with a digest, so that two mods' files never meet;
or an Outline written as JSON. None needs the tables, so a tour's history can be drawn from its save alone.
"""

import hashlib
import re

import msgspec

from bomber_campaign.charts.assets.asset_kinds import DRAWING
from bomber_campaign.charts.assets.outline import Outline, outline_svg
from bomber_campaign.charts.assets.resolver import Assets

FOLDER = "aircraft"
_MARKER = re.compile(r"""\bid\s*=\s*["']([^"']*)""")
_seen: dict[str, str] = {}
"""The mods' drawings that have passed their checks, by key."""


def key_of(assets: Assets, name: str) -> str:
    """Blank if there is no such drawing that is fit to use."""
    if own := assets.in_mods(DRAWING, name):
        key = f"{own.name}#{hashlib.sha256(own.data).hexdigest()[:12]}"
        _seen[key] = own.text
        return key
    stock = assets.find(DRAWING, name, FOLDER)
    return stock.name if stock else ""


def key_of_outline(outline: Outline) -> str:
    return msgspec.json.encode(outline).decode()


def is_from_a_mod(key: str) -> bool:
    return "#" in key and not is_outline(key)


def is_outline(key: str) -> bool:
    return key.startswith("{")


def svg_of(key: str) -> str:
    """Blank for an unknown key. A mod's drawing that has since been redrawn gives way to the new one."""
    if is_outline(key):
        try:
            return outline_svg(msgspec.json.decode(key, type=Outline))
        except msgspec.DecodeError:
            return ""
    if is_from_a_mod(key):
        name = key.rpartition("#")[0]
        redrawn = (svg for other, svg in reversed(_seen.items()) if other.rpartition("#")[0] == name)
        return _seen.get(key) or next(redrawn, "")
    stock = Assets().find(DRAWING, key, FOLDER)
    return stock.text if stock else ""


def markers(key: str) -> set[str]:
    """The ids in a drawing, such as nose, engine_1 and station_pilot."""
    return set(_MARKER.findall(svg_of(key)))
