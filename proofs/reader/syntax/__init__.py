"""From a formula's tokens to its tree. The grammar knows nothing of types."""

from proofs.reader.syntax.formulas import goes_on, parse_formula, parse_side
from proofs.reader.syntax.printing import to_latex

__all__ = ["goes_on", "parse_formula", "parse_side", "to_latex"]
