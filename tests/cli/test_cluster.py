import json

import numpy as np
import pytest
from matplotlib.image import imread

from proofs.cli import main
from proofs.empirical.clustering import compare_seedings
from proofs.empirical.table import read_table
from proofs.report.cluster_figures import centers_figure, conclusion, objective_figure
from tests.algorithms.clustering_data import SHARED, groups

PAIRS = "0,0\n0,1\n10,0\n10,1\n20,5\n20,6\n"


@pytest.fixture
def cluster(tmp_path, capsys):
    def cluster(content, *options, name="table.csv", output="out"):
        (tmp_path / name).write_bytes(content.encode())
        code = main(["cluster", str(tmp_path / name), "-o", str(tmp_path / output), *options])
        return code, *capsys.readouterr()

    return cluster


def test_the_files_and_the_json_describe_the_best_run(cluster, tmp_path):
    code, out, err = cluster(PAIRS, "-k", "3", "--runs", "4", "--json")
    result, folder = json.loads(out), tmp_path / "out"
    assert (code, err) == (0, "")
    assert (result["best_objective"], result["best_pairwise_objective"]) == (1.5, 3)
    assert result == json.loads((folder / "comparison.json").read_text())
    labels = np.loadtxt(folder / "labels.csv", dtype=int)
    assert groups(labels) == [[0, 1], [2, 3], [4, 5]]
    assert read_table(folder / "centers.csv")[labels[::2]].tolist() == [[0, 0.5], [10, 0.5], [20, 5.5]]
    assert len((folder / "runs.csv").read_text().splitlines()) == 1 + 2 * 4
    assert all(imread(folder / name).std() > 0 for name in ("objectives.png", "centers.png"))

    saved = "\ufeffx;y\r\n\r\n" + PAIRS.replace(",", ";").replace("\n", "\r\n")
    assert cluster(saved, "-k", "3", "--runs", "4", "--json") == (0, out, "")


def test_too_few_distinct_rows_give_one_warning(cluster):
    code, out, _ = cluster("7\n" * 6, "--runs", "2")
    assert code == 0
    assert out.count("Warning: X has only 1 distinct") == 1
    assert "Every run converged" in " ".join(out.split())


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("1,2\n3,x\n", [], "row 2, column 2: 'x'"),
        (PAIRS, ["-k", "7"], "k = 7 is more than the number of points, n = 6"),
        (PAIRS, ["--runs", "0"], "runs must be at least 1"),
        (PAIRS, ["--seed", "-1"], "seed must be at least 0"),
        (PAIRS, ["--image-shape", "19x19"], "361 pixels, but the table has 2 columns"),
        ("1e200\n2e200\n9e200\n", ["-k", "2"], "rescale"),
        ("1e-200\n2e-200\n9e-200\n", ["-k", "2"], "rescale"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(cluster, tmp_path, content, options, message):
    code, out, err = cluster(content, *options)
    assert (code, out) == (2, "")
    assert message in err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("output", "message"), [(".", "would overwrite"), ("centers.csv", "not a folder")])
def test_the_input_is_never_overwritten(cluster, tmp_path, output, message):
    code, _, err = cluster(PAIRS, name="centers.csv", output=output)
    assert code == 2 and message in err
    assert (tmp_path / "centers.csv").read_text() == PAIRS


def test_images_are_column_major():
    figure = centers_figure(compare_seedings([[1, 2, 3, 4, 5, 6]], 1, runs=1), (2, 3))
    assert [axes.images[0].get_array().tolist() for axes in figure.axes] == [[[1, 3, 5], [2, 4, 6]]] * 2


def test_every_run_is_plotted_and_counted():
    finished = []
    X = np.random.default_rng(0).normal(size=(200, 2))
    experiment = compare_seedings(X, runs=3, iterations=2, on_run=lambda: finished.append(True))
    assert len(finished) == 6
    assert "6 of the 6 runs had not converged at iteration 2" in conclusion(experiment)
    for axes, seeding in zip(objective_figure(experiment).axes, experiment.seedings, strict=True):
        curves = [line.get_ydata() for line in axes.lines[:3]]
        assert np.array_equal(curves, [run.pairwise_objectives for run in seeding.runs])


def test_the_conclusion_follows_the_runs():
    X = np.random.default_rng(0).normal(size=(120, 2)) + 1000 * (np.arange(120) % 12)[:, None]
    assert "a lower objective" in conclusion(compare_seedings(X, 12))
    assert "no clear difference in the objective" in conclusion(compare_seedings(X, 1))


@pytest.mark.skipif(not (SHARED / "kmeans_data.csv").exists(), reason="the face file is not here")
def test_the_faces_come_near_the_best_known_objective():
    faces = read_table(SHARED / "kmeans_data.csv")
    assert faces.shape == (2429, 361)
    assert compare_seedings(faces).best.objective == pytest.approx(1_030_695_185.24, rel=1e-4)


def test_it_says_what_it_read(cluster, tmp_path):
    content = "Pets\nid;$x^$;step;\x1b[2Jage\n1;1,5;0;4\n\n2;2;1;5\n3;9;2;1\n"
    code, out, _ = cluster(content, "-k", "2", "--runs", "2")
    assert code == 0
    assert out.splitlines()[:6] == [
        "Read rows 3-6 (semicolons between cells, decimal comma): columns $x^$, step,  [2Jage",
        "Left out row 1 (title)",
        "Left out row 2 (names)",
        "Left out row 4 (blank)",
        "Left out column id (row numbers)",
        "Warning: column step counts up like row numbers, but is used; see --columns",
    ]
    account = json.loads((tmp_path / "out" / "table.json").read_text())
    assert account["rows"] == [3, 5, 6]
    assert account["columns_left_out"] == [{"number": 1, "name": "id", "reason": "row numbers"}]

    code, out, err = cluster(content, "-k", "2", "--runs", "2", "--json", "--columns", "2,4")
    assert (code, json.loads(out)["columns"], err) == (0, 2, "Left out row 1 (title)\n")
