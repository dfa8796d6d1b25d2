"""The key's figures, each computed by `algorithms`, and the questions that they belong to."""

from collections import defaultdict

from proofs.catalogue.answers.clustering import seeded_runs
from proofs.catalogue.answers.course_data import ITERATIONS
from proofs.empirical.clustering import SEEDINGS, Experiment, Seeding
from proofs.report.cluster_figures import conclusion
from proofs.report.figures import classifiers, clusters, shattering
from proofs.report.figures.drawing import Exhibits


def _summary(seeding: Seeding) -> str:
    return (
        f"On the file, {seeding.converged} of {len(seeding.runs)} {seeding.name} runs converged. "
        f"They took from {seeding.iterations.min()} to {seeding.iterations.max()} iterations, and the best "
        f"reached ω = {seeding.best.objective:,.2f}."
    )


def exhibits(faces: Experiment | None = None) -> dict[str, Exhibits]:
    """By source id. `faces` is the clustering experiment on the user's own file."""
    found: dict[str, Exhibits] = defaultdict(Exhibits)
    for source, illustrations in {
        "hw-1.1": (shattering.halfspaces(), shattering.radon()),
        "hw-1.2": (shattering.boxes(),),
        "hw-2.4": (classifiers.training_error(),),
        "hw-2.6": (classifiers.stumps(),),
        "hw-3.2": (clusters.mixture_moments(),),
        "exam-1.4": clusters.cluster_assumption(),
        "exam-2.1": (classifiers.exam_points(),),
        "exam-2.4": (classifiers.perceptron_boundary(),),
    }.items():
        found[source].illustrations += illustrations
    uniform, plus_plus = (Seeding(name, tuple(seeded_runs(name))) for name in SEEDINGS)
    experiments = {"the generated images": Experiment(uniform, plus_plus, ITERATIONS, 0, ())}
    if faces:
        experiments[f"the file's {len(faces.best.labels):,} rows"] = faces
        found["hw-4.2.2"].findings.append(_summary(faces.uniform))
        found["hw-4.2.3"].findings.append(_summary(faces.plus_plus))
    for data, experiment in experiments.items():
        found["hw-4.2.2"].illustrations += clusters.seedings(experiment, data)
        found["hw-4.2.3"].findings.append(
            " ".join([f"On {data}:", conclusion(experiment), *experiment.warnings])
        )
    return dict(found)
