"""What each optional rule does to a mission: python benchmarks/options.py

It writes docs/options.md, and takes about ten minutes.
"""

from functools import cache
from math import hypot

from bomber_campaign.autopilot.study.simulation import Trial, simulate
from bomber_campaign.autopilot.study.workers import cores as core_count
from bomber_campaign.charts.house.choosing import options_for, with_needs
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.paths import DOCS

MISSIONS = 10_000
MEASURES = {"aircraft_lost": (100, 1), "crew_lost": (1, 2), "victory": (100, 1)}
"""What each is multiplied by, and its decimals."""
MEASURED_IN = {"liberation": "liberator", "neutral_landing": "b17g", "escort_range": "b17g"}
"""Where the first campaign's dates or targets would leave the rule nothing to do."""

INTRODUCTION = f"""# The optional rules

Tick them under **Choose rules**, or give their ids to `--option`. The printed game's are
[told in full](campaigns.md#optional-rules) with the campaigns, and [Variants](variants.md) has our rulings
on the published ones. Our own are [the airfield](airfield.md) and
[bombing on the leader](squadron.md#the-rules).

The figures are what each adds, over {MISSIONS:,} missions flown by `best` with new crews, in a
campaign and aircraft that it is offered for: aircraft lost and victories in points of per cent, and men
lost a mission. Bold is more than two standard errors, which is about 1.2 points or 0.1 men.
[Some show nothing](variants.md#rules-that-hardly-show), and why. A rule with no figures acts only in a
tour; the airfield is [measured over whole tours](airfield.md#balance). `python benchmarks/options.py`
writes this page from the tables.
"""


@cache
def measured(theatre, aircraft, options):
    trial = Trial(theatre=theatre, aircraft=aircraft, options=options, policy="best", seed=1)
    return simulate(trial, MISSIONS, core_count()).measures


def first_offers():
    theatres, offers = [load_theatre(each) for each in theatre_ids()], {}
    others = [(theatre, name) for theatre in theatres for name in theatre.types]
    for theatre, aircraft in [(theatre, "") for theatre in theatres] + others:
        for row in options_for(theatre.flying(aircraft)):
            if MEASURED_IN.get(row.option, theatre.id) == theatre.id:
                offers.setdefault(row.option, (row, theatre.flying(aircraft), aircraft))
    return offers.values()


def differences(row, theatre, aircraft):
    if row.tours_only:
        return [""] * (len(MEASURES) + 1)
    ticked = tuple(with_needs(theatre.house, [row.option]))
    without = measured(theatre.id, aircraft, tuple(each for each in ticked if each != row.option))
    with_it, cells = measured(theatre.id, aircraft, ticked), [f"`{theatre.id}` {aircraft}".strip()]
    for name, (scale, decimals) in MEASURES.items():
        added = with_it[name].mean - without[name].mean
        shown = f"{added * scale:+z.{decimals}f}".replace("-", "\N{MINUS SIGN}")
        cells.append(
            f"**{shown}**" if abs(added) > 2 * hypot(with_it[name].error, without[name].error) else shown
        )
    return cells


def page():
    offers, lines = first_offers(), [INTRODUCTION]
    for group in dict.fromkeys(row.group for row, *_ in offers):
        lines += [
            f"## {group}\n",
            "| Rule | What it does | From | In | Lost | Men | Victories |",
            "|---" * 7 + "|",
        ]
        for row, theatre, aircraft in (each for each in offers if each[0].group == group):
            cells = [
                f"{row.name} `{row.option}`",
                row.meaning,
                row.credit,
                *differences(row, theatre, aircraft),
            ]
            lines.append(f"| {' | '.join(cells)} |")
            print(lines[-1], flush=True)
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    (DOCS / "options.md").write_text(page(), encoding="utf-8", newline="\n")
