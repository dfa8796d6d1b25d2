"""A step with ∝ or "+ const" compares its sides at two values of its variable, with all else the same."""

from dataclasses import replace

from proofs.kernel.binding import substitute
from proofs.kernel.build import TRUE
from proofs.kernel.sorts import INT, REAL, VECTOR, BaseSort, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation import Eq
from proofs.reader.elaborate.symbols import Origin
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.unknowns import as_argument
from proofs.reader.elaborate.values import scalar
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Compare, Density, Form, Ref, Unnamed, number, replaced
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.scope.views import partner


def unnamed(t: Translator, form: Unnamed, env: Env) -> Term:
    """The constant of an earlier line. It may depend on all else that is bound."""
    bound = sorted((ref for ref in env.values if ref.key.base not in form.free_of), key=repr)
    arguments = [as_argument(env.values[ref]) for ref in bound]
    sorts: list[BaseSort] = [
        VECTOR if a.sort is VECTOR else INT if a.sort is INT else REAL for a in arguments
    ]
    if (symbol := t.symbols.find((form, *bound, *sorts))) is None:
        origin = t.symbols.add((form, *bound, *sorts), r"\mathrm{const}", sorts, REAL)
        origin.free_of, symbol = form.free_of, origin.declaration.symbol
    t.assume(f"the constants are free of {', '.join(sorted(form.free_of))}")
    return symbol(*arguments) if arguments else symbol


def variables_of(form: Form) -> frozenset[str]:
    return next((part.free_of for part in form.walk() if isinstance(part, Unnamed)), frozenset())


def at_two_values(t: Translator, form: Compare, env: Env) -> Term | None:
    """None if the step has no constant."""
    if not (names := variables_of(form)):
        return None
    constants = [part for part in form.walk() if isinstance(part, Unnamed)]
    if not all(any(constant in (side, *_outermost(side)) for side in form.parts) for constant in constants):
        raise Unread("a constant stands inside a term")
    is_bound = any(ref.key.base in names for ref in env.values)
    if is_bound or (_outside_densities(form) and any(_has_a_meaning(t, ref, names) for ref in form.refs)):
        raise Unread("the variable of a proportion is not free")
    plain = replaced(form, {constant: number(int(constant.is_a_factor)) for constant in constants})
    left, right = (scalar(t.value(side, env), "a side") for side in plain.parts)
    t.assume(f"the constants are free of {', '.join(sorted(names))}, and other names are too")
    t.doubt("its constant may be free of other names", is_slight=True)
    other_left, other_right = twin(t, left, names), twin(t, right, names)
    if other_left is left or other_right is right:
        if Ambiguity.DEPENDENCE in t.flipped:
            return TRUE
        raise Unread(f"a side does not have {', '.join(sorted(names))}")
    if constants[0].is_a_factor:
        return Eq(left * other_right, other_left * right)
    return Eq(left - other_left, right - other_right)


def _outside_densities(form: Form) -> bool:
    """Whether a name stands outside them. Inside one, only its letter counts."""
    return isinstance(form, Ref) or (
        not isinstance(form, Density) and any(map(_outside_densities, form.parts))
    )


def _outermost(side: Form) -> list[Form]:
    """The factors of a product, or the terms of a sum with or without their signs."""
    if hasattr(side, "factors"):
        return [part for part in side.parts if isinstance(part, Unnamed) and part.is_a_factor]
    return [getattr(term, "operand", term) for term in getattr(side, "terms", ())]


def _has_a_meaning(t: Translator, ref: Ref, names: frozenset[str]) -> bool:
    """A θ_1 beside θ may be a part of it."""
    key = ref.key
    is_a_part = key.letter in names and key.base not in names and key.base[-2:-1] in [*"123456789"]
    return is_a_part or (key.base in names and t.glossary.any_definition(key) is not None)


def twin(t: Translator, term: Term, names: frozenset[str]) -> Term:
    """The term at the other value of the variables."""
    origins = (t.symbols.origins[symbol] for symbol in sorted(term.free & t.symbols.origins.keys(), key=repr))
    return substitute(term, {o.declaration.symbol: _twin(t, o, names) for o in origins if _moves(o, names)})


def _moves(origin: Origin, names: frozenset[str]) -> bool:
    if origin.free_of:
        return not names <= origin.free_of
    if origin.key is None:
        return not origin.is_fixed and (not names.isdisjoint(origin.mentions) or bool(origin.proviso))
    return not origin.key.arity and not names.isdisjoint([origin.key.base, partner(origin.key.base)])


def _twin(t: Translator, origin: Origin, names: frozenset[str]) -> Term:
    declaration = origin.declaration
    if (known := t.symbols.find(("twin", declaration.symbol))) is not None:
        return known
    sort = declaration.symbol.sort
    new = t.symbols.add(
        ("twin", declaration.symbol),
        f"{{{declaration.name.strip()}}}'",
        sort.parameters if isinstance(sort, FunctionSort) else (),
        sort.result if isinstance(sort, FunctionSort) else sort,
        declaration.ranges,
        declaration.axes,
    )
    t.symbols.origins[new.declaration.symbol] = new = replace(
        origin, declaration=new.declaration, key=None, mentions=frozenset(), free_of=frozenset(), implied=[]
    )
    new.is_fixed, new.guess, new.is_forced = True, None, False
    new.implied += [twin(t, formula, names) for formula in origin.implied]
    return new.declaration.symbol
