"""Saying what went wrong, at a line of the audited code and not of ours."""

import sysconfig
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol, TypeVar

Result = TypeVar("Result")

_MAX_MESSAGE = 400
_OURS = str(Path(__file__).parent), str(Path(__file__).parents[1] / "audit" / "worker.py"), "<frozen"
_INSTALLED = sysconfig.get_path("purelib"), sysconfig.get_path("platlib")
_LIBRARIES = sysconfig.get_path("stdlib"), *_INSTALLED


class Explained(Exception):
    """Its text says all that there is to say."""


class Late(Explained):
    """A part of a job has used up its own time."""


class Attempt(Protocol):
    def __call__(self, job: Callable[[], Result], seconds: float) -> Result:
        """Raises Late. Whatever else the job raises comes as an Exception."""


def place(stack: Sequence[traceback.FrameSummary]) -> str:
    """The innermost line of the audited file or of its neighbours, as " at file:line", or nothing."""
    frames = [frame for frame in stack if not frame.filename.startswith(_OURS)]
    installed = [frame for frame in frames[:1] if frame.filename.startswith(_INSTALLED)]
    written = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)] or installed
    if not written:
        return ""
    folder = Path(written[0].filename).parent
    last = [frame for frame in written if Path(frame.filename).is_relative_to(folder)] or written
    # A function that was sent by value has lost the name of its file.
    is_unnamed = last[-1].filename.startswith("<")
    return f" at line {last[-1].lineno}" if is_unnamed else _at(last[-1].filename, last[-1].lineno)


def describe(error: BaseException) -> str:
    if isinstance(error, Explained):
        return str(error)
    text = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"{text}: {error.msg}"[:_MAX_MESSAGE] + _at(error.filename, error.lineno)
    with suppress(BaseException):
        text += f": {error}" if str(error) else ""
    return text[:_MAX_MESSAGE] + place(traceback.extract_tb(error.__traceback__))


def _at(file: str, line: int | None) -> str:
    return f" at {Path(file).name}:{line}"
