"""A field order as a file: TOML that a person can type, and the game can write."""

import datetime
import json
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bomber_campaign.campaign.orders.field_order import BadOrder, Fault, FieldOrder, Key
from bomber_campaign.campaign.orders.order_keys import MOST_NOTES, VERSION, order_from
from bomber_campaign.campaign.orders.toml_lines import key_lines
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.csv_grid import text_of
from bomber_campaign.english import lower_first
from bomber_campaign.files import cause_of, read_at_most

SUFFIX = ".toml"
MOST_ORDER_BYTES = 100_000
_MOST_FAULTS = 20
_MOST_STOPS = MOST_NOTES + 1_000
"""The time and memory that tomllib takes go by the square of the dots in a key."""

Fitting = Callable[[FieldOrder], FieldOrder]
"""Checks an order against the rules that will fly it, as `Tour.fit_orders` does."""

_TYPESET = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " ", "\u200b": None, "\ufeff": None})
_FENCE = re.compile(r"^[ \t]*(?:```\w*|\[/?code\])[ \t]*$", re.MULTILINE | re.IGNORECASE)
"""What a forum puts round it."""
_WHERE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_HOW = 'Words go in quotation marks and dates do not, as in target = "Hamm" and date = 1943-03-04.'


def open_order(path: Path, fit: Fitting) -> FieldOrder:
    """Raises BadOrder, naming the file."""
    try:
        return read_order(read_at_most(path, MOST_ORDER_BYTES + 1), fit)
    except OSError as error:
        raise BadOrder([Fault((), cause_of(error))], str(path)) from error
    except BadOrder as bad:
        raise BadOrder(bad.faults, str(path)) from bad


def read_order(data: bytes, fit: Fitting = lambda order: order) -> FieldOrder:
    """Raises BadOrder with the line of each fault, those that `fit` finds too."""
    try:
        return _read(_text(data), fit)
    except RecursionError as error:
        raise BadOrder([Fault((), "its brackets or keys are nested too deeply")]) from error


def _read(text: str, fit: Fitting) -> FieldOrder:
    text, tables = _parsed(text)
    try:
        return fit(order_from(tables))
    except BadOrder as bad:
        lines = key_lines(text)
        lines = {_folded(key): line for key, line in lines.items()} | lines
        faults = [replace(fault, line=_line_of(fault.key, lines)) for fault in bad.faults[:_MOST_FAULTS]]
        raise BadOrder(sorted(faults, key=lambda fault: fault.line or 0)) from bad


def write_order(order: FieldOrder) -> str:
    """As `read_order` reads it back, provided that it has a target."""
    settings = {"version": VERSION} | msgspec.to_builtins(order, builtin_types=[datetime.date])
    tables = [(f"[{name}]", settings.pop(name, {})) for name in ("weather", "cover")]
    tables += [("[[bomber]]", slot) for slot in settings.pop("bomber", ())]
    lines = _settings(settings)
    for heading, table in tables:
        lines += ["", heading, *_settings(table)] if table else []
    return "\n".join(lines) + "\n"


def _settings(table: Mapping[object, object]) -> list[str]:
    return [f"{key} = {_value(value)}" for key, value in table.items()]


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_settings(value))} }}"
    return str(value) if isinstance(value, datetime.date) else json.dumps(value, ensure_ascii=False)


def _text(data: bytes) -> str:
    if len(data) > MOST_ORDER_BYTES:
        raise BadOrder([Fault((), f"a field order can have at most {MOST_ORDER_BYTES:,} bytes")])
    if (text := text_of(data)) is None or text.startswith("{\\rtf"):
        raise BadOrder([Fault((), "this is not plain text; save the order as plain text, in UTF-8")])
    if text.count(".") > _MOST_STOPS:
        raise BadOrder([Fault((), f"a field order can have at most {_MOST_STOPS:,} full stops")])
    return _FENCE.sub("", re.sub(r"\r+\n?", "\n", text))


def _parsed(text: str) -> tuple[str, dict[str, object]]:
    """A word processor's quotation marks and spaces are made plain only if it cannot be read with them."""
    try:
        return text, tomllib.loads(text)
    except ValueError as error:
        if (plain := text.translate(_TYPESET)) != text:
            return _parsed(plain)
        raise BadOrder([_misspelt(error, text)]) from error


def _misspelt(error: ValueError, text: str) -> Fault:
    if not (where := _WHERE.search(str(error))):
        return Fault((), "a number in it is too long")
    line = int(where[1] or text.rstrip().count("\n") + 1)
    return Fault((), f"this cannot be read ({lower_first(_WHERE.sub('', str(error)))[:100]}). {_HOW}", line)


def _folded(key: Key) -> Key:
    return tuple(fold(part) if isinstance(part, str) else part for part in key)


def _line_of(key: Key, lines: Mapping[Key, int]) -> int | None:
    """Its own, or else that of the nearest table that holds it."""
    return next((lines[key[:length]] for length in range(len(key), 0, -1) if key[:length] in lines), None)
