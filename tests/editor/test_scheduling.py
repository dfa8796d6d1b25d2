"""The server's worker when it is stuck or dies."""

import asyncio
import os
import time

import pytest

from proofs.editor import scheduling
from proofs.editor.messages import Job, Snapshot
from proofs.reader.results import FileResult


class Work:
    def __init__(self, wanted):
        pass

    def __call__(self, job, tell):
        tell(Snapshot(FileResult("started")))
        if job.text == "die":
            os._exit(1)
        time.sleep(600 * (job.text == "hang"))
        return Snapshot(FileResult(job.text))


@pytest.mark.asyncio
async def test_a_worker_that_is_stuck_or_dead_is_replaced(monkeypatch):
    monkeypatch.setattr(scheduling, "_Work", Work)
    monkeypatch.setattr(scheduling, "_PATIENCE", 0.1)
    heard = asyncio.Queue()
    scheduler = scheduling.Scheduler(lambda job, snapshot, is_last: heard.put_nowait(snapshot.result))

    async def results(number, text, count):
        scheduler.submit(Job(number, "uri", "a.md", text, (), None))
        return [await asyncio.wait_for(heard.get(), 60) for _ in range(count)][-1]

    await results(1, "hang", 1)
    assert "its process was ended" in (await results(2, "die", 2)).error
    assert (await results(3, "fine", 2)).file == "fine"
    scheduler._worker.stop()
