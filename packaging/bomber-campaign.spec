# PyInstaller's recipe. Run it through build.py, which adds the licences.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

here = Path(SPECPATH)
root = here.parent
icon = None if sys.platform == "linux" else str(here / "bomber-campaign.png")

# Commands and screens are imported on demand, where PyInstaller cannot see them.
modules = [".".join(path.relative_to(root).with_suffix("").parts) for path in root.glob("bomber_campaign/**/*.py")]

analysis = Analysis(
    [str(here / "launcher.py")],
    pathex=[str(root)],
    datas=[(str(root / name), f"bomber_campaign/data/{name}") for name in ("tables", "resources", "docs")]
    + copy_metadata("bomber-campaign"),
    hiddenimports=[name.removesuffix(".__init__") for name in modules] + ["_cffi_backend"],
    excludes=["tkinter", "numpy", "pandas", "PIL", "pytest", "PySide6.QtNetwork"],
)
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("bomber-campaign", console=True)]
if sys.platform != "linux":
    # There a program either has a console or has none, so the game gets a second one without.
    programs.append(program("Bomber Campaign", console=False))

folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="bomber-campaign")

if sys.platform == "darwin":
    tour = "org.bomber-campaign.tour"
    BUNDLE(
        folder,
        Tree(str(root / "build" / "licences"), prefix="licences"),
        name="Bomber Campaign.app",
        icon=icon,
        bundle_identifier="org.bomber-campaign.game",
        version=version("bomber-campaign"),
        info_plist={
            "CFBundleExecutable": "Bomber Campaign",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Bomber Campaign tour",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [tour],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": tour,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["tour"]},
                }
            ],
        },
    )
