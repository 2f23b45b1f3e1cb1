"""What a map is told to show."""

from dataclasses import dataclass

from bomber_campaign.geography.projection import LatLon
from bomber_campaign.geography.route import PlaceName, Route


@dataclass(frozen=True)
class BombDamage:
    """What a target still bears of earlier raids."""

    name: str
    position: LatLon
    words: str  # "25%", "knocked out"
    share: float  # 1 if it is knocked out

    def in_words(self) -> str:
        return f"Bomb damage at {self.name}: {self.words}"


@dataclass(frozen=True)
class Plan:
    """What stays the same for a whole mission. The chart is drawn and lettered once for it."""

    route: Route
    bomber: str = "b17f"
    cover_zone: int | None = None  # the last zone that friendly fighters reach
    title: str = ""  # in the cartouche; "To <target>" if empty
    year: int | None = None
    places: tuple[PlaceName, ...] = ()  # other targets, lettered before the atlas's own towns
    damage: tuple[BombDamage, ...] = ()


@dataclass(frozen=True)
class Remark:
    """A word or two typed beside a zone."""

    zone: int
    text: str


@dataclass(frozen=True)
class Progress:
    """Where the bomber is. The zones behind it count as flown."""

    zone: int = 1
    homeward: bool = False
    turned_back: int | None = None  # the zone where it gave up, short of the target
    came_down: bool = False  # in `zone`
    escort: str | None = None  # the art id of the fighters that are with it
    remarks: tuple[Remark, ...] = ()
    banner: str = ""  # in an inset, the caption
    banner_note: str = ""
    others: tuple[tuple[int, bool], ...] = ()  # in an inset: each zone, and whether she is down

    def furthest(self, zones: int) -> int:
        """The last zone reached, on a route of so many."""
        return max(self.zone, self.turned_back or (zones if self.homeward else 1))


def describe(plan: Plan, progress: Progress) -> str:
    """The chart in words, for a screen reader."""
    where = f"zone {progress.zone} of {len(plan.route.stops)}"
    leg = "homeward" if progress.homeward else "outbound"
    sentences = [
        f"The bomber came down in {where}" if progress.came_down else f"The bomber is in {where}, {leg}"
    ]
    if progress.turned_back:
        sentences.append(f"It turned back in zone {progress.turned_back}")
    if plan.cover_zone:
        sentences.append(f"Fighter cover reaches zone {plan.cover_zone}")
    sentences += [each.in_words() for each in plan.damage]
    sentences += [f"Zone {remark.zone}: {remark.text}" for remark in progress.remarks]
    sentences += [progress.banner_note] if progress.banner_note else []
    return ". ".join(sentences) + "."
