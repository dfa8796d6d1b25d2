"""Hypothesis is seeded. `--hypothesis-profile=long` tries twenty times as many inputs."""

from types import SimpleNamespace
from unittest import mock
from uuid import uuid4

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

pytest.register_assert_rewrite("tests.check.labelled")

settings.register_profile("quick", max_examples=20, derandomize=True, deadline=None, database=None)
settings.register_profile("long", settings.get_profile("quick"), max_examples=400)


def pytest_addoption(parser):
    parser.addoption("--every-note", action="store_true", help="check all the labelled notes, not a third")


def pytest_configure(config):
    settings.load_profile(config.getoption("hypothesis_profile") or "quick")


@pytest.fixture(autouse=True, scope="session")
def inputs_depend_on_the_seed_alone():
    """`@given` mixes in the literals of whichever local modules are loaded, and has no setting against it."""
    none = SimpleNamespace(set_for_type=lambda _: ())
    with mock.patch.multiple(providers, create=True, _get_local_constants=lambda: none, CONSTANTS_CACHE={}):
        yield


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """An empty cache for each test, in place of the user's."""
    folder = tmp_path_factory.getbasetemp() / "caches" / uuid4().hex
    monkeypatch.setenv("PROOFS_CACHE_DIR", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="session")
def cache_folder_of_wider_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFS_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "caches" / "shared"))
        yield


@pytest.fixture
def sampled(pytestconfig):
    """Every third of some labelled notes, which keeps the suite short, or all of them."""
    return lambda notes: notes if pytestconfig.getoption("every_note") else notes[::3]


@pytest.fixture
def trials():
    """How many runs a property must pass."""
    return settings().max_examples


@pytest.fixture
def seed(pytestconfig):
    return int(pytestconfig.getoption("hypothesis_seed") or 0)
