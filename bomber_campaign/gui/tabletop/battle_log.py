"""The battle's log, in the same list as a mission's."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from bomber_campaign.charts.chart import Charts
from bomber_campaign.gui.kit import dialogs
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look.metrics import PADDING, fold_away
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, Scroll, column, row
from bomber_campaign.gui.log.log_list import LogList
from bomber_campaign.narration.battle_lines import BattleLine, as_logged
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.referee.log import Roll

_PRIMER = """\
A dashed ring marks each aircraft that needs an order. The chosen one shows the computer's suggestion.

Click where it should go to see the odds from there. Click again, or press Space, to give the order.

S takes the suggestions for a squadron, and A for all. U takes an order back, until dice are rolled.

R goes to the roster, where the arrows choose an aircraft, and Enter comes back."""
_UNCHARTED = {
    "Fire": "Each die is read by itself, and hits if it reaches the number needed.",
    "First": "Fighters that share a target fire from the highest roll to the lowest.",
    "Dial": "The aircraft swings clockwise by one hexside less than the roll.",
    "Tie": "The roll picks one of the aircraft that are equally near.",
    "Crew": "The roll is the numeral of the crewman who is hit.",
}


class BattleLog(Panel):
    def __init__(self, charts: Charts, enemies: frozenset[str], overview: QWidget) -> None:
        self.list, self.primer = LogList(), Label(_PRIMER, tone="muted", wrap=True)
        self._preface = Scroll(column(row(PADDING, self.primer, 8, spacing=0), STRETCH)).pass_focus_on()
        note = Label("Click a chart to read it", "note")
        heading = row(Label("Battle log", "heading"), STRETCH, note)
        above = column(overview, heading, spacing=12)
        above.setContentsMargins(PADDING, 16, PADDING, 0)
        layout = column(above, self._preface, self.list)
        super().__init__(layout, "log")
        fold_away(self, note, lambda sizes: sizes.narrow)
        self._charts, self._enemies = charts, enemies
        self.list.setAccessibleName("Battle log")
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.roll_chosen.connect(self._show_chart)

    def show_lines(self, lines: Sequence[BattleLine]) -> None:
        shown, turn = [], 0
        for line in lines:
            if line.turn != turn:
                turn = line.turn
                shown.append(
                    LogLine(turn, 0, 0, "", "turn", "flight", "heading", f"Turn {turn}", None, {}, None)
                )
            shown.append(as_logged(line, line.who in self._enemies))
        self._preface.setVisible(not lines)
        self.list.setVisible(bool(lines))
        self.list.show_lines(shown)

    def _show_chart(self, roll: Roll) -> None:
        rows = self._charts[roll.chart][""].rows if roll.chart in self._charts else ()
        spans = [f"{row.low}{f'–{row.high}' * (row.high > row.low)}:  {row.result}" for row in rows]
        dialogs.tell(self, f"{roll.chart}, {roll.dice}", "\n".join(spans) or _UNCHARTED.get(roll.chart, ""))
