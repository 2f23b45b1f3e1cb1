"""A mission turn by turn on the map, with the bomber as she then was. It runs no rules."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.charts.theatre import Theatre
from bomber_campaign.english import capital, counted, listed
from bomber_campaign.geography.route import Route
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look.metrics import PADDING
from bomber_campaign.gui.kit.surfaces import STRETCH, Panel, column, row
from bomber_campaign.gui.log.log_list import LogList
from bomber_campaign.gui.map import MapView, Plan, Progress
from bomber_campaign.gui.mission.map_pictures import remarks, turned_back_in
from bomber_campaign.gui.mission.ship.ship_panel import ShipPanel
from bomber_campaign.gui.mission.ship.ship_pictures import picture_ship
from bomber_campaign.narration.narrator import LogLine
from bomber_campaign.narration.turns_of_phrase import ENDINGS, below
from bomber_campaign.records.history.archive import ReplayTurn
from bomber_campaign.records.history.book import Book
from bomber_campaign.rules.flight.briefing import Experience
from bomber_campaign.saves.snapshot import Snapshot


class Replay(QWidget):
    stepped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.turns: list[ReplayTurn] = []
        self.ship, self.map, self.log = ShipPanel(), MapView(), LogList(follows=False)
        self.slider, self._place = QSlider(Qt.Orientation.Horizontal), Label(style="note")
        self.slider.setAccessibleName("Turn")
        self.slider.setPageStep(1)
        self.slider.valueChanged.connect(self._show_turn)
        self.others = Label(style="note", wrap=True)
        head = column(
            row(Label("Replay", "heading"), STRETCH, self._place), self.slider, self.others, spacing=4
        )
        head.setContentsMargins(PADDING, 12, PADDING, 0)
        layout = row(self.ship, self.map, Panel(column(head, self.log, spacing=4), side="log"), spacing=0)
        layout.setStretchFactor(self.map, 1)
        self.setLayout(layout)

    def begin(
        self,
        book: Book,
        mission: MissionRow,
        route: Route,
        raid: Mapping[int, list[ReplayTurn]],
        theatre: Theatre,
        turn: int = 0,
    ) -> None:
        """`raid` has each bomber's turns, by her mission's id.

        The theatre only adds what the damage costs to the tooltips; it need not be the one flown.
        """
        self.turns, self._mission, self._theatre = raid[mission.id], mission, theatre
        others = [each for each in book.parts_of(book.raid_of(mission)) if each.id != mission.id]
        self._bomber = book.aircraft_on(mission).bomber
        self._crew = book.posted_on(mission)
        self._past = {role: Experience(*book.past_of(man, mission)) for role, man in self._crew.items()}
        self._others = [(book.aircraft_on(each).bomber.name, raid[each.id]) for each in others]
        self.others.setVisible(bool(others))
        self._faces = book.faces_on(mission)
        self.log.show_faces(self._faces)
        covered = [number for number, zone in enumerate(mission.route or (), 1) if zone.cover and number > 1]
        limited = not book.info.night and covered and covered[-1] < len(route.stops)
        self._plan = Plan(route, self._bomber.art, covered[-1] if limited else None, year=mission.date.year)
        self.slider.blockSignals(True)
        self.slider.setRange(0, len(self.turns) - 1)
        self.slider.setValue(turn)
        self.slider.blockSignals(False)
        self._show_turn(self.turn)

    @property
    def turn(self) -> int:
        return self.slider.value()

    def step(self, by: int) -> None:
        self.slider.setValue(self.turn + by)

    def _show_turn(self, index: int) -> None:
        turn = self.turns[index]
        so_far = [line for each in self.turns[: index + 1] for line in each.lines]
        self.ship.show_view(
            picture_ship(
                turn.snapshot, self._theatre, self._bomber, self._crew, self._past, self._faces, so_far
            )
        )
        self.map.show_mission(self._plan, self._progress(turn.snapshot, so_far))
        self.log.show_lines(turn.lines)
        self.log.scrollToTop()
        self._place.setText(f"Turn {index + 1} of {len(self.turns)}")
        self.others.setText(self._the_others(index, turn.snapshot))
        self.stepped.emit()

    def _the_others(self, index: int, own: Snapshot) -> str:
        """At the end of the same turn. Those that are where she is are only counted."""
        places: dict[str, list[str]] = {}
        for name, turns in self._others:
            for turn in turns[: index + 1][-1:]:
                places.setdefault(_whereabouts(turn.snapshot), []).append(name)
        beside = places.pop(_whereabouts(own), []) if own.formation != "out" and not own.ending else []
        told = [f"{counted(len(beside), 'other')} {_whereabouts(own)}."] if beside else []
        return " ".join(told + [f"{capital(where)}: {listed(names)}." for where, names in places.items()])

    def _progress(self, shot: Snapshot, log: list[LogLine]) -> Progress:
        leg = "outbound" if shot.outbound else "homeward"
        return Progress(
            zone=shot.zone,
            homeward=not shot.outbound,
            turned_back=turned_back_in(log),
            came_down=bool(shot.ending) and shot.zone > 1,
            escort=self._theatre.campaign.escort if shot.cover and not shot.ending else None,
            remarks=remarks(log),
            banner=f"Zone {shot.zone} · {leg}" if shot.zone > 1 else "Take-off" if shot.outbound else "Home",
            banner_note=f"Over {below(self._mission, shot.zone)}",
        )


def _whereabouts(shot: Snapshot) -> str:
    if shot.ending:
        return ENDINGS.get(shot.ending, "down")
    return f"in zone {shot.zone}" if shot.formation != "out" else f"alone in zone {shot.zone}"
