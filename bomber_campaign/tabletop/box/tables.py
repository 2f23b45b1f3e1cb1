"""Box Formation's figures, set-up and charts."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Struct

from bomber_campaign.charts.chart import Charts
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.schema.columns import About
from bomber_campaign.charts.schema.effects import Verb
from bomber_campaign.tabletop import loading
from bomber_campaign.tabletop.hexes import HexBoard

CRITICAL = "Critical"


class Type(loading.AircraftType, frozen=True, kw_only=True):
    speed: Annotated[int, About("Hexes a move.", 1, 12)]
    immelmann: Annotated[int, About("The straight run of an Immelmann; blank for none.", 0, 12)] = 0
    dice_1: Annotated[int, About("Dice at range 1.", 0, 12)] = 0
    dice_2: Annotated[int, About("Dice at range 2.", 0, 12)] = 0
    dice_3: Annotated[int, About("Dice at range 3.", 0, 12)] = 0
    dice_4: Annotated[int, About("Dice at range 4.", 0, 12)] = 0

    @property
    def dice(self) -> tuple[int, ...]:
        """By range, from 0."""
        return 0, self.dice_1, self.dice_2, self.dice_3, self.dice_4


class BoxSettings(Struct, frozen=True):
    columns: Annotated[int, About("The board's length.", 5, 200)]
    rows: Annotated[int, About("The board's width.", 3, 100)]
    turns: Annotated[int, About("The last turn.", 1, 200)]
    hit_on: Annotated[int, About("The lowest d6 that hits.", 1, 6)]
    critical_on: Annotated[int, About("The lowest d6 against a bomber that earns a critical roll.", 1, 6)]
    fatal_engines: Annotated[int, About("The lost engines that destroy a bomber.", 1, 8)]
    kills_to_win: Annotated[int, About("Bombers destroyed for the interceptors to win.", 1, 99)]
    kills_to_draw: Annotated[int, About("Bombers destroyed for a draw.", 0, 99)]


class Tables(Struct, frozen=True):
    settings: BoxSettings
    board: HexBoard
    types: Mapping[str, Type]
    forces: loading.Forces
    charts: Charts


TABLES = loading.files_of(BoxSettings, Type, loading.HexStart)


def load(mods: Sequence[Mod]) -> Tables:
    reading = loading.lay_tables("box", TABLES, mods)
    types = {each.aircraft: each for each in reading.records(Type)}
    forces = loading.read_forces(reading, types, loading.HexStart)
    verbs = {"none": Verb("Nothing more."), "engine": Verb("The bomber loses an engine.")}
    charts = loading.read_charts(reading, {CRITICAL: verbs})
    settings = loading.read_settings(reading, BoxSettings)
    board = HexBoard(settings.columns, settings.rows)
    loading.check_hex_starts(reading, forces, board, bomber_hexes=2, levels=False)
    reading.problems.raise_any()
    return Tables(settings, board, types, forces, charts)
