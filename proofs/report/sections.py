"""Which results stand under which question, and in what order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from proofs.catalogue.course import Question
from proofs.catalogue.results import ClaimResult, Result


@dataclass(frozen=True)
class Section:
    """A result is `shown` or `folded` at the last question that it answers; others point to it `later`."""

    question: Question
    shown: list[Result]
    folded: list[Result]
    later: list[Result]


def sections(questions: Mapping[str, Question], results: Sequence[Result]) -> dict[str, Section]:
    """By source id."""
    backwards = [*questions][::-1]
    places = {r.id: next((source for source in backwards if source in r.sources), None) for r in results}
    found = {}
    for source, question in questions.items():
        here = _users_first([result for result in results if places[result.id] == source])
        chosen = [result for id in question.entries for result in here if result.id == id] or here
        later = [result for result in results if source in result.sources and places[result.id] != source]
        found[source] = Section(question, chosen, [result for result in here if result not in chosen], later)
    return found


def _users_first(results: Sequence[Result]) -> list[Result]:
    """Answers in words or numbers come first, and a theorem comes before those that it uses."""
    cites = {result.id: result.cites for result in results if isinstance(result, ClaimResult)}

    def depth(id: str) -> int:
        return max((1 + depth(user) for user, used in cites.items() if id in used and user != id), default=0)

    return sorted(results, key=lambda result: (isinstance(result, ClaimResult), depth(result.id)))
