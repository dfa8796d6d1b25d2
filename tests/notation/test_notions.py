"""A term prints in a notion's words only where it is that notion's formula."""

import pytest

from proofs.notation import (
    INT,
    SEQUENCE,
    SET,
    And,
    Each,
    Eq,
    Exists,
    Expect,
    ForAll,
    Indicator,
    Not,
    Scope,
    Sum,
    to_text,
)

s = Scope()
n, m = s.sizes("n m")
c = s.real("c")
w, v, D = s.family("w", n), s.family("v", n), s.family("D", m, n, pattern="D_{#1}(#2)")


def sums_to_one(weights, size=n, least=0):
    return And(Each(size, lambda i: weights(i) >= least), Eq(Sum(size, lambda i: weights(i)), 1))


s.notion(r"#1 \text{ is a distribution}", sums_to_one(w), w, denial=r"#1 \text{ is no distribution}")
s.notion(r"#1 \star #2", Sum(n, lambda i: c * w[i] ** 3), c, w)
STATEMENT = s.statement(sums_to_one(v))


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (sums_to_one(v), "v is a distribution"),
        (Not(sums_to_one(v)), "v is no distribution"),
        (Each(m, lambda t: sums_to_one(lambda i: D[t, i])), "Dₜ is a distribution for t = 1, …, m"),
        (Sum(n, lambda i: (c + 1) * v[i] ** 3), "(c + 1) ⋆ v"),
    ],
)
def test_an_instance_is_in_words(term, text):
    assert to_text(term, STATEMENT) == text


@pytest.mark.parametrize(
    "near_miss",
    [
        sums_to_one(v, size=m),
        sums_to_one(v, least=1),
        sums_to_one(lambda i: D[i, i]),
        sums_to_one(lambda i: D[i, 1]),
        sums_to_one(lambda i: v[i + 1]),
        And(Each(n, lambda i: w[i] >= 0), Eq(Sum(n, lambda i: v[i]), 1)),
        Sum(n, lambda i: w[i] * v[i] ** 3),
    ],
)
def test_a_near_miss_is_written_out(near_miss):
    assert not {"distribution", "⋆"} & set(to_text(near_miss, STATEMENT).split())


def test_the_statement_says_what_its_words_mean():
    assert to_text(STATEMENT).splitlines()[-2:] == [
        "Then v is a distribution.",
        "Here “w is a distribution” means (wᵢ ≥ 0 for i = 1, …, n) and ∑ᵢ wᵢ = 1.",
    ]


@pytest.mark.parametrize(
    ("template", "parameters", "message"),
    [("#1", [v], "declared symbol of the notion"), ("#2", [w], "for each of its 1"), ("nice", [w], "#1")],
)
def test_words_cannot_hide_an_argument(template, parameters, message):
    with pytest.raises(ValueError, match=message):
        s.notion(template, sums_to_one(w), *parameters)


@pytest.mark.parametrize(
    ("formula", "start"),
    [
        (Exists(SEQUENCE, lambda u: Sum(n, u) > 0), "∃ u₁, …, uₙ ∈ ℝ,"),
        (Exists(SEQUENCE, lambda u: Sum(n, u) > u[n + 1]), "∃ u : ℤ → ℝ,"),
        (Exists(SEQUENCE, lambda u: ForAll(INT, lambda k: Sum(k, u) > 0)), "∃ u : ℤ → ℝ,"),
        (ForAll(SET, lambda S: Sum(n, lambda i: Indicator(S(i))) <= n), "∀ S ⊆ {1, …, n},"),
    ],
)
def test_a_quantified_family_is_listed_if_only_those_entries_are_used(formula, start):
    assert to_text(formula).startswith(start)


def test_the_mean_of_an_indicator_is_a_probability():
    X = Scope().random_variable("X")
    assert to_text(Expect(lambda outcome: Indicator(X(outcome) > 0))) == "Pr[X > 0]"
