"""Reading a user's own Markdown, notebook or LaTeX."""

from importlib import import_module
from typing import Any

# Checking stands above reading, so its functions are only fetched when they are asked for by these names.
_HOMES = {
    "DocumentError": "proofs.reader.limits",
    "FileResult": "proofs.reader.results",
    "StepResult": "proofs.reader.results",
    "check_file": "proofs.check.documents",
    "check_files": "proofs.check.files",
    "check_text": "proofs.check.documents",
    "read_file": "proofs.reader.reading",
    "read_text": "proofs.reader.reading",
}
__all__ = [*_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
