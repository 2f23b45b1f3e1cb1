"""The player's field orders: a folder to each, which holds the returns just as they came."""

import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from bomber_campaign.campaign.orders.field_order import BadOrder, Fault, FieldOrder
from bomber_campaign.campaign.orders.fitting import fit, theatre_for
from bomber_campaign.campaign.orders.order_file import open_order, write_order
from bomber_campaign.campaign.orders.order_keys import LAST_MISSION, MOST_RAIDS
from bomber_campaign.campaign.post.mission_return import SUFFIX, Return
from bomber_campaign.campaign.post.return_reader import Unverified, fetch_return, read_return
from bomber_campaign.campaign.post.verifying import Verifier, is_for, other_order
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import BadTables
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.english import slug
from bomber_campaign.files import replace_file, unused_path
from bomber_campaign.modding.installed import find_mod
from bomber_campaign.paths import home
from bomber_campaign.records.group.collation import BomberScore, Collation
from bomber_campaign.referee.session import fresh_seed

_ORDER, _RETURNS, _SCORES, _REMOVED = "order.toml", "returns", "scores.json", "removed"
_NUMBERED = re.compile(r"(\d+) (.+)")


def groups_folder() -> Path:
    return home() / "groups"


def installed_for(order: FieldOrder) -> list[Mod]:
    """The mods that it names. Raises BadOrder if one is not installed."""
    mods = []
    for name in order.mods or ():
        if not ((installed := find_mod(name)) and installed.mod):
            raise BadOrder(
                [Fault(("mods",), f"the order needs the mod {name}, which is not installed, or is refused")]
            )
        mods.append(installed.mod)
    return mods


def fit_to_installed(order: FieldOrder) -> FieldOrder:
    """Raises BadOrder."""
    return rules_of(order).order


def rules_of(order: FieldOrder) -> Verifier:
    """With the player's own copy of any mods. Raises BadOrder."""
    mods = installed_for(order)
    try:
        theatre = theatre_for(order, mods)
    except BadTables as bad:
        raise BadOrder([Fault(("mods",), f"its mods cannot be played: {bad}")]) from bad
    return Verifier(fit(order, theatre, mods), theatre, mods)


def file_stem_of(order: FieldOrder, bomber: str = "") -> str:
    named = slug(order.group)[:30], f"raid-{order.raid}" * bool(order.raid), slug(bomber or order.target)[:30]
    return "-".join(filter(None, named)) or "order"


