"""What spreadsheets do to a cell's text, and how to keep them from it."""

import re
import unicodedata
from functools import lru_cache

_ERROR = re.compile(r"#[^\W\d][\w/¿¡]*[?!]|#[¿¡]\w+[?!]|#N/?[AVBD]|#{3,}|(Err|Fehler):\d{3}")
_MONTH = r"(jan|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yi]|ju[nli]|a[ou][gû]|sep|o[ck]t|nov|d[eé][cz])\w{0,2}\.?"
_DATE = re.compile(
    rf"\d\d?[-/. ]+{_MONTH}([-/. ]+\d{{2,4}})?|{_MONTH}[-/. ]+\d\d"
    r"|\d{1,4}([-/.])\d\d?[-/.]\d{2,4}( \d\d?:\d\d(:\d\d)?)?",
    re.IGNORECASE,
)
_WORD = r"[^\W\d_][^\s\d/.-]{0,11}(\.[^\W\d_]\S?)?"
_ANY_DATE = re.compile(
    rf"(\d{{1,4}}[-/. ]+(de )?{_WORD}\d?|{_WORD}[-/. ]+\d\d?),?([-/. ]+(de )?\d{{2,4}})?\.?( \w\.)?"
    r"|(\d{1,4} ?[年月日년월일] ?){2,3}|\d\d?/\d\d?|\d{1,4}(\. ?\d\d?)+\.( ?\d{2,4}\.?)?|[45]\d{4}"
    r"|\d{1,4}([-/.] ?\d{1,4}){2}([ T].*)?"
)
"""A day and a month in any language, or the count of days that shows when a date is made a number again."""
_TIME = re.compile(r"\d\d?:\d\d(:\d\d)?( [ap]m)?", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_TEMPTING = re.compile(rf"[-+=@]|\d+ ?[-/:] ?\d+$|0\d+$|\d+e\d+$|{_MONTH}[-/. ]+\d+$", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_TYPOGRAPHIC = str.maketrans("−–—‑‐’‘", "-----''")


def tidy(cell: str) -> str:
    return " ".join((cell if cell.isascii() else cell.translate(_INVISIBLE)).split())


def untypeset(text: str) -> str:
    """Undo the dashes and apostrophes that a spreadsheet corrects as one types."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_TYPOGRAPHIC)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which names are compared: any letter case, and a space for an underscore."""
    return "_".join(untypeset(tidy(text)).casefold().split())


@lru_cache(maxsize=4096)
def spoiled(cell: str) -> str:
    """What a spreadsheet has done to this cell, or "" if nothing."""
    if _ERROR.fullmatch(cell):
        return f"a spreadsheet took this cell for a formula and left {cell}; type it again after a '"
    if _DATE.fullmatch(cell):
        return (
            f'a spreadsheet turned this cell into a date, "{cell}"; type it again, after a \' if it is text'
        )
    if _TIME.fullmatch(cell):
        return f'a spreadsheet took this cell for a time, "{cell}"; a position needs its height: 1:30 high'
    return ""


def made_a_date(cell: str) -> str:
    """For a cell that should hold numbers and does not: elsewhere "3 mars" may be just what was meant."""
    if not _ANY_DATE.fullmatch(cell):
        return ""
    return f'a spreadsheet seems to have turned this cell into a date, "{cell}"; type it again after a \''


def guard(text: str) -> str:
    """An apostrophe before text that a spreadsheet would take for a formula or a date."""
    return f"'{text}" if _is_at_risk(text.lstrip("'")) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_at_risk(cell.lstrip("'")) else cell


def _is_at_risk(text: str) -> bool:
    plain_number = _NUMBER.fullmatch(text) and not re.match(r"0\d", text)
    return not plain_number and bool(_TEMPTING.match(text) or spoiled(text))
