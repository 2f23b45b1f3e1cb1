#!/usr/bin/env python3
"""Run Bomber Campaign from a checkout, setting up whatever it needs first.

python3 run.py [ARGS]                  the game, or any bomber-campaign command
python3 run.py --test [ARGS]           the tests; ARGS go to pytest
python3 run.py --test-versions [ARGS]  the tests on the newest Python, and on the lowest versions allowed
python3 run.py --set-up                only install, the linters too
"""

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)

QT_LIBRARIES = (
    "libegl1",
    "libgl1",
    "libglib2.0-0",
    "libdbus-1-3",
    "libfontconfig1",
    "libxkbcommon0",
    "fonts-dejavu-core",
)
X11_LIBRARIES = (
    "libxcb-cursor0",
    "libxkbcommon-x11-0",
    "libxcb-icccm4",
    "libxcb-keysyms1",
    "libxcb-image0",
    "libxcb-render-util0",
    "libxcb-shape0",
    "libxcb-xkb1",
)
COMMANDS_WITHOUT_QT = ("fly", "simulate", "tour", "check", "battle", "--help", "--version")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def step(*command: object) -> None:
    """Set-up talks on stderr, so that a command's own output can be piped."""
    words = [str(word) for word in command]
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    if subprocess.run(words, stdout=sys.stderr, env=quiet, check=False).returncode:
        sys.exit(f"Set-up failed at: {' '.join(words)}")


def is_installed(package: str) -> bool:
    # Newer Debian and Ubuntu give some libraries the suffix t64.
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package, f"{package}t64"]
    return "installed" in subprocess.run(query, capture_output=True, text=True, check=False).stdout.split()


def need_system_packages(packages: "tuple[str, ...]") -> None:
    """On Debian and Ubuntu: install them as root, or else print the line that will."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    missing = [package for package in packages if not is_installed(package)]
    if missing and os.geteuid() != 0:
        line = f"sudo apt-get install {' '.join(missing)}"
        sys.exit(f"Some system packages are needed. Run this, then try again:\n  {line}")
    if missing:
        say(f"Installing {' '.join(missing)}")
        subprocess.run(["apt-get", "update", "-qq"], stdout=sys.stderr, check=False)
        step("apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing)


def make_environment() -> None:
    works = (
        PYTHON.exists() and not subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode
    )
    if not works:
        if importlib.util.find_spec("ensurepip") is None:
            need_system_packages((f"python{sys.version_info[0]}.{sys.version_info[1]}-venv",))
        step(sys.executable, "-m", "venv", "--clear", ENVIRONMENT)


def install(*extras: str) -> None:
    """Once, and again whenever pyproject.toml changes or the checkout moves."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [ENVIRONMENT / f"installed-{name}" for name in ("game", *extras)]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == digest for stamp in stamps):
        return
    say("Setting up in .venv. This is needed only once.")
    make_environment()
    project = f"{ROOT}[{','.join(extras)}]" if extras else ROOT
    step(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project)
    for stamp in stamps:
        stamp.write_text(digest)


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the program to deal with.
        sys.exit(subprocess.run(command, check=False).returncode)
    os.execv(PYTHON, command)


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Bomber Campaign needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    first = arguments[0] if arguments else ""
    if first == "--set-up":
        need_system_packages(QT_LIBRARIES)
        install("test", "lint")
    elif first in ("--test", "--test-versions"):
        need_system_packages(QT_LIBRARIES)
        install("test")
        os.chdir(ROOT)
        runner = ["-m", "pytest"] if first == "--test" else ["packaging/check_versions.py"]
        hand_over(*runner, "-q", "--numprocesses=auto", "--dist=worksteal", *arguments[1:])
    else:
        on_screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if first not in COMMANDS_WITHOUT_QT and (
            on_screen or first == "export" or "QT_QPA_PLATFORM" in os.environ
        ):
            need_system_packages(QT_LIBRARIES + (X11_LIBRARIES if on_screen else ()))
        install()
        if os.name == "nt" and not arguments:
            # Leaving at once lets the console close, if this was started by a double-click.
            subprocess.Popen([PYTHON.with_name("pythonw.exe"), "-m", "bomber_campaign"])
        else:
            hand_over("-m", "bomber_campaign", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Set-up was stopped. Run this again to finish it.")
