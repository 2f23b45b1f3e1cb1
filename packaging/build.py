"""Build the stand-alone folder, dist/bomber-campaign, for this system, and on a Mac the app too."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from try_out import try_out

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
FOLDER = ROOT / "dist" / "bomber-campaign"
LICENCES = ROOT / "build" / "licences"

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


def licences_of(name: str, distribution: metadata.Distribution) -> dict[Path, Path]:
    if name.lower().startswith(("pyside6", "shiboken6")):
        # Their wheels hold Qt's commercial terms or none, and we use them under the LGPL.
        return {Path("Qt", path.name): path for path in (HERE / "licences").iterdir()}
    own = {
        Path(name, *each.parts[1:]): Path(str(each.locate()))
        for each in distribution.files or ()
        if each.parts[0].endswith(".dist-info") and _LICENCE.search(str(each))
    }
    return own or sys.exit(f"{name} has no licence text, so it may not be bundled.")


def licence_files() -> dict[Path, Path]:
    """Each licence, by the place that it gets in the folder."""
    files = {Path("Bomber Campaign.txt"): ROOT / "LICENSE"}
    own = (path for path in (ROOT / "resources").glob("*/*") if _LICENCE.search(path.name))
    files |= {Path(path.parent.name, path.name): path for path in own}
    for name, distribution in dependencies("bomber-campaign", {}).items():
        files |= licences_of(name, distribution)
    for python in (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")):
        if python.is_file():
            files[Path("Python.txt")] = python
    return files


def system_licences() -> dict[Path, Path]:
    """A build on Debian or Ubuntu takes in some of the system's libraries."""
    if not shutil.which("dpkg-query"):
        return {}
    names = [f"*/{path.name}" for path in (FOLDER / "_internal").glob("lib*.so*") if not path.is_symlink()]
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
    packages = {line.split(":")[0] for line in owners.splitlines()}
    files = {Path("system", f"{name}.txt"): Path("/usr/share/doc", name, "copyright") for name in packages}
    files |= {Path("system", path.name): path for path in Path("/usr/share/common-licenses").iterdir()}
    return {place: source for place, source in files.items() if source.is_file()}


def copy_into(folder: Path, files: dict[Path, Path]) -> None:
    for place, source in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / place)


def main() -> None:
    # The recipe takes these into the Mac's app, where adding them afterwards would spoil its seal.
    shutil.rmtree(LICENCES, ignore_errors=True)
    copy_into(LICENCES, licence_files())
    recipe = HERE / "bomber-campaign.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", recipe], cwd=ROOT, check=True)
    shutil.copytree(LICENCES, FOLDER / "licences")
    programs, game = FOLDER, "Bomber Campaign"
    if sys.platform == "darwin":
        programs = FOLDER.with_name("Bomber Campaign.app") / "Contents" / "MacOS"
    elif sys.platform == "linux":
        game = "bomber-campaign"
        copy_into(FOLDER / "licences", system_licences())
        copy_into(
            FOLDER, {Path(path.name): path for path in (HERE / f"{game}.desktop", HERE / f"{game}.png")}
        )
    try_out(programs / "bomber-campaign", programs / game)
    print(f"Built and started {programs / game}")


if __name__ == "__main__":
    main()
