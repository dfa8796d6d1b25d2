"""The findings on a user's files as one page."""

from collections.abc import Sequence

from proofs.old_reader.results import FileResult
from proofs.report import findings
from proofs.report.pages import templates


def derivation_page(results: Sequence[FileResult], *, show: bool) -> str:
    """A step is typeset as it was read, above its source. With `show`, its assumptions are listed too."""
    page = templates().get_template("derivation.html")
    return page.render(results=results, summary=findings.summary(results), findings=findings, show=show)
