"""A class as one page: its equal mistakes together, and then each submission with its findings in place."""

from contextlib import suppress
from pathlib import Path

from proofs.grade.marks import ClassMarks, Mark
from proofs.report import finding_words, grade_output
from proofs.report.derivation_page import placing
from proofs.report.derivation_page.layout import Layout
from proofs.report.derivation_page.page import UNPRINTABLE, changed_part, tally_of
from proofs.report.excerpts import marked, printable
from proofs.report.pages import templates


def class_page(marks: ClassMarks) -> str:
    """No file is opened again, so the page shows only what a submission was allowed to bring in."""
    ids = {mark.file: f"submission-{number}" for number, mark in enumerate(marks.submissions, 1)}
    page = (
        templates()
        .get_template("class.html")
        .render(
            marks=marks,
            problem=Path(marks.problem).name,
            ids=ids,
            layouts={mark.file: _layout(mark, ids[mark.file]) for mark in marks.submissions},
            where=grade_output.where,
            feedback=grade_output.feedback,
            names=ids.keys(),
            next_slips={},
            show=False,
            changed=changed_part,
            tally=tally_of,
            words=finding_words,
            marked=marked,
            printable=printable,
        )
    )
    return UNPRINTABLE.sub("\ufffd", page)


def _layout(mark: Mark, name: str) -> Layout | None:
    if mark.steps and mark.document:
        findings = enumerate(finding_words.in_order(mark.steps), 1)
        with suppress(Exception):  # one submission's trouble, even a fault of ours, must not lose the page
            return Layout(
                mark.document, [placing.Mark(found, f"{name}-finding-{n}") for n, found in findings], name
            )
    return None
