"""The two palettes, and arithmetic on colours."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor


@dataclass(frozen=True, eq=False)
class Palette:
    """Every colour the game uses. Treat the colours as constants: `fade` and `mix` make new ones."""

    night: bool
    room: QColor  # bars
    panel: QColor  # sides
    raised: QColor  # latest entry
    rule: QColor  # borders
    text: QColor  # on panels
    muted: QColor  # secondary text on panels
    brass: QColor  # headings, ammunition
    paper: QColor  # land, records
    sea: QColor  # water, sky
    ink: QColor  # on paper
    faded: QColor  # secondary ink
    friendly: QColor  # guns, cover
    accent: QColor  # route, threat, action
    on_accent: QColor  # button text
    alert: QColor  # accent on panels
    damage: QColor  # section tint


_TOKENS = {
    "room": ("#1a1e16", "#0c1119"),
    "panel": ("#272c1f", "#151d29"),
    "raised": ("#383f2b", "#243044"),
    "rule": ("#575f41", "#43536b"),
    "text": ("#f3ecd6", "#e4e9ef"),
    "muted": ("#bcbb9a", "#a3b1c4"),
    "brass": ("#d6c387", "#c9c39a"),
    "paper": ("#f1e7ca", "#263243"),
    "sea": ("#c9d9d0", "#152233"),
    "ink": ("#23271d", "#e8e6d8"),
    "faded": ("#52543e", "#b4bfcb"),
    "friendly": ("#234e63", "#8fcbe3"),
    "accent": ("#a82e19", "#ffb454"),
    "on_accent": ("#fff8e6", "#1a1408"),
    "alert": ("#ffa07e", "#ffb454"),
    "damage": ("#b05a35", "#b05a35"),
}
DAY = Palette(night=False, **{name: QColor(day) for name, (day, _) in _TOKENS.items()})
NIGHT = Palette(night=True, **{name: QColor(night) for name, (_, night) in _TOKENS.items()})

BLACK = QColor("#000000")
WHITE = QColor("#ffffff")


def fade(colour: QColor, alpha: float) -> QColor:
    """The colour, made see-through: 0 is invisible."""
    faded = QColor(colour)
    faded.setAlphaF(min(1.0, max(0.0, alpha)))
    return faded


def mix(start: QColor, end: QColor, share: float) -> QColor:
    """The colour `share` of the way from `start` to `end`."""
    channels = zip(_channels(start), _channels(end), strict=True)
    red, green, blue = (a + (b - a) * share for a, b in channels)
    return QColor.fromRgbF(red, green, blue)


def contrast(one: QColor, other: QColor) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def _channels(colour: QColor) -> tuple[float, float, float]:
    return colour.redF(), colour.greenF(), colour.blueF()


def _luminance(colour: QColor) -> float:
    linear = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in _channels(colour))
    return sum(weight * v for weight, v in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@dataclass(frozen=True)
class Inks:
    """The colours that read well on one surface, so that a widget works on a panel and on paper alike."""

    ground: QColor
    text: QColor
    muted: QColor
    heading: QColor
    alert: QColor
    line: QColor
    raised: QColor
    field: QColor
    focus: QColor


@cache
def panel_inks(p: Palette) -> Inks:
    return Inks(p.panel, p.text, p.muted, p.brass, p.alert, p.rule, p.raised, p.room, p.brass)


@cache
def paper_inks(p: Palette) -> Inks:
    line, raised = mix(p.paper, p.ink, 0.35), mix(p.paper, p.ink, 0.09)
    field = mix(p.paper, p.sea, 0.7) if p.night else mix(p.paper, WHITE, 0.5)
    return Inks(p.paper, p.ink, p.faded, p.accent, p.accent, line, raised, field, p.friendly)
