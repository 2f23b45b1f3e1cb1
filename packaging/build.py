"""Build the stand-alone folder, dist/bomber-campaign, for the system that this runs on."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
FOLDER = ROOT / "dist" / "bomber-campaign"

_LICENCE = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)


def dependencies(name: str, found: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    for requirement in metadata.requires(name) or ():
        needed = re.split(r"[^\w.-]", requirement)[0]
        if "extra ==" not in requirement and needed not in found:
            try:
                found[needed] = metadata.distribution(needed)
            except metadata.PackageNotFoundError:
                continue  # It is for another system.
            dependencies(needed, found)
    return found


def licence_files() -> dict[Path, Path]:
    """Each licence, by the place that it gets in the folder."""
    files = {Path("Bomber Campaign.txt"): ROOT / "LICENSE"}
    files |= {Path("Qt", path.name): path for path in (HERE / "licences").iterdir()}
    for kind in ("fonts", "map"):
        own = (path for path in (ROOT / "resources" / kind).iterdir() if _LICENCE.search(path.name))
        files |= {Path(kind, path.name): path for path in own}
    for name, distribution in dependencies("bomber-campaign", {}).items():
        own = (Path(str(each.locate())) for each in distribution.files or () if ".dist-info" in each.parts[0])
        files |= {Path(name, path.name): path for path in own if _LICENCE.search(path.name)}
    for python in (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")):
        if python.is_file():
            files[Path("Python.txt")] = python
    return files


def main() -> None:
    recipe = HERE / "bomber-campaign.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", recipe], cwd=ROOT, check=True)
    for place, source in licence_files().items():
        (FOLDER / "licences" / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, FOLDER / "licences" / place)
    for name in ("bomber-campaign.desktop", "bomber-campaign.png") if sys.platform == "linux" else ():
        shutil.copyfile(HERE / name, FOLDER / name)
    subprocess.run([FOLDER / "bomber-campaign", "simulate", "--missions", "400", "--jobs", "2"], check=True)
    print(f"Built {FOLDER}")


if __name__ == "__main__":
    main()
