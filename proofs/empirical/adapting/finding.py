"""From a script to the readings of its algorithm."""

import inspect
import re
import sys
from dataclasses import replace
from importlib import import_module
from itertools import groupby

from proofs.empirical.adapting.arguments import calls_of
from proofs.empirical.adapting.calls import FILES, PAIRED, Call, Form
from proofs.empirical.adapting.candidates import Candidate, Tier, routine_of
from proofs.empirical.adapting.errors import Attempt, Explained
from proofs.empirical.adapting.probing import Adapter, Probe
from proofs.empirical.adapting.readings import Adapted, Inputs, Lack, Reading, Standard
from proofs.empirical.adapting.roles import Role, roles_of, snake_case
from proofs.empirical.adapting.scripts import Script
from proofs.empirical.adapting.top_level import loops_in

_MAX_CANDIDATES = 12
# Code gives something for these even if it was not written for them, so they count only if it does the job.
_FAR_FETCHED = Form.MATRIX, Form.COLUMNS, *FILES
# Code with the standard interface must not escape a claim through another reading.
_NEEDED_OF_A_RIVAL = set(Lack) - {Lack.ITERATIONS}


def readings_of(
    script: Script, attempt: Attempt, *, kind: str, seconds: float, is_named: bool
) -> list[Reading]:
    """The likeliest first. The others differ only in what a trial call cannot tell, such as the labels.

    If the one definition `is_named` by the user, the standard reading is the last resort. Raises Explained.
    """
    adapter: Adapter = import_module(f"{__package__}.{kind}").ADAPTER
    candidates = _named(adapter, script) if is_named else _candidates(adapter, script)
    failed: list[Probe] = []
    for tier, group in groupby(candidates, key=lambda candidate: candidate.tier):
        for probe in (Probe(script, candidate, attempt, seconds) for candidate in group):
            if readings := _read(adapter, probe, is_named):
                return readings
            failed += [probe] if probe.trouble or (probe.returned and tier is Tier.NAMED) else []
        # What is named as the algorithm is not passed over for something else that happens to work.
        if tier is Tier.NAMED and failed:
            break
    if is_named:
        return [Standard(name=next(iter(script.definitions)), signature=adapter.signature)]
    if failed and failed[0].candidate.tier is not Tier.OTHER:
        raise Explained(_why_not(adapter, failed[0]))
    raise Explained(_why_none(adapter, script, candidates))


def _named(adapter: Adapter, script: Script) -> list[Candidate]:
    ((name, value),) = script.definitions.items()
    found = adapter.candidates(script) if isinstance(value, type) else []
    return [replace(c, tier=Tier.NAMED) for c in found or [Candidate(name, (routine_of("", value),))]]


def _candidates(adapter: Adapter, script: Script) -> list[Candidate]:
    """A plain `train` may be of anything, unless its file speaks of the algorithm."""
    is_on_topic = re.search(adapter.name, script.words) is not None
    found = [
        replace(c, tier=Tier.OTHER) if c.tier is Tier.GENERIC and not is_on_topic else c
        for c in adapter.candidates(script)
    ]
    loops = loops_in(script, adapter.tables, adapter.usual) if is_on_topic else ()
    return [*sorted(found, key=lambda candidate: candidate.tier)[:_MAX_CANDIDATES], *loops]


def _read(adapter: Adapter, probe: Probe, is_named: bool) -> list[Reading]:
    candidate = probe.candidate
    is_trusted = candidate.tier is not Tier.OTHER
    if not _takes_the_standard(adapter, candidate):
        readings, does_the_job = _adapted(adapter, probe)
        is_accepted = readings and (is_trusted or does_the_job)
        return _with_limits(adapter, probe, readings) if is_accepted else []

    standard, sample = Standard(name=candidate.name, signature=adapter.signature), adapter.sample(2)
    probe.must_return = len(adapter.standard) > 2
    results = probe.results(standard, sample)
    is_formed = bool(results) and any(
        probe.tried(standard, lambda: adapter.is_formed(results[0], sample, probe))
    )
    has_labels = "y" in sample
    if is_trusted and not has_labels and (is_formed or probe.late):
        return [standard]
    readings, does_the_job = _adapted(adapter, probe)
    if not is_trusted and not does_the_job:
        # Without a telling name, only telling parameters show that it is a wrong one and not something else.
        return [standard] if is_formed and _names_the_standard(adapter, candidate) else []
    if not is_formed:
        if not readings and probe.is_deprived and probe.script.words:
            raise Explained(probe.trouble)
        # Parameters such as (X, y) alone do not promise the standard result.
        is_meant = len(adapter.standard) > 2 and _names_the_standard(adapter, candidate)
        return _with_limits(adapter, probe, readings) if readings else [standard] * is_meant
    if not has_labels:
        return [standard]
    adapted = [r for r in readings if isinstance(r, Adapted) and not r.lacks & _NEEDED_OF_A_RIVAL]
    rivals = [replace(r, lacks=frozenset()) for r in adapted if r.has_labels_0_and_1 or not is_named]
    return [standard, *rivals]


