"""The homework's experiment with K-means, on generated images in place of its faces."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Literal

from proofs.catalogue.answers.course_data import CLUSTERS, ITERATIONS, RUNS
from proofs.catalogue.answers.working import Answer, Confirmation, Table, Working

if TYPE_CHECKING:
    from algorithms import KMeansResult


def seeded_runs(init: Literal["uniform", "k-means++"], count: int = RUNS) -> list[KMeansResult]:
    """Return the runs that the answers describe; run r has the seed r."""
    from algorithms import kmeans
    from proofs.catalogue.generated_images import generated_images

    images = generated_images()
    return [kmeans(images, CLUSTERS, init=init, max_iter=ITERATIONS, rng=r) for r in range(1, count + 1)]


def one_run() -> Working:
    """Give the objective at each iteration of one run."""
    [run] = seeded_runs("uniform", count=1)
    objectives = zip(run.pairwise_objectives, run.objectives, strict=True)
    ending = "no image changes its cluster" if run.converged else "it reaches the limit"
    return Working(
        paragraphs=(
            f"The pairwise objective goes from {run.pairwise_objectives[0]:,.0f} after the first iteration "
            f"to {run.pairwise_objective:,.0f}.",
            f"This run starts from $K = {CLUSTERS}$ images chosen uniformly, and may take $M = {ITERATIONS}$ "
            f"iterations. It stops after {run.n_iter}, when {ending}. "
            r"Once the centres are the means of their clusters, $\varphi$ (Eq. 4) is $2 \omega$ (Eq. 6). "
            r"An iteration moves the centres and then reassigns the images, so $2 \omega$ is above $\varphi$ "
            "in a row where the images have moved.",
            _about_the_data(),
        ),
        tables=(
            Table(
                "The objectives after each iteration, on generated images",
                ("iteration", r"$\varphi$", r"$\omega$"),
                tuple(
                    (str(t), f"{phi:,.0f}", f"{omega:,.0f}") for t, (phi, omega) in enumerate(objectives, 1)
                ),
            ),
        ),
        confirmations=_confirmed([run]),
    )


def uniform_runs() -> Working:
    """Describe the runs from uniformly chosen centres."""
    runs = seeded_runs("uniform")
    return Working(
        paragraphs=(_summary("uniform seeding", runs), _about_the_data()),
        tables=(_table("uniform seeding", runs),),
        confirmations=_confirmed(runs),
    )


def careful_runs() -> Working:
    """Describe the runs from k-means++, and set them against the uniform ones."""
    runs, uniform = seeded_runs("k-means++"), seeded_runs("uniform")
    iterations = [fmean(run.n_iter for run in group) for group in (runs, uniform)]
    finals = [fmean(run.pairwise_objective for run in group) for group in (runs, uniform)]
    bests = [min(run.pairwise_objective for run in group) for group in (runs, uniform)]
    return Working(
        paragraphs=(
            f"Beside uniform seeding, its mean number of iterations is {_compared(*iterations)}, its mean "
            rf"final $\varphi$ is {_compared(*finals)}, and its best $\varphi$ is {_compared(*bests)}. "
            f"These are measurements of {RUNS} runs each, not a guarantee: either seeding can end in a poor "
            "partition.",
            _summary("k-means++", runs),
            _about_the_data(),
        ),
        tables=(_table("k-means++", runs),),
        confirmations=_confirmed(runs),
    )


def _about_the_data() -> str:
    from proofs.catalogue.generated_images import LABEL, generated_images

    return (
        f"The data here are {len(generated_images())} {LABEL}. The course's faces cannot be "
        "redistributed; the command proofs cluster runs the same experiment on their file."
    )


def _summary(seeding: str, runs: Sequence[KMeansResult]) -> str:
    iterations = [run.n_iter for run in runs]
    number, best = min(enumerate(runs, 1), key=lambda numbered: numbered[1].pairwise_objective)
    sizes = ", ".join(str(best.labels.tolist().count(k)) for k in range(CLUSTERS))
    return (
        f"With {seeding}, {sum(run.converged for run in runs)} of {len(runs)} runs converge within "
        f"{ITERATIONS} iterations. They take from {min(iterations)} to {max(iterations)}, and "
        rf"{fmean(iterations):.1f} on average. Run {number} has the least $\varphi$, "
        f"{best.pairwise_objective:,.0f}; its centres, the mean images, average clusters of {sizes} images."
    )


def _table(seeding: str, runs: Sequence[KMeansResult]) -> Table:
    return Table(
        f"{len(runs)} runs with {seeding}, on generated images",
        ("run", "iterations", "converged", r"final $\varphi$"),
        tuple(
            (str(number), str(run.n_iter), "yes" if run.converged else "no", f"{run.pairwise_objective:,.0f}")
            for number, run in enumerate(runs, 1)
        ),
    )


def _compared(value: float, reference: float) -> str:
    percent = 100 * (value / reference - 1)
    return f"{abs(percent):.3g}% {'higher' if percent > 0 else 'lower'}" if percent else "the same"


def _confirmed(runs: Sequence[KMeansResult]) -> tuple[Confirmation, ...]:
    from proofs.catalogue.answers.exact_lloyd import confirm_runs
    from proofs.catalogue.generated_images import generated_images

    return confirm_runs(generated_images(), runs)


ANSWERS = (
    Answer("kmeans.one-run", ("hw-4.2.1",), "One run of K-means on generated images", "computed", one_run),
    Answer(
        "kmeans.uniform-runs", ("hw-4.2.2",), "Uniform seeding on generated images", "computed", uniform_runs
    ),
    Answer("kmeans.plus-plus-runs", ("hw-4.2.3",), "K-means++ on generated images", "computed", careful_runs),
)
