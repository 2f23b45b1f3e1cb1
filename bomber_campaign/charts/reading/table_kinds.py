"""The kinds of table, and which of them a file holds."""

from functools import lru_cache
from pathlib import PurePosixPath

from msgspec import Struct

from bomber_campaign.charts.house import airfield_rows, house_rows
from bomber_campaign.charts.problems import Place, Problem, Problems, no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.reading.chart_files import ChartRow
from bomber_campaign.charts.reading.csv_grid import read_grid
from bomber_campaign.charts.reading.hangar import OWNER
from bomber_campaign.charts.reading.table_lines import Line, read_sheet
from bomber_campaign.charts.schema import asset_rows, table_rows
from bomber_campaign.charts.schema.columns import columns_of, required_columns
from bomber_campaign.charts.schema.setting_rows import Campaign, Figures


class Table(Struct, frozen=True):
    """A kind of file. A layer's rows replace earlier ones with the same `key`, or all if there is none."""

    file: str
    record: type[Struct]
    key: tuple[str, ...]
    grouped: bool = False
    """Whether several rows share a key."""
    by_aircraft: bool = False
    """Whether it may have an `aircraft` column, for rows that only one type and its kin use."""

    @property
    def identity(self) -> tuple[str, ...]:
        """What tells one row, or group of rows, from the others in a layer."""
        return (*self.key, OWNER) if self.by_aircraft else self.key

    @property
    def holds_settings(self) -> bool:
        return self.key == ("setting",)

    @property
    def required(self) -> list[str]:
        return ["setting", "value"] if self.holds_settings else required_columns(self.record)

    @property
    def columns(self) -> list[str]:
        return self.required if self.holds_settings else [column.name for column in columns_of(self.record)]


CHARTS = Table("", ChartRow, ("chart",), grouped=True, by_aircraft=True)
TABLES = (
    Table("campaign", Campaign, ("setting",)),
    Table("figures", Figures, ("setting",), by_aircraft=True),
    Table("missions", table_rows.Stage, (), grouped=True, by_aircraft=True),
    Table("zones", table_rows.ZoneRule, (), grouped=True, by_aircraft=True),
    Table("terrains", table_rows.Terrain, ("terrain",)),
    Table("targets", table_rows.TargetRow, ("target",)),
    Table("routes", table_rows.RouteRow, ("target",), grouped=True),
    Table("aircraft", table_rows.AircraftRow, ("aircraft",)),
    Table("sections", table_rows.Section, ("aircraft", "section")),
    Table("stations", table_rows.Station, ("aircraft", "station")),
    Table("guns", table_rows.Gun, ("aircraft", "gun")),
    Table("fighters", table_rows.FighterType, ("fighter",)),
    Table("positions", table_rows.Position, ("position",)),
    Table("parts", table_rows.Part, ("part",), by_aircraft=True),
    Table("failures", table_rows.FailureRow, ("failure",), by_aircraft=True),
    Table("ratings", table_rows.Rating, ("of",), grouped=True),
    Table("calendar", table_rows.CalendarRow, (), grouped=True),
    Table("air_forces", asset_rows.AirForceRow, ("air_force",)),
    Table("ranks", asset_rows.Rank, ("air_force",), grouped=True),
    Table("medals", asset_rows.Medal, ("air_force",), grouped=True),
    Table("names", asset_rows.NameRow, ("air_force", "kind"), grouped=True),
    Table("phrases", asset_rows.PhraseRow, ("kind",), grouped=True),
    Table("lettering", asset_rows.Lettering, ("name",), grouped=True),
    Table("B-3_waves", table_rows.WaveRow, (), grouped=True),
    Table("M-1_gunnery", table_rows.GunneryRow, ("aircraft", "gun"), grouped=True),
    Table("options", house_rows.OptionRow, ("option",)),
    Table("moments", house_rows.MomentRow, ("rule",), by_aircraft=True),
    Table("modifiers", house_rows.ModifierRow, ("modifier",), by_aircraft=True),
    Table("swaps", house_rows.SwapRow, ("swap",), by_aircraft=True),
    Table("marks", house_rows.MarkRow, ("mark",)),
    Table("questions", house_rows.QuestionRow, ("question",)),
    Table("airfield_figures", airfield_rows.AirfieldFigures, ("setting",)),
    Table("airfield_trades", airfield_rows.TradeRow, ("trade",)),
    Table("airfield_gifts", airfield_rows.GiftRow, ("gift",)),
    Table("airfield_repairs", airfield_rows.RepairRow, ("part",)),
    Table("airfield_fits", airfield_rows.FitRow, ("fit",)),
    Table("airfield_favours", airfield_rows.FavourRow, ("favour",)),
    Table("airfield_knock_outs", airfield_rows.KnockOutRow, ("knock_out",)),
    Table("airfield_intelligence", airfield_rows.IntelligenceRow, ("report",)),
    Table("airfield_incidents", airfield_rows.IncidentRow, ("incident",)),
)
_BY_FILE = {fold(table.file): table for table in TABLES}


@lru_cache(maxsize=512)
def read_table(file: str, data: bytes, table: Table) -> tuple[list[Line], list[Problem]]:
    """A file's rows, or what keeps them from being read."""
    problems = Problems()
    optional = [column for column in table.columns if column not in table.required]
    lines = read_sheet(file, data, table.required, problems, optional)
    if problems.found and table is CHARTS and (cause := _matches_nothing(file, data)):
        return [], [Problem(Place(file), "", cause)]
    return lines, problems.found


def _matches_nothing(file: str, data: bytes) -> str:
    """The cause, if a file that is named for no table does not look like a dice chart either."""
    try:
        header = read_grid(data, CHARTS.required).header
        fitting = [t for t in TABLES if set(t.required) <= set(read_grid(data, t.required).header)]
    except ValueError:
        return ""
    if not header or len(set(header) & set(CHARTS.required)) > 1:
        return ""
    unknown = no_such("table", PurePosixPath(file).name, (f"{table.file}.csv" for table in fitting or TABLES))
    return f"this file matches no chart (it lacks the columns {', '.join(CHARTS.required)}), and {unknown}"


@lru_cache(maxsize=2048)
def table_of(file: str) -> Table:
    """A file that is not named for a table holds dice charts."""
    return _BY_FILE.get(fold(PurePosixPath(file).stem), CHARTS)
