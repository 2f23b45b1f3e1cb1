"""The rows of the group's lists: its orders, a raid's returns, and the standings."""

from collections.abc import Sequence
from itertools import groupby

from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.english import counted, long_date
from bomber_campaign.gui.records.row_list import ListRow
from bomber_campaign.records.group.collation import Collation, Received
from bomber_campaign.records.group.forum_posts import raid_title, station_of
from bomber_campaign.records.group.group_report import result_of, results_of
from bomber_campaign.records.group.raid_folder import RaidFolder
from bomber_campaign.records.group.standings import Placing


def order_rows(folders: Sequence[RaidFolder]) -> list[ListRow]:
    """Each is keyed by its folder's path."""
    rows = []
    for _, alike in groupby(folders, lambda each: fold(each.order.group)):
        its = list(alike)
        rows += [ListRow(its[-1].order.group or "Field orders"), *map(_order_row, reversed(its))]
    return rows


def return_rows(collation: Collation) -> list[ListRow]:
    """A return is keyed by its place among those received, and a bomber that is awaited by her name."""
    received, order = list(enumerate(collation.received)), collation.order
    lists = {
        ListRow("Verified", ("Bombs", "Kills")): [_return_row(*each) for each in received if each[1].score],
        ListRow("Left out"): [_return_row(*each) for each in received if not each[1].score],
        ListRow("Not reported"): [
            ListRow(name, (), station_of(order.slot_of(name)).capitalize() or "Awaited", "missing", key=name)
            for name in collation.silent
        ],
    }
    return [row for heading, rows in lists.items() if rows for row in (heading, *rows)]


def standing_rows(placed: Sequence[Placing]) -> list[ListRow]:
    if not placed:
        return [ListRow("Bombers"), ListRow("Nobody yet", detail="No return has been verified.", key=0)]
    return [ListRow("Bombers", ("Raids", "Bombs", "Kills")), *map(_standing_row, placed)]


def _order_row(folder: RaidFolder) -> ListRow:
    order, returns = folder.order, len(folder.files)
    detail = [
        long_date(order.date) if order.date else "",
        counted(returns, "return") if returns else "No returns",
    ]
    mark = "bomb" if returns else "bomb_outline"
    return ListRow(raid_title(order, order.target), (), _joined(*detail), mark, key=folder.path)


def _return_row(place: int, received: Received) -> ListRow:
    if not (score := received.score):
        return ListRow(received.name, (), received.reason, "cross", True, place)
    figures = _percent(score.bomb_percent), str(score.claims or "")
    detail = _joined(result_of(score), _men(score.men_lost), score.ending)
    return ListRow(received.name, figures, detail, "tick", key=place)


def _standing_row(each: Placing) -> ListRow:
    totals = each.totals
    figures = str(totals.bombers), _percent(totals.bomb_percent), str(totals.claims or "")
    detail = _joined(each.pilot, results_of(totals), _men(totals.men_lost))
    return ListRow(each.name, figures, detail, each.place, each.place == 1, each.name)


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _men(lost: int) -> str:
    return f"{counted(lost, 'man', 'men')} lost" if lost else ""


def _percent(figure: int | None) -> str:
    return "" if figure is None else f"{figure}%"
