"""The printers: what an author would write, and never something that means another thing."""

from fractions import Fraction

import pytest

from proofs.kernel.binding import fresh, substitute
from proofs.kernel.definedness import obligations
from proofs.kernel.errors import KernelError
from proofs.kernel.terms import make
from proofs.kernel.theorem import assume
from proofs.notation import (
    BOOL,
    INT,
    PI,
    REAL,
    VECTOR,
    And,
    Array,
    Derivative,
    Each,
    Eq,
    Exists,
    Expect,
    ForAll,
    FunctionSort,
    Implies,
    Indicator,
    Ite,
    MaxOver,
    Ne,
    Not,
    Or,
    Product,
    Scope,
    Some,
    Sum,
    Vector,
    dot,
    exp,
    gradient,
    identity,
    log,
    norm,
    norm2,
    outer,
    pack,
    partial,
    sqrt,
    to_latex,
    to_text,
    trace,
    zeros,
)
from proofs.notation.names import as_unicode, spelled

p = Scope()
n, d = p.sizes("n d")
a, b, c, best = p.reals("a b c w^*")
x, s, A = p.vectors("x", n, d), p.vector("s", d), p.matrix("A", d, d)
y, D = p.family("y", n), p.family("D", n, d, pattern="D_{#1}(#2)")
X, f = p.random_variable("X"), p.function("f", VECTOR)
mean = p.define(r"\bar{x}", Sum(n, lambda i: x[i]) / n)
Z = p.define_family("Z", lambda t: Sum(d, lambda i: D[t, i]), n)
L = p.define("L", norm2(A @ s))
STATEMENT = p.statement(Z(1) >= norm(mean))


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (a - b - c, "a − b − c"),
        (a - (b - c), "a − (b − c)"),
        (a + (-b + c), "a + (−b + c)"),
        (-(a + b), "−(a + b)"),
        (-(-a), "−(−a)"),  # noqa: B002
        (a - -b, "a − (−b)"),
        (a * -b, "a (−b)"),
        (a * 2, "a · 2"),
        (a / (b * c), "a/(b c)"),
        (a / b * c, "(a/b) c"),
        (a / b / c, "(a/b)/c"),
        (a / (b / c), "a/(b/c)"),
        ((-a) ** 2, "(−a)²"),
        (-(a**2), "−a²"),
        ((a**b) ** c, "(a^b)^c"),
        (a ** (b + 1), "a^{b + 1}"),
        (a ** Fraction(1, 2), "a^{1/2}"),
        (best**2, "(w*)²"),
        (log(a) ** 2, "(log(a))²"),
        (abs(a) * abs(b - abs(c)), "|a| · |(b − |c|)|"),
        (Sum(n, y) * a, "(∑ᵢ yᵢ) a"),
        (Product(n, y) / a, "(∏ᵢ yᵢ)/a"),
        (Sum(n, lambda i: y[i] + 1), "∑ᵢ (yᵢ + 1)"),
        (Sum(n - 1, y), "∑ᵢ₌₁ⁿ⁻¹ yᵢ"),
        (Sum(n, lambda i: y[i] * y[i + 1]), "∑ᵢ₌₁ⁿ yᵢ yᵢ₊₁"),
        (MaxOver(n - 1, y, where=lambda i: y[i] < 0), "max_{1 ≤ i ≤ n − 1 : yᵢ < 0} yᵢ"),
        (Sum(n, lambda i: norm2(x[i] - mean)), "∑ᵢ ‖xᵢ − x̄‖²"),
        (norm(s) * dot(s, A.T @ s), "‖s‖ ⟨s, Aᵀ s⟩"),
        (Eq(outer(s - mean, 2 * s), a * identity(d)), "(s − x̄) · 2 sᵀ = a I"),
        (trace(A @ (A + A.T)), "tr(A (A + Aᵀ))"),
        (Eq(Vector(d, lambda j: s[j] * s[j]), s), "s ⊙ s = s"),
        (Not(Eq(s, zeros(d))), "s ≠ 0"),
        (f(pack(s - a * mean)), "f(s − a x̄)"),
        (Each(n, lambda t: Each(d, lambda i: D[t, i] >= 0)), "Dₜ(i) ≥ 0 for t = 1, …, n and i = 1, …, d"),
        (Each(n, lambda i: Eq(x[i], s)), "xᵢ = s for i = 1, …, n"),
        (Some(n, lambda t: Each(d, lambda i: D[t, i] > a)), "∃ t ∈ {1, …, n}, (a < Dₜ(i) for i = 1, …, d)"),
        (Each(d, lambda i: Some(n, lambda t: D[t, i] > a)), "(∃ t ∈ {1, …, n}, a < Dₜ(i)) for i = 1, …, d"),
        (And(a > 0, a <= 1), "0 < a ≤ 1"),
        (Or(Eq(a, 1), Eq(a, -1)), "a ∈ {1, −1}"),
        (And(Or(a > 0, b > 0), Not(c > 0)), "(a > 0 or b > 0) and ¬(c > 0)"),
        (Implies(Implies(a > 0, b > 0), c > 0), "(a > 0 ⟹ b > 0) ⟹ c > 0"),
        (ForAll(FunctionSort((INT,), BOOL), lambda S: Not(S(n))), "∀ S ⊆ ℤ, n ∉ S"),
        (Exists(FunctionSort((INT,), REAL), lambda v: dot(Array((d,), v), s) > 0), "∃ v ∈ ℝᵈ, ⟨v, s⟩ > 0"),
        (Expect(lambda w: (X(w) - Expect(X)) ** 2), "𝔼[(X − 𝔼[X])²]"),
        (Expect(lambda w: Expect(lambda v: X(v) * X(w))), "𝔼_ω[𝔼[X X(ω)]]"),
        (Eq(gradient(L, s), zeros(d)), "∇ₛ L = 0"),
        (partial(a * exp(a), a) * b, "(∂/∂a (a exp(a))) b"),
        (Derivative(lambda t: a * t, a), "[∂/∂t (a t)]ₜ₌ₐ"),
        (2 * s - mean, "2 s − x̄"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_text(term, text):
    assert to_text(term, STATEMENT) == text


@pytest.mark.parametrize(
    ("term", "latex"),
    [
        (Fraction(1, 2) * log((1 - a) / a), r"\frac{1}{2} \log\left(\frac{1 - a}{a}\right)"),
        (2 * (a / b), r"2 \cdot \frac{a}{b}"),
        ((a / b) ** 2, r"\left(\frac{a}{b}\right)^{2}"),
        (Sum(n, y) / n, r"\frac{1}{n} \sum_{i=1}^{n} y_{i}"),
        (sqrt(a) * Indicator(Ne(a, b)), r"\sqrt{a} \mathbf{1}[a \ne b]"),
        (Eq(outer(s, s), A), r"s s^{\top} = A"),
        (Ite(a > 0, a, 0), r"\begin{cases} a & \text{if } a > 0 \\ 0 & \text{otherwise} \end{cases}"),
    ],
)
def test_latex(term, latex):
    assert to_latex(term, STATEMENT) == latex


def test_part_of_a_vector_is_not_printed_as_the_whole():
    assert to_text(norm2(Vector(d - 1, lambda j: s[j])), STATEMENT) == "∑ᵢ₌₁ᵈ⁻¹ sᵢ²"
    assert to_text(norm2(Vector(n, lambda i: x[i][1])), STATEMENT) == "∑ᵢ x_{i,1}²"
    assert to_text(norm2(Vector(d, lambda j: s[j] + 1)), STATEMENT) == "∑ᵢ (sᵢ + 1)²"
    assert to_text(Eq(Vector(d, lambda j: s[j] * y[j]), s), STATEMENT) == "sᵢ yᵢ = sᵢ for i = 1, …, d"
    assert to_text(Vector(d, lambda j: j * s[j]), STATEMENT) == "(i sᵢ for i = 1, …, d)"


def test_a_bound_name_captures_nothing():
    assert (
        to_text(Sum(n, lambda i: (lambda outer_i: Sum(n, lambda i: D[outer_i, i]))(i))) == "∑ᵢ₌₁ⁿ ∑ⱼ₌₁ⁿ Dᵢⱼ"
    )
    assert to_text(Sum(n, lambda n: y[n])) == "∑ᵢ₌₁ⁿ yᵢ"
    assert to_text(Sum(n, lambda i: y[i] * y[fresh(INT)])) == "∑ᵢ₌₁ⁿ yᵢ yⱼ"


def test_an_abbreviation_is_named_only_where_it_means_its_definition():
    other = substitute(L, {d: n})
    assert to_text(L - other, STATEMENT).startswith("L − ∑")
    assert "L" not in to_text(L - other)
    assert "L" not in to_text(Derivative(lambda t: substitute(make("named", "L", a * a), {a: t}), 1))


def test_pi_and_the_identity_give_way_to_symbols_of_their_name():
    q = Scope()
    weight, matrix = q.real("pi"), q.matrix("I", 2, 2)
    assert to_text(weight * PI) == "π · 3.14159…"
    assert to_text(Eq(matrix, identity(2))).startswith("Iᵢⱼ = 𝟏[i = j]")


def test_a_statement_defines_what_it_uses():
    assert to_text(STATEMENT).splitlines() == [
        "Let n, d ∈ ℕ.",
        "Let a, b, c, w* ∈ ℝ.",
        "Let x₁, …, xₙ ∈ ℝᵈ.",
        "Let s ∈ ℝᵈ.",
        "Let A ∈ ℝ^{d × d}.",
        "Let y₁, …, yₙ ∈ ℝ.",
        "Let Dᵢ(j) ∈ ℝ for i = 1, …, n and j = 1, …, d.",
        "Let X be random, with finite moments.",
        "Let f : vectors → ℝ.",
        "Define x̄ = (1/n) ∑ᵢ xᵢ.",
        "Define Zₜ = ∑ᵢ Dₜ(i) for t = 1, …, n.",
        "Then ‖x̄‖ ≤ Z₁.",
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("alpha_t", "αₜ"),
        ("epsilon", "ε"),
        ("Omega", "Ω"),
        ("low", "low"),
        ("sum", "sum"),
        ("x'", "x′"),
        (r"\frac{1}{2} \ln \frac{1 - a}{a} = \frac{2}{9}", "(1/2) ln ((1 − a)/a) = 2/9"),
        (r"\mathcal{L}", "ℒ"),
        (r"\hat\mu_{k}", "μ̂ₖ"),
        (r"\hat{\mathbf{\beta}}", "𝛃̂"),
        (r"\text{err}_S", "err_S"),
        (r"\unknown{x}", r"\unknown{x}"),
    ],
)
def test_names(name, text):
    assert as_unicode(spelled(name)) == text


def test_long_sums_and_the_kernels_errors_print():
    total = a
    for _ in range(3000):
        total = total + b
    assert repr(total).count("+") == 3000
    with pytest.raises(KernelError, match="but got"):
        make("not", None, make("bound", (0, INT)) + 1)


def test_jupyter_gets_latex():
    assert (a / b)._repr_latex_() == r"$\displaystyle \frac{a}{b}$"
    assert r"\vdash a > 0" in assume(a > 0)._repr_latex_()
    assert r"\text{Define} & \displaystyle \bar{x} =" in STATEMENT._repr_latex_()


def test_the_conditions_of_a_derivative_show_no_trace_of_its_step():
    conditions = obligations(partial(log(norm2(s)), s[1]), {})
    assert "‖s‖² > 0" in [to_text(condition, STATEMENT) for condition in conditions]
