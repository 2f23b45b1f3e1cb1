"""What the three battles' tables share: layering, set-ups, options and dice charts."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Annotated, Literal, TypeVar

from msgspec import Struct

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.chart import Chart, Charts
from bomber_campaign.charts.mods import Mod, stock_tables
from bomber_campaign.charts.problems import BadTables, Problems, no_such
from bomber_campaign.charts.reading.chart_files import ChartRow, read_cases
from bomber_campaign.charts.reading.merged import Merged
from bomber_campaign.charts.reading.table_kinds import CHARTS, Table
from bomber_campaign.charts.reading.table_lines import fold
from bomber_campaign.charts.schema.columns import About
from bomber_campaign.charts.schema.effects import Verbs, read_effects
from bomber_campaign.paths import RESOURCES
from bomber_campaign.tabletop import hexes
from bomber_campaign.tabletop.battle_state import LEVELS, Pose, Role

FOLDER = "tabletop"


class AircraftType(Struct, frozen=True, kw_only=True):
    aircraft: Annotated[str, About("The type's name.", defines="aircraft")]
    role: Annotated[Role, About("bomber, escort or interceptor.")]
    art: Annotated[str, About("Which of the game's drawings shows it.", refers="drawing")]
    hits: Annotated[int, About("The damage that destroys it.", 1, 200)]


class Start(Struct, frozen=True, kw_only=True):
    """Where one aircraft begins."""

    name: Annotated[str, About("The short name on its counter.")]
    formation: Annotated[str, About("Its box, squadron or flight.")]
    aircraft: Annotated[str, About("Its type.", refers="aircraft")]
    level: Annotated[int, About("Its altitude, in a game that has any.", 1, 99)] = 1
    option: Annotated[str, About("The option or level of rules that brings it in.", refers="option")] = ""

    @property
    def pose(self) -> Pose:
        raise NotImplementedError


class HexStart(Start, frozen=True, kw_only=True):
    column: Annotated[int, About("From 0 in the west.", 0, 199)]
    row: Annotated[int, About("From 0 in the north.", 0, 99)]
    facing: Annotated[Literal["E", "SE", "SW", "W", "NW", "NE"], About("The hexside it faces.")]

    @property
    def pose(self) -> Pose:
        return Pose(*hexes.axial(self.column, self.row), hexes.FACINGS[self.facing], self.level)


class Variant(Struct, frozen=True):
    """One row of an option that the player may tick. It may swap one type of aircraft for another."""

    option: Annotated[str, About("The option's id.", defines="option")]
    title: Annotated[str, About("What the player reads.")]
    replaces: Annotated[str, About("The type that leaves the set-up.", refers="aircraft")] = ""
    by: Annotated[str, About("The type that takes its place.", refers="aircraft")] = ""


class Forces(Struct, frozen=True):
    starts: Sequence[Start]
    variants: Sequence[Variant]
    types: Mapping[str, AircraftType]

    @property
    def options(self) -> dict[str, str]:
        """Each option's title by its id."""
        return {row.option: row.title for row in self.variants}

    def deployed(self, options: Sequence[str]) -> list[tuple[Start, AircraftType]]:
        swaps = {row.replaces: row.by for row in self.variants if row.option in options}
        chosen = [start for start in self.starts if start.option in ("", *options)]
        return [(start, self.types[swaps.get(start.aircraft, start.aircraft)]) for start in chosen]


class _Layers(Merged):
    def __init__(self, tables: Sequence[Table]) -> None:
        super().__init__()
        self._tables = {table.file: table for table in tables}

    def table_of(self, file: str) -> Table:
        return self._tables.get(fold(PurePosixPath(file).stem), CHARTS)


def files_of(
    settings: type[Struct], aircraft: type[AircraftType], start: type[Start], *others: Table
) -> tuple[Table, ...]:
    """The kinds of file that a battle has, besides its dice charts."""
    return (
        Table("settings", settings, ("setting",)),
        Table("aircraft", aircraft, ("aircraft",)),
        Table("setup", start, (), grouped=True),
        Table("options", Variant, ("option",), grouped=True),
        *others,
    )


