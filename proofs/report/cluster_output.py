"""The clustering experiment's progress bar, terminal table, JSON and files."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table

from proofs.check.atomic import check_writable, replacing
from proofs.empirical import table as tables
from proofs.empirical.clustering import SEEDINGS, Experiment, Seeding
from proofs.report import cluster_table
from proofs.report.cluster_figures import centers_figure, conclusion, objective_figure

_FILES = (
    "objectives.png",
    "centers.png",
    "labels.csv",
    "centers.csv",
    "runs.csv",
    "comparison.json",
    "table.json",
)
_DOTS_PER_INCH = 130


@contextmanager
def progress(runs: int) -> Iterator[Callable[[], None]]:
    """Show a bar on standard error if that is a terminal, and yield the call that advances it."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("K-means runs", total=len(SEEDINGS) * runs)
        yield lambda: bar.advance(task)


def check_folder(folder: Path, source: Path) -> None:
    """Refuse, before any work, a folder that is a file or whose results would replace the input."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file, not a folder")
    if any((folder / name).exists() and (folder / name).samefile(source) for name in _FILES):
        raise ValueError(f"the results would overwrite {source}; choose another folder")
    # Whoever can add a file to the nearest folder that exists can make the rest.
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    for path in missing[-1:] or [folder / name for name in _FILES]:
        check_writable(path)


def write_files(
    experiment: Experiment, table: tables.Table, shape: tuple[int, int] | None, folder: Path
) -> list[Path]:
    """Write the figures, the best run's labels and centres, the comparison and what was read."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / name for name in _FILES]
    with ExitStack() as stack:
        drafts = [stack.enter_context(replacing(path)) for path in paths]
        objectives, images, labels, centers, runs, comparison, reading = drafts
        objective_figure(experiment).savefig(objectives, dpi=_DOTS_PER_INCH)
        features = [cluster_table.label(column) for column in table.columns]
        centers_figure(experiment, shape, features).savefig(images, dpi=_DOTS_PER_INCH)
        np.savetxt(labels, experiment.best.labels, fmt="%d")
        np.savetxt(centers, experiment.best.centers, fmt="%s", delimiter=",")
        runs.write_text(_runs_csv(experiment), encoding="utf-8")
        comparison.write_text(as_json(experiment) + "\n", encoding="utf-8")
        reading.write_text(cluster_table.as_json(table) + "\n", encoding="utf-8")
    return paths


def _runs_csv(experiment: Experiment) -> str:
    return "seeding,run,iterations,converged,objective,pairwise_objective\n" + "".join(
        f"{seeding.name},{number},{run.n_iter},{run.converged},{run.objective},{run.pairwise_objective}\n"
        for seeding in experiment.seedings
        for number, run in enumerate(seeding.runs, start=1)
    )


def as_json(experiment: Experiment) -> str:
    """Return the settings, each seeding's runs and the conclusion as a JSON object."""
    best = experiment.best
    document = {
        "rows": len(best.labels),
        "columns": best.centers.shape[1],
        "k": len(best.centers),
        "runs": len(experiment.uniform.runs),
        "max_iterations": experiment.max_iterations,
        "seed": experiment.seed,
        "best_objective": best.objective,
        "best_pairwise_objective": best.pairwise_objective,
        "best_seeding": next(seeding.name for seeding in experiment.seedings if seeding.best is best),
        "cluster_sizes": np.bincount(best.labels, minlength=len(best.centers)).tolist(),
        "seedings": {seeding.name: _summary(seeding) for seeding in experiment.seedings},
        "conclusion": conclusion(experiment),
        "warnings": experiment.warnings,
    }
    return json.dumps(document, indent=2)


def _summary(seeding: Seeding) -> dict[str, object]:
    return {
        "best_objective": seeding.best.objective,
        "mean_objective": seeding.objectives.mean(),
        "mean_iterations": seeding.iterations.mean(),
        "objectives": seeding.objectives.tolist(),
        "iterations": seeding.iterations.tolist(),
        "converged": [run.converged for run in seeding.runs],
    }


def print_comparison(experiment: Experiment, files: list[Path]) -> None:
    """Print the comparison as a table, with the conclusion and the files written."""
    headings = ("converged", "mean iterations", "best omega", "mean omega")
    table = Table("seeding", *(Column(text, justify="right") for text in headings), box=box.SIMPLE_HEAD)
    for seeding in experiment.seedings:
        table.add_row(
            seeding.name,
            f"{seeding.converged} of {len(seeding.runs)}",
            f"{seeding.iterations.mean():.1f}",
            f"{seeding.best.objective:,.10g}",
            f"{seeding.objectives.mean():,.10g}",
        )
    k, columns = experiment.best.centers.shape
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(f"{len(experiment.best.labels)} rows, {columns} columns, k = {k}, seed {experiment.seed}")
    console.print(table)
    console.print(conclusion(experiment))
    for warning in experiment.warnings:
        console.print(f"Warning: {warning}")
    console.print(f"\nWrote to {files[0].parent}: {', '.join(path.name for path in files)}", soft_wrap=True)
