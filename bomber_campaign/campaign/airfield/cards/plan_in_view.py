"""What every card is made from, and the words that they share."""

from collections.abc import Callable, Mapping

from bomber_campaign.campaign.airfield.gap import as_planned
from bomber_campaign.campaign.airfield.plan import Dilemma, GroundPlan
from bomber_campaign.campaign.airfield.view import GroundAnswer, Matter
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.campaign.posting import may_take
from bomber_campaign.campaign.roster import Airman
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.charts.chart import Effect
from bomber_campaign.english import signed

_ROLLED_FOR = {
    "B-1": "fighters",
    "B-2": "fighters",
    "G-5": "cover",
    "G-8": "rescue at sea",
    "G-9": "landing",
    "G-10": "ditching",
    "M-1": "gunnery",
    "M-2": "damage to fighters",
    "O-2": "flak",
    "O-6": "bomb run",
}


class PlanInView:
    """`planned` is a copy of `tour` with the plan carried out. `fill` puts names into a sentence's slots."""

    def __init__(self, plan: GroundPlan, tour: Tour, fill: Callable[[str], str]) -> None:
        self.plan, self.ground, self.tour, self.fill = plan, plan.ground, tour, fill
        self.planned = as_planned(plan, tour)
        self.decided = {(each.kind, each.man, each.crew): each for each in plan.decisions}
        self._open_to: dict[str, tuple[tuple[int, str], ...]] = {}

    def stations_for(self, man: Airman) -> tuple[tuple[int, str], ...]:
        """Those of his trade, and his own whatever it is."""
        if man.trade not in self._open_to:
            stations = (
                (c, each) for c in self.tour.formation for each in self.plan.aircraft(c).crew.values()
            )
            self._open_to[man.trade] = tuple(
                (c, each.station) for c, each in stations if may_take(man.trade, each)
            )
        theirs = self._open_to[man.trade]
        return (
            theirs
            if man.crew_id is None or (man.crew_id, man.role) in theirs
            else (*theirs, (man.crew_id, man.role))
        )

    def surname(self, his: int) -> str:
        return self.planned.men[his].surname


def alternative(decision: Dilemma, answer: str, name: str, meaning: str) -> GroundAnswer:
    wish = Wish(decision.kind, answer, decision.man, decision.crew)
    chosen, suggested = answer == decision.chosen, answer == decision.suggested
    return GroundAnswer(name, meaning, wish, chosen, suggested, decision.barred.get(answer, ""))


def matter(
    decision: Dilemma, title: str, text: str, words: Mapping[str, tuple[str, str]], *whom: int
) -> Matter:
    """`words` has each answer's name and meaning."""
    alternatives = tuple(alternative(decision, each, *words[each]) for each in decision.answers)
    return Matter(
        decision.kind, title, text, alternatives, decision.reason, decision.wished, whom, decision.crew
    )


def in_brief(modify: Effect) -> str:
    chart = modify.words[0]
    return f"{_ROLLED_FOR.get(chart, chart)} {signed(modify.numbers[0])}"
