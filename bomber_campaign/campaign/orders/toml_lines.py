"""The line on which each key of a TOML text is set, which tomllib does not say."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from bomber_campaign.campaign.orders.field_order import Key

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[][{}\n]''', re.DOTALL
)


def key_lines(text: str) -> dict[Key, int]:
    """`text` must be valid. The tables of an array are counted from 0, and keys are as they were typed."""
    lines: dict[Key, int] = {}
    table: Key = ()
    arrays = Counter[Key]()
    for line, statement in _statements(f"{text}\n"):
        keys = list(_keys(tomllib.loads(statement)))
        if statement.startswith("[["):
            name = keys[-2]
            table = (*name, arrays[name])
            arrays[name] += 1
            keys = [name, table]
        elif statement.startswith("["):
            table = keys[-1]
        else:
            keys = [(*table, *key) for key in keys]
        for key in keys:
            lines.setdefault(key, line)
    return lines


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """A statement ends with the first line's end that is outside all quotation marks and brackets."""
    start, line, depth = 0, 1, 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            statement = text[start : token.end()]
            yield line, statement.strip()
            start, line = token.end(), line + statement.count("\n")


def _keys(value: object, within: Key = ()) -> Iterator[Key]:
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for name, part in parts:
        yield (*within, name)
        yield from _keys(part, (*within, name))
