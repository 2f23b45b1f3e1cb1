"""A campaign's own sentences for the log, checked against what the game's sentences show can be said."""

import re
from collections import defaultdict
from functools import cache

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.assets.slots import check_slots, slots_in
from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.schema.asset_rows import PhraseRow
from bomber_campaign.files import read_rows
from bomber_campaign.paths import RESOURCES

ALWAYS_KNOWN = (
    "bomber",
    "pilot",
    "target",
    "target_type",
    "zone",
    "over",
    "mountains",
    "altitude",
    "mission",
)
"""The slots that any sentence may have."""

_CONDITION = re.compile(r"(\w+)!?=\S*")


@cache
def _stock_vocabulary() -> tuple[dict[str, set[str]], set[str]]:
    """The slots of each kind of entry, and the names of the conditions."""
    slots, conditions = defaultdict[str, set[str]](lambda: set(ALWAYS_KNOWN)), {"leg", "force", "night"}
    for row in read_rows(RESOURCES / "phrases" / "log.csv"):
        slots[row["kind"]] |= slots_in(row["text"])
        conditions.update(_CONDITION.findall(f"{row['when']} {row['only']}"))
    return dict(slots), conditions


def read_phrases(reading: Reading) -> tuple[PhraseRow, ...]:
    rows = reading.records(PhraseRow)
    for row in rows:
        _check_phrase(reading, row)
    return tuple(rows)


def _check_phrase(reading: Reading, row: PhraseRow) -> None:
    slots, conditions = _stock_vocabulary()
    if row.kind not in slots:
        reading.report(row, "kind", no_such("kind of entry", row.kind, slots))
        return
    try:
        check_slots(row.text, slots[row.kind])
    except ValueError as error:
        reading.report(row, "text", str(error))
    for condition in row.when.split():
        if not (found := _CONDITION.fullmatch(condition)):
            reading.report(
                row, "when", f'"{condition}" is no condition; write one as leg=out, with no spaces'
            )
        elif found[1] not in conditions:
            reading.report(row, "when", no_such("condition", found[1], sorted(conditions)))
