"""How a group's bombers stand over several raids. The data's field names are public."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from bomber_campaign.campaign.post.mission_return import Return
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.english import capital, counted, long_date
from bomber_campaign.geography.route import Route
from bomber_campaign.records.group.bulletin import Bulletin, Row
from bomber_campaign.records.group.collation import BomberScore, Collation, Totals, totals_of
from bomber_campaign.records.group.forum_posts import raid_title, route_ordered, target_for
from bomber_campaign.records.group.group_report import percent, results_of, total_facts
from bomber_campaign.records.reports.document import Document, Passage, ReportSection, ReportTable

RANKED_BY = "Ranked by victories less defeats, then by bombing, then by claims."
_FIGURES = [name for name in Totals.__struct_fields__ if name != "bombers"]


class Placing(Struct, frozen=True):
    place: int
    name: str
    pilot: str
    totals: Totals
    """Its `bombers` are the raids that she has flown."""


def placings(raids: Sequence[Collation]) -> list[Placing]:
    """Bombers that are level share a place."""
    flown: dict[str, list[tuple[Return, BomberScore]]] = defaultdict(list)
    for sent, score in (each for raid in raids for each in raid.verified):
        flown[fold(sent.bomber.name)].append((sent, score))
    totals = {key: totals_of([score for _, score in hers]) for key, hers in flown.items()}
    merits = sorted(map(_merit, totals.values()))
    found = []
    for key, hers in flown.items():
        pilot = next((sent.pilot for sent, _ in reversed(hers) if sent.pilot), "")
        found.append(
            Placing(merits.index(_merit(totals[key])) + 1, hers[-1][0].bomber.name, pilot, totals[key])
        )
    return sorted(found, key=lambda each: (each.place, fold(each.name)))


def grand_totals(raids: Sequence[Collation]) -> Totals:
    return totals_of([score for raid in raids for _, score in raid.verified])


def routes_of(raids: Sequence[Collation]) -> list[Route]:
    """Of those flown in the group's latest campaign, since a map has one base."""
    flown = (raid for raid in raids if raid.verified and raid.order.theatre == raids[-1].order.theatre)
    return [route_ordered(raid.verifier, raid.totals.result) for raid in flown]


def standings_bulletin(raids: Sequence[Collation]) -> Bulletin:
    """`raids` are one group's, in order."""
    bombers = [_data(each) for each in placings(raids)]
    whole = {
        "group": raids[-1].order.group,
        "bombers": bombers,
        "raids": [_raid_data(raid) for raid in raids if raid.verified],
        "totals": grand_totals(raids),
    }
    columns = ["place", "name", "pilot", "raids", *_FIGURES]
    return Bulletin(lambda: standings_report(raids), columns, bombers, whole)


def standings_report(raids: Sequence[Collation]) -> Document:
    flown, placed = [raid for raid in raids if raid.verified], placings(raids)
    campaigns = dict.fromkeys(raid.verifier.theatre.campaign.name for raid in raids)
    tables = {"The bombers": _bombers(placed), "The raids": _raids(flown)}
    return Document(
        kind="Standings",
        title=raids[-1].order.group or "The group",
        subtitle=" · ".join(campaigns),
        stamp=counted(len(flown), "raid"),
        summary=RANKED_BY if placed else "No return has been verified yet.",
        facts=total_facts(grand_totals(raids)),
        routes=routes_of(raids),
        sections=[ReportSection(heading=heading, table=table) for heading, table in tables.items() if flown],
    )


def _merit(totals: Totals) -> tuple[int, int, int]:
    return totals.defeats - totals.victories, -(totals.bomb_percent or 0), -totals.claims


def _figures(totals: Totals) -> tuple[str, ...]:
    return percent(totals.bomb_percent), str(totals.claims), str(totals.men_lost)


def _in_words(totals: Totals) -> str:
    bombing, claims, men = _figures(totals)
    return f"{results_of(totals)}. Bombing: {bombing.lower()}. Claims: {claims}. Men lost: {men}."


def _bombers(placed: Sequence[Placing]) -> ReportTable:
    rows, as_list = [], []
    for each in placed:
        name, totals = f"{each.name} ({each.pilot})" if each.pilot else each.name, each.totals
        results = totals.bombers, totals.victories, totals.draws, totals.defeats
        rows.append((str(each.place), name, *map(str, results), *_figures(totals)))
        as_list.append(Passage(_in_words(totals), f"{each.place}. {name}:"))
    columns = ("Place", "Bomber", "Raids", "Won", "Drawn", "Lost", "Bombing", "Claims", "Men lost")
    return ReportTable(columns, rows, as_list, (7, 29, 8, 7, 9, 7, 12, 9, 12))


def _raids(raids: Sequence[Collation]) -> ReportTable:
    rows, as_list = [], []
    for raid in raids:
        order, totals = raid.order, raid.totals
        title, day = raid_title(order, target_for(raid.verifier).name), order.date and long_date(order.date)
        rows.append((title, day or "", capital(totals.result or ""), str(totals.bombers), *_figures(totals)))
        as_list.append(Passage(_in_words(totals), f"{title}."))
    columns = ("Raid", "Date", "Result", "Bombers", "Bombing", "Claims", "Men lost")
    return ReportTable(columns, rows, as_list, (24, 21, 11, 11, 12, 9, 12))


def _data(each: Placing) -> Row:
    figures = asdict(each.totals)
    return {
        "place": each.place,
        "name": each.name,
        "pilot": each.pilot,
        "raids": figures.pop("bombers"),
        **figures,
    }


def _raid_data(raid: Collation) -> Row:
    named = {"raid": raid.order.raid, "target": target_for(raid.verifier).name, "date": raid.order.date}
    return {**named, "result": raid.totals.result, **asdict(raid.totals)}
