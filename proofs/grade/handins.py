"""Which files are whose submission, and reading one without a look at any other."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofs.grade.problems import Problem
from proofs.reader.limits import DocumentError
from proofs.reader.source import SUFFIXES, document_text, documents_in, parse_document
from proofs.reader.source.tree import Document

MAX_FILES = 20  # documents in one student's folder
# These cannot be read, but a student who handed one in still needs a row.
_OTHER_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".txt", ".html", ".zip")


@dataclass(frozen=True)
class Handin:
    """A file, or one student's folder. One that `is_a_link` stands in a class's folder."""

    path: Path
    student: str
    is_a_link: bool = False


def handins_in(
    paths: Iterable[Path], others: Sequence[Path], *, folders_are_students: bool = False
) -> list[Handin]:
    """In a class's folder, each document and each folder is a submission. The files `others` are none."""
    left_out = {path.resolve() for path in others}
    found: dict[str, Handin] = {}
    for path in paths:
        if not os.path.lexists(path):
            raise FileNotFoundError(f"there is no file or folder {str(path)!r}")
        is_a_class = path.is_dir() and not folders_are_students
        for handin in _class_in(path) if is_a_class else [Handin(path, _student(path))]:
            if handin.is_a_link or handin.path.resolve() not in left_out:
                found.setdefault(os.path.abspath(handin.path), handin)
    return [*found.values()]


def _class_in(folder: Path) -> Iterator[Handin]:
    paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    sources = {path.stem for path in paths if path.suffix.lower() in SUFFIXES}
    for path in paths:
        is_another_document = path.suffix.lower() in _OTHER_DOCUMENTS and path.stem not in sources
        if path.is_dir() or path.suffix.lower() in SUFFIXES or is_another_document:
            yield Handin(path, _student(path), path.is_symlink())


def _student(path: Path) -> str:
    return Path(os.path.abspath(path)).name if path.is_dir() else path.stem


def read_handin(handin: Handin, problem: Problem) -> tuple[str, Document]:
    """The name that it goes by, and its documents as one. Raises DocumentError."""
    path = handin.path
    if handin.is_a_link:
        raise DocumentError("it is a link to another file")
    files = _documents_in(path, problem) if path.is_dir() else [path]
    documents = [
        parse_document(document_text(file), str(file), macros=problem.macros, within=path) for file in files
    ]
    blocks = tuple(block for document in documents for block in document.blocks)
    remarks = tuple(remark for document in documents for remark in document.remarks)
    return str(files[0] if len(files) == 1 else path), Document(blocks, remarks)


def _documents_in(folder: Path, problem: Problem) -> list[Path]:
    files = [
        file
        for file in documents_in([folder])
        if file.resolve().is_relative_to(folder.resolve())
        and file.resolve() != Path(problem.file).resolve()
        and "__MACOSX" not in file.parts
    ]
    if not files:
        raise DocumentError("it holds no .tex, .md or .ipynb file")
    if len(files) > MAX_FILES:
        raise DocumentError(f"it holds {len(files)} documents, past the limit of {MAX_FILES}")
    return files
