"""Cut a matrix's rows into blocks that stay in the processor's cache."""

from collections.abc import Iterator

_BLOCK_ENTRIES = 2**16
_MIN_BLOCK_ROWS = 64


def blocks(n: int, width: int, entries: int = _BLOCK_ENTRIES) -> Iterator[slice]:
    """Cut n rows of the given width into slices of about this many entries."""
    rows = max(_MIN_BLOCK_ROWS, entries // width)
    return (slice(start, min(start + rows, n)) for start in range(0, n, rows))


def is_one_block(n: int, width: int) -> bool:
    """Say whether `blocks` would leave the rows whole."""
    return n <= _MIN_BLOCK_ROWS or n * width <= _BLOCK_ENTRIES
