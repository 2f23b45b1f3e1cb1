"""Anything that a group puts out, in each format that it can be had in."""

from collections.abc import Callable, Mapping, Sequence

import msgspec
from msgspec import Struct

from bomber_campaign.records.reports.data import as_csv
from bomber_campaign.records.reports.document import Document, render
from bomber_campaign.records.reports.exporting import DATA, pdf_of

FORMATS = ("html", "md", "bbcode", "pdf", *DATA)

Row = Mapping[str, object]


class Bulletin(Struct, frozen=True):
    """Its document is made only if wanted, since stories take time. Without `columns` it has no data."""

    document: Callable[[], Document]
    columns: Sequence[str] = ()
    rows: Sequence[Row] = ()
    whole: Row = {}
    """For JSON."""

    def text(self, form: str) -> str:
        """For any format but PDF."""
        if form == "json":
            return msgspec.json.format(msgspec.json.encode(self.whole), indent=2).decode() + "\n"
        if form == "csv":
            blank = dict.fromkeys(self.columns)
            return as_csv([*self.columns], ({**blank, **row} for row in self.rows))
        return render(self.document(), form)

    def content(self, form: str) -> bytes:
        """Raises CannotExport."""
        if form == "pdf":
            return pdf_of(self.document())
        return self.text(form).encode("utf-8-sig" if form == "csv" else "utf-8")
