"""Every claim is proved and replayed, and the catalogue answers every question of the two documents."""

import json
import pickle
import re

import pytest

from proofs.catalogue import registry
from proofs.catalogue.answers import ANSWERS
from proofs.catalogue.checking import check_entries
from proofs.kernel.axioms import AXIOMS
from proofs.notation import to_text
from proofs.notation.names import as_plain
from proofs.report.catalogue_json import as_json
from proofs.report.catalogue_text import in_full

CLAIMS = registry.claims()
THEOREMS = {
    *(f"hw-{n}" for n in ["1.1", "1.2", "2.1", "2.2", "2.3", "2.4", "2.5", "3.1", "3.2"]),
    *(f"hw-4.1.{n}" for n in range(1, 6)),
    *(f"exam-{n}" for n in ["1.1", "1.2", "1.3", "2.2", "4.2", "4.3", "4.5", "4.6", "4.7"]),
}
MIXTURE = [
    f"mixture.{name}"
    for name in ["gaussian-mean", "gaussian-covariance", "line-mean", "line-variance", "mean", "covariance"]
]
ANALYTIC = {"hw-2.1", "hw-2.3", "hw-2.4", "hw-3.1", "hw-3.2", "hw-4.1.1", "exam-4.5", "exam-4.6", "exam-4.7"}

# Arithmetic that was left undone, functions where a list is meant, and look-alike letters.
UNTIDY = re.compile(r"[a-zA-Z] [+−] \d [+−] \d|[₀-₉][₊₋][₀-₉]|[⁰¹][⁺⁻]¹|\b0 η|ℤ →|ℤ × ℤ|⊆ ℤ|ɛ|ϕ|sympy|Least")
SUMMARIES = {"vc.halfspaces", "vc.boxes", "adaboost.training-error"}


# A single test, so that the library is proved and replayed once, even in a parallel run.
def test_every_claim_is_proved_and_its_variants_refuted():
    claims = list(CLAIMS.values())
    results = list(check_entries(claims, replay=True))
    assert {result.id: result.problems for result in results if result.problems} == {}
    assert [row["id"] for row in json.loads(as_json(results))["results"]] == list(CLAIMS)
    for claim, result in zip(claims, results, strict=True):
        assert (result.verdict, result.replayed) == ("proved", True)
        assert result.example and result.proof.steps and set(result.axioms) <= set(AXIOMS)
        assert result.twins and all(
            v.by and v.statement != claim.statement for v in result.twins + result.loose
        )
        assert (result.sympy is not None) == bool(claim.outline.small_cases)
        assert pickle.loads(pickle.dumps(result)) == result
        text = in_full(result)
        assert all(as_plain(step.reason) in text for step in result.proof.steps) and "\\" not in text
        assert not UNTIDY.search(text.partition("\nAxioms: ")[0]), claim.id
        stated = [line for line in to_text(claim).splitlines() if line.startswith(("Assume", "Then"))]
        assert all(line.count("∀") + line.count("∃") <= 1 for line in stated), claim.id
        assert claim.idea or claim.id in SUMMARIES


def test_every_theorem_of_the_documents_is_claimed():
    assert {source for claim in CLAIMS.values() for source in claim.sources} == THEOREMS
    beyond = {f"inequalities.{name}" for name in ["cauchy-schwarz", "jensen-log", "jensen-exp", "gibbs"]}
    assert beyond | {"em.ascent", "em.gaussian-ascent"} <= set(CLAIMS)


def test_sympy_checks_the_analytic_claims():
    assert {s for claim in CLAIMS.values() if claim.outline.small_cases for s in claim.sources} >= ANALYTIC


def test_a_document_is_called_loose_only_where_its_own_words_are():
    loose = {source for claim in CLAIMS.values() if claim.outline.loose for source in claim.sources}
    assert loose == {"hw-2.1", "hw-4.1.3", "exam-4.3"}


def test_no_id_is_used_twice():
    ids = [claim.id for module in registry._MODULES for claim in registry._defined_in(module)]
    assert sorted(ids + [answer.id for answer in ANSWERS]) == sorted(registry.entries())


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["learning.occam"], ["learning.occam"]),
        (["EXAM-1.1"], ["learning.occam", "learning.razor-in-words"]),
        (["hw-3"], MIXTURE),
        (["hw-3.2", "mixture", "hw-3.1"], MIXTURE),
    ],
)
def test_entries_go_by_id_source_and_topic(names, expected):
    assert [entry.id for entry in registry.select(names)] == expected


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("adabost", "adaboost"),
        ("radon", "vc.radon"),
        ("k-means", "kmeans"),
        ("qqq", "proofs list"),
        ("", "list"),
    ],
)
def test_a_mistyped_name_gets_advice(name, advice):
    with pytest.raises(registry.UnknownName, match=advice):
        registry.select([name])
