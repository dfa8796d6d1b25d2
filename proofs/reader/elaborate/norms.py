"""A norm that the text leaves open. All that is known of it is what makes it one."""

from proofs.kernel.sorts import REAL, VECTOR
from proofs.kernel.terms import Term
from proofs.notation import arrays
from proofs.notation.arrays import Array
from proofs.reader.elaborate.symbols import Guess, Origin
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.values import array_of
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Add, Form, Key, Neg, Times


def any_norm(t: Translator, operand: Form, env: Env) -> Term:
    """Numbers are taken out of it, and a sum brings its triangle inequality."""
    if isinstance(operand, Neg):
        return any_norm(t, operand.operand, env)
    if isinstance(operand, Times) and isinstance(scale := t.value(operand.factors[0], env), Term):
        rest = Times(operand.factors[1:], operand.dots[1:]) if operand.dots[1:] else operand.factors[1]
        return abs(scale) * any_norm(t, rest, env)
    if (vector := array_of(t.value(operand, env))) is None:
        raise Unread("a norm is taken of a number")
    origin, length = _origin(t), some_size(t, vector)
    laws = [length >= 0]
    if isinstance(operand, Add) and all(term.names for term in operand.terms):
        first, *others = (any_norm(t, term, env) for term in operand.terms)
        laws.append(length <= sum(others, first))
    closed = (t.for_all_indices(law) for law in laws)
    origin.implied += [law for law in closed if law is not None and law not in origin.implied]
    return length


def some_size(t: Translator, vector: Array) -> Term:
    """What the text has given double bars need not be a norm."""
    return _origin(t).declaration.symbol(arrays.pack(vector))


def _origin(t: Translator) -> Origin:
    if (norm := t.symbols.find("norm")) is not None:
        return t.symbols.origins[norm]
    origin = t.symbols.add("norm", r"\|\cdot\|", [VECTOR], REAL, pattern=r"\|#1\|")
    origin.key, origin.notation = Key("norm"), "other norms"
    origin.guess = Guess(r"\|\cdot\|", "function")
    return origin
