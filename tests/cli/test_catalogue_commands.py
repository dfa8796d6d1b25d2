"""`proofs check`, `show` and `list`, as a user runs them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from proofs.catalogue import registry
from proofs.cli import check_files, main
from tests.catalogue.test_checking import forged, square

ROOT = Path(__file__).parents[2]


@pytest.fixture
def proofs(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def proofs(*arguments):
        try:
            code = main(arguments)
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return proofs


def in_a_process(*arguments, env=(), **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=os.environ | dict(env), cwd=ROOT, timeout=120, **streams)


def test_the_table(proofs):
    code, out, err = proofs("check", "hw-4.1.1", "exam-2.4", "exam-1.4", "--trials", "0", "--replay", "-j1")
    assert (code, err) == (0, "")
    assert [line.split() for line in out.splitlines()[:4]] == [
        ["id", "source", "verdict", "sympy", "numeric", "refuted"],
        ["kmeans.distance-to-any-point", "hw-4.1.1", "proved", "agrees", "-", "1/1"],
        ["perceptron.boundary", "exam-2.4", "skipped"],
        ["learning.semi-supervised-assumptions", "exam-1.4", "explained"],
    ]
    assert "1 proved, 1 explained, 1 skipped. Proofs replayed: 1." in out


def test_json_from_several_processes():
    arguments = "check", "hw-4.1.1", "adaboost.half-error", "exam-2.4", "--json", "--trials", "10", "-j2"
    run = in_a_process("-m", "proofs", *arguments)
    assert (run.returncode, run.stderr) == (0, b"")
    half, lemma, boundary = json.loads(run.stdout)["results"]
    assert (lemma["sources"], lemma["verdict"], lemma["sympy"]["verdict"]) == (
        ["hw-4.1.1"],
        "proved",
        "agrees",
    )
    assert "inverse" in lemma["axioms"] and boundary["verdict"] == "computed"
    assert [variant["verdict"] for variant in half["twins"] + half["loose"]] == ["refuted", "refuted"]
    assert half["loose"][0]["counterexample"]["epsilon"] == "0"


def test_a_failing_claim_is_a_row_and_exit_code_1(proofs, monkeypatch):
    false = square(goal=lambda x: x**2 > 2, proof=forged)
    monkeypatch.setitem(registry.entries(), false.id, false)
    code, out, _ = proofs("check", "test", "exam-1.4", "--replay", "--trials", "0", "-j1")
    assert code == 1 and "the proof fails" in out and "1 explained, 1 failed" in out


def test_show(proofs):
    code, out, _ = proofs("show", "adaboost.half-error")
    assert code == 0
    for part in (
        "Assume 0 < ε < 1.",
        "Lemma A: ",
        "Proof",
        "Axioms: inverse",
        "Departures",
        "the looser version is refuted with m = 2",
    ):
        assert part in out


def test_show_opens_a_question_with_its_answer(proofs):
    out = proofs("show", "hw-1.2")[1]
    assert out.split("\n\n")[1] == "Answer. 2n." and out.index("vc.boxes (") < out.index("vc.boxes-lower (")


def test_show_defines_what_only_the_proof_uses(proofs):
    assert "Define b = " in proofs("show", "optimisation.backtracking-ends")[1]


def test_show_writes_worked_answers_without_latex(proofs):
    code, out, _ = proofs("show", "hw-2.6", "exam-2.5", "exam-3", "exam-1.4", "learning.razor-in-words")
    assert code == 0 and "7/48" in out and "57/8" in out and not set(out) & set("\\$")


def test_list(proofs):
    code, out, _ = proofs("list")
    assert code == 0 and [line.split()[0] for line in out.splitlines()[1:]] == list(registry.entries())
    entries = json.loads(proofs("list", "exam-1.1", "--json")[1])["entries"]
    assert [entry["kind"] for entry in entries] == ["theorem", "explained"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "adabost"], "did you mean adaboost?"),
        (["show", "vc.radom"], "did you mean vc.radon?"),
        (["list", "hw-9"], "'hw-9' is no"),
        (["check", "notes.tex"], "there is no file or folder 'notes.tex'"),
        (["check", "lectures/week1"], "there is no file or folder"),
        (["check", "--trials", "-1"], "at least 0"),
        (["check", "-j", "0"], "at least 1"),
        (["check", ".", "vc"], "separately"),
        (["show"], "required"),
        ([], "required"),
    ],
)
def test_a_wrong_call_exits_with_2(proofs, arguments, message):
    code, out, err = proofs(*arguments)
    assert (code, out) == (2, "") and message in err


def test_a_name_that_exists_is_a_path_and_no_topic(proofs, monkeypatch):
    Path("adaboost").mkdir()
    handed = []
    monkeypatch.setattr(check_files, "run", lambda _, paths: handed.append(paths) or 1)
    assert proofs("check", "adaboost")[0] == 1 and handed == [[Path("adaboost")]]


@pytest.mark.parametrize("option", [["--show"], ["--inline"], ["--macros", "notes.tex"]])
def test_an_option_for_files_needs_a_file(proofs, option):
    code, out, err = proofs("check", *option)
    assert (code, out) == (2, "") and f"{option[0]} is for your own files" in err


def test_help_loads_nothing_heavy():
    run = in_a_process("-X", "importtime", "-m", "proofs", "--help")
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.decode().splitlines()}
    assert run.returncode == 0 and "argparse" in loaded and not loaded & {"sympy", "z3", "numpy"}


def test_a_terminal_without_maths_signs():
    run = in_a_process("-m", "proofs", "show", "exam-4.4", env={"PYTHONIOENCODING": "ascii"})
    assert (run.returncode, run.stderr) == (0, b"") and b"mu" in run.stdout and rb"\u" not in run.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    run = in_a_process("-m", "proofs", "list", stdout=writing)
    os.close(writing)
    assert (run.returncode, run.stderr) == (141, b"")


def test_a_terminal_shows_progress_and_colour(proofs, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    _, out, err = proofs("check", "hw-4.1.1", "--trials", "0")
    assert "1/1" in err and "\x1b[32mproved" in out
