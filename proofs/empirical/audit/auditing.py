"""The audit of one function, from its name to the report."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from proofs.empirical.adapting.finding import readings_of
from proofs.empirical.adapting.readings import Reading
from proofs.empirical.audit.findings import AuditFailure, AuditReport
from proofs.empirical.audit.kind import Inputs, Kind
from proofs.empirical.audit.program import NoAnswer, NotAudited, Program, Target
from proofs.empirical.audit.reporting import opening, report_of
from proofs.empirical.audit.search import Search, Trial

KINDS = ("kmeans", "seeding", "adaboost", "perceptron", "mixture")
DEFAULT_TIMEOUT = 3.0


def audit(
    kind: str,
    function: Target | os.PathLike[str],
    *,
    seed: int = 0,
    harsh: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    on: Mapping[str, Any] | None = None,
) -> AuditReport:
    """Test a function against an algorithm's definition and its theorems, or against a formula.

    The function runs in a process of its own, with your rights.

    Args:
        kind: "kmeans", "seeding", "adaboost", "perceptron" or "mixture"; or a formula, as "notes.tex:LABEL".
        function: any callable, or text such as "file.py:function" or "module:function", or a script or
            notebook in which to find it.
        seed: chooses the inputs.
        harsh: add inputs with extreme offsets and scales.
        timeout: the processor time that one call may take, in seconds.
        on: one input to try, by argument name, in place of the generated ones.

    Raises:
        AuditFailure: an AssertionError, if a claim broke. Its `report` has the findings.
        ValueError: if the function cannot be loaded.
    """
    __tracebackhide__ = True  # pytest shows the user's line, not this one
    function = os.fspath(function) if isinstance(function, os.PathLike) else function
    check_timeout(timeout)
    chosen = {"seed": (seed, 0), "harsh": (harsh, False), "timeout": (timeout, DEFAULT_TIMEOUT)}
    options = {name: value for name, (value, default) in chosen.items() if value != default}
    audits_of = definition_of(kind)
    with Program(function, timeout) as program:
        searches = [(reading, Search(own, program, seed, harsh)) for reading, own in audits_of(program)]
        if on is not None:
            program.stop()  # a function that keeps state must not remember the trial calls
        search, failures = _best(searches, on)
    report = report_of(
        kind, opening(kind, function, options), search, failures, str(program.reading or program.name)
    )
    if report.findings:
        raise AuditFailure(report)
    if on is None and not any(
        claim.status == "held" and claim.id in search.kind.claims for claim in report.claims
    ):
        raise NotAudited(f"cannot audit {program.name}: too few runs of {report.reading} tested any claim")
    return report


def check_timeout(timeout: float) -> None:
    if not 0 < timeout < math.inf:
        raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")


def definition_of(kind: str) -> Callable[[Program], Sequence[tuple[Reading | None, Kind]]]:
    """From a program to its readings, the likeliest first, each with its audit. Raises ValueError."""
    if ":" not in kind:
        return partial(_algorithm_audits, kind, kind_named(kind))
    # The reader is slow to load, and an algorithm does not need it.
    from proofs.empirical.audit.formulas.definition import formula_audits
    from proofs.empirical.audit.formulas.equations import equations_at

    return partial(formula_audits, kind, equations_at(kind))


def _algorithm_audits(name: str, kind: Kind, program: Program) -> Sequence[tuple[Reading | None, Kind]]:
    try:
        question = partial(readings_of, kind=name, seconds=program.timeout, is_named=not program.is_whole)
        return [(reading, kind.under(reading)) for reading in program.ask(question)]
    except NoAnswer as error:
        if error.has_ended and not program.is_whole:
            return [(None, kind)]  # the audit will meet that too, and say on which input
        raise NotAudited(f"cannot audit {program.name}: {error}") from None


def _best(
    searches: list[tuple[Reading | None, Search]], on: Mapping[str, Any] | None
) -> tuple[Search, dict[str, Trial]]:
    """The first reading under which the code passes, or else the likeliest. The program is left with it."""
    likeliest, first = searches[0]
    failures: dict[str, Trial] = {}
    broken: list[str] = []
    for reading, search in searches:
        search.program.reading = reading
        if on is None:
            found = search.survey(until_broken=search is not first)
            broken = broken or found
        else:
            trials = search.run_on(_inputs(search.kind, on))
            found, failures = list(trials), failures or trials
        if not found:
            return search, {}
    first.program.reading = likeliest
    return first, failures or first.shrink(broken)


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise ValueError(f"the kind must be one of {', '.join(KINDS)}, or notes.tex:LABEL, not {name!r}")
    kind: Kind = import_module(f"{__package__}.{name}").KIND
    return kind


def _inputs(kind: Kind, given: Mapping[str, Any]) -> Inputs:
    """The arguments as the function is always given them, once their sizes agree."""
    if kind.read_inputs:
        return kind.read_inputs(dict(given))
    if set(given) != set(kind.parameters):
        raise ValueError(f"`on` needs {', '.join(kind.parameters)}, but has {', '.join(given) or 'nothing'}")
    inputs: Inputs = {}
    sizes: dict[str, int] = {}
    for name, axes in kind.parameters.items():
        value = np.array(given[name], dtype=float)
        expected = tuple(sizes.setdefault(axis, size) for axis, size in zip(axes, value.shape, strict=False))
        if value.ndim != len(axes) or value.shape != expected or not value.size:
            raise ValueError(f"{name} must have shape ({', '.join(axes)}) with {sizes}, not {value.shape}")
        if not np.isfinite(value).all():
            raise ValueError(f"{name} holds NaN or infinity")
        if not axes and (value < 1 or value % 1):
            raise ValueError(f"{name} must be a whole number of at least 1, not {given[name]!r}")
        if name == "y" and set(value) != {-1, 1}:
            raise ValueError(f"y must hold both -1 and 1 and nothing else, not {given[name]!r}")
        inputs[name] = value.astype(int) if name == "y" else value if axes else int(value)
    return inputs