class RaidFolder:
    """Each change is made on the disk first, and raises OSError if it cannot be."""

    def __init__(self, path: Path) -> None:
        """Raises BadOrder."""
        self.path, self.order = path, open_order(path / _ORDER, lambda order: order)
        self._collation: Collation | None = None
        self._missions: dict[bytes, Path] = {}
        self._collated: list[Path] = []

    @classmethod
    def create(cls, order: FieldOrder) -> "RaidFolder":
        path = unused_path(groups_folder() / file_stem_of(order))
        replace_file(path / _ORDER, write_order(order).encode())
        return cls(path)

    @property
    def changed(self) -> float:
        """When its order was written, or its last return came."""
        with suppress(OSError):
            return max(path.stat().st_mtime for path in (self.path / _ORDER, *self.files[-1:]))
        return 0

    @property
    def files(self) -> list[Path]:
        """The returns, in the order in which they came."""
        with suppress(OSError):
            return sorted((self.path / _RETURNS).glob("[!.]*"), key=lambda path: (_number(path), path.name))
        return []

    @property
    def collation(self) -> Collation:
        """A return once verified stays so, whatever later releases do to the rules. Raises BadOrder."""
        if self._collation is None:
            self._collation = self._collate()
        return self._collation

    def amend(self, order: FieldOrder) -> None:
        replace_file(self.path / _ORDER, write_order(order).encode())
        self.order, self._collation = order, None

    def receive(self, name: str, data: bytes) -> Path:
        """The same mission sent again, perhaps with other words, takes the place of the first."""
        files, mission = self.files, _mission_in(data)
        self._missions = self._missions or {_mission_in(held): path for path, held in _contents(files)}
        stem = re.sub(r"[^\w .-]", "_", Path(name).stem)[:50]
        fresh = self.path / _RETURNS / f"{max(map(_number, files), default=0) + 1:03} {stem}{SUFFIX}"
        replace_file(path := self._missions.get(mission, fresh), data)
        self._missions[mission], self._collation = path, None
        return path

    def remove_return(self, place: int) -> None:
        """By its place among those that the collation has received."""
        _put_away(self._collated[place], self.path / _REMOVED)
        self._missions, self._collation = {}, None

    def remove(self) -> None:
        _put_away(self.path, groups_folder() / _REMOVED)

    def _collate(self) -> Collation:
        rules, kept, scores = rules_of(self.order), self._scores(), {}
        collation, order = Collation(rules), b""
        with suppress(OSError):
            order = (self.path / _ORDER).read_bytes()
        self._collated = self.files
        for path in self._collated:
            name = found[2] if (found := _NUMBERED.fullmatch(path.name)) else path.name
            try:
                data = fetch_return(path)
            except Unverified as why:
                collation.leave_out(name, why)
                continue
            key = sha256(order + data).hexdigest()
            if score := collation.add(name, data, kept.get(key)).score:
                scores[key] = score
        if scores.keys() - kept.keys():
            with suppress(OSError):  # They are worked out again next time.
                replace_file(self.path / _SCORES, msgspec.json.encode(kept | scores))
        return collation

    def _scores(self) -> dict[str, BomberScore]:
        try:
            return msgspec.json.decode((self.path / _SCORES).read_bytes(), type=dict[str, BomberScore])
        except (OSError, ValueError, msgspec.MsgspecError):
            return {}


def raid_folders() -> tuple[list[RaidFolder], list[BadOrder]]:
    """By group and then by raid; and why any other cannot be read."""
    found, refused = [], []
    with suppress(OSError):
        for path in sorted(groups_folder().glob(f"*/{_ORDER}")):
            try:
                found.append(RaidFolder(path.parent))
            except BadOrder as bad:
                refused.append(bad)
    return sorted(found, key=lambda each: (fold(each.order.group), each.order.raid or 0)), refused


def next_order(last: RaidFolder) -> FieldOrder:
    """To begin the group's next from: the same rules and bombers, and nothing yet of the raid itself."""
    order, same = last.order, ("group", "theatre", "options", "mods", "aircraft", "bomber")
    counts = [
        each.order.raid or 0 for each in raid_folders()[0] if fold(each.order.group) == fold(order.group)
    ]
    return FieldOrder(
        raid=min(max(counts, default=0) + 1, MOST_RAIDS),
        mission=order.mission and min(order.mission + 1, LAST_MISSION),
        seed=None if order.seed is None else fresh_seed(),
        **{name: getattr(order, name) for name in same},
    )


def folder_for(sent: Return, folders: list[RaidFolder]) -> RaidFolder | None:
    """The one whose order it answers; of several drafts, the one with the most returns."""
    meant = [each for each in folders if is_for(each.order, sent)]
    return max(meant, key=lambda each: (not other_order(each.order, sent), len(each.files)), default=None)


def _number(path: Path) -> int:
    return int(found[1]) if (found := _NUMBERED.fullmatch(path.name)) else 0


def _contents(files: list[Path]) -> Iterator[tuple[Path, bytes]]:
    for path in files:
        with suppress(Unverified):
            yield path, fetch_return(path)


def _mission_in(data: bytes) -> bytes:
    """A digest of all but what the pilot writes himself."""
    with suppress(Unverified):
        data = msgspec.json.encode(msgspec.structs.replace(read_return(data), pilot="", words=""))
    return sha256(data).digest()


def _put_away(path: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    path.rename(unused_path(folder / path.name))
