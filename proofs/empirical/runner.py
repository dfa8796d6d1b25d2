"""Checking many entries of the catalogue at once, a topic to a process."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from proofs.catalogue import registry
from proofs.catalogue.checking import check_entries
from proofs.catalogue.claim import Claim
from proofs.catalogue.results import AnswerResult, ClaimResult, Numeric, Result
from proofs.check.pool import Failure, Tell, cores, run_all

# Each process proves the library for itself, so more of them cost memory and gain little.
_MOST_JOBS = 4


def check_catalogue(
    entries: Sequence[registry.Entry],
    *,
    trials: int,
    replay: bool = False,
    jobs: int | None = None,
    on_result: Callable[[Result], object] | None = None,
) -> list[Result]:
    """Results in the order of `entries`. With no trials, nothing runs an algorithm."""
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

    work = partial(_check, trials=trials, replay=replay)
    while batches:
        endings = run_all(work, batches, jobs=jobs, isolated=jobs > 1, on_news=record)
        # A process that died was at the first entry without a result. The others get a new one.
        for ids, ending in zip(batches, endings, strict=True):
            if isinstance(ending, Failure) and (lost := [id for id in ids if id not in found]):
                record(ids, _failed(registry.entries()[lost[0]], ending))
        batches = [left for ids in batches if (left := [id for id in ids if id not in found])]
    return [found[entry.id] for entry in entries]


def _failed(entry: registry.Entry, failure: Failure) -> Result:
    problems = (f"it could not be checked: {failure.reason}",)
    if isinstance(entry, Claim):
        return ClaimResult(entry.id, entry.sources, entry.title, problems=problems)
    return AnswerResult(entry.id, entry.sources, entry.title, "failed", problems=problems)


def _check(ids: list[str], tell: Tell, *, trials: int, replay: bool) -> None:
    for result in check_entries(
        [registry.entries()[id] for id in ids],
        replay=replay,
        compute=trials > 0,
        numeric=(lambda claim: _on_running_code(claim, trials)) if trials else None,
    ):
        tell(result)


def _on_running_code(claim: Claim, trials: int) -> Numeric:
    # The symbolic check alone does not load Hypothesis.
    from proofs.empirical.properties.bindings import binding_of
    from proofs.empirical.properties.trials import run_trials

    tally = run_trials(claim.statement, binding_of(claim), trials)
    return Numeric(not tally.problem, tally.reached, tally.problem)
