"""The process in which the audited code runs, so that no hang, crash or print of its reaches the audit.

It imports little, so that it starts quickly.
"""

import _thread
import os
import pickle
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from numbers import Real
from time import sleep
from types import FrameType
from typing import Any, BinaryIO

import numpy as np

from proofs.empirical.adapting.errors import Explained, Late, Result, describe, place
from proofs.empirical.adapting.readings import Reading, call_by_position
from proofs.empirical.adapting.scripts import Script
from proofs.empirical.adapting.targets import load

# A status, its value, and the processor seconds since the last reply.
Reply = tuple[str, Any, float]

_TICK = 0.03
_TICKS_TO_UNWIND = 10
_MAX_ENTRIES = 100_000
_MAX_DEPTH = 5
_MAX_BYTES = 4 * 2**30


def wall_limit(processor_seconds: float) -> float:
    """Limits count processor time, which a busy machine does not stretch. This one ends code that waits."""
    return 2 * processor_seconds + 2


class _Late(BaseException):
    """Raised inside code that has used up its time."""


class _Supervisor:
    """Runs one job at a time and replies. A late job is interrupted; if it goes on, the process ends."""

    def __init__(self, replies: BinaryIO) -> None:
        self._replies = replies
        self._lock = threading.Lock()
        self._deadlines: tuple[float, float] | None = None
        self._late_at: str | None = None
        self._late_ticks = 0
        self._clock = 0.0
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._watch, daemon=True).start()

    def run(self, job: Callable[[], Any], limit: float, explain: Callable[[BaseException], str]) -> bool:
        """Return whether the job did."""
        self._late_at, self._late_ticks = None, 0
        try:
            try:
                self._deadlines = _after(limit)
                reply = "returned", job()
            finally:
                self._deadlines = None
        except BaseException as error:
            reply = "raised", explain(error)
        with self._lock:
            if self._late_at is not None:
                reply = "late", self._late_at
            self._send(reply)
        return reply[0] == "returned"

    def attempt(self, job: Callable[[], Result], seconds: float) -> Result:
        """A part of the running job, with a limit of its own."""
        outer, own = self._deadlines, _after(seconds)
        assert outer is not None
        try:
            try:
                self._deadlines = min(outer[0], own[0]), min(outer[1], own[1])
                return job()
            finally:
                with self._lock:
                    self._deadlines, late_at = outer, self._late_at
                    if not _have_passed(outer):
                        self._late_at, self._late_ticks = None, 0
        except _Late:
            if _have_passed(outer):
                raise
            raise Late(f"still running after {seconds:g} s{late_at}") from None
        except (SystemExit, KeyboardInterrupt) as error:
            raise Explained(describe(error)) from None

    def _send(self, reply: tuple[str, Any]) -> None:
        before, self._clock = self._clock, time.process_time()
        self._replies.write(pickle.dumps((*reply, self._clock - before)))
        self._replies.flush()

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        if self._deadlines is not None and self._late_at is not None:
            raise _Late

    def _watch(self) -> None:
        while True:
            sleep(_TICK)
            with self._lock:
                if self._deadlines is None or not _have_passed(self._deadlines):
                    continue
                if self._late_at is None:
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    self._late_at = place(traceback.extract_stack(frame))
                    _thread.interrupt_main()
                self._late_ticks += 1
                if self._late_ticks > _TICKS_TO_UNWIND:
                    self._send(("stuck", self._late_at))
                    os._exit(1)


def _after(seconds: float) -> tuple[float, float]:
    return time.process_time() + seconds, time.monotonic() + wall_limit(seconds)


def _have_passed(deadlines: tuple[float, float]) -> bool:
    return time.process_time() >= deadlines[0] or time.monotonic() >= deadlines[1]


def _plain(value: Any, X: Any, depth: int = 0) -> Any:
    """A result as numbers, arrays and lists. A function becomes {"h(X)": ...}, and all else its repr."""
    if depth > _MAX_DEPTH:
        return "..."
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Real):
        return float(value)
    if callable(value) and X is not None:
        return {"h(X)": _plain(value(X.copy()), X, depth + 1)}
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.size > _MAX_ENTRIES:
            return f"an array of shape {array.shape}"
        return array if array.dtype.kind in "biuf" else _plain(array.tolist(), X, depth + 1)
    if isinstance(value, list | tuple | Iterator):
        entries = list(islice(value, _MAX_ENTRIES + 1))
        if len(entries) > _MAX_ENTRIES:
            return f"more than {_MAX_ENTRIES} entries"
        return [_plain(entry, X, depth + 1) for entry in entries]
    return reprlib.repr(value)


def call(function: Callable[..., Any], arguments: dict[str, Any], seed: int) -> Any:
    return _plain(call_by_position(function, arguments, seed), arguments.get("X"))


def _call_as_read(script: Script, reading: Reading | None, arguments: dict[str, Any], seed: int) -> Any:
    if reading is None:
        return call(next(iter(script.definitions.values())), arguments, seed)
    return _plain(reading.result(script, arguments, seed), arguments.get("X"))


def _serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_BYTES, _MAX_BYTES))

    supervisor, loaded = _Supervisor(replies), list[Script]()
    path, target, limit = pickle.load(requests)
    sys.path[:] = path
    supervisor.run(lambda: loaded.append(load(target, supervisor.attempt)), limit, describe)
    while loaded:
        script = loaded[0]
        match pickle.load(requests):
            case ("ask", question, limit):
                supervisor.run(partial(question, script, supervisor.attempt), limit, script.explain)
            case ("call", reading, arguments, seeds, limit):
                for seed in seeds:
                    job = partial(_call_as_read, script, reading, arguments, seed)
                    if not supervisor.run(job, limit, script.explain):
                        break


if __name__ == "__main__":
    try:
        _serve()
    finally:
        # The audited code may have left threads or exit handlers that never end.
        os._exit(0)
