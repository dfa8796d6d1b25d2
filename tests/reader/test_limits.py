"""Other people's files: what is refused, and what stays out of reach."""

import os

import pytest

from proofs.reader import DocumentError, check_file, check_text, limits, read_file, read_text

REAL = r"Let $x \in \mathbb{R}$, $n \in \mathbb{N}$ and $A \in \mathbb{R}^{n \times n}$. "


@pytest.mark.parametrize(
    ("side", "reason"),
    [
        pytest.param("{" * 200 + "x" + "}" * 200, "nested more than 50", id="braces"),
        pytest.param("(" * 200 + "x" + ")" * 200, "nested more than 50", id="brackets"),
        pytest.param("9" * 301, "300 digits", id="digits"),
        pytest.param("x + " * 1500 + "x", "2,000 signs", id="formula"),
        pytest.param("x+" * 2500 + "x", "4,000 signs", id="row"),
        pytest.param("x" * 30_001, "30,000 characters", id="display"),
        pytest.param(r"\sum_{i=1}^n " * 13 + "x", "12 deep", id="sums"),
        pytest.param(r"\operatorname{tr}(" + "A " * 30 + ")", "12 deep", id="matrices"),
        pytest.param(r"\log " * 900 + "x", "nested too deeply", id="functions"),
    ],
)
def test_a_formula_past_a_limit_is_unread_and_the_next_is_read(side, reason):
    first, second = read_text(f"{REAL} $${side} = 0$$ and $$x = x$$").steps
    assert reason in first.unread
    assert second.statement


def test_definitions_that_double_are_cut_off():
    doubling = " ".join(f"Define $a_{{{k + 1}}} = a_{{{k}}} a_{{{k}}}$." for k in range(15))
    (step,) = read_text(f"Let $a_0 > 0$. {doubling} $$a_{{15}} > 0$$").steps
    assert "20,000 parts" in step.unread


@pytest.mark.parametrize("name", ["notes.md", "notes.tex"])
def test_macros_that_explode_are_refused(name):
    with pytest.raises(DocumentError, match=r"line 2: the macro \\a .* limit"):
        read_text("\\def\\a#1{\\a{#1#1}}\n$$\\a{x} = 1$$", name)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        pytest.param("big.md", b" " * (limits.MAX_TEXT_BYTES + 1), "past the limit", id="big"),
        ("wide.md", "$$1 = 1$$".encode("utf-16"), "UTF-16"),
        ("notes.pdf", b"%PDF", ".md, .qmd, .ipynb or .tex"),
        ("broken.ipynb", b"{\n,", "JSON breaks on line 2"),
        ("odd.ipynb", b'{"cells": [{"cell_type": "markdown", "source": [1]}]}', "not a Jupyter notebook"),
        pytest.param("deep.ipynb", b"[" * 100_000, "not a Jupyter notebook", id="deep"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    assert reason in check_file(tmp_path / name).error


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.md")
    assert "regular file" in check_file(tmp_path / "pipe.md").error


def test_prose_in_another_encoding_changes_nothing(tmp_path):
    (tmp_path / "notes.tex").write_bytes("Größe. Let $x > 0$. $$x > 0$$".encode("latin-1"))
    assert check_file(tmp_path / "notes.tex").proved


@pytest.mark.parametrize("command", [r"\input{../secret}", r"\input{FULL}", r"\input{link}"])
def test_input_stays_below_the_current_folder_and_the_documents_own(tmp_path, monkeypatch, command):
    folder = tmp_path / "notes"
    folder.mkdir()
    (tmp_path / "secret.tex").write_text("$$1 = 2$$")
    (folder / "link.tex").symlink_to(tmp_path / "secret.tex")
    (folder / "main.tex").write_text(command.replace("FULL", (tmp_path / "secret").as_posix()))
    monkeypatch.chdir(folder)
    reading = read_file("main.tex")
    assert not reading.steps
    assert "outside the current folder" in reading.remarks[0].message
    monkeypatch.chdir(tmp_path)
    assert len(read_file("notes/main.tex").steps) == 1


def test_a_file_that_brings_itself_in_is_read_once(tmp_path):
    (tmp_path / "main.tex").write_text(r"\input{main} $$1 = 1$$")
    reading = read_file(tmp_path / "main.tex")
    assert len(reading.steps) == 1
    assert "brings itself in" in reading.remarks[0].message


def test_text_is_never_run(tmp_path):
    code = f"__import__('os').mkdir('{tmp_path.as_posix()}/ran')"
    assert not check_text(f"$${code} = 1$$ $$\\text{{{code}}} = 1$$").proved
    assert not list(tmp_path.iterdir())


def test_a_long_blank_note_is_passed_over_quickly():
    (step,) = read_text(REAL + r"$$x = x \quad \text{" + "~" * 20_000 + "a} x$$").steps
    assert step.text.startswith("x = x")
