"""The findings on a user's files as one page."""

from collections.abc import Sequence

from proofs.reader.results import FileResult
from proofs.report import finding_words
from proofs.report.excerpts import marked, printable
from proofs.report.pages import templates


def derivation_page(results: Sequence[FileResult], *, show: bool) -> str:
    """Slips and suspects lead. A step is typeset as it was read, above its source.

    With `show`, its assumptions are listed too, and so are the definitions, premises and types.
    """
    files = [(result, finding_words.in_order(result, show=show)) for result in results]
    slips = [finding for _, findings in files for finding in findings if finding_words.is_slip(finding)]
    page = templates().get_template("derivation.html")
    return page.render(
        files=files,
        slips=slips,
        summary=finding_words.summary(results),
        show=show,
        words=finding_words,
        marked=marked,
        printable=printable,
    )
