"""The game’s look: palette, type, drawings and the widgets every screen is built from."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide hooks `import` for its `__feature__` switches, which we do not use. The hook reads the source of
# every later module and keeps it, at a cost of 13 MB and a tenth of the start.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
