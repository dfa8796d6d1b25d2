"""The documents in a folder."""

import re
from collections.abc import Iterable
from pathlib import Path

from proofs.reader.source.definitions import DEFINING
from proofs.reader.source.documents import SUFFIXES
from proofs.reader.source.files import Files
from proofs.reader.source.projects import LATEX_SUFFIXES, brought_in
from proofs.reader.source.settings import definition_end

_BUILT = ("node_modules", "_site", "_build", "_book", "site-packages")
_DEFINITION = re.compile(r"(?<!\\)%[^\n]*|(?P<command>\\[A-Za-z]+)")
_CONTENT = re.compile(r"\$[^$\s]|\$\$\s*[^$\s]|\\[(\[]|\\begin\{|\\(?:chapter|section)\b")


def documents_in(paths: Iterable[str | Path]) -> list[Path]:
    """Each folder is replaced by its documents. A file that is named itself is always kept."""
    documents: dict[Path, Path] = {}
    for path in map(Path, paths):
        for document in _documents_below(path) if path.is_dir() else [path]:
            documents.setdefault(document.resolve(), document)
    return list(documents.values())


def _documents_below(folder: Path) -> list[Path]:
    found = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in SUFFIXES
        and not path.is_dir()
        and not any(part.startswith(".") or part in _BUILT for part in path.relative_to(folder).parts)
    ]
    candidates = [path for path in found if not _holds_only_macros(path)]
    reached = {
        path.resolve(): brought_in(path, Files(path)) for path in candidates if path.suffix != ".ipynb"
    }
    # Of files that bring each other in, none is left out.
    chapters = {
        chapter
        for main, others in reached.items()
        for chapter in others
        if main not in reached.get(chapter, ())
    }
    return [path for path in candidates if path.resolve() not in chapters]


def _holds_only_macros(path: Path) -> bool:
    if path.suffix.lower() not in LATEX_SUFFIXES:
        return False
    text = Files(path).glance(path)
    rest, position, defines = [], 0, False
    while found := _DEFINITION.search(text, position):
        is_definition = found["command"] in DEFINING or found["command"] == r"\usepackage"
        defines |= is_definition
        rest.append(text[position : found.end() if found["command"] and not is_definition else found.start()])
        position = definition_end(text, found.start(), len(text)) if is_definition else found.end()
    remaining = "".join(rest) + text[position:]
    return defines and not _CONTENT.search(remaining) and not re.search(r"\\(?:include|import)\b", remaining)
