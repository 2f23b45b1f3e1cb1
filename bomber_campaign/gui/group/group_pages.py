"""The paper in the middle of the group's screen: an order, one return, the standings, or how it all goes."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from bomber_campaign.campaign.post.mission_return import Return, paragraphs_of
from bomber_campaign.campaign.post.return_reader import Flaw
from bomber_campaign.campaign.post.verifying import Verifier
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.english import capital, plural
from bomber_campaign.gui.group.group_rows import standing_rows
from bomber_campaign.gui.kit.badges import Figure, Icon, Stamp
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.photo_print import PhotoPrint
from bomber_campaign.gui.kit.surfaces import STRETCH, Item, Rule, Scroll, column, row
from bomber_campaign.gui.map import OverviewMap
from bomber_campaign.gui.map.campaign_routes import plan_of
from bomber_campaign.gui.mission.briefing.target_map import TargetMap
from bomber_campaign.gui.records.row_list import RowList
from bomber_campaign.records.group.collation import BomberScore, Collation, Received
from bomber_campaign.records.group.forum_posts import order_facts, raid_title, subtitle_of, target_for
from bomber_campaign.records.group.group_report import her_facts, her_story, result_of, summary_of
from bomber_campaign.records.group.standings import RANKED_BY, placings, routes_of
from bomber_campaign.records.reports.document import Passage
from bomber_campaign.rules.flight.briefing import new_flight

_MARGIN, _LEAST_MAP, _PHOTOGRAPH = 24, 240, 220
_AGAIN = "Ask the pilot to save it again, and to send the file just as it is."
_ADVICE: dict[Flaw, str] = {
    "other_order": "Send the pilot this order, or open the one that he flew and drop his return in again.",
    "other_mods": "Send the pilot your copy of the mods, so that he can fly it again.",
    "other_rules": "Agree on one release of the game, so that he can fly it again.",
    "newer_format": "A newer release of the game will read it.",
    "other_dice": "With a seed, the game must roll the dice, for a bomber of just this name.",
    "doubled": "The first stands. To let this one stand, remove the other.",
}
_STEPS = (
    (
        "target",
        "One order for all",
        "The organiser rolls or chooses a raid, and posts its briefing and file.",
    ),
    ("flak", "Each flies it at home", "Drop the order on this window, and fly it with a crew of your own."),
    ("home", "Returns come in", "At the debriefing, add your own words and save a return to send back."),
    ("tick", "The group's report", "Drop the returns here. Each is flown again, verified and added up."),
)


def welcome_page() -> QWidget:
    steps = QGridLayout()
    steps.setSpacing(12)
    for place, (icon, title, detail) in enumerate(_STEPS):
        steps.addWidget(Icon(icon, tone="heading", px=36), place, 0)
        steps.addLayout(column(Label(title, "title"), Label(detail, wrap=True), spacing=2), place, 1)
    about = "Fly the same raid as your friends, by forum or e-mail."
    (chart := TargetMap()).show_targets(load_theatre("eighth", ()))
    return _beside(_head("By post", "Fly with a group", about), Scroll(column(steps, STRETCH)), chart, 6, 5)


def trouble_page(title: str, trouble: str) -> QWidget:
    head = _head("Field order", title, "It cannot be flown here as it stands.")
    return _page(head, Rule(2), Label(trouble, wrap=True), STRETCH)


def order_page(collation: Collation) -> QWidget:
    rules, result, chart = collation.verifier, collation.totals.result, TargetMap()
    order, target = rules.order, target_for(rules)
    flight = new_flight(rules.theatre, order.mission or 1, options=order.options, target=target)
    chart.show_plan(plan_of(flight, order.date.year if order.date else rules.theatre.campaign.last_year))
    stamp = Stamp(capital(result), px=22) if result else None
    head = _head("Field order", raid_title(order, target.name), subtitle_of(rules), stamp)
    summary = [Label(summary_of(collation), "value", wrap=True)] * bool(result)
    notes = [Label(words, "typed", wrap=True) for words in paragraphs_of(order.notes)]
    below = row(chart)
    below.addStrut(_LEAST_MAP)
    sheet = column(head, Rule(2), *summary, _facts(order_facts(rules)), *notes, spacing=10, margin=_MARGIN)
    sheet.addLayout(below, 1)
    return Scroll(sheet)


def return_page(rules: Verifier, received: Received) -> QWidget:
    if received.sent and received.score:
        return _verified_page(rules, received.sent, received.score)
    head = _head("Return", received.name, f"Sent as {received.file}", Stamp("Left out", "cross", px=22))
    advice = _ADVICE.get(received.flaw or "damaged", _AGAIN)
    return _page(head, Rule(2), Label(received.reason, "value", wrap=True), Label(advice, wrap=True), STRETCH)


def standings_page(raids: Sequence[Collation]) -> QWidget:
    flown, placed, chart = [raid for raid in raids if raid.verified], placings(raids), OverviewMap()
    chart.show_routes(routes_of(raids))
    table = RowList("Standings", inset=8)
    table.show_rows(standing_rows(placed))
    figures = _figures((len(flown), "raid"), (len(placed), "bomber"))
    head = _head("Standings", raids[-1].order.group or "The group", RANKED_BY, figures)
    return _beside(head, table, chart, 3, 2)


def _beside(head: QLayout, words: QWidget, chart: QWidget, *shares: int) -> QWidget:
    body = row(spacing=20)
    for widget, share in zip((words, chart), shares, strict=True):
        body.addWidget(widget, share)
    page = QWidget()
    page.setLayout(sheet := column(head, Rule(2), spacing=10, margin=_MARGIN))
    sheet.addLayout(body, 1)
    return page


def _verified_page(rules: Verifier, sent: Return, score: BomberScore) -> QWidget:
    story, by = her_story(rules, sent), f"Flown by {sent.pilot}" * bool(sent.pilot)
    head = _head(
        "Return",
        sent.bomber.name,
        " · ".join(filter(None, [result_of(score), by])),
        Stamp("Verified", "tick", px=22),
    )
    told: list[Item] = [Label(story.summary, "value", wrap=True), _facts(her_facts(rules, sent, score))]
    if sent.paragraphs:
        told += [4, Label("In the pilot's words", "heading")]
        told += [Label(words, "typed", wrap=True) for words in sent.paragraphs]
    for chapter in story.chapters:
        told += [4, Label(chapter.heading, "heading")]
        told += [Label(f"{each.lead} {each.text}".strip(), wrap=True) for each in chapter.paragraphs]
        told += [PhotoPrint(chapter.photograph, _PHOTOGRAPH)] if chapter.photograph else []
    return _page(head, Rule(2), *told, STRETCH)


def _page(*items: Item) -> QWidget:
    return Scroll(column(*items, spacing=10, margin=_MARGIN))


def _head(kind: str, title: str, below: str, beside: QWidget | QLayout | None = None) -> QLayout:
    words = Label(kind, "heading"), Label(title, "display"), Label(below, "typed", wrap=True)
    head = row(spacing=16)
    head.addLayout(column(*words, spacing=0), 1)
    if beside:
        head.addLayout(row(beside))
    return head


def _figures(*figures: tuple[int, str]) -> QLayout:
    return row(*(Figure(str(count), plural(count, noun)) for count, noun in figures), spacing=24)


def _facts(facts: Sequence[Passage]) -> QLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(1, 1)
    for down, fact in enumerate(facts):
        grid.addWidget(Label(fact.lead, "caption"), down, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(Label(fact.text, wrap=True), down, 1)
    return grid
