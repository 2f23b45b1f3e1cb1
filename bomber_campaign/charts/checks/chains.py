"""Prove that every chain of follow-up rolls ends, and that each step has what it needs."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from bomber_campaign.charts.chart import Chart, Charts, Row
from bomber_campaign.charts.house.house_rules import Swap
from bomber_campaign.charts.problems import Problems
from bomber_campaign.charts.schema.contracts import DAMAGE, NO_SHELL, ON_THE_GROUND

MOST_ROLLS_A_SHELL = 60
GROUNDED = "grounded"
_EVERYTHING = frozenset({"section", "wing", "engine", "tank", NO_SHELL})
"""What a chart or row that has already been reported is taken to settle."""


Swaps = Mapping[str, Sequence[Swap]]


def next_chart(charts: Charts, chart: Chart, chart_id: str) -> Chart | None:
    """A follow-up is rolled in the same case if it has one."""
    cases = charts.get(chart_id, {})
    return cases.get(chart.case) or cases.get("")


def final_rows(
    charts: Charts, chart: Chart, natural_only: bool = False, swaps: Swaps | None = None
) -> Iterator[Row]:
    """The rows on which a roll can come to rest, through any rows that only say to roll another."""
    queue, seen = [chart], {chart}
    for each in queue:
        for swap in swaps.get(each.id, ()) if swaps else ():
            other = (
                charts.get(swap.use, {}).get(swap.case) if swap.case else next_chart(charts, each, swap.use)
            )
            if other and other not in seen:
                seen.add(other)
                queue.append(other)
        for row in dict.fromkeys(each.outcomes) if natural_only else each.rows:
            follow_up = next_chart(charts, each, row.instead) if row.instead else None
            if follow_up is None:
                yield Row(row.low, row.high, row.result, (), row.place) if row.instead else row
            elif follow_up not in seen:
                seen.add(follow_up)
                queue.append(follow_up)


def check_ends(
    charts: Charts, chart: Chart, problems: Problems, ends: Callable[[Row], bool] = bool, why: str = ""
) -> None:
    """A row whose effect could not be read, or that leads to a faulty chart, is given the benefit."""
    if not any(not row.effects or ends(row) for row in final_rows(charts, chart, natural_only=True)):
        problems.add(
            chart.rows[0].place, "effect", f"endless chain: {chart.id} would be rolled for ever{why}"
        )


def check_follow_ups(charts: Charts, faulty: Collection[str], problems: Problems) -> None:
    for chart in (chart for cases in charts.values() for chart in cases.values()):
        check_ends(charts, chart, problems)
        for row in chart.rows:
            for name in (effect.words[0] for effect in row.effects if effect.verb == "roll"):
                if charts.get(name) and name not in faulty and not next_chart(charts, chart, name):
                    problems.add(
                        row.place, "effect", f"{name} needs rows with a blank case to be a follow-up"
                    )


def _lack(name: str, settled: frozenset[str]) -> str:
    needs = DAMAGE.verbs[name].needs
    if GROUNDED in settled and name not in ON_THE_GROUND:
        return f"on the ground, where the effects are {', '.join(ON_THE_GROUND)}"
    if not needs or needs in settled:
        return ""
    return (
        f"from a shell, but only {needs} may" if needs == NO_SHELL else f"before any {needs} has been picked"
    )


class DamageCheck:
    """Follows a damage chart down every branch, knowing whether a wing, engine or tank is settled."""

    def __init__(self, charts: Charts, swaps: Swaps, problems: Problems) -> None:
        self._swaps = swaps
        self._charts = charts
        self._problems = problems
        self._done: dict[tuple[str, frozenset[str]], tuple[int, frozenset[str]]] = {}

    def follow(
        self, chart_id: str, settled: frozenset[str], path: tuple[str, ...] = ()
    ) -> tuple[int, frozenset[str]]:
        """The most steps that the chart can take, and what is settled after it whichever row comes up."""
        chart = self._charts.get(chart_id, {}).get("")
        if chart is None:
            return 0, _EVERYTHING
        if (chart_id, settled) not in self._done:
            ends = [
                self.follow_row(row, settled, (*path, chart_id))
                for row in final_rows(self._charts, chart, swaps=self._swaps)
            ]
            after = frozenset.intersection(*(each for _, each in ends)) if ends else settled
            self._done[chart_id, settled] = max((steps for steps, _ in ends), default=0), after
        return self._done[chart_id, settled]

    def follow_row(
        self, row: Row, settled: frozenset[str], path: tuple[str, ...]
    ) -> tuple[int, frozenset[str]]:
        steps, sure = 0, None if row.effects else _EVERYTHING
        for effect in row.effects:
            if (verb := DAMAGE.verbs.get(effect.verb)) is None:
                return 0, _EVERYTHING
            if lack := _lack(effect.verb, settled):
                self._problems.add(row.place, "effect", f'{path[0]} can reach "{effect.verb}" {lack}')
            if effect.verb in ("only", "if", "ask") and sure is None:
                sure = settled
            more, settled = (
                self._step(row, effect.words[0], settled, path) if effect.verb == "roll" else (0, settled)
            )
            settled |= {verb.gives} - {""}
            steps += 1 + more
        if steps > MOST_ROLLS_A_SHELL:
            self._problems.add(
                row.place, "effect", f"this row can lead to more than {MOST_ROLLS_A_SHELL} effects"
            )
        return min(steps, MOST_ROLLS_A_SHELL), settled if sure is None else sure

    def _step(
        self, row: Row, chart_id: str, settled: frozenset[str], path: tuple[str, ...]
    ) -> tuple[int, frozenset[str]]:
        if chart_id in path or len(path) > MOST_ROLLS_A_SHELL:
            self._problems.add(row.place, "effect", f"endless chain: {', '.join((*path, chart_id))}")
            return 0, settled
        return self.follow(chart_id, settled, path)
