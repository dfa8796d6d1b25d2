"""`check_runs`, as a user calls it on their own code and their own statement."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import assume
from hypothesis import strategies as st

from proofs import REAL, Eq, Exists, Observation, Scope, Sum, check_runs, log

LISTS = st.lists(st.integers(-9, 9).map(lambda whole: whole / 10), min_size=1, max_size=5)

scope = Scope()
n = scope.size("n")
x, mean = scope.family("x", n), scope.real("m")
scope.given(Eq(mean, Sum(n, lambda i: x[i]) / n))
variance = scope.define("v", Sum(n, lambda i: (x[i] - mean) ** 2) / n)
VARIANCE = scope.statement(Eq(variance, Sum(n, lambda i: x[i] ** 2) / n - mean**2))


def values(xs, **changes):
    return {"n": len(xs), "x": xs, "m": np.mean(xs)} | changes


def failure(*arguments, **options):
    with pytest.raises(AssertionError) as caught:
        check_runs(*arguments, **options)
    return str(caught.value)


@pytest.mark.parametrize("scale", [1e-100, 1, 1e100])
def test_the_tolerance_follows_the_size_of_the_terms(scale):
    inputs = LISTS.map(lambda xs: scale * np.array(xs))
    check_runs(VARIANCE, inputs, lambda xs: [Observation(values(xs), reported={"v": xs.var()})], trials=20)
    slightly_off = lambda xs: [values(xs, m=xs.mean() * (1 + 1e-9))]  # noqa: E731
    assert failure(VARIANCE, inputs, slightly_off).startswith("the hypothesis m = ")


def test_a_failure_gives_both_sides_and_the_smallest_input():
    message = failure(VARIANCE, LISTS, lambda xs: [values(xs, m=max(xs))])
    assert message.endswith("is false: left = 0.1, right = 0.05; the input is [0.0, 0.1]")


def test_a_reported_figure_must_agree():
    def unbiased(xs):
        yield Observation(values(xs), reported={"v": np.var(xs, ddof=len(xs) > 1)})

    assert failure(VARIANCE, LISTS, unbiased).startswith("the run reports 0.005")


def test_a_scale_allows_for_rounding_in_larger_terms():
    def by_way_of_a_million(xs):
        return values(xs, m=np.mean(np.add(xs, 1e6)) - 1e6)

    assert "the hypothesis" in failure(VARIANCE, LISTS, lambda xs: [by_way_of_a_million(xs)])
    check_runs(VARIANCE, LISTS, lambda xs: [Observation(by_way_of_a_million(xs), scales={"m": 1e6})])


def test_only_an_unpromised_hypothesis_may_be_false():
    scope = Scope()
    a = scope.real("a")
    scope.given(a > 0)
    statement, inputs = scope.statement(log(a) <= a - 1), st.integers(-1000, 1000)
    assert failure(statement, inputs, lambda a: [{"a": a}]).startswith("the hypothesis a > 0 is false")
    check_runs(statement, inputs, lambda a: [{"a": a}], unpromised=["a"])
    rarely = failure(statement, inputs, lambda a: [{"a": 1 if a == 0 else -1}], unpromised=["a"])
    assert rarely == "only 1 of 200 runs reached the conclusion, and 50 must"


def test_runs_that_show_nothing_do_not_pass():
    assert failure(VARIANCE, LISTS, lambda xs: []).startswith("only 0 of")
    assert failure(VARIANCE, st.nothing(), lambda xs: [values(xs)]).startswith("only 0 of 0")


def test_assume_skips_a_run():
    check_runs(VARIANCE, LISTS, lambda xs: [values(xs)] * assume(len(xs) > 1), trials=10)
    assert failure(VARIANCE, LISTS, lambda xs: assume(False)).startswith("only 0 of")


def test_code_that_is_wrong_only_once_fails():
    errors = iter([0, 0, 1])
    message = failure(VARIANCE, LISTS, lambda xs: [values(xs, m=np.mean(xs) + next(errors, 0))])
    assert message.startswith("the hypothesis m = ")


def test_a_close_call_confirms_nothing():
    scope = Scope()
    a = scope.real("a")
    assert failure(scope.statement(a < a), st.floats(0.1, 0.9), lambda a: [{"a": a}]).startswith("only 0 of")


def test_a_quantifier_needs_a_right_witness():
    scope = Scope()
    a = scope.real("a")
    statement, inputs = scope.statement(Exists(REAL, lambda r: Eq(r * r, a))), st.floats(2, 3)

    def with_root(power):
        return lambda a: [Observation({"a": a}, witnesses={"r": lambda _: a**power})]

    check_runs(statement, inputs, with_root(1 / 2))
    assert failure(statement, inputs, with_root(1 / 3)).startswith("the conclusion")
    assert failure(statement, inputs, lambda a: [{"a": a}]).startswith("only 0 of")


@pytest.mark.parametrize(
    ("observe", "expected"),
    [
        (lambda xs: [values(xs, m=np.nan)], "nan is not a real number"),
        (lambda xs: [Observation(values(xs), reported={"v": np.inf})], "inf is not a real number"),
        (lambda xs: [values(xs, m=xs[1])], "IndexError: list index out of range; the input is [0.0]"),
        (lambda xs: [values(xs, n=7)], "x needs 7 entries, but has 1"),
        (lambda xs: [values(xs, mean=0)], "the statement has no mean: its symbols are n, x, m"),
        (lambda xs: [{"n": len(xs), "x": xs}], "no value was given for m"),
        (lambda xs: [Observation(values(xs), reported={"w": 0})], "does not define w: it defines v"),
        (lambda xs: [Observation(values(xs), reported={"v": [0]})], "the run reports shape (1,)"),
        (values, "must yield its observations"),
    ],
)
def test_whatever_goes_wrong_in_a_run_is_a_failure(observe, expected):
    assert expected in failure(VARIANCE, LISTS, observe)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"statement": "kmeans.centroid-stp"}, "did you mean kmeans.centroid-step"),
        ({"statement": "mixture"}, "names .*mixture.mean, mixture.covariance"),
        ({"statement": VARIANCE.conclusion}, "expected a Statement"),
        ({"inputs": [[1.0]]}, "must be a Hypothesis strategy"),
        ({"trials": 0}, "at least 1, not 0"),
        ({"tolerance": -1}, "not -1"),
        ({"unpromised": ["y"]}, "has no y"),
    ],
)
def test_a_wrong_call_is_explained(changes, expected):
    call = {"statement": VARIANCE, "inputs": LISTS, "observe": lambda xs: [values(xs)]}
    with pytest.raises((ValueError, TypeError), match=expected):
        check_runs(**call | changes)


def test_the_command_fills_the_numeric_column_and_leaves_the_folder_empty(tmp_path):
    command = [sys.executable, "-m", "proofs", "check", "inequalities.gibbs", "--json", "--trials", "70"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    (row,) = json.loads(result.stdout)["results"]
    assert row["numeric"] == {"passed": True, "trials": 70, "detail": ""}
    assert os.listdir(tmp_path) == []
