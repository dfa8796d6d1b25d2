"""Printing relations, connectives and quantifiers."""

import re
from contextlib import ExitStack, suppress
from itertools import pairwise
from typing import assert_never

from proofs.kernel.binding import fresh
from proofs.kernel.build import ONE
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, VECTOR, FunctionSort, Sort
from proofs.kernel.terms import Term
from proofs.notation import calculus, layout, notions, patterns, templates
from proofs.notation.definiteness import definiteness, entry_at
from proofs.notation.expressions import ExpressionPrinter, Logical, NotAnArray, member
from proofs.notation.extents import used_ranges
from proofs.notation.layout import Level, Piece, fenced
from proofs.notation.names import spelled

_RELATIONS = {"eq": "=", "le": r"\le", "lt": "<"}
_REVERSED = {r"\le": r"\ge", "<": ">"}
_SETS: dict[Sort, str] = {
    INT: r"\mathbb{Z}",
    REAL: r"\mathbb{R}",
    BOOL: r"\{\text{true}, \text{false}\}",
    OUTCOME: r"\text{outcomes}",
    VECTOR: r"\text{vectors}",
}


def _is_a_lower_bound(left: Term, right: Term) -> bool:
    """Terms hold only ≤ and <, but an author writes x > 0 and m ≥ n + 2."""
    is_size = right.op == "symbol" and right.sort is INT
    return (left.op == "number" and right.op != "number") or (is_size and left.op in ("add", "mul"))


