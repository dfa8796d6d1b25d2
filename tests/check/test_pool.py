"""The process pool: order, failures, limits, and what signals leave behind."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

from proofs.catalogue import registry
from proofs.check.pool import Failure, run_all
from proofs.empirical import runner


def work(item, tell):
    tell(f"at {item}")
    if item == "die":
        os._exit(1)
    if item == "hang":
        time.sleep(60)
    return 12 // item


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_keep_their_order_and_follow_their_news(jobs):
    heard = []
    hear = lambda _, message: heard.append(message)  # noqa: E731
    results = run_all(work, [1, 0, 3], jobs=jobs, on_result=hear, on_news=hear)
    assert results[::2] == [12, 4] and "ZeroDivisionError" in results[1].reason
    assert len(heard) == 6 and heard.index("at 3") < heard.index(4)


def test_a_process_that_dies_costs_only_its_item():
    results = run_all(work, ["die", 2, "die", "die", 3], jobs=2)
    assert ["lost" if isinstance(r, Failure) else r for r in results] == ["lost", 6, "lost", "lost", 4]


def test_an_item_past_its_time_is_stopped():
    assert run_all(work, ["hang", 2], jobs=1, seconds=1) == [Failure("it took more than 1 seconds"), 6]


def test_a_process_that_dies_costs_only_its_entry_of_the_catalogue(monkeypatch):
    entries = registry.select(["exam-1.4", "learning.razor-in-words", "exam-2.4"])
    usual = runner.check_entries

    def dying(entries_, **options):
        for result in usual(entries_, **options):
            yield os._exit(1) if result.id == doomed else result

    doomed = next(entry.id for entry in entries if entry.topic == "learning")
    monkeypatch.setattr(runner, "check_entries", dying)
    results = runner.check_catalogue(entries, trials=0, jobs=2)
    assert [result.id for result in results if result.verdict == "failed"] == [doomed]


PROGRAM = """
import signal, sys, time
from proofs.check.pool import run_all

def work(item, tell):
    tell(item)
    time.sleep(60)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    try:
        run_all(work, [1, 2, 3], jobs=2, on_news=lambda *_: print(flush=True))
    except KeyboardInterrupt:
        sys.exit(130)
"""


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_a_signal(name, tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, tmp_path / "program.py"], start_new_session=True, **pipes) as run:
        assert run.stdout.read(2) == b"\n\n"
        (os.killpg if name == "SIGINT" else os.kill)(run.pid, getattr(signal, name))
        # The pipe ends only when every process that holds it has.
        assert select.select([run.stdout], [], [], 30)[0] and run.stdout.read() == b""
        assert run.stderr.read() == b""
