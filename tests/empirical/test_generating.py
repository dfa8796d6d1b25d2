"""The seed alone fixes the inputs, and a search leaves nothing behind."""

import os
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

from hypothesis import strategies as st
from hypothesis.internal.conjecture import engine, providers

from proofs import Eq, Scope, check_runs
from proofs.empirical.generating import search

SCRIPT = """
from hypothesis import strategies as st
from proofs.empirical.generating import search
import constants
search(st.lists(st.integers(-1000, 1000)), print, 100, 7)
"""


def test_other_modules_change_no_input_and_nothing_is_written(tmp_path):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONDONTWRITEBYTECODE": "1"}
    printed = []
    for source in "", "LIMITS = 123, 456, -789":
        (tmp_path / "constants.py").write_text(source)
        printed.append(subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path, env=environment))
    assert printed[0] == printed[1] != b""
    assert [path.name for path in tmp_path.iterdir()] == ["constants.py"]


def test_inputs_cover_their_range_and_a_failing_one_is_shrunk():
    seen = []
    search(st.integers(-3, 3), seen.append, 100, 0)
    assert (len(seen), set(seen)) == (100, set(range(-3, 4)))
    search(st.lists(st.integers(-99, 99)), lambda xs: seen.append(xs) or sum(xs) >= 50, 100, 0)
    assert seen[-1] == [50]


def test_two_threads_that_overlap_leave_everything_as_it_was():
    def state():
        return dict(vars(engine.ConjectureRunner)), providers._get_local_constants, list(warnings.filters)

    scope = Scope()
    x = scope.real("x")
    statement, before = scope.statement(Eq(x + x, 2 * x)), state()
    started, both_in, first_out = threading.Event(), threading.Event(), threading.Event()

    def run(announces, awaits):
        def observe(value):
            announces.set()
            assert awaits.wait(30)
            yield {"x": value}

        check_runs(statement, st.integers(0, 9), observe, trials=3)

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(run, started, both_in)
        started.wait(30)
        second = pool.submit(run, both_in, first_out)
        first.result()
        first_out.set()
        second.result()
    assert state() == before
