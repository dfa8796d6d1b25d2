"""The one process pool. Results come as they are ready, and a process that dies costs only its own item."""

from __future__ import annotations

import ctypes
import gc
import multiprocessing
import os
import platform
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from multiprocessing.connection import Connection, wait
from multiprocessing.context import DefaultContext, SpawnContext
from typing import Any, Generic, TypeVar, cast

Item = TypeVar("Item")
Result = TypeVar("Result")
# Work calls this with anything that its caller should hear of before the end.
Tell = Callable[[Any], object]

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


@dataclass(frozen=True)
class Failure:
    """In place of a result: the work raised an exception, or its process died or ran out of time."""

    reason: str


@dataclass(frozen=True)
class News:
    """What the work told, on its way to a result."""

    content: Any


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_all(
    work: Callable[[Item, Tell], Result],
    items: Sequence[Item],
    *,
    jobs: int | None = None,
    isolated: bool = False,
    seconds: float = inf,
    on_result: Callable[[Item, Result | Failure], object] = lambda *_: None,
    on_news: Callable[[Item, Any], object] = lambda *_: None,
) -> list[Result | Failure]:
    """`work(item, tell)` for each item, in their order. All but the two callbacks must be picklable.

    One job or one item is done in this process, unless it is `isolated` or each has a limit of `seconds`.
    However this call ends, no process outlives it.
    """
    results: dict[int, Result | Failure] = {}

    def record(position: int, message: Result | Failure | News) -> None:
        if isinstance(message, News):
            on_news(items[position], message.content)
        else:
            results[position] = message
            on_result(items[position], message)

    count = min(jobs or cores(), len(items))
    if count > 1 or isolated or seconds < inf:
        _share_out(work, items, count, seconds, record)
    else:
        for position, item in enumerate(items):
            record(position, _attempt(work, item, partial(on_news, item)))
    return [results[position] for position in range(len(items))]


def _share_out(
    work: Callable[[Item, Tell], Result],
    items: Sequence[Item],
    count: int,
    seconds: float,
    record: Callable[[int, Result | Failure | News], None],
) -> None:
    waiting = deque(range(len(items)))
    workers = [Worker(work) for _ in range(count)]
    busy: dict[Worker[Item, Result], tuple[int, float]] = {}  # each with its position and its deadline
    try:
        while waiting or busy:
            for worker in workers:
                if waiting and worker not in busy:
                    worker.begin(items[waiting[0]])
                    busy[worker] = waiting.popleft(), time.monotonic() + seconds
            # On Windows only a wait that ends lets Ctrl-C through.
            patience = min(0.25, *(deadline - time.monotonic() for _, deadline in busy.values()))
            ready = wait([worker.connection for worker in busy], max(patience, 0))
            for worker, (position, deadline) in list(busy.items()):
                if worker.connection in ready:
                    message = worker.receive()
                elif time.monotonic() > deadline:
                    worker.stop()
                    message = Failure(f"it took more than {seconds:g} seconds")
                else:
                    continue
                if not isinstance(message, News):
                    del busy[worker]
                record(position, message)
    finally:
        for worker in workers:
            worker.stop()


class Worker(Generic[Item, Result]):
    """A process that takes one item at a time. It is started on demand, and again after it has ended.

    A caller with threads must pass the `spawn` context, since it cannot be forked.
    """

    connection: Connection

    def __init__(
        self, work: Callable[[Item, Tell], Result], context: DefaultContext | SpawnContext | None = None
    ) -> None:
        self._work, self._context = work, context or multiprocessing.get_context()
        self._process: multiprocessing.process.BaseProcess | None = None

    def begin(self, item: Item) -> None:
        if self._process is None or not self._process.is_alive():
            self.stop()
            self.connection, theirs = self._context.Pipe()
            process = self._context.Process(target=_serve, args=(self._work, theirs), daemon=True)
            with _not_importing_from_here():
                process.start()
            self._process = process
            theirs.close()
        with suppress(OSError):  # `receive` reports its death
            self.connection.send(item)

    def receive(self) -> Result | Failure | News:
        """Wait for the next message. Any but `News` is the last about the item."""
        try:
            return cast("Result | Failure | News", self.connection.recv())
        except (EOFError, OSError):
            self.stop()
            return Failure("its process was ended, perhaps for lack of memory")

    def kill(self) -> None:
        """Safe while another thread waits in `receive`, which then gives a `Failure`."""
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.join()
            self.connection.close()


@contextmanager
def _not_importing_from_here() -> Iterator[None]:
    """A spawned Python would prefer a `signal.py` of the checked project to its own."""
    usual = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if usual is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = usual


def _attempt(work: Callable[[Item, Tell], Result], item: Item, tell: Tell) -> Result | Failure:
    try:
        return work(item, tell)
    except Exception as error:  # one item's trouble, even a fault of ours, must not lose the others
        return Failure(repr(error))


def _serve(work: Callable[[Item, Tell], Result], connection: Connection) -> None:
    # Ctrl-C reaches every process of the group, and the parent answers for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    _tune_memory()
    with suppress(EOFError, OSError):
        while True:
            connection.send(_attempt(work, connection.recv(), lambda news: connection.send(News(news))))


def _end_with_the_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _tune_memory() -> None:
    # Terms and theorems live long, so frequent collections would only walk over them.
    gc.freeze()
    gc.set_threshold(50_000, 1000)
    if platform.libc_ver()[0] == "glibc":
        # Each question to z3 takes megabytes and frees them. Keep them, rather than ask the system again.
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, 32 << 20)
