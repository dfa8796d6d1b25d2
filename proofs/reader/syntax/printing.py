"""A tree in one spelling, which parses back to an equal tree."""

from proofs.reader.syntax import nodes as n
from proofs.reader.syntax.vocabulary import BRACKETS

_DELIMITERS = {brackets: pair for pair, brackets in BRACKETS.items()} | {
    "||": (r"\left|", r"\right|"),
    "‖‖": (r"\left\|", r"\right\|"),
    "": ("{", "}"),
}
_SEPARATORS = {"|": r" \mid ", "‖": r" \parallel ", ";": "; ", ":": " : "}
_COMMANDS = (
    "log ln lg exp max min sup inf lim limsup liminf sum prod int det arg sin cos tan cot sinh cosh tanh"
)
_OPERATORS = {
    **{name: "\\" + name for name in _COMMANDS.split()},
    "E": r"\mathbb{E}",
    "P": r"\mathbb{P}",
    "indicator": r"\mathbb{1}",
    "not": r"\neg",
    "argmax": r"\arg\max",
    "argmin": r"\arg\min",
    "union": r"\bigcup",
    "intersection": r"\bigcap",
}


def to_latex(node: n.Node) -> str:
    match node:
        case n.Number(text) | n.Name(text) | n.Mark(text) | n.Sign(text):
            return text
        case n.Words(text):
            return rf"\text{{ {text} }}"
        case n.Script(base, below, above, primes):
            is_closed = isinstance(base, n.Script) or _reaches_on(base)
            return _braced(base, is_closed) + "'" * primes + _scripts(below, above)
        case n.Addition(signs, terms):
            text = " ".join(f"{sign} {to_latex(term)}" for sign, term in zip(signs, terms, strict=True))
            is_plus_implied = signs[0] == "+" and len(terms) > 1 and not isinstance(terms[0], n.Addition)
            return text[2:] if is_plus_implied else text.replace("- ", "-", signs[0] == "-")
        case n.Product():
            return _product(node)
        case n.Quotient(top, bottom):
            return rf"\frac{{{to_latex(top)}}}{{{to_latex(bottom)}}}"
        case n.Group(brackets, inner):
            opener, closer = _DELIMITERS[brackets]
            space = " " if opener[-1].isalpha() else ""
            return f"{opener}{space}{to_latex(inner)}{space}{closer}"
        case n.Listing(items):
            return ", ".join(map(to_latex, items))
        case n.Given(left, separator, right):
            return to_latex(left) + _SEPARATORS[separator] + to_latex(right)
        case n.Call(head, argument):
            return to_latex(head) + to_latex(argument)
        case n.Function():
            return _function(node)
        case n.Big():
            return _big(node)
        case n.Derivative():
            return _derivative(node)
        case n.Evaluated(body, below, above):
            return rf"\left. {to_latex(body)} \right|{_scripts(below, above)}"
        case n.Accented(accent, inner):
            return f"{accent}{{{to_latex(inner)}}}"
        case n.Cases(values, conditions):
            written = (
                r"\text{otherwise}" if part is None else rf"\text{{if }} {to_latex(part)}"
                for part in conditions
            )
            return _rows(
                "cases", [[to_latex(value), when] for value, when in zip(values, written, strict=True)]
            )
        case n.Matrix(rows):
            return _rows("bmatrix", [[*map(to_latex, row)] for row in rows])
        case n.Relation(sides, signs):
            steps = (f" {sign.text} {to_latex(side)}" for sign, side in zip(signs, sides[1:], strict=True))
            return (to_latex(sides[0]) + "".join(steps)).strip()
        case n.Logic(word, parts):
            return rf" \text{{ {word} }} ".join(map(to_latex, parts))
        case n.Foreign(command, arguments):
            return command + "".join(f"{{{to_latex(argument)}}}" for argument in arguments)
        case n.Missing():
            return ""
        case n.Unparsed():
            return "".join(token.text for token in node.tokens)
        case n.Break(kind):
            return r"\\" if kind == "row" else r"\quad"
        case n.Label(text):
            return rf"\label{{{text}}}"
    raise TypeError(f"{node!r} is not a node of the grammar")


