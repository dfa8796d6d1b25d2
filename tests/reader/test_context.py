"""What context sentences say, and how far they reach, by the verdicts under them."""

import pytest

from proofs.decide import decide
from proofs.reader import check_text

REAL = r"Let $x, y \in \mathbb{R}$. "
FAMILY = r"Let $n \in \mathbb{N}$ and $a_1, \dots, a_n \in \mathbb{R}$. "
VECTOR = r"Let $d \in \mathbb{N}$ and $w \in \mathbb{R}^d$. "


def verdicts(text):
    return " ".join(step.verdict for step in check_text(text).steps)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $x \in (0, 1]$. $$x > 0$$ $$x \le 1$$ $$x < 1$$", "proved proved refuted"),
        (r"Let $x \in [0, \infty)$. $$x \ge 0$$ $$x > 0$$", "proved refuted"),
        (r"Let $n \in \mathbb{N}$, $k \in \mathbb{Z}$. $$n \ge 1$$ $$k \ge 0$$", "proved refuted"),
        (r"Let $y \in \{\pm 1\}$. $$y^2 = 1$$ $$y = 1$$", "proved refuted"),
        (r"Let $k \in \{1, \dots, K\}$, where $K \in \mathbb{N}$. $$k \le K$$ $$k < K$$", "proved refuted"),
        (r"Let $x, y > 0$. $$x y > 0$$", "proved"),
        (r"Let $0 < x < y < 1$. $$x y < x$$", "proved"),
        (r"Let $x > 0$ and $y \ge x$. $$y > 0$$", "proved"),
        (r"Let $n \in \mathbb{N}$ with $n \ne 1$. $$n \ge 2$$", "proved"),
        (r"Let $e > 5$ and $\pi < 0$. $$e^2 > 25$$ $$\pi > 3$$", "proved refuted"),
        (r"Let $\eta \in (0, 1/L]$ and $L > 0$. $$\eta L \le 1$$", "proved"),
        (FAMILY + r"Let $b_i > 0, \quad i = 1, \dots, n$. $$b_n > 0$$", "proved"),
        (FAMILY + r"Define $a_1 = 2$. $$a_1 = 2$$ $$a_n = 2$$", "proved refuted"),
        (
            FAMILY + r"Assume $a_i < a_j$ for $1 \le i < j \le n$. $$a_1 \le a_n$$ $$a_1 < a_n$$",
            "proved refuted",
        ),
        (FAMILY + r"Let $k \in \{1, \dots, n\}$. $$\frac{\partial}{\partial a_k} \sum_i a_i = 1$$", "proved"),
        (FAMILY + r"$$a_{\max} = \max_i a_i$$ $$a_\text{last} = a_N$$", ""),
        (REAL + r"Define $z = 2x$. Define $f(x) = z$. $$f(1) = 2$$", "conditional"),
        (REAL + r"Define $z = 2x$. $$z = 2x \quad \forall x \in \mathbb{R}$$", "proved"),
        (REAL + r"Define $L(x, y) = x y$. $$\frac{\partial L}{\partial x} = y$$", "proved"),
        (REAL + r"Define $u = x^2$ and $L = u^2$. $$\frac{dL}{du} \frac{du}{dx} = \frac{dL}{dx}$$", "proved"),
        (VECTOR + r"Define $g(w) = \sum_j w_j$ and $s(w) = 2 w$. $$g(2 w) = s(g(w))$$", "proved"),
        (REAL + r"$$|x| = x \tag{if $x > 0$}$$ $$|x| = x \tag{by Jensen}$$", "proved unknown"),
        (r"Let $x > \pi$. $$x > 3$$", "proved"),
        (r"Let $x \in \mathbb{R}$ and let $y = 2x$. $$y - x = x$$", "proved"),
        (REAL + r"Define $L = u^2$, where $u = x - y$. $$L = (y - x)^2$$", "proved"),
        (REAL + r"Define $f(x, t) = x t$. $$f(y, 2) = 2 y$$ $$f(y, 2) = 2 x$$", "proved refuted"),
        (REAL + r"Define $$u = x, \quad v = 2 u.$$ $$v = 2 x$$", "proved"),
        (REAL + r"Define \begin{align} u &= x \\ v &= u \\ &+ y. \end{align} $$v = x + y$$", "proved"),
        (REAL + r"Assume $x \in [1, 2]$. $$x \ge 1$$", "proved"),
        (REAL + r"Suppose that $$x > y.$$ $$x \ge y$$", "proved"),
        (REAL + "Assume $x > 0$\n\n$$x > 1$$", "refuted"),
        (r"Let $X$ be a random variable with $\mathbb{E}[X] = 0$. $$\mathbb{E}[X + 1] = 1$$", "proved"),
        (r"Let $X$ and $Y$ be random variables. Assume $X \ge Y$. $$\mathbb{E}[X - Y] \ge 0$$", "proved"),
        (r"Let $X_1, \dots, X_3$ be random variables. $$\mathbb{E}[X_1] = \mathbb{E}[X_2]$$", "refuted"),
        (VECTOR + r"Let $h : \mathbb{R}^d \to \{-1, 1\}$. $$h(w)^2 = 1$$ $$h(w) = 1$$", "proved refuted"),
        (
            VECTOR + r"Let $h_t : \mathbb{R}^d \to [0, 1]$ for $t = 1, \dots, d$. $$h_1(w) \le 1$$",
            "proved",
        ),
        (
            REAL + r"Let $f : \mathbb{R} \to \mathbb{R}$. Assume $f(t) \ge t$ for all $t \in \mathbb{R}$. "
            r"$$f(x) \ge f(x) - 1$$ $$f(x) \ge x + 1$$",
            "proved refuted",
        ),
        (VECTOR + r"Define $L(w) = \|w\|^2$. $$L(2 w) = 4 L(w)$$ $$\nabla_w L(w) = 2 w$$", "proved proved"),
        (VECTOR + r"Let $w_j \ge 0$ for $j = 1, \dots, d$. $$\sum_j w_j^2 = \|w\|^2$$", "proved"),
        (
            VECTOR + r"Let $f : \mathbb{R}^d \to \mathbb{R}$. Assume $\nabla f(w) = 0$. "
            r"$$\|w - \nabla f(w)\| = \|w\|$$ $$\nabla f(2 w) = 0$$ $$f(w) = f(2 w)$$",
            "conditional unknown unknown",
        ),
        (
            VECTOR + r"Define $L(w) = \|w\|^2$. $$\nabla L(3 w) = 6 w$$ $$\nabla L(3 w) = 18 w$$",
            "proved refuted",
        ),
        (VECTOR + r"Assume $w_j \ge 0$. $$\sum_j w_j \ge 0$$", "proved"),
        (VECTOR + r"Let $w_0 \in \mathbb{R}$. $$w_0 = w_1$$", "unknown"),
        (VECTOR + r"Assume $w \ne 0$. $$w = 0$$ $$w = 2 w$$", "refuted refuted"),
        (VECTOR + r"$$\frac{\partial}{\partial w_j} \|w\|^2 = 2 w_j$$", "proved"),
        (VECTOR + r"$$\frac{\partial}{\partial w_1} \|w\|^2 = 2 w_1$$", "proved"),
        (VECTOR + r"$$\frac{\partial}{\partial w_{d+1}} \|w\|^2 = 1$$", "unknown"),
        (FAMILY + r"Assume $a_i > 0$ for all $i$. $$a_n > 0$$", "proved"),
        (FAMILY + r"Assume $a_1, \dots, a_n > 0$. $$a_i > 0$$", "proved"),
        (FAMILY + r"Assume $a_i > 0$ for $2 \le i \le n$. $$a_i > 0$$", "refuted"),
        (FAMILY + r"Assume $$a_i > 0 \quad \text{for } i = 2, \dots, n.$$ $$a_1 > 0$$", "refuted"),
        (FAMILY + "Assume\n$$a_i > 0$$\n\nfor $i = 2, \\dots, n$. $$a_1 > 0$$", "refuted"),
        (FAMILY + r"Assume $a_{i+1} \ge a_i$. $$a_{i+1} - a_i \ge 0$$ $$n = 1$$", "proved refuted"),
        (FAMILY + r"Assume $a_i \ne a_j$ for all $i, j$ with $i \ne j$. $$n = 1$$", "refuted"),
        (FAMILY + r"Assume $a_i \ne a_j$ for all $i \ne j$. $$n = 1$$", "refuted"),
        (FAMILY + r"Let $a_i > 0$. $$\sum_i a_i > 0$$", "proved"),
        (FAMILY + r"Let $a_1 = 0$. $$a_1 = 0$$ $$a_n = 0$$", "proved refuted"),
        (FAMILY + r"Define $b_i = 2 a_i$. $$\sum_k b_k = 2 \sum_k a_k$$", "proved"),
        (FAMILY + r"Define $S_n = \sum_i a_i$. $$S_n = \sum_{j=1}^n a_j$$", "conditional"),
        (FAMILY + r"Define $n_k = k$ for $k = 1, \dots, n$. $$n_k \le n$$", "proved"),
        (FAMILY + r"Define $b_i = a_i$ for $i = 2, \dots, n$. $$b_1 = a_1$$", "unknown"),
        (FAMILY + r"$$\sum_{j \ne i} a_j = \sum_j a_j - a_i$$", "proved"),
        (FAMILY + r"$$\sum_{i : a_i > 0} a_i \log a_i = \sum_{j : a_j > 0} a_j \log a_j$$", "proved"),
        (FAMILY + r"$$\sum_{i=n+1}^{n} a_i + \prod_{i=3}^{1} a_i = 1$$", "proved"),
        (FAMILY + r"Assume $a_1 = 0$. $$a_i = 0 \quad \text{for } i = 1, \dots, 1$$", "proved"),
        (FAMILY + r"$$i \le n, \quad i = 1, \dots, n$$", "proved"),
        (FAMILY + r"Hence $i \ge 2$ for $i = 2, \dots, n$.", "proved"),
        (r"Let $x \in \mathbb{R}$. $$x^0 = 1$$ $$\log(-x^2) = \log(-x^2)$$", "proved unknown"),
    ],
)
def test_what_a_sentence_says(text, expected):
    result = check_text(text)
    assert " ".join(step.verdict for step in result.steps) == expected, result


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# A\nLet $x > 0$.\n## B\n$$x > 0$$\n# C\n$$x > 0$$", "proved conditional"),
        ("Let $x > 0$.\n# A\nLet $x < 0$. $$x < 0$$\n# B\n$$x > 0$$", "proved proved"),
        (REAL + "$$x > 0$$ Assume $x > 0$.", "refuted"),
        (r"Let $x > 0$. $$x^3 > 0$$ Let $x \in \mathbb{R}$. $$x^3 > 0$$", "proved refuted"),
        (REAL + r"Assume $x < y$. Let $x \in \mathbb{R}$. $$x < y$$", "unknown"),
        (REAL + r"Define $z = 2x$. Let $x \in \mathbb{R}$. $$z = 2x$$", "unknown"),
        (REAL + r"Define $z = x$. Define $z = y$. $$z = y$$ $$z = x$$", "proved refuted"),
        (r"Let $x > 0$. Let $x = -1$. $$x < 0$$", "proved"),
        (r"Let $x > 0$ and $y \in \mathbb{R}$. Let $x = y$. $$y > 0$$", "unknown"),
        (FAMILY + r"Assume $n \le 1$. Let $n \in \mathbb{N}$. $$n = 1$$", "refuted"),
        (r"Let $x > 0$. Let $x$ be the rate. $$x > 0$$", "proved"),
        (r"Let $n \in \mathbb{N}$. Let $n > 1$. $$n \ge 2$$", "proved"),
        (r"Assume $x \in [0, 1]$. <!-- forget --> $$x \ge 0$$", "refuted"),
        (REAL + "<!-- skip --> Suppose $$x = 1.$$ $$x = 2$$", "unknown"),
        (r"Let $x > 0$. Let $x$ be any integer. $$x > 0$$", "refuted"),
        (r"Let $x \in \mathbb{R}$. Let $x \in \mathbb{C}$. $$x^2 \ge 0$$", "unread"),
        (REAL + "Assume $x > 0$. $$|x| = x$$ <!-- forget --> $$|x| = x$$", "proved refuted"),
        (REAL + "Assume $y > 0$. Assume $0 < x < 1$. <!-- forget --> $$y > 0$$ $$x < 1$$", "proved refuted"),
        (REAL + "Assume $x > 0$ or $y > 0$. <!-- forget --> $$x > 0$$", "unknown"),
        (REAL + "<!-- skip -->\n$$x = 1$$\n\n$$x = 2$$", "refuted"),
        (REAL + "<!-- Assume $x > 0$. -->\n$$|x| = x$$", "proved"),
        (REAL + "$$|x| = x$$ <!-- Assume $x > 0$. --> $$|x| = x$$", "refuted proved"),
        (REAL + "Assume $x > 0$. Assume $x < 0$. $$x = x$$ <!-- forget --> $$x > 0$$", "unknown proved"),
        (REAL + r"$$x = 1$$ $$x + 1 = 2$$", "refuted refuted"),
        (r"Assume $x > 0$. $$|x| = x$$ $$x > 1$$", "proved refuted"),
        (r"Assume $n > 0$. $$|n| = n$$ $$n^2 \ge n$$", "proved unknown"),
        (r"Let $x \in \mathbb{R}^d$. $$\|x\|^2 \ge 0$$", "proved"),
    ],
)
def test_how_far_context_reaches(text, expected):
    assert verdicts(text) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        r"Assume $x > 0$ or $y > 0$.",
        r"Assume $x > 0$ for some $y$.",
        r"Assume $0 \le x, y \le 1$.",
        r"Assume $x \approx y$.",
    ],
)
def test_unread_context_adds_nothing_and_stops_refutation(sentence):
    result = check_text(f"{REAL}{sentence}\n\n$$x > 0$$\n\n$$x = x$$")
    assert [notice.kind for notice in result.notices] == ["unread context"]
    assert [step.verdict for step in result.steps] == ["unknown", "proved"]
    assert result.steps[0].counterexample and result.steps[0].advice


