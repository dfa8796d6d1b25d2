"""What reading one sentence works with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from proofs.reader.prose.cues import is_english
from proofs.reader.prose.generality import FOR_GOOD
from proofs.reader.prose.sentences import Maths, Sentence
from proofs.reader.resolve.expressions import Expressions
from proofs.reader.resolve.forms import Form
from proofs.reader.resolve.opaque import names_written_in
from proofs.reader.resolve.usage import letters_in
from proofs.reader.scope.context import Context
from proofs.reader.scope.entries import Declaration, Doubt, Entry, Fact, Frame, Worry, next_serial
from proofs.reader.scope.outline import Evidence, Outline, UnreadContext
from proofs.reader.syntax.nodes import Node


@dataclass
class Desk:
    """`said` gathers the facts and doubts that the sentence adds."""

    context: Context
    outline: Outline
    sentence: Sentence
    number: int
    problem: int
    said: list[Fact | Doubt] = field(default_factory=list)

    def resolver(self, around: Sequence[Node], local: Sequence[Declaration] = ()) -> Expressions:
        meanings = self.context.meanings
        if local:
            plain = Expressions(self.outline.usage, meanings, around)
            bases = {name for node in around for name in names_written_in(node, plain) | letters_in(node)}
            meanings = meanings.snapshot(bases | {"T", "E"}, local)
        return Expressions(self.outline.usage, meanings, around)

    def names_in(self, *nodes: Node) -> frozenset[str]:
        resolver = self.resolver(nodes)
        return frozenset[str]().union(*(names_written_in(node, resolver) for node in nodes))

    def about(self, maths: Maths) -> dict[str, Any]:
        """The fields that every entry for this maths has."""
        return {
            "place": maths.place,
            "text": maths.written or self.sentence.text,
            "is_comment": self.sentence.is_comment,
            "is_displayed": maths.is_displayed,
            "is_for_good": bool(FOR_GOOD.search(self.sentence.words)),
            "sentence": self.number,
        }

    def add(self, entry: Entry) -> None:
        self.context.add(entry)
        if isinstance(entry, Fact | Doubt):
            self.said.append(entry)

    def doubt(
        self,
        names: frozenset[str],
        worry: Worry = Worry.RESTRICTED,
        maths: Maths | None = None,
        *,
        is_faint: bool = False,
    ) -> None:
        place = maths.place if maths else self.sentence.place
        is_foreign = not is_english(self.sentence.words)
        self.add(
            Doubt(
                place=place,
                text=self.sentence.words,
                names=names,
                worry=worry,
                sentence=self.number,
                is_foreign=is_foreign,
                is_faint=is_faint and not is_foreign,
                beside=frozenset()
                if names
                else self.names_in(*(maths.node for maths in self.sentence.maths)),
            )
        )

    def leave_unread(self, maths: Maths, reason: str) -> None:
        """Report maths that states something which could not be used."""
        self.outline.unread_context.append(UnreadContext(maths.place, self.sentence.text, reason))

    def witness(self, form: Form, frame: Frame | None = None) -> None:
        self.outline.witness(
            self.problem, Evidence(next_serial(), form, frame.ranges if frame else {}, self.number)
        )
