"""What an undeclared name means by custom. It is only tried for a step that does not hold without."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from proofs.reader.elaborate.partitions import totals_in
from proofs.reader.elaborate.statistics import (
    moment_for,
    noises_given_inputs,
    noises_in,
    orders_in_events,
    said_of_chance,
)
from proofs.reader.infer.glossary import Glossary
from proofs.reader.prose import circumstances
from proofs.reader.resolve.densities import are_all_values
from proofs.reader.resolve.forms import (
    Add,
    Analytic,
    Apply,
    Compare,
    Distributed,
    Divide,
    Form,
    Infinity,
    Integral,
    Neg,
    Norm,
    Opaque,
    Optimum,
    Over,
    Power,
    Ref,
    Span,
    Times,
    Transpose,
    free_indices,
    letter_of,
    number,
    plain,
)
from proofs.reader.resolve.letters import INDEX_LETTERS, core_of, is_capital
from proofs.reader.resolve.usage import probability_in
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import Given

_POSITIVE = (
    r"\eta",
    r"\lambda",
    r"\epsilon",
    r"\varepsilon",
    r"\sigma",
    r"\alpha",
    r"\beta",
    r"\gamma",
    r"\tau",
    "L",
)
_SCATTERS = {f"{letter}_{{{kind}}}" for letter in ("S", r"\mathbf{S}") for kind in "BWbw"}
_COUNTS = (*"CKMNVn",)
_OF_OTHER_DATA = r"train|test|population|previous|running|moving|weighted|other"
_UNIFORM = r"§ (is|be) (the|an?) [a-z ]*(?<!non )(?<!not )uniform\b"
_NO_COVARIANCE = (
    r"symmetric|singular|arbitrary|\bany\b|\bnot\b|general (?!linear)|rectangular|cross|transition"
)
_A_DENSITY = r"§ (is|be) (an?|the) (probability )?(density|pdf)"
_NO_DENSITY = r"unnormali[sz]ed|improper|proportional|up to|spectral|joint|conditional"
_SIGNED = (
    r"eigenvalue|(?<!non)(?<!non.)negative|\bsign|correlation|slope|intercept|offset|\bbias|angle|residual"
)


def customs_in(step: Form, nearby: Sequence[Form], glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """Each in words, and as a formula."""
    refs = [
        ref
        for ref in dict.fromkeys(step.refs)
        if not glossary.is_stated(ref.key) and not glossary.any_definition(ref.key)
    ]
    yield from dict.fromkeys(_signs_in(step, glossary))
    yield from dict.fromkeys(_symmetries_in(step, nearby, glossary))
    yield from dict.fromkeys(_uniform_laws_in(step, glossary))
    yield from dict.fromkeys(_weights_in(step, glossary))
    yield from dict.fromkeys(totals_in(step, nearby, glossary))
    yield from _count_in(step, glossary)
    yield from dict.fromkeys(_densities_in(step, glossary))
    yield from _dropped_arguments(step, refs, glossary)
    for ref in refs:
        name = ref.key.base
        if (
            glossary.may_be(name, "mean|average|centroid")
            and not glossary.is_called(name, _OF_OTHER_DATA)
            and (mean := _mean_for(ref, [step, *nearby]))
        ):
            yield f"{name} is the mean", Compare("=", ref, mean)
        else:
            yield from said_of_chance(ref, step, glossary)
    yield from dict.fromkeys(orders_in_events(step, glossary))
    yield from dict.fromkeys(noises_in(step, glossary))
    yield from dict.fromkeys(noises_given_inputs(step, glossary))


def _signs_in(step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """A rate, a divisor and the p of |X|ᵖ are positive, and so is the factor of a recurrence."""
    if not _turns_on_signs(step):
        return
    parts = (
        glossary.parts_behind(step) if any(isinstance(p, Analytic) for p in step.walk()) else [*step.walk()]
    )
    usual = {factor for part in parts if isinstance(part, Divide) for factor in _factors(part.bottom)}
    usual |= {part.exponent for part in parts if isinstance(part, Power) and isinstance(part.base, Norm)}
    names = glossary.names_behind(step)
    for ref in (part for part in parts if isinstance(part, Ref) and not part.arguments):
        name, is_in_sight = ref.key.base, ref in step.refs or (ref.key.is_plain and ref.key.base in names)
        is_open = not glossary.is_stated(ref.key) and not glossary.any_definition(ref.key)
        is_usual = (ref.key.letter in _POSITIVE or ref in usual) and not glossary.is_called(name, _SIGNED)
        if is_in_sight and is_open and is_usual and not moment_for(ref, step, glossary):
            yield f"{name} is positive", Compare(">", ref, number(0))
    yield from _convex_weights_in(step, glossary)
    for power in (part for part in step.walk() if isinstance(part, Power) and part.base.names):
        is_counted = power.exponent.names and power.exponent.names <= free_indices(step)
        if is_counted and not glossary.is_called(letter_of(power.base) or "", _SIGNED):
            yield "the factor of its recurrence is not negative", Compare(r"\ge", power.base, number(0))


def _convex_weights_in(step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """The t of t x + (1 − t) y, unless the text speaks of affine combinations or of a whole line."""
    sums = (part.terms for part in step.walk() if isinstance(part, Add))
    pairs = [(_factors(one), _factors(other)) for terms in sums for one, other in permutations(terms, 2)]
    for weight in dict.fromkeys(ref for ref in step.refs if ref.key.is_plain):
        name, rest = weight.key.base, Add((number(1), Neg(weight)))
        is_open = not glossary.declaration(weight.key) and not glossary.any_definition(weight.key)
        is_a_weight = any(weight in one and rest in other and rest not in one for one, other in pairs)
        if is_open and is_a_weight and not glossary.has_words(circumstances.NO_SEGMENT):
            words = f"{name} is between 0 and 1"
            yield from (
                (words, Compare(r"\ge", weight, number(0))),
                (words, Compare(r"\le", weight, number(1))),
            )


def _symmetries_in(step: Form, nearby: Sequence[Form], glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """A Σ is a covariance, and so is a matrix that stands by itself for one in a normal density."""
    if not _is_transposed(step):
        return
    hessians = (ref for ref in step.refs if ref.primes == 2 and getattr(ref.node, "style", "") == "nabla")
    for hessian in () if glossary.has_words(circumstances.NO_SYMMETRIC_HESSIAN) else hessians:
        yield f"the Hessian of {hessian.key.base} is symmetric", Compare("=", hessian, Transpose(hessian))
    said = (*nearby, *(fact.formula for fact in (*glossary.view.facts, *glossary.view.offers)))
    normals = (p for form in said for p in form.walk() if isinstance(p, Apply) and p.name == "normal density")
    spreads = {_lone_matrix(normal.operands[2]) for normal in normals}
    for ref in (part for part in glossary.parts_behind(step) if isinstance(part, Ref) and not part.arguments):
        is_open = not glossary.is_stated(ref.key) and not glossary.any_definition(ref.key)
        is_usual = ref.key.letter.endswith((r"\Sigma", r"\Sigma}")) and ref in step.refs and is_open
        is_usual |= is_open and (ref.key.base in _SCATTERS or _completes_a_square(ref, step))
        if ref in spreads or (is_usual and not glossary.is_called(ref.key.base, _NO_COVARIANCE)):
            yield f"{ref.key.base} is symmetric", Compare("=", ref, Transpose(ref))


def _completes_a_square(matrix: Ref, step: Form) -> bool:
    """As the A of (x − A⁻¹b)ᵀA(x − A⁻¹b) does."""
    products = (part.factors for part in step.walk() if isinstance(part, Times))
    return any(
        (row, middle) == (Transpose(column), matrix) and isinstance(column, Add) and matrix in column.refs
        for factors in products
        for row, middle, column in zip(
            map(_as_a_plain_transpose, factors), factors[1:], factors[2:], strict=False
        )
    )


def _as_a_plain_transpose(factor: Form) -> Form:
    """A T above may also be an exponent."""
    return Transpose(factor.operand) if isinstance(factor, Transpose) else factor


def _lone_matrix(spread: Form) -> Ref | None:
    """The Λ of (τΛ)⁻¹."""
    if isinstance(spread, Power) and not spread.exponent.names:
        return _lone_matrix(spread.base)
    capitals = [f for f in _factors(spread) if any(is_capital(ref.key.letter) for ref in f.refs)]
    if len(capitals) != 1 or not isinstance(capitals[0], Ref | Power):
        return None
    return capitals[0] if isinstance(capitals[0], Ref) else _lone_matrix(capitals[0].base)


def _uniform_laws_in(step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """A u(x) that is called uniform, in a sum over all values of x."""
    totals = (part for part in step.walk() if isinstance(part, Over) and not part.is_weighted)
    for total in (own for own in totals if isinstance(own.over, Ref) and are_all_values(own.over)):
        for call in (ref for ref in total.body.refs if ref.arguments == (total.variable,)):
            if glossary.is_called(call.key.base, _UNIFORM) and not glossary.any_definition(call.key):
                share = Compare("=", call, Divide(number(1), Norm("bars", total.over)))
                yield f"{call.key.base} is uniform", Over("all", total.variable, total.over, share)


def _dropped_arguments(step: Form, refs: Sequence[Ref], glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """A bare f is f(x), if the step and its definitions take f at nothing else."""
    definitions = filter(None, (glossary.any_definition(ref.key) for ref in step.refs))
    forms = (step, *(definition.value for definition in definitions if not definition.head.arguments))
    calls = {ref for form in forms for ref in form.refs if ref.arguments and not ref.primes}
    free = frozenset[str]().union(*(form.names for form in forms))
    for bare in (ref for ref in refs if ref.key.is_plain and ref.key.base in step.names):
        own = [call for call in calls if call.key.base == bare.key.base]
        is_one = len(own) == 1 and all(map(letter_of, own[0].parts)) and own[0].names <= free
        if is_one and {*step.parts} != {bare, own[0]} and not glossary.declaration(bare.key):
            arguments = ", ".join(ref.key.base for ref in own[0].refs[1:])
            yield f"{bare.key.base} is short for {bare.key.base}({arguments})", Compare("=", bare, own[0])


def signs_for_logs(step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """These only ease the proof of a step with logs or powers that nothing breaks."""
    totals = [part for part in step.walk() if isinstance(part, Over) and part.is_weighted]
    for base in dict.fromkeys(_raised_or_logged(step)):
        key = _name_in(base).refs[0].key
        sign: Form = Compare(">", base, number(0))
        for total in (own for own in totals if own.variable == base and key.base not in step.names):
            sign = Over("all", total.variable, total.over, Compare(">", base, number(0)))
        if (key.base in step.names or isinstance(sign, Over)) and not glossary.any_definition(key):
            yield "the bases of powers and the factors under logs are positive", sign


def _raised_or_logged(step: Form) -> Iterator[Form]:
    """Each p or 1 − p that is raised to a name, or is a factor under a log."""

    def factors(form: Form) -> list[Form]:
        return (
            [f for part in form.parts for f in factors(part)] if isinstance(form, Times | Divide) else [form]
        )

    for part in step.walk():
        is_raised = isinstance(part, Power) and part.exponent.names and part.base != plain("e")
        is_a_log = isinstance(part, Apply) and part.name in ("log", "ln")
        if is_raised or is_a_log:
            yield from (base for base in factors(part.parts[0]) if isinstance(_name_in(base), Ref))


def _name_in(base: Form) -> Form:
    is_a_complement = isinstance(base, Add) and len(base.terms) == 2 and base.terms[0] == number(1)
    return base.parts[1].parts[0] if is_a_complement and isinstance(base.parts[1], Neg) else base


def _weights_in(step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """The p_k, π_k, π(a | s) and P(s' | s, a) that a sum runs over add up to 1."""
    for total in (part for part in step.walk() if isinstance(part, Over) and part.name == "sum"):
        for factor in () if total.condition else _factors(total.body):
            if _is_a_weight(factor, total.variable, glossary) and _is_whole(total):
                alone = replace(total, body=factor)
                if alone.names - INDEX_LETTERS <= step.names and {*step.parts} != {alone, number(1)}:
                    signs = replace(total, name="all", body=Compare(r"\ge", factor, number(0)))
                    words = f"the weights in a sum over {total.variable.key.base} are probabilities"
                    yield from ((words, Compare("=", alone, number(1))), (words, signs))


def _densities_in(step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """An f_X, or a function that the text calls a density, has mass 1 if it has no formula."""
    for area in (part for part in step.walk() if isinstance(part, Integral) and not part.region):
        for ref in (
            ref for ref in area.body.refs if ref.key.arity == 1 and not ref.primes and not ref.indices
        ):
            name, labels = ref.key.base, ref.key.labels
            is_usual = ref.key.letter in ("f", "p") and len(labels) == 1 and all(map(is_capital, labels))
            is_one = is_usual or glossary.is_called(name, _A_DENSITY) or _is_of_a_variable(ref, glossary)
            if is_one and not glossary.any_definition(ref.key) and not glossary.is_called(name, _NO_DENSITY):
                call = replace(ref, arguments=(area.variable,))
                mass = replace(area, body=call, low=Infinity(-1), high=Infinity(1), is_unsaid=False)
                yield f"{name} is a density on the line", Compare("=", mass, number(1))


def _is_of_a_variable(call: Ref, glossary: Glossary) -> bool:
    """As after "X has the density f"."""
    laws = (fact.formula for fact in glossary.view.offers if isinstance(fact.formula, Distributed))
    masses = (mass for law in laws for mass in law.parameters if isinstance(mass, Integral))
    return any(getattr(mass.body, "key", None) == call.key for mass in masses)


def _is_a_weight(factor: Form, variable: Ref, glossary: Glossary) -> bool:
    if isinstance(factor, Opaque) and factor.notation == "probabilities":
        inner = probability_in(factor.node)
        return isinstance(inner, Given) and to_latex(inner.left) == variable.key.base
    if not isinstance(factor, Ref) or factor.primes or glossary.view.meanings.of(factor.key.base):
        return False
    is_a_policy = factor.key.separators.startswith("|") and factor.arguments[0] == variable
    is_a_member = factor.indices == (variable,) and not factor.arguments
    is_usual = factor.key.letter in ("p", "q", r"\pi") and (is_a_policy or is_a_member)
    return is_usual and glossary.may_be(
        factor.key.base, "probabilit|distribution|mixing|proportion|policy|prior"
    )


def _is_whole(total: Over) -> bool:
    """Not so a sum that stops one short."""
    over = total.over
    return (
        isinstance(over, Ref) or over == Span() or (over.low == number(1) and letter_of(over.high) in _COUNTS)
    )


def _is_transposed(step: Form) -> bool:
    """The Σ of a singular value decomposition stands between a U and a V, and is not square."""
    has_factors = {"U", "V"} <= {core_of(name) for name in step.names}
    parts = [*step.walk()]
    has_a_normal = any(isinstance(part, Apply) and part.name == "normal density" for part in parts)
    return not has_factors and (has_a_normal or any(isinstance(part, Transpose) for part in parts))


def _factors(form: Form) -> tuple[Form, ...]:
    return form.factors if isinstance(form, Times) else (form,)


def _turns_on_signs(step: Form) -> bool:
    is_an_order = any(isinstance(part, Compare) and part.sign != "=" for part in step.walk())
    return is_an_order or any(
        (isinstance(part, Apply) and part.name in ("sqrt", "max", "min"))
        or isinstance(part, Analytic)
        or (isinstance(part, Optimum | Over) and part.name.startswith("arg"))
        or (isinstance(part, Norm) and part.order == "bars")
        or (isinstance(part, Power) and isinstance(part.exponent, Divide))
        for part in step.walk()
    )


def _mean_for(barred: Ref, forms: Sequence[Form]) -> Form | None:
    """For x̄ or x̄ₙ, the mean of the xᵢ over the range of the first sum that has them."""
    name = barred.key.base.replace(r"\overline{", r"\bar{")
    if not (name.startswith(r"\bar{") and name.endswith("}")) or barred.arguments:
        return None
    base = name[len(r"\bar{") : -1]
    for total in (part for form in forms for part in form.walk() if isinstance(part, Over)):
        members = [
            ref for ref in total.body.refs if ref.key.base == base and ref.indices == (total.variable,)
        ]
        if not members or not isinstance(total.over, Span):
            continue
        mean = replace(total, name="sum", body=members[0], condition=None)
        if total.over.low == number(1) and total.over.high and barred.indices in ((), (total.over.high,)):
            return Divide(mean, total.over.high)
        if total.over == Span() and not barred.indices:
            return Divide(mean, replace(mean, body=number(1)))
    return None


def _count_in(step: Form, glossary: Glossary) -> Iterator[tuple[str, Form]]:
    """Beside ∑ xᵢ without limits, n is the number of its terms."""
    bare = [part for part in step.walk() if isinstance(part, Over) and part.over == Span()]
    bare = [total for total in bare if total.variable.key.base in free_indices(total.body)]
    sizes = [plain(letter) for letter in "nN" if plain(letter) in step.refs and letter in step.names]
    if len({total.variable for total in bare}) == len(sizes) == 1 and not glossary.any_definition(
        sizes[0].key
    ):
        count = replace(bare[0], name="sum", body=number(1), condition=None)
        yield f"a sum without limits has {sizes[0].key.base} terms", Compare("=", sizes[0], count)
