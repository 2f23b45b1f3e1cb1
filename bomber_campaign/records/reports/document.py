"""A report as plain text, and then in HTML, Markdown or BBCode. Each template escapes all that it prints."""

import base64
import re
from collections.abc import Callable
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from msgspec import Struct

from bomber_campaign.campaign.portraits import Portrait, portrait_svg
from bomber_campaign.geography.route import Route
from bomber_campaign.geography.svg import routes_svg
from bomber_campaign.paths import RESOURCES
from bomber_campaign.records.strike.photograph import StrikePhotograph

_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=\d)[.)](?= |$)|:(?=//)|(?<=www)\.|@")
_LIST_NUMBER = re.compile(r"\d+[.)]")
_OPENS_MARKUP = re.compile(r"[\[<]|&(?=\S)")
_PICTURE_TYPES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}


class Passage(Struct, frozen=True):
    """A paragraph or an item of a list. `lead` is set in bold before it."""

    text: str
    lead: str = ""


class ReportTable(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    as_list: list[Passage]
    """The same, for forums, which mostly have no tables."""
    widths: tuple[int, ...] = ()
    """On paper, in hundredths."""


class Pictured(Struct, frozen=True):
    """A man's portrait, over his name."""

    portrait: Portrait
    name: str

    @property
    def address(self) -> str:
        own = picture_address(self.portrait.picture or b"")
        return own or _svg_address(portrait_svg(self.portrait))


class ReportSection(Struct, frozen=True, kw_only=True):
    heading: str
    minor: bool = False
    picture: bytes | None = None
    faces: list[Pictured] = []
    paragraphs: list[Passage] = []
    items: list[Passage] = []
    table: ReportTable | None = None
    photograph: StrikePhotograph | None = None


class Document(Struct, frozen=True, kw_only=True):
    kind: str
    title: str
    subtitle: str
    stamp: str
    summary: str
    facts: list[Passage]
    routes: list[Route]
    sections: list[ReportSection]


def markdown_text(value: object) -> str:
    text = " ".join(str(value).split())

    def escaped(found: re.Match[str]) -> str:
        # A full stop after a number matters only where it would begin a numbered list.
        harmless = text[found.start() - 1].isdigit() and found[0] in ".)"
        return found[0] if harmless and not _LIST_NUMBER.fullmatch(text[: found.end()]) else f"\\{found[0]}"

    return _MARKDOWN.sub(escaped, text)


def bbcode_text(value: object) -> str:
    """No escape is known to every forum, and some allow HTML. A zero-width space spoils any tag or entity."""
    return _OPENS_MARKUP.sub("\\g<0>\N{ZERO WIDTH SPACE}", " ".join(str(value).split()))


def picture_address(picture: bytes) -> str:
    """Empty unless it is a PNG or a JPEG, as the game stores them."""
    kind = next((kind for start, kind in _PICTURE_TYPES.items() if picture.startswith(start)), "")
    return kind and f"data:{kind};base64,{base64.b64encode(picture).decode()}"


def _svg_address(svg: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def _font_address(name: str) -> str:
    return "data:font/ttf;base64," + base64.b64encode((RESOURCES / "fonts" / name).read_bytes()).decode()


_ESCAPES: dict[str, Callable[[object], str]] = {"md": markdown_text, "bbcode": bbcode_text}


@cache
def _template(name: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "templates"),
        autoescape=name not in _ESCAPES,
        finalize=_ESCAPES.get(name),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        routes_svg=routes_svg,
        picture_address=picture_address,
        font_address=_font_address,
        svg_address=_svg_address,
    )
    return environment.get_template(f"report.{name}.j2")


def render(report: Document, name: str) -> str:
    """`name` is html, md, bbcode, or print for the simple HTML that becomes a PDF."""
    return _template(name).render(report=report)
