"""What a catalogue is: entries, the questions that they answer, and how to pick some by name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from proofs.catalogue.answers import Answer
from proofs.catalogue.claim import Claim

Entry = Claim | Answer


class UnknownName(ValueError):
    """A name is no id, source id or topic."""


@dataclass(frozen=True)
class Question:
    """A question of a course, as the key opens it. Its texts may hold `$LaTeX$`, and are not checked.

    Attributes:
        asks: the question.
        answer: its answer in a sentence, which comes first.
        idea: how the entries lead to that answer.
        entries: the ids of the entries to show, in order. Any other that answers the question follows,
            folded. Without this, all are shown, each before those that it uses.
    """

    asks: str
    answer: str = ""
    idea: str = ""
    entries: Sequence[str] = ()


# By document, by part, and by source id. A document or a part may have the heading "".
Documents = Mapping[str, Mapping[str, Mapping[str, Question]]]


@dataclass(frozen=True)
class Catalogue:
    """`location` is a user's file or module, and None for our own, whose bindings and figures load later."""

    title: str
    description: str
    entries: Mapping[str, Entry]
    documents: Documents
    bindings: Mapping[str, Any] = field(default_factory=dict)
    figures: Mapping[str, Sequence[Callable[[], Any]]] = field(default_factory=dict)
    location: str | None = None

    @property
    def questions(self) -> dict[str, Question]:
        parts = (part for document in self.documents.values() for part in document.values())
        return {source: question for part in parts for source, question in part.items()}

    def select(self, names: Sequence[str] = ()) -> list[Entry]:
        """The entries that go by any of the names, or all of them for no name."""
        known = [name for entry in self.entries.values() for name in _names(entry)]
        for name in names:
            if name.lower() not in known:
                kinds = "id, source id or topic" if self.location else "file, id, source id or topic"
                raise UnknownName(f"{name!r} is no {kinds}{_suggestion(name.lower(), known)}")
        wanted = {name.lower() for name in names}
        return [entry for entry in self.entries.values() if not wanted or wanted.intersection(_names(entry))]


def source_names(source: str) -> list[str]:
    """hw-4.1.1 also goes by hw-4.1, hw-4 and hw."""
    return [source.lower(), *(source[:end].lower() for end, sign in enumerate(source) if sign in "-.")]


def _names(entry: Entry) -> Iterator[str]:
    yield from (entry.id.lower(), entry.topic.lower())
    for source in entry.sources:
        yield from source_names(source)


def _suggestion(name: str, known: Sequence[str]) -> str:
    choices = list(dict.fromkeys(known))
    nearest = get_close_matches(name, choices, n=1) or [c for c in choices if name and name in c][:3]
    return f"; did you mean {' or '.join(nearest)}?" if nearest else "; `proofs list` shows them all"
