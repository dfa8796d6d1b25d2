"""`proofs audit KIND FOLDER`."""

import json

import pytest

from proofs.cli import main
from tests.audit.test_interfaces import STANDARD

RIGHT = f"import numpy as np\n{STANDARD}"
FILES = {
    "right.py": f"import random\n{RIGHT}",
    "wrong.py": RIGHT.replace("range(n_iter)", "range(n_iter - 1)"),
    "dies.py": "import os\ndef kmeans(X, k):\n    os._exit(3)",
    "hangs.py": "def kmeans(X, k):\n    while True: pass",
    "huge.py": "x = 1\n" * 200_000,
    "cut.ipynb": '{"cells": [',
    "random.py": "",
    "report.pdf": "",
    "team/main.py": "from shared import np\n" + STANDARD,
    "team/shared.py": "import numpy as np\nopen('absent.csv')",
    "team/.ipynb_checkpoints/main-checkpoint.py": "",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, few_inputs):
    few_inputs[0] = 100
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def test_each_submission_costs_only_its_own_row(capsys):
    assert main(["audit", "kmeans", "class", "--json", "--timeout", "0.5"]) == 1
    report = json.loads(capsys.readouterr().out.replace("\\\\", "/"))
    rows = {row["file"].removeprefix("class/"): row for row in report["submissions"]}
    assert {name: row["outcome"] for name, row in rows.items()} == {
        "cut.ipynb": "not loaded",
        "dies.py": "not audited",
        "hangs.py": "not audited",
        "huge.py": "not loaded",
        "random.py": "not audited",
        "right.py": "passed",
        "team/main.py": "passed",
        "wrong.py": "failed",
    }
    assert [name for name, row in rows.items() if row["passed"]] == ["right.py", "team/main.py"]
    assert "still running after 0.5 s at hangs.py:2" in rows["hangs.py"]["error"]
    assert rows["wrong.py"]["findings"][0]["input"]["n_iter"] == 1
    assert report["left_out"] == ["class/report.pdf", "class/team/shared.py"]


@pytest.mark.parametrize(
    ("name", "code"), [("right.py", 0), ("random.py", 1), ("cut.ipynb", 2), ("no.py", 2)]
)
def test_one_file_gives_json_whatever_becomes_of_it(capsys, name, code):
    assert main(["audit", "kmeans", f"class/{name}", "--json"]) == code
    (row,) = json.loads(capsys.readouterr().out)["submissions"]
    assert (row["passed"], bool(row["error"])) == (not code, bool(code))


def test_a_folder_without_code_is_refused(capsys, tmp_path):
    (tmp_path / "empty").mkdir()
    assert main(["audit", "kmeans", "empty"]) == 2
    assert "there is no .py or .ipynb file in empty" in capsys.readouterr().err
