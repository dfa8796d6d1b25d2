"""The kernel against an evaluator that shares no code with its normal form, and against sympy.

Each `*_faults` generator yields None for a case that agrees, and a description for one that does not.
"""

import sys
from contextlib import suppress
from fractions import Fraction

import pytest
import sympy

from proofs.kernel import binding, definedness, derivative, normal_form, oracle, polynomial
from proofs.kernel.axioms import AXIOMS
from proofs.kernel.binding import bind, symbol
from proofs.kernel.build import FALSE, ONE, TRUE, ZERO, Eq, Not
from proofs.kernel.errors import NotEstablished, TooLarge
from proofs.kernel.sorts import BOOL, INT, REAL
from proofs.kernel.terms import as_term, make, node
from proofs.models.numbers import reals, truth
from proofs.models.numbers.truth import NoValue
from proofs.notation.patterns import subterms
from tests.models.random_terms import ALGEBRA, BINDING, Terms, random_model, random_value, x

MODES = ("linear", "nonlinear", "real")
MIXES = (f"{ALGEBRA} {BINDING} exp log sqrt floor sign f power", f"add mul mul indicator {BINDING}", ALGEBRA)
SMOOTH = "add sub mul mul pow inv exp log sqrt power named"
KINKED = f"{SMOOTH} abs max min ite indicator floor sign sum prod prod max_over expect"
t = symbol("t")


def differ(left, right):
    if isinstance(left, truth.Truth):
        return {left, right} == {truth.TRUE, truth.FALSE}
    return reals.sign(left - right) != 0


def normal_form_faults(count=350):
    for seed in range(count):
        terms = Terms(seed, MIXES[seed % 3])
        term = terms.formula(3) if seed % 4 == 0 else terms.number(2 + seed % 5 // 2)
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


def oracle_faults(count=20, modes=MODES):
    """Facts that hold in one model cannot be contradictory. Lookalikes tempt the oracle to mix them up."""
    for seed in range(count):
        terms, model = Terms(seed, MIXES[seed % 3]), random_model(seed)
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


def finite_difference_faults(count=250):
    """Both one-sided quotients must agree with the derivative, so a kink that goes unnoticed is a fault."""

    def height(body, model, point):
        model.values[t] = point
        model.forget()
        return model.value(body)

    for body, model, point, slope in slopes([KINKED, KINKED, "add mul abs max ite indicator"], count):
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


def sympy_faults(count=80):
    for body, model, point, slope in slopes([SMOOTH], count):
        expected = sympy.diff(as_sympy(body, model), "t").subs("t", sympy.Rational(point))
        if expected.is_finite:  # sympy's form of the answer may divide by zero where the answer does not
            yield None if complex(expected) == pytest.approx(slope) else f"{body!r} at t = {point}"


def axiom_faults(axiom, count=150):
    """Only cases that meet the axiom's premise count."""
    sorts = []
    while axiom.op == "forall":
        sorts.insert(0, axiom.data[1])
        (axiom,) = axiom.args
    for seed in range(count):
        model = random_model(seed)
        model.witnesses = {"k": lambda _: range(-2, 5)}  # for induction
        values = [random_value(sort, f"{seed} {place}") for place, sort in enumerate(sorts)]
        if seed % 2:  # premises often ask for equal functions
            values = [
                values[sorts.index(sort)] if callable(v) else v for sort, v in zip(sorts, values, strict=True)
            ]
        if axiom.op != "implies" or model.value(axiom.args[0], tuple(values)) is truth.TRUE:
            yield None if model.value(axiom, tuple(values), total=True) is truth.TRUE else f"seed {seed}"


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


@pytest.mark.parametrize("name", AXIOMS)
def test_each_axiom_holds_at_random_values(name):
    assert_none(axiom_faults(AXIOMS[name]), at_least=10)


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
    ],
)
def test_a_misstated_axiom_is_caught(name, old, new):
    wrong = rewritten(AXIOMS[name], lambda u: make(new, u.data, *u.args) if u.op == old and u.args else u)
    assert any(axiom_faults(wrong))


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
        "_expectation",
        when(
            lambda _, factors: len(factors) > 1,
            lambda right, w, factors: node("mul", *[right(w, (f,)) for f in factors]),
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
