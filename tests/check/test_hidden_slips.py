"""Slips that no single counterexample under all the premises shows, or that no small edit repairs."""

from tests.check.labelled import last


def test_a_hypothesis_that_the_search_cannot_meet_hides_no_slip():
    step = last(
        r"For $a > 0$, let $T$ be the random variable on $[0, \infty)$ with density $$p(t) = a e^{-a t}.$$ "
        r"Then $$\int_0^\infty t^2 a e^{-a t} dt = \frac{1}{a^2}.$$"
    )
    assert step.suspect.repair.endswith(r"\frac{2}{a^2}")


def test_a_rearrangement_in_one_display_must_keep_its_direction():
    step = last(r"$$\begin{aligned} c - f(x) &\le c - g(x) \\ f(x) &\le g(x) \end{aligned}$$")
    assert step.suspect.repair == r"f(x) \ge g(x)"


def test_a_condition_in_words_explains_an_equation_only_if_it_may_tie_its_names():
    text = (
        r"Let $a, b \in \mathbb{{R}}$. We have $$(a + b)^2 = a^2 + 2ab + b^2.$$ "
        r"When {words}, $$(a + 2b)^3 = 9 a^3 + 11 a b^2 + 7 b^3.$$"
    )
    assert last(text.format(words="the second weight acts twice")).suspect
    assert not last(text.format(words="the weights are equal")).is_flagged


def test_an_integral_of_a_wave_over_a_half_line_diverges():
    assert last(r"Then $$\int_0^\infty \cos x \, dx = 0.$$").suspect


def test_a_double_integral_with_a_pole_is_worked_out():
    text = r"Then $$\int_0^1 \int_0^x \frac{{1}}{{x}} \, dy \, dx = {}.$$"
    assert last(text.format(2)).is_flagged
    assert not last(text.format(1)).is_flagged


def test_a_minimum_is_not_the_point_that_attains_it():
    step = last(r"Then $$\min_m \sum_{i=1}^n (x_i - m)^2 = \frac{1}{n} \sum_{i=1}^n x_i.$$")
    assert r"\arg" in step.suspect.repair


def test_a_condition_is_not_lost_from_the_left_side():
    step = last(r"We want $p(y \mid x)$. Marginalising, $$p(y) = \sum_z p(y \mid z, x) p(z \mid x).$$")
    assert step.suspect
