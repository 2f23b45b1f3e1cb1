"""The debriefing's sheet: the result, and a line for each man with whoever replaces him."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLayout

from bomber_campaign.campaign.portraits import after_harm
from bomber_campaign.campaign.roster import Airman
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.english import counted, long_date
from bomber_campaign.gui.debriefing import outcome
from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.badges import Icon, Stamp
from bomber_campaign.gui.kit.fields import NameField
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look.metrics import fold_away
from bomber_campaign.gui.kit.paint.faces import Face
from bomber_campaign.gui.kit.surfaces import STRETCH, Paper, Rule, Scroll, column, row
from bomber_campaign.narration.turns_of_phrase import ranked
from bomber_campaign.rules.state import Flight, Man
from bomber_campaign.saves.snapshot import health_of

_FACE = 32


class ResultSheet(Paper):
    def __init__(self, tour: Tour, flight: Flight, joining: Sequence[Airman]) -> None:
        super().__init__()
        self._joining = joining
        self.fields = {man.role: NameField(f"The new {man.job.lower()}", man.name) for man in joining}
        for man in joining:
            tips.set_tip(self.fields[man.role], f"{man.rank}, aged {man.age}, of {man.town}")
        stamp, icon = outcome.stamp_of(flight)
        self.stamp = Stamp(stamp, icon, "text" if flight.result == "draw" else "alert")
        word, day = tour.word, long_date(tour.mission.date)
        whose = tour.bomber.name if tour.is_squadron else "Debriefing"
        heading = Label(f"{whose} · {word} {flight.number} · {day}", "heading")
        title = row(column(heading, Label(flight.target.name, "display"), spacing=0), STRETCH, self.stamp)
        sheet = column(
            title, Label(_summary(flight, tour.is_squadron), "typed", wrap=True), 6, Rule(2), spacing=2
        )
        sheet.setContentsMargins(20, 12, 20, 8)
        sheet.addLayout(self._crew(tour, flight), 1)
        self.setLayout(column(Scroll(sheet).pass_focus_on() if joining else Scroll(sheet)))

    def joining(self) -> list[Airman]:
        return [replace(man, name=self.fields[man.role].name()) for man in self._joining]

    def _crew(self, tour: Tour, flight: Flight) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(0)
        columns = (("The crew", 7), ("Fate", 6), ("Kills", 0), ("Replaced by", 5))[: 4 if self.fields else 3]
        for across, (heading, share) in enumerate(columns):
            grid.addLayout(column(4, Label(heading, "caption"), 2, spacing=0), 0, across)
            grid.setColumnStretch(across, share)
        for index, (role, man) in enumerate(flight.crew.items()):
            down = 2 * index + 2
            grid.addWidget(Rule(faint=True), down - 1, 0, 1, len(columns))
            grid.setRowStretch(down, 1)
            for across, cell in enumerate((self._who(tour, man, flight), _fate(man), _kills(man))):
                grid.addLayout(cell, down, across)
            if role in self.fields:
                grid.addWidget(self.fields[role], down, 3)
        return grid

    def _who(self, tour: Tour, man: Man, flight: Flight) -> QLayout:
        airman = tour.crew[man.role]
        face = Face(_FACE, after_harm(tour.portrait(airman), health_of(flight, man), man.fate), airman.name)
        if self.fields:
            fold_away(self, face, lambda sizes: sizes.narrow)  # Or the fourth column cuts the names short.
        record = f"{airman.job} · {man.missions + flight.counts} flown"
        words = column(STRETCH, Label(ranked(airman), "bold"), Label(record, "note"), STRETCH, spacing=0)
        return row(face, words, STRETCH, spacing=8)


def _summary(flight: Flight, in_squadron: bool) -> str:
    kills = sum(man.kills for man in flight.crew.values())
    score = f"{counted(kills, 'fighter')} destroyed." if kills else ""
    again = "" if flight.counts or in_squadron else "It must be flown again."
    return " ".join(filter(None, (outcome.bombing_of(flight), score, again)))


def _fate(man: Man) -> QLayout:
    his = outcome.outcome_of(man)
    icon = Icon(his.icon, his.words, "alert" if his.grave else "muted")
    fate = Label(his.words, "bold", tone="alert") if his.grave else Label(his.words)
    detail = [Label(his.detail, "note")] if his.detail else []
    return row(icon, column(STRETCH, fate, *detail, STRETCH, spacing=0), spacing=6)


def _kills(man: Man) -> QLayout:
    if not man.kills:
        return row(Label("–", "note"))
    meaning = f"{counted(man.kills, 'kill')}; {man.kills + man.earlier_kills} in all"
    return row(Icon("kill", meaning, px=14), Label(str(man.kills), "bold"), STRETCH, spacing=2)
