"""The `simulate` command: many independent missions or whole tours, and their means."""

import json
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import TypeVar

import click

from bomber_campaign.autopilot.study import simulation
from bomber_campaign.autopilot.study.simulation import CAME_HOME, Losses, Tally, Trial
from bomber_campaign.autopilot.study.workers import cores
from bomber_campaign.campaign.adjutant.whole_tours import TourTally, simulate_tours
from bomber_campaign.campaign.founding import MOST_BOMBERS
from bomber_campaign.cli.rule_flags import (
    DEFAULT_POLICY,
    Rules,
    json_option,
    named_target,
    target_option,
    with_rules,
)
from bomber_campaign.english import counted

T = TypeVar("T")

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
@click.option("--missions", type=click.IntRange(min=1), help="How many to fly, each with a new crew.")
@click.option("--tours", type=click.IntRange(min=1), help="Fly so many whole tours instead.")
@click.option("--bombers", type=click.IntRange(1, MOST_BOMBERS), help="With --tours: a squadron of so many.")
@click.option(
    "--ground",
    type=click.Choice(["first", "best"]),
    help="With --tours: how to choose between raids under airfield. [default: as the policy flies]",
)
@click.option("--mission", type=click.IntRange(min=1), help="Fly only this number of the tour.")
@target_option
@click.option("--jobs", type=click.IntRange(min=1), help="Processes to use. [default: one for each core]")
@json_option
def simulate(
    rules: Rules,
    missions: int | None,
    tours: int | None,
    bombers: int | None,
    ground: str | None,
    mission: int | None,
    target: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Fly many missions or whole tours, and print the means."""
    if (missions is None) == (tours is None):
        raise click.UsageError("Give either --missions or --tours.")
    if tours and (mission or target):
        raise click.UsageError("--mission and --target go with --missions: a tour rolls its own.")
    if missions and (bombers or ground):
        raise click.UsageError("--bombers and --ground go with --tours.")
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
    jobs, campaign = min(jobs or cores(), _MOST_JOBS), theatre.campaign.name
    if tours:
        ground = ground or ("best" if trial.policy == "best" else "first")
        flown = _fly(tours, partial(simulate_tours, trial, tours, bombers or 1, ground, jobs))
        how = f"{f' of {bombers} bombers' * ((bombers or 1) > 1)} flown by the {trial.policy} policy"
        how += f", {ground} on the ground" * bool(flown.offered)
        heading = f"{campaign}: {counted(tours, 'tour')}{how}, seed {trial.seed}"
        click.echo(json.dumps(_tours_summary(trial, flown)) if as_json else _tours_report(heading, flown))
    elif missions:
        tally = _fly(missions, partial(simulation.simulate, trial, missions, jobs))
        click.echo(json.dumps(_summary(trial, tally)) if as_json else _report(campaign, trial, tally))


def _fly(count: int, study: Callable[[Callable[[int], None]], T]) -> T:
    with click.progressbar(
        length=count, label="Flying", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        try:
            return study(bar.update)
        except BrokenExecutor as error:
            raise click.ClickException("a worker process was stopped from outside; try --jobs 1") from error


def _tours_summary(trial: Trial, flown: TourTally) -> dict[str, object]:
    choices = [
        {"kind": kind, "option": option, "offered": offered, "taken": flown.taken[kind, option]}
        for (kind, option), offered in sorted(flown.offered.items())
    ]
    return {
        "tours": len(flown.sums),
        "missions": flown.missions.missions,
        "seed": trial.seed,
        "victory": flown.victory._asdict(),
        "crew_lost": flown.crew_lost._asdict(),
        "verdicts": dict(sorted(flown.verdicts.items())),
        "choices": choices,
    }


def _tours_report(heading: str, flown: TourTally) -> str:
    victory, lost = flown.victory, flown.crew_lost
    verdicts = ", ".join(f"{count:,} {verdict}" for verdict, count in sorted(flown.verdicts.items()))
    choices = [
        f"{f'{kind}: {option}':<32}{offered:>9,}{flown.taken[kind, option] / offered:>7.0%}"
        for (kind, option), offered in sorted(flown.offered.items())
    ]
    return "\n".join(
        [
            heading,
            "",
            f"{'':<20}{'Mean':>8}  Standard error",
            f"{_SHARES['victory']:<20}{victory.mean:>8.1%}  ± {victory.error:.1%}",
            f"{_COUNTS['crew_lost']:<20}{lost.mean:>8.2f}  ± {lost.error:.2f}",
            "",
            f"Over {flown.missions.missions:,} missions. Tours: {verdicts}.",
            *(["", f"{'On the ground':<32}{'Offered':>9}{'Taken':>7}", *choices] if choices else []),
        ]
    )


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
