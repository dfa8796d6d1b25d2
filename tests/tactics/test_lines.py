"""How a proof's steps are written out."""

from proofs.notation import FALSE, SET, Each, Eq, Indicator, Sum
from proofs.tactics import Proof
from proofs.tactics.lines import proof_lines


def written(p):
    lines = proof_lines(p.statement(p.last.conclusion), p.steps, stacked=False)
    return [line.as_text("") for line in lines]


def test_a_chain_keeps_its_direction_and_abbreviations_come_before_it():
    p = Proof()
    x = p.real("x")
    p.given(x >= 1)
    twice = p.define("w", 2 * x)
    p.calc(0).le(x, "given").lt(twice, "double").le(3 * x, "more").qed()
    p.calc(3 * x).gt(x, "less").ge(1, "given").qed()
    assert written(p) == ["Define w = 2 x", "0 ≤ x", "  < w", "  ≤ 3 x", "3 x > x", "  ≥ 1"]


def test_the_base_case_is_written_without_its_arithmetic():
    p = Proof()
    n, c = p.size("n"), p.real("c")
    a = p.family("a", (0, n + 1))
    p.given(Each(n + 1, lambda i: i * c <= a[i], 0))
    with p.induction("k", lambda k: k * c <= a[k + 1] + a[k] - a[k + 1], 0, stop=n + 1):
        pass
    assert written(p)[:2] == ["0 ≤ a₁ + a₀ − a₁", "For k = 0, …, n"]


def test_a_step_about_arithmetic_keeps_it():
    p = Proof()
    n = p.integer("n")
    p.have(Eq(n + 1 + 1, n + 2), "add")
    assert written(p) == ["n + 1 + 1 = n + 2"]


def test_loops_are_joined_and_a_definition_stands_where_all_its_uses_see_it():
    p = Proof()
    n = p.size("n")
    with p.fix("S", SET) as S:
        size = p.define("s", Sum(n, lambda i: Indicator(S(i))))
        with p.each("i", n), p.each("j", n):
            p.have(size <= size + 1, "one more")
    assert written(p)[:4] == [
        "Take any S ⊆ {1, …, n}",
        "  Define s = ∑ᵢ₌₁ⁿ 𝟏[i ∈ S]",
        "  For i = 1, …, n and j = 1, …, n",
        "    s ≤ s + 1",
    ]


def test_routine_steps_are_checked_and_not_written():
    p = Proof()
    x = p.real("x")
    with p.assume(x < x):
        with p.routine():
            hidden = p.have(x < 0, "anything follows")
        p.have(FALSE, "absurd", hidden)
    assert written(p)[:2] == ["Suppose x < x", "  A contradiction"]
