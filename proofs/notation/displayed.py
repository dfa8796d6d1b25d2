"""Printing needs the classes that it prints, so they reach it through the two hooks that a Term has."""

from proofs.kernel.terms import Term


class Displayed:
    def __repr__(self) -> str:
        return Term.printer(self) if Term.printer else super().__repr__()

    def _repr_latex_(self) -> str | None:
        return Term.typesetter(self) if Term.typesetter else None
