"""The two worker processes that every study in the window shares."""

import atexit
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from bomber_campaign.autopilot.study.simulation import Study, Trial, fly_batch
from bomber_campaign.autopilot.study.workers import cores, start_workers
from bomber_campaign.charts.problems import BadTables

_MOST_WORKERS = 2
_WARMING_MISSIONS = 10
_PAINTING_MS = 40  # The question is put on the screen before the workers take the processors.

_log = logging.getLogger(__name__)


class Run(QObject):
    """A widget's study. It is flown only while the widget can be seen."""

    advanced = Signal()
    failed = Signal(str)

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.widget = widget
        self.study: Study[Any] | None = None
        widget.installEventFilter(self)

    def start(self, study: Study[Any]) -> None:
        self.study = study
        pool().take_on(self)

    def stop(self) -> None:
        """A batch already with a worker is short, and is left to finish unheard."""
        self.study = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self.study:
            pool().take_on(self)
        return False


class Pool(QObject):
    """Hands each free worker a batch, from each run in turn. The workers start when first needed."""

    _came_back = Signal(object, object, object)

    def __init__(self) -> None:
        super().__init__()
        self.is_open = True
        self.in_hand: set[Future[Any]] = set()
        self.size = min(_MOST_WORKERS, cores())
        self._runs: list[Run] = []
        self._workers: ProcessPoolExecutor | None = None
        self._warm_for: Trial | None = None
        self._soon = QTimer(self, singleShot=True, interval=_PAINTING_MS)
        self._soon.timeout.connect(self._feed)
        # Batches come back on the pool's own thread.
        self._came_back.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self.in_hand) or self._soon.isActive()

    def take_on(self, run: Run) -> None:
        self._runs = [run, *(other for other in self._runs if other is not run)]
        self._soon.start()

    def warm_up(self, trial: Trial) -> None:
        """Start the workers and have them load the tables, so that the first odds come quickly."""
        if self._workers and trial == self._warm_for:
            return
        self._warm_for = trial
        # If they cannot start, the first study will find that out and say so.
        with suppress(BrokenExecutor, OSError):
            for _ in range(self.size if self.is_open else 0):
                self._submit(partial(fly_batch, trial, range(_WARMING_MISSIONS)))

    def close(self) -> None:
        """Dismiss the workers, and start no more."""
        self.is_open = False
        self._runs.clear()
        self.in_hand.clear()
        self._dismiss()

    def _dismiss(self) -> None:
        if self._workers:
            self._workers.shutdown(cancel_futures=True)
            self._workers = None

    def _submit(self, batch: Callable[[], object]) -> Future[Any]:
        self._workers = self._workers or start_workers(self.size, background=True)
        return self._workers.submit(batch)

    def _feed(self) -> None:
        while self.is_open and self._runs and len(self.in_hand) < self.size:
            run = self._runs.pop(0)
            study = run.study if isValid(run) and run.widget.isVisible() else None
            if study and (batch := study.next_batch()):
                try:
                    future = self._submit(batch)
                except (BrokenExecutor, OSError) as error:
                    self._give_up(run, study, error)
                else:
                    self._runs.append(run)
                    self.in_hand.add(future)
                    future.add_done_callback(partial(self._came_back.emit, run, study))

    def _collect(self, run: Run, study: Study[Any], future: Future[Any]) -> None:
        if future not in self.in_hand:
            return
        self.in_hand.remove(future)
        if error := BrokenExecutor() if future.cancelled() else future.exception():
            self._give_up(run, study, error)
        else:
            study.absorb(future.result())
            if isValid(run) and run.study is study:
                # A late batch can widen a margin, so a study that wanted no more is asked again.
                if run not in self._runs:
                    self._runs.append(run)
                run.advanced.emit()
        self._feed()

    def _give_up(self, run: Run, study: Study[Any], error: BaseException) -> None:
        """The next study gets new workers if these are broken."""
        _log.error("Flights on a worker failed", exc_info=error)
        if isinstance(error, BrokenExecutor):
            self._dismiss()
        if isValid(run) and run.study is study:
            run.stop()
            run.failed.emit(str(error) if isinstance(error, BadTables) else "The flights could not be flown.")


@cache
def pool() -> Pool:
    shared = Pool()
    atexit.register(shared.close)
    if app := QCoreApplication.instance():
        app.aboutToQuit.connect(shared.close)
    return shared
