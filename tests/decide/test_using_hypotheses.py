"""Steps that use a hypothesis about all vectors, an array equation, a recurrence or a shifted sum."""

import pytest

from proofs.decide import attempt
from proofs.decide.automation import prove
from proofs.kernel.theorem import assume, replay
from proofs.notation import (
    INT,
    REAL,
    VECTOR,
    Array,
    Between,
    Eq,
    ForAll,
    FunctionSort,
    Implies,
    Ne,
    Not,
    Scope,
    Sum,
    Vector,
    dot,
    identity,
    norm,
    norm2,
    pack,
    trace,
    zeros,
)

STEPS = []


def step(build):
    STEPS.append(build)
    return build


def for_all_vectors(d, body):
    return ForAll(FunctionSort((INT,), REAL), lambda x: body(Array((d,), x)))


def function_and_vectors(s, names="a b c"):
    d, f = s.size("d"), s.function("f", VECTOR)
    return d, lambda v: f(pack(v)), *[s.vector(name, d) for name in names.split()]


def vectors_and_matrices(s, names="A"):
    d = s.size("d")
    return d, s.vector("u", d), s.vector("v", d), *[s.matrix(name, d, d) for name in names.split()]


def vector_field(s, d):
    g = s.function("g", VECTOR, INT)
    return lambda v: Vector(d, lambda j: g(pack(v), j))


def assume_convex(s, d, f):
    def below_the_chord(x, y):
        return ForAll(
            REAL, lambda t: Implies(Between(0, t, 1), f(t * x + (1 - t) * y) <= t * f(x) + (1 - t) * f(y))
        )

    s.given(for_all_vectors(d, lambda x: for_all_vectors(d, lambda y: below_the_chord(x, y))))


@step
def nonneg_at_a_sum(s):
    d, f, a, b, _ = function_and_vectors(s)
    s.given(for_all_vectors(d, lambda x: f(x) >= 0))
    return f(a + b) + f(a) >= 0


@step
def convex_midpoint(s):
    d, f, a, b, _ = function_and_vectors(s)
    assume_convex(s, d, f)
    return f((a + b) / 2) <= (f(a) + f(b)) / 2


@step
def convex_combination(s):
    d, f, a, b, _ = function_and_vectors(s)
    assume_convex(s, d, f)
    lam = s.real("l")
    s.given(Between(0, lam, 1))
    return f(lam * a + (1 - lam) * b) <= lam * f(a) + (1 - lam) * f(b)


@step
def convex_along_a_segment(s):
    d, f, a, b, _ = function_and_vectors(s)
    assume_convex(s, d, f)
    lam = s.real("l")
    s.given(lam > 0)
    s.given(lam < 1)
    return f(a + lam * (b - a)) - f(a) <= lam * (f(b) - f(a))


@step
def convex_scalar(s):
    f = s.function("f", REAL)
    a, b = s.reals("a b")
    s.given(
        ForAll(
            REAL,
            lambda x: ForAll(
                REAL,
                lambda y: ForAll(
                    REAL,
                    lambda t: Implies(Between(0, t, 1), f(t * x + (1 - t) * y) <= t * f(x) + (1 - t) * f(y)),
                ),
            ),
        )
    )
    return f((a + 2 * b) / 3) <= (f(a) + 2 * f(b)) / 3


@step
def lipschitz_through_a_point(s):
    d, f, a, b, c = function_and_vectors(s)
    L = s.real("L")
    s.given(L > 0)
    s.given(for_all_vectors(d, lambda x: for_all_vectors(d, lambda y: abs(f(x) - f(y)) <= L * norm(x - y))))
    return abs(f(a) - f(c)) <= L * norm(a - b) + L * norm(b - c)


@step
def monotone_gradient(s):
    d, f, a, b, _ = function_and_vectors(s)
    g = vector_field(s, d)
    s.given(for_all_vectors(d, lambda x: for_all_vectors(d, lambda y: f(y) >= f(x) + dot(g(x), y - x))))
    return dot(g(a) - g(b), a - b) >= 0