@pytest.mark.parametrize(
    "text",
    [
        r"$$|x| = x \quad \text{for positive } x$$",
        r"$$|x| = x \quad \text{if $x > 0$}$$",
        r"$$|x| = x \text{ when } x > 0$$",
        r"$$|x| = x \quad (x > 0)$$",
        r"$$|x| = x, \qquad x \ge 0$$",
        r"$$|x| = x \quad \forall x > 0$$",
        r"$$x > 0 \implies |x| = x$$",
        r"$$x = 1 \text{ or } x \ne 1$$",
        r"$$2x - 1 \overset{!}{=} 0$$",
        r"$$|x| = x$$ where $x$ is positive.",
        r"$$|x| = x$$ for $x > 0$.",
        r"If $x$ is positive, then $$|x| = x.$$",
        r"For $x > 0$, $$|x| = x.$$",
        r"At $x = 0$ we get $$e^x = 1.$$",
        r"Setting this to zero, $$2x - 1 = 0,$$ so $$x = 1/2.$$",
        "We set the derivative equal to zero.\n\n$$2x - 1 = 0$$",
        r"Then $|x| = x$ if $x > 0$.",
        r"Hence $x > 0$ or $x \le 0$.",
        r"Thus $x < x$ is impossible.",
        r"$$e = y - x$$",
        r"$$z = x + y$$",
    ],
)
def test_what_has_a_condition_or_may_be_no_claim_is_not_flagged(text):
    assert not any(step.is_flagged for step in check_text(REAL + text).steps)


