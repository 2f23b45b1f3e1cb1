"""The oldest and newest Python that the game supports, and finding or fetching either."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST, NEWEST = "3.11", "3.15"
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def find_python(version: str) -> str:
    """One on the path if there is one. Otherwise conda-forge's, or else uv's, kept under build/."""
    if sys.version.startswith(f"{version}."):
        return sys.executable
    found = shutil.which(f"python{version}")
    if found and not subprocess.run([found, "-c", ""], capture_output=True, check=False).returncode:
        return found
    folder = ROOT / "build" / f"python{version}"
    if conda := next(filter(shutil.which, ("micromamba", "mamba", "conda")), None):
        python = folder / ("python.exe" if sys.platform == "win32" else "bin/python")
        if not python.exists():
            create = [conda, "create", "--quiet", "--yes", "--prefix", folder, "--channel", "conda-forge"]
            subprocess.run([*create, f"python={version}"], check=True)
        return str(python)
    subprocess.run([*PIP, "install", "uv"], check=True)
    uv = [sys.executable, "-m", "uv"]
    subprocess.run([*uv, "venv", "--quiet", "--allow-existing", "--python", version, folder], check=True)
    return str(programs_of(folder) / "python")


def programs_of(environment: Path) -> Path:
    return environment / ("Scripts" if sys.platform == "win32" else "bin")


def make_environment(folder: Path, version: str, *requirements: str | Path) -> Path:
    """A clean one, with only these installed. Returns the folder of its programs."""
    subprocess.run([find_python(version), "-m", "venv", "--clear", folder], check=True)
    # An older Python's pip may not run on this one, so the environment uses its own.
    pip = [programs_of(folder) / "python", *PIP[1:]]
    subprocess.run([*pip, "install", "--no-compile", *requirements], check=True)
    return programs_of(folder)