def lay_tables(game: str, tables: Sequence[Table], mods: Sequence[Mod]) -> Reading:
    """One battle's stock files, with each mod's laid over them in turn."""
    problems, layers = Problems(), _Layers(tables)
    drawings = {path.stem for path in (RESOURCES / "aircraft").glob("*.svg")} - {"icon"}
    layers.names.define("drawing", sorted(drawings))
    layers.names.define("option", LEVELS)
    for mod in (stock_tables(), *mods):
        layers.lay(mod.files_in(f"{FOLDER}/{game}"), problems)
    return Reading(layers, problems)


R = TypeVar("R", bound=Struct)


def read_settings(reading: Reading, kind: type[R]) -> R:
    if (settings := reading.settings(kind)) is None:
        raise BadTables(reading.problems.found)
    return settings


def read_charts(reading: Reading, wanted: Mapping[str, Verbs]) -> Charts:
    charts: dict[str, dict[str, Chart]] = {}
    ids = {fold(name): name for name in wanted}
    for (key,), lines in reading.merged.groups(ChartRow).items():
        if key not in ids:
            reading.problems.add(lines[0].place, "chart", no_such("chart", lines[0].get("chart"), wanted))
        elif cased := [line for line in lines if line.get("case")]:
            reading.problems.add(cased[0].place, "case", "a battle's charts have no cases")
        else:
            verbs = wanted[ids[key]]
            charts[ids[key]] = read_cases(
                lines,
                lambda text, verbs=verbs: read_effects(text, verbs, reading.names),  # type: ignore[misc]
                reading.names,
                reading.problems,
            )
    return charts


def read_forces(reading: Reading, types: Mapping[str, AircraftType], kind: type[Start]) -> Forces:
    forces = Forces(reading.records(kind), reading.records(Variant), types)
    for row in forces.variants:
        old, new = types.get(row.replaces), types.get(row.by)
        if bool(row.replaces) != bool(row.by):
            reading.report(row, "by", "fill in both replaces and by, or neither")
        elif old and new and old.role != new.role:
            reading.report(row, "by", f"{row.by} is no {old.role}, so it cannot replace {row.replaces}")
    _check_starts(reading, forces)
    return forces


def _check_starts(reading: Reading, forces: Forces) -> None:
    starts = [start for start in forces.starts if start.aircraft in forces.types]
    names: dict[str, Start] = {}
    roles: dict[str, Role] = {}
    for start in starts:
        role = forces.types[start.aircraft].role
        if names.setdefault(start.name, start) is not start:
            reading.report(start, "name", f'another aircraft is called "{start.name}"')
        if roles.setdefault(start.formation, role) != role:
            reading.report(start, "formation", f"{start.formation} mixes {role}s with other aircraft")
    if not reading.problems.found:
        present = {forces.types[start.aircraft].role for start in starts if not start.option}
        for missing in sorted({"bomber", "interceptor"} - present):
            place = reading.place(starts[0]) if starts else None
            reading.problems.add(place, "aircraft", f"the set-up needs at least one {missing}")


def check_hex_starts(
    reading: Reading, forces: Forces, board: hexes.HexBoard, bomber_hexes: int, levels: bool
) -> None:
    """Everyone starts on the board and apart, and the bombers face the far end."""
    taken: dict[tuple[int, int, int], Start] = {}
    for start in (start for start in forces.starts if start.aircraft in forces.types):
        pose, bomber = start.pose, forces.types[start.aircraft].role == "bomber"
        if not board.holds(pose.x, pose.y):
            reading.report(start, "column", f"this is off a board of {board.columns} by {board.rows}")
        if bomber and pose.heading:
            reading.report(start, "facing", "bombers never turn, so they must face E")
        for back in range(bomber_hexes if bomber else 1):
            place = (*hexes.step(pose, pose.heading, -back), pose.level * levels)
            if (other := taken.setdefault(place, start)) is not start:
                reading.report(start, "column", f"{other.name} is already in this hex")
