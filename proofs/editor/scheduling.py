"""One worker for all open documents. The latest edit goes first, and work that it outdates is given up."""

import asyncio
import ctypes
import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from proofs.check.pool import Failure, News, Tell, Worker
from proofs.editor.messages import Job, Snapshot
from proofs.reader.results import FileResult

if TYPE_CHECKING:
    from proofs.editor.checker import Checker

# A job is given up between two steps. If a step takes longer than this, a new process is quicker.
_PATIENCE = 5.0


@dataclass
class _Work:
    """It is sent to the worker, which alone loads the prover."""

    wanted: ctypes.c_longlong  # in shared memory: the number of the job that may go on
    checker: "Checker | None" = None

    def __call__(self, job: Job, tell: Tell) -> Snapshot | None:
        from proofs.editor.checker import Checker

        self.checker = self.checker or Checker()
        return self.checker.check(job, tell, lambda: self.wanted.value != job.number)


class Scheduler:
    """`on_snapshot` hears only of jobs that are not outdated, and whether the snapshot is their last."""

    def __init__(self, on_snapshot: Callable[[Job, Snapshot, bool], None]) -> None:
        context = multiprocessing.get_context("spawn")
        self._wanted = context.RawValue(ctypes.c_longlong)
        self._worker = Worker(_Work(self._wanted), context)
        self._on_snapshot = on_snapshot
        self._unfinished: dict[str, Job] = {}  # the last is the most urgent
        self._open: set[str] = set()
        self._task: asyncio.Task[None] | None = None
        self._is_warm = False

    def submit(self, job: Job, *, is_urgent: bool = True) -> None:
        self._open.add(job.uri)
        if is_urgent or job.uri in self._unfinished:
            if is_urgent:
                self._unfinished.pop(job.uri, None)
            self._unfinished[job.uri] = job
        else:
            self._unfinished = {job.uri: job, **self._unfinished}
        self._reconsider()

    def forget(self, uri: str) -> None:
        self._open.discard(uri)
        self._unfinished.pop(uri, None)
        self._reconsider()

    def _reconsider(self) -> None:
        first = next(reversed(self._unfinished.values()), None)
        self._wanted.value = first.number if first else 0
        if first and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._work_through())

    async def _work_through(self) -> None:
        try:
            while job := next(reversed(self._unfinished.values()), None):
                await self._run(job)
        except BaseException:
            self._worker.kill()  # which ends the thread that waits for it
            raise

    async def _run(self, job: Job) -> None:
        self._worker.begin(replace(job, open_uris=frozenset(self._open)))
        while isinstance(message := await self._next_message(job), News):
            if self._unfinished.get(job.uri) is job:
                self._on_snapshot(job, message.content, False)
        if message and self._unfinished.get(job.uri) is job:
            del self._unfinished[job.uri]
            self._reconsider()
            if isinstance(message, Failure):
                message = Snapshot(FileResult(job.name, error=f"it could not be checked: {message.reason}"))
            self._on_snapshot(job, message, True)

    async def _next_message(self, job: Job) -> Snapshot | News | Failure | None:
        receiving = asyncio.ensure_future(asyncio.to_thread(self._worker.receive))
        was_stale = False
        while True:
            with suppress(TimeoutError):
                message = await asyncio.wait_for(asyncio.shield(receiving), _PATIENCE / 2)
                self._is_warm = not isinstance(message, Failure)
                return message
            # A worker that is still loading would only start again.
            is_stale = self._is_warm and self._wanted.value != job.number
            if is_stale and was_stale:
                self._worker.kill()
                self._is_warm = False
                await receiving
                self._worker.stop()
                return None
            was_stale = is_stale
