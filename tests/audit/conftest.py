from dataclasses import replace

import pytest

from proofs.empirical.audit import search


@pytest.fixture
def few_inputs(monkeypatch):
    """An eighth of each family, or as many as the test sets."""
    find, share = search.find, [8]

    def find_few(family, seed, condition):
        find(replace(family, count=1 + family.count // share[0]), seed, condition)

    monkeypatch.setattr(search, "find", find_few)
    return share
