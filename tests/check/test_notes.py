"""Notes in ordinary prose get no wrong verdict."""

import pytest

from proofs import check_file
from proofs.check.files import check_files
from tests.check.labelled import NOTES, is_confirmed, notes_in, traps, wrong_lines

MISREAD = notes_in(NOTES / "misread")
TRAPS = traps()
ERRATA = [note for note in notes_in(NOTES / "written") if note.name.startswith("errata")]


@pytest.mark.parametrize("note", MISREAD, ids=lambda note: note.name)
def test_no_verdict_is_wrong(note):
    assert not wrong_lines(note.lines())


def test_no_erratum_gets_a_wrong_verdict(sampled):
    assert not [note.name for note in sampled(ERRATA) if wrong_lines(note.lines())]


@pytest.mark.parametrize("batch", sorted({trap.name.partition("-")[0] for trap in TRAPS}))
def test_no_trap_gets_a_wrong_verdict(batch, sampled):
    chosen = sampled([trap for trap in TRAPS if trap.name.startswith(f"{batch}-")])
    assert not [trap.name for trap in chosen if wrong_lines(trap.lines())]


def test_caution_leaves_most_true_lines_confirmed():
    true = [steps for note in MISREAD for _, label, steps in note.lines() if label == "true"]
    assert sum(map(is_confirmed, true)) >= 0.75 * len(true)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("unicode.md", "proved proved proved"),
        ("bookdown.Rmd", "proved"),
        ("import/main.tex", "refuted"),
        ("magic.ipynb", "refuted"),
        ("myst.md", "refuted refuted refuted"),
        ("slides.tex", "proved proved"),
        ("mkdocs.md", "proved refuted"),
    ],
)
def test_a_layout_gets_what_it_says(name, expected):
    result = check_file(NOTES / "layouts" / name)
    assert (" ".join(step.verdict for step in result.steps), result.error) == (expected, "")


def test_a_chapter_is_read_once_through_its_main_file_and_a_missing_one_is_an_error():
    (result,) = check_files([NOTES / "layouts" / "book"], jobs=1)
    assert [(step.file.endswith("chapter.tex"), step.verdict) for step in result.steps] == [(True, "proved")]
    assert "appendix" in result.error
