"""`proofs check` as a hook, a CI job or a pipe runs it: settings, formats, standard input and outputs."""

import io
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

from proofs.check import files
from proofs.check.atomic import replacing
from proofs.cli import main

REAL = "Let $x \\in \\mathbb{R}$.\n"
REFUTED = REAL + "$$(x + 1)^2 = x^2 - 2 x + 1$$\n"
SUSPECT = "$$(a - b)^2 = a^2 + 2 a b + b^2$$\n"
UNREAD = REAL + "$$x = (x$$\n"
ODD_NAME = "a,b::c%0A\n::error.md" if os.name == "posix" else "a,b%0A.md"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(texts):
        for name, text in texts.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")

    return write


@pytest.fixture
def check(capsys, monkeypatch):
    def run(*arguments, piped=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
        return main(["check", "-j1", *arguments]), *capsys.readouterr()

    return run


def in_a_process(*arguments, options=(), env=(), **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = [sys.executable, *options, "-m", "proofs", "check", *arguments]
    return subprocess.run(command, env=os.environ | dict(env), timeout=120, **streams)


def test_a_second_check_is_the_same_and_loads_no_prover(project, check, cache_folder):
    project({"a.md": REFUTED + SUSPECT})
    assert check("a.md", "--no-cache")[0] == 1 and not cache_folder.exists()
    first = in_a_process("a.md")
    second = in_a_process("a.md", options=["-X", "importtime"])
    loaded = {line.rpartition("|")[2].strip() for line in second.stderr.decode().splitlines()}
    assert (second.returncode, second.stdout) == (1, first.stdout) and b"refuted" in second.stdout
    assert "proofs.check.cache" in loaded and not loaded & {"sympy", "z3", "numpy"}


def test_the_catalogue_uses_no_cache(check, cache_folder):
    assert check("exam-1.4", "--trials", "0", "--format", "json")[0] == 0 and not cache_folder.exists()


def test_settings_give_macros_exclusions_and_what_fails(project, check, monkeypatch):
    settings = '[tool.proofs]\nmacros = ["own.sty"]\nexclude = ["drafts/", "*.tex"]\nfail-on = "refuted"'
    project(
        {"pyproject.toml": settings, "own.sty": r"\def\two{2}", "old.tex": REFUTED, "drafts/b.md": REFUTED}
    )
    project({"notes/a.md": REAL + r"$$x + x = \two x$$" + SUSPECT, "notes/pyproject.toml": "[project]"})
    code, output, _ = check(".")
    assert code == 0 and "2 steps: 1 proved" in output
    assert [check(*call)[0] for call in (["drafts/b.md"], ["--hook", "drafts/b.md"], ["drafts"])] == [1, 0, 2]
    monkeypatch.chdir("notes")
    assert (check("a.md")[0], check("a.md", "--fail-on", "suspect")[0]) == (0, 1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('fail_on = "suspect"', "did you mean fail-on?"),
        ('fail-on = "all"', "one of unproved, suspect, refuted, not 'all'"),
        ("exclude = [1]", "list of strings"),
        ('macros = ["absent.tex"]', "no macro file 'absent.tex'"),
        ('macros = ["../own.tex"]', "outside the project"),
        ("macros = [", "pyproject.toml: Invalid value"),
    ],
)
def test_wrong_settings_are_named(project, check, line, message):
    project({"pyproject.toml": f"[tool.proofs]\n{line}", "a.md": REAL})
    code, _, errors = check("a.md")
    assert code == 2 and message in errors


def test_the_hook_fails_on_slips_and_not_on_what_is_unread(project, check):
    hook = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()
    _, _, *options = shlex.split(re.search(r"entry: (.*)", hook)[1])
    project({"README.md": "No maths.", "odd.md": UNREAD, "slip.md": SUSPECT})
    assert (check(*options, "README.md", "odd.md")[0], check(*options, "slip.md")[0]) == (0, 1)


def test_standard_input(project, check):
    code, output, _ = check(
        "-", "--html", "page.html", piped=REFUTED.replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert (
        code == 1
        and output.startswith("stdin.md:2: refuted")
        and "Let" in Path("page.html").read_text("utf-8")
    )
    latex = b"% Let $x > 0$.\n\\[ |x| = x \\]"
    assert check("-", "--stdin-filename", "b.tex", piped=latex)[1].startswith("b.tex:2: proved")
    assert check("-", piped=b"\\begin{document}\n" + latex)[1].startswith("stdin.tex:3: proved")
    for piped, message in ((b"x" * 1_000_001, "past the limit"), (REAL.encode("utf-16"), "UTF-16")):
        code, _, errors = check("-", piped=piped)
        assert code == 2 and message in errors


def test_sarif(project, check):
    project({ODD_NAME: REFUTED + SUSPECT.replace("b^2$", "b^{2}$") + UNREAD})
    code, output, _ = check("--format", "sarif", "--hook", ODD_NAME, "absent.md")
    (run,) = json.loads(output)["runs"]
    refuted, suspect = run["results"]
    place = refuted["locations"][0]["physicalLocation"]
    assert (code, refuted["level"], suspect["level"]) == (2, "error", "warning")
    assert re.fullmatch(r"[\w.%]+", uri := place["artifactLocation"]["uri"]) and unquote(uri) == ODD_NAME
    assert place["region"] == {"startLine": 2, "startColumn": 19, "endLine": 2, "endColumn": 20}
    assert "b^{{2}}" in suspect["message"]["text"]
    assert {refuted["ruleId"], suspect["ruleId"]} <= {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert not run["invocations"][0]["executionSuccessful"]


def test_nothing_breaks_out_of_an_annotation(project, check):
    project({ODD_NAME: REFUTED + "$$x = (x \x1b \\%0A$$"})
    _, output, errors = check("--format", "github", ODD_NAME, "##[error]absent.md")
    *commands, counts = output.splitlines()
    parsed = [re.fullmatch(r"::(\w+) ([^:]*)::(.*)", command).groups() for command in commands]
    assert [level for level, *_ in parsed] == ["error", "notice", "error"] and counts.startswith("2 steps")
    properties = dict(pair.split("=") for pair in parsed[0][1].split(","))
    assert (unquote(properties["file"]), properties["line"], properties["col"]) == (ODD_NAME, "2", "19")
    assert "%250A" in parsed[1][2] and "\x1b" not in output and not errors


def test_the_slips_of_a_file_are_printed_before_the_next_is_checked(project, check, capsys, monkeypatch):
    project({"a.md": REFUTED, "b.md": REAL})
    usual, printed = files.check_request, []
    monkeypatch.setattr(
        files, "check_request", lambda *a: printed.append(capsys.readouterr().out) or usual(*a)
    )
    check(".")
    assert printed[1].startswith("a.md:2: refuted")


def test_a_terminal_shows_progress_within_a_file(project, check, monkeypatch):
    project({"a.md": REFUTED + UNREAD})
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    errors = check("a.md")[2]
    assert "50%" in errors and "a.md:2: refuted" in errors


@pytest.mark.skipif(not os.path.isdir("/proc/self"), reason="needs a folder that nobody can write to")
def test_an_unwritable_page_is_refused_before_the_work(project, check, cache_folder):
    project({"a.md": REFUTED})
    code, _, errors = check("a.md", "--html", "/proc/page.html")
    assert code == 2 and "cannot be written" in errors and not cache_folder.exists()


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    (page := tmp_path / "page.html").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(page) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_a_closed_pipe_is_no_failed_step(project):
    project({"a.md": "No maths."})
    reading, writing = os.pipe()
    os.close(reading)
    run = in_a_process("a.md", stdout=writing)
    os.close(writing)
    assert (run.returncode, run.stderr) == (141, b"")


def test_a_terminal_without_maths_signs_has_them_spelled_out(project, check, monkeypatch):
    project({"é.md": "Let $n \\in \\mathbb{N}$ and $λ_1, \\dots, λ_n > 0$.\n$$\\sum_i λ_i^2 \\le -1$$"})
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), "cp1252"))
    check("é.md", "--show")
    output = written.getvalue().decode("cp1252")
    assert output.startswith("é.md:2: refuted") and "read as sum_i lambda_i² <= -1" in output
    source, carets = output.splitlines()[1:3]
    assert source[carets.index("^") :].startswith("\\le")
