"""What `obtain` returns. It is easily taken for a term, so each such use says what to write."""

from typing import NoReturn

from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem

_ADVICE = 'write `(c,), fact = p.obtain(..., "c")`, and use c'


class _NoTerm:
    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(f"`obtain` gives a list of terms and a fact, which is not a term: {_ADVICE}")

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _refuse
    __pow__ = __rpow__ = __neg__ = __abs__ = __lt__ = __le__ = __gt__ = __ge__ = __call__ = _refuse

    def __repr__(self) -> str:
        return f"{super().__repr__()} (from `obtain`: {_ADVICE})"


class Witnesses(_NoTerm, list[Term]):
    pass


class Obtained(_NoTerm, tuple[Witnesses, Theorem]):
    pass
