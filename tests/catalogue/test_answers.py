"""The worked answers give the known values, and their confirmations notice a wrong algorithm."""

import pickle
import subprocess
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from latex2mathml.converter import convert

import algorithms
from proofs.catalogue.answers import ANSWERS

BY_SOURCE = {source: answer for answer in ANSWERS for source in answer.sources}
COMPUTED = {"hw-2.6", "hw-4.2.1", "hw-4.2.2", "hw-4.2.3"} | {
    f"exam-{n}" for n in (2.1, 2.3, 2.4, 2.5, 3.1, 3.2)
}
EXPLAINED = {f"exam-{n}" for n in (1.1, 1.2, 1.3, 1.4, 4.1, 4.4)}


@cache
def working(source):
    return BY_SOURCE[source].work()


def texts(source):
    yield from working(source).paragraphs
    for table in working(source).tables:
        yield from (table.caption, *table.header, *(cell for row in table.rows for cell in row))


def test_every_question_has_one_answer_of_the_right_kind():
    kinds = {source: answer.kind for source, answer in BY_SOURCE.items()}
    assert kinds == dict.fromkeys(COMPUTED, "computed") | dict.fromkeys(EXPLAINED, "explained")
    assert len({answer.id for answer in ANSWERS}) == len(ANSWERS)


@pytest.mark.parametrize("source", BY_SOURCE)
def test_working_holds_and_is_well_formed(source):
    result = working(source)
    assert result.holds and bool(result.confirmations) == (source in COMPUTED)
    assert pickle.loads(pickle.dumps((BY_SOURCE[source], result)))[1] == result
    assert all(len(row) == len(table.header) for table in result.tables for row in table.rows)
    for text in texts(source):
        pieces = text.split("$")
        assert len(pieces) % 2 == 1 and not any("\\" in prose for prose in pieces[::2])
        assert not any("\\" in convert(maths) for maths in pieces[1::2])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "hw-2.6",
            [r"x_1 \le 2.5", r"x_2 \le 3.5", "x_1 > 4.5", "0.6264", "0.8959", "0.9730", r"\frac{7}{48}"],
        ),
        ("exam-2.3", ["w = (0, 3)", "b = -1"]),
        ("exam-2.4", [r"x_2 = \frac{1}{3}"]),
        ("exam-2.5", ["R^2 = 6", r"\rho^2 = \frac{16}{19}", r"\frac{57}{8}", "At most $7$"]),
        ("exam-3.1", [r"= \frac{1}{5}", r"\log 2 "]),
        ("exam-3.2", [r"D_2(1) = \frac{1}{2}", r"D_2(i) = \frac{1}{8}"]),
        *((f"hw-4.2.{n}", ["generated images", "not photographs"]) for n in (1, 2, 3)),
    ],
)
def test_known_values(source, expected):
    shown = " ".join(texts(source))
    assert [value for value in expected if value not in shown] == []


def altered(**changes):
    """A fault that passes some fields of a right result through functions."""

    def fault(function, *args, **kwargs):
        result = function(*args, **kwargs)
        return replace(result, **{name: change(getattr(result, name)) for name, change in changes.items()})

    return fault


def blind_to_the_first_feature(adaboost, X, y, rounds):
    return adaboost(X, y, rounds, weak_learner=lambda X, y, D: algorithms.best_stump(X * [0, 1], y, D))


def backwards(perceptron, X, y, **options):
    return perceptron(X[::-1], y[::-1], **options)


def without_bias(function, X, y, **options):
    return function(X, y, fit_bias=False, **options)


def squashed(shatters, points, family):
    return shatters([(x, 0) for x, _ in points], family)


def by_one_half_of_the_image(kmeans, X, k, **options):
    return kmeans(X * (np.arange(X.shape[1]) % 2), k, **options)


DOUBLED_ALPHAS = altered(alphas=lambda alphas: 2 * alphas)


@pytest.mark.parametrize(
    ("source", "name", "fault", "failure"),
    [
        ("hw-2.6", "adaboost", DOUBLED_ALPHAS, "the vote weights"),
        ("hw-2.6", "adaboost", blind_to_the_first_feature, "no stump has a smaller weighted error"),
        ("hw-2.6", "adaboost", altered(training_errors=np.zeros_like), "the training errors"),
        ("hw-2.6", "adaboost", altered(log_normalizers=np.zeros_like), "the distributions"),
        ("exam-3.1", "adaboost", altered(errors=lambda errors: 5 * errors), "the weighted errors"),
        ("exam-3.2", "adaboost", DOUBLED_ALPHAS, "the new weights"),
        ("exam-2.1", "shatters", squashed, "lines shatter the points just if their triangle has an area"),
        ("exam-2.3", "perceptron", backwards, "the weights after each"),
        ("exam-2.4", "perceptron", without_bias, "the coefficients"),
        ("exam-2.5", "novikoff_bound", without_bias, "the radius"),
        (
            "exam-2.5",
            "novikoff_bound",
            altered(margin=lambda rho: rho / 2),
            "no separator has a larger margin",
        ),
        ("exam-2.5", "novikoff_bound", altered(bound=np.sqrt), "the bound"),
        ("hw-4.2.1", "kmeans", by_one_half_of_the_image, "each centre is its cluster's mean"),
        (
            "hw-4.2.1",
            "kmeans",
            altered(center_history=lambda c: c[:, ::-1]),
            "each image goes to a nearest centre",
        ),
        (
            "hw-4.2.1",
            "kmeans",
            altered(converged=np.logical_not),
            "a run has converged just if no image moves",
        ),
        ("hw-4.2.2", "kmeans", altered(pairwise_objectives=lambda phi: phi / 2), "the pairwise objective"),
        ("hw-4.2.3", "kmeans", altered(objectives=lambda omega: omega + 1), "the centroid objective"),
    ],
)
def test_a_wrong_algorithm_fails_its_confirmation(monkeypatch, source, name, fault, failure):
    right = getattr(algorithms, name)
    monkeypatch.setattr(algorithms, name, lambda *args, **kwargs: fault(right, *args, **kwargs))
    result = BY_SOURCE[source].work()
    assert not result.holds
    assert failure in [confirmation.name for confirmation in result.confirmations if not confirmation.held]


def test_listing_the_answers_does_not_load_the_algorithms():
    script = "import sys, proofs.catalogue.answers; sys.exit('algorithms' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
