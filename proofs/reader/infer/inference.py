"""The types of one step's names, from what is declared, from the step, and from the formulas near it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from proofs.reader.infer import rules
from proofs.reader.infer.chance import random_keys
from proofs.reader.infer.constraints import (
    VECTOR_LETTERS,
    Collector,
    Findings,
    Local,
    sizes_of_identities,
    slots_of,
)
from proofs.reader.infer.extents import Extents
from proofs.reader.infer.glossary import Glossary
from proofs.reader.infer.parameters import in_a_unit_interval, perhaps_real
from proofs.reader.infer.rules import AXES, OF_SHAPE, Kind, Use
from proofs.reader.infer.solver import Solver
from proofs.reader.limits import Misfit
from proofs.reader.resolve.forms import Compare, Differential, Every, Form, Key, Ref, Span, number
from proofs.reader.resolve.letters import core_of, is_capital
from proofs.reader.scope.entries import Basis, Declaration, Definition, Fact, Shape, Type
from proofs.reader.scope.outline import Evidence
from proofs.reader.scope.renewing import range_in
from proofs.reader.scope.views import partner

_NEAREST = 4  # so many formulas are near enough for a transpose in them to rule out a number
_OFTEN_A_CHANCE = Key("p")
_MAX_EVIDENCE = 24
_ORDERS = ("<", r"\le", ">", r"\ge")
_ORDER = (Kind.NUMBER, Kind.VECTOR, Kind.MATRIX, Kind.ROW, Kind.MATRIX_THEN_ROW, Kind.ROW_THEN_ROW)


@dataclass
class Typing:
    """`kinds` has those of names, and of the forms whose kind cannot be told from their parts.

    trusts_fonts  bold names are arrays and I is the identity, since shapes fit with that
    parents    for a name such as x_j, the array that it is an entry of
    doubtful   the names that are matrices only because that assumes least
    overruled  the names whose declarations could not be followed
    forced     the names that have only one type under what is stated
    perhaps_whole  the names that are read as real, though other formulas count with them
    perhaps_real   the limits of other formulas that this step may use for something else
    from_zero  the limits that the text lets start at 0
    """

    kinds: dict[Hashable, Kind]
    extents: Extents
    wholes: set[Key]
    limits: set[Key]
    trusts_fonts: bool
    parents: dict[Key, Key] = field(default_factory=dict)
    random: set[Key] = field(default_factory=set)
    doubtful: set[Key] = field(default_factory=set)
    overruled: set[Key] = field(default_factory=set)
    forced: set[Key] = field(default_factory=set)
    perhaps_whole: set[Key] = field(default_factory=set)
    perhaps_real: set[Key] = field(default_factory=set)
    from_zero: set[Key] = field(default_factory=set)

    def kind(self, variable: Hashable) -> Kind:
        if isinstance(variable, Ref) and variable not in self.kinds:
            variable = variable.key
        return self.kinds.get(variable, Kind.NUMBER)


def infer(
    step: Sequence[Form],
    chain: Sequence[Form],
    facts: Sequence[Fact],
    evidence: Sequence[Evidence],
    glossary: Glossary,
    *,
    spoken_of: Shape = Shape.NUMBER,
) -> Typing:
    """Raises Misfit if no shapes fit the step."""
    for trusts_fonts in (True, False):
        inference = _Inference(glossary, trusts_fonts)
        if inference.gather(step, chain, facts, evidence[:_MAX_EVIDENCE]):
            counted = {*inference.typing.wholes, *inference.typing.limits}
            typing = inference.settle(spoken_of)
            _heed_bounds(typing, counted, step, facts, glossary)
            arrays = {key for key in inference.keys if typing.kind(key) is not Kind.NUMBER}
            others = [fact.formula for fact in facts] + [near.form for near in evidence[:_NEAREST]]
            typing.random = random_keys([*step, *chain], others, glossary, arrays) - typing.wholes
            return typing
    raise Misfit("no shapes fit its names")


def _heed_bounds(
    typing: Typing, counted: set[Key], step: Sequence[Form], facts: Sequence[Fact], glossary: Glossary
) -> None:
    """A bound may show that a letter is real, or that a limit starts at 0. The step counts with `counted`."""
    conditions = [*step[1:], *(fact.formula for fact in facts)]
    reals = in_a_unit_interval(typing.wholes, step[:1], conditions, glossary)
    typing.perhaps_whole = perhaps_real(typing.wholes - counted - reals, conditions, glossary)
    reals |= typing.perhaps_whole
    slopes = (part for form in step[:1] for part in form.walk() if isinstance(part, Differential))
    reals |= {slope.variable.key for slope in slopes if not glossary.is_stated(slope.variable.key)} - counted
    typing.perhaps_real = {_OFTEN_A_CHANCE} - counted - {*sizes_of_identities(step[0])} if step else set()
    typing.wholes -= reals
    typing.limits -= reals
    typing.from_zero = {key for key in typing.limits if range_in(Ref(key), conditions)[0] == 0}


class _Inference:
    def __init__(self, glossary: Glossary, trusts_fonts: bool) -> None:
        self.glossary, self.trusts_fonts = glossary, trusts_fonts
        self.solver = Solver(Kind)
        self.accepted: list[Findings] = []
        self.uses: list[Use] = []
        self.keys: dict[Key, None] = {}
        self.typing = Typing({}, Extents(), set(), set(), trusts_fonts)
        self._sized: list[tuple[Hashable, Type]] = []

    def _collect(self, forms: Iterable[Form], fact: Fact | None = None, *, inlines: bool = True) -> Findings:
        collector = Collector(self.glossary, inlines=inlines, has_identity=self.trusts_fonts)
        local: Local = (
            {Ref(variable.key): (fact, variable.key) for variable in fact.frame.variables} if fact else {}
        )
        for variable in fact.frame.variables if fact else ():
            collector.found.uses += [
                rules.VALUE.on((fact, variable.key)),
                *self._declared((fact, variable.key), variable),
            ]
            collector.found.wishes += [rules.SAME.on((fact, variable.key), variable.key)] * (
                r"\breve" not in variable.key.base
            )
        for form in forms:
            collector.condition(form, local)
        return collector.found

    def _require(self, uses: Sequence[Use]) -> bool:
        fits = self.solver.require(uses)
        self.uses += uses if fits else []
        return fits

    def _accept(self, findings: Findings) -> bool:
        if fits := self._require(findings.uses):
            self.accepted.append(findings)
            self.keys |= findings.keys
        return fits

    def gather(
        self, step: Sequence[Form], chain: Sequence[Form], facts: Sequence[Fact], evidence: Sequence[Evidence]
    ) -> bool:
        own = self._collect(step)
        defined = [self._collect([Compare("=", d.head, d.value)]) for d in self._definitions(own)]
        beside = [self._collect([side], inlines=False) for side in chain]
        assumed = [
            self._collect([self.glossary.in_full(fact.formula), *fact.frame.guards], fact) for fact in facts
        ]
        around = [self._with_ranges(self._collect([near.form], inlines=False), near) for near in evidence]
        meanings = self.glossary.view.meanings
        declarations = [
            m for base in meanings.by_base for m in meanings.of(base) if isinstance(m, Declaration)
        ]
        self._declare([d for d in declarations if self.glossary.is_stated(d.key)])
        firm = [found for found, fact in zip(assumed, facts, strict=True) if fact.basis is Basis.STATED]
        self.typing.forced = self._forced([own, *defined, *firm], facts)
        for findings in (own, *defined, *beside, *around[:_NEAREST]):
            for key in sorted(findings.arrays, key=repr):
                self._require([rules.ARRAY.on(key)])
        for key in own.keys if self.trusts_fonts else ():
            self._require(
                [rules.ARRAY.on(key)] if key.is_bold and not key.arity and not self._is_an_entry(key) else []
            )
        if not self._accept(own):
            return False
        for key in sorted(own.designs, key=repr):
            self._require([rules.ONLY[Kind.MATRIX].on(key)])
        for wish in own.wishes:
            if wish.rule is rules.NUMBER:
                self._require([wish])
        for findings in (*defined, *beside):
            self._accept(findings)
        self._declare([d for d in declarations if not self.glossary.is_stated(d.key)])
        # A slip in a formula nearby must not turn the step's own arrays into something less.
        for use in own.normed:
            self._require([use])
        for key in own.keys:
            is_bold = key.is_bold and is_capital(key.letter) and key in own.before_a_vector
            if key.is_plain and (is_bold or replace(key, below=2) in own.keys):
                self._require([rules.ONLY[Kind.MATRIX].on(key)])
        for findings in (*around[:_NEAREST], *assumed, *around[_NEAREST:]):
            self._accept(findings)
        for wish in (wish for findings in self.accepted for wish in findings.wishes):
            self._require([wish])
        for findings in (own, *defined, *assumed):
            self.typing.wholes |= findings.wholes
        return True

    def _forced(self, findings: Sequence[Findings], facts: Sequence[Fact]) -> set[Key]:
        """A name that could be a number is real only by default, unless it is given a bound."""
        solver = Solver(Kind)
        solver.require(self.uses)
        for found in findings:
            solver.require(found.uses)
        for found in findings:
            for wish in (wish for wish in found.wishes if self._is_a_declared_parameter(wish.variables[-1])):
                solver.require([wish])
        bounds = [
            f.formula for f in facts if f.basis is Basis.STATED and getattr(f.formula, "sign", "") in _ORDERS
        ]
        bounded = {side.key for bound in bounds for side in bound.parts if isinstance(side, Ref)}
        keys = [key for found in findings for key in found.keys if not key.arity]
        arrays = {key for key in keys if solver.domain(key) in ({Kind.VECTOR}, {Kind.MATRIX})}
        numbers = {
            key for key in keys if key in bounded and Kind.NUMBER in solver.domain(key) and not key.is_bold
        }
        said = {
            ref.key
            for f in facts
            if isinstance(f.formula, Every) and f.basis is Basis.STATED
            for ref in f.formula.refs
        }
        arrays |= {key for key in keys if key in said and len(solver.domain(key)) == 1}
        return arrays | {key for key in numbers if not is_capital(key.letter) or len(solver.domain(key)) == 1}

    def _is_a_declared_parameter(self, variable: Hashable) -> bool:
        return (
            isinstance(variable, tuple)
            and variable[0] == "parameter"
            and self.glossary.is_stated(variable[1])
        )

    def _is_an_entry(self, key: Key) -> bool:
        return key.below > 1 or (key.below == 1 and self.glossary.view.meanings.is_array(key.base))

    def _with_ranges(self, findings: Findings, near: Evidence) -> Findings:
        spans = [(letter, span, slots_of(letter, near.form)) for letter, span in near.ranges.items()]
        findings.spans += [found for found in spans if found[1].low and found[1].high]
        return findings

    def _definitions(self, own: Findings) -> list[Definition]:
        """Those that the step leads to. A function's constraints come with each use of it."""
        found: dict[Definition, None] = {}
        pending = [*own.keys]
        for key in pending:
            relatives = [replace(key, below=below) for below in range(max(0, key.below - 2), key.below + 3)]
            for definition in filter(None, map(self.glossary.any_definition, relatives)):
                if definition not in found:
                    found[definition] = None
                    pending += [ref.key for ref in definition.value.refs]
        return [definition for definition in found if not definition.head.arguments]

    def _declare(self, declarations: Sequence[Declaration]) -> None:
        for declaration in declarations:
            if self.glossary.declaration(declaration.key) is not declaration:
                continue
            if self._require([*self._declared(declaration.key, declaration)]):
                self.keys[declaration.key] = None
            else:
                self.typing.overruled.add(declaration.key)

    def _declared(self, variable: Hashable, declaration: Declaration) -> Iterator[Use]:
        declared = declaration.type
        self._sized.append((variable, declared))
        parts = [*declared.sizes, *(size for domain in declared.parameters for size in domain.sizes)]
        self.typing.limits.update(ref.key for form in parts for ref in form.refs)
        self.typing.limits.update(
            ref.key for span in declared.ranges if span and span.high for ref in span.high.refs
        )
        self.typing.wholes.update(ref.key for span in declared.ranges if span for ref in span.refs)
        yield from (
            rules.NUMBER.on(size.key) for size in parts if isinstance(size, Ref) and size.key.is_plain
        )
        if declared.shape:
            yield (rules.SQUARE if declared.is_square else rules.ONLY[OF_SHAPE[declared.shape]]).on(variable)
        for position, domain in enumerate(declared.parameters):
            kind = (Kind.NUMBER, Kind.VECTOR, Kind.MATRIX)[len(domain.sizes)]
            self._sized.append((("parameter", declaration.key, position), Type(sizes=domain.sizes)))
            yield rules.ONLY[kind].on(("parameter", declaration.key, position))

    def settle(self, spoken_of: Shape) -> Typing:
        self._choose_kinds(spoken_of)
        typing = self.typing
        typing.limits.update(key for findings in self.accepted for key in findings.limits)
        typing.wholes |= typing.limits
        typing.wholes.update(
            key for findings in self.accepted for key in findings.wholes if key.base in "ijkmnt"
        )
        self._link_entries()
        typing.forced.update(typing.parents.values())
        self._join_extents()
        return typing

    def _choose_kinds(self, spoken_of: Shape) -> None:
        """What use leaves open gets the likeliest kind, or the one that assumes least."""
        solver, kinds = self.solver, self.typing.kinds
        for findings in self.accepted:
            for variable, kind in findings.likely.items():
                solver.choose(variable, [kind] if kind is not Kind.NUMBER or self._is_plain(variable) else [])
        for key in self.keys:
            if key.is_bold and not key.arity:
                solver.choose(key, [Kind.MATRIX, Kind.VECTOR] if is_capital(key.letter) else [Kind.VECTOR])
        for first, second in (pair for findings in self.accepted[:1] for pair in findings.dotted):
            if spoken_of is Shape.VECTOR or {first.letter, second.letter} <= VECTOR_LETTERS:
                self._require([rules.VECTOR.on(first), rules.SAME.on(first, second)])
        for matrix, vector in self._applied_arrays():
            is_a_matrix = rules.ONLY[Kind.MATRIX].on(matrix)
            if not self._require([is_a_matrix, rules.VECTOR.on(vector)]) and isinstance(vector, Key):
                self._require([is_a_matrix, rules.ARRAY.on(vector)])  # as a number, it would make Xw = wX
        for key in [key for key in self.keys if not is_capital(key.letter)]:
            solver.choose(
                key,
                [Kind.MATRIX]
                if spoken_of is Shape.MATRIX and not key.below and self._is_multiplied(key)
                else [],
            )
            solver.choose(key, _ORDER if not key.arity else [])
        for key in [key for key in self.keys if is_capital(key.letter) and not key.arity]:
            is_open = Kind.NUMBER in solver.domain(key)
            if self._is_multiplied(key) and solver.choose(key, [Kind.MATRIX]) and is_open:
                self.typing.doubtful.add(key)
            solver.choose(key, _ORDER if Kind.NUMBER in solver.domain(key) else [Kind.MATRIX, *_ORDER])
        for variable in (*(term for findings in self.accepted for term in findings.terms), *self.keys):
            kinds[variable] = solver.choose(variable, _ORDER) or Kind.NUMBER
        for variable in (variable for use in self.uses for variable in use.variables):
            if variable not in kinds:
                kinds[variable] = solver.choose(variable, _ORDER) or Kind.NUMBER

    def _applied_arrays(self) -> Iterator[tuple[Hashable, Hashable]]:
        """As in an Xβ or a Σ⁻¹(x − μ) that is no number. A number would have been written first."""
        for first, last in (ending for findings in self.accepted for ending in findings.endings):
            is_a_matrix = self.solver.domain(first) == {Kind.MATRIX}
            if isinstance(last, Key):
                is_usual = core_of(last.letter) in (*VECTOR_LETTERS, r"\beta") and not last.arity
                is_a_capital = isinstance(first, Key) and is_capital(first.letter) and last.is_plain
                are_numbers = [rules.NUMBER.on(first), rules.NUMBER.on(last)]
                if is_usual and (is_a_matrix or (is_a_capital and not self.solver.allows(are_numbers))):
                    yield first, last
                elif is_usual and isinstance(first, Key) and first.letter == "W" and first.below < 2:
                    self.typing.doubtful.add(first)
                    yield first, last
            elif is_a_matrix and Kind.NUMBER in self.solver.domain(last):
                yield first, last

    def _is_plain(self, variable: Hashable) -> bool:
        return not (isinstance(variable, Key) and variable.is_bold)

    def _is_multiplied(self, key: Key) -> bool:
        """Whether it stands in a product with something that may not commute with it."""
        if key.below > 1 or key.base == "N" or key in self.typing.limits:
            return False
        for factors in (
            factors for findings in self.accepted for factors in findings.products if key in factors
        ):
            for other in (other for other in factors if other != key):
                is_alike = isinstance(other, Key) and is_capital(other.letter) == is_capital(key.letter)
                domain = self.solver.domain(other)
                if (Kind.NUMBER not in domain and (key.base != "T" or is_alike)) or (
                    is_alike and Kind.MATRIX in domain
                ):
                    return True
        return False

    def _link_entries(self) -> None:
        """A number x_j is an entry of the vector x, or of bold x, unless both have meanings of their own."""
        glossary, typing = self.glossary, self.typing
        for key in self.keys:
            if typing.kind(key) is not Kind.NUMBER or key.arity or not key.below:
                continue
            own = self.accepted[0].keys
            for parent in sorted(_possible_parents(key), key=own.__contains__, reverse=True):
                is_apart = any(
                    has(key) and has(parent) for has in (glossary.declaration, glossary.any_definition)
                )
                axes = AXES.get(typing.kind(parent), ())
                if parent in self.keys and len(axes) == key.below - parent.below and not is_apart:
                    typing.parents[key] = next(known for known in self.keys if known == parent)
                    break

    def _sizes_of_grids(self, findings: Findings) -> Iterator[tuple[Hashable, tuple[Form, ...]]]:
        for grid, cells in findings.grids:
            if all(self.typing.kind(cell) is Kind.NUMBER for cell in cells):
                yield grid, tuple(number(size) for size in (len(grid.rows), grid.width) if size > 1)

    def _join_extents(self) -> None:
        typing, extents = self.typing, self.typing.extents
        for variable, declared in self._sized:
            for axis, size in zip(AXES.get(typing.kind(variable), ()), declared.sizes, strict=False):
                extents.give((variable, axis), Span(number(1), size))
            for position, span in enumerate(declared.ranges):
                if span and span.high:
                    extents.give(("slot", variable, position), span)
        for findings in self.accepted:
            for variable, sizes in (*findings.sized, *self._sizes_of_grids(findings)):
                for axis, size in zip(AXES.get(typing.kind(variable), ()), sizes, strict=False):
                    extents.give((variable, axis), Span(number(1), size))
            for first, second in findings.linked:
                extents.join(first, second)
        for use in self.uses:
            for first, second in use.equal_axes(tuple(typing.kinds[variable] for variable in use.variables)):
                extents.join(first, second)
        for key, parent in typing.parents.items():
            count = parent.above + parent.below
            for position in range(count):
                extents.join(("slot", parent, position), ("slot", key, position))
            for position, axis in enumerate(AXES[typing.kind(parent)], count):
                extents.join((parent, axis), ("slot", key, position))
        for findings in self.accepted:
            for _, slots in findings.bare:
                for slot in slots:
                    extents.join(slots[0], slot)
            for letter, span, slots in findings.spans:
                for variable in (*slots, ("letter", letter)):
                    extents.give(variable, span)
        for letter, slots in (bare for findings in self.accepted for bare in findings.bare):
            extents.join(slots[0] if slots else ("letter", letter), ("letter", letter))


def _possible_parents(key: Key) -> Iterator[Key]:
    for base in (key.base, partner(key.base)):
        for rank in range(1, min(2, key.below) + 1):
            yield replace(key, base=base, below=key.below - rank)
