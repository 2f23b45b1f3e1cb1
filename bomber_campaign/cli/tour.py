"""The `tour` command: the autopilot starts or continues a saved tour."""

from contextlib import closing
from pathlib import Path

import click
from msgspec.structs import replace

from bomber_campaign.autopilot.policy import POLICIES, Policy
from bomber_campaign.campaign.founding import MOST_BOMBERS, TourPlan, found, results_so_far
from bomber_campaign.campaign.orders.order_file import open_order
from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.campaign.recruits import squadron_name
from bomber_campaign.campaign.roster_file import open_roster
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.cli.commands import PATH
from bomber_campaign.cli.return_flag import check_return_file, return_option, save_return
from bomber_campaign.cli.rule_flags import DEFAULT_POLICY, Rules, order_option, tidied_name, with_rules
from bomber_campaign.english import listed
from bomber_campaign.files import is_there
from bomber_campaign.rules.flight.briefing import tour_length
from bomber_campaign.saves.kept_returns import read_kept
from bomber_campaign.saves.saved_tour import SavedTour, fly_next_mission
from bomber_campaign.saves.savefile import SaveFile, damage_reported

_ADVICE = "It holds the tour as last saved: make room, or copy it elsewhere, and run this again."
_KEPT = ". The tour keeps the return: in the game, choose Return by post from the Mission menu."


@click.command()
@click.argument("save", type=PATH)
@with_rules
@click.option("--missions", type=click.IntRange(min=0), help="Stop at so many counted missions in all.")
@click.option(
    "--bombers", type=click.IntRange(1, MOST_BOMBERS), help="Fly a squadron of so many. [default: 1]"
)
@click.option("--roster", type=PATH, metavar="FILE", help="A new tour's crew (CSV).")
@click.option("--from-mission", type=click.IntRange(min=1), help="Begin a new tour at this mission.")
@order_option
@click.option("--bomber", "name", metavar="NAME", help="A new tour's bomber, or in a squadron whose return.")
@return_option
def tour(
    rules: Rules,
    save: Path,
    missions: int | None,
    bombers: int | None,
    roster: Path | None,
    from_mission: int | None,
    order_file: Path | None,
    name: str | None,
    return_file: Path | None,
) -> None:
    """Let the autopilot start or continue the tour in SAVE."""
    if order_file and missions is not None:
        raise click.UsageError("--order flies that one mission, so --missions cannot be given with it.")
    check_return_file(return_file, order_file, save, roster)
    if not is_there(save):
        flown = SavedTour.create(save, _plan(rules, bombers, roster, from_mission or 1, order_file, name))
    elif roster or from_mission:
        raise click.UsageError(
            f"--roster and --from-mission are for a new tour, and {save} is there already."
        )
    else:
        flown = SavedTour.open(save)
    with closing(flown):
        _refuse_conflicts(flown, rules, bombers)
        crew = _crew_named(flown, name)
        policy = POLICIES.get(rules.policy or flown.info.policy, POLICIES[DEFAULT_POLICY])()
        if order_file:
            _give_orders(flown, order_file)
            _fly(flown, policy)
        if return_file and (sent := read_kept(flown.file.db, flown.last_missions[crew].id)):
            save_return(sent, return_file, _KEPT)
        while not order_file and flown.standing.counted < (
            flown.info.length if missions is None else missions
        ):
            _fly(flown, policy)
        flown.file.secure()
        _stop_unless_safe(flown.file)
        click.echo(_standing(flown))


def _fly(flown: SavedTour, policy: Policy) -> None:
    with damage_reported(flown.file.path):
        fly_next_mission(flown, policy)
    _stop_unless_safe(flown.file)
    click.echo(_report(flown))


def _crew_named(flown: SavedTour, name: str | None) -> int:
    """By its bomber's name; without one, the first that the player flies."""
    crews = {flown.bomber_of(crew).name: crew for crew in flown.formation}
    named = (crew for hers, crew in crews.items() if fold(hers) == fold(name or ""))
    if (crew := flown.watched if name is None else next(named, None)) is None:
        raise click.BadParameter(f"this tour flies {listed(list(crews))}", param_hint="--bomber")
    return crew


def _give_orders(flown: SavedTour, path: Path) -> None:
    """A mission that was broken off is flown on, if it is this very order's."""
    order = open_order(path, flown.fit_orders)
    if flown.can_withdraw_briefing:
        flown.withdraw_briefing()
    if not flown.raid_in_hand:
        flown.give_orders(order)
    elif flown.raids[-1].orders != order:
        finish = f"--missions {flown.next_number}"
        raise click.ClickException(f"{flown.file.path} has a mission in the air. Finish it first: {finish}")


def _stop_unless_safe(file: SaveFile) -> None:
    """A tour that has had to move is not flown on, since SAVE is no longer where it is."""
    problems = [file.take_news(), file.trouble and f"{file.path}: {file.trouble}. {_ADVICE}"]
    if any(problems):
        raise click.ClickException(" ".join(filter(None, problems)))


def _plan(
    rules: Rules,
    bombers: int | None,
    roster: Path | None,
    first: int,
    order_file: Path | None,
    name: str | None,
) -> TourPlan:
    """Every file is checked here, so that a mistake in one leaves no save behind."""
    rules = rules.under_order(order_file)[0] if order_file else rules
    theatre, seed = rules.load(), rules.seed_or_random()
    if first > (length := tour_length(theatre, rules.options)):
        raise click.BadParameter(f"this tour has {length} missions", param_hint="--from-mission")
    plan = TourPlan(
        theatre.id,
        seed,
        rules.options,
        rules.mods,
        policy=rules.policy or DEFAULT_POLICY,
        aircraft=rules.aircraft,
        bombers=bombers or 1,
        earlier=results_so_far(draws=first - 1),
    )
    if roster:
        own = open_roster(roster, theatre, Chance(f"{seed}/roster"), bombers or MOST_BOMBERS)
        names = dict(enumerate(own.bombers, 1))
        plan = replace(plan, crew=own.men, formation=names, bombers=bombers or len(names) or 1)
    if name is not None and fold(name) not in map(fold, plan.formation.values()):
        plan = replace(plan, formation=plan.formation | {1: tidied_name(name)})
    if plan.bombers > 1:
        plan = replace(plan, name=squadron_name(Chance(f"{seed}/squadron")))
    if order_file:
        open_order(order_file, found(theatre, plan).fit_orders)
    return plan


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
    if kept := [what for conflict, what in conflicts if conflict]:
        raise click.UsageError(
            f"{flown.file.path} was started with {'; '.join(kept)}. A tour keeps its rules."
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
