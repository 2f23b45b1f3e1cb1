"""The top bar between missions: how the tour stands."""

from bomber_campaign.campaign.tour import Tour
from bomber_campaign.gui.kit.top_bar import Fact, Masthead, Progress, TopBar
from bomber_campaign.narration.turns_of_phrase import mission_word
from bomber_campaign.saves.rows import Bomber

RESULTS = {"victory": "Victories", "draw": "Draws", "defeat": "Defeats"}


def tour_bar(tour: Tour, bomber: Bomber, here: str) -> TopBar:
    """`here` names the first tab. The second is "records"."""
    results, length = tour.standing.results, tour.info.length
    flown = f"{len(results)}{f' of {length}' * (len(results) <= length)} {mission_word(tour.info.air_force)}s"
    facts = tuple(Fact(label, str(results.count(result))) for result, label in RESULTS.items())
    to_go = Fact("To go", str(max(0, length - len(results))))
    subtitle, bar = f"{bomber.type} · {tour.info.unit}", TopBar()
    if tour.practice:
        bar.show_masthead(Masthead(bomber.name, subtitle, None, (Fact("Practice", "Nothing is saved"),)))
    else:
        bar.show_masthead(
            Masthead(bomber.name, subtitle, Progress(flown, len(results), length), (*facts, to_go))
        )
    bar.add_tab("here", here)
    bar.add_tab("records", "Records")
    return bar
