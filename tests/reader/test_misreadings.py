"""Text that invites a wrong verdict: by a condition that is easy to miss, or a name with two meanings."""

import pytest

from proofs.reader import check_text

XY = r"Let $x, y \in \R$. "
FAM = r"Let $n \in \N$, $x_1, \dots, x_n \in \R$ and $y_1, \dots, y_n \in \R$. "
RV = r"Let $X, Y$ be random variables. "
VEC = r"Let $d \in \N$, $u, v \in \R^d$ and $A, B \in \R^{d \times d}$. "
F = r"Let $f : \R \to \R$. "
POSITIVE = "Let $x > 0$. "
ABS = " $$|x| = x$$"


def check(text):
    return check_text(text, "notes.tex" if r"\[" in text and r"\\[" not in text else "notes.md")


def verdicts(text):
    return " ".join(step.verdict for step in check(text).steps)


@pytest.mark.parametrize(
    "text",
    [
        F + r"Assume $f(z) > 0$ for all $z \in \R$ such that $z > 0$. $$f(-1) > 0$$",
        FAM + r"Assume $x_i = 0$ for all $i$ such that $y_i > 0$. $$x_1 = 0$$",
        FAM + r"Assume $x_i = 0$ for $i = 1, \dots, n$ with $y_i > 0$. $$x_1 = 0$$",
        FAM + r"Assume $x_i = 0$ where $y_i > 0$. $$x_1 = 0$$",
        FAM + r"Assume for all $i$ with $y_i > 0$ that $x_i = 0$. $$x_1 = 0$$",
        FAM + r"Assume $x_i \le x_j$ where $i < j$. $$x_1 = x_n$$",
        FAM + r"Assume $x_i = 0$, $i \ge 2$. $$x_1 = 0$$",
        FAM + r"Assume $x_i = 0$, $i \in \{2, \dots, n\}$. $$x_1 = 0$$",
        FAM + r"Define $z_i = 1$ for $i = 1, \dots, n$ where $y_i = 1$. $$y_1 = 1$$",
        VEC + r"Assume $A_{ij} = 0$, $i \ne j$. $$\operatorname{tr}(A) = 0$$",
        XY + r"Assume for $y > 0$ that $x > 0$." + ABS,
        XY + r"Assume $$x > 0 \quad \text{if} \quad y > 0.$$" + ABS,
        XY + r"Assume $$x > 0 \tag{if $y > 0$}$$" + ABS,
        XY + r"Assume $x \ne 0, y$ and $z > 0$. $$y > 0$$",
        XY + r"Let $z \in \R$, $$(x + z)^2 = x^2 + z^2$$ Then $x z = 0$.",
        RV + r"Assume $X \stackrel{d}{=} Y$. $$E[X Y] = E[X^2]$$",
        r"Let $X$ be a random variable. Let $X \in [0, 1]$. $$E[X^2] = E[X]^2$$",
        r"Let $n, d \in \N$ and $X, Y \in \R^{n \times d + 1}$. $$X^\top Y = Y$$",
        POSITIVE + r"Now let $x < 0$. Then $|x| = x$.",
        POSITIVE + r"Now let $x$ be any real number." + ABS,
        POSITIVE + r"Let now $x \in \R$." + ABS,
        XY + r"Assume $x > 0$. Now assume instead $x < 0$." + ABS,
        XY + r"Define $z = x$. Now define $z = y$. $$z = x$$",
        XY + r"Define $f(x) = x^2$. Define the function $f(x) = x^3$. $$f(-1) = 1$$",
        XY + r"Define $z = x$. Redefine $z = y$. $$z = x$$",
        XY + r"Assume $x$ is a random variable. $$\operatorname{Var}(x) = 0$$",
        XY + r"Suppose $x \sim N(0, 1)$. $$\operatorname{Var}(x) = 0$$",
        r"Let $n \in \N$ and $x_1, \dots, x_n > 0$. Let $x_1, x_2 \in \R$. $$x_1 > 0$$",
    ],
)
def test_what_the_context_does_not_grant_is_not_proved(text):
    assert check(text).steps[-1].verdict != "proved"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $n \in \N$ and $p_i \in \R$ for $i = 1, \dots, n$ with $p_i > 0$. $$p_n > 0$$", "proved"),
        (
            r"Let $a_i, b_i \in \R$ for $i = 1, \dots, 3$, with $a_i > 0$ and $\sum_i b_i = 1$. $$a_1 > 0$$",
            "proved",
        ),
        (FAM + r"Assume that $x_i > 0$ and that $y_i > 0$. $$x_1 y_1 > 0$$", "proved"),
        (VEC + r"$$\nabla_u \|u\|^4 = 4 \|u\|^2 u$$", "proved"),
        (r"Let $x_1, x_2 > 0$. " + FAM + r"$$x_1 > 0$$ $$\sum_{i=1}^1 x_i = x_1$$", "conditional proved"),
        (
            FAM + r"Assume $x_i > 0$. Let $x \in \R^n$. $$x_1 > 0$$ $$\|x\|^2 = \sum_i x_i^2$$",
            "refuted proved",
        ),
        (
            r"Let $x_0, x_1, x_2 > 0$. Let $x \in \R^2$. $$\|x\|^2 = x_1^2 + x_2^2$$ $$x_0 > 0$$",
            "proved proved",
        ),
        (FAM + r"Let $y_i = 2 x_i$. Let $y_i = x_i^2$. $$y_1 = 2 x_1$$ $$y_1 = x_1^2$$", "refuted proved"),
        (
            r"<!-- Let $x > 0$. --> Let $x$ be a rate. $$x > 0$$ Let $x$ be a root. $$x > 0$$",
            "proved conditional",
        ),
        (
            POSITIVE + r"$$|x| = x \quad \forall x \in \R$$ $$|x| \ge x \quad \forall x \in \R$$",
            "refuted proved",
        ),
        (
            POSITIVE + r"$$|x| = x \quad \text{for } x < 0$$ $$|x| = x \quad \text{for } x > 0$$",
            "unknown proved",
        ),
        (POSITIVE + r"For all $x \in \R$," + ABS, "refuted"),
        (r"Let $k \in \{0, 1\}$. $$k^2 = k \quad \text{for } k = 1, \dots, 5$$", "refuted"),
        (r"Let $n \in \N$. Assume $2^n \ge n^2$. $$2^n \ge n^2 \quad \text{for all } n$$", "unknown"),
        (XY + r"Define $f(x) = x^2$. $$\frac{df}{dx}(x) = 2x$$ $$\frac{df}{dx}(y) = 2y$$", "proved unread"),
        (r"Let $x, y > 0$. $$\log{x \cdot y} = \log x + \log y$$", "proved"),
        (FAM + r"$$\sum_{i=1, j=1}^n x_i y_j = \sum_i x_i \sum_j y_j$$", "proved"),
        (
            VEC + r"$$(u^T A u)^T = u^T A^T u$$ Let $T \in \N$. $$(u^T A u)^T = u^T A^T u$$",
            "proved conditional",
        ),
        (
            XY + r"$$x + x = 2x \qquad -y - y = -2y$$ $$x = x + y \qquad -y = x$$",
            "proved proved unknown refuted",
        ),
        (XY + r"$$x + x = 2x \ \ \ y + y = 2y \;\; (3)$$ $$(3) \quad x + x = 2x$$", "proved proved proved"),
        (XY + r"Solving for $y$, $$y = 2x \le x$$", "refuted"),
        (XY + r"Define $L = x^2$. $$L := y^2$$ $$L = x^2$$", "refuted"),
        (XY + r"Now let $x$ grow. We define the loss of $y$ below. We get" + ABS, "unknown"),
        (XY + r"~~Assume $x > 0$.~~" + ABS, "refuted"),
        (XY + r"\sout{Assume $x > 0$.} \[|x| = x\]", "refuted"),
        (XY + r"\newif\ifa \ifa Assume $x > 0$. \fi \[|x| = x\]", "refuted"),
        (XY + r"\newif\ifa \atrue \ifa Assume $x > 0$. \else Assume $x < 0$. \fi \[|x| = x\]", "proved"),
        (XY + r"\def\s{x} \begin{proof} \def\s{y} \[\s = y\] \end{proof} \[\s = y\]", "proved unknown"),
        (XY + r"\providecommand{\le}{>} \[x \le x\]", "proved"),
        (XY + "<!-- skip -->\n# Next\n$$x = 1$$", "refuted"),
    ],
)
def test_what_is_meant_is_what_is_read(text, expected):
    assert verdicts(text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (r"$$\sqrt 16 = 4$$", "braces"),
        (XY + r"$$x + x = 2x \quad \text{by algebra} \quad + 1$$", "belongs"),
        (XY + r"$$x + x &= 2x && /2$$", "belongs"),
        (XY + r"$$x + x = 2x$$ Next, $y + y$ is $$= 2x$$", "missing"),
        (XY + r"$$y \nleq y + 1$$", "not a relation"),
        (XY + r"$$\highlight{x = x + 1}$$", r"\highlight"),
    ],
)
def test_a_step_with_two_readings_is_unread(text, reason):
    step = check(text).steps[-1]
    assert (step.verdict, reason in step.reason) == ("unread", True), step


