"""Matrix identities and signs for all sizes, each with a false twin that must not be confirmed."""

from types import SimpleNamespace

import pytest

from proofs import notation, verify
from proofs.notation import Ne, Scope, definite, det, identity, inverse, semidefinite, symmetric


def statement(given, claim):
    s = Scope()
    n, m = s.sizes("n m")
    names = SimpleNamespace(n=n, m=m, I=identity(n), J=identity(m), c=s.real("c"), t=s.real("t"))
    shapes = {"A": (n, n), "B": (n, n), "C": (n, n), "X": (n, m), "V": (m, n), "R": (m, m)}
    vars(names).update({name: s.matrix(name, *shape) for name, shape in shapes.items()})
    vars(names).update({name: s.vector(name, n) for name in "uvy"}, w=s.vector("w", m), z=s.vector("z", m))
    words = {
        **vars(notation),
        **vars(names),
        "inv": inverse,
        "regular": lambda *matrices: [Ne(det(matrix), 0) for matrix in matrices],
        "spd": lambda matrix: [symmetric(matrix), definite(matrix)],
        "psd": lambda matrix: [symmetric(matrix), semidefinite(matrix)],
    }
    for hypothesis in eval(f"[{given}]", words):
        s.given(hypothesis)
    return s.statement(eval(claim, words))


# The hypotheses, a true claim, and the part to change for a false one.
CASES = [
    ("*regular(A)", "Eq(inv(A) @ A @ u, u)", ", u)", ", v)"),
    ("*regular(A, B)", "Eq(inv(A @ B), inv(B) @ inv(A))", "inv(B) @ inv(A)", "inv(A) @ inv(B)"),
    ("*regular(A)", "Eq(inv(A.T), inv(A).T)", "inv(A).T", "inv(A)"),
    ("*regular(A, B)", "Eq(inv(A) - inv(B), inv(A) @ (B - A) @ inv(B))", "B - A", "A - B"),
    ("c > 0", "Eq(inv(X.T @ X + c * J) @ X.T, X.T @ inv(X @ X.T + c * I))", "+ c * I", "+ I"),
    (
        "*regular(A, R, inv(R) + V @ inv(A) @ X, A + X @ R @ V)",
        "Eq(inv(A + X @ R @ V), inv(A) - inv(A) @ X @ inv(inv(R) + V @ inv(A) @ X) @ V @ inv(A))",
        "inv(A) - ",
        "inv(A) + ",
    ),
    (
        "*regular(A), Ne(1 + v.T @ inv(A) @ u, 0)",
        "Eq(inv(A + u @ v.T), inv(A) - inv(A) @ u @ v.T @ inv(A) / (1 + v.T @ inv(A) @ u))",
        "inv(A) - ",
        "inv(A) + ",
    ),
    ("*regular(X.T @ X), Eq(X.T @ X @ w, X.T @ y)", "Eq(w, inv(X.T @ X) @ X.T @ y)", "Eq(w", "Eq(-w"),
    ("*regular(X.T @ X)", "Eq(trace(X @ inv(X.T @ X) @ X.T), m)", ", m)", ", n)"),
    ("Eq(X.T @ X, J)", "Eq(norm2(X @ w), norm2(w))", "X @ w), norm2(w", "X.T @ u), norm2(u"),
    ("Eq(X.T @ X, J)", "norm2(X.T @ u) <= norm2(u)", "<=", ">="),
    ("Eq(A.T @ A, I)", "Eq(A @ A.T, I)", "A @ A.T", "A @ A"),
    ("Eq(A.T @ A, I)", "Eq(det(A) ** 2, 1)", " ** 2", ""),
    ("Eq(A.T @ A, I)", "Eq(trace(A @ B @ A.T), trace(B))", "@ A.T", "@ A"),
    ("Eq(A @ u, c * u)", "Eq(A @ A @ A @ u, c**3 * u)", "c**3", "3 * c"),
    ("symmetric(A), Eq(A @ u, c * u), Eq(A @ v, t * v), Ne(c, t)", "Eq(u.T @ v, 0)", "u.T @ v", "u.T @ u"),
    ("", "Eq(det(A @ B.T), det(A) * det(B))", "*", "+"),
    ("*regular(A)", "Eq(det(A @ B @ inv(A) - c * I), det(B - c * I))", "B - c", "B + c"),
    ("*spd(A)", "Eq(log(det(inv(A))), -log(det(A)))", "-log", "log"),
    ("c > 0", "Eq(det(c * A), c**n * det(A))", "c**n", "c"),
    ("", "Eq(det(I + X @ V), det(J + V @ X))", "J + ", "J - "),
    (
        "*regular(A)",
        "Eq(det(A + u @ v.T), (1 + v.T @ inv(A) @ u) * det(A))",
        "v.T @ inv(A) @ u",
        "u.T @ inv(A) @ v",
    ),
    ("*regular(A)", "Eq(det(Matrix([[A, X], [V, R]])), det(A) * det(R - V @ inv(A) @ X))", "R - ", "R + "),
    ("*spd(A)", "Eq(gradient(log(det(A + 0 * B)), B), zeros(n, n))", "0 * B", "B"),
    ("det(A) > 0", "Eq(gradient(log(det(A)), A), inv(A).T)", "inv(A).T", "inv(A)"),
    ("*regular(A)", "Eq(gradient(u.T @ inv(A) @ v, A), -inv(A).T @ u @ v.T @ inv(A).T)", "-inv", "inv"),
    ("*spd(A)", "definite(inv(A))", "inv(A)", "-inv(A)"),
    ("*psd(A)", "semidefinite(X.T @ A @ X)", "semidefinite", "definite"),
    ("*psd(A), *psd(B)", "trace(A @ B) >= 0", ">=", ">"),
    ("c > 0", "definite(X.T @ X + c * J)", "+ c", "- c"),
    ("*spd(A)", "u.T @ A @ u + v.T @ inv(A) @ v >= 2 * (u.T @ v)", "2 *", "3 *"),
    ("Eq(X.T @ X @ z, X.T @ y)", "norm2(X @ w - y) >= norm2(X @ z - y)", ">=", "<="),
    ("c > 0", "u.T @ v <= c * norm2(u) / 2 + norm2(v) / (2 * c)", "(2 * c)", "(4 * c)"),
    ("", "Eq(frobenius_norm(A @ B @ C) ** 2, trace(C.T @ B.T @ A.T @ A @ B @ C))", "C.T @ B.T", "B.T @ C.T"),
    ("Eq(A.T @ A, I)", "Eq(det(A @ diag(u) @ A.T), det(diag(u)))", "det(diag(u))", "det(diag(v))"),
    ("", "Eq(cos(2 * t), 1 - 2 * sin(t) ** 2)", "1 - ", "1 + "),
    ("", "Eq(det(Matrix([[cos(t), -sin(t)], [sin(t), cos(t)]])), 1)", "-sin", "sin"),
]


@pytest.mark.parametrize(("given", "claim"), [case[:2] for case in CASES])
def test_a_true_claim_is_confirmed(given, claim):
    assert verify(statement(given, claim)).theorem is not None


@pytest.mark.parametrize(("given", "claim", "old", "new"), CASES)
def test_its_false_twin_is_refuted(given, claim, old, new):
    assert old in claim
    assert verify(statement(given, claim.replace(old, new))).verdict == "refuted"
