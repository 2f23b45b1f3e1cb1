"""What is pasted into a forum before and after a raid: the organiser's briefing, and a pilot's report."""

from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.orders.field_order import FieldOrder, Slot, order_title
from bomber_campaign.campaign.post.mission_return import Return, paragraphs_of
from bomber_campaign.campaign.post.verifying import Verifier
from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.theatre import Target
from bomber_campaign.english import capital, counted, listed, long_date
from bomber_campaign.geography.projection import LatLon
from bomber_campaign.geography.route import Result, Route
from bomber_campaign.modding.mod_label import title_of
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.document import Document, Passage, ReportSection, ReportTable
from bomber_campaign.records.reports.mission_report import Extras, mission_report

_ROLLED = "Rolled"
_HOW_TO_FLY = (
    "Drop the order's file on Bomber Campaign, and fly it with a tour of your own or as practice. "
    "At the debriefing choose Return by post, add your own words, and send in the file that it saves."
)


def raid_title(order: FieldOrder, target: str) -> str:
    return f"Raid {order.raid}: {target}" if order.raid else target


def target_for(rules: Verifier) -> Target:
    return rules.theatre.targets[rules.order.target]


def subtitle_of(rules: Verifier) -> str:
    order = rules.order
    day = long_date(order.date) if order.date else ""
    return " · ".join(filter(None, [order.group, rules.theatre.campaign.name, day]))


def route_ordered(rules: Verifier, result: Result | None = None) -> Route:
    target = target_for(rules)
    base, *points = (LatLon(zone.latitude, zone.longitude) for zone in target.zones.values())
    return Route(base, tuple(points), target.name, target.type, result, rules.theatre.lettering)


def order_facts(rules: Verifier) -> list[Passage]:
    """All that it sets, but for each bomber's place."""
    order, theatre, target = rules.order, rules.theatre, target_for(rules)
    skies = {"the target": order.weather.target, "the mountains": order.weather.alps}
    weather = [
        f"{word} over {place}" for place, word in (skies | {"base": order.weather.base}).items() if word
    ]
    options = [theatre.house.options[option].name for option in order.options]
    facts = {
        "Target": f"{target.name}, {target.type}, zone {target.zone}",
        "Aircraft": order.aircraft,
        "Flown as": capital(f"{theatre.air_force.mission} {order.mission} of a tour")
        if order.mission
        else "",
        "Weather": capital(", ".join(weather)),
        "Cover out": _cover(order, "out"),
        "Cover home": _cover(order, "home"),
        "Formation": capital(station_of(Slot("", order.place, order.squadron))),
        "Optional rules": "; ".join(options) or "None",
        "Mods": "; ".join(map(title_of, rules.mods)),
        "Dice": "Each pilot's own" if order.seed is None else f"From seed {order.seed} and the bomber's name",
    }
    return [Passage(text, name) for name, text in facts.items() if text]


def station_of(slot: Slot) -> str:
    """Such as "lead bomber, low squadron". It is blank if both are rolled."""
    return ", ".join(
        filter(None, [slot.place and f"{slot.place} bomber", slot.squadron and f"{slot.squadron} squadron"])
    )


def briefing(rules: Verifier) -> Document:
    order, target = rules.order, target_for(rules)
    notes = [Passage(words) for words in paragraphs_of(order.notes)]
    return Document(
        kind="Field order",
        title=raid_title(order, target.name),
        subtitle=subtitle_of(rules),
        stamp="Briefing",
        summary=f"The target is {target.name}. Whatever is not set here, each pilot rolls.",
        facts=order_facts(rules),
        routes=[route_ordered(rules)],
        sections=[
            *[ReportSection(heading="From the group", paragraphs=notes)] * bool(notes),
            *[ReportSection(heading="The bombers", table=_battle_order(order))] * bool(order.bomber),
            ReportSection(heading="How to fly it", paragraphs=[Passage(_HOW_TO_FLY)]),
        ],
    )


def pilots_report(db: Database, book: Book, mission: MissionRow, sent: Return) -> Document:
    """His own tour's report of the mission, under the group's heading and with his words first."""
    report = mission_report(db, book, mission, Extras())
    told = {"Order": order_title(sent.order), "Flown by": sent.pilot}
    return replace(
        report,
        kind="Pilot's report",
        title=raid_title(sent.order, mission.target or ""),
        facts=[*(Passage(text, name) for name, text in told.items() if text), *report.facts],
        sections=[*own_words(sent, minor=False), *report.sections],
    )


def own_words(sent: Return, minor: bool = True) -> list[ReportSection]:
    words = [Passage(paragraph) for paragraph in sent.paragraphs]
    return [ReportSection(heading="In the pilot's words", minor=minor, paragraphs=words)] * bool(words)


def how_flown(order: FieldOrder, sent: Return) -> str:
    """Whatever the group should know that verifying cannot prove, as sentences."""
    feet, squadron = sum(roll.again for roll in sent.rolls), sent.take_off.squadron
    flown, listed_names = [man.missions for man in sent.crew], {fold(slot.name) for slot in order.bomber}
    veterans = (
        f"{min(flown)} to {max(flown)} missions" if min(flown) < max(flown) else counted(flown[0], "mission")
    )
    said: list[object] = [
        f"Her men had flown {veterans}" if any(flown) else "A new crew",
        listed_names and fold(sent.bomber.name) not in listed_names and "She was not on the order",
        sent.typed_dice and "Dice were typed",
        sent.rewinds and f"Rewound {counted(sent.rewinds, 'time')}",
        feet and counted(feet, "rabbit's foot", "rabbit's feet") + " spent",
    ]
    if ready := sent.take_off.airfield:
        gifts = sum(len(man.gifts) for man in ready.men.values())
        had = {"gift": gifts, "fit": bool(ready.fit), "favour": len(ready.favours)}
        had |= {
            "knocked-out target": len(ready.knock_outs),
            "damaged part": len({*ready.hits, *ready.failed}),
        }
        brought = [counted(int(count), noun) for noun, count in had.items() if count]
        brought += ["a place of her own choosing"] * bool(ready.place or ready.squadron)
        said.append(brought and f"From the airfield: {listed(brought)}")
    if squadron:
        places = listed(list(dict.fromkeys(place for place, _ in squadron.turns if place)))
        said.append(f"One of her own squadron of {len(squadron.fellows) + 1}" + (places and f", as {places}"))
        said.append(any(run for _, run in squadron.turns) and "She bombed on its leader")
    return " ".join(f"{each}." for each in said if each)


def _cover(order: FieldOrder, leg: str) -> str:
    zones = (f"zone {zone} {level}" for its_leg, zone, level in order.cover if its_leg == leg)
    return capital(", ".join(zones))


def _battle_order(order: FieldOrder) -> ReportTable:
    slots = [order.slot_of(slot.name) for slot in order.bomber]
    rows = [(slot.name, capital(slot.place) or _ROLLED, capital(slot.squadron) or _ROLLED) for slot in slots]
    as_list = [Passage(station_of(slot), f"{slot.name}{':' * bool(station_of(slot))}") for slot in slots]
    formation = any(slot.place or slot.squadron for slot in slots)
    columns = ("Bomber", "Place", "Squadron")[: 3 if formation else 1]
    return ReportTable(columns, [row[: len(columns)] for row in rows], as_list)