@pytest.mark.parametrize(
    "text",
    [
        r"$$\max_{0 < x < 2} x = 1$$",
        FAM + r"$$x_{i+n} = x_i + 1$$",
        XY + r"$$f^{-1}(x + y) = f^{-1}(x) + f^{-1}(y)$$",
        XY + r"Assume $2y = x$. $$\frac{d}{dx} y^2 = 0$$",
        XY + r"Assume $x^2 + y^2 = 1$. $$\frac{dy}{dx} = 0$$",
        XY + r"Define $L = x^2 + 1$. $$2 L(0) = 0$$",
    ],
)
def test_a_step_that_needs_what_is_not_known_stays_unknown(text):
    assert verdicts(text) == "unknown"


@pytest.mark.parametrize(
    "text",
    [
        r"$$x + x = 2x \quad \text{which gives} \quad x = x + 1$$",
        r"$$x + x &= 2x && \text{by (1)} & x &= x + 1$$",
        r"$$x + x &= 2x \\ \text{by symmetry } x &= x + 1$$",
        r"Let us expand: $$x = x + 1$$",
        r"$$\fbox{$x = x + 1$}$$",
        r"$$x + 1 &lt; x$$",
        r"\\[ x = x + 1 \\]",
        r"\newcommand{\a}{x} $$\a = x + 1$$",
        r"**Claim 2 (Jensen).** $x = x + 1$.",
        r"Therefore for all $x$ and $y$ $x = x + 1$.",
        r"\[ x = x \] \begin{claim} $x = x + 1$. \end{claim}",
        r"\[ x = x \] Then \ensuremath{x = x + 1}.",
        r"\[ x = x \] \begin{IEEEeqnarray}{rCl} x &=& x + 1 \end{IEEEeqnarray}",
        r"\[ x = x \] \begin{empheq}[box=\fbox]{align} x &= x + 1 \end{empheq}",
    ],
)
def test_a_slip_is_not_dropped(text):
    example = check(XY + text).steps[-1].counterexample
    assert abs(int(example.left) - int(example.right)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Assume that x is positive." + ABS,
        "Now assume $x$ is positive." + ABS,
        "Assume that\n\n1. $x > 0$\n2. $y > 0$\n\n" + ABS,
        "**Assumption 1.** $x > 0$." + ABS,
        r"\begin{assumption} $x > 0$. \end{assumption} \[|x| = x\]",
        "Assuming $x > 0$, we go on." + ABS,
        "Now fix any $x > 0$. Then $|x| = x$.",
        r"WLOG $x \ge y$. Then $\max(x, y) = x$.",
        "**Case 1:** $x > 0$.\n\nWe get" + ABS,
        "\n### Case $x > 0$\n" + ABS,
        r"\paragraph{Case $x > 0$.} \[|x| = x\]",
        r"\item[$x > 0$:] Here it is easy. We get \[|x| = x\]",
        ABS + " ($x > 0$).",
        r"$$|x| = x \;\; x > 0$$",
        r"$$|x| \overset{x > 0}{=} x$$",
        r"$$|x| = x \quad \text{($x$ positive)}$$",
        r"$$|x| = x \quad \text{($x > 0$)}$$",
        r"$$|x| = x \tag{$x > 0$}$$",
        r"$$|x| = x \quad \text{(x positive)}$$",
        r"$$x \stackrel{\text{set}}{=} 0$$",
        "Then $y = 2x$ implies $x + y = 3x$.",
        "Then with $y = 2x$ we get $x + y = 3x$.",
        "Setting this to zero gives $$2x - 2 = 0.$$ So $$2x = 2.$$ Hence $x = 1$.",
        "If $x > 0$, then $$|x| = x.$$ Hence $|x| - x = 0$.",
        "The minimiser satisfies $$2x - 2 = 0$$",
        "The derivative must be zero: $$2x = 0$$",
        "Let $x > 0$ and $y > 0$. Let $x < y$. $$x^2 < y^2$$",
        r"Let $p \in (0, 1)$. Let $p \ne 1/2$. $$p > 0$$",
        r"$$\frac{d}{dx}(x^2) \cdot x = 2x^2$$",
        r"$$\frac{d}{dx} x^2 \cdot \frac{d}{dx} x^3 = 6x^3$$",
        FAM + r"$$\prod_i x_i \prod_i y_i = \prod_i x_i y_i$$",
        FAM + r"$$\max_i x_i \cdot \max_j y_j = \max_j y_j \cdot \max_i x_i$$",
        FAM + r"$$2 \sum_{j > i} x_i x_j + \sum_k x_k^2 = (\sum_k x_k)^2$$",
        FAM + r"$$\sum_t (x_{t+1} - x_t) = \sum_t x_{t+1} - \sum_t x_t$$",
    ],
)
def test_what_may_well_be_true_as_it_is_meant_is_not_flagged(text):
    assert not any(step.is_flagged for step in check(XY + text).steps)