class Printer(ExpressionPrinter):
    def formula(self, op: Logical, term: Term) -> Piece:
        match op:
            case Op.EQ | Op.LE | Op.LT:
                left, right = map(self.show, term.args)
                sign = _RELATIONS[op]
                if sign in _REVERSED and _is_a_lower_bound(*term.args):
                    left, sign, right = right, _REVERSED[sign], left
                return Piece(f"{left} {sign} {right}", Level.RELATION)
            case Op.AND | Op.OR:
                if not term.args:
                    return Piece(rf"\text{{{'true' if op is Op.AND else 'false'}}}")
                if compact := self._compact(term):
                    return compact
                joined = (self.show(part).at(Level.RELATION) for part in self.parts(term))
                return Piece(rf" \text{{ {op} }} ".join(joined), Level.CONNECTIVE)
            case Op.NOT:
                return self._as_relation(term) or self._negated(term.args[0])
            case Op.IMPLIES | Op.IFF:
                joined = (self.show(part).at(Level.CONNECTIVE) for part in term.args)
                return Piece(rf" \{op} ".join(joined), Level.IMPLICATION)
            case Op.MOMENTS if event := self.event(term):
                return Piece(fenced(r"\{", event, r"\}") + r" \text{ is an event}", Level.RELATION)
            case Op.MOMENTS:
                subscript, body = self.over_outcomes(term)
                over = rf"\text{{ over }} {subscript[1:]}" if subscript else ""
                return Piece(rf"{body.at(Level.OPEN)} \text{{ has finite moments}}{over}", Level.RELATION)
            case Op.INTEGRABLE:
                return Piece(rf"{self.integral(term)} \text{{ converges}}", Level.RELATION)
            case Op.JOINT:
                return Piece(rf"{self.integral(term)} \text{{ converges absolutely}}", Level.RELATION)
            case Op.TENDS:
                written, value = self.limit(term), term.args[1]
                exists = value.op == "limit" and value.args[0] is term.args[0]
                ending = r"\text{ converges}" if exists else f"= {self.show(value)}"
                return Piece(f"{written} {ending}", Level.RELATION)
            case Op.SLOPE:
                return self._slope(term)
            case Op.FORALL if found := definiteness(term):
                row, column = fresh(INT), fresh(INT)
                matrix = self.matrix(entry_at(term, row, column), ((row, found.size), (column, found.size)))
                sign = r"\succ" if found.is_strict else r"\succeq"
                return Piece(f"{matrix} {sign} 0", Level.RELATION)
            case Op.FORALL:
                if term.data[1] is OUTCOME and self.over_outcomes(term)[0] == "":
                    always = self.over_outcomes(term)[1].at(Level.IMPLICATION)
                    return Piece(rf"{always} \quad \text{{at every outcome}}", Level.SUFFIXED)
                return self._as_relation(term) or self._for_each(term) or self._quantified(term)
            case Op.EXISTS if (limit := calculus.as_convergence(term)) is not None:
                return Piece(rf"{self.limit(limit)} \text{{ converges}}", Level.RELATION)
            case Op.EXISTS if eventual := calculus.as_eventually(term):
                with self.vocabulary.binding(eventual[0], "t") as name:
                    claim = self.show(eventual[1]).at(Level.IMPLICATION)
                    return Piece(rf"{claim} \quad \text{{for all large }} {name}", Level.SUFFIXED)
            case Op.EXISTS:
                return self._quantified(term)
            case _:
                assert_never(op)

    def in_words(self, term: Term) -> Piece | None:
        """As the latest notion of which it is an instance, or the denial of one."""
        for notion in reversed(self.vocabulary.notions):
            is_denied = term.op == "not" and bool(notion.denial)
            found = notions.match(notion, term.args[0] if is_denied else term)
            if found and all(map(self.vocabulary.stands_for, found.abbreviations)):
                self.vocabulary.notions_used[notion] = None
                arguments = [self.show(a) if isinstance(a, Term) else self.whole(a) for a in found.arguments]
                words = templates.worded(notion.denial if is_denied else notion.template, arguments)
                return Piece(words, Level.RELATION if term.sort is BOOL else Level.POWER)
        return None

    def whole(self, part: notions.Slice) -> Piece:
        """A family as one thing: `f_{#1}(#2)` with its first index fixed is f_t."""
        family, vocabulary = part.family, self.vocabulary
        entry = (
            vocabulary.definitions[family] if isinstance(family, str) else vocabulary.declarations.get(family)
        )
        name = spelled(family) if isinstance(family, str) else vocabulary.name(family)
        later = f"#[{len(part.indices) + 1}-9]"
        in_brackets, in_a_script = (
            rf"(?<!\{{)\(([^()#]*{later})+[^()#]*\)",
            rf"[_^]\{{([^{{}}#]*{later})+\)?\}}",
        )
        pattern = re.sub(f"{in_brackets}|{in_a_script}", "", entry.pattern if entry else "")
        if re.search(later, pattern):
            pattern = ""
        return member(name, pattern, [*map(self.show, part.indices)], [index.sort for index in part.indices])

    def _slope(self, term: Term) -> Piece:
        if (value := term.args[2]).op == "derivative" and value.args == term.args[:2]:
            return Piece(rf"{self.show(value)} \text{{ may be taken under the sign}}", Level.RELATION)
        variable, (body, point, value) = patterns.opened(term)
        place = rf"\text{{ has the slope }} {self.show(value)} \text{{ at }} {self.show(point)}"
        with self.vocabulary.binding(variable, term.data[0]) as name:
            return Piece(rf"{name} \mapsto {self.show(body)} {place}", Level.RELATION)

    def _as_relation(self, term: Term) -> Piece | None:
        sides = self.sides(term)
        return Piece(" ".join(map(str, sides)), Level.RELATION) if sides else None

    def _negated(self, inner: Term) -> Piece:
        piece = self.show(inner)
        if inner.op == "apply" and piece.level is Level.RELATION:
            return Piece(r" \notin ".join(piece.latex.rsplit(r" \in ", 1)), Level.RELATION)
        return Piece(rf"\neg {piece.at(Level.ATOM)}", Level.RELATION)

    def sides(self, term: Term) -> tuple[Piece, str, Piece] | None:
        """A relation between numbers or arrays, in the order in which it is held."""
        if term.op in _RELATIONS:
            return self.show(term.args[0]), _RELATIONS[term.op], self.show(term.args[1])
        if term.op == "not" and term.args[0].op in ("eq", "forall"):
            sides = self.sides(term.args[0])
            return (sides[0], r"\ne", sides[2]) if sides else None
        equation, axes = patterns.array_equation(term)
        if axes and equation.op == "eq":
            with suppress(NotAnArray):
                return self.show(equation.args[0], axes), "=", self.show(equation.args[1], axes)
        return None

    def parts(self, term: Term) -> list[Term]:
        """The operands of nested conjunctions, or of disjunctions. What prints as one relation is one."""
        if not term.args or self.in_words(term) or self._compact(term):
            return [term]
        return [part for arg in term.args for part in (self.parts(arg) if arg.op == term.op else [arg])]

    def span(self, low: Term, high: Term) -> str:
        return rf"{self.show(low)}, \dots, {self.show(high)}"

    def space(self, sort: Sort, shape: tuple[Term, ...] = ()) -> str:
        sizes = r" \times ".join(self.show(n).at(Level.PRODUCT if shape[1:] else Level.SUM) for n in shape)
        return _SETS[sort] + f"^{{{sizes}}}" * bool(shape)

    def typed(self, variable: Term, formula: Term) -> str:
        """An undeclared variable and what it ranges over. Call this after printing the formula it is in."""
        name, sort = self.vocabulary.name(variable), variable.sort
        if not isinstance(sort, FunctionSort):
            return rf"{name} \in {self.space(sort)}"
        ranges = used_ranges(variable, formula)
        if sort == FunctionSort((INT,), BOOL):
            return rf"{name} \subseteq " + (rf"\{{{self.span(*ranges[0])}\}}" if ranges else self.space(INT))
        shape = self.vocabulary.shapes.get(variable, ())
        if ranges and len(shape) < len(ranges) and all(low is ONE for low, _ in ranges[1:]):
            first, last = (layout.subscripted(Piece(name), [self.show(end)]) for end in ranges[0])
            values = self.space(sort.result, tuple(high for _, high in ranges[1:]))
            return rf"{first}, \dots, {last} \in {values}"
        domain = r" \times ".join(map(self.space, sort.parameters[: len(sort.parameters) - len(shape)]))
        values = self.space(sort.result, shape)
        return rf"{name} : {domain} \to {values}" if domain else rf"{name} \in {values}"

    def _compact(self, term: Term) -> Piece | None:
        """a ≤ b < c for a conjunction, and x ∈ {a, b} for a disjunction."""
        parts, ops = term.args, {part.op for part in term.args}
        if term.op == "and" and len(parts) == 2 and definiteness(parts[0]) and definiteness(parts[1]):
            weak, strict = map(self.show, parts)
            return strict if weak.latex.replace(r"\succeq", r"\succ") == strict.latex else None
        if (
            term.op == "and"
            and ops <= {"le", "lt"}
            and all(a.args[1] is b.args[0] for a, b in pairwise(parts))
        ):
            links = "".join(f" {_RELATIONS[part.op]} {self.show(part.args[1])}" for part in parts)
            return Piece(f"{self.show(parts[0].args[0])}{links}", Level.RELATION)
        if term.op == "or" and ops == {"eq"} and len({part.args[0] for part in parts}) == 1:
            options = fenced(r"\{", layout.listed([self.show(part.args[1]) for part in parts]), r"\}")
            return Piece(rf"{self.show(parts[0].args[0])} \in {options}", Level.RELATION)
        return None

    def _for_each(self, term: Term) -> Piece | None:
        ranges: list[str] = []
        with ExitStack() as stack:
            while term.op == "forall" and not (ranges and (self.in_words(term) or self.sides(term))):
                index, (body,) = patterns.opened(term)
                if not (parts := patterns.bounded(index, body, "implies")):
                    break
                name = stack.enter_context(self.vocabulary.binding(index, term.data[0]))
                ranges.append(f"{name} = {self.span(*parts[:2])}")
                term = parts[2]
            return layout.for_each(self.show(term), ranges) if ranges else None

    def _quantified(self, term: Term) -> Piece:
        variable, (body,) = patterns.opened(term)
        with self.vocabulary.binding(variable, term.data[0]) as name:
            parts = patterns.bounded(variable, body, "and") if term.op == "exists" else None
            inside = self.show(parts[2] if parts else body).at(Level.QUANTIFIED)
            domain = rf"{name} \in \{{{self.span(*parts[:2])}\}}" if parts else self.typed(variable, body)
        return Piece(rf"\{term.op} {domain},\ {inside}", Level.QUANTIFIED)
