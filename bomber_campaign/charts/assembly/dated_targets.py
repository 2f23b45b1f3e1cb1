"""A campaign's calendar: the targets that fall on fixed dates."""

import datetime
from collections.abc import Mapping, Sequence

from msgspec import Struct

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.chart import Charts
from bomber_campaign.charts.checks.chains import final_rows
from bomber_campaign.charts.schema.setting_rows import Campaign
from bomber_campaign.charts.schema.table_rows import CalendarRow, Stage
from bomber_campaign.english import month_and_year


class DatedTarget(Struct, frozen=True):
    date: datetime.date
    target: str
    row: CalendarRow


Calendar = Mapping[int, Sequence[DatedTarget]]
"""By mission. Where one has several, the calendar's chart chooses."""


def read_calendar(reading: Reading, campaign: Campaign) -> Calendar:
    calendar: dict[int, list[DatedTarget]] = {}
    latest = datetime.date.min
    for row in sorted(reading.records(CalendarRow), key=lambda row: row.mission):
        try:
            date = datetime.date(row.year, row.month, row.day)
        except ValueError:
            reading.report(row, "day", f"{month_and_year(row.month, row.year)} has no day {row.day}")
            continue
        if date < latest:
            reading.report(row, "day", "this is earlier than the date before it")
        if (row.lost or 0) > (row.flew or 0):
            reading.report(row, "flew", "it must be at least as many as were lost")
        latest = date
        calendar.setdefault(row.mission, []).append(DatedTarget(date, row.target, row))
    return calendar if campaign.follows_calendar else {}


def check_calendar(reading: Reading, campaign: Campaign, calendar: Calendar, charts: Charts) -> None:
    """Every mission must come by a target."""
    for stage in reading.records(Stage) if reading.is_whole(CalendarRow) else ():
        if not stage.target_chart and min(calendar, default=stage.from_mission + 1) > stage.from_mission:
            reading.report(stage, "target_chart", "name a chart, since calendar.csv has no such mission")
    chooser = charts.get(campaign.calendar_chart, {}).get("")
    most = max((row.number for row in final_rows(charts, chooser)), default=0) if chooser else 0
    for mission, (first, *others) in calendar.items():
        if others and not campaign.calendar_chart:
            cause = (
                f"mission {mission} has several dates; name a calendar_chart in campaign.csv to choose one"
            )
            reading.report(others[0].row, "mission", cause)
        elif 0 < len(others) < most - 1 and reading.is_whole(CalendarRow):
            cause = (
                f"mission {mission} needs one date or {most}, since {campaign.calendar_chart} can give {most}"
            )
            reading.report(first.row, "mission", cause)