@step
def semidefinite_at_a_difference(s):
    d, _, a, b, _ = function_and_vectors(s)
    A = s.matrix("A", d, d)
    s.given(for_all_vectors(d, lambda x: dot(x, A @ x) >= 0))
    return dot(a - b, A @ (a - b)) >= 0


@step
def definite_at_a_nonzero_vector(s):
    d, _, a, _, _ = function_and_vectors(s)
    A = s.matrix("A", d, d)
    s.given(for_all_vectors(d, lambda x: Implies(Not(Eq(x, zeros(d))), dot(x, A @ x) > 0)))
    s.given(Not(Eq(a, zeros(d))))
    return dot(a, A @ a) > 0


@step
def nonzero_norm(s):
    _, _, a, b, _ = function_and_vectors(s)
    s.given(Not(Eq(a, b)))
    return norm(b - a) > 0


@step
def unit_vector(s):
    d, _, a, _, _ = function_and_vectors(s)
    s.given(Not(Eq(a, zeros(d))))
    return Eq(norm2(a / norm(a)), 1)


@step
def equal_arguments(s):
    _, f, a, b, c = function_and_vectors(s)
    s.given(Eq(a, b + c))
    return Eq(f(a - c), f(b))


@step
def equal_arguments_of_a_gradient(s):
    d, _, a, b, c = function_and_vectors(s)
    g = vector_field(s, d)
    s.given(Eq(a, b + c))
    return Eq(g(a - c), g(b))


@step
def orthogonal_trace(s):
    d, _, _, Q, A = vectors_and_matrices(s, "Q A")
    s.given(Eq(Q.T @ Q, identity(d)))
    return Eq(trace(Q @ A @ Q.T), trace(A))


@step
def eigenvalue_twice(s):
    _, _, v, A = vectors_and_matrices(s)
    lam = s.real("l")
    s.given(Eq(A @ v, lam * v))
    return Eq(A @ A @ v, lam**2 * v)


@step
def inverse_by_equation(s):
    d, u, v, A, B = vectors_and_matrices(s, "A B")
    s.given(Eq(B @ A, identity(d)))
    s.given(Eq(A @ u, v))
    return Eq(u, B @ v)


@step
def universal_functional_equation(s):
    f = s.function("f", REAL)
    a, _ = s.reals("a b")
    s.given(ForAll(REAL, lambda x: ForAll(REAL, lambda y: Eq(f(x + y), f(x) * f(y)))))
    return Eq(f(2 * a), f(a) ** 2)


@step
def universal_reflection(s):
    f = s.function("f", REAL)
    a, b = s.reals("a b")
    s.given(ForAll(REAL, lambda x: Eq(f(-x), 1 - f(x))))
    return Eq(f(a - b) + f(b - a), 1)


@step
def recurrence_unrolled(s):
    a, g = (s.family("a", None), s.family("g", None))
    b = s.real("b")
    t = s.size("t")
    s.given(ForAll(INT, lambda k: Implies(k >= 0, Eq(a[k + 1], b * a[k] + (1 - b) * g[k]))))
    return Eq(a[t + 1], b**2 * a[t - 1] + b * (1 - b) * g[t - 1] + (1 - b) * g[t])


@step
def recurrence_in_a_sum(s):
    d = s.size("d")
    w, g = (s.vectors("w", None, d), s.vectors("g", None, d))
    e = s.real("e")
    t = s.size("T")
    s.given(ForAll(INT, lambda k: Eq(w[k + 1], w[k] - e * g[k])))
    return Eq(Sum(t, lambda k: norm2(w[k + 1] - w[k])), e**2 * Sum(t, lambda k: norm2(g[k])))


