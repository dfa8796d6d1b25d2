"""The solution key says what was checked, and nothing else."""

import re
from dataclasses import replace

import numpy as np
import pytest

from proofs.catalogue.checking import check_entries
from proofs.catalogue.claim import Claim
from proofs.catalogue.registry import catalogue, entries
from proofs.catalogue.results import Numeric
from proofs.cli import main
from proofs.empirical.few_labels import few_labels
from proofs.report.key import key_page

QUESTIONS = list(catalogue().questions)


def text_of(page, id):
    article = re.search(rf'<(article|section) id="{id}">.*?</\1>', page, re.DOTALL)[0]
    return " ".join(re.sub(r"<[^>]*>", "", article).split())


def test_the_catalogue_answers_exactly_the_questions_asked():
    assert {source for entry in entries().values() for source in entry.sources} == set(QUESTIONS)


def test_the_questions_come_in_order(key):
    assert re.findall(r'<section id="(.*?)"', key) == QUESTIONS
    for document in ("hw", "exam"):
        numbers = [source for source in QUESTIONS if source.startswith(document)]
        assert numbers == sorted(numbers)


def test_a_theorem_comes_with_its_reasons_and_evidence(key, results):
    result = next(result for result in results if result.id == "adaboost.half-error")
    text = text_of(key, result.id)
    reasons = [step.reason for step in result.proof.steps if step.reason.replace(" ", "").isalpha()]
    for expected in (
        "proved",
        "0&lt;ε&lt;1",
        *reasons,
        *result.axioms,
        result.sympy.detail,
        "looser version is refuted",
    ):
        assert expected in text
    assert all(f'id="axiom-{name}"' in key for name in result.axioms)


def test_the_page_follows_the_results(results):
    result = next(result for result in results if result.id == "adaboost.half-error")
    broken = replace(result, certified=False, problems=("<b>no proof</b>",), numeric=Numeric(False, 7))
    page = key_page([broken], {})
    assert 'class="verdict proved"' not in page
    assert "Proof." not in page
    assert "&lt;b&gt;no proof" in page
    assert "failed, after 7 trials" in text_of(page, result.id)
    assert "No answer was checked" in text_of(page, "hw-1.1")


def test_the_page_needs_nothing_from_outside(key, shown):
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:href|src)="(.{5})', key))
    assert not re.search(r"<script|<link|url\(|<code>[^p]", key)
    panels = [p for exhibits in shown.values() for figure in exhibits.illustrations for p in figure.panels]
    assert key.count("<img ") == len(panels)


def test_captions_report_the_runs(key):
    assert "in order in 150 of the 150 rounds" in text_of(key, "hw-2.4")
    assert re.search(r"helps at 6 .* hurts at 0.*helps at 0 .* hurts at 6", text_of(key, "exam-1.4"))
    assert "On the generated images: Over 15 runs each" in text_of(key, "hw-4.2.3")


@pytest.mark.parametrize("seed", [1, 2])
def test_clustering_helps_only_where_the_classes_follow_the_clusters(seed):
    holds, fails = few_labels(draws=30, seed=seed)
    assert np.array_equal(holds.points, fails.points)
    assert holds.clustering_first[0].mean() < holds.labels_alone[0].mean()
    assert fails.clustering_first[-1].mean() > 2 * fails.labels_alone[-1].mean()


def test_a_question_names_only_its_own_entries():
    for source, question in catalogue().questions.items():
        assert all(source in entries()[id].sources for id in question.entries)
        assert question.answer or any(
            source in entry.sources and not isinstance(entry, Claim) for entry in entries().values()
        )


def test_a_question_opens_with_its_answer_and_its_lemmas_come_last():
    page = key_page(list(check_entries(catalogue().select(["hw-1.1"]))), {})
    section = re.search(r'<section id="hw-1.1">.*?</section>', page, re.DOTALL)[0]
    landmarks = [
        "Answer.",
        "Idea.",
        'id="vc.halfspaces"',
        'id="vc.halfspaces-upper"',
        '<details class="entry">',
    ]
    places = [*map(section.index, [*landmarks, 'id="vc.radon"', "Lemma A."])]
    assert places == sorted(places)
    assert 'class="lemma" open' not in section and "halfspaces do not shatter" in section.replace("\xa0", " ")


@pytest.fixture
def quick_catalogue(monkeypatch, results):
    monkeypatch.setattr("proofs.empirical.runner.check_catalogue", lambda *_, **__: results)
    monkeypatch.setattr("proofs.report.key._image", lambda _: {"width": 1})


def test_the_command_clusters_a_face_file(quick_catalogue, tmp_path, capsys):
    faces, page = tmp_path / "faces.csv", tmp_path / "key.html"
    np.savetxt(faces, np.random.default_rng(0).integers(256, size=(30, 361)), fmt="%d", delimiter=",")
    assert main(["report", "-o", str(page), "--faces", str(faces)]) == 0
    assert "2 proved" in capsys.readouterr().out
    assert "The mean faces of the best runs, on the file&#39;s 30 rows" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("report -o .", "is a folder"),
        ("report -o missing/key.html", "no folder missing"),
        ("report -o faces.csv --faces faces.csv", "would overwrite faces.csv"),
        ("report --faces nothing.csv", "nothing.csv"),
        ("check --html notes.md faces.csv", "would overwrite notes.md"),
        ("check vc --html page.html", "proofs report"),
    ],
)
def test_a_wrong_call_loses_nothing(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("faces.csv", "notes.md"):
        (tmp_path / name).write_text("1,2\n")
    assert main(arguments.split()) == 2
    assert message in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["1,2\n"] * 2
