"""To and from sympy, with each way in which sympy's own rewriting would mislead a checker."""

from fractions import Fraction

import pytest
import sympy as sp

from proofs import notation as ours
from proofs.decide import decide
from proofs.kernel.binding import substitute
from proofs.notation import Scope, from_sympy, to_sympy, to_text

x, y = sp.symbols("x y", real=True)
p = sp.Symbol("p", positive=True)
i, j, k, m = sp.symbols("i j k m", integer=True)
n = sp.Symbol("n", integer=True, positive=True)
a, f = sp.IndexedBase("a"), sp.IndexedBase("f", integer=True)


def verdict(relation, assumptions=()):
    return decide(from_sympy(relation, assumptions)).verdict


def echo(relation, assumptions=()):
    return to_text(from_sympy(relation, assumptions)).splitlines()


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (sp.Mul(x, sp.Pow(x, -1), evaluate=False), 1),
        (sp.Mul(0, sp.log(x), evaluate=False), 0),
        (sp.exp(sp.log(x), evaluate=False), x),
        (sp.Pow(sp.sqrt(x), 2, evaluate=False), x),
    ],
)
def test_definedness_is_not_lost(left, right):
    relation = sp.Eq(left, right, evaluate=False)
    assert relation.doit() is sp.true
    assert verdict(relation) == "conditional"
    assert verdict(relation, [x > 0]) == "proved"
    assert verdict(to_sympy(from_sympy(relation))) == "conditional"


def test_a_condition_stays_inside_its_sum():
    in_cluster = sp.Sum(sp.Piecewise((a[i], sp.Eq(f[i], k)), (0, True)), (i, 1, n))
    statement = from_sympy(sp.Eq(2 * in_cluster, 2 * sp.Sum(sp.KroneckerDelta(f[i], k) * a[i], (i, 1, n))))
    assert [declaration.name for declaration in statement.declarations] == ["k", "n", "a", "f"]
    assert to_text(statement.conclusion, statement) == "2 ∑_{i : k = fᵢ} aᵢ = 2 ∑ᵢ aᵢ 𝟏[k = fᵢ]"
    assert decide(statement).verdict == "proved"


def test_substitution_captures_nothing_on_either_side():
    term = from_sympy(sp.Sum(a[i] * a[j], (i, 1, n)) >= 0).conclusion.args[1]
    symbol = {free.data[0]: free for free in term.free}
    assert to_text(substitute(term, {symbol["j"]: Scope().integer("i")})) == "∑ⱼ₌₁ⁿ aⱼ aᵢ"
    assert i in to_sympy(term).subs(j, i).free_symbols


def test_a_range_that_runs_backwards_is_never_read_in_silence():
    for big in (sp.Sum(i, (i, 5, 2)), sp.Sum(i, (i, 1, m)), sp.Product(j, (j, 5, i), (i, 1, n))):
        with pytest.raises(ValueError, match="can run backwards"):
            from_sympy(sp.Eq(big, 0, evaluate=False))
    assert verdict(sp.Eq(sp.Sum(1, (i, 1, m)), m), [m >= 0]) == "proved"
    assert echo(sp.Sum(j, (j, i + 1, n), (i, 1, n)) >= x)[-1] == "Then x ≤ ∑ᵢ₌₁ⁿ ∑ⱼ₌ᵢ₊₁ⁿ j."


def test_an_empty_range_stays_empty_in_sympy():
    assert to_sympy(ours.Sum(2, lambda i: i, 5)).doit() == 0
    assert to_sympy(ours.Product(2, lambda i: i, 5)).doit() == 1
    assert to_sympy(ours.Sum(Scope().integer("m"), lambda i: i)).subs(m, -4).doit() == 0


def test_hidden_assumptions_become_hypotheses():
    statement = from_sympy(p * x**2 + n > x)
    assert to_text(statement) == "Let n ∈ ℕ.\nLet p, x ∈ ℝ.\nAssume p > 0.\nThen x < n + p x²."
    hypotheses, _ = to_sympy(statement).args
    assert hypotheses.subs(sp.Symbol("p", real=True), -1) is sp.false


def test_lemma_one_is_proved_although_simplify_cannot():
    mean = sp.Sum(a[j], (j, 1, n)) / n
    left = sp.Sum((a[i] - x) ** 2, (i, 1, n)) - sp.Sum((a[i] - mean) ** 2, (i, 1, n))
    assert verdict(sp.Eq(left, n * (mean - x) ** 2)) == "proved"
    assert verdict(sp.Eq(left, (mean - x) ** 2)) == "refuted"


def test_a_plain_symbol_is_shown_as_real_or_as_a_size():
    u, index, size = sp.symbols("u i N")
    assert echo(sp.Eq(sp.Sum(u, (index, 1, size)), size * u))[:3] == [
        "Let N ∈ ℤ.",
        "Let u ∈ ℝ.",
        "Assume N ≥ 0.",
    ]


def test_what_is_assumed_of_a_family_holds_for_each_member():
    w = sp.IndexedBase("w", positive=True)
    assert "Assume wᵢ > 0 for i = 1, …, n." in echo(sp.Sum(w[i] * a[i], (i, 1, n)) > x)
    assert "Assume aᵢ ≥ 0 for i = 1, …, n." in echo(sp.Sum(a[i], (i, 1, n)) >= 0, [a[i] >= 0])
    assert "Assume ∀ i ∈ ℤ, aᵢ ≥ 0." in echo(sp.Sum(a[i + 1], (i, 1, n)) >= 0, [a[i] >= 0])


