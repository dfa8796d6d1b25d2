"""The kernel against an evaluator that shares no code with its normal form, and against sympy.

Each `*_faults` generator yields None for a case that agrees, and a description for one that does not.
"""

import sys
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from random import Random

import pytest
import sympy

from proofs.kernel import binding, definedness, derivative, normal_form, oracle, polynomial
from proofs.kernel.analysis import analysis
from proofs.kernel.axioms import AXIOMS
from proofs.kernel.binding import bind, symbol
from proofs.kernel.build import FALSE, ONE, TRUE, ZERO, Eq, Not
from proofs.kernel.errors import NotEstablished, TooLarge
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT, REAL
from proofs.kernel.terms import as_term, make, node
from proofs.models.numbers import reals, truth
from proofs.models.numbers.truth import NoValue
from proofs.notation.patterns import subterms
from tests.models.random_terms import (
    ALGEBRA,
    ANGLES_AND_MATRICES,
    BINDING,
    A,
    Terms,
    m,
    n,
    random_model,
    random_value,
    x,
)

MODES = ("linear", "nonlinear", "real")
MIXES = (f"{ALGEBRA} {BINDING} exp log sqrt floor sign f power", f"add mul mul indicator {BINDING}", ALGEBRA)
SMOOTH = "add sub mul mul pow inv exp log sqrt power named"
KINKED = f"{SMOOTH} abs max min ite indicator floor sign sum prod prod max_over expect"
MATRICES = (f"add mul sum delta expect {ANGLES_AND_MATRICES}",)
AREAS = ("add mul sum arctan gamma integral integral integral limit",)
MATRIX_AXIOMS = [name for name in AXIOMS if name.startswith(("det-", "matrix-", "semidefinite-"))]
t = symbol("t")


def differ(left, right):
    if isinstance(left, truth.Truth):
        return {left, right} == {truth.TRUE, truth.FALSE}
    return reals.sign(left - right) != 0


