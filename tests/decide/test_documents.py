"""Hard steps, all true, written for the automation. The benchmark tries them all; these must stay proved."""

from pathlib import Path

import pytest

from proofs.decide import decide
from proofs.decide.strategies.earlier import closest, restatements
from proofs.reader import read_file

FOLDER = Path(__file__).parent / "documents"


def statements(name):
    return {step.text: step.statement for step in read_file(FOLDER / name).steps}


def find(name, *starts):
    return [next(s for text, s in statements(name).items() if text.startswith(start)) for start in starts]


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("likelihoods.md", r"\frac{\partial}{\partial \lambda} \log \prod_i \lambda e"),
        ("likelihoods.md", r"\frac{\partial}{\partial \theta} \log \prod"),
        ("likelihoods.md", r"\log \frac{\theta}{1 - \theta}"),
        ("likelihoods.md", r"\sum_{i : y_i = 1} w_i"),
        ("likelihoods.md", r"\sum_{i : y_i \ne h_i} w_i"),
        ("sums.md", r"\left( \sum_i (x_i - \bar{x}) (y_i - \bar{y}) \right)^2"),
    ],
)
def test_is_proved(name, start):
    assert decide(*find(name, start)).verdict == "proved"


def chain(tmp_path, text):
    (path := tmp_path / "chain.md").write_text(r"Let $a, b > 0$ and $c \in \mathbb{R}$. " + text)
    *earlier, last = (step.statement for step in read_file(path).steps)
    return last.conclusion, [decide(statement).theorem for statement in earlier]


def test_a_side_is_traded_only_for_what_bounds_it_the_right_way(tmp_path):
    goal, lemmas = chain(tmp_path, r"$$a + b + 1 > a + b \ge a = 2a - a > 0$$ $$a + b > -1$$")
    assert [(repr(other), len(links)) for other, links in restatements(goal, lemmas)] == [
        ("a > −1", 1),
        ("2 a − a > −1", 2),
        ("−1 < 0", 3),
    ]


def test_trivial_and_unrelated_steps_are_not_offered(tmp_path):
    goal, lemmas = chain(tmp_path, r"$$a + a = 2a$$ $$c^2 \ge 0$$ $$\log a \le a - 1$$ $$\log a < a$$")
    assert closest(goal, lemmas) == [lemmas[2]]