def _braced(node: n.Node, is_needed: bool = True) -> str:
    return f"{{{to_latex(node)}}}" if is_needed else to_latex(node)


def _scripts(below: n.Node | None, above: n.Node | None) -> str:
    return "".join(
        mark + _braced(script) for mark, script in (("_", below), ("^", above)) if script is not None
    )


def _rows(environment: str, rows: list[list[str]]) -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{{environment}}} {body} \end{{{environment}}}"


def _is_argument(node: n.Node) -> bool:
    return isinstance(node, n.Group) and node.brackets in ("()", "[]", "{}", "")


def _reaches_on(node: n.Node) -> bool:
    """Whether it would take in a factor that was written after it."""
    match node:
        case n.Function(name, operand):
            return name not in ("sqrt", "binom", "factorial", "indicator") and not _is_argument(operand)
        case n.Big():
            return node.differential is None
        case n.Derivative():
            return node.is_prefix
        case _:
            return False


def _ends_in_binder(node: n.Node) -> bool:
    """Whether it would take in even what follows a written sign."""
    match node:
        case n.Function():
            return _reaches_on(node) and _ends_in_binder(node.operand)
        case n.Product(factors=parts) | n.Addition(terms=parts):
            return _ends_in_binder(parts[-1])
        case _:
            return _reaches_on(node)


def _product(node: n.Product) -> str:
    written = []
    for factor, sign, following in zip(node.factors, node.signs, node.factors[1:], strict=False):
        is_parted = bool(sign) or (isinstance(following, n.Function | n.Big) and following.name in _OPERATORS)
        is_open = _ends_in_binder(factor) if is_parted else _reaches_on(factor)
        written += [_braced(factor, is_open), sign]
    return " ".join(filter(None, [*written, to_latex(node.factors[-1])]))


def _operator(node: n.Function | n.Big) -> str:
    return _OPERATORS.get(node.name, rf"\operatorname{{{node.name}}}") + _scripts(node.below, node.above)


def _function(node: n.Function) -> str:
    operand = node.operand
    if node.name == "sqrt":
        return r"\sqrt" + ("" if node.above is None else f"[{to_latex(node.above)}]") + _braced(operand)
    if node.name == "binom" and isinstance(operand, n.Listing):
        return r"\binom" + "".join(map(_braced, operand.items))
    if node.name == "factorial":
        return _braced(operand, isinstance(operand, n.Function) or _reaches_on(operand)) + "!"
    if node.name == "indicator" and not (
        isinstance(operand, n.Group) and operand.brackets and node.above is None
    ):
        return _OPERATORS[node.name] + _scripts(operand, node.above)
    if _is_argument(operand):
        return _operator(node) + to_latex(operand)
    written = to_latex(operand)
    needs_braces = written.startswith(("(", "[", r"\{", "{")) and not isinstance(operand, n.Product)
    return f"{_operator(node)} {{{written}}}" if needs_braces else f"{_operator(node)} {written}"


def _big(node: n.Big) -> str:
    written = f"{_operator(node)} {to_latex(node.body)}"
    if node.differential is None:
        return written
    variables = node.differential.items if isinstance(node.differential, n.Listing) else (node.differential,)
    return written + "".join(rf" \, \mathrm{{d}} {to_latex(variable)}" for variable in variables)


def _derivative(node: n.Derivative) -> str:
    power, body = "" if node.order == 1 else f"^{{{node.order}}}", to_latex(node.body)
    if node.style == "nabla":
        variables = node.variables[:1] if len(set(node.variables)) == 1 else node.variables
        below = "_{" + " ".join(map(to_latex, variables)) + "}" if variables else ""
        return rf"\nabla{below}{power} {body}"
    d = r"\partial" if node.style == "partial" else r"\mathrm{d}"
    bottom = " ".join(f"{d} {to_latex(variable)}" for variable in node.variables)
    return (
        rf"\frac{{{d}{power}}}{{{bottom}}} {body}"
        if node.is_prefix
        else rf"\frac{{{d}{power} {body}}}{{{bottom}}}"
    )
