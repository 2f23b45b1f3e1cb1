"""What the grid of stations by mission holds."""

from dataclasses import dataclass, field

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.paint.icons import FATE_ICONS
from bomber_campaign.narration.turns_of_phrase import target_of
from bomber_campaign.records.history.book import LOSSES, Book
from bomber_campaign.records.history.service import Service, ServiceRecord
from bomber_campaign.saves.rows import MissionRow


@dataclass(frozen=True)
class Square:
    record: ServiceRecord
    service: Service
    generation: int
    """0 for the first man at the station, 1 for his replacement, and so on."""

    @property
    def initials(self) -> str:
        """Those of a replacement, on his first mission."""
        words = self.record.man.name.split()
        first = self.generation and self.service is self.record.service[0]
        return "".join(word[0] for word in words[:1] + words[1:][-1:]).upper() if first else ""

    @property
    def harm(self) -> str:
        """The icon of the worst that befell him, if anything did."""
        if self.service.fate in LOSSES:
            return FATE_ICONS[self.service.fate]
        sorts = {deed.sort for deed in self.service.deeds}
        return next(
            (sort for sort in ("serious_wound", "light_wound", "parachute", "frostbite") if sort in sorts), ""
        )

    @property
    def marks(self) -> list[str]:
        home = "home" if self.service.fate == "tour_complete" else ""
        return [mark for mark in ("kill" if self.service.kills else "", self.harm or home) if mark]

    @property
    def in_words(self) -> str:
        mission, man = self.service.mission, self.record.man
        return tips.lines(
            f"{mission.number}. {target_of(mission)}",
            f"{self.service.rank} {man.name}, {man.job.lower()}",
            *(f"{deed.sentence}." for deed in self.service.deeds),
        )


@dataclass(frozen=True)
class Column:
    number: int
    mission: MissionRow | None = None
    """None for one still to come."""
    squares: dict[str, Square] = field(default_factory=dict)
    """By role."""


def columns_of(book: Book) -> list[Column]:
    """Every sortie flown, then the rest of the tour."""
    seen = dict.fromkeys(book.jobs, -1)
    generations = {}
    for record in book.men:
        seen[record.man.role] += 1
        generations[record.id] = seen[record.man.role]
    columns = [
        Column(
            mission.number,
            mission,
            {
                record.man.role: Square(record, each, generations[record.id])
                for record, each in book.crew_on(mission)
            },
        )
        for mission in book.missions
    ]
    begun = book.standing.counted + len(book.missions) - len(book.flown)
    return columns + [Column(number) for number in range(begun + 1, book.info.length + 1)]


def short_job(job: str) -> str:
    """A waist gunner is known by his side."""
    return job.removesuffix(" gunner") if len(job) > 16 else job
