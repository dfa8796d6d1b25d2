"""The usual index letters also name real numbers."""

import pytest

from tests.check.labelled import CONFIRMED, last

ITERATES = r"Let $w_t$ be the iterates, and $S = \sum_t w_t$. "


@pytest.mark.parametrize(
    "text",
    [
        r"For all $0 \le t \le 1$, $$t^2 = t$$",
        r"For $0 < t < 1$, $$t^2 = t + 5$$",
        r"For $0 \le k \le 1$, $$k^2 = k$$",
        r"For $0 \le t \le T$, $$t^2 \ge t$$",
        r"For $0 \le s \le t$, $$s^2 \ge s$$",
        r"For all $t \ge 0$, $$t^2 \ge t$$",
        r"For all $k > 0$, $$k \ge 1$$",
        r"For all $L > 0$, $$1/L \le 1$$",
        r"For all $t > 0$, $$2^t \ge 1 + t$$",
        r"For $0 \le t \le 1$, $$(t a + (1-t) b)^2 = t a^2 + (1-t) b^2$$",
        ITERATES + r"For $0 \le t \le 1$, $$t^2 = t$$",
        ITERATES + r"Let $0 \le t \le 1$. $$t^2 = t$$",
        ITERATES + r"For all $t > 0$, $$t^2 \ge t$$",
        ITERATES + r"Let $t > 0$. $$t^2 \ge t$$",
        ITERATES + r"If $0 \le t \le 1$, then $$t^2 = t$$",
        ITERATES + r"Then $$t^2 = t, \quad 0 \le t \le 1$$",
        ITERATES + r"Then $$t^2 = t,$$ where $0 \le t \le 1$.",
        ITERATES + r"For $t \in [0, 1]$, $$t^2 = t$$",
        r"Let $0 \le t \le 1$. $$t^2 x_t = t x_t$$",
        r"For $0 \le t \le 1$, $$t^2 x_t = t x_t$$",
        r"Let $S = \sum_{k=1}^K a_k$. Let $k > 0$. $$\frac{1}{k^2} \le \frac{1}{k}$$",
        r"Let $S = \sum_{k=1}^m a_k$. Let $m > 0$ be the modulus of convexity. $$m^2 \ge m$$",
        r"Let $S = \sum_{l=1}^L a_l$. Let $L > 0$ be the Lipschitz constant. $$1/L \le 1$$",
        r"Let $S = \sum_{t=1}^T a_t$. Let $T > 0$ be the temperature. $$1/T \le 1$$",
        r"Let $S = \sum_{k=1}^K a_k$. For all $k > 0$, $$\frac{1}{k^2} \le \frac{1}{k}$$",
        r"$$\max_{0 \le t \le 1} t (1 - t) = 0$$",
    ],
)
def test_what_holds_only_at_whole_values_is_not_confirmed(text):
    assert last(text).verdict not in CONFIRMED


@pytest.mark.parametrize(
    "text",
    [
        r"$$\max_{0 \le t \le 1} t (1 - t) = \frac14$$",
        r"$$\max_{0 \le t \le 3} t (3 - t) = \frac94$$",
        r"$$\max_{1 \le k \le 3} k (3 - k) = 2$$",
        r"$$\min_{n \ge 1} (n^2 - 3n) = -2$$",
        r"$$\min_{k \ge 1} (k^2 - 3k) = -2$$",
        ITERATES + r"Let $t > 0$. $$t^2 \ge t$$",
    ],
)
def test_what_holds_in_one_of_the_two_readings_is_not_refuted(text):
    assert last(text).verdict != "refuted"


@pytest.mark.parametrize(
    "text",
    [
        r"$$\max_{1 \le t \le T} a_t \ge a_1$$",
        r"For $0 \le t \le 1$, $$(t a + (1-t) b)^2 \le t a^2 + (1-t) b^2$$",
        r"For all $k \ge 1$, $$2^k \ge k + 1$$",
        ITERATES + r"For $0 \le t \le 1$, $$t^2 \le t$$",
        r"For $0 \le t \le \pi$, $$t^2 \le \pi t$$",
        r"For $1 \le t \le T$, $$a_t^2 \le \sum_{s=1}^T a_s^2$$",
    ],
)
def test_a_true_step_over_a_range_is_confirmed(text):
    assert last(text).verdict in CONFIRMED


@pytest.mark.parametrize(
    "context", [r"For all $n \ge 0$,", "Let $n$ count the mistakes. It may be zero. Then"]
)
def test_a_limit_starts_at_zero_where_the_text_says_so(context):
    assert last(rf"{context} $$\sum_{{i=1}}^n 1/i \ge 1$$").verdict not in CONFIRMED


def test_a_law_that_is_called_a_function_of_its_variable_is_still_summed():
    total = r"\sum_{x \in \mathcal{X}}"
    text = f"The mass $p$ is a function of $x$. $${total} 2 p(x) = 2 {total} p(x)$$"
    assert last(text).verdict in CONFIRMED
