"""The perceptron on the exam's three points."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle
from operator import mul

from proofs.catalogue.answers.course_data import EXAM_LABELS, EXAM_POINTS
from proofs.catalogue.answers.rounding import agree, cell, latex, vector
from proofs.catalogue.answers.working import Answer, Confirmation, Table, Working

# y (x, 1) for each example: (w, b) gets an example right when its inner product with this is positive.
_SIGNED = [(y * x1, y * x2, y) for (x1, x2), y in zip(EXAM_POINTS, EXAM_LABELS, strict=True)]


def three_points() -> Working:
    """Place the points in the plane, and see that a line separates them."""
    from algorithms import shatters

    (ax, ay), (bx, by), (cx, cy) = EXAM_POINTS
    turn = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    shattered = shatters(EXAM_POINTS, "halfspaces").shattered
    shape = (
        "They are the corners of a triangle, so a line can separate any of them from the others."
        if shattered
        else "They lie on one line."
    )
    return Working(
        paragraphs=(f"The table gives the points' coordinates, in anticlockwise order. {shape}",),
        tables=(
            Table(
                "The sample",
                ("$i$", "$x_1$", "$x_2$", "$y$"),
                tuple(
                    (cell(i), *map(cell, point), f"${label:+d}$")
                    for i, (point, label) in enumerate(zip(EXAM_POINTS, EXAM_LABELS, strict=True), 1)
                ),
            ),
        ),
        confirmations=(
            Confirmation(
                "lines shatter the points just if their triangle has an area", shattered == (turn != 0)
            ),
            Confirmation("the order is anticlockwise", turn > 0),
        ),
    )


def updates() -> Working:
    """List the updates, and the weights that they end in."""
    from algorithms import perceptron

    run = perceptron(EXAM_POINTS, EXAM_LABELS, rate=1)
    exact = _exact_updates()
    trace = run.trace
    return Working(
        paragraphs=(
            f"$w = {vector(run.weights)}$ and $b = {latex(run.bias)}$.",
            r"An example with $y (w \cdot x + b) \le 0$ adds $y x$ to $w$ and $y$ to $b$. After "
            f"{run.n_updates} updates a whole pass makes no mistake.",
        ),
        tables=(
            Table(
                "The weights after each update",
                ("update", "$x$", "$y$", "$w_1$", "$w_2$", "$b$"),
                tuple(
                    (cell(t), f"${vector(EXAM_POINTS[row])}$", f"${EXAM_LABELS[row]:+d}$", *map(cell, state))
                    for t, (row, state) in enumerate(zip(run.updates, trace, strict=True), 1)
                ),
            ),
        ),
        confirmations=(
            Confirmation(
                "the examples that cause updates", run.updates.tolist() == [row for row, _ in exact]
            ),
            Confirmation(
                "the weights after each", agree(trace.ravel().tolist(), [v for _, w in exact for v in w])
            ),
            Confirmation(
                "the final weights", run.converged and agree([*run.weights, run.bias], exact[-1][1])
            ),
        ),
    )


def boundary() -> Working:
    """Give the equation of the decision boundary."""
    from algorithms import perceptron

    run = perceptron(EXAM_POINTS, EXAM_LABELS, rate=1)
    (w1, w2), bias = run.weights.tolist(), run.bias
    equation = rf"{latex(w1)} \, x_1 + {latex(w2)} \, x_2 + {latex(bias)} = 0".replace("+ -", "- ")
    solved = f", which is the horizontal line $x_2 = {latex(-bias / w2)}$" if w2 and not w1 else ""
    normal = [Fraction(w1), Fraction(w2), Fraction(bias)]
    return Working(
        paragraphs=(rf"The boundary is where $w \cdot x + b = 0$: ${equation}${solved}.",),
        confirmations=(
            Confirmation("the coefficients", agree([w1, w2, bias], _exact_updates()[-1][1])),
            Confirmation("each point is strictly on its own side", all(_dot(normal, z) > 0 for z in _SIGNED)),
        ),
    )


def update_bound() -> Working:
    """Evaluate Novikoff's bound with the best margin."""
    from algorithms import novikoff_bound, perceptron

    found = novikoff_bound(EXAM_POINTS, EXAM_LABELS)
    n_updates = perceptron(EXAM_POINTS, EXAM_LABELS).n_updates
    # The support's convex combination is at least as long as any margin. If its own direction has a
    # margin of that length, both are the best.
    weights = [Fraction(weight).limit_denominator(10**4) for weight in found.support_weights]
    nearest = [_dot(weights, [_SIGNED[row][axis] for row in found.support]) for axis in range(3)]
    squared_margin, squared_radius = _dot(nearest, nearest), max(_dot(z, z) for z in _SIGNED)
    is_best = (
        sum(weights) == 1 and min(weights) >= 0 and min(_dot(nearest, z) for z in _SIGNED) == squared_margin
    )
    most = math.floor(found.bound) if math.isfinite(found.bound) else found.bound
    separator = vector(found.margin * value for value in (*found.weights, found.bias))
    return Working(
        paragraphs=(
            f"At most {cell(most)} updates, in any order. The given order takes {cell(n_updates)}.",
            r"Novikoff's theorem allows at most $R^2 / \rho^2$ updates. The bias is learnt too, so it "
            f"counts as a coordinate and $x$ becomes $(x, 1)$. The longest of these has "
            f"$R^2 = {latex(found.radius**2)}$. The best separator $(w_1, w_2, b)$ points along "
            rf"${separator}$, and its margin has $\rho^2 = {latex(found.margin**2)}$. "
            f"So the bound is {cell(found.bound)}.",
            r"That vector is the weighted mean of the vectors $y \, (x, 1)$ that is nearest to the origin. A "
            r"separator of length 1 and margin $\rho$ has an inner product of at least $\rho$ with each of "
            r"them, and so with their mean. Hence no margin exceeds that vector's length, and its own "
            "direction attains it.",
        ),
        confirmations=(
            Confirmation("the radius", agree([found.radius**2], [squared_radius])),
            Confirmation(
                "no separator has a larger margin", is_best and agree([found.margin**2], [squared_margin])
            ),
            Confirmation(
                "the separator", agree([found.margin * v for v in (*found.weights, found.bias)], nearest)
            ),
            Confirmation(
                "the bound", squared_margin > 0 and agree([found.bound], [squared_radius / squared_margin])
            ),
            Confirmation("the run stays within it", n_updates == len(_exact_updates()) <= found.bound),
        ),
    )


def _exact_updates() -> list[tuple[int, list[int]]]:
    """Run the perceptron in integers, and return the example and (w_1, w_2, b) of each update."""
    weights, trace, rows = [0, 0, 0], [], cycle(enumerate(_SIGNED))
    while any(_dot(weights, z) <= 0 for z in _SIGNED):
        row, signed = next(rows)
        if _dot(weights, signed) <= 0:
            weights = [w + z for w, z in zip(weights, signed, strict=True)]
            trace.append((row, weights))
    return trace


def _dot(first: Sequence[Fraction | int], second: Sequence[Fraction | int]) -> Fraction:
    return Fraction(sum(map(mul, first, second)))


ANSWERS = (
    Answer(
        "perceptron.three-points", ("exam-2.1",), "The three points in the plane", "computed", three_points
    ),
    Answer("perceptron.updates", ("exam-2.3",), "The weights that the perceptron finds", "computed", updates),
    Answer("perceptron.boundary", ("exam-2.4",), "The decision boundary", "computed", boundary),
    Answer(
        "perceptron.most-updates", ("exam-2.5",), "The most updates on three points", "computed", update_bound
    ),
)
