"""p(x | z; θ): its variables, their values and its parameters; and sums over a variable's values."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from proofs.reader.limits import Unread
from proofs.reader.resolve import events
from proofs.reader.resolve.ellipses import split_at_dots
from proofs.reader.resolve.forms import (
    Density,
    Differential,
    Form,
    Key,
    Optimum,
    Over,
    Ref,
    Shaped,
    Taking,
    number,
    plain,
    replaced,
    shifted,
)
from proofs.reader.resolve.letters import core_of, is_capital, is_word
from proofs.reader.resolve.marks import INTERVENTIONS, KERNELS, UNNORMALISED
from proofs.reader.resolve.names import spelling_of
from proofs.reader.resolve.opaque import opaque
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import letter_under, letters_in, owner_of_a_density, probability_in
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import (
    DOTS,
    Addition,
    Big,
    Call,
    Function,
    Given,
    Listing,
    Mark,
    Missing,
    Name,
    Node,
    Number,
    Relation,
    Script,
)

POINTS = r"\mathrm{points}_"
PARAMETER_LETTERS = (r"\theta", r"\phi", r"\varphi", r"\psi", r"\eta", r"\lambda", r"\omega", r"\beta", "w")


def probability(node: Call | Function, resolver: Resolver) -> Form:
    """An event's probability, a density, or else a term that stands for itself."""
    inner = probability_in(node)
    head = node.head if isinstance(node, Call) else Script(Name("P"), node.below, node.above)
    is_forced = resolver.known.keys(INTERVENTIONS) and any(
        getattr(p, "separator", "") == "‖" for p in node.walk()
    )
    with suppress(Unread):
        if inner is not None and not resolver.known.keys(UNNORMALISED) and not is_forced:
            if events.is_of_events(inner, resolver) and not getattr(head, "above", None):
                return events.probability(node, inner, getattr(head, "below", None), resolver)
            return _density(node, head, inner, resolver)
    return opaque(node, "probabilities", Shaped.NUMBER, resolver)


def _density(node: Node, head: Node, inner: Node, resolver: Resolver) -> Density:
    pieces = dict(_pieces(inner, ""))
    if len(pieces) < len([*_pieces(inner, "")]) or not pieces.keys() <= {"", "|", ";"}:
        raise Unread("its brackets have too many parts")
    last = pieces.get(";")
    if isinstance(last, Relation) and "|" not in pieces and is_capital(letter_under(last.sides[0]) or ""):
        pieces = {"": Listing((*getattr(pieces[""], "items", [pieces[""]]), last))}  # the ; is an "and"
    targets, given = (_takings(pieces.get(sign), resolver, is_given=bool(sign)) for sign in ("", "|"))
    law, below = _law(head, (*targets, *given), resolver)
    written = getattr(pieces.get(";"), "items", [pieces[";"]] if ";" in pieces else [])
    density = Density(law, targets, given, (*below, *map(resolver.value, written)), node)
    variables = [(taking.variable, taking.last) for taking in density.takings]
    if len({*variables}) < len(variables) or _is_a_kernel(density, resolver):
        raise Unread("it is no conditional of one joint")
    return density


def _pieces(node: Node, sign: str) -> Iterator[tuple[str, Node]]:
    if isinstance(node, Given):
        yield from _pieces(node.left, sign)
        yield from _pieces(node.right, node.separator)
    else:
        yield sign, node


def _is_a_kernel(density: Density, resolver: Resolver) -> bool:
    """The q(y | x) of a proposal and the p(x' | x) of a chain are one function at two places."""
    first, second = ([t.variable for t in part] for part in (density.targets, density.given))
    are_relatives = any(
        a.key.letter == b.key.letter
        and not a.indices
        and not b.indices
        and "_" not in a.key.base + b.key.base
        for a in first
        for b in second
    )
    is_said = resolver.known.keys(KERNELS) and second and not any(variable.indices for variable in first)
    return are_relatives or bool(is_said)