@step
def weights_in_a_variance(s):
    n = s.size("n")
    p, x = (s.family("p", n), s.family("x", n))
    m = s.real("m")
    s.given(Eq(Sum(n, p), 1))
    s.given(Eq(m, Sum(n, lambda i: p[i] * x[i])))
    return Eq(Sum(n, lambda i: p[i] * (x[i] - m) ** 2), Sum(n, lambda i: p[i] * x[i] ** 2) - m**2)


@step
def moving_average(s):
    t = s.size("t")
    g = s.family("g", None)
    b = s.real("b")
    return Eq(Sum(t, lambda k: b ** (t - k) * g[k]), g[t] + b * Sum(t - 1, lambda k: b ** (t - 1 - k) * g[k]))


@step
def discounted_return(s):
    t = s.size("T")
    r = s.family("r", None)
    b = s.real("b")
    return Eq(Sum(t, lambda k: b**k * r[k], 0), r[0] + b * Sum(t - 1, lambda k: b**k * r[k + 1], 0))


@step
def return_from_a_time(s):
    t, T = s.sizes("t T")
    s.given(t <= T)
    r = s.family("r", None)
    b = s.real("b")
    return Eq(
        Sum(T, lambda k: b ** (k - t) * r[k], t), r[t] + b * Sum(T, lambda k: b ** (k - t - 1) * r[k], t + 1)
    )


@step
def running_mean(s):
    t = s.size("t", 2)
    x = s.family("x", None)
    m = s.family("m", None)
    s.given(ForAll(INT, lambda k: Implies(k >= 1, Eq(m[k], Sum(k, x) / k))))
    return Eq(m[t], m[t - 1] + (x[t] - m[t - 1]) / t)


@step
def eigenvectors_are_orthogonal(s):
    _, u, v, A = vectors_and_matrices(s)
    lam, m = s.reals("l m")
    s.given(Eq(A, A.T))
    s.given(Eq(A @ v, lam * v))
    s.given(Eq(A @ u, m * u))
    s.given(Ne(lam, m))
    return Eq(dot(u, v), 0)


@step
def descent_along_iterates(s):
    d, f, _ = function_and_vectors(s, "o")
    t = s.size("t")
    w = s.vectors("w", None, d)
    g = vector_field(s, d)
    L = s.real("L")
    s.given(L > 0)
    s.given(
        for_all_vectors(
            d, lambda x: for_all_vectors(d, lambda y: f(y) <= f(x) + dot(g(x), y - x) + L / 2 * norm2(y - x))
        )
    )
    s.given(ForAll(INT, lambda k: Eq(w[k + 1], w[k] - g(w[k]) / L)))
    return f(w[t + 1]) <= f(w[t]) - norm2(g(w[t])) / (2 * L)


@pytest.mark.parametrize("build", STEPS, ids=lambda build: build.__name__)
def test_is_proved_and_replays(build):
    scope = Scope()
    goal = build(scope)
    theorem = prove(goal, [*map(assume, scope.hypotheses)])
    assert theorem.conclusion is goal and {*theorem.hypotheses} <= {*scope.hypotheses}
    replay(theorem)


@pytest.mark.parametrize("build", [nonneg_at_a_sum, convex_midpoint, running_mean, unit_vector])
def test_samples_that_miss_a_hypothesis_hide_no_proof(build):
    scope = Scope()
    assert attempt(scope.statement(build(scope))).verdict == "proved"


def test_a_guard_is_not_passed_over():
    s = Scope()
    d, f, a, b = function_and_vectors(s, "a b")
    assume_convex(s, d, f)
    assert attempt(s.statement(f(2 * a - b) <= 2 * f(a) - f(b))).theorem is None


def test_a_condition_stands_beside_hypotheses_that_the_search_cannot_meet():
    s = Scope()
    a, x, t = s.family("a", None), s.real("x"), s.size("t")
    s.given(ForAll(INT, lambda k: Eq(a[k + 1], a[k] + x**2 + 1)))
    assert attempt(s.statement(Eq((a[t + 1] - a[t] - 1) / x, x))).conditions == (Ne(x, 0),)
