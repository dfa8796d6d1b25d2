"""`proofs audit` and `proofs.audit`, as a user meets them."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import strategies as st

from proofs import AuditFailure, audit
from proofs.cli import main
from proofs.empirical.audit import kmeans
from proofs.empirical.audit.kind import Family

LLOYD = """
import os, sys
import numpy as np

print("loading"); os.write(1, b"loading"); os.write(2, b"loading")

def lloyd(X, centers, n_iter, middle=np.mean):
    print("{"); os.write(1, b"}"); print("\\ud800", file=sys.stderr)
    for _ in range(n_iter):
        labels = ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
        for k in set(labels):
            centers[k] = middle(X[labels == k], axis=0)
    return centers

def medians(X, centers, n_iter):
    return lloyd(X, centers, n_iter, np.median)

def not_a_number(X, centers, n_iter):
    return centers * np.nan

def rude(X, centers, n_iter):
    raise ValueError("\\x1b[2J[bold]")

limit = 3
"""
INPUT = {"X": [[0], [1], [5]], "centers": [[0]], "n_iter": 1}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(LLOYD)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        kmeans, "KIND", replace(kmeans.KIND, benign=(replace(kmeans.KIND.benign[0], count=20),))
    )
    return tmp_path


def as_json(capfd, *arguments):
    code = main(["audit", "kmeans", *arguments, "--json"])
    out, err = capfd.readouterr()
    assert not err
    return code, json.loads(out, parse_constant=pytest.fail)


def test_right_code_exits_0_and_its_prints_go_nowhere(capfd):
    code, report = as_json(capfd, "mine:lloyd", "--seed", "5")
    assert (code, report["passed"], report["seed"], report["findings"]) == (0, True, 5, [])
    statuses = {claim["id"]: claim["status"] for claim in report["claims"]}
    assert (statuses["kmeans.descent"], statuses["kmeans.iteration-count"]) == ("held", "not reached")


def test_a_finding_is_small_and_its_snippet_reproduces_it(capfd, monkeypatch):
    inputs = st.lists(st.integers(0, 3), min_size=1).map(
        lambda xs: {"X": np.array(xs, dtype=float)[:, None], "centers": np.zeros((1, 1)), "n_iter": 1}
    )
    monkeypatch.setattr(kmeans, "KIND", replace(kmeans.KIND, benign=(Family(inputs, 20),)))
    code, report = as_json(capfd, "mine.py:medians")
    finding = report["findings"][0]
    assert (code, finding["claim"]) == (1, "kmeans.step-definition")
    assert len(finding["input"]["X"]) == 3
    assert finding["sides"]["returned"] != finding["sides"]["expected"]

    monkeypatch.chdir("..")
    with pytest.raises(AuditFailure) as failure:
        exec(finding["snippet"])
    again = failure.value.report.findings[0]
    assert (again.claim, again.sides) == (finding["claim"], finding["sides"])


def test_shrinking_drops_whole_features_and_points(monkeypatch):
    large = {"X": np.arange(60.0).reshape(20, 3) ** 2, "centers": np.eye(3), "n_iter": 5}
    monkeypatch.setattr(kmeans, "KIND", replace(kmeans.KIND, benign=(Family(st.just(large), 1),)))
    with pytest.raises(AuditFailure) as failure:
        audit("kmeans", "mine.py:not_a_number")
    smallest = failure.value.report.findings[0].input
    assert (np.shape(smallest["X"]), np.shape(smallest["centers"]), smallest["n_iter"]) == ((1, 1), (1, 1), 1)


def test_nan_is_valid_json(capfd):
    code, report = as_json(capfd, "mine.py:not_a_number")
    assert (code, report["findings"][0]["sides"]["returned"]) == (1, [["nan"]])


def test_an_exceptions_words_stay_text(capfd):
    assert main(["audit", "kmeans", "mine.py:rude"]) == 1
    assert r"It raised ValueError: \x1b[2J[bold] at mine.py:22" in capfd.readouterr().out


@pytest.mark.parametrize(
    ("target", "source", "message"),
    [
        ("mine.py:", "", "expected a script, a notebook, file.py:function"),
        ("absent.py:f", "", "there is no file absent.py"),
        ("absent:f", "", "No module named 'absent'"),
        ("mine.py:loyd", "", "did you mean lloyd?"),
        ("mine.py:limit", "", "not a function"),
        ("other.py:f", "def f(:", "SyntaxError"),
        ("other.py:f", "import sys; sys.exit(0)", "SystemExit: 0 at other.py:1"),
        ("other.py:f", "import os; os._exit(3)", "exit code 3"),
        ("other.py:f", "while True: pass", "still loading"),
    ],
)
def test_what_cannot_be_loaded_exits_2(capfd, folder, target, source, message):
    (folder / "other.py").write_text(source)
    timeout = "0.05" if "while" in source else "3"
    assert main(["audit", "kmeans", target, "--json", "--timeout", timeout]) == 2
    out, err = capfd.readouterr()
    assert message in err and message in json.loads(out)["error"]


def test_a_file_finds_its_neighbours_and_its_package(folder):
    package = folder / "work" / "course"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "mine.py").write_text(LLOYD)
    (package / "neighbour.py").touch()
    (package / "week 1.py").write_text("import neighbour\nfrom .mine import lloyd")
    assert audit("kmeans", "work/course/week 1.py:lloyd", on=INPUT).passed


def test_a_lambda_fails_a_test_with_the_finding():
    with pytest.raises(AssertionError, match=r"returned: \[\[0\]\]\s+expected: \[\[2\]\]") as failure:
        audit("kmeans", lambda X, centers, n_iter: centers, on=INPUT)
    assert pickle.loads(pickle.dumps(failure.value)).report == failure.value.report


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("k-means", {}, "one of kmeans, seeding"),
        ("kmeans", {"timeout": 0}, "positive number"),
        ("kmeans", {"on": {"X": [[0]]}}, "needs X, centers, n_iter"),
        ("kmeans", {"on": INPUT | {"centers": [[0, 0]]}}, r"centers must have shape \(k, d\)"),
        ("kmeans", {"on": INPUT | {"n_iter": 0}}, "at least 1"),
        ("perceptron", {"on": {"X": [[0], [1]], "y": [0, 1]}}, "both -1 and 1"),
    ],
)
def test_bad_arguments_are_refused(kind, options, message):
    with pytest.raises(ValueError, match=message):
        audit(kind, "mine.py:lloyd", **options)
