"""Worker processes for long runs of flights. They are spawned afresh, so they never hold any of Qt."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from functools import lru_cache
from threading import Thread
from typing import TypeVar

import msgspec

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.theatre import Theatre

T = TypeVar("T")

_IN_HAND_A_WORKER = 2


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_workers(count: int, background: bool = False) -> ProcessPoolExecutor:
    """`background` workers give way to the window whenever both want the processor."""
    spawn = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(count, spawn, initializer=_settle_in, initargs=(background,))


def _settle_in(background: bool) -> None:
    # Ctrl+C is for the parent to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if background and hasattr(os, "nice"):
        os.nice(10)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot dismiss its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def share_out(tasks: Iterable[Callable[[], T]], jobs: int) -> Iterator[T]:
    """Each task's result, in any order. Only a few are in hand at once, however many there are."""
    if jobs == 1:
        yield from (task() for task in tasks)
        return
    workers = start_workers(jobs)
    in_hand: set[Future[T]] = set()
    try:
        for task in tasks:
            if len(in_hand) >= jobs * _IN_HAND_A_WORKER:
                done, in_hand = wait(in_hand, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
            in_hand.add(workers.submit(task))
        yield from (future.result() for future in in_hand)
    finally:
        workers.shutdown(cancel_futures=True)


def kept_theatre(theatre_id: str, mods: tuple[Mod, ...]) -> Theatre:
    """A campaign's tables, loaded once however many batches are flown with them."""
    return _load(theatre_id, msgspec.msgpack.encode(mods))


@lru_cache(maxsize=12)
def _load(theatre_id: str, mods: bytes) -> Theatre:
    return load_theatre(theatre_id, msgspec.msgpack.decode(mods, type=list[Mod]))
