"""The `fly` command: one mission, printed and not saved."""

import json
from pathlib import Path

import click
from msgspec.structs import replace

from bomber_campaign.autopilot.policy import POLICIES
from bomber_campaign.autopilot.script import BadScript, Script, read_script
from bomber_campaign.campaign.orders.field_order import FieldOrder, dice_seed, said_in_full
from bomber_campaign.campaign.orders.fitting import fit_bombers, obey
from bomber_campaign.campaign.post.making_out import begin_return, finish_return, outcome_of
from bomber_campaign.campaign.post.transcript import fly_and_transcribe
from bomber_campaign.campaign.recruits import new_bomber, new_crew
from bomber_campaign.campaign.roster import Airman
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.cli.commands import PATH
from bomber_campaign.cli.return_flag import check_return_file, return_option, save_return
from bomber_campaign.cli.rule_flags import (
    DEFAULT_POLICY,
    Rules,
    json_option,
    named_target,
    order_option,
    target_option,
    tidied_name,
    with_rules,
)
from bomber_campaign.files import cause_of
from bomber_campaign.narration.lines import LogLine, explain
from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.narration.turns_of_phrase import ranked
from bomber_campaign.referee.log import Entry
from bomber_campaign.referee.questions import IllegalAnswer
from bomber_campaign.referee.session import Thrower, seeded
from bomber_campaign.rules.flight.briefing import new_flight
from bomber_campaign.rules.state import Flight


@click.command()
@with_rules
@click.option("--mission", type=click.IntRange(min=1), help="Its number in the tour. [default: 1]")
@target_option
@click.option("--script", "script_file", type=PATH, help="Force dice and answers (TOML).")
@order_option
@click.option("--bomber", "name", metavar="NAME", help="Her name, which an order's place and dice go by.")
@return_option
@json_option
def fly(
    rules: Rules,
    mission: int | None,
    target: str | None,
    script_file: Path | None,
    order_file: Path | None,
    name: str | None,
    return_file: Path | None,
    as_json: bool,
) -> None:
    """Fly one mission with a new crew, and print its log."""
    check_return_file(return_file, order_file, script_file)
    rules, order = rules.under_order(order_file) if order_file else (rules, None)
    theatre, seed = rules.load(), rules.seed_or_random()
    chosen, script = named_target(theatre, target), _read(script_file, theatre)
    if order:
        _refuse_conflicts(order, mission, chosen)
    flight = new_flight(
        theatre,
        mission or (order and order.mission) or 1,
        options=rules.options,
        target=chosen,
        aircraft=script.aircraft,
        experience=script.crew,
        feet=script.rabbits_feet,
    )
    names = Chance(f"{seed}/names")
    crew = {man.role: man for man in new_crew(theatre, names, script.aircraft)}
    bomber = new_bomber(theatre, names, script.aircraft)
    bomber = bomber if name is None else replace(bomber, name=tidied_name(name))
    dice: Chance | Thrower = Chance(f"{seed}/dice")
    if order:
        fit_bombers(order, [bomber])
        obey(order, flight, bomber.name)
        dice = dice if order.seed is None else seeded(dice_seed(order.seed, bomber.name))
    begun = begin_return(order, rules.mods, flight, bomber.name, crew) if order and return_file else None
    narrator = Narrator(crew, bomber.name, str(seed))
    log: list[LogLine] = []

    def heard(entry: Entry) -> None:
        log.append(narrator.tell(entry, flight, 0, len(log), log))

    try:
        transcript = fly_and_transcribe(
            flight, script, POLICIES[rules.policy or DEFAULT_POLICY](), dice, heard
        )
    except (BadScript, IllegalAnswer) as error:
        raise click.ClickException(
            f"{script_file or 'The mission'}: in zone {flight.zone}, {error}"
        ) from error
    if begun and return_file:
        sent = finish_return(begun, transcript, _summary(flight, log, seed))
        save_return(replace(sent, typed_dice=any(script.dice.values())), return_file)
    if order and not as_json:
        click.echo(f"{bomber.name}. {said_in_full(order, bomber.name)}\n")
    click.echo(json.dumps(_summary(flight, log, seed)) if as_json else _story(flight, crew, log, seed))


def _refuse_conflicts(order: FieldOrder, mission: int | None, target: Target | None) -> None:
    if mission and order.mission not in (None, mission):
        raise click.BadParameter(f"the order is for mission {order.mission}", param_hint="--mission")
    if target and target.id != order.target:
        raise click.BadParameter(f"the order is for {order.target}", param_hint="--target")


def _read(path: Path | None, theatre: Theatre) -> Script:
    try:
        return read_script(path.read_text(encoding="utf-8-sig"), theatre) if path else Script()
    except UnicodeError as error:
        raise click.ClickException(f"{path}: it is not UTF-8 text; save it as UTF-8") from error
    except (OSError, BadScript) as error:
        raise click.ClickException(f"{path}: {cause_of(error)}") from error


def _summary(flight: Flight, log: list[LogLine], seed: int) -> dict[str, object]:
    return {
        "seed": seed,
        **outcome_of(flight, [(line.roll, line.zone, line.leg) for line in log if line.roll]),
    }


def _story(flight: Flight, crew: dict[str, Airman], log: list[LogLine], seed: int) -> str:
    lines = [_printed(line) for line in log]
    lines.append("")
    for role, man in flight.crew.items():
        kills = f", {man.kills} destroyed" if man.kills else ""
        fate = str(man.fate).replace("_", " ")
        lines.append(f"  {crew[role].job:<24}{ranked(crew[role]):<34}{fate}{kills}")
    return "\n".join([*lines, "", f"Seed {seed}"]).lstrip("\n")


def _printed(line: LogLine) -> str:
    if line.tone == "heading":
        return f"\n{line.text.upper()}"
    if roll := line.roll:
        return f"  {line.text}  [{roll.chart} ({' '.join(map(str, roll.faces))}) {explain(line)}]"
    return f"  {line.text}"
