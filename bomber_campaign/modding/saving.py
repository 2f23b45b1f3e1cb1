"""Write a modder's files so that a spreadsheet reads them rightly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from bomber_campaign.charts.reading.cells import guard, spoiled, unguard


def csv_bytes(rows: Iterable[Sequence[str]], decimal_comma: bool = False) -> bytes:
    """Excel needs the byte-order mark to see UTF-8, and semicolons wherever it writes 1,5 for 1.5."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    writer.writerows([_kept_as_text(cell, decimal_comma) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _kept_as_text(cell: str, decimal_comma: bool) -> str:
    """A spoiled cell is left as it is, so that it is still reported."""
    if decimal_comma and re.fullmatch(r"-?\d+\.\d+", cell):
        return cell.replace(".", ",")
    return cell if spoiled(cell := cell.strip()) else guard(unguard(cell))
