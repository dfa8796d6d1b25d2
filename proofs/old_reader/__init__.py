"""Reading a user's own Markdown, notebook or LaTeX, and giving each step a verdict."""

from proofs.old_reader.checking import check_file, check_files, check_text
from proofs.old_reader.limits import DocumentError
from proofs.old_reader.reading import read_file, read_text
from proofs.old_reader.results import FileResult, StepResult

__all__ = [
    "DocumentError",
    "FileResult",
    "StepResult",
    "check_file",
    "check_files",
    "check_text",
    "read_file",
    "read_text",
]
