"""The `simulate` command: many independent missions, and their means."""

import json
import sys
from concurrent.futures import BrokenExecutor

import click

from bomber_campaign.autopilot.study import simulation
from bomber_campaign.autopilot.study.simulation import CAME_HOME, Losses, Tally, Trial
from bomber_campaign.autopilot.study.workers import cores
from bomber_campaign.cli.rule_flags import (
    DEFAULT_POLICY,
    Rules,
    json_option,
    named_target,
    target_option,
    with_rules,
)

_MOST_JOBS = 61
"""All that Windows allows."""

_SHARES = {"victory": "Victories", "draw": "Draws", "defeat": "Defeats", "aircraft_lost": "Aircraft lost"}
_COUNTS = {"kills": "Kills a mission", "crew_lost": "Men lost a mission"}
_CAUSES = {
    CAME_HOME: "None: the aircraft came home",
    "abandoned": "Abandoned over base",
    "airframe": "Airframe broke up",
    "bombs": "Bombs went off",
    "burst": "Flak burst inside",
    "choice": "Came down by choice",
    "engines": "Engines stopped",
    "fuel": "Out of fuel",
    "landing": "Bad landing",
    "mountains": "Forced low over mountains",
    "systems": "Systems failed",
    "too_low": "Too low for the mountains",
}


@click.command()
@with_rules
@click.option("--missions", type=click.IntRange(min=1), required=True, help="How many to fly.")
@click.option("--mission", type=click.IntRange(min=1), help="Fly only this number of the tour.")
@target_option
@click.option("--jobs", type=click.IntRange(min=1), help="Processes to use. [default: one for each core]")
@json_option
def simulate(
    rules: Rules, missions: int, mission: int | None, target: str | None, jobs: int | None, as_json: bool
) -> None:
    """Fly many missions, each with a new crew, and print the means."""
    theatre = rules.load()
    named_target(theatre, target)
    trial = Trial(
        theatre=theatre.id,
        aircraft=rules.aircraft,
        mods=rules.mods,
        options=rules.options,
        policy=rules.policy or DEFAULT_POLICY,
        seed=rules.seed_or_random(),
        mission=mission,
        target=target or "",
    )
    tally = _fly(trial, missions, min(jobs or cores(), _MOST_JOBS))
    click.echo(
        json.dumps(_summary(trial, tally)) if as_json else _report(theatre.campaign.name, trial, tally)
    )


def _fly(trial: Trial, missions: int, jobs: int) -> Tally:
    with click.progressbar(
        length=missions, label="Flying", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        try:
            return simulation.simulate(trial, missions, jobs, bar.update)
        except BrokenExecutor as error:
            raise click.ClickException("a worker process was stopped from outside; try --jobs 1") from error


def _summary(trial: Trial, tally: Tally) -> dict[str, object]:
    means = {name: {"mean": each.mean, "error": each.error} for name, each in tally.measures.items()}
    return {"missions": tally.missions, "seed": trial.seed, **means}


def _report(campaign: str, trial: Trial, tally: Tally) -> str:
    measures = tally.measures
    causes = {
        cause: _CAUSES.get(cause, cause.replace("_", " ").capitalize()) for cause in tally.by_cause.missions
    }
    return "\n".join(
        [
            f"{campaign}: {tally.missions:,} flown by the {trial.policy} policy, seed {trial.seed}",
            "",
            f"{'':<20}{'Mean':>8}  Standard error",
            *(
                f"{words:<20}{measures[n].mean:>8.1%}  ± {measures[n].error:.1%}"
                for n, words in _SHARES.items()
            ),
            *(
                f"{words:<20}{measures[n].mean:>8.2f}  ± {measures[n].error:.2f}"
                for n, words in _COUNTS.items()
            ),
            "",
            *_table("Losses by target", tally.by_target, {name: name for name in tally.by_target.missions}),
            "",
            *_table("Losses by cause", tally.by_cause, causes),
        ]
    )


def _table(title: str, losses: Losses, names: dict[str, str]) -> list[str]:
    """Costliest first. The order never depends on which batch came in first."""
    width, all_men = max(map(len, [title, *names.values()])), losses.men.total() or 1
    lines = [f"{title:<{width}}  Missions  Defeats  Men lost  A mission  Share"]
    for key in sorted(names, key=lambda key: (-losses.men[key], key)):
        missions, men = losses.missions[key], losses.men[key]
        counts = f"{missions:>8,}  {losses.aircraft[key]:>7,}  {men:>8,}"
        lines.append(f"{names[key]:<{width}}  {counts}  {men / missions:>9.2f}  {men / all_men:>5.0%}")
    return lines
