"""The manual's pages and their sections, and searching them."""

import re
from dataclasses import dataclass
from pathlib import Path

_FIRST = (
    "tours",
    "playing",
    "rules",
    "campaigns",
    "options",
    "variants",
    "airfield",
    "squadron",
    "orders",
    "group",
    "records",
    "battles",
    "autopilot",
    "modding",
    "mitchells",
    "modding-reference",
)
_FOR_DEVELOPERS = ("architecture", "performance")
_HEADING = re.compile(r"^(#{1,6}) +(.+?) *$", re.MULTILINE)
_CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class ManualSection:
    page: Path
    level: int
    title: str
    text: str


def anchor(title: str) -> str:
    """What a link calls a heading, as on the sites that show Markdown."""
    return re.sub(r"[^\w\- ]", "", title.casefold()).replace(" ", "-")


def read(page: Path) -> str:
    return page.read_text(encoding="utf-8", errors="replace")


def read_sections(folder: Path) -> list[ManualSection]:
    """The player's pages come first, and then the rest by name."""
    pages = [page for page in folder.glob("*.md") if page.stem not in _FOR_DEVELOPERS]
    pages.sort(key=lambda p: ((*_FIRST, p.stem).index(p.stem), p.name))
    return [section for page in pages for section in _sections(page)]


def search(sections: list[ManualSection], words: str) -> list[ManualSection]:
    """Those that have every word; first, those that have them in the title."""
    wanted = words.casefold().split()
    found = [each for each in sections if all(word in each.text.casefold() for word in wanted)]
    return sorted(found, key=lambda each: not all(word in each.title.casefold() for word in wanted))


def _sections(page: Path) -> list[ManualSection]:
    text = _CODE_BLOCK.sub(lambda code: code[0].replace("#", " "), read(page))
    headings = list(_HEADING.finditer(text))
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    return [
        ManualSection(page, len(heading[1]), heading[2].replace("`", ""), text[heading.start() : end])
        for heading, end in zip(headings, ends, strict=False)
    ]
