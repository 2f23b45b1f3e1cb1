"""Types of argument that several commands take."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)
"""Unchecked, since click would call a file that cannot be read bad usage, and it is a bad file."""
