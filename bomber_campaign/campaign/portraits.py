"""Each man's face, as an SVG made of the parts in resources/portraits. It never touches the dice."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Literal, TypeVar
from xml.etree import ElementTree

from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.campaign.roster import DEATHS, Airman
from bomber_campaign.charts.assets.asset_kinds import DRAWING
from bomber_campaign.charts.assets.resolver import Asset, Assets
from bomber_campaign.charts.dice import Chance
from bomber_campaign.files import read_rows
from bomber_campaign.paths import RESOURCES

T = TypeVar("T")
Bearing = Literal["fresh", "tired", "spent", "plaster", "bandaged", "mourned"]

_HARMS: dict[str, Bearing] = {
    "wounded": "plaster",
    "impaired": "bandaged",
    "disabled": "bandaged",
    "dead": "mourned",
}
_KIT = RESOURCES / "portraits"
_COLOUR = re.compile(r"#[0-9a-f]{6}\b")
# The kit is drawn in the first of each. A skin has its shade, line and lip; a hair its dark and light.
_SKINS = (
    "#e6bb92 #c08a63 #6b3f2a #b9745a",
    "#efd0ab #c99c79 #7a4a36 #c47f6c",
    "#ebc09e #c38c6c #703d2b #ba705a",
    "#d6a877 #a9774d #5a3620 #a5664a",
    "#c4925f #96653d #4c2c19 #8f5539",
    "#94623f #6d4329 #2e190f #66382a",
)
_HAIRS = {
    "brown": "#5a3b24 #33200f #8a6540",
    "black": "#26231f #12110f #55554f",
    "dark": "#3c2a1e #1e140d #68503a",
    "light": "#84603a #4f371e #b08a58",
    "fair": "#c7a259 #80612e #ead28f",
    "red": "#a5522a #672f16 #d1844a",
}
_IRISES = ("#4a6470", "#4d3320", "#5a6238", "#5d8399")
_COLOURINGS = (
    *((0, hair) for hair in ("brown", "black", "light", "fair")),
    *((1, hair) for hair in ("brown", "dark", "fair", "red")),
    *((2, hair) for hair in ("dark", "light", "red")),
    *((3, "black"), (3, "dark"), (4, "black"), (5, "black"), (1, "light"), (2, "brown")),
)
_FIRST_DARK_SKIN = 3
_LAYERS = "ground neck dress ears head marks eyes nose mouth moustache brows hair state hat".split()  # noqa: SIM905
_TOPS = 11
"""Hats and haircuts share a pack: its first cards are hats, and each of the rest has a cut of its own."""
_PACKS = {"head": 9, "nose": 8, "hair": _TOPS}
_SIDE_CAPS = ("usaaf_side_officer", "usaaf_side_sergeant", "raf_side_officer", "raf_side_sergeant")
_UNDER_HATS = {
    **{cap: {"hair": "slick"} for cap in _SIDE_CAPS},
    **{helmet: {"hair": "none", "ears": "none"} for helmet in ("usaaf_helmet", "raf_helmet")},
}


class Portrait(Struct, frozen=True):
    """All that a picture of a man depends on, so it is the key of any cache."""

    seed: str
    face: int
    air_force: str
    ranks: Literal["officer", "other"]
    bearing: Bearing = "fresh"
    picture: bytes | None = None
    """The player's own, a PNG or JPEG, which is shown instead."""
    own_dress: Asset | None = None
    own_hat: Asset | None = None


class Gallery(Struct, frozen=True):
    """What a tour knows of its men's looks."""

    seed: str
    air_force: str
    officers: frozenset[str] = frozenset()
    """The ranks that are commissioned."""
    assets: Assets = Assets()
    faces: Mapping[int, int] = {}
    """By a man's id, which is also the number of his face until the player draws another."""
    pictures: Mapping[int, bytes] = {}

    def portrait(self, man: Airman, bearing: Bearing = "fresh") -> Portrait:
        """A man who is dead or invalided is shown so, whatever the `bearing`."""
        his = man.id or 0
        ranks: Literal["officer", "other"] = "officer" if man.rank in self.officers else "other"
        shown = "mourned" if man.fate in DEATHS else "bandaged" if man.fate == "invalided" else bearing
        own = [self.assets.in_mods(DRAWING, f"{part}_{self.air_force}_{ranks}") for part in ("dress", "hat")]
        face, picture = self.faces.get(his, his), self.pictures.get(his)
        return Portrait(self.seed, face, self.air_force, ranks, shown, picture, *own)

    def face_after(self, face: int) -> int:
        """One that nobody has. Those drawn by the player count down from 0, as ids count up."""
        return min(0, face, *self.faces.values()) - 1


def bearing_of(missions: int, tour_length: int) -> Bearing:
    """Half a tour shows in his eyes, and the last fifth in his whole face."""
    return "spent" if 5 * missions >= 4 * tour_length else "tired" if 2 * missions >= tour_length else "fresh"


def after_harm(portrait: Portrait, health: str, fate: str | None = None) -> Portrait:
    """With what this mission has done to him."""
    return replace(portrait, bearing="mourned" if fate in DEATHS else _HARMS.get(health, portrait.bearing))


class Looks(Struct, frozen=True):
    parts: dict[str, str]
    """By the layer; "none" leaves it out."""
    skin: int
    hair: str
    iris: str
    build: float


