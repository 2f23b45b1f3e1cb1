"""What happened on the ground, by whom it befell and by the raid that it followed."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct
from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.narration.ground_lines import GroundEvent
from bomber_campaign.saves.rows import select


class DiaryEntry(Struct):
    """An event once, however many men have it in their histories."""

    after_raid: int | None
    kind: str
    text: str
    brief: str
    """Without what it means for the dice."""
    men: list[int]
    aircraft: int | None
    crew: object
    """Any that it names, such as the one that a man is posted to."""
    posts: bool
    """Whether it tells of the job that he is to do."""


class GroundDiary:
    def __init__(self, db: Database) -> None:
        self.happenings: list[DiaryEntry] = []
        for event in select(db, GroundEvent, "FROM ground_events ORDER BY after_raid, id"):
            self._add(event)
        self._after: dict[int | None, list[DiaryEntry]] = defaultdict(list)
        self._his: dict[int, list[DiaryEntry]] = defaultdict(list)
        self._hers: dict[int | None, list[DiaryEntry]] = defaultdict(list)
        for each in self.happenings:
            self._after[each.after_raid].append(each)
            self._hers[each.aircraft].append(each)
            for man in each.men:
                self._his[man].append(each)

    def after(self, raid_id: int | None) -> list[DiaryEntry]:
        """None is for the days before the first."""
        return self._after[raid_id]

    def of_man(self, airman_id: int) -> list[DiaryEntry]:
        return self._his[airman_id]

    def of_aircraft(self, aircraft_id: int) -> list[DiaryEntry]:
        return self._hers[aircraft_id]

    def of_crew(self, mission: MissionRow, men: Collection[int]) -> list[DiaryEntry]:
        """After that mission: what concerned her crew, her men or her, and what concerned everyone."""
        return [
            each
            for each in self.after(mission.raid_id)
            if each.crew == mission.crew_id
            or each.aircraft == mission.aircraft_id
            or {*each.men} & {*men}
            or not (each.men or each.aircraft or each.crew)
        ]

    def _add(self, event: GroundEvent) -> None:
        men = [event.airman_id] if event.airman_id else []
        for last in self.happenings[-1:]:
            if (last.after_raid, last.text) == (event.after_raid, event.text) and not {*men} <= {*last.men}:
                last.men += men
                return
        brief = event.text.removesuffix(str(event.facts.get("meaning", ""))).strip()
        whom = men, event.aircraft_id, event.facts.get("crew"), "job" in event.facts
        self.happenings.append(DiaryEntry(event.after_raid, event.kind, event.text, brief, *whom))


def around(happenings: Sequence[DiaryEntry], missions: Sequence[MissionRow]) -> list[list[DiaryEntry]]:
    """Those before the first of the missions, and then those after each."""
    raids, gaps = [each.raid_id for each in missions], [list[DiaryEntry]() for _ in range(len(missions) + 1)]
    for each in happenings:
        gaps[bisect_right(raids, each.after_raid or 0)].append(each)
    return gaps
