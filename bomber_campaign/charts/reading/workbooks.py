"""Read each sheet of an .xlsx or .ods workbook as the CSV file of its name.

Within a mod, a sheet's path is that of a file inside its workbook: base/tables.xlsx/guns.csv.
"""

import csv
import datetime
import io
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import PurePosixPath
from xml.parsers.expat import ExpatError

from bomber_campaign.charts.reading.cells import guard, unguard
from bomber_campaign.charts.reading.limits import MOST_MOD_BYTES

WORKBOOKS = (".xlsx", ".ods")
_UNREADABLE = "it cannot be read as a workbook; save it again as .xlsx or .ods, with no password"


def workbook_of(path: str) -> str:
    """The workbook that a sheet is in, or "" for a file of its own."""
    above = path.rpartition("/")[0]
    return above if above.casefold().endswith(WORKBOOKS) else ""


def as_a_file(path: str) -> str:
    """The CSV file that a sheet stands for."""
    workbook = workbook_of(path)
    return PurePosixPath(workbook).with_name(PurePosixPath(path).name).as_posix() if workbook else path


def read_workbook(data: bytes) -> tuple[dict[str, bytes], int]:
    """Each sheet that is not empty, by its file's name; and their size unpacked. Raises ValueError."""
    # Imported here, so that a game with no workbook starts no slower.
    from python_calamine import CalamineWorkbook

    from bomber_campaign.charts.reading.workbook_bounds import bounded

    try:
        unpacked = bounded(data)
    except (zipfile.BadZipFile, zlib.error, ExpatError, EOFError, LookupError, RuntimeError) as error:
        raise ValueError(_UNREADABLE) from error
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(unpacked)) as workbook:
            sheets, size = {}, len(unpacked)
            for name in workbook.sheet_names:
                # Any number of names may lead to one sheet, which was measured only once.
                if size <= MOST_MOD_BYTES and (rows := workbook.get_sheet_by_name(name).to_python(False)):
                    sheets[_file_name(name)] = table = _as_csv(rows)
                    size += len(table)
    except KeyboardInterrupt:
        raise
    # The library is written in Rust, whose panics are no Exception.
    except BaseException as error:
        raise ValueError(_UNREADABLE) from error
    return sheets, size


def _file_name(sheet: str) -> str:
    name = sheet.strip().replace("/", "_")
    return f"{name[:-4] if name.casefold().endswith('.csv') else name}.csv"


def _as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_typed, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_typed(cell: object) -> str:
    """Only a true date or time comes out as one, to be reported wherever it does not belong."""
    if isinstance(cell, str):
        return guard(unguard(cell))
    if isinstance(cell, datetime.timedelta):
        return str(datetime.timedelta(seconds=cell.seconds))
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
