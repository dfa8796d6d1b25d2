"""Slips that show in how a formula is written, each beside the formula as it should be."""

import pytest

from proofs import check_text


def suspects(text):
    return [step.suspect.reason for step in check_text(text).steps if step.suspect]


@pytest.mark.parametrize(
    ("formula", "old", "new", "reason"),
    [
        (r"s_i = \frac{e^{z_i}}{\sum_j e^{z_j}}", "z_j", "z_i", "the numerator unchanged"),
        (r"Q = \sum_{i=1}^n \sum_{j=1}^n a_{ij}", "j=1", "i=1", "in a row run over i"),
        (r"v = \sum_{n=1}^N x_n^2", "^N", "^n", "both the index and the end"),
        (r"m = \frac{1}{n} \sum_{i=1}^n x_i", "x_i", "x_k", "its terms have k and no i"),
        (r"\hat\mu = \arg\min_\mu \sum_{t=1}^T \rho(y_t - \mu)", "t=1", "i=1", "its terms have t and no i"),
        (r"G(x) = \int_0^x g(t) \, dt", "g(t)", "g(x)", "its own end"),
        (r"S = x_1 + x_2 + \dots + x_n", "x_1", "x_2", "the same term twice"),
        (r"h = b_1 x_1 + b_2 x_2 + \dots + b_p x_p", "b_2", "b_1", "differ, unlike"),
        (r"h = b_1 x_1 + b_2 x_2 + \dots + b_p x_p", " x_p", "", "lacks a factor"),
        (r"v = \begin{pmatrix} x_1 \\ x_2 \\ \vdots \\ x_n \end{pmatrix}", "x_n", "z_n", "another letter"),
        (
            r"A = \begin{pmatrix} a_{11} & a_{12} \\ a_{21} & a_{22} \end{pmatrix}",
            "a_{12}",
            "a_{11}",
            "place",
        ),
        (r"B = \log g(y, m_1) - \log g(y, m_2)", "m_2", "m_1", "which cancels"),
        (r"w_{t+1} = w_t - \eta g_t", "w_t", "w_{t+1}", "in terms of itself"),
        (r"r_i = a_i x - b_i", "r_i", "r_j", "its right side has i"),
    ],
)
@pytest.mark.parametrize("words", ["We define $${}$$", "Let ${}$."])
def test_a_miswritten_definition_is_a_suspect(formula, old, new, reason, words):
    assert old in formula
    assert not suspects(words.format(formula))
    assert any(reason in said for said in suspects(words.format(formula.replace(old, new))))


@pytest.mark.parametrize(
    "text",
    [
        r"$$\sum_{i=1}^n c_k = n c_k$$",
        r"$$T = \sum_{i=1}^a \sum_{j=1}^b (m_i - m)^2$$",
        r"$$T = \sum_{j=1}^n a_i - b_j$$",
        r"$$D = \sum_{n=1}^N (w - w_{old})^2$$",
        r"$$T = \sum_{i=1}^n \xi \ithterm_k$$",
        r"$$V = c(Y_1, Y_1) + c(Y_1, Y_2) + \dots + c(Y_n, Y_n)$$",
        r"$$c = a_0 b_n + a_1 b_{n-1} + \dots + a_n b_0$$",
        r"$$N = 1 + 1 + \dots + 1$$",
        r"$$S = \begin{pmatrix} s_{11} & s_{12} \\ s_{12} & s_{22} \end{pmatrix}$$",
        r"$$B = \begin{pmatrix} a_{11} & a_{21} \\ a_{12} & a_{22} \end{pmatrix}$$",
        r"$$r_j = a_i x - b_i$$ where $i = \pi(j)$.",
        r"$$y = b_1 x_1 + b_2 x_2 + \dots + b_0$$",
        r"$$G = r_1 + r_2 + \dots + V_T$$",
        r"$$\tau = (s_1, s_2, \dots, a_T)$$",
        r"Fix a class $k$. The total is $$S = \sum_{i=1}^n \pi_k$$",
        r"Let $j$ be the parent of $i$. Define $$d_i = d_j + c_j$$",
        r"Define $$\beta_j = \rho_k / (1 + \rho_k), \quad j = k + 1$$",
        r"Define $$Z = \mathcal{N}(0, 1) - \mathcal{N}(0, 1)$$",
        r"Each term is at least the least: $$\sum_{i=1}^n x_i \ge \sum_{i=1}^n x_j$$",
        r"It would be wrong to write $$m = \sum_{i=1}^n x_k$$",
    ],
)
def test_what_only_looks_so_is_left_alone(text):
    assert not suspects(text)


def test_a_step_that_holds_only_by_a_premise_is_still_proofread():
    text = r"The weights satisfy $$2 a_i = \frac{e^{z_i}}{\sum_{j=1}^n e^{z_i}}$$"
    step = check_text(text + r" Hence $$4 a_i = 2 \cdot \frac{e^{z_i}}{\sum_{j=1}^n e^{z_i}}$$").steps[-1]
    assert (step.verdict, step.is_flagged) == ("unknown", True)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (r"The total is $3 \cdot 4 + 5 = 17$.", "17", "29"),
        (r"There are $5! = 120$ orders.", "120", "100"),
        (r"Let $n = 2 \cdot 3 = 6$.", "6", "11"),
        (r"The chance is $P(A) = 0.3 \cdot 0.4 = 0.12$.", "0.12", "0.14"),
        (r"The length is $\sqrt{50^2 + 50^2} = 70.7107$.", "70.7107", "22.3607"),
        (r"The slope is $\frac{d}{dx} x^3 = 3 x^2$.", "3 x", "2 x"),
        (r"Let $f = (a + b)^2 = a^2 + 2 a b + b^2$.", "+ 2", "- 2"),
        (r"Define $$L = (y - w x)^2 = y^2 - 2 w x y + w^2 x^2$$", "- 2", "+ 2"),
        (r"Let me expand: $$(a + b)^2 = a^2 + 2 a b + b^2$$", "+ 2", "- 2"),
        (r"Suppose $a > 0$, $$(a + b)^2 = (a + b) (a + b) = a^2 + 2 a b + b^2$$", "+ 2", "- 2"),
        (r"The step is $w - \eta (g + c w) = (1 - \eta c) w - \eta g$.", "1 -", "1 +"),
        (r"$$\frac{1}{3} \simeq 0.33$$", "0.33", "0.66"),
    ],
)
def test_working_in_a_sentence_or_a_definition_is_checked(text, old, new):
    assert not any(step.is_flagged for step in check_text(text).steps)
    assert any(step.is_flagged for step in check_text(text.replace(old, new)).steps)


@pytest.mark.parametrize(
    "text",
    [
        r"The share is $\frac{1}{4} = 25$ percent.",
        r"The total is $3 \cdot 4 = 12 + 5 = 17$.",
        r"In binary the sum is $1 + 1 = 10$.",
        r"The mean is $7.5 \cdot 0.1 + 10 \cdot 0.9 = 9.75\%$.",
        r"The share is $1 - 2.000/1.000.000 = 99.8\%$.",
        r"The condition is $w^2 + a w = 2 a w$.",
        r"One epoch has $50000/128 = 391$ batches.",
        r"The total is $$N = 50000/128 = 391$$",
        r"The output has size $7/2 = 3$ after pooling.",
        r"The memory is $4 \times 1024 = 4$ KiB.",
        r"Why is $1/2 + 1/3 = 2/5$ wrong?",
        r"The third is $\frac{2}{3} = 0.66$.",
    ],
)
def test_loose_arithmetic_is_no_slip(text):
    assert not any(step.is_flagged for step in check_text(text).steps)
