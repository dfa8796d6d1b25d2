"""What the server and its worker send each other."""

from dataclasses import dataclass
from pathlib import Path

from proofs.check.cache import Cache
from proofs.reader.results import FileResult, StepResult

Point = tuple[int, int]  # a line and a column, from 1
Stretch = tuple[Point, Point]


@dataclass(frozen=True)
class Job:
    """One version of an open document. The worker forgets those that are not among the `open_uris`."""

    number: int
    uri: str
    name: str
    text: str
    macros: tuple[Path, ...]
    cache: Cache | None
    open_uris: frozenset[str] = frozenset()


@dataclass(frozen=True)
class PlacedStep:
    """`parts` are its left side, sign and right side. `formula` is where its opening `$$` stands.

    `guesses` are names with the kinds that were inferred for them.
    """

    result: StepResult
    parts: tuple[Stretch, ...]
    formula: Point | None
    is_displayed: bool
    guesses: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Snapshot:
    """What is known so far. Until the last one, a step that was not reached has its result from before.

    `steps` are those of the document itself, without its chapters. It `is_first_look` if it answers the edit.
    """

    result: FileResult
    steps: tuple[PlacedStep, ...] = ()
    is_first_look: bool = False
