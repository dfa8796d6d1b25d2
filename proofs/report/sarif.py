"""Findings as a SARIF 2.1.0 log."""

import json
import os
from collections.abc import Container, Sequence
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from proofs.reader.results import FileResult
from proofs.report import finding_words as words
from proofs.report.annotations import from_here, lines_for_ci
from proofs.report.excerpts import printable
from proofs.report.finding_words import Finding, Rule

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_RULES: dict[Rule, tuple[str, str, str]] = {
    "refuted": (
        "error",
        "A step is false",
        "The values shown meet all that the text says of the step's names, and break the step.",
    ),
    "contradiction": (
        "error",
        "The assumptions contradict each other",
        "No values meet them all, so nothing under them is proved.",
    ),
    "suspect": (
        "warning",
        "A step looks like a slip",
        "It fails as it was read. If it holds for a reason that was not read, state that in a comment.",
    ),
    "unproved": (
        "note",
        "A step is not proved",
        "It is conditional, unknown or unread, or it is a display that was taken on trust.",
    ),
}


def as_sarif(results: Sequence[FileResult], *, strict: Container[str] = ()) -> str:
    rules = [
        {
            "id": rule,
            "shortDescription": {"text": short},
            "fullDescription": {"text": full},
            "help": {"text": full},
            "defaultConfiguration": {"level": level},
        }
        for rule, (level, short, full) in _RULES.items()
    ]
    errors = [
        {"level": "error", "message": _message([result.error]), "locations": [_location(result.file)]}
        for result in results
        if result.error
    ]
    run = {
        "tool": {"driver": {"name": "ml-proofs", "version": version("ml-proofs"), "rules": rules}},
        "invocations": [{"executionSuccessful": not errors, "toolExecutionNotifications": errors}],
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(rule, finding)
            for result in results
            for rule, finding in words.reported(result, is_strict=result.file in strict)
        ],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _result(rule: Rule, finding: Finding) -> dict[str, Any]:
    line, start, end = words.columns(finding)
    region = {"startLine": line, "startColumn": start, "endLine": line, "endColumn": end}
    return {
        "ruleId": rule,
        "level": _RULES[rule][0],
        "message": _message(lines_for_ci(finding)),
        "locations": [_location(finding.file, region=region if finding.cell is None else {"startLine": 1})],
    }


def _message(lines: Sequence[str]) -> dict[str, str]:
    """To SARIF, {0} is a placeholder and [a](b) is a link."""
    text = "\n".join(map(printable, lines))
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _location(file: str, **within: object) -> dict[str, Any]:
    path = from_here(file)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, **within}}
