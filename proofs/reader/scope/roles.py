"""Each link of a chain of relations becomes a definition, a premise or a claim."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from proofs.reader.limits import Unread
from proofs.reader.prose import cues
from proofs.reader.prose.clauses import Clause, opening_mood
from proofs.reader.prose.compounds import varying_in
from proofs.reader.prose.cues import STATING, Mood
from proofs.reader.resolve.constants import with_constants
from proofs.reader.resolve.escapes import with_sums_extended
from proofs.reader.resolve.expressions import COMPARISONS, DEFINITE
from proofs.reader.resolve.forms import Analytic, Compare, Differential, Form, Ref, letter_of
from proofs.reader.resolve.letters import PROBABILITY_LETTERS, core_of, is_capital
from proofs.reader.resolve.marks import ENTRYWISE_ORDER
from proofs.reader.resolve.usage import bare_letters, letter_under, probability_in
from proofs.reader.scope import defining
from proofs.reader.scope.claims import Link, Setting, add_claim, cautions_of, claim_of, proofread
from proofs.reader.scope.defining import Giving
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.distributions import spells_out_a_law
from proofs.reader.scope.entries import Basis, Entry, Fact, Grip, next_serial
from proofs.reader.scope.facts import add_fact, fact_of
from proofs.reader.scope.namesakes import define_namesakes
from proofs.reader.scope.objectives import note_an_objective
from proofs.reader.scope.outline import Caution, Claim, Role
from proofs.reader.scope.solving import is_a_solution, note_a_slope
from proofs.reader.scope.stacks import define_its_lines
from proofs.reader.scope.subjects import subjects_of
from proofs.reader.scope.transforms import transform_in
from proofs.reader.source.tree import Kind
from proofs.reader.syntax.nodes import Call, Function, Listing, Name, Node, Number, Words

_NO_CLAIMS = (r"\in", r"\notin", r"\to", r"\mapsto", r"\sim", r"\subset", r"\subseteq", ":")
_DEFINING_SIGNS = (":=", r"\equiv", r"\doteq")
_UPDATING_SIGNS = (r"\leftarrow", r"\gets")
_ALSO_STATE = (Mood.CHOSEN, Mood.WHERE, Mood.SUCH_THAT, Mood.NAMED)
_A_SYSTEM = cues.any_of("system of (linear )?equations (is|becomes|reads)")
_POSES = cues.any_of("equations? | conditions? | constraints? | hypothes[ei]s | boundary | curve | null")
_NAMES_A_LAW = re.compile(r"\b(we say|said to)\b.* if .*\b(density|pdf)( \S+){0,4}( :)? §( where .*)?$")
_DIRECTIONS = {"=": 0, "<": 1, r"\le": 1, ">": -1, r"\ge": -1}


@dataclass
class Chain:
    """A chain so far. `start` is its first side that can be related to the latest, by `sign`."""

    sides: list[Node]
    start: Form | None = None
    sign: str = "="
    facts: list[Fact] = field(default_factory=list)
    summary: Fact | None = None
    last: Claim | None = None
    links: int = 0
    awaits_its_premise: bool = False


def record_link(desk: Desk, link: Link, chain: Chain, setting: Setting) -> None:
    clause, frame, sign = link.clause, link.frame, link.sign.text
    is_first, chain.links = chain.links == 0, chain.links + 1
    if sign in _NO_CLAIMS or (sign in DEFINITE and desk.context.meanings.keys(ENTRYWISE_ORDER)):
        _mention(desk, link)
        chain.start = None
        return
    if isinstance(link.left, Listing) and sign in COMPARISONS and _is_about_several(desk, link, setting):
        return
    formula = _resolved(desk, link, chain)
    if desk.outline.is_wanted(clause.maths):
        desk.outline.wanted.append(claim_of(desk, link, formula, Role.PREMISE, (), chain.sides, setting))
    is_stated = _is_stated(desk, clause, setting) and (is_first or clause.mood is Mood.ASSUME or sign != "=")
    if formula and not is_stated and clause.mood not in (*STATING, *_ALSO_STATE) and sign in COMPARISONS:
        define_namesakes(desk, clause, formula)
    may_solve = is_first and not is_stated and clause.mood not in STATING and not setting.is_given
    solution = _as_a_solution(desk, link, formula, chain, setting) if formula and may_solve else None
    if formula is not None and _gives_a_meaning(desk, link, formula, chain, setting, is_first):
        setting.made += [solution] if solution else []
        if not solution:
            proofread(desk, link, chain.sides, setting)
        return
    is_working = not is_first and formula is not None and _works_out_a_definition(clause, formula)
    if (is_stated or clause.mood in STATING) and not is_working:
        _state(desk, link, formula, is_stated)
        proofread(desk, link, chain.sides, setting)
        return
    is_said_in_passing = is_working and clause.mood in STATING
    role = Role.RECALLED if is_said_in_passing else _role(desk, link, formula, chain, setting, is_first)
    cautions = [*cautions_of(desk, link, formula, chain.sides, is_first, setting)]
    if solution and role is not Role.STEP:
        role, cautions = Role.SOLUTION, [*cautions, Caution.PREMISE]
    if formula is None and role is not Role.STEP:
        _mention(desk, link)
    claim = add_claim(desk, link, formula, role, cautions, chain.sides, setting)
    claim.before, chain.last = chain.last, claim
    if formula is not None:
        desk.witness(formula, frame)
        desk.context.see(ref.key for ref in formula.refs)
    _extend(desk, link, chain, formula, claim.fact, setting)
    claim.summary = chain.summary
    if claim.fact:
        note_a_slope(desk, chain.sides[0], claim.fact, chain.summary)
    if claim.fact and formula and role is not Role.SOLUTION:
        note_an_objective(
            desk, chain.start if chain.sign == "=" else None, formula.right, chain.summary or claim.fact
        )


def _works_out_a_definition(clause: Clause, later_link: Compare) -> bool:
    """As the second link of "define f = (a + b)² = a² + 2ab + b²" does. That of "let p = q = ½" does not."""
    are_compound = all(side.parts and not isinstance(side, Ref) for side in later_link.parts)
    is_algebra = are_compound and clause.mood in (Mood.LET, Mood.DEFINE)
    return later_link.sign == "=" and (is_algebra or (not later_link.names and bool(later_link.left.parts)))


def _as_a_solution(desk: Desk, link: Link, formula: Compare, chain: Chain, setting: Setting) -> Claim | None:
    """It may also define a name, so it is a claim from before it does."""
    is_a_density = spells_out_a_law(desk, formula) or transform_in(formula, desk.context.meanings)
    if not is_a_solution(desk, link, formula) and not is_a_density:
        return None
    claim = claim_of(desk, link, formula, Role.SOLUTION, [Caution.PREMISE], chain.sides, setting)
    claim.fact = fact_of(desk, link.clause, formula, link.frame, Basis.PREMISE)
    return claim


def _resolved(desk: Desk, link: Link, chain: Chain) -> Compare | None:
    resolver = desk.resolver(chain.sides, link.frame.variables)
    sign = link.sign.text
    try:
        subjects = subjects_of(link.left, resolver, {}) if _names_its_left(desk, link) else []
        left = subjects[0].ref if len(subjects) == 1 and sign in ("=", ":=") else resolver.value(link.left)
        with resolver.binding(link.frame.ranges):
            formula = with_sums_extended(Compare(sign, left, resolver.value(link.right)), resolver)
    except (Unread, RecursionError):
        return None
    assert isinstance(formula, Compare)
    return with_constants(formula, varying_in(desk.sentence), next_serial(), resolver)


def _mention(desk: Desk, link: Link) -> None:
    if names := desk.names_in(link.left, link.right):
        desk.doubt(names, maths=link.clause.maths)


def _is_stated(desk: Desk, clause: Clause, setting: Setting) -> bool:
    """Whether the wording makes it an assumption, with nothing around it that may weaken that."""
    if clause.is_denied:
        return False
    is_stating = clause.mood in STATING or (clause.mood in _ALSO_STATE and clause.leading in STATING)
    is_stating |= clause.before == "satisfy" and opening_mood(desk.sentence) is Mood.LET
    is_a_bound = clause.mood in (Mood.CHOSEN, Mood.WHERE) and not clause.maths.is_displayed
    is_a_bound &= not clause.before.endswith("set")
    is_housed = setting.states and clause.mood not in (*cues.CONCLUDING, Mood.RECALLED)
    after = cues.JOINERS.sub("", clause.after).strip()
    is_hedged = bool(after) and not cues.MAY_FOLLOW_A_STATEMENT.match(after)
    return (is_stating or is_a_bound or is_housed) and not is_hedged


def _state(desk: Desk, link: Link, formula: Compare | None, is_stated: bool) -> None:
    clause = link.clause
    if formula is None or formula.sign not in COMPARISONS or clause.is_denied:
        _mention(desk, link)
        if clause.mood in STATING:
            reason = "its words may not assert it" if clause.is_denied else "its formula was not read"
            desk.leave_unread(clause.maths, reason)
        return
    frame = link.frame
    if not frame.forms and cues.CONDITION_IN_WORDS.match(clause.after):
        frame = replace(frame, is_unclear=True)
    fact = add_fact(desk, clause, formula, frame, Basis.STATED if is_stated else Basis.PREMISE)
    fact.text = link.text
    desk.outline.listed.append((fact, False))
    if frame.is_unclear and clause.mood in STATING:
        desk.leave_unread(clause.maths, "its condition was not read")


def _is_about_several(desk: Desk, link: Link, setting: Setting) -> bool:
    """`x, y > 0` and `x_1, ..., x_n > 0` say the same of each, if they are no steps."""
    clause = link.clause
    resolver = desk.resolver([link.left, link.right], link.frame.variables)
    subjects = subjects_of(link.left, resolver, link.frame.ranges)
    is_stated = _is_stated(desk, clause, setting)
    is_one_link = clause.relation is not None and len(clause.relation.signs) == 1
    if not subjects or not is_one_link or clause.is_denied or (clause.maths.is_displayed and not is_stated):
        return False
    try:
        bound = resolver.value(link.right)
    except Unread:
        return False
    for subject in subjects:
        formula, frame = (
            Compare(link.sign.text, subject.ref, bound),
            replace(link.frame, ranges=subject.ranges),
        )
        fact = add_fact(desk, clause, formula, frame, Basis.STATED if is_stated else Basis.PREMISE)
    desk.outline.listed.append((fact, False))
    return True


def _gives_a_meaning(
    desk: Desk, link: Link, formula: Compare, chain: Chain, setting: Setting, is_first: bool
) -> bool:
    """Record it if it is a definition or an update."""
    clause, frame, sign = link.clause, link.frame, link.sign.text
    head, value = defining.as_a_head(desk, formula.left, formula.right), formula.right
    if sign in _UPDATING_SIGNS:
        given = Giving.UPDATES
    elif sign == "=:" or (not is_first and sign in _DEFINING_SIGNS):
        head, value = value, head
        given = defining.giving(desk, clause, ":=", head, value, frame)
        given = Giving.SETS if given is Giving.NOTHING else given
    elif sign in _DEFINING_SIGNS:
        given = defining.giving(desk, clause, ":=", head, value, frame)
        given = Giving.SETS if given is Giving.NOTHING and sign != r"\equiv" else given
    elif clause.mood is Mood.EQUIVALENT and not clause.maths.is_displayed:
        return False
    elif is_first and _is_a_new_density(desk, clause, head, value):
        given = Giving.SEEMS_TO_DEFINE
    elif is_first and not _is_denied(desk, clause, head) and not setting.is_given and not frame.is_unclear:
        given = defining.giving(desk, clause, sign, head, value, frame)
    else:
        return False
    equation = Compare("=", formula.left, formula.right)
    entry: Entry
    match given:
        case Giving.NOTHING:
            return False
        case Giving.MAY_DEFINE:
            setting.may_define = defining.definition_of(
                desk, clause, _ref(head), value, frame, is_stated=False
            )
            return False
        case Giving.DEFINES | Giving.SEEMS_TO_DEFINE if line := define_its_lines(
            desk, clause, head, link.right
        ):
            entry = line
        case Giving.DEFINES | Giving.SEEMS_TO_DEFINE:
            is_stated = given is Giving.DEFINES
            entry = defining.definition_of(desk, clause, _ref(head), value, frame, is_stated=is_stated)
            defining.define(desk, clause, entry)
            desk.witness(equation, frame)
            desk.context.see(ref.key for ref in equation.refs)
            chain.start = formula.left if is_first else chain.start
            if clause.mood is not Mood.SET_TO_ZERO:
                note_an_objective(desk, formula.left if isinstance(formula.left, Ref) else head, value, entry)
        case Giving.SETS:
            is_stated = clause.mood in STATING and _is_stated(desk, clause, setting)
            entry = add_fact(desk, clause, equation, frame, Basis.STATED if is_stated else Basis.PREMISE)
            _extend(desk, link, chain, equation, entry, setting)
        case Giving.UPDATES:
            defining.update(desk, clause, head)
            desk.witness(equation, frame)
            entry = Entry(**desk.about(clause.maths), names=frozenset())
    entry.text, entry.place = link.text, link.place
    if isinstance(entry, Fact):
        note_a_slope(desk, chain.sides[0], entry, chain.summary)
    desk.outline.listed.append((entry, True))
    return True


def _is_a_new_density(desk: Desk, clause: Clause, head: Form, value: Form) -> bool:
    """As in "we say that X is normal if it has the density f(x) = ..."."""
    is_new = isinstance(head, Ref) and head.key not in desk.context.seen and not head.primes
    if not is_new or not head.parts or not all(letter_of(part) in value.names for part in head.parts):
        return False
    return clause.maths.is_displayed and bool(_NAMES_A_LAW.search(desk.sentence.words))


def _is_denied(desk: Desk, clause: Clause, head: Form) -> bool:
    """A new name that is given up to a constant has just that meaning from then on."""
    is_new = isinstance(head, Ref) and head.key not in desk.context.seen
    rest = cues.UP_TO_A_CONSTANT.sub("", desk.sentence.words)
    return clause.is_denied and not (is_new and rest != desk.sentence.words and not cues.DENIALS.search(rest))


def _ref(head: Form) -> Ref:
    assert isinstance(head, Ref)
    return head


def _role(
    desk: Desk, link: Link, formula: Compare | None, chain: Chain, setting: Setting, is_first: bool
) -> Role:
    clause, sign = link.clause, link.sign
    if sign.text == r"\approx":
        return Role.ROUNDING
    if setting.is_claimed:
        return Role.STEP
    is_set = any(isinstance(note, Words) and note.text.strip() == "set" for note in sign.note)
    if is_set or any(token.text == "!" for note in sign.note for token in note.tokens):
        return Role.PREMISE
    if setting.is_given and is_first:
        return Role.PREMISE
    if not clause.maths.is_displayed:
        is_a_theorem = (
            desk.context.kinds[-1] is Kind.THEOREM and clause.is_main and clause.mood is not Mood.DEMANDED
        )
        is_claimed = setting.checks_inline or is_a_theorem or clause.mood is Mood.GOAL
        is_asserted = clause.is_main and clause.mood not in (Mood.SET_TO_ZERO, *_ALSO_STATE)
        if is_claimed and is_asserted and not setting.is_an_antecedent:
            return Role.STEP
        is_said = clause.mood is Mood.PLAIN and any(len(word) > 1 for word in desk.sentence.words.split())
        is_said |= formula is not None and _looks_worked_out(clause, formula)
        is_recalled = is_said or clause.mood in (Mood.RECALLED, *cues.CONCLUDING) or not is_first
        return Role.RECALLED if is_recalled else Role.PREMISE
    if is_first:
        chain.awaits_its_premise = clause.mood in (Mood.SET_TO_ZERO, Mood.DEMANDED)
    if chain.awaits_its_premise:
        has_a_number = any(isinstance(side, Number) for side in chain.sides)
        if sign.text != "=":
            return Role.PREMISE if clause.mood is Mood.DEMANDED and not clause.continues else Role.STEP
        if not has_a_number or any(isinstance(side, Number) for side in (link.left, link.right)):
            chain.awaits_its_premise = False
            return Role.PREMISE
        return Role.STEP
    if is_first and (clause.mood is Mood.RECALLED or setting.is_an_antecedent):
        return Role.RECALLED
    is_posed = clause.mood in (*_ALSO_STATE, *cues.CONDITIONS) or desk.context.kinds[-1] is Kind.DEFINITION
    is_posed |= clause.is_in_a_system and clause.mood not in cues.CONCLUDING
    is_posed |= bool(_A_SYSTEM.search(desk.sentence.words))
    return Role.PREMISE if is_first and is_posed else Role.STEP


def _looks_worked_out(clause: Clause, formula: Compare) -> bool:
    """As in "the total is 3 · 4 = 12". Nobody assumes a sum of numbers, whatever words lead up to it."""
    if not formula.names:
        return clause.mood is not Mood.DEMANDED and any(side.parts for side in formula.parts)
    is_an_operation = isinstance(formula.left, Analytic | Differential) and bool(formula.right.names)
    is_rearranged = formula.left.names == formula.right.names and len(formula.names) > 1
    is_posed = _POSES.search(clause.before)
    return clause.mood is Mood.DESCRIBED and (is_an_operation or is_rearranged) and not is_posed


def _extend(
    desk: Desk, link: Link, chain: Chain, formula: Compare | None, fact: Fact | None, setting: Setting
) -> None:
    """Keep one fact that relates the two ends of the chain, which later steps need more than its links."""
    direction, so_far = _DIRECTIONS.get(link.sign.text.replace(":=", "=")), _DIRECTIONS[chain.sign]
    if formula is None or fact is None or direction is None or direction * so_far < 0 or link.frame.guards:
        chain.start, chain.sign, chain.facts, chain.summary = None, "=", [], None
        return
    chain.start = chain.start or formula.left
    chain.sign = link.sign.text if direction and chain.sign not in ("<", ">") else chain.sign
    chain.facts.append(fact)
    if chain.start == formula.left or setting.is_deferred:
        return
    if chain.summary:
        chain.summary.grip = Grip.ENDED
    ends = Compare(chain.sign, chain.start, formula.right)
    chain.summary = fact_of(desk, link.clause, ends, link.frame, Basis.STEP)
    chain.summary.links, chain.summary.under = tuple(chain.facts), fact.under
    chain.summary.grip = max(part.grip for part in chain.facts)
    desk.context.add(chain.summary)


def _names_its_left(desk: Desk, link: Link) -> bool:
    """Whether a call on the left is of a function that is being defined.

    An E or the p of a density is one only if a formula in its argument is said to be it.
    """
    inner = probability_in(link.left)
    is_of_a_joint = letter_under(getattr(link.left, "head", link.left)) in desk.outline.usage.conditioned
    if inner is not None and (is_of_a_joint or any(map(probability_in, link.right.walk()))):
        return False
    if link.clause.mood in STATING or _is_a_helper(link):
        return True
    is_named = link.clause.mood is Mood.NAMED or link.sign.text == ":="
    if not isinstance(link.left, Call) or letter_under(link.left.head) not in (*PROBABILITY_LETTERS, "E"):
        return is_named
    argument = link.left.argument.inner
    calls = (part for part in link.right.walk() if isinstance(part, Call))
    is_of_others = any(letter_under(call.head) in (*PROBABILITY_LETTERS, "E") for call in calls)
    is_a_formula = (
        isinstance(argument, Name) and argument.text in bare_letters(link.right) and not is_of_others
    )
    has_moments = any(
        isinstance(part, Function) and part.name in ("E", "P", "Var") for part in link.right.walk()
    )
    is_an_error = letter_under(link.left.head) == "E" and core_of(getattr(argument, "text", "")) == "w"
    is_an_error &= not any(getattr(part, "name", "") == "int" for part in link.right.walk())
    if is_a_formula and not has_moments and (is_named or is_an_error or link.clause.mood is Mood.DESCRIBED):
        return not is_capital(getattr(argument, "text", ""))
    return is_named and letter_under(link.left.head) == "E"


def _is_a_helper(link: Link) -> bool:
    """A q(x, y) with a formula in both is a function, in a text that conditions no q."""
    if not isinstance(link.left, Call) or link.left.head != Name("q"):
        return False
    arguments = getattr(link.left.argument.inner, "items", ())
    return bool(arguments) and {*arguments} <= {*map(Name, bare_letters(link.right))}
