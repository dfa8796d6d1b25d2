"""`proofs grade`: the problem, what is handed in, and the files that it writes."""

import csv
import json
import re

import pytest

from proofs.cli import main
from proofs.grade import grade
from proofs.grade.problems import read_problem

PROBLEM = r"Let $a, b \in \mathbb{R}$. Show that $(a+b)^2 - (a-b)^2 = 4ab$."
RIGHT = r"\[ (a+b)^2 - (a-b)^2 = a^2 + 2ab + b^2 - a^2 + 2ab - b^2 = 4ab \]"
WRONG = r"\[ (a+b)^2 - (a-b)^2 = 2ab \]"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def files(texts):
        for name, text in {"problem.tex": PROBLEM, **texts}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8", newline="")

    return files


def outcomes(*paths, **options):
    return {mark.student: mark.outcome for mark in grade("problem.tex", paths, jobs=1, **options).submissions}


def test_nothing_is_brought_in_from_outside_a_submission(write, tmp_path):
    write(
        {
            "solution.tex": RIGHT,
            "class/good.tex": "Mine alone. " + RIGHT,
            "class/neighbour.tex": r"\input{good}",
            "class/above.tex": r"\input{solution} \include{../solution}",
            "class/absolute.tex": rf"\input{{{(tmp_path / 'solution.tex').as_posix()}}}",
            "class/imported.tex": r"\import{../}{solution}",
            "class/quarto.qmd": "{{< include good.tex >}}",
            "class/folder/main.tex": r"\input{../good}",
            "class/own/main.tex": r"\input{parts/a}",
            "class/own/parts/a.tex": RIGHT,
            "class/linked/main.tex": r"\input{a}",
        }
    )
    (tmp_path / "class/link.tex").symlink_to(tmp_path / "solution.tex")
    (tmp_path / "class/linked/a.tex").symlink_to(tmp_path / "solution.tex")
    found = outcomes("class")
    assert {student for student in found if found[student] != "review"} == {"good", "own"}
    assert (len(found), found["good"], found["own"]) == (10, "correct", "correct")
    main(["grade", "problem.tex", "class/good.tex", "class/neighbour.tex", "--html", "page.html", "-j1"])
    assert (tmp_path / "page.html").read_text(encoding="utf-8").count("Mine alone") == 1


def test_a_bad_submission_costs_only_its_row(write):
    write(
        {
            "class/broken.ipynb": "{",
            "class/huge.tex": "x" * 1_100_000,
            "class/long.md": "$a = a$. " * 400,
            "class/looping.tex": r"\def\x{\x\x} $\x = a$",
            "class/scan.pdf": "%PDF",
            "class/nothing/photo.png": "",
            "class/empty.md": "",
            "class/windows.tex": "\ufeffSo\r\n" + RIGHT + "\r\n",
            "class/windows.pdf": "%PDF",
        }
    )
    unmarked = dict.fromkeys(["broken", "huge", "long", "looping", "scan", "nothing"], "review")
    assert outcomes("class") == {**unmarked, "empty": "incomplete", "windows": "correct"}


def test_a_submission_that_runs_out_of_time_is_left_to_a_marker(write):
    write({"a.tex": RIGHT})
    (mark,) = grade("problem.tex", ["a.tex"], timeout=1e-9).submissions
    assert (mark.outcome, mark.error) == ("review", "it took more than 1e-09 seconds")


def test_progress_counts_each_submission_and_the_problem_is_none(write):
    write({"a.tex": RIGHT, "b.tex": WRONG})
    seen = []
    grade("problem.tex", ["."], jobs=2, on_progress=lambda *counts: seen.append(counts))
    assert seen == [(0, 2), (1, 2), (2, 2)]


