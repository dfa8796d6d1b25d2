"""A key made from a part of the catalogue, with every figure, and a page of a user's steps."""

import pytest

from proofs.catalogue.checking import check_entries
from proofs.catalogue.registry import select
from proofs.reader.results import (
    ContextEntry,
    Counterexample,
    Excerpt,
    FileResult,
    Notice,
    StepResult,
    Suspect,
    Written,
)
from proofs.report.derivation_page import derivation_page
from proofs.report.figures import exhibits
from proofs.report.key import key_page

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="session")
def results():
    return list(check_entries(select(["adaboost.half-error", "hw-2.6", "exam-2.2", "exam-1.4"])))


@pytest.fixture(scope="session")
def shown():
    return exhibits()


@pytest.fixture(scope="session")
def key(results, shown):
    return key_page(results, shown)


@pytest.fixture(scope="session")
def checked_notes():
    """One finding of each kind, with markup wherever the author's text can stand."""
    file = "<i>notes</i>.md"

    def step(line, text, verdict, **rest):
        return StepResult(file, line, None, text, verdict, **rest)

    steps = (
        step(
            3,
            r"\frac{u}{u} = 1",
            "conditional",
            reading=Written("u/u = 1", r"\frac{u}{u} = 1"),
            conditions=(Written("u ≠ 0", r"u \ne 0"),),
            guesses=("u is a real number",),
            rests_on=(1, 2),
        ),
        step(4, "u + u = 2 u", "proved", reading=Written("u + u = 2 u", "u + u = 2 u")),
        step(
            5,
            r"\sum_i (x_i - u) = \sum_i x_i + n u",
            "unknown",
            reading=Written("∑ᵢ (xᵢ − u) = ∑ᵢ xᵢ + n u", r"\sum_i (x_i - u) = \sum_i x_i + n u"),
            counterexample=Counterexample({"n": "1", "u": "1", "x_1": "0"}, "", "-1", "1"),
            suspect=Suspect("it holds with another sign", r"\sum_i (x_i - u) = \sum_i x_i - n u"),
            excerpt=Excerpt(5, rf"  &= \sum_i x_i + n u % {MARKUP}", 17, 18),
            column=4,
        ),
        step(
            6,
            r"(u + 1)^2 = u^2 + u + 1",
            "refuted",
            reading=Written("(u + 1)² = u² + u + 1", "(u + 1)^2 = u^2 + u + 1"),
            counterexample=Counterexample({"u": "1"}, "", "4", "3"),
            repair=rf"(u + 1)^2 = u^2 + 2 u + 1 \text{{{MARKUP}}}",
            excerpt=Excerpt(6, "$$(u + 1)^2 = u^2 + u + 1$$", 21, 22),
        ),
        step(7, rf"\text{{{MARKUP}}} \ge 0", "unread", reason="it has words in it"),
    )
    context = (
        ContextEntry(file, 1, None, 3, "premise", f"y = a u {MARKUP}", "y = a u", True, True),
        ContextEntry(file, 2, None, 5, "definition", "v := 2 u", "v = 2 u"),
    )
    return FileResult(file, steps, (Notice(file, 8, None, "skipped"),), context=context)


@pytest.fixture(scope="session")
def notes_page(checked_notes):
    return derivation_page([checked_notes], show=True)
