"""A file's text within the limits, and the places where a document may look for other files."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from proofs.reader.limits import MAX_INPUT_DEPTH, MAX_REQUESTS, MAX_TEXT_BYTES, DocumentError
from proofs.reader.source.tokens import Source

_LEAST_COST = 1000  # bytes that each opening counts for, so that empty files cannot be opened without end


class NotLoaded(Exception):
    """A file is left out, and the rest of the document is still read."""


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """Bytes that are not UTF-8 become U+FFFD: harmless in prose, and unread in a formula."""
    try:
        if path.exists() and not path.is_file():
            raise DocumentError("it is not a regular file")
        if path.stat().st_size > limit:
            raise DocumentError(f"it has {path.stat().st_size:,} bytes, past the limit of {limit:,}")
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise DocumentError(f"it cannot be opened: {error.strerror}") from None
    if text.count("\0") > len(text) / 4:
        raise DocumentError("it is not UTF-8 text (it may be UTF-16): save it as UTF-8")
    return text


def source_of(text: str, name: str, cell: int | None = None) -> Source:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Source(name, text.replace("\0", "\ufffd"), cell)


class Files:
    """Opens only what lies below the current folder or the document's own, with links resolved.

    `within` names a file or a folder to take the place of both.
    """

    def __init__(self, document: Path, within: Path | None = None) -> None:
        self.document = document
        self.base = document.parent  # where the build runs, or what `\import` names
        self.is_confined = within is not None
        self._allowed = [folder.resolve() for folder in ([within] if within else [document.parent, Path()])]
        self._open: list[Path] = []
        self._loaded = self._requests = 0

    @property
    def current(self) -> Path:
        return self._open[-1] if self._open else self.document

    def allows(self, path: Path) -> bool:
        try:
            return any(path.resolve().is_relative_to(folder) for folder in self._allowed)
        except (OSError, ValueError, RuntimeError):
            return False

    def folders_above(self) -> Iterator[Path]:
        """The document's folder and those around it, up to the top of its repository."""
        folder = self.document.parent
        while self.allows(folder):
            yield folder
            outer = Path(os.path.normpath(folder / os.pardir))
            if os.path.exists(folder / ".git") or outer.resolve() == folder.resolve():
                return
            folder = outer

    def find(self, name: str, suffixes: Sequence[str] = ("",), folders: Sequence[Path] = ()) -> Path:
        reason = "there is no such file"
        for folder in (*folders, self.base, self.current.parent, self.document.parent, Path()):
            for suffix in suffixes:
                path = Path(os.path.normpath(folder / (name + suffix)))
                if not self.allows(path):
                    if self.is_confined and folder == self.base:
                        reason = "it lies outside what was handed in"
                    elif folder == self.base:
                        reason = "it lies outside the current folder and the document's own"
                elif os.path.isfile(path):
                    return path
        raise NotLoaded(reason)

    def find_moved(self, name: str, suffixes: Sequence[str]) -> Path | None:
        """A file that is named by its full path on the author's machine, by the end of that path."""
        parts = Path(name).parts[1:][-MAX_INPUT_DEPTH:] if Path(name).is_absolute() else ()
        for start in range(len(parts)):
            try:
                return self.find(str(Path(*parts[start:])), suffixes, list(self.folders_above()))
            except NotLoaded:
                continue
        return None

    def glance(self, path: Path) -> str:
        """The text of a file that may or may not belong to the project; empty if it cannot be had."""
        try:
            return read_text(path) if self.allows(path) else ""
        except DocumentError:
            return ""

    @contextmanager
    def opened(self, path: Path, base: Path | None = None) -> Iterator[Source]:
        if any(path.resolve() == other.resolve() for other in (self.document, *self._open)):
            raise NotLoaded("it brings itself in")
        if len(self._open) >= MAX_INPUT_DEPTH:
            raise NotLoaded(f"files are nested more than {MAX_INPUT_DEPTH} deep")
        try:
            text = read_text(path)
        except DocumentError as error:
            raise NotLoaded(error) from None
        self._loaded += max(len(text), _LEAST_COST)
        if self._loaded > MAX_TEXT_BYTES:
            raise DocumentError(f"the files that it brings in pass the limit of {MAX_TEXT_BYTES:,} bytes")
        outer_base, self.base = self.base, base or self.base
        self._open.append(path)
        try:
            yield source_of(text, str(path))
        finally:
            self._open.pop()
            self.base = outer_base

    def count_request(self) -> None:
        """Looking for a file takes time even when it is not there."""
        self._requests += 1
        if self._requests > MAX_REQUESTS:
            raise DocumentError(f"it asks for more than {MAX_REQUESTS:,} files and packages")

    def reset_count(self) -> None:
        """What was opened so far, to find macros, does not count as the document's text."""
        self._loaded = self._requests = 0
