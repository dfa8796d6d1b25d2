"""The audited function, kept in a process of its own that is replaced whenever it dies."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

import cloudpickle

from proofs.empirical.adapting.errors import Attempt, Result
from proofs.empirical.adapting.readings import Reading
from proofs.empirical.adapting.scripts import Script
from proofs.empirical.adapting.sources import is_source
from proofs.empirical.audit import worker
from proofs.empirical.audit.kind import RETURNS, Fault, Inputs

Target = str | Callable[..., Any]

# Loading and the first call get more time, for imports and compilation.
_LOADING, _ASKING, _FIRST_CALL = 4, 5, 2
# So does a function that has been slow on smaller inputs: this many times its slowest call, up to _LOADING.
_SLOWER = 20
_GRACE = 2.0
_MAX_SLOWDOWN = 2.5
_ENVIRONMENT = {
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8",
}


class LoadError(ValueError):
    """The function to audit cannot be loaded."""


class NotAudited(LoadError):
    """The code was loaded, but nothing in it could be run as what it is audited for."""


class NoAnswer(Exception):
    """A question about the loaded code raised an exception, or `has_ended` late or with the process."""

    def __init__(self, reason: str, has_ended: bool) -> None:
        super().__init__(reason)
        self.has_ended = has_ended


class Program:
    """Use it as a context manager. `timeout` is the processor time that one call may take, in seconds.

    Calls follow the `reading`, or pass the arguments by position. A file that `is_whole`, since no function
    of it is named, runs in an empty folder, where what it writes and clears away meets nobody's files.
    """

    def __init__(self, target: Target, timeout: float) -> None:
        self.timeout = timeout
        self.name = target if isinstance(target, str) else getattr(target, "__name__", type(target).__name__)
        self.is_whole = isinstance(target, str) and is_source(Path(target))
        self.reading: Reading | None = None
        self._target = _split(target) if isinstance(target, str) else _pickled(target)
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._called = False
        self._warm_up: float | None = None
        self._slowest = 0.0
        self._began, self._spent = time.monotonic(), -time.process_time()

    def __enter__(self) -> "Program":
        self._start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def clock(self) -> float:
        """The processor seconds of both processes, so that a fairly busy machine does the same work."""
        return max(self._spent + time.process_time(), (time.monotonic() - self._began) / _MAX_SLOWDOWN)

    def run(self, arguments: Inputs, seeds: Sequence[int], limit: float | None = None) -> list[Any]:
        """Call the function once for each seed and return the results, or raise a Fault."""
        if self._process is None:
            self._start()
        limit = limit or (self.timeout * _FIRST_CALL if self._warm_up is None else self.patience())
        self._send(("call", self.reading, arguments, seeds, limit))
        results, sent = [], time.monotonic()
        for _ in seeds:
            before = self._spent
            status, value = self._receive(limit)
            if status == "late":
                raise Fault(RETURNS, f"it was still running after {limit:.3g} s{value}", late=True)
            if status != "returned":
                raise Fault(RETURNS, f"it raised {value}" if status == "raised" else value)
            if self._called:
                self._slowest = max(self._slowest, self._spent - before)
            else:
                self._called, self._warm_up = True, self._spent - before
                # The function's imports must not use up the time of the first inputs.
                self._spent, self._began = before, self._began + time.monotonic() - sent
            results.append(value)
        return results

    def ask(self, question: Callable[[Script, Attempt], Result]) -> Result:
        """Put a question, which must be picklable, to the code in its process. Raises NoAnswer."""
        if self._process is None:
            self._start()
        limit = self.timeout * _ASKING
        self._send(("ask", question, limit))
        status, value = self._receive(limit)
        if status == "late":
            value = f"it was still running after {limit:g} s{value}"
        if status != "returned":
            raise NoAnswer(value, has_ended=status != "raised")
        return value  # type: ignore[no-any-return]

    def patience(self) -> float:
        """The time for the next call, by what earlier ones took."""
        usual = min(max(self.timeout, _SLOWER * self._slowest), self.timeout * _LOADING)
        return usual if self._called else usual + (self._warm_up or 0)

    def _start(self) -> None:
        path = [os.path.abspath(folder) for folder in sys.path]
        if self.is_whole:
            self._folder = tempfile.TemporaryDirectory(prefix="proofs-audit-", ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__],
            cwd=self._folder.name if self._folder else None,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(path)},
            start_new_session=True,
        )
        self._replies: queue.SimpleQueue[worker.Reply] = queue.SimpleQueue()
        threading.Thread(target=_forward, args=(self._process.stdout, self._replies), daemon=True).start()
        self._called, limit = False, self.timeout * _LOADING
        try:
            self._send((path if self.is_whole else [os.getcwd(), *path], self._target, limit))
            status, value = self._receive(limit)
            if status != "returned":
                reason = f"it was still loading after {limit:g} s{value}" if status == "late" else value
                raise LoadError(f"cannot load {self.name}: {reason}")
        except BaseException:
            self.stop()
            raise

    def _send(self, request: object) -> None:
        assert self._process is not None and self._process.stdin is not None
        # If the process has died, the reply says so.
        with suppress(OSError):
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def _receive(self, limit: float) -> tuple[str, Any]:
        try:
            status, value, seconds = self._replies.get(timeout=worker.wall_limit(limit) + _GRACE)
        except queue.Empty:
            status, value, seconds = "stuck", "", limit
        self._spent += seconds
        if status == "died":
            return status, f"it ended the whole process ({_cause(self.stop(patience=_GRACE))})"
        if status == "stuck":
            self.stop()
            return "late", value
        return status, value

    def stop(self, patience: float = 0) -> int:
        """End the process, and any that it started, and return its exit code. The next run starts another."""
        process, self._process = self._process, None
        if process is None:
            return 0
        assert process.stdin is not None
        with suppress(subprocess.TimeoutExpired):
            process.wait(patience)
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        with suppress(OSError):
            process.stdin.close()
        code = process.wait()
        if self._folder:
            self._folder.cleanup()
        return code


def _forward(stream: IO[bytes], replies: queue.SimpleQueue[worker.Reply]) -> None:
    with stream, suppress(Exception):
        while True:
            status, value, seconds = pickle.load(stream)
            replies.put((status, value, seconds))
    replies.put(("died", None, 0))


def _cause(code: int) -> str:
    return f"exit code {code}" if code >= 0 else f"signal {-code}, {signal.strsignal(-code)}"


def _split(target: str) -> tuple[str, str]:
    if is_source(Path(target)):
        return os.path.abspath(target), ""
    source, _, name = target.rpartition(":")
    if not source or not name:
        raise LoadError(f"expected a script, a notebook, file.py:function or module:function, not {target!r}")
    return source, name


def _pickled(function: Callable[..., Any]) -> bytes:
    """The function's own module goes by value if it can, since a test module may not be importable."""
    if not callable(function):
        raise LoadError(f"expected a function, or text such as 'file.py:function', not {function!r}")
    origin = function.func if isinstance(function, partial) else function
    module = sys.modules.get(getattr(origin, "__module__", ""))
    if module is not None and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
        cloudpickle.register_pickle_by_value(module)
        try:
            with suppress(TypeError, pickle.PicklingError):
                return bytes(cloudpickle.dumps(function))
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(function))
    except (TypeError, pickle.PicklingError) as error:
        raise LoadError(
            f"cannot send the function to a process of its own ({error}); give it as 'file.py:function'"
        ) from error
