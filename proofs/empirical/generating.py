"""Running Hypothesis so that a seed alone fixes the inputs, and a run that passes writes nothing to disk.

Its own generator mixes in the literals of whichever local modules are loaded, caches them in the current
folder, and follows each input with near copies. So inputs are made from seeded bytes, through its interface
for fuzzers, and its engine only shrinks the one that fails.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Any, TypeVar
from unittest import SkipTest

import hypothesis
from hypothesis import Phase
from hypothesis import strategies as st
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.errors import Unsatisfiable
from hypothesis.strategies import SearchStrategy

Input = TypeVar("Input")

_BYTES = 2**14
_ATTEMPTS_FOR_EACH, _LEAST_ATTEMPTS = 10, 300
# How many different bytes an input is made from. Few of them give ties, duplicates and extremes.
_VARIETIES = 256, 256, 256, 24, 10, 5
_SETTINGS = hypothesis.settings(
    hypothesis.settings.get_profile("default"),
    deadline=None,
    report_multiple_bugs=False,
    suppress_health_check=list(hypothesis.HealthCheck),
    verbosity=hypothesis.Verbosity.quiet,
)


class Stop(BaseException):
    """Raised by a condition to end the search."""


class _Met(Exception):
    pass


def search(inputs: SearchStrategy[Input], condition: Callable[[Input], bool], count: int, seed: int) -> None:
    """Call `condition` on up to `count` inputs, the simplest first. Once it is true of one, go on with ever
    smaller ones."""
    # The engine skips, or finds no input, where a condition is not met a second time.
    with suppress(Stop, _Met, Unsatisfiable, SkipTest):
        for simplest in _simplest(inputs):
            count -= _test(st.just(simplest), condition, seed).hypothesis.fuzz_one_input(b"") is not None
        test = _test(inputs, condition, seed)
        if _fails(test, count, seed):
            test()  # finds that input in its database, and shrinks it


def _test(inputs: SearchStrategy[Input], condition: Callable[[Input], bool], seed: int) -> Any:
    @hypothesis.settings(_SETTINGS, database=InMemoryExampleDatabase(), phases=(Phase.reuse, Phase.shrink))
    @hypothesis.seed(seed)
    @hypothesis.given(inputs)
    def is_never_met(given: Input) -> None:
        if condition(given):
            raise _Met

    return is_never_met


def _simplest(inputs: SearchStrategy[Input]) -> list[Input]:
    """The generator's first input, which is not random. There is none if the strategy rejects it."""
    found = []

    @hypothesis.settings(_SETTINGS, database=None, phases=(Phase.generate,))
    @hypothesis.seed(0)
    @hypothesis.given(st.data())
    def draw_once(data: st.DataObject) -> None:
        try:
            found.append(data.draw(inputs))
        finally:
            raise Stop

    with suppress(Stop):
        draw_once()
    return found


def _fails(test: Any, count: int, seed: int) -> bool:
    sources = _sources(seed, max(_ATTEMPTS_FOR_EACH * count, _LEAST_ATTEMPTS))
    try:
        while count > 0 and (source := next(sources, None)):
            count -= test.hypothesis.fuzz_one_input(source) is not None
    except _Met:
        return True
    return False


def _sources(seed: int, count: int) -> Iterator[bytes]:
    random = Random(seed)
    for _ in range(count):
        source, variety = random.randbytes(_BYTES), random.choice(_VARIETIES)
        if variety < 256:
            # The lowest and the highest byte are a choice's two ends, such as "no" and "yes".
            alphabet = [0, 255, *random.randbytes(variety - 2)]
            source = source.translate(bytes(random.choices(alphabet, k=256)))
        yield source
