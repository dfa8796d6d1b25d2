"""Named laws, as in X ~ Gam(a, b), and their densities, as in Gam(x; a, b)."""

import re
from collections.abc import Sequence

from proofs.library.operators.laws import LAWS
from proofs.reader.resolve.forms import Apply, Form
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.marks import PRECISIONS, SCALES
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import letters_in
from proofs.reader.syntax.nodes import (
    Addition,
    Call,
    Function,
    Given,
    Group,
    Listing,
    Name,
    Node,
    Number,
    Product,
    Quotient,
)

OF_VECTORS = {
    "cat": "categorical",
    "categorical": "categorical",
    "dir": "dirichlet",
    "dirichlet": "dirichlet",
}
_BY_SPELLING = {spelling: name for name, law in LAWS.items() for spelling in law.density.spellings}
_RATES = {"exponential": (r"\lambda",), "gamma": (r"\lambda", r"\beta", "b")}


def _spelled(head: Node) -> str:
    return re.sub(r"\\(text|mathcal|mathsf|mathbb)|[{}]", "", getattr(head, "text", "")).lower()


def _items(node: Node) -> list[Node]:
    return list(getattr(node, "items", [node]))


def is_a_law(call: Call) -> bool:
    """By its name alone. A plain N or U may be any function."""
    return _spelled(call.head) in _BY_SPELLING and len(getattr(call.head, "text", "")) > 1


def law_in(node: Node, resolver: Resolver) -> tuple[str, tuple[Form, ...]] | None:
    """The name and the parameters of what follows a ~."""
    node = _as_one_word(node)
    if isinstance(node, Product) and len(node.factors) == 2 and isinstance(last := node.factors[1], Group):
        node = Call(node.factors[0], last)  # as U[0, 1] is
    if isinstance(node, Function) and node.name == "exp" and isinstance(node.operand, Group):
        node = Call(Name("exp"), node.operand)
    if not isinstance(node, Call) or node.argument.brackets == "{}":
        return None
    name = "gamma" if node.head == Name(r"\Gamma") else _BY_SPELLING.get(_spelled(node.head), "")
    parameters = _items(node.argument.inner)
    return (name, tuple(map(resolver.value, parameters))) if _is_clear(name, parameters, resolver) else None


def _as_one_word(node: Node) -> Node:
    """In plain italics, Bin(n, p) is a product of three letters."""
    if not isinstance(node, Product) or any(node.signs) or not isinstance(last := node.factors[-1], Call):
        return node
    letters = [part.text if isinstance(part, Name) else " " for part in (*node.factors[:-1], last.head)]
    return Call(Name("".join(letters)), last.argument) if len(letters) > 2 else node


def _is_clear(name: str, parameters: Sequence[Node], resolver: Resolver) -> bool:
    """Authors disagree on the parameters of N(0, σ), N(0, 4) and Exp(θ)."""
    if name not in LAWS or len(parameters) != LAWS[name].parameters:
        return False
    last = parameters[-1]
    if name == "uniform":  # U(1, 6) and U(1, n) may be of whole numbers
        return parameters[0] != Number("1") or last == Number("2")
    if last == Number("1") or name not in ("normal", *_RATES):
        return True
    if name == "normal" and resolver.known.keys(PRECISIONS):
        return False
    if name == "normal":
        is_squared = any(getattr(part, "above", None) == Number("2") for part in last.walk())
        has_a_capital = any(is_capital(getattr(part, "text", "")) for part in last.walk())
        is_inverted = getattr(last, "above", None) == Addition(("-",), (Number("1"),))
        return is_squared or is_inverted or (has_a_capital and not resolver.known.keys(SCALES))
    letters = {part.text for part in last.walk() if isinstance(part, Name)}
    is_inverted = any(isinstance(part, Quotient) or "/" in getattr(part, "signs", ()) for part in last.walk())
    return not (letters.isdisjoint(_RATES[name]) or is_inverted or resolver.known.keys(SCALES))


def named_density(call: Call, resolver: Resolver) -> Form | None:
    """Gam(x; a, b) and Gam(x | a, b), unless the text defines that function itself."""
    inner, written = call.argument.inner, _spelled(call.head)
    items = _items(inner)
    if (
        call.head == Name(r"\mathcal{N}")
        and len(items) == 3
        and letters_in(items[2]) & {r"\sigma", r"\Sigma"}
    ):
        inner = Given(items[0], ";", Listing(tuple(items[1:])))
    if not isinstance(inner, Given) or inner.separator not in ";|" or len(_items(inner.left)) > 1:
        return None
    parameters, name = _items(inner.right), _BY_SPELLING.get(written, "")
    if written in OF_VECTORS and len(parameters) == 1:
        name = OF_VECTORS[written]
    elif name == "normal" and len(parameters) == 2 and getattr(call.head, "text", "") != "n":
        name = "" if parameters[1] == Name(r"\sigma") or resolver.known.keys(PRECISIONS) else name
    elif len(written) < 3 or not _is_clear(name, parameters, resolver):
        return None
    if not name or (name != "normal" and resolver.known.keys(getattr(call.head, "text", ""))):
        return None
    return Apply(f"{name} density", tuple(map(resolver.value, (inner.left, *parameters))), call)
