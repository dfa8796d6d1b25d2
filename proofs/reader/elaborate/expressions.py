"""Each kind of form to its value or formula."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import reduce

from proofs.kernel import build
from proofs.kernel.binding import bind, fresh
from proofs.kernel.build import TRUE, ZERO, And, Eq, Iff, Indicator, Ite, Not, Or
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Term, as_term
from proofs.library.operators import OPERATORS
from proofs.library.operators import Kind as Takes
from proofs.notation.arrays import COMPONENT, Array, ShapeError
from proofs.reader.elaborate import algebra, optima, values
from proofs.reader.elaborate.calculus import analytic
from proofs.reader.elaborate.chosen import CannotChoose
from proofs.reader.elaborate.densities import density, solved_for_the_joint
from proofs.reader.elaborate.derivatives import derivative, function_slope
from proofs.reader.elaborate.laws import named_density, normal_by_its_precision
from proofs.reader.elaborate.moments import moment
from proofs.reader.elaborate.norms import any_norm, some_size
from proofs.reader.elaborate.proportions import unnamed
from proofs.reader.elaborate.ranges import over, size_of_set
from proofs.reader.elaborate.references import reference
from proofs.reader.elaborate.symbols import Guess
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import meaningless, shaped
from proofs.reader.elaborate.values import Identity, Value, array_of, entrywise, is_matrix, linear, scalar
from proofs.reader.infer.likelihoods import Formula
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import Misfit, Unread
from proofs.reader.resolve import forms
from proofs.reader.resolve.densities import values_of
from proofs.reader.resolve.forms import Form, Key, Ref, plain
from proofs.reader.resolve.functions import UNEXPLAINED
from proofs.reader.resolve.letters import core_of, is_set_letter
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.scope.entries import Topic

_OF_A_NUMBER: dict[str, Callable[[Term], Term]] = {
    "exp": build.exp,
    "ln": build.log,
    "sqrt": build.sqrt,
    "sign": build.sign,
    "floor": build.floor,
    "sin": build.sin,
    "cos": build.cos,
    "arctan": build.arctan,
    "tan": lambda angle: build.sin(angle) / build.cos(angle),
}


class Expressions(Translator):
    def value(self, form: Form, env: Env) -> Value:
        if self.formulas and (formula := self.formulas.get(form)):
            return self._by_its_formula(formula, env)
        match form:
            case forms.Num(number):
                return as_term(number)
            case Ref():
                return function_slope(self, form, env) if form.primes else reference(self, form, env)
            case forms.Neg(forms.Num(number)):
                return as_term(-number)
            case forms.Neg(operand):
                return linear(self.value(operand, env), Term.__neg__)
            case forms.Add(terms):
                return reduce(values.added, (self.value(term, env) for term in terms))
            case forms.Times(factors, dots):
                return values.multiplied([self.value(factor, env) for factor in factors], dots)
            case forms.Divide(top, bottom):
                divisor = scalar(self.value(bottom, env), "a divisor")
                return linear(self.value(top, env), lambda entry: _quotient(entry, divisor))
            case forms.Entrywise(left, right):
                return values.combined(
                    self.value(left, env), self.value(right, env), Term.__mul__, "multiply entrywise"
                )
            case forms.Power():
                return self._power(form, env)
            case forms.Transpose():
                return self._transposed(form, env)
            case forms.Entry(operand, indices):
                array = array_of(self.value(operand, env))
                if array is None or len(array.shape) != len(indices):
                    raise Misfit("a bracket with a subscript has no such entry")
                return array[tuple(self.whole(index, env, "an index") for index in indices)]
            case forms.Apply():
                return self._applied(form, env)
            case forms.Norm():
                return self._norm(form, env)
            case forms.Inner(left, right):
                return values.total(
                    values.combined(self.value(left, env), self.value(right, env), Term.__mul__, "pair")
                )
            case forms.Choice():
                return self._choice(form, env)
            case forms.Over():
                return (
                    optima.best_member(self, form, env) if optima.is_a_point(form) else over(self, form, env)
                )
            case forms.Optimum():
                return optima.optimum(self, form, env)
            case forms.Integral() | forms.Limit() | forms.Bracket():
                return analytic(self, form, env)
            case forms.Grid():
                return algebra.grid(self, form, env)
            case forms.Line():
                return algebra.line(self, form, env)
            case forms.Differential():
                return derivative(self, form, env)
            case forms.Moment():
                return moment(self, form, env)
            case forms.Density():
                return density(self, form, env)
            case forms.Unnamed():
                return unnamed(self, form, env)
            case forms.Opaque():
                return meaningless(self, form, form.node, form.notation, env)
        raise Unread("a relation stands where a value is needed")

    def formula(self, form: Form, env: Env) -> Term:
        match form:
            case forms.Compare("=", forms.Density() as left, right):
                sides = [scalar(self.value(side, env), "a probability") for side in (left, right)]
                solved = solved_for_the_joint(self, *sides)
                return Eq(*sides) if solved is None else solved
            case forms.Compare(sign, left, right):
                return values.compared(sign, self.value(left, env), self.value(right, env))
            case forms.Member(element, domain):
                return self._membership(self.value(element, env), domain, env)
            case forms.Within():
                return optima.within(self, form, env)
            case forms.Over("all"):
                return scalar(over(self, form, env), "a formula")
            case forms.Every():
                return self._for_every(form, env)
            case forms.Joined(word, conditions):
                joins: dict[str, Callable[..., Term]] = {
                    "and": And,
                    "or": Or,
                    "not": Not,
                    "iff": Iff,
                    "implies": build.Implies,
                }
                return joins[word](*(self.formula(condition, env) for condition in conditions))
        raise Unread("a value stands where a condition is needed")

    def _by_its_formula(self, formula: Formula, env: Env) -> Value:
        self.trace.leans |= {fact: None for fact in formula.facts if fact not in self.glossary.view.facts}
        for reading in ("its densities have the formulas that were given", *formula.readings):
            self.assume(reading)
        self.doubt("a density may have another formula here")
        others, self.formulas = self.formulas, {}  # Bayes' rule would lead back to where it started
        try:
            return self.value(formula.value, env)
        finally:
            self.formulas = others

    def _for_every(self, form: forms.Every, env: Env) -> Term:
        """What is said of a function that has a formula is a claim about that, and no assumption."""
        if any(ref.arguments and self.glossary.definition(ref.key) for ref in form.refs):
            raise Unread("a property of a defined function is not read")
        if form.needs and form.needs not in self.differentiated:
            return TRUE
        variables = []
        for ref in form.variables:
            shape = self.shape(ref.key, ref.key.base)
            variables.append(variable := fresh(FunctionSort((INT,) * len(shape), REAL) if shape else REAL))
            value = shaped(self.typing.kind(ref.key), shape, variable) if shape else variable
            env = env.binding({ref: value}, is_local=False)
        formula = self.formula(form.body, env)
        for ref, variable in zip(form.variables[::-1], variables[::-1], strict=True):
            formula = bind("forall", variable, formula, name=core_of(ref.key.letter))
        return formula

    def _membership(self, element: Value, domain: forms.Domain, env: Env) -> Term:
        array = array_of(element)
        if (array.shape if array else ()) != tuple(self.whole(size, env, "a size") for size in domain.sizes):
            raise Misfit(f"{values.described(element)} is not in its set")
        low, high = (
            None if end is None else scalar(self.value(end, env), "a bound")
            for end in (domain.low, domain.high)
        )
        members = [scalar(self.value(member, env), "a member of a set") for member in domain.members]

        def test(number: Term) -> Term:
            tests = [Eq(build.floor(number), number)] if domain.is_whole and number.sort is not INT else []
            if low is not None:
                tests.append(low < number if domain.brackets[0] == "(" else low <= number)
            if high is not None:
                tests.append(number < high if domain.brackets[1] == ")" else number <= high)
            return And(*tests, *([Or(*(Eq(number, member) for member in members))] if members else []))

        return values.for_each_entry(element, test)

    def _power(self, form: forms.Power, env: Env) -> Value:
        if form.base == plain("e") and form.base not in env.values:
            is_the_constant = self.glossary.is_unspoken(Key("e"))
            if not is_the_constant and form.exponent.names and not self.glossary.is_stated(Key("e")):
                self.assume("the e under a power is Euler's number")
                is_the_constant = True
            if is_the_constant:
                return entrywise(self.value(form.exponent, env), build.exp)
        base, exponent = self.value(form.base, env), scalar(self.value(form.exponent, env), "an exponent")
        if isinstance(base, Term):
            # A squared norm has no root in it, and so has a derivative at 0.
            is_even = exponent.op == "number" and exponent.data > 0 and exponent.data % 2 == 0
            if isinstance(form.base, forms.Norm) and base.op == "sqrt" and is_even:
                return base.args[0] if exponent.data == 2 else base.args[0] ** (exponent.data / 2)
            return base**exponent
        if not is_matrix(base):
            raise Misfit("a vector has no power")
        if isinstance(base, Identity):
            return Identity(base.scale**exponent)
        assert isinstance(base, Array)
        with suppress(CannotChoose):
            if (result := algebra.power(self, base, exponent)) is not None:
                return result
        return meaningless(self, form, form.node, "powers of a matrix", env)

    def _transposed(self, form: forms.Transpose, env: Env) -> Value:
        value = self.value(form.operand, env)
        if not isinstance(value, Term):
            return values.transposed(value)
        has_arrays = any(self.typing.kind(ref.key) is not Kind.NUMBER for ref in form.operand.refs)
        if form.exponent is not None and not has_arrays:
            return self._power(forms.Power(form.operand, form.exponent), env)
        if form.exponent is not None:
            self.assume("T above a product of arrays is a transpose")
        elif not has_arrays:
            if not any(self.glossary.is_stated(ref.key) for ref in form.operand.refs):
                raise Unread("it fits only if what it transposes is a number")
            self.doubt("T above a number was read as a transpose")
            self.assume("T above a number is a transpose")
        return value

    def _applied(self, form: forms.Apply, env: Env) -> Value:
        name = form.name
        if name == "indicator":
            return Indicator(self.formula(form.operands[0], env))
        if name == "normal density" and (precision := _inverted_in(form.operands[2])):
            point, mean, matrix = (self.value(part, env) for part in (*form.operands[:2], precision))
            if isinstance(matrix, Array):
                return normal_by_its_precision(self, point, mean, matrix)
        first, *others = operands = [self.value(operand, env) for operand in form.operands]
        if name.endswith(" density"):
            return named_density(self, name.removesuffix(" density"), operands)
        if name in algebra.OF_A_MATRIX:
            return self._of_a_matrix(form, name, first, env)
        if any(map(is_matrix, operands)) and name not in ("max", "min", *OPERATORS):
            return meaningless(self, form, form.node, "functions of a matrix", env)
        if any(map(array_of, operands)) and name in (*_OF_A_NUMBER, "log", "max", "min"):
            self.assume(f"{name} applies to each entry")
        if name in ("max", "min"):
            return reduce(
                lambda left, right: _each_pair(left, right, build.Max if name == "max" else build.Min),
                others,
                first,
            )
        if name in UNEXPLAINED:
            return self._unexplained(
                name, [scalar(operand, f"the argument of {name}") for operand in operands]
            )
        if name in OPERATORS and is_matrix(first):
            if Takes.VECTOR in OPERATORS[name].signature.parameters:
                return meaningless(self, form, form.node, "functions of a matrix", env)
            return entrywise(first, OPERATORS[name])
        if name in OPERATORS:
            try:
                result: Value = OPERATORS[name](
                    *(array_of(each) or scalar(each, "its argument") for each in operands)
                )
            except ShapeError as error:
                raise Misfit(str(error)) from None
            return (
                values.Row(result) if isinstance(first, values.Row) and isinstance(result, Array) else result
            )
        return entrywise(first, self._logarithm if name == "log" else _OF_A_NUMBER[name])

    def _of_a_matrix(self, form: forms.Apply | forms.Norm, name: str, operand: Value, env: Env) -> Value:
        try:
            return algebra.of_a_matrix(self, form, name, operand)
        except CannotChoose:
            return meaningless(self, form, form.node, "functions of a matrix", env)

    def _logarithm(self, number: Term) -> Term:
        convention = self.glossary.view.conventions.get(Topic.LOGARITHM)
        base = convention.value if convention else "2" if Ambiguity.BASE in self.flipped else "e"
        if base == "e":
            return build.log(number)
        if base is not None:
            return build.log(number) / build.log(int(base))
        if (factor := self.symbols.find("base")) is None:
            origin = self.symbols.add("base", r"\ln(\mathrm{base})", (), REAL)
            origin.guess, factor = Guess("the base of log", "number above 1"), origin.declaration.symbol
            origin.implied.append(factor > 0)
        return build.log(number) / factor

    def _unexplained(self, name: str, operands: list[Term]) -> Term:
        if (function := self.symbols.find(name)) is None:
            origin = self.symbols.add(name, rf"\{name}", [REAL] * len(operands), REAL)
            origin.key, origin.notation = Key(name), UNEXPLAINED[name]
            origin.guess, function = Guess(name, "function"), origin.declaration.symbol
        return function(*operands)

    def _norm(self, form: forms.Norm, env: Env) -> Value:
        operand, order = form.operand, form.order
        if order == "bars" and isinstance(operand, Ref) and self._is_a_set(operand):
            return size_of_set(self, self._as_summed(operand), env)
        value = self.value(operand, env)
        if isinstance(value, Term):
            return abs(value)
        if not order and (convention := self.glossary.view.conventions.get(Topic.NORM)):
            order = convention.value or "other"
        if isinstance(value, Array) and is_matrix(value) and order in ("bars", "2"):
            if order == "2" and not form.order:
                return meaningless(self, form, form.node, "norms of a matrix", env)
            if order == "2":
                self.doubt("the 2-norm of a matrix may be that of its entries", is_slight=True)
            return self._of_a_matrix(form, "det" if order == "bars" else "spectral norm", value, env)
        if is_matrix(value) and (order != "F" or isinstance(value, Identity)):
            return meaningless(self, form, form.node, "norms of a matrix", env)
        array = array_of(value)
        assert array is not None
        if order == "bars":
            self.assume("single bars around a vector are its length")
        if order == "1":
            return values.total(entrywise(array, abs))
        if order == "inf":
            index = fresh(INT)
            return bind("max_over", index, abs(array[index]), build.ONE, array.shape[0], TRUE, name=COMPONENT)
        if order == "any":
            return any_norm(self, operand, env)
        if order == "other":
            return some_size(self, array)
        return build.sqrt(values.total(entrywise(array, lambda entry: entry**2)))

    def _as_summed(self, named: Ref) -> Ref:
        """A sum over 𝒳 beside a density is one over all values of x."""
        values = values_of(core_of(named.key.letter).lower())
        is_summed = any(getattr(part, "over", None) == values for form in self.nearby for part in form.walk())
        return (
            values if is_summed and named.key.is_plain and named.key.base.startswith(r"\mathcal") else named
        )

    def _is_a_set(self, ref: Ref) -> bool:
        overs = (part.over for form in self.nearby for part in form.walk() if isinstance(part, forms.Over))
        return is_set_letter(ref.key.letter) or any(
            isinstance(over, Ref) and over.key == ref.key for over in overs
        )

    def _choice(self, form: forms.Choice, env: Env) -> Value:
        """Where no case applies it has no value, which a division by zero stands for."""
        branches = [self.value(value, env) for value in form.values]
        conditions = [self.formula(condition, env) for condition in form.conditions]
        result = (
            branches.pop()
            if len(branches) > len(conditions)
            else linear(branches[-1], lambda _: build.inv(ZERO))
        )
        for condition, branch in zip(conditions[::-1], branches[::-1], strict=True):
            result = _chosen(condition, branch, result)
        return result


def _inverted_in(form: Form) -> Form | None:
    is_an_inverse = isinstance(form, forms.Power) and forms.with_offset(form.exponent) == (None, Fraction(-1))
    return form.parts[0] if is_an_inverse else None


def _chosen(condition: Term, branch: Value, otherwise: Value) -> Value:
    return values.combined(
        branch, otherwise, lambda first, second: Ite(condition, first, second), "choose between"
    )


def _quotient(top: Term, bottom: Term) -> Term:
    if top.op == bottom.op == "number" and bottom.data:
        return as_term(top.data / bottom.data)
    return top / bottom


def _each_pair(left: Value, right: Value, join: Callable[[Term, Term], Term]) -> Value:
    if isinstance(left, Term):
        return entrywise(right, lambda entry: join(left, entry))
    if isinstance(right, Term):
        return entrywise(left, lambda entry: join(entry, right))
    return values.combined(left, right, join, "compare")
