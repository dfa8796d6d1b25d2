"""`--catalogue`: a course of one's own."""

import json
import sys
from pathlib import Path

import pytest

from proofs import check_runs
from proofs.catalogue.loading import load
from proofs.cli import main
from proofs.report.figures.supplied import supplied_exhibits

HEDGE = Path(__file__).parents[2] / "docs" / "examples" / "hedge.py"
COURSE = '''"""Week 1 <b>.

Squares.
"""
from hypothesis import strategies as st
from proofs import Binding, Question, claim
print("loading")


@claim("squares.Product", sources=["W1-1"])
def product(p):
    """Twice a product is at most the sum of the squares.

    Idea: The gap is a square.
    """
    x, y = p.reals("x y")
    square = p.have((x - y) ** 2 >= 0, "it is a square")
    return p.have(2 * x * y <= x**2 + y**2, "expand", square)


@claim("signs.positive", sources="W1-2")
def positive(p):
    return p.real("x") ** 2 >= 0


def observe(x):
    print("observing")
    yield {"x": x, "y": 2}


QUESTIONS = {"Part A": {"W1-1": Question("Which is larger?", "The sum.")}}
BINDINGS = {"squares.Product": Binding(st.integers(), observe)}
'''


@pytest.fixture
def proofs(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def proofs(command, course=COURSE):
        Path("week.py").write_text(course, encoding="utf-8")
        return main(command.split()), *capsys.readouterr()

    return proofs


@pytest.mark.parametrize("jobs", [1, 2])
def test_check_runs_the_bindings_and_keeps_the_json_clean(proofs, jobs):
    code, out, _ = proofs(f"check --catalogue week.py --json --trials 5 -j{jobs}")
    product, positive = json.loads(out)["results"]
    assert (code, product["numeric"]["trials"], positive["numeric"]) == (0, 5, None)
    assert (product["idea"], positive["sources"]) == ("The gap is a square.", ["W1-2"])


def test_list_and_show(proofs):
    assert proofs("list --catalogue week.py squares.product")[1].splitlines()[1].startswith("squares.Product")
    code, out, _ = proofs("show --catalogue week w1-1")
    assert code == 0 and out.startswith("W1-1: Which is larger?\n\nAnswer. The sum.") and "[expand]" in out


def test_report_has_only_that_course(proofs):
    assert proofs("report --catalogue week.py")[:2] == (0, "Wrote key.html: 2 proved\n")
    page = Path("key.html").read_text(encoding="utf-8")
    for part in ("<h1>Week 1 &lt;b&gt;</h1>", "Part A", "The sum.", 'id="W1-2"', "held on 50 trials"):
        assert part in page
    assert "AdaBoost" not in page


def test_a_slip_is_reported_with_its_line(proofs):
    code, out, _ = proofs("check --catalogue week.py -j1", COURSE.replace("2 * x * y <=", "3 * x * y <="))
    assert code == 1 and "it is refuted with x = " in out and "(week.py, line 18)" in out


@pytest.mark.parametrize(
    ("course", "message"),
    [
        ("x = (", "SyntaxError"),
        ("\nundefined", "NameError: name 'undefined' is not defined (week.py, line 2)"),
        ("raise SystemExit", "could not be loaded"),
        ("", "has no claim"),
        (COURSE.replace('@claim("signs.positive", sources="W1-2")', "@claim"), "a claim needs an id"),
        (COURSE.replace("signs.positive", "squares.Product"), "two claims"),
        (COURSE + "BINDINGS = {'squares.sum': 1}", "BINDINGS names 'squares.sum'"),
        (COURSE + "FIGURES = {'W2': print}", "FIGURES names 'W2'"),
        (COURSE + "FIGURES = {'W1-1': dict}", "returns a matplotlib Figure"),
        (COURSE + "QUESTIONS = ['Why?']", "QUESTIONS must be a dict"),
        (
            COURSE + "QUESTIONS = {'W1-1': Question('', entries=['signs.positive'])}",
            "no claim with that source",
        ),
    ],
)
def test_a_faulty_catalogue_is_a_wrong_call(proofs, course, message):
    code, out, err = proofs("report --catalogue week.py", course)
    assert (code, out, Path("key.html").exists()) == (2, "", False) and message in err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("check --catalogue weak.py", "there is no file 'weak.py'"),
        ("list --catalogue weak", "No module named 'weak'"),
        ("check --catalogue week.py vc", "'vc' is no id"),
        ("check week.py", "only `proofs check --catalogue week.py` runs"),
    ],
)
def test_a_wrong_name(proofs, command, message):
    code, _, err = proofs(command)
    assert code == 2 and message in err


def test_checking_a_folder_runs_no_python(proofs):
    Path("notes.md").write_text("$$1 + 1 = 2$$")
    assert proofs("check . -j1", "open('ran', 'w').close()")[0] == 0
    assert not Path("ran").exists()


def test_the_example_catches_a_wrong_implementation_and_draws_its_figure():
    """Its proof is checked by the command in the manual."""
    catalogue = load(str(HEDGE))
    regret, binding = catalogue.entries["hedge.regret"], catalogue.bindings["hedge.regret"]
    check_runs(regret, binding.inputs, binding.observe, trials=5)

    def with_a_halved_rate(game):
        for seen in binding.observe((game[0], game[1] / 2)):
            yield {**seen.values, "eta": game[1]}

    with pytest.raises(AssertionError, match="the hypothesis wₜᵢ = "):
        check_runs(regret, binding.inputs, with_a_halved_rate, trials=20)
    assert supplied_exhibits(catalogue)["hw5-1"].illustrations[0].title == "The regret stays below its bound"
