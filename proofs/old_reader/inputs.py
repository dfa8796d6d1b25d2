"""The files that a document brings in, from the places where it may look."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from proofs.old_reader.files import read_source
from proofs.old_reader.limits import MAX_INPUT_DEPTH, MAX_TEXT_BYTES, DocumentError
from proofs.old_reader.tokens import Place, Token, tokenise


class NotLoaded(Exception):
    """A file is left out, and the rest of the document is still read."""


class Inputs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: list[Path] = []
        self._loaded = 0

    def find(self, name: str, suffix: str) -> Path:
        folders = [*(path.parent for path in self._open[-1:]), self._folder, Path()]
        allowed = (self._folder.resolve(), Path.cwd().resolve())
        reason = "there is no such file"
        for path in (folder / written for folder in folders for written in (name + suffix, name)):
            try:
                if not any(path.resolve().is_relative_to(folder) for folder in allowed):
                    reason = "it lies outside the current folder and the document's own"
                elif path.is_file():
                    return path
            except (OSError, ValueError, RuntimeError):
                continue
        raise NotLoaded(reason)

    @contextmanager
    def opened(self, path: Path) -> Iterator[list[Token]]:
        if any(path.samefile(other) for other in self._open):
            raise NotLoaded("it brings itself in")
        if len(self._open) >= MAX_INPUT_DEPTH:
            raise NotLoaded(f"files are nested more than {MAX_INPUT_DEPTH} deep")
        try:
            text = read_source(path)
        except DocumentError as error:
            raise NotLoaded(error) from None
        self._loaded += max(len(text), 1000)
        if self._loaded > MAX_TEXT_BYTES:
            raise DocumentError(f"the files that it brings in pass the limit of {MAX_TEXT_BYTES:,} bytes")
        self._open.append(path)
        yield tokenise(text, Place(str(path), 1))
        self._open.pop()
