"""Finding the algorithm in a script or notebook, and reading its interface."""

import json

import pytest

from proofs import AuditFailure, audit
from proofs.empirical.audit import search
from tests.audit.interfaces import LLOYD, PROGRAMS

STANDARD = (
    LLOYD
    + """
def kmeans(X, centers, n_iter):
    for _ in range(n_iter):
        centers, _ = update(X, centers)
    return centers
"""
)
INPUT = {"X": [[0], [1], [5]], "centers": [[0], [1]], "n_iter": 2}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, few_inputs):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(search, "_SHRINK_SECONDS", 0)
    return tmp_path


def script(folder, source):
    (folder / "mine.py").write_text(f"import numpy as np\n{source}")
    return "mine.py"


def notebook(folder, *sources):
    cells = [{"cell_type": "markdown", "source": "# K-means"}]
    cells += [{"cell_type": "code", "source": source.splitlines(keepends=True)} for source in sources]
    (folder / "mine.ipynb").write_text(json.dumps({"nbformat": 4, "cells": cells}))
    return "mine.ipynb"


@pytest.mark.parametrize("name", PROGRAMS)
def test_right_code_passes_and_its_reading_is_given(folder, few_inputs, name):
    program = PROGRAMS[name]
    few_inputs[0] = {"seeding": 100, "mixture": 2}.get(program.kind, 20)
    report = audit(program.kind, script(folder, program.source))
    assert program.reading in report.reading
    assert len(report.untested) == program.untested


@pytest.mark.parametrize("name", [name for name, program in PROGRAMS.items() if program.slip])
def test_no_reading_hides_a_slip(folder, few_inputs, name):
    program = PROGRAMS[name]
    few_inputs[0] = 2 if program.kind == "mixture" else 20
    assert program.slip[0] in program.source
    with pytest.raises(AuditFailure) as failure:
        audit(program.kind, script(folder, program.source.replace(*program.slip)))
    assert not any(finding.claim.startswith("audit.") for finding in failure.value.report.findings)


def test_a_notebooks_demonstrations_do_not_stop_it(folder):
    (folder / "kept.png").touch()
    cells = (
        "%matplotlib inline\n!pip install seaborn\nimport numpy as np, absent_module\nimport seaborn as sns",
        "X = np.load('absent.npy')\nsns.scatterplot(X)\nwhile True: pass",
        "this is not Python",
        STANDARD.replace("    return centers", "    open('kept.png', 'w').write('x')\n    return centers"),
        "kmeans = kmeans(X, X[:3], 10)\nraise SystemExit",
    )
    assert audit("kmeans", notebook(folder, *cells), on=INPUT).reading.startswith(
        "kmeans(X, centers, n_iter)"
    )
    assert (folder / "kept.png").read_text() == ""


def test_an_exception_is_located_in_the_students_cell(folder):
    name = notebook(folder, "import numpy as np", STANDARD.replace("return centers", "return np.stack([])"))
    with pytest.raises(AuditFailure, match=r"raised ValueError: .* at mine.ipynb, cell 3:9\."):
        audit("kmeans", name, on=INPUT)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def logistic(X, y, lr=0.1, n_iter=9):\n    return X[0]", "no function or class for K-means"),
        ("def cluster(X, k):\n    return centroids", "raised NameError: .* at mine.py:3"),
        ("def kmeans(X, k):\n    return X.nothing", r"kmeans\(X, k\) raised AttributeError: .* at mine.py:3"),
        (
            "import absent\ndef kmeans(X, centers, n_iter):\n    return absent.fit(X)",
            "at mine.py:4, after ModuleNotFoundError: No module named 'absent' at mine.py:2",
        ),
        (
            "scale = fetch_scale()\ndef kmeans(X, k):\n    return X[:k] * scale",
            "after the top-level code at mine.py:2 was left out",
        ),
        ("def kmeans(X, k:\n", r"SyntaxError: .* at mine.py:2"),
    ],
)
def test_code_that_cannot_be_run_is_not_called_wrong(folder, source, message):
    with pytest.raises(ValueError, match=message):
        audit("kmeans", script(folder, source))


def test_the_standard_interface_must_return_its_result(folder):
    source = STANDARD.replace("centers, _ =", "centers[:], _ =").replace("return centers", "print(centers)")
    with pytest.raises(AuditFailure, match="well-formed"):
        audit("kmeans", script(folder, source), on=INPUT)


def test_a_named_function_is_adapted_and_outlives_a_failed_demonstration(folder):
    source = STANDARD.replace("return centers", "return _, centers") + "np.load('absent.npy')"
    assert audit("kmeans", script(folder, source) + ":kmeans", on=INPUT).reading.endswith("result[1]")
