"""Sorting the files dropped on the game: each order gets a folder, and each return goes to its own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from bomber_campaign.campaign.orders import order_file
from bomber_campaign.campaign.orders.field_order import BadOrder
from bomber_campaign.campaign.post import mission_return
from bomber_campaign.campaign.post.return_reader import Unverified, fetch_return, read_return
from bomber_campaign.charts.reading.csv_grid import text_of
from bomber_campaign.english import capital, counted, listed
from bomber_campaign.files import cause_of
from bomber_campaign.records.group.collation import MOST_RETURNS
from bomber_campaign.records.group.raid_folder import RaidFolder, fit_to_installed, folder_for


class SortedPost(Struct):
    orders: int = 0
    returns: int = 0
    last: Path | None = None
    """The folder that was last added to."""
    refused: list[str] = []

    @property
    def news(self) -> str:
        came = [
            counted(count, noun)
            for count, noun in ((self.orders, "order"), (self.returns, "return"))
            if count
        ]
        return f"{capital(listed(came))} taken in." if came else ""


def sort_post(paths: Sequence[Path], folders: Sequence[RaidFolder], in_hand: RaidFolder | None) -> SortedPost:
    """Orders first. A return that answers none of them is listed, with its reason, under the one in hand."""
    post, known, files = SortedPost(), list(folders), list(islice(_files_in(paths), MOST_RETURNS + 1))
    if files[MOST_RETURNS:]:
        post.refused.append(f"Only the first {MOST_RETURNS} files have been looked at.")
    returns = []
    for path in files[:MOST_RETURNS]:
        try:
            data = fetch_return(path)
            if _is_return(path, data):
                returns.append((path, data))
            else:
                in_hand = _file_order(path, known)
                post.orders, post.last = post.orders + 1, in_hand.path
        except BadOrder as bad:
            post.refused.append(str(bad).replace(str(path), path.name))
        except (Unverified, OSError) as error:
            post.refused.append(f"{path.name}: {cause_of(error)}")
    for path, data in returns:
        _file_return(path, data, _its_folder(data, known) or in_hand, post)
    return post


def _files_in(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        inside = [path]
        with suppress(OSError):
            kinds = (order_file.SUFFIX, mission_return.SUFFIX)
            inside = sorted(each for each in path.iterdir() if each.suffix.casefold() in kinds)
        yield from inside


def _is_return(path: Path, data: bytes) -> bool:
    """A forum may allow only .txt, so a name proves little."""
    text = text_of(data) or ""
    return (
        path.suffix.casefold() == mission_return.SUFFIX
        or text.lstrip().startswith("{")
        or f'"{mission_return.KIND}"' in text
    )


def _file_order(path: Path, known: list[RaidFolder]) -> RaidFolder:
    order = order_file.open_order(path, fit_to_installed)
    if not (folder := next((each for each in known if each.order == order), None)):
        known.append(folder := RaidFolder.create(order))
    return folder


def _its_folder(data: bytes, known: list[RaidFolder]) -> RaidFolder | None:
    with suppress(Unverified):
        return folder_for(read_return(data), known)
    return None


def _file_return(path: Path, data: bytes, folder: RaidFolder | None, post: SortedPost) -> None:
    if folder is None:
        post.refused.append(
            f"{path.name}: a return needs its field order. Open that first, or drop both at once."
        )
    elif len(folder.files) >= MOST_RETURNS:
        post.refused.append(f"{path.name}: a raid takes no more than {MOST_RETURNS} returns.")
    else:
        try:
            folder.receive(path.name, data)
            post.returns, post.last = post.returns + 1, folder.path
        except OSError as error:
            post.refused.append(f"{path.name}: it cannot be kept in {folder.path} ({cause_of(error)}).")
