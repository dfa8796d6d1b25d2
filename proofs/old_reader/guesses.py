"""The types that undeclared names are taken to have, and what to try when they do not fit."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from proofs.kernel.binding import bind, fresh
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term
from proofs.notation.printing import to_latex
from proofs.notation.statement import Declaration
from proofs.old_reader.context import THE_OUTCOME, Context, Entity, Fact, Guessed, Key, Parameter
from proofs.old_reader.entities import declared
from proofs.old_reader.limits import Unread
from proofs.old_reader.values import Identity, Misfit, Value, any_entry, shape_of

DIMENSION, COUNT, IDENTITY = Key(r"\mathrm{dim}"), Key(r"\mathrm{count}"), Key("I")
_TIMES = r" \times "

_KINDS = {
    "real": ("real number", r"\mathbb{R}"),
    "size": ("size", r"\mathbb{N}"),
    "integer": ("whole number", r"\mathbb{Z}"),
    "random": ("random variable", ""),
}


class Guess(NamedTuple):
    """`index` is a free index. In a shape, None is the dimension that guessed vectors share."""

    kind: Literal["real", "size", "integer", "index", "random", "array"] = "real"
    shape: tuple[Term | None, ...] = ()


Guesses = Mapping[Key, Guess]


class Reconsider(Unread):
    """The formula has no meaning under the present guesses; each option is a change that may give it one."""

    def __init__(self, message: str, options: Sequence[Guesses]) -> None:
        super().__init__(message)
        self.options = options


class Guesser:
    """The names that one formula uses, in a context that gains an entity for each guess."""

    def __init__(self, context: Context, guesses: Guesses) -> None:
        self.context, self.guesses = context, guesses
        self.used: set[Key] = set()
        self.adjustable: dict[Term, Key] = {}  # the variables whose kind is a guess of this formula's

    def entity(self, key: Key) -> Entity | None:
        return self.context.entities.get(key)

    def may_be_arrays(self, term: Term) -> list[Key]:
        """The guessed names in a term, and its parameters that are called as a declared vector is."""
        namesakes = {key for key, entity in self.context.entities.items() if len(entity.shape) == 1}
        return [key for key in self.guessed_in(term) if key.below >= 0 or Key(key.base) in namesakes]

    def guess(self, key: Key) -> Entity:
        """Declare a name that the author did not."""
        guess = self.guesses.get(key, Guess("size" if key in (DIMENSION, COUNT) else "real"))
        before, self.used = self.used, set()
        shape = tuple(self.size(DIMENSION) if size is None else self._known(size) for size in guess.shape)
        indices = [Parameter(INT)] * (key.below + key.above)
        sort = INT if guess.kind in ("size", "integer", "index") else REAL
        random = guess.kind == "random"
        entity = declared(key, sort, self.context.entities.values(), indices, shape, random=random)
        source = entity.source
        assert isinstance(source, Declaration)
        entity = replace(entity, needs=frozenset(self.used), guess=_guessed(entity, guess))
        self.used |= before | {key}
        at = [fresh(INT) for _ in indices]
        formulas = [entity.entry(*at) >= 1] if guess.kind == "size" else []
        formulas += [bind("moments", THE_OUTCOME, entity.entry(*at))] if random else []
        for index in at:
            formulas = [bind("forall", index, formula, name="i") for formula in formulas]
        self.context = self.context.extended([entity], [Fact(f, frozenset([key])) for f in formulas])
        self.adjustable[source.symbol] = key
        return entity

    def size(self, key: Key) -> Term:
        """The dimension of guessed vectors, or the number of members of guessed families."""
        if (chosen := self.guesses.get(key)) and chosen.shape and chosen.shape[0] is not None:
            return self._known(chosen.shape[0])
        self.used.add(key)
        return (self.entity(key) or self.guess(key)).entry()

    def _known(self, size: Term) -> Term:
        """Count the names in a size as used."""
        for entity in self.context.entities.values():
            if isinstance(entity.source, Declaration) and entity.source.symbol in size.free:
                self.used.add(entity.key)
        return size

    def guessed_in(self, *values: Value, kinds: Sequence[str] = ("real",)) -> list[Key]:
        """The names in the values that this formula guesses to be of these kinds, latest first."""
        free = {variable for value in values for variable in any_entry(value).free} if self.adjustable else ()
        keys = [key for variable, key in reversed(self.adjustable.items()) if variable in free]
        return [k for k in keys if k not in (DIMENSION, COUNT) and self.guesses.get(k, Guess()).kind in kinds]

    def whole(self, term: Term, role: str, kind: Literal["size", "integer", "index"]) -> Term:
        """A term that must be a whole number; guessed names in it become what `kind` says."""
        guessed = self.guessed_in(term, kinds=("real", "size") if kind == "index" else ("real",))
        if term.sort is INT and not guessed:
            return term
        option = {key: Guess(kind if _can_be(key, kind) else "integer") for key in guessed}
        raise Reconsider(f"{role} must be a whole number, but {term!r} may not be", [option] * bool(option))

    def options_after(self, error: Unread) -> Sequence[Guesses]:
        if not isinstance(error, Misfit):
            return error.options if isinstance(error, Reconsider) else []
        options: list[Guesses] = []
        sizes = [size for operand in error.operands for size in shape_of(operand)]
        if any(self.adjustable.get(size) == DIMENSION for size in sizes):
            others = [size for size in dict.fromkeys(sizes) if self.adjustable.get(size) != DIMENSION]
            options += [{DIMENSION: Guess("size", (size,))} for size in others]
        for operand, other in zip(error.operands, error.operands[::-1], strict=True):
            wanted = shape_of(other) if isinstance(operand, Term) else ()
            shape = tuple(None if self.adjustable.get(size) == DIMENSION else size for size in wanted)
            keys = self.guessed_in(operand)
            options += [{key: Guess("array", shape or (None,))} for key in keys]
            if isinstance(operand, Identity) and IDENTITY not in self.guesses:
                options.insert(0, {IDENTITY: Guess()})
        return options


def _can_be(key: Key, kind: str) -> bool:
    """Only a small letter is taken for a free index."""
    return key[1:] == (0, 0) and (kind != "index" or bool(re.fullmatch(r"([a-z]|\\[a-z]+)'*", key.base)))


def _guessed(entity: Entity, guess: Guess) -> Guessed:
    key = entity.key
    below, above = ",".join("ijklmnpqr"[: key.below]), ",".join("tuvwxyzab"[: key.above])
    name = key.base + f"_{{{below}}}" * bool(below) + f"^{{({above})}}" * bool(above)
    kind, domain = _KINDS.get(guess.kind, _KINDS["integer"])
    if entity.shape:
        sizes = [*map(to_latex, entity.shape)]
        kind = f"{'vector of length' if len(sizes) == 1 else 'matrix of shape'} {_TIMES.join(sizes)}"
        domain = rf"\mathbb{{R}}^{{{_TIMES.join(sizes)}}}"
    declaration = f"${name}$ be a random variable" if guess.kind == "random" else rf"${name} \in {domain}$"
    ranges = " and ".join(rf"${letter} = 1, \dots, n$" for letter in (below + above).replace(",", ""))
    return Guessed(name, kind, declaration + f" for {ranges}" * bool(ranges))
