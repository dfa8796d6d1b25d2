"""A key made from a part of the catalogue, with every figure, and a page of a user's steps."""

import pytest

from proofs.catalogue.checking import check_entries
from proofs.catalogue.registry import select
from proofs.old_reader import check_text
from proofs.report.derivation_page import derivation_page
from proofs.report.figures import exhibits
from proofs.report.key import key_page

NOTES = r"""
Let $n \in \mathbb{N}$, $x_1, \dots, x_n \in \mathbb{R}$ and $u \in \mathbb{R}$.
$$\frac{u}{u} = 1$$
$$\sum_i (x_i - u)^2 = \sum_i x_i^2 - 2 u \sum_i x_i + n u^2 = \sum_i x_i^2$$
$$\text{<img src=x onerror=alert(1)>} \ge 0$$
"""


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
    return check_text(NOTES, "<i>notes</i>.md")


@pytest.fixture(scope="session")
def notes_page(checked_notes):
    return derivation_page([checked_notes], show=True)
