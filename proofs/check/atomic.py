"""Writing a file so that it is either whole or as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of `path` if the block ends well."""
    if path.exists() and not path.is_file():  # such as /dev/stdout
        yield path
        return
    target = path.resolve()
    draft = _draft_for(target)
    try:
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def check_writable(path: Path) -> None:
    """Raise now what `replacing` would raise after the work."""
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(f"{path} cannot be written: it is read-only")
    if path.is_file() or not path.exists():
        draft = _draft_for(path.resolve())
        try:
            draft.touch()
            draft.unlink()
        except OSError as error:
            raise OSError(f"{path} cannot be written: {error.strerror}") from None


def _draft_for(path: Path) -> Path:
    """Beside it, since only a move within one disk is atomic. Some writers choose a format by the suffix."""
    return path.with_name(f".draft-{os.urandom(8).hex()}{path.suffix}")
