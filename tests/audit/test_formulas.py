"""`proofs audit notes.tex:LABEL file.py:function`."""

import numpy as np
import pytest

from proofs import AuditFailure, audit
from proofs.cli import main
from proofs.empirical.audit import search

NOTES = r"""
Let $X \in \mathbb{R}^{n \times d}$, $y \in \{-1, 1\}^n$, $w \in \mathbb{R}^d$, $\lambda > 0$ and $\eta > 0$.
Let $J(w) = \|Xw - y\|^2 + \lambda \|w\|^2$.
\begin{equation} \nabla J(w) = 2 X^\top (Xw - y) + 2 \lambda w \label{eq:grad} \end{equation}
\[ w \leftarrow w - \eta \nabla J(w) \tag{7} \]
\begin{equation} \|w\| \le 3 \label{bound} \end{equation}
Let $x_1, \dots, x_n \in \mathbb{R}^d$ and $p_i = 1 / (1 + e^{-y_i w^\top x_i})$.
\begin{align}
  L &= -\sum_{i=1}^n \log p_i \label{loss} \\
  w &\leftarrow w + \eta y_i x_i \label{update}
\end{align}
Let $f : \mathbb{R}^d \to \mathbb{R}$ be differentiable and $\theta_t, v_t \in \mathbb{R}^d$.
\begin{equation}\label{momentum}\begin{aligned}
  v_{t+1} &= \beta v_t + \nabla f(\theta_t + v_t) \\
  \theta_{t+1} &= \theta_t - \eta v_{t+1}
\end{aligned}\end{equation}
"""
MARKDOWN = r"""
Let $\Sigma \in \mathbb{R}^{d \times d}$ be symmetric positive definite, and $u \in \mathbb{R}^d$.

$$ q = u^\top \Sigma^{-1} u $$ {#eq-form}

Let $x_1, \dots, x_n \in \mathbb{R}^d$, $\mu_1, \dots, \mu_K \in \mathbb{R}^d$ and $c_i \in \{1, \dots, K\}$.

$$ J = \sum_{i=1}^n \|x_i - \mu_{c_i}\|^2 $$
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, few_inputs):
    (tmp_path / "n.tex").write_text(NOTES)
    (tmp_path / "n.md").write_text(MARKDOWN)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def gradient(X, y, w, lam):
    return 2 * X.T @ (X @ w - y) + 2 * lam * w


def momentum(theta, v, grad_f, beta, lr):
    v = beta * v + grad_f(theta + v)
    return theta - lr * v, v


@pytest.mark.parametrize(
    ("formula", "function", "reading"),
    [
        ("n.tex:eq:grad", lambda w, X, y, λ: (0, gradient(X, y, w, λ)), "is result[1]"),
        ("n.tex:7", lambda w, X, y, lam, eta: w - eta * gradient(X, y, w, lam), "X: n×d"),
        ("n.tex:loss", lambda p: -np.log(p + 1e-9).sum(), "(p: n)"),
        ("n.tex:update", lambda w, x, y, eta: w + eta * y * x, "x=x[i]: d, y=y[i]"),
        ("n.tex:momentum", momentum, "grad_f: a function"),
        (
            "n.md:eq-form",
            lambda u, Sigma: (np.linalg.solve(np.linalg.cholesky(Sigma), u) ** 2).sum(),
            "Σ ≻ 0",
        ),
        ("n.md:8", lambda X, mu, c: ((X - mu[c]) ** 2).sum(), "indices count from 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_right_code_passes(formula, function, reading):
    report = audit(formula, function)
    assert reading in report.reading and report.inputs >= 12


@pytest.mark.parametrize(
    ("formula", "function", "claim"),
    [
        ("n.tex:eq:grad", lambda X, y, w, lam: X.T @ (X @ w.reshape(-1, 1) - y), "audit.well-formed"),
        (
            "n.tex:momentum",
            lambda theta, v, g, beta, eta: momentum(theta, v, lambda _: g(theta), beta, eta),
            "",
        ),
    ],
    ids=["broadcast", "gradient at another point"],
)
def test_wrong_code_fails(monkeypatch, formula, function, claim):
    monkeypatch.setattr(search, "_SHRINK_SECONDS", 0)
    with pytest.raises(AuditFailure, match=claim or "formula.agrees"):
        audit(formula, function)


def test_a_disagreement_is_shrunk_and_its_snippet_reproduces_it(folder):
    (folder / "mine.py").write_text(
        "def loss(X, y, w, lam): return ((X @ w - y) ** 2).sum() + lam * w @ w\n"
        "def gradient(X, y, w, lam): return 2 * X.T @ (X @ w - y) + lam * w"
    )
    with pytest.raises(AuditFailure) as failure:
        audit("n.tex:eq:grad", "mine.py")
    (finding,) = failure.value.report.findings
    assert finding.input == {"X": [[0]], "y": [1], "w": [1], "lam": 1}
    assert finding.sides == {"returned": [1], "expected": [2]}
    with pytest.raises(AuditFailure, match=r"expected: \[2\]"):
        exec(finding.snippet)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("n.tex:grad", "n.tex has no label grad; did you mean eq:grad?"),
        ("n.tex:bound", "must be an equation or an update"),
        ("absent.tex:a", "absent.tex: it cannot be opened"),
        ("n.tex:eq:grad", "f has no parameter for lambda, and the formula has nothing called penalty"),
    ],
)
def test_what_cannot_be_matched_exits_2(folder, capsys, formula, message):
    (folder / "mine.py").write_text("def f(X, y, w, penalty): pass")
    assert main(["audit", formula, "mine.py:f"]) == 2
    assert message in capsys.readouterr().err


def test_a_harsh_audit_finds_a_cap_that_plain_inputs_stay_under(few_inputs):
    def capped(w, x, y, eta):
        return np.clip(w + eta * y * x, -100, 100)

    assert audit("n.tex:update", capped).passed
    with pytest.raises(AuditFailure, match=r"formula\.agrees"):
        audit("n.tex:update", capped, harsh=True)
