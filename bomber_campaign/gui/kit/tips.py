"""Tooltips that show their text as it is. Qt would otherwise guess at markup in a player's words."""

import html

from PySide6.QtWidgets import QWidget

_WRAP_FROM = 60
_WRAPPED_WIDTH = 340


def plain(words: str) -> str:
    """The words as a tooltip string, for `setToolTip` on actions and items."""
    if not words:
        return ""
    escaped = html.escape(words, quote=False).replace("\n", "<br>")
    if max(map(len, words.splitlines())) < _WRAP_FROM:
        return f'<p style="white-space:pre">{escaped}</p>'
    return f'<table width="{_WRAPPED_WIDTH}"><tr><td>{escaped}</td></tr></table>'


def set_tip(widget: QWidget, words: str) -> None:
    """Give a widget a tooltip, and the same words to screen readers."""
    widget.setToolTip(plain(words))
    widget.setAccessibleDescription(words)


def literal(words: str) -> str:
    """The words for a standard button, tab or menu, where a lone `&` would mark a shortcut."""
    return words.replace("&", "&&")


def lines(*parts: str) -> str:
    """The parts that are not empty, one to a line."""
    return "\n".join(part for part in parts if part)
