"""Which declaration and definition each name has in one step."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from math import inf
from typing import Any

from proofs.reader.prose.phrases import NO_IDENTITY
from proofs.reader.resolve.forms import (
    Analytic,
    Apply,
    Compare,
    Differential,
    Entrywise,
    Form,
    Infinity,
    Key,
    Moment,
    Neg,
    Num,
    Over,
    Ref,
    Span,
    letter_of,
    number,
    shifted,
    with_offset,
)
from proofs.reader.resolve.functions import deviation_of
from proofs.reader.resolve.letters import INDEX_LETTERS, ONES, core_of
from proofs.reader.resolve.runs import has_a_run
from proofs.reader.scope.entries import Basis, Declaration, Definition, Fact, Type, Worry
from proofs.reader.scope.facts import as_a_definition
from proofs.reader.scope.renewing import range_in
from proofs.reader.scope.views import View, partner

_IS_THE_IDENTITY = re.compile(
    r"§ (is|be|denotes?|denoting|being|represents?) (the|an?) (\S+ ){0,2}"
    r"(identity|unit matrix)\b(?! function| map)"
)
_IS_NO_IDENTITY = re.compile(rf"^(?!.*\b(identity|unit)\b).*\b({NO_IDENTITY})\b")
_LISTS = ("tuples and sets", "matrices with dots")


class Unfolding(IntEnum):
    """Which definitions are written out."""

    NONE = 0
    STATED = 1
    ALL = 2


def has_hidden_dependence(form: Form) -> bool:
    """Under a derivative, an expectation, an integral or a limit, a name means more than its value."""
    return any(
        isinstance(part, Differential | Moment | Analytic) or getattr(part, "primes", 0)
        for part in form.walk()
    )


def has_only_slopes(form: Form) -> bool:
    """Whether its names can depend on nothing that matters but the variables of its derivatives."""
    return not any(isinstance(part, Moment | Analytic) or getattr(part, "primes", 0) for part in form.walk())


def _solved_in(fact: Fact, step: Form) -> Definition | None:
    """What is said of one layer ℓ serves a step that has no other member of that name."""
    found = as_a_definition(fact) if fact.singled else fact.solved
    if found is None or not fact.singled:
        return found
    is_the_only_one = {ref for ref in step.refs if ref.key.base == found.head.key.base} == {found.head}
    return replace(found, is_stated=False) if is_the_only_one else None


def _stays_in_range(step: Form, head: Ref, guards: Sequence[Form]) -> bool:
    """Whether the step takes the function at no number outside the range for which it has that formula."""
    ends = {part.variable: part.parts[2:] for part in step.walk() if isinstance(part, Analytic)}
    for ref in (ref for ref in step.refs if ref.key == head.key):
        for parameter, argument in zip(head.arguments, ref.arguments, strict=True):
            low, high = range_in(parameter, [*guards])
            for point in ends.get(argument, (argument,)) if isinstance(argument, Ref) else (argument,):
                rest, offset = with_offset(point)
                if isinstance(point, Infinity | Neg) and rest is not None:
                    is_inside = (high == inf) if getattr(point, "sign", -1) > 0 else (low == -inf)
                else:
                    is_inside = rest is not None or low <= offset <= high
                if not is_inside:
                    return False
    return True


class Glossary:
    """`defines` says whether a step that may be a definition is to be taken for one.

    What prose declared before the sentence `since` is passed over.
    """

    def __init__(
        self, view: View, step: Form, unfolding: Unfolding, defines: Callable[[Fact], bool], since: int = 0
    ) -> None:
        self.view, self.unfolding, self._defines = view, unfolding, defines
        self._since = since
        self._solved: dict[Key, Definition] = {}
        self._reach: dict[Definition, frozenset[str]] = {}
        self.held: frozenset[str] = frozenset()  # names that stand for themselves, whatever defines them
        self._variables: list[Ref] = []  # of its derivatives
        # The f of δ ⊙ f′(z) is an activation, which applies to each entry.
        factors = (factor for part in step.walk() if isinstance(part, Entrywise) for factor in part.parts)
        self.activations = {f.key for f in factors if isinstance(f, Ref) and f.primes and f.key.arity == 1}
        if any(isinstance(side, Num) and side.places for side in step.parts):
            self._put_in_numbers(step)
        if has_hidden_dependence(step):
            facts = [fact for fact in (*view.offers, *view.facts) if fact.basis is not Basis.STEP]
            self._variables = [part.variable for part in step.walk() if isinstance(part, Differential)]
            self._follow_equations(step, facts)
            self._follow_formulas(step, facts)
            if not has_only_slopes(step) or any(self.any_definition(v.key) for v in self._variables):
                self.unfolding = Unfolding.ALL

    def _follow_equations(self, step: Form, facts: Sequence[Fact]) -> None:
        """An equation that is solved for a name says how it moves. In a cycle, the variable moves first."""
        variables = {p.variable.key.base for p in step.walk() if isinstance(p, Differential | Analytic)}
        for solved in filter(None, (_solved_in(f, step) for f in sorted(facts, key=lambda f: f.serial))):
            name = solved.head.key.base
            if name in step.names - variables:
                own = (v for v in self._variables if v in solved.value.refs)
                self.hold(v.key.base for v in own if name in self.names_behind(v))
            if name not in variables | self.names_behind(solved.value):
                self._solved[solved.head.key] = solved
                self._reach.clear()

    def _follow_formulas(self, step: Form, facts: Sequence[Fact]) -> None:
        """What was said of f(u) at some u is a formula for f, if the step does calculus with f."""
        bodies = (part for part in step.walk() if isinstance(part, Analytic))
        moving = {ref.key for part in bodies for ref in part.body.refs if part.variable in ref.arguments}
        slopes = (part for part in step.walk() if isinstance(part, Differential))
        sloped = {ref.key for part in slopes for ref in part.body.refs if part.variable in ref.arguments}
        sloped |= {ref.key for ref in step.refs if ref.primes and ref.arguments}
        # One that is given in pieces has no one formula.
        heads = Counter(getattr(fact.formula.parts[0], "key", None) for fact in facts if fact.formula.parts)
        moving |= {key for key in sloped if heads[key] == 1}
        for fact in sorted(facts, key=lambda fact: fact.serial):
            head, value = fact.formula.parts if getattr(fact.formula, "sign", "") == "=" else (None, None)
            if not isinstance(head, Ref) or value is None or head.key not in moving or head.primes:
                continue
            letters = {*map(letter_of, head.parts)}
            if (
                letters <= value.names
                and len(letters) == len(head.parts)
                and head.key.base not in value.names
                and _stays_in_range(step, head, fact.frame.guards)
            ):
                self._solved[head.key] = Definition(
                    place=fact.place,
                    text=fact.text,
                    names=fact.names,
                    head=head,
                    value=value,
                    sentence=fact.sentence,
                    is_stated=False,
                )
                self._reach.clear()

    def _put_in_numbers(self, step: Form) -> None:
        """A step that ends in a decimal is at the numbers that its names were last given."""
        for fact in sorted(
            (*self.view.hearsay, *self.view.offers, *self.view.facts), key=lambda fact: fact.serial
        ):
            head, value = fact.formula.parts if fact.is_special else (None, None)
            if isinstance(head, Ref) and value and head.key.is_plain and fact.basis is not Basis.STEP:
                fields: dict[str, Any] = {"place": fact.place, "text": fact.text, "names": fact.names}
                self._solved[head.key] = Definition(
                    **fields, head=head, value=value, is_stated=fact in self.view.facts
                )

    def suppose(self, definition: Definition) -> None:
        """Take a definition that the text does not give."""
        self._solved[definition.head.key] = definition
        self._reach.clear()
        vars(self).pop("_defined", None)

    def hold(self, names: Iterable[str]) -> None:
        self.held = self.held.union(names)
        self._reach.clear()
        vars(self).pop("_defined", None)

    def declaration(self, key: Key) -> Declaration | None:
        found = self.view.meanings.declaration(key)
        return found if found and (found.is_comment or found.sentence >= self._since) else None

    def type_of(self, key: Key) -> Type:
        declaration = self.declaration(key)
        return declaration.type if declaration else Type()

    def is_stated(self, key: Key) -> bool:
        declaration = self.declaration(key)
        return declaration is not None and declaration.is_stated and declaration not in self.view.lapsed

    def is_firm(self, definition: Definition) -> bool:
        is_solved = any(fact.solved is definition for fact in self.view.offers)
        return definition.is_stated and definition not in self.view.lapsed and not is_solved

    def any_definition(self, key: Key) -> Definition | None:
        if key.base in self.held:
            return None
        candidates = (d for d in self.view.meanings.definitions(key) if not self._is_forgotten(d))
        found = next((d for d in candidates if d.step is None or self._defines(d.step)), None)
        return found or self._solved.get(key)

    def _is_forgotten(self, definition: Definition) -> bool:
        """It is old, and no words made it one, or its name has been declared since."""
        declared = self.view.meanings.declaration(definition.head.key)
        is_replaced = declared is not None and declared.serial > definition.serial
        return definition.sentence < self._since and (is_replaced or not definition.is_stated)

    def definition(self, key: Key) -> Definition | None:
        """The one that is written out, if any."""
        found = self.any_definition(key)
        needs = Unfolding.STATED if found and self.is_firm(found) else Unfolding.ALL
        is_needed = self.unfolding >= needs or (found is not None and self._has_a_variable(found))
        return found if is_needed and not self.is_a_tuple(key) else None

    def _has_a_variable(self, definition: Definition) -> bool:
        """Whether a derivative of the step is likely to need it."""
        refs = [part for part in self.parts_behind(definition.head) if isinstance(part, Ref)]
        return any(
            ref.key.base == variable.key.base
            and (ref.key == variable.key or not (ref.parts and variable.parts))
            for variable in self._variables
            for ref in refs
        )

    def is_a_tuple(self, key: Key) -> bool:
        """As θ = (μ, σ) and a matrix with dots are. Such a name says as much as its definition does."""
        found = self.any_definition(key)
        return found is not None and getattr(found.value, "notation", "") in _LISTS

    def is_unspoken(self, key: Key) -> bool:
        """Whether the text has said nothing of the name, so that e or π may be the constant."""
        if key.letter in ONES:
            return self.any_definition(key) is None
        doubts = [doubt for doubt in self.view.doubts if key.base in doubt.names]
        if core_of(key.base) == "I":  # only a noun of its own makes it anything but the identity
            is_said = any(fact.formula == Compare("=", Ref(key), Ref(key)) for fact in self.view.facts)
            if is_said or any(_IS_THE_IDENTITY.search(doubt.text) for doubt in doubts):
                return self.any_definition(key) is None
            doubts = [
                d for d in doubts if len(d.names - INDEX_LETTERS) == 1 and _IS_NO_IDENTITY.search(d.text)
            ]
        return not (self.declaration(key) or self.any_definition(key) or doubts)

    def is_called(self, name: str, pattern: str) -> bool:
        """Whether words about the name that were not understood have the pattern."""
        return any(re.search(pattern, doubt.text) for doubt in self.view.doubts if name in doubt.names)

    def may_be(self, name: str, usual: str) -> bool:
        """Whether the text says nothing of the name, or calls it what it usually is."""
        return self.worry(name) is None or self.is_called(name, usual)

    def worry(self, base: str) -> Worry | None:
        return max((doubt.worry for doubt in self.view.doubts if base in doubt.names), default=None)

    def names_behind(self, form: Form) -> frozenset[str]:
        """Its names, and those of their definitions."""
        found = form.names
        for definition in (m for base in form.names for m in self._definitions_of(base)):
            if definition not in self._reach:
                self._reach[definition] = frozenset()
                own = frozenset[str]().union(*(place.names for place in definition.head.parts))
                self._reach[definition] = self.names_behind(definition.value) - own
            found |= self._reach[definition]
        return found

    def stands_alone(self, name: Ref, form: Form) -> bool:
        """Whether it has a definition whose names the form does not have by any other way."""
        own = self.names_behind(name) - name.names
        others = (self.names_behind(ref) for ref in form.refs if ref.key.base != name.key.base)
        return bool(own) and all(map(own.isdisjoint, others))

    def definitions_behind(self, form: Form) -> list[Definition]:
        """Those of its names, and of the names in those, in any of their spellings."""
        wholes = (Ref(Key(partner(ref.key.base))) for ref in form.refs if ref.key.below)
        bases = sorted(self.names_behind(form).union(*map(self.names_behind, wholes)) - self.held)
        said = (m for base in bases for m in self.view.meanings.of(base) if isinstance(m, Definition))
        return [*said, *(solved for key, solved in self._solved.items() if key.base in bases)]

    def parts_behind(self, form: Form) -> list[Form]:
        """Its own, and those of the definitions that it leads to."""
        forms = (form, *(definition.value for definition in self.definitions_behind(form)))
        return [part for own in forms for part in own.walk()]

    def _definitions_of(self, base: str) -> list[Definition]:
        keys = {m.head.key for m in self.view.meanings.of(base) if isinstance(m, Definition)}
        keys |= {key for key in self._solved if key.base == base}
        return [definition for key in keys if (definition := self.any_definition(key))]

    def in_full(self, form: Form, *, is_whole: bool = True) -> Form:
        """With the L of dL/dw as L(w), and L(w) as L, if only the other is defined."""
        if form.names.isdisjoint(self._defined):
            return form
        is_a_log = isinstance(form, Apply) and form.name in ("log", "ln")
        is_inside = isinstance(form, Differential) or (is_whole and (is_a_log or hasattr(form, "sign")))
        if isinstance(form, Ref) and not self.any_definition(form.key) and not self.declaration(form.key):
            for definition in self._definitions_of(form.key.base):
                head = definition.head
                if (head.key.above, head.key.below) != (form.key.above, form.key.below) or form.primes:
                    continue
                if has_a_run(head.key):
                    is_short = form.arguments == head.arguments != () or (is_whole and not form.arguments)
                    is_the_only_one = len(self._definitions_of(form.key.base)) == 1
                    if is_short and is_the_only_one and not self._has_talk_since(definition):
                        return replace(form, key=head.key, arguments=head.arguments)
                    continue
                if head.arguments and not form.arguments and is_whole:
                    return replace(form, key=head.key, arguments=head.arguments)
                behind = self.names_behind(definition.value)
                if not head.arguments and all(self._is_among(part, behind) for part in form.arguments):
                    return replace(form, key=head.key, arguments=())
        if isinstance(form, Differential):
            return replace(form, body=self.in_full(form.body))
        return form.with_parts(lambda part: self.in_full(part, is_whole=is_inside)) if form.parts else form

    @cached_property
    def _defined(self) -> frozenset[str]:
        return frozenset(
            filter(self._definitions_of, [*self.view.meanings.by_base, *(k.base for k in self._solved)])
        )

    def _has_talk_since(self, definition: Definition) -> bool:
        """Such words may give the shorter name a meaning of its own."""
        return any(d.worry is Worry.TALK and d.sentence > definition.sentence for d in self.view.doubts)

    def has_words(self, pattern: str) -> bool:
        """Whether any words near it that were not understood have the pattern."""
        return any(re.search(pattern, doubt.text) for doubt in self.view.doubts)

    def _is_among(self, argument: Form, names: frozenset[str]) -> bool:
        name = deviation_of(argument)
        return isinstance(name, Ref) and not name.arguments and name.key.base in names

    def declared_spans(self, letter: str, form: Form, depth: int = 0) -> Iterator[Span]:
        """The values of an index at which the families that it indexes are declared."""
        if isinstance(form, Over | Analytic) and form.variable.key.base == letter:
            return
        if isinstance(form, Ref) and depth < 20:
            for position, place in enumerate((*form.indices, *form.arguments)):
                rest, offset = with_offset(place)
                if letter_of(rest) == letter:
                    for span in self._spans_of_slot(form.key, position, depth):
                        yield Span(
                            span.low and shifted(span.low, -offset), span.high and shifted(span.high, -offset)
                        )
        for part in form.parts:
            yield from self.declared_spans(letter, part, depth)

    def _spans_of_slot(self, key: Key, position: int, depth: int) -> Iterator[Span]:
        ranges = self.type_of(key).ranges
        if span := ranges[position] if position < len(ranges) else None:
            yield span
        elif definition := self.any_definition(key):
            letter = letter_of((*definition.head.indices, *definition.head.arguments)[position]) or ""
            explicit: Mapping[str, Span] = definition.ranges
            yield from (
                [explicit[letter]]
                if letter in explicit
                else self.declared_spans(letter, definition.value, depth + 1)
            )
        elif not key.arity and not self.declaration(key):
            for rank in range(1, min(2, key.below) + 1):
                parent = replace(key, below=key.below - rank)
                sizes, count = self.type_of(parent).sizes, parent.above + parent.below
                if len(sizes) == rank:
                    own = [Span(number(1), sizes[position - count])] if position >= count else []
                    yield from own or self._spans_of_slot(parent, position, depth + 1)
