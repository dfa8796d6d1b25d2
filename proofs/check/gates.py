"""What keeps suspects quiet: which steps may be slips, which edits are tried, and which repairs convince.

A true step whose reason was not read fails just as a slip does, and some edit often makes it hold.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from proofs.check.edits import EditKind
from proofs.check.offers import is_near, is_the_row_above
from proofs.check.refuting import doubts_on, has_matrices
from proofs.check.repairs import Repair
from proofs.kernel.build import ZERO, Add
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import BOOL, INT
from proofs.kernel.terms import Term, make
from proofs.models.evaluation.structure import has_analysis
from proofs.notation.patterns import opened, subterms
from proofs.reader.elaborate.jets import head_of
from proofs.reader.elaborate.options import Means
from proofs.reader.elaborate.problems import Hypothesis, Problem
from proofs.reader.infer.constraints import IDENTITIES
from proofs.reader.prose import circumstances, turns
from proofs.reader.prose.phrases import SAME_LAW
from proofs.reader.resolve.constants import PROPORTIONAL, is_of_logs
from proofs.reader.resolve.densities import PARAMETER_LETTERS
from proofs.reader.resolve.forms import (
    Analytic,
    Compare,
    Density,
    Differential,
    Divide,
    Form,
    Integral,
    Moment,
    Opaque,
    Over,
    Power,
    Ref,
    Taking,
    Times,
    Transpose,
    plain,
)
from proofs.reader.resolve.letters import core_of
from proofs.reader.scope.entries import Definition, Doubt, Worry
from proofs.reader.scope.facts import is_a_case_of_indices
from proofs.reader.scope.outline import Caution, Claim, Role

_MAX_DIFFERING_NAMES = 2
_SHORT = 10  # parts; another name or power in so short a step makes it another statement
# These change no name, so a fact that was not read is an unlikely reason for the difference.
_OF_THE_PEN = frozenset(
    [
        EditKind.SIGN,
        EditKind.FACTOR,
        EditKind.NUMBER,
        EditKind.POWER,
        EditKind.INDEX,
        EditKind.LIMIT,
        EditKind.CONDITION,
        EditKind.OPTIMUM,
    ]
)
PLAIN_SLIPS = _OF_THE_PEN - {EditKind.POWER, EditKind.INDEX} | {EditKind.REVERSAL}
_OF_ARRAYS = frozenset([EditKind.TRANSPOSE, EditKind.ORDER])
_OF_NAMES = frozenset([EditKind.NAME, EditKind.MISSING_NAME, EditKind.EXTRA_NAME, EditKind.FUNCTION])
_OF_LENGTH_ONE = r"normali[sz]ed|\bunit (?!vector|norm|length|variance)"
_HAS_A_SYMMETRY = r"§ (is|be) (an? )?(even|odd|(anti ?)?symmetric|periodic|linear)\b"
_NOT_ASSERTED = {Caution.DENIED, Caution.UPDATE, Caution.NOT_IN_GENERAL}


def sides_of(relation: Term) -> tuple[Term, ...]:
    while relation.op in ("forall", "implies", "not"):
        relation = opened(relation)[1][0] if relation.op == "forall" else relation.args[-1]
    if relation.op == "and":  # block by block
        parts = [sides for sides in map(sides_of, relation.args) if len(sides) == 2]
        return tuple(Add(*(part[k] for part in parts if part[k].sort is not BOOL)) for k in range(2))
    if relation.op in ("tends", "exists"):  # an expansion, whose sides are in one limit
        limits = [part for part in subterms(relation) if part.op == "tends"]
        return (make("limit", limits[0].data, limits[0].args[0]),) * 2
    return relation.args


def has_a_lone_side(form: Form) -> bool:
    return any(isinstance(side, Ref) or not side.names for side in form.parts)


def _is_short(form: Form) -> bool:
    return len([*form.walk()]) < _SHORT


def could_be_a_slip(problem: Problem, offers: Sequence[Hypothesis]) -> bool:
    definitions = (entry for entry in problem.trace.leans if isinstance(entry, Definition))
    is_retold = any(_is_retold(problem, definition) for definition in definitions)
    are_related = not problem.sides.are_equated or _are_alike(problem, offers)  # a bound brings its own names
    if _has_a_doubtful_d(problem) or _is_of_a_sample(problem.form) or _spells_out_a_law(problem):
        return False
    if _may_count_otherwise(problem):
        return False
    return not is_retold and _NOT_ASSERTED.isdisjoint(problem.claim.cautions) and are_related


def _may_count_otherwise(problem: Problem) -> bool:
    """Numbers in a sentence may be in other units or another base, or be the sizes of arrays."""
    is_in_passing = not problem.form.names and problem.claim.role is not Role.STEP
    return is_in_passing and problem.glossary.has_words(circumstances.OTHER_ARITHMETIC)


def may_have_cancelled(problem: Problem) -> bool:
    """A later link that loses names may have cancelled them. Only a repair that needs nothing shows so."""
    left, right = sides_of(problem.conclusion)
    is_plain = not any(origin.notation for origin in problem.translator.symbols.behind([left, right]))
    is_a_link = problem.claim.is_a_later_link and problem.sides.are_equated and not problem.claim.cautions
    is_plain &= not _may_count_otherwise(problem)
    return is_a_link and is_plain and (right.free <= left.free or left.free <= right.free)


def _is_of_a_sample(form: Form) -> bool:
    """Beside a sum over its values Xᵢ, the Cov or the Var of X is that of the sample."""
    moments = (part for part in form.walk() if isinstance(part, Moment))
    variables = {ref.key.base for moment in moments for ref in moment.refs if not ref.indices}
    sides = (side for side in form.parts if not any(isinstance(part, Moment) for part in side.walk()))
    return any(ref.indices and ref.key.base in variables for side in sides for ref in side.refs)


def _has_a_doubtful_d(problem: Problem) -> bool:
    """The d of d(x − y) = d(y − x) was taken for a number, but may be a function or a differential."""
    d = plain("d")
    before = [f for p in problem.form.walk() if isinstance(p, Times) for f in p.factors[:-1] if f == d]
    return 1 < len(before) == problem.form.refs.count(d) and not problem.glossary.declaration(d.key)


def _spells_out_a_law(problem: Problem) -> bool:
    """In E[z] = ∫ z f(z) dz, the right side says what law z has."""
    if problem.options.means is not Means.ABSTRACT:
        return False
    left, right = ([*side.walk()] for side in problem.form.parts)
    averaged = {name.lower() for part in left if isinstance(part, Moment) for name in part.names}
    bound = {part.variable.key.base for part in right if isinstance(part, Integral)}
    return bool(averaged & bound) and not any(isinstance(part, Moment | Density) for part in right)


def _is_retold(problem: Problem, definition: Definition) -> bool:
    """Whether words since the definition may have given the name another meaning."""
    doubts = (doubt for doubt in problem.doubts() if definition.head.key.base in doubt.names)
    return definition in problem.claim.view.lapsed and any(
        doubt.serial > definition.serial and turns.MAY_REPLACE.search(doubt.text) for doubt in doubts
    )


def _are_alike(problem: Problem, offers: Sequence[Hypothesis]) -> bool:
    """Sides that differ in many names, or in a term without a meaning, are related by something unknown."""
    left, right = sides_of(problem.conclusion)
    explained = frozenset[Term]().union(*(f.free for h in (*offers, *problem.stated) for f in h.formulas))
    origins = problem.translator.symbols.origins
    explained = explained.union(map(head_of, problem.translator.marginals), problem.translator.conditionals)
    differing = [s for s in (left.free ^ right.free) - explained if s.op == "symbol" and s.sort is not INT]
    has_a_derivative = any(part.op == "derivative" for part in subterms(problem.conclusion))
    if any(origins[symbol].notation for symbol in differing if symbol in origins) and not has_a_derivative:
        return False
    return len(differing) <= _MAX_DIFFERING_NAMES + 2 * (has_a_derivative or has_analysis(problem.conclusion))


def has_its_model(problem: Problem) -> bool:
    """Whether a premise factorises the joint of all its variables, so that no independence is tacit."""

    def variables(form: Form) -> set[Ref]:
        return {part.variable for part in form.walk() if isinstance(part, Taking)}

    said = (*problem.claim.view.facts, *problem.offered)
    models = (fact.formula for fact in said if isinstance(fact.formula, Compare) and not fact.links)
    return any(
        isinstance(model.left, Density)
        and len(model.left.targets) > 1
        and isinstance(model.right, Times)
        and variables(problem.form) <= variables(model.left) == variables(model.right)
        and not any(variable.indices for variable in variables(model))
        for model in models
    )


def lacks_its_condition(problem: Problem) -> bool:
    """Its left side is not given what all on its right are, though the text has it with that elsewhere."""
    left, right = ([part for part in side.walk() if isinstance(part, Density)] for side in problem.form.parts)
    if len(left) != 1 or not any(isinstance(part, Over | Times) for part in problem.form.parts[1].walk()):
        return False
    shared = {taking for own in right for taking in own.given if all(taking in d.given for d in right)}
    nearby = {part for form in problem.translator.nearby for part in form.walk()}
    return any(
        replace(left[0], given=(*left[0].given, taking)) in nearby
        for taking in shared
        if taking.variable.key.base in problem.form.names - left[0].names
        if not taking.variable.indices and core_of(taking.variable.key.letter) not in PARAMETER_LETTERS
    )


def may_follow_from_a_noun(problem: Problem) -> bool:
    """As η ≥ 0 does from "the rate η"."""
    form = problem.form
    is_bare = any(not side.names or (isinstance(side, Ref) and not side.arguments) for side in form.parts)
    return bool(problem.conclusion.free) and is_bare and _is_short(form) and not problem.claim.is_a_later_link


def plausible_edits(problem: Problem, *, is_partial: bool) -> frozenset[EditKind]:
    """The step `is_partial` if its premises may make it true, though no proof was found."""
    claim, form = problem.claim, problem.form
    has_densities = not problem.conclusion.free.isdisjoint(map(head_of, problem.translator.marginals))
    if has_densities and _has_moments(form):
        return frozenset([EditKind.SIGN] if problem.sides.are_equated else [])
    if not problem.sides.are_equated:
        powers = [EditKind.POWER] if _bounds_a_tail(form) else []
        return frozenset([] if claim.role is Role.PREMISE else [EditKind.REVERSAL, *powers])
    if claim.role is Role.PREMISE:
        return frozenset([EditKind.SIGN])
    if problem.sides.sign == PROPORTIONAL and is_of_logs(claim.around):  # a factor may be left out too
        return frozenset([EditKind.SIGN, EditKind.INDEX])
    doubts = doubts_on(problem, problem.glossary.names_behind(form))
    if _may_share_a_law(form, doubts):
        factors = {EditKind.MISSING_NAME, EditKind.EXTRA_NAME} if claim.is_a_later_link else set()
        return _OF_THE_PEN - {EditKind.NUMBER, EditKind.INDEX} | factors
    if Caution.ELLIPSIS in claim.cautions and _has_no_meaning(form):
        return _OF_THE_PEN
    if is_partial:
        return _OF_THE_PEN | _OF_NAMES | _of_order(problem) if claim.is_a_later_link else _OF_THE_PEN
    is_restricted = any(doubt.worry > Worry.NAMED and doubt.names for doubt in doubts)
    kinds = _OF_THE_PEN
    if not is_restricted and not _has_foreign_words(problem) and not problem.translator.typing.doubtful:
        kinds |= _OF_ARRAYS
    else:
        kinds |= _of_order(problem)
    is_told_more = problem.is_declared and not _is_told_only_of_chance(problem, doubts)
    is_lone = has_a_lone_side(form) and not problem.options.pulls_back  # a Jacobian is often left out
    may_be_explained = is_told_more or _is_short(form) or is_lone
    return kinds if may_be_explained and not claim.is_a_later_link else kinds | _OF_NAMES


def _is_told_only_of_chance(problem: Problem, doubts: Sequence[Doubt]) -> bool:
    """Words that make its variables Gaussian, say, do not tie the constants in its means to each other."""
    random = {key.base for key in problem.translator.typing.random}
    said = (doubt.names for doubt in doubts if doubt.worry > Worry.NAMED)
    return _has_moments(problem.form) and all(names and names <= random for names in said)


def _bounds_a_tail(form: Form) -> bool:
    """In Markov's and Chebyshev's bounds, only one power of the threshold has the right units."""
    chance, bound = form.parts
    is_a_chance = isinstance(chance, Moment) and chance.is_a_probability
    return is_a_chance and isinstance(bound, Divide) and not bound.bottom.names.isdisjoint(chance.names)


def _has_moments(form: Form) -> bool:
    return any(isinstance(part, Moment) for part in form.walk())


def _may_share_a_law(form: Form, doubts: Sequence[Doubt]) -> bool:
    """Under a mean or a density, one name may stand for another that is distributed like it."""
    is_of_chance = any(isinstance(part, Moment | Density) for part in form.walk())
    return is_of_chance and any(SAME_LAW.search(doubt.text) for doubt in doubts)


def _has_no_meaning(form: Form) -> bool:
    return any(isinstance(side, Opaque) for side in form.parts)


def _of_order(problem: Problem) -> set[EditKind]:
    """Matrices may commute by a fact that was not read."""
    return set() if has_matrices(problem) else {EditKind.ORDER}


def _has_foreign_words(problem: Problem) -> bool:
    """They may say that a matrix is symmetric, say."""
    names = problem.glossary.names_behind(problem.form)
    return any(doubt.is_foreign and doubt.names & names for doubt in problem.doubts())


def is_convincing(problem: Problem, repair: Repair) -> bool:
    is_close = any(is_near(problem, offer.fact) for offer in repair.offers)
    if problem.claim.role is Role.PREMISE and not is_close:
        return False
    return not (_may_be_meant(problem, repair) or _is_degenerate(problem, repair))


def _may_be_meant(problem: Problem, repair: Repair) -> bool:
    """Whether the step as it stands is as likely to be a definition, another case or an equation to solve."""
    claim, form = problem.claim, problem.form
    assert isinstance(form, Compare)
    if repair.kind is EditKind.REVERSAL and len(repair.offers) > 1:
        return True  # its sides may well be equal
    if form.left.names and not form.right.names and len([*form.right.walk()]) > 3 and _lacks_values(problem):
        return True
    if repair.offers:
        is_solving = all(is_the_row_above(problem, offer.fact) for offer in repair.offers)
        is_solving |= claim.role is Role.SOLUTION
        may_differ = (*_OF_NAMES, *([] if is_solving else [EditKind.NUMBER]))
        if not claim.is_a_later_link and repair.kind in may_differ and not _is_of_a_flat_slope(repair):
            return True
        repaired = normalise(repair.conclusion)
        is_restated = any(
            offer.fact.formula == repair.form or repaired in map(normalise, offer.formulas)
            for offer in repair.offers
            if not offer.fact.is_displayed or repair.form.left in offer.fact.formula.parts
        )
        is_restated &= not any(
            offer.fact.sentence == claim.sentence and offer.fact.formula != repair.form
            for offer in repair.offers
        )
        starts_a_chain = len(claim.around) > 2 and claim.role is Role.STEP and not claim.is_a_later_link
        return is_restated and claim.role is Role.STEP and not starts_a_chain and not claim.is_a_later_link
    if not form.names:
        return False
    for side in (side for side in form.parts if isinstance(side, Ref) and not side.primes):
        definition = problem.glossary.definition(side.key)
        is_new = definition is None and claim.role is not Role.SOLUTION
        if is_new and not claim.is_a_later_link and not problem.stated:
            return True
        if definition and Caution.DEFINITION in claim.cautions and side is form.left:
            return _has_the_same_names(definition.value, repair.form.right) or claim.role is not Role.STEP
    if form.sign != "=" or all(side.names or isinstance(side, Analytic) for side in form.parts):
        return False
    return not claim.is_a_later_link or Caution.PREMISE in claim.cautions


def _is_of_a_flat_slope(repair: Repair) -> bool:
    """Whether it mends a factor, and needs only that a derivative is 0."""
    sides = (offer.fact.formula.parts for offer in repair.offers)
    are_flat = all(len(own) == 2 and isinstance(own[0], Differential) and not own[1].names for own in sides)
    return are_flat and repair.kind in (EditKind.MISSING_NAME, EditKind.NUMBER)


def _lacks_values(problem: Problem) -> bool:
    """Numbers that are put in for its names then come from the prose or a table."""
    valued = {
        name
        for fact in (*problem.claim.view.facts, *problem.offered)
        if fact.is_special
        for name in fact.names
    }
    return any(symbol.op == "symbol" for symbol in problem.conclusion.free) and not (
        problem.glossary.names_behind(problem.form) & valued
    )


def _has_the_same_names(first: Form, second: Form) -> bool:
    return Counter(ref.key for ref in first.refs) == Counter(ref.key for ref in second.refs)


def _is_degenerate(problem: Problem, repair: Repair) -> bool:
    """Whether the edit only does away with what the step was about."""
    form, is_first = problem.form, not problem.claim.is_a_later_link
    sides = sides_of(repair.conclusion)
    if all(side.names for side in repair.form.parts) and any(normalise(side) is ZERO for side in sides):
        return True
    changes_its_names = Counter(r.key for r in form.refs) != Counter(r.key for r in repair.form.refs)
    before, after = (sum(ref.key.letter in IDENTITIES for ref in f.refs) for f in (form, repair.form))
    if 0 < before < after:
        return True  # another identity only makes a factor square
    if _inverts_a_rotation(form, repair.form):
        return True
    if changes_its_names and has_matrices(problem) and _has_foreign_words(problem):
        return True
    if changes_its_names and any(problem.glossary.is_called(name, _OF_LENGTH_ONE) for name in form.names):
        return True
    calls = Counter(ref.key.base for ref in {*form.refs} if ref.arguments)
    if any(count > 1 and problem.glossary.is_called(name, _HAS_A_SYMMETRY) for name, count in calls.items()):
        return True
    if repair.kind is EditKind.POWER and _loses_a_name(form, repair.form):
        return True
    if not problem.sides.are_equated and repair.form.left != form.parts[0]:
        return True  # a power of a probability is only smaller
    match repair.kind:
        case EditKind.TRANSPOSE:  # a tuple may be meant as a row
            return any(isinstance(p, Opaque) and p.notation == "tuples and sets" for p in form.walk())
        case EditKind.INDEX:
            cases = filter(is_a_case_of_indices, problem.claim.view.hearsay)
            if any(getattr(case.formula, "sign", "") == "=" for case in cases):
                return True  # the case i = k may still be meant
            return _has_the_same_names(form, repair.form) and _has_foreign_words(problem)
        case EditKind.POWER:
            has_new_brackets = repair.text.count("(") > problem.claim.text.count("(")
            return has_new_brackets or (is_first and _is_short(form) and has_matrices(problem))
        case EditKind.FACTOR:
            return (
                is_first and len(repair.form.refs) > len(form.refs) and not repair.offers and _is_short(form)
            )
        case kind if kind in _OF_NAMES:
            return _loses_a_name(form, repair.form) or (
                _is_short(repair.form) and has_a_lone_side(repair.form)
            )
    return False


def _inverts_a_rotation(form: Form, repaired: Form) -> bool:
    """A step that holds with U⁻¹ for the U beside Uᵀ is likely to be about an orthogonal U."""
    turned = {part.operand for part in form.walk() if isinstance(part, Transpose)}
    usual = {own for own in turned if isinstance(own, Ref) and core_of(own.key.letter) in ("Q", "U", "V")}
    before, after = (
        sum(isinstance(p, Power) and p.base in usual for p in f.walk()) for f in (form, repaired)
    )
    return before < after


def _loses_a_name(form: Form, repaired: Form) -> bool:
    """A name that stands only once is likely to be explained somewhere, unless it is a twin of another."""
    kept = {ref.key for ref in repaired.refs}
    lost = {ref.key for ref in form.refs if ref.key.base in form.names} - kept
    has_a_slope = any(isinstance(part, Differential) for part in form.walk())
    if has_a_slope and any(key.labels for key in lost):
        return True  # whether z_y moves with zᵢ is said in words
    return any(
        _has_moments(form) or core_of(key.letter) not in {core_of(k.letter) for k in kept} for key in lost
    )


def is_in_another_case(problem: Problem, earlier: Claim) -> bool:
    """Whether one of its names has been given a bound since then, as by "if a < 0"."""
    view = problem.claim.view
    return any(
        earlier.serial < fact.serial
        and not fact.is_displayed
        and getattr(fact.formula, "sign", "=") != "="
        and fact.names & problem.form.names
        for fact in (*view.facts, *view.offers, *view.hearsay)
    )
