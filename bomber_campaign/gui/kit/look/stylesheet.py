"""Fills in the style sheets that dress Qt's standard widgets."""

import re
from dataclasses import fields
from string import Template

from PySide6.QtGui import QColor, QPalette

from bomber_campaign.gui.kit.look.colours import Inks, Palette, mix, panel_inks, paper_inks
from bomber_campaign.paths import RESOURCES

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
