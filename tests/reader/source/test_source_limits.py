"""Other people's files: what is refused, and what stays out of reach."""

import os

import pytest

from proofs.reader import limits
from proofs.reader.limits import DocumentError
from proofs.reader.source import parse_document, read_document


@pytest.mark.parametrize("name", ["notes.md", "notes.tex"])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        pytest.param("\\def\\a#1{\\a{#1#1}}\n$$\\a{x} = 1$$", r"line 2: the macro \\a .* limit", id="macros"),
        pytest.param("$a$ " * (limits.MAX_FORMULAS + 1), "30,000 formulas", id="formulas"),
        pytest.param("\\usepackage{" + "a," * limits.MAX_REQUESTS + "a}", "2,000 files", id="packages"),
    ],
)
def test_a_document_past_a_limit_is_refused(name, text, reason):
    with pytest.raises(DocumentError, match=reason):
        parse_document(text, name)


def test_a_formula_past_the_limit_has_a_fault_and_the_next_is_read(maths):
    assert maths(f"$${'x' * (limits.MAX_DISPLAY_TOKENS + 1)}$$ and $$y$$") == "fault y"


@pytest.mark.parametrize(
    ("name", "opener"),
    [("a.md", "> "), ("a.md", "- "), ("a.md", "::: proof\n"), ("a.tex", r"\begin{proof}"), ("a.tex", "{")],
)
def test_deep_nesting_loses_no_formula(maths, name, opener):
    assert maths(opener * 3000 + "$a$", name) == "a"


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
    with pytest.raises(DocumentError, match=reason):
        read_document(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.md")
    with pytest.raises(DocumentError, match="regular file"):
        read_document(tmp_path / "pipe.md")


def test_prose_in_another_encoding_changes_nothing(tmp_path, maths):
    (tmp_path / "notes.tex").write_bytes("Größe. $$x > 0$$".encode("latin-1"))
    assert maths(read_document(tmp_path / "notes.tex")) == "x>0"


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("main.tex", r"\input{../secret}"),
        ("main.tex", r"\input{FULL}"),
        ("main.tex", r"\input{link}"),
        ("main.tex", r"\import{../}{secret}"),
        ("main.qmd", "{{< include ../secret.tex >}}"),
    ],
)
def test_files_come_from_below_the_current_folder_and_the_documents_own(
    tmp_path, monkeypatch, project, maths, name, command
):
    project(
        {"secret.tex": "$$1$$", f"notes/{name}": command.replace("FULL", (tmp_path / "secret").as_posix())}
    )
    (tmp_path / "notes/link.tex").symlink_to(tmp_path / "secret.tex")
    assert maths(read_document(f"notes/{name}")) == "1"
    monkeypatch.chdir(tmp_path / "notes")
    document = read_document(name)
    assert not maths(document)
    assert "outside the current folder" in document.remarks[0].message


def test_settings_above_the_current_folder_are_not_read(tmp_path, monkeypatch, project, maths):
    project({"myst.yml": "math:\n  '\\f': '1'\n", "notes/page.md": r"$\f$"})
    monkeypatch.chdir(tmp_path / "notes")
    assert maths(read_document("page.md")) == r"\f"


def test_a_file_that_brings_itself_in_is_read_once(project, maths):
    project({"main.tex": r"\input{main} $a$"})
    document = read_document("main.tex")
    assert maths(document) == "a"
    assert "brings itself in" in document.remarks[0].message
