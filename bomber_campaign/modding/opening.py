"""Open a mod as a player keeps it, where a workbook may be its tables, their source, or only notes."""

from collections import Counter
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from bomber_campaign.charts.mods import ABOUT_FILE, Mod, folder_of, read_mod
from bomber_campaign.charts.problems import Place, Problem, no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.table_kinds import CHARTS, TABLES
from bomber_campaign.charts.reading.workbooks import as_a_file, workbook_of
from bomber_campaign.modding.checking import check_mods
from bomber_campaign.modding.shapes import grid_of, table_at


def open_mod(source: Path) -> Mod:
    """Whatever is set aside is in `left_out`, with the reason. Raises BadTables as `read_mod` does."""
    mod = read_mod(source)
    sheets = [path for path in mod.tables if workbook_of(path)]
    if not sheets:
        return mod
    mod = _with_lone_sheets_named(mod, Counter(map(workbook_of, sheets)))
    reasons = {path: _why_unread(mod, path) for path in mod.tables if workbook_of(path)}
    unread = {path: reason for path, reason in reasons.items() if reason}
    told = [Problem(Place(mod.reported(path)), "", reason) for path, reason in unread.items()]
    return _or_its_files_alone(_without(mod, list(unread), told))


def _with_lone_sheets_named(mod: Mod, sheets: Counter[str]) -> Mod:
    """guns.xlsx holds the guns, though its one sheet is still called Sheet1."""

    def named(path: str) -> str:
        workbook = workbook_of(path)
        other = f"{workbook}/{PurePosixPath(workbook).stem}.csv"
        return other if sheets[workbook] == 1 and table_at(path) is CHARTS is not table_at(other) else path

    return replace(mod, files={named(path): data for path, data in mod.files.items()})


def _why_unread(mod: Mod, sheet: str) -> str:
    name, workbook = _stem(sheet), workbook_of(sheet)
    for path in (path for path in mod.tables if not workbook_of(path)):
        beside = PurePosixPath(path).parent == PurePosixPath(workbook).parent
        near = beside or "/" not in workbook or folder_of(path) == folder_of(sheet)
        if (near and _stem(path) == name) or (beside and _stem(path) == _stem(workbook) != _stem(ABOUT_FILE)):
            return f"this sheet is not read, since {path} is read instead"
    if table_at(sheet) is CHARTS and len({*grid_of(sheet, mod.files[sheet]).header} & {*CHARTS.required}) < 2:
        unknown = no_such("table", PurePosixPath(as_a_file(sheet)).stem, (table.file for table in TABLES))
        return f"this sheet is not read: it is no dice chart, and there is {unknown}"
    return ""


def _or_its_files_alone(mod: Mod) -> Mod:
    """A mod whose CSV files are sound is never refused for a draft that lies beside them."""
    sheets = [path for path in mod.tables if workbook_of(path)]
    files_alone = _without(mod, sheets, [])
    if (
        not sheets
        or not files_alone.folders()
        or not (found := check_mods([mod]))
        or check_mods([files_alone])
    ):
        return mod
    told = [
        replace(each, cause=f"the mod's workbooks are not read, for this: {each.cause}") for each in found
    ]
    return _without(mod, sheets, told)


def _without(mod: Mod, paths: list[str], told: list[Problem]) -> Mod:
    files = {path: data for path, data in mod.files.items() if path not in paths}
    return replace(mod, files=files, left_out=(*mod.left_out, *told))


def _stem(path: str) -> str:
    return fold(PurePosixPath(path).stem)
