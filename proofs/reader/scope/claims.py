"""Making a claim: what bears on it, and why it may not be meant as it reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf

from proofs.reader.proofread import Blunder, blunder_in, blunder_in_a_definition
from proofs.reader.prose import cues, phrases
from proofs.reader.prose.clauses import Clause
from proofs.reader.prose.compounds import varying_in
from proofs.reader.prose.cues import Mood
from proofs.reader.prose.sentences import ROW
from proofs.reader.prose.small_talk import is_small_talk
from proofs.reader.resolve.expressions import COMPARISONS
from proofs.reader.resolve.forms import Add, Compare, Density, Form, Ref, Unnamed
from proofs.reader.resolve.usage import letters_in
from proofs.reader.scope.defining import is_an_optimum
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Basis, Definition, Fact, Frame, Grip, Shape, next_serial
from proofs.reader.scope.facts import cases_of, fact_of, set_aside_rivals
from proofs.reader.scope.outline import Caution, Claim, Role
from proofs.reader.scope.transforms import transform_in
from proofs.reader.scope.views import view_of
from proofs.reader.source import as_written
from proofs.reader.source.tokens import Place
from proofs.reader.syntax.nodes import DOTS, Derivative, Node, Number, Relation, Sign

_GIVING = ("=", ":=")
_JUST_SAID = 2  # sentences


@dataclass(frozen=True)
class Link:
    clause: Clause
    frame: Frame
    left: Node
    sign: Sign
    right: Node

    @property
    def place(self) -> Place:
        return self.sign.tokens[0].place if self.sign.tokens else self.clause.maths.place

    @property
    def text(self) -> str:
        parts = (as_written(self.left.tokens), as_written(self.sign.tokens), as_written(self.right.tokens))
        return " ".join(filter(None, parts))


@dataclass
class Setting:
    """What a relation's sentence and surroundings say of it.

    states            it stands in an assumption, or in the title of a case
    is_claimed        a `claim` comment stands before it; `is_given` for `given`
    is_an_antecedent  another relation is said to follow from it
    is_deferred       it is a theorem or a goal, to be decided after its proof
    general           how firmly assumptions grip in its sentence
    """

    states: bool = False
    checks_inline: bool = False
    is_claimed: bool = False
    is_given: bool = False
    is_an_antecedent: bool = False
    is_deferred: bool = False
    is_conditioned: bool = False
    general: Grip = Grip.FIRM
    equivalent: Form | None = None
    may_define: Definition | None = None
    made: list[Claim] = field(default_factory=list)


def cautions_of(
    desk: Desk, link: Link, formula: Compare | None, around: Sequence[Node], is_first: bool, setting: Setting
) -> Iterator[Caution]:
    clause = link.clause
    is_denied = clause.is_denied and not (formula and _names_its_constant(desk, formula))
    if is_denied and formula and formula.names and _is_only_hedged(desk, clause):
        yield Caution.HEDGED
    elif is_denied or link.sign.text == r"\equiv":
        yield Caution.DENIED
    has_a_condition = any(isinstance(note, Relation) for note in link.sign.note)
    if link.frame.is_unclear or setting.is_conditioned or has_a_condition:
        yield Caution.CONDITION
    if clause.maths.is_worded:
        yield Caution.WORDED
    if DOTS in (*link.left.walk(), *link.right.walk()):
        yield Caution.ELLIPSIS
    if formula is None or setting.is_claimed:
        return
    is_bare = not any(word.isalpha() for word in desk.sentence.words.split())
    if formula.sign == r"\ne" and not is_bare and (clause.mood not in cues.CONCLUDING or setting.general):
        yield Caution.NOT_IN_GENERAL
    left, right = formula.left, formula.right
    if formula.sign == "=" and is_first and isinstance(left, Ref):
        if isinstance(right, Add) and right.terms[0] == left and len(right.names) > 1:
            yield Caution.UPDATE
        elif (setting.may_define and not is_an_optimum(desk, left)) or cues.PICKS_ONE.search(clause.before):
            yield Caution.DEFINITION
    if is_first and isinstance(left, Density) and not any(isinstance(part, Density) for part in right.walk()):
        yield Caution.DEFINITION
    has_a_derivative = any(isinstance(part, Derivative) for side in around[:1] for part in side.walk())
    if formula.sign == "=" and link.right == Number("0") and not is_first and has_a_derivative:
        yield Caution.PREMISE
    is_claimed = (
        clause.mood in (*cues.CONCLUDING, Mood.GOAL) or is_bare or setting.is_deferred or link.frame.renewed
    )
    if is_first and not is_claimed and _is_lopsided(desk, formula):
        yield Caution.PREMISE


def _names_its_constant(desk: Desk, formula: Compare) -> bool:
    """Whether "up to a constant" says only what the formula does."""
    rest = cues.OF_A_CONSTANT.sub("", desk.sentence.words)
    return any(isinstance(part, Unnamed) for part in formula.walk()) and not cues.DENIALS.search(rest)


def _is_only_hedged(desk: Desk, clause: Clause) -> bool:
    rest, count = cues.SELDOM_DENY.subn("", desk.sentence.words)
    return clause.maths.is_displayed and count > 0 and not cues.DENIALS.search(rest) and " or " not in rest


def _is_lopsided(desk: Desk, formula: Compare) -> bool:
    """An equation with other names on its two sides looks less like an identity than like a condition."""
    meanings = desk.context.meanings
    has_densities = all(any(isinstance(part, Density) for part in side.walk()) for side in formula.parts)
    if has_densities or any(meanings.definitions(ref.key) for ref in formula.refs):
        return False
    if formula.names and all(any(f.is_special for f in desk.context.facts_about(n)) for n in formula.names):
        return False
    is_tied = any(len(fact.names) > 1 for name in formula.names for fact in desk.context.facts_about(name))
    return formula.left.names != formula.right.names and not is_tied


def _names_in(desk: Desk, link: Link, formula: Compare | None, setting: Setting) -> frozenset[str]:
    names = formula.names if formula else desk.names_in(link.left, link.right)
    equivalent = setting.equivalent.names if setting.equivalent else ()
    transform = transform_in(formula, desk.context.meanings) if formula else None
    sources = transform[0].names if transform else ()
    return names.union(*(form.names for form in link.frame.forms), equivalent, sources)


def claim_of(
    desk: Desk,
    link: Link,
    formula: Compare | None,
    role: Role,
    cautions: Sequence[Caution],
    around: Sequence[Node],
    setting: Setting,
) -> Claim:
    context, frame = desk.context, link.frame
    names = _names_in(desk, link, formula, setting)
    letters = {
        letter
        for side in (link.left, link.right)
        for letter in letters_in(side)
        if context.meanings.of(letter)
    }
    view = view_of(
        context,
        formula,
        names,
        letters,
        frame,
        desk.sentence.cites + _cited(link),
        setting.general,
        desk.number,
    )
    return Claim(
        place=link.place,
        text=link.text,
        left=link.left,
        sign=link.sign,
        right=link.right,
        role=role,
        frame=frame,
        view=view,
        serial=next_serial(),
        problem=desk.problem,
        is_displayed=link.clause.maths.is_displayed,
        around=tuple(around),
        equivalent=setting.equivalent,
        cautions=tuple(dict.fromkeys(cautions)),
        speaks_of=_spoken_of(desk.sentence.words),
        varying=varying_in(desk.sentence),
        sentence=desk.number,
        is_exact=bool(cues.IS_EXACT.search(desk.sentence.words)),
        blunder=_blunder(desk, link, role, around),
        has_a_note=link.clause.maths.is_displayed and not is_small_talk(link.clause.after.partition(ROW)[0]),
    )


def _blunder(desk: Desk, link: Link, role: Role, around: Sequence[Node]) -> Blunder | None:
    """A side between two links is blamed once."""
    if link.clause.is_denied:
        return None
    is_first, is_a_bound = link.left is around[0], link.sign.text not in _GIVING
    explained = _explained_letters(desk, link)
    for side in (link.right, link.left) if is_first else (link.right,):
        if found := blunder_in(side, around, explained, is_a_bound=is_a_bound):
            return found
    is_a_definition = role is Role.DEFINITION and is_first and not is_a_bound
    return blunder_in_a_definition(link.left, link.right, explained) if is_a_definition else None


def _explained_letters(desk: Desk, link: Link) -> set[str]:
    """Those that are declared, that its sentence speaks of besides, or that prose has just singled out."""
    context, own = desk.context, letters_in(link.left) | letters_in(link.right)
    mine = link.clause.maths
    others = (maths for maths in desk.sentence.maths if maths is not mine)
    beside = (maths.node for maths in others if maths.formula is not mine.formula or maths.row == mine.row)
    just_said = {name for name in own if desk.number - context.singled_at.get(name, -inf) <= _JUST_SAID}
    declared = {name for name in own if context.meanings.is_whole(name)}
    return just_said.union(declared, link.frame.letters, *map(letters_in, beside))


def proofread(desk: Desk, link: Link, around: Sequence[Node], setting: Setting) -> None:
    """A definition or an assumption is not checked, but it may be miswritten."""
    if _blunder(desk, link, Role.DEFINITION, around):
        setting.made.append(claim_of(desk, link, None, Role.DEFINITION, (), around, setting))


def add_claim(
    desk: Desk,
    link: Link,
    formula: Compare | None,
    role: Role,
    cautions: Sequence[Caution],
    around: Sequence[Node],
    setting: Setting,
) -> Claim:
    claim = claim_of(desk, link, formula, role, cautions, around, setting)
    if formula and formula.sign in COMPARISONS:
        claim.fact = _as_a_fact(desk, link, formula, claim, setting)
    if role is Role.STEP:
        desk.context.last_use |= dict.fromkeys(_names_in(desk, link, formula, setting), next_serial())
    setting.equivalent = setting.may_define = None
    setting.made.append(claim)
    return claim


def _cited(link: Link) -> list[str]:
    return [as_written(note.tokens).strip("()") for note in link.sign.note]


def _as_a_fact(desk: Desk, link: Link, formula: Compare, claim: Claim, setting: Setting) -> Fact:
    is_a_step = claim.role is Role.STEP
    fact = fact_of(desk, link.clause, formula, link.frame, Basis.STEP if is_a_step else Basis.PREMISE)
    fact.place, fact.text = claim.place, claim.text
    assumed = [other for other in (*claim.view.facts, *claim.view.offers) if other.basis is Basis.STATED]
    assumed += [case for case in cases_of(desk, formula) if case not in assumed and not link.frame.guards]
    fact.under = tuple(other for other in assumed if is_a_step and other.names & fact.names)
    if {Caution.DENIED, Caution.UPDATE, Caution.NOT_IN_GENERAL} & {*claim.cautions}:
        fact.grip = Grip.FADED if Caution.DENIED in claim.cautions else Grip.ENDED
    elif link.frame.is_unclear or link.frame.is_vague or Caution.HEDGED in claim.cautions:
        fact.grip = Grip.FADED
    if not is_a_step:
        desk.outline.listed.append((fact, False))
        set_aside_rivals(desk, link.clause, fact)
    if setting.is_deferred and is_a_step:
        return fact
    desk.add(fact)
    if setting.may_define and fact.grip is Grip.FIRM:
        setting.may_define.step = fact
        fact.evaluates = is_an_optimum(desk, setting.may_define.head)
        desk.add(setting.may_define)
    return fact


def _spoken_of(words: str) -> Shape:
    return (
        Shape.MATRIX
        if phrases.MATRICES.search(words)
        else Shape.VECTOR
        if phrases.VECTORS.search(words)
        else Shape.NUMBER
    )
