"""The declarations and definitions of each name at one place."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from proofs.reader.resolve.forms import Add, Form, Key, Ref, Transpose
from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.resolve.marks import MARKS
from proofs.reader.scope.entries import Declaration, Definition, Grip, Shape

Meaning = Declaration | Definition


def key_of(meaning: Meaning) -> Key:
    return meaning.key if isinstance(meaning, Declaration) else meaning.head.key


@dataclass(frozen=True)
class Meanings:
    """By base, oldest first. A snapshot holds those that were in force when it was taken."""

    by_base: Mapping[str, Sequence[Meaning]]
    is_snapshot: bool = False

    def of(self, base: str) -> list[Meaning]:
        """Newest first."""
        found = reversed(self.by_base.get(base, ()))
        return [meaning for meaning in found if self.is_snapshot or meaning.grip < Grip.FADED]

    def declaration(self, key: Key) -> Declaration | None:
        return next((m for m in self.of(key.base) if isinstance(m, Declaration) and m.key == key), None)

    def definitions(self, key: Key) -> list[Definition]:
        return [m for m in self.of(key.base) if isinstance(m, Definition) and m.head.key == key]

    def snapshot(self, bases: Iterable[str], local: Sequence[Declaration] = ()) -> "Meanings":
        """`local` declarations hide what was said of their names."""
        marks = [mark for mark in MARKS if self.by_base.get(mark)]
        found = {base: self.of(base)[::-1] for base in (*bases, *marks)}
        for new in local:
            kept = [old for old in found.get(new.key.base, ()) if key_of(old) != new.key]
            found[new.key.base] = [*kept, new]
        return Meanings(found, is_snapshot=True)

    def settled(self, base: str) -> list[Meaning]:
        """Without the steps that may turn out to be definitions."""
        return [m for m in self.of(base) if not (isinstance(m, Definition) and m.step)]

    def keys(self, base: str) -> list[Key]:
        return [key_of(meaning) for meaning in self.settled(base)]

    def is_whole(self, letter: str) -> bool | None:
        declared = self.declaration(Key(letter))
        if declared is None or not declared.is_stated:
            return None
        if declared.type.is_whole or declared.type.is_real:
            return declared.type.is_whole and declared.type.shape is Shape.NUMBER
        return False if declared.type.shape and letter not in INDEX_LETTERS else None

    def informal_parameters(self, base: str) -> set[str] | None:
        meanings = self.settled(base)
        informal = [m for m in meanings if isinstance(m, Definition) and not m.is_formal]
        informal = [definition for definition in informal if not _is_a_quadratic(definition.value)]
        letters = {ref.key.letter for m in informal for argument in m.head.arguments for ref in argument.refs}
        return letters if len(informal) == len(meanings) else None

    def heads(self, base: str) -> list[Ref]:
        return [meaning.head for meaning in self.settled(base) if isinstance(meaning, Definition)]

    def head_of(self, base: str) -> Ref | None:
        heads = self.heads(base)
        return heads[0] if len(heads) == 1 and 0 < heads[0].key.arity == len(heads[0].parts) else None

    def is_a_set(self, base: str, kind: str) -> bool:
        return any(isinstance(m, Declaration) and m.type.kind_of_set == kind for m in self.of(base))

    def has_array_members(self, key: Key) -> bool:
        declared = self.declaration(key)
        return declared is not None and declared.type.shape not in (None, Shape.NUMBER)

    def names_in_its_sizes(self, base: str) -> frozenset[str]:
        declared = self.declaration(Key(base))
        return frozenset[str]().union(*(size.names for size in (declared.type.sizes if declared else ())))

    def is_array(self, letter: str) -> bool:
        """Whether the letter is one, or has one for each index above it."""
        whole = (m for m in self.of(letter) if isinstance(m, Declaration) and not m.key.below + m.key.arity)
        return any(declared.type.shape not in (None, Shape.NUMBER) for declared in whole)


def _is_a_quadratic(value: Form) -> bool:
    """A sum with a quadratic form in it is no density, though it be called p or q."""
    terms = value.terms if isinstance(value, Add) else ()
    return any(isinstance(factor, Transpose) for term in terms for factor in getattr(term, "factors", ()))