def looks_of(portrait: Portrait) -> Looks:
    """What tells men apart at a glance is dealt from packs whose sizes have no common factor.

    So two men whose faces are fewer than 72 apart never hold the same card of more than one pack.
    """
    seed, face = portrait.seed, portrait.face
    chance, wardrobe = Chance(f"{seed}/face/{face}"), _wardrobe(portrait.air_force, portrait.ranks)
    skin, hair = _dealt(_COLOURINGS, 17, seed, face)
    parts = {layer: chance.choice(_names(layer)) for layer in ("ears", "eyes", "mouth", "brows", "marks")}
    parts |= {layer: _dealt(_names(layer), pack, seed, face) for layer, pack in _PACKS.items()}
    parts["hat"] = _dealt(wardrobe["hat"] + ["none"] * _TOPS, _TOPS, seed, face)
    parts["dress"] = _dealt(wardrobe["dress"], 13, seed, face)
    marked, whiskered, which = chance.random() < 2 / 5, chance.random() < 1 / 7, chance.random()
    parts["marks"] = parts["marks"] if marked else "none"
    parts["moustache"] = (
        wardrobe["moustache"][int(which * len(wardrobe["moustache"]))] if whiskered else "none"
    )
    iris, build = chance.choice(_IRISES), chance.uniform(0.92, 1.06)
    if skin == len(_SKINS) - 1:
        parts["hair"] = ("crew", "curly")[face % 2]
    _fit_together(parts, portrait)
    parts["ground"] = wardrobe["ground"][0]
    return Looks(parts, skin, hair, _IRISES[1] if skin >= _FIRST_DARK_SKIN else iris, build)


def _fit_together(parts: dict[str, str], portrait: Portrait) -> None:
    parts["state"] = "none" if portrait.bearing in ("fresh", "mourned") else portrait.bearing
    if parts["state"] != "none":
        parts["mouth"] = (
            "grim" if parts["state"] in ("spent", "bandaged") else ("firm", "thin")[portrait.face % 2]
        )
    if parts["state"] == "bandaged":
        parts["hat"] = "none"
    elif portrait.own_hat:
        parts["hat"] = "own"
    if parts["hat"] != "none":
        parts |= _UNDER_HATS.get(parts["hat"], {"hair": "under_cap"})


@lru_cache(maxsize=256)
def portrait_svg(portrait: Portrait, close: bool = False) -> str:
    """Square. `close` is for a small picture, and leaves out the shoulders."""
    looks = looks_of(portrait)
    ground, *man = (_part(portrait, layer, looks.parts.get(layer, "")) for layer in _LAYERS)
    drawn = f"{_SKINS[0]} {_HAIRS['brown']} {_IRISES[0]}".split()
    his = dict(zip(drawn, f"{_SKINS[looks.skin]} {_HAIRS[looks.hair]} {looks.iris}".split(), strict=True))
    build = f"matrix({looks.build:.3f} 0 0 1 {100 - 100 * looks.build:.1f} 0)"
    body = f'{ground}<g transform="{build}">{"".join(man)}</g>'
    body = _COLOUR.sub(lambda found: his.get(found[0], found[0]), body)
    if portrait.bearing == "mourned":
        body = _COLOUR.sub(lambda found: _sepia(found[0]), body)
    box = "22 14 156 156" if close else "0 0 200 200"
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200" viewBox="{box}">{body}</svg>'


def _part(portrait: Portrait, layer: str, name: str) -> str:
    own = portrait.own_dress if layer == "dress" else portrait.own_hat if name == "own" else None
    if own:
        group = ElementTree.fromstring(own.text)
        group.tag = "g"
        return ElementTree.tostring(group, encoding="unicode")
    return "" if name == "none" else _kit()[f"{layer}_{name}" if name else layer]


def _sepia(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    light = 0.3 * red + 0.59 * green + 0.11 * blue
    return (
        "#" + bytes(round(dark + light * share) for dark, share in ((20, 0.9), (16, 0.87), (10, 0.79))).hex()
    )


def _dealt(among: Sequence[T], pack: int, seed: str, face: int) -> T:
    return among[_shuffled(pack, seed)[face % pack] % len(among)]


@lru_cache(maxsize=32)
def _shuffled(pack: int, seed: str) -> list[int]:
    chance = Chance(f"{seed}/pack/{pack}")
    return sorted(range(pack), key=lambda _: chance.random())


@cache
def _kit() -> dict[str, str]:
    """The file has a part to a line."""
    text = (_KIT / "portraits.svg").read_text(encoding="utf-8")
    return dict(re.findall(r'^<g id="(\w+)">(.*)</g>$', text, re.MULTILINE))


@cache
def _names(layer: str) -> list[str]:
    names = [part.removeprefix(f"{layer}_") for part in _kit() if part.startswith(f"{layer}_")]
    return [name for name in names if name != "under_cap"]


@cache
def _wardrobe(air_force: str, ranks: str) -> dict[str, list[str]]:
    """An air force that has no row wears flying kit with no badges."""
    rows = {row["air_force"]: row for row in read_rows(_KIT / "wardrobe.csv") if row["ranks"] == ranks}
    return {column: cell.split() for column, cell in rows.get(air_force, rows[""]).items()}
