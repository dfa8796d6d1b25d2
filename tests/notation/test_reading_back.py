"""Printed LaTeX means what the term means: the reader gets the same value from it."""

import random
from fractions import Fraction

import pytest

from proofs.models import Instance, evaluate
from proofs.notation import (
    Eq,
    Expect,
    Indicator,
    Max,
    MaxOver,
    Ne,
    Product,
    Scope,
    Statement,
    Sum,
    dot,
    exp,
    log,
    norm,
    norm2,
    outer,
    sqrt,
    to_latex,
    trace,
)
from proofs.reader import read_text

p = Scope()
n, d = p.sizes("n d")
a, b, r = p.reals("a alpha r")
y, x, s, A = p.family("y", n), p.vectors("x", n, d), p.vector("s", d), p.matrix("A", d, d)
VALUES = {
    "n": 3,
    "d": 2,
    "a": Fraction(3, 2),
    "alpha": Fraction(-2, 7),
    "r": 0,
    "y": [2, -3, 5],
    "x": [[1, 2], [-3, 1], [4, 7]],
    "s": [3, -5],
    "A": [[1, 4], [-2, 3]],
}


def scalar(rng, depth, indices):
    def part(*more):
        return scalar(rng, depth - 1, [*indices, *more])

    def array():
        return vector(rng, depth - 1, indices)

    if depth <= 0:
        number = Fraction(rng.randint(-4, 9), rng.choice([1, 1, 3]))
        return rng.choice(
            [
                a,
                b,
                n,
                a * 0 + number if rng.random() < 0.2 else number * a,
                *(y[i] for i in indices),
                *indices,
            ]
        )
    return rng.choice(
        [
            lambda: part() + part(),
            lambda: part() - part(),
            lambda: part() * part(),
            lambda: part() * part(),
            lambda: -part(),
            lambda: part() * rng.randint(-2, 3),
            lambda: part() / (part() ** 2 + 1),
            lambda: part() / n / a,
            lambda: 1 / a * part(),
            lambda: part() ** rng.choice([2, 3]),
            lambda: abs(part()),
            lambda: log(part() ** 2 + 2),
            lambda: exp(-a * b) * part(),
            lambda: exp(b) ** 2 * part(),
            lambda: sqrt(abs(part())),
            lambda: Max(part(), part()),
            lambda: Indicator(Ne(part(), 1)),
            lambda: Sum(n, lambda i: part(i)),
            lambda: Product(n, lambda i: part(i), 2),
            lambda: MaxOver(n, lambda i: y[i] * part(i)),
            lambda: dot(array(), array()),
            lambda: norm2(array()),
            lambda: norm(array()),
            lambda: trace(A @ outer(array(), array())),
        ]
    )()


def vector(rng, depth, indices):
    def part(*more):
        return vector(rng, depth - 1, [*indices, *more])

    if depth <= 0:
        return rng.choice([s, x[1], *(x[i] for i in indices)])
    return rng.choice(
        [
            lambda: part() - part(),
            lambda: -part(),
            lambda: part() / n,
            lambda: A @ part(),
            lambda: (A + A.T).T @ part(),
            lambda: scalar(rng, depth - 1, indices) * part(),
            lambda: Sum(n, lambda i: part(i)),
        ]
    )()


def value_of(statement):
    values = Instance(**{d.name: VALUES[d.name.lstrip("\\")] for d in statement.declarations})
    return float(evaluate(statement.conclusion.args[0], statement, values))


def test_a_random_term_keeps_its_value():
    rng = random.Random(0)
    for _ in range(60):
        statement = p.statement(Eq(scalar(rng, 3, []), r))
        [step] = read_text(to_latex(statement)).steps
        assert isinstance(step.statement, Statement), (step.text, step.unread)
        assert value_of(step.statement) == pytest.approx(value_of(statement), rel=1e-9), step.text


def test_random_variables_and_definitions_are_read_back():
    q = Scope()
    X = q.random_variable("X")
    mean = q.define("mu", Expect(X))
    latex = to_latex(q.statement(Expect(lambda w: (X(w) - mean) ** 2) >= 0))
    [step] = read_text(latex).steps
    assert not step.guesses
    assert to_latex(step.statement) == latex
