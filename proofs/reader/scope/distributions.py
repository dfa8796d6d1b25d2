"""A variable that is given a law, or its density: "X has the density f(x) = 2x on [0, 1]"."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from proofs.reader.limits import Unread
from proofs.reader.prose.clauses import Clause
from proofs.reader.prose.compounds import CONDITIONED
from proofs.reader.prose.cues import Mood
from proofs.reader.prose.descriptions import Description, subjects_in
from proofs.reader.resolve.calculus import infinity
from proofs.reader.resolve.forms import (
    Apply,
    Choice,
    Compare,
    Density,
    Distributed,
    Form,
    Infinity,
    Integral,
    Ref,
    Taking,
    letter_of,
    number,
    plain,
)
from proofs.reader.resolve.laws import is_a_law, law_in
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Basis, Definition, Frame
from proofs.reader.scope.facts import add_fact
from proofs.reader.scope.renewing import end_its_law
from proofs.reader.syntax.nodes import Call, Group, Name, Node, Relation, Script, Sign
from proofs.reader.syntax.printing import to_latex

_HAS_A_DENSITY = re.compile(
    r"\b(has|have|with|having) (the |an? )?(continuous |probability )*(density|pdf)"
    r"( function)?( given by)?[ :¶]*$"
)
_HAS_THIS_DENSITY = re.compile(r"(has|with|having) (this|that) (probability )?(density|pdf)\b")
_OF_ITS_DENSITY = re.compile(
    r"^(?!.*\b(joint|conditional|posterior|truncated|unnormali[sz]ed|proportional|square|log)\b)"
    r".*\b(its|whose|with|has|the) (probability )?(density|pdf|pmf|mass function)"
)
_NEAR = 3  # sentences
_IS_DRAWN_FROM = re.compile(
    r"(is|are|be|follows?|has|have)( (an?|the|iid|independent(ly)?|drawn|sampled|distributed|samples?|draws|"
    r"random|variables?|observations|from|as|according to|with|distribution|law))*"
)
_NAMES_A_LAW = re.compile(
    rf"{_IS_DRAWN_FROM.pattern} (?P<law>bernoulli|binomial|poisson|normal|uniform|exponential|beta|gamma)"
)
_Ends = tuple[Form, Form]
_LINE = Infinity(-1), Infinity(1)


def with_tildes(clauses: Sequence[Clause]) -> list[Clause]:
    """ "X_1, ..., X_n are drawn i.i.d. from N(0, 1)" says what X_i ~ N(0, 1) does."""
    found = list(clauses)
    for position, (last, clause) in enumerate(pairwise(clauses), 1):
        subjects, node = subjects_in(last.maths.node), clause.maths.node
        named = _NAMES_A_LAW.fullmatch(clause.before) if isinstance(node, Group) else None
        if named and isinstance(node, Group):  # as in "is Poisson $(μ)$"
            node = Call(Name(named["law"]), node, tokens=node.tokens)
        is_drawn = named or _IS_DRAWN_FROM.fullmatch(clause.before)
        is_of_them = len(subjects) == 1 and is_drawn and not last.maths.is_displayed
        if (
            is_of_them
            and isinstance(node, Call)
            and is_a_law(node)
            and clause.after.split()[:1] != ["mixture"]
        ):
            drawn = Relation((subjects[0], node), (Sign(r"\sim"),), tokens=node.tokens)
            found[position] = replace(
                clause, maths=replace(clause.maths, node=drawn), mood=last.mood, leading=last.leading
            )
    return found


def gives_a_law(clause: Clause, descriptions: Sequence[Description]) -> bool:
    is_drawn = clause.relation is not None and [sign.text for sign in clause.relation.signs] == [r"\sim"]
    own = (description for description in descriptions if description.clause is clause)
    return is_drawn or any(phrase.law for description in own for phrase in description.phrases)


def note_a_density(desk: Desk, clauses: Sequence[Clause]) -> None:
    position = next((k for k, clause in enumerate(clauses) if _HAS_A_DENSITY.search(clause.before)), 0)
    nodes = [clause.maths.node for clause in clauses[:position]]
    variables = [node.text for node in nodes if isinstance(node, Name) and is_capital(node.text)]
    if len(variables) != 1 or CONDITIONED.search(desk.sentence.words):
        return
    clause, variable = clauses[position], plain(variables[0])
    if clause.is_denied or clause.mood in (Mood.GOAL, Mood.CONCLUDED) or clause.leading is Mood.GOAL:
        return
    end_its_law(desk, variable)
    with suppress(Unread):
        if mass := _mass(clause, [other for other in clauses if other is not clause], desk):
            fact = add_fact(desk, clause, Distributed(variable, "", (mass,)), Frame(), Basis.PREMISE)
            fact.is_a_setting = True


def note_the_last_density(desk: Desk, clauses: Sequence[Clause]) -> None:
    """In "X with this density", that is the function which was last said to have mass 1."""
    for clause in (own for own in clauses if _HAS_THIS_DENSITY.match(own.after) and not own.is_denied):
        node, context = clause.maths.node, desk.context
        defined = [e for e in context.settings[-8:] if isinstance(e, Definition) and e.head.key.arity == 1]
        if not defined or not isinstance(node, Name) or not is_capital(node.text):
            return
        for step in reversed(context.steps_about(defined[-1].head.key.base)):
            match step.formula:
                case Compare("=", Integral(body=Ref() as call) as mass, total) if total == number(1):
                    if call.arguments == (mass.variable,) and desk.number - step.sentence <= _NEAR:
                        end_its_law(desk, variable := plain(node.text))
                        law = Distributed(variable, "", (mass,))
                        add_fact(desk, clause, law, Frame(), Basis.PREMISE).is_a_setting = True
                    return


def _mass(clause: Clause, others: Sequence[Clause], desk: Desk) -> Integral | None:
    """None for a formula without a support, which its author may have left to the reader."""
    node, resolver = clause.maths.node, desk.resolver([clause.maths.node])
    if isinstance(node, Name | Script):
        call = resolver.value(Call(node, Group("()", Name("x"))))
        is_usual = isinstance(call, Ref) and call.key.letter in "fgp" and not call.indices
        is_alone = is_usual and not any(_support(other, "x", resolver) for other in others)
        return Integral(plain("x"), call, node, *_LINE) if is_alone else None
    if not isinstance(node, Relation) or [sign.text for sign in node.signs] != ["="]:
        return None
    head, formula = node.sides
    if not isinstance(head, Call) or not isinstance(letter := head.argument.inner, Name):
        return None
    value = resolver.value(formula)
    supports = [*filter(None, (_support(other, letter.text, resolver) for other in others))]
    if not supports and (isinstance(value, Choice) or "real line" in desk.sentence.words):
        supports = [_LINE]
    return Integral(plain(letter.text), value, node, *supports[0]) if len(supports) == 1 else None


def _support(clause: Clause, letter: str, resolver: Resolver) -> _Ends | None:
    def ends(low: Node, high: Node) -> _Ends:
        return infinity(low) or resolver.value(low), infinity(high) or resolver.value(high)

    node, point = clause.maths.node, Name(letter)
    signs = "".join(sign.text for sign in getattr(node, "signs", ()) if isinstance(node, Relation))
    if isinstance(node, Relation) and point in node.sides and signs != r"\in":
        match signs.replace(r"\le", "<").replace(r"\ge", ">"), node.sides.index(point):
            case "<<", 1:
                return ends(node.sides[0], node.sides[2])
            case ">", 0:
                return resolver.value(node.sides[1]), Infinity(1)
        raise Unread("a support was not read")
    if isinstance(node, Relation) and node.sides[0] == point:
        node = node.sides[1]
    elif not re.search(r"\b(on|over|in)( the interval)?$", clause.before):
        return None
    if node == Name(r"\mathbb{R}"):
        return _LINE
    if (
        isinstance(node, Group)
        and node.brackets != "{}"
        and len(items := getattr(node.inner, "items", ())) == 2
    ):
        return ends(*items)
    raise Unread("a support was not read")


def spells_out_a_law(desk: Desk, formula: Compare) -> bool:
    """Whether it gives the density of a variable that has just been given a named law."""
    head = formula.left
    if not isinstance(head, Ref) or len(head.parts) != 1 or head.key.letter not in ("f", "p") or head.primes:
        return False
    said = desk.context.facts_about((letter_of(head.parts[0]) or "").upper())
    has_a_law = any(getattr(f.formula, "law", "") and desk.number - f.sentence <= 1 for f in said)
    return formula.sign == "=" and has_a_law and bool(_OF_ITS_DENSITY.search(desk.sentence.words))


def note_named_laws(desk: Desk, clauses: Sequence[Clause]) -> list[Clause]:
    """ "P: X ~ N(0, 1)" gives the density p its formula. The clauses that say so are not about X."""
    found = []
    for last, clause in pairwise(clauses):
        relation, name = clause.relation, last.maths.node
        if name not in (Name("P"), Name("Q")) or clause.before != ":" or not relation or clause.is_denied:
            continue
        variable, *_ = relation.sides
        if [sign.text for sign in relation.signs] == [r"\sim"] and isinstance(variable, Name):
            with suppress(Unread):
                if law := law_in(relation.sides[1], desk.resolver([relation])):
                    point, letter = plain(variable.text.lower()), plain(to_latex(name).lower())
                    value = Apply(f"{law[0]} density", (point, *law[1]))
                    formula = Compare("=", Density(letter, (Taking(point),)), value)
                    add_fact(desk, clause, formula, Frame(), Basis.PREMISE).is_a_setting = True
                    found += [last, clause]
    return found


def note_the_law_of_a_value(desk: Desk, clause: Clause) -> None:
    """T = ∑ Xᵢ ~ Pois(nθ) gives T a density. Its means are still those of its definition."""
    relation = clause.relation
    if not relation or [sign.text for sign in relation.signs] != ["=", r"\sim"] or clause.is_denied:
        return
    name = getattr(relation.sides[0], "head", relation.sides[0])
    with suppress(Unread):
        if isinstance(name, Name) and (law := law_in(relation.sides[2], desk.resolver([relation]))):
            add_fact(
                desk, clause, Distributed(plain(name.text), *law, is_conditional=True), Frame(), Basis.PREMISE
            )
