"""A report before it has a format. It is all plain text, which each template escapes in its own way."""

from msgspec import Struct

from bomber_campaign.geography.route import Route


class Passage(Struct, frozen=True):
    """A paragraph or an item of a list. `lead` is set in bold before it."""

    text: str
    lead: str = ""


class Table(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    as_list: list[Passage]
    """The same, for forums, which mostly have no tables."""
    widths: tuple[int, ...] = ()
    """On paper, in hundredths."""


class Section(Struct, frozen=True, kw_only=True):
    heading: str
    minor: bool = False
    picture: bytes | None = None
    paragraphs: list[Passage] = []
    items: list[Passage] = []
    table: Table | None = None


class Document(Struct, frozen=True, kw_only=True):
    kind: str
    title: str
    subtitle: str
    stamp: str
    summary: str
    facts: list[Passage]
    routes: list[Route]
    sections: list[Section]
