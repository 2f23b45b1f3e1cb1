"""The options that choose the rules, which several commands share."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from bomber_campaign.autopilot.policy import POLICIES
from bomber_campaign.charts.house.choosing import check_options, stock_option_names
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables, no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.layers import theatre_ids
from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.cli.commands import PATH
from bomber_campaign.modding.checking import check_mods
from bomber_campaign.modding.opening import open_mod
from bomber_campaign.referee.session import fresh_seed
from bomber_campaign.rules.flight.briefing import find_target
from bomber_campaign.saves.savefile import BadSave

DEFAULT_THEATRE = "eighth"
DEFAULT_POLICY = "plain"

mod_option = click.option(
    "--mod", "mods", multiple=True, type=PATH, metavar="FOLDER", help="A mod; later ones win."
)
target_option = click.option("--target", metavar="NAME", help="Skip the target roll.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


class Rules(Struct, frozen=True):
    """As given: None or empty where the command line was silent."""

    theatre: str | None
    options: tuple[str, ...]
    mods: tuple[Mod, ...]
    seed: int | None
    policy: str | None
    aircraft: str = ""

    def load(self) -> Theatre:
        if self.mods and (problems := check_mods(self.mods)):
            raise BadTables(problems)
        theatre_id, known = self.theatre or DEFAULT_THEATRE, theatre_ids(self.mods)
        if theatre_id not in known:
            raise click.BadParameter(no_such("campaign", theatre_id, known), param_hint="--theatre")
        theatre = load_theatre(theatre_id, self.mods)
        if self.aircraft and fold(self.aircraft) not in map(fold, theatre.types):
            cause = no_such("aircraft", self.aircraft, theatre.types)
            raise click.BadParameter(f"{theatre_id} has {cause}", param_hint="--aircraft")
        theatre = theatre.flying(self.aircraft)
        try:
            check_options(theatre.house, self.options)
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--option") from error
        return theatre.under(self.options)

    def seed_or_random(self) -> int:
        return fresh_seed() if self.seed is None else self.seed


@contextmanager
def bad_data_reported() -> Iterator[None]:
    """Bad tables and bad files end the command with their cause and status 1."""
    try:
        yield
    except (BadTables, BadSave) as error:
        raise click.ClickException(str(error)) from error


def with_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Add the shared options to a command, which gets them as its first argument."""

    @click.option("--theatre", metavar="ID", help=f"The campaign. [default: {DEFAULT_THEATRE}]")
    @click.option("--option", multiple=True, metavar="ID", help="An optional rule; the manual lists them.")
    @click.option("--aircraft", metavar="TYPE", help="The type to fly, if not the campaign's.")
    @mod_option
    @click.option("--seed", type=int, help="Fixes the dice and the names.")
    @click.option(
        "--policy", type=click.Choice(list(POLICIES)), help=f"Who decides. [default: {DEFAULT_POLICY}]"
    )
    @functools.wraps(command)
    def gathered(
        theatre: str | None,
        option: tuple[str, ...],
        aircraft: str | None,
        mods: tuple[Path, ...],
        seed: int | None,
        policy: str | None,
        **rest: Any,
    ) -> None:
        with bad_data_reported():
            chosen = tuple(each for each in dict.fromkeys((*stock_option_names(), *option)) if each in option)
            command(
                Rules(
                    theatre and theatre.casefold(),
                    chosen,
                    tuple(map(open_mod, mods)),
                    seed,
                    policy,
                    aircraft or "",
                ),
                **rest,
            )

    return gathered


def named_target(theatre: Theatre, name: str | None) -> Target | None:
    try:
        return None if name is None else find_target(theatre, name)
    except LookupError as error:
        raise click.BadParameter(str(error), param_hint="--target") from error
