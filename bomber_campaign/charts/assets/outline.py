"""A plain drawing for a bomber that has none, made from its engines, sections and stations."""

import html
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Annotated

from msgspec import Meta, Struct

from bomber_campaign.charts.schema.table_rows import MOST_ENGINES

_SKIN, _PANEL, _GLASS = "#858b7c", "#6d7366", "#b4d0d6"
_ROW = 62
"""The length of fuselage that a row of two men needs."""


class Outline(Struct, frozen=True):
    engines: Annotated[int, Meta(ge=1, le=MOST_ENGINES)]
    fuselage: dict[str, list[str]]
    """The stations in each section, nose first."""
    wings: dict[str, str]
    """The section that is each side's wing."""


def outline_svg(outline: Outline) -> str:
    """In the stock drawings' units and with their markers."""
    length, span = 620 + 55 * outline.engines, 360 + 50 * outline.engines
    shapes = [
        *_wings(outline, length, span),
        _path("", _mirrored(_tailplane(length, span)), _SKIN),
        *_sections(outline, length),
        _path(
            "", f"M0 {0.8 * length}Q9 {0.93 * length} 0 {length + 14}Q-9 {0.93 * length} 0 {0.8 * length}Z"
        ),
        _path("", _mirrored([(0, 0.14 * length), (26, 0.17 * length), (28, 0.22 * length)]), _GLASS),
        *_engines(outline.engines, length, span),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-span - 8} -60 {2 * span + 16} {length + 90}">'
        f'<g stroke="#1b1d15" stroke-width="2.4" stroke-linejoin="round">{"".join(shapes)}</g></svg>'
    )


def _path(name: str, steps: str, fill: str = _PANEL) -> str:
    return f'<path {f"id={_quoted(name)} " if name else ""}d="{steps}" fill="{fill}"/>'


def _mirrored(starboard: list[tuple[float, float]]) -> str:
    points = [*starboard, *((-x, y) for x, y in reversed(starboard))]
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z"


def _leading_edge(x: float, length: float, span: float) -> float:
    return length * (0.27 + 0.07 * abs(x) / span)


def _wings(outline: Outline, length: float, span: float) -> Iterator[str]:
    root, tip, back = _leading_edge(0, length, span), _leading_edge(span, length, span), 0.44 * length
    for side, sign in (("port", -1), ("starboard", 1)):
        near, far, hinge = sign * (span - 50), sign * (span + 14), sign * 0.6 * span
        edge = f"M0 {root}L{near} {tip}C{far} {tip + 6} {far} {back - 4} {near} {back}L0 {0.53 * length}Z"
        yield _path(outline.wings.get(side, ""), edge, _SKIN)
        yield _path("", f"M{hinge} {back}L{near} {back - 18}L{near} {back}L{hinge} {back + 0.028 * length}Z")


def _tailplane(length: float, span: float) -> list[tuple[float, float]]:
    edge = ((0, 0.83), (0.33, 0.885), (0.365, 0.9), (0.375, 0.92), (0.365, 0.94), (0.33, 0.95), (0, 0.97))
    return [(x * span, y * length) for x, y in edge]


def _half_width(along: float) -> float:
    """Of the fuselage, at a share of its length."""
    if along < 0.2:
        return float(42 * (1 - (1 - along / 0.2) ** 2) ** 0.6)
    return 42 - 30 * max(0, along - 0.5) / 0.5


def _sections(outline: Outline, length: float) -> Iterator[str]:
    """Each is as long as its men need. They sit two abreast."""
    needs = [_ROW * (1 + (len(men) + 1) // 2) for men in outline.fuselage.values()]
    edges = [each / (sum(needs) or 1) for each in accumulate(needs, initial=0)]
    for (section, men), (front, back) in zip(outline.fuselage.items(), pairwise(edges), strict=True):
        cuts = [front + (back - front) * (step / 12) ** 2 for step in range(13)]
        yield _path(section, _mirrored([(_half_width(cut), cut * length) for cut in cuts]), _SKIN)
        for place, station in enumerate(men):
            alone = place == len(men) - 1 and place % 2 == 0
            along = front + (back - front) * (place // 2 + 0.5) / ((len(men) + 1) // 2)
            x = 0 if alone else 18 if place % 2 else -18
            yield f'<circle id={_quoted(f"station_{station}")} cx="{x}" cy="{along * length:.1f}" r="4"/>'


def _engines(count: int, length: float, span: float) -> Iterator[str]:
    """An odd one is in the nose."""
    starboard = [135 + 145 * each for each in range(count // 2)]
    for number, x in enumerate([*(-x for x in reversed(starboard)), *[0] * (count % 2), *starboard], 1):
        top, back = (_leading_edge(x, length, span) - 85, 200) if x else (-24, 96)
        taper = f"q0 {back - 90} -29 {back - 66}q-29 -24 -29 {66 - back}"
        nacelle = f"M{x - 20} {top}h40q9 2 9 16v50{taper}v-50q0 -14 9 -16Z"
        yield _path(f"engine_{number}", nacelle, _PANEL)
        yield _path("", f"M{x - 66} {top - 9}q66 -9 132 0q-66 9 -132 0Z", "#24261f")
        yield _path("", f"M{x - 7} {top}q0 -24 7 -24q7 0 7 24Z", _SKIN)


def _quoted(words: str) -> str:
    """The XML module has one, but it imports urllib, which would slow the game's start."""
    return f'"{html.escape(words)}"'
