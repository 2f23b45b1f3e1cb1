"""The `tour` command: the autopilot starts or continues a saved tour."""

from contextlib import closing
from pathlib import Path

import click

from bomber_campaign.autopilot.policy import POLICIES
from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.campaign.tour import MOST_BOMBERS, TourPlan
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.cli.commands import PATH
from bomber_campaign.cli.rule_flags import DEFAULT_POLICY, Rules, with_rules
from bomber_campaign.files import is_there
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from bomber_campaign.saves.savefile import SaveFile, damage_reported

_ADVICE = "It holds the tour as last saved: make room, or copy it elsewhere, and run this again."


@click.command()
@click.argument("save", type=PATH)
@with_rules
@click.option("--missions", type=click.IntRange(min=0), help="Stop at so many counted missions in all.")
@click.option(
    "--bombers", type=click.IntRange(1, MOST_BOMBERS), help="Fly a squadron of so many. [default: 1]"
)
def tour(rules: Rules, save: Path, missions: int | None, bombers: int | None) -> None:
    """Let the autopilot start or continue the tour in SAVE."""
    with closing(SavedTour.open(save) if is_there(save) else _start(save, rules, bombers or 1)) as flown:
        _refuse_conflicts(flown, rules, bombers)
        policy = POLICIES.get(rules.policy or flown.info.policy, POLICIES[DEFAULT_POLICY])()
        while flown.standing.counted < (flown.info.length if missions is None else missions):
            with damage_reported(save):
                fly_next_mission(flown, policy)
            _stop_unless_safe(flown.file)
            click.echo(_report(flown))
        flown.file.secure()
        _stop_unless_safe(flown.file)
        click.echo(_standing(flown))


def _stop_unless_safe(file: SaveFile) -> None:
    """A tour that has had to move is not flown on, since SAVE is no longer where it is."""
    problems = [file.take_news(), file.trouble and f"{file.path}: {file.trouble}. {_ADVICE}"]
    if any(problems):
        raise click.ClickException(" ".join(filter(None, problems)))


def _start(save: Path, rules: Rules, bombers: int) -> SavedTour:
    policy = rules.policy or DEFAULT_POLICY
    return SavedTour.create(
        save,
        TourPlan(
            rules.load().id,
            rules.seed_or_random(),
            rules.options,
            rules.mods,
            policy=policy,
            aircraft=rules.aircraft,
            bombers=bombers,
        ),
    )


def _refuse_conflicts(flown: SavedTour, rules: Rules, bombers: int | None) -> None:
    info = flown.info
    same_mods = [mod.files for mod in rules.mods] == [mod.files for mod in flown.mods]
    conflicts = (
        (rules.theatre not in (None, info.theatre), f"--theatre {info.theatre}"),
        (rules.seed is not None and str(rules.seed) != info.seed, f"--seed {info.seed}"),
        (
            fold(rules.aircraft) not in ("", fold(flown.theatre.campaign.aircraft)),
            f"the {flown.theatre.campaign.aircraft}",
        ),
        (bombers not in (None, len(flown.crews)), f"--bombers {len(flown.crews)}"),
        (
            rules.options and set(rules.options) != set(info.options),
            f"the options: {', '.join(info.options) or 'none'}",
        ),
        (
            rules.mods and not same_mods,
            f"its own copy of: {', '.join(mod.name for mod in flown.mods) or 'no mod'}",
        ),
    )
    if found := [what for conflict, what in conflicts if conflict]:
        raise click.UsageError(
            f"{flown.file.path} was started with {'; '.join(found)}. A tour keeps its rules."
        )


def _report(flown: SavedTour) -> str:
    """The raid just flown, and in a squadron each bomber's part in it."""
    raid, names = flown.raids[-1], {bomber.id: bomber.name for bomber in flown.aircraft}
    heading = f"{raid.number}, {raid.date}, {raid.target}: {_result(raid)}"
    if not flown.is_squadron:
        return f"Mission {heading}"
    bombers = (f"  {names[each.aircraft_id]}: {_result(each)}" for each in flown.last_missions.values())
    return "\n".join([f"Raid {heading}", *bombers])


def _result(flown: RaidRow | MissionRow) -> str:
    return f"{flown.result}{'' if flown.counts else ' (not counted)'}"


def _standing(flown: SavedTour) -> str:
    results, verdict = flown.standing.results, flown.standing.verdict
    tally = ", ".join(f"{name} {results.count(name)}" for name in ("victory", "draw", "defeat"))
    ending = f" The tour is {verdict}." if verdict else ""
    word = "raids" if flown.is_squadron else "missions"
    return f"{flown.info.name}: {len(results)} of {flown.info.length} {word} ({tally}).{ending}"