def _law(head: Node, takings: Sequence[Taking], resolver: Resolver) -> tuple[Ref, tuple[Form, ...]]:
    """The θ of p_θ is a parameter, and the X of p_X(x) says nothing new."""
    below, parameters = getattr(head, "below", None), tuple[Form, ...]()
    if isinstance(head, Script) and below is not None:
        letters = [core_of(part.text) for part in below.walk() if isinstance(part, Name)]
        own = [core_of(taking.variable.key.letter).lower() for taking in takings]
        if core_of(letter_under(below) or "") in PARAMETER_LETTERS:
            head, parameters = replace(head, below=None), (resolver.value(below),)
        elif [letter.lower() for letter in letters] == own and all(map(is_capital, letters)):
            head = replace(head, below=None)
        elif any(is_capital(letter) and not is_word(letter) for letter in letters):
            raise Unread("it is the density of another variable")
    spelling = spelling_of(head, resolver)
    if spelling is None or spelling.power or spelling.primes:
        raise Unread("it is no density")
    law = spelling.ref(head)
    if spelling.base in ("P", r"\text{P}", r"\text{Pr}", r"\mathbf{P}") and not law.indices:
        law = plain("p" if "p" in resolver.usage.conditioned else "P")
    return law, parameters


def _takings(node: Node | None, resolver: Resolver, *, is_given: bool) -> tuple[Taking, ...]:
    items = list(getattr(node, "items", [node] if node else []))
    if DOTS not in items:
        return tuple(_taking(item, resolver, is_given) for item in items)
    forms = [None if item == DOTS else _member(item, resolver) for item in items if _is_a_name(item)]
    before, run, after = split_at_dots(forms)
    if run is None or not isinstance(run.term, Ref) or run.term.indices != (run.index,):
        raise Unread("its dots are not a run of one variable")
    whole = Taking(replace(run.term, indices=(run.low,)), None, replace(run.term, indices=(run.high,)))
    names = [Taking(form) for form in (*before, *after) if isinstance(form, Ref)]
    return whole, *names, *(_taking(item, resolver, is_given) for item in items if not _is_a_name(item))


def _is_a_name(node: Node) -> bool:
    return node == DOTS or letter_under(node) is not None


def _member(node: Node, resolver: Resolver) -> Ref:
    """Beside dots, a number below is an index."""
    if isinstance(node, Script) and isinstance(node.below, Number) and not node.above:
        return _indexed(node.base, resolver.value(node.below), resolver)
    return _variable(node, resolver)


def _variable(node: Node, resolver: Resolver) -> Ref:
    spelling = spelling_of(node, resolver)
    if spelling is None or spelling.power or spelling.labels & resolver.usage.ranged:
        raise Unread("a density is of something that is no variable")
    return spelling.ref(node)


def _indexed(base: Node, index: Form, resolver: Resolver) -> Ref:
    variable = _variable(base, resolver)
    if variable.indices:
        raise Unread("a run has two indices")
    return Ref(replace(variable.key, below=1), (index,))


def _taking(node: Node, resolver: Resolver, is_given: bool) -> Taking:
    match node:
        case Relation((left, right), (sign,)) if sign.text == "=":
            return Taking(_variable(left, resolver), resolver.value(right))
        case Script(base, Given(low, ":", high), None, 0):
            first, last = (_indexed(base, resolver.value(end), resolver) for end in (low, high))
            return Taking(first, None, last)
        case Script(base, Relation((Missing(), end), (sign,)), None, 0) if sign.text in ("<", r"\le"):
            stop = shifted(resolver.value(end), -int(sign.text == "<"))
            return Taking(_indexed(base, number(1), resolver), None, _indexed(base, stop, resolver))
        case Script(Name() as base, Number("1"), Name("n" | "N" | "T" | "m") as end, 0):
            return Taking(
                _indexed(base, number(1), resolver), None, _indexed(base, resolver.value(end), resolver)
            )
        case Mark("+" | "-" as outcome):  # of a test
            return Taking(plain(outcome))
        case Script(_, _, Number("2"), 0) if is_given:  # to know σ² is to know σ
            return Taking(_variable(replace(node, above=None), resolver))
        case Script(Name(letter) as base, None, above, 0) if (
            is_given and above and _counts_rounds(letter, above)
        ):
            variable = _variable(base, resolver)
            return Taking(variable, Ref(replace(variable.key, above=1), (resolver.value(above),)))
        case Script(Name() as base, None, None, 1) if to_latex(node) in resolver.bound:
            if not _stand_together(base, node, resolver):
                return Taking(_variable(base, resolver), _variable(node, resolver))
    return Taking(_variable(node, resolver))


