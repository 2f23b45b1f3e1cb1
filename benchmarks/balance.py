"""Whether the airfield meets its three goals: python benchmarks/balance.py [--tours N] [--jobs N]

It writes its figures into docs/airfield.md, and its status is 1 if a goal is missed.
"""

import re
import sys
from math import hypot

import click

from bomber_campaign.autopilot.study.simulation import Trial
from bomber_campaign.autopilot.study.workers import cores
from bomber_campaign.campaign.adjutant.whole_tours import simulate_tours
from bomber_campaign.charts.mods import read_mod
from bomber_campaign.paths import DOCS, TABLES

CAMPAIGNS = ("eighth", "lancaster")
NEAR_ENOUGH, WORTH_CHOOSING = 0.15, 0.15
RAREST, COMMONEST = 1 / 20, 4 / 5
FIGURES = re.compile(r"(<!-- balance -->\n).*(<!-- /balance -->)", re.DOTALL)


def fly(campaign, mods, tours, jobs):
    """Without the option, then taking the first of each choice, then choosing well."""
    ways = (((), "first"), (("airfield",), "first"), (("airfield",), "best"))
    trials = ((Trial(theatre=campaign, mods=mods, options=o, policy="best", seed=1), how) for o, how in ways)
    return [simulate_tours(trial, tours, ground=how, jobs=jobs) for trial, how in trials]


def change(before, after):
    """With its standard error."""
    ratio = after.mean / before.mean
    return ratio - 1, ratio * hypot(before.error / before.mean, after.error / after.mean)


def marked(text, met):
    return text.replace("-", "\N{MINUS SIGN}") + ("" if met else " **missed**")


def goals(without, first, best):
    one, two = change(without.crew_lost, first.crew_lost), change(first.crew_lost, best.crew_lost)
    return {
        "Men lost a mission, without the option": f"{without.crew_lost.mean:.2f}",
        "Taking the first of each choice": f"{first.crew_lost.mean:.2f}",
        "Choosing well": f"{best.crew_lost.mean:.2f}",
        "**1.** First against without": marked(f"{one[0]:+.0%} ± {one[1]:.0%}", abs(one[0]) <= NEAR_ENOUGH),
        "**2.** Well against first": marked(f"{two[0]:+.0%} ± {two[1]:.0%}", two[0] <= -WORTH_CHOOSING),
        "**2.** Victories, first and well": marked(
            f"{first.victory.mean:.0%}, {best.victory.mean:.0%}", best.victory.mean >= first.victory.mean
        ),
        **{
            f"**3.** {kind.capitalize()}: {option.replace('_', ' ')}": marked(
                f"{(share := best.taken[kind, option] / offered):.0%}", RAREST <= share <= COMMONEST
            )
            for (kind, option), offered in sorted(best.offered.items())
        },
    }


def table(columns, tours):
    rows = dict.fromkeys(row for column in columns.values() for row in column)
    lines = [["", *columns], ["---"] * (len(columns) + 1)]
    lines += [[row, *(column.get(row, "not offered") for column in columns.values())] for row in rows]
    heading = (
        f"Each figure is of {tours:,} whole tours of one bomber, with seed 1. ± is one standard error.\n\n"
    )
    return heading + "".join(f"| {' | '.join(line)} |\n" for line in lines)


@click.command()
@click.option("--tours", type=click.IntRange(min=2), default=400, show_default=True)
@click.option("--jobs", type=click.IntRange(min=1), default=cores())
def main(tours, jobs):
    historical, columns = (read_mod(TABLES / "examples" / "historical-odds"),), {}
    for campaign in CAMPAIGNS:
        for name, mods in ((f"`{campaign}`", ()), (f"`{campaign}`, Historical odds", historical)):
            columns[name] = goals(*fly(campaign, mods, tours, jobs))
            print(name, *(f"  {row}: {cell}" for row, cell in columns[name].items()), sep="\n", flush=True)
    figures, page = table(columns, tours), DOCS / "airfield.md"
    text = FIGURES.sub(lambda found: found[1] + figures + found[2], page.read_text(encoding="utf-8"))
    page.write_text(text, encoding="utf-8", newline="\n")
    sys.exit("missed" in figures)


if __name__ == "__main__":
    main()
