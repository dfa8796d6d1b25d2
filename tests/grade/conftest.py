from functools import cache

import pytest

from proofs.grade.handins import handins_in
from proofs.grade.marking import mark
from proofs.grade.problems import read_problem
from tests.grade.writing import write_class


@pytest.fixture(scope="session")
def marked(tmp_path_factory):
    """The mark of one student of a class, and the outcome that it should have."""

    @cache
    def laid_out(name):
        problem, folder, outcomes = write_class(name, tmp_path_factory.mktemp(name))
        return read_problem(problem), {one.student: one for one in handins_in([folder], [])}, outcomes

    @cache
    def of(name, student):
        problem, handins, outcomes = laid_out(name)
        return mark(problem, handins[student]), outcomes[student]

    return of
