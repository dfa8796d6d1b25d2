"""The catalogue's results as JSON."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from proofs.catalogue.claim import Claim
from proofs.catalogue.course import Entry
from proofs.catalogue.results import AnswerResult, Rejection, Result
from proofs.notation.printing import to_text


def as_json(results: Sequence[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    return json.dumps({"results": [*map(_row, results)], "counts": counts}, indent=2)


def listing_as_json(entries: Sequence[Entry]) -> str:
    rows = [{"id": e.id, "sources": e.sources, "kind": kind_of(e), "title": e.title} for e in entries]
    return json.dumps({"entries": rows}, indent=2)


def kind_of(entry: Entry) -> str:
    return "theorem" if isinstance(entry, Claim) else entry.kind


def _row(result: Result) -> dict[str, Any]:
    row = {"id": result.id, "sources": result.sources, "verdict": result.verdict, "title": result.title}
    if isinstance(result, AnswerResult):
        return row | {"axioms": [], "answer": _plain(result.working), "problems": result.problems}
    return row | {
        "statement": result.proof and to_text(result.proof.statement),
        "idea": result.proof and result.proof.idea,
        "axioms": result.axioms,
        "cites": result.cites,
        "replayed": result.replayed,
        "sympy": _plain(result.sympy),
        "numeric": _plain(result.numeric),
        "example": result.example,
        "twins": [*map(_variant, result.twins)],
        "loose": [*map(_variant, result.loose)],
        "departures": result.departures,
        "note": result.note,
        "problems": result.problems,
    }


def _plain(value: Any) -> dict[str, Any] | None:
    return value and asdict(value)


def _variant(rejection: Rejection) -> dict[str, Any]:
    return {
        "description": rejection.description,
        "verdict": "refuted" if rejection.by else "unknown",
        "by": rejection.by,
        "statement": to_text(rejection.statement),
        "counterexample": rejection.values if rejection.by else None,
        "detail": rejection.detail,
    }
