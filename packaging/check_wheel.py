"""Build the wheel, install it in a clean environment, and run the game and `fly` from an unrelated folder."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

_LOOK_INSIDE = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase
from bomber_campaign import paths
from bomber_campaign.gui import app
from bomber_campaign.gui.mission.screen import MissionScreen

assert Path(sys.prefix) in paths.TABLES.parents, paths.TABLES
assert (paths.DOCS / "playing.md").is_file() and (paths.RESOURCES / "aircraft" / "b17f.svg").is_file()

class Glance(app.QApplication):
    def exec(self):
        QTimer.singleShot(500, self.look)
        return super().exec()

    def look(self):
        flying = any(isinstance(each, MissionScreen) and each.isVisible() for each in self.allWidgets())
        self.closeAllWindows()
        self.exit(0 if flying and "Barlow" in " ".join(QFontDatabase.families()) else 1)

app.QApplication = Glance
sys.exit(app.run(Path("a.tour")))
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
        settings = {
            "BOMBER_CAMPAIGN_HOME": str(folder / "home"),
            "QT_QPA_PLATFORM": "offscreen",
            "PYTHONPATH": "",
        }

        def run(*command: object) -> str:
            words = [str(word) for word in command]
            return subprocess.check_output(
                words, cwd=folder, env=os.environ | settings, text=True, timeout=240
            )

        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        venv.create(folder / "environment")
        python = programs / ("python.exe" if os.name == "nt" else "python")
        run(*pip, "--python", python, "install", "--no-compile", *folder.glob("*.whl"))

        flown = json.loads(run(programs / "bomber-campaign", "fly", "--theatre", "lancaster", "--json"))
        if len(flown["crew"]) != 7:
            sys.exit(f"The installed game flew a Lancaster with {len(flown['crew'])} men.")
        run(programs / "bomber-campaign", "tour", "a.tour", "--missions", "1")
        run(python, "-c", _LOOK_INSIDE)
    print("The wheel installs and runs.")


if __name__ == "__main__":
    main()
