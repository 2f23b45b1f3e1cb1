"""What a squadron costs, and that it changes no odds: python benchmarks/squadron.py --help"""

import contextlib
import io
import math
import os
import statistics
import tempfile
import time
from pathlib import Path

import click

from bomber_campaign.autopilot.policy import POLICIES
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.campaign.orders.field_order import FieldOrder
from bomber_campaign.campaign.roster import DEATHS
from bomber_campaign.cli.tour import tour
from bomber_campaign.rules import events
from bomber_campaign.saves.saved_tour import SavedTour

SIZES = (1, 6, 12)
MEASURES = {
    "Bombers lost": lambda flight: flight.aircraft_fate != "serviceable",
    "Men lost": lambda flight: sum(man.fate != "fit" for man in flight.crew.values()),
    "Men dead": lambda flight: sum(man.fate in DEATHS for man in flight.crew.values()),
}


@click.group()
@click.pass_context
def main(context):
    os.environ["BOMBER_CAMPAIGN_HOME"] = context.with_resource(tempfile.TemporaryDirectory())


@main.command()
@click.option("--seeds", default=3, show_default=True)
def tours(seeds):
    """Whole tours by `tour --policy best`, taking turns, without Python's start."""
    taken = dict.fromkeys(SIZES, 0.0)
    for seed, bombers in [(-1, 1), *((seed, bombers) for seed in range(seeds) for bombers in SIZES)]:
        save = Path(os.environ["BOMBER_CAMPAIGN_HOME"], f"{seed}-{bombers}.tour")
        arguments = [str(save), "--policy", "best", "--seed", str(seed + 1), "--bombers", str(bombers)]
        started = time.process_time()
        with contextlib.redirect_stdout(io.StringIO()):
            tour.main(arguments, standalone_mode=False)
        taken[bombers] += (time.process_time() - started) / seeds * (seed >= 0)  # The first only warms up.
    click.echo(", ".join(f"{bombers}: {seconds:.2f} s" for bombers, seconds in taken.items()))
    click.echo(
        f"Six cost {taken[6] / taken[1]:.2f} times one, and twelve {taken[12] / taken[6]:.2f} times six."
    )


@main.command()
@click.option("--raids", default=150, show_default=True)
@click.option("--number", default=6, show_default=True, help="The raid's place in a tour.")
def losses(raids, number):
    """The middle four of twelve, against as many lone bombers who are ordered to fly in the middle."""
    plan = {"theatre": "eighth", "earlier": ("draw",) * (number - 1)}
    middles, lone, moved = [], [], 0
    for seed in range(raids):
        missions = list(fly(TourPlan(seed=seed, bombers=12, **plan)).values())[4:8]
        moved += sum(any(line.kind in _MOVES for line in each.log) for each in missions)
        middles.append([each.session.state for each in missions])
        for own in range(raids + 4 * seed, raids + 4 * seed + 4):
            alone = fly(TourPlan(seed=own, **plan), FieldOrder(theatre="eighth", place="middle"))
            lone.append([alone[1].session.state])
    for name, measure in MEASURES.items():
        (ours, our_error), (theirs, their_error) = mean_of(middles, measure), mean_of(lone, measure)
        apart = abs(ours - theirs) / math.hypot(our_error, their_error)
        click.echo(
            f"{name}: {ours:.3f} ± {our_error:.3f} in a squadron, {theirs:.3f} ± {their_error:.3f} alone, "
            f"{apart:.1f} standard errors apart"
        )
    click.echo(f"{moved} of {4 * raids} had to take the lead or the tail.")


_MOVES = (events.TAKES_LEAD, events.TAKES_TAIL)


def fly(plan, orders=None):
    with contextlib.closing(SavedTour.create(None, plan)) as flown:
        flown.give_orders(orders)
        raid = flown.brief_raid()
        raid.fly_out(POLICIES["best"](), lambda: None)
        return raid.missions


def mean_of(raids, measure):
    """With its standard error, by raids, since the bombers of one share its target and weather."""
    means = [statistics.mean(map(measure, flights)) for flights in raids]
    return statistics.mean(means), statistics.stdev(means) / math.sqrt(len(means))


@main.command()
@click.option("--bombers", default=6, show_default=True)
@click.option("--raids", default=25, show_default=True)
@click.option("--campaign", default="eighth", show_default=True)
def window(bombers, raids, campaign):
    """A whole tour through the real window, saved to disk, flying the lead by pressing Space."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    import window as timed
    from PySide6.QtWidgets import QApplication

    timed.controller.SETTLING_MS = timed.open_tour.SETTLING_MS = 0
    timed.theme.install(QApplication([]))
    watch, game = timed.Stopwatch(), timed.MainWindow(timed.Settings())
    timed.show_at_the_usual_size(game)
    player = timed.Player(game, watch)
    player.fly_tour(TourPlan(campaign, 0, bombers=bombers), raids, ())
    watch.report(raids)
    player.report()
    click.echo(f"It ends at the {type(game.stage.current).__name__}.")
    game.close()


if __name__ == "__main__":
    main()
