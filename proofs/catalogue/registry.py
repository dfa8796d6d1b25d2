"""Every claim and answer of our own catalogue, in reading order."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module

from proofs.catalogue.answers import ANSWERS
from proofs.catalogue.claim import Claim
from proofs.catalogue.course import Catalogue, Entry, UnknownName
from proofs.catalogue.questions import DOCUMENTS

__all__ = ["Entry", "UnknownName", "catalogue", "claims", "entries", "select"]

# The modules of this package that define claims.
_MODULES: tuple[str, ...] = (
    "vc.radon",
    "vc.halfspaces",
    "vc.boxes",
    "adaboost.one_round",
    "adaboost.bounds",
    "adaboost.training_error",
    "gaussian_mixture",
    "line_mixture",
    "mixture",
    "kmeans.objectives",
    "kmeans.lloyd",
    "kmeans.optimum",
    "cem.ascent",
    "cem.gaussian_ascent",
    "cem.gaussians",
    "em",
    "gaussian_em",
    "perceptron",
    "occam",
    "learning",
    "line_search",
    "inequalities",
)


def _defined_in(name: str) -> Iterator[Claim]:
    module = import_module(f"{__package__}.{name}")
    for value in vars(module).values():
        if isinstance(value, Claim) and value.script.__module__ == module.__name__:
            yield value


@cache
def claims() -> dict[str, Claim]:
    """The claims by id. Nothing is proved until a theorem is asked for."""
    return {found.id: found for name in _MODULES for found in _defined_in(name)}


@cache
def entries() -> dict[str, Entry]:
    """The claims and the answers by id, topic by topic."""
    everything: list[Entry] = [*claims().values(), *ANSWERS]
    topics = dict.fromkeys(entry.topic for entry in everything)
    return {entry.id: entry for topic in topics for entry in everything if entry.topic == topic}


@cache
def catalogue() -> Catalogue:
    description = "Answers to a machine-learning homework and exam."
    return Catalogue("A checked solution key", description, entries(), DOCUMENTS)


def select(names: Sequence[str] = ()) -> list[Entry]:
    """The entries that go by any of the names, or all of them for no name."""
    return catalogue().select(names)
