"""A file's text, within the limits."""

from pathlib import Path

from proofs.old_reader.limits import MAX_TEXT_BYTES, DocumentError


def read_source(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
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