def random_terms(count, mixes):
    for seed in range(count):
        terms = Terms(seed, mixes[seed % len(mixes)])
        yield terms.formula(3) if seed % 4 == 0 else terms.number(2 + seed % 5 // 2)


def normal_form_faults(count=350, mixes=MIXES):
    for seed, term in enumerate(random_terms(count, mixes)):
        with suppress(NoValue, TooLarge):
            normal = normal_form.normalise(term)
            models = [random_model(f"{seed} {turn}") for turn in range(3)]
            wrong = any(
                differ(*[model.value(form, total=True) for form in (term, normal)]) for model in models
            )
            yield f"seed {seed}: {term!r} became {normal!r}" if wrong else None


def observed(term, model):
    """A formula that says what the term comes to in the model."""
    value = model.value(term, total=True)
    if term.sort is BOOL:
        return {truth.TRUE: term, truth.FALSE: Not(term)}.get(value, TRUE)
    if isinstance(value, reals.Irrational):
        return term > 0 if reals.sign(value) > 0 else term <= 0
    return Eq(term, value)


def confirms(premises, goal, mode):
    try:
        oracle.require_entailment(premises, goal, mode, 20_000)
    except NotEstablished:
        return False
    return True


def oracle_faults(count=20, modes=MODES, mixes=MIXES):
    """Facts that hold in one model cannot be contradictory. Lookalikes tempt the oracle to mix them up."""
    for seed in range(count):
        terms, model = Terms(seed, mixes[seed % len(mixes)]), random_model(seed)
        roots = [terms.number(2), terms.number(2), terms.number(3), terms.formula(2)]
        roots.append(Terms(seed, "sub abs max min").number(2))
        roots += [terms.lookalike(root) for root in roots * 2]
        facts = []
        for part in subterms(*roots):
            if not part.loose and part.sort in (INT, REAL, BOOL):
                with suppress(NoValue):
                    facts.append(observed(part, model))
        with suppress(TooLarge):
            for mode in modes:
                yield f"seed {seed}, {mode}: {facts!r}" if confirms(facts, FALSE, mode) else None


def slopes(mixes, count):
    """Functions of t, with a model, a point where the kernel calls them smooth, and its derivative there."""
    for seed in range(count):
        terms, model = Terms(seed, mixes[seed % len(mixes)], (t, t, t, t, x)), random_model(seed)
        body = terms.number(2 + seed % 2)
        for point in (0, 1, -1, Fraction(3, 2)) if t in body.free else ():
            with suppress(NoValue):
                yield body, model, point, float(model.value(bind("derivative", t, body, as_term(point))))


def finite_difference_faults(count=250, mixes=(KINKED, KINKED, "add mul abs max ite indicator")):
    """Both one-sided quotients must agree with the derivative, so a kink that goes unnoticed is a fault."""

    def height(body, model, point):
        model.values[t] = point
        model.forget()
        return model.value(body)

    for body, model, point, slope in slopes(mixes, count):
        try:
            steps = (Fraction(1, 10**16), Fraction(-1, 10**16))
            rises = [(height(body, model, point + h) - height(body, model, point)) * (1 / h) for h in steps]
            agrees = all(float(rise) == pytest.approx(slope, rel=1e-6, abs=1e-6) for rise in rises)
        except truth.Undecided:
            continue
        except truth.Undefined:
            agrees = False
        yield None if agrees else f"{body!r} at t = {point}"


def as_sympy(term, model):
    if t not in term.free:
        value = model.value(term)
        return sympy.Float(float(value), 30) if isinstance(value, reals.Irrational) else sympy.Rational(value)
    functions = {"add": sympy.Add, "mul": sympy.Mul, "inv": lambda u: 1 / u, "named": lambda u, _: u}
    function = functions.get(term.op) or getattr(sympy, "Pow" if term.op == "pow" else term.op, None)
    return sympy.Symbol("t") if term is t else function(*[as_sympy(arg, model) for arg in term.args])


def sympy_faults(count=80, mixes=(SMOOTH,)):
    for body, model, point, slope in slopes(mixes, count):
        expected = sympy.diff(as_sympy(body, model), "t").subs("t", sympy.Rational(point))
        if expected.is_finite:  # sympy's form of the answer may divide by zero where the answer does not
            yield None if complex(expected) == pytest.approx(slope) else f"{body!r} at t = {point}"


def matrix_normal_form_faults():
    return normal_form_faults(80, MATRICES)


def matrix_oracle_faults():
    return oracle_faults(10, mixes=MATRICES)


def matrix_slope_faults():
    return finite_difference_faults(80, ["add mul abs det det inverse inverse"])


def area_normal_form_faults(count=60):
    """An integral is only known within a ball, so its two values can be told apart but not shown equal."""
    for seed, term in enumerate(random_terms(count, AREAS)):
        if term.sort is not BOOL:
            with suppress(NoValue, TooLarge):
                model = random_model(seed)
                values = [float(model.value(form)) for form in (term, normal_form.normalise(term))]
                yield None if values[0] == pytest.approx(values[1], rel=1e-4, abs=1e-4) else f"{term!r}"


def area_slope_faults(count=40):
    """Leibniz's rule, with ends that move."""
    for body, model, point, slope in slopes(["add mul arctan integral integral"], count):
        with suppress(NoValue):
            heights = []
            for step in (Fraction(1, 1000), Fraction(-1, 1000)):
                model.values[t] = point + step
                model.forget()
                heights.append(float(model.value(body)))
            agrees = (heights[0] - heights[1]) * 500 == pytest.approx(slope, rel=1e-3, abs=1e-3)
            yield None if agrees else f"{body!r} at t = {point}"


def angle_slope_faults():
    return sympy_faults(30, ["add mul sin cos"])


def chain_faults(count=30):
    """Sums over many indices keep their value, and have one normal form however they are nested."""
    for seed in range(count):
        random = Random(seed)
        limits = {symbol(f"i{k}", INT): random.choice([n, n, n, m]) for k in range(random.randint(3, 7))}
        indices = list(limits)
        factors = [A(*random.sample(pair, 2)) for pair in pairwise([*indices, random.choice(indices)])]
        sums = []
        for _ in range(2):
            total = node("mul", *random.sample(factors, len(factors)))
            for index in random.sample(indices, len(indices)):
                total = bind("sum", index, total, ONE, limits[index])
            sums.append(total)
        model = random_model(seed)
        model.values |= {n: 2, m: 1 + seed % 3}
        first, second = map(normal_form.normalise, sums)
        yield None if first is second and model.value(first) == model.value(sums[0]) else f"{sums!r}"


def gram(factor, skew):
    """Random matrices are seldom semidefinite. This one is, and without `skew` it is symmetric."""
    return lambda i, j: sum(factor(i, k) * factor(j, k) for k in (1, 2, 3)) + skew * (i - j)


def cholesky(matrix):
    """B with B Bᵀ equal to the matrix, if that is symmetric and semidefinite."""

    @cache
    def rest(i, j):
        return matrix(i, j) - sum(Fraction(rest(i, k) * rest(j, k), rest(k, k) or 1) for k in range(1, j))

    def factor(i, j):
        return rest(i, j) * reals.power(rest(j, j), Fraction(-1, 2)) if j <= i and rest(j, j) > 0 else 0

    return factor


def axiom_faults(axiom, count=150, sizes=None):
    """Only cases that meet the axiom's premise count. `sizes` replaces the values of its integers."""
    variables = []
    while axiom.op == "forall":
        variables.insert(0, symbol(f"{axiom.data[0]}'", axiom.data[1]))
        (axiom,) = binding.instantiate(axiom, variables[0])
    sorts = [variable.sort for variable in variables]
    # Sines are compared by intervals, which can tell two numbers apart but not show them equal.
    passes = truth.LIKELY if any(part.op == "sin" for part in subterms(axiom)) else truth.TRUE
    for seed in range(count):
        model = random_model(seed)
        values = [random_value(sort, f"{seed} {place}") for place, sort in enumerate(sorts)]
        if sizes:
            values = [
                Random(f"{seed} {k}").choice(sizes) if s is INT else values[k] for k, s in enumerate(sorts)
            ]
        if seed % 3 == 0:
            values = [gram(v, seed % 2) if s == A.sort else v for s, v in zip(sorts, values, strict=True)]
        if seed % 2:  # premises often ask for equal functions
            values = [
                values[sorts.index(sort)] if callable(v) else v for sort, v in zip(sorts, values, strict=True)
            ]
        model.values |= dict(zip(variables, values, strict=True))
        model.witnesses = {
            "k": lambda _: range(-2, 5),  # for induction
            "B": lambda _, values=values: [cholesky(values[0])],
        }
        if axiom.op != "implies" or model.value(axiom.args[0], total=True) is truth.TRUE:
            yield None if model.value(axiom, total=True) >= passes else f"seed {seed}"


def assert_none(faults, at_least):
    cases = list(faults)
    assert [fault for fault in cases if fault] == []
    assert len(cases) >= at_least


def test_the_normal_form_keeps_the_value():
    assert_none(normal_form_faults(), at_least=330)


@pytest.mark.parametrize("mode", MODES)
def test_the_oracle_finds_no_contradiction_in_what_holds_in_a_model(mode):
    assert_none(oracle_faults(modes=[mode]), at_least=19)


@pytest.mark.parametrize("mode", MODES)
def test_the_oracle_does_find_a_contradiction_in_a_wrong_value(mode):
    for seed in range(8):
        term, model = Terms(seed, "add sub abs max min ite").number(3), random_model(seed)
        atoms = [p for p in subterms(term) if p.op in ("apply", "symbol") and p.sort in (INT, REAL, BOOL)]
        assert confirms([observed(atom, model) for atom in atoms], observed(term, model), mode)


def test_derivatives_agree_with_finite_differences():
    assert_none(finite_difference_faults(), at_least=300)


def test_derivatives_agree_with_sympy():
    assert_none(sympy_faults(), at_least=100)


@pytest.mark.parametrize(
    ("faults", "at_least"),
    [
        (matrix_normal_form_faults, 60),
        (matrix_oracle_faults, 27),
        (matrix_slope_faults, 60),
        (angle_slope_faults, 30),
        (chain_faults, 30),
        (area_normal_form_faults, 15),
        (area_slope_faults, 30),
    ],
)
def test_angles_matrices_and_areas_agree_too(faults, at_least):
    assert_none(faults(), at_least)


def test_the_random_terms_have_every_operator_but_those_with_tests_of_their_own():
    drawn = {
        part.op
        for part in subterms(*random_terms(350, MIXES), *random_terms(80, MATRICES), *random_terms(60, AREAS))
    }
    predicates = {Op.MOMENTS, Op.SLOPE, Op.INTEGRABLE, Op.JOINT, Op.TENDS}
    assert set(Op) - drawn == {Op.FRESH, Op.PI, Op.VECTOR, Op.DERIVATIVE, *predicates}


@pytest.mark.parametrize("name", [name for name in AXIOMS if name not in dict(analysis())])
def test_each_axiom_holds_at_random_values(name):
    assert_none(axiom_faults(AXIOMS[name]), at_least=10)


@pytest.mark.parametrize("sizes", [(-2, -1, 0, 0, 1), (2, 3, 4)], ids=["degenerate", "large"])
@pytest.mark.parametrize("name", MATRIX_AXIOMS)
def test_each_matrix_axiom_holds_at_both_ends_of_the_sizes(name, sizes):
    assert_none(axiom_faults(AXIOMS[name], 36, sizes), at_least=5)


def rewritten(term, change):
    return change(make(term.op, term.data, *[rewritten(arg, change) for arg in term.args]))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("exp-tangent", "le", "lt"),
        ("exp-of-sum", "mul", "add"),
        ("floor", "le", "lt"),
        ("sum-empty", "lt", "le"),
        ("product-last", "prod", "sum"),
        ("maximum", "max_over", "min_over"),
        ("power-real", "mul", "add"),
        ("expectation-positive", "and", "or"),
        ("sine-and-cosine", "cos", "sin"),
        ("sine-of-sum", "cos", "sin"),
        ("cosine-of-sum", "cos", "sin"),
        ("right-angle", "sin", "cos"),
        ("matrix-inverse", "sum", "prod"),
        ("det-of-equals", "eq", "le"),
        ("det-of-product", "mul", "add"),
        ("det-of-transpose", "eq", "lt"),
        ("det-of-diagonal", "prod", "sum"),
        ("det-rank-one", "sum", "prod"),
        ("det-sylvester", "eq", "le"),
        ("det-by-first-block", "sum", "prod"),
        ("det-by-last-block", "sum", "prod"),
    ],
)
def test_a_misstated_axiom_is_caught(name, old, new):
    wrong = rewritten(AXIOMS[name], lambda u: make(new, u.data, *u.args) if u.op == old and u.args else u)
    assert any(axiom_faults(wrong))