def _counts_rounds(letter: str, above: Node) -> bool:
    """As the t of θ^t and θ^{t+1} does."""
    is_a_count = isinstance(above, Name | Addition) and letters_in(above) in ({"t"}, {"k"}, {"i"}, {"n"})
    return is_a_count and core_of(letter) in PARAMETER_LETTERS


def _stand_together(first: Node, second: Node, resolver: Resolver) -> bool:
    """As s and s' do in p(s' | s). Otherwise s' is another value of s."""
    return any({first, second} <= {*inner.walk()} for _, inner in densities_near(resolver))


def densities_near(resolver: Resolver) -> Iterator[tuple[Node, Node]]:
    """The calls in the chain, each with what stands in its brackets."""
    for part in resolver.parts_nearby:
        is_a_function = resolver.usage.has_density_functions and owner_of_a_density(part)
        if (inner := probability_in(part)) is not None and not is_a_function:
            yield part, inner


def values_of(letter: str) -> Ref:
    return Ref(Key(rf"\mathcal{{S}}_{{{letter.rstrip(chr(39))}}}"))


def are_all_values(named: Ref) -> bool:
    return named.key.base.startswith(r"\mathcal{S}_")


def are_points(named: Ref) -> bool:
    """Whether it stands for what a sum or an integral runs over, and is no set of the text."""
    return are_all_values(named) or named.key.base.startswith(POINTS)


def over_values(variables: Sequence[Ref], body: Form, resolver: Resolver, *, is_an_integral: bool) -> Form:
    """The sum over all values of the variables. One that the text never sums over may be continuous."""
    usage = resolver.usage
    for variable in reversed(variables):
        letter = variable.key.letter
        others = {ref for ref in body.refs if ref.key.base == variable.key.base} - {variable}
        if any(not _is_beside(ref, variable) for ref in others):
            raise Unread("a sum is over one member of a family")
        is_summed = not usage.ranged.isdisjoint([letter, core_of(letter)])
        is_integrated = letter in usage.integrated and not _is_summed_nearby(letter, resolver)
        is_weighted = is_an_integral or is_integrated or not is_summed
        body = Over("sum", variable, values_of(letter), body, None, is_weighted)
    return body


def _is_summed_nearby(letter: str, resolver: Resolver) -> bool:
    parts = [part for part in resolver.parts_nearby if isinstance(part, Big)]
    return any(p.name == "sum" and p.below == Name(letter) for p in parts) and not resolver.integrated


def _is_beside(other: Ref, member: Ref) -> bool:
    """Whether two members differ whatever the indices are."""
    if other.key != member.key or len(member.indices) != 1:
        return False
    return any(shifted(other.indices[0], gap) == shifted(member.indices[0], 0) for gap in (-2, -1, 1, 2))


def variables_in(node: Node | None, resolver: Resolver) -> list[Ref]:
    return [_variable(item, resolver) for item in getattr(node, "items", [node] if node else [])]


def is_a_variable(node: Node | None, resolver: Resolver) -> bool:
    """Whether the name stands in the brackets of some density of the chain."""
    names = [letter_under(item) for item in getattr(node, "items", [node] if node else [])]
    return bool(names) and any({*names} <= letters_in(inner) for _, inner in densities_near(resolver))


def with_all_parameters(step: Form) -> Form:
    """Beside p(x; φ, μ), a p(z; φ) is of the same model, without the parameter that it does not need."""
    densities = [part for part in step.walk() if isinstance(part, Density) and part.parameters]
    if not densities or any(isinstance(part, Differential | Optimum) for part in step.walk()):
        return step
    whole = max(densities, key=lambda density: len(density.parameters))
    letters = {core_of(part.key.letter) for part in whole.parameters if isinstance(part, Ref)}
    fewer = [own for own in densities if own.law == whole.law and {*own.parameters} < {*whole.parameters}]
    has_rivals = len(letters) < len(whole.parameters)  # as θ₀ and θ₁ may be
    if has_rivals or {part for own in fewer for part in own.parameters} != {*whole.parameters}:
        return step
    return replaced(step, {own: replace(own, parameters=whole.parameters) for own in fewer})
