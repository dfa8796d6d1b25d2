"""Steps of probability and statistics that lean on what their field leaves unsaid."""

import pytest

from tests.check.labelled import CONFIRMED, assert_confirmed_unlike_its_twin, last_step

PARTITION = r"Let $A_1, \dots, A_n$ be a partition of the sample space."
SAMPLE = r"Let $X_1, \dots, X_n$ be iid with mean $\mu$ and variance $\sigma^2$."
MODEL = r"Assume $y = X\beta + \epsilon$ with $\epsilon \sim N(0, \sigma^2 I)$."
FACTORS = (
    r"Here $z \in \R^k$ is a hidden random variable, $\epsilon \in \R^d$ and $\Lambda \in \R^{d \times k}$."
    r" Let $z \sim N(0, I)$ and $\epsilon \sim N(0, \Psi)$, where $\epsilon$ and $z$ are independent."
)
TWO_CASES = r"p(x \mid y = 1) p(y = 1) + p(x \mid y = 0) p(y = 0)"
RETURN = r"Let $v(s) = E[G_t \mid S_t = s]$."
MOVE = r"\sum_a \pi(a|s) \sum_{s', r} p(s', r|s, a)"


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        (
            "By Bayes' rule,",
            r"P(B_j \mid A) = \frac{P(A \mid B_j) P(B_j)}{\sum_{i=1}^n P(A \mid B_i) P(B_i)}",
            "P(B_j)}",
            "P(A)}",
        ),
        ("", r"P(T) = P(T \mid D) P(D) + P(T \mid \bar D) P(\bar D)", r"P(\bar D)", "P(D)"),
        (r"Let $X \sim Bin(n, p)$.", r"P(X \ge 1) = 1 - P(X = 0)", r"\ge 1", r"\ge 2"),
        (r"Let $X \sim Pois(\lambda)$.", r"P(X \le 1) = P(X = 0) + P(X = 1)", r"\le 1", r"\le 2"),
        ("", r"P(a < X \le b) = F(b) - F(a)", "- F", "+ F"),
        (
            r"Let $y = X\beta + \epsilon$ with $E[\epsilon] = 0$.",
            r"E[y \mid X] = X\beta",
            r"= X\beta",
            r"= 2X\beta",
        ),
        ("", r"\text{tr}((X^T X)^{-1} X^T X) = \text{tr}(I_p)", r"= \text", r"= 2 \text"),
        ("", r"\nabla_w E_{x,y}[(w^T x - y)^2] = E_{x,y}[2 x x^T w - 2 x y]", "- 2 x y", "+ 2 x y"),
        (
            "",
            r"(x - a)^T \nabla^2 f(a) (x - a) = x^T \nabla^2 f(a) x - 2 x^T \nabla^2 f(a) a"
            r" + a^T \nabla^2 f(a) a",
            "- 2",
            "+ 2",
        ),
        ("", r"\text{Beta}(t \mid a, b) = \frac{t^{a-1} (1 - t)^{b-1}}{B(a, b)}", "{a-1}", "a"),
        (PARTITION, r"P(B) = \sum_{j=1}^n P(B \cap A_j)", "j=1", "j=2"),
        (PARTITION, r"P(B) = \sum_{j=1}^n P(B \mid A_j) P(A_j)", r"B \mid A_j", r"A_j \mid B"),
        ("", r"p(C_k \mid x) = \frac{p(x \mid C_k) p(C_k)}{\sum_j p(x \mid C_j) p(C_j)}", "p(C_j)", "p(C_k)"),
        ("The label is binary.", f"p(x) = {TWO_CASES}", "p(y = 0)", "p(y = 1)"),
        (r"Let $y \in \{0, 1\}$.", r"p(y = 0 \mid x) = 1 - p(y = 1 \mid x)", "1 -", "1 +"),
        ("", r"p(x; \phi, \mu) = \sum_{z=1}^k p(x \mid z; \mu) p(z; \phi)", r"x \mid z", r"z \mid x"),
        ("", r"p(x^{(i)}) = \sum_{z^{(i)} = 1}^k p(x^{(i)}, z^{(i)})", ", z^{(i)})", r" \mid z^{(i)})"),
        ("", r"p(y = k \mid x) \propto p(x \mid y = k) p(y = k)", " p(y = k)", ""),
        ("", r"p(x \| y) = \frac{p(y \| x) p(x)}{p(y)}", "{p(y)}", "{p(x)}"),
        ("", r"E[Y] = E[Y \mid A] P(A) + E[Y \mid A^c] P(A^c)", "P(A^c)", "P(A)"),
        ("", r"\text{Var}(Y \mid X = x) = E[Y^2 \mid X = x] - (E[Y \mid X = x])^2", "] - (", "] + ("),
        ("", r"\text{Cov}(aX + b, cY + d) = a c \, \text{Cov}(X, Y)", "a c", "a"),
        ("", r"P(X > x) = 1 - F(x)", "1 - ", ""),
        ("", r"\Phi(z) - \Phi(-z) = 2 \Phi(z) - 1", "- 1", "+ 1"),
        (
            "",
            r"E[(\hat\theta - \theta)^2] = \text{Var}(\hat\theta) + \text{Bias}(\hat\theta)^2",
            ") + ",
            ") - ",
        ),
        ("", r"E[(Y - f(X))^2] = E[(Y - E[Y|X])^2] + E[(E[Y|X] - f(X))^2]", "] + E", "] - E"),
        (
            r"Write $y = f(x) + \epsilon$ with $E[\epsilon] = 0$ and $\text{Var}(\epsilon) = \sigma^2$.",
            r"E[(y - \hat f(x))^2] = \sigma^2 + \text{Var}(\hat f(x)) + (E[\hat f(x)] - f(x))^2",
            r"\sigma^2 +",
            r"\sigma +",
        ),
        (SAMPLE, r"\text{Var}(\bar X_n) = \sigma^2 / n", "/ n", "/ n^2"),
        (
            SAMPLE,
            r"E\left[\prod_{i=1}^n e^{t X_i}\right] = \prod_{i=1}^n E[e^{t X_i}]",
            r"= \prod",
            r"= \sum",
        ),
        (SAMPLE, r"P(X_1 \le x, \dots, X_n \le x) = \prod_{i=1}^n P(X_i \le x)", r"\prod", r"\sum"),
        (MODEL, r"(X^T X)^{-1} X^T \text{Var}(y) X (X^T X)^{-1} = \sigma^2 (X^T X)^{-1}", "^2", "^4"),
        (MODEL, r"\nabla_\beta \|y - X\beta\|^2 = -2 X^T (y - X\beta)", "-2", "2"),
        (
            FACTORS,
            r"\Lambda E[z z^T] \Lambda^T + E[\epsilon \epsilon^T] = \Lambda \Lambda^T + \Psi",
            r"+ \P",
            r"- \P",
        ),
        (
            rf"{FACTORS} We recall that $z \sim N(0, I)$.",
            r"E[z z^T] \Lambda^T + E[z \epsilon^T] = \Lambda^T",
            "= ",
            "= 2",
        ),
        (
            "",
            r"KL(N(\mu, \sigma^2) \| N(0, 1)) = \frac12 (\mu^2 + \sigma^2 - 1 - \log \sigma^2)",
            "- 1",
            "+ 1",
        ),
        ("", r"KL(p \| (p + q)/2) = \sum_x p(x) \log \frac{2 p(x)}{p(x) + q(x)}", "2 p(x)", "p(x)"),
        (
            "",
            r"\sum_{t=2}^T \log \frac{q(x_{t-1} \mid x_0)}{q(x_t \mid x_0)}"
            r" = \log \frac{q(x_1 \mid x_0)}{q(x_T \mid x_0)}",
            "x_1",
            "x_2",
        ),
        (
            RETURN,
            rf"E[R_{{t+1}} + \gamma G_{{t+1}} \mid S_t = s] = {MOVE} [r + \gamma v(s')]",
            "v(s')",
            "v(s)",
        ),
        ("", rf"E[R_{{t+1}} + \gamma v(S_{{t+1}}) \mid S_t = s] = {MOVE} [r + \gamma v(s')]", "[r +", "[r -"),
        ("Let $Y = a X + b$. Then", r"f_Y(y) = \frac{1}{|a|} f_X((y - b)/a)", r"\frac{1}{|a|}", "|a|"),
        (
            r"Let $\beta \in \R^p$.",
            r"\mathcal{N}(\beta; m, \Lambda^{-1})"
            r" = \sqrt{\frac{|\Lambda|}{(2\pi)^p}} \exp\left(-\frac12 (\beta - m)^T \Lambda (\beta - m)"
            r"\right)",
            r"-\frac12",
            r"\frac12",
        ),
    ],
)
def test_a_step_is_confirmed_and_its_twin_is_not(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


@pytest.mark.parametrize(
    ("context", "step"),
    [
        (r"Let $A_1, \dots, A_n$ be events.", r"P(B) = \sum_{j=1}^n P(B \cap A_j)"),
        ("There are three classes, and no longer two classes.", f"p(x) = {TWO_CASES}"),
        (r"Let $y \in \{0, 1, 2\}$ be the label. Logistic regression will not do.", f"p(x) = {TWO_CASES}"),
        ("", r"p(z \le k) = \sum_{l=1}^k p(z = l) = 1"),
        (
            r"Let $\hat f$ be fitted to the same $\epsilon$, with $E[\epsilon] = 0$.",
            r"E[\epsilon \hat f(x)] = 0",
        ),
        ("Let $t$ be a random time.", r"E[t X] = t E[X]"),
        (r"Let $Y = 2X$, where $X$ has the distribution function $F$.", r"P(Y \le y) = F(y)"),
        (
            r"The vector $\beta$ has a prior. Let $E[\epsilon] = 0$.",
            r"\text{Var}(\beta + \epsilon) = \text{Var}(\epsilon)",
        ),
        (r"Let $x = \mu + \sigma \epsilon$ with $E[\epsilon] = 0$.", r"E[x - \mu \mid x] = 0"),
        (r"Let $x$ have mean $\theta$.", r"\nabla_\theta E_x[\theta x] = E_x[x]"),
        (r"Let $X$ be a random variable with mean $\theta$.", r"\frac{d}{d\theta} E[\theta X] = E[X]"),
        (r"Let $A_1, \dots, A_n$ be events.", r"\frac{P(A_j)}{\sum_{i=1}^n P(A_i)} = P(A_j)"),
    ],
)
def test_a_custom_yields_to_the_text(context, step):
    assert last_step(context, step).verdict not in CONFIRMED


@pytest.mark.parametrize(
    ("context", "step"),
    [
        (
            r"Let $X \sim N(\mu, \sigma^2)$. Its density is",
            r"f(x) = \frac{1}{\sqrt{2\pi}\sigma} e^{-(x-\mu)^2/\sigma^2}",
        ),
        (
            r"Let $X \sim N(\mu, \sigma^2)$ and let $Y = e^X$. Then",
            r"f_Y(y) = \frac{1}{\sqrt{2\pi\sigma^2}} e^{-(\log y - \mu)^2/(2\sigma^2)}",
        ),
        (PARTITION, r"P(B) = \sum_{j=1}^n P(A_j \mid B) P(A_j)"),
    ],
)
def test_a_slip_is_caught(context, step):
    assert last_step(context, step).is_flagged


def test_a_precision_that_is_only_mentioned_leaves_the_normal_density_as_it_is():
    step = r"\mathcal{N}(x; 0, \sigma^2) = \frac{1}{\sqrt{2\pi\sigma^2}} e^{-x^2/(2\sigma^2)}"
    context = r"The model can also be parametrised as before, using the precision $\tau$."
    assert_confirmed_unlike_its_twin(context, step, "(2", "(4")