def without_premise(axiom, place):
    if axiom.op == "forall":
        return make("forall", axiom.data, without_premise(axiom.args[0], place))
    premise, conclusion = axiom.args
    kept = [part for k, part in enumerate(normal_form.conjuncts(premise)) if k != place]
    return node("implies", node("and", *kept), conclusion)


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("matrix-inverse", 0),
        ("semidefinite-factor", 0),
        ("semidefinite-factor", 1),
        ("det-of-equals", 0),
        ("det-positive", 0),
        *product(["det-by-first-block", "det-by-last-block"], range(3)),
    ],
)
def test_a_matrix_axiom_needs_each_premise(name, place):
    assert any(axiom_faults(without_premise(AXIOMS[name], place)))


def when(condition, wrong):
    """Turns a function into one that gives `wrong`'s answer where `condition` holds of its arguments."""
    return lambda right: (
        lambda *args, **named: wrong(right, *args) if condition(*args) else right(*args, **named)
    )


def on(op, wrong):
    return when(lambda term, *_: term.op == op, wrong)


def always(wrong):
    return lambda _: wrong


def in_method(op, wrong):
    return when(lambda _, term, *__: term.op == op, wrong)


# Each bug: where it goes, the name that it replaces, how that is spoilt, and the check that must see it.
BUGS = {
    "an integral forgets its lower end": (
        normal_form,
        "weight",
        lambda right: lambda low, value, high: right(TRUE if low.sort is not BOOL else low, value, high),
        area_normal_form_faults,
    ),
    "a moving end adds nothing to a slope": (
        derivative,
        "instantiate",
        always(lambda *_: [ZERO]),
        area_slope_faults,
    ),
    "a sum of ones ignores an empty range": (
        normal_form,
        "_sum",
        when(
            lambda _, monomial: not monomial,
            lambda _, index, __: normal_form.normalise(index[2] - index[1] + 1),
        ),
        normal_form_faults,
    ),
    "a delta ignores the range": (normal_form, "Between", always(lambda *_: TRUE), normal_form_faults),
    "a delta takes a fraction for an index": (
        normal_form,
        "_without_delta",
        lambda right: (
            lambda indices, factors: right(
                indices,
                [rewritten(f, lambda u: ONE if u.op == "number" and u.data == 2 else u) for f in factors],
            )
        ),
        normal_form_faults,
    ),
    "nested sums swap their limits": (
        normal_form,
        "_nest",
        lambda right: (
            lambda indices, body: right(
                [(v, *o[1:]) for (v, *_), o in zip(indices, indices[::-1], strict=True)], body
            )
        ),
        normal_form_faults,
    ),
    "a product is linear": (
        normal_form,
        "bind",
        when(lambda op, *_: op == "prod", lambda _, __, *args: normal_form._linear("sum", *args)),
        normal_form_faults,
    ),
    "some means all": (
        normal_form,
        "normalise",
        on("exists", lambda right, term: right(make("forall", term.data, *term.args))),
        normal_form_faults,
    ),
    "expectations multiply": (
        normal_form,
        "_mean",
        when(
            lambda _, __, factors, ___: len(factors) > 1,
            lambda right, op, w, factors, ends: node("mul", *[right(op, w, (f,), ends) for f in factors]),
        ),
        normal_form_faults,
    ),
    "a strict inequality is not": (
        normal_form,
        "normalise",
        on("lt", lambda right, term: right(node("le", *term.args))),
        normal_form_faults,
    ),
    "an equivalence goes one way": (
        normal_form,
        "normalise",
        on("iff", lambda right, term: right(node("implies", *term.args))),
        normal_form_faults,
    ),
    "an inequality is divided by a negative number": (
        normal_form,
        "primitive",
        lambda right: lambda p, fix_sign: right(p, fix_sign=True),
        normal_form_faults,
    ),
    "one over zero is zero": (
        normal_form,
        "_inverse",
        when(lambda value: value is ZERO, lambda *_: ZERO),
        normal_form_faults,
    ),
    "every atom is idempotent": (
        normal_form,
        "expand",
        lambda right: lambda term: {tuple(dict.fromkeys(k)): c for k, c in right(term).items()},
        normal_form_faults,
    ),
    "a power of a sum is the sum of the powers": (
        polynomial,
        "_combine",
        on(
            "pow",
            lambda right, term, ring, parts: sum(
                (right(term, ring, [ring({k: c})]) for k, c in parts[0].items()), ring.zero
            ),
        ),
        normal_form_faults,
    ),
    "opening a binder captures a variable": (
        binding,
        "unused_variable",
        always(lambda sort, *_: make("fresh", (1, sort))),
        normal_form_faults,
    ),
    "z3 is given min for max": (
        oracle._Script,
        "value",
        in_method("max", lambda right, script, term: right(script, node("min", *term.args))),
        oracle_faults,
    ),
    "z3 is given no absolute value": (
        oracle._Script,
        "value",
        in_method("abs", lambda _, script, term: script.name(term.args[0])),
        oracle_faults,
    ),
    "z3 is given < for ≤": (
        oracle._Script,
        "value",
        in_method("le", lambda right, script, term: right(script, term).replace("<=", "<")),
        oracle_faults,
    ),
    "z3 is not told the arguments": (
        oracle._Script,
        "opaque",
        lambda right: lambda script, function, args, sort: right(script, function, args[:1], sort),
        oracle_faults,
    ),
    "z3 takes all binders of a kind for one": (
        oracle,
        "_skeleton",
        always(lambda term, *_, **__: term.op),
        oracle_faults,
    ),
    "z3 loses the indicators of a product": (
        oracle._Script,
        "product",
        lambda right: (
            lambda script, factors, sort: right(script, [f for f in factors if f.op != "indicator"], sort)
        ),
        oracle_faults,
    ),
    "the chain rule is left out of exp": (
        derivative,
        "_differentiate",
        on("exp", lambda right, term, v: term if v in term.free else ZERO),
        sympy_faults,
    ),
    "a reciprocal's derivative has the wrong sign": (
        derivative,
        "_differentiate",
        on("inv", lambda right, *args: -right(*args)),
        sympy_faults,
    ),
    "a product is differentiated like a sum": (
        derivative,
        "_differentiate",
        on("prod", lambda right, term, v: right(make("sum", term.data, *term.args), v)),
        finite_difference_faults,
    ),
    "the rows of a matrix are doubled": (
        normal_form,
        "normalise",
        on("row", lambda right, term: right(make("row", term.data, 2 * term.args[0]))),
        matrix_normal_form_faults,
    ),
    "ordering the indices loses a range": (
        normal_form,
        "likely_orders",
        lambda right: lambda *args: [[*order[:-1], (order[-1][0], ONE, ONE)] for order in right(*args)],
        chain_faults,
    ),
    "z3 is not told which entry of an inverse": (
        oracle,
        "_skeleton",
        lambda right: (
            lambda term, *args, **named: right(
                make("inverse", term.data, *term.args[:2], ONE, ONE) if term.op == "inverse" else term,
                *args,
                **named,
            )
        ),
        matrix_oracle_faults,
    ),
    "a cosine's derivative has the wrong sign": (
        derivative,
        "_differentiate",
        on("cos", lambda right, *args: -right(*args)),
        angle_slope_faults,
    ),
    "Jacobi's formula is transposed": (
        derivative,
        "_of_matrix",
        on(
            "det",
            lambda right, *args: rewritten(
                right(*args),
                lambda u: make(u.op, u.data, *u.args[:2], *u.args[:1:-1]) if u.op == "inverse" else u,
            ),
        ),
        matrix_slope_faults,
    ),
    "an inverse's derivative has the wrong sign": (
        derivative,
        "_of_matrix",
        on("inverse", lambda right, *args: -right(*args)),
        matrix_slope_faults,
    ),
    "a singular matrix has Jacobi's formula": (
        definedness._Collector,
        "_of_matrix",
        in_method("det", lambda right, *args: right(*args)[:-1]),
        matrix_slope_faults,
    ),
    "|x| is smooth at zero": (
        definedness._Collector,
        "_own",
        in_method("abs", lambda *_: []),
        finite_difference_faults,
    ),
    "an indicator is smooth at its jump": (
        definedness._Collector,
        "_own",
        in_method("le", lambda *_: []),
        finite_difference_faults,
    ),
}


def forget_results():
    for name, module in list(sys.modules.items()):
        if name.startswith(("proofs.kernel.", "proofs.models.evaluation.derivatives")):
            for function in vars(module).values():
                if hasattr(function, "cache_clear") and function.__name__ != "_ring":
                    function.cache_clear()


@pytest.fixture
def plant(monkeypatch):
    def plant(owner, name, spoil):
        forget_results()
        monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))

    yield plant
    monkeypatch.undo()
    forget_results()


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_planted_in_the_kernel_is_caught(bug, plant):
    *where, faults = BUGS[bug]
    plant(*where)
    assert any(faults())
