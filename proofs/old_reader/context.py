"""What is known at a point of a document. A context never changes: each sentence gives a new one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from proofs.kernel.binding import fresh
from proofs.kernel.sorts import OUTCOME, BaseSort, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation.statement import Declaration, Definition, Range, Statement
from proofs.old_reader.limits import MAX_CONTEXT, Unread
from proofs.old_reader.tree import NOTHING, Node

# A random variable stands for its value at this outcome, until an expectation or the step binds it.
THE_OUTCOME = fresh(OUTCOME)


class Key(NamedTuple):
    """A name with how many indices it takes below and above, so that `n` and `n_k` can coexist."""

    base: str
    below: int = 0
    above: int = 0

    @property
    def stem(self) -> str:
        """The `x` of a name such as `x_1`."""
        return self.base.partition("_")[0]


class Parameter(NamedTuple):
    sort: BaseSort
    span: Range | None = None  # of an index
    length: Term | None = None  # of a vector


class Guessed(NamedTuple):
    """What an undeclared name was taken for, in words and as a Let would say it, if one can."""

    name: str
    kind: str
    declaration: str


@dataclass(frozen=True)
class Entity:
    """What a name means. Its parameters are its subscripts, its superscripts, then its arguments."""

    key: Key
    parameters: tuple[Parameter, ...]
    shape: tuple[Term, ...]
    entry: Callable[..., Term]  # takes the parameters' values, then the component's indices
    source: Declaration | Definition | None
    needs: frozenset[Key] = frozenset()  # the names that its declaration is made of
    guess: Guessed | None = None
    arguments: tuple[str, ...] = ()  # the names that a function's definition gave them
    written: Node = NOTHING  # a name such as `x_1`, whose scripts are part of it

    @property
    def is_random(self) -> bool:
        sort = self.source.symbol.sort if isinstance(self.source, Declaration) else None
        return isinstance(sort, FunctionSort) and OUTCOME in sort.parameters

    @property
    def arity(self) -> int:
        """How many arguments it takes in brackets."""
        return len(self.parameters) - self.key.below - self.key.above


@dataclass(frozen=True)
class Fact:
    formula: Term
    mentions: frozenset[Key]
    assumption: int | None = None  # the number of its sentence, if `forget` can drop it
    variables: frozenset[str] = frozenset()  # the names that it holds for all values of
    fixes: tuple[object, ...] = ()  # the members whose values it gives, as in `Let $y_i = 2 x_i$`


@dataclass(frozen=True)
class Doubt:
    """Something that may restrict the steps below it, though it was not read."""

    reason: str
    advice: str
    assumption: int | None = None


@dataclass(frozen=True)
class Context:
    entities: Mapping[Key, Entity] = field(default_factory=dict)
    facts: tuple[Fact, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    def extended(self, entities: Iterable[Entity] = (), facts: Iterable[Fact] = ()) -> Context:
        known = {**self.entities, **{entity.key: entity for entity in entities}}
        if max(len(known), len(self.facts)) > MAX_CONTEXT:
            raise Unread(f"more than {MAX_CONTEXT} names or facts are in force: start a new section")
        return replace(self, entities=known, facts=(*self.facts, *facts))

    def doubting(self, doubt: Doubt) -> Context:
        return replace(self, doubts=(*self.doubts, doubt))

    def without(self, *keys: Key) -> Context:
        """Forget names, the names that were made of them, and all that was known about any of these."""
        gone = {key for key in keys if key in self.entities}
        while more := {e.key for e in self.entities.values() if e.needs & gone} - gone:
            gone |= more
        if not gone:
            return self
        entities = {key: entity for key, entity in self.entities.items() if key not in gone}
        return replace(self, entities=entities, facts=tuple(f for f in self.facts if not f.mentions & gone))

    def without_latest_assumption(self) -> Context | None:
        numbers = [fact.assumption for fact in self.facts] + [doubt.assumption for doubt in self.doubts]
        latest = max(filter(None, numbers), default=0)
        if not latest:
            return None
        facts = tuple(fact for fact in self.facts if fact.assumption != latest)
        return replace(self, facts=facts, doubts=tuple(d for d in self.doubts if d.assumption != latest))

    def statement(self, conclusion: Term, used: Iterable[Key]) -> Statement:
        """Every fact is a hypothesis, since a counterexample must meet them all."""
        needed = self.with_needs({*used, *(key for fact in self.facts for key in fact.mentions)})
        sources = [entity.source for key, entity in self.entities.items() if key in needed]
        return Statement(
            tuple(source for source in sources if isinstance(source, Declaration)),
            tuple(dict.fromkeys(fact.formula for fact in self.facts)),
            conclusion,
            tuple(source for source in sources if isinstance(source, Definition)),
        )

    def guesses_behind(self, used: Iterable[Key]) -> tuple[Guessed, ...]:
        """The guesses at these names, and at any that facts tie to them."""
        if not any(entity.guess for entity in self.entities.values()):
            return ()
        tied = self.with_needs(set(used))
        while more := {key for fact in self.facts if fact.mentions & tied for key in fact.mentions} - tied:
            tied = self.with_needs(tied | more)
        return tuple(entity.guess for key, entity in self.entities.items() if entity.guess and key in tied)

    def with_needs(self, keys: set[Key]) -> set[Key]:
        while more := {need for key in keys for need in self.entities[key].needs} - keys:
            keys = keys | more
        return keys
