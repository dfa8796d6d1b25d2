"""The facts that bear on a goal: those given, instances of universal ones, and the laws of its atoms."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from proofs.decide.context import Context, remembered
from proofs.decide.shapes import closed, mentions, subjects
from proofs.kernel.build import PI, And, Ne
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, axiom, modus_ponens
from proofs.library import angles, exponentials, powers, reals, special
from proofs.tactics.facts import Facts, is_universal, subterms
from proofs.tactics.rules import at, given, parts, unfolded

_MAX_INSTANCES = 150
_LARGE_TOTAL = 60  # nodes, past which its sign is looked for only when a step asks for it
_MAX_COMPARED = 6  # atoms with one operator, of which every pair is compared
_FUNCTIONS = (
    "inv",
    "sqrt",
    "exp",
    "log",
    "pow",
    "floor",
    "sign",
    "pi",
    "sin",
    "cos",
    "arctan",
    "gamma",
    "sum",
    "prod",
    "expect",
)


@lru_cache(maxsize=1 << 14)
def is_about_indices(formula: Term) -> bool:
    return not any(part.sort is REAL for part in subterms(formula)) and not mentions(formula, "sum", "prod")


def is_limit(formula: Term) -> bool:
    """Whether it only compares sizes and indices."""
    return not mentions(formula, "apply", "forall", "exists") and is_about_indices(formula)


def use(implication: Theorem, context: Context) -> Theorem | None:
    """The conclusion of a lemma, if its premise is an easy side condition."""
    premise = context.holds(implication.conclusion.args[0])
    return premise and modus_ponens(implication, premise)


def instances(terms: Iterable[Term], context: Context, of: Facts | None = None) -> list[Theorem]:
    """Instances at the indices in `terms`, freed of their range conditions where those hold."""
    found = (of or context).instances(terms)[:_MAX_INSTANCES]
    return [part for instance in found for part in _unguarded(instance, context)]


def _unguarded(fact: Theorem, context: Context) -> list[Theorem]:
    key = (_unguarded, fact.conclusion)
    context = context.owner(And(fact.conclusion, *fact.hypotheses))
    if key not in context.memo:
        context.memo[key] = [fact]
        if fact.conclusion.op == "implies":
            guard = fact.conclusion.args[0]
            met = context.holds(guard) if is_about_indices(guard) else context.lookup(guard)
            if met:
                inner = parts(modus_ponens(fact, met))
                context.memo[key] = [p for part in inner for p in _unguarded(part, context)]
        else:
            context.memo[key] = [*map(context.learn, parts(fact))]
            context.memo[key] = [*context.memo[key], *_squared(fact, context)]
    found: list[Theorem] = context.memo[key]
    return found


def _squared(fact: Theorem, context: Context) -> list[Theorem]:
    """‖x‖ ≤ R also bounds ‖x‖², which is what an expanded square holds."""
    if fact.conclusion.op != "le" or (root := unfolded(fact.conclusion.args[0])).op != "sqrt":
        return []
    signed = context.holds(root.args[0] >= 0)
    return (
        parts(given(reals.root_below(root.args[0], fact.conclusion.args[1]), signed, fact)) if signed else []
    )


def related(terms: Sequence[Term], facts: Iterable[Theorem]) -> list[Theorem]:
    """The facts that a chain of shared variables links to the terms, and those about indices alone."""
    reached = {subject for term in terms for subject in subjects(term)}
    others = list(facts)
    found = [fact for fact in others if is_limit(fact.conclusion) or not fact.conclusion.free]
    while near := [f for f in others if f not in found and subjects(f.conclusion) & reached]:
        found += near
        reached.update(*(subjects(fact.conclusion) for fact in near))
    return found


def nearby(terms: Sequence[Term], context: Context) -> list[Theorem]:
    return related(terms, [*context.ground, *instances(terms, context), *_at_first_index(terms, context)])


def _at_first_index(terms: Sequence[Term], context: Context) -> list[Theorem]:
    """A fact such as ‖xᵢ‖ ≤ R says something of R, even where no xᵢ is in sight."""
    free = frozenset().union(*(term.free for term in terms))
    found = []
    for fact in context.universal:
        shared = subjects(fact.conclusion) & free
        if any(v.sort is REAL for v in shared) and not any(isinstance(v.sort, FunctionSort) for v in shared):
            while limits := range_of(fact.conclusion):
                fact = _unguarded(at(fact, limits[0]), context)[0]
            found += [] if is_universal(fact.conclusion) else [fact]
    return found


def range_of(universal: Term) -> list[Term]:
    """The lower limit of a quantifier over indices, if it has one, and then its upper limit."""
    if universal.op != "forall" or universal.args[0].op != "implies":
        return []
    guard, limits = universal.args[0].args[0], []
    for side, bound in enumerate(guard.args[:2] if guard.op == "and" else [guard]):
        if bound.op != "le" or bound.args[1 - side].op != "bound":
            break
        if bound.args[side].loose or bound.args[side].sort is not INT:
            break
        limits.append(bound.args[side])
    return limits


def everything(terms: Sequence[Term], context: Context) -> list[Theorem]:
    """All the plain facts, and two rounds of instances."""
    first = instances([*terms, *(fact.conclusion for fact in context.ground)], context)
    first += _at_first_index(terms, context)
    first += [law for fact in context.ground for law in _squared(fact, context)]
    second = instances([*terms, *(f.conclusion for f in first if f.conclusion.op != "implies")], context)
    return [*{fact.conclusion: fact for fact in (*context.ground, *first, *second)}.values()]


def function_atoms(terms: Iterable[Term]) -> list[Term]:
    return closed(map(normalise, terms), *_FUNCTIONS)


def known_sign(term: Term, context: Context) -> Theorem | None:
    """A sign that is easy to show. That of a sum is seldom needed strictly, and then it is asked for."""
    if term.op in ("sum", "expect") and term.size > _LARGE_TOTAL:
        return context.lookup(term >= 0) or context.lookup(term <= 0)
    for strict, weak in ((term > 0, term >= 0), (term < 0, term <= 0)):
        if found := context.holds(weak):
            return (context.lookup if term.op in ("sum", "expect") else context.holds)(strict) or found
    return None


@remembered
def defining(atom: Term, context: Context) -> list[Theorem]:
    """What pins an atom down in polynomial arithmetic, or failing that gives its sign."""
    found: list[Theorem | None]
    match atom.op, atom.args:
        case "inv", (x,):
            found = [use(reals.inverse(x), context) or reals.inverse(x)]
        case "sqrt", (x,):
            found = [use(reals.square_root(x), context) or reals.square_root(x)]
        case "exp", (x,):
            found = [exponentials.exp_positive(x)]
        case "pow", (x, y):
            found = [known_sign(atom, context), None if context.holds(Ne(x, 0)) else powers.power_sign(x, y)]
        case "sin" | "cos", (x,):
            found = [parts(at(axiom("sine-and-cosine"), x))[0], angles.within_one(x)]
        case "arctan", (x,):
            found = [special.arctangent_bounds(x), axiom("pi-bounds")]
        case "floor" | "sign", (x,):
            found = [at(axiom(atom.op), x)]
        case _:
            found = [axiom("pi-bounds") if atom is PI else known_sign(atom, context)]
    return [part for theorem in found if theorem for part in parts(theorem)]


@remembered
def bounding(atom: Term, context: Context) -> list[Theorem]:
    """Bounds on an atom that need no multiplication."""
    match atom.op, atom.args:
        case "inv", (x,):
            return parts(reals.inverse_sign(x))
        case "sqrt", (x,):
            return parts(use(reals.root_sign(x), context) or reals.root_sign(x))
        case "exp", (x,):
            return parts(exponentials.exp_bounds(x))
        case "log", (x,):
            return parts(use(exponentials.log_bounds(x), context) or exponentials.log_bounds(x))
    return []


def monotonicity(atoms: Sequence[Term], context: Context, *ops: str) -> Iterator[Theorem]:
    laws = {
        "exp": exponentials.exp_monotone,
        "log": exponentials.log_monotone,
        "sqrt": reals.root_monotone,
        "inv": reals.inverse_antitone,
    }
    for op in ops or laws:
        arguments = [atom.args[0] for atom in atoms if atom.op == op][:_MAX_COMPARED]
        for x, y in combinations(arguments, 2):
            law = laws[op](x, y)
            met = None if op == "exp" else context.holds(law.conclusion.args[0])
            yield given(law, met) if met else law


def laws_of(terms: Iterable[Term], context: Context) -> list[Theorem]:
    atoms = function_atoms(terms)
    single = [law for atom in atoms for kind in (defining, bounding) for law in kind(atom, context) or ()]
    return [*single, *monotonicity(atoms, context)]
