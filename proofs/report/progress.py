"""A bar on standard error while files are checked, with the latest slips above it."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from proofs.check.files import Progress, Request
from proofs.reader.results import StepResult
from proofs.report import finding_words as words
from proofs.report.excerpts import printable

if TYPE_CHECKING:
    from rich.live import Live

_MOST_SLIPS, _WIDTH = 5, 30
_PAUSE = 0.1  # seconds between two drawings


class FileProgress:
    """It is drawn only when there is news, since workers cannot be forked beside a thread that draws."""

    def __init__(self, total: int) -> None:
        self._console, self._total, self._done = Console(stderr=True), total, 0
        self._shares: dict[Request, float] = {}
        self._slips: dict[Request, list[StepResult]] = {}
        self._live: Live | None = None
        self._drawn_at = -_PAUSE

    def hear(self, request: Request, progress: Progress) -> None:
        self._shares[request] = progress.share
        self._slips.setdefault(request, []).extend(progress.slips)
        if progress.slips or time.monotonic() - self._drawn_at >= _PAUSE:
            self._draw()

    @contextmanager
    def finishing(self, request: Request) -> Iterator[None]:
        """The bar makes way while the file's findings are printed."""
        was_shown = self._live is not None
        self.clear()
        yield
        self._done += 1
        self._shares.pop(request, None)
        self._slips.pop(request, None)
        if was_shown and self._done < self._total:
            self._draw()

    def clear(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def _draw(self) -> None:
        if not self._console.is_terminal or self._console.is_dumb_terminal:
            return
        from rich.live import Live

        if self._live is None:
            self._live = Live(
                console=self._console,
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
        self._live.update(Text("\n", no_wrap=True, overflow="ellipsis").join(self._lines()), refresh=True)
        self._drawn_at = time.monotonic()

    def _lines(self) -> Iterator[Text]:
        for slip in [slip for slips in self._slips.values() for slip in slips][-_MOST_SLIPS:]:
            yield Text(printable(f"{slip.file}:{slip.line}: {words.message(slip)[0]}"), "yellow")
        share = (self._done + sum(self._shares.values())) / self._total
        filled = round(_WIDTH * share)
        count = f"  {self._done}/{self._total} files" if self._total > 1 else ""
        names = printable(", ".join(request.path.name for request in self._shares))
        bar = ("━" * filled, "green"), ("─" * (_WIDTH - filled), "dim")
        yield Text.assemble("Checking ", *bar, f" {share:4.0%}{count}  ", (names, "dim"))


@contextmanager
def file_progress(total: int) -> Iterator[FileProgress]:
    bar = FileProgress(total)
    try:
        yield bar
    finally:
        bar.clear()
