"""Evaluating statements at concrete values, and searching for values that meet or break them."""

from proofs.models.checking import Check, Failure, check, evaluate
from proofs.models.instance import Cases, Instance
from proofs.models.numbers.truth import Undecided, Undefined
from proofs.models.search.completing import complete
from proofs.models.search.strategy import Search, find_counterexample, find_instance

__all__ = [
    "Cases",
    "Check",
    "Failure",
    "Instance",
    "Search",
    "Undecided",
    "Undefined",
    "check",
    "complete",
    "evaluate",
    "find_counterexample",
    "find_instance",
]
