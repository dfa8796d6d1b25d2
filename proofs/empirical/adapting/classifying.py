"""What the readings of classifiers share: which labels the code expects, and asking it for predictions."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from proofs.empirical.adapting.calls import PAIRED, Form
from proofs.empirical.adapting.candidates import Candidate, methods_of
from proofs.empirical.adapting.places import Floats, numbers_in
from proofs.empirical.adapting.roles import Role

FORMS = Form.ARRAY, Form.LISTS, Form.FRAME, Form.LABEL_COLUMN, *PAIRED, Form.MATRIX, Form.COLUMNS
PREDICTS = r"predict|classify|forward|infer"
_SIGNS = re.compile(r"sign\(|else -1|return -1|, -1(\.0)?[,)]|= -1\b|\b(y|label|target)\w*(\[\w+\])? \* ")
_STEP_FUNCTION = re.compile(r"else 0|return 0|, 1, 0\)|, 0, 1\)|heaviside|astype\(|(int|float)\(.*[<>]")


def label_codings(candidate: Candidate) -> tuple[bool, bool]:
    """Whether the labels are 0 and 1: both answers, the likelier first."""
    is_likelier = bool(_STEP_FUNCTION.search(candidate.source)) and not _SIGNS.search(candidate.source)
    return is_likelier, not is_likelier


def predictor_of(model: Any) -> str:
    """The name of its method that predicts, or nothing."""
    methods = methods_of(type(model))
    fitting = [
        name
        for name, method in methods.items()
        if re.search(PREDICTS, name.lower()) and not re.search("prob|fit|train", name)
        if sum(p.default is p.empty for p in method.parameters) == 1
    ]
    return min(fitting, key=lambda name: (name != "predict", len(name)), default="")


def predictions(predict: Callable[[Any], Any], X: Floats, form: Form) -> Floats:
    """One number for each point, from a function that takes all of them or one at a time."""
    with suppress(Exception):
        together = numbers_in(predict(form.of(Role.X, X)))
        if together is not None and together.size == len(X):
            return together.ravel()
    rows = X.tolist() if form is Form.LISTS else X.copy()
    return np.array([np.asarray(predict(row), dtype=float).item() for row in rows])
