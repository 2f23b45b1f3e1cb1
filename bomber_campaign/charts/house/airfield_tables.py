"""Read and check the tables of the option `airfield`."""

from typing import TypeVar

from msgspec import Struct

from bomber_campaign.charts.assembly.campaign_charts import effects_by
from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.house import airfield_rows as rows
from bomber_campaign.charts.house.airfield_rows import (
    FIRST,
    SECOND,
    SLOT,
    TRADES,
    AirfieldFigures,
    AirfieldTables,
    Effective,
    Effects,
    FavourRow,
    FitRow,
    GiftRow,
    Incident,
    IncidentRow,
    IntelligenceRow,
    KnockOutRow,
    RepairRow,
    TradeRow,
    total,
)
from bomber_campaign.charts.house.house_tables import listed_in
from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.schema.columns import one_of
from bomber_campaign.charts.schema.contracts import Contract

R = TypeVar("R", bound=Struct)


def read_airfield(reading: Reading, procedure: str, fixed: set[str]) -> AirfieldTables | None:
    """`fixed` are the charts that take no modifiers."""
    figures, reader = reading.settings(AirfieldFigures), _Reader(reading, procedure, fixed)
    gifts, knock_outs = reader.table(GiftRow, rows.GIFT), reader.table(KnockOutRow, rows.KNOCK_OUT)
    drawn_by = {key: reader.trades_of(gift.row) for key, gift in gifts.items()}
    trades, fits = reader.table(TradeRow, rows.GIFT, "tired"), reader.table(FitRow, rows.FIT)
    favours, repairs = reader.table(FavourRow, rows.FAVOUR), reading.records(RepairRow)
    incidents = {fold(row.incident): reader.incident(row) for row in reader.flown(IncidentRow)}
    intelligence = reader.table(IntelligenceRow, rows.FIT)
    if figures is None:
        return None
    if figures.tired_at > figures.spent_at:
        reading.report_setting(AirfieldFigures, "tired_at", "it cannot be more than spent_at")
    return AirfieldTables(
        figures,
        reader.spare_trades(figures),
        trades,
        gifts,
        {trade: tuple(key for key in gifts if {trade, rows.ANY} & drawn_by[key]) for trade in TRADES},
        {row.part: row for row in repairs},
        fits,
        favours,
        knock_outs,
        {fold(kind.strip()): key for key, each in knock_outs.items() for kind in each.row.types.split(",")},
        intelligence,
        incidents,
    )


class _Reader:
    def __init__(self, reading: Reading, procedure: str, fixed: set[str]) -> None:
        self._reading, self._procedure, self._fixed = reading, procedure, {*map(fold, fixed)}

    def flown(self, kind: type[R]) -> list[R]:
        wanted = (rows.ANY, self._procedure)
        return [row for row in self._reading.records(kind) if getattr(row, "flown_by", rows.ANY) in wanted]

    def table(self, kind: type[R], contract: Contract, column: str = "effect") -> dict[str, Effective[R]]:
        key = kind.__struct_fields__[0]
        return {
            fold(getattr(row, key)): Effective(row, self.effects(row, column, contract))
            for row in self.flown(kind)
        }

    def effects(self, row: Struct, column: str, contract: Contract) -> Effects:
        try:
            effects = effects_by(contract, self._reading.names, getattr(row, column))
        except ValueError as error:
            self._reading.report(row, column, str(error))
            return ()
        for place, effect in enumerate(effects):
            if effect.verb in ("modify", "own") and fold(effect.words[0]) in self._fixed:
                self._reading.report(row, column, f"{effect.words[0]} takes no modifiers")
            if effect.verb not in ("if", "modify", "own") and any(each.when for each in effects[:place]):
                self._reading.report(
                    row, column, f'only modifiers can follow "if"; put "{effect.verb}" first'
                )
        return effects

    def trades_of(self, gift: GiftRow) -> set[str]:
        try:
            return {one_of("trade", word, (*TRADES, rows.ANY)) for word in listed_in(gift.trades)}
        except ValueError as error:
            self._reading.report(gift, "trades", str(error))
            return set()

    def spare_trades(self, figures: AirfieldFigures) -> tuple[str, ...]:
        try:
            return tuple(one_of("trade", word, TRADES) for word in listed_in(figures.spare_trades) or [""])
        except ValueError as error:
            self._reading.report_setting(AirfieldFigures, "spare_trades", str(error))
            return ()

    def incident(self, row: IncidentRow) -> Incident:
        answers = {each: self.effects(row, f"{each}_effect", rows.INCIDENT) for each in (FIRST, SECOND)}
        slots = [slot for slot in rows.INCIDENT_SLOTS if row.other or slot != "other"]
        for column in ("story", "first_told", "second_told"):
            for name in (name for name in SLOT.findall(getattr(row, column)) if name not in slots):
                self._reading.report(row, column, no_such("slot", name, slots))
        for answer, effects in answers.items():
            if not row.other and any(effect.words == ("other",) for effect in effects):
                self._reading.report(row, f"{answer}_effect", "say in the column other who the other man is")
        if all(total(effects, "favours") < 0 for effects in answers.values()):
            self._reading.report(row, "second_effect", "one answer must be open to a player with no favours")
        return Incident(row, answers)
