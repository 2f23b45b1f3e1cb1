"""What the workshop calls things."""

from pathlib import PurePosixPath

from bomber_campaign.charts.mods import BASE, TABLETOP, folder_of
from bomber_campaign.english import capital, plural
from bomber_campaign.modding.installed import Installed
from bomber_campaign.modding.listing import ListedRow, Odds

PRINTED = "Printed tables"


def counted(count: int, noun: str) -> str:
    return f"{count or 'No'} {plural(count, noun)}"


def file_title(path: str) -> str:
    """Such as "P-1 nose", "Guns" or "Box: setup"."""
    if not folder_of(path):
        return "Title and description"
    name = PurePosixPath(path).stem.replace("_", " ")
    if folder_of(path).startswith(f"{TABLETOP}/"):
        name = f"{PurePosixPath(path).parent.name}: {name}"
    return capital(name)


def file_scope(path: str) -> str:
    folder = folder_of(path)
    return "" if folder == BASE else folder.partition("/")[0]


def mod_note(mod: Installed) -> str:
    kind = "Example" if mod.is_example else "Folder" if mod.is_editable else "Zip"
    if mod.problems:
        return f"{kind} · refused: {counted(len(mod.problems), 'problem')}"
    tables = sum(bool(folder_of(path)) for path in mod.draft.files)
    return f"{kind} · {counted(tables, 'table')}" + (f" · needs {mod.needs}" if mod.needs else "")


def chance(odds: Odds) -> str:
    return f"{odds.ways}/{odds.throws} · {odds.chance:.1%}" if odds.ways else "modified only"


def difference(row: ListedRow) -> str:
    """How a row stands against print."""
    if row.standing != "changed":
        return {"new": "New", "dropped": "Dropped", "unused": "Replaced in this campaign"}.get(
            row.standing, ""
        )
    was = dict(row.was)
    parts = []
    if "effect" in was:
        was.pop("result", None)
    if row.odds and row.odds_were and row.odds.chance != row.odds_were.chance:
        parts.append(f"{row.odds_were.chance:.1%}")
        was = {column: text for column, text in was.items() if column not in ("dice", "min", "max")}
    parts += [
        text if column in ("effect", "result", "value") else f"{column} {text or 'blank'}"
        for column, text in was.items()
    ]
    return f"Was {', '.join(part or 'blank' for part in parts)}"
