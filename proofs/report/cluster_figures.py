"""The clustering experiment's figures, and the conclusion that its runs support."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from scipy.stats import mannwhitneyu

from proofs.catalogue.generated_images import IMAGE_SHAPE
from proofs.empirical.clustering import Experiment, Seeding

_COLOURS = {"uniform": "#0072b2", "k-means++": "#d55e00"}
_SIGNIFICANCE = 0.05
_IMAGES_IN_A_ROW = 10
_MOST_IMAGES = 50
_MOST_LEGEND_ENTRIES = 10
_MOST_NAMED_FEATURES = 16


def image_shape(columns: int, requested: tuple[int, int] | None = None) -> tuple[int, int] | None:
    """Return the height and width to draw the centres with, or None if they are not images."""
    if requested is None:
        return IMAGE_SHAPE if columns == math.prod(IMAGE_SHAPE) else None
    if math.prod(requested) != columns:
        raise ValueError(
            f"an image of {requested[0]}x{requested[1]} has {math.prod(requested)} pixels, "
            f"but the table has {columns} columns"
        )
    return requested


def objective_figure(experiment: Experiment) -> Figure:
    """Plot every run's pairwise objective against its iterations, one panel for each seeding."""
    figure = Figure(figsize=(10, 4), layout="constrained")
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    for axes, seeding in zip(panels, experiment.seedings, strict=True):
        _plot_objectives(axes, seeding)
    panels[0].set_ylabel("pairwise objective φ (2ω at convergence)")
    return figure


def _plot_objectives(axes: Axes, seeding: Seeding) -> None:
    best = seeding.best
    for run in seeding.runs:
        axes.plot(
            np.arange(1, run.n_iter + 1),
            run.pairwise_objectives,
            color="black" if run is best else _COLOURS[seeding.name],
            alpha=1 if run is best else 0.55,
            linewidth=1.8 if run is best else 1,
            zorder=3 if run is best else 2,
            marker="o" if run.converged else "x",
            markersize=4,
            markevery=[-1],
            label=f"best run, φ = {best.pairwise_objective:.6g}" if run is best else None,
        )
    axes.plot([], [], "o", color="grey", markersize=4, label="converged")
    axes.plot([], [], "x", color="grey", markersize=4, label="stopped at the limit")
    axes.set(
        xlabel="iteration", title=f"{seeding.name}: {seeding.converged} of {len(seeding.runs)} converged"
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="best")


def centers_figure(
    experiment: Experiment, shape: tuple[int, int] | None, features: Sequence[str] = ()
) -> Figure:
    """Draw the centres of each seeding's best run: as images of that shape, or else feature by feature."""
    return _profiles(experiment, features) if shape is None else _images(experiment, shape)


def _matched_orders(experiment: Experiment) -> list[NDArray[np.intp]]:
    """Order both runs' clusters so that like stands with like, the largest first."""
    first, second = (seeding.best for seeding in experiment.seedings)
    order = np.argsort(-np.bincount(first.labels, minlength=len(first.centers)), kind="stable")
    partners = linear_sum_assignment(cdist(first.centers[order], second.centers, "cityblock"))[1]
    return [order, np.asarray(partners, dtype=np.intp)]


def _images(experiment: Experiment, shape: tuple[int, int]) -> Figure:
    k = len(experiment.best.centers)
    shown = min(k, _MOST_IMAGES)
    columns = min(shown, _IMAGES_IN_A_ROW)
    rows = math.ceil(shown / columns)
    figure = Figure(figsize=(max(5, 1.7 * columns), 2 * (1.9 * rows + 0.4)), layout="constrained")
    greys = np.array([seeding.best.centers for seeding in experiment.seedings])
    parts = figure.subfigures(2, 1, squeeze=False).flat
    for part, seeding, order in zip(parts, experiment.seedings, _matched_orders(experiment), strict=True):
        best = seeding.best
        part.suptitle(_best_run_title(seeding) + (f" ({shown} of {k} clusters)" if shown < k else ""))
        for place, cluster in enumerate(order[:shown], start=1):
            axes = part.add_subplot(rows, columns, place)
            axes.imshow(
                best.centers[cluster].reshape(shape, order="F"), "gray", vmin=greys.min(), vmax=greys.max()
            )
            axes.set_title(f"cluster {cluster} (n = {np.count_nonzero(best.labels == cluster)})", fontsize=9)
            axes.set_axis_off()
    return figure


