"""The current palette, the type faces and the text size, and how they reach the application."""

import re
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from string import Template
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from bomber_campaign.gui.kit.look.colours import (
    DAY,
    NIGHT,
    Inks,
    Palette,
    contrast,
    fade,
    mix,
    panel_inks,
    paper_inks,
)
from bomber_campaign.paths import RESOURCES

__all__ = ["DAY", "NIGHT", "Inks", "Palette", "contrast", "fade", "mix"]

Role = Literal["head", "body", "bold", "typed", "typed_bold", "map", "map_italic"]

TEXT_SCALES = (1.0, 1.15, 1.3)

_FACES: dict[Role, tuple[str, QFont.Weight]] = {
    "head": ("Barlow Condensed", QFont.Weight.DemiBold),
    "body": ("Barlow", QFont.Weight.Medium),
    "bold": ("Barlow", QFont.Weight.DemiBold),
    "typed": ("Courier Prime", QFont.Weight.Normal),
    "typed_bold": ("Courier Prime", QFont.Weight.Bold),
    "map": ("Libre Baskerville", QFont.Weight.Normal),
    "map_italic": ("Libre Baskerville", QFont.Weight.Normal),
}


@dataclass(frozen=True)
class Look:
    """Everything a cached drawing depends on besides its own data and size."""

    palette: Palette = DAY
    text_scale: float = 1.0


class _Herald(QObject):
    changed = Signal()


@dataclass
class _Theme:
    """No QObject, since every painting asks for the look, and a QObject's attributes are slow to read."""

    look: Look


_theme, _herald = _Theme(Look()), _Herald()

changed = _herald.changed
"""Emitted after the palette or text size changes. Connect a widget's method, not a lambda."""


def look() -> Look:
    return _theme.look


def palette() -> Palette:
    return _theme.look.palette


def text_scale() -> float:
    return _theme.look.text_scale


def scaled(pixels: float) -> int:
    """A length that has to grow with the text."""
    return round(pixels * _theme.look.text_scale)


def set_palette(chosen: Palette) -> None:
    _change(Look(chosen, text_scale()))


def set_text_scale(scale: float) -> None:
    """Enlarge all text, within the range of TEXT_SCALES."""
    _change(Look(palette(), min(max(scale, TEXT_SCALES[0]), TEXT_SCALES[-1])))


def font(role: Role, px: float, tracking: float = 0) -> QFont:
    """A face at a size in pixels, enlarged by the text scale."""
    return fixed_font(role, scaled(px), tracking)


@lru_cache(maxsize=256)
def fixed_font(role: Role, px: float, tracking: float = 0) -> QFont:
    """A face at exactly this size, for lettering that must fit a shape. Faces are shared: alter a copy."""
    family, weight = _FACES[role]
    face = QFont(family)
    face.setWeight(weight)
    face.setPixelSize(max(1, round(px)))
    face.setItalic(role == "map_italic")
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    if tracking:
        face.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, tracking)
    return face


class OfPaper:
    """Marks a widget whose children are drawn in ink. Asking Qt for a property would slow every painting."""


def inks(widget: QWidget) -> Inks:
    """The colours for whatever the widget lies on: paper if it is inside a `Paper`, else a panel."""
    holder: QWidget | None = widget
    while holder is not None:
        if isinstance(holder, OfPaper):
            return paper_inks(palette())
        holder = holder.parentWidget()
    return panel_inks(palette())


def install(app: QApplication) -> None:
    """Load the fonts and dress the application. Calling it again does nothing."""
    if app.property("dressed"):
        return
    app.setProperty("dressed", True)
    _load_fonts()
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(RESOURCES / "aircraft" / "icon.svg")))
    _dress(app)


@cache
def _load_fonts() -> None:
    for file in sorted((RESOURCES / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(file))


def _change(new: Look) -> None:
    if new == _theme.look:
        return
    _theme.look = new
    app = QApplication.instance()
    if isinstance(app, QApplication) and app.property("dressed"):
        _dress(app)
    changed.emit()


def _dress(app: QApplication) -> None:
    app.setFont(font("body", 14))
    app.setPalette(qt_palette(palette()))
    app.setStyleSheet(stylesheet(palette(), text_scale()))


_CONTROLS = RESOURCES / "controls"
_PAPER = 'QWidget[surface="paper"] '


def stylesheet(palette: Palette, text_scale: float) -> str:
    """The controls' rules are written once, and filled in for panels and again for paper."""
    tokens = _names(palette) | {f"px{size}": f"{round(size * text_scale)}px" for size in (13, 14, 16, 20)}
    on_panel, on_paper = _surface(panel_inks(palette)), _surface(paper_inks(palette))
    controls = _template("controls.qss")
    return "\n".join(
        (
            controls.substitute(tokens | on_panel, on=""),
            controls.substitute(tokens | on_paper, on=_PAPER),
            _template("frame.qss").substitute(tokens | on_panel),
        )
    )


def qt_palette(p: Palette) -> QPalette:
    """For the few things a style sheet does not reach, such as links and placeholder text."""
    role = QPalette.ColorRole
    colours = QPalette(p.raised, p.panel)
    for name, colour in (
        (role.WindowText, p.text),
        (role.Text, p.text),
        (role.Base, p.room),
        (role.AlternateBase, p.panel),
        (role.ButtonText, p.text),
        (role.Highlight, p.brass),
        (role.HighlightedText, p.room),
        (role.PlaceholderText, p.muted),
        (role.Link, p.brass),
        (role.LinkVisited, p.brass),
    ):
        colours.setColor(name, colour)
    return colours


def _template(name: str) -> Template:
    text = (_CONTROLS / name).read_text(encoding="utf-8")
    return Template(re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL))


def _names(colours: Palette | Inks) -> dict[str, str]:
    values = {field.name: getattr(colours, field.name) for field in fields(colours)}
    return {name: value.name() for name, value in values.items() if isinstance(value, QColor)}


def _surface(inks: Inks) -> dict[str, str]:
    light_on_dark = inks.text.lightness() > inks.ground.lightness()
    tone, opposite = ("light", "dark") if light_on_dark else ("dark", "light")
    pictures = {shape: f"{shape}-{tone}.svg" for shape in ("up", "down", "right")}
    pictures["tick"] = f"tick-{opposite}.svg"
    return (
        _names(inks)
        | {"dim": mix(inks.ground, inks.muted, 0.6).name(), "done": mix(inks.field, inks.focus, 0.33).name()}
        | {shape: f'url("{(_CONTROLS / file).as_posix()}")' for shape, file in pictures.items()}
    )
