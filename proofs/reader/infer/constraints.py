"""The constraints that one formula puts on the kinds and sizes of its names."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count, pairwise

from proofs.library.operators import OPERATORS
from proofs.library.operators import Kind as Takes
from proofs.reader.infer import rules
from proofs.reader.infer.glossary import Glossary
from proofs.reader.infer.rules import Kind, Use
from proofs.reader.resolve import forms
from proofs.reader.resolve.expressions import DEFINITE
from proofs.reader.resolve.forms import Form, Key, Num, Over, Ref, Shaped, Span, letter_of, plain, with_offset
from proofs.reader.resolve.letters import COVARIANCES, core_of, is_capital
from proofs.reader.scope.entries import Definition
from proofs.reader.syntax.nodes import Derivative

IDENTITIES = ("I", r"\mathbf{I}", r"\mathbb{I}", r"\text{I}", r"\text{Id}")
VECTOR_LETTERS = {*"uvwx", r"\theta"}
_CAPITAL_NUMBERS = (*"CKLNT", *IDENTITIES)
# Where T is also a number, these are more often raised to it than transposed.
_RATES = (
    *"cepqrCKLN",
    *(rf"\{name}" for name in ["alpha", "beta", "gamma", "delta", "eta", "kappa", "lambda", "rho"]),
)
_MAX_INLINED = 40
_SHAPED = {Shaped.NUMBER: rules.NUMBER, Shaped.VECTOR: rules.VECTOR, Shaped.MATRIX: rules.ONLY[Kind.MATRIX]}
_unnamed = count().__next__
Local = Mapping[Hashable, Hashable]  # the variables of parameters and quantified names
Slot = tuple[str, Key, int]


@dataclass
class Findings:
    """What one formula shows. `wishes` are constraints that hold if they can.

    likely    the kind to try first for a variable that stays open
    slots     for each sum or free index, the places in families where its letter stands
    spans     the range of each sum that has one, with those places
    """

    uses: list[Use] = field(default_factory=list)
    wishes: list[Use] = field(default_factory=list)
    keys: dict[Key, None] = field(default_factory=dict)
    terms: dict[Form, None] = field(default_factory=dict)  # those that have a variable of their own
    normed: list[Use] = field(default_factory=list)  # what stands between double bars
    before_a_vector: set[Key] = field(default_factory=set)  # as X is in Xw
    designs: set[Key] = field(default_factory=set)  # as X is in (XᵀX)⁻¹
    arrays: set[Key] = field(default_factory=set)  # as x, μ and Σ are in (x − μ)ᵀΣ⁻¹
    likely: dict[Hashable, Kind] = field(default_factory=dict)
    products: list[list[Hashable]] = field(default_factory=list)
    endings: list[tuple[Hashable, Hashable]] = field(default_factory=list)  # the last two of each product
    dotted: list[tuple[Key, Key]] = field(default_factory=list)
    wholes: set[Key] = field(default_factory=set)
    limits: set[Key] = field(default_factory=set)
    bare: list[tuple[str, list[Slot]]] = field(default_factory=list)
    spans: list[tuple[str, Span, list[Slot]]] = field(default_factory=list)
    sized: list[tuple[Hashable, tuple[Form, ...]]] = field(default_factory=list)
    grids: list[tuple[forms.Grid, list[Hashable]]] = field(default_factory=list)
    linked: list[tuple[Hashable, Hashable]] = field(default_factory=list)  # extents that are the same


def _names_added_in(form: Form) -> list[Ref]:
    """The x and μ of x − μ."""
    if not isinstance(form, forms.Add):
        return []
    terms = [term.operand if isinstance(term, forms.Neg) else term for term in form.terms]
    has_a_number = any(isinstance(term, Num) for term in terms)
    return [term for term in terms if isinstance(term, Ref) and not has_a_number]


def _shaping(form: Form) -> Form:
    """The X of dX, whose letter tells the shape."""
    return form.part if isinstance(form, forms.Opaque) and isinstance(form.part, Ref) else form


def _is_named_like_a_matrix(key: Key) -> bool:
    return is_capital(key.letter) and key.letter not in _CAPITAL_NUMBERS and key.below < 2 and not key.arity


def slots_of(letter: str, form: Form) -> list[Slot]:
    if isinstance(form, Over | forms.Analytic) and form.variable.key.base == letter:
        return []
    places = (*form.indices, *form.arguments) if isinstance(form, Ref) else ()
    own = [
        ("slot", form.key, k)
        for k, place in enumerate(places)
        if letter_of(place) == letter and isinstance(form, Ref)
    ]
    return own + [slot for part in form.parts if letter in part.names for slot in slots_of(letter, part)]


def is_entrywise(definition: Definition) -> bool:
    """Whether it is a function of one number, which then applies to each entry of an array."""
    if len(definition.head.arguments) != 1 or definition.value.names - definition.head.arguments[0].names - {
        "e"
    }:
        return False
    of_arrays = (
        forms.Grid,
        forms.Optimum,
        forms.Analytic,
        forms.Norm,
        forms.Transpose,
        forms.Inner,
        Over,
        forms.Opaque,
        forms.Moment,
        forms.Density,
    )
    parts = [*definition.value.walk()]
    return not any(
        (isinstance(part, of_arrays) and getattr(part, "order", "") != "bars")
        or getattr(part, "indices", ())
        or getattr(part, "name", "") in ("tr", "det", "diag")
        or any(getattr(part, "dots", ()))
        for part in parts
    ) and not is_capital(definition.head.arguments[0].refs[0].key.letter)


def sizes_of_identities(form: Form) -> list[Key]:
    """The n of each I_n. Elsewhere its place gives an identity its size, but a trace does not."""
    identities = [ref for ref in form.refs if ref.key.letter in IDENTITIES and ref.key.below < 2]
    written = [
        letter_of(ref.indices[0]) if ref.indices else min(ref.key.labels, default=None) for ref in identities
    ]
    return [plain(letter).key for letter in written if letter]


class Collector:
    """With `inlines`, each use of a defined function brings in the constraints of its body."""

    def __init__(self, glossary: Glossary, *, inlines: bool, has_identity: bool = True) -> None:
        self.glossary, self.found, self.has_identity = glossary, Findings(), has_identity
        self._budget = _MAX_INLINED if inlines else 0

    def value(self, form: Form, local: Local) -> Hashable:
        """The variable for the form's kind."""
        match form:
            case Num(value):
                return self._new(rules.NUMBER if value else rules.VALUE)
            case Ref():
                return self._reference(form, local)
            case forms.Neg(operand):
                return self.value(operand, local)
            case forms.Add(parts) | forms.Choice(parts):
                for condition in getattr(form, "conditions", ()):
                    self.condition(condition, local)
                return self._alike(parts, local)
            case forms.Entrywise(left, right):
                return self._alike((left, right), local)
            case forms.Times():
                return self._product(form, local)
            case forms.Divide(top, bottom):
                self._number(bottom, local)
                return self.value(top, local)
            case forms.Power():
                return self._power(form, local)
            case forms.Transpose():
                return self._transposed(form, local)
            case forms.Entry(operand, indices):
                self._whole(*indices)
                self._use(
                    rules.VECTOR if len(indices) == 1 else rules.ONLY[Kind.MATRIX], self.value(operand, local)
                )
                return self._new(rules.NUMBER)
            case forms.Apply():
                return self._applied(form, local)
            case forms.Norm(order, operand):
                inner = self.value(operand, local)
                if order != "bars":
                    has_a_vector = order != "F" and any(
                        ref.key.letter in VECTOR_LETTERS for ref in operand.refs
                    )
                    self.found.normed.append((rules.VECTOR if has_a_vector else rules.ARRAY).on(inner))
                elif isinstance(operand, forms.Transpose) and _is_a_capital(operand.operand):
                    self.found.wishes.append(rules.POWER.on(inner, inner))  # |Aᵀ| is a determinant
                is_a_covariance = any(core_of(ref.key.letter) in COVARIANCES for ref in operand.refs)
                usual = {"bars": Kind.MATRIX if is_a_covariance else Kind.NUMBER, "F": Kind.MATRIX}
                self.found.likely.setdefault(inner, usual.get(order, Kind.VECTOR))
                return self._new(rules.NUMBER)
            case forms.Inner(left, right):
                self.found.likely.setdefault(self._alike((left, right), local), Kind.VECTOR)
                return self._new(rules.NUMBER)
            case Over():
                return self._over(form, local)
            case forms.Optimum():
                return self._optimum(form, local)
            case forms.Analytic():
                return self._analytic(form, local)
            case forms.Grid():
                return self._grid(form, local)
            case forms.Line(matrix, axis, index, family):
                self._whole(index)
                inner = self.value(matrix, local)
                self.found.linked += [((inner, axis), ("slot", family, 0))] if family else []
                return self._new(rules.LINES[axis], inner)
            case forms.Differential(body, variable, style):
                moving = self.value(variable, local)
                if style == "nabla":
                    self.found.likely.setdefault(moving, Kind.VECTOR)
                rule = rules.TRANSPOSED_DERIVATIVE if form.is_transposed else rules.DERIVATIVE
                return self._own(form, rule, self.value(body, local), moving)
            case forms.Moment(name, operands):
                inner, *others = (self.value(operand, local) for operand in operands)
                for variable in form.given:
                    self.value(variable, local)
                self.found.likely |= {
                    ref.key: Kind.NUMBER for ref in form.refs if ref.key not in self.found.likely
                }
                if name == "E":
                    return self._own(form, rules.SAME, inner)
                return self._own(form, rules.COVARIANCE, inner, others[0] if others else inner)
            case forms.Density():
                self._whole(*(index for ref in form.refs for index in ref.indices))
                values = (taking.value or taking.variable for taking in form.takings)
                for part in (*values, *form.parameters):
                    self.value(part, local)
                return self._new(rules.NUMBER)
            case forms.Unnamed():
                return self._new(rules.NUMBER)
            case forms.Opaque(shape=shape, part=part):
                if part is not None:
                    return self._own(form, rules.SAME, self.value(part, local))
                if form.is_foreign or form.notation == "matrices with dots":
                    self.found.likely.setdefault(form, Kind.MATRIX)
                return self._own(form, _SHAPED.get(shape, rules.VALUE))
        return self._new(rules.VALUE)

    def condition(self, form: Form, local: Local) -> None:
        match form:
            case forms.Compare(sign, left, right) if sign in DEFINITE:
                matrix = self._alike((left, right), local)
                self._use(rules.ARRAY, matrix)
                self.found.likely.setdefault(matrix, Kind.MATRIX)
                self.found.wishes.append(rules.SQUARE.on(matrix))
            case forms.Within(element):
                self.value(element, local)
            case forms.Independent(members):
                for member in members:
                    self.value(member, local)
            case forms.Distributed(_, law, parameters):
                self._whole(*parameters[:1] if law == "binomial" else ())
                for parameter in () if law else parameters:
                    self.value(parameter, local)
            case forms.Every(_, body):
                self.condition(body, local)
            case forms.Compare(sign, left, right):
                both = self._alike((left, right), local) if sign in ("=", r"\ne") else None
                if both is None and all(isinstance(side, Ref) or not side.names for side in (left, right)):
                    self.value(left, local), self.value(right, local)  # α ≥ 0 is also said of a vector
                elif both is None:
                    self.found.wishes.append(rules.NUMBER.on(self._alike((left, right), local)))
            case forms.Member(element, domain):
                kind = (Kind.NUMBER, Kind.VECTOR, Kind.MATRIX)[len(domain.sizes)]
                self._use(rules.ONLY[kind], variable := self.value(element, local))
                self.found.sized.append((variable, domain.sizes))
                self.found.limits.update(ref.key for size in domain.sizes for ref in size.refs)
            case forms.Joined(_, conditions):
                for condition in conditions:
                    self.condition(condition, local)
            case _:
                self.value(form, local)

    def _use(self, rule: rules.Rule, *variables: Hashable) -> None:
        self.found.uses.append(rule.on(*variables))

    def _new(self, rule: rules.Rule, *operands: Hashable) -> Hashable:
        self._use(rule, variable := _unnamed(), *operands)
        return variable

    def _own(self, form: Form, rule: rules.Rule, *operands: Hashable) -> Hashable:
        self.found.terms[form] = None
        self._use(rule, form, *operands)
        return form

    def _number(self, form: Form, local: Local) -> None:
        self._use(rules.NUMBER, self.value(form, local))

    def _whole(self, *indices: Form) -> None:
        for index in indices:
            for ref in _summands(index):
                self.found.wholes.add(ref.key)
                self.found.keys[ref.key] = None
                self._use(rules.NUMBER, ref.key)
                self._whole(*ref.indices)

    def _alike(self, parts: tuple[Form, ...], local: Local) -> Hashable:
        first, *others = (self.value(part, local) for part in parts)
        for other in others:
            self._use(rules.SAME, first, other)
        return first

    def _transposed(self, form: forms.Transpose, local: Local) -> Hashable:
        operand, is_sure = _shaping(form.operand), form.exponent is None
        inner = self.value(operand, local)
        if isinstance(operand, Ref) and (is_sure or operand.key.letter in "uvwxyzAX"):
            self._expect_an_array(inner, operand, is_sure=is_sure)
        elif is_sure and not any(isinstance(part, forms.Transpose | forms.Inner) for part in operand.walk()):
            for name in _names_added_in(operand):
                self._expect_an_array(self.value(name, local), name, is_sure=True)
            for name in (part for part in operand.parts if isinstance(part, Ref)):
                if _is_named_like_a_matrix(name.key) and isinstance(operand, forms.Times):
                    self.found.likely.setdefault(name.key, Kind.MATRIX)
            if not any(is_capital(ref.key.letter) for ref in operand.refs):
                self.found.likely.setdefault(inner, Kind.VECTOR)
        return self._new(rules.TRANSPOSED, inner)

    def _expect_an_array(self, variable: Hashable, ref: Ref, *, is_sure: bool) -> None:
        self.found.likely[variable] = Kind.MATRIX if is_capital(ref.key.letter) else Kind.VECTOR
        if is_sure and variable == ref.key:
            self.found.arrays.add(ref.key)

    def _product(self, form: forms.Times, local: Local) -> Hashable:
        factors = [self.value(factor, local) for factor in form.factors]
        inner = [
            ref.key
            for factor in form.factors
            if isinstance(factor, forms.Times | forms.Add)
            for ref in factor.refs
        ]
        inner += [
            part.key for own in form.factors if (part := _shaping(own)) != own and isinstance(part, Ref)
        ]
        self.found.products.append([*factors, *inner])
        self.found.endings += [*pairwise(factors)][-1:]
        for has_a_dot, first, second in zip(form.dots, factors, factors[1:], strict=False):
            if has_a_dot and isinstance(first, Key) and isinstance(second, Key):
                self.found.dotted.append((first, second))
        for row, column in pairwise(form.factors):
            if (
                isinstance(row, Ref)
                and isinstance(column, Ref)
                and column.key.is_bold
                and not is_capital(column.key.letter)
            ):
                self.found.before_a_vector.add(row.key)
            raised = row.operand if isinstance(row, forms.Transpose) and isinstance(column, Ref) else None
            is_a_row = isinstance(row, forms.Transpose) and row.exponent is None
            if isinstance(raised, Ref) and raised.key.letter not in _RATES and not raised.arguments:
                self._expect_an_array(self.value(raised, local), raised, is_sure=False)
                is_a_row = True
            if is_a_row and isinstance(column, Ref):
                is_last = column is form.factors[-1]
                if is_capital(column.key.letter) != is_last:  # the A or the y of xᵀAy
                    self.found.likely.setdefault(column.key, Kind.VECTOR if is_last else Kind.MATRIX)
            base = column.base if isinstance(column, forms.Power) else column
            if is_a_row and isinstance(base, Ref) and _is_named_like_a_matrix(base.key):
                self.found.arrays.add(base.key)
        result = factors[0]
        for has_a_dot, factor in zip(form.dots, factors[1:], strict=True):
            result = self._new(rules.DOT_PRODUCT if has_a_dot else rules.PRODUCT, result, factor)
        self._use(rules.VALUE, result)
        return result

    def _power(self, form: forms.Power, local: Local) -> Hashable:
        if form.base == forms.plain("e") and self.glossary.is_unspoken(Key("e")):
            self.found.wishes.append(rules.NUMBER.on(exponent := self.value(form.exponent, local)))
            return self._new(rules.ENTRYWISE, exponent)
        self._number(form.exponent, local)
        base = self.value(form.base, local)
        if with_offset(form.exponent) == (None, Fraction(-1)) and any(
            is_capital(ref.key.letter) for ref in form.base.refs
        ):
            self.found.likely.setdefault(base, Kind.MATRIX)
            match form.base:
                case forms.Times((forms.Transpose(Ref() as design), same)) if same == design:
                    self.found.designs.add(design.key)
        return self._own(form, rules.POWER, base)

    def _applied(self, form: forms.Apply, local: Local) -> Hashable:
        if form.name == "indicator":
            self.condition(form.operands[0], local)
            return self._new(rules.NUMBER)
        operands = [self.value(operand, local) for operand in form.operands]
        if form.name in ("factorial", "binom"):
            self._whole(*form.operands)
        if form.name in ("categorical density", "dirichlet density"):
            self._use(rules.SAME, *operands)
            self._use(rules.VECTOR, operands[0])
            return self._new(rules.NUMBER)
        if form.name == "normal density":
            self._use(rules.SAME, *operands[:2])
            self._use(rules.COVARIANCE, operands[2], operands[0], operands[0])
            if any(ref.key.letter == r"\Sigma" or ref.key.is_bold for ref in form.operands[2].refs):
                self.found.likely.setdefault(operands[2], Kind.MATRIX)
            return self._new(rules.NUMBER)
        if form.name.endswith(" density"):
            self._whole(*form.operands[:2] if form.name == "binomial density" else ())
            return self._new(rules.NUMBER)
        if form.name == "diag":
            self.found.likely.setdefault(operands[0], Kind.VECTOR)
            return self._own(form, rules.DIAGONAL, operands[0])
        if form.name == "pinv":
            self._use(rules.ONLY[Kind.MATRIX], operands[0])
            return self._own(form, rules.TRANSPOSED, operands[0])
        if form.name == "spectral norm":
            self._use(rules.ONLY[Kind.MATRIX], operands[0])
            return self._new(rules.NUMBER)
        if form.name in ("tr", "det", "largest eigenvalue", "least eigenvalue"):
            self.found.likely.setdefault(operands[0], Kind.MATRIX)
            self.found.limits.update(sizes_of_identities(form))
            self._use(rules.POWER, operands[0], operands[0])
            return self._new(rules.NUMBER)
        signature = OPERATORS[form.name].signature if form.name in OPERATORS else None
        if signature and Takes.VECTOR in signature.parameters:
            self._use(rules.VECTOR, operands[0])
            return operands[0] if signature.result is Takes.VECTOR else self._new(rules.NUMBER)
        varying = [
            variable for variable, operand in zip(operands, form.operands, strict=True) if operand.names
        ]
        result = self._new(rules.VALUE if varying else rules.NUMBER)
        self.found.wishes.append(rules.NUMBER.on(result))
        for variable in varying:
            self._use(rules.ENTRYWISE, result, variable)
        return result

    def _over(self, form: Over, local: Local) -> Hashable:
        letter = form.variable.key.base
        slots = [slot for part in (form.body, form.condition) if part for slot in slots_of(letter, part)]
        if isinstance(form.over, Span):
            self._whole(*form.over.parts)
            self.found.limits.update(ref.key for ref in _summands(form.over.high))
            if form.over.low and form.over.high:
                self.found.spans += [(letter, form.over, slots)] if form.over.high != forms.ENDLESS else []
            else:
                self.found.bare.append((letter, slots))
        else:
            self._whole(*form.over.indices)
        if form.condition:
            self.condition(form.condition, local)
        body = self.value(form.body, local)
        if form.name == "list":
            is_a_row = isinstance(form.body, forms.Transpose | forms.Grid)
            self.found.wishes.append(rules.ONLY[Kind.ROW if is_a_row else Kind.NUMBER].on(body))
            self.found.sized += (
                [(form, (form.over.high,))] if isinstance(form.over, Span) and form.over.high else []
            )
            return self._own(form, rules.LIST_OF, body)
        if form.name.startswith("arg"):
            self._use(rules.NUMBER, body)
            return self.value(form.variable, local)
        if form.name != "sum":
            self._use(*((rules.POWER, body, body) if form.name == "prod" else (rules.NUMBER, body)))
        return body

    def _optimum(self, form: forms.Optimum, local: Local) -> Hashable:
        inner = {name: variable for name, variable in local.items() if name != form.variable}
        variable = self.value(form.variable, inner)
        if form.condition:
            self.condition(form.condition, inner)
        self._number(form.body, inner)
        return (
            self._own(form, rules.SAME, variable)
            if form.name.startswith("arg")
            else self._own(form, rules.NUMBER)
        )

    def _analytic(self, form: forms.Analytic, local: Local) -> Hashable:
        inner = {name: variable for name, variable in local.items() if name != form.variable}
        self.found.likely.setdefault(variable := self.value(form.variable, inner), Kind.NUMBER)
        if isinstance(form, forms.Integral) and not form.is_unsaid and not form.region:
            self.found.wishes.append(rules.NUMBER.on(variable))
        for end in form.parts[2:]:
            self.found.wishes.append(rules.NUMBER.on(self.value(end, local)))
        return self._own(form, rules.SAME, self.value(form.body, inner))

    def _grid(self, form: forms.Grid, local: Local) -> Hashable:
        """Its cells are numbers, unless they are known to be more, or all have capitals."""
        cells = [self.value(cell, local) for cell in form.cells]
        named = [cell for cell in form.cells if cell.names]
        are_blocks = len(named) > 1 and all(
            any(is_capital(ref.key.letter) for ref in cell.refs) for cell in named
        )
        for position, cell in enumerate(cells):
            if position % form.width:
                self.found.wishes.append(rules.SIDE_BY_SIDE.on(cells[position - 1], cell))
            if position >= form.width:
                self.found.wishes.append(rules.STACKED.on(cells[position - form.width], cell))
            self.found.likely.setdefault(cell, Kind.MATRIX if are_blocks else Kind.NUMBER)
        self.found.grids.append((form, cells))
        if form.width == 1:
            return self._own(form, rules.COLUMN_OF, cells[0])
        return (
            self._own(form, rules.ROW_OF, cells[0])
            if len(form.rows) == 1
            else self._own(form, rules.ONLY[Kind.MATRIX])
        )

    def _reference(self, ref: Ref, local: Local) -> Hashable:
        key = ref.key
        if ref in local:
            return local[ref]
        self._whole(*ref.indices)
        if (
            key.below
            and not key.arity
            and (whole := local.get(Ref(replace(key, below=0), ref.indices[: key.above])))
        ):
            self._use(rules.VECTOR if key.below == 1 else rules.ONLY[Kind.MATRIX], whole)
            return self._new(rules.NUMBER)
        if (
            key.letter in IDENTITIES
            and self.has_identity
            and not key.arity
            and self.glossary.is_unspoken(key)
        ):
            return self._new(rules.SQUARE if key.below < 2 else rules.NUMBER)
        if key.base == r"\mathbf{0}":
            return self._new(rules.VALUE)
        self.found.keys[key] = None
        if not key.arity:
            self._use(rules.VALUE, key)
            return key
        return self._call(ref, [self.value(argument, local) for argument in ref.arguments], local)

    def _call(self, ref: Ref, arguments: list[Hashable], local: Local) -> Hashable:
        key, definition = ref.key, self.glossary.definition(ref.key)
        declared = self.glossary.type_of(key)
        is_of_a_number = [len(domain.sizes) for domain in declared.parameters] == [0] and not declared.sizes
        is_of_a_number |= key in self.glossary.activations and not definition
        for position, argument in enumerate(arguments):
            self.found.wishes.append(rules.SAME.on(argument, ("parameter", key, position)))
        if (
            ref.primes
            and not isinstance(ref.node, Derivative)
            and (is_of_a_number or (definition and is_entrywise(definition)))
        ):
            return self._own(ref, rules.SAME, arguments[0])
        if ref.primes:
            if isinstance(ref.node, Derivative):
                self.found.likely.setdefault(arguments[0], Kind.VECTOR)
            return self._own(ref, rules.SLOPE if ref.primes == 1 else rules.CURVATURE, arguments[0])
        if is_of_a_number or (definition and is_entrywise(definition)):
            return self._own(ref, rules.SAME, arguments[0])
        if definition and self._budget > 0:
            self._budget -= 1
            inner = dict(local)
            inner.update(zip(definition.head.arguments, arguments, strict=True))
            written = self.glossary.in_full(definition.value, is_whole=False)
            return self._own(ref, rules.SAME, self.value(written, inner))
        (self.found.uses if declared.shape else self.found.wishes).append(rules.SAME.on(ref, key))
        return self._own(ref, rules.VALUE)


def _summands(form: Form | None) -> list[Ref]:
    """The names that must be whole numbers if this is to be one."""
    if isinstance(form, forms.Add | forms.Neg | forms.Times):
        return [ref for part in form.parts for ref in _summands(part)]
    return [form] if isinstance(form, Ref) else []


def _is_a_capital(form: Form) -> bool:
    return isinstance(form, Ref) and is_capital(form.key.letter)
