"""Printing numbers, vectors and matrices.

An array is an entry together with its `axes`, the variables that run over its components. It is
printed whole only where that is certain to mean the same; otherwise the components are shown.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from fractions import Fraction
from itertools import filterfalse
from typing import Literal, assert_never

from proofs.kernel.build import ONE, TRUE, ZERO
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT, OUTCOME, FunctionSort, Sort
from proofs.kernel.terms import BINDERS, Term, as_term
from proofs.notation import calculus, layout, patterns, templates
from proofs.notation.arrays import COMPONENT
from proofs.notation.blocks import parts_along
from proofs.notation.layout import Level, Piece, call, fenced, multiplied, raised
from proofs.notation.names import spelled
from proofs.notation.patterns import Axes, Axis, opened
from proofs.notation.tidying import tidied
from proofs.notation.vocabulary import Vocabulary, parameter_sorts

# Each level of a product of arrays tries several forms. Past so many that fail, indices are written out.
_MAX_FAILURES = 2_000
_WRITTEN_FOR_ARRAYS = {
    Op.NUMBER,
    Op.APPLY,
    Op.NAMED,
    Op.ADD,
    Op.MUL,
    Op.ITE,
    Op.SUM,
    Op.EXPECT,
    Op.DERIVATIVE,
    Op.INVERSE,
}
_BIG_OPERATORS = {"sum": r"\sum", "prod": r"\prod", "max_over": r"\max", "min_over": r"\min"}

Logical = Literal[
    Op.EQ,
    Op.LE,
    Op.LT,
    Op.NOT,
    Op.AND,
    Op.OR,
    Op.IMPLIES,
    Op.IFF,
    Op.MOMENTS,
    Op.FORALL,
    Op.EXISTS,
    Op.SLOPE,
    Op.INTEGRABLE,
    Op.JOINT,
    Op.TENDS,
]


class NotAnArray(Exception):
    """The entry is not one of an array that can be written without its components."""


def _varies(term: Term, axes: Axes) -> bool:
    return any(variable in term.free for variable, _ in axes)


def _is_zero(term: Term) -> bool:
    """0 stands for an array of any shape, and so do its multiples and their sums."""
    if term.op in ("add", "mul"):
        return (all if term.op == "add" else any)(map(_is_zero, term.args))
    return term is ZERO


def _is_held_fixed(outcome: Term, body: Term) -> bool:
    inner = (t for t in patterns.subterms(body) if t.op in BINDERS and t.data[1] is OUTCOME)
    return any(outcome in binder.free for binder in inner)


def _factors(product: Term, axes: Axes) -> list[Term]:
    """A product of arrays inside it stays one factor, since the brackets say which product it is."""
    flat = patterns.factors(product)
    counts = {sum(_varies(factor, axes) for factor in factors) for factors in (flat, product.args)}
    return flat if len(counts) == 1 else [*product.args]


class ExpressionPrinter(ABC):
    """Writes LaTeX. Unless `stacked`, it keeps to what can be turned into one line of Unicode.

    A term is printed as it was written, unless the printer is `tidy`.
    """

    def __init__(self, vocabulary: Vocabulary, *, stacked: bool, tidy: bool = False) -> None:
        self.vocabulary = vocabulary
        self.stacked, self.tidy = stacked, tidy
        self._silent_outcomes: set[Term] = set()
        self._failures = 0

    @abstractmethod
    def formula(self, op: Logical, term: Term) -> Piece: ...

    @abstractmethod
    def in_words(self, term: Term) -> Piece | None: ...

    def show(self, term: Term, axes: Axes = ()) -> Piece:
        """An entry that is no vector's may yet lie on the diagonal of a matrix."""
        if not axes and (words := self.in_words(term)):
            return words
        term = tidied(term) if self.tidy else term
        try:
            return self._as_written(term, axes)
        except NotAnArray:
            self._failures += 1
            if (
                len(axes) != 1
                or self._failures > _MAX_FAILURES
                or term.op not in (Op.APPLY, Op.NAMED, Op.SUM, Op.INVERSE, Op.INDICATOR)
            ):
                raise
        return call(r"\operatorname{diag}", self._as_written(term, axes * 2))

    def _as_written(self, term: Term, axes: Axes) -> Piece:
        if axes and not _varies(term, axes) and not _is_zero(term):
            raise NotAnArray
        op, args = term.op, term.args
        if axes and op not in _WRITTEN_FOR_ARRAYS:
            return self._identity(term, axes)
        match op:
            case Op.NUMBER:
                return self._number(term.data)
            case Op.SYMBOL | Op.FRESH | Op.BOUND:
                return Piece(self.vocabulary.name(term))
            case Op.APPLY:
                return self._member(term, axes)
            case Op.NAMED:
                if templates.is_templated(term):
                    return self._operator(term, axes)
                return (
                    self._member(term, axes) if self.vocabulary.stands_for(term) else self.show(args[0], axes)
                )
            case Op.ADD:
                return self._sum(term, axes)
            case Op.MUL:
                if len(args) == 2 and axes and all(_varies(arg, axes) for arg in args):
                    with suppress(NotAnArray):
                        return self._entrywise_product(args[0], args[1], axes)
                return self._product(_factors(term, axes), axes)
            case Op.INV:
                return self._product([term], ())
            case Op.POW:
                return raised(self.show(args[0]), self.show(args[1]))
            case Op.PI:
                return Piece(r"3.14159\dots" if r"\pi" in self.vocabulary.scalars else r"\pi")
            case Op.EXP:
                return self._exponential(self.show(args[0]))
            case Op.LOG | Op.SIN | Op.COS | Op.ARCTAN | Op.MAX | Op.MIN:
                return call(rf"\{op}", *map(self.show, args))
            case Op.GAMMA:
                return call(r"\Gamma", self.show(args[0]))
            case Op.INTEGRAL:
                return self.integral(term)
            case Op.LIMIT:
                return self.limit(term)
            case Op.SIGN:
                return call(r"\operatorname{sign}", self.show(args[0]))
            case Op.SQRT:
                return self._root(args[0])
            case Op.ABS:
                inside = self.show(args[0]).latex
                return Piece(fenced("|", fenced("(", inside, ")") if "|" in inside else inside, "|"))
            case Op.FLOOR:
                return Piece(fenced(r"\lfloor", self.show(args[0]), r"\rfloor"))
            case Op.INDICATOR:
                return Piece(r"\mathbf{1}" + fenced("[", self.show(args[0]), "]"), Level.POWER)
            case Op.ITE:
                above = calculus.as_two_sided(term)
                return self._cases(term, axes) if above is None else self.limit(above, is_two_sided=True)
            case Op.SUM:
                with suppress(NotAnArray):
                    return self._contraction(term, axes)
                return self._big_operator(term, axes)
            case Op.PROD | Op.MAX_OVER | Op.MIN_OVER:
                return self._big_operator(term, ())
            case Op.VECTOR:
                return self._packed(term)
            case Op.DET:
                return call(r"\det", self._square_matrix(term))
            case Op.INVERSE:
                return self._inverse(term, axes)
            case Op.ROW:
                index, (entry,) = opened(term)
                with self.vocabulary.binding(index, "") as name:
                    return Piece(f"{fenced('(', self.show(entry), ')')}_{{{name}}}", Level.POWER)
            case Op.EXPECT:
                if not axes and (event := self.event(term)):
                    return Piece(rf"\Pr{fenced('[', event, ']')}", Level.POWER)
                operator, body = self.over_outcomes(term, axes)
                return Piece(rf"\mathbb{{E}}{operator}{fenced('[', body, ']')}", Level.POWER)
            case Op.DERIVATIVE:
                return self._derivative(term, axes)
            case (
                Op.EQ
                | Op.LE
                | Op.LT
                | Op.NOT
                | Op.AND
                | Op.OR
                | Op.IMPLIES
                | Op.IFF
                | Op.MOMENTS
                | Op.FORALL
                | Op.EXISTS
                | Op.SLOPE
                | Op.INTEGRABLE
                | Op.JOINT
                | Op.TENDS
            ):
                return self.formula(op, term)
            case _:
                assert_never(op)

    def _exponential(self, power: Piece) -> Piece:
        is_small = not layout.is_tall(power.latex) and "^" not in power.latex
        if self.stacked and is_small and "e" not in self.vocabulary.taken:
            return raised(Piece("e"), power)
        return call(r"\exp", power)

    def _number(self, value: Fraction) -> Piece:
        if value < 0:
            return layout.negated(self._number(-value))
        top, bottom = Piece(str(value.numerator)), Piece(str(value.denominator))
        return top if value.denominator == 1 else layout.fraction(top, bottom, stacked=self.stacked)

    def _operator(self, term: Term, axes: Axes) -> Piece:
        operands, components = templates.operands_and_components(term)
        if not components:
            if axes and (len(operands) > 1 or operands[0].op == "vector"):
                raise NotAnArray  # only a function of one number applies entry by entry
            return templates.filled(term.data, [self.show(operand, axes) for operand in operands])
        if any(_varies(operand, axes) for operand in operands):
            raise NotAnArray
        whole = templates.filled(term.data, [*map(self.show, operands)])
        if not axes:
            return Piece(f"{whole}_{{{layout.listed([*map(self.show, components)], ',')}}}", Level.POWER)
        length = next(operand.args[2] for operand in operands if operand.op == "vector")
        if axes != ((components[0], length),):
            raise NotAnArray
        return whole

    def _member(self, term: Term, axes: Axes) -> Piece:
        arguments, entry = term.args[1:], self.vocabulary.entry(term)
        if len(axes) == 1 and entry and entry.axes == 2 and arguments[-1] is ONE:
            axes += ((ONE, ONE),)  # a matrix of one column is a vector
        if axes and arguments and arguments[-1] in self._silent_outcomes:
            arguments = arguments[:-1]
        if axes:
            arguments, components = arguments[: -len(axes)], arguments[-len(axes) :]
            variables, shape = zip(*axes, strict=True)
            if any(_varies(argument, axes) for argument in arguments):
                raise NotAnArray
            if components != variables and components == variables[::-1]:
                return raised(self._member(term, axes[::-1]), r"\top")
            if components != variables or not self.vocabulary.has_shape(term, shape):
                raise NotAnArray
        if term.op == "named":
            name, sorts = spelled(term.data), parameter_sorts(entry) if entry else [a.sort for a in arguments]
        else:
            assert isinstance(term.args[0].sort, FunctionSort)
            name, sorts = self.vocabulary.name(term.args[0]), term.args[0].sort.parameters
        pieces = [
            None if argument in self._silent_outcomes else self.show(argument) for argument in arguments
        ]
        if (
            term.op == "apply"
            and term.args[0].sort == FunctionSort((INT,), BOOL)
            and not (entry and entry.pattern)
        ):
            return Piece(rf"{pieces[0]} \in {name}", Level.RELATION)
        return member(name, entry.pattern if entry else "", pieces, sorts)

    def _sum(self, term: Term, axes: Axes) -> Piece:
        first, *rest = patterns.operands(term)
        pieces = [self.show(first, axes)]
        for part in filterfalse(patterns.is_no_shift, rest):
            piece = self.show(part, axes)
            pieces.append(piece if patterns.is_negative(part) else Piece(piece.at(Level.OPEN)))
        return layout.added(pieces[0], pieces[1:])

    def _product(self, factors: list[Term], axes: Axes) -> Piece:
        if factors[0].op == "number" and factors[0].data < 0:
            size = [] if factors[0].data == -1 and factors[1:] else [as_term(-factors[0].data)]
            return layout.negated(self._product([*size, *factors[1:]], axes))
        if axes:
            factors = [factor for factor in factors if factor is not ONE] or factors
        arrays = [factor for factor in factors if _varies(factor, axes)]
        if len(arrays) > len(axes) or any(factor.op == "inv" for factor in arrays):
            raise NotAnArray
        if len(arrays) == 2 and not _varies(arrays[0], axes[:1]):
            return raised(self._product(factors, axes[::-1]), r"\top")
        pieces: list[Piece] = []
        rows_and_columns = iter(axes)
        for position, factor in enumerate(factors):
            if factor.op == "inv":
                divisor = self.show(factor.args[0])
                if position == 1 and (factors[0].op in ("sum", "ite") or factors[0] in arrays):
                    pieces.insert(0, layout.fraction(Piece("1"), divisor, stacked=self.stacked))
                else:
                    pieces = [layout.fraction(multiplied(pieces), divisor, stacked=self.stacked)]
            elif factor in arrays and len(arrays) == 2:
                vector = self._only(factor, (next(rows_and_columns),), axes)
                is_row = any(earlier in arrays for earlier in factors[:position])
                pieces.append(raised(vector, r"\top") if is_row else vector)
            else:
                pieces.append(self.show(factor, axes if factor in arrays else ()))
        return multiplied(pieces)

    def _only(self, term: Term, axes: Axes, others: Sequence[Axis]) -> Piece:
        """An array over `axes` that does not depend on the other axes in sight."""
        if _varies(term, tuple(axis for axis in others if axis not in axes)):
            raise NotAnArray
        return self.show(term, axes)

    def _contraction(self, term: Term, axes: Axes) -> Piece:
        """A squared norm, an inner product, a trace, or a product with a matrix."""
        if term.data[0] != COMPONENT or term.args[1] is not ONE or _varies(term.args[2], axes):
            raise NotAnArray
        if self._failures > _MAX_FAILURES:
            raise NotAnArray
        if not axes and (norm := self._norm(term)):
            return raised(norm, 2)
        index, (body, _, size) = opened(term)
        inner = (index, size)
        if body.op == "mul" and len(body.args) == 2:
            left, right = body.args
            if len(axes) == 2 and not _varies(left, axes[:1]) and _varies(left, axes[1:]):
                return raised(self._contraction(term, axes[::-1]), r"\top")
            if axes:
                matrix = self._only(left, (axes[0], inner), axes)
                return multiplied([matrix, self._only(right, (inner, *axes[1:]), axes)])
            with suppress(NotAnArray):
                both = layout.listed([self.show(left, (inner,)), self.show(right, (inner,))])
                return Piece(fenced(r"\langle", both, r"\rangle"))
        if axes:
            raise NotAnArray
        return call(r"\operatorname{tr}", self.show(body, (inner, inner)))

    def _norm(self, square: Term) -> Piece | None:
        axes: Axes = ()
        while square.op == "sum" and square.data[0] == COMPONENT and square.args[1] is ONE and len(axes) < 2:
            index, (square, _, size) = opened(square)
            axes += ((index, size),)
        if axes and square.op == "pow" and square.args[1] is as_term(2):
            with suppress(NotAnArray):
                return Piece(fenced(r"\|", self.show(square.args[0], axes), r"\|") + "_F" * (len(axes) == 2))
        return None

    def _root(self, square: Term) -> Piece:
        if norm := self._norm(square):
            return norm
        inside = self.show(square)
        return Piece(rf"\sqrt{{{inside}}}" if self.stacked else f"√({inside})", Level.POWER)

    def matrix(self, entry: Term, axes: Axes) -> Piece:
        """Whole if it can be, and else by its entries."""
        with suppress(NotAnArray):
            return self.show(entry, axes)
        (row, size), (column, _) = axes
        with self.vocabulary.binding(row, "") as i, self.vocabulary.binding(column, "") as j:
            return Piece(
                f"{fenced('(', self.show(entry), ')')}_{{{i},{j}=1}}^{{{self.show(size)}}}", Level.POWER
            )

    def _square_matrix(self, term: Term) -> Piece:
        row, (entries, size, *_) = opened(term)
        column, (entry,) = opened(entries)
        return self.matrix(entry, ((row, size), (column, size)))

    def _inverse(self, term: Term, axes: Axes) -> Piece:
        size, *place = term.args[1:]
        if _varies(term.args[0], axes):
            raise NotAnArray
        whole = raised(self._square_matrix(term), "-1")
        if not axes:
            return Piece(f"{fenced('(', whole, ')')}_{{{layout.listed([*map(self.show, place)], ',')}}}")
        wanted = tuple((index, size) for index in place)
        if axes not in (wanted, wanted[::-1]):
            raise NotAnArray
        return whole if axes == wanted else raised(whole, r"\top")

    def _entrywise_product(self, left: Term, right: Term, axes: Axes) -> Piece:
        """Of two arrays of one shape, or of the identity and a vector."""
        if left.op == "indicator" and len(axes) == 2:
            self._identity(left, axes)
            along = axes[:1] if _varies(right, axes[:1]) else axes[1:]
            with suppress(NotAnArray):
                return call(r"\operatorname{diag}", self._only(right, along, axes))
        parts = (self.show(factor, axes).at(Level.POWER) for factor in (left, right))
        return Piece(r" \odot ".join(parts), Level.SUM)

    def _identity(self, term: Term, axes: Axes) -> Piece:
        if len(axes) == 2 and axes[0][1] is axes[1][1] and "I" not in self.vocabulary.taken:
            variables = tuple(variable for variable, _ in axes)
            equation = term.args[0] if term.op == "indicator" else TRUE
            if equation.op == "eq" and equation.args in (variables, variables[::-1]):
                return Piece("I")
        raise NotAnArray

    def _packed(self, vector: Term) -> Piece:
        index, (body, low, high) = opened(vector)
        if low is ONE:
            with suppress(NotAnArray):
                return self.show(body, ((index, high),))
        with self.vocabulary.binding(index, vector.data[0]) as name:
            entries = fenced("(", self.show(body), ")")
            return Piece(f"{entries}_{{{name}={self.show(low)}}}^{{{self.show(high)}}}", Level.POWER)

    def _big_operator(self, term: Term, axes: Axes) -> Piece:
        index, (body, low, high, *filters) = opened(term)
        if term.op == "sum" and body.op == "ite" and body.args[2] is ZERO and not _varies(body.args[0], axes):
            filters, body = [body.args[0]], body.args[1]
        if _varies(low, axes) or _varies(high, axes):
            raise NotAnArray
        filters = [condition for condition in filters if condition is not TRUE]
        implied = self.vocabulary.declared_ranges(index, body, *filters) == {(low, high)}
        wish = term.data[0] if term.data[0] not in ("", "_") else self.vocabulary.usual_index(high)
        with self.vocabulary.binding(index, wish) as name:
            condition = "".join(f" : {self.show(condition).at(Level.CONNECTIVE)}" for condition in filters)
            if implied and (filters or not self.stacked or term.op.endswith("over")):
                limits = f"_{{{name}{condition}}}"
            elif filters or term.op.endswith("over"):
                limits = rf"_{{{self.show(low)} \le {name} \le {self.show(high)}{condition}}}"
            else:
                limits = f"_{{{name}={self.show(low)}}}^{{{self.show(high)}}}"
            return Piece(
                f"{_BIG_OPERATORS[term.op]}{limits} {self.show(body, axes).at(Level.OPEN)}", Level.OPEN
            )

    def integral(self, term: Term) -> Piece:
        variable, (body, *ends) = opened(term)
        low, high = (
            infinite if end.sort is BOOL else self.show(end)
            for end, infinite in zip(ends, (r"-\infty", r"\infty"), strict=True)
        )
        with self.vocabulary.binding(variable, term.data[0]) as name:
            integrand = self.integral(body) if body.op == "integrable" else self.show(body)
            written = rf"\int_{{{low}}}^{{{high}}} {integrand.at(Level.OPEN)} \, d{name}"
        return Piece(written, Level.OPEN)

    def limit(self, term: Term, *, is_two_sided: bool = False) -> Piece:
        if series := calculus.as_series(term):
            variable, body, low = series
            with self.vocabulary.binding(variable, term.args[0].data[0]) as name:
                sign = rf"\sum_{{{name}={self.show(low)}}}^{{\infty}}"
                return Piece(f"{sign} {self.show(body).at(Level.OPEN)}", Level.OPEN)
        variable, body, path = calculus.as_written(term)
        target = r"-\infty" if path is not None and path.op == "mul" else r"\infty"
        if path is not None and path.op == "add":
            point, side = self.show(path.args[0]), "+" if path.args[1].args[0] is ONE else "-"
            target = point.latex if is_two_sided else raised(point, side).latex
        with self.vocabulary.binding(variable, term.data[0]) as name:
            return Piece(rf"\lim_{{{name} \to {target}}} {self.show(body).at(Level.OPEN)}", Level.OPEN)

    def over_outcomes(self, term: Term, axes: Axes = ()) -> tuple[str, Piece]:
        """A subscript, and the body. The outcome is left out unless an inner expectation holds it fixed."""
        outcome, (body,) = opened(term)
        if _is_held_fixed(outcome, body):
            with self.vocabulary.binding(outcome, "") as name:
                return f"_{{{name}}}", self.show(body, axes)
        self._silent_outcomes.add(outcome)
        return "", self.show(body, axes)

    def event(self, term: Term) -> Piece | None:
        """Where the body is an indicator and the outcome can be left out, the formula that it indicates."""
        outcome, (body,) = opened(term)
        if body.op != "indicator" or _is_held_fixed(outcome, body):
            return None
        self._silent_outcomes.add(outcome)
        return self.show(body.args[0])

    def _cases(self, term: Term, axes: Axes) -> Piece:
        if _varies(term.args[0], axes):
            return self._blocks(term, axes)
        condition = self.show(term.args[0]).at(Level.CONNECTIVE)
        then, otherwise = (self.show(branch, axes) for branch in term.args[1:])
        if not self.stacked:
            return Piece(f"({then} if {condition}, else {otherwise})")
        rows = rf"{then} & \text{{if }} {condition} \\ {otherwise} & \text{{otherwise}}"
        return Piece(rf"\begin{{cases}} {rows} \end{{cases}}", Level.SUM)

    def _blocks(self, entry: Term, axes: Axes) -> Piece:
        width = axes[1] if axes[1:] else (ONE, ONE)
        rows = [(height, parts_along(row, width)) for row, height in parts_along(entry, axes[0])]
        widths = {tuple(size for _, (_, size) in cells) for _, cells in rows}
        if len(widths) > 1 or len(rows) == len(rows[0][1]) == 1 or axes[0] == width:
            raise NotAnArray
        grid = [[self._block(cell, height, across) for cell, across in cells] for height, cells in rows]
        return layout.grid(grid, stacked=self.stacked)

    def _block(self, entry: Term, height: Axis, width: Axis) -> Piece:
        axes = tuple(axis for axis in (height, width) if axis[1] is not ONE)
        piece = self._only(entry, axes, (height, width))
        return raised(piece, r"\top") if axes == (width,) and entry is not ZERO else piece

    def _derivative(self, term: Term, axes: Axes) -> Piece:
        with ExitStack() as stack:
            if found := patterns.as_partial(term):
                (body, variable), place = found, ""
            else:
                variable, (body, point) = opened(term)
                name = stack.enter_context(self.vocabulary.binding(variable, term.data[0]))
                place = "" if axes else f"_{{{name} = {self.show(point)}}}"
            if _varies(body, axes) or (axes and not found):
                raise NotAnArray
            by = self.show(variable, axes)
            operator = rf"\frac{{\partial}}{{\partial {by}}}" if self.stacked else f"∂/∂{by}"
            operator = rf"\nabla_{{{by}}}" if axes else operator
            written = f"{operator} {self.show(body).at(Level.POWER)}"
        return Piece(fenced("[", written, "]") + place, Level.POWER) if place else Piece(written, Level.OPEN)


def member(name: str, pattern: str, arguments: Sequence[Piece | None], sorts: Sequence[Sort]) -> Piece:
    """A family's member or a function's value. An argument of None is an outcome that goes unsaid."""
    places = {int(place) for place in re.findall(r"#(\d)", pattern)}
    if places and all(0 < place <= len(arguments) and arguments[place - 1] is not None for place in places):
        name = re.sub(r"([_^])(#\d)", r"\1{\2}", pattern)
        name = re.sub(r"#(\d)", lambda place: str(arguments[int(place[1]) - 1]), name)
        arguments = [None if place in places else piece for place, piece in enumerate(arguments, 1)]
    rest = [(piece, sort) for piece, sort in zip(arguments, sorts, strict=False) if piece is not None]
    indexed = layout.subscripted(Piece(name), [piece for piece, sort in rest if sort is INT])
    others = [piece for piece, sort in rest if sort is not INT]
    return Piece(call(indexed.latex, *others).latex) if others else indexed
