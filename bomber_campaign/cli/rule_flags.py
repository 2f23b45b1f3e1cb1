"""The options that choose the rules, which several commands share."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from msgspec import Struct
from msgspec.structs import replace

from bomber_campaign.autopilot.policy import POLICIES
from bomber_campaign.campaign.orders.field_order import BadOrder, FieldOrder
from bomber_campaign.campaign.orders.fitting import fit
from bomber_campaign.campaign.orders.order_file import open_order
from bomber_campaign.campaign.roster import tidy_name
from bomber_campaign.charts.house.choosing import check_options, stock_option_names
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables, no_such
from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.charts.reading.cells import fold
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
order_option = click.option("--order", "order_file", type=PATH, metavar="FILE", help="A field order to fly.")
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

    def under_order(self, path: Path) -> tuple["Rules", FieldOrder]:
        """The order's rules, where the command line is silent. Raises BadOrder if the two disagree."""

        def fitted(order: FieldOrder) -> FieldOrder:
            if self.mods and (problems := check_mods(self.mods)):
                raise BadTables(problems)
            order = fit(order, mods=self.mods)
            return fit(order, self._following(order).load(), self.mods)

        order = open_order(path, fitted)
        return self._following(order), order

    def _following(self, order: FieldOrder) -> "Rules":
        return replace(
            self,
            theatre=self.theatre or order.theatre,
            options=self.options or in_stock_order(order.options),
            aircraft=self.aircraft or order.aircraft,
        )

    def seed_or_random(self) -> int:
        return fresh_seed() if self.seed is None else self.seed


@contextmanager
def bad_data_reported() -> Iterator[None]:
    """Bad tables and bad files end the command with their cause and status 1."""
    try:
        yield
    except (BadTables, BadSave, BadOrder) as error:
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
            command(
                Rules(
                    theatre and theatre.casefold(),
                    in_stock_order(option),
                    tuple(map(open_mod, mods)),
                    seed,
                    policy,
                    aircraft or "",
                ),
                **rest,
            )

    return gathered


def in_stock_order(options: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in dict.fromkeys((*stock_option_names(), *options)) if each in options)


def tidied_name(name: str) -> str:
    try:
        return tidy_name(name)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--bomber") from error


def named_target(theatre: Theatre, name: str | None) -> Target | None:
    try:
        return None if name is None else find_target(theatre, name)
    except LookupError as error:
        raise click.BadParameter(str(error), param_hint="--target") from error
