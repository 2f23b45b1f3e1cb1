"""Reading a stranger's return, and the reasons for which one is left out of the totals."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec

from bomber_campaign.campaign.post.mission_return import KIND, VERSION, Return
from bomber_campaign.campaign.roster import LONGEST_NAME, one_line
from bomber_campaign.charts.reading.csv_grid import text_of
from bomber_campaign.charts.reading.limits import MEGABYTE
from bomber_campaign.files import cause_of, read_at_most

MOST_RETURN_BYTES = MEGABYTE
MOST_DEPTH = 16

Flaw = Literal[
    "unreadable",
    "oversized",
    "not_a_return",
    "cut_short",
    "too_deep",
    "newer_format",
    "damaged",
    "other_order",
    "other_mods",
    "other_rules",
    "edited",
    "unflyable",
    "other_dice",
    "doubled",
]

_LONGEST_REASON = 240
_HER_NAME = re.compile(r'"bomber":\s{0,40}\{\s{0,40}"name": ?("(?:[^"\\]|\\.){1,400}")')


class Unverified(Exception):
    """`reason` is a sentence. It may quote the return, so it is kept short and on one line."""

    def __init__(self, flaw: Flaw, reason: str, bomber: str = "") -> None:
        reason = one_line(reason[: 2 * _LONGEST_REASON])
        self.reason = reason if len(reason) <= _LONGEST_REASON else f"{reason[:_LONGEST_REASON]}…"
        self.flaw, self.bomber = flaw, bomber
        super().__init__(self.reason)


def fetch_return(path: Path) -> bytes:
    """Only enough to tell that it is too large, and nothing from a pipe, which might never end."""
    try:
        if path.exists() and not path.is_file():
            raise Unverified("unreadable", "It is not a file.")
        return read_at_most(path, MOST_RETURN_BYTES + 1)
    except OSError as error:
        raise Unverified("unreadable", f"It cannot be read: {cause_of(error)}.") from error


def read_return(data: bytes) -> Return:
    """Raises Unverified."""
    fields = _fields(data)
    bomber = fields.get("bomber")
    name = one_line(str(bomber.get("name", ""))[:LONGEST_NAME]) if isinstance(bomber, dict) else ""
    if isinstance(version := fields.get("version"), int) and version > VERSION:
        raise Unverified("newer_format", "It is in a newer format than this release reads.", name)
    try:
        return msgspec.convert(fields, Return, str_keys=True)
    except msgspec.ValidationError as error:
        raise Unverified("damaged", f"It is damaged, or past a limit: {error}.", name) from error


def _fields(data: bytes) -> dict[str, Any]:
    if len(data) > MOST_RETURN_BYTES:
        raise Unverified("oversized", f"It is too large: the limit is {MOST_RETURN_BYTES // MEGABYTE} MB.")
    if (text := text_of(data)) is None:
        raise Unverified("not_a_return", "It is not a return: it is not text.")
    try:
        fields = msgspec.json.decode(text := _unfenced(text))
    except RecursionError as error:
        raise _too_deep() from error
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise _not_json(text, error) from error
    if _is_too_deep(fields):
        raise _too_deep()
    if not isinstance(fields, dict) or fields.get("kind") != KIND:
        raise Unverified("not_a_return", "It is JSON, but not a return.")
    return fields


def _unfenced(text: str) -> str:
    """One that was pasted into a post comes back between lines of ``` or [code]."""
    text = text.strip()
    if text.startswith(("```", "[code")) and "{" in text:
        return text[text.index("{") :].removesuffix("```").removesuffix("[/code]").strip()
    return text


def _not_json(text: str, error: Exception) -> Unverified:
    if text.count(f'"{KIND}"') > 1:
        return Unverified("doubled", "It is doubled: the file holds more than one return.", _name_in(text))
    if text and not text.startswith("{"):
        return Unverified("not_a_return", "It is not a return: it is not JSON.")
    if not text or text.count("{") > text.count("}") or KIND not in text:
        return Unverified("cut_short", "It is cut short: the end of the file is missing.", _name_in(text))
    return Unverified("damaged", f"It is damaged: {error}.", _name_in(text))


def _name_in(text: str) -> str:
    """It comes early, so the organiser can be told whom to ask."""
    with suppress(msgspec.MsgspecError, UnicodeError):
        if found := _HER_NAME.search(text):
            return one_line(msgspec.json.decode(found[1]))[:LONGEST_NAME]
    return ""


def _too_deep() -> Unverified:
    return Unverified("too_deep", f"Its brackets are nested more than {MOST_DEPTH} deep.")


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MOST_DEPTH):
        holders = (each for each in level if isinstance(each, dict | list))
        level = [item for each in holders for item in (each.values() if isinstance(each, dict) else each)]
    return bool(level)
