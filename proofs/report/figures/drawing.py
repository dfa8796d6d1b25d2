"""What the key's figures have in common."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

# These stay apart for colour-blind readers, and the two classes differ in shape as well.
BLUE, ORANGE, GREEN, INK = "#0072b2", "#d55e00", "#009e73", "#222222"
PALE_BLUE = "#d9eaf4"
Limits = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True)
class Illustration:
    """Panels that stand side by side where there is room. The caption is text with inline `$LaTeX$`."""

    title: str
    panels: tuple[Figure, ...]
    caption: str


@dataclass
class Exhibits:
    """What is shown for a question besides its checked answers. `findings` are measured, not proved."""

    illustrations: list[Illustration] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)


def panel(title: str = "", width: float = 3.7, height: float = 3.1) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height), layout="constrained")
    axes = figure.subplots()
    axes.set_title(title, fontsize=10)
    axes.tick_params(labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def frame(axes: Axes, limits: Limits, *, bare: bool = False) -> None:
    """Show this part of the plane, with equal scales."""
    axes.set(xlim=limits[:2], ylim=limits[2:], aspect="equal")
    if bare:
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set(visible=True, color="#bbbbbb")


def labelled_points(axes: Axes, points: Any, positive: ArrayLike, size: ArrayLike = 45) -> None:
    """Blue discs for the positive class and orange squares for the other."""
    plane, is_positive = np.asarray(points, dtype=float), np.asarray(positive, dtype=bool)
    areas = np.broadcast_to(np.asarray(size, dtype=float), len(plane))
    for rows, colour, marker, scale in ((is_positive, BLUE, "o", 1), (~is_positive, ORANGE, "s", np.pi / 4)):
        axes.scatter(
            plane[rows, 0],
            plane[rows, 1],
            s=scale * areas[rows],
            color=colour,
            marker=marker,
            linewidths=0,
            zorder=3,
        )


def ring(axes: Axes, points: Any, size: float) -> None:
    across, up = np.asarray(points, dtype=float).T
    axes.scatter(across, up, s=size, facecolors="none", edgecolors=INK, zorder=4)


def shade(axes: Axes, score: Callable[[NDArray[np.float64]], ArrayLike], steps: int = 2) -> None:
    """Tint the part of the frame where the score is positive. Two steps suffice for a linear score."""
    x, y = np.meshgrid(np.linspace(*axes.get_xlim(), steps), np.linspace(*axes.get_ylim(), steps))
    values = np.asarray(score(np.column_stack([x.ravel(), y.ravel()])), dtype=float).reshape(x.shape)
    if values.max() > 0:
        axes.contourf(x, y, values, [0, values.max() + 1], colors=[PALE_BLUE])
    if values.min() < 0 < values.max():
        axes.contour(x, y, values, [0], colors=[INK], linewidths=1)
