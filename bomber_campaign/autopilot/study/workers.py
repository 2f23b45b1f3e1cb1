"""Worker processes for long runs of flights. They are spawned afresh, so they never hold any of Qt."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

_IN_HAND_A_WORKER = 2
_OBJECTS_A_COLLECTION = 50_000


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process started meanwhile inherits this, and so is deaf to Ctrl+C from its first instruction."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
    else:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        else:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


class _Workers(ProcessPoolExecutor):
    """Ctrl+C reaches every process of a terminal, and is for the parent alone to deal with."""

    def submit(self, task: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with _ctrl_c_held():
            return super().submit(task, *args, **kwargs)


def start_workers(count: int, background: bool = False) -> ProcessPoolExecutor:
    """`background` workers give way to the window whenever both want the processor."""
    spawn = multiprocessing.get_context("spawn")
    return _Workers(count, spawn, initializer=_settle_in, initargs=(background,))


def _settle_in(background: bool) -> None:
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
    others, workers = multiprocessing.active_children(), start_workers(jobs)
    in_hand: set[Future[T]] = set()
    try:
        for task in tasks:
            if len(in_hand) >= jobs * _IN_HAND_A_WORKER:
                done, in_hand = wait(in_hand, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
            in_hand.add(workers.submit(task))
        yield from (future.result() for future in in_hand)
    except BaseException:
        # What they have in hand may take minutes, and nobody wants it now.
        for worker in set(multiprocessing.active_children()).difference(others):
            worker.terminate()
        raise
    finally:
        workers.shutdown()


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Flights leave few cycles, and searching the policy's caches for them takes a twentieth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
