"""`proofs check FILE...`, and the same from Python."""

import json
import os
import pickle

import pytest

from proofs.check import files as checking
from proofs.check.documents import check_text
from proofs.check.files import check_files, check_request
from proofs.cli import main

RIGHT = "Let $x > 0$ and $y > 0$.\n$$2 x > x$$\n"
SLIP = "Let $n \\in \\mathbb{N}$ and $x_1, \\dots, x_n \\in \\mathbb{R}$.\n\n$$\\sum_i x_i^2\n\\ge 1$$\n"


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*options, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.md").write_text(text, encoding="utf-8")
        code = main(["check", "-j", "1", *(f"{name}.md" for name in files), *options])
        return code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("text", "code"),
    [(RIGHT, 0), (SLIP, 1), ("No maths.", 1), ("$$x = x$$", 1), (RIGHT + "<!-- skip -->\n$$x = 1$$", 0)],
)
def test_the_exit_code_is_0_only_if_there_are_steps_and_all_are_proved(check, text, code):
    assert check(key=text)[0] == code


def test_a_finding_starts_with_its_place_and_the_counts_come_last(check):
    first, *details, last = check(key=SLIP)[1].splitlines()
    assert first == r"key.md:4: refuted  \sum_i x_i^2 \ge 1"
    assert "    with n = 1, x₁ = 0:  left = 0, right = 1" in details
    assert last == "1 step: 0 proved, 0 conditional, 1 refuted, 0 unknown, 0 unread"


def test_a_slip_in_undeclared_notes_is_marked_and_repaired(check):
    code, output, _ = check("--fail-on", "suspect", key="$$(a - b)^2 = a^2 + 2 a b + b^2$$")
    assert code == 1
    assert "^ key.md:1:19" in output
    assert "repair: (a - b)^2 = a^2 - 2 a b + b^2" in output


def test_the_page_is_written_and_the_exit_code_kept(check, tmp_path):
    assert check("--html", "notes.html", key=SLIP)[0] == 1
    assert 'class="verdict refuted"' in (tmp_path / "notes.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["key.Rmd", "key.markdown", "key.mdx"])
def test_other_kinds_of_markdown(check, tmp_path, name):
    (tmp_path / name).write_text(RIGHT)
    assert check(name)[0] == check(".")[0] == 0


def test_json(check):
    report = json.loads(check("--json", key=SLIP + "<!-- skip -->$$1 = 2$$")[1])
    (step,) = report["results"]
    assert (step["file"], step["line"], step["verdict"]) == ("key.md", 4, "refuted")
    assert (step["counterexample"], step["left"], step["right"]) == ({"n": "1", "x_1": "0"}, "0", "1")
    assert (report["counts"]["refuted"], report["counts"]["skipped"]) == (1, 1)


def test_show_gives_the_reading_and_only_the_assumptions_that_were_needed(check):
    assert check("--show", key=RIGHT)[1].splitlines()[1:3] == ["    read as x < 2 x", "    using x > 0"]


def test_conditions_inferred_types_and_definitions_are_shown(check):
    output = check("--show", key="$$a + a = 2 a$$ Let $x \\in \\mathbb{R}$. $$x / x = 1$$ $$y = 2 x$$")[1]
    assert "    if a is " in output
    assert "provided that x ≠ 0" in output
    assert "key.md:1: definition  y = 2 x" in output


def test_inline_and_macros(check, tmp_path):
    (tmp_path / "own.tex").write_text(r"\def\two{2}")
    assert check("--inline", "--macros", "own.tex", key=r"We know $\two > 1$.")[0] == 0
    assert check("--macros", "absent.tex", key=RIGHT)[0] == 2


def test_one_bad_file_does_not_stop_the_rest(check):
    code, output, errors = check("absent.md", key=RIGHT)
    assert (code, "key.md:2: proved" in output, "absent.md" in errors) == (2, True, True)


def check_or_die(request, tell):
    return os._exit(1) if request.path.stem == "a" else check_request(request, tell)


def test_a_process_that_dies_loses_only_its_own_file(tmp_path, monkeypatch):
    for name in "abcd":
        (tmp_path / f"{name}.md").write_text(RIGHT)
    monkeypatch.setattr(checking, "check_request", check_or_die)
    dead, *others = check_files([tmp_path], jobs=2)
    assert "could not be checked" in dead.error
    assert [[step.verdict for step in result.steps] for result in others] == [["proved"]] * 3


def test_control_characters_do_not_reach_the_terminal(check):
    _, output, _ = check(key="$$\x1b[2J\x9b\u202e[red] = 1$$ Assume \x07 $x$.")
    assert "[red]" in output
    assert not set(output) & set("\x1b\x9b\u202e\x07")


def test_a_folder_is_checked_in_order_by_several_processes(tmp_path):
    (tmp_path / ".hidden").mkdir()
    for name, text in {"b.md": SLIP, "a.tex": RIGHT, "c.ipynb": "", "d.txt": "", ".hidden/e.md": ""}.items():
        (tmp_path / name).write_text(text)
    heard = []
    results = check_files([tmp_path], jobs=2, on_result=heard.append)
    assert [(r.proved, bool(r.error)) for r in results] == [(True, False), (False, False), (False, True)]
    assert len(heard) == 3


def test_results_are_plain_data():
    result = check_text(SLIP)
    saved = pickle.dumps(result)
    assert pickle.loads(saved) == result
    assert b"kernel" not in saved