def _profiles(experiment: Experiment, features: Sequence[str]) -> Figure:
    figure = Figure(figsize=(11, 4.5), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, seeding, order in zip(panels, experiment.seedings, _matched_orders(experiment), strict=True):
        best = seeding.best
        for cluster in order:
            label = f"cluster {cluster} (n = {np.count_nonzero(best.labels == cluster)})"
            axes.plot(np.arange(1, best.centers.shape[1] + 1), best.centers[cluster], marker=".", label=label)
        axes.set(xlabel="feature", title=_best_run_title(seeding))
        _mark_features(axes, features)
        axes.spines[["top", "right"]].set_visible(False)
        if len(order) <= _MOST_LEGEND_ENTRIES:
            axes.legend(frameon=False, fontsize=8, loc="upper left", bbox_to_anchor=(1, 1), handlelength=1)
    panels[0].set_ylabel("the cluster's mean")
    return figure


def _mark_features(axes: Axes, features: Sequence[str]) -> None:
    if not 0 < len(features) <= _MOST_NAMED_FEATURES or not _has_glyphs("".join(features)):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        return
    # A name is the user's text, in which $ starts no formula.
    axes.set_xticks(range(1, len(features) + 1), features, parse_math=False, fontsize=8)
    if max(map(len, features)) > 3:
        for name in axes.get_xticklabels():
            name.set(rotation=45, horizontalalignment="right", rotation_mode="anchor")


def _has_glyphs(text: str) -> bool:
    font = get_font(findfont(FontProperties()))
    return all(font.get_char_index(ord(character)) for character in text)


def _best_run_title(seeding: Seeding) -> str:
    return f"{seeding.name}: best run, ω = {seeding.best.objective:.6g}"


def conclusion(experiment: Experiment) -> str:
    """Say how the seedings compare, claiming a difference only where a rank test finds one."""
    uniform, plus_plus = experiment.seedings
    runs = len(uniform.runs)
    speed = _compare(plus_plus.iterations, uniform.iterations, "fewer iterations", "more iterations")
    quality = _compare(plus_plus.objectives, uniform.objectives, "a lower objective", "a higher objective")
    unfinished = 2 * runs - uniform.converged - plus_plus.converged
    ending = (
        f"{unfinished} of the {2 * runs} runs had not converged at iteration {experiment.max_iterations}."
        if unfinished
        else "Every run converged."
    )
    return (
        f"Over {runs} run{'s' * (runs > 1)} each, k-means++ against uniform seeding gave "
        f"{speed or 'no clear difference in iterations'} "
        f"(mean {plus_plus.iterations.mean():.1f} against {uniform.iterations.mean():.1f}) and "
        f"{quality or 'no clear difference in the objective'} "
        f"(mean omega {plus_plus.objectives.mean():.6g} against {uniform.objectives.mean():.6g}). {ending}"
    )


def _compare(
    ours: NDArray[np.float64 | np.int64], theirs: NDArray[np.float64 | np.int64], less: str, more: str
) -> str | None:
    # Runs that reach one partition by different paths differ in the last digits, which is no difference.
    first, second = ([float(f"{value:.10g}") for value in values] for values in (ours, theirs))
    if len({*first, *second}) == 1:
        return None
    test = mannwhitneyu(first, second)
    if test.pvalue >= _SIGNIFICANCE:
        return None
    return less if test.statistic < len(first) * len(second) / 2 else more