def _takes_the_standard(adapter: Adapter, candidate: Candidate) -> bool:
    function, parameters = candidate.routines[0].function, candidate.routines[0].parameters
    if isinstance(function, type):
        return False
    try:
        inspect.signature(function).bind(*adapter.standard)
    except (TypeError, ValueError):
        return False
    named = (roles_of(parameter.name, *adapter.tables) for parameter in parameters)
    return all(roles is None or role in roles for roles, role in zip(named, adapter.standard, strict=False))


def _names_the_standard(adapter: Adapter, candidate: Candidate) -> bool:
    return all(
        roles_of(p.name, *adapter.tables) for p in candidate.routines[0].parameters[: len(adapter.standard)]
    )


def _adapted(adapter: Adapter, probe: Probe) -> tuple[list[Reading], bool]:
    """Those of the first call that does the job, or else of the first that gives anything like a result."""
    calls: list[Call] = list(calls_of(probe.candidate, probe.script, adapter.tables, adapter.usual))
    first: list[Reading] = []
    for form in (*adapter.forms, *FILES):
        for call in (call for call in calls if _suits(form, call, probe.script)):
            readings, does_the_job = adapter.read(probe, replace(call, form=form))
            if readings and does_the_job:
                return readings, True
            first = first or ([] if form in _FAR_FETCHED else readings)
    return first, False


def _suits(form: Form, call: Call, script: Script) -> bool:
    if form in FILES:  # only a whole script has a folder of its own to write in
        names = (a.name.lower() for step in call.steps for a in step.arguments if a.role is Role.X)
        return script.has_a_scratch_folder and any(re.search("file|path|csv", name) for name in names)
    if form in PAIRED:
        return Role.Y not in call.roles
    return form is not Form.FRAME or "pandas" in sys.modules


def _with_limits(adapter: Adapter, probe: Probe, readings: list[Reading]) -> list[Reading]:
    """Much coursework is written for points in the plane, and some for three clusters."""
    first = readings[0]

    def takes(sample: Inputs) -> bool:
        results = (result for seed in range(3) for result in probe.results(first, sample, seed))
        return any(first.fits(result, sample) for result in results)

    features, clusters, width = first.features, first.clusters, first.features or 2
    if not takes(adapter.sample(width)):
        return readings
    if not features and not (takes(adapter.sample(1)) and takes(adapter.sample(3))):
        features = 2
    if adapter.with_k and Lack.START in first.lacks and not clusters:
        clusters = None if all(takes(adapter.with_k(width, k)) for k in (2, 4)) else 3
    return [replace(reading, features=features, clusters=clusters) for reading in readings]


def _why_not(adapter: Adapter, probe: Probe) -> str:
    if probe.returned and not probe.is_deprived:
        return f"no result of {adapter.title} was found in what {probe.returned[0]} gave"
    return probe.trouble


def _why_none(adapter: Adapter, script: Script, candidates: list[Candidate]) -> str:
    for candidate in candidates:
        if candidate.tier is Tier.NAMED:
            names = ", ".join(p.name for routine in candidate.routines for p in routine.parameters)
            return f"it is not clear how to give the data to {candidate.name}({names})"
    lost = [reason for name, reason in script.lost.items() if re.search(adapter.name, snake_case(name))]
    causes = [*script.unparsed, *lost][:1]
    return f"it has no function or class for {adapter.title}" + "".join(f", after {c}" for c in causes)
