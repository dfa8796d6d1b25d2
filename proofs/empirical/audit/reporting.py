"""From a search to its report."""

import inspect
import os
from collections.abc import Mapping
from typing import Any

from proofs.empirical.audit.findings import AuditReport, ClaimSummary, Finding, as_data
from proofs.empirical.audit.kind import COMMON_CLAIMS
from proofs.empirical.audit.program import Target
from proofs.empirical.audit.search import Search, Trial


def report_of(
    name: str, start: str, search: Search, failures: Mapping[str, Trial], reading: str
) -> AuditReport:
    """`start` is the call that makes this audit, without its closing bracket."""
    kind, claims, findings = search.kind, [], []
    for claim, title in {**COMMON_CLAIMS, **kind.claims}.items():
        tested = search.tested[claim]
        if claim in failures and (breach := failures[claim].verdicts[claim]):
            inputs = as_data(failures[claim].inputs)
            snippet = f"from proofs import audit\n{start}, on={inputs!r})\n"
            findings.append(Finding(claim, title, breach.message, inputs, as_data(breach.sides), snippet))
            claims.append(ClaimSummary(claim, title, "broken", tested))
        elif claim in kind.untested:
            claims.append(ClaimSummary(claim, title, "untested", 0, kind.untested[claim]))
        else:
            claims.append(ClaimSummary(claim, title, "held" if tested else "not reached", tested))
    return AuditReport(
        name,
        search.program.name,
        search.seed,
        search.harsh,
        search.inputs,
        search.cut_short,
        tuple(claims),
        tuple(findings),
        reading,
    )


def opening(kind: str, function: Target, options: Mapping[str, Any]) -> str:
    written = "".join(f", {name}={value!r}" for name, value in options.items())
    kind = os.path.abspath(kind) if ":" in kind else kind
    return f"audit({kind!r}, {_reference(function)}{written}"


def _reference(function: Target) -> str:
    """Python source for the function: its place if it has one, and otherwise its name."""
    if isinstance(function, str):
        source, _, name = function.rpartition(":")
        if os.path.isfile(function):
            return repr(os.path.abspath(function))
        return repr(f"{os.path.abspath(source)}:{name}" if os.path.isfile(source) else function)
    name = getattr(function, "__name__", "")
    if inspect.isfunction(function) and function.__module__ != "__main__":
        file = function.__globals__.get("__file__")
        if file and function.__globals__.get(name) is function:
            return repr(f"{file}:{name}")
    return name if name.isidentifier() else "your_function"
