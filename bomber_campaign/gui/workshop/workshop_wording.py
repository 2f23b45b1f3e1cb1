"""What the workshop calls things, and what its two bars say."""

from pathlib import PurePosixPath

from bomber_campaign.charts.mods import BASE, TABLETOP, folder_of
from bomber_campaign.charts.reading.workbooks import workbook_of
from bomber_campaign.english import capital, plural
from bomber_campaign.gui.kit.action_bar import Action, Prompt
from bomber_campaign.gui.kit.top_bar import Fact, Masthead
from bomber_campaign.modding.installed import InstalledMod
from bomber_campaign.modding.listing import ListedRow, RowOdds
from bomber_campaign.modding.workspace import Workspace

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


def mod_note(mod: InstalledMod) -> str:
    kind = "Example" if mod.is_example else "Folder" if mod.is_editable else "Zip"
    if mod.problems:
        return f"{kind} · refused: {counted(len(mod.problems), 'problem')}"
    tables = sum(bool(folder_of(path)) for path in mod.draft.files)
    return f"{kind} · {counted(tables, 'table')}" + (f" · needs {mod.needs}" if mod.needs else "")


def chance(odds: RowOdds) -> str:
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
        was = {column: text for column, text in was.items() if column not in ("dice", "min", "max", "roll")}
    parts += [
        text if column in ("effect", "result", "value") else f"{column} {text or 'blank'}"
        for column, text in was.items()
    ]
    return f"Was {', '.join(part or 'blank' for part in parts)}"


def masthead(workspace: Workspace) -> Masthead:
    mod, problems = workspace.mod, len(workspace.problems)
    facts = [Fact("Open", mod.title if mod else PRINTED, mod.description if mod else "")]
    if mod:
        state = counted(problems, "problem") if problems else "Fit to fly"
        state += f", {counted(len(workspace.warnings), 'warning')}" if workspace.warnings else ""
        facts += [Fact("Check", state, alert=bool(problems)), Fact("Known as", mod.name, str(mod.path))]
    return Masthead("Workshop", "Change any chart, and try it", facts=tuple(facts))


def tables_prompt(workspace: Workspace, news: str) -> Prompt:
    mod = workspace.mod
    if mod is None:
        said = "These are the printed tables.", "A mod holds only the ones that you change."
        primary = Action("make_mod", "Make a mod of this")
    elif not mod.is_editable:
        said = f"{'An example' if mod.is_example else 'A zip'} is not changed in place.", mod.description
        primary = Action("copy_mod", "Copy it to edit", enabled=bool(mod.draft.files))
    elif workspace.is_own and (workbook := workbook_of(workspace.path)):
        said = (
            f"This is a sheet of {PurePosixPath(workbook).name}.",
            "Edit it there. It is read at each save.",
        )
        primary = Action("open_file", "Open the workbook")
    elif workspace.is_own:
        said = "Edit it here, or in a spreadsheet.", "It is read again each time you save."
        primary = Action("open_file", "Open in a spreadsheet")
    else:
        said = "This table is not in your mod.", "Add it, to change it."
        primary = Action("add_file", "Add it to the mod")
    return _prompt(workspace, news or said[0], said[1], primary)


def practice_prompt(workspace: Workspace, news: str, fault: str) -> Prompt:
    ready = not workspace.problems and not fault
    detail = fault or "A new crew flies it, and nothing is saved."
    return _prompt(workspace, news or "Try one mission.", detail, Action("fly", "Fly it", enabled=ready))


def compare_prompt(workspace: Workspace, news: str) -> Prompt:
    return _prompt(
        workspace, news or "See what the mod does.", "The autopilot flies with it, and without.", None
    )


def _prompt(workspace: Workspace, headline: str, detail: str, primary: Action | None) -> Prompt:
    if workspace.problems:
        headline, detail = "This mod is refused until it is put right.", "Choose a problem to go to its cell."
    actions = (
        Action("leave", "Back", "Esc"),
        Action("install", "Install a zip", tip="Add a mod that someone has sent you"),
        Action("open_folder", "Show the folder"),
        Action(
            "write_workbook",
            "Make a workbook",
            tip="Start a mod that holds this whole campaign, a sheet for each table",
            enabled=not workspace.problems,
        ),
        Action("export", "Export a zip", tip="Pack this mod to send", enabled=bool(workspace.sound_mods)),
    )
    return Prompt(headline, detail, primary, actions)
