"""The figures of a user's catalogue."""

from collections.abc import Callable
from inspect import getdoc
from typing import Any

from matplotlib.figure import Figure

from proofs.catalogue.course import Catalogue
from proofs.catalogue.errors import described
from proofs.report.figures.drawing import Exhibits, Illustration


def supplied_exhibits(catalogue: Catalogue) -> dict[str, Exhibits]:
    """By source id. The first paragraph of a function's docstring is the title, and the rest the caption."""
    return {
        source: Exhibits([_illustration(source, draw) for draw in functions])
        for source, functions in catalogue.figures.items()
    }


def _illustration(source: str, draw: Callable[[], Any]) -> Illustration:
    try:
        figure = draw() if callable(draw) else None
    except Exception as error:
        raise ValueError(f"a figure of {source} could not be drawn: {described(error)}") from error
    if not isinstance(figure, Figure):
        raise ValueError(f"a figure of {source} must be a function that returns a matplotlib Figure")
    title, _, caption = (getdoc(draw) or "Figure").partition("\n\n")
    return Illustration(title.rstrip("."), (figure,), caption)
