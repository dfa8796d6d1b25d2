"""Checking many entries of the catalogue at once, a topic to a process."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import partial

from proofs.catalogue.checking import check_entries
from proofs.catalogue.claim import Claim
from proofs.catalogue.course import Catalogue, Entry
from proofs.catalogue.loading import load
from proofs.catalogue.results import AnswerResult, ClaimResult, Numeric, Result
from proofs.check.pool import Failure, Tell, cores, run_all

# Each process proves the library for itself, so more of them cost memory and gain little.
_MOST_JOBS = 4


def check_catalogue(
    entries: Sequence[Entry],
    *,
    trials: int,
    replay: bool = False,
    jobs: int | None = None,
    on_result: Callable[[Result], object] | None = None,
    location: str | None = None,
) -> list[Result]:
    """Results in the order of `entries`, which are of the catalogue at `location`. No trials run no code."""
    topics = defaultdict(list)
    for entry in entries:
        topics[entry.topic].append(entry.id)
    batches = sorted(topics.values(), key=len, reverse=True)
    jobs = min(jobs or min(cores(), _MOST_JOBS), len(batches))
    if jobs == 1:
        batches = [[entry.id for entry in entries]]
    found: dict[str, Result] = {}

    def record(_: object, result: Result) -> None:
        found[result.id] = result
        if on_result:
            on_result(result)

    work = partial(_check, trials=trials, replay=replay, location=location)
    while batches:
        endings = run_all(work, batches, jobs=jobs, isolated=jobs > 1, on_news=record)
        # A process that died was at the first entry without a result. The others get a new one.
        for ids, ending in zip(batches, endings, strict=True):
            if isinstance(ending, Failure) and (lost := [id for id in ids if id not in found]):
                record(ids, _failed(load(location).entries[lost[0]], ending))
        batches = [left for ids in batches if (left := [id for id in ids if id not in found])]
    return [found[entry.id] for entry in entries]


def _failed(entry: Entry, failure: Failure) -> Result:
    problems = (f"it could not be checked: {failure.reason}",)
    if isinstance(entry, Claim):
        return ClaimResult(entry.id, entry.sources, entry.title, problems=problems)
    return AnswerResult(entry.id, entry.sources, entry.title, "failed", problems=problems)


def _check(ids: list[str], tell: Tell, *, trials: int, replay: bool, location: str | None) -> None:
    catalogue = load(location)
    numeric = partial(_on_running_code, catalogue, trials) if trials else None
    entries = [catalogue.entries[id] for id in ids]
    with redirect_stdout(sys.stderr):  # a user's code may print, and standard output may be JSON
        for result in check_entries(entries, replay=replay, compute=trials > 0, numeric=numeric):
            tell(result)


def _on_running_code(catalogue: Catalogue, trials: int, claim: Claim) -> Numeric | None:
    # The symbolic check alone does not load Hypothesis.
    from proofs.empirical.properties.bindings import binding_of
    from proofs.empirical.properties.trials import Binding, run_trials

    binding = catalogue.bindings.get(claim.id) if catalogue.location else binding_of(claim)
    if binding is None:
        return None
    if not isinstance(binding, Binding):
        raise ValueError(f"its entry in BINDINGS must be Binding(inputs, observe), not {binding!r}")
    tally = run_trials(claim.statement, binding, trials)
    return Numeric(not tally.problem, tally.reached, tally.problem)
