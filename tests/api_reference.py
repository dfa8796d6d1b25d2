"""Write docs/api.md from the public names and their docstrings: `python -m tests.api_reference`."""

import inspect
import re
from functools import cached_property
from pathlib import Path

import algorithms
import algorithms.sklearn
import proofs
from proofs.decide.verification import Citable
from proofs.decide.written import ClaimProof
from proofs.tactics.proof import Calc

PAGE = Path(__file__).parents[1] / "docs" / "api.md"

# The kernel keeps its constructors bare, and a constant has no docstring of its own.
WITHOUT_DOCSTRINGS = {
    "And(a, b, ...)": "All the formulas hold. Python's `and` does not work on formulas.",
    "Or(a, b, ...)": "One of the formulas holds.",
    "Not(a)": "The formula does not hold.",
    "Implies(a, b)": "If a holds, so does b.",
    "Iff(a, b)": "Both formulas hold, or neither.",
    "Ne(left, right)": "The numbers differ.",
    "Between(low, value, high)": "low ≤ value ≤ high. Python's `a <= x <= b` does not work on terms.",
    "FALSE": "The formula that never holds. A proof by contradiction ends its block with it.",
    "Indicator(formula)": "1 where the formula holds, and 0 elsewhere.",
    "Ite(formula, a, b)": "The number a where the formula holds, and b elsewhere.",
    "Max(a, b)": "The larger of two numbers.",
    "Min(a, b)": "The smaller of two numbers.",
    "MaxOver(high, body, low=1, where=None)": "The largest `body(i)`, among the i that meet `where(i)`.",
    "MinOver(high, body, low=1, where=None)": "The smallest `body(i)`, among the i that meet `where(i)`.",
    "Product(high, body, low=1)": "The product of `body(i)` from `low` to `high`; 1 if the range is empty.",
    "Derivative(body, point)": "The derivative of `body(t)` at the point, with every symbol held fixed.",
    "Integral(body, low, high)": "The integral of `body(x)`. An end that is left out is infinite.",
    "Integrable(body, low, high)": "The formula that this integral exists.",
    "UNBOUNDED": "An infinite end of an integral.",
    "PI": "π.",
    "INT": "The sort of whole numbers.",
    "REAL": "The sort of real numbers.",
    "VECTOR": "The sort of a function's argument that is a vector.",
    "SET": "The sort of a set of indices, to quantify over. `S(i)` is the formula that i is in S.",
    "SEQUENCE": "The sort of a family of real numbers with one index, to quantify over.",
    "exp(x)": "The exponential.",
    "log(x)": "The natural logarithm, which has a value only for x > 0.",
    "sqrt(x)": "The square root, which has a value only for x ≥ 0.",
    "sin(x)": "The sine.",
    "cos(x)": "The cosine.",
    "arctan(x)": "The arctangent.",
    "gamma(x)": "Γ(x), for x > 0.",
    "floor(x)": "The largest whole number that is at most x.",
    "sign(x)": "1 above 0 and −1 below it. Its value at 0 is left open.",
}
BARE = {re.match(r"\w+", call)[0]: call for call in WITHOUT_DOCSTRINGS}

# Classes whose methods are listed. The last three are not exported, but are what a proof is handed.
WITH_METHODS = [proofs.Scope, proofs.Proof, ClaimProof, Calc, Citable]
INTERNAL_METHODS = {"finish", "new_proof", "citations", "cited_by_step", "definedness", "written"}


def call(name, value):
    """The name with its parameters, and without their types."""
    if isinstance(value, property | cached_property) or (inspect.isclass(value) and not is_built(value)):
        return name
    parameters = [p.replace(annotation=p.empty) for p in inspect.signature(value).parameters.values()]
    shown = [p for p in parameters if p.name != "self"]
    return name + re.sub(r"<[^<>]*>", "...", str(inspect.Signature(shown)))


def is_built(kind):
    """Whether users call the class, rather than being given an instance of it."""
    return kind in (proofs.Observation, proofs.Question, proofs.Binding) or hasattr(kind, "fit")


def described(value):
    """The docstring as Markdown: its indented parts are set as they are."""
    text = inspect.cleandoc(value.__doc__ or "")
    assert text and not text.startswith(f"{getattr(value, '__name__', '')}("), f"{value} has no docstring"
    paragraphs = text.split("\n\n")
    is_laid_out = re.compile(r"^ +\S|\S  +\S", re.MULTILINE).search
    return "\n\n".join(f"```text\n{part}\n```" if is_laid_out(part) else part for part in paragraphs)


def entry(name, value, level="###"):
    return f"{level} `{call(name, value)}`\n\n{described(value)}"


def class_entries(kind):
    yield f"## `{kind.__name__}`\n\n{described(kind)}"
    own = {**vars(kind.__base__), **vars(kind)} if kind is Citable else vars(kind)
    for name, member in own.items():
        is_a_method = callable(member) or isinstance(member, property | cached_property)
        if is_a_method and not name.startswith("_") and name not in INTERNAL_METHODS:
            yield entry(name, member)


def reference():
    parts = [
        "# API reference",
        "Every name that `proofs` and `algorithms` export. This page is written from the docstrings by "
        "`python -m tests.api_reference`. For a first use, read [proving](proving.md) or "
        "[the catalogue](catalogue.md).",
        *(part for kind in WITH_METHODS for part in class_entries(kind)),
        "## Formulas, numbers and sorts",
        "Terms also have `+ - * / **`, `abs` and `< <= > >=`. A `body` is a Python function of the variable.",
        "\n".join(
            ["| In `proofs` | Means |", "|---|---|"]
            + [f"| `{written}` | {meaning} |" for written, meaning in WITHOUT_DOCSTRINGS.items()]
        ),
    ]
    for module in (proofs, algorithms, algorithms.sklearn):
        parts.append(f"## {'The rest of ' * (module is proofs)}`{module.__name__}`")
        for name in sorted(module.__all__, key=lambda name: (name.lower(), name)):
            value = getattr(module, name)
            if not (module is proofs and name in BARE) and not any(value is kind for kind in WITH_METHODS):
                parts.append(entry(name, value))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
