"""Build the wheel, install it alone on the newest Python, and try it out from an unrelated folder."""

import subprocess
import tempfile
from pathlib import Path

from pythons import NEWEST, PIP, ROOT, make_environment
from try_out import try_out

_LOOK_INSIDE = """
import sys
from pathlib import Path
from bomber_campaign import paths

assert Path(sys.prefix).resolve() in paths.TABLES.parents, paths.TABLES
assert (paths.DOCS / "playing.md").is_file() and (paths.RESOURCES / "aircraft" / "b17f.svg").is_file()
"""


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        programs = make_environment(folder / "environment", NEWEST, *folder.glob("*.whl"))
        subprocess.run([programs / "python", "-I", "-c", _LOOK_INSIDE], check=True)
        try_out(programs / "bomber-campaign", programs / "bomber-campaign-game")
    print(f"The wheel installs and runs on Python {NEWEST}.")


if __name__ == "__main__":
    main()
