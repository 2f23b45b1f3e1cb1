"""How often the best policy picks the best option by its own measure: python benchmarks/regret.py [CHOICES]

It samples hard choices from missions in every campaign, and flies each option onward with the same dice.
An option that the policy rules out on principle is not flown: an abort that would not count, or leaving
a man to die. It takes about two minutes of processor time.
"""

import sys
from collections import Counter
from functools import partial
from itertools import count, islice

from simulation import mission, prompts

from bomber_campaign.autopilot.best import prices
from bomber_campaign.autopilot.best.answers import Best
from bomber_campaign.autopilot.measure import Measure
from bomber_campaign.autopilot.onward import fly_onward
from bomber_campaign.autopilot.study.hard_choices import ChoiceStudy
from bomber_campaign.autopilot.study.workers import cores, share_out
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.rules.mission import Mission

FLIGHTS, ROUND = 200, 40
MOST_OF_A_KIND = 0.2


def kind_of(study):
    """What is at issue, or "" if nothing is. Dropping the bombs is no hard choice by itself."""
    names = [option.name for option in study.options if not option.note]
    kinds = [name for name in names if name not in ("", "drop_bombs")]
    return kinds[0] if kinds and len(names) > 1 else ""


def hard_choices(wanted):
    """A mission gives at most one of each kind, the first met or, more often, one acted on."""
    taken = Counter()
    for serial in count():
        met = {}
        for session in prompts(mission(serial)):
            study = ChoiceStudy(session)
            kind = kind_of(study)
            if kind and (kind not in met or (study.suggested and serial % 3)):
                met[kind] = (serial, session.state.theatre.id, study)
        for kind, choice in met.items():
            taken[kind] += 1
            if taken[kind] <= wanted * MOST_OF_A_KIND:
                yield choice


def weigh(serial, theatre, study):
    """What each other option would save, in tenths of a man. It stops early if the pick is far ahead."""
    game, pick = Mission(load_theatre(theatre, ())), study.options[study.suggested]
    others = [(option, Measure()) for option in study.options if option is not pick and not option.note]

    def cost(option, flight):
        return prices.in_tenths(fly_onward(game, study.situation, option, Best().answer, flight))

    for start in range(0, FLIGHTS, ROUND):
        close = [(option, saves) for option, saves in others if saves.mean + 3 * saves.error >= 0]
        for flight in range(start, start + ROUND) if close else ():
            picked = cost(pick, flight)
            for option, saves in close:
                saves.note(picked - cost(option, flight))
    return serial, kind_of(study), pick, others


def main(wanted):
    tasks = (partial(weigh, *choice) for choice in islice(hard_choices(wanted), wanted))
    seen, missed = Counter(), Counter()
    for serial, kind, pick, others in share_out(tasks, cores()):
        seen[kind] += 1
        better = [(saves.mean, option.label) for option, saves in others if saves.mean > 2 * saves.error]
        if better:
            missed[kind] += 1
            saves, label = max(better)
            print(f"mission {serial}: {label} costs {saves / 10:.2f} men less than {pick.label}", flush=True)
    for kind, number in seen.most_common():
        print(f"{kind:<12} {number - missed[kind]} of {number}")
    print(f"within two standard errors of the best: {1 - missed.total() / wanted:.1%} of {wanted}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