@pytest.mark.parametrize(
    "text",
    [
        r"$$|x| = x \qquad \text{(by the triangle inequality)}$$",
        r"$$|x| \overset{(a)}{=} x \tag{3}$$",
        r"For the second term, $$|x| = x.$$",
        r"Since $x^2 \ge 0$, $$|x| = x.$$",
        r"**Claim.** $|x| = x$.",
    ],
)
def test_a_reason_does_not_shield_a_slip(text):
    assert verdicts(REAL + text) == "refuted"


def test_an_assumption_that_ties_two_names_is_not_differentiated_as_a_constant():
    assert verdicts(REAL + r"Assume $y = x^2$. $$\frac{d}{dx} (x y) = y$$") == "refuted"
    assert verdicts(REAL + r"Assume $y = x^2$. $$\frac{d}{dx} (x y) = 3 y$$") == "proved"


def test_a_step_is_offered_an_earlier_one_about_its_parts_however_far_back(monkeypatch):
    offered = []

    def spy(statement, known):
        offered.append([decision.statement.conclusion for decision in known])
        return decide(statement)

    monkeypatch.setattr("proofs.check.confirming.decide", spy)
    filler = "".join(f"$${k} = {k}$$" for k in range(20))
    check_text(rf"{REAL} $$x^2 \ge 0$$ $$x^2 < 0$$ {filler} $$x^2 + 1 > 0$$")
    assert [repr(step) for step in offered[-1] if step.free] == ["x² ≥ 0"]


def test_a_contradiction_is_reported_once():
    result = check_text(REAL + "Assume $x > 1$ and $x < 0$. $$x = x$$ $$x = y$$")
    assert [step.verdict for step in result.steps] == ["unknown", "unknown"]
    assert [notice.kind for notice in result.notices] == ["contradiction"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$$\sqrt{2} = 1.414$$", "conditional"),
        (r"$$\sqrt{2} \approx 1.414$$", "proved"),
        (r"$$\frac{1}{3} = 0.33$$", "conditional"),
        (r"$$\frac{1}{3} = 0.43$$", "refuted"),
        (r"$$\frac{1}{4} = 0.25$$", "proved"),
        (r"Exactly, $$\frac{1}{16} = 0.06$$", "unknown"),
        (REAL + r"$$e^x \approx 1 + x$$", ""),
    ],
)
def test_a_correctly_rounded_decimal_is_right(text, expected):
    assert verdicts(text) == expected
