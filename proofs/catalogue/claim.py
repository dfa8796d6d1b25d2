"""A claim of a catalogue: a theorem with an id, which answers some questions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from proofs.decide.outline import Disproof, Outcomes, Outline, SmallCase, Values, Variant
from proofs.decide.verification import Citable, Script
from proofs.decide.written import ClaimProof, Stated
from proofs.notation import Statement

__all__ = [
    "Citable",
    "Claim",
    "ClaimProof",
    "Disproof",
    "Outcomes",
    "Outline",
    "SmallCase",
    "Values",
    "Variant",
    "claim",
    "helper_lemma",
]


class Claim(Citable):
    """A theorem of a catalogue. `sources` are the questions that it answers."""

    def __init__(self, script: Script, id: str, sources: Sequence[str]) -> None:
        super().__init__(script)
        self.id = id
        self.sources = (sources,) if isinstance(sources, str) else tuple(sources)
        self.topic = id.partition(".")[0]

    @cached_property
    def outline(self) -> Outline:
        """Only a claim that states no goal has to be proved for this."""
        proof = ClaimProof(stop_at_goal=True)
        with suppress(Stated):
            self._result = self._run(proof)
        assert proof.outline is not None
        return proof.outline

    @property
    def statement(self) -> Statement:
        """The statement alone, for which nothing is proved."""
        return self.outline.statement


def claim(id: str, sources: Sequence[str] = ()) -> Callable[[Script], Claim]:
    """As `theorem`, with an id for a catalogue: `@claim("hedge.regret", sources=["hw-2"])`.

    The part of `id` before the dot is its topic. `sources` are the ids of the questions that it answers.
    """
    if not isinstance(id, str):
        raise TypeError('a claim needs an id: write @claim("topic.name")')
    return lambda script: Claim(script, id, sources)


def helper_lemma(script: Script) -> Citable:
    """An intermediate result of one topic, shown with the claims that use it. It is the same as `theorem`."""
    return Citable(script)
