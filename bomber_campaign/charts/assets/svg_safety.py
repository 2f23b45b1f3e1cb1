"""Prove that a stranger's SVG is only a drawing: small, with no script and no reference outside itself."""

import math
import re
from xml.parsers import expat

from msgspec import Struct

from bomber_campaign.charts.reading.limits import MOST_DRAWING_BYTES, MOST_DRAWING_DEPTH, MOST_DRAWING_SHAPES

_PLAIN = {
    *("svg", "g", "defs", "use", "symbol", "title", "desc", "metadata", "style", "text", "tspan"),
    *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon"),
    *("linearGradient", "radialGradient", "stop", "clipPath"),
}
# What drawing programs leave of themselves. Qt goes by a name without its prefix, so none may be SVG's own.
_EDITORS = {
    *("namedview", "guide", "grid", "page", "perspective", "path-effect"),
    *("RDF", "Work", "License", "Agent", "Bag", "li", "format", "type", "creator", "date", "license"),
    *("permits", "requires", "prohibits", "publisher", "description", "subject", "source", "language"),
}
_URL = re.compile(r"url\(\s*['\"]?\s*([^)'\"\s]*)", re.IGNORECASE)
# An escape could spell any of these another way.
_FETCHING_STYLE = re.compile(r"@|\\|image-set|image\(|src\(", re.IGNORECASE)
_OUTSIDE = "it refers to something outside itself; a drawing must be whole in one file"
_LARGEST_BOX = 100_000
_MOST_OBLONG = 20


class _Element(Struct):
    size: int
    inside: list["_Element"] = []
    refers_to: list[str] = []


def check_svg(data: bytes) -> None:
    """Raises ValueError, with the cause."""
    drawing = _Drawing()
    try:
        drawing.parser.Parse(data.decode("utf-8-sig"), True)
    except UnicodeDecodeError as error:
        raise ValueError("it is not UTF-8 text; save it as a plain SVG") from error
    except expat.ExpatError as error:
        raise ValueError(f"it is not a sound SVG ({error})") from error
    drawing.check_work()


class _Drawing:
    def __init__(self) -> None:
        self._open = [_Element(0)]
        self._by_id: dict[str, list[_Element]] = {}
        self._text: list[str] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text.append
        self.parser.StartDoctypeDeclHandler = _check_doctype
        self.parser.ProcessingInstructionHandler = _refuse_instruction

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        prefix, _, name = tag.rpartition(":")
        if len(self._open) == 1:
            _check_root(name, attributes)
        if name not in _PLAIN and not (prefix and name in _EDITORS):
            raise ValueError(f"it holds <{tag}>; a drawing may have only shapes, text and gradients")
        if len(self._open) > MOST_DRAWING_DEPTH:
            raise ValueError(f"a drawing's groups may be nested at most {MOST_DRAWING_DEPTH} deep")
        element = _Element(sum(map(len, attributes.values())))
        for attribute, value in attributes.items():
            element.refers_to += _references(attribute, value)
        for key in {"id", "xml:id"} & set(attributes):
            self._by_id.setdefault(attributes[key], []).append(element)
        self._open[-1].inside.append(element)
        self._open.append(element)

    def _end(self, tag: str) -> None:
        text = "".join(self._text)
        self._text.clear()
        element = self._open.pop()
        element.size += len(text)
        if tag.rpartition(":")[2] == "style":
            element.refers_to += _references("style", text)
            if element.inside:
                raise ValueError("its <style> holds more than text")

    def check_work(self) -> None:
        """A few lines that use one another can stand for millions of shapes, or go round for ever."""
        shapes, size, waiting = 0, 0, [(self._open[0], 0)]
        while waiting:
            element, depth = waiting.pop()
            used = [each for name in element.refers_to for each in self._by_id.get(name, ())]
            shapes, size = shapes + len(element.inside) + len(used), size + element.size
            if shapes > MOST_DRAWING_SHAPES or size > 4 * MOST_DRAWING_BYTES:
                raise ValueError(f"a drawing may come to at most {MOST_DRAWING_SHAPES:,} shapes")
            if depth > 2 * MOST_DRAWING_DEPTH:
                raise ValueError("a part of it is drawn by using itself")
            waiting += [(each, depth + 1) for each in element.inside + used]


def _references(attribute: str, value: str) -> list[str]:
    """The ids that an attribute names."""
    prefix, _, name = attribute.casefold().rpartition(":")
    if name.startswith("on") and not prefix:
        raise ValueError(f"it holds a script ({attribute}); a drawing may have none")
    if prefix in ("inkscape", "sodipodi") and name != "href":
        return []
    found = [value.strip()] if name in ("href", "src", "base") else _URL.findall(value)
    if any(not each.startswith("#") for each in found) or (name != "id" and _FETCHING_STYLE.search(value)):
        raise ValueError(_OUTSIDE)
    return [each[1:] for each in found]


def _check_root(name: str, attributes: dict[str, str]) -> None:
    if name != "svg":
        raise ValueError("it is not an SVG")
    try:
        left, top, width, height = map(float, attributes.get("viewBox", "").replace(",", " ").split())
    except ValueError as error:
        raise ValueError("its <svg> needs a viewBox of four numbers") from error
    sized = all(1 <= side <= _LARGEST_BOX for side in (width, height))
    if not (sized and math.hypot(left, top) <= _LARGEST_BOX):
        raise ValueError(f"its viewBox must be from 1 to {_LARGEST_BOX:,} units each way")
    if max(width, height) > _MOST_OBLONG * min(width, height):
        raise ValueError(f"its viewBox may be at most {_MOST_OBLONG} times as long as it is wide")


def _check_doctype(_name: str, _system: str | None, _public: str | None, declares_more: bool) -> None:
    if declares_more:
        raise ValueError("it declares entities of its own; save it as a plain SVG")


def _refuse_instruction(_target: str, _data: str) -> None:
    raise ValueError(_OUTSIDE)
