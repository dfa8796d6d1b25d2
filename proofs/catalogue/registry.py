"""Every claim and answer of the catalogue, in reading order, and how to pick some by name."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from importlib import import_module

from proofs.catalogue.answers import ANSWERS, Answer
from proofs.catalogue.claim import Claim

Entry = Claim | Answer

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


class UnknownName(ValueError):
    """A name is no id, source id or topic."""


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


def select(names: Sequence[str] = ()) -> list[Entry]:
    """The entries that go by any of the names, or all of them for no name."""
    known = [name for entry in entries().values() for name in _names(entry)]
    for name in names:
        if name.lower() not in known:
            raise UnknownName(
                f"{name!r} is no file, id, source id or topic{_suggestion(name.lower(), known)}"
            )
    wanted = {name.lower() for name in names}
    return [entry for entry in entries().values() if not wanted or wanted.intersection(_names(entry))]


def _names(entry: Entry) -> Iterator[str]:
    """hw-4.1.1 also goes by hw-4.1, hw-4 and hw."""
    yield from (entry.id, entry.topic)
    for source in entry.sources:
        yield source
        yield from (source[:end] for end, sign in enumerate(source) if sign in "-.")


def _suggestion(name: str, known: Sequence[str]) -> str:
    choices = list(dict.fromkeys(known))
    nearest = get_close_matches(name, choices, n=1) or [c for c in choices if name and name in c][:3]
    return f"; did you mean {' or '.join(nearest)}?" if nearest else "; `proofs list` shows them all"
