"""Keep stored results loading: a pickle names each class by the module that held it when it was written."""

import sys
from importlib import import_module
from types import FunctionType, ModuleType

_FORMER_MODULES = {
    "_adaboost": "_adaboost.boosting",
    "_boxes": "_geometry.boxes",
    "_cem": "_mixture.cem",
    "_covariances": "_mixture.covariances",
    "_descent": "_descent.backtracking",
    "_halfspaces": "_geometry.halfspaces",
    "_kmeans": "_kmeans.lloyd",
    "_label_history": "_kmeans.label_history",
    "_mixture": "_mixture.distribution",
    "_mixture_fit": "_mixture.result",
    "_novikoff": "_perceptron.novikoff",
    "_optimal": "_kmeans.optimal",
    "_perceptron": "_perceptron.training",
    "_radon": "_geometry.radon",
    "_shattering": "_geometry.shattering",
    "_stumps": "_adaboost.stumps",
}


def answer_to_former_names() -> None:
    """Let each module's classes and functions be found under its former name too."""
    for former_name, name in _FORMER_MODULES.items():
        module = import_module(f"algorithms.{name}")
        former = sys.modules.setdefault(f"algorithms.{former_name}", ModuleType(f"algorithms.{former_name}"))
        for attribute, value in vars(module).items():
            if isinstance(value, type | FunctionType) and value.__module__ == module.__name__:
                setattr(former, attribute, value)
