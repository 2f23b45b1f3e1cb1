"""What the ship's panel shows. Sections and stations are named as in the drawings."""

from dataclasses import dataclass

from bomber_campaign.campaign.portraits import Portrait
from bomber_campaign.gui.kit.paint.emblems import Health

__all__ = ["Callout", "CrewRow", "GunLoad", "Health", "Scars", "SectionTip", "ShipView"]


@dataclass(frozen=True)
class Callout:
    """A note beside the drawing, with a line to its section or station if the drawing has it."""

    section: str
    title: str
    detail: str = ""
    tip: str = ""
    icon: str = "warning"
    brief: str = ""
    """Instead of the detail, where there is no room for that."""


@dataclass(frozen=True)
class SectionTip:
    """The tooltip of a section. Without one, it gives the section's name and its call-outs."""

    section: str
    tip: str


@dataclass(frozen=True)
class GunLoad:
    name: str
    left: int
    full: int
    fault: str = ""  # a word that takes the place of the pips: "jammed", "broken"
    tip: str = ""


@dataclass(frozen=True)
class CrewRow:
    station: str
    number: int
    name: str
    role: str
    health: Health = Health.FIT
    note: str = ""  # what is wrong, in a few words; the health's own words if left empty
    guns: tuple[GunLoad, ...] = ()
    icons: tuple[str, ...] = ()  # after the name: "kill" for an ace, "frostbite"
    tip: str = ""
    portrait: Portrait | None = None
    extra: bool = False  # a station more than she has men, so that its being empty is no trouble

    @property
    def trouble(self) -> str:
        return self.note or ("" if self.health is Health.FIT or self.extra else self.health.value)

    @property
    def description(self) -> str:
        man = ", ".join(part for part in (self.name, self.role, self.trouble) if part)
        guns = (
            f"{gun.name}: {gun.left} of {gun.full} bursts"
            + "".join(f". {s}" for s in (gun.fault.capitalize(), gun.tip) if s)
            for gun in self.guns
        )
        return "\n".join(part for part in (man, self.tip, *guns) if part)


@dataclass(frozen=True)
class Scars:
    """The damage that shows from outside, by section."""

    holes: tuple[tuple[str, int], ...] = ()
    failed: frozenset[str] = frozenset()  # tinted all over
    patched: frozenset[str] = frozenset()  # too large for that when one part has failed, so tinted in a patch
    stopped: frozenset[str] = frozenset()  # engines
    windmilling: frozenset[str] = frozenset()  # those of them that are not feathered
    smoking: frozenset[str] = frozenset()
    leaking: frozenset[str] = frozenset()
    burning: frozenset[str] = frozenset()


UNSCARRED = Scars()


@dataclass(frozen=True)
class ShipView:
    art: str = "b17f"
    scars: Scars = UNSCARRED
    callouts: tuple[Callout, ...] = ()  # the gravest first: the last go under "+3 more"
    crew: tuple[CrewRow, ...] = ()
    parts: tuple[SectionTip, ...] = ()
    note: str = ""  # beside the heading: "4 engines turning · 5 extinguishers"
    heading: str = "The ship"
