"""What the bars above and below the airfield say."""

from bomber_campaign.campaign.airfield.view import ManView
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import capital, listed, long_date
from bomber_campaign.gui.airfield.men.man_marks import about
from bomber_campaign.gui.airfield.news_sheets import news_of
from bomber_campaign.gui.airfield.planner import Planner
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.action_bar import Action, Prompt
from bomber_campaign.gui.kit.look.metrics import Metrics
from bomber_campaign.gui.kit.top_bar import Fact, Masthead, TourProgress
from bomber_campaign.gui.mission.decisions.roll_dice import TypedRoll, dice_actions

_HOW = {
    "men": "Drag a man to a station, or select him and press Enter.",
    "hangar": "Drag a job, or move it with Shift and an arrow.",
    "target": "Click a target, or press its number.",
    "news": "Click an answer to change it.",
}
_ACCEPT = Action("accept", "Accept and brief")
_NEXT_CREW = Action("next_crew", "Next bomber", "B")
_WORTH_TELLING = ("great", "grave")
"""Such lines of the log take the hint's place until the first choice is made."""
_LINE_LENGTHS = (100, 72, 52)
"""In letters, as the bar has less and less room. A longer summary takes both of its lines."""
_RESULTS = {"victory": "won", "draw": "drawn", "defeat": "lost"}


def ground_masthead(planner: Planner) -> Masthead:
    tour, view = planner.tour, None if planner.ground.prompt else planner.view
    bomber = planner.crew.bomber if view else tour.bomber_of(planner.crew_id)
    number, length = tour.next_number, tour.info.length
    label = capital(f"{tour.word} {number}" + f" of {length}" * (number <= length))
    facts = [Fact("Tomorrow", long_date(view.date))] if view else []
    facts += _so_far(tour)
    if view and view.airfield:
        facts.append(Fact("Favours", f"{view.favours_left or 'None'} to spend"))
    progress = TourProgress(label, number - 1, length)
    unit = tour.info.name if tour.is_squadron else tour.info.unit
    return Masthead(bomber.name, f"{bomber.type} · {unit}", progress, tuple(facts))


def _so_far(tour: Tour) -> list[Fact]:
    results = tour.standing.results
    last = [Fact("Last raid", f"{raid.target}, {raid.result}") for raid in tour.raids[-1:]]
    tally = ", ".join(f"{results.count(result)} {word}" for result, word in _RESULTS.items())
    return last + [Fact("Tour", tally)] * bool(results)


def planning_prompt(planner: Planner, tab: str, sizes: Metrics) -> Prompt:
    view, ground, tour = planner.view, planner.ground, planner.tour
    undo = Action("undo", "Undo", "Z", "Take back the last choice.", ground.can_undo)
    correct = Action("correct", "Correct the last roll", "X", "Type it again, as you really threw it.")
    others = (
        undo,
        *[Action("next_tab", "Next tab", "N")] * view.airfield,
        *[_NEXT_CREW] * tour.is_squadron,
        Action("orders", "Orders…", "O", "Set what would be rolled, or read a field order."),
        *[correct] * ground.can_correct,
    )
    idle = {"hangar": not (planner.crew.hangar and planner.crew.hangar.jobs), "news": not news_of(planner)}
    takes_all = "Space takes every suggestion."
    how = takes_all if idle.get(tab) else _HOW[tab] + f" {takes_all}" * (view.airfield and not sizes.compact)
    if planner.refusal:
        return Prompt(planner.refusal, view.summary(), _ACCEPT, others)
    tidings = " ".join(
        line.text for line in planner.log if line.tone in _WORTH_TELLING and not ground.can_undo
    )
    room = _LINE_LENGTHS[sizes.narrow + (sizes.compact or tour.is_squadron)]
    fit = next((n for n in range(len(view.remarks), 1, -1) if len(view.summary(n)) <= room), 1)
    rest = f"Also {listed(view.remarks[fit:])}." if view.remarks[fit:] else ""
    return Prompt(view.summary(fit), rest or tidings or how, _ACCEPT, others)


def holding_prompt(man: ManView, for_good: bool, squadron: bool) -> Prompt:
    post = "He is posted to the station, and not only lent to it for tomorrow."
    others = (
        *[Action("rest", "Stand him down", "D", "For one raid.")] * bool(man.rest),
        *[Action("fly", "Fly him", "Y", "At his own station.")] * bool(man.fly),
        *[Action("gift", "His gift", "G")] * bool(man.gift),
        *[_NEXT_CREW] * squadron,
        Action("for_good", "For good", "P", post, checked=for_good),
        Action("leave", "Leave him", "Esc"),
    )
    headline = f"{man.airman.name}: choose his station." if man.may_take else f"{man.airman.name} cannot fly."
    return Prompt(headline, speech.spoken(*about(man)), _ACCEPT, others)


def dice_prompt(planner: Planner, roll: TypedRoll) -> Prompt:
    enter, own = dice_actions()
    correct = [Action("correct", "Correct the last roll")] * planner.ground.can_correct
    return Prompt(*roll.words(planner.tour.theatre, planner.ground.concerns), enter, (own, *correct))