def test_sympys_sign_is_zero_at_zero():
    assert verdict(sp.Eq(sp.sign(x), 0), sp.Eq(x, 0)) == "proved"


def test_a_short_float_is_the_decimal_that_was_typed():
    assert echo(0.1 * x > sp.Float("2.5", 40) * y + sp.Float(0))[-1] == "Then (5/2) y < (1/10) x."
    assert echo(x > sp.Float(0))[-1] == "Then x > 0."


def test_parity_and_predicates_are_kept():
    assert "Assume q = 2 ⌊q/2⌋ + 1." in echo(sp.Symbol("q", odd=True) > x)
    assert "Assume x > 0." in echo(x > y, [sp.Q.positive(x), p > 0])


@pytest.mark.parametrize(
    ("relation", "assumptions", "message"),
    [
        (x + 1 == 1 + x, (), r"Python's True.*Eq\(a, b\)"),
        (x > 0, [x == 1], "Python's False"),
        (x**2 >= 0, (), "already evaluated the relation to True.*evaluate=False"),
        (x > 0, [p < 0], "assumption to False"),
        (x > 1 / 3, (), "float that may be rounded: write a Rational"),
        (x > sp.Float("0.1000000000000000000001"), (), "may be rounded"),
        (x > sp.Float("1e-400"), (), "may be rounded"),
        (sp.MatrixSymbol("a", n, n)[0, 0] > a[1, 1], (), "two symbols are called a"),
        (sp.Trace(sp.MatrixSymbol("A", n, n) ** m) > 0, (), "not supported as a matrix"),
        ("x > 0", (), "expected a sympy relation"),
        (x > 0, "x > 1", "but got 'x > 1'"),
        (x > 0, {x > 0: False}, "expected a sympy relation"),
        (sp.Derivative(x**3, (x, n)) > y, (), "must be a fixed number"),
        (x + 1, (), "expected a sympy relation"),
        (sp.erf(x) <= x, (), r"erf\(x\) is not supported"),
        (sp.Eq(x * sp.I, y), (), "I is not supported"),
        (sp.Sum(a[i], (i, 1, sp.oo)) > 0, (), "oo is not supported"),
        (sp.Eq(sp.Symbol("z", complex=True), x), (), "only real numbers"),
        (sp.Eq(sp.Symbol("z", imaginary=True) ** 2, x), (), "only real numbers"),
        (sp.Eq(sp.Symbol("A", commutative=False), x, evaluate=False), (), "only real numbers"),
        (sp.Symbol("q", prime=True) > x, (), "cannot be stated here.*prime"),
        (sp.Symbol("q", rational=True) > x, (), "cannot be stated here.*rational"),
        (sp.Symbol("x") > x, (), "two different things are called x"),
        (a[i] > a[i, j], (), "two different things are called a"),
        (a[i / 2] > 0, (), "must be an integer"),
        (sp.Eq(sp.Piecewise((x, x > 0)), y, evaluate=False), (), "last case"),
    ],
)
def test_bad_input_is_explained(relation, assumptions, message):
    with pytest.raises(ValueError, match=message):
        from_sympy(relation, assumptions)


@pytest.mark.parametrize(
    "expression",
    [
        x ** sp.Rational(-3, 2) + sp.sqrt(y) / 3 - 2**x,
        sp.Max(x, y, 1) * sp.Min(x, y) + sp.ceiling(x) - sp.floor(y) * sp.sign(x - y),
        sp.log(x, 2) + sp.E * sp.pi - sp.Abs(x - y) / (x * y),
        sp.Sum(sp.Product(x + i * j, (j, 1, i)), (i, 0, 3)),
        sp.Piecewise((x, (x > 2) | sp.Ne(y, 1)), (y, x < y), (7, True)),
        sp.Derivative(sp.exp(x * y) * x, x, 2, y),
        sp.sin(x) + 2 * sp.cos(y) + 3 * sp.tan(x * y),
        sp.sinh(x) + 2 * sp.cosh(y) + 3 * sp.tanh(x * y),
    ],
)
def test_a_round_trip_keeps_the_value(expression):
    back = to_sympy(from_sympy(sp.Eq(expression, m, evaluate=False))).lhs
    for point in ({x: sp.Rational(3, 2), y: sp.Rational(7, 3)}, {x: 1, y: 1}):
        assert abs(sp.N(back.doit().subs(point) - expression.doit().subs(point))) < 1e-12


def test_every_kind_of_statement_has_a_sympy_form():
    s = Scope()
    d = s.size("d")
    v, X, g = s.vector("v", d), s.random_variable("X"), s.function("g", ours.VECTOR)
    mean = s.define("mu", ours.Expect(X))
    largest = ours.MaxOver(d, lambda i: v[i], where=lambda i: v[i] > Fraction(1, 2))
    family = ours.Exists(ours.FunctionSort((ours.INT,), ours.BOOL), lambda S: ours.Each(d, S))
    conclusion = ours.And(
        ours.Eq(ours.gradient(ours.norm2(v), v), 2 * v), largest < mean + g(ours.pack(v)), family
    )
    free = {str(symbol) for symbol in to_sympy(s.statement(conclusion)).atoms(sp.Symbol, sp.IndexedBase)}
    assert {"d", "v"} <= free
    assert to_sympy(family).free_symbols == {sp.Symbol("d", integer=True)}