def test_the_reports_of_a_class(write, tmp_path, capsys):
    write(
        {
            "class/=cmd().tex": RIGHT,
            "class/b.tex": WRONG + " <script>alert(1)</script>",
            "class/c.md": "So\n\n$$(b+a)^2 - (a-b)^2 = 2ba$$",
            "class/d.md": "Assume $a = 0$.",
        }
    )
    options = ["--json", "--csv", "marks.csv", "--html", "page.html", "--points", "5", "-j1"]
    assert main(["grade", "problem.tex", "class", *options]) == 1
    whole = json.loads(capsys.readouterr().out)
    rows = [(row["outcome"], row["line"], row["score"]) for row in whole["submissions"]]
    assert rows == [("correct", None, 5), ("wrong", 1, 0), ("wrong", 3, 0), ("review", 1, None)]
    assert [len(mistake["files"]) for mistake in whole["mistakes"]] == [2, 1]

    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        book = [*csv.DictReader(file)]
    assert [(row["student"], row["score"]) for row in book] == [
        ("'=cmd()", "5.0"),
        ("b", "0.0"),
        ("c", "0.0"),
        ("d", ""),
    ]
    assert book[1]["feedback"] == whole["submissions"][1]["feedback"]

    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "2 students" in page and "&lt;script&gt;" in page and "<script" not in page
    assert {*re.findall('href="#([^"]+)"', page)} <= {*re.findall('id="([^"]+)"', page)}


def test_gradescope_gets_a_test_for_each_goal(write, tmp_path):
    problem = PROBLEM + r" Also prove that $a^2 + b^2 \ge 2ab$."
    write({"problem.tex": problem, "submission/main.tex": r"\input{one}", "submission/one.tex": RIGHT})
    assert main(["grade", "problem.tex", "submission", "--gradescope", "results.json", "--points", "10"]) == 1
    results = json.loads((tmp_path / "results.json").read_text())
    assert (results["score"], results["test_output_format"]) == (5, "text")
    tests = [(test["score"], test["max_score"], test["status"]) for test in results["tests"]]
    assert tests == [(5, 5, "passed"), (0, 5, "failed")]


@pytest.mark.parametrize(
    ("problem", "more", "message"),
    [
        ("Let $a > 0$.", [], "sets no goal"),
        (PROBLEM.replace("4ab", "2ab"), [], "is false with"),
        (PROBLEM, ["missing.tex"], "there is no file or folder"),
        (PROBLEM, ["--csv", "a.tex"], "would overwrite a.tex"),
        (PROBLEM, ["a.tex", "--gradescope", "results.json"], "for one student"),
    ],
)
def test_a_wrong_call_is_named(write, tmp_path, capsys, problem, more, message):
    write({"problem.tex": problem, "a.tex": RIGHT})
    assert main(["grade", "--json", "problem.tex", "a.tex", *more]) == 2
    assert message in json.loads(capsys.readouterr().out)["error"]
    assert (tmp_path / "a.tex").read_text() == RIGHT


def test_a_second_slip_need_not_follow_from_the_first(write):
    write({"a.md": "$$(a+b)^2 = a^2 + 2ab$$\nand\n$$(a-b)^2 = b^2 - 2ab$$"})
    first, second = grade("problem.tex", ["a.md"]).submissions[0].faults
    assert (first.rest_follows, second.kind, second.place.line) == (False, "false step", 3)


def test_the_other_problems_of_a_homework_are_left_alone(write):
    write({"a.tex": rf"\section*{{Problem 1}} Assume $a = 0$. $a = b^2$. \section*{{Problem 2}} {RIGHT}"})
    assert outcomes("a.tex") == {"a": "correct"}


def test_a_goal_in_words_is_left_to_a_marker(write):
    write({"problem.tex": PROBLEM + " Prove that the left side is linear in $a$.", "a.tex": RIGHT})
    (mark,) = grade("problem.tex", ["a.tex"]).submissions
    assert [goal.outcome for goal in mark.goals] == ["correct", "review"]


def test_hints_and_solutions_set_no_goal(write, tmp_path):
    hint = r" Hint: first show that $(a+b)^2 = a^2 + 2ab + b^2$. Show all your work."
    write({"problem.tex": PROBLEM + hint + r"\begin{solution} We show that $ab = ba$. \end{solution}"})
    assert [goal.text for goal in read_problem(tmp_path / "problem.tex").goals] == ["(a+b)^2 - (a-b)^2 = 4ab"]


def test_a_name_may_mean_another_thing_in_each_part(write):
    problem = "(a) Let $f(x) = x^2 + x$. Show that $f(2) = 6$.\n\n(b) Let $f(x) = x^3$. Show that $f(2) = 8$."
    answers = ["$f(2) = 4 + 2 = 6$", "$f(2) = 2 \\cdot 4 = 8$"]
    write(
        {
            "problem.tex": problem,
            "with.md": "(a) {}\n\n(b) {}".format(*answers),
            "without.md": "\n\n".join(answers),
        }
    )
    assert outcomes("with.md", "without.md") == {"with": "correct", "without": "review"}
