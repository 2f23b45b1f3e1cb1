"""What the workshop's two bars say."""

from bomber_campaign.gui.kit.action_bar import Action, Prompt
from bomber_campaign.gui.kit.top_bar import Fact, Masthead
from bomber_campaign.gui.workshop import titles
from bomber_campaign.modding.workspace import Bench


def masthead(bench: Bench) -> Masthead:
    mod, problems = bench.mod, len(bench.problems)
    facts = [Fact("Open", mod.title if mod else titles.PRINTED, mod.description if mod else "")]
    if mod:
        state = titles.counted(problems, "problem") if problems else "Fit to fly"
        facts += [Fact("Check", state, alert=bool(problems)), Fact("Known as", mod.name, str(mod.path))]
    return Masthead("Workshop", "Change any chart, and try it", facts=tuple(facts))


def tables_prompt(bench: Bench, news: str) -> Prompt:
    mod = bench.mod
    if mod is None:
        said = "These are the printed tables.", "A mod holds only the ones that you change."
        primary = Action("make_mod", "Make a mod of this")
    elif not mod.is_editable:
        said = f"{'An example' if mod.is_example else 'A zip'} is not changed in place.", mod.description
        primary = Action("copy_mod", "Copy it to edit", enabled=bool(mod.draft.files))
    elif bench.is_own:
        said = "Edit it here, or in a spreadsheet.", "It is read again each time you save."
        primary = Action("open_file", "Open in a spreadsheet")
    else:
        said = "This table is not in your mod.", "Add it, to change it."
        primary = Action("add_file", "Add it to the mod")
    return _prompt(bench, news or said[0], said[1], primary)


def practice_prompt(bench: Bench, news: str, fault: str) -> Prompt:
    ready = not bench.problems and not fault
    detail = fault or "A new crew flies it, and nothing is saved."
    return _prompt(bench, news or "Try one mission.", detail, Action("fly", "Fly it", enabled=ready))


def compare_prompt(bench: Bench, news: str) -> Prompt:
    return _prompt(bench, news or "See what the mod does.", "The autopilot flies with it, and without.", None)


def _prompt(bench: Bench, headline: str, detail: str, primary: Action | None) -> Prompt:
    if bench.problems:
        headline, detail = "This mod is refused until it is put right.", "Choose a problem to go to its cell."
    actions = (
        Action("leave", "Back", "Esc"),
        Action("install", "Install a zip", tip="Add a mod that someone has sent you"),
        Action("open_folder", "Show the folder"),
        Action("export", "Export a zip", tip="Pack this mod to send", enabled=bool(bench.sound_mods)),
    )
    return Prompt(headline, detail, primary, actions)
